//! How bodies move: whole pixels, one at a time, x before y.

use super::Tick;
use crate::geometry::short_way;
use crate::{Body, HEIGHT, Rect, UNIT, Vec2, WIDTH};

pub(super) const RIGHT: Vec2 = Vec2::new(1, 0);
pub(super) const UP: Vec2 = Vec2::new(0, 1);
pub(super) const DOWN: Vec2 = Vec2::new(0, -1);
pub(super) const AXES: [Vec2; 2] = [RIGHT, UP];

pub(super) const GRAVITY: i32 = 64;
pub(super) const FALL_SPEED: i32 = 704;

/// Moves a value at most `step` toward a target.
pub(super) fn approach(value: &mut i32, target: i32, step: i32) {
    *value += (target - *value).clamp(-step, step);
}

impl Body {
    /// At rest, with its centre on a pixel.
    pub(super) const fn at(center: Vec2, size: Vec2) -> Self {
        let center = center.wrapped();
        Self { pos: Vec2::new(center.x * UNIT, center.y * UNIT), speed: Vec2::ZERO, moved: Vec2::ZERO, size }
    }

    /// By a distance in u, whatever is in the way.
    pub(super) fn shift(&mut self, by: Vec2) {
        self.pos =
            Vec2::new((self.pos.x + by.x).rem_euclid(WIDTH * UNIT), (self.pos.y + by.y).rem_euclid(HEIGHT * UNIT));
        self.moved += by;
    }

    /// From here to a position in u, the short way round.
    pub(super) const fn offset_to(&self, pos: Vec2) -> Vec2 {
        Vec2::new(short_way(pos.x - self.pos.x, WIDTH * UNIT), short_way(pos.y - self.pos.y, HEIGHT * UNIT))
    }

    pub(super) fn move_to(&mut self, pos: Vec2) {
        self.shift(self.offset_to(pos));
    }

    /// Where it was at the start of the tick, if its size is the same.
    pub(super) fn rect_before(&self) -> Rect {
        let mut before = *self;
        before.shift(-self.moved);
        before.rect()
    }

    /// Makes the part of this tick's move along an axis that stays within the pixel. Returns the one-pixel step that
    /// is still to be made, and how many times.
    pub(super) fn begin_move(&mut self, axis: Vec2) -> (Vec2, i32) {
        let speed = self.speed.dot(axis) as i32;
        let pixels = (self.remainder(axis) + speed + UNIT / 2).div_euclid(UNIT);
        self.shift(axis * (speed - pixels * UNIT));
        (axis * pixels.signum(), pixels.abs())
    }

    /// Zeroes the speed and the remainder along an axis.
    pub(super) fn halt(&mut self, axis: Vec2) {
        self.shift(axis * -self.remainder(axis));
        self.speed = self.speed - axis * self.speed.dot(axis) as i32;
    }

    pub(super) fn stop(&mut self) {
        AXES.into_iter().for_each(|axis| self.halt(axis));
    }

    /// Turns back on each axis on which it has just met a solid. `speed` is what it had before.
    pub(super) fn rebound(&mut self, speed: Vec2, bump: Vec2) {
        self.speed =
            Vec2::new(if bump.x == 0 { speed.x } else { -speed.x }, if bump.y == 0 { speed.y } else { -speed.y });
    }

    const fn remainder(&self, axis: Vec2) -> i32 {
        (self.pos.dot(axis) as i32 + UNIT / 2) % UNIT - UNIT / 2
    }
}

impl Tick<'_> {
    /// Moves a body at its speed. Returns the direction, on each axis, in which a solid stopped it.
    pub(super) fn glide(&self, body: &mut Body) -> Vec2 {
        let mut bump = Vec2::ZERO;
        for axis in AXES {
            let (step, pixels) = body.begin_move(axis);
            if !self.nudge(body, step, pixels) {
                body.halt(axis);
                bump += step;
            }
        }
        bump
    }

    /// Makes a one-pixel step so many times, and says whether nothing was in the way.
    pub(super) fn nudge(&self, body: &mut Body, step: Vec2, pixels: i32) -> bool {
        if pixels <= 0 {
            return true;
        }
        let rect = body.rect();
        let free = (0..pixels).find(|&made| self.terrain.blocks(rect.shifted(step * made), step)).unwrap_or(pixels);
        body.shift(step * (free * UNIT));
        free == pixels
    }

    pub(super) fn is_grounded(&self, body: &Body) -> bool {
        body.speed.y <= 0 && self.terrain.blocks(body.rect(), DOWN)
    }

    /// Pulls a body toward a falling speed. The space orb halves every pull.
    pub(super) fn pull(&self, body: &mut Body, falling_speed: i32, gravity: i32) {
        approach(&mut body.speed.y, -falling_speed, if self.view.orbs.space > 0 { gravity / 2 } else { gravity });
    }

    /// Archer gravity, for anything loose. Says whether it is on the ground.
    pub(super) fn weigh(&self, body: &mut Body) -> bool {
        let grounded = self.is_grounded(body);
        if grounded {
            body.halt(UP);
        } else {
            self.pull(body, FALL_SPEED, GRAVITY);
        }
        grounded
    }

    /// Lifts a body to the first pixel at which it overlaps no solid, if there is one.
    pub(super) fn raise(&self, body: &mut Body) {
        let rect = body.rect();
        let lift = (0..HEIGHT).find(|&lift| !self.terrain.is_solid(rect.shifted(UP * lift)));
        body.shift(UP * (lift.unwrap_or(0) * UNIT));
    }
}
