//! Miners, drawn as two fleets in a nebula. One unit is a tile, and whole numbers are the centres of tiles.

mod art;
mod backdrop;
mod blasts;
mod cast;
mod controls;
mod effects;
mod inspect;
mod pieces;
mod sprites;
mod words;

use fuelpit_core::Seat;
use fuelpit_miners::{Event, Kind, Miners, Pos};

use self::backdrop::Backdrop;
use self::cast::Cast;
use self::sprites::Sprites;
use super::{Headline, Inspection, LegendKey, Painter};
use crate::canvas::{Pen, Point, Rect, point};

type Scene<'a> = super::Scene<'a, Miners>;

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

#[derive(Default)]
pub(super) struct MinersPainter {
    backdrop: Backdrop,
    sprites: Sprites,
}

/// What each layer of a frame draws with.
struct Frame<'a> {
    pen: &'a Pen<'a>,
    sprites: &'a Sprites,
    scene: &'a Scene<'a>,
    cast: &'a Cast<'a>,
}

impl Painter for MinersPainter {
    type Game = Miners;
    type Controls = controls::MinersControls;

    const MEMORY: u32 = 10;
    const LEGEND: &[LegendKey] = &[
        LegendKey { label: "Miner", paint: |pen| art::symbol(pen, Kind::Miner) },
        LegendKey { label: "Fighter", paint: |pen| art::symbol(pen, Kind::Fighter) },
        LegendKey { label: "Base, with ships docked", paint: |pen| art::symbol(pen, Kind::Base) },
        LegendKey { label: "Turret", paint: |pen| art::symbol(pen, Kind::Turret) },
        LegendKey { label: "Site", paint: |pen| art::symbol(pen, Kind::Site) },
        LegendKey { label: "Ore", paint: |pen| art::asteroid(pen, 0) },
        LegendKey { label: "Fuel crystals", paint: |pen| art::crystals(pen, 0) },
    ];

    fn turns_per_second(_seats: usize) -> f64 {
        6.0
    }

    fn world(start: &Miners) -> Rect {
        field(start).grown(0.6)
    }

    fn paint(&mut self, pen: &Pen, scene: &Scene) {
        self.backdrop.paint(pen, field(scene.after()));
        let frame = Frame { pen, sprites: &self.sprites, scene, cast: &Cast::of(scene) };
        frame.highlight();
        frame.deposits();
        frame.trails();
        frame.blasts();
        frame.pieces();
        frame.effects();
        frame.gauges();
    }

    fn inspect(scene: &Scene) -> Option<Inspection> {
        let game = scene.after();
        inspect::subject(game, &Cast::of(scene), scene.pointer?).map(|subject| subject.describe(game))
    }

    fn status(game: &Miners, seat: Seat) -> String {
        words::status(&game.players()[seat.index()])
    }

    fn headlines(_game: &Miners, events: &[Event]) -> Vec<Headline> {
        words::headlines(events)
    }
}

/// The area that the tiles cover.
fn field(game: &Miners) -> Rect {
    let (width, height) = game.size();
    Rect { origin: point(-0.5, -0.5), size: point(width.into(), height.into()) }
}

fn centre(tile: Pos) -> Point {
    point(tile.x.into(), tile.y.into())
}

/// Shows every turn of the golden replay to a test.
#[cfg(test)]
fn each_turn(progress: f64, mut check: impl FnMut(&Scene)) {
    let replay = crate::playback::golden();
    let mut timeline = crate::playback::Timeline::checked_whole(&replay, 2);
    for turn in 0..=timeline.checked() {
        timeline.seek(&replay, turn);
        check(&Scene::new(&timeline, progress, None));
    }
}
