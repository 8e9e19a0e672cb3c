use fuelpit_core::SettingsError;
use fuelpit_core::settings::{Source, check_range};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::book::CLASSIC;

const MAX_ROUNDS: u32 = 100;
const MAX_TEAM_SIZE: u8 = 10;
/// With the limit on a book's numbers, this keeps all damage inside a u32.
const MAX_BUDGET: u32 = 10_000;

/// Every parameter of the rules. The defaults are those of the original game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// The spell book and element chart: classic, or a magic.xml file.
    pub spells: Source,
    /// After this many rounds, the team with more of its health left wins.
    pub rounds: u32,
    /// The most mages in a team.
    pub team_size: u8,
    /// The points that each mage shares among health, attack, defense and speed.
    pub budget: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { spells: Source(CLASSIC.into()), rounds: 10, team_size: 5, budget: 100 }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("rounds", self.rounds, 1..=MAX_ROUNDS)?;
        check_range("team_size", self.team_size, 1..=MAX_TEAM_SIZE)?;
        check_range("budget", self.budget, 1..=MAX_BUDGET)
    }
}
