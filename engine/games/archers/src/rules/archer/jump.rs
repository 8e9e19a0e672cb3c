use super::{Intent, RISE};
use crate::rules::Tick;
use crate::{Archer, ArcherState, Event, Jump, Kind};

const JUMP_SPEED: i32 = 800;
/// From mud, and on wings.
const WEAK_JUMP_SPEED: i32 = 640;
const WALL_JUMP_SPEED: i32 = 448;
const WALL_JUMP_TICKS: i32 = 6;
const FLAP_TICKS: u8 = 12;
pub(in crate::rules) const PAD_SPEED: i32 = 1280;
const COALS_SPEED: i32 = 512;

impl Tick<'_> {
    pub(super) fn jump(&mut self, archer: &mut Archer, intent: &Intent) {
        let hangs = archer.state == ArcherState::LedgeGrab;
        let (jump, speed) = match intent.footing {
            Some(Kind::JumpPad) => (Jump::Launched, PAD_SPEED),
            Some(Kind::HotCoals) => {
                archer.lower_bow();
                (Jump::Launched, COALS_SPEED)
            }
            _ if !intent.jump => return,
            _ if hangs && intent.held.direction().x != -archer.facing => (Jump::Ledge, JUMP_SPEED),
            Some(Kind::Mud) if !hangs => (Jump::Ground, WEAK_JUMP_SPEED),
            _ if intent.can_jump && !hangs => (Jump::Ground, JUMP_SPEED),
            _ => match [archer.facing, -archer.facing].into_iter().find(|&side| self.has_wall(archer, side)) {
                Some(wall) => {
                    archer.facing = -wall;
                    archer.body.speed.x = -wall * WALL_JUMP_SPEED;
                    archer.timers.wall_jump = (-wall * WALL_JUMP_TICKS) as i8;
                    (Jump::Wall, JUMP_SPEED)
                }
                None if archer.wings && intent.can_flap => {
                    // This tick is the first of them.
                    archer.timers.flap = FLAP_TICKS - 1;
                    (Jump::Wings, WEAK_JUMP_SPEED)
                }
                None => return,
            },
        };
        match archer.state {
            ArcherState::Dodging => archer.end_dodge(),
            ArcherState::LedgeGrab => archer.state = ArcherState::Normal,
            _ => {}
        }
        archer.body.speed.y = speed;
        (archer.timers.grace, archer.timers.jump_buffer) = (0, 0);
        archer.timers.rise = if matches!(jump, Jump::Launched | Jump::Wings) { 0 } else { RISE };
        self.emit(Event::Jumped { player: archer.player, at: archer.body.center(), jump });
    }
}
