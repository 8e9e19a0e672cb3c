use fuelpit_catalog::{Entry, Visitor};
use fuelpit_core::replay::{Playback, Replay, ReplayError};
use fuelpit_core::{Events, Game, Seat, StateHash};

/// How a match went, whatever its seed was.
pub(super) struct Course {
    /// The same for two matches that were the same game. A state's own hash would not do: it covers the generator,
    /// which differs from seed to seed even in a game that never draws from it.
    pub(super) fingerprint: StateHash,
    pub(super) map: Option<String>,
}

impl Course {
    pub(super) fn of(game: &Entry, replay: &Replay) -> Result<Self, ReplayError> {
        struct Trace<'a>(&'a Replay);

        impl Visitor for Trace<'_> {
            type Output = Result<Course, ReplayError>;

            fn visit<G: Game>(self) -> Self::Output {
                let Self(replay) = self;
                let (mut playback, mut events) = (Playback::<G>::new(replay)?, Events::refusals_only());
                let start = playback.game();
                let (map, mut fingerprint) = (start.map_name(), StateHash::of(&start.briefing(Seat(0), &G::FUEL)));
                while let Some(actions) = playback.advance(replay, &mut events)? {
                    fingerprint = StateHash::of(&(fingerprint, actions));
                }
                let end = playback.game();
                Ok(Course { fingerprint: StateHash::of(&(fingerprint, end.view(Seat(0)), end.outcome())), map })
            }
        }

        game.visit(Trace(replay))
    }
}
