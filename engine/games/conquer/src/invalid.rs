use std::fmt;

use crate::Country;

/// Why an action is not valid. It displays as the reason that the bot's log gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invalid {
    NoSuchCountry { countries: usize },
    NoSuchPlayer { players: usize },
    NotYours(Country),
    Yours(Country),
    NoLink { from: Country, to: Country },
    TooFewToAttack { from: Country, troops: u32 },
    TooFewTroops { from: Country, troops: u32 },
    TooFewStonks { wanted: u32, stonks: u32 },
    NegativeAmount(i32),
    DonationToSelf,
    Misspelt,
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoSuchCountry { countries } => write!(f, "countries are numbered from 0 to {}", countries - 1),
            Self::NoSuchPlayer { players } => write!(f, "players are numbered from 0 to {}", players - 1),
            Self::NotYours(country) => write!(f, "country {country} is not yours"),
            Self::Yours(country) => write!(f, "country {country} is yours, so you can only move troops to it"),
            Self::NoLink { from, to } => write!(f, "country {from} has no link to country {to}"),
            Self::TooFewToAttack { from, troops } => {
                write!(f, "an attack takes 2 troops, and country {from} has {troops}")
            }
            Self::TooFewTroops { from, troops } => {
                write!(f, "one troop must stay behind, and country {from} has only {troops}")
            }
            Self::TooFewStonks { wanted, stonks } => write!(f, "your purse holds {stonks}, not {wanted}"),
            Self::NegativeAmount(amount) => {
                write!(f, "an amount is positive, 0 for all or -1 for half, not {amount}")
            }
            Self::DonationToSelf => f.write_str("you cannot donate to yourself"),
            Self::Misspelt => f.write_str("a list must be four integers [type, src, dest, troops], of type 0 to 5"),
        }
    }
}

impl std::error::Error for Invalid {}
