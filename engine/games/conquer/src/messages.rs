use fuelpit_core::{FuelBudget, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::columns::{Owners, Troops};
use crate::{Country, Map, Terms};

/// What a bot is told before its first turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Briefing {
    /// Your index in `players`.
    pub seat: Seat,
    pub map: Map,
    pub terms: Terms,
    pub fuel: FuelBudget,
    /// The whole position, as the next turn's message will show it.
    pub view: View,
}

/// The whole position. To look ahead, clone it and [`play`](View::play) on the clone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// The turn to be played, from 1. A turn is one player's action.
    pub turn: u32,
    /// The round that the turn is part of, from 1.
    pub round: u32,
    /// Whose turn it is: in a turn's message, yours.
    pub seat: Seat,
    /// The turns until the next income, this one included. At 1, it is paid right after this action.
    pub income_in: u32,
    /// By seat.
    pub players: Vec<Player>,
    /// In order of death.
    pub dead: Vec<Seat>,
    /// By country; null is neutral.
    #[schemars(with = "Vec<Option<Seat>>")]
    pub(crate) owners: Owners,
    /// By country.
    #[schemars(with = "Vec<u32>")]
    pub(crate) troops: Troops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Player {
    /// The purse. One stonk buys one troop.
    pub stonks: u32,
    /// How many the player owns; the dead have none.
    pub countries: u32,
}

impl View {
    /// The player whose turn it is.
    pub fn me(&self) -> &Player {
        &self.players[self.seat.index()]
    }

    /// `None` for a neutral country. Panics if the country is not on the map.
    #[inline]
    pub fn owner(&self, country: Country) -> Option<Seat> {
        self.owners.get(country)
    }

    /// Panics if the country is not on the map.
    #[inline]
    pub fn troops(&self, country: Country) -> u32 {
        self.troops.get(country)
    }

    /// In ascending order.
    #[inline]
    pub fn countries_of(&self, seat: Seat) -> impl Iterator<Item = Country> + Clone {
        self.owners.find(Some(seat))
    }

    /// The troops in all of a player's countries.
    pub fn army(&self, seat: Seat) -> u32 {
        self.countries_of(seat).map(|country| self.troops(country)).sum()
    }
}
