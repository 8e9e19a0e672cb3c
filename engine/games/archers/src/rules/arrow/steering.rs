//! How an arrow changes course while it is `shooting`.

use super::Steering;
use crate::geometry::{TURN, at_angle};
use crate::rules::Tick;
use crate::{ArcherState, Arrow, Event, UNIT, Vec2};

const SEEK_RANGE: i32 = 80;
const SEEK_PULL: i32 = 16;
const BOLT_RANGE: i32 = 100;
/// How far ahead or behind a target still counts as level, in px.
const BOLT_WINDOW: i32 = 4;
const BOLT_TURNS: u8 = 2;
const WEAVE_WIDTH: i32 = 6;
const WEAVE_PERIOD: i32 = 32;

/// A target as an arrow sees it, in px.
struct Bearing {
    offset: Vec2,
    ahead: i32,
    to_the_left: i32,
    ducking: bool,
}

impl Tick<'_> {
    pub(super) fn steer(&mut self, arrow: &mut Arrow, steering: &Steering) {
        let left = arrow.heading.left();
        match steering {
            Steering::Straight => {}
            Steering::Seek => {
                let in_cone = |target: &Bearing| !target.ducking && 2 * target.to_the_left.abs() <= target.ahead;
                if let Some(side) = self.side_of_nearest(arrow, SEEK_RANGE, in_cone) {
                    arrow.body.speed += left.with_length(SEEK_PULL) * side;
                }
            }
            Steering::Turn if arrow.turns < BOLT_TURNS => {
                let at = arrow.body.center();
                let is_level = |target: &Bearing| {
                    target.ahead.abs() <= BOLT_WINDOW
                        && target.to_the_left.abs() > BOLT_WINDOW
                        && self.terrain.is_in_sight(at, target.offset)
                };
                if let Some(side) = self.side_of_nearest(arrow, BOLT_RANGE, is_level) {
                    (arrow.heading, arrow.turns) = (left * side, arrow.turns + 1);
                    arrow.body.speed = arrow.launch_speed();
                    self.emit(Event::ArrowTurned { at, arrow_type: arrow.arrow_type });
                }
            }
            Steering::Turn => {}
            Steering::Weave => {
                let swing = |tick: i32| at_angle(tick * TURN / WEAVE_PERIOD, WEAVE_WIDTH * UNIT).y;
                let tick = i32::from(arrow.timer);
                arrow.body.speed = arrow.launch_speed() + left.with_length(swing(tick + 1) - swing(tick));
            }
        }
    }

    /// 1 if the nearest wanted opponent is to the left of the arrow's heading, -1 if to the right, 0 if dead ahead.
    fn side_of_nearest(&self, arrow: &Arrow, range: i32, wanted: impl Fn(&Bearing) -> bool) -> Option<i32> {
        if self.view.orbs.dark > 0 {
            return None;
        }
        let archers = self.view.archers.iter().filter(|archer| {
            !self.are_allies(arrow.player, archer.player) && archer.can_hurt() && archer.timers.mirror == 0
        });
        let archers = archers.map(|archer| (archer.id, &archer.body, archer.state == ArcherState::Ducking));
        let enemies = self.view.entities.iter().filter(|it| arrow.player.is_some() && it.is_enemy() && !it.is_dead());
        let (at, forward) = (arrow.body.center(), arrow.heading.with_length(UNIT));
        let along = |offset: Vec2, axis| offset.dot(axis) as i32 / UNIT;
        archers
            .chain(enemies.map(|enemy| (enemy.id, &enemy.body, false)))
            .map(|(id, body, ducking)| {
                let offset = at.to(body.center());
                (
                    id,
                    Bearing {
                        offset,
                        ahead: along(offset, forward),
                        to_the_left: along(offset, forward.left()),
                        ducking,
                    },
                )
            })
            .filter(|(_, target)| target.offset.is_within(range) && wanted(target))
            .min_by_key(|(id, target)| (target.offset.length_squared(), *id))
            .map(|(_, target)| target.to_the_left.signum())
    }
}
