//! Adds up the meetings, and ranks the players by what their format values.

use serde::{Deserialize, Serialize};

use super::desk::rounded;
use super::progress::meetings;
use super::{Desk, Stage};
use crate::Player;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub player: Player,
    /// Rank 1 is best, and ties share a rank.
    pub rank: u32,
    pub points: f64,
    /// As named by [`Format::tie_breaks`](crate::Format::tie_breaks). More is better.
    pub tie_breaks: Vec<f64>,
    /// Against each opponent in each match, or on each seed if players are alone. Byes and forfeits are not counted.
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The total of the game's own scores.
    pub score: i64,
    pub withdrawn: bool,
}

/// What a format makes of one player.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Merit {
    Points(f64, Vec<f64>),
    /// In a knockout, only the round that a player went out in counts.
    Lasted(u32),
}

pub(super) fn rank(desk: &Desk, stages: &[Stage], merits: &[Merit]) -> Vec<Standing> {
    let mut standings = records(desk, stages);
    let mut keys = Vec::new();
    for (standing, merit) in standings.iter_mut().zip(merits) {
        let key = match merit {
            Merit::Lasted(round) => vec![f64::from(*round)],
            Merit::Points(points, tie_breaks) => {
                standing.points = rounded(*points);
                standing.tie_breaks = tie_breaks.iter().copied().map(rounded).collect();
                [&[standing.points], &standing.tie_breaks[..]].concat()
            }
        };
        keys.push((!standing.withdrawn, key));
    }

    standings.sort_by(|a, b| keys[b.player].partial_cmp(&keys[a.player]).expect("points are finite"));
    let mut rank = 1;
    for level in standings.chunk_by_mut(|a, b| keys[a.player] == keys[b.player]) {
        level.iter_mut().for_each(|standing| standing.rank = rank);
        rank += level.len() as u32;
    }
    standings
}

/// By player, and not yet ranked.
fn records(desk: &Desk, stages: &[Stage]) -> Vec<Standing> {
    let record = |((player, points), score)| Standing {
        player,
        points,
        score,
        withdrawn: desk.has_withdrawn(player),
        ..Standing::default()
    };
    let totals = points(desk, stages).into_iter().enumerate().zip(scores(desk, stages));
    let mut standings: Vec<Standing> = totals.map(record).collect();
    for meeting in meetings(stages) {
        let present = meeting.present();
        for ranks in &meeting.rankings {
            for (&player, rank) in present.iter().zip(ranks) {
                let count = |order| ranks.iter().filter(|&other| rank.cmp(other) == order).count() as u32;
                standings[player].wins += count(std::cmp::Ordering::Less);
                standings[player].draws += count(std::cmp::Ordering::Equal) - 1;
                standings[player].losses += count(std::cmp::Ordering::Greater);
            }
        }
    }
    standings
}

/// By player.
pub(super) fn points(desk: &Desk, stages: &[Stage]) -> Vec<f64> {
    let mut points = vec![0.0; desk.plan.players];
    for slot in meetings(stages).flat_map(|meeting| &meeting.slots) {
        if let Some(player) = slot.player {
            points[player] = rounded(points[player] + slot.points);
        }
    }
    points
}

/// By player.
pub(super) fn scores(desk: &Desk, stages: &[Stage]) -> Vec<i64> {
    let mut scores = vec![0_i64; desk.plan.players];
    for (player, score) in meetings(stages).flat_map(|meeting| meeting.scores()) {
        scores[player] = scores[player].saturating_add(score);
    }
    scores
}

/// By player: the points that it took from each opponent, times what `worth(player, opponent)` makes of them.
pub(super) fn weighted_points(desk: &Desk, stages: &[Stage], worth: impl Fn(Player, Player) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; desk.plan.players];
    for ([player, opponent], taken) in meetings(stages).flat_map(|meeting| meeting.duels()) {
        sums[player] += taken * worth(player, opponent);
    }
    sums
}
