//! The pieces that are laid on the map.

use std::f64::consts::FRAC_PI_2;

use fuelpit_core::text::abbreviated;

use super::atlas::Curve;
use crate::canvas::{Color, Ink, Pen, Point, mix, point};

pub(super) const GOLD: Color = Color::hex(0xffd166);
const LANE: Color = Color::hex(0xb5dcf5);

/// What the legend draws with.
pub(super) const SPECIMEN: Color = Color::hex(0xc5d0e6);
pub(super) const SPECIMEN_ARC: Curve = Curve { from: point(-0.85, 0.5), to: point(0.85, -0.2), bow: 0.13 };

/// A number of troops on a plate.
pub(super) fn counter(pen: &Pen, at: Point, height: f64, troops: u32, color: Color) {
    let text = abbreviated(troops.into());
    let half = point(height * 0.27 * (text.len() - 1) as f64, 0.0);
    // A line with round caps is a pill. One of no length at all is not drawn by every browser.
    let plate = pen.line(at - half, at + half + point(height * 0.001, 0.0));
    plate.stroke(Color::NIGHT.alpha(0.45), height * 1.75).stroke(color.lighter(0.45), height * 1.5);
    plate.stroke(color.darker(0.85), height * 1.28);
    pen.text(&text, at, height * 0.95, Color::WHITE);
}

/// Widens from its tail to its head.
pub(super) fn arrow(pen: &Pen, curve: Curve, width: f64, color: Color) {
    let head = (width * 2.0 / curve.length()).min(0.55);
    let beside = |share: f64, offset: f64| {
        let heading = (curve.at(share + 0.01) - curve.at(share)).angle();
        curve.at(share) + Point::polar(heading + FRAC_PI_2, offset)
    };
    let flank = |side: f64| {
        let along = (0..=12).map(|step| f64::from(step) / 12.0);
        let shaft = along.map(move |way| beside(way * (1.0 - head), side * width * mix(0.12, 0.5, way)));
        shaft.chain([beside(1.0 - head * 1.12, side * width * 1.2)])
    };
    let glow = [(0.0, color), (1.0, color.lighter(0.8))];
    let outline = pen.polygon(flank(1.0).chain([curve.to]).chain(flank(-1.0).rev()));
    outline.stroke(Color::NIGHT.alpha(0.85), width * 0.42).fill(Ink::Linear(curve.from, curve.to, &glow));
}

/// A row of chevrons.
pub(super) fn trail(pen: &Pen, curve: Curve, size: f64, color: Color) {
    let count = (curve.length() / size / 2.2).ceil().clamp(2.0, 40.0);
    let chevrons = (1..=count as u32).map(|step| chevron(curve, f64::from(step) / count, size * 1.6));
    pen.lines(chevrons).stroke(Color::NIGHT.alpha(0.8), size * 1.2).stroke(color.lighter(0.6), size * 0.6);
}

fn chevron(curve: Curve, share: f64, size: f64) -> [Point; 3] {
    let tip = curve.at(share);
    let back = (curve.at(share - 0.01) - tip).angle();
    [tip + Point::polar(back - 0.7, size), tip, tip + Point::polar(back + 0.7, size)]
}

/// A dashed line between two ports.
pub(super) fn lane(pen: &Pen, curve: Curve, width: f64) {
    let count = (curve.length() / width / 6.0).ceil().clamp(1.0, 200.0);
    let dash = |step: u32| [0.27, 0.73].map(|end| curve.at((f64::from(step) + end) / count));
    pen.lines((0..count as u32).map(dash)).stroke(LANE.alpha(0.6), width);
    for port in [curve.from, curve.to] {
        pen.circle(port, width * 1.5).stroke(Color::NIGHT.alpha(0.6), width).fill(LANE);
    }
}

/// Marks a lane as one-way.
pub(super) fn signpost(pen: &Pen, curve: Curve, width: f64) {
    pen.lines([chevron(curve, 0.62, width * 6.0)]).stroke(Color::NIGHT, width * 3.2).stroke(GOLD, width * 1.6);
}

pub(super) fn die(pen: &Pen, at: Point, side: f64, face: u8, color: Color) {
    pen.placed(at, 0.0, side, || {
        // A wide stroke with round joins rounds the square's corners.
        let body = pen.polygon([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| point(x, y) * 0.3));
        body.stroke(Color::NIGHT, 0.54).stroke(color, 0.4).fill(color);
        let pairs = [(2, point(0.24, -0.24)), (4, point(0.24, 0.24)), (6, point(0.24, 0.0))];
        let paired = pairs.into_iter().filter(|&(least, _)| face >= least).flat_map(|(_, pip)| [pip, pip * -1.0]);
        for pip in paired.chain((face % 2 == 1).then_some(Point::ZERO)) {
            pen.circle(pip, 0.095).fill(Color::NIGHT);
        }
    });
}

pub(super) fn coin(pen: &Pen, at: Point, radius: f64) {
    pen.circle(at, radius).stroke(Color::NIGHT.alpha(0.7), radius * 0.3).fill(GOLD);
    pen.circle(at, radius * 0.6).stroke(Color::hex(0xb9822a), radius * 0.2);
}
