//! The one list of games and rules versions. The host reaches a game's types only through [`Entry::visit`].
//!
//! This crate is internal, and may change in any release.

mod demand;
mod describe;
mod gifts;
mod sides;

use std::ops::RangeInclusive;

pub use demand::{Demand, RESTARTS};
pub use describe::{Description, Setting};
use fuelpit_core::live::Pace;
use fuelpit_core::replay::{Playback, Replay, ReplayError};
use fuelpit_core::settings::{self, Changes};
use fuelpit_core::text::{quoted, suggestion};
use fuelpit_core::{ForwardModel, FuelBudget, Game, Rules, Seed, SettingsError};
pub use gifts::{LopsidedGift, lopsided_gifts};
pub use sides::Sides;

macro_rules! catalog {
    ($($game:ty),+ $(,)?) => {
        static ENTRIES: &[Entry] = &[$(Entry::of::<$game>()),+];

        impl Entry {
            /// Calls the visitor with this entry's game as its type parameter.
            pub fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
                $(if self.rules == <$game>::RULES {
                    return visitor.visit::<$game>();
                })+
                unreachable!("only the catalog makes entries")
            }
        }
    };
}

// A game's newest rules version comes before its older ones, which stay so that old replays and bots keep working.
catalog![
    fuelpit_miners::Miners,
    fuelpit_mages::Mages,
    fuelpit_conquer::Conquer,
    fuelpit_archers::Archers,
    fuelpit_vgdl::Vgdl
];

/// Code that is generic over the game.
pub trait Visitor {
    type Output;

    fn visit<G: ForwardModel>(self) -> Self::Output;
}

/// One rules version of one game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    pub rules: Rules,
    pub title: &'static str,
    pub summary: &'static str,
    pub seats: RangeInclusive<usize>,
    pub usual_seats: usize,
    pub fuel: FuelBudget,
    pub pace: Pace,
    pub bars_authors: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no game {}{hint}", quoted(name))]
pub struct UnknownGame {
    name: String,
    hint: String,
}

/// The newest version of each game.
pub fn games() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.chunk_by(|a, b| a.name() == b.name()).map(|versions| &versions[0])
}

/// Finds `miners`, meaning its newest version, or `miners@1`.
pub fn find(name: &str) -> Result<&'static Entry, UnknownGame> {
    let is_named =
        |entry: &&Entry| [entry.name(), entry.rules.as_str()].iter().any(|known| known.eq_ignore_ascii_case(name));
    ENTRIES.iter().find(is_named).ok_or_else(|| {
        let mut hint = suggestion(name, ENTRIES.iter().flat_map(|entry| [entry.name(), entry.rules.as_str()]));
        if hint.is_empty() {
            hint = format!("; the games are: {}", games().map(Entry::name).collect::<Vec<_>>().join(", "));
        }
        UnknownGame { name: name.to_owned(), hint }
    })
}

/// The rules that a replay was recorded under.
pub fn rules_of(replay: &Replay) -> Result<&'static Entry, ReplayError> {
    let rules = &replay.header.rules;
    ENTRIES.iter().find(|entry| entry.rules.as_str() == rules).ok_or_else(|| ReplayError::UnknownRules(rules.clone()))
}

/// Plays a replay again and checks its hashes and result.
pub fn verify(replay: &Replay) -> Result<(), ReplayError> {
    struct Verify<'a>(&'a Replay);

    impl Visitor for Verify<'_> {
        type Output = Result<(), ReplayError>;

        fn visit<G: Game>(self) -> Self::Output {
            Playback::<G>::verify(self.0).map(drop)
        }
    }

    rules_of(replay)?.visit(Verify(replay))
}

impl Entry {
    const fn of<G: Game>() -> Self {
        Self {
            rules: G::RULES,
            title: G::TITLE,
            summary: G::SUMMARY,
            seats: G::SEATS,
            usual_seats: G::USUAL_SEATS,
            fuel: G::FUEL,
            pace: G::PACE,
            bars_authors: G::BARS_AUTHORS,
        }
    }

    pub fn name(&self) -> &'static str {
        self.rules.game()
    }

    /// Every number of seats that it takes, after the usual one.
    pub fn seat_counts(&self) -> impl Iterator<Item = usize> + use<> {
        [self.usual_seats].into_iter().chain(self.seats.clone())
    }

    /// Checks that a match could start with these settings, and returns the fuel budget that they give.
    pub fn check(&self, changes: &Changes, seats: usize, seed: Seed) -> Result<FuelBudget, SettingsError> {
        struct Check<'a>(&'a Changes, usize, Seed);

        impl Visitor for Check<'_> {
            type Output = Result<FuelBudget, SettingsError>;

            fn visit<G: Game>(self) -> Self::Output {
                let settings = settings::resolve::<G>(self.0)?;
                fuelpit_core::start::<G>(&settings.game, self.1, self.2).map(|_| settings.fuel)
            }
        }

        self.visit(Check(changes, seats, seed))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn check(settings: &serde_json::Value, seats: usize) -> Result<FuelBudget, String> {
        find("miners").unwrap().check(settings.as_object().unwrap(), seats, Seed(0)).map_err(|error| error.to_string())
    }

    #[test]
    fn a_game_is_found_by_name_or_by_rules_version() {
        assert_eq!(["Miners", "miners@1"].map(|name| find(name).unwrap().rules.as_str()), ["miners@1"; 2]);
        assert_eq!(find("miner").unwrap_err().to_string(), "there is no game 'miner'; did you mean miners?");
        assert!(find("chess").unwrap_err().to_string().starts_with("there is no game 'chess'; the games are: miners"));
    }

    #[test]
    fn settings_may_be_dotted_nested_or_text() {
        let fuel = check(&json!({"fuel.turn": "2M", "fuel": {"bank": 7}, "length": {"secret": "yes"}}), 2).unwrap();
        assert_eq!((fuel.turn, fuel.bank, fuel.start), (2_000_000, 7, 5_000_000_000));
    }

    #[test]
    fn a_wrong_setting_gets_a_sentence_that_names_it() {
        let cases = [
            (json!({"miner.helth": 1}), "miners has no setting 'miner.helth'; did you mean miner.health?"),
            (json!({"gravity": 1}), "miners has no setting 'gravity'; `fuelpit games miners` lists them"),
            (json!({"gravity": {}}), "miners has no setting 'gravity'; `fuelpit games miners` lists them"),
            (json!({"worth": 1}), "miners has no setting 'worth'; it is a group, so set one of worth.fuel, worth.ore"),
            (json!({"hold": "lots"}), "the setting hold must be a whole number, 0 or more, not 'lots'"),
            (json!({"hold": [1]}), "the setting hold must be a whole number, 0 or more, not '[1]'"),
            (json!({"hold": 0}), "the setting hold must be from 1 to 100, not 0"),
            (json!({"hold": "5G"}), "the setting hold does not fit: invalid value: integer `5000000000`, expected u32"),
            (json!({"length.secret": 2}), "the setting length.secret must be true or false, not '2'"),
            (json!({"length.max": 50}), "the setting length.max is 50, but must be at least length.min, which is 400"),
            (
                json!({"fuel.bank": "2T"}),
                "the setting fuel.bank must be from 0 to 1,000,000,000,000, not 2,000,000,000,000",
            ),
        ];
        for (settings, sentence) in cases {
            assert_eq!(check(&settings, 2), Err(sentence.to_owned()));
        }
        assert_eq!(check(&json!({}), 3), Err("Miners takes 2 bots, not 3".to_owned()));
    }
}
