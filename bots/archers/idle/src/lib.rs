//! Does nothing. It is the smallest whole bot.

use fuelpit_sdk::archers::{Action, Archers, Briefing, View};
use fuelpit_sdk::{Bot, export_bot};

pub struct Idle;

impl Bot for Idle {
    type Game = Archers;

    fn new(_: Briefing) -> Self {
        Self
    }

    fn turn(&mut self, _: View) -> Action {
        Action::NONE
    }
}

export_bot!(Idle);
