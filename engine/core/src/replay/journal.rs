use serde::{Deserialize, Serialize};

use crate::Shape;

/// What only a bot's owner may see of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// `(turn, fuel)` for each turn in which the bot ran, in order. Turn 0 is start-up.
    #[serde(with = "columns")]
    pub fuel: Vec<(u32, u64)>,
    /// One for each turn that has anything to show, in order. Turn 0 is start-up.
    pub notes: Vec<Note>,
    /// Each time that the bot was briefed, in order. A seat that no sandbox or process played has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub briefings: Vec<Briefed>,
    /// Whether its messages and replies were postcard, not JSON.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub packed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Briefed {
    /// The turn that the bot was about to play.
    pub turn: u32,
    /// Part of that turn's entry in [`Journal::fuel`], except that the first briefing's is turn 0's.
    pub fuel: u64,
    /// Whether the bot faulted, and so was not sent the turn's own message.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub faulted: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub turn: u32,
    /// The bot's own lines, and the arena's, which start with `[arena]`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub log: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Shape>,
    /// The details of this turn's fault: a panic message, a backtrace or what was wrong with the reply.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub fault: String,
    /// The reply as it was sent, where the recorded action does not tell all: it could not be read, or had keys that
    /// the game does not know. A packed one is in hexadecimal.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reply: String,
}

/// In a real-time game this list is most of the replay, and as two columns it compresses to half the size.
mod columns {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Columns {
        /// Each turn less the one before.
        gaps: Vec<u32>,
        used: Vec<u64>,
    }

    pub(super) fn serialize<S: Serializer>(fuel: &[(u32, u64)], serializer: S) -> Result<S::Ok, S::Error> {
        let mut last = 0;
        let (gaps, used) =
            fuel.iter().map(|&(turn, used)| (turn.wrapping_sub(std::mem::replace(&mut last, turn)), used)).unzip();
        Columns { gaps, used }.serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(u32, u64)>, D::Error> {
        let Columns { gaps, used } = Columns::deserialize(deserializer)?;
        if gaps.len() != used.len() {
            return Err(D::Error::custom("the columns differ in length"));
        }
        let turns = gaps.into_iter().scan(0_u32, |turn, gap| {
            *turn = turn.wrapping_add(gap);
            Some(*turn)
        });
        Ok(turns.zip(used).collect())
    }
}

impl Journal {
    pub fn note(&self, turn: u32) -> Option<&Note> {
        let index = self.notes.binary_search_by_key(&turn, |note| note.turn).ok()?;
        Some(&self.notes[index])
    }

    pub fn fuel_in(&self, turn: u32) -> Option<u64> {
        let index = self.fuel.binary_search_by_key(&turn, |&(turn, _)| turn).ok()?;
        Some(self.fuel[index].1)
    }
}
