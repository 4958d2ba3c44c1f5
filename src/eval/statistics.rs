//! Paired statistics: a bootstrap interval, a sign-flip permutation test, and Wilcoxon's signed-rank test.

use super::mean;
use super::report::{Row, row};
use crate::model::run::Item;
use statrs::distribution::{ContinuousCDF, Normal};
use std::collections::BTreeMap;

const ROUNDS: usize = 20_000;
const SEED: u64 = 2026;
/// Up to this many pairs, without ties or zeros, Wilcoxon's distribution is counted exactly, as SciPy does.
const EXACT_PAIRS: usize = 50;
/// With ties or zeros, SciPy counts it exactly up to this many.
const EXACT_TIED_PAIRS: usize = 13;
const EPSILON: f64 = 1e-12;

/// The 95% percentile interval of the mean.
pub fn bootstrap(values: &[f64]) -> (f64, f64) {
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut resample = || mean(values.iter().map(|_| values[random.u32(..values.len() as u32) as usize]));
    let mut means: Vec<f64> = (0..ROUNDS).map(|_| resample()).collect();
    means.sort_by(f64::total_cmp);
    (means[ROUNDS / 40], means[ROUNDS - 1 - ROUNDS / 40])
}

/// The two-sided p-value that the differences have mean zero.
fn permutation(differences: &[f64]) -> f64 {
    let mut random = fastrand::Rng::with_seed(SEED);
    let observed = differences.iter().sum::<f64>().abs();
    let mut flipped =
        || differences.iter().map(|value| if random.bool() { *value } else { -value }).sum::<f64>().abs();
    ((0..ROUNDS).filter(|_| flipped() >= observed - EPSILON).count() + 1) as f64 / (ROUNDS + 1) as f64
}

/// The two-sided p-value, with zero differences dropped and no continuity correction.
fn wilcoxon(differences: &[f64]) -> f64 {
    let mut sorted: Vec<f64> = differences.iter().copied().filter(|value| value.abs() > EPSILON).collect();
    sorted.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    // Twice each rank, so that the mean rank of a tie is whole.
    let (mut ranks, mut ties) = (Vec::new(), 0);
    for group in sorted.chunk_by(|a, b| b.abs() - a.abs() < EPSILON) {
        ties += group.len().pow(3) - group.len();
        ranks.extend(vec![2 * ranks.len() + group.len() + 1; group.len()]);
    }
    let total: usize = ranks.iter().sum();
    let positive: usize =
        ranks.iter().zip(&sorted).filter(|(_, value)| **value > 0.0).map(|(rank, _)| rank).sum();
    let smaller = positive.min(total - positive);
    let plain = ties == 0 && sorted.len() == differences.len();
    if sorted.is_empty() || differences.len() <= if plain { EXACT_PAIRS } else { EXACT_TIED_PAIRS } {
        let mut ways = vec![0.0; total + 1];
        ways[0] = 1.0;
        ranks.iter().for_each(|&rank| (rank..=total).rev().for_each(|sum| ways[sum] += ways[sum - rank]));
        return (2.0 * ways[..=smaller].iter().sum::<f64>() / ways.iter().sum::<f64>()).min(1.0);
    }
    let n = sorted.len() as f64;
    let deviation = ((n * (n + 1.0) * (2.0 * n + 1.0) - ties as f64 / 2.0) / 24.0).sqrt();
    2.0 * Normal::standard().cdf((smaller as f64 / 2.0 - n * (n + 1.0) / 4.0) / deviation)
}

/// How much better than a baseline some results are on one score, over the items that both have scored.
pub fn compare(name: &str, metric: &str, baseline: &[Item], other: &[Item]) -> Option<Row> {
    let base: BTreeMap<&String, f64> =
        baseline.iter().filter_map(|item| Some((&item.id, *item.scores.get(metric)?))).collect();
    let pairs: BTreeMap<&String, (f64, f64)> = other
        .iter()
        .filter_map(|item| Some((&item.id, (*base.get(&item.id)?, *item.scores.get(metric)?))))
        .collect();
    let differences: Vec<f64> = pairs.values().map(|(base, other)| other - base).collect();
    let (low, high) = (!differences.is_empty()).then(|| bootstrap(&differences))?;
    Some(row(serde_json::json!({
        "against_first": name, "metric": metric, "n": pairs.len(), "mean": mean(pairs.values().map(|pair| pair.1)),
        "delta": mean(differences.iter().copied()), "low": low, "high": high, "p_perm": permutation(&differences), "p_wilcoxon": wilcoxon(&differences),
    })))
}

#[cfg(test)]
mod tests {
    use super::*;

    const DISTINCT: [f64; 10] = [0.5, -0.2, 0.9, 1.4, -0.6, 0.3, 1.1, 0.8, -0.1, 0.7];

    fn tied() -> Vec<f64> {
        [vec![1.0; 17], vec![-1.0; 5], vec![0.5; 3], vec![0.0; 66]].concat()
    }

    // The expected values are those of scipy.stats.wilcoxon, permutation_test and bootstrap.
    #[test]
    fn wilcoxon_agrees_with_scipy() {
        assert!((wilcoxon(&DISTINCT) - 0.048828125).abs() < 1e-9);
        assert!((wilcoxon(&tied()) - 0.00821257432).abs() < 1e-9);
        assert!((wilcoxon(&[1.0, 1.0, 0.0, -1.0, 2.0, 1.0, 3.0]) - 0.15625).abs() < 1e-9);
        assert_eq!(wilcoxon(&[0.0; 20]), 1.0);
    }

    #[test]
    fn resampling_agrees_with_scipy_within_its_error() {
        assert!((permutation(&DISTINCT) - 0.048828125).abs() < 0.005);
        let (low, high) = bootstrap(&tied());
        assert!((low - 0.04945054945).abs() < 0.007 && (high - 0.24725274725).abs() < 0.007, "{low} {high}");
    }
}
