//! One move as it plays out in time: a wind-up, a flight, an impact and its afterglow.

use fuelpit_mages::{Event, Mage, MageId, Mages, Spell};

use super::Scene;
use super::layout::Place;
use crate::canvas::ramp;

// In turns. A paused viewer shows the time 1, so that is when a move must be easiest to read.
pub(super) const RELEASE: f64 = 0.22;
pub(super) const IMPACT: f64 = 0.45;
pub(super) const GONE: f64 = 1.22;

#[derive(Clone, Copy)]
pub(super) struct Act<'a> {
    /// The game once the move has been made.
    pub(super) game: &'a Mages,
    pub(super) events: &'a [Event],
    /// The time since its turn began.
    pub(super) age: f64,
}

impl<'a> Act<'a> {
    pub(super) fn of(scene: &Scene<'a>, turns_ago: usize) -> Self {
        let moment = scene.ago(turns_ago);
        Self { game: &moment.game, events: moment.events.happened(), age: scene.progress + turns_ago as f64 }
    }

    pub(super) fn mover(&self) -> Option<MageId> {
        self.events.first().and_then(subject)
    }

    pub(super) fn spell(&self) -> Option<&'a Spell> {
        match self.events.first()? {
            Event::Cast { spell, .. } => self.game.book().spell(*spell),
            _ => None,
        }
    }

    /// Each mage that the spell flew at, once.
    pub(super) fn targets(&self) -> Vec<MageId> {
        let is_strike = |event: &&Event| {
            use Event::{Dodged, Healed, Hit, Shifted, Wasted};
            matches!(event, Wasted { .. } | Dodged { .. } | Hit { .. } | Healed { .. } | Shifted { .. })
        };
        let mut targets: Vec<MageId> = self.events.iter().filter(is_strike).filter_map(subject).collect();
        targets.dedup();
        targets
    }

    pub(super) fn events_of(&self, mage: MageId) -> impl Iterator<Item = &'a Event> + use<'a> {
        self.events.iter().filter(move |event| subject(event) == Some(mage))
    }

    pub(super) fn place(&self, mage: MageId) -> Place {
        Place::of(self.game, mage)
    }

    /// How much of the time from the impact to the end of the afterglow has passed.
    pub(super) fn aftermath(&self) -> f64 {
        ramp(self.age, IMPACT, GONE)
    }

    /// 1 from the impact to the end of the turn, and 0 before it and once the move is gone.
    pub(super) fn afterglow(&self) -> f64 {
        ramp(self.age, IMPACT, IMPACT + 0.02) * ramp(self.age, GONE, 1.0)
    }
}

/// The mage that an event is about.
pub(super) fn subject(event: &Event) -> Option<MageId> {
    match *event {
        Event::Mustered => None,
        Event::Passed { mage }
        | Event::Fumbled { mage, .. }
        | Event::Cast { mage, .. }
        | Event::Wasted { mage }
        | Event::Dodged { mage }
        | Event::Hit { mage, .. }
        | Event::Rebounded { mage, .. }
        | Event::Leeched { mage, .. }
        | Event::Healed { mage, .. }
        | Event::Shifted { mage, .. }
        | Event::Fainted { mage } => Some(mage),
    }
}

pub(super) fn find(game: &Mages, mage: MageId) -> Option<&Mage> {
    game.teams()[mage.seat.index()].get(usize::from(mage.slot))
}
