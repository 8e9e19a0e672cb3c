//! From a bot's messages back to a match. Only the generator is hidden.

use std::sync::Arc;

use fuelpit_core::{ForwardModel, Rng, StateHash};

use crate::{Archers, Briefing, View, World};

impl ForwardModel for Archers {
    fn from_view(Briefing { level, terms, .. }: &Briefing, view: &View, rng: &mut Rng) -> Self {
        let world = World::from_parts(view.clone(), rng.fork(), Arc::new(level.clone()), *terms);
        let mut game = Self { world, fingerprint: StateHash::of(level), was_survived: false };
        game.note_survival();
        game
    }

    fn restore(&mut self, view: &View, rng: &mut Rng) {
        self.world.restore(view);
        self.was_survived = false;
        self.note_survival();
        self.resample(rng);
    }

    fn resample(&mut self, rng: &mut Rng) {
        self.world.rng = rng.fork();
    }

    fn copy_hidden(&mut self, real: &Self) {
        self.world.rng.clone_from(&real.world.rng);
    }
}
