use std::ops::RangeInclusive;

use fuelpit_sdk::Rng;

/// The leanings that are drawn once for a match, so that two champions do not play as each other's mirror image.
pub(crate) struct Temperament {
    pub(crate) max_miners: usize,
    /// The extra steps that the more precious resource is worth on a round trip, once there is plenty of both.
    pub(crate) greed: u32,
    /// Until there are this many, another miner is a better buy than a building.
    pub(crate) miners_before_building: usize,
    /// How many of the most exposed bases get a turret.
    pub(crate) guarded_bases: usize,
    /// The fighters that the fleet grows to by the time that the game may end.
    pub(crate) final_fleet: u32,
}

impl Temperament {
    pub(crate) fn draw(rng: &mut Rng) -> Self {
        Self {
            max_miners: between(rng, 20..=26) as usize,
            greed: between(rng, 6..=22),
            miners_before_building: between(rng, 11..=16) as usize,
            guarded_bases: between(rng, 1..=2) as usize,
            final_fleet: between(rng, 16..=28),
        }
    }
}

pub(crate) fn between(rng: &mut Rng, range: RangeInclusive<u32>) -> u32 {
    range.start() + rng.below(range.end() - range.start() + 1)
}
