//! The layers of a frame that show the state: deposits, ships and buildings.

use std::f64::consts::{FRAC_PI_2, TAU};

use fuelpit_miners::{Deposit, Kind, Piece, Resource, Site};

use super::art::{self, HOLD_SLOTS};
use super::cast::Actor;
use super::sprites::Sprite;
use super::{Frame, centre};
use crate::canvas::noise::Dice;
use crate::canvas::{Color, Point, mix, point, ramp};

const DEPOSIT_LOOKS: f64 = 12.0;
/// The length in turns, width and opacity of the strokes that add up to a tapering trail.
const TRAIL: [(f64, f64, f64); 3] = [(3.2, 0.08, 0.1), (2.4, 0.12, 0.1), (1.6, 0.17, 0.12)];

impl Frame<'_> {
    pub(super) fn stamp(&self, sprite: Sprite, at: Point, size: f64) {
        self.sprites.draw(self.pen, sprite, at, size);
    }

    pub(super) fn glow(&self, color: Color, at: Point, radius: f64, opacity: f64) {
        self.pen.faded(opacity, || self.stamp(Sprite::Glow(color), at, radius));
    }

    pub(super) fn deposits(&self) {
        let after = self.scene.after().deposits();
        for deposit in self.scene.before().deposits() {
            let left = after.binary_search_by_key(&deposit.pos, |left| left.pos).map_or(0, |index| after[index].amount);
            let size = mix(self.size_of(deposit, deposit.amount), self.size_of(deposit, left), self.scene.progress);
            let mut dice = Dice::at(deposit.pos.x, deposit.pos.y);
            let look = dice.between(0.0, DEPOSIT_LOOKS) as u32;
            let drift = Point::polar(dice.angle() + self.scene.time() * dice.between(-0.12, 0.12), 0.045);
            self.stamp(Sprite::Deposit(deposit.resource, look), centre(deposit.pos) + drift, size);
        }
    }

    fn size_of(&self, deposit: &Deposit, amount: u32) -> f64 {
        let settings = self.scene.after().settings();
        let (cap, smallest, largest) = match deposit.resource {
            Resource::Ore => (settings.ore_deposits.cap, 0.2, 0.8),
            Resource::Fuel => (settings.fuel_deposits.cap, 0.25, 0.85),
        };
        if amount == 0 { 0.0 } else { mix(smallest, largest, ramp(amount.into(), 0.0, cap.max(1).into()).sqrt()) }
    }

    pub(super) fn trails(&self) {
        for seat in super::SEATS {
            let ships =
                || self.cast.actors().iter().filter(|actor| actor.piece.seat == seat && actor.piece.kind.is_ship());
            for (turns, width, opacity) in TRAIL {
                let paths = ships().map(|actor| self.path_of(actor, turns)).filter(|path| path.len() > 1);
                self.pen.lines(paths).stroke(Color::of(seat).alpha(opacity), width);
            }
        }
    }

    /// Where a ship has been in the last `turns`, newest first.
    fn path_of(&self, actor: &Actor, turns: f64) -> Vec<Point> {
        let Piece { seat, id, .. } = actor.piece;
        let mut path = vec![actor.at];
        let (mut left, mut leg) = (turns, self.scene.progress);
        for ago in 1.. {
            let Some(ship) = self.scene.ago(ago).game.players()[seat.index()].ship(id) else { break };
            path.push(path[ago - 1].towards(centre(ship.pos), (left / leg).min(1.0)));
            (left, leg) = (left - leg, 1.0);
            if left <= 0.0 {
                break;
            }
        }
        path.dedup();
        path
    }

    pub(super) fn pieces(&self) {
        for actor in self.cast.actors() {
            let (kind, seat) = (actor.piece.kind, actor.piece.seat);
            let body = || self.stamp(Sprite::Body(kind, seat), Point::ZERO, 1.0);
            match kind {
                Kind::Miner | Kind::Fighter => self.pen.placed(actor.at, actor.heading, actor.size, || {
                    self.exhaust(actor);
                    body();
                    self.cargo(actor);
                }),
                Kind::Base => {
                    self.glow(Color::of(seat), actor.at, 2.8, 0.55);
                    self.pen.placed(actor.at, self.scene.time() * 0.04, 1.0, body);
                }
                Kind::Turret => {
                    self.glow(Color::of(seat), actor.at, 1.5, 0.5);
                    self.pen.placed(actor.at, 0.0, 1.0, body);
                    self.pen.placed(actor.at, actor.heading, 1.0, || self.stamp(Sprite::Gun(seat), Point::ZERO, 1.0));
                }
                Kind::Site => self.pen.placed(actor.at, 0.0, 1.0, body),
            }
        }
    }

    fn exhaust(&self, ship: &Actor) {
        if ship.is_moving {
            let flicker = (self.scene.time() * 9.0 + f64::from(ship.piece.id.0)).sin();
            self.stamp(Sprite::Flame(ship.piece.seat), point(-0.44, 0.0), 0.75 + 0.1 * flicker);
        }
    }

    /// A hold of another size than the picture's is shown to scale.
    fn cargo(&self, ship: &Actor) {
        let hold = self.scene.after().settings().hold as usize;
        for (slot, at) in HOLD_SLOTS.into_iter().enumerate() {
            if let Some(&resource) = ship.cargo.get(slot * hold / HOLD_SLOTS.len()) {
                self.stamp(Sprite::Chunk(resource), at, 0.125);
            }
        }
    }

    /// Health, a site's progress and the count of docked ships. They go on top, so that no effect hides them.
    pub(super) fn gauges(&self) {
        for actor in self.cast.actors() {
            self.health(actor);
            let Some(building) = actor.building else { continue };
            if let Some(site) = building.site {
                self.progress(actor, site);
            }
            if building.kind == Kind::Base {
                self.pen.badge(actor.piece.seat, actor.at + point(0.85, 0.85), 0.62);
            }
            let (docked, color) = (building.ships.len(), Color::of(actor.piece.seat));
            match building.kind {
                Kind::Base if docked == 0 => self.glow(color.lighter(0.6), actor.at, 0.55, 1.0),
                _ if docked == 0 => {}
                Kind::Base => self.pen.text(&docked.to_string(), actor.at, 0.58, Color::WHITE),
                _ => {
                    let badge = actor.at + point(0.55, 0.55);
                    self.pen.circle(badge, 0.29).fill(Color::NIGHT).stroke(color, 0.05);
                    self.pen.text(&docked.to_string(), badge, 0.42, Color::WHITE);
                }
            }
        }
    }

    fn health(&self, actor: &Actor) {
        const SWEEP: f64 = 1.6;
        let share = ramp(actor.health.into(), 0.0, self.scene.after().settings().full_health(actor.piece.kind).into());
        if share < 1.0 {
            let radius = (art::radius(actor.piece.kind) + 0.03) * actor.size;
            let arc = |share| self.pen.arc(actor.at, radius, -FRAC_PI_2 - SWEEP / 2.0, SWEEP * share);
            arc(1.0).stroke(Color::NIGHT.alpha(0.8), 0.17).stroke(Color::WHITE.alpha(0.2), 0.09);
            arc(share).stroke(Color::hex(0xff3d5e).mix(Color::hex(0xf2ffe8), ramp(share, 0.2, 0.7)), 0.09);
        }
    }

    fn progress(&self, actor: &Actor, site: Site) {
        let share = super::inspect::completion(self.scene.after().settings(), site);
        if share > 0.0 {
            let color = Color::of(actor.piece.seat).lighter(0.45);
            self.pen.arc(actor.at, art::SITE_RING, -FRAC_PI_2, TAU * share).stroke(color, 0.13);
        }
    }
}
