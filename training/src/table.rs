//! One match, played in place if it has no bots, and otherwise on their thread.

use std::sync::Arc;

use fuelpit_core::replay::{Recorder, Replay};
use fuelpit_core::{Events, Game, Refusal, Seed};
use pyo3::PyResult;

use crate::remote::Remote;
use crate::setup::Setup;
use crate::value_error;

/// A game that can cross threads, as Python's objects and the bots' thread both require.
pub(crate) trait Portable: Game<Settings: Send + Sync, Action: Send + Sync> + Send + Sync {}

impl<G: Game<Settings: Send + Sync, Action: Send + Sync> + Send + Sync> Portable for G {}

#[derive(Clone)]
pub(crate) enum Table<G: Game> {
    Plain(Box<Recorder<G>>),
    WithBots(Remote<G>),
}

impl<G: Portable> Table<G> {
    /// Bots play until a learner is to move.
    pub(crate) fn new(setup: &Arc<Setup<G>>, seed: Seed) -> PyResult<Self> {
        if setup.has_bots() {
            return Remote::new(Arc::clone(setup), seed).map(Self::WithBots);
        }
        let players = setup.entrants.iter().map(|entrant| (entrant.name.clone(), String::new())).collect();
        let engine = fuelpit_sandbox::engine_id().to_owned();
        let mut recorder = Recorder::new(&setup.settings, seed, engine, players).map_err(value_error)?;
        recorder.mark_unmetered();
        Ok(Self::Plain(Box::new(recorder)))
    }

    pub(crate) fn game(&self) -> &G {
        match self {
            Self::Plain(recorder) => recorder.game(),
            Self::WithBots(remote) => &remote.position().game,
        }
    }

    pub(crate) fn turns(&self) -> u32 {
        match self {
            Self::Plain(recorder) => recorder.next_turn() - 1,
            Self::WithBots(remote) => remote.position().turns,
        }
    }

    /// A sentence about a bot that has faulted, if one has.
    pub(crate) fn fault(&self) -> Option<&str> {
        match self {
            Self::Plain(_) => None,
            Self::WithBots(remote) => remote.position().fault.as_deref(),
        }
    }

    /// Plays a turn with the learners' actions, and then any turns in which only bots move.
    pub(crate) fn play(&mut self, actions: &[G::Action]) -> PyResult<Vec<Refusal>> {
        match self {
            Self::Plain(recorder) => {
                let mut events = Events::refusals_only();
                recorder.step(actions, &mut events);
                Ok(events.refusals().to_vec())
            }
            Self::WithBots(remote) => remote.play(actions),
        }
    }

    pub(crate) fn replay(&mut self, seats: usize) -> PyResult<Replay> {
        match self {
            Self::Plain(recorder) => Ok(recorder.clone().finish(vec![None; seats])),
            Self::WithBots(remote) => remote.replay(),
        }
    }
}

/// Appends an action in postcard, which takes at least one byte.
pub(crate) fn pack<G: Game>(action: &G::Action, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(action, std::mem::take(bytes)).expect("actions are plain data");
}

/// Takes the first action off the front.
pub(crate) fn unpack<G: Game>(bytes: &mut &[u8]) -> Option<G::Action> {
    let (action, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(action)
}
