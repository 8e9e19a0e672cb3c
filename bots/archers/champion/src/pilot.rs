//! Turns a route into buttons. It sees no danger: looking ahead is what keeps it out of trouble.

use fuelpit_sdk::archers::{Action, Archer, ArcherState, CELL, Rect, UNIT, Vec2};

use crate::routes::Routes;
use crate::terrain::{Cell, feet};

/// How many moves ahead to steer in a fall, since it takes a while to get going sideways.
const FALL_LOOKAHEAD: usize = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Pilot {
    /// Where the jump that is under way should bring the feet.
    jump: Option<Vec2>,
}

impl Pilot {
    pub(crate) fn buttons(&mut self, routes: &Routes, me: &Archer) -> Action {
        self.jump = self.jump.filter(|&target| is_under_way(me, target));
        if let Some(target) = self.jump {
            return fly(routes, me, target);
        }
        let cell = routes.terrain().cell_of(me);
        let signpost = routes.at(cell);
        let is_hanging = me.state == ArcherState::LedgeGrab;
        match (signpost.is_jump, me.on_ground || is_hanging) {
            (true, true) if !is_hanging && would_bump(routes, me, signpost.next, me.body.speed.x * 4 / UNIT) => {
                steer(me, cell.floor())
            }
            (true, true) => {
                self.jump = Some(signpost.next);
                with_jump(
                    me,
                    push(feet(me).to(signpost.next).x * i32::from(is_hanging)) | fly(routes, me, signpost.next),
                )
            }
            (true, false) => push(feet(me).to(signpost.next).x),
            (false, true) if is_hanging => Action::DOWN,
            (false, true) => steer(me, signpost.next),
            (false, false) => steer(me, landing(routes, signpost.next)),
        }
    }

    /// The cost of the rest of the route.
    pub(crate) fn cost(&self, routes: &Routes, me: &Archer) -> i32 {
        let here = routes.at(routes.terrain().cell_of(me)).cost;
        self.jump.map_or(here, |target| {
            let way = feet(me).to(target);
            here.min(routes.at(Cell::at(target)).cost + way.x.abs().max(way.y) * 2 / 3)
        })
    }
}

/// Adds the jump button, but lets go of it for a tick when a new press is needed.
pub(crate) fn with_jump(me: &Archer, buttons: Action) -> Action {
    let can_jump = me.body.speed.y <= 0 && (me.on_ground || me.on_wall || me.wings);
    if can_jump && me.held.holds(Action::JUMP) { buttons.without(Action::JUMP) } else { buttons | Action::JUMP }
}

fn is_under_way(me: &Archer, target: Vec2) -> bool {
    let way = feet(me).to(target);
    let has_arrived = way.y <= 0 && way.x.abs() < CELL / 2;
    let has_missed = me.body.speed.y <= 0 && way.y > 0;
    !me.on_ground && !has_arrived && !has_missed
}

/// Rises clear of anything overhead, and then crosses.
fn fly(routes: &Routes, me: &Archer, target: Vec2) -> Action {
    let way = feet(me).to(target);
    let drift = me.body.speed.x * 5 / UNIT;
    let sideways = if would_bump(routes, me, target, drift + 2 * way.x.signum()) {
        push(-drift)
    } else {
        steer(me, landing(routes, target))
    };
    let is_high_enough = way.y <= 0 && way.x.abs() <= CELL && routes.terrain().has_footing(Cell::at(target));
    if me.body.speed.y > 0 && !is_high_enough { sideways | Action::JUMP } else { sideways }
}

/// Whether, `shift` px to the side, there would be a ceiling between us and the target's height.
fn would_bump(routes: &Routes, me: &Archer, target: Vec2, shift: i32) -> bool {
    let (solids, body) = (&routes.terrain().solids, me.body.rect().shifted(Vec2::new(shift, 0)));
    let climb = feet(me).to(target).y;
    climb > 0 && !solids.overlaps(body) && solids.overlaps(Rect { height: body.height + climb, ..body })
}

/// Where the route goes on to from a point in the air.
fn landing(routes: &Routes, point: Vec2) -> Vec2 {
    (0..FALL_LOOKAHEAD).fold(point, |point, _| {
        let cell = Cell::at(point);
        if routes.terrain().has_footing(cell) { point } else { routes.at(cell).next }
    })
}

/// Runs toward a point, and brakes in time to stop there.
fn steer(me: &Archer, target: Vec2) -> Action {
    let braking_ticks = if me.on_ground { 2 } else { 4 };
    let gap = feet(me).to(target).x - me.body.speed.x * braking_ticks / UNIT;
    if gap.abs() > 1 { push(gap) } else { Action::NONE }
}

fn push(direction: i32) -> Action {
    Action::toward(Vec2::new(direction, 0))
}
