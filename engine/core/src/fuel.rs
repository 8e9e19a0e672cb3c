use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A bot's chess clock, in fuel. One unit is about one WebAssembly instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FuelBudget {
    /// Pays for start-up and the briefing, and again for each later briefing.
    pub start: u64,
    /// What the bank holds at the start of the match.
    pub bank: u64,
    /// Added to the bank before each of the bot's turns.
    pub turn: u64,
    /// The most that one turn may take from the bank.
    pub max_turn: u64,
    /// Free in each turn, and never banked.
    pub grace: u64,
}

impl FuelBudget {
    /// The largest value of any one field.
    #[doc(hidden)]
    pub const LIMIT: u64 = 1_000_000_000_000;

    /// Each field with its settings key.
    #[doc(hidden)]
    pub fn fields(&self) -> [(&'static str, u64); 5] {
        [
            ("fuel.start", self.start),
            ("fuel.bank", self.bank),
            ("fuel.turn", self.turn),
            ("fuel.max_turn", self.max_turn),
            ("fuel.grace", self.grace),
        ]
    }
}
