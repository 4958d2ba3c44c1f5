//! `laser eval`

use super::arguments::Tuning;
use super::session::{Job, Models};
use super::{Exit, output};
use crate::eval::report::Report;
use crate::eval::{Bench, Suite};
use crate::model::run::Run;
use crate::{ErrataSource, Error, Options};
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  laser eval routes
  laser eval behavior --format json
  laser eval budget --plot budget.svg
  laser eval behavior --reader model --route cue-gated --run runs/cue-gated";

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

/// Run one of the experiments
#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct Eval {
    #[arg(value_enum)]
    suite: Suite,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Also draw the first table as SVG
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    plot: Option<PathBuf>,
    /// Score only about this many families or routes
    #[arg(long, value_name = "N")]
    limit: Option<std::num::NonZeroUsize>,
    /// Use this registry, in the RFC Editor's format
    #[arg(long, value_name = "FILE")]
    errata: Option<PathBuf>,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    models: Models,
}

pub fn print(report: &Report, format: Format, plot: Option<&PathBuf>) -> Result<Exit, Error> {
    match format {
        Format::Table => output::print(None, &report.text()),
        Format::Json => output::json(None, &report.json()),
        Format::Csv => output::print(None, &report.csv().map_err(|error| Error::Usage(error.to_string()))?),
    }?;
    if let Some(path) = plot {
        output::print(
            Some(path),
            &report.svg().ok_or_else(|| {
                Error::Usage(format!("{} has nothing to plot; leave out --plot", report.suite))
            })?,
        )?;
    }
    Ok(Exit::Done)
}

impl Eval {
    pub fn run(self, recorded: Option<Run>) -> Result<Exit, Error> {
        let mut options = Options {
            errata: self.errata.clone().map_or(ErrataSource::Registry, ErrataSource::File),
            ..Options::default()
        };
        options.sources.offline |= recorded.is_some();
        let inputs = crate::eval::inputs(self.suite, &options)?;
        let work = self.models.start(&self.tuning, Job::new("eval", &self, inputs, recorded))?;
        let report = Bench {
            engine: &work.engine,
            options,
            session: work.session.as_deref(),
            limit: self.limit.map(usize::from),
        }
        .run(self.suite)?;
        work.finish(|| report.items.clone(), || print(&report, self.format, self.plot.as_ref()))
    }
}
