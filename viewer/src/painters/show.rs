//! Joins a replay to its painter and hides the game's type, so that there is one shell for all games.

use fuelpit_core::replay::{MatchResult, Replay, ReplayError};
use fuelpit_core::text::inert;
use fuelpit_core::{Game, Seat};

use super::{Headline, Inspection, LegendKey, Painter, Scene, Weight};
use crate::canvas::{Pen, Point, Rect};
use crate::playback::{Pace, Series, Timeline, Verdict, sample_stride};

pub(crate) struct Show {
    pub(crate) programme: Programme,
    board: Box<dyn Board>,
}

/// The facts about a match that hold at every turn. None comes from past the last verified turn.
pub(crate) struct Programme {
    pub(crate) replay: Replay,
    pub(crate) verdict: Verdict,
    /// With names and fault messages that are safe to show.
    pub(crate) result: MatchResult,
    pub(crate) title: &'static str,
    pub(crate) score_title: &'static str,
    pub(crate) world: Rect,
    pub(crate) pace: Pace,
    pub(crate) legend: &'static [LegendKey],
    /// By seat.
    pub(crate) scores: Vec<Series>,
    /// In order of turn, faults included.
    pub(crate) headlines: Vec<(u32, Headline)>,
}

/// A painter at one turn of its match.
pub(crate) trait Board {
    fn seek(&mut self, replay: &Replay, turn: u32);
    fn paint(&mut self, pen: &Pen, progress: f64, pointer: Option<Point>);
    fn inspect(&self, progress: f64, pointer: Option<Point>) -> Option<Inspection>;
    fn locate(&self, point: [f32; 2]) -> Point;
    fn score(&self, seat: Seat) -> i64;
    fn status(&self, seat: Seat) -> String;
}

impl Show {
    pub(super) fn new<P: Painter>(replay: Replay) -> Result<Self, ReplayError> {
        let stride = sample_stride(replay.header.turns);
        let mut scores = vec![Series::new(); replay.header.seats.len()];
        let mut headlines = Vec::new();
        let mut pace = Pace::new(P::turns_per_second(replay.header.seats.len()));
        let (timeline, verdict) = Timeline::<P::Game>::new(&replay, P::MEMORY, |turn, game, events| {
            headlines.extend(P::headlines(game, events).into_iter().map(|headline| (turn, headline)));
            if let Some(motion) = P::slow_motion(game, events) {
                pace.slow_down(turn, motion);
            }
            if turn.is_multiple_of(stride) || turn == replay.header.turns {
                for (series, seat) in scores.iter_mut().zip(0..) {
                    series.push((turn, game.score(Seat(seat)) as f64));
                }
            }
        })?;

        let result = inert_result(&replay);
        headlines.extend(fault_headlines(&result));
        headlines.retain(|&(turn, _)| turn <= verdict.turns);
        headlines.sort_by_key(|&(turn, _)| turn);
        scores.iter_mut().for_each(|series| series.retain(|&(turn, _)| turn <= verdict.turns));
        let programme = Programme {
            replay,
            verdict,
            title: P::Game::TITLE,
            score_title: P::SCORE,
            world: P::world(timeline.game()),
            pace,
            legend: P::LEGEND,
            scores,
            headlines,
            result,
        };
        Ok(Self { programme, board: Box::new(Easel { painter: P::default(), timeline }) })
    }

    pub(crate) fn at(&mut self, turn: u32) -> (&Programme, &mut dyn Board) {
        self.board.seek(&self.programme.replay, turn);
        (&self.programme, &mut *self.board)
    }
}

impl Programme {
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.result.seats.len() as u8).map(Seat)
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        &self.result.seats[seat.index()].name
    }

    /// Those who rank first, if anyone ranks lower.
    pub(crate) fn winners(&self) -> Vec<Seat> {
        if self.result.seats.iter().all(|seat| seat.won == Some(true)) {
            return self.seats().collect();
        }
        let (first, rest): (Vec<_>, Vec<_>) = self.seats().partition(|seat| self.result.seats[seat.index()].rank == 1);
        if rest.is_empty() { Vec::new() } else { first }
    }
}

fn inert_result(replay: &Replay) -> MatchResult {
    let mut result = replay.result();
    result.remark = result.remark.as_deref().map(inert);
    for seat in &mut result.seats {
        seat.name = inert(&seat.name);
        seat.faults.iter_mut().for_each(|fault| fault.message = inert(&fault.message));
    }
    result
}

fn fault_headlines(result: &MatchResult) -> impl Iterator<Item = (u32, Headline)> {
    result.seats.iter().zip(0..).flat_map(|(record, seat)| {
        record.faults.iter().map(move |fault| {
            let text = fault.message.lines().next().unwrap_or_default().to_owned();
            (fault.turn, Headline { seat: Seat(seat), text, weight: Weight::Fault })
        })
    })
}

struct Easel<P: Painter> {
    painter: P,
    timeline: Timeline<P::Game>,
}

impl<P: Painter> Board for Easel<P> {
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
}

#[cfg(test)]
mod tests {
    use fuelpit_core::FaultKind;
    use fuelpit_core::replay::Fault;

    use super::*;
    use crate::painters::open;
    use crate::playback::{GOLDEN_FILE, golden};

    fn programme_of(change: impl FnOnce(&mut Replay)) -> Result<Programme, ReplayError> {
        let mut replay = golden();
        change(&mut replay);
        open(&replay.to_bytes()).map(|show| show.programme)
    }

    #[test]
    fn a_file_that_does_not_open_says_why() {
        assert_eq!(open(b"<html>").err(), Some(ReplayError::NotAReplay));
        assert_eq!(open(&GOLDEN_FILE[..100]).err(), Some(ReplayError::CutShort));
        let unknown = programme_of(|replay| replay.header.rules = "miners@99".into());
        assert_eq!(unknown.err(), Some(ReplayError::UnknownRules("miners@99".into())));
    }

    #[test]
    fn charts_and_headlines_end_where_a_mismatch_begins() {
        let programme = programme_of(|replay| replay.spans.swap(5, 6)).unwrap();
        let last = programme.verdict.turns;
        assert!(programme.scores.iter().all(|series| series.last().unwrap().0 == last));
        assert!(programme.headlines.iter().all(|&(turn, _)| turn <= last));
    }

    #[test]
    fn names_cannot_reorder_the_text_around_them() {
        let programme = programme_of(|replay| replay.header.seats[0].result.name = "a\u{202e}b".into()).unwrap();
        assert_eq!(programme.name(Seat(0)), "a\\u{202e}b");
    }

    #[test]
    fn a_faults_headline_is_the_first_line_of_its_message() {
        let mut result = golden().result();
        result.seats[1].faults = vec![Fault { turn: 7, kind: FaultKind::Trap, message: "trapped\nin main".into() }];
        let headline = Headline { seat: Seat(1), text: "trapped".into(), weight: Weight::Fault };
        assert_eq!(fault_headlines(&result).last(), Some((7, headline)));
    }
}
