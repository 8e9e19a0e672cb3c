//! Does nothing. It is the smallest whole bot.

use fuelpit_sdk::conquer::{Action, Briefing, Conquer, View};
use fuelpit_sdk::{Bot, export_bot};

pub struct Idle;

impl Bot for Idle {
    type Game = Conquer;

    fn new(_: Briefing) -> Self {
        Self
    }

    fn turn(&mut self, _: View) -> Action {
        Action::Nothing
    }
}

export_bot!(Idle);
