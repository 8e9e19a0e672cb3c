//! A game's chance. Every algorithm here is frozen with the rules version.

use fuelpit_core::{Rng, Seed};
use serde::Serialize;

/// The generator that a [`State`](crate::State) draws from.
#[derive(Clone, Debug, Serialize)]
pub struct Dice(Stream);

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Stream {
    Secure(Box<Rng>),
    /// The 48 bits of `java.util.Random`.
    Java(u64),
}

const MULTIPLIER: u64 = 0x5_deec_e66d;
const MASK: u64 = (1 << 48) - 1;

impl Dice {
    /// A stream that cannot be foreseen from what it has given so far.
    pub(crate) fn secure(seed: Seed) -> Self {
        Self(Stream::Secure(Box::new(Rng::new(seed, "vgdl"))))
    }

    /// The stream of `new java.util.Random(seed)`, which GVGAI uses.
    pub fn java(seed: u64) -> Self {
        Self(Stream::Java((seed ^ MULTIPLIER) & MASK))
    }

    /// A cheap stream for looking ahead. Seeds that are close together give unrelated streams.
    pub fn quick(seed: u64) -> Self {
        Self::java(mix(seed))
    }

    /// A stream of its own for each list of `parts`.
    pub(crate) fn derived(key: u64, parts: [u64; 2]) -> Self {
        Self::java(parts.into_iter().fold(key, |key, part| mix(key ^ part)))
    }

    #[inline]
    fn bits(&mut self, count: u32) -> u32 {
        match &mut self.0 {
            Stream::Secure(rng) => rng.next_u32() >> (32 - count),
            Stream::Java(state) => {
                *state = state.wrapping_mul(MULTIPLIER).wrapping_add(11) & MASK;
                (*state >> (48 - count)) as u32
            }
        }
    }

    pub(crate) fn key(&mut self) -> u64 {
        u64::from(self.bits(32)) << 32 | u64::from(self.bits(32))
    }

    /// Uniform in `0..bound`, as Java's `nextInt` draws it. The bound is at least 1.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        if bound.is_power_of_two() {
            return ((u64::from(bound) * u64::from(self.bits(31))) >> 31) as usize;
        }
        loop {
            let bits = self.bits(31);
            if bits - bits % bound + (bound - 1) < 1 << 31 {
                return (bits % bound) as usize;
            }
        }
    }

    /// Draws nothing from an empty slice.
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// A test against Java's `nextDouble`.
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        let bits = u64::from(self.bits(26)) << 27 | u64::from(self.bits(27));
        (bits as f64 / (1_u64 << 53) as f64) < probability
    }

    /// A test against Java's `nextFloat`, which spawners use.
    #[inline]
    pub(crate) fn coarse_chance(&mut self, probability: f64) -> bool {
        f64::from(self.bits(24)) / f64::from(1 << 24) < probability
    }
}

/// One step of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected values are the well-known first outputs of `new Random(42)`.
    #[test]
    fn the_java_stream_is_javas() {
        let mut dice = Dice::java(42);
        assert_eq!([(); 5].map(|()| dice.below(10)), [0, 3, 8, 4, 0]);
        assert_eq!([0.727_563_68, 0.727_563_69].map(|bound| Dice::java(42).chance(bound)), [false, true]);
    }
}
