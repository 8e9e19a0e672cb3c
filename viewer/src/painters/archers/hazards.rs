//! What has no fixed shape: floods, beams, winds and portals.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use fuelpit_archers::{Entity, HEIGHT, Kind, WIDTH};

use super::film::{banded, heading};
use super::frame::Frame;
use crate::canvas::noise::{Dice, clouds};
use crate::canvas::pixels::Blend;
use crate::canvas::{Color, Point, point, ramp};

const MIASMA: [u32; 5] = [0x1c0b33, 0x3a1466, 0x6a24a0, 0xb040d0, 0xffa0f0];
const LAVA: [u32; 5] = [0x8c1620, 0xd1382a, 0xff7424, 0xffb838, 0xfff2a0];
const QUEST_PORTAL: [u32; 5] = [0x14101f, 0x5c1030, 0xb02040, 0xff6a4a, 0xffe0a0];

const FOG_SIDE: i32 = 128;
/// Noise is too slow to work out for every pixel of every frame.
static FOG: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let at = |index: i32| point((index % FOG_SIDE).into(), (index / FOG_SIDE).into()) * (1.0 / 14.0);
    (0..FOG_SIDE * FOG_SIDE).map(|index| clouds(at(index), 2)).collect()
});

/// From 0 to 1. Two sheets of fog slide over each other, each mirrored at its edges.
fn churn([x, y]: [i32; 2], time: f64) -> f64 {
    let fold = |at: i32| (at.rem_euclid(2 * FOG_SIDE - 2) - (FOG_SIDE - 1)).abs();
    let sample = |x, y| FOG[(fold(y) * FOG_SIDE + fold(x)) as usize];
    let (slow, fast) = ((time * 0.15) as i32, (time * 0.3) as i32);
    (sample(x + slow, y + fast) + sample(x - fast + 50, y + slow + 70)) / 2.0
}

/// The colour at a share of the way along some shades.
pub(super) fn shade(shades: &[u32], share: f64, at: [i32; 2]) -> Color {
    let steps = (shades.len() - 1) as f64;
    Color::hex(shades[(banded(share, steps, at) * steps + 0.5) as usize])
}

impl Frame<'_> {
    pub(super) fn floods(&mut self) {
        for entity in &self.view.entities {
            match entity.kind {
                Kind::Lava => self.lava(entity.body.size.y),
                Kind::Miasma => self.miasma(entity.miasma_edges()),
                _ => {}
            }
        }
    }

    fn lava(&mut self, depth: i32) {
        let time = self.time;
        for x in 0..WIDTH {
            let swell =
                (f64::from(x) * TAU / 40.0 + time * 0.08).sin() + (f64::from(x) * TAU / 64.0 - time * 0.05).sin();
            let surface = HEIGHT - depth + (0.7 * swell).round() as i32;
            for y in (surface - depth.min(20)).max(0)..HEIGHT {
                let (at, below) = ([x, y], f64::from(y - surface));
                if y < surface {
                    let strength = 0.35 * banded(1.0 + below / 20.0, 5.0, at);
                    self.film.plot(at, Color::hex(LAVA[2]).alpha(strength), Blend::Light);
                } else {
                    let heat = 1.3 * churn([x, 2 * y], time) - 0.3 + 0.8 * ramp(below, 5.0, 0.0);
                    self.film.plot(at, shade(&LAVA, heat, at).alpha(0.94), Blend::Over);
                }
            }
        }
        for mut dice in (0..depth.min(24) as u32).map(Dice::new) {
            let flight = (time / dice.between(40.0, 70.0) + dice.between(0.0, 1.0)).fract();
            let height = f64::from(depth) + dice.between(20.0, 70.0) * flight * (1.0 - flight);
            let x = dice.between(0.0, WIDTH.into()) + dice.between(-8.0, 8.0) * flight;
            self.film.dot(point(x, f64::from(HEIGHT) - height), Color::hex(LAVA[3]));
        }
    }

    /// Its bright rim is where it starts to kill.
    fn miasma(&mut self, (left, right): (i32, i32)) {
        let time = self.time;
        self.film.wash(|at @ [x, _]| {
            let inside = f64::from((left - x).max(x + 1 - right));
            if inside < -8.0 {
                return Color::CLEAR;
            }
            let fog = churn(at, time);
            match inside + 14.0 * (fog - 0.5) {
                depth if depth < 0.0 => Color::hex(MIASMA[3]).alpha(0.3 * banded(1.0 + depth / 5.0, 2.0, at)),
                depth => shade(&MIASMA, 1.4 * fog - 0.4 + 0.7 * ramp(depth, 6.0, 0.0), at).alpha(0.82),
            }
        });
    }

    pub(super) fn portal(&mut self, portal: &Entity, centre: Point) {
        let shades = if portal.kind == Kind::Portal { QUEST_PORTAL } else { MIASMA };
        let (radius, time) = (3.0 + 7.0 * ramp(portal.timer.into(), 0.0, 16.0), self.time);
        self.film.glow(centre, 2.6 * radius, Color::hex(shades[3]).alpha(0.6));
        self.film.shade(centre, radius, Blend::Over, |offset, at| {
            let out = offset.length() / radius;
            shade(&shades, out * (0.7 + 0.35 * (3.0 * offset.angle() + 7.0 * out + time * 0.2).sin()), at)
        });
    }

    pub(super) fn shock_circle(&mut self, circle: &Entity, centre: Point) {
        let radius = f64::from(circle.body.size.x) / 2.0;
        self.film.ring(centre, radius, 4.0, Color::hex(MIASMA[3]).alpha(0.8));
        self.film.ring(centre, radius - 1.0, if self.blinks(2) { 2.0 } else { 1.0 }, Color::WHITE);
    }

    /// It ends at the edges of the screen, and does not wrap.
    pub(super) fn beam(&mut self, beam: &Entity, centre: Point) {
        let across = Point::polar(heading(beam.direction()).angle() + TAU / 4.0, 1.0);
        let half = f64::from(Entity::BEAM_WIDTH) / 2.0;
        let (is_lethal, flicker) = (beam.can_hurt(), if self.blinks(3) { 1.0 } else { 0.7 });
        self.film.wash(|at @ [x, y]| {
            let off = ((f64::from(x) + 0.5 - centre.x) * across.x + (f64::from(y) + 0.5 - centre.y) * across.y).abs();
            match off {
                _ if off >= half => Color::CLEAR,
                _ if is_lethal => shade(&[MIASMA[3], MIASMA[4], 0xffffff], flicker * (1.4 - off / 3.0), at),
                _ if off >= half - 1.0 => Color::hex(MIASMA[4]).alpha(0.7 * flicker),
                _ => Color::hex(MIASMA[3]).alpha(0.2),
            }
        });
    }

    pub(super) fn tornado(&mut self, tornado: &Entity, centre: Point) {
        let [width, height] = [tornado.body.size.x, tornado.body.size.y].map(f64::from);
        for row in (0..tornado.body.size.y).step_by(2).map(f64::from) {
            let radius = width * (0.12 + 0.45 * row / height);
            let axis = centre + point(2.0 * (row * 0.12 - self.time * 0.1).sin(), height / 2.0 - row - 1.0);
            self.film.line(axis - point(radius, 0.0), point(2.0 * radius, 0.0), Color::hex(0xe8f0ff).alpha(0.22));
            for step in (0..10).map(f64::from) {
                let turn = self.time * 0.3 + row * 1.1 + step * 0.16;
                let gust = Color::WHITE.alpha(if turn.sin() > 0.0 { 0.75 } else { 0.3 });
                self.film.dot(axis + point(radius * turn.cos(), 1.5 * turn.sin()), gust);
            }
        }
    }
}
