use super::recorder::{play_turn, standing};
use super::{Replay, ReplayError};
use crate::{Events, Game, Seat, StateHash, settings};

/// In bytes, and far more than a bot may reply. An action takes many times its packed size in memory.
const LONGEST_ACTION: usize = 1 << 20;

/// A position in a replay. Cloning it makes a keyframe.
///
/// It holds no reference, so that it can be stored beside its replay; always pass it the one that it started from.
#[derive(Clone)]
pub struct Playback<G> {
    game: G,
    turn: u32,
    /// Where the next turn's actions start.
    offset: usize,
}

impl<G: Game> Playback<G> {
    pub fn new(replay: &Replay) -> Result<Self, ReplayError> {
        let header = &replay.header;
        if header.rules != G::RULES.as_str() {
            return Err(ReplayError::UnknownRules(header.rules.clone()));
        }
        let settings = settings::resolve::<G>(&header.settings).map_err(ReplayError::Settings)?;
        let game = crate::start(&settings.game, header.seats.len(), header.seed).map_err(ReplayError::Settings)?;
        Ok(Self { game, turn: 0, offset: 0 })
    }

    /// Plays a whole replay, checking every hash and the result, and returns the final state.
    pub fn verify(replay: &Replay) -> Result<G, ReplayError> {
        let mut playback = Self::new(replay)?;
        let mut events = Events::refusals_only();
        while playback.advance(replay, &mut events)?.is_some() {}
        Ok(playback.game)
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of turns played so far.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Plays the next turn into `events` and returns its actions. At the end it checks the result and returns `None`.
    pub fn advance(
        &mut self,
        replay: &Replay,
        events: &mut Events<G::Event>,
    ) -> Result<Option<Vec<G::Action>>, ReplayError> {
        let header = &replay.header;
        events.clear();
        if self.turn == header.turns {
            return self.check_result(replay).map(|()| None);
        }
        if self.game.outcome().is_some() {
            return Err(ReplayError::ResultMismatch);
        }

        let actions = self.game.to_move().iter().map(|_| self.read_action(replay)).collect::<Result<Vec<_>, _>>()?;
        self.turn += 1;
        play_turn(&mut self.game, &header.seats, self.turn, &actions, events);

        if self.turn.is_multiple_of(header.span) || self.turn == header.turns {
            let recorded = replay.spans.get(((self.turn - 1) / header.span) as usize).map(|span| span.hash);
            if recorded != Some(StateHash::of(&self.game).0.to_le_bytes()) {
                return Err(ReplayError::HashMismatch(self.turn));
            }
        }
        Ok(Some(actions))
    }

    fn read_action(&mut self, replay: &Replay) -> Result<G::Action, ReplayError> {
        let ahead = &replay.actions[self.offset..replay.actions.len().min(self.offset + LONGEST_ACTION)];
        let (action, rest) =
            postcard::take_from_bytes(ahead).map_err(|_| ReplayError::Corrupt("an action cannot be read"))?;
        self.offset += ahead.len() - rest.len();
        Ok(action)
    }

    fn check_result(&self, replay: &Replay) -> Result<(), ReplayError> {
        let header = &replay.header;
        if StateHash::of(&self.game) != header.hash {
            return Err(ReplayError::HashMismatch(self.turn));
        }
        if self.offset != replay.actions.len() {
            return Err(ReplayError::Corrupt("it has actions after its last turn"));
        }
        let (ending, outcome) = standing(&self.game, header.seats.len());
        let recorded = header.seats.iter().map(|seat| (seat.result.rank, seat.result.score));
        let wins_agree = (0..).zip(&header.seats).all(|(seat, record)| record.result.won == self.game.won(Seat(seat)));
        let ends_alike =
            ending == header.ending && wins_agree && header.remark.is_some() == self.game.remark().is_some();
        if !ends_alike || !recorded.eq(outcome.ranks.into_iter().zip(outcome.scores)) {
            return Err(ReplayError::ResultMismatch);
        }
        Ok(())
    }
}
