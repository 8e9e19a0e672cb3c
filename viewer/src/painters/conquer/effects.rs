//! The layers of a frame that show events. Each effect is a function of its age, in turns since its own began.
//!
//! A paused frame gives this turn's events the age 1, so every effect is already clear by then.

use fuelpit_conquer::{Country, Event};
use fuelpit_core::Seat;

use super::atlas::Curve;
use super::{Frame, art};
use crate::canvas::{Color, Ink, Point, mix, point, ramp};

/// In turns.
const SHORT: f64 = 18.0;
pub(super) const MEDIUM: f64 = 34.0;
const LONG: f64 = 62.0;

/// Full for the first half of a lifetime, and then falling to nothing.
pub(super) fn strength(age: f64, lifetime: f64) -> f64 {
    ramp(age, 0.0, 1.0) * ramp(age, lifetime, lifetime / 2.0)
}

impl Frame<'_> {
    /// What lights up the land.
    pub(super) fn effects_on_the_ground(&self) {
        for (age, event) in self.scene.aged_events() {
            match *event {
                Event::Conquered { seat, to, .. } => self.flash(age, seat, to),
                Event::Eliminated { seat, last_stand } => self.shock_wave(age, seat, last_stand),
                Event::Deployed { seat, to, troops: 1.. } => self.landing(age, seat, to),
                _ => {}
            }
        }
    }

    /// The arrows, which no later flash may wash out.
    pub(super) fn marches(&self) {
        for (age, event) in self.scene.aged_events() {
            match *event {
                Event::Moved { seat, from, to, troops: 1.. } | Event::Assisted { seat, from, to, troops: 1.. } => {
                    self.along(from, to, strength(age, SHORT), |curve| {
                        art::trail(self.pen, curve, self.sizes.em * 0.26, Color::of(seat));
                    });
                }
                Event::Attacked { seat, from, to, .. } => self.along(from, to, strength(age, MEDIUM), |curve| {
                    art::arrow(self.pen, curve, self.sizes.em * 0.7, Color::of(seat));
                }),
                _ => {}
            }
        }
    }

    /// What flies over the troop counts.
    pub(super) fn effects_in_the_air(&self) {
        for (age, event) in self.scene.aged_events() {
            match *event {
                Event::Deployed { seat, to, troops: troops @ 1.. } => self.reinforcements(age, seat, to, troops),
                Event::Donated { seat, to, stonks: stonks @ 1.. } => self.gift(age, seat, to, stonks),
                Event::Paid { seat, stonks } => self.payday(age, seat, stonks),
                _ => {}
            }
        }
    }

    /// Draws on the way between two capitals, stopping short of their troop counts.
    fn along(&self, from: Country, to: Country, opacity: f64, draw: impl Fn(Curve)) {
        self.pen.faded(opacity, || {
            for curve in self.atlas.march(from, to) {
                let gap = (self.sizes.em * 0.5 / curve.length()).min(0.12);
                draw(Curve { from: curve.at(gap), to: curve.at(1.0 - gap), ..curve });
            }
        });
    }

    fn flash(&self, age: f64, seat: Seat, country: Country) {
        self.pen.faded(ramp(age, MEDIUM, 0.0).powi(2), || {
            let (outline, light) = (self.pen.lines(self.atlas[country].outlines()), Color::of(seat).lighter(0.6));
            outline.stroke(light.alpha(0.3), self.sizes.em * 0.6).fill(light.alpha(0.6));
            outline.stroke(Color::WHITE, 1.5 * self.sizes.pixel);
        });
    }

    fn shock_wave(&self, age: f64, seat: Seat, country: Country) {
        let (at, color, life) = (self.atlas[country].capital, Color::of(seat), ramp(age, 0.0, LONG));
        let radius = self.sizes.caption * mix(2.0, 14.0, life.sqrt());
        let glow = [(0.5, color.alpha(0.0)), (1.0, color.alpha(0.55))];
        self.pen.faded(1.0 - life, || {
            self.pen
                .circle(at, radius)
                .fill(Ink::Radial(at, radius, &glow))
                .stroke(Color::WHITE, 2.0 * self.sizes.pixel);
        });
    }

    /// A ring closes on the country.
    fn landing(&self, age: f64, seat: Seat, country: Country) {
        let radius = self.sizes.em * mix(1.9, 0.8, ramp(age, 0.0, SHORT).sqrt());
        self.pen.faded(strength(age, SHORT), || {
            self.pen
                .circle(self.atlas[country].capital, radius)
                .stroke(Color::of(seat).lighter(0.6), self.sizes.em * 0.14);
        });
    }

    fn reinforcements(&self, age: f64, seat: Seat, country: Country, troops: u32) {
        let at = self.atlas[country].capital + point(0.0, -self.sizes.em * mix(1.3, 2.1, ramp(age, 0.0, SHORT)));
        self.pen.faded(strength(age, SHORT), || {
            self.pen.text(&format!("+{troops}"), at, self.sizes.em, Color::of(seat).lighter(0.6));
        });
    }

    fn payday(&self, age: f64, seat: Seat, stonks: u32) {
        let Some(at) = self.heartland(seat) else { return };
        // A fast economy pays again before a long effect would end.
        let game = self.scene.after();
        let lifetime =
            LONG.min(f64::from(game.terms().turns_between_incomes(game.position().players.len())) * 0.6 + 2.0);
        let rise = point(0.0, -self.sizes.em * mix(1.6, 3.4, ramp(age, 0.0, lifetime).sqrt()));
        self.pen.faded(strength(age, lifetime), || self.money(at + rise, stonks));
    }

    /// The dead have no place on the map, so their gifts come from the dial and go to it.
    fn gift(&self, age: f64, seat: Seat, to: Seat, stonks: u32) {
        let [from, to] = [seat, to].map(|seat| self.heartland(seat).unwrap_or_else(|| self.dial_centre()));
        let at = Curve { from, to, bow: 0.2 }.at(ramp(age, 0.0, MEDIUM * 0.7));
        self.pen.faded(strength(age, MEDIUM), || self.money(at, stonks));
    }

    fn money(&self, at: Point, stonks: u32) {
        let (text, height) = (format!("+{stonks}"), self.sizes.em * 1.35);
        art::coin(self.pen, at - point(height * (0.2 + 0.33 * text.len() as f64), 0.0), height * 0.48);
        self.pen.text(&text, at + point(height * 0.4, 0.0), height, art::GOLD);
    }

    /// The capital of a player's roomiest country.
    fn heartland(&self, seat: Seat) -> Option<Point> {
        let territories = self.scene.after().position().countries_of(seat).map(|country| &self.atlas[country]);
        territories.max_by(|a, b| a.room.total_cmp(&b.room)).map(|territory| territory.capital)
    }
}
