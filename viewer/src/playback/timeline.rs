use fuelpit_core::replay::{Playback, Replay, ReplayError};
use fuelpit_core::{Events, Game, Seat, StateHash};

/// The work between two keyframes, and so about the most that a seek repeats. Going by the clock suits a slow game
/// and a slow phone alike.
const KEYFRAME_MS: f64 = 4.0;
/// A keyframe may be large, so however slow turns are, they do not each get one.
const FEWEST_TURNS_APART: u32 = 8;
/// Some browsers blur their clocks.
const MOST_TURNS_APART: u32 = 1024;

/// A state, and the events of the turn that led to it.
pub(crate) struct Moment<G: Game> {
    pub(crate) game: G,
    pub(crate) events: Events<G::Event>,
}

/// What came of playing a whole replay.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// That of the last state computed.
    pub(crate) hash: StateHash,
    pub(crate) mismatch: Option<ReplayError>,
}

/// Reaches any turn of a replay in a bounded number of steps. Always pass it the replay that it was made from.
pub(crate) struct Timeline<G: Game> {
    /// In order, from turn 0.
    keyframes: Vec<Playback<G>>,
    /// Goes ahead through the replay, once, and checks it.
    scout: Playback<G>,
    /// What the scout has spent since the last keyframe.
    work_ms: f64,
    /// The last turn that a recorded hash vouches for.
    checked: u32,
    cursor: Playback<G>,
    /// The cursor's moment, then up to `memory` earlier ones. Never empty.
    recent: Vec<Moment<G>>,
    /// Those of the cursor's turn.
    actions: Vec<G::Action>,
    memory: u32,
}

/// Is shown each turn's number, the state after it, and its events.
pub(crate) type Observer<'a, G> = dyn FnMut(u32, &G, &Events<<G as Game>::Event>) + 'a;

impl<G: Game> Timeline<G> {
    pub(crate) fn new(replay: &Replay, memory: u32) -> Result<Self, ReplayError> {
        let cursor = Playback::<G>::new(replay)?;
        let (keyframes, recent) = (vec![cursor.clone()], vec![Moment::without_events(&cursor)]);
        let scout = cursor.clone();
        Ok(Self { keyframes, scout, work_ms: 0.0, checked: 0, cursor, recent, actions: Vec::new(), memory })
    }

    #[cfg(test)]
    pub(crate) fn checked_whole(replay: &Replay, memory: u32) -> Self {
        let mut timeline = Self::new(replay, memory).unwrap();
        timeline.check(replay, &|| 0.0, f64::INFINITY, &mut |_, _, _| {});
        timeline
    }

    /// Checks on until `clock`, which counts milliseconds, passes `deadline`. Call it until it gives a verdict.
    pub(crate) fn check(
        &mut self,
        replay: &Replay,
        clock: &dyn Fn() -> f64,
        deadline: f64,
        observe: &mut Observer<G>,
    ) -> Option<Verdict> {
        let (mut events, mut now) = (Events::recording(), clock());
        loop {
            match self.scout.advance(replay, &mut events) {
                Ok(Some(_)) => {}
                end => return Some(Verdict { hash: StateHash::of(self.scout.game()), mismatch: end.err() }),
            }
            let turn = self.scout.turn();
            observe(turn, self.scout.game(), &events);
            if turn.is_multiple_of(replay.header.span) || turn == replay.header.turns {
                self.checked = turn;
            }
            if turn.is_multiple_of(FEWEST_TURNS_APART) {
                let before = std::mem::replace(&mut now, clock());
                self.work_ms += now - before;
                if self.work_ms >= KEYFRAME_MS || turn.is_multiple_of(MOST_TURNS_APART) {
                    self.keyframes.push(self.scout.clone());
                    self.work_ms = 0.0;
                }
                if now >= deadline {
                    return None;
                }
            }
        }
    }

    pub(crate) fn checked(&self) -> u32 {
        self.checked
    }

    /// Stops at the last checked turn.
    pub(crate) fn seek(&mut self, replay: &Replay, turn: u32) {
        let turn = turn.min(self.checked);
        let oldest = turn.saturating_sub(self.memory);
        // A keyframe has no events, so it must lie before the oldest moment to keep.
        let keyframe = latest(&self.keyframes, oldest.saturating_sub(1));
        if !(keyframe.turn()..=turn).contains(&self.cursor.turn()) {
            self.cursor = keyframe.clone();
            self.recent = vec![Moment::without_events(keyframe)];
        }
        while self.cursor.turn() < turn {
            let mut events = Events::recording();
            let Ok(Some(actions)) = self.cursor.advance(replay, &mut events) else { break };
            self.actions = actions;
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

    /// What a seat played in the current turn, if that was its move.
    pub(crate) fn action(&self, seat: Seat) -> Option<&G::Action> {
        self.actions.get(self.recent.get(1)?.game.to_move().iter().position(|mover| mover == seat)?)
    }

    /// The state after a checked turn. The current turn stays as it is.
    pub(crate) fn state(&self, replay: &Replay, turn: u32) -> G {
        let (mut playback, mut events) = (latest(&self.keyframes, turn).clone(), Events::refusals_only());
        while playback.turn() < turn && matches!(playback.advance(replay, &mut events), Ok(Some(_))) {}
        playback.game().clone()
    }

    /// The current moment, then earlier ones.
    pub(crate) fn recent(&self) -> &[Moment<G>] {
        &self.recent
    }
}

fn latest<G: Game>(keyframes: &[Playback<G>], turn: u32) -> &Playback<G> {
    &keyframes[keyframes.partition_point(|keyframe| keyframe.turn() <= turn) - 1]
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
        let (mut timeline, clock) = (Timeline::new(replay, MEMORY).unwrap(), ticking_clock());
        loop {
            if let Some(verdict) = timeline.check(replay, &clock, clock() + 10.0, &mut |_, _, _| {}) {
                return (timeline, verdict);
            }
        }
    }

    /// Each look at it takes a millisecond.
    fn ticking_clock() -> impl Fn() -> f64 {
        let now = std::cell::Cell::new(0.0);
        move || now.replace(now.get() + 1.0)
    }

    #[test]
    fn the_start_can_be_watched_before_the_rest_is_checked() {
        let replay = golden();
        let mut timeline = Timeline::<Miners>::new(&replay, MEMORY).unwrap();
        assert_eq!(timeline.check(&replay, &ticking_clock(), 5.0, &mut |_, _, _| {}), None);
        timeline.seek(&replay, u32::MAX);
        assert_eq!(timeline.turn(), 5 * FEWEST_TURNS_APART);
    }

    #[test]
    fn seeking_in_any_order_gives_the_moments_of_straight_playback() {
        let replay = golden();
        let (mut playback, mut events) = (Playback::<Miners>::new(&replay).unwrap(), Events::recording());
        let mut straight = vec![(StateHash::of(playback.game()), Vec::new())];
        let mut played = vec![None];
        while let Some(mut actions) = playback.advance(&replay, &mut events).unwrap() {
            played.push(actions.pop());
            straight.push((StateHash::of(playback.game()), events.happened().to_vec()));
        }

        let (mut timeline, verdict) = open(&replay);
        assert_eq!(verdict, Verdict { hash: replay.header.hash, mismatch: None });
        let turns = replay.header.turns;
        let leaps = (0..200).map(|leap| leap * leap % turns);
        for turn in (0..=turns).chain((0..=turns).rev()).chain(leaps) {
            timeline.seek(&replay, turn);
            let seen = timeline.recent().iter().map(|at| (StateHash::of(&at.game), at.events.happened().to_vec()));
            let expected = straight[..=turn as usize].iter().rev().take(MEMORY as usize + 1).cloned();
            assert!(seen.eq(expected), "turn {turn}");
            assert_eq!(timeline.action(Seat(1)), played[turn as usize].as_ref());
            assert_eq!(StateHash::of(&timeline.state(&replay, turn)), straight[turn as usize].0);
        }
    }

    #[test]
    fn no_turn_after_the_last_good_hash_can_be_reached() {
        let mut replay = golden();
        let span = replay.header.span;
        replay.spans.swap(5, 6);
        let (mut timeline, verdict) = open(&replay);
        assert_eq!((timeline.checked(), verdict.mismatch), (5 * span, Some(ReplayError::HashMismatch(6 * span))));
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
