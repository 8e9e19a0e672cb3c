//! Archers, as pixel art. Each frame is composed in memory at one pixel to a pixel of the game, with y downwards, and
//! then enlarged. A bar with the score stands above the level, where y is negative.

mod arrows;
mod art;
mod banners;
mod controls;
mod effects;
mod entities;
mod figures;
mod film;
mod frame;
mod hazards;
mod hud;
mod inspect;
mod lettering;
mod mood;
mod scenery;
#[cfg(test)]
mod tests;
mod words;

use fuelpit_archers::{Archers, Event, HEIGHT, WIDTH};
use fuelpit_core::Seat;

use self::frame::Frame;
use self::scenery::Scenery;
use super::{Headline, Inspection, LegendKey, Painter};
use crate::canvas::pixels::{Bitmap, Blend, Screen};
use crate::canvas::{Color, Pen, Point, Rect, point};
use crate::playback::SlowMotion;

type Scene<'a> = super::Scene<'a, Archers>;

const WORLD: Rect =
    Rect { origin: point(0.0, -hud::BAR as f64), size: point(WIDTH as f64, (HEIGHT + hud::BAR) as f64) };

#[derive(Default)]
pub(super) struct ArchersPainter {
    scenery: Option<Scenery>,
    screen: Screen,
}

impl Painter for ArchersPainter {
    type Game = Archers;
    type Controls = controls::ArchersControls;

    const MEMORY: u32 = 48;
    const LEGEND: &[LegendKey] = &[
        LegendKey { label: "Chest", paint: |pen| symbol(pen, "chest") },
        LegendKey { label: "Shield", paint: |pen| symbol(pen, "item.shield") },
        LegendKey { label: "Wings", paint: |pen| symbol(pen, "item.wings") },
        LegendKey { label: "Speed boots", paint: |pen| symbol(pen, "item.speedBoots") },
        LegendKey { label: "Mirror", paint: |pen| symbol(pen, "item.mirror") },
        LegendKey { label: "Orb", paint: |pen| symbol(pen, "item.orbChaos") },
        LegendKey { label: "Leader", paint: |pen| symbol(pen, "crown") },
    ];

    fn turns_per_second(_seats: usize) -> f64 {
        60.0
    }

    fn slow_motion(game: &Archers, events: &[Event]) -> Option<SlowMotion> {
        mood::slow_motion(game.world(), events)
    }

    fn world(_start: &Archers) -> Rect {
        WORLD
    }

    fn locate(_game: &Archers, [x, y]: [f32; 2]) -> Point {
        point(x.into(), f64::from(HEIGHT) - f64::from(y))
    }

    fn paint(&mut self, pen: &Pen, scene: &Scene) {
        let picture = self.compose(scene);
        self.screen.show(pen, &picture, WORLD);
    }

    fn inspect(scene: &Scene) -> Option<Inspection> {
        inspect::inspection(scene.after().world(), scene.pointer?)
    }

    fn status(game: &Archers, seat: Seat) -> String {
        words::status(game.world(), seat)
    }

    fn headlines(game: &Archers, events: &[Event]) -> Vec<Headline> {
        events.iter().filter_map(|event| words::headline(game.world(), event)).collect()
    }
}

impl ArchersPainter {
    fn compose(&mut self, scene: &Scene) -> Bitmap {
        let level = scene.after().world().level();
        self.scenery.take_if(|scenery| !scenery.is_of(level));
        let scenery = self.scenery.get_or_insert_with(|| Scenery::new(level));

        let mut frame = Frame::new(scene, scenery);
        scenery.paint_back(&mut frame.film, frame.time);
        frame.chains();
        frame.resting_arrows();
        scenery.paint_tiles(&mut frame.film);
        frame.entities();
        frame.archers();
        frame.flying_arrows();
        frame.effects();
        frame.floods();
        frame.mood();
        frame.tallies();
        frame.banners();

        let mut picture = Bitmap::filled([WIDTH, HEIGHT + hud::BAR], Color::NIGHT);
        picture.blit(frame.film.bitmap(), [0, hud::BAR], Blend::Over);
        picture.blit(&hud::bar(frame.world), [0, 0], Blend::Over);
        picture
    }
}

fn symbol(pen: &Pen, name: &str) {
    let sprite = art::figure(name, 0, &art::dyed("chest.normal"));
    let [width, height] = sprite.size().map(f64::from);
    Screen::default().show(pen, &sprite, Rect::around(Point::ZERO, point(width, height) * (2.0 / width.max(height))));
}
