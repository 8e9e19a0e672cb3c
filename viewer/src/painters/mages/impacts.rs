//! What a spell looks like where it lands. The origin is the mage's chest, and its feet are 9 units below.

use std::f64::consts::{PI, TAU};

use super::plates::{arrow, stage_color};
use super::school::{School, flame};
use super::shapes::{GOLD, MUTED, ease_out, ellipse, glow, points, scatter, softened, star};
use crate::canvas::{Color, Pen, Point, point, ramp};

const FEET: Point = point(0.0, 9.0);

pub(super) struct Burst<'a> {
    pub(super) pen: &'a Pen<'a>,
    /// From 0 at the impact to 1 when all is gone.
    pub(super) time: f64,
}

impl Burst<'_> {
    pub(super) fn of(&self, school: School) {
        let color = school.color();
        glow(self.pen, Point::ZERO, 17.0, color, 0.85 - 0.6 * self.time);
        match school {
            School::Fire => self.blaze(color),
            School::Ice => {
                self.spikes(color.alpha(0.85), Color::WHITE, 1.1);
                self.sparks(|at, size| self.pen.polygon(star(at, 6, [0.3 * size, 1.2 * size], 0.0)).fill(Color::WHITE));
            }
            School::Water => self.splash(color),
            School::Thunder => {
                bolt(self.pen, point(3.0, -26.0), FEET, (self.time * 16.0) as u32);
                self.sparks(|at, size| self.pen.line(at, at * (1.0 + 0.2 * size)).stroke(color.lighter(0.5), 0.4));
            }
            School::Earth => {
                let rock = Color::hex(0x8f6e48);
                self.spikes(rock, rock.lighter(0.35), 2.0);
                self.sparks(|at, size| self.pen.polygon(star(at, 3, [0.8 * size, size], at.x)).fill(rock.lighter(0.2)));
            }
            School::Arcane(_) => {
                self.shock(color);
                self.sparks(|at, size| self.pen.polygon(star(at, 4, [0.4 * size, 1.5 * size], 0.0)).fill(color));
            }
        }
    }

    fn spread(&self) -> f64 {
        ease_out(ramp(self.time, 0.0, 0.45))
    }

    /// Bits that fly out and begin to fall, each with a size around 1.
    fn sparks<Drawn>(&self, draw: impl Fn(Point, f64) -> Drawn) {
        for index in 0..14 {
            let flight =
                Point::polar(TAU * f64::from(index) / 14.0, (6.0 + 7.0 * scatter(index, 5)) * ease_out(self.time));
            draw(flight + point(0.0, 3.0 * self.time.powi(2) - 1.5), 0.5 + 0.7 * scatter(index, 6));
        }
    }

    fn blaze(&self, color: Color) {
        for index in 0..13 {
            let rise = (self.time * 1.4 + scatter(index, 1)).fract();
            let at =
                FEET + point((f64::from(index) - 6.0) * 1.15 * (1.0 - 0.4 * rise), -1.5 - 17.0 * rise * self.spread());
            let size = 4.0 * (1.0 - rise) * self.spread() + 0.4;
            self.pen.polygon(flame(at, size)).fill(color.alpha(0.8));
            self.pen.polygon(flame(at + point(0.0, 0.35 * size), 0.55 * size)).fill(GOLD.alpha(0.9));
        }
    }

    /// Crystals or crags that burst from the floor.
    fn spikes(&self, body: Color, face: Color, girth: f64) {
        for (across, length) in [(-3.5, 11.0), (3.6, 12.0), (-5.8, 8.0), (6.0, 8.5), (-1.4, 6.0), (1.8, 7.0)] {
            self.pen.placed(FEET + point(across, 1.0), across * 0.085, self.spread(), || {
                let tip = (0.0, -length);
                let outline =
                    points([(-girth, 0.0), (-girth, -0.55 * length), tip, (girth, -0.65 * length), (girth, 0.0)]);
                self.pen.polygon(outline).fill(body).stroke(Color::NIGHT.alpha(0.7), 0.25);
                self.pen
                    .polygon(points([(0.0, 0.0), tip, (girth, -0.65 * length), (girth, 0.0)]))
                    .fill(face.alpha(0.7));
            });
        }
    }

    fn splash(&self, color: Color) {
        let (pen, foam) = (self.pen, color.lighter(0.7));
        self.ripples(foam);
        for (side, height) in [(-1.0, 15.0), (1.0, 15.0), (-0.55, 9.0), (0.55, 9.0)] {
            let crest = (11.0, -0.72);
            let wave = [
                (0.0, 0.1),
                (1.5, -0.5),
                (5.5, -1.1),
                (10.5, -1.0),
                crest,
                crest,
                (7.5, -0.8),
                (5.5, -0.4),
                (8.0, 0.1),
            ];
            let outline = wave.map(|(x, y)| FEET + point(x * side, y * height) * self.spread());
            pen.polygon(softened(outline)).fill(color.alpha(0.7)).stroke(foam, 0.4);
        }
        self.sparks(|at, size| pen.circle(at, 0.7 * size).fill(foam));
    }

    fn ripples(&self, color: Color) {
        for reach in [7.0, 10.5].map(|reach| reach * ease_out(self.time)) {
            self.pen.polygon(ellipse(FEET, reach, reach * 0.33)).stroke(color.alpha(0.8), 0.4);
        }
    }

    pub(super) fn shock(&self, color: Color) {
        for reach in [6.5, 10.0] {
            self.pen.circle(Point::ZERO, reach * ease_out(self.time)).stroke(color.alpha(0.8), 1.6 * (1.1 - self.time));
        }
    }

    pub(super) fn critical(&self) {
        let rays = star(Point::ZERO, 12, [5.0, 17.0].map(|reach| reach * self.spread()), self.time * 0.3);
        self.pen.shining(|| {
            self.pen.polygon(rays).fill(GOLD.alpha(0.6 - 0.4 * self.time)).stroke(GOLD, 0.3);
        });
    }

    /// Marks that drift up around the mage, or down if `direction` is negative.
    fn drift(&self, count: u32, direction: f64, draw: impl Fn()) {
        for index in 0..count {
            let along = (self.time + f64::from(index) * 0.618).fract();
            let at = point((f64::from(index) / f64::from(count - 1) - 0.5) * 15.0, direction * (9.0 - 18.0 * along));
            self.pen.faded(2.0 * (PI * along).sin(), || self.pen.placed(at, 0.0, 1.5 + scatter(index, 7), &draw));
        }
    }

    pub(super) fn healing(&self, color: Color) {
        glow(self.pen, Point::ZERO, 16.0, color, 0.6);
        self.ripples(color);
        let cross = [points([(-0.6, 0.0), (0.6, 0.0)]), points([(0.0, -0.6), (0.0, 0.6)])];
        self.drift(8, 1.0, || {
            self.pen.lines(cross).stroke(color.lighter(0.45), 0.42);
        });
    }

    pub(super) fn arrows(&self, change: i8) {
        glow(self.pen, Point::ZERO, 15.0, stage_color(change), 0.5);
        self.ripples(stage_color(change));
        self.drift(6, if change < 0 { -1.0 } else { 1.0 }, || arrow(self.pen, change));
    }

    /// Streaks of air where the spell went by.
    pub(super) fn whiff(&self, facing: f64) {
        let streak = |(start, y): (f64, f64)| [start, start - 9.0].map(|x| point((x - 6.0 * self.time) * facing, y));
        self.pen.lines([(10.0, -3.0), (13.0, 0.0), (9.0, 3.0)].map(streak)).stroke(Color::WHITE.alpha(0.6), 0.45);
    }

    pub(super) fn smoke(&self) {
        for index in 0..7 {
            let at = Point::polar(f64::from(index), 3.0 * self.spread()) - point(0.0, 3.0 * self.time);
            self.pen.circle(at, 1.2 + 1.5 * self.time * scatter(index, 8)).fill(MUTED.alpha(0.5));
        }
    }

    /// A little ghost leaves a mage who faints.
    pub(super) fn spirit(&self) {
        let rise = ramp(self.time, 0.25, 1.0);
        self.pen.faded(3.0 * rise, || {
            self.pen.placed(point((rise * 7.0).sin(), 3.0 - 10.0 * rise), 0.0, 1.0, || {
                let sheet = [
                    (-2.4, -3.2),
                    (2.4, -3.2),
                    (2.6, 1.0),
                    (3.0, 4.2),
                    (1.2, 2.4),
                    (0.0, 4.4),
                    (-1.2, 2.4),
                    (-3.0, 4.2),
                    (-2.6, 1.0),
                ];
                self.pen.polygon(softened(points(sheet))).fill(Color::WHITE.alpha(0.88));
                for eye in [-0.9, 0.9] {
                    self.pen.circle(point(eye, -0.9), 0.45).fill(Color::NIGHT);
                }
            });
        });
    }
}

/// Lightning, which takes another path for each `flicker`.
pub(super) fn bolt(pen: &Pen, from: Point, to: Point, flicker: u32) {
    const KINKS: u32 = 11;
    let aside = Point::polar((to - from).angle() + PI / 2.0, 6.0);
    let kink = |index: u32| {
        let sway = if index.is_multiple_of(KINKS) { 0.0 } else { scatter(index, flicker) - 0.5 };
        from.towards(to, f64::from(index) / f64::from(KINKS)) + aside * sway
    };
    let color = School::Thunder.color();
    pen.lines([(0..=KINKS).map(kink)]).stroke(color.alpha(0.2), 2.8).stroke(color, 1.0).stroke(Color::WHITE, 0.35);
}
