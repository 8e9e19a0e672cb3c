//! Ducking, and hanging from a ledge.

use super::Intent;
use crate::rules::Tick;
use crate::rules::motion::{DOWN, UP};
use crate::{Action, Archer, ArcherState, Event, Rect, UNIT};

/// How far below the head a ledge may be, in px.
const LEDGE_REACH: i32 = 4;
/// The free space above a ledge, in px.
const LEDGE_ROOM: i32 = 10;
const REGRAB: u8 = 10;

impl Tick<'_> {
    pub(super) fn take_stance(&mut self, archer: &mut Archer, intent: &Intent) {
        let down = intent.held.direction().y < 0;
        let aims = archer.aiming || intent.held.holds(Action::SHOOT);
        match archer.state {
            ArcherState::LedgeGrab => {
                let holds_on = intent.run == archer.facing && !down && !aims && !intent.pressed.holds(Action::DODGE);
                // A jump leaves the ledge later in the tick, and needs to know that it was one.
                if !(holds_on || intent.jump) || self.ledge(archer, archer.facing) != Some(0) {
                    archer.let_go();
                }
            }
            ArcherState::Normal | ArcherState::Ducking => {
                self.fit_box(archer, archer.on_ground && down && !aims);
                archer.state = archer.standing_or_ducking();
                let drops = !archer.on_ground && archer.body.speed.y <= 0 && archer.state == ArcherState::Normal;
                if drops && intent.can_grab && intent.run != 0 && !down && !aims {
                    self.grab_ledge(archer, intent.run);
                }
            }
            _ => {}
        }
    }

    /// Ducks, or stands up if there is room. The feet stay where they are.
    pub(super) fn fit_box(&self, archer: &mut Archer, ducks: bool) {
        let size = if ducks { Archer::DUCKING_SIZE } else { Archer::SIZE };
        let body = &mut archer.body;
        if size != body.size && (ducks || !self.terrain.is_solid(Rect { height: size.y, ..body.rect() })) {
            body.shift(UP * ((size.y - body.size.y) / 2 * UNIT));
            body.size = size;
        }
    }

    fn grab_ledge(&mut self, archer: &mut Archer, side: i32) {
        let Some(drop) = self.ledge(archer, side) else { return };
        let mut body = archer.body;
        if self.nudge(&mut body, DOWN, drop) {
            body.stop();
            (archer.body, archer.state, archer.facing) = (body, ArcherState::LedgeGrab, side);
            self.emit(Event::GrabbedLedge { player: archer.player, at: body.center() });
        }
    }

    /// How far below the head the top of an adjacent wall is, if it can be grabbed.
    fn ledge(&self, archer: &Archer, side: i32) -> Option<i32> {
        let rect = archer.body.rect();
        let left = if side > 0 { rect.right() } else { rect.left - 1 };
        let is_solid = |bottom, height| self.terrain.is_solid(Rect { left, bottom, width: 1, height });
        let drop = (0..=LEDGE_REACH).find(|drop| is_solid(rect.top() - drop - 1, 1))?;
        (!is_solid(rect.top() - drop, LEDGE_ROOM)).then_some(drop)
    }
}

impl Archer {
    pub(super) fn standing_or_ducking(&self) -> ArcherState {
        if self.body.size == Self::SIZE { ArcherState::Normal } else { ArcherState::Ducking }
    }

    /// Drops from a ledge, if it hangs from one.
    pub(in crate::rules) fn let_go(&mut self) {
        if self.state == ArcherState::LedgeGrab {
            (self.state, self.timers.regrab) = (ArcherState::Normal, REGRAB);
        }
    }
}
