//! `laser replay`

use super::arguments::Tuning;
use super::job::{self, Replayed};
use super::models::{PolicyKind, ReaderKind};
use super::{Exit, check, compare, eval, extract};
use crate::Error;
use crate::model::run::Run;
use clap::Args;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  laser replay runs/sample
  laser replay runs/sample --no-errata --run runs/as-published
  laser compare runs/sample runs/as-published";

/// Run a recorded run again from its completions, with no network
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Replay {
    /// A directory that --run wrote
    #[arg(value_name = "RUN")]
    recorded: PathBuf,
    /// Another of the recorded command's formats
    #[arg(long)]
    format: Option<String>,
    /// Record the replay here, as a run that `compare` takes
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
    /// Store no prompt in that run, and so none of the document's text
    #[arg(long, requires = "run")]
    no_text: bool,
    /// Rule on this registry, in the RFC Editor's format
    #[arg(long, value_name = "FILE")]
    errata: Option<PathBuf>,
    /// Judge the text as published
    #[arg(long, conflicts_with = "errata")]
    no_errata: bool,
    /// Propose with these readers; `model-only` shows what the recorded model finds by itself
    #[arg(long, value_enum)]
    reader: Option<ReaderKind>,
    /// Order the search with this policy
    #[arg(long, value_enum)]
    policy: Option<PolicyKind>,
    /// Weights for the distilled policy
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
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

/// Sets each field that has a value.
fn overlay(settings: &mut Value, changes: Value) {
    let changes = changes.as_object().into_iter().flatten();
    for (name, value) in changes.filter(|(_, value)| !value.is_null() && **value != false) {
        settings[name] = value.clone();
    }
}

impl Replay {
    fn change_errata(&self, arguments: &mut Value) -> Result<(), Error> {
        if arguments["authorities"].is_object() {
            arguments["authorities"]["errata"] = json!(self.errata);
            arguments["authorities"]["no_errata"] = self.no_errata.into();
        } else if arguments.get("errata").is_some()
            && (self.errata.is_some() || !arguments["errata"].is_null())
        {
            arguments["errata"] = json!(self.errata);
        } else {
            return Err(Error::Usage(
                "that run has no errata that this could change; leave out the flag".into(),
            ));
        }
        Ok(())
    }

    /// Puts the flags in place of the recorded settings. An input that a flag replaces is no longer checked.
    fn change(&self, arguments: &mut Value, run: &mut Run) -> Result<(), Error> {
        let recorded = arguments.clone();
        overlay(&mut arguments["tuning"], json!(self.tuning));
        overlay(
            &mut arguments["models"],
            json!({"reader": self.reader, "policy": self.policy, "weights": self.weights}),
        );
        if self.errata.is_some() || self.no_errata {
            self.change_errata(arguments)?;
            run.manifest.inputs.retain(|name, _| !name.starts_with("the errata of"));
        }
        if self.weights.is_some() {
            run.manifest.inputs.remove("weights");
        }
        run.manifest.retuned |= *arguments != recorded;
        overlay(arguments, json!({"format": self.format}));
        Ok(())
    }

    pub fn run(self) -> Result<Exit, Error> {
        let unusable = |problem: String| {
            Error::input(self.recorded.display(), problem, "check --format, or upgrade laser")
        };
        let mut run = Run::open(&self.recorded)?;
        let mut job = job::restored(&run)?;
        let arguments = job.as_object_mut().and_then(|job| job.values_mut().next());
        let arguments =
            arguments.filter(|arguments| arguments["tuning"].is_object() && arguments["models"].is_object());
        self.change(arguments.ok_or_else(|| unusable("its manifest has no settings".into()))?, &mut run)?;
        let command = serde_json::from_value(job)
            .map_err(|error| unusable(format!("its settings cannot be used ({error})")))?;
        let replayed = Some(Replayed { run, into: self.run, without_text: self.no_text });
        match command {
            Recorded::Extract(command) => command.run(replayed),
            Recorded::Check(command) => command.run(replayed),
            Recorded::Eval(command) => command.run(replayed),
            Recorded::Compare(command) => command.run(replayed),
        }
    }
}
