//! Maps that look the same from every seat: one random sector, repeated round a circle.
//!
//! A sector is cut into rings and each ring into plots, which are linked where they touch. Then some plots are
//! flooded, to make lakes, bays and narrow passes.

use std::ops::RangeInclusive;

use fuelpit_core::Rng;

use super::{Country, Map};

pub(crate) const SECTOR_SIZES: RangeInclusive<u32> = 3..=50;

/// The angle that a sector spans, in the units of [`Plot`].
const SECTOR: i32 = 3600;
/// Each ring has this many more plots than the one inside it, which keeps them about as wide as they are deep.
const RING_GROWTH: usize = 6;

/// A part of a ring, between two angles. It may reach into the next sector.
#[derive(Clone, Copy)]
struct Plot {
    ring: usize,
    start: i32,
    end: i32,
}

/// Seat `n` has the countries from `n * size`, and the first of them lies furthest out.
pub(super) fn generate(seats: usize, size: usize, rng: &mut Rng) -> Map {
    let mut plots = survey(seats, size + size / 5, rng);
    plots.reverse();
    // The innermost ring stays, so the land hangs together, and there is always an outlying plot that can go.
    while plots.len() > size {
        let mut drier = plots.clone();
        let flooded = drier.remove(rng.below(plots.len() as u32) as usize);
        if flooded.ring > 0 && repeat(&drier, seats).out_of_reach(Country(0)).next().is_none() {
            plots = drier;
        }
    }
    repeat(&plots, seats)
}

/// Ring by ring, from the inside out. What there is of the last one makes a peninsula.
fn survey(seats: usize, wanted: usize, rng: &mut Rng) -> Vec<Plot> {
    let mut plots = Vec::new();
    let mut ring = 0;
    while plots.len() < wanted {
        let count = (RING_GROWTH * (ring + seats.div_ceil(RING_GROWTH)) + seats / 2) / seats;
        let width = SECTOR / count as i32;
        let mut cuts: Vec<i32> =
            (0..count as i32).map(|cut| cut * width + rng.below(width as u32 / 2) as i32).collect();
        cuts.push(cuts[0] + SECTOR);
        // Like bricks, every other ring is set off by half a plot.
        let offset = (ring % 2) as i32 * width / 2;
        plots.extend(cuts.windows(2).map(|cut| Plot { ring, start: cut[0] + offset, end: cut[1] + offset }));
        ring += 1;
    }
    plots.truncate(wanted);
    plots
}

fn repeat(plots: &[Plot], seats: usize) -> Map {
    let (mut codes, mut links) = (Vec::new(), Vec::new());
    for (seat, letter) in (0..seats).zip('A'..) {
        for (index, plot) in plots.iter().enumerate() {
            codes.push(format!("{letter}{:02}", index + 1));
            let in_sector = |turns: i32| {
                let first = (seat as i32 + turns).rem_euclid(seats as i32) as usize * plots.len();
                let touching = plots.iter().enumerate().filter(move |(_, other)| plot.touches(other.turned(turns)));
                touching.map(move |(other, _)| Country((first + other) as u16))
            };
            links.push((-1..=1).flat_map(in_sector).collect());
        }
    }
    Map::new(codes, links)
}

impl Plot {
    fn turned(self, sectors: i32) -> Self {
        Self { start: self.start + sectors * SECTOR, end: self.end + sectors * SECTOR, ..self }
    }

    fn touches(self, other: Self) -> bool {
        match self.ring.abs_diff(other.ring) {
            0 => self.end == other.start || other.end == self.start,
            1 => self.start < other.end && other.start < self.end,
            _ => false,
        }
    }
}
