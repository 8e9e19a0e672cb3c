//! Each empire has a pattern of its own, so that the map can be read without its colours.

use std::f64::consts::PI;

use fuelpit_core::Seat;

use crate::canvas::{Color, Pen, Point, Rect, point};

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

    /// Covers at least `area`. The lines are fixed to the world, so they run on from one country into the next.
    pub(super) fn paint(self, pen: &Pen, area: Rect, pixel: f64) {
        let along = Point::polar(self.slant, 1.0);
        let across = point(-along.y, along.x);
        let (pitch, reach) = (self.pitch * pixel, area.size.length() / 2.0 + self.width * pixel);
        let middle = area.centre().x * across.x + area.centre().y * across.y;
        let numbers = ((middle - reach) / pitch).floor() as i32..=((middle + reach) / pitch).ceil() as i32;
        let line = |number: i32| {
            let centre = area.centre() + across * (f64::from(number) * pitch - middle);
            [centre - along * reach, centre + along * reach]
        };
        pen.lines(numbers.map(line)).stroke(Color::NIGHT.alpha(0.2), self.width * pixel);
    }
}

#[test]
fn no_two_of_twenty_seats_share_a_pattern() {
    for seat in 0..20 {
        assert!((0..seat).all(|other| Hatching::of(Seat(other)) != Hatching::of(Seat(seat))), "seat {seat}");
    }
}
