//! What the built-in levels promise.

mod census;
mod reach;
mod shape;

use fuelpit_archers::{LEVELS, Level, Mode, Vec2, WIDTH};

fn levels(mode: Mode) -> impl Iterator<Item = Level> {
    (1..=LEVELS).map(move |number| Level::built_in(mode, number).unwrap())
}

fn all_levels() -> impl Iterator<Item = Level> {
    levels(Mode::Versus).chain(levels(Mode::Quest))
}

fn mirrored(point: Vec2) -> Vec2 {
    Vec2::new(WIDTH - point.x, point.y)
}
