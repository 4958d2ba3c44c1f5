//! LASER-Distilled: a ridge regression of the progress that the checker saw, on five features.

use super::{ActionKind, Policy, Projection, Question};
use crate::Error;
use crate::rule::Obligation;
use linfa::prelude::*;
use linfa_elasticnet::ElasticNet;
use ndarray::{Array1, Array2, Axis};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const NAMES: [&str; 5] =
    ["lexical_coverage", "is_path", "targets_open_obligation", "log_distance", "log_cost"];
/// The weight of the L2 term, for an error that is averaged over the pairs.
const PENALTY: f64 = 0.01;
/// What a closed child is worth. It outweighs any partial progress.
const CLOSED: f64 = 8.0;

pub type Features = [f64; 5];

pub fn features(action: &Projection, residual: &[Obligation]) -> Features {
    let flag = |holds: bool| f64::from(u8::from(holds));
    [
        action.coverage,
        flag(action.kind == ActionKind::Path),
        flag(residual.contains(&action.target)),
        (action.distance as f64).ln_1p(),
        (action.cost.0 as f64).ln_1p(),
    ]
}

/// The value of an action that takes a state from `before` open obligations to `after`.
pub fn target(action: &Projection, before: usize, after: usize) -> f64 {
    let closed = if after == 0 { CLOSED } else { 0.0 };
    closed + (before - after) as f64 - 0.02 * (action.cost.0 as f64).ln_1p() - 0.01 * action.size as f64
}

/// A linear policy, fitted to the choices of exhaustive searches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distilled {
    format: u32,
    features: Vec<String>,
    pub(crate) pairs: usize,
    penalty: f64,
    /// The weights apply to features less these means, over these scales.
    means: Features,
    scales: Features,
    weights: Features,
    intercept: f64,
}

impl Distilled {
    /// Reads the weights that `laser train` writes. Errors call them `name`.
    pub fn parse(name: &str, json: &str) -> Result<Self, Error> {
        let unusable = |problem: String| {
            Error::input(name, problem, "give a file that `laser train` of this or an earlier version wrote")
        };
        let model: Self = serde_json::from_str(json).map_err(|error| unusable(error.to_string()))?;
        let known = model.format <= FORMAT
            && model.features == NAMES
            && model.scales.iter().all(|&scale| scale > 0.0);
        if known {
            Ok(model)
        } else {
            Err(unusable(format!("its format ({}), features or scales are not known", model.format)))
        }
    }

    /// The weights that come with the library.
    pub fn shipped() -> Result<Self, Error> {
        Self::parse("the shipped weights", include_str!("../../models/distilled.json"))
    }

    pub(crate) fn fit(pairs: &[(Features, f64)]) -> Result<Self, Error> {
        let raw = Array2::from_shape_fn((pairs.len(), NAMES.len()), |(row, column)| pairs[row].0[column]);
        let unfit = |cause: &dyn std::fmt::Display| Error::Usage(format!("the regression failed: {cause}"));
        let means = raw.mean_axis(Axis(0)).ok_or_else(|| unfit(&"there are no pairs"))?;
        let scales = raw.std_axis(Axis(0), 0.0).mapv(|scale| if scale > 0.0 { scale } else { 1.0 });
        // linfa centres the target but not the features, and is silently wrong on raw ones.
        let data =
            Dataset::new((raw - &means) / &scales, pairs.iter().map(|pair| pair.1).collect::<Array1<f64>>());
        let fitted = ElasticNet::ridge()
            .penalty(PENALTY)
            .tolerance(1e-12)
            .max_iterations(2_000)
            .fit(&data)
            .map_err(|error| unfit(&error))?;
        // Rounded, so that the file is the same on every processor.
        let round = |value: f64| (value * 1e6).round() / 1e6;
        let five = |values: &Array1<f64>| std::array::from_fn(|at| round(values[at]));
        let features = NAMES.map(String::from).to_vec();
        Ok(Self {
            format: FORMAT,
            features,
            pairs: pairs.len(),
            penalty: PENALTY,
            means: five(&means),
            scales: five(&scales),
            weights: five(fitted.hyperplane()),
            intercept: round(fitted.intercept()),
        })
    }

    fn value(&self, features: Features) -> f64 {
        self.intercept
            + (0..NAMES.len())
                .map(|at| self.weights[at] * (features[at] - self.means[at]) / self.scales[at])
                .sum::<f64>()
    }
}

impl Policy for Distilled {
    fn rank(&self, question: &Question) -> Result<Vec<usize>, Error> {
        let values: Vec<f64> =
            question.actions.iter().map(|action| self.value(features(action, question.residual))).collect();
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
        Ok(order)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_is_the_closed_form_ridge_solution() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut pair = || {
            let x: Features = std::array::from_fn(|at| 10.0 * at as f64 + random.f64() * (1 + at) as f64);
            ([x[0], x[1] + x[0], x[2], x[3], x[4]], 3.0 * x[0] - x[1] + 0.5 * x[4] + random.f64())
        };
        let pairs: Vec<(Features, f64)> = (0..400).map(|_| pair()).collect();
        let model = Distilled::fit(&pairs).unwrap();
        let z = |pair: &(Features, f64), at: usize| (pair.0[at] - model.means[at]) / model.scales[at];
        let mean =
            |of: &dyn Fn(&(Features, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
        // (Z'Z/n + penalty I) w = Z'y/n, by Gauss-Jordan elimination.
        let entry = |i: usize, j: usize| {
            if j == 5 {
                mean(&|p| z(p, i) * (p.1 - model.intercept))
            } else {
                mean(&|p| z(p, i) * z(p, j)) + if i == j { PENALTY } else { 0.0 }
            }
        };
        let mut system: [[f64; 6]; 5] = std::array::from_fn(|i| std::array::from_fn(|j| entry(i, j)));
        for pivot in 0..5 {
            let unit = system[pivot].map(|value| value / system[pivot][pivot]);
            system = std::array::from_fn(|i| {
                if i == pivot {
                    unit
                } else {
                    std::array::from_fn(|j| system[i][j] - system[i][pivot] * unit[j])
                }
            });
        }
        for (row, weight) in system.iter().zip(model.weights) {
            assert!((row[5] - weight).abs() < 1e-4, "{} against {weight}", row[5]);
        }
        assert!((model.intercept - mean(&|pair| pair.1)).abs() < 1e-5);
    }
}
