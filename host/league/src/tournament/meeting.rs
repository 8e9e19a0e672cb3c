//! A meeting is some players at one table in one round. Every format is a way to choose meetings.

use fuelpit_core::Seed;
use serde::Serialize;

use super::{MatchId, MeetingId};
use crate::bout::half_points;
use crate::{Played, Player};

#[derive(Clone, Debug, PartialEq)]
pub struct Meeting {
    pub id: MeetingId,
    pub slots: Vec<Slot>,
    /// Those known so far. No other meeting has their seeds.
    pub fixtures: Vec<Fixture>,
    /// `None` until the meeting is over.
    pub verdict: Option<Verdict>,
    /// `None` too if it ended level, or if nobody was left to win it.
    pub winner: Option<Player>,
    /// Each ranks the players who have not forfeited, in the order of their slots.
    pub(super) rankings: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// `None` while its source is undecided, and in the empty half of a bye.
    pub player: Option<Player>,
    /// The line that leads here in a bracket.
    pub source: Option<Source>,
    pub points: f64,
    pub forfeited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Winner(MeetingId),
    Loser(MeetingId),
}

/// What ended a meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Played,
    Bye,
    Forfeit,
    /// It stayed level on points, and the total of the game's scores decided.
    Score,
    Lots,
}

/// One match of a meeting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub id: MatchId,
    pub seed: Seed,
    /// By seat.
    pub lineup: Vec<Player>,
    pub outcome: Option<Played>,
}

impl Meeting {
    pub fn players(&self) -> impl Iterator<Item = Player> {
        self.slots.iter().filter_map(|slot| slot.player)
    }

    /// The players who have not forfeited.
    pub(super) fn present(&self) -> Vec<Player> {
        self.slots.iter().filter(|slot| !slot.forfeited).filter_map(|slot| slot.player).collect()
    }

    /// The game's score in each seat of each finished match.
    pub(super) fn scores(&self) -> impl Iterator<Item = (Player, i64)> {
        let finished = self.fixtures.iter().filter_map(|fixture| Some((fixture, fixture.outcome.as_ref()?)));
        finished.flat_map(|(fixture, played)| fixture.lineup.iter().copied().zip(played.scores.iter().copied()))
    }

    /// The points that each player has taken from each other one, as `([player, opponent], points)`.
    pub(super) fn duels(&self) -> Vec<([Player; 2], f64)> {
        if let [Slot { player: Some(a), points: of_a, .. }, Slot { player: Some(b), points: of_b, .. }] = self.slots[..]
        {
            return vec![([a, b], of_a), ([b, a], of_b)];
        }
        let present = self.present();
        let taken = |a: usize, b: usize| self.rankings.iter().map(|ranks| half_points(ranks[a], ranks[b])).sum::<u32>();
        let places = (0..present.len()).flat_map(|a| (0..present.len()).map(move |b| (a, b))).filter(|(a, b)| a != b);
        places.map(|(a, b)| ([present[a], present[b]], f64::from(taken(a, b)) / 2.0)).collect()
    }

    pub(super) fn is_played(&self) -> bool {
        self.fixtures.iter().all(|fixture| fixture.outcome.is_some())
    }

    /// The player who has more of something than any other.
    pub(super) fn best_by<T: PartialOrd>(&self, merit: impl Fn(&Slot) -> T) -> Option<Player> {
        let present = || self.slots.iter().filter(|slot| !slot.forfeited);
        let best = present().reduce(|best, slot| if merit(slot) > merit(best) { slot } else { best })?;
        best.player.filter(|_| present().filter(|slot| merit(slot) == merit(best)).count() == 1)
    }
}
