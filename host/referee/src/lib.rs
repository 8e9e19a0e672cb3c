//! Plays one match between admitted bots and returns its replay. It names no game.
//!
//! This crate is internal, and may change in any release.

mod agent;
mod journal;
mod local;
mod offence;
mod player;
mod rerun;
mod stray_keys;
mod table;
mod usage;

use fuelpit_catalog::{Entry, Visitor};
use fuelpit_core::replay::Replay;
use fuelpit_core::settings::Changes;
use fuelpit_core::{Game, Seed, SettingsError};
use fuelpit_sandbox::{BotThread, HostFault, Pool};

pub use self::agent::Agent;
pub use self::local::LocalCommand;
pub use self::rerun::{Deed, Difference, Rerun, RerunError, Retold};
pub use self::table::{Table, Watcher};
pub use self::usage::{TurnFuel, Usage};

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub bot: Agent,
}

/// All that decides a match. The same one gives the same replay on any machine.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub seed: Seed,
    pub settings: &'a Changes,
    /// By seat.
    pub entrants: &'a [Entrant],
}

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// There is no result; play the match again.
    #[error(transparent)]
    Host(#[from] HostFault),
}

/// 128 bits from the operating system, too many to guess from a map.
pub fn random_seed() -> std::io::Result<Seed> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
    Ok(Seed(u128::from_le_bytes(bytes)))
}

/// Has room for this many matches at once, of any game.
pub fn pool_for(matches: usize) -> Pool {
    let seats = fuelpit_catalog::games().map(|game| *game.seats.end()).max().unwrap_or(0);
    Pool { instances: matches.saturating_mul(seats) }
}

impl Match<'_> {
    /// The replay holds every seat's journal.
    pub fn play(self, game: &Entry, thread: &BotThread) -> Result<Replay, MatchError> {
        self.play_watched(game, thread, &|_| {})
    }

    pub fn play_watched(self, game: &Entry, thread: &BotThread, watcher: Watcher) -> Result<Replay, MatchError> {
        struct Play<'a>(Match<'a>, &'a BotThread, Watcher<'a>);

        impl Visitor for Play<'_> {
            type Output = Result<Replay, MatchError>;

            fn visit<G: Game>(self) -> Self::Output {
                Ok(Table::<G>::new(self.0, self.1)?.watched_by(self.2).play_out()?)
            }
        }

        game.visit(Play(self, thread, watcher))
    }

    /// Like `play`, for a game that need not be in the catalog.
    pub fn play_as<G: Game>(self, thread: &BotThread) -> Result<Replay, MatchError> {
        Ok(Table::<G>::new(self, thread)?.play_out()?)
    }
}
