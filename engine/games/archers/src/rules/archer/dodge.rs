use super::Intent;
use crate::rules::Tick;
use crate::rules::motion::RIGHT;
use crate::{Action, Archer, ArcherState, Event, Vec2};

const SPEED: i32 = 1216;
const TICKS: u8 = 18;
const COOLDOWN: u8 = 24;

impl Tick<'_> {
    pub(super) fn dodge(&mut self, archer: &mut Archer, intent: &Intent) {
        if !intent.pressed.holds(Action::DODGE) {
            return;
        }
        if archer.state == ArcherState::Dodging {
            archer.end_dodge();
        } else if intent.can_dodge {
            let keys = intent.held.direction();
            let slides = archer.on_ground && keys.x != 0 && keys.y < 0;
            if keys.x != 0 {
                archer.facing = keys.x;
            }
            let direction = if slides || keys == Vec2::ZERO { RIGHT * archer.facing } else { keys };
            archer.let_go();
            self.fit_box(archer, slides);
            archer.state = ArcherState::Dodging;
            archer.body.speed = direction.with_length(SPEED);
            archer.aiming = false;
            (archer.timers.state, archer.timers.rise, archer.timers.wall_jump) = (TICKS, 0, 0);
            self.emit(Event::Dodged { player: archer.player, at: archer.body.center(), direction });
        }
    }
}

impl Archer {
    /// The speed is kept.
    pub(super) fn end_dodge(&mut self) {
        self.state = self.standing_or_ducking();
        (self.timers.state, self.timers.dodge_cooldown) = (0, COOLDOWN);
    }
}
