//! The layer of a frame that shows events. Each effect is a function of its age, in turns since its own began.
//!
//! A paused frame has the age 1, so every effect is at its clearest there.

use std::f64::consts::FRAC_PI_2;

use fuelpit_miners::{Event, Kind, Piece, Pos, Resource, Stock};

use super::cast::IMPACT;
use super::sprites::Sprite;
use super::{Frame, art, centre};
use crate::canvas::noise::Dice;
use crate::canvas::{Color, Point, mix, point, ramp};

impl Frame<'_> {
    pub(super) fn effects(&self) {
        for (age, event) in self.scene.aged_events() {
            match *event {
                Event::Mined { miner, from, resource } => self.mining(age, miner, from, resource),
                Event::Contested { deposit } => self.contest(age, deposit),
                Event::Exhausted { deposit, resource } => self.crumbling(age, deposit, resource),
                Event::Exchanged { miner, before, after } => self.delivery(age, miner, before, after),
                Event::Built { piece } => self.flash(age, piece),
                Event::Shot { shooter, target, damage } => self.shot(age, shooter, target, damage),
                Event::Destroyed { .. } => {}
            }
        }
    }

    fn mining(&self, age: f64, miner: Piece, deposit: Pos, resource: Resource) {
        // One turn's beam fades as the next one's grows, so steady mining does not flicker.
        let strength = ramp(age, 0.0, 0.3) * ramp(age, 1.3, 1.0);
        self.pen.faded(strength, || {
            let (ship, rock, color) = (self.cast.locate(miner), centre(deposit), art::color_of(resource));
            let along = (rock - ship).angle();
            let (nose, across) = (ship + Point::polar(along, 0.36), Point::polar(along + FRAC_PI_2, 0.26));
            self.pen.polygon([nose, rock + across, rock - across]).fill(color.alpha(0.25));
            self.pen.line(nose, rock).stroke(color.alpha(0.85), 0.06);
            self.pen.shining(|| self.glow(color, rock.towards(nose, 0.2), 0.65, 0.6));
            for phase in [0.15, 0.45, 0.8] {
                let way = (age + phase).fract();
                let swerve = across * ((phase * 20.0).sin() * (1.0 - way) * 1.3);
                self.stamp(Sprite::Chunk(resource), rock.towards(nose, way) + swerve, 0.12);
            }
        });
    }

    fn contest(&self, age: f64, deposit: Pos) {
        self.pen.faded(ramp(age, 0.0, 0.3) * ramp(age, 1.6, 1.0), || {
            let cross = [point(0.3, 0.3), point(0.3, -0.3)].map(|arm| [centre(deposit) - arm, centre(deposit) + arm]);
            self.pen.lines(cross).stroke(Color::hex(0xff3d5e), 0.12);
        });
    }

    fn crumbling(&self, age: f64, deposit: Pos, resource: Resource) {
        let life = ramp(age, 0.4, 4.0);
        self.pen.faded(f64::from(life > 0.0) * (1.0 - life), || {
            let mut dice = Dice::at(deposit.x, deposit.y);
            self.glow(art::color_of(resource), centre(deposit), 0.5 + life, 0.35);
            for _ in 0..7 {
                let at = centre(deposit) + dice.offset(0.4, 1.1) * life.sqrt();
                self.stamp(Sprite::Chunk(resource), at, dice.between(0.04, 0.09));
            }
        });
    }

    /// What was unloaded rises from the base.
    fn delivery(&self, age: f64, miner: Piece, before: Stock, after: Stock) {
        let life = ramp(age, 0.0, 4.0);
        self.pen.faded(ramp(age, 0.0, 0.4) * ramp(life, 1.0, 0.4), || {
            let mut dice = Dice::new(miner.id.0);
            for resource in [Resource::Ore, Resource::Fuel] {
                for _ in 0..before[resource].saturating_sub(after[resource]).min(8) {
                    let rise = point(dice.between(-0.7, 0.7), -0.6 - dice.between(0.8, 1.7) * life.sqrt());
                    self.stamp(Sprite::Chunk(resource), centre(miner.pos) + rise, 0.12);
                }
            }
        });
    }

    fn flash(&self, age: f64, piece: Piece) {
        let (turns, reach) = match piece.kind {
            Kind::Base | Kind::Turret => (6.0, 3.5),
            Kind::Miner | Kind::Fighter => (3.0, 2.0),
            Kind::Site => (2.0, 1.1),
        };
        let life = ramp(age, 0.5, 0.5 + turns);
        self.pen.faded(f64::from(life > 0.0) * (1.0 - life).powi(2), || {
            let (at, color) = (centre(piece.pos), Color::of(piece.seat).lighter(0.4));
            self.pen.shining(|| self.glow(color, at, reach * 0.8, 0.5));
            self.pen.circle(at, reach * (0.4 + 0.6 * life.sqrt())).stroke(color, 0.07);
        });
    }

    fn shot(&self, age: f64, shooter: Piece, target: Piece, damage: u32) {
        self.pen.faded(ramp(age, 0.3, 0.45) * ramp(age, 1.4, 1.1), || {
            let (gun, hit, color) = (self.cast.locate(shooter), self.cast.locate(target), Color::of(shooter.seat));
            // Each side keeps to its right, or two ships that shoot each other would share one line.
            let along = (hit - gun).angle();
            let aside = Point::polar(along + FRAC_PI_2, 0.12);
            let (from, to) = (gun + Point::polar(along, 0.4) + aside, hit - Point::polar(along, 0.3) + aside);
            // Fire that is split among many targets is thin, which keeps a melee readable.
            let power = ramp(damage.into(), 0.0, self.scene.after().settings().turret.damage.max(1).into()).sqrt();
            let width = mix(0.02, 0.11, power);
            self.pen.line(from, to).stroke(color.alpha(0.55 * power), width * 0.5);
            let bolt = self.pen.line(from.towards(to, ramp(age, 0.6, 1.35)), from.towards(to, ramp(age, 0.3, 1.1)));
            bolt.stroke(color.alpha(0.75 * power), width * 2.3).stroke(color.lighter(0.85 * power), width);
            self.glow(color.lighter(0.5), to, 0.6 * power, ramp(age, IMPACT, 1.0));
        });
    }
}
