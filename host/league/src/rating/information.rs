//! The posterior's curvature. It is a sparse matrix, with a link for each two players who have met.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{PRIOR_PRECISION, Pair, win_chance};

pub(super) struct Information {
    links: Vec<([usize; 2], f64)>,
    /// By player: the prior's precision and all its links.
    diagonal: Vec<f64>,
}

impl Information {
    pub(super) fn at(strengths: &[f64], pairs: &[Pair]) -> Self {
        let mut diagonal = vec![PRIOR_PRECISION; strengths.len()];
        let link = |pair: &Pair| {
            let chance = win_chance(strengths, pair.players);
            let weight = pair.games * chance * (1.0 - chance);
            pair.players.iter().for_each(|&player| diagonal[player] += weight);
            (pair.players, weight)
        };
        Self { links: pairs.iter().map(link).collect(), diagonal }
    }

    /// For each player, its opponents' values, weighted by their links.
    fn pull(&self, values: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; values.len()];
        for &([a, b], weight) in &self.links {
            sums[a] += weight * values[b];
            sums[b] += weight * values[a];
        }
        sums
    }

    /// Divides a vector by the matrix, with conjugate gradients that are scaled by the diagonal.
    pub(super) fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        const MOST_STEPS: usize = 1000;
        const SQUARED_TOLERANCE: f64 = 1e-8;

        let scaled = |values: &[f64]| values.iter().zip(&self.diagonal).map(|(v, d)| v / d).collect::<Vec<_>>();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut solution = vec![0.0; residual.len()];
        let mut direction = scaled(&residual);
        let mut error = dot(&residual, &direction);
        let goal = error * SQUARED_TOLERANCE;
        for _ in 0..MOST_STEPS {
            if error <= goal {
                break;
            }
            let mut image = self.pull(&direction);
            for (i, value) in image.iter_mut().enumerate() {
                *value = self.diagonal[i] * direction[i] - *value;
            }
            let length = error / dot(&direction, &image);
            for (i, change) in image.iter().enumerate() {
                solution[i] += length * direction[i];
                residual[i] -= length * change;
            }
            let steepest = scaled(&residual);
            let previous = std::mem::replace(&mut error, dot(&residual, &steepest));
            for (value, steepest) in direction.iter_mut().zip(steepest) {
                *value = steepest + error / previous * *value;
            }
        }
        solution
    }

    /// The variance of each strength, less the mean of the players who have met anyone.
    ///
    /// Inverting the matrix would take cubic time. But a strength's variance is what it would be if the opponents'
    /// were known, which is exact and usually most of it, plus what their errors pass on, which is sampled.
    pub(super) fn variances(&self) -> Vec<f64> {
        let mut is_linked = vec![false; self.diagonal.len()];
        self.links.iter().flat_map(|(players, _)| players).for_each(|&player| is_linked[player] = true);
        let linked: Vec<usize> = (0..is_linked.len()).filter(|&player| is_linked[player]).collect();
        let count = linked.len().max(1) as f64;

        // Results cannot show a shift of all strengths together, so the prior's doubt about it is taken out.
        let own = |&precision: &f64| (1.0 - (2.0 - PRIOR_PRECISION / precision) / count) / precision;
        let mut variances: Vec<f64> = self.diagonal.iter().map(own).collect();
        for sample in 0..u64::BITS {
            let mut errors = self.solve(self.noise(sample));
            let mean = linked.iter().map(|&player| errors[player]).sum::<f64>() / count;
            errors.iter_mut().for_each(|error| *error -= mean);
            for (i, pull) in self.pull(&errors).into_iter().enumerate() {
                variances[i] += (pull / self.diagonal[i]).powi(2) / f64::from(u64::BITS);
            }
        }
        variances
    }

    /// A vector whose covariance is the matrix. A link keeps its signs as others come, so intervals do not flicker.
    fn noise(&self, sample: u32) -> Vec<f64> {
        let signed = |[a, b]: [usize; 2], variance: f64| {
            let signs = xxh3_64_with_seed(&(a as u64).to_le_bytes(), b as u64);
            if signs >> sample & 1 == 0 { variance.sqrt() } else { -variance.sqrt() }
        };
        let mut noise: Vec<f64> = (0..self.diagonal.len()).map(|i| signed([i, i], PRIOR_PRECISION)).collect();
        for &(players @ [a, b], weight) in &self.links {
            let amount = signed(players, weight);
            noise[a] += amount;
            noise[b] -= amount;
        }
        noise
    }
}
