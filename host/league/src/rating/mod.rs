//! Bradley-Terry ratings: the most probable strengths, given all results at once and a normal prior.

mod evidence;
mod information;

use std::f64::consts::LN_10;

use self::evidence::Evidence;
use self::information::Information;
use crate::BoutResult;

/// Strengths are log-odds, and 400 Elo are odds of ten to one.
const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// The prior's standard deviation, in Elo.
const PRIOR_DEVIATION: f64 = 300.0;
const PRIOR_PRECISION: f64 = (ELO_PER_UNIT / PRIOR_DEVIATION) * (ELO_PER_UNIT / PRIOR_DEVIATION);
const MEAN_ELO: f64 = 1500.0;
/// Standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// The 95% interval, given that the mean of all rated players is 1500.
    pub low: f64,
    pub high: f64,
    pub bouts: u32,
}

impl Rating {
    /// That of a player without results.
    pub const PRIOR: Self = Self::around(MEAN_ELO, PRIOR_DEVIATION, 0);

    const fn around(elo: f64, deviation: f64, bouts: u32) -> Self {
        Self { elo, low: elo - Z_95 * deviation, high: elo + Z_95 * deviation, bouts }
    }
}

/// Rates the players `0..players`. The order of the bouts makes no difference, to the last bit.
///
/// # Panics
/// If a bout names a player past the last, or its lists differ in length.
pub fn fit(players: usize, bouts: &[BoutResult]) -> Vec<Rating> {
    let evidence = Evidence::of(bouts);
    let mut strengths = vec![0.0; players];
    // How alike the matches of a bout are can be judged only against a fit, so the first assumes the worst.
    climb(&evidence.pairs(1.0), &mut strengths);
    let information = climb(&evidence.pairs(evidence.likeness(&strengths)), &mut strengths);

    let mut counts = vec![0; players];
    for &player in bouts.iter().flat_map(|bout| &bout.players) {
        counts[player] += 1;
    }
    let rating = |((strength, variance), bouts): ((f64, f64), u32)| match bouts {
        0 => Rating::PRIOR,
        _ => Rating::around(MEAN_ELO + ELO_PER_UNIT * strength, ELO_PER_UNIT * variance.sqrt(), bouts),
    };
    strengths.into_iter().zip(information.variances()).zip(counts).map(rating).collect()
}

/// Everything that two players have shown against each other, in games' worth.
struct Pair {
    players: [usize; 2],
    games: f64,
    /// Those of the first player.
    wins: f64,
}

fn win_chance(strengths: &[f64], [first, second]: [usize; 2]) -> f64 {
    1.0 / (1.0 + (strengths[second] - strengths[first]).exp())
}

/// Moves the strengths to the posterior's one peak by Newton's method, and returns the curvature there.
fn climb(pairs: &[Pair], strengths: &mut [f64]) -> Information {
    const MOST_STEPS: usize = 100;
    const CLOSE_ENOUGH: f64 = 1e-5;

    for _ in 0..MOST_STEPS {
        let mut slope: Vec<f64> = strengths.iter().map(|strength| -PRIOR_PRECISION * strength).collect();
        for pair in pairs {
            let surprise = pair.wins - pair.games * win_chance(strengths, pair.players);
            slope[pair.players[0]] += surprise;
            slope[pair.players[1]] -= surprise;
        }
        let step = Information::at(strengths, pairs).solve(slope);
        // The curvature holds only nearby, so a long step could overshoot.
        let longest = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
        for (strength, change) in strengths.iter_mut().zip(step) {
            *strength += change / longest.max(1.0);
        }
        if longest < CLOSE_ENOUGH {
            break;
        }
    }
    Information::at(strengths, pairs)
}
