//! `laser trace`

use super::Exit;
use super::arguments::Authorities;
use super::output::{self, Plain};
use super::subject::{Subject, state_named};
use crate::Error;
use crate::export::printable;
use crate::export::table::{header, wrapped};
use crate::machine::automaton::Automaton;
use crate::machine::trace::{Conformance, Entry, Outcome, Tracer};
use crate::pipeline::compile::names_event;
use crate::pipeline::engine::Engine;
use crate::rule::{Document, Occurrence};
use crate::source::files;
use crate::source::records::{self, Record};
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

fn seconds(text: &str) -> Result<f64, String> {
    // "1,500" is 1.5 in one country and 1500 in another.
    let is_grouped =
        text.rsplit_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && !whole.starts_with('0'));
    let number = text
        .trim_end_matches('s')
        .trim()
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .filter(|time| time.is_finite() && !is_grouped);
    number.ok_or_else(|| format!("the time \"{text}\" is not plainly a number of seconds, such as 1.5"))
}

fn entry(record: &Record, automaton: &Automaton) -> Result<Entry, String> {
    let state =
        record.text(&["state", "to", "next_state"]).map(|name| state_named(automaton, &name)).transpose()?;
    let (event, time) = (
        record.text(&["event"]),
        record.text(&["time", "timestamp", "t", "seconds"]).map(|text| seconds(&text)).transpose()?,
    );
    if event.is_none() && state.is_none() {
        return Err("it has no event and no state".into());
    }
    Ok(Entry { place: record.place.clone(), event, time, state })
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
        if !(0.0..f64::INFINITY).contains(&self.tolerance) {
            return Err(Error::Usage("--tolerance is a number of seconds, 0 or more".into()));
        }
        let specification = self.authorities.open(&self.spec)?;
        let machines = self.subject.machines(&specification, &Engine::default())?;
        let automaton = self.subject.automaton(&machines, self.subject.machine.as_deref())?;
        let (name, shape) = (
            self.trace.display().to_string(),
            "each step needs an \"event\", and may have a \"time\" and the \"state\" after it",
        );
        let log = records::parse(&name, &files::read_text(&self.trace)?, &["event"], shape, |record| {
            entry(record, &automaton)
        })?;
        let timed: Vec<&Entry> = log.iter().filter(|entry| entry.time.is_some()).collect();
        if let Some(pair) = timed.windows(2).find(|pair| pair[1].time < pair[0].time) {
            return Err(Error::input(
                name,
                format!("{}: its time is before that of the step above", pair[1].place),
                "sort the log by time",
            ));
        }
        if log.is_empty() {
            return Err(Error::input(name, "it holds no step", shape));
        }
        let outcome =
            Tracer { automaton: &automaton, tolerance: self.tolerance, names: &names_event }.run(&log);
        let provenance = &machines.extraction.provenance;
        match self.format {
            Plain::Json => {
                output::json(None, &output::Titled { provenance, machine: &automaton.name, result: &outcome })
            }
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
