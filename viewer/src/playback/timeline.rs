use fuelpit_core::replay::{Playback, Replay, ReplayError};
use fuelpit_core::{Events, Game, StateHash};

const MAX_KEYFRAMES: u32 = 128;
const MIN_STRIDE: u32 = 8;

/// A state, and the events of the turn that led to it.
pub(crate) struct Moment<G: Game> {
    pub(crate) game: G,
    pub(crate) events: Events<G::Event>,
}

/// What came of playing a whole replay.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// The last turn that a recorded hash vouches for.
    pub(crate) turns: u32,
    /// That of the last state computed.
    pub(crate) hash: StateHash,
    pub(crate) mismatch: Option<ReplayError>,
}

/// Reaches any turn of a replay in a bounded number of steps. Always pass it the replay that it was made from.
pub(crate) struct Timeline<G: Game> {
    /// One every `stride` turns, from turn 0.
    keyframes: Vec<Playback<G>>,
    stride: u32,
    turns: u32,
    cursor: Playback<G>,
    /// The cursor's moment, then up to `memory` earlier ones. Never empty.
    recent: Vec<Moment<G>>,
    memory: u32,
}

impl<G: Game> Timeline<G> {
    /// Plays and checks the whole replay, showing each state from the start to `observe`.
    pub(crate) fn new(
        replay: &Replay,
        memory: u32,
        mut observe: impl FnMut(u32, &G, &[G::Event]),
    ) -> Result<(Self, Verdict), ReplayError> {
        let header = &replay.header;
        let stride = header.turns.div_ceil(MAX_KEYFRAMES).max(MIN_STRIDE);
        let cursor = Playback::<G>::new(replay)?;
        let (mut playback, mut events) = (cursor.clone(), Events::recording());
        let (mut keyframes, mut turns) = (Vec::new(), 0);
        let mismatch = loop {
            let turn = playback.turn();
            observe(turn, playback.game(), events.happened());
            if turn.is_multiple_of(stride) {
                keyframes.push(playback.clone());
            }
            if turn.is_multiple_of(header.span) || turn == header.turns {
                turns = turn;
            }
            match playback.advance(replay, &mut events) {
                Ok(Some(_)) => {}
                end => break end.err(),
            }
        };
        let verdict = Verdict { turns, hash: StateHash::of(playback.game()), mismatch };
        let recent = vec![Moment::without_events(&cursor)];
        Ok((Self { keyframes, stride, turns, cursor, recent, memory }, verdict))
    }

    /// Stops at the last verified turn.
    pub(crate) fn seek(&mut self, replay: &Replay, turn: u32) {
        let turn = turn.min(self.turns);
        let oldest = turn.saturating_sub(self.memory);
        // A keyframe has no events, so it must lie before the oldest moment to keep.
        let keyframe = &self.keyframes[(oldest.saturating_sub(1) / self.stride) as usize];
        if !(keyframe.turn()..=turn).contains(&self.cursor.turn()) {
            self.cursor = keyframe.clone();
            self.recent = vec![Moment::without_events(keyframe)];
        }
        while self.cursor.turn() < turn {
            let mut events = Events::recording();
            if !matches!(self.cursor.advance(replay, &mut events), Ok(Some(_))) {
                break;
            }
            if self.cursor.turn() >= oldest {
                self.recent.insert(0, Moment { game: self.cursor.game().clone(), events });
            }
        }
        self.recent.truncate((turn - oldest) as usize + 1);
    }

    pub(crate) fn turn(&self) -> u32 {
        self.cursor.turn()
    }

    pub(crate) fn game(&self) -> &G {
        self.cursor.game()
    }

    /// The current moment, then earlier ones.
    pub(crate) fn recent(&self) -> &[Moment<G>] {
        &self.recent
    }
}

impl<G: Game> Moment<G> {
    fn without_events(playback: &Playback<G>) -> Self {
        Self { game: playback.game().clone(), events: Events::recording() }
    }
}

#[cfg(test)]
mod tests {
    use fuelpit_miners::Miners;

    use super::*;
    use crate::playback::golden;

    const MEMORY: u32 = 3;

    fn open(replay: &Replay) -> (Timeline<Miners>, Verdict) {
        Timeline::new(replay, MEMORY, |_, _, _| {}).unwrap()
    }

    #[test]
    fn seeking_in_any_order_gives_the_moments_of_straight_playback() {
        let replay = golden();
        let (mut playback, mut events) = (Playback::<Miners>::new(&replay).unwrap(), Events::recording());
        let mut straight = vec![(StateHash::of(playback.game()), Vec::new())];
        while playback.advance(&replay, &mut events).unwrap().is_some() {
            straight.push((StateHash::of(playback.game()), events.happened().to_vec()));
        }

        let (mut timeline, verdict) = open(&replay);
        assert_eq!(verdict, Verdict { turns: replay.header.turns, hash: replay.header.hash, mismatch: None });
        let leaps = (0..200).map(|leap| leap * leap % verdict.turns);
        for turn in (0..=verdict.turns).chain((0..=verdict.turns).rev()).chain(leaps) {
            timeline.seek(&replay, turn);
            let seen = timeline.recent().iter().map(|at| (StateHash::of(&at.game), at.events.happened().to_vec()));
            let expected = straight[..=turn as usize].iter().rev().take(MEMORY as usize + 1).cloned();
            assert!(seen.eq(expected), "turn {turn}");
        }
    }

    #[test]
    fn no_turn_after_the_last_good_hash_can_be_reached() {
        let mut replay = golden();
        let span = replay.header.span;
        replay.spans.swap(5, 6);
        let (mut timeline, verdict) = open(&replay);
        assert_eq!((verdict.turns, verdict.mismatch), (5 * span, Some(ReplayError::HashMismatch(6 * span))));
        timeline.seek(&replay, u32::MAX);
        assert_eq!(timeline.turn(), 5 * span);
    }

    #[test]
    fn the_hash_is_computed_and_not_copied_from_the_header() {
        let mut replay = golden();
        let truth = std::mem::replace(&mut replay.header.hash, StateHash::of(&"forged"));
        let (_, verdict) = open(&replay);
        assert_eq!(verdict.hash, truth);
        assert!(verdict.mismatch.is_some());
    }

    #[test]
    fn a_forged_result_is_a_mismatch() {
        let mut replay = golden();
        replay.header.seats[0].result.score += 1;
        assert_eq!(open(&replay).1.mismatch, Some(ReplayError::ResultMismatch));
    }
}
