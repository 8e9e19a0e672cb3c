//! How well a mean score explains some bouts, with nothing else assumed of how their results are spread.
//!
//! The usual shortcut divides by the observed variance, which is 0 after a sweep or after nothing but draws. This is
//! the exact maximum, in which results that were never seen may have a probability too.

pub(super) struct Seen {
    pub(super) score: f64,
    pub(super) times: f64,
}

/// The log-likelihood that is lost by insisting on this mean, which lies strictly between 0 and 1.
///
/// The likeliest distribution divides each result's frequency by `1 + λ (score - mean)`. The Lagrange multiplier λ
/// makes the sum below largest, among the values that leave no score from 0 to 1 with a negative probability.
pub(super) fn cost_of_mean(results: &[Seen], mean: f64) -> f64 {
    let divisor = |lambda: f64, seen: &Seen| 1.0 + lambda * (seen.score - mean);
    let slope =
        |lambda| results.iter().map(|seen| seen.times * (seen.score - mean) / divisor(lambda, seen)).sum::<f64>();
    let lambda = edge(-1.0 / (1.0 - mean), 1.0 / mean, |lambda| slope(lambda) > 0.0);
    results.iter().map(|seen| seen.times * divisor(lambda, seen).ln()).sum()
}

/// Where a property stops holding on the way from `inside` to `outside`. It is never tried at either end.
pub(super) fn edge(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    const HALVINGS: usize = 36;

    for _ in 0..HALVINGS {
        let middle = f64::midpoint(inside, outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    f64::midpoint(inside, outside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cost_agrees_with_the_cases_that_have_a_formula() {
        let cost = |results: &[(f64, f64)], mean| {
            cost_of_mean(&results.iter().map(|&(score, times)| Seen { score, times }).collect::<Vec<_>>(), mean)
        };
        let cases = [
            // Coin tosses.
            (cost(&[(1.0, 7.0), (0.0, 3.0)], 0.5), 7.0 * (0.7_f64 / 0.5).ln() + 3.0 * (0.3_f64 / 0.5).ln()),
            // A sweep, where the rest of the mean is losses that never came.
            (cost(&[(1.0, 10.0)], 0.6), -10.0 * 0.6_f64.ln()),
            // Only draws, where a mean of 0.6 needs one bout in five to be won.
            (cost(&[(0.5, 10.0)], 0.6), -10.0 * 0.8_f64.ln()),
            (cost(&[(0.5, 10.0)], 0.5), 0.0),
        ];
        for (found, expected) in cases {
            assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
        }
    }
}
