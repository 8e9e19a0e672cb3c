//! Each empire has a pattern of its own, so that the map can be read without its colours.

use std::f64::consts::PI;

use fuelpit_core::Seat;

use crate::canvas::{Color, Point, Rect, Surface, Viewport, point};

/// In half turns.
const SLANTS: [f64; 4] = [0.25, 0.75, 0.0, 0.5];
/// The distance between lines and their width, in CSS pixels.
const RULINGS: [(f64, f64); 5] = [(6.0, 1.2), (11.0, 4.5), (3.5, 1.0), (13.0, 1.2), (7.0, 4.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hatching {
    slant: f64,
    pitch: f64,
    width: f64,
}

impl Hatching {
    pub(super) fn of(seat: Seat) -> Self {
        let (pitch, width) = RULINGS[seat.index() / SLANTS.len() % RULINGS.len()];
        Self { slant: SLANTS[seat.index() % SLANTS.len()] * PI, pitch, width }
    }

    /// A square of the pattern on `ground`, which joins up with its copies. `density` is device pixels to a CSS pixel.
    pub(super) fn tile(self, ground: Color, density: f64) -> Option<Surface> {
        let along = Point::polar(self.slant, 1.0);
        let side = (self.pitch * density / along.x.abs().max(along.y.abs())).round();
        let area = Rect::square(Point::ZERO, side / 2.0);
        Surface::painted(Viewport { area, scale: 1.0 }, |pen| {
            pen.rect(area).fill(ground);
            // The outer two cut the corners of a slanting pattern.
            let lines = [-side, 0.0, side].map(|x| [-side, side].map(|way| point(x, 0.0) + along * (2.0 * way)));
            pen.lines(lines).stroke(Color::NIGHT.alpha(0.2), self.width * density);
        })
    }
}

#[test]
fn no_two_of_twenty_seats_share_a_pattern() {
    for seat in 0..20 {
        assert!((0..seat).all(|other| Hatching::of(Seat(other)) != Hatching::of(Seat(seat))), "seat {seat}");
    }
}
