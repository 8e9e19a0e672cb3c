//! Joins a replay to its painter and hides the game's type, so that there is one shell for all games.

use fuelpit_core::replay::{Replay, ReplayError};
use fuelpit_core::{Game, Seat, settings};

use super::programme::inert_result;
use super::{Inspection, Painter, Programme, Scene};
use crate::canvas::{Pen, Point};
use crate::playback::{Letter, Pace, Timeline, sample_stride};

pub(crate) struct Show {
    pub(crate) programme: Programme,
    board: Box<dyn Board>,
    /// The file, if it has journals that have not been read.
    pub(super) unread: Option<Vec<u8>>,
}

/// A painter at one turn of its match.
pub(crate) trait Board {
    fn check(&mut self, programme: &mut Programme, clock: &dyn Fn() -> f64, deadline: f64);
    fn seek(&mut self, replay: &Replay, turn: u32);
    fn paint(&mut self, pen: &Pen, progress: f64, pointer: Option<Point>);
    fn inspect(&self, progress: f64, pointer: Option<Point>) -> Option<Inspection>;
    fn locate(&self, point: [f32; 2]) -> Point;
    fn score(&self, seat: Seat) -> i64;
    fn status(&self, seat: Seat) -> String;
    fn documents(&self, programme: &Programme, seat: Seat, letter: Letter, is_packed: bool) -> Vec<String>;
    /// What the seat played, as a JSON reply, and whether that is the default action. `None` if it did not move.
    fn action(&self, seat: Seat) -> Option<(String, bool)>;
    fn refusals(&self, seat: Seat) -> Vec<&str>;
}

impl Show {
    pub(super) fn new<P: Painter>(replay: Replay) -> Result<Self, ReplayError> {
        let timeline = Timeline::<P::Game>::new(&replay, P::MEMORY)?;
        let (seats, start) = (replay.header.seats.len(), timeline.game());
        let programme = Programme {
            budget: settings::resolve::<P::Game>(&replay.header.settings).map_err(ReplayError::Settings)?.fuel,
            checked: 0,
            verdict: None,
            result: inert_result(&replay),
            title: P::Game::TITLE,
            score_title: P::SCORE,
            world: P::world(start),
            pace: Pace::new(P::turns_per_second(seats)),
            legend: P::LEGEND,
            scores: (0..seats as u8).map(|seat| vec![(0, start.score(Seat(seat)) as f64)]).collect(),
            headlines: Vec::new(),
            refusals: vec![Vec::new(); seats],
            replay,
        };
        Ok(Self { programme, board: Box::new(Easel { painter: P::default(), timeline }), unread: None })
    }

    /// Checks more of the replay, until the programme has its verdict or `clock` passes `deadline`.
    pub(crate) fn check(&mut self, clock: &dyn Fn() -> f64, deadline: f64) {
        if self.programme.verdict.is_none() {
            self.board.check(&mut self.programme, clock, deadline);
        }
    }

    /// Checks no further than it takes to show `turn`.
    pub(crate) fn check_to(&mut self, turn: u32, clock: &dyn Fn() -> f64, deadline: f64) {
        while self.programme.checked < turn && self.programme.verdict.is_none() && clock() < deadline {
            self.check(clock, f64::NEG_INFINITY);
        }
    }

    pub(crate) fn has_unread_journals(&self) -> bool {
        self.unread.is_some()
    }

    pub(crate) fn read_journals(&mut self) -> Result<(), ReplayError> {
        if let Some(file) = self.unread.take() {
            self.programme.replay.journals = Replay::from_bytes(&file)?.journals;
            // Its faults now have their details.
            self.programme.result = inert_result(&self.programme.replay);
        }
        Ok(())
    }

    pub(crate) fn at(&mut self, turn: u32) -> (&Programme, &mut dyn Board) {
        self.board.seek(&self.programme.replay, turn);
        (&self.programme, &mut *self.board)
    }
}

struct Easel<P: Painter> {
    painter: P,
    timeline: Timeline<P::Game>,
}

impl<P: Painter> Board for Easel<P> {
    fn check(&mut self, programme: &mut Programme, clock: &dyn Fn() -> f64, deadline: f64) {
        let Programme { replay, pace, scores, headlines, refusals, .. } = programme;
        let stride = sample_stride(replay.header.turns);
        let verdict = self.timeline.check(replay, clock, deadline, &mut |turn, game, events| {
            headlines.extend(P::headlines(game, events.happened()).into_iter().map(|headline| (turn, headline)));
            if let Some(motion) = P::slow_motion(game, events.happened()) {
                pace.slow_down(turn, motion);
            }
            if turn.is_multiple_of(stride) || turn == replay.header.turns {
                for (series, seat) in scores.iter_mut().zip(0..) {
                    series.push((turn, game.score(Seat(seat)) as f64));
                }
            }
            for refusal in events.refusals() {
                let turns = &mut refusals[refusal.seat.index()];
                if turns.last() != Some(&turn) {
                    turns.push(turn);
                }
            }
        });
        programme.checked = self.timeline.checked();
        if let Some(verdict) = verdict {
            programme.conclude(verdict);
        }
    }

    fn seek(&mut self, replay: &Replay, turn: u32) {
        self.timeline.seek(replay, turn);
    }

    fn paint(&mut self, pen: &Pen, progress: f64, pointer: Option<Point>) {
        self.painter.paint(pen, &Scene::new(&self.timeline, progress, pointer));
    }

    fn inspect(&self, progress: f64, pointer: Option<Point>) -> Option<Inspection> {
        P::inspect(&Scene::new(&self.timeline, progress, pointer))
    }

    fn locate(&self, point: [f32; 2]) -> Point {
        P::locate(self.timeline.game(), point)
    }

    fn score(&self, seat: Seat) -> i64 {
        self.timeline.game().score(seat)
    }

    fn status(&self, seat: Seat) -> String {
        P::status(self.timeline.game(), seat)
    }

    fn documents(&self, programme: &Programme, seat: Seat, letter: Letter, is_packed: bool) -> Vec<String> {
        letter.documents(&self.timeline, &programme.replay, &programme.budget, seat, is_packed).unwrap_or_default()
    }

    fn action(&self, seat: Seat) -> Option<(String, bool)> {
        let action = self.timeline.action(seat)?;
        Some((P::Game::action_to_json(action).to_string(), *action == Default::default()))
    }

    fn refusals(&self, seat: Seat) -> Vec<&str> {
        let refusals = self.timeline.recent()[0].events.refusals();
        refusals.iter().filter(|refusal| refusal.seat == seat).map(|refusal| refusal.reason.as_str()).collect()
    }
}
