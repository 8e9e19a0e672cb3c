//! What a description may ask of the engine. These decide results, so they are frozen with the rules version.

use std::fmt;

use fuelpit_core::text::grouped;
use serde::{Deserialize, Serialize};

pub(crate) const TEXT_BYTES: usize = 128 << 10;
pub(crate) const NESTING: usize = 16;
pub(crate) const NAME_LENGTH: usize = 48;
pub(crate) const TYPES: usize = 256;
pub(crate) const INTERACTIONS: usize = 1_000;
pub(crate) const TERMINATIONS: usize = 64;
pub(crate) const LIST_LENGTH: usize = 64;
pub(crate) const REPEATS: i32 = 100;
pub(crate) const PLAYERS: usize = 2;
pub(crate) const COUNTERS: usize = 16;
pub(crate) const BLOCK: i32 = 1_000;
/// In blocks a tick.
pub(crate) const SPEED: f64 = 1_000.0;
/// Columns, and rows.
pub(crate) const LEVEL_SIDE: usize = 200;
pub(crate) const SPRITES: usize = 10_000;
pub(crate) const TIMERS: usize = 10_000;
pub(crate) const NOTES: usize = 50_000;
/// A unit of work is about one look at one sprite.
pub(crate) const WORK_PER_TICK: u64 = 4_000_000;
pub(crate) const WORK_PER_GAME: u64 = 400_000_000;
pub(crate) const USUAL_LAST_TICK: u32 = 2_000;
pub(crate) const LAST_TICK: u32 = 20_000;

/// The limit that a game passed while it was played. It ends there, and every player loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Runaway {
    Sprites,
    Timers,
    Holdings,
    WorkInTick,
    WorkInGame,
}

impl fmt::Display for Runaway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const PILES: &str = "look for sprites that multiply or pile up";
        let (limit, what, advice) = match self {
            Self::Sprites => (SPRITES as u64, "sprites", "look for sprites that are made and never killed"),
            Self::Timers => (TIMERS as u64, "timers", "look for an addTimer that fires again and again"),
            Self::Holdings => (NOTES as u64, "holdings of resources", "let fewer sprites hold them"),
            Self::WorkInTick => (WORK_PER_TICK, "units of work in one tick", PILES),
            Self::WorkInGame => (WORK_PER_GAME, "units of work in one game", PILES),
        };
        write!(f, "its rules passed the limit of {} {what}; {advice}", grouped(limit))
    }
}
