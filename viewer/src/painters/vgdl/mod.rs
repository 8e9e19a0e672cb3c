//! Any VGDL game, in pixel art. One unit is a cell, and whole numbers are the centres of cells.

mod art;
mod board;
mod cast;
mod controls;
mod effects;
mod header;
mod name;
mod pictures;
mod tiles;
mod wardrobe;
mod words;

use fuelpit_core::Seat;
use fuelpit_vgdl::{Event, Vgdl, World};

use self::board::Board;
use self::pictures::Pictures;
use self::wardrobe::Wardrobe;
use super::{Headline, Inspection, LegendKey, Painter};
use crate::canvas::pixels::Screen;
use crate::canvas::{Pen, Point, Rect, point};

type Scene<'a> = super::Scene<'a, Vgdl>;

const MEMORY: u32 = 8;

#[derive(Default)]
pub(super) struct VgdlPainter {
    wardrobe: Option<Wardrobe>,
    pictures: Pictures,
    board: Screen,
    header: Screen,
}

impl Painter for VgdlPainter {
    type Game = Vgdl;
    type Controls = controls::VgdlControls;

    const MEMORY: u32 = MEMORY;
    /// Each game has sprites of its own, which the hover text names.
    const LEGEND: &[LegendKey] = &[];

    fn turns_per_second(_seats: usize) -> f64 {
        8.0
    }

    fn world(start: &Vgdl) -> Rect {
        let world = start.state().world();
        Rect::enclosing([field(world), header::area(world)].into_iter().flat_map(Rect::corners)).grown(0.15)
    }

    fn paint(&mut self, pen: &Pen, scene: &Scene) {
        let state = scene.after().state();
        let wardrobe = self.wardrobe.get_or_insert_with(|| Wardrobe::new(state.world()));
        let board = Board::paint(scene, wardrobe, &mut self.pictures);
        self.board.show(pen, &board, field(state.world()));
        header::paint(pen, &mut self.header, state, wardrobe, &mut self.pictures);
        effects::numbers(pen, scene);
        effects::points(pen, scene);
    }

    fn inspect(scene: &Scene) -> Option<Inspection> {
        let (state, pointer) = (scene.after().state(), scene.pointer?);
        let is_pointed_at = |centre| Rect::square(centre, 0.5).overlaps(Rect::square(pointer, 0.0));
        let actor = cast::of(scene).into_iter().rfind(|actor| is_pointed_at(actor.centre))?;
        Some(words::describe(state, actor.sprite))
    }

    fn status(game: &Vgdl, seat: Seat) -> String {
        words::status(game.state(), seat)
    }

    fn headlines(game: &Vgdl, events: &[Event]) -> Vec<Headline> {
        words::headlines(game.state(), events)
    }
}

/// The area that the cells cover.
fn field(world: &World) -> Rect {
    Rect { origin: point(-0.5, -0.5), size: point(world.columns().into(), world.rows().into()) }
}

/// The centre of a sprite whose position in the game is `at`.
fn centre(world: &World, at: fuelpit_vgdl::Point) -> Point {
    point(at.x.into(), at.y.into()) * f64::from(world.block()).recip()
}

/// A number that looks random, and is the same in every frame.
fn noise([a, b]: [i32; 2]) -> u32 {
    let value = (a as u32).wrapping_mul(0x9e37_79b9) ^ (b as u32).wrapping_mul(0x85eb_ca6b);
    (value ^ value >> 15).wrapping_mul(0xc2b2_ae35) >> 8
}

#[cfg(test)]
mod tests;
