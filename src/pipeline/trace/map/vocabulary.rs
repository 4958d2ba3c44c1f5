//! Binds the names in a map to a machine.

use super::TraceMap;
use super::file::{Flaw, List, Table};
use super::template::Template;
use crate::machine::trace::{Conventions, Event, MessageId, StateId, SymbolId, Unprompted};
use crate::pipeline::trace::names::{Names, nearest};
use crate::rule::guard::denied;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;
use toml::Spanned;

/// In place of an event or a state: any.
pub const ANY: &str = "*";

/// The machine's names, and the program's own that the map defines.
pub struct Vocabulary<'v> {
    names: Names<'v>,
    events: FxHashMap<String, Rc<Event>>,
    messages: FxHashMap<String, Vec<MessageId>>,
    states: FxHashMap<String, Vec<StateId>>,
}

fn resolved<T>(list: &Spanned<List>, find: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, Flaw> {
    list.get_ref().items().iter().map(|name| find(name).map_err(|problem| Flaw::new(list, problem))).collect()
}

fn bound<T>(
    table: &Table<List>,
    find: impl Fn(&str) -> Result<T, String>,
) -> Result<FxHashMap<String, Vec<T>>, Flaw> {
    table.iter().map(|(own, list)| Ok((own.clone(), resolved(list, &find)?))).collect()
}

fn each<T>(names: &[Spanned<String>], find: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, Flaw> {
    names.iter().map(|name| find(name.get_ref()).map_err(|problem| Flaw::new(name, problem))).collect()
}

/// What each template without a hole stands for.
fn literals<'t, T>(
    templates: impl Iterator<Item = &'t Template>,
    mut find: impl FnMut(&str) -> Result<T, String>,
) -> Result<Vec<T>, Flaw> {
    let literal = templates.filter_map(|template| Some((template.literal()?, template.at.clone())));
    literal.map(|(name, at)| find(name).map_err(|problem| Flaw { at, problem })).collect()
}

/// Adds the nearest of a table's own names to a complaint.
fn undefined<T>(problem: String, name: &str, title: &str, table: &FxHashMap<String, T>) -> String {
    if table.is_empty() {
        return problem;
    }
    format!("{problem}; in the map's [{title}], {}", nearest(name, table.keys().map(String::as_str)))
}

impl<'v> Vocabulary<'v> {
    pub fn new(map: &TraceMap, names: Names<'v>) -> Result<Self, Flaw> {
        let event = |(words, symbols): (String, Vec<Vec<SymbolId>>)| {
            (words.clone(), Rc::new(Event { words, symbols: symbols.concat() }))
        };
        let mut vocabulary = Self {
            events: bound(&map.file.events, |words| names.symbols(words))?.into_iter().map(event).collect(),
            messages: bound(&map.file.messages, |name| names.message(name))?,
            states: bound(&map.file.states, |name| names.state(name))?,
            names,
        };
        let events = map.rules.iter().flat_map(|rule| &rule.event);
        literals(events.filter(|event| event.literal() != Some(ANY)), |words| vocabulary.event(words))?;
        let states = map.rules.iter().flat_map(|rule| rule.from.iter().chain(&rule.state));
        literals(states, |name| vocabulary.states(name))?;
        Ok(vocabulary)
    }

    /// It has no symbol if it is the program's own.
    pub fn event(&mut self, words: &str) -> Result<Rc<Event>, String> {
        match self.events.get(words) {
            Some(own) => Ok(own.clone()),
            None => {
                self.names.event(words).map_err(|problem| undefined(problem, words, "events", &self.events))
            }
        }
    }

    pub fn messages(&self, name: &str) -> Result<Vec<MessageId>, String> {
        let known = || self.names.message(name).map(|message| vec![message]);
        let found = self.messages.get(name).cloned().map_or_else(known, Ok);
        found.map_err(|problem| undefined(problem, name, "messages", &self.messages))
    }

    pub fn states(&self, name: &str) -> Result<Vec<StateId>, String> {
        let known = || self.names.state(name).map(|state| vec![state]);
        let found = self.states.get(name).cloned().map_or_else(known, Ok);
        found.map_err(|problem| undefined(problem, name, "states", &self.states))
    }

    /// The messages that no rule can show being sent.
    fn unseen(&self, map: &TraceMap) -> Result<Vec<MessageId>, Flaw> {
        let sends = || map.rules.iter().flat_map(|rule| &rule.sends);
        let shown = literals(sends(), |name| self.messages(name))?.concat();
        if sends().any(|template| template.literal().is_none()) {
            return Ok(Vec::new());
        }
        Ok((0..self.names.messages.len()).filter(|message| !shown.contains(message)).collect())
    }

    fn unprompted(&self, name: &str, list: &Spanned<List>) -> Result<Unprompted, Flaw> {
        let message = self.names.message(name).map_err(|problem| Flaw::new(list, problem))?;
        let states = match list.get_ref().items() {
            [any] if any == ANY => (0..self.names.automaton.states.len()).collect(),
            _ => resolved(list, |name| self.names.state(name))?,
        };
        Ok(Unprompted { message, states })
    }

    fn guards(&self, table: &Table<bool>) -> Result<BTreeMap<String, bool>, Flaw> {
        let automaton = self.names.automaton;
        let known = || automaton.steps.iter().chain(&automaton.unknown).flat_map(|step| &step.merged.guard);
        let guard = |(text, holds): (&String, &Spanned<bool>)| {
            if known().any(|known| known == text || denied(known) == Some(text)) {
                return Ok((text.clone(), *holds.get_ref()));
            }
            let nearest = nearest(text, known().map(String::as_str));
            Err(Flaw::new(holds, format!("{} has no guard \"{text}\"; {nearest}", automaton.name)))
        };
        table.iter().map(guard).collect()
    }

    pub fn conventions(&self, map: &TraceMap) -> Result<Conventions, Flaw> {
        let file = &map.file;
        let unprompted = file.unprompted.iter().map(|(name, states)| self.unprompted(name, states));
        Ok(Conventions {
            hidden: each(&file.hidden, |words| self.names.symbols(words))?.concat(),
            unseen: self.unseen(map)?,
            unprompted: unprompted.collect::<Result<_, _>>()?,
            early: each(&file.early, |name| self.names.message(name))?,
            guards: self.guards(&file.guards)?,
            patience: file.patience.as_ref().map(|seconds| *seconds.get_ref()),
            linger: file.linger.as_ref().map(|seconds| *seconds.get_ref()),
            has_loose_times: self.names.automaton.timers.is_empty(),
        })
    }
}
