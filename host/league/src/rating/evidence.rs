//! Breaks bouts into duels, and says how many independent games each is worth.

use super::{Pair, win_chance};
use crate::bout::half_points;
use crate::{BoutResult, Player};

/// How two players of one bout did against each other.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Duel {
    /// The lower number first.
    players: [Player; 2],
    fingerprints: [u64; 2],
    /// The first player's losses, ties and wins.
    record: [u32; 3],
    /// The players in the bout.
    field: usize,
}

impl Duel {
    fn rankings(&self) -> f64 {
        self.record.iter().copied().map(f64::from).sum()
    }

    /// The first player's share of the points.
    fn share(&self) -> f64 {
        (f64::from(self.record[1]) / 2.0 + f64::from(self.record[2])) / self.rankings()
    }

    /// How far the results are from their own mean, as a sum of squares.
    fn scatter(&self) -> f64 {
        let squares = f64::from(self.record[1]) / 4.0 + f64::from(self.record[2]);
        squares - self.rankings() * self.share().powi(2)
    }

    /// A player's duels in one ranking all rest on one performance. Among n equals, its n - 1 results vary
    /// (n + 1) / 3 times as much as independent ones would.
    fn weight(&self) -> f64 {
        3.0 / (self.field as f64 + 1.0)
    }
}

pub(super) struct Evidence(Vec<Duel>);

impl Evidence {
    pub(super) fn of(bouts: &[BoutResult]) -> Self {
        let mut duels = Vec::new();
        for BoutResult { players, ranks, fingerprints } in bouts.iter().filter(|bout| !bout.ranks.is_empty()) {
            let field = players.len();
            let places = (0..field).flat_map(|a| (0..field).map(move |b| [a, b]));
            for both @ [a, b] in places.filter(|&[a, b]| players[a] < players[b]) {
                let mut record = [0; 3];
                for ranks in ranks {
                    record[half_points(ranks[a], ranks[b]) as usize] += 1;
                }
                let (players, fingerprints) = (both.map(|at| players[at]), both.map(|at| fingerprints[at]));
                duels.push(Duel { players, fingerprints, record, field });
            }
        }
        // Sorting forgets the order of play. A game that is repeated move for move is no news.
        duels.sort_unstable();
        duels.dedup();
        Self(duels)
    }

    /// The correlation between the matches of a bout: 0 if they differ as independent games do, and 1 if the seed
    /// decides them all alike.
    pub(super) fn likeness(&self, strengths: &[f64]) -> f64 {
        /// Until the results say otherwise, matches count as alike. This is the scatter of four even bouts.
        const DOUBT: f64 = 1.0;

        let (mut seen, mut if_independent) = (0.0, DOUBT);
        for duel in &self.0 {
            let chance = win_chance(strengths, duel.players);
            seen += duel.weight() * duel.scatter();
            if_independent += duel.weight() * (duel.rankings() - 1.0) * chance * (1.0 - chance);
        }
        (1.0 - seen / if_independent).max(0.0)
    }

    pub(super) fn pairs(&self, likeness: f64) -> Vec<Pair> {
        let sum = |duels: &[Duel]| {
            let mut pair = Pair { players: duels[0].players, games: 0.0, wins: 0.0 };
            for duel in duels {
                let games = duel.weight() * duel.rankings() / (1.0 + (duel.rankings() - 1.0) * likeness);
                pair.games += games;
                pair.wins += games * duel.share();
            }
            pair
        };
        self.0.chunk_by(|a, b| a.players == b.players).map(sum).collect()
    }
}
