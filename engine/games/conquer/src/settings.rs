use fuelpit_core::SettingsError;
use fuelpit_core::settings::{Source, check_range};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::map::{MAX_COUNTRIES, SECTOR_SIZES};

pub(crate) const MAX_SEATS: usize = 20;
const MAX_ROUNDS: u32 = 50_000;
const MAX_INITIAL_TROOPS: u32 = 1_000_000;
const BASE_INCOME: u32 = 3;

// All the troops and stonks of a match fit in an `Amount`, even with an income every turn, so no sum can overflow.
const _: () = {
    let seats = MAX_SEATS as u64;
    let largest_payout = seats * BASE_INCOME as u64 + MAX_COUNTRIES as u64;
    assert!(seats * (MAX_INITIAL_TROOPS as u64 + MAX_ROUNDS as u64 * largest_payout) < i32::MAX as u64);
};

/// Every parameter of the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// `world`, `small`, `generated` or a map file.
    pub map: Source,
    /// The size of a generated map, for each seat.
    pub countries_per_seat: u32,
    /// Dealt to each player, as far as the map goes round.
    pub initial_countries: u32,
    /// The stonks in each purse at the start.
    pub initial_troops: u32,
    /// The game stops after this many rounds.
    pub rounds: u32,
    /// `server` pays 3 + countries / 6 every 60 rounds; `kit` pays 3 + countries / 3 every 60 turns.
    pub economy: Economy,
    pub income: IncomeSettings,
}

/// The original game had one economy on its server and a much faster one in its offline kit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Economy {
    /// The interval counts rounds.
    Server,
    /// The interval counts turns, and the first is one turn short.
    Kit,
}

/// Changes to the economy's own numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct IncomeSettings {
    /// The countries that earn one more stonk, in place of the economy's number.
    pub divisor: Option<u32>,
    /// The rounds between incomes (turns, in the `kit` economy), in place of 60.
    pub interval: Option<u32>,
}

/// The settings as they apply to one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    /// What each player was dealt.
    pub initial_countries: u32,
    /// The stonks in each purse at the start.
    pub initial_troops: u32,
    /// The game stops after this many rounds.
    pub rounds: u32,
    pub economy: Economy,
    /// The countries that earn one more stonk.
    pub income_divisor: u32,
    /// In rounds, or in the `kit` economy in turns.
    pub income_interval: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            map: Source("world".into()),
            countries_per_seat: 16,
            initial_countries: 1,
            initial_troops: 10,
            rounds: 3600,
            economy: Economy::Server,
            income: IncomeSettings::default(),
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        let countries = 1..=MAX_COUNTRIES as u32;
        check_range("countries_per_seat", self.countries_per_seat, SECTOR_SIZES)?;
        check_range("initial_countries", self.initial_countries, countries.clone())?;
        check_range("initial_troops", self.initial_troops, 0..=MAX_INITIAL_TROOPS)?;
        check_range("rounds", self.rounds, 1..=MAX_ROUNDS)?;
        check_range("income.divisor", self.divisor(), countries)?;
        check_range("income.interval", self.interval(), 1..=MAX_ROUNDS)
    }

    pub(crate) fn terms(&self, countries: usize, seats: usize) -> Terms {
        Terms {
            initial_countries: self.initial_countries.min((countries / seats) as u32),
            initial_troops: self.initial_troops,
            rounds: self.rounds,
            economy: self.economy,
            income_divisor: self.divisor(),
            income_interval: self.interval(),
        }
    }

    fn divisor(&self) -> u32 {
        self.income.divisor.unwrap_or(match self.economy {
            Economy::Server => 6,
            Economy::Kit => 3,
        })
    }

    fn interval(&self) -> u32 {
        self.income.interval.unwrap_or(60)
    }
}

impl Terms {
    /// The stonks that a player with this many countries gets each time.
    pub fn income(&self, countries: u32) -> u32 {
        BASE_INCOME + countries / self.income_divisor
    }

    /// The interval in turns, for a match of this many seats.
    pub fn turns_between_incomes(&self, seats: usize) -> u32 {
        match self.economy {
            Economy::Server => self.income_interval * seats as u32,
            Economy::Kit => self.income_interval,
        }
    }

    pub(crate) fn turns_to_first_income(&self, seats: usize) -> u32 {
        match self.economy {
            Economy::Server => self.turns_between_incomes(seats),
            Economy::Kit => (self.income_interval - 1).max(1),
        }
    }
}
