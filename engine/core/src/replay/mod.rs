//! Replays: a match's seed, settings and actions, from which the engine rebuilds every state.
//!
//! `docs/replays.md` describes the file.

mod file;
mod journal;
mod playback;
mod recorder;
mod result;

use serde::{Deserialize, Serialize};

pub use file::{MAX_FILE_BYTES, withhold_journals};
pub use journal::{Briefed, Journal, Note};
pub use playback::Playback;
pub use recorder::Recorder;
pub use result::{MatchResult, SeatResult};

use crate::settings::Changes;
use crate::text::quoted;
use crate::{FaultKind, Seed, SettingsError, StateHash};

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub header: Header,
    /// The state hash and fuel of each run of `header.span` turns.
    pub spans: Vec<Span>,
    /// The private part, by seat; `None` where it is withheld.
    pub journals: Vec<Option<Journal>>,
    /// Each action in postcard, in the order played.
    actions: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub rules: String,
    /// Fuel is comparable only between matches with the same engine id.
    pub engine: String,
    /// False if a bot ran outside the sandbox. Its actions replay as any do, but playing it again may give others.
    #[serde(default = "metered_unless_stated")]
    pub metered: bool,
    pub seed: Seed,
    pub settings: Changes,
    pub turns: u32,
    /// Turns in each span but the last.
    pub span: u32,
    /// That of the final state.
    pub hash: StateHash,
    pub ending: Ending,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    pub seats: Vec<SeatRecord>,
}

fn metered_unless_stated() -> bool {
    true
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Finished,
    /// Recording ended before the game did. Seats are ranked by their scores at that point.
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatRecord {
    /// The SHA-256 of the bot's file, in hexadecimal.
    pub bot: String,
    #[serde(flatten)]
    pub result: SeatResult,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Fault {
    /// From 1. A fault in start-up counts against the turn that the bot was starting for.
    pub turn: u32,
    pub kind: FaultKind,
    /// The cause. Panic messages and backtraces follow it only for those who may read the bot's log.
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    hash: [u8; 8],
    /// What each seat used in these turns.
    pub fuel: Vec<u64>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a fuelpit replay")]
    NotAReplay,
    #[error("this replay has format version {0}, which needs a newer release of fuelpit")]
    NewerFormat(u16),
    #[error("this replay is cut short; copy or download it again")]
    CutShort,
    #[error("this replay is corrupt: {0}")]
    Corrupt(&'static str),
    #[error("this replay is larger than the limit of {} MiB, unpacked", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("this replay's header and logs hold more than the limit of {} million values", file::MAX_VALUES / 1_000_000)]
    TooManyValues,
    #[error("this replay is for the rules {}, which this release of fuelpit does not have", quoted(.0))]
    UnknownRules(String),
    #[error("this replay cannot be played: {0}")]
    Settings(SettingsError),
    #[error("this replay does not match its rules: the state after turn {0} has another hash than the recorded one")]
    HashMismatch(u32),
    #[error("this replay does not match its rules: playing it gives another result than the recorded one")]
    ResultMismatch,
}
