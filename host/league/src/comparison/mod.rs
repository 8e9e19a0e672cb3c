//! Whether a challenger is stronger than its opponent.
//!
//! The unit of evidence is a bout, since the games of one seed are not independent. With two seats a bout is a pair of
//! games with five possible results, which gives the pentanomial model of computer chess.

mod likelihood;
mod sprt;

use std::collections::BTreeMap;

pub use self::sprt::{Decision, Sprt};
use crate::bout::half_points;
use crate::{Played, Player, Seating};

pub const CHALLENGER: Player = 0;
pub const OPPONENT: Player = 1;

/// A challenger meets one opponent, who fills all the other seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge(pub Seating);

impl Challenge {
    /// The matches of a bout. Each lists its players by seat.
    pub fn lineups(self) -> Vec<Vec<Player>> {
        self.0.lineups(&self.players())
    }

    /// Bots that play alone need two matches for one game.
    pub fn games_in_bout(self) -> usize {
        match self.0 {
            Seating::Rivals(seats) => seats,
            Seating::Alone(_) => 1,
        }
    }

    /// What the challenger gets for a game in which it outranks everyone.
    pub fn full_points(self) -> u32 {
        2 * (self.players().len() as u32 - 1)
    }

    /// The challenger's points in each game of a bout: 2 for each rival that it outranks, and 1 for each tie.
    pub fn points(self, matches: &[Played]) -> Vec<u32> {
        let points = |ranks: Vec<u32>| ranks[1..].iter().map(|&rival| half_points(ranks[0], rival)).sum();
        self.0.rankings(matches.iter().map(Some)).into_iter().map(points).collect()
    }

    pub fn tally(self) -> Tally {
        Tally { full_points: self.full_points() * self.games_in_bout() as u32, bouts: BTreeMap::new() }
    }

    fn players(self) -> Vec<Player> {
        let rivals = if let Seating::Rivals(seats) = self.0 { seats - 1 } else { 1 };
        [vec![CHALLENGER], vec![OPPONENT; rivals]].concat()
    }
}

/// How many bouts ended with each number of points for the challenger.
#[derive(Clone, Debug)]
pub struct Tally {
    full_points: u32,
    bouts: BTreeMap<u32, u32>,
}

/// How much stronger the challenger is, in Elo, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
}

impl Tally {
    pub fn add(&mut self, points: u32) {
        *self.bouts.entry(points).or_default() += 1;
    }

    /// The bouts by the challenger's points, from none to all.
    pub fn counts(&self) -> Vec<u32> {
        (0..=self.full_points).map(|points| self.bouts.get(&points).copied().unwrap_or(0)).collect()
    }

    pub fn estimate(&self) -> Estimate {
        /// Half of the chi-squared distribution's 95th percentile, for one degree of freedom.
        const UNLIKELY: f64 = 1.920_729;

        // One imagined sweep for each side keeps the interval finite, and honest after only a few bouts.
        let mut padded = self.clone();
        [0, self.full_points].into_iter().for_each(|points| padded.add(points));
        let (results, centre) = (padded.results(), padded.mean());
        let is_likely = |score| likelihood::cost_of_mean(&results, score) < UNLIKELY;
        let [low, high] = [0.0, 1.0].map(|extreme| elo(likelihood::edge(centre, extreme, is_likely)));

        // A sweep would be infinitely many Elo, so it counts as if half a bout had been lost.
        let least = 0.5 / (f64::from(self.len()) + 1.0);
        let elo = if self.len() == 0 { 0.0 } else { elo(self.mean().clamp(least, 1.0 - least)) };
        Estimate { elo, low: low.min(elo), high: high.max(elo) }
    }

    fn len(&self) -> u32 {
        self.bouts.values().sum()
    }

    fn mean(&self) -> f64 {
        let points: f64 = self.bouts.iter().map(|(&points, &bouts)| f64::from(points) * f64::from(bouts)).sum();
        points / (f64::from(self.full_points) * f64::from(self.len()))
    }

    fn results(&self) -> Vec<likelihood::Seen> {
        let seen = |(&points, &bouts): (&u32, &u32)| likelihood::Seen {
            score: f64::from(points) / f64::from(self.full_points),
            times: f64::from(bouts),
        };
        self.bouts.iter().map(seen).collect()
    }
}

/// A score is a share of the points, from 0 to 1.
fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
