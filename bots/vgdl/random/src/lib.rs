//! A uniform pick among the avatar's actions, doing nothing included.

use fuelpit_sdk::vgdl::{Action, Briefing, Vgdl, View};
use fuelpit_sdk::{Bot, Rng, export_bot};

pub struct Random(Rng);

impl Bot for Random {
    type Game = Vgdl;

    fn new(_: Briefing) -> Self {
        Self(fuelpit_sdk::rng())
    }

    fn turn(&mut self, view: View) -> Action {
        self.0.pick(&view.actions).copied().unwrap_or_default()
    }
}

export_bot!(Random);
