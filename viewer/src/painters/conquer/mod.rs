//! Conquer, drawn as a political map on a night sea.

mod art;
mod atlas;
mod controls;
mod dial;
mod effects;
mod garrisons;
mod hatching;
mod land;
mod sea;
mod throws;
mod words;

use fuelpit_conquer::{Conquer, Country, Event};
use fuelpit_core::Seat;

use self::atlas::Atlas;
use self::land::Land;
use super::{Headline, Inspection, LegendKey, Painter};
use crate::canvas::{Color, Pen, Point, Rect, Viewport, point};

type Scene<'a> = super::Scene<'a, Conquer>;

const NEUTRAL: Color = Color::hex(0x47504d);

#[derive(Default)]
pub(super) struct ConquerPainter {
    land: Land,
}

/// What each layer of a frame draws with.
struct Frame<'a> {
    pen: &'a Pen<'a>,
    scene: &'a Scene<'a>,
    atlas: &'a Atlas,
    sizes: Sizes,
}

/// Lengths in the world that keep lines and text legible at any zoom and on any screen.
#[derive(Clone, Copy)]
struct Sizes {
    /// A CSS pixel.
    pixel: f64,
    /// The height of text that does not belong to the map.
    caption: f64,
    /// The height of a troop count, which grows with the countries.
    em: f64,
}

impl Sizes {
    fn of(viewport: Viewport, atlas: &Atlas) -> Self {
        let pixel = web_sys::window().map_or(1.0, |window| window.device_pixel_ratio()) / viewport.scale;
        let caption = (viewport.area.size.x / 115.0).max(7.0 * pixel);
        Self { pixel, caption, em: (atlas.usual_room * 0.7).clamp(caption, caption * 1.7) }
    }
}

impl Painter for ConquerPainter {
    type Game = Conquer;
    type Controls = controls::ConquerControls;

    const SCORE: &str = "Countries";
    // Most turns pass, so they go by quickly and effects last for dozens of them.
    const MEMORY: u32 = 64;
    const LEGEND: &[LegendKey] = &[
        LegendKey { label: "Troops", paint: |pen| art::counter(pen, Point::ZERO, 1.25, 5, art::SPECIMEN) },
        LegendKey { label: "Attack", paint: |pen| art::arrow(pen, art::SPECIMEN_ARC, 0.42, art::SPECIMEN) },
        LegendKey { label: "Move", paint: |pen| art::trail(pen, art::SPECIMEN_ARC, 0.24, art::SPECIMEN) },
        LegendKey { label: "Die, dark if beaten", paint: |pen| art::die(pen, Point::ZERO, 1.7, 5, art::SPECIMEN) },
        LegendKey { label: "Sea link", paint: |pen| art::lane(pen, art::SPECIMEN_ARC, 0.14) },
        LegendKey { label: "Income", paint: |pen| art::coin(pen, Point::ZERO, 0.8) },
    ];

    /// Ten rounds a second, until effects would be gone too soon to see.
    fn turns_per_second(seats: usize) -> f64 {
        (10.0 * seats as f64).min(80.0)
    }

    fn world(start: &Conquer) -> Rect {
        Atlas::of(start.map()).bounds
    }

    /// Bots know no coordinates, so x is a country's number, and y is how far below its troop count.
    fn locate(game: &Conquer, [country, below]: [f32; 2]) -> Point {
        let atlas = Atlas::of(game.map());
        let last = game.map().countries().len() - 1;
        let country = Country((country as usize).min(last) as u16);
        atlas[country].capital + point(0.0, below.into())
    }

    fn paint(&mut self, pen: &Pen, scene: &Scene) {
        let atlas = Atlas::of(scene.after().map());
        let frame = Frame { pen, scene, atlas: &atlas, sizes: Sizes::of(pen.viewport(), &atlas) };
        self.land.paint(&frame);
        frame.highlight();
        frame.effects_on_the_ground();
        frame.marches();
        frame.garrisons();
        frame.effects_in_the_air();
        frame.throws();
        frame.dial();
    }

    fn inspect(scene: &Scene) -> Option<Inspection> {
        let game = scene.after();
        Some(words::describe(game, Atlas::of(game.map()).country_at(scene.pointer?)?))
    }

    fn status(game: &Conquer, seat: Seat) -> String {
        words::status(game, seat)
    }

    fn headlines(game: &Conquer, events: &[Event]) -> Vec<Headline> {
        events.iter().filter_map(|&event| words::headline(game, event)).collect()
    }
}

fn color_of(owner: Option<Seat>) -> Color {
    owner.map_or(NEUTRAL, Color::of)
}

#[cfg(test)]
fn game_on(map: &str, seats: usize) -> Conquer {
    let settings = fuelpit_conquer::Settings { map: fuelpit_core::settings::Source(map.into()), ..Default::default() };
    fuelpit_core::start(&settings, seats, fuelpit_core::Seed(0)).unwrap()
}
