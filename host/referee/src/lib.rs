//! Plays one match between admitted bots and returns its replay. It names no game.

mod agent;
mod clock;
mod journal;
mod local;
mod offence;
mod player;

use fuelpit_catalog::{Entry, Visitor};
use fuelpit_core::replay::{Recorder, Replay};
use fuelpit_core::settings::{self, Changes};
use fuelpit_core::{Events, Game, Seats, Seed, SettingsError};
use fuelpit_sandbox::{Bot, BotThread, HostFault};

pub use self::agent::Agent;
pub use self::local::LocalCommand;
use self::player::Player;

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

impl Match<'_> {
    /// The replay holds every seat's journal.
    pub fn play(self, game: &Entry, thread: &BotThread) -> Result<Replay, MatchError> {
        struct Play<'a>(Match<'a>, &'a BotThread);

        impl Visitor for Play<'_> {
            type Output = Result<Replay, MatchError>;

            fn visit<G: Game>(self) -> Self::Output {
                self.0.play_as::<G>(self.1)
            }
        }

        game.visit(Play(self, thread))
    }

    /// Like `play`, for a game that need not be in the catalog.
    pub fn play_as<G: Game>(self, thread: &BotThread) -> Result<Replay, MatchError> {
        let settings = settings::resolve::<G>(self.settings)?;
        let record = |Entrant { name, bot }: &Entrant| (name.clone(), bot.bot().map_or("", Bot::hash).to_owned());
        let bots = self.entrants.iter().map(record).collect();
        let mut recorder = Recorder::<G>::new(&settings, self.seed, self.engine_id(), bots)?;
        if self.entrants.iter().any(|entrant| entrant.bot.bot().is_none()) {
            recorder.mark_unmetered();
        }
        let seats = Seats::all(self.entrants.len()).iter().zip(self.entrants);
        let mut players: Vec<Player> =
            seats.map(|(seat, entrant)| Player::new(seat, &entrant.bot, self.seed, settings.fuel, thread)).collect();

        let mut actions = Vec::new();
        let mut events = Events::refusals_only();
        let outcome = loop {
            if let Some(outcome) = recorder.game().outcome() {
                break outcome;
            }
            let turn = recorder.next_turn();
            actions.clear();
            for seat in recorder.game().to_move().iter() {
                actions.push(players[seat.index()].act(&mut recorder)?);
            }
            events.clear();
            recorder.step(&actions, &mut events);
            for refusal in events.refusals() {
                players[refusal.seat.index()].journal.remark(turn, format_args!("skipped: {}", refusal.reason));
            }
        };

        let last_turn = recorder.next_turn() - 1;
        let journals = players.into_iter().map(|player| Some(player.dismiss::<G>(&outcome, last_turn)));
        Ok(recorder.finish(journals.collect()))
    }

    /// The sandbox's, and the name of the interpreter if a bot runs in it.
    fn engine_id(self) -> String {
        let runtime = self.entrants.iter().find_map(|entrant| entrant.bot.bot()?.runtime());
        [fuelpit_sandbox::engine_id()].into_iter().chain(runtime).collect::<Vec<_>>().join("+")
    }
}
