//! From a bot's messages back to a game. Only the dice to come are hidden.

use std::sync::Arc;

use fuelpit_core::{ForwardModel, Rng};

use crate::{Briefing, Conquer, View};

impl ForwardModel for Conquer {
    fn from_view(Briefing { map, terms, .. }: &Briefing, view: &View, rng: &mut Rng) -> Self {
        let (fingerprint, map) = (map.fingerprint(), Arc::new(map.clone()));
        Self { position: view.clone(), dice: rng.fork(), fingerprint, map, terms: *terms }
    }

    fn restore(&mut self, view: &View, rng: &mut Rng) {
        self.position.clone_from(view);
        self.resample(rng);
    }

    fn resample(&mut self, rng: &mut Rng) {
        self.dice = rng.fork();
    }

    fn copy_hidden(&mut self, real: &Self) {
        self.dice.clone_from(&real.dice);
    }
}
