//! Archers, put together from a body, a head and a bow.

use std::f64::consts::{FRAC_PI_2, TAU};

use fuelpit_archers::{Archer, ArcherState, Entity, Look, Phase, Team, Vec2};
use fuelpit_core::Seat;

use super::arrows;
use super::art::{self, GOLD, INK};
use super::film::{heading, place, velocity};
use super::frame::Frame;
use super::lettering::label;
use crate::canvas::pixels::{Bitmap, Blend};
use crate::canvas::{Color, Point, point, ramp};

/// An archer is put together on a square of this side, with the feet this far down.
const SIDE: i32 = 28;
const FEET: i32 = 23;
const SHIELD: Color = Color::hex(0x9fe4ff);
/// The ticks that a revival takes.
const REVIVAL: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pose {
    Idle,
    Run,
    Jump,
    Fall,
    Slide,
    Ledge,
    Duck,
    Dodge,
}

impl Pose {
    pub(super) fn of(archer: &Archer) -> Self {
        let speed = archer.body.speed;
        match archer.state {
            ArcherState::Dodging if archer.body.size == Archer::DUCKING_SIZE => Self::Duck,
            ArcherState::Dodging => Self::Dodge,
            ArcherState::Ducking => Self::Duck,
            ArcherState::LedgeGrab => Self::Ledge,
            ArcherState::Frozen | ArcherState::Dying => Self::Idle,
            ArcherState::Normal if archer.on_ground && speed.x == 0 => Self::Idle,
            ArcherState::Normal if archer.on_ground => Self::Run,
            ArcherState::Normal if speed.y > 0 => Self::Jump,
            ArcherState::Normal if archer.on_wall && !archer.aiming && archer.held.direction().x != 0 => Self::Slide,
            ArcherState::Normal => Self::Fall,
        }
    }

    /// The body's sprite, the ticks that each of its frames lasts, and how far the head leans forward.
    pub(super) const fn drawing(self) -> (&'static str, usize, i32) {
        match self {
            Self::Idle => ("body.idle", 28, 0),
            Self::Run => ("body.run", 4, 1),
            Self::Jump => ("body.jump", 1, 0),
            Self::Fall => ("body.fall", 5, 0),
            Self::Slide => ("body.slide", 1, -1),
            Self::Ledge => ("body.ledge", 24, -1),
            Self::Duck => ("body.duck", 1, 1),
            Self::Dodge => ("body.dodge", 1, 2),
        }
    }
}

impl Frame<'_> {
    pub(super) fn archers(&mut self) {
        for archer in &self.view.archers {
            let hue = art::hue(&self.dress(archer.player));
            let centre = self.spot(&archer.body);
            let opacity = match archer.timers {
                _ if archer.is_dead() => 0.5,
                timers if timers.mirror > 0 => 0.3,
                timers if timers.immune > 0 && self.blinks(4) => 0.45,
                _ => 1.0,
            };
            self.film.glow(centre, 20.0, hue.alpha(0.3 * opacity));
            self.afterimages(archer, hue);
            self.scarf(archer, centre, opacity);
            let figure = self.figure(archer).recolored(|color| color.faded(opacity));
            self.film.stamp(&figure, middle(archer, centre));
            if let Some(arrow_type) = archer.quiver.first().filter(|_| archer.aiming) {
                let aim = heading(archer.aim).angle();
                let arrow = arrows::pointing(arrow_type, aim, &self.dress(archer.player));
                self.film.stamp(&arrow.recolored(|color| color.faded(opacity)), centre + Point::polar(aim, 6.0));
            }
            if archer.shield {
                self.bubble(centre, 12.0, SHIELD);
            }
        }
    }

    /// Above each player: the seat's number, the quiver, the team, and at the start of a round a pointer in the seat's colour.
    pub(super) fn tallies(&mut self) {
        for archer in self.view.archers.iter().filter(|archer| archer.timers.mirror == 0) {
            let Some(player) = archer.player else { continue };
            let crown = if archer.crown { 3.0 } else { 0.0 };
            let above = self.spot(&archer.body) - point(0.0, f64::from(archer.body.size.y / 2) + 7.0 + crown);
            let row = arrows::tally(archer.quiver);
            self.film.stamp(&row, above);
            let number = label(&player.to_string(), Color::of(Seat(player)));
            self.film.stamp(&number, above - point(f64::from(row.size()[0] / 2 + 3), 0.0));
            if archer.team != Team::Neutral {
                // One team's bar is whole and the other's is dotted.
                let hue = art::hue(&art::dyed(archer.team.name()));
                let dot = |[x, _]: [i32; 2]| if archer.team == Team::Red && x % 2 == 1 { INK } else { hue };
                let flag = Bitmap::shaded([row.size()[0].max(9) - 2, 1], dot);
                self.film.stamp(&flag.outlined(INK), above - point(0.0, 4.0));
            }
            if matches!(self.view.phase, Phase::Intro(_)) {
                let color = Color::of(Seat(player));
                let pointer = art::figure("pointer", 0, &art::common().with(b'x', color).with(b'X', color));
                self.film.stamp(&pointer, above - point(0.0, 8.0 + 1.5 * (self.time * 0.25).sin()));
            }
        }
    }

    pub(super) fn corpse(&mut self, corpse: &Entity) {
        let centre = self.spot(&corpse.body);
        let look = self.look(corpse.player);
        let mut doll = Bitmap::filled([12, 16], Color::CLEAR);
        doll.blit(&art::sprite("body.idle", 0, &art::dress(look)), [0, 9], Blend::Over);
        doll.blit(&art::head(look), [0, 0], Blend::Over);
        let tumble = if corpse.body.speed.y == 0 { 0.0 } else { f64::from(corpse.timer) * 0.25 };
        let lying = faced(doll.rotated(-FRAC_PI_2 - tumble), corpse.facing);
        self.film.stamp(&lying.recolored(|color| color.darker(0.3)).outlined(INK), centre - point(0.0, 1.0));
        let revived = ramp(corpse.count.into(), 0.0, REVIVAL);
        self.film.shade(centre, if revived > 0.0 { 11.0 } else { 0.0 }, Blend::Over, |offset, _| {
            let is_reached = (offset.angle() + FRAC_PI_2).rem_euclid(TAU) < revived * TAU;
            if offset.length() < 9.0 { Color::CLEAR } else { GOLD.alpha(if is_reached { 1.0 } else { 0.25 }) }
        });
    }

    pub(super) fn bubble(&mut self, centre: Point, radius: f64, color: Color) {
        self.film.disc(centre, radius, color.alpha(0.14));
        self.film.ring(centre, radius, 1.0, color.alpha(0.75));
        for glint in 0..5 {
            self.film
                .dot(centre + Point::polar(self.time * 0.09 + f64::from(glint) / radius, radius - 2.0), Color::WHITE);
        }
    }

    fn figure(&self, archer: &Archer) -> Bitmap {
        faced(assemble(archer, self.look(archer.player), self.beat(1)), archer.facing).outlined(INK)
    }

    fn afterimages(&mut self, archer: &Archer, hue: Color) {
        for (ago, view) in self.past(9).enumerate().filter(|(_, view)| view.tick.is_multiple_of(2)) {
            let is_swift = |then: &&Archer| then.state == ArcherState::Dodging || then.boots && then.body.speed.x != 0;
            if let Some(then) = view.archers.iter().find(|then| then.id == archer.id).filter(is_swift) {
                let shadow = self.figure(then).recolored(|_| hue.alpha(0.5 - 0.05 * ago as f64));
                self.film.stamp(&shadow, middle(then, place(then.body.center())));
            }
        }
    }

    /// It hangs when the archer is still, and streams out at speed.
    fn scarf(&mut self, archer: &Archer, centre: Point, opacity: f64) {
        let (palette, facing) = (self.dress(archer.player), f64::from(archer.facing));
        let wind = velocity(archer.body.speed);
        let way = point(-0.7 * facing, 0.6) - wind;
        let way = way * way.length().max(0.5).recip();
        let neck = centre + point(-0.5 - 2.0 * facing, 0.0);
        for step in (0..5 + wind.length().min(2.0) as i32 * 2).map(f64::from) {
            let flutter = (self.time * 0.3 - step * 0.9).sin() * step * (0.06 + 0.1 * wind.length().min(1.5));
            let at = neck + way * step + point(way.y, -way.x) * flutter;
            self.film.dot(at, palette.color(b'X').faded(opacity));
            self.film.dot(at + point(0.0, 1.0), palette.color(b'x').faded(opacity));
        }
    }
}

/// Where the middle of an archer's square goes.
fn middle(archer: &Archer, centre: Point) -> Point {
    centre + point(0.0, f64::from(archer.body.size.y / 2 - FEET + SIDE / 2))
}

/// Sprites face right.
pub(super) fn faced(bitmap: Bitmap, facing: i32) -> Bitmap {
    if facing < 0 { bitmap.flipped() } else { bitmap }
}

/// Facing right, without an outline.
fn assemble(archer: &Archer, look: Option<Look>, tick: usize) -> Bitmap {
    let (palette, pose) = (art::dress(look), Pose::of(archer));
    let palette = if archer.boots { art::dye(&palette, "boots") } else { palette };
    let (name, ticks, lean) = pose.drawing();
    let body = art::sprite(name, tick / ticks, &palette);
    let [width, height] = body.size();
    let blank_rows = (0..height).take_while(|&y| (0..width).all(|x| body.get([x, y]).is_clear())).count() as i32;
    let neck = FEET - height + blank_rows;

    let mut whole = Bitmap::filled([SIDE; 2], Color::CLEAR);
    let mut add = |part: &Bitmap, forward: i32, bottom: i32| {
        let [width, height] = part.size();
        whole.blit(part, [SIDE / 2 - width / 2 + forward, bottom - height], Blend::Over);
    };
    if archer.wings {
        add(&art::sprite("wings", if archer.on_ground { 0 } else { tick / 4 }, &palette), 0, neck + 6);
    }
    if !archer.aiming && pose != Pose::Duck {
        add(&art::sprite("bow.slung", 0, &palette), 0, neck + 7);
    }
    add(&body, 0, FEET);
    let head = art::head(look);
    // An archer on a wall looks where it will jump.
    add(&if pose == Pose::Slide { head.flipped() } else { head }, lean, neck);
    if archer.crown {
        add(&art::sprite("crown", 0, &palette), lean, neck - 7);
    }
    if archer.aiming {
        let (frame, quarters) = bow_for(Vec2::new(archer.aim.x * archer.facing, archer.aim.y));
        add(&art::sprite("bow", frame, &palette).turned(quarters), 1, FEET + 1);
    } else if pose == Pose::Ledge {
        add(&art::sprite("arms.ledge", 0, &palette), -1, FEET);
    }
    whole
}

/// The bow's frame and its clockwise quarter turns.
fn bow_for(aim: Vec2) -> (usize, i32) {
    let eighths = (heading(aim).angle() / TAU * 8.0).round() as i32;
    (eighths.rem_euclid(2) as usize, (eighths + 1).div_euclid(2))
}
