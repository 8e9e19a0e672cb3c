//! The crate as the server and the commands use it, with made-up results in place of matches.

mod bundles;
mod comparisons;
mod formats;
mod ladder;
mod pairings;
mod ratings;

use fuelpit_core::{Outcome, Rng, Seed, StateHash};
use fuelpit_league::*;

const DUEL: Seating = Seating::Rivals(2);

/// A match whose seats rank by these scores. Matches with another `detail` ended in another state.
fn scored(scores: Vec<i64>, detail: u64) -> Played {
    let Outcome { ranks, scores } = Outcome::ranked_by(&scores.clone(), scores);
    Played { ranks, scores, won: false, hash: StateHash::of(&detail), void: false }
}

fn tournament(format: Format, seating: Seating, players: usize) -> Tournament {
    Tournament::new(Plan { format, seating, players, seeds: None, rounds: None }, Seed(1)).unwrap()
}

/// Plays a tournament out, given the scores of each match by seat.
fn finish(tournament: &Tournament, scores: impl Fn(&Fixture) -> Vec<i64>) -> Progress {
    let mut results = Results::new();
    loop {
        let progress = tournament.progress(&results);
        if progress.due().next().is_none() {
            assert!(progress.finished);
            return progress;
        }
        results.extend(progress.due().map(|fixture| (fixture.id, scored(scores(fixture), 0))));
    }
}

fn better_seed_wins(fixture: &Fixture) -> Vec<i64> {
    fixture.lineup.iter().map(|&player| -(player as i64)).collect()
}

/// Each player and its rank, best first.
fn ranks(progress: &Progress) -> Vec<(Player, u32)> {
    progress.standings.iter().map(|standing| (standing.player, standing.rank)).collect()
}
