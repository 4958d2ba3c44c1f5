//! Decided machines with what it takes to write them in any format, or to run a log against them.

use super::Specification;
use super::compile::{self, Asked, message_of, names_event};
use super::engine::Engine;
use super::log::{self, state_named};
use crate::Error;
use crate::check::pick_name;
use crate::export::{Format, dot, html, mermaid, promela, table, uppaal};
use crate::machine::automaton::Automaton;
use crate::machine::trace::{Outcome, Tracer};
use crate::machine::{Extraction, Machine};
use crate::rule::formula::Constants;
use crate::source::claims;
use std::borrow::Cow;
use std::collections::BTreeSet;

/// The machines of a document, or of some claims about it.
#[non_exhaustive]
pub struct Machines<'m> {
    /// The machines, with their verdicts.
    pub extraction: Extraction,
    /// Only the machine with this name, or with these words in its name.
    pub only: Option<String>,
    /// The state in which a compiled machine starts, in place of the one that the text gives.
    pub initial: Option<String>,
    specification: &'m Specification,
    constants: Constants,
    queries: Vec<Asked>,
}

/// The message that each step of an automaton receives from a peer. Other events are left to the environment.
fn receipts(ours: &mut Automaton, peer: &Automaton) -> Vec<Option<String>> {
    let outputs = || peer.steps.iter().flat_map(|step| &step.transition.outputs);
    let receipts: Vec<Option<String>> =
        ours.steps.iter().map(|step| message_of(&step.transition.event, outputs()).cloned()).collect();
    let unsent = ours.steps.iter().zip(&receipts).filter(|(_, message)| message.is_none());
    let local: BTreeSet<&String> = unsent.map(|(step, _)| &step.transition.event).collect();
    let remark =
        |event| format!("\"{event}\" can happen at any time, as the peer sends nothing of that name");
    ours.free.extend(local.into_iter().map(remark));
    receipts
}

fn queries(name: &str, text: &str) -> Result<Vec<Asked>, Error> {
    let file = serde_json::from_str::<serde_json::Value>(text).ok();
    let asked = file.and_then(|mut file| file.get_mut("queries").map(serde_json::Value::take));
    asked.map_or(Ok(Vec::new()), serde_json::from_value).map_err(|error| {
        Error::input(
            name,
            format!("a query cannot be read ({error})"),
            "see docs/models.md for the form of a query",
        )
    })
}

impl<'m> Machines<'m> {
    /// The machines that were extracted from a specification.
    pub fn new(specification: &'m Specification, extraction: Extraction) -> Self {
        Self {
            extraction,
            only: None,
            initial: None,
            specification,
            constants: Constants::new(),
            queries: Vec::new(),
        }
    }

    /// The machines of a claims file, all of whose claims must be warranted. Errors call the file `name`.
    pub fn claimed(
        specification: &'m Specification,
        engine: &Engine,
        name: &str,
        text: &str,
    ) -> Result<Self, Error> {
        let answers = engine.check(specification, &claims::parse(name, text)?)?;
        if let Some(failed) = answers.claims.iter().find(|answer| !answer.is_warranted()) {
            let why = failed.open.first().map_or(String::new(), |open| format!(" ({open})"));
            return Err(Error::input(
                name,
                format!("{} is {}{why}", failed.claim(), failed.verdict),
                "only warranted claims compile; `laser check --claims` shows the evidence",
            ));
        }
        let (machines, constants) = compile::claimed(&answers);
        let extraction = Extraction { provenance: answers.provenance, machines, uncovered: Vec::new() };
        Ok(Self { constants, queries: queries(name, text)?, ..Self::new(specification, extraction) })
    }

    /// The machine with a name, or else the only one.
    fn named(&self, name: Option<&str>) -> Result<&Machine, Error> {
        let machines = &self.extraction.machines;
        let names = machines.iter().map(|machine| machine.name.as_str());
        let picked = name.map_or(names.clone().next().filter(|_| machines.len() == 1), |name| {
            pick_name(names.clone(), name)
        });
        machines.iter().find(|machine| Some(machine.name.as_str()) == picked).ok_or_else(|| {
            let document = &self.extraction.provenance.document;
            Error::Usage(match names.collect::<Vec<_>>()[..] {
                [] => format!("no state machine was found in {document}; give its rules with --claims FILE"),
                ref names => {
                    format!("pick one of {document}'s machines with --machine: {}", names.join("; "))
                }
            })
        })
    }

    fn compiled(&self, name: Option<&str>) -> Result<Automaton, Error> {
        let machine = self.named(name)?;
        let mut constants = self.specification.constants_of(machine)?;
        constants.extend(self.constants.clone());
        let mut automaton = compile::automaton(machine, &constants);
        if let Some(name) = &self.initial {
            automaton.initial = Some(state_named(&automaton, name).map_err(Error::Usage)?);
        }
        for query in &self.queries {
            query.add_to(std::slice::from_mut(&mut automaton), &self.extraction.machines, &constants)?;
        }
        Ok(automaton)
    }

    /// The automaton of the chosen machine, or of the only one.
    pub(crate) fn automaton(&self) -> Result<Automaton, Error> {
        self.compiled(self.only.as_deref())
    }

    fn automata(&self) -> Result<Vec<Automaton>, Error> {
        match (&self.only, &self.extraction.machines[..]) {
            (None, all @ [_, _, ..]) => {
                all.iter().map(|machine| self.compiled(Some(&machine.name))).collect()
            }
            _ => Ok(vec![self.automaton()?]),
        }
    }

    /// The extraction, with only the chosen machine if there is one.
    pub fn chosen(&self) -> Result<Cow<'_, Extraction>, Error> {
        let Some(name) = &self.only else { return Ok(Cow::Borrowed(&self.extraction)) };
        Ok(Cow::Owned(Extraction {
            machines: vec![self.named(Some(name))?.clone()],
            ..self.extraction.clone()
        }))
    }

    /// The chosen machine, or all of them, as the text of a file.
    pub fn export(&self, format: Format) -> Result<String, Error> {
        let (extraction, specification) = (&*self.chosen()?, self.specification);
        let document = &extraction.provenance.document;
        Ok(match format {
            Format::Json => {
                serde_json::to_string_pretty(extraction).expect("a result has only strings for keys") + "\n"
            }
            Format::Table => table::render(extraction),
            Format::Dot => dot::render(extraction),
            Format::Mermaid => mermaid::render(extraction),
            Format::Html => {
                html::render(extraction, &specification.documents(), &specification.rulings(extraction))
            }
            Format::Promela => promela::render(document, &self.automata()?, None),
            Format::Uppaal => uppaal::render(document, &self.automata()?),
        })
    }

    /// The chosen machine and a peer in Promela, over channels that may lose messages.
    pub fn compose(&self, peer: &str) -> Result<String, Error> {
        let (mut one, mut other) = (self.automaton()?, self.compiled(Some(peer))?);
        let receipts = [receipts(&mut one, &other), receipts(&mut other, &one)];
        for automaton in [&mut one, &mut other].into_iter().filter(|automaton| !automaton.timers.is_empty()) {
            automaton.free.push("how its time relates to its peer's".into());
        }
        other.queries.retain(|_| other.name != one.name);
        Ok(promela::render(&self.extraction.provenance.document, &[one, other], Some(&receipts)))
    }

    /// Runs a log against the chosen machine. Its steps are JSON, JSON lines or CSV, each with an `event`, and
    /// maybe a `time` in seconds, which may be off by `tolerance`, and the `state` after it. Errors call it `name`.
    pub fn trace(&self, name: &str, log: &str, tolerance: f64) -> Result<Outcome, Error> {
        if !(0.0..f64::INFINITY).contains(&tolerance) {
            return Err(Error::Usage("--tolerance is a number of seconds, 0 or more".into()));
        }
        let automaton = self.automaton()?;
        let entries = log::parse(name, log, &automaton)?;
        Ok(Tracer { automaton: &automaton, tolerance, names: &names_event }.run(&entries))
    }
}
