use std::sync::Arc;

use fuelpit_core::{Events, Rng, Seed};
use serde::Serialize;

use crate::rules::{Scratch, Tick};
use crate::{Action, Briefing, Event, Level, Terms, View};

/// A view and all that it takes to play on from it. Clones are cheap, and share the level.
#[derive(Debug, Serialize)]
pub struct World {
    pub(crate) view: View,
    pub(crate) rng: Rng,
    #[serde(skip)]
    pub(crate) level: Arc<Level>,
    #[serde(skip)]
    pub(crate) terms: Terms,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self::from_parts(self.view.clone(), self.rng.clone(), Arc::clone(&self.level), self.terms)
    }

    /// Reuses this world's memory.
    fn clone_from(&mut self, source: &Self) {
        self.view.clone_from(&source.view);
        self.rng.clone_from(&source.rng);
        self.level.clone_from(&source.level);
        self.terms = source.terms;
    }
}

impl World {
    /// It plays exactly like the real match, but for what chance decides, which comes from `seed`.
    pub fn new(briefing: &Briefing, view: View, seed: u64) -> Self {
        let rng = Rng::new(Seed(seed.into()), "world");
        Self::from_parts(view, rng, Arc::new(briefing.level.clone()), briefing.terms)
    }

    pub(crate) fn from_parts(view: View, rng: Rng, level: Arc<Level>, terms: Terms) -> Self {
        Self { view, rng, level, terms, scratch: Scratch::default() }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// To set up a position of your own.
    pub fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    /// Goes to another view of the same match, without allocating.
    pub fn restore(&mut self, view: &View) {
        self.view.clone_from(view);
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Plays one tick, with the buttons of each seat. A seat past the end of `actions` holds none.
    pub fn step(&mut self, actions: &[Action]) {
        self.step_with_events(actions, &mut Events::refusals_only());
    }

    pub(crate) fn step_with_events(&mut self, actions: &[Action], events: &mut Events<Event>) {
        let seats = actions.len().min(self.view.players.len());
        Tick::new(self, events).play(&actions[..seats]);
    }
}
