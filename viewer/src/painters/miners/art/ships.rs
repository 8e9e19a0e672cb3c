//! A miner is squat and has claws; a fighter is a dart.

use super::{HULL, Livery, STEEL, glow, mirrored, plate};
use crate::canvas::{Color, Ink, Pen, Point, point};

/// Where cargo shows in a miner's open hold.
pub(crate) const HOLD_SLOTS: [Point; 4] = [point(-0.2, -0.1), point(-0.2, 0.1), point(0.0, -0.1), point(0.0, 0.1)];

pub(super) fn miner(pen: &Pen, livery @ Livery { color, .. }: Livery) {
    pen.faded(0.55, || glow(pen, color, 0.8));
    for side in [-1.0, 1.0] {
        let claw = [(0.1, 0.36), (0.42, 0.32), (0.58, 0.08), (0.4, 0.17), (0.1, 0.14)];
        plate(pen, claw.map(|(x, y)| point(x, y * side)), STEEL.lighter(0.4), 0.5);
    }
    plate(pen, mirrored(&[(-0.3, 0.22), (-0.52, 0.17)]), STEEL.darker(0.35), 0.2);
    livery.plate(pen, mirrored(&[(0.32, 0.13), (0.14, 0.38), (-0.3, 0.38), (-0.43, 0.22)]), 0.4);
    pen.polygon(mirrored(&[(0.11, 0.14), (0.05, 0.2), (-0.25, 0.2), (-0.31, 0.14)])).fill(HULL.mix(color, 0.15));
    pen.line(point(0.22, -0.07), point(0.22, 0.07)).stroke(Color::WHITE, 0.07);
}

pub(super) fn fighter(pen: &Pen, livery @ Livery { color, .. }: Livery) {
    pen.faded(0.55, || glow(pen, color, 0.8));
    let wings = [(0.62, 0.0), (0.12, 0.24), (-0.28, 0.52), (-0.5, 0.52), (-0.3, 0.2), (-0.44, 0.1)];
    livery.plate(pen, mirrored(&wings), 0.9);
    let stripe = |side: f64| [point(-0.37, 0.45 * side), point(-0.05, 0.26 * side)];
    pen.lines([-1.0, 1.0].map(stripe)).stroke(color.lighter(0.7), 0.045);
    pen.polygon(mirrored(&[(0.42, 0.0), (0.02, 0.115), (-0.42, 0.07)])).fill(color.darker(0.62));
    pen.polygon(mirrored(&[(0.3, 0.0), (0.06, 0.06), (-0.08, 0.03)])).fill(Color::WHITE);
}

/// Streams to the left of the origin.
pub(crate) fn flame(pen: &Pen, color: Color) {
    let heat = [(0.0, Color::WHITE), (0.3, color.lighter(0.4).alpha(0.9)), (1.0, color.alpha(0.0))];
    let outline = [(0.0, 0.1), (-0.18, 0.17), (-0.5, 0.1), (-1.0, 0.0)];
    pen.polygon(mirrored(&outline)).fill(Ink::Linear(Point::ZERO, point(-1.0, 0.0), &heat));
}
