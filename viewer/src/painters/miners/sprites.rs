//! Draws each picture once for each zoom, and copies it from then on.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use fuelpit_core::Seat;
use fuelpit_miners::{Kind, Resource};

use super::art::{self, Livery};
use crate::canvas::{Color, Pen, Point, Rect, Surface, Viewport};

/// Below this many device pixels to a tile, sprites are drawn twice as finely, or turning would blur them.
const COARSE_SCALE: f64 = 40.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sprite {
    Body(Kind, Seat),
    Gun(Seat),
    Flame(Seat),
    /// One of a few looks.
    Deposit(Resource, u32),
    /// One unit of a resource.
    Chunk(Resource),
    Glow(Color),
    Billow(Color),
}

impl Sprite {
    /// How far from its centre the picture may go.
    fn reach(self) -> f64 {
        match self {
            Self::Body(Kind::Base, _) => 1.1,
            Self::Body(..) | Self::Gun(_) => 0.86,
            Self::Deposit(..) | Self::Chunk(_) | Self::Glow(_) | Self::Billow(_) | Self::Flame(_) => 1.0,
        }
    }

    fn paint(self, pen: &Pen) {
        match self {
            Self::Body(kind, seat) => art::body(pen, kind, Livery::of(seat)),
            Self::Gun(seat) => art::gun(pen, Color::of(seat)),
            Self::Flame(seat) => art::flame(pen, Color::of(seat)),
            Self::Deposit(Resource::Ore, look) => art::asteroid(pen, look),
            Self::Deposit(Resource::Fuel, look) => art::crystals(pen, look),
            Self::Chunk(resource) => art::chunk(pen, resource),
            Self::Glow(color) => art::glow(pen, color, 1.0),
            Self::Billow(color) => art::billow(pen, color),
        }
    }

    /// The most that the picture is enlarged while its edges matter.
    fn size_in_use(self) -> f64 {
        match self {
            Self::Chunk(_) => 0.2,
            Self::Deposit(..) | Self::Glow(_) | Self::Billow(_) => 0.8,
            Self::Body(..) | Self::Gun(_) | Self::Flame(_) => 1.0,
        }
    }
}

#[derive(Default)]
pub(super) struct Sprites {
    /// That of the viewport for which the cache was drawn.
    scale: Cell<f64>,
    cache: RefCell<HashMap<Sprite, Option<Surface>>>,
}

impl Sprites {
    pub(super) fn draw(&self, pen: &Pen, sprite: Sprite, at: Point, size: f64) {
        let scale = pen.viewport().scale;
        let mut cache = self.cache.borrow_mut();
        if self.scale.replace(scale) != scale {
            cache.clear();
        }
        let surface = cache.entry(sprite).or_insert_with(|| {
            let fineness = if scale < COARSE_SCALE { 2.0 } else { 1.0 };
            let area = Rect::square(Point::ZERO, sprite.reach());
            let pixels = (area.size.x * scale * fineness * sprite.size_in_use()).ceil();
            Surface::painted(Viewport { area, scale: pixels / area.size.x }, |pen| sprite.paint(pen))
        });
        if let Some(surface) = surface {
            pen.stretch(surface, Rect::square(at, sprite.reach() * size));
        }
    }
}
