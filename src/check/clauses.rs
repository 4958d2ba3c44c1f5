//! Every clause of one edition. A reading is checked at one of them; rivals are sought among them all, so
//! that no reader can win a warrant by overlooking one.

use super::clause::{Clause, Linked, Source};
use super::machines::{self, Outline};
use super::{links, remarks};
use crate::amend::Edition;
use crate::grammar::Survey;
use crate::grammar::event::{Event, Naming};
use crate::grammar::moves::Outcome;
use crate::grammar::states::{States, state_key};
use crate::rule::{Reading, Reason, Role, Span, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A state, with the words through which a source phrase stands for it.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub via: Option<Vec<Span>>,
}

/// One source and one event of a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub clause: usize,
    pub source: String,
    pub trigger: usize,
    pub event: usize,
}

pub struct Clauses {
    pub edition: Arc<Edition>,
    pub all: Vec<Clause>,
    pub machines: Vec<Outline>,
    machine_of_unit: Vec<Option<usize>>,
    /// The states that headings define, in the order of the text.
    definitions: Vec<(String, Span)>,
    pub initials: Vec<links::Initial>,
    /// The sentences about states that are too long to be read.
    pub overlong: Vec<Span>,
    /// The catalog keys that the text under each source phrase names, even where no move follows.
    handled: FxHashSet<(Span, String)>,
    /// The spans of each clause's target, by their starts.
    targets: Vec<(Span, usize)>,
    longest_target: usize,
    /// By the key of their source, then by that of their event.
    statements: FxHashMap<String, FxHashMap<String, Vec<Statement>>>,
}

impl Clauses {
    pub fn new(edition: Arc<Edition>) -> Self {
        let mut found = links::read(&edition.survey);
        remarks::apply(&edition.survey, &mut found);
        let (machines, machine_of_unit) = machines::group(&edition.survey, &found);
        remarks::apply_titles(&edition.survey, &mut found, &machine_of_unit, &machines);
        let spans = found
            .clauses
            .iter()
            .enumerate()
            .flat_map(|(at, clause)| clause.target.value.words.spans.iter().map(move |&span| (span, at)));
        let mut targets: Vec<(Span, usize)> = spans.collect();
        targets.sort_unstable();
        let mut clauses = Self {
            edition,
            all: found.clauses,
            machines,
            machine_of_unit,
            definitions: found.definitions,
            initials: found.initials,
            overlong: found.overlong,
            handled: found.handled,
            longest_target: targets.iter().map(|(span, _)| span.len()).max().unwrap_or(0),
            targets,
            statements: FxHashMap::default(),
        };
        for statement in
            (0..clauses.all.len()).flat_map(|clause| clauses.statements_of(clause)).collect::<Vec<_>>()
        {
            let event = clauses.event(&statement).wording.key();
            clauses
                .statements
                .entry(state_key(&statement.source))
                .or_default()
                .entry(event)
                .or_default()
                .push(statement);
        }
        clauses
    }

    fn statements_of(&self, index: usize) -> Vec<Statement> {
        let clause = &self.all[index];
        let sources =
            clause.sources.iter().flat_map(|source| self.states_of(clause, source).unwrap_or_default());
        let events = || {
            clause.eligible().flat_map(|trigger| {
                (0..clause.triggers[trigger].value.events.len()).map(move |event| (trigger, event))
            })
        };
        let pairs = sources.flat_map(|source| {
            events().map(move |(trigger, event)| Statement {
                clause: index,
                source: source.name.clone(),
                trigger,
                event,
            })
        });
        pairs.take(limits::CLAUSE_EDGES).collect()
    }

    pub fn survey(&self) -> &Survey {
        &self.edition.survey
    }

    pub fn machine_index(&self, clause: &Clause) -> Option<usize> {
        self.machine_of_unit[clause.unit]
    }

    pub fn machine(&self, clause: &Clause) -> Option<&Outline> {
        Some(&self.machines[self.machine_index(clause)?])
    }

    /// A state's name as its machine spells it.
    pub fn spelled(&self, clause: &Clause, name: &str) -> String {
        self.machine(clause).and_then(|machine| machine.state(name)).map_or(name, |state| &state.name).into()
    }

    pub fn event(&self, statement: &Statement) -> &Event {
        &self.all[statement.clause].triggers[statement.trigger].value.events[statement.event]
    }

    /// The states in which a statement may end.
    pub fn targets(&self, statement: &Statement) -> Vec<String> {
        let clause = &self.all[statement.clause];
        match clause.outcome() {
            Outcome::To(names) => names.iter().map(|name| self.spelled(clause, name)).collect(),
            Outcome::Stays | Outcome::Unmoved => vec![statement.source.clone()],
        }
    }

    /// The states of a machine in the order in which one section defines them all.
    fn defined_order(&self, machine: &Outline) -> Option<&[(String, Span)]> {
        let section = |span: Span| self.survey().sections.at(span.start);
        self.definitions.chunk_by(|a, b| section(a.1) == section(b.1)).find(|list| {
            machine.every_state().all(|state| {
                list.iter().filter(|(name, _)| state.keys.contains(&state_key(name))).count() == 1
            })
        })
    }

    /// The states that one source of a clause stands for.
    pub fn states_of(&self, clause: &Clause, source: &Linked<Source>) -> Result<Vec<Named>, Reason> {
        let incomplete = || Reason::IncompleteCatalog { reference: source.value.words.text.clone() };
        let machine =
            || self.machine(clause).filter(|machine| machine.states.len() > 2).ok_or_else(incomplete);
        match source.value.states.as_ref().ok_or(Reason::Ungoverned)? {
            States::This => Err(Reason::Ungoverned),
            States::Named(names) => {
                Ok(names.iter().map(|name| Named { name: self.spelled(clause, name), via: None }).collect())
            }
            States::AnyBut(left_out) => {
                let kept = machine()?
                    .every_state()
                    .filter(|state| !left_out.iter().any(|name| state.keys.contains(&state_key(name))));
                Ok(kept
                    .map(|state| Named { name: state.name.clone(), via: Some(state.spans.clone()) })
                    .collect())
            }
            States::AtLeast(first) => {
                let machine = machine()?;
                let later = self
                    .defined_order(machine)
                    .ok_or_else(incomplete)?
                    .iter()
                    .skip_while(|(name, _)| state_key(name) != state_key(first));
                Ok(later
                    .filter_map(|(name, span)| {
                        Some(Named { name: machine.state(name)?.name.clone(), via: Some(vec![*span]) })
                    })
                    .collect())
            }
        }
    }

    /// The clauses that a reading may be about: those at its target or, for a stay, under its event.
    pub fn cited(&self, reading: &Reading) -> Vec<usize> {
        let mut found: Vec<usize> = match (reading.cited(Role::Target), reading.cited(Role::Trigger)) {
            (Some(target), _) => target.spans.iter().flat_map(|&span| self.with_target_in(span)).collect(),
            (None, Some(event)) => {
                let is_under = |clause: &Clause| {
                    clause.outcome().names().is_empty()
                        && clause.triggers.iter().any(|trigger| trigger.value.words.meets(&event.spans))
                };
                (0..self.all.len()).filter(|&at| is_under(&self.all[at])).collect()
            }
            (None, None) => Vec::new(),
        };
        found.sort_unstable();
        found.dedup();
        found
    }

    fn with_target_in(&self, span: Span) -> impl Iterator<Item = usize> + '_ {
        let first =
            self.targets.partition_point(|(target, _)| target.start + self.longest_target < span.start);
        let near = self.targets[first..].iter().take_while(move |(target, _)| target.start < span.end);
        near.filter(move |(target, _)| target.overlaps(span)).map(|(_, clause)| *clause)
    }

    /// The statements with a source, and an event that has the same key as one.
    pub fn alike(&self, source: &str, event: &Event) -> &[Statement] {
        self.statements
            .get(&state_key(source))
            .and_then(|events| events.get(&event.wording.key()))
            .map_or(&[], Vec::as_slice)
    }

    /// The statements that leave a state, under any spelling that a machine has for it.
    pub fn leaving(&self, state: &str) -> Vec<&Statement> {
        let mut keys: Vec<String> = self
            .machines
            .iter()
            .filter_map(|machine| Some(machine.state(state)?.keys[0].clone()))
            .chain([state_key(state)])
            .collect();
        keys.sort();
        keys.dedup();
        let mut found: Vec<&Statement> = keys
            .iter()
            .filter_map(|key| self.statements.get(key))
            .flat_map(|events| events.values().flatten())
            .collect();
        found.sort_by_key(|statement| (statement.clause, statement.trigger, statement.event));
        found
    }

    /// Whether "any other event" leaves an event to other words under the same source phrase.
    pub fn is_handled(&self, source: &Source, event: &Event) -> bool {
        matches!(&event.naming, Naming::Complement(key) if self.handled.contains(&(source.words.hull(), key.clone())))
    }
}
