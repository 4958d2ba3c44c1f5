//! Several runs of one suite: their ranking, and each one's paired differences from the first.

use super::behavior::metrics::summary;
use super::report::{Report, Row, row};
use super::{mean, statistics};
use crate::Error;
use crate::model::run::Item;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The scores that are compared unless the user names others, where the results have them. Proposals come first:
/// the kernel refuses what is wrong, so warrants alone cannot tell a reader from a guesser.
const METRICS: &[&str] = &[
    "proposal_f1",
    "joint",
    "edge_f1",
    "exact",
    "closed",
    "expansions",
    "closed_at_1",
    "found",
    "warranted",
];
/// Of these, less is better.
const COSTS: &[&str] = &["expansions", "tokens", "false_route", "false_warrant", "abstention", "unusable"];

/// BehaviorCheck pools these over its families, where other scores are averaged.
const POOLED: &[&str] = &["proposal_f1", "edge_f1"];

pub struct Results {
    pub name: String,
    pub items: Vec<Item>,
}

impl Results {
    /// Its items, with IDs that no other's have.
    pub fn prefixed(&self) -> impl Iterator<Item = Item> {
        self.items.iter().map(|item| Item { id: format!("{}/{}", self.name, item.id), ..item.clone() })
    }

    pub fn scores<'r>(&'r self, metric: &'r str) -> impl Iterator<Item = f64> + 'r {
        self.items.iter().filter_map(move |item| item.scores.get(metric).copied())
    }
}

/// Best first, by the first metric, on the items that every run has scored.
fn ranking(results: &[Results], metrics: &[&str]) -> Vec<Row> {
    let scored = |results: &Results| -> BTreeSet<String> {
        results
            .items
            .iter()
            .filter(|item| item.scores.contains_key(metrics[0]))
            .map(|item| item.id.clone())
            .collect()
    };
    let shared = results.iter().map(scored).reduce(|all, next| &all & &next).unwrap_or_default();
    let figures = |results: &Results| {
        let items = || results.items.iter().filter(|item| shared.contains(&item.id));
        let pooled = items().all(|item| item.scores.contains_key("proposed")).then(|| summary(items()));
        let figure = |metric: &str| match &pooled {
            Some(pooled) if POOLED.contains(&metric) => pooled[metric].clone(),
            _ => json!(mean(items().filter_map(|item| item.scores.get(metric).copied()))),
        };
        let means = metrics.iter().map(|&metric| (metric.to_owned(), figure(metric)));
        row(Value::Object(
            row(json!({"run": results.name, "n": shared.len()})).into_iter().chain(means).collect(),
        ))
    };
    let sign = if COSTS.contains(&metrics[0]) { 1.0 } else { -1.0 };
    let lead = |row: &Row| sign * row[metrics[0]].as_f64().unwrap_or_default();
    let mut rows: Vec<Row> = results.iter().map(figures).collect();
    rows.sort_by(|a, b| lead(a).total_cmp(&lead(b)));
    rows
}

pub fn report(results: &[Results], named: &[String]) -> Result<Report, Error> {
    let [first, others @ ..] = results else {
        return Err(Error::Usage("give two runs, or --policies".into()));
    };
    let mut metrics: Vec<&str> = named.iter().map(String::as_str).collect();
    if metrics.is_empty() {
        metrics.extend(
            METRICS
                .iter()
                .filter(|metric| results.iter().all(|results| results.scores(metric).next().is_some())),
        );
    }
    if metrics.is_empty() {
        metrics.push("right");
    }
    let mut paired = Vec::new();
    for (metric, other) in metrics.iter().flat_map(|metric| others.iter().map(move |other| (metric, other))) {
        let unpaired = || {
            let problem = format!(
                "{} and {} have no result in common with the score \"{metric}\"",
                first.name, other.name
            );
            let scores: BTreeSet<&str> =
                first.items.iter().flat_map(|item| item.scores.keys()).map(String::as_str).collect();
            let scores = Vec::from_iter(scores).join(", ");
            Error::Usage(format!(
                "{problem}; compare finished runs of one suite, on one of its scores ({scores})"
            ))
        };
        paired
            .push(statistics::compare(&other.name, metric, &first.items, &other.items).ok_or_else(unpaired)?);
    }
    let failed =
        results.iter().flat_map(|results| &results.items).filter(|item| item.failed.is_some()).count();
    let note = format!(
        "Paired figures are means over the results, so an F1 there is not the pooled one. Differences are from {}, with 95% bootstrap intervals. {failed} results whose call got no answer are left out.",
        first.name
    );
    Ok(Report {
        suite: "compare".into(),
        tables: vec![("ranking", ranking(results, &metrics)), ("paired", paired)],
        notes: vec![note],
        plotted: &["delta"],
        ..Report::default()
    })
}
