//! The experiments: one suite for each table of the paper, and two more on whole documents.

mod annotations;
mod behavior;
mod datasets;
mod defeaters;
mod diagnosis;
mod families;
pub mod generator;
mod machines;
mod metrics;
mod psmbench;
pub mod report;
pub mod routes;
pub mod statistics;
mod sweeps;
pub mod training;

use crate::model::Session;
use crate::pipeline::engine::Engine;
use crate::{Error, Options};
use report::Report;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Suite {
    /// BehaviorCheck: edges and proofs at marked occurrences (the paper's Tables 1, 3 and 7)
    #[default]
    Behavior,
    /// Routing and typed expansion, each on and off (Tables 4 and 5)
    Attribution,
    /// How often the cue gate fires, and how often it should (Table 6)
    Cues,
    /// Evidence budgets from 512 to 4,096 tokens (Figure 5)
    Budget,
    /// The checker's windows and aliases (Table 9)
    Window,
    /// DefeaterCheck: path against atomic actions on real errata (Table 10)
    Defeater,
    /// Stale and corrected quotations under Verified and Held errata (Table 10)
    Authority,
    /// The authority suite with one record corrupted at a time (Table 8)
    Corruption,
    /// Generated long-range routes, easy and hard
    Routes,
    /// The search and the checker without each of five parts (Table 2)
    Ablation,
    /// Localisation against edge recovery in RFCNLP's predictions (section 3.2)
    Diagnosis,
    /// Whole documents against the model-labelled reference machines
    Machines,
    /// The verdicts on what nine language models extracted for PSMBench
    Psmbench,
}

/// What a suite is run with.
pub struct Bench<'b> {
    pub engine: &'b Engine,
    pub options: Options,
    pub session: Option<&'b Session>,
    /// At most this many families or routes, evenly spread.
    pub limit: Option<usize>,
}

impl Bench<'_> {
    fn sample<T>(&self, items: Vec<T>) -> Vec<T> {
        let (count, limit) = (items.len(), self.limit.unwrap_or(usize::MAX).min(items.len()));
        items
            .into_iter()
            .enumerate()
            .filter(|(at, _)| at * limit % count < limit)
            .map(|(_, item)| item)
            .collect()
    }

    pub fn run(&self, suite: Suite) -> Result<Report, Error> {
        let mut report = match suite {
            Suite::Behavior => behavior::run(self),
            Suite::Attribution => sweeps::attribution(self),
            Suite::Cues => sweeps::cues(self),
            Suite::Budget => sweeps::budget(self),
            Suite::Window => sweeps::window(self),
            Suite::Defeater => defeaters::routes(self),
            Suite::Authority => defeaters::authority(self),
            Suite::Corruption => defeaters::corruption(self),
            Suite::Routes => routes::run(self),
            Suite::Ablation => routes::ablation(self),
            Suite::Diagnosis => diagnosis::run(self),
            Suite::Machines => machines::run(self),
            Suite::Psmbench => psmbench::run(self),
        }?;
        report.suite = format!("{suite:?}").to_lowercase();
        if let Some(session) = self.session {
            report.headline.insert("model".into(), serde_json::json!(*session.usage()));
        }
        Ok(report)
    }
}

/// A share, which is 0 of nothing.
fn ratio(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

fn f1(precision: f64, recall: f64) -> f64 {
    if precision + recall == 0.0 { 0.0 } else { 2.0 * precision * recall / (precision + recall) }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    if count == 0 { 0.0 } else { sum / f64::from(count) }
}

fn indicator(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

/// The SHA-256 of each RFC that a suite shows to a reader. Its annotations are pinned in the binary.
pub fn inputs(suite: Suite, options: &Options) -> Result<std::collections::BTreeMap<String, String>, Error> {
    let reads = matches!(suite, Suite::Behavior | Suite::Attribution | Suite::Budget | Suite::Window);
    let digest = |number: u32| {
        options.sources.rfc(number).map(|document| (document.name.clone(), document.sha256().to_owned()))
    };
    datasets::protocols()?.rfcnlp.into_values().filter(|_| reads).map(digest).collect()
}
