use serde::{Deserialize, Serialize};

use crate::Shape;

/// What only a bot's owner may see of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// `(turn, fuel)` for each turn in which the bot ran, in order. Turn 0 is start-up.
    pub fuel: Vec<(u32, u64)>,
    /// One for each turn that has anything to show, in order. Turn 0 is start-up.
    pub notes: Vec<Note>,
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
