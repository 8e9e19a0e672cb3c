//! Mages, drawn as two parties that face each other in a ruined arena. The world is 160 units wide, with x = 0 on
//! the middle line.

mod act;
mod backdrop;
mod controls;
mod figure;
mod impacts;
mod layout;
mod magic;
mod overlay;
mod plates;
mod school;
mod shapes;
mod words;

use fuelpit_core::Seat;
use fuelpit_mages::{Event, Mages};

use self::act::Act;
use self::backdrop::Backdrop;
use self::layout::{Place, WORLD};
use self::school::School;
use super::{Headline, Inspection, LegendKey, Painter};
use crate::canvas::{Pen, Rect};

type Scene<'a> = super::Scene<'a, Mages>;

#[derive(Default)]
pub(super) struct MagesPainter {
    backdrop: Backdrop,
}

/// What each layer of a frame draws with.
struct Frame<'a> {
    pen: &'a Pen<'a>,
    scene: &'a Scene<'a>,
    /// This turn's move.
    act: Act<'a>,
}

impl Painter for MagesPainter {
    type Game = Mages;
    type Controls = controls::MagesControls;

    const SCORE: &str = "Team health";
    const MEMORY: u32 = 2;
    const LEGEND: &[LegendKey] = &[
        LegendKey { label: "Fire", paint: |pen| School::Fire.emblem(pen) },
        LegendKey { label: "Ice", paint: |pen| School::Ice.emblem(pen) },
        LegendKey { label: "Water", paint: |pen| School::Water.emblem(pen) },
        LegendKey { label: "Thunder", paint: |pen| School::Thunder.emblem(pen) },
        LegendKey { label: "Earth", paint: |pen| School::Earth.emblem(pen) },
        LegendKey { label: "Stat raised", paint: |pen| plates::arrow(pen, 1) },
        LegendKey { label: "Stat lowered", paint: |pen| plates::arrow(pen, -1) },
    ];

    fn turns_per_second(_seats: usize) -> f64 {
        0.6
    }

    fn world(_start: &Mages) -> Rect {
        WORLD
    }

    fn paint(&mut self, pen: &Pen, scene: &Scene) {
        self.backdrop.paint(pen, scene.time());
        let frame = Frame { pen, scene, act: Act::of(scene, 0) };
        // The last move fades away while this one's caster winds up.
        let acts = [Act::of(scene, 1), frame.act];
        frame.figures();
        frame.plates();
        acts.iter().for_each(|act| magic::paint(pen, act));
        frame.round();
        frame.caption();
        acts.iter().for_each(|act| overlay::numbers(pen, act));
    }

    fn inspect(scene: &Scene) -> Option<Inspection> {
        let (game, pointer) = (scene.after(), scene.pointer?);
        let mut mages = game.teams().iter().flatten();
        mages.rfind(|mage| Place::of(game, mage.id).covers(pointer)).map(words::description)
    }

    fn status(game: &Mages, seat: Seat) -> String {
        words::status(game, seat)
    }

    fn headlines(game: &Mages, events: &[Event]) -> Vec<Headline> {
        words::headlines(game, events)
    }
}
