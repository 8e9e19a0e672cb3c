//! A tournament at one moment, laid out for a page to draw.

use serde::Serialize;

use super::desk::rounded;
use super::{Desk, Fixture, Meeting, MeetingId, Standing};
use crate::Player;

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// In the order of play. Swiss rounds, play-offs and a second final appear once they are drawn.
    pub stages: Vec<Stage>,
    /// Best first.
    pub standings: Vec<Standing>,
    pub finished: bool,
}

/// A round, which in a bracket is one column of one side.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub title: String,
    pub side: Side,
    /// Top to bottom.
    pub meetings: Vec<Meeting>,
}

/// The parts of a double-elimination bracket. Every other format has only `Main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Main,
    Winners,
    Losers,
    Final,
}

/// How a cross-table's row has done against its column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub points: f64,
    /// Their latest meeting.
    pub meeting: MeetingId,
}

impl Stage {
    pub(super) fn of_tables<T: AsRef<[Player]>>(desk: &Desk, round: u32, title: String, tables: &[T]) -> Self {
        let meet = |(table, players): (u32, &T)| desk.meet(MeetingId { round, table }, players.as_ref());
        Self { title, side: Side::Main, meetings: (1..).zip(tables).map(meet).collect() }
    }

    pub fn is_over(&self) -> bool {
        self.meetings.iter().all(|meeting| meeting.verdict.is_some())
    }
}

impl Progress {
    pub fn meetings(&self) -> impl Iterator<Item = &Meeting> {
        meetings(&self.stages)
    }

    /// Every match that counts and is known so far, in the order of play.
    pub fn fixtures(&self) -> impl Iterator<Item = &Fixture> {
        self.meetings().flat_map(|meeting| &meeting.fixtures)
    }

    /// The matches that can be played now, in any order. There are none only when the tournament is over.
    pub fn due(&self) -> impl Iterator<Item = &Fixture> {
        self.fixtures().filter(|fixture| fixture.outcome.is_none())
    }

    /// Rows and columns are in the order of the standings. A cell is empty until its two players have a result.
    pub fn cross_table(&self) -> Vec<Vec<Option<Cell>>> {
        let players = self.standings.len();
        let mut places = vec![0; players];
        for (place, standing) in self.standings.iter().enumerate() {
            places[standing.player] = place;
        }
        let mut table = vec![vec![None::<Cell>; players]; players];
        for meeting in self.meetings().filter(|meeting| meeting.verdict.is_some() || !meeting.rankings.is_empty()) {
            for ([player, opponent], points) in meeting.duels() {
                let cell = &mut table[places[player]][places[opponent]];
                let points = rounded(points + cell.map_or(0.0, |earlier| earlier.points));
                *cell = Some(Cell { points, meeting: meeting.id });
            }
        }
        table
    }
}

pub(super) fn meetings(stages: &[Stage]) -> impl Iterator<Item = &Meeting> {
    stages.iter().flat_map(|stage| &stage.meetings)
}
