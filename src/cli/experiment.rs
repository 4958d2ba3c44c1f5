//! `laser experiment`

use super::arguments::{Tuning, warn_unused};
use super::ending::{self, Unusable};
use super::eval::Eval;
use super::figures::{self, Format};
use super::job::Job;
use super::models::{Calling, Models, ReaderKind, Recording, Server};
use super::work::Share;
use super::{Exit, output};
use crate::Error;
use crate::eval::Suite;
use crate::eval::behavior::set::Set;
use crate::eval::experiment::plan::{Cell, Model, Plan};
use crate::eval::experiment::{self, Outcome};
use crate::model::Usage;
use crate::rule::Tokens;
use clap::Args;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  laser experiment runs/behavior.toml
  laser experiment runs/behavior.toml --format latex";

/// Run or resume a grid of models, routes and budgets on BehaviorCheck, and print the paper's tables
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Experiment {
    /// The experiment, in TOML
    file: PathBuf,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Also draw the ranking as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Run only the model with this name; repeat for more
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// The most tokens in one answer, in place of each model's max_completion
    #[arg(long, value_name = "TOKENS", value_parser = clap::value_parser!(u32).range(1..))]
    max_completion: Option<u32>,
    /// Go on where it was cut short, as an experiment always does
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    server: Server,
    #[command(flatten)]
    calling: Calling,
}

impl Experiment {
    fn plan(&self) -> Result<Plan, Error> {
        let mut plan = Plan::read(&self.file)?;
        if let Some(name) = self.only.iter().find(|name| plan.models.iter().all(|model| model.name != **name))
        {
            let names: Vec<&str> = plan.models.iter().map(|model| model.name.as_str()).collect();
            return Err(Error::input(
                self.file.display(),
                format!("it has no model {name}"),
                &format!("give one of: {}", names.join(", ")),
            ));
        }
        plan.models.retain(|model| self.only.is_empty() || self.only.contains(&model.name));
        Ok(plan)
    }

    /// The usual key goes to the usual endpoint alone. One that the file names gets only the key that it names.
    fn server(&self, model: &Model) -> Server {
        let usual = if model.base_url.is_some() { Server::default() } else { self.server.clone() };
        let api_key = model.key_env.as_ref().map_or(usual.api_key, |name| std::env::var(name).ok());
        Server { base_url: model.base_url.clone().or(usual.base_url), api_key }
    }

    /// A cell is an ordinary run of `eval behavior`, which `replay`, `compare` and `log` take.
    fn command(&self, plan: &Plan, cell: Cell) -> Eval {
        let model = cell.model;
        let mut calling = self.calling.clone();
        calling.concurrency = calling.concurrency.or(model.concurrency.map(u16::from));
        calling.cache = Some(calling.cache.flatten().or(plan.cache.clone()));
        let models = Models {
            reader: ReaderKind::Model,
            route: Some(cell.route),
            model: Some(model.model.as_ref().unwrap_or(&model.name).clone()),
            prompt: plan.prompt.clone(),
            temperature: model.temperature.or(plan.temperature),
            seed: plan.seed.map(|seed| seed.wrapping_add(cell.repeat as i64)),
            max_completion: self.max_completion.or(model.max_completion.map(u32::from)),
            server: self.server(model),
            calling,
            recording: Recording { run: Some(plan.directory_of(cell)), resume: true, no_text: plan.no_text },
            ..Models::default()
        };
        let tuning = Tuning::with_budget(cell.budget);
        Eval {
            suite: Suite::Behavior,
            limit: plan.limit,
            families: plan.families.clone(),
            tuning,
            models,
            ..Eval::default()
        }
    }

    fn warn(&self, plan: &Plan) {
        if self.calling.is_batched() {
            warn_unused(&self.calling.live_flags(), "on a batch");
        }
        if self.calling.batch_out.is_some() && plan.models.len() > 1 {
            output::remark(
                "note",
                "OpenAI takes one model in each batch; --only NAME writes the calls of one",
            );
        }
        for (model, name) in plan.models.iter().filter_map(|model| Some((model, model.key_env.as_ref()?))) {
            if std::env::var_os(name).is_none() {
                output::remark(
                    "warning",
                    &format!(
                        "the variable that key_env names is not set, so {} is called without a key",
                        model.name
                    ),
                );
            }
        }
    }

    pub fn run(self) -> Result<Exit, Error> {
        let plan = self.plan()?;
        self.warn(&plan);
        let (cells, batch) = (plan.cells(), self.calling.batch()?);
        let material = self.command(&plan, cells[0]).material();
        let (set, inputs) = (Set::load(&material)?, material.inputs(Suite::Behavior)?);
        let (mut outcomes, mut usage, mut spent) = (Vec::new(), Usage::default(), Tokens(0));
        for cell in cells {
            let command = self.command(&plan, cell);
            let share =
                Share { batch: batch.clone(), full_run: plan.full_run_of(cell), repeat: cell.repeat, spent };
            let work = command.models.start_sharing(
                &command.tuning,
                Job::new("eval", &command, inputs.clone(), None),
                Some(&share),
            )?;
            let outcome = Outcome::of(&plan, cell, &set, &work.engine)?;
            if let Some(run) = &work.run {
                if !ending::is_pending(&self.calling, batch.as_deref()) {
                    run.log_results(&outcome.items)?;
                }
                spent.0 += run.reopened()?.spent().0;
            }
            usage.add(&cell.model.name, work.usage());
            outcomes.push(outcome);
        }
        if ending::report_pending(&self.calling, batch.as_deref(), &usage)? {
            return Ok(Exit::Done);
        }
        let exit =
            figures::print(&experiment::report(&plan, &set, &outcomes), self.format, self.plot.as_deref())?;
        ending::account(&usage, Unusable::IsScored).map(|()| exit)
    }
}
