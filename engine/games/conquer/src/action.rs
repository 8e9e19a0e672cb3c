use fuelpit_core::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Country;

/// What a player does in a turn. In JSON it may also be the four integers `[type, src, dest, troops]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Buys troops in a country of yours, at one stonk each.
    Deploy { to: Country, troops: Amount },
    /// Throws the dice once against a neighbour that is not yours. It takes 2 troops.
    Attack { from: Country, to: Country },
    /// Sends troops to a neighbour that is yours. One must stay.
    Move { from: Country, to: Country, troops: Amount },
    /// Gives troops to a neighbour that is not yours. One must stay.
    Assist { from: Country, to: Country, troops: Amount },
    /// Gives stonks to another player, alive or dead.
    Donate { to: Seat, stonks: Amount },
    #[default]
    Nothing,
    /// Stands for a list of numbers that spells none of the above. It is never valid.
    #[doc(hidden)]
    #[schemars(skip)]
    Misspelt,
}

/// A number of troops or stonks, where 0 means all and -1 means half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Amount(pub i32);

impl Amount {
    /// The whole purse, or all of a country's troops but one.
    pub const ALL: Self = Self(0);
    /// Half of the purse or of the country's troops, rounded down.
    pub const HALF: Self = Self(-1);
}

impl Action {
    pub(crate) fn from_json(reply: &[u8]) -> serde_json::Result<Self> {
        if reply.trim_ascii_start().starts_with(b"[") {
            let numbers: Vec<f64> = serde_json::from_slice(reply)?;
            return Ok(Self::from_numbers(&numbers).unwrap_or(Self::Misspelt));
        }
        fuelpit_core::json::read_action(reply)
    }

    /// A number that is too large for its field becomes one that the rules refuse.
    fn from_numbers(numbers: &[f64]) -> Option<Self> {
        let numbers: [f64; 4] = numbers.try_into().ok()?;
        if numbers.iter().any(|number| number.fract() != 0.0) {
            return None;
        }
        let [kind, src, dest, troops] = numbers.map(|number| number as i32);
        let [from, to] = [src, dest].map(|number| Country(number.try_into().unwrap_or(u16::MAX)));
        let troops = Amount(troops);
        match kind {
            0 => Some(Self::Deploy { to, troops }),
            1 => Some(Self::Attack { from, to }),
            2 => Some(Self::Move { from, to, troops }),
            3 => Some(Self::Assist { from, to, troops }),
            4 => Some(Self::Donate { to: Seat(dest.try_into().unwrap_or(u8::MAX)), stonks: troops }),
            5 => Some(Self::Nothing),
            _ => None,
        }
    }
}
