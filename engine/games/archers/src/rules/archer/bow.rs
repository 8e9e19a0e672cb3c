use std::iter;

use super::Intent;
use crate::rules::Tick;
use crate::rules::motion::{RIGHT, UP};
use crate::{Action, Archer, ArcherState, ArrowState, ArrowType, Event, Kind, Quiver, Vec2};

/// How far above the centre an arrow appears, in px.
const BOW_HEIGHT: i32 = 3;

impl Tick<'_> {
    pub(super) fn use_bow(&mut self, archer: &mut Archer, intent: &Intent) {
        let keys = Some(intent.held.direction()).filter(|&keys| keys != Vec2::ZERO);
        if intent.pressed.holds(Action::ROTATE)
            && let Some(first) = archer.quiver.take_first()
        {
            archer.quiver.add(first);
        }
        if !intent.held.holds(Action::SHOOT) {
            if std::mem::take(&mut archer.aiming) {
                self.fire(archer, keys.unwrap_or(archer.aim));
            }
        } else if !intent.can_draw
            || intent.footing == Some(Kind::HotCoals)
            || (intent.pressed.holds(Action::SHOOT) && self.pull_triggers(archer))
        {
            archer.lower_bow();
        } else {
            archer.aiming = archer.state != ArcherState::Dodging;
        }
        archer.aim = keys.unwrap_or(RIGHT * archer.facing);
    }

    fn fire(&mut self, archer: &mut Archer, direction: Vec2) {
        let Some(arrow_type) = archer.quiver.take_first() else { return };
        let at = archer.body.center() + UP * BOW_HEIGHT;
        let arrow = self.spawn_arrow(archer, arrow_type, at);
        (arrow.state, arrow.heading, arrow.player) = (ArrowState::Shooting, direction, archer.player);
        arrow.body.speed = arrow.launch_speed();
        self.emit(Event::Shot { player: archer.player, at, direction, arrow_type });
    }

    /// Sets off the archer's stuck trigger arrows, and says whether there were any.
    fn pull_triggers(&mut self, archer: &Archer) -> bool {
        let mut any = false;
        for arrow in &mut self.view.arrows {
            if (arrow.arrow_type, arrow.state, arrow.shooter) == (ArrowType::Trigger, ArrowState::Stuck, archer.id) {
                (arrow.fuse, any) = (1, true);
            }
        }
        any
    }
}

impl Archer {
    /// It stays down until the button has been let go.
    pub(super) fn lower_bow(&mut self) {
        self.aiming = false;
        self.timers.reload = self.timers.reload.max(1);
    }
}

impl Quiver {
    fn take_first(&mut self) -> Option<ArrowType> {
        let first = self.first();
        *self = self.iter().skip(1).collect();
        first
    }

    /// At the back, if there is room.
    pub(in crate::rules) fn add(&mut self, arrow_type: ArrowType) {
        *self = self.iter().chain(iter::once(arrow_type)).collect();
    }
}
