use fuelpit_core::{FuelBudget, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Deposit, Id, Player, Settings};

/// What a bot is told before the first turn. The length of the game is not part of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Briefing {
    pub width: u32,
    pub height: u32,
    pub settings: Settings,
    pub fuel: FuelBudget,
    /// The whole position, as the next turn's message will show it.
    pub view: View,
}

/// The whole position. Coordinates are the same for both seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// The turn to be played, from 1.
    pub turn: u32,
    /// Your index in `players`. Seat 0 starts on the left.
    pub seat: Seat,
    pub players: [Player; 2],
    /// By ascending x, then y.
    pub deposits: Vec<Deposit>,
    /// The id that the next new ship or building gets.
    pub next_id: Id,
}

impl View {
    pub fn me(&self) -> &Player {
        &self.players[self.seat.index()]
    }

    pub fn enemy(&self) -> &Player {
        &self.players[1 - self.seat.index()]
    }
}
