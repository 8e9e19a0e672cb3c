//! Solids and platforms that move, and what they carry, push and crush.

use crate::rules::harm::Blow;
use crate::rules::motion::{AXES, DOWN, RIGHT, UP};
use crate::rules::{Fate, Tick};
use crate::{Archer, Arrow, ArrowState, Body, Cause, Entity, Family, HEIGHT, Kind, Rect, Route, State, UNIT, Vec2};

const CRUISE_SPEED: i32 = 128;
const SHIFT_SPEED: i32 = 768;
const TRACKING_SPEED: i32 = 256;
const DROP_PIXELS: i32 = 4;
const TORNADO_LIFT: i32 = 96;
const TORNADO_TOP_SPEED: i32 = 768;

/// One pixel of a block's move.
#[derive(Clone, Copy)]
struct Shove {
    from: Rect,
    step: Vec2,
    one_way: bool,
}

impl Tick<'_> {
    /// `count` is how far it is along its route, or below its place, in u.
    pub(in crate::rules) fn run_mover(&mut self, mover: &mut Entity) -> Fate {
        let rect = mover.body.rect();
        mover.body.speed = Vec2::ZERO;
        match (mover.kind, mover.state) {
            (Kind::LoopPlatform, _) => mover.body.speed = RIGHT * (mover.facing * CRUISE_SPEED),
            (Kind::ShiftBlock, State::Waiting) if self.is_touched(rect.grown(1)) => mover.enter(State::Shaking),
            (Kind::SensorBlock, State::Waiting) | (Kind::CyclopsFist, State::Moving) if self.senses_below(rect) => {
                mover.enter(State::Shaking);
            }
            (Kind::CyclopsFist, State::Moving) => {
                let side = self.to_nearest_player(&mover.body).map_or(0, |offset| offset.x.signum());
                mover.body.speed = RIGHT * (side * TRACKING_SPEED);
            }
            (Kind::ShiftBlock, State::Moving) => mover.follow_route(SHIFT_SPEED),
            (_, State::Moving) => mover.follow_route(CRUISE_SPEED),
            (_, State::Falling) => self.plunge(mover),
            (_, State::Returning) if mover.count <= 0 => mover.enter(State::Waiting),
            (_, State::Returning) => (mover.body.speed, mover.count) = (UP * CRUISE_SPEED, mover.count - CRUISE_SPEED),
            _ => {}
        }
        if mover.kind == Kind::Tornado {
            mover.state = State::Moving;
            mover.body.shift(mover.body.speed);
            self.whirl(mover.body.rect());
        } else {
            self.haul(mover);
        }
        Fate::Stays
    }

    fn senses_below(&self, block: Rect) -> bool {
        self.view.archers.iter().map(|archer| archer.body.rect()).any(|archer| {
            let gap = Rect { bottom: archer.top(), height: block.bottom - archer.top(), ..archer };
            let is_under = Rect { bottom: block.bottom, ..archer }.overlaps(block);
            is_under && gap.height >= 0 && (gap.height == 0 || !self.level.grid.overlaps(gap))
        })
    }

    fn plunge(&self, mover: &mut Entity) {
        let rect = mover.body.rect();
        let underside = |drop| Rect { bottom: rect.bottom - drop - 1, height: 1, ..rect };
        let floor = (0..DROP_PIXELS).find(|&drop| self.terrain.is_solid(underside(drop)));
        mover.body.speed = DOWN * (floor.unwrap_or(DROP_PIXELS) * UNIT);
        mover.count -= mover.body.speed.y;
        // With no floor at all, it would fall through the wrap for ever.
        if floor.is_some() || mover.count >= HEIGHT * UNIT {
            mover.enter(if mover.kind == Kind::CyclopsFist { State::Resting } else { State::Returning });
        }
    }

    fn whirl(&mut self, funnel: Rect) {
        let lift = |body: &mut Body| {
            if body.rect().overlaps(funnel) && body.speed.y < TORNADO_TOP_SPEED {
                body.speed.y = TORNADO_TOP_SPEED.min(body.speed.y + TORNADO_LIFT);
            }
        };
        for archer in self.view.archers.iter_mut().filter(|it| it.can_hurt() && it.body.rect().overlaps(funnel)) {
            archer.let_go();
            lift(&mut archer.body);
        }
        let arrows = self.view.arrows.iter_mut();
        arrows.filter(|it| it.is_flying() || it.state == ArrowState::Falling).for_each(|it| lift(&mut it.body));
    }

    /// Moves a block at its speed, through any other solid.
    fn haul(&mut self, block: &mut Entity) {
        for axis in AXES {
            let (step, pixels) = block.body.begin_move(axis);
            for _ in 0..pixels {
                let shove = Shove { from: block.body.rect(), step, one_way: block.kind.is_one_way() };
                block.body.shift(step * UNIT);
                self.terrain.relocate(block.id, block.body.rect());
                self.shove_everything(shove);
            }
        }
    }

    fn shove_everything(&mut self, shove: Shove) {
        for index in 0..self.view.archers.len() {
            let archer @ Archer { mut body, .. } = self.view.archers[index];
            if archer.can_hurt() && self.shove(&mut body, archer.rides(shove.from), shove) {
                self.strike(index, Blow::new(Cause::Squish, None));
            }
            self.view.archers[index].body = body;
        }
        self.each(
            |arrow: &Arrow| arrow.state == ArrowState::LayingOnGround,
            |tick, arrow| {
                let rides = arrow.body.stands_on(shove.from);
                tick.shove(&mut arrow.body, rides, shove);
                Fate::Stays
            },
        );
        self.each(Entity::can_be_shoved, |tick, entity| {
            let rides = entity.body.stands_on(shove.from);
            if tick.terrain.imprisons(entity.body.center()) || !tick.shove(&mut entity.body, rides, shove) {
                return Fate::Stays;
            }
            match entity.kind {
                Kind::PlayerCorpse => {}
                _ if entity.is_enemy() => tick.slay(entity, None),
                _ => return tick.shatter(entity),
            }
            Fate::Stays
        });
    }

    /// Carries or pushes a body, and says whether that has crushed it.
    fn shove(&self, body: &mut Body, rides: bool, Shove { from, step, one_way }: Shove) -> bool {
        let rect = body.rect();
        let is_pushed = !one_way && from.shifted(step).overlaps(rect) && !from.overlaps(rect);
        let is_held_back = (is_pushed || rides) && !self.nudge(body, step, 1);
        is_pushed && is_held_back
    }
}

impl Entity {
    fn can_be_shoved(&self) -> bool {
        match self.kind.family() {
            Family::Monster => !matches!(self.kind, Kind::Ghost | Kind::DreadFlower) && !self.is_dead(),
            family => family == Family::Remains || self.kind == Kind::Item,
        }
    }

    /// Sets the speed that takes it toward the end that it faces, and makes it wait once it is there.
    fn follow_route(&mut self, speed: i32) {
        let Some(Route { from, to }) = self.route else { return };
        let track = (to - from) * UNIT;
        let length = track.length_squared().isqrt() as i32;
        self.count = (self.count + self.facing * speed).clamp(0, length);
        let along = if self.count == length { track } else { track.scaled(self.count, length) };
        self.body.speed = self.body.offset_to(from * UNIT + along);
        if self.count == if self.facing > 0 { length } else { 0 } {
            self.facing = -self.facing;
            self.enter(State::Waiting);
        }
    }
}

impl Vec2 {
    fn scaled(self, numerator: i32, denominator: i32) -> Self {
        let scale = |axis| (i64::from(axis) * i64::from(numerator) / i64::from(denominator)) as i32;
        Self::new(scale(self.x), scale(self.y))
    }
}
