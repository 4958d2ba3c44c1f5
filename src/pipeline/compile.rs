//! Turns transitions, or a user's certified claims, into automata.

use super::Specification;
use crate::Error;
use crate::grammar::behaviour;
use crate::grammar::event::Wording;
use crate::grammar::quantities;
use crate::machine::automaton::{Automaton, Step};
use crate::machine::{Answers, Machine, MergedTransition};
use crate::rule::formula::{Assignment, Change, Comparison, Constants, Quantity};
use crate::rule::guard::denied;
use crate::rule::{Edge, Hypothesis, Transition, Verdict};
use crate::text::tokens::of as tokens;
use std::collections::{BTreeMap, BTreeSet};

fn condition(guard: &str, constants: &Constants) -> Option<Comparison> {
    match denied(guard) {
        Some(inner) => condition(inner, constants)
            .map(|inner| Comparison { relation: inner.relation.negated(), ..inner }),
        None => Comparison::parse(&quantities::comparison(&tokens(guard))?, constants),
    }
}

fn assignment(update: &str, constants: &Constants) -> Option<Assignment> {
    let found = Assignment::parse(update, constants)
        .or_else(|| Assignment::parse(&quantities::assignment(&tokens(update))?, constants))?;
    let whole = !matches!(found.change, Change::Multiply(factor) if factor.fract() != 0.0)
        && !matches!(found.change, Change::Set(low, high) if low > high);
    whole.then_some(found)
}

pub fn names_event(words: &str, step: &Step) -> bool {
    let guards: Vec<&str> = step.transition.guard.iter().map(String::as_str).collect();
    words == step.transition.event
        || words == step.merged.symbol
        || Wording::new(words).means(&Wording::new(&step.transition.event), &guards)
}

fn state_index(machine: &Machine, name: &str) -> usize {
    machine.states.iter().position(|state| state == name).unwrap_or(0)
}

/// What a transition does to its counters and timers, in the words of the text.
fn effects(transition: &Transition) -> impl Iterator<Item = &String> {
    transition.updates.iter().chain(&transition.clocks)
}

fn step(machine: &Machine, merged: MergedTransition, constants: &Constants) -> Step {
    // What only an assumed edge sets must not pass into a step that is warranted.
    let counts = |edge: &&Edge| merged.assumed || !edge.assumed;
    let edges = merged.edges.iter().map(|&at| &machine.edges[at]).filter(counts).map(|edge| &edge.transition);
    let fullest = edges.rev().max_by_key(|edge| edge.updates.len() + edge.clocks.len());
    let transition = fullest.cloned().unwrap_or_default();
    Step {
        from: state_index(machine, &merged.from),
        to: state_index(machine, &merged.to),
        passages: machine.passages(&merged),
        conditions: merged.guard.iter().filter_map(|guard| condition(guard, constants)).collect(),
        assignments: effects(&transition).filter_map(|update| assignment(update, constants)).collect(),
        expires: None,
        transition,
        merged,
    }
}

/// A variable is modelled only if a step sets it outright, and none changes it in a way that was not understood.
fn understood_variables(steps: &[Step], constants: &Constants) -> BTreeSet<String> {
    let is_misread = |variable: &str| {
        let mut all = steps.iter().flat_map(|step| effects(&step.transition));
        all.any(|effect| effect.contains(variable) && assignment(effect, constants).is_none())
    };
    steps
        .iter()
        .flat_map(|step| &step.assignments)
        .filter(|found| matches!(found.change, Change::Set(..)) && !is_misread(&found.variable))
        .map(|found| found.variable.clone())
        .collect()
}

fn is_expiry(step: &Step, variable: &str) -> bool {
    let timer = Wording::new(variable);
    timer.is_timer() && Wording::new(&step.transition.event).has_same_words(&timer)
}

/// Finds the timers and the counters, and takes every other variable out of the steps.
fn model_variables(automaton: &mut Automaton, constants: &Constants) {
    for variable in understood_variables(&automaton.steps, constants) {
        let mut conditions = automaton.steps.iter().flat_map(|step| &step.conditions);
        if automaton.steps.iter().any(|step| is_expiry(step, &variable)) {
            automaton.timers.push(variable);
        } else if conditions.any(|condition| condition.variable == variable) {
            automaton.counters.push(variable);
        }
    }
    for step in automaton.steps.iter_mut().chain(&mut automaton.unknown) {
        step.conditions.retain(|condition| automaton.counters.contains(&condition.variable));
        step.assignments.retain(|found| {
            automaton.counters.contains(&found.variable) || automaton.timers.contains(&found.variable)
        });
        step.expires = automaton.timers.iter().find(|timer| is_expiry(step, timer)).cloned();
    }
}

/// The guards that test no counter, and the expiries of what is no timer.
fn left_free(automaton: &Automaton, constants: &Constants) -> Vec<String> {
    let mut free = BTreeSet::new();
    for step in &automaton.steps {
        let unread = step.merged.guard.iter().filter(|guard| {
            condition(guard, constants).is_none_or(|found| !automaton.counters.contains(&found.variable))
        });
        free.extend(unread.map(|guard| format!("the guard \"{guard}\"")));
        if step.expires.is_none() && Wording::new(&step.transition.event).is_timer() {
            free.insert(format!("when \"{}\" comes, as no edge sets its duration", step.merged.symbol));
        }
    }
    free.into_iter().collect()
}

pub fn automaton(machine: &Machine, constants: &Constants) -> Automaton {
    let is_open = |&at: &usize| machine.edges[at].verdict == Verdict::Unknown && !machine.edges[at].assumed;
    let unknown = (0..machine.edges.len()).filter(is_open).map(|at| machine.transition_of(at));
    let mut automaton = Automaton {
        name: machine.name.clone(),
        states: machine.states.clone(),
        initial: machine.initial.as_ref().map(|name| state_index(machine, name)),
        alphabet: machine.alphabet.clone(),
        steps: machine.transitions.iter().map(|merged| step(machine, merged.clone(), constants)).collect(),
        unknown: unknown.map(|merged| step(machine, merged, constants)).collect(),
        ..Automaton::default()
    };
    model_variables(&mut automaton, constants);
    automaton.free = left_free(&automaton, constants);
    automaton
}

impl Specification {
    /// The constants that a machine's guards and updates name, as far as the checker warrants their values.
    pub(crate) fn constants_of(&self, machine: &Machine) -> Result<Constants, Error> {
        let slots = machine
            .warranted()
            .flat_map(|edge| [&edge.transition.guard, &edge.transition.updates, &edge.transition.clocks])
            .flatten();
        let names: BTreeSet<String> = slots
            .flat_map(|slot| tokens(slot))
            .filter(|token| token.is_marked() && !token.is_number())
            .map(|token| token.text.into())
            .collect();
        let claim = |name: String| {
            let (_, Quantity { value, unit }) =
                behaviour::definitions(&self.bundle().current().survey, &name).into_iter().next()?;
            Some(Hypothesis::Constant { name, value: format!("{value} {unit}") })
        };
        Ok(constants(&self.check(&names.into_iter().filter_map(claim).collect::<Vec<_>>())?))
    }
}

fn constants(answers: &Answers) -> Constants {
    let warranted = answers.claims.iter().filter(|answer| answer.is_warranted());
    warranted
        .filter_map(|answer| Some((answer.constant.clone()?, Quantity::parse(answer.value.as_ref()?)?)))
        .collect()
}

/// The machines that some answers make, each starting where its first claim does, and their constants.
pub fn claimed(specification: &Specification, answers: &Answers) -> (Vec<Machine>, Constants) {
    let mut machines: BTreeMap<String, Machine> = BTreeMap::new();
    for edge in answers.claims.iter().filter(|answer| answer.quote.is_none() && answer.constant.is_none()) {
        let name = edge.transition.machine.clone().unwrap_or_else(|| answers.provenance.document.clone());
        let empty = Machine::new(name.clone(), Vec::new(), Some(edge.transition.from.clone()), Vec::new());
        machines.entry(name).or_insert(empty).push(edge.clone());
    }
    let mut machines: Vec<Machine> = machines.into_values().collect();
    crate::machine::alphabet::spell(&mut machines, specification);
    (machines, constants(answers))
}
