//! The formats in which everyone is compared with everyone, and every match is known from the start.

use super::standings::{self, Merit, weighted_points};
use super::{Desk, Stage};
use crate::Player;

pub(super) fn play(desk: &Desk) -> (Vec<Stage>, Vec<Merit>) {
    let players = desk.plan.players;
    let stage =
        |round: usize| Stage::of_tables(desk, round as u32 + 1, format!("Round {}", round + 1), &pairs(players, round));
    let stages: Vec<Stage> = (0..players.next_multiple_of(2) - 1).map(stage).collect();

    let points = standings::points(desk, &stages);
    let is_level = |a: Player, b: Player| points[a] == points[b] && desk.has_withdrawn(a) == desk.has_withdrawn(b);
    let head_to_head = weighted_points(desk, &stages, |player, opponent| f64::from(is_level(player, opponent)));
    let sonneborn_berger = weighted_points(desk, &stages, |_, opponent| points[opponent]);
    let merit = |player: Player| Merit::Points(points[player], vec![head_to_head[player], sonneborn_berger[player]]);
    (stages, (0..players).map(merit).collect())
}

/// The circle method: one place stays still and the others turn. In an odd field the still place is empty, and the
/// player opposite rests.
fn pairs(players: usize, round: usize) -> Vec<[Player; 2]> {
    let turning = players.next_multiple_of(2) - 1;
    let across = (1..=turning / 2).map(|step| [(round + step) % turning, (round + turning - step) % turning]);
    (turning < players).then_some([round, turning]).into_iter().chain(across).collect()
}

/// Each round is one meeting of the whole field.
pub(super) fn play_common_seeds(desk: &Desk) -> (Vec<Stage>, Vec<Merit>) {
    let everyone = [(0..desk.plan.players).collect::<Vec<_>>()];
    let stage = |round| Stage::of_tables(desk, round, format!("Round {round}"), &everyone);
    let stages: Vec<Stage> = (1..=desk.plan.round_count()).map(stage).collect();
    let totals = standings::points(desk, &stages).into_iter().zip(standings::scores(desk, &stages));
    let merits = totals.map(|(points, score)| Merit::Points(points, vec![score as f64])).collect();
    (stages, merits)
}
