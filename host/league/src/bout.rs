//! A bout is the unit of fair play: some players and one seed, played once from each seat.

use std::cmp::Ordering;

use fuelpit_core::replay::{MatchResult, SeatResult};
use fuelpit_core::{Outcome, StateHash};
use serde::{Deserialize, Serialize};

use crate::Player;

/// How players fill a game's seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seating {
    /// A match has this many players, or as few as two where the field does not fill it.
    Rivals(usize),
    /// One player takes all of this many seats, as in a one-seat or co-operative game.
    Alone(usize),
}

/// What a league needs to know of a finished match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    /// By seat. Rank 1 is best, and ties share a rank.
    pub ranks: Vec<u32>,
    pub scores: Vec<i64>,
    /// Whether the game itself was beaten. It counts only for a player that is alone.
    pub won: bool,
    /// That of the final state.
    pub hash: StateHash,
    /// See [`Played::void`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub void: bool,
}

/// All that the fit needs to know of a bout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoutResult {
    pub players: Vec<Player>,
    /// One list for each time that the players were ranked, in the order of `players`.
    pub ranks: Vec<Vec<u32>>,
    /// How each player's matches ended. Two players whose fingerprints both come again have repeated a game.
    pub fingerprints: Vec<u64>,
}

impl From<&MatchResult> for Played {
    fn from(result: &MatchResult) -> Self {
        let mut played = Self { ranks: Vec::new(), scores: Vec::new(), won: false, hash: result.hash, void: false };
        // Every field is named, so that a new kind of merit cannot be overlooked here.
        for SeatResult { rank, score, won, name: _, fuel: _, faults: _ } in &result.seats {
            played.ranks.push(*rank);
            played.scores.push(*score);
            played.won |= *won == Some(true);
        }
        played
    }
}

impl Played {
    /// Stands for a match that the host could not play: everyone ties with a score of 0, and there is no replay.
    pub fn void(seats: usize) -> Self {
        Self { ranks: vec![1; seats], scores: vec![0; seats], won: false, hash: StateHash::of(&()), void: true }
    }

    /// What players that are alone are compared by.
    fn merit(&self) -> (bool, i128) {
        (self.won, self.scores.iter().copied().map(i128::from).sum())
    }
}

impl Seating {
    /// The matches of a bout, one for each player. Each lists its players by seat.
    pub fn lineups(self, players: &[Player]) -> Vec<Vec<Player>> {
        let lineup = |first: usize| match self {
            Self::Rivals(_) => [&players[first..], &players[..first]].concat(),
            Self::Alone(seats) => vec![players[first]; seats],
        };
        (0..players.len()).map(lineup).collect()
    }

    /// Sums up a bout, given the result of each of its [`lineups`](Self::lineups) in order.
    pub fn result(self, players: &[Player], matches: &[Played]) -> BoutResult {
        let fingerprint = |played: &Played| xxhash_rust::xxh3::xxh3_64(played.hash.to_string().as_bytes());
        let fingerprints = match self {
            Self::Rivals(_) => vec![matches.iter().map(fingerprint).fold(0, u64::wrapping_add); players.len()],
            Self::Alone(_) => matches.iter().map(fingerprint).collect(),
        };
        BoutResult { players: players.to_vec(), ranks: self.rankings(matches.iter().map(Some)), fingerprints }
    }

    /// The rankings of a bout's players that its matches have given so far.
    pub(crate) fn rankings<'a>(self, matches: impl Iterator<Item = Option<&'a Played>>) -> Vec<Vec<u32>> {
        match self {
            Self::Rivals(_) => {
                let by_player = |(first, played): (usize, Option<&Played>)| {
                    let mut ranks = played?.ranks.clone();
                    ranks.rotate_right(first);
                    Some(ranks)
                };
                matches.enumerate().filter_map(by_player).collect()
            }
            Self::Alone(_) => {
                let merits: Option<Vec<_>> = matches.map(|played| played.map(Played::merit)).collect();
                merits.map(|merits| Outcome::ranked_by(&merits, Vec::new()).ranks).into_iter().collect()
            }
        }
    }
}

/// What a rank earns against another: 2 for a win, 1 for a tie and 0 for a loss.
pub(crate) fn half_points(rank: u32, against: u32) -> u32 {
    match rank.cmp(&against) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(ranks: &[u32], scores: &[i64], won: bool) -> Played {
        Played { ranks: ranks.to_vec(), scores: scores.to_vec(), won, hash: StateHash::of(&scores), void: false }
    }

    #[test]
    fn rivals_take_each_seat_once_and_their_ranks_follow_them() {
        let seating = Seating::Rivals(3);
        assert_eq!(seating.lineups(&[7, 8, 9]), [[7, 8, 9], [8, 9, 7], [9, 7, 8]]);
        // 9 beats 7, who beats 8, from every seat.
        let matches = [[2, 3, 1], [3, 1, 2], [1, 2, 3]].map(|ranks| played(&ranks, &[0; 3], false));
        assert_eq!(seating.result(&[7, 8, 9], &matches).ranks, [[2, 3, 1]; 3]);
    }

    #[test]
    fn players_that_are_alone_rank_by_winning_and_then_by_the_score_of_all_their_seats() {
        let seating = Seating::Alone(2);
        assert_eq!(seating.lineups(&[4, 5]), [[4, 4], [5, 5]]);
        let matches = [([90, 0], false), ([1, 1], true), ([50, 50], false), ([0, 90], false)];
        let matches = matches.map(|(scores, won)| played(&[1, 1], &scores, won));
        assert_eq!(seating.result(&[0, 1, 2, 3], &matches).ranks, [[3, 1, 2, 3]]);
    }
}
