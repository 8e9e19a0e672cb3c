//! Dust, sparks and blasts. Each is worked out afresh from its event's age.

use std::collections::BTreeMap;

use fuelpit_archers::{Archer, Event, Family, Jump, Vec2, WIDTH};

use super::art::{self, GOLD};
use super::film::{heading, pixel, place};
use super::frame::Frame;
use super::hazards::shade;
use super::{arrows, lettering, words};
use crate::canvas::noise::Dice;
use crate::canvas::pixels::Blend;
use crate::canvas::{Color, Point, point, ramp};

const SMOKE: Color = Color::hex(0xe8e4f0);
const FIRE: [u32; 7] = [0x2b2a3d, 0x4a3c52, 0x962242, 0xf0562a, 0xff9238, 0xffe45e, 0xffffff];
/// A landing at less than this many u a tick raises no dust.
const SOFT_LANDING: i32 = 400;

/// A kind of spray of particles.
#[derive(Clone, Copy)]
struct Burst {
    count: u32,
    /// How far they fly along each axis, in px.
    reach: Point,
    /// In px a tick squared.
    gravity: f64,
    ticks: f64,
    radius: f64,
}

const DUST: Burst = Burst { count: 6, reach: point(11.0, 2.0), gravity: -0.02, ticks: 18.0, radius: 2.2 };
const PUFF: Burst = Burst { count: 9, reach: point(10.0, 10.0), gravity: -0.02, ticks: 24.0, radius: 3.2 };
const SPARKS: Burst = Burst { count: 7, reach: point(11.0, 11.0), gravity: 0.04, ticks: 16.0, radius: 0.0 };
const GLITTER: Burst = Burst { count: 16, reach: point(16.0, 16.0), gravity: -0.03, ticks: 36.0, radius: 1.2 };
const SHARDS: Burst = Burst { count: 16, reach: point(20.0, 16.0), gravity: 0.07, ticks: 34.0, radius: 1.8 };
const DEATH: Burst = Burst { count: 36, reach: point(40.0, 34.0), gravity: 0.04, ticks: 46.0, radius: 2.2 };

impl Frame<'_> {
    pub(super) fn effects(&mut self) {
        self.events().for_each(|(age, event)| self.effect(event, age));
        let captions = self.events().filter_map(|(age, event)| match *event {
            Event::Caught { player, at, .. } => Some((player?, ("catch!".into(), at, age, GOLD))),
            Event::PickedUp { player, at, item } => {
                Some((player, (words::item(item), at, age, arrows::item_color(item))))
            }
            _ => None,
        });
        // Only each player's latest, as they would cover each other.
        for (text, at, age, color) in captions.collect::<BTreeMap<_, _>>().into_values() {
            self.caption(&text, at, age, color);
        }
    }

    fn effect(&mut self, event: &Event, age: f64) {
        let feet = |at| at - Vec2::new(0, Archer::SIZE.y / 2);
        match *event {
            Event::Jumped { at, jump: Jump::Wings, .. } => self.burst(SPARKS, at, age, Color::WHITE),
            Event::Landed { speed, .. } if speed.abs() < SOFT_LANDING => {}
            Event::Jumped { at, .. } | Event::Landed { at, .. } => self.burst(DUST, feet(at), age, SMOKE.alpha(0.7)),
            Event::Dodged { at, .. } => self.ripple(at, age, 12.0, Color::WHITE.alpha(0.6)),
            Event::Shot { at, direction, arrow_type, .. } => {
                self.burst(SPARKS, at + direction * 8, age * 1.5, arrows::color(arrow_type));
            }
            Event::Caught { at, .. } => self.ripple(at, age + 3.0, 18.0, GOLD),
            Event::Collected { at, arrow_type, .. }
            | Event::ArrowStuck { at, arrow_type }
            | Event::ArrowTurned { at, arrow_type } => self.burst(SPARKS, at, age, arrows::color(arrow_type)),
            Event::Stomped { at, .. } => self.star(feet(at), age, 12.0),
            Event::PickedUp { at, item, .. } => self.burst(GLITTER, at, age, arrows::item_color(item)),
            Event::ShieldBroke { at, .. } => {
                self.ripple(at, age, 24.0, Color::hex(0x9fe4ff));
                self.burst(SHARDS, at, age, Color::hex(0x9fe4ff));
            }
            Event::Died(death) => {
                let palette = self.dress(Some(death.player));
                self.ripple(death.at, age * 0.6, 40.0, palette.color(b'X'));
                self.burst(DEATH, death.at, age, art::hue(&palette));
                self.star(death.at, age, 26.0);
            }
            Event::Revived { at, .. } | Event::ChestOpened { at, .. } => self.burst(GLITTER, at, age, GOLD),
            Event::Exploded { at, radius } => self.explosion(at, radius.into(), age),
            Event::Appeared { at, .. } => self.ripple(at, age, 16.0, SMOKE),
            Event::Wounded { at, .. } => self.star(at, age, 18.0),
            Event::Slain { at, kind, .. } if kind.family() == Family::Boss => self.explosion(at, 44.0, age),
            Event::Slain { at, .. } => {
                self.burst(PUFF, at, age, SMOKE);
                self.star(at, age, 14.0);
            }
            Event::Broke { at, size, .. } => {
                let rubble = Burst { reach: SHARDS.reach * 0.5 + heading(size), ..SHARDS };
                self.burst(rubble, at, age, self.scenery.palette().color(b'9'));
            }
            _ => {}
        }
    }

    fn burst(&mut self, burst: Burst, at: Vec2, age: f64, color: Color) {
        let mut dice = Dice::at(at.x, at.y);
        for _ in 0..burst.count {
            let (way, spent) = (dice.offset(0.3, 1.0), age / (burst.ticks * dice.between(0.5, 1.0)));
            let color = color.tinted(Color::WHITE, dice.between(-0.4, 0.6).max(0.0));
            if spent < 1.0 {
                let flown = point(way.x * burst.reach.x, way.y * burst.reach.y) * eased(spent);
                let fallen = point(0.0, burst.gravity * age * age / 2.0);
                self.film.disc(place(at) + flown + fallen, burst.radius * (1.0 - spent), color);
            }
        }
    }

    fn ripple(&mut self, at: Vec2, age: f64, radius: f64, color: Color) {
        let spent = age / 14.0;
        if spent < 1.0 {
            self.film.ring(
                place(at),
                radius * eased(spent),
                1.0 + radius / 12.0 * (1.0 - spent),
                color.faded(1.0 - spent),
            );
        }
    }

    /// The flash of a blow.
    fn star(&mut self, at: Vec2, age: f64, radius: f64) {
        let spent = age / 9.0;
        if spent < 1.0 {
            self.film.glow(place(at), 1.5 * radius, Color::WHITE.alpha(0.8 * (1.0 - spent)));
            self.film.rays(place(at), 8, [radius * spent, radius * eased(spent)], Color::WHITE);
        }
    }

    /// A word that floats up. It is kept in one piece at the edges.
    fn caption(&mut self, text: &str, at: Vec2, age: f64, color: Color) {
        let label = lettering::label(text, color).recolored(|color| color.faded(ramp(age, 48.0, 38.0)));
        let half = f64::from(label.size()[0] / 2 + 1);
        let Point { x, y } = place(at) - point(0.0, 25.0 + 8.0 * eased(ramp(age, 0.0, 30.0)));
        self.film.stamp(&label, point(x.clamp(half, f64::from(WIDTH) - half), y.max(4.0)));
    }

    /// Balls of fire that fill the blast's radius at once, and cool to smoke.
    fn explosion(&mut self, at: Vec2, radius: f64, age: f64) {
        let (centre, mut dice) = (place(at), Dice::at(at.x, at.y));
        if age < 20.0 {
            self.film.glow(centre, 2.0 * radius, Color::hex(FIRE[4]).alpha(1.0 - age / 20.0));
        }
        for _ in 0..18 {
            let (way, spent) = (dice.offset(0.15, 0.7), age / dice.between(22.0, 46.0));
            let size = radius * dice.between(0.28, 0.42) * (1.0 - spent * spent);
            let middle = centre + way * (radius * eased(ramp(age, -3.0, 8.0))) - point(0.0, age * spent * 0.25);
            self.film.shade(middle, size.max(0.0), Blend::Over, |offset, at| {
                let rim = (offset + point(0.3, 0.3) * size).length() / size;
                shade(&FIRE, 1.2 - 1.35 * spent - 0.3 * rim, at)
            });
        }
        self.ripple(at, age, 1.3 * radius, Color::WHITE);
        self.burst(Burst { reach: point(radius, radius) * 1.8, radius: 1.2, ..DEATH }, at, age, GOLD);
    }

    /// Blasts and deaths jolt the picture.
    pub(super) fn jolt(&self) -> [i32; 2] {
        let force = |(age, event): (f64, &Event)| match event {
            Event::Exploded { .. } => 3.0 * ramp(age, 14.0, 0.0),
            Event::Died(_) => 2.0 * ramp(age, 8.0, 0.0),
            _ => 0.0,
        };
        let force = self.events().map(force).fold(0.0, f64::max);
        pixel(Dice::new(self.view.tick).offset(force, force) + point(0.5, 0.5))
    }
}

/// Fast at first, and then settling.
pub(super) fn eased(share: f64) -> f64 {
    1.0 - (1.0 - share).powi(3)
}
