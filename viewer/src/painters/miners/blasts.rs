//! Explosions: a flash, a fireball, a shockwave, sparks and pieces of hull.

use fuelpit_miners::{Event, Kind, Piece};

use super::cast::IMPACT;
use super::sprites::Sprite;
use super::{Frame, centre};
use crate::canvas::noise::Dice;
use crate::canvas::{Color, Point, point, ramp};

const FLASH: Color = Color::hex(0xfff6dd);
const FIRE: Color = Color::hex(0xffb340);
const EMBER: Color = Color::hex(0xe8452c);

impl Frame<'_> {
    /// They lie beneath the pieces, so that the survivors of a battle can still be seen.
    pub(super) fn blasts(&self) {
        for (age, event) in self.scene.aged_events() {
            if let Event::Destroyed { piece, .. } = *event {
                self.blast(age - IMPACT, piece);
            }
        }
    }

    /// `age` is in turns since the piece was destroyed.
    fn blast(&self, age: f64, piece: Piece) {
        let (turns, size) = match piece.kind {
            Kind::Site => (4.0, 0.7),
            Kind::Miner | Kind::Fighter => (6.0, 1.0),
            Kind::Turret => (8.0, 1.6),
            Kind::Base => (10.0, 2.6),
        };
        if !(0.0..turns).contains(&age) {
            return;
        }
        let life = age / turns;
        // Everything flies out fast and then slows, so that even a paused frame has a whole explosion.
        let spread = life.powf(0.36);
        let mut dice = Dice::new(piece.id.0);
        self.pen.placed(centre(piece.pos), 0.0, size, || {
            self.fireball(life, spread, &mut dice);
            self.pen.faded(ramp(life, 0.7, 0.0).powi(2), || {
                let wave = self.pen.circle(Point::ZERO, 2.9 * spread);
                wave.stroke(Color::of(piece.seat).alpha(0.22), 0.26).stroke(FLASH.alpha(0.6), 0.04);
            });
            self.debris(life, spread, Color::of(piece.seat), &mut dice);
        });
    }

    /// Billows of flame that cool from the outside in.
    fn fireball(&self, life: f64, spread: f64, dice: &mut Dice) {
        self.glow(EMBER, Point::ZERO, 1.6 + 1.6 * spread, 0.7 * (1.0 - life).powi(2));
        let billows: [_; 7] = std::array::from_fn(|_| (dice.offset(0.5, 1.2) * spread, dice.between(0.3, 0.55)));
        for (color, size, lasts) in [(EMBER, 1.0, 0.8), (FIRE, 0.75, 0.55), (FLASH, 0.42, 0.3)] {
            let heat = ramp(life, lasts, 0.0);
            self.pen.faded(heat * 1.3, || {
                for (at, radius) in billows {
                    self.stamp(Sprite::Billow(color), at * size, radius * size * (0.7 + spread) * (0.5 + heat));
                }
            });
        }
        self.pen.shining(|| self.glow(FLASH, Point::ZERO, 1.1, 0.8 * ramp(life, 0.2, 0.0)));
    }

    fn debris(&self, life: f64, spread: f64, hull: Color, dice: &mut Dice) {
        let sparks: [Point; 12] = std::array::from_fn(|_| dice.offset(1.4, 3.2));
        self.pen.faded(ramp(life, 0.7, 0.1), || {
            let spark = |flight: Point| [flight * spread, flight * (spread * (0.62 + 0.4 * life))];
            self.pen.lines(sparks.map(spark)).stroke(FIRE.lighter(0.4), 0.04);
        });
        self.pen.faded(ramp(life, 1.0, 0.6), || {
            for _ in 0..6 {
                let (at, spin) = (dice.offset(0.8, 2.1) * spread, dice.angle() + life * dice.between(-9.0, 9.0));
                self.pen.placed(at, spin, dice.between(0.08, 0.16), || {
                    self.pen.polygon([point(1.0, 0.0), point(-0.7, 0.7), point(-0.4, -0.6)]).fill(hull);
                });
            }
        });
    }
}
