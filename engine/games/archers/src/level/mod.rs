//! Levels, and the ones that are built in.

mod file;
mod grid;
mod placement;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::file::LevelError;
pub use self::grid::{CELL, Grid};
pub use self::placement::Placement;
use crate::names::named;
use crate::{Mode, Vec2};

/// How many levels are built in for versus, and as many for quests.
pub const LEVELS: u32 = 12;

/// The place where a match is played. Every point is a centre, in px.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Level {
    pub name: String,
    pub theme: Theme,
    pub grid: Grid,
    /// Where archers start. There is at least one.
    pub spawns: Vec<Vec2>,
    /// Where chests appear. In versus each spot is one of a pair, with its mirror image.
    pub chests: Vec<Vec2>,
    /// From 1 to 12. It sets a quest's waves, roster and boss.
    pub difficulty: u32,
    /// Where a quest's enemies come in.
    pub portals: Vec<Vec2>,
    /// Where the boss appears.
    pub boss: Vec2,
    /// Where the boss grows its flowers or sets its blocks.
    pub boss_points: Vec<Vec2>,
    /// What each round starts with.
    pub placements: Vec<Placement>,
}

named! {
    /// How a level is drawn.
    pub enum Theme as "theme" {
        Grove = "grove",
        Keep = "keep",
        Glacier = "glacier",
        Forge = "forge",
        Dunes = "dunes",
        Crypt = "crypt",
        Reef = "reef",
        Spire = "spire",
        Cavern = "cavern",
        Clockwork = "clockwork",
        Blossom = "blossom",
        Void = "void",
    }
}

macro_rules! level_files {
    ($folder:literal) => {
        level_files!($folder: "01" "02" "03" "04" "05" "06" "07" "08" "09" "10" "11" "12")
    };
    ($folder:literal: $($number:literal)+) => {
        [$(include_str!(concat!("../../levels/", $folder, "/", $number, ".txt"))),+]
    };
}

const VERSUS: [&str; LEVELS as usize] = level_files!("versus");
const QUEST: [&str; LEVELS as usize] = level_files!("quest");

impl Level {
    /// Numbered from 1. A sandbox uses the levels of quests.
    #[doc(hidden)]
    pub fn built_in(mode: Mode, number: u32) -> Option<Self> {
        let files = if mode == Mode::Versus { &VERSUS } else { &QUEST };
        let text = files.get(number.checked_sub(1)? as usize)?;
        Some(text.parse().unwrap_or_else(|error| panic!("{mode} level {number} is broken: {error}")))
    }
}
