//! `laser trace`

use super::Exit;
use super::arguments::Authorities;
use super::output::{self, Plain};
use super::subject::Subject;
use crate::export::printable;
use crate::export::table::{header, wrapped};
use crate::rule::Document;
use crate::source::files;
use crate::{Conformance, Engine, Error, Occurrence, Outcome};
use clap::Args;
use std::path::PathBuf;

/// How many lines of a passage are shown.
const PASSAGE_LINES: usize = 12;
const EXAMPLES: &str = "\
Examples:
  printf 'event,state\\nAcquire,Requesting\\nGrantMsg,Leased\\n' | laser trace example -
  laser trace 7252 session.jsonl --claims eval/coap.json --machine retransmission";

/// Check a log of events against a machine
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Trace {
    /// An RFC number, a text file, or `example`
    spec: String,
    /// Steps as JSON, JSON lines or CSV, each with an `event`, and maybe a `time` in seconds and the `state` after it
    trace: PathBuf,
    /// How far a logged time may be off
    #[arg(long, value_name = "SECONDS", default_value = "0.1")]
    tolerance: f64,
    #[arg(long, value_enum, default_value = "table")]
    format: Plain,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    authorities: Authorities,
}

fn passage(at: &Occurrence, documents: &[&Document]) -> String {
    let text =
        documents.iter().find(|document| document.name == at.document).map_or("", |document| &document.text);
    let lines = (1..)
        .zip(text.split('\n'))
        .take(at.lines.last())
        .skip(at.lines.first() - 1)
        .filter(|(_, line)| !line.trim().is_empty());
    format!("  --> {at}\n")
        + &lines
            .take(PASSAGE_LINES)
            .map(|(number, line): (usize, _)| format!("{number:>6} | {}\n", printable(line).trim_end()))
            .collect::<String>()
}

fn text(outcome: &Outcome, documents: &[&Document]) -> String {
    let mut out = match &outcome.objection {
        None => format!("allowed: all {} steps\n", outcome.steps),
        Some(objection) => {
            let verdict = if outcome.verdict == Conformance::Violation { "violation: " } else { "unknown: " };
            let passages: String =
                objection.passages.iter().take(3).map(|at| passage(at, documents)).collect();
            wrapped(verdict, &format!("step {} ({}): {}", objection.step, objection.place, objection.reason))
                + &passages
        }
    };
    out += &format!(
        "\nCovered {} of {} warranted edges:\n",
        outcome.covered.len(),
        outcome.covered.len() + outcome.not_covered.len()
    );
    out + &outcome.covered.iter().map(|edge| wrapped("  ", edge)).collect::<String>()
}

impl Trace {
    pub fn run(self) -> Result<Exit, Error> {
        let specification = self.authorities.open(&self.spec)?;
        let machines = self.subject.machines(&specification, &Engine::default())?;
        let log = files::read_text(&self.trace)?;
        let outcome = machines.trace(&self.trace.display().to_string(), &log, self.tolerance)?;
        let provenance = &machines.extraction.provenance;
        match self.format {
            Plain::Json => output::json(
                None,
                &output::Titled { provenance, machine: &machines.automaton()?.name, result: &outcome },
            ),
            Plain::Table => output::print(
                None,
                &format!("{}\n{}", header(provenance), text(&outcome, &specification.documents())),
            ),
        }?;
        Ok(match outcome.verdict {
            Conformance::Allowed => Exit::Done,
            Conformance::Unknown => Exit::Unknown,
            Conformance::Violation => Exit::Failed,
        })
    }
}
