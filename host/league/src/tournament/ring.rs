//! The ring league: each player meets its two neighbours, and those who share the top score play a new ring.

use super::standings::{self, Merit};
use super::{Desk, Stage};
use crate::Player;

/// Some fields tie for ever, so lots are drawn after this many rings.
const MOST_RINGS: u32 = 10;

pub(super) fn play(desk: &Desk) -> (Vec<Stage>, Vec<Merit>) {
    let mut leaders: Vec<Player> = (0..desk.plan.players).collect();
    let mut stages = Vec::new();
    let mut by_lots = None;
    for round in 1.. {
        leaders.retain(|&player| desk.is_drawn(player, round));
        if !stages.last().is_none_or(Stage::is_over) {
            break;
        }
        let points = standings::points(desk, &stages[stages.len().saturating_sub(1)..]);
        let top = leaders.iter().map(|&player| points[player]).fold(0.0, f64::max);
        leaders.retain(|&player| points[player] == top);
        if leaders.len() < 2 {
            break;
        }

        let mut ring = leaders.clone();
        desk.shuffle(&mut ring, format_args!("ring/{round}"));
        if round > MOST_RINGS {
            by_lots = Some(ring[0]);
            break;
        }
        let meetings = if ring.len() == 2 { 1 } else { ring.len() };
        let tables: Vec<_> = (0..meetings).map(|place| [ring[place], ring[(place + 1) % ring.len()]]).collect();
        let title = if round == 1 { "Ring".to_owned() } else { format!("Play-off {}", round - 1) };
        stages.push(Stage::of_tables(desk, round, title, &tables));
    }

    // Whoever goes on had the most points in each ring before, so the play-offs' sum ranks as the rings would in turn.
    let (first, play_offs) = stages.split_at(stages.len().min(1));
    let (first, play_offs) = (standings::points(desk, first), standings::points(desk, play_offs));
    let merit =
        |player: Player| Merit::Points(first[player], vec![play_offs[player], f64::from(by_lots == Some(player))]);
    (stages, (0..desk.plan.players).map(merit).collect())
}
