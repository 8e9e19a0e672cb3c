//! Chance that depends only on its arguments, so that a frame looks the same whenever it is drawn.

use std::f64::consts::TAU;

use super::{Point, mix, point};

/// A stream of numbers that follows from its seed.
pub(crate) struct Dice(u32);

impl Dice {
    pub(crate) fn new(seed: u32) -> Self {
        Self(seed)
    }

    pub(crate) fn at(x: i32, y: i32) -> Self {
        Self::new((x as u32).wrapping_mul(7919).wrapping_add(y as u32))
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = scramble(self.0);
        mix(low, high, f64::from(self.0) / (f64::from(u32::MAX) + 1.0))
    }

    pub(crate) fn angle(&mut self) -> f64 {
        self.between(0.0, TAU)
    }

    /// An offset in any direction, of a length in this range.
    pub(crate) fn offset(&mut self, shortest: f64, longest: f64) -> Point {
        Point::polar(self.angle(), self.between(shortest, longest))
    }
}

fn scramble(value: u32) -> u32 {
    let value = value.wrapping_add(0x9e37_79b9);
    let value = (value ^ value >> 16).wrapping_mul(0x85eb_ca6b);
    let value = (value ^ value >> 13).wrapping_mul(0xc2b2_ae35);
    value ^ value >> 16
}

/// Cloudy values from 0 to 1, with features from about one unit across down to `octaves` halvings of that.
pub(crate) fn clouds(mut at: Point, octaves: u32) -> f64 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for _ in 0..octaves {
        sum += smooth(at) * weight;
        total += weight;
        weight *= 0.55;
        // Turning each octave hides the lattice.
        at = point(1.6 * at.x - 1.2 * at.y + 17.0, 1.2 * at.x + 1.6 * at.y + 5.0);
    }
    sum / total
}

fn smooth(at: Point) -> f64 {
    let (left, top) = (at.x.floor(), at.y.floor());
    let corner = |x, y| Dice::at(left as i32 + x, top as i32 + y).between(0.0, 1.0);
    let [across, down] = [at.x - left, at.y - top].map(|share| share * share * (3.0 - 2.0 * share));
    mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down)
}
