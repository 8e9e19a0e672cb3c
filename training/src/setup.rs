//! What stays the same from one episode to the next.

use std::path::PathBuf;

use fuelpit_core::settings::{self, Changes, MatchSettings};
use fuelpit_core::{Game, Seat, Seed};
use fuelpit_loader::Terms;
use fuelpit_referee::{Agent, Entrant};
use pyo3::PyResult;

use crate::reward::Reward;
use crate::{bots, value_error};

/// What Python asks for.
pub(crate) struct Order {
    pub(crate) settings: Changes,
    /// By seat. Python plays those that have none.
    pub(crate) bots: Vec<Option<PathBuf>>,
    pub(crate) reward: Reward,
    pub(crate) max_turns: Option<u32>,
}

pub(crate) struct Setup<G: Game> {
    pub(crate) changes: Changes,
    pub(crate) settings: MatchSettings<G::Settings>,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) reward: Reward,
    max_turns: u32,
}

impl<G: Game> Setup<G> {
    /// Also returns a game that has started with these settings.
    pub(crate) fn new(order: Order) -> PyResult<(Self, G)> {
        let settings = settings::resolve::<G>(&order.settings).map_err(value_error)?;
        let sample = fuelpit_core::start(&settings.game, order.bots.len(), Seed(0)).map_err(value_error)?;
        // A smaller budget is for the match to enforce.
        let terms = Terms { rules: G::RULES, start_fuel: settings.fuel.start.max(G::FUEL.start) };
        let entrant = |(seat, bot): (usize, &Option<PathBuf>)| match bot {
            Some(bot) => bots::admit(bot, terms),
            None => Ok(Entrant { name: format!("player_{seat}"), bot: Agent::Hand }),
        };
        let entrants = order.bots.iter().enumerate().map(entrant).collect::<PyResult<_>>()?;
        let max_turns = order.max_turns.unwrap_or(u32::MAX);
        Ok((Self { changes: order.settings, settings, entrants, reward: order.reward, max_turns }, sample))
    }

    pub(crate) fn has_bots(&self) -> bool {
        self.entrants.iter().any(|entrant| !matches!(entrant.bot, Agent::Hand))
    }

    /// The seats that Python must act for before the next turn can be played.
    pub(crate) fn learners_to_move(&self, game: &G) -> impl Iterator<Item = Seat> + use<'_, G> {
        game.to_move().iter().filter(|seat| matches!(self.entrants[seat.index()].bot, Agent::Hand))
    }

    pub(crate) fn has_ended(&self, game: &G, turns: u32) -> bool {
        turns >= self.max_turns || game.outcome().is_some()
    }

    pub(crate) fn worth(&self, game: &G) -> Vec<f64> {
        self.reward.worth(game, self.entrants.len(), G::is_cooperative(&self.settings.game))
    }
}
