//! An archer's tick.

mod bow;
mod dodge;
mod jump;
mod stance;

pub(super) use self::jump::PAD_SPEED;
use super::motion::{FALL_SPEED, GRAVITY, RIGHT, UP, approach};
use super::{Fate, Tick, count_down};
use crate::{Action, Archer, ArcherState, Body, Event, Family, Kind, Rect, Vec2};

const TOP_SPEED: i32 = 400;
const BOOTS_SPEED: i32 = 560;
/// In mud, and of an enemy archer.
const SLOW_SPEED: i32 = 200;
const FAST_FALL_SPEED: i32 = 960;
/// Down a wall, or on wings.
const SLOW_FALL_SPEED: i32 = 256;
const GRACE: u8 = 5;
const JUMP_BUFFER: u8 = 4;
/// The ticks after a jump in which holding it halves gravity.
pub(super) const RISE: u8 = 12;
/// The widest gap across which a wall can be jumped from, in px.
const WALL_GAP: i32 = 2;

/// How quickly the speed across changes.
struct Grip {
    running: i32,
    above_top_speed: i32,
    stopping: i32,
}

const GROUND: Grip = Grip { running: 48, above_top_speed: 32, stopping: 64 };
const AIR: Grip = Grip { running: 32, above_top_speed: 12, stopping: 16 };
const DUCKING_FRICTION: i32 = 32;

/// What an archer wants and may do in this tick.
struct Intent {
    held: Action,
    pressed: Action,
    /// The direction for running: -1, 0 or 1.
    run: i32,
    jump: bool,
    footing: Option<Kind>,
    /// The value that `Timers::rise` had.
    rise: u8,
    can_jump: bool,
    can_dodge: bool,
    can_grab: bool,
    can_flap: bool,
    can_draw: bool,
}

impl Tick<'_> {
    pub(super) fn move_players(&mut self, actions: &[Action]) {
        self.each(
            |archer: &Archer| !archer.is_enemy(),
            |tick, archer| {
                tick.control(archer, archer.buttons(actions));
                Fate::Stays
            },
        );
    }

    pub(super) fn control(&mut self, archer: &mut Archer, held: Action) {
        if archer.state == ArcherState::Frozen && !self.terrain.imprisons(archer.body.center()) {
            archer.state = ArcherState::Normal;
        }
        let intent = self.read_intent(archer, held);
        if archer.state == ArcherState::Frozen {
            return;
        }
        self.dodge(archer, &intent);
        self.take_stance(archer, &intent);
        if matches!(archer.state, ArcherState::Normal | ArcherState::Ducking) {
            archer.run(&intent);
            self.fall(archer, &intent);
        }
        self.jump(archer, &intent);
        self.use_bow(archer, &intent);
        self.travel(archer);
    }

    /// Runs the timers too.
    fn read_intent(&self, archer: &mut Archer, held: Action) -> Intent {
        let pressed = held.without(std::mem::replace(&mut archer.held, held));
        count_down(&mut archer.timers.state);
        if archer.state == ArcherState::Dodging && archer.timers.state == 0 {
            archer.end_dodge();
        }
        // The ground may have gone, or come, since the last move.
        archer.on_ground = self.is_grounded(&archer.body);

        let timers = &mut archer.timers;
        let forced = i32::from(timers.wall_jump.signum());
        let steered = if held.holds(Action::SHOOT) { 0 } else { held.direction().x };
        let intent = Intent {
            held,
            pressed,
            run: if forced == 0 { steered } else { forced },
            jump: count_down(&mut timers.jump_buffer) | pressed.holds(Action::JUMP),
            footing: if archer.on_ground { self.surface_under(&archer.body) } else { None },
            rise: timers.rise,
            can_jump: count_down(&mut timers.grace) | archer.on_ground,
            can_dodge: !count_down(&mut timers.dodge_cooldown),
            can_grab: !count_down(&mut timers.regrab),
            can_flap: !count_down(&mut timers.flap),
            can_draw: !count_down(&mut timers.reload),
        };
        count_down(&mut timers.rise);
        count_down(&mut timers.immune);
        timers.wall_jump -= timers.wall_jump.signum();
        timers.mirror = timers.mirror.saturating_sub(1);
        if pressed.holds(Action::JUMP) {
            timers.jump_buffer = JUMP_BUFFER;
        }
        if archer.on_ground {
            timers.grace = GRACE;
        }
        intent
    }

    pub(super) fn surface_under(&self, body: &Body) -> Option<Kind> {
        let rect = body.rect();
        let feet = Rect { bottom: rect.bottom - 1, height: 2, ..rect };
        let is_floor = |kind: Kind| kind.family() == Family::Surface && kind != Kind::Tornado;
        let mut surfaces = self.view.entities.iter().filter(|entity| is_floor(entity.kind));
        surfaces.find(|surface| surface.body.rect().overlaps(feet)).map(|surface| surface.kind)
    }

    fn fall(&self, archer: &mut Archer, intent: &Intent) {
        // A stomp comes after the move, so its bounce gets its first tick at full speed here.
        if archer.on_ground || intent.rise > RISE {
            return;
        }
        let body = &mut archer.body;
        let holds_jump = intent.held.holds(Action::JUMP);
        let slides = body.speed.y < 0 && intent.run != 0 && self.terrain.blocks(body.rect(), RIGHT * intent.run);
        let limit = match () {
            () if slides || (archer.wings && holds_jump) => SLOW_FALL_SPEED,
            () if intent.held.direction().y < 0 => FAST_FALL_SPEED,
            () => FALL_SPEED,
        };
        let floats = intent.rise > 0 && holds_jump && body.speed.y > 0;
        self.pull(body, limit, if floats { GRAVITY / 2 } else { GRAVITY });
        if !holds_jump {
            archer.timers.rise = 0;
        }
    }

    fn travel(&mut self, archer: &mut Archer) {
        let (was_on_ground, fall) = (archer.on_ground, -archer.body.speed.y);
        self.glide(&mut archer.body);
        if archer.state == ArcherState::Dodging {
            archer.body.speed = archer.body.speed * 7 / 8;
        }
        self.feel_around(archer);
        if archer.on_ground {
            archer.body.halt(UP);
            if !was_on_ground {
                self.emit(Event::Landed { player: archer.player, at: archer.body.center(), speed: fall });
            }
        }
    }

    pub(super) fn feel_around(&self, archer: &mut Archer) {
        archer.on_ground = self.is_grounded(&archer.body);
        archer.on_wall = self.has_wall(archer, -1) || self.has_wall(archer, 1);
    }

    fn has_wall(&self, archer: &Archer, side: i32) -> bool {
        let rect = archer.body.rect();
        let width = WALL_GAP + 1;
        let left = if side > 0 { rect.right() } else { rect.left - width };
        self.terrain.is_solid(Rect { left, width, ..rect })
    }
}

impl Archer {
    pub(super) fn buttons(&self, actions: &[Action]) -> Action {
        self.player.and_then(|player| actions.get(usize::from(player))).copied().unwrap_or_default()
    }

    fn run(&mut self, intent: &Intent) {
        let Vec2 { x: keys, .. } = intent.held.direction();
        if let Some(facing) = [intent.run, keys].into_iter().find(|&direction| direction != 0) {
            self.facing = facing;
        }
        let top_speed = match () {
            () if self.is_enemy() || intent.footing == Some(Kind::Mud) => SLOW_SPEED,
            () if self.boots => BOOTS_SPEED,
            () => TOP_SPEED,
        };
        let grip = if self.on_ground { GROUND } else { AIR };
        let (target, rate) = match intent.run {
            _ if self.state == ArcherState::Ducking => (0, DUCKING_FRICTION),
            0 => (0, grip.stopping),
            run if self.body.speed.x * run > top_speed => (run * top_speed, grip.above_top_speed),
            run => (run * top_speed, grip.running),
        };
        approach(&mut self.body.speed.x, target, if intent.footing == Some(Kind::Ice) { rate / 4 } else { rate });
    }
}
