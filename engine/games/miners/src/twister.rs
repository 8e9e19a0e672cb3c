//! MT19937, seeded and sampled as CPython's `random` does, so that a seed gives the map of the original game.

use fuelpit_core::Seed;

const N: usize = 624;
const M: usize = 397;

pub(crate) struct Twister {
    state: [u32; N],
    next: usize,
}

impl Twister {
    /// The reference `init_by_array`, keyed by the seed's 32-bit words, low first.
    pub(crate) fn new(seed: Seed) -> Self {
        let words = (128 - seed.0.leading_zeros()).div_ceil(32).max(1);
        let spread = |word: u32, factor: u32| (word ^ (word >> 30)).wrapping_mul(factor);

        let mut state = [19_650_218; N];
        for i in 1..N {
            state[i] = spread(state[i - 1], 1_812_433_253).wrapping_add(i as u32);
        }
        let mut i = 1;
        let mut stir = |factor: u32, addend: &dyn Fn(u32) -> u32| {
            state[i] = (state[i] ^ spread(state[i - 1], factor)).wrapping_add(addend(i as u32));
            i += 1;
            if i == N {
                (state[0], i) = (state[N - 1], 1);
            }
        };
        for word in (0..words).cycle().take(N) {
            stir(1_664_525, &|_| ((seed.0 >> (32 * word)) as u32).wrapping_add(word));
        }
        for _ in 1..N {
            stir(1_566_083_941, &u32::wrapping_neg);
        }
        state[0] = 0x8000_0000;
        Self { state, next: N }
    }

    fn next_u32(&mut self) -> u32 {
        if self.next == N {
            for i in 0..N {
                let joined = (self.state[i] & 0x8000_0000) | (self.state[(i + 1) % N] & 0x7fff_ffff);
                self.state[i] = self.state[(i + M) % N] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
            }
            self.next = 0;
        }
        let mut word = self.state[self.next];
        self.next += 1;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    /// Uniform in `0..bound`, for a bound above 0.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        loop {
            let candidate = self.next_u32() >> bound.leading_zeros();
            if candidate < bound {
                return candidate;
            }
        }
    }

    /// Uniform in `least..=most`.
    pub(crate) fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.below(most - least + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected values are from CPython's `random.Random(seed).getrandbits(32)`.
    #[test]
    fn the_output_is_that_of_cpython() {
        let mut twister = Twister::new(Seed(0));
        assert_eq!([twister.next_u32(), twister.next_u32()], [3_626_764_237, 1_654_615_998]);
        let mut twister = Twister::new(Seed(u128::MAX));
        assert_eq!((0..1000).map(|_| twister.next_u32()).last(), Some(3_588_314_238));
    }
}
