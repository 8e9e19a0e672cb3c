//! Things that hang or perch until they are knocked loose.

use crate::rules::{Fate, Tick};
use crate::{ArcherState, Entity, Kind, State, Vec2};

/// An orb rolls off its perch.
const ROLL_SPEED: i32 = 128;

impl Entity {
    pub(in crate::rules) fn loosen(&mut self, player: Option<u8>, push: i32) {
        self.enter(State::Falling);
        self.player = player;
        if self.kind == Kind::Orb {
            self.body.speed.x = ROLL_SPEED * if push == 0 { self.facing } else { push.signum() };
        }
    }
}

impl Tick<'_> {
    pub(in crate::rules) fn run_prop(&mut self, prop: &mut Entity) -> Fate {
        if prop.state == State::Falling {
            let grounded = self.weigh(&mut prop.body);
            let bump = self.glide(&mut prop.body);
            let rolls = grounded && prop.kind == Kind::Orb;
            if bump != Vec2::ZERO || (self.is_grounded(&prop.body) && !rolls) {
                return self.shatter(prop);
            }
            if !grounded {
                prop.body.speed.x = 0;
            }
        } else if prop.kind != Kind::Dummy {
            let mut touching = self.view.archers.iter().filter(|archer| prop.covers(&archer.body));
            if let Some(archer) = touching.find(|it| prop.kind != Kind::Lantern || it.state == ArcherState::Dodging) {
                prop.loosen(archer.player, archer.body.center().to(prop.body.center()).x);
            }
        }
        Fate::Stays
    }
}
