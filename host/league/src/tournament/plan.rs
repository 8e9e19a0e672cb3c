//! What an organiser chooses, and which choices go together.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use fuelpit_core::text::{grouped, quoted};
use serde::{Deserialize, Serialize};

use crate::{Player, Seating};

const PLAYERS: RangeInclusive<usize> = 2..=10_000;
const SEATS: RangeInclusive<usize> = 1..=32;
const SEEDS: RangeInclusive<usize> = 1..=1000;
const ROUNDS: RangeInclusive<usize> = 1..=1000;
/// Not counting play-offs and replayed ties.
const MOST_MATCHES: u64 = 200_000;
const USUAL_COMMON_SEEDS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    RoundRobin,
    Swiss,
    SingleElimination,
    DoubleElimination,
    Ring,
    CommonSeeds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub format: Format,
    pub seating: Seating,
    /// Player 0 is the top seed.
    pub players: usize,
    /// How many seeds each meeting plays; 1 by default.
    pub seeds: Option<u32>,
    /// For Swiss and common seeds only. The default suits the number of players.
    pub rounds: Option<u32>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("there is no format {}; the formats are: {}", quoted(.0), Format::ALL.map(Format::name).join(", "))]
    UnknownFormat(String),
    #[error("a tournament takes {} to {} {what}, not {given}", allowed.start(), grouped(*allowed.end() as u64))]
    Count { what: &'static str, allowed: RangeInclusive<usize>, given: usize },
    #[error("the {0} format sets two players against each other, not {1}; play with 2 seats, or choose swiss")]
    ManySeats(Format, usize),
    #[error("the common-seeds format is for one-seat and co-operative games; choose round-robin or swiss")]
    NotAlone,
    #[error("the {0} format decides its own number of rounds; only swiss and common-seeds take one")]
    Rounds(Format),
    #[error(
        "this tournament would have {} matches, and the limit is {}; choose swiss, or fewer seeds or rounds",
        grouped(*.0),
        grouped(MOST_MATCHES)
    )]
    TooLong(u64),
    #[error("the tournament has no player {0}")]
    NoSuchPlayer(Player),
}

impl Format {
    pub const ALL: [Self; 6] = [
        Self::RoundRobin,
        Self::Swiss,
        Self::SingleElimination,
        Self::DoubleElimination,
        Self::Ring,
        Self::CommonSeeds,
    ];

    /// The format for those who name none.
    pub fn usual(seating: Seating) -> Self {
        match seating {
            Seating::Alone(_) => Self::CommonSeeds,
            Seating::Rivals(3..) => Self::Swiss,
            Seating::Rivals(_) => Self::RoundRobin,
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> &'static str {
        self.words().1
    }

    /// The headings of [`Standing::tie_breaks`](crate::Standing::tie_breaks).
    pub fn tie_breaks(self) -> &'static [&'static str] {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::RoundRobin => ("round-robin", "Round robin", &["head-to-head", "Sonneborn-Berger"]),
            Self::Swiss => ("swiss", "Swiss", &["Buchholz", "Sonneborn-Berger"]),
            Self::SingleElimination => ("single-elimination", "Single elimination", &[]),
            Self::DoubleElimination => ("double-elimination", "Double elimination", &[]),
            Self::Ring => ("ring", "Ring league", &["play-offs", "lots"]),
            Self::CommonSeeds => ("common-seeds", "Common seeds", &["total score"]),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = PlanError;

    fn from_str(text: &str) -> Result<Self, PlanError> {
        let name = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        Self::ALL.into_iter().find(|format| format.name() == name).ok_or_else(|| PlanError::UnknownFormat(text.into()))
    }
}

impl Plan {
    /// How many matches it takes if nobody withdraws, without play-offs, replayed ties and a second final.
    pub fn matches(&self) -> u64 {
        let players = self.players as u64;
        let rounds = u64::from(self.round_count());
        let for_one_seed = match (self.format, self.seating) {
            (Format::RoundRobin, _) => players * players.saturating_sub(1),
            (Format::Swiss, Seating::Rivals(3..)) | (Format::CommonSeeds, _) => rounds * players,
            (Format::Swiss, _) => rounds * (players - players % 2),
            (Format::SingleElimination, _) => 2 * players.saturating_sub(1),
            (Format::DoubleElimination, _) => 4 * players.saturating_sub(1),
            (Format::Ring, Seating::Rivals(_)) => players - u64::from(players == 2),
            (Format::Ring, Seating::Alone(_)) => 2 * (players - u64::from(players == 2)),
        };
        for_one_seed * u64::from(self.seed_count())
    }

    pub(super) fn seed_count(&self) -> u32 {
        self.seeds.unwrap_or(1)
    }

    pub(super) fn round_count(&self) -> u32 {
        // Enough to leave one player unbeaten, and two more for the other places if that forces no rematch.
        let to_find_a_winner = self.players.next_power_of_two().ilog2();
        let swiss = (self.players as u32 / 2).clamp(to_find_a_winner, to_find_a_winner + 2);
        self.rounds.unwrap_or(if self.format == Format::Swiss { swiss } else { USUAL_COMMON_SEEDS })
    }

    /// Checks the plan, and writes out its defaults so that a later release cannot change them.
    pub(super) fn settled(self) -> Result<Self, PlanError> {
        let count = |what, allowed: RangeInclusive<usize>, given| match allowed.contains(&given) {
            true => Ok(()),
            false => Err(PlanError::Count { what, allowed, given }),
        };
        count("players", PLAYERS, self.players)?;
        count("seeds a meeting", SEEDS, self.seed_count() as usize)?;
        count("rounds", ROUNDS, self.round_count() as usize)?;
        match (self.format, self.seating) {
            (_, Seating::Alone(seats)) => count("seats", SEATS, seats)?,
            (Format::CommonSeeds, Seating::Rivals(_)) => return Err(PlanError::NotAlone),
            (Format::Swiss, Seating::Rivals(seats)) | (_, Seating::Rivals(seats @ ..=2)) => {
                count("seats", 2..=*SEATS.end(), seats)?;
            }
            (format, Seating::Rivals(seats)) => return Err(PlanError::ManySeats(format, seats)),
        }
        let has_rounds = matches!(self.format, Format::Swiss | Format::CommonSeeds);
        if self.rounds.is_some() && !has_rounds {
            return Err(PlanError::Rounds(self.format));
        } else if self.matches() > MOST_MATCHES {
            return Err(PlanError::TooLong(self.matches()));
        }
        Ok(Self { seeds: Some(self.seed_count()), rounds: has_rounds.then(|| self.round_count()), ..self })
    }
}
