//! A generalised sequential probability ratio test, which may look at the results after every bout.

use super::likelihood::cost_of_mean;
use super::{Tally, score};

/// The most that each kind of wrong decision happens.
const ERROR_RATE: f64 = 0.05;

/// Multiples of the margin, and their weights. The larger ones let a lopsided comparison end within a few bouts.
const ALTERNATIVES: [(f64, f64); 4] = [(1.0, 0.55), (3.0, 0.15), (9.0, 0.15), (27.0, 0.15)];
const LARGEST_ELO: f64 = 800.0;

/// Tests "equal" against "stronger", and against "weaker".
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    /// The smallest difference that is worth finding, in Elo.
    pub margin: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Stronger,
    Weaker,
    /// The difference is less than the margin.
    Even,
}

impl Sprt {
    /// `None` asks for more bouts.
    pub fn decide(self, tally: &Tally) -> Option<Decision> {
        let results = tally.results();
        let if_equal = cost_of_mean(&results, 0.5);
        // How many times likelier the results are at this difference than between equals.
        let ratio = |elo: f64| (if_equal - cost_of_mean(&results, score(elo.clamp(-LARGEST_ELO, LARGEST_ELO)))).exp();

        let (decision, lead) = match tally.mean() > 0.5 {
            true => (Decision::Stronger, self.margin),
            false => (Decision::Weaker, -self.margin),
        };
        let evidence: f64 = ALTERNATIVES.iter().map(|(times, weight)| weight * ratio(times * lead)).sum();
        if evidence >= 1.0 / ERROR_RATE {
            Some(decision)
        } else {
            (ratio(lead) <= ERROR_RATE && ratio(-lead) <= ERROR_RATE).then_some(Decision::Even)
        }
    }
}
