//! Ore is round, dull and veined with gold; fuel is sharp and glows green.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use fuelpit_miners::Resource;

use super::{FUEL, ORE, glow, mirrored, regular, spokes};
use crate::canvas::noise::Dice;
use crate::canvas::{Color, Ink, Pen, Point, point, ramp};

const ROCK_LIT: Color = Color::hex(0xc4bcc0);
const ROCK_SHADED: Color = Color::hex(0x2a2940);
const GOLD: Color = Color::hex(0xdcae45);
const TOWARDS_LIGHT: f64 = -3.0 * FRAC_PI_4;

pub(crate) fn asteroid(pen: &Pen, look: u32) {
    let mut dice = Dice::new(look);
    let corner = |angle: f64| Point::polar(angle + dice.between(-0.22, 0.22), dice.between(0.7, 0.95));
    let rim: Vec<_> = spokes(9).map(corner).collect();
    let summit = Point::polar(TOWARDS_LIGHT, 0.14);
    let ridge: Vec<_> = rim.iter().map(|&corner| summit.towards(corner, dice.between(0.38, 0.7))).collect();

    pen.polygon(rim.clone()).stroke(Color::NIGHT.alpha(0.8), 0.1).fill(ROCK_SHADED);
    for this in 0..rim.len() {
        let next = (this + 1) % rim.len();
        let light = ramp(((rim[this] + rim[next]).angle() - TOWARDS_LIGHT).cos(), -1.0, 1.1);
        let shade = ROCK_SHADED.mix(ROCK_LIT, light + dice.between(-0.07, 0.07));
        pen.polygon([rim[this], rim[next], ridge[next], ridge[this]]).fill(shade).stroke(shade, 0.02);
    }
    let top = [(0.0, ROCK_SHADED.mix(ROCK_LIT, 0.75)), (1.0, ROCK_SHADED.mix(ROCK_LIT, 0.4))];
    pen.polygon(ridge).fill(Ink::Linear(point(-0.5, -0.5), point(0.4, 0.4), &top));

    let grain = dice.angle();
    pen.polygon(rim).clip(|| {
        crater(pen, Point::polar(grain + FRAC_PI_2, 0.42), dice.between(0.13, 0.2));
        pen.placed(Point::ZERO, grain, 1.0, || vein(pen, &mut dice));
    });
}

fn crater(pen: &Pen, at: Point, radius: f64) {
    pen.circle(at, radius).fill(ROCK_SHADED.alpha(0.5));
    pen.arc(at, radius, -0.4, 2.4).stroke(ROCK_LIT.alpha(0.5), 0.04);
}

/// A jagged seam from left to right, thickest in the middle.
fn vein(pen: &Pen, dice: &mut Dice) {
    let spine = [(-0.8, 0.0), (-0.45, 0.06), (-0.15, 0.11), (0.15, 0.07), (0.45, 0.09), (0.8, 0.0)];
    let mut side = 1.0;
    let spine = spine.map(|(x, girth)| {
        side = -side;
        (point(x, side * dice.between(0.03, 0.17) - 0.14), point(0.0, girth))
    });
    let upper = spine.iter().map(|&(at, girth)| at - girth);
    let lower = spine.iter().rev().map(|&(at, girth)| at + girth);
    let gold = [(0.0, GOLD), (0.45, ORE.lighter(0.3)), (1.0, GOLD)];
    let seam = pen.polygon(upper.chain(lower)).stroke(ROCK_SHADED.alpha(0.55), 0.08);
    seam.fill(Ink::Linear(point(-0.6, 0.0), point(0.6, 0.0), &gold));
}

pub(crate) fn crystals(pen: &Pen, look: u32) {
    let mut dice = Dice::new(look);
    pen.faded(0.75, || glow(pen, FUEL, 1.0));
    let lean = dice.between(-0.4, 0.4);
    for (fan, length) in [(-1.15, 0.78), (1.15, 0.74), (-0.55, 1.08), (0.58, 1.02), (0.0, 1.45)] {
        let angle = lean + fan + dice.between(-0.12, 0.12) - FRAC_PI_2;
        let root = Point::polar(lean + FRAC_PI_2, 0.52);
        pen.placed(root, angle, length * dice.between(0.85, 1.0), || prism(pen));
    }
}

/// One unit long.
fn prism(pen: &Pen) {
    let half = [(1.0, 0.0), (0.72, 0.18), (0.1, 0.12), (-0.06, 0.0)];
    let shaded = [(0.0, FUEL.darker(0.75)), (1.0, FUEL.darker(0.15))];
    let lit = [(0.0, FUEL.darker(0.4)), (0.6, FUEL), (1.0, FUEL.lighter(0.85))];
    let along = |stops| Ink::Linear(Point::ZERO, point(1.0, 0.0), stops);
    pen.polygon(mirrored(&half)).stroke(FUEL.darker(0.85), 0.06).fill(along(&shaded));
    pen.polygon(half.map(|(x, y)| point(x, -y))).fill(along(&lit));
}

pub(crate) fn chunk(pen: &Pen, resource: Resource) {
    match resource {
        Resource::Ore => pen.circle(Point::ZERO, 0.75).fill(ORE),
        Resource::Fuel => pen.polygon(regular(4, 1.0, 0.0)).fill(FUEL),
    };
}
