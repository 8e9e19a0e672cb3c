//! What stays the same for a whole match.

use std::fmt;
use std::str::FromStr;

use fuelpit_core::{FuelBudget, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::names::named;
use crate::{Level, MAX_SEATS};

/// What a bot is told at the start of each round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Briefing {
    /// Your player index.
    pub seat: Seat,
    pub terms: Terms,
    pub level: Level,
    pub fuel: FuelBudget,
}

/// The settings as they apply to one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    pub mode: Mode,
    /// By player index. A sandbox may hold more archers than seats.
    pub looks: [Look; MAX_SEATS],
    /// Teammates can revive each other.
    pub revive: bool,
    pub score_to_win: u32,
    /// A versus match stops after this many rounds.
    pub rounds: u32,
    /// A sandbox match stops after this many ticks.
    pub ticks: u32,
}

named! {
    pub enum Mode as "mode" {
        Versus = "versus",
        Quest = "quest",
        Sandbox = "sandbox",
    }
}

named! {
    pub enum Team as "team" {
        /// A side of its own.
        Neutral = "neutral",
        Blue = "blue",
        Red = "red",
    }
}

named! {
    pub enum Color as "archer" {
        Green = "green",
        Blue = "blue",
        Pink = "pink",
        Orange = "orange",
        White = "white",
        Yellow = "yellow",
        Teal = "teal",
        Purple = "purple",
        Red = "red",
    }
}

named! {
    pub enum Costume as "costume" {
        Normal = "normal",
        Alt = "alt",
        Secret = "secret",
    }
}

/// How an archer is drawn. It is written `green`, `pink-alt` or `8-secret`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Look {
    pub color: Color,
    pub costume: Costume,
}

impl FromStr for Look {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (color, costume) = text.split_once('-').unwrap_or((text, Costume::Normal.name()));
        let numbered = color.parse().ok().and_then(|index: usize| Color::ALL.get(index).copied());
        Ok(Self { color: numbered.map_or_else(|| color.parse(), Ok)?, costume: costume.parse()? })
    }
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.costume {
            Costume::Normal => self.color.fmt(f),
            costume => write!(f, "{}-{costume}", self.color),
        }
    }
}
