//! Does nothing. It is the smallest whole bot.

use fuelpit_sdk::vgdl::{Action, Briefing, Vgdl, View};
use fuelpit_sdk::{Bot, export_bot};

pub struct Idle;

impl Bot for Idle {
    type Game = Vgdl;

    fn new(_: Briefing) -> Self {
        Self
    }

    fn turn(&mut self, _: View) -> Action {
        Action::Nil
    }
}

export_bot!(Idle);
