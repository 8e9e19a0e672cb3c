use fuelpit_core::Game;

use crate::canvas::Point;
use crate::playback::{Moment, Timeline};

/// One instant of a match, as a painter sees it.
pub(crate) struct Scene<'a, G: Game> {
    /// This turn, then earlier ones. Never empty.
    recent: &'a [Moment<G>],
    turn: u32,
    /// How much of the turn has taken place, from 0 to 1. A paused viewer shows 1.
    pub(crate) progress: f64,
    /// What the user points at, in the world.
    pub(crate) pointer: Option<Point>,
}

impl<'a, G: Game> Scene<'a, G> {
    pub(super) fn new(timeline: &'a Timeline<G>, progress: f64, pointer: Option<Point>) -> Self {
        Self::of(timeline.recent(), timeline.turn(), progress, pointer)
    }

    pub(crate) fn of(recent: &'a [Moment<G>], turn: u32, progress: f64, pointer: Option<Point>) -> Self {
        Self { recent, turn, progress, pointer }
    }

    /// The end of a turn.
    #[cfg(test)]
    pub(super) fn still(recent: &'a [Moment<G>], turn: u32) -> Self {
        Self { recent, turn, progress: 1.0, pointer: None }
    }

    /// A clock for idle animation, in turns.
    pub(crate) fn time(&self) -> f64 {
        f64::from(self.turn) + self.progress
    }

    /// The moment that ended `turns` before this turn's end, or the oldest one held.
    pub(crate) fn ago(&self, turns: usize) -> &'a Moment<G> {
        &self.recent[turns.min(self.recent.len() - 1)]
    }

    pub(crate) fn before(&self) -> &'a G {
        &self.ago(1).game
    }

    pub(crate) fn after(&self) -> &'a G {
        &self.ago(0).game
    }

    /// This turn's events.
    pub(crate) fn events(&self) -> &'a [G::Event] {
        self.ago(0).events.happened()
    }

    /// The events of this turn and earlier ones, oldest first, each with the time since its turn began.
    pub(crate) fn aged_events(&self) -> impl Iterator<Item = (f64, &'a G::Event)> {
        self.recent.iter().enumerate().rev().flat_map(|(turns, moment)| {
            let age = turns as f64 + self.progress;
            moment.events.happened().iter().map(move |event| (age, event))
        })
    }
}
