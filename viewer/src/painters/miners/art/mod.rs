//! The pictures, each drawn around the origin. Whatever has a front faces right, and light comes from the top left.

mod buildings;
mod deposits;
mod ships;

use std::f64::consts::{FRAC_PI_2, TAU};

use fuelpit_core::Seat;
use fuelpit_miners::{Kind, Resource};

pub(super) use self::buildings::{SITE_RING, gun};
pub(super) use self::deposits::{asteroid, chunk, crystals};
pub(super) use self::ships::{HOLD_SLOTS, flame};
use crate::canvas::{Color, Ink, Path, Pen, Point, point};

const ORE: Color = Color::hex(0xffe9a8);
const FUEL: Color = Color::hex(0x52f5a8);
const STEEL: Color = Color::hex(0xc9d3ea);
const HULL: Color = Color::hex(0x1b2440);
const OUTLINE: f64 = 0.045;

/// What tells one side's pieces from the other's, with or without colour.
#[derive(Clone, Copy)]
pub(super) struct Livery {
    color: Color,
    is_striped: bool,
}

impl Livery {
    pub(super) fn of(seat: Seat) -> Self {
        Self { color: Color::of(seat), is_striped: seat == Seat(1) }
    }

    /// Paints a plate of a hull.
    fn plate(self, pen: &Pen, corners: impl IntoIterator<Item = Point>, reach: f64) {
        let outline = plate(pen, corners, self.color, reach);
        if self.is_striped {
            let stripe = |step: i32| [-1.0, 1.0].map(|y| point(f64::from(step) * 0.27 + 0.11, y));
            outline.clip(|| {
                pen.lines((-4..=4).map(stripe)).stroke(Color::NIGHT.alpha(0.8), 0.085);
            });
        }
    }
}

pub(super) fn color_of(resource: Resource) -> Color {
    match resource {
        Resource::Ore => ORE,
        Resource::Fuel => FUEL,
    }
}

pub(super) fn body(pen: &Pen, kind: Kind, livery: Livery) {
    match kind {
        Kind::Miner => ships::miner(pen, livery),
        Kind::Fighter => ships::fighter(pen, livery),
        Kind::Base => buildings::base(pen, livery),
        Kind::Turret => buildings::turret(pen, livery),
        Kind::Site => buildings::site(pen, livery),
    }
}

/// How far a piece's picture reaches.
pub(super) fn radius(kind: Kind) -> f64 {
    match kind {
        Kind::Miner | Kind::Fighter | Kind::Site => 0.62,
        Kind::Turret => 0.74,
        Kind::Base => 1.05,
    }
}

/// A piece in nobody's colour, for the legend.
pub(super) fn symbol(pen: &Pen, kind: Kind) {
    let color = Color::hex(0xa3b2d9);
    pen.placed(Point::ZERO, -FRAC_PI_2, 0.95 / radius(kind), || {
        body(pen, kind, Livery { color, is_striped: false });
        if kind == Kind::Turret {
            gun(pen, color);
        }
    });
}

pub(super) fn glow(pen: &Pen, color: Color, radius: f64) {
    let stops = [(0.0, 1.0), (0.2, 0.68), (0.45, 0.26), (0.7, 0.07), (1.0, 0.0)];
    let stops = stops.map(|(share, alpha)| (share, color.alpha(alpha)));
    pen.circle(Point::ZERO, radius).fill(Ink::Radial(Point::ZERO, radius, &stops));
}

/// Like a glow, but with a body.
pub(super) fn billow(pen: &Pen, color: Color) {
    let stops = [(0.0, color), (0.6, color.alpha(0.8)), (1.0, color.alpha(0.0))];
    pen.circle(Point::ZERO, 1.0).fill(Ink::Radial(Point::ZERO, 1.0, &stops));
}

/// Fills an outline with a colour that darkens from top to bottom, and gives it a dark rim.
fn plate<'a>(pen: &Pen<'a>, corners: impl IntoIterator<Item = Point>, color: Color, reach: f64) -> Path<'a> {
    let shades = [(0.0, color.lighter(0.35)), (0.5, color), (1.0, color.darker(0.3))];
    let path = pen.polygon(corners).stroke(Color::NIGHT, OUTLINE * 2.0);
    path.fill(Ink::Linear(point(0.0, -reach), point(0.0, reach), &shades))
}

/// An outline that is symmetric about the x axis, from one half of it.
fn mirrored(half: &[(f64, f64)]) -> impl Iterator<Item = Point> {
    half.iter().map(|&(x, y)| point(x, y)).chain(half.iter().rev().map(|&(x, y)| point(x, -y)))
}

/// Evenly spaced angles, from 0.
fn spokes(count: u32) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| TAU * f64::from(index) / f64::from(count))
}

fn regular(corners: u32, radius: f64, turned: f64) -> impl Iterator<Item = Point> {
    spokes(corners).map(move |angle| Point::polar(angle + turned, radius))
}
