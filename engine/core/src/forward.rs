use crate::{Events, Game, Rng, Seat};

/// A game that can be rebuilt from what one seat is told, and then played on with the referee's own rules.
///
/// What no message tells, such as the dice to come, is sampled. A bot can thus explore possible futures, but cannot
/// foresee the real one. A clone meets the same luck as its original; a [`fork`](Self::fork) does not.
pub trait ForwardModel: Game {
    /// The state that a view shows, with all that is hidden drawn from `rng`.
    ///
    /// # Panics
    /// It may, now or in a later step, unless the view came from the arena and `briefing` was the last one before it.
    fn from_view(briefing: &Self::Briefing, view: &Self::View, rng: &mut Rng) -> Self;

    /// As [`from_view`](Self::from_view) with the same briefing, but cheaper, since that is not read again.
    fn restore(&mut self, view: &Self::View, rng: &mut Rng);

    /// Draws all that is hidden afresh. No view changes.
    fn resample(&mut self, rng: &mut Rng);

    /// Takes over what is hidden in another state, and nothing else. Tests give a model the real generator with it.
    #[doc(hidden)]
    fn copy_hidden(&mut self, real: &Self);

    /// A copy with luck of its own.
    #[must_use]
    fn fork(&self, rng: &mut Rng) -> Self {
        let mut fork = self.clone();
        fork.resample(rng);
        fork
    }

    /// Plays one turn, asking `action_of` for each seat that moves in it. It does nothing once the game is over.
    fn advance(&mut self, mut action_of: impl FnMut(&Self, Seat) -> Self::Action) {
        if self.outcome().is_none() {
            let actions: Vec<_> = self.to_move().iter().map(|seat| action_of(self, seat)).collect();
            self.step(&actions, &mut Events::refusals_only());
        }
    }
}
