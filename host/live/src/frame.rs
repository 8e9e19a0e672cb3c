//! The text frames between a room and its pages. Positions are binary, and `fuelpit_core::live` has their layout.
//!
//! Both kinds are internal: the pages come from the same binary as the server.

use fuelpit_core::Seat;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ToPage<'a> {
    Table {
        rules: &'static str,
        /// `None` for a spectator.
        you: Option<Seat>,
        seats: Vec<SeatStatus<'a>>,
        /// `None` if the game waits for each move.
        ticks_per_second: Option<u32>,
        started: bool,
        idle_seconds: Option<u64>,
    },
    End(&'a End),
    Error {
        message: &'a str,
    },
}

#[derive(Serialize)]
pub(crate) struct SeatStatus<'a> {
    pub(crate) name: &'a str,
    pub(crate) by_hand: bool,
    pub(crate) present: bool,
    pub(crate) vacant: bool,
    pub(crate) out: bool,
}

/// How a game ended.
#[derive(Debug, Default, Serialize)]
pub struct End {
    /// False if it was stopped.
    pub finished: bool,
    /// By seat, as are the next two. Empty if there is no result.
    pub ranks: Vec<u32>,
    pub scores: Vec<i64>,
    /// See [`Game::won`](fuelpit_core::Game::won).
    pub won: Vec<Option<bool>>,
    pub reason: Option<String>,
    /// The path of the page that shows it.
    pub replay: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum FromPage {
    Act {
        /// As a bot would reply.
        action: serde_json::Value,
        /// In a turn-based game, the number of the position that it answers.
        turn: Option<u32>,
        /// In real time, whether it lasts one tick instead of being held.
        #[serde(default)]
        once: bool,
    },
    Leave,
}

impl End {
    pub fn without_result(reason: impl std::fmt::Display) -> Self {
        Self { reason: Some(reason.to_string()), ..Self::default() }
    }
}

impl ToPage<'_> {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("frames are plain data with text keys")
    }
}

pub fn error_frame(message: &str) -> String {
    ToPage::Error { message }.to_json()
}
