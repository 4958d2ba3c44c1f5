//! The flags that choose a reader, a policy and an endpoint, and the run that records what they do.

use super::arguments::Tuning;
use super::{Exit, output};
use crate::Error;
use crate::model::run::{Item, Manifest, Run};
use crate::model::{Endpoint, Session};
use crate::pipeline::engine::Engine;
use crate::policy::{Distilled, LanguageModel, Policy, Symbolic};
use crate::read::routes::Route;
use crate::rule::{Edge, Tokens, sha256};
use crate::source::files;
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const OPENAI: &str = "https://api.openai.com/v1";

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReaderKind {
    #[default]
    Symbolic,
    Model,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PolicyKind {
    #[default]
    Symbolic,
    Distilled,
    Lm,
}

/// What is not serialised stays out of a run's manifest, and may differ when the run is resumed.
#[derive(Args, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Readers, policies and runs")]
pub struct Models {
    /// Who proposes hypotheses
    #[arg(long, value_enum, default_value = "symbolic")]
    pub reader: ReaderKind,
    /// Which evidence the reader is shown [default for a model: hybrid]
    #[arg(
        long,
        value_enum,
        hide_possible_values = true,
        long_help = "Which evidence the reader is shown: previous, bm25, centred, reference, hybrid, cue-gated, whole, iterative or oracle [default for a model: hybrid]"
    )]
    pub route: Option<Route>,
    /// Who orders the search
    #[arg(long, value_enum, default_value = "symbolic")]
    pub policy: PolicyKind,
    /// Weights for the distilled policy, in place of the shipped ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The model's name at the endpoint
    #[arg(long, env = "LASER_MODEL")]
    model: Option<String>,
    /// An OpenAI-compatible endpoint
    #[arg(long, env = "OPENAI_BASE_URL", value_name = "URL", hide_env_values = true)]
    #[serde(skip)]
    base_url: Option<String>,
    /// Its key; the variable or .env keeps it out of your shell's history
    #[arg(long, env = "OPENAI_API_KEY", value_name = "KEY", hide_env_values = true)]
    #[serde(skip)]
    api_key: Option<String>,
    /// The most calls in flight
    #[arg(long, value_name = "N", default_value = "4", value_parser = clap::value_parser!(u16).range(1..=256))]
    #[serde(skip)]
    concurrency: u16,
    /// How long to wait for one answer
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = clap::value_parser!(u32).range(1..))]
    #[serde(skip)]
    timeout: u32,
    /// How often a call is tried again
    #[arg(long, value_name = "N", default_value = "5")]
    #[serde(skip)]
    retries: usize,
    /// The most tokens in one answer
    #[arg(long, value_name = "TOKENS", default_value = "1024")]
    max_completion: u32,
    /// The most tokens that the whole run may spend
    #[arg(long, value_name = "TOKENS")]
    #[serde(skip)]
    max_tokens: Option<usize>,
    /// Print the calls and tokens that the run would spend, and call nothing
    #[arg(long)]
    #[serde(skip)]
    dry_run: bool,
    /// Record the run here [default with a model: a directory in runs/, named after the settings]
    #[arg(long, value_name = "DIR")]
    #[serde(skip)]
    run: Option<PathBuf>,
    /// Go on with a run that was cut short
    #[arg(long)]
    #[serde(skip)]
    resume: bool,
}

/// An engine, with the run that it records or replays.
pub struct Work {
    pub engine: Engine,
    pub session: Option<Arc<Session>>,
    weights: Option<PathBuf>,
    run: Option<Arc<Run>>,
    dry: bool,
}

/// What a run is a run of.
pub struct Job {
    /// The command and its settings.
    pub settings: serde_json::Value,
    pub inputs: BTreeMap<String, String>,
    /// Whether it calls a model although neither the reader nor the policy is one.
    pub needs_model: bool,
    /// The run to replay, in place of calling an endpoint.
    pub recorded: Option<Run>,
}

impl Job {
    pub fn new(
        command: &str,
        arguments: &impl Serialize,
        inputs: BTreeMap<String, String>,
        recorded: Option<Run>,
    ) -> Self {
        Self { settings: serde_json::json!({command: arguments}), inputs, needs_model: false, recorded }
    }
}

impl Models {
    fn endpoint(&self) -> Result<Endpoint, Error> {
        let set = |value: &Option<String>| {
            value.as_deref().map(str::trim).filter(|value| !value.is_empty()).map(str::to_owned)
        };
        let needed = |what: &str| {
            Error::Usage(format!(
                "this needs a model, and {what} is not set; see .env.example, or use `laser replay RUN`"
            ))
        };
        let (model, key) = (set(&self.model).ok_or_else(|| needed("LASER_MODEL"))?, set(&self.api_key));
        let base_url = set(&self.base_url)
            .or(key.as_ref().map(|_| OPENAI.into()))
            .ok_or_else(|| needed("OPENAI_BASE_URL or OPENAI_API_KEY"))?;
        Ok(Endpoint {
            base_url,
            key,
            model,
            timeout: Duration::from_secs(self.timeout.into()),
            retries: self.retries,
            max_completion: Tokens(self.max_completion as usize),
        })
    }

    pub fn start(&self, tuning: &Tuning, mut job: Job) -> Result<Work, Error> {
        let calls = job.needs_model || self.reader == ReaderKind::Model || self.policy == PolicyKind::Lm;
        if let Some(path) = &self.weights {
            job.inputs.insert("weights".into(), sha256(&files::read(path)?));
        }
        let (session, run) = if let Some(recorded) = job.recorded {
            recorded.check_inputs(&job.inputs)?;
            let run = Arc::new(recorded);
            (Some(Session::replay(run.clone())), Some(run))
        } else if self.dry_run {
            (Some(Session::dry(Tokens(self.max_completion as usize))), None)
        } else {
            let endpoint = calls.then(|| self.endpoint()).transpose()?;
            let named = || {
                PathBuf::from("runs")
                    .join(&sha256(format!("{} {:?}", job.settings, job.inputs).as_bytes())[..12])
            };
            let directory = self.run.clone().or_else(|| calls.then(named));
            let run = directory
                .map(|directory| Run::start(&directory, Manifest::new(job.settings, job.inputs), self.resume))
                .transpose()?
                .map(Arc::new);
            run.iter().for_each(|run| output::remark("run", &run.directory.display().to_string()));
            (
                endpoint
                    .zip(run.clone())
                    .map(|(endpoint, run)| Session::live(endpoint, run, self.max_tokens.map(Tokens)))
                    .transpose()?,
                run,
            )
        };
        let session = session.map(Arc::new);
        let base = Engine::default();
        let engine = Engine {
            settings: tuning.settings(base.settings),
            limits: tuning.limits(base.limits),
            model: session.clone().filter(|_| self.reader == ReaderKind::Model),
            route: self.route,
            readers: if self.reader == ReaderKind::None { Vec::new() } else { base.readers.clone() },
            workers: if calls { usize::from(self.concurrency) } else { 1 },
            ..base
        };
        let mut work = Work { engine, session, weights: self.weights.clone(), run, dry: self.dry_run };
        work.engine.policy = work.policy(self.policy)?;
        Ok(work)
    }
}

/// Edges or claims as the results of a run.
pub fn items<'e>(edges: impl Iterator<Item = &'e Edge>) -> Vec<Item> {
    let item = |edge: &Edge| {
        let place = edge.occurrence.as_ref().map_or(String::new(), |at| format!(" at {at}"));
        let scores = [("warranted".into(), f64::from(u8::from(edge.is_warranted())))].into();
        Item { id: format!("{}{place}", edge.claim()), scores, failed: None }
    };
    edges.map(item).collect()
}

impl Work {
    pub fn policy(&self, kind: PolicyKind) -> Result<Arc<dyn Policy + Send>, Error> {
        Ok(match (kind, &self.session, &self.weights) {
            (PolicyKind::Lm, Some(session), _) => Arc::new(LanguageModel(session.clone())),
            (PolicyKind::Lm, None, _) => {
                return Err(Error::Usage("the lm policy needs a model; see .env.example".into()));
            }
            (PolicyKind::Distilled, _, Some(path)) => {
                Arc::new(Distilled::parse(&path.display().to_string(), &files::read_text(path)?)?)
            }
            (PolicyKind::Distilled, _, None) => Arc::new(Distilled::shipped()?),
            (PolicyKind::Symbolic, ..) => Arc::new(Symbolic),
        })
    }

    /// Records the results and prints them. A dry run prints its estimate instead.
    pub fn finish(
        &self,
        results: impl FnOnce() -> Vec<Item>,
        print: impl FnOnce() -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        let usage = self.session.as_ref().map(|session| session.usage().clone()).unwrap_or_default();
        let spent = format!("{} calls, {} prompt tokens", usage.calls, usage.prompt_tokens);
        if self.dry {
            let caveat =
                "Calls that depend on a model's answers, as a search's later rounds do, are estimated.";
            return output::print(
                None,
                &format!("{spent}, at most {} completion tokens\n{caveat}\n", usage.completion_tokens),
            )
            .map(|()| Exit::Done);
        }
        if let Some(run) = &self.run {
            run.log_results(&results())?;
        }
        let exit = print()?;
        if usage.unrecorded > 0 {
            let count = usage.unrecorded;
            output::remark(
                "note",
                &format!(
                    "the run holds no answer to {count} rankings that this search asks for; the symbolic order stood in"
                ),
            );
        }
        if usage.calls > 0 {
            let repairs = format!(
                "IDs repaired: {} invented, {} repeated, {} missing",
                usage.invented_ids, usage.repeated_ids, usage.missing_ids
            );
            output::remark(
                "model",
                &format!(
                    "{spent}, {} completion tokens, {} failed; {repairs}",
                    usage.completion_tokens,
                    usage.failed.len()
                ),
            );
        }
        match usage.failed.iter().next() {
            Some((call, cause)) => Err(Error::Model {
                call: call.clone(),
                cause: format!(
                    "{cause}; {} calls failed in all, and --resume tries again those that got no answer",
                    usage.failed.len()
                ),
            }),
            None => Ok(exit),
        }
    }
}
