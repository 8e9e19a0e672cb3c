//! The enemy archer, who plays by the players' rules, with buttons of its own choosing.

use crate::rules::motion::RIGHT;
use crate::rules::{Fate, Tick, count_down};
use crate::{Action, Archer, ArrowType, Vec2};

/// In px.
const RANGE: i32 = 120;
/// How far off one of the eight directions a player still counts as lined up, in px.
const TOLERANCE: i32 = 6;
const DRAW_TICKS: u8 = 15;
const SHOT_INTERVAL: u8 = 90;
/// It finds another arrow only while the world holds fewer, so that an endless match stays small.
const MAX_ARROWS: usize = 32;

impl Tick<'_> {
    pub(super) fn run_enemy_archer(&mut self, archer: &mut Archer) -> Fate {
        if archer.is_dead() {
            count_down(&mut archer.timers.state);
            return Fate::Stays;
        }
        if archer.quiver.is_empty() && self.view.arrows.len() < MAX_ARROWS {
            archer.quiver.add(ArrowType::Normal);
        }
        let line = self.to_nearest_player(&archer.body).and_then(lined_up);
        let buttons = match line {
            _ if archer.aiming && archer.timers.state > 1 => Action::SHOOT | Action::toward(archer.aim),
            _ if archer.aiming => {
                archer.timers.reload = SHOT_INTERVAL - DRAW_TICKS;
                Action::NONE
            }
            Some(direction) if archer.timers.reload == 0 => {
                archer.timers.state = DRAW_TICKS + 1;
                Action::SHOOT | Action::toward(direction)
            }
            _ => {
                let ahead = RIGHT * archer.facing;
                Action::toward(if self.terrain.blocks(archer.body.rect(), ahead) { -ahead } else { ahead })
            }
        };
        self.control(archer, buttons);
        Fate::Stays
    }
}

/// The direction in which to shoot at a target, if there is one.
fn lined_up(target: Vec2) -> Option<Vec2> {
    let (across, up) = (target.x.abs(), target.y.abs());
    match () {
        () if !target.is_within(RANGE) => None,
        () if up <= TOLERANCE => Some(Vec2::new(target.x, 0)),
        () if across <= TOLERANCE => Some(Vec2::new(0, target.y)),
        () => ((across - up).abs() <= TOLERANCE).then_some(target),
    }
}
