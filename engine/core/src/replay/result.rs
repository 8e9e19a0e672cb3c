use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Fault, Journal, Replay};
use crate::{Seed, StateHash};

/// What `fuelpit run --json` prints and the API returns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MatchResult {
    pub rules: String,
    pub seed: Seed,
    pub turns: u32,
    /// That of the final state.
    pub hash: StateHash,
    /// False if a bot ran outside the sandbox, with no fuel limit.
    pub metered: bool,
    pub seats: Vec<SeatResult>,
    /// Present if the game has ended in a way that needs explaining.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeatResult {
    pub name: String,
    /// Rank 1 is best, and ties share a rank.
    pub rank: u32,
    pub score: i64,
    /// Present in games where ranks cannot tell, as when a bot plays alone. Such results compare by this, then by score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub won: Option<bool>,
    /// All that the bot used, start-up included.
    pub fuel: u64,
    pub faults: Vec<Fault>,
}

impl Replay {
    /// The recorded result. Faults carry their details for the seats whose journals the replay holds.
    pub fn result(&self) -> MatchResult {
        let header = &self.header;
        let seats = header.seats.iter().zip(&self.journals);
        MatchResult {
            rules: header.rules.clone(),
            seed: header.seed,
            turns: header.turns,
            hash: header.hash,
            metered: header.metered,
            seats: seats.map(|(seat, journal)| with_details(seat.result.clone(), journal.as_ref())).collect(),
            remark: header.remark.clone(),
        }
    }
}

fn with_details(mut result: SeatResult, journal: Option<&Journal>) -> SeatResult {
    for fault in &mut result.faults {
        if let Some(note) = journal.and_then(|journal| journal.note(fault.turn)).filter(|note| !note.fault.is_empty()) {
            fault.message = format!("{}\n{}", fault.message, note.fault);
        }
    }
    result
}
