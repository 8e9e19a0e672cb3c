use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A bot's own failure. It is reproducible, so it is part of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    OutOfFuel,
    Trap,
    Exit,
    /// The bot caught an error of its own and reported it through `arena.fail`.
    Error,
    BadReply,
}

impl FaultKind {
    pub const ALL: [Self; 5] = [Self::OutOfFuel, Self::Trap, Self::Exit, Self::Error, Self::BadReply];

    /// Whether the instance was stopped halfway through its work, and so cannot be called again.
    pub fn ends_instance(self) -> bool {
        matches!(self, Self::OutOfFuel | Self::Trap | Self::Exit)
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfFuel => "out_of_fuel",
            Self::Trap => "trap",
            Self::Exit => "exit",
            Self::Error => "error",
            Self::BadReply => "bad_reply",
        })
    }
}
