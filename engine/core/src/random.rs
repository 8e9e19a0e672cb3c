use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};
use serde::{Serialize, Serializer};

use crate::Seed;

/// A seeded generator: the ChaCha20 key stream, read as little-endian words. Its output never changes.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha20Rng);

impl Rng {
    /// The key is the seed's 16 bytes, low first, then `purpose` padded with zeros. So each purpose has a stream of
    /// its own, and what a bot learns of one tells it nothing of another.
    ///
    /// # Panics
    /// If `purpose` is longer than 16 bytes.
    pub fn new(seed: Seed, purpose: &str) -> Self {
        let mut key = [0; 32];
        key[..16].copy_from_slice(&seed.0.to_le_bytes());
        key[16..][..purpose.len()].copy_from_slice(purpose.as_bytes());
        Self(ChaCha20Rng::from_seed(key))
    }

    /// A generator with a stream of its own, seeded from this one.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self::new(Seed(self.next_u64().into()), "fork")
    }

    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..bound`, by Lemire's multiply-and-reject method. A bound of 0 gives 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        let biased = bound.wrapping_neg().checked_rem(bound).unwrap_or(0);
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            if product as u32 >= biased {
                return (product >> 32) as u32;
            }
        }
    }

    /// A uniform choice, or `None` from an empty slice.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }
}

/// Only the number of words drawn: enough for the state hash, and a dumped state does not give the key away.
impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.get_word_pos() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seat;

    #[test]
    fn the_zero_key_gives_the_first_test_vector_of_rfc_8439() {
        let mut rng = Rng::new(Seed(0), "");
        assert_eq!([(); 4].map(|()| rng.next_u32()), [0xade0_b876, 0x903d_f1a0, 0xe56a_5d40, 0x28bd_8653]);
    }

    // The expected values are from `openssl enc -chacha20` with the documented key.
    #[test]
    fn dice_and_bot_seeds_follow_the_key_stream() {
        let mut rng = Rng::new(Seed(7), "dice");
        assert_eq!([(); 8].map(|()| rng.below(6)), [5, 5, 0, 2, 2, 2, 0, 1]);
        assert_eq!([0, 1].map(|seat| Seed(7).for_bot(Seat(seat))), [0x9e4c_9b69_2689_22f3, 0xcfb7_d859_953f_9a92]);
    }

    #[test]
    fn nothing_is_picked_from_nothing() {
        assert_eq!(Rng::new(Seed(0), "").pick::<u8>(&[]), None);
    }
}
