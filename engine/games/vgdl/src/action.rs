use std::fmt;
use std::str::FromStr;

use fuelpit_core::text::quoted;
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Direction;

/// What a player does in one tick. One that the avatar's class lacks counts as `nil`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    #[default]
    Nil,
    Up,
    Left,
    Down,
    Right,
    Use,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not an action; the actions are nil, up, left, down, right and use, or . U L D R X", quoted(.0))]
pub struct UnknownAction(String);

impl Action {
    pub const ALL: [Self; 6] = [Self::Nil, Self::Up, Self::Left, Self::Down, Self::Right, Self::Use];

    /// [`Direction::NONE`] for `Nil` and `Use`.
    pub const fn direction(self) -> Direction {
        match self {
            Self::Up => Direction::UP,
            Self::Left => Direction::LEFT,
            Self::Down => Direction::DOWN,
            Self::Right => Direction::RIGHT,
            Self::Nil | Self::Use => Direction::NONE,
        }
    }

    /// Its name, then the other ways to write it.
    const fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Nil => &["nil", ".", "none", "wait"],
            Self::Up => &["up", "u"],
            Self::Left => &["left", "l"],
            Self::Down => &["down", "d"],
            Self::Right => &["right", "r"],
            Self::Use => &["use", "x"],
        }
    }

    /// Reads an action's text, bare or under the key `action`. `null` is `Nil`.
    pub(crate) fn from_json(reply: &[u8]) -> serde_json::Result<Self> {
        let reply: Value = serde_json::from_slice(reply)?;
        match reply.get("action").unwrap_or(&reply) {
            Value::Null => Ok(Self::Nil),
            action => fuelpit_core::json::as_typed(action).parse().map_err(Error::custom),
        }
    }
}

/// Reads `left`, `L` and GVGAI's `ACTION_LEFT` alike, in any case.
impl FromStr for Action {
    type Err = UnknownAction;

    fn from_str(text: &str) -> Result<Self, UnknownAction> {
        let lower = text.trim().to_ascii_lowercase();
        let word = lower.strip_prefix("action_").unwrap_or(&lower);
        Self::ALL
            .into_iter()
            .find(|action| action.spellings().contains(&word))
            .ok_or_else(|| UnknownAction(text.into()))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spellings()[0])
    }
}
