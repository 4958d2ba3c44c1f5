//! `laser replay`

use super::arguments::Tuning;
use super::{Exit, check, compare, eval, extract};
use crate::Error;
use crate::model::run::Run;
use clap::Args;
use serde::Deserialize;
use std::path::PathBuf;

/// Run a recorded run again from its completions, with no network
#[derive(Args)]
#[command(after_help = "Examples:\n  laser replay runs/sample\n  laser replay runs/sample --window 64")]
pub struct Replay {
    /// A directory that --run wrote
    run: PathBuf,
    /// Another of the recorded command's formats
    #[arg(long)]
    format: Option<String>,
    #[command(flatten)]
    tuning: Tuning,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Recorded {
    Extract(extract::Extract),
    Check(check::Check),
    Eval(eval::Eval),
    Compare(compare::Compare),
}

impl Replay {
    pub fn run(self) -> Result<Exit, Error> {
        let mut run = Run::open(&self.run)?;
        let mut job = run.manifest.job.clone();
        if let Some(arguments) = job
            .as_object_mut()
            .and_then(|job| job.values_mut().next())
            .filter(|arguments| arguments["tuning"].is_object())
        {
            let changed = serde_json::json!(self.tuning).as_object().cloned().unwrap_or_default();
            for (name, value) in changed.into_iter().filter(|(_, value)| !value.is_null() && *value != false)
            {
                run.retuned |= arguments["tuning"][&name] != value;
                arguments["tuning"][name] = value;
            }
            if let Some(format) = self.format {
                arguments["format"] = format.into();
            }
        }
        match serde_json::from_value(job).map_err(|error| {
            Error::input(
                self.run.display(),
                format!("its settings cannot be used ({error})"),
                "check --format, or upgrade laser",
            )
        })? {
            Recorded::Extract(command) => command.run(Some(run)),
            Recorded::Check(command) => command.run(Some(run)),
            Recorded::Eval(command) => command.run(Some(run)),
            Recorded::Compare(command) => command.run(Some(run)),
        }
    }
}
