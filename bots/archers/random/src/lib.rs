//! Holds random buttons for a moment at a time.

use fuelpit_sdk::archers::{Action, Archers, Briefing, View};
use fuelpit_sdk::{Bot, Rng, export_bot};

/// New buttons in every tick would only make it twitch on the spot.
const MEAN_TICKS_HELD: u32 = 12;

pub struct Random {
    rng: Rng,
    held: Action,
}

impl Bot for Random {
    type Game = Archers;

    fn new(_: Briefing) -> Self {
        Self { rng: fuelpit_sdk::rng(), held: Action::NONE }
    }

    /// Starting afresh would repeat the same buttons in every round.
    fn brief_again(&mut self, _: Briefing) {}

    fn turn(&mut self, _: View) -> Action {
        if self.rng.below(MEAN_TICKS_HELD) == 0 {
            self.held = Action(self.rng.next_u32() as u8);
        }
        self.held
    }
}

export_bot!(Random);
