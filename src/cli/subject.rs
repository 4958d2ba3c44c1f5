//! Which machines a command compiles: those that the text names, or those of a user's claims.

use super::arguments;
use crate::grammar::states::state_key;
use crate::machine::automaton::Automaton;
use crate::pipeline::compile::{self, Asked};
use crate::pipeline::engine::Engine;
use crate::rule::formula::Constants;
use crate::source::{claims, files};
use crate::{Error, Extraction, Specification};
use clap::Args;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Subject {
    /// Only the machine with this name, or with these words in its name
    #[arg(long, value_name = "NAME")]
    pub machine: Option<String>,
    /// Use the machines of these claims; all of them must be warranted
    #[arg(long, value_name = "FILE")]
    claims: Option<PathBuf>,
    /// The state in which the machine starts
    #[arg(long, value_name = "STATE")]
    initial: Option<String>,
}

pub struct Machines<'m> {
    specification: &'m Specification,
    pub extraction: Extraction,
    constants: Constants,
    queries: Vec<Asked>,
}

pub fn state_named(automaton: &Automaton, name: &str) -> Result<usize, String> {
    let position = |same: &dyn Fn(&String) -> bool| automaton.states.iter().position(same);
    let found =
        position(&|state| state == name).or_else(|| position(&|state| state_key(state) == state_key(name)));
    found.ok_or_else(|| {
        format!("{} has no state \"{name}\"; its states are {}", automaton.name, automaton.states.join(", "))
    })
}

impl Subject {
    pub fn machines<'m>(
        &self,
        specification: &'m Specification,
        engine: &Engine,
    ) -> Result<Machines<'m>, Error> {
        let Some(path) = &self.claims else {
            return Ok(Machines {
                specification,
                extraction: engine.extract(specification)?,
                constants: Constants::new(),
                queries: Vec::new(),
            });
        };
        let (name, text) = (path.display().to_string(), files::read_text(path)?);
        let answers = engine.check(specification, &claims::parse(&name, &text)?)?;
        if let Some(failed) = answers.claims.iter().find(|answer| !answer.is_warranted()) {
            let why = failed.open.first().map_or(String::new(), |open| format!(" ({open})"));
            return Err(Error::input(
                name,
                format!("{} is {}{why}", failed.claim(), failed.verdict),
                "only warranted claims compile; `laser check --claims` shows the evidence",
            ));
        }
        let asked = serde_json::from_str::<serde_json::Value>(&text)
            .ok()
            .and_then(|mut file| file.get_mut("queries").map(serde_json::Value::take));
        let queries = asked.map_or(Ok(Vec::new()), serde_json::from_value).map_err(|error| {
            Error::input(
                &name,
                format!("a query cannot be read ({error})"),
                "see docs/models.md for the form of a query",
            )
        })?;
        let (machines, constants) = compile::claimed(&answers);
        Ok(Machines {
            specification,
            extraction: Extraction { provenance: answers.provenance, machines, uncovered: Vec::new() },
            constants,
            queries,
        })
    }

    /// The automaton of the machine with a name, or of the only machine.
    pub fn automaton(&self, machines: &Machines, name: Option<&str>) -> Result<Automaton, Error> {
        let machine = arguments::machine(&machines.extraction, name)?;
        let mut constants = machines.specification.constants_of(machine)?;
        constants.extend(machines.constants.clone());
        let mut automaton = compile::automaton(machine, &constants);
        if let Some(name) = &self.initial {
            automaton.initial = Some(state_named(&automaton, name).map_err(Error::Usage)?);
        }
        machines.queries.iter().try_for_each(|query| {
            query.add_to(std::slice::from_mut(&mut automaton), &machines.extraction.machines, &constants)
        })?;
        Ok(automaton)
    }

    /// The automaton that the user picked, or else all of them.
    pub fn automata(&self, machines: &Machines) -> Result<Vec<Automaton>, Error> {
        match (&self.machine, &machines.extraction.machines[..]) {
            (None, all @ [_, _, ..]) => {
                all.iter().map(|machine| self.automaton(machines, Some(&machine.name))).collect()
            }
            (name, _) => Ok(vec![self.automaton(machines, name.as_deref())?]),
        }
    }
}
