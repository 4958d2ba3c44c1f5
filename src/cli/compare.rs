//! `laser compare`

use super::Exit;
use super::arguments::Tuning;
use super::eval::{self, Format};
use super::session::{Job, Models, PolicyKind};
use crate::eval::report::{Report, Row};
use crate::eval::{Bench, routes, statistics};
use crate::model::run::{Item, Run};
use crate::pipeline::engine::Engine;
use crate::{Error, Options};
use clap::Args;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  laser eval behavior --route centred --run runs/local
  laser eval behavior --route hybrid --run runs/hybrid
  laser compare runs/local runs/hybrid --plot gain.svg
  laser compare --policies symbolic,distilled";

/// The scores that are compared unless the user names others, where the results have them.
const METRICS: &[&str] =
    &["joint", "edge_f1", "exact", "closed", "expansions", "closed_at_1", "found", "warranted"];

/// Compare runs, or ranking policies, with the first one, by paired tests
#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// Directories that --run wrote
    #[arg(value_name = "RUN", num_args = 2.., required_unless_present = "policies", conflicts_with = "policies")]
    runs: Vec<PathBuf>,
    /// Run these policies on the hard routes, and compare them
    #[arg(long, value_enum, value_delimiter = ',')]
    policies: Vec<PolicyKind>,
    /// Compare this score; repeat for more
    #[arg(long)]
    metric: Vec<String>,
    /// Use only this many routes
    #[arg(long, value_name = "N")]
    limit: Option<std::num::NonZeroUsize>,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Also draw the differences and their intervals as SVG
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    models: Models,
}

impl Compare {
    fn report(&self, results: &[(String, Vec<Item>)]) -> Result<Report, Error> {
        let [(first, baseline), others @ ..] = results else {
            return Err(Error::Usage("give two runs, or --policies".into()));
        };
        let has = |name: &&str| baseline.iter().any(|item| item.scores.contains_key(*name));
        let usual = Some(METRICS.iter().copied().filter(has).collect::<Vec<_>>())
            .filter(|names| !names.is_empty())
            .unwrap_or(vec!["right"]);
        let metrics =
            if self.metric.is_empty() { usual } else { self.metric.iter().map(String::as_str).collect() };
        let mut rows: Vec<Row> = Vec::new();
        for (metric, (name, items)) in
            metrics.iter().flat_map(|metric| others.iter().map(move |other| (metric, other)))
        {
            let unpaired = || {
                Error::Usage(format!(
                    "{first} and {name} have no result in common with the score \"{metric}\"; compare finished runs of one suite"
                ))
            };
            rows.push(statistics::compare(name, metric, baseline, items).ok_or_else(unpaired)?);
        }
        let failed = results.iter().flat_map(|result| &result.1).filter(|item| item.failed.is_some()).count();
        let notes = vec![format!(
            "Differences are from {first}, with 95% bootstrap intervals. {failed} results whose model call failed are left out."
        )];
        Ok(Report {
            suite: "compare".into(),
            tables: vec![("paired", rows)],
            notes,
            plotted: &["delta"],
            ..Report::default()
        })
    }

    pub fn run(self, recorded: Option<Run>) -> Result<Exit, Error> {
        if self.policies.is_empty() {
            let open = |path: &PathBuf| {
                Run::open(path).map(|run| (path.display().to_string(), run.results.into_values().collect()))
            };
            return eval::print(
                &self.report(&self.runs.iter().map(open).collect::<Result<Vec<_>, _>>()?)?,
                self.format,
                self.plot.as_ref(),
            );
        }
        let job = Job {
            needs_model: self.policies.contains(&PolicyKind::Lm),
            ..Job::new("compare", &self, Default::default(), recorded)
        };
        let work = self.models.start(&self.tuning, job)?;
        let bench = Bench {
            engine: &work.engine,
            options: Options::default(),
            session: None,
            limit: self.limit.map(usize::from),
        };
        let attempt = |&kind: &PolicyKind| {
            Ok((
                format!("{kind:?}").to_lowercase(),
                routes::hard(&bench, &Engine { policy: work.policy(kind)?, ..work.engine.clone() })?,
            ))
        };
        let results = self.policies.iter().map(attempt).collect::<Result<Vec<_>, Error>>()?;
        let mut report = self.report(&results)?;
        report.tables.push((
            "policies",
            results.iter().map(|(name, items)| routes::figures("policy", name, items)).collect(),
        ));
        let items = || {
            results
                .iter()
                .flat_map(|(name, items)| {
                    items.iter().map(move |item| Item { id: format!("{name}/{}", item.id), ..item.clone() })
                })
                .collect()
        };
        work.finish(items, || eval::print(&report, self.format, self.plot.as_ref()))
    }
}
