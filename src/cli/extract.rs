//! `laser extract`

use super::arguments::{self, Authorities, Tuning};
use super::session::{self, Job, Models};
use super::subject::{Machines, Subject};
use super::{Exit, output};
use crate::export::{dot, html, mermaid, promela, table, uppaal};
use crate::machine::automaton::Automaton;
use crate::model::run::Run;
use crate::pipeline::compile::message_of;
use crate::{Error, Specification};
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  laser extract example
  laser extract 4271 --format html -o bgp.html
  laser extract 3261 --follow-updates --machine 'INVITE server transaction'
  laser extract 9293 --format promela --machine TCP --peer TCP -o tcp.pml";

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    #[default]
    Table,
    Json,
    Dot,
    Mermaid,
    Promela,
    Uppaal,
    Html,
}

/// Print the state machines of a specification, with a verdict on each edge
#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct Extract {
    /// An RFC number, a text file, or `example`
    spec: String,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Write to this file, which is replaced atomically
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
    /// In Promela, compose the machine with this one, over channels that may lose messages
    #[arg(long, value_name = "NAME")]
    peer: Option<String>,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    authorities: Authorities,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    models: Models,
}

/// The message that each step of an automaton receives from a peer. Other events are left to the environment.
fn receipts(ours: &mut Automaton, peer: &Automaton) -> Vec<Option<String>> {
    let outputs = || peer.steps.iter().flat_map(|step| &step.transition.outputs);
    let receipts: Vec<Option<String>> =
        ours.steps.iter().map(|step| message_of(&step.transition.event, outputs()).cloned()).collect();
    let local: std::collections::BTreeSet<&String> = ours
        .steps
        .iter()
        .zip(&receipts)
        .filter(|(_, message)| message.is_none())
        .map(|(step, _)| &step.transition.event)
        .collect();
    ours.free.extend(
        local.into_iter().map(|event| {
            format!("\"{event}\" can happen at any time, as the peer sends nothing of that name")
        }),
    );
    receipts
}

impl Extract {
    fn promela(&self, machines: &Machines) -> Result<String, Error> {
        let document = &machines.extraction.provenance.document;
        let Some(peer) = &self.peer else {
            return Ok(promela::render(document, &self.subject.automata(machines)?, None));
        };
        let (mut one, mut other) = (
            self.subject.automaton(machines, self.subject.machine.as_deref())?,
            self.subject.automaton(machines, Some(peer))?,
        );
        let receipts = [receipts(&mut one, &other), receipts(&mut other, &one)];
        for automaton in [&mut one, &mut other].into_iter().filter(|automaton| !automaton.timers.is_empty()) {
            automaton.free.push("how its time relates to its peer's".into());
        }
        other.queries.retain(|_| other.name != one.name);
        Ok(promela::render(document, &[one, other], Some(&receipts)))
    }

    fn print(&self, specification: &Specification, machines: &Machines) -> Result<(), Error> {
        let picked = self
            .subject
            .machine
            .as_deref()
            .map(|name| arguments::machine(&machines.extraction, Some(name)))
            .transpose()?;
        let narrowed = picked.map(|machine| crate::Extraction {
            machines: vec![machine.clone()],
            ..machines.extraction.clone()
        });
        let (extraction, path) = (narrowed.as_ref().unwrap_or(&machines.extraction), self.output.as_deref());
        let text = match self.format {
            Format::Json => return output::json(path, extraction),
            Format::Table => table::render(extraction),
            Format::Dot => dot::render(extraction),
            Format::Mermaid => mermaid::render(extraction),
            Format::Html => {
                html::render(extraction, &specification.documents(), &specification.rulings(extraction))
            }
            Format::Promela => self.promela(machines)?,
            Format::Uppaal => {
                uppaal::render(&extraction.provenance.document, &self.subject.automata(machines)?)
            }
        };
        output::print(path, &text)
    }

    pub fn run(self, recorded: Option<Run>) -> Result<Exit, Error> {
        if self.peer.is_some() && self.format != Format::Promela {
            return Err(Error::Usage("--peer needs --format promela".into()));
        }
        let specification = self.authorities.open_for(&self.spec, recorded.as_ref())?;
        let work =
            self.models.start(&self.tuning, Job::new("extract", &self, specification.inputs(), recorded))?;
        let machines = self.subject.machines(&specification, &work.engine)?;
        let results =
            || session::items(machines.extraction.machines.iter().flat_map(|machine| &machine.edges));
        work.finish(results, || self.print(&specification, &machines).map(|()| Exit::Done))
    }
}
