//! What a stored machine asserts besides its edges: its states, its initial state and its transitions.

use crate::check::{Checker, Era};
use crate::grammar::states::state_key;
use crate::machine::{Machine, MergedTransition, Provenance};
use crate::rule::{Edge, Open, Reason, Transition, Verdict};
use std::borrow::Cow;
use std::collections::BTreeSet;

/// The document's names for a state that the user may have renamed.
fn originals<'m>(machine: &'m Machine, name: &'m String) -> Vec<&'m String> {
    let old: Vec<&String> =
        machine.renamed.iter().filter(|(_, new)| *new == name).map(|(old, _)| old).collect();
    if old.is_empty() { vec![name] } else { old }
}

/// An edge in each way in which the document may name its states. Its certificate speaks of one of them.
pub fn as_certified<'m>(machine: &Machine, edge: &'m Edge) -> Vec<Cow<'m, Edge>> {
    if machine.renamed.is_empty() {
        return vec![Cow::Borrowed(edge)];
    }
    let mut spellings = Vec::new();
    for from in originals(machine, &edge.transition.from) {
        for to in originals(machine, &edge.transition.to) {
            let transition = Transition { from: from.clone(), to: to.clone(), ..edge.transition.clone() };
            spellings.push(Cow::Owned(Edge { transition, ..edge.clone() }));
        }
    }
    spellings
}

/// What a machine takes on its user's word, by its own fields and whatever its result lists.
pub fn assumed(machine: &Machine) -> impl Iterator<Item = String> {
    let edges = machine.edges.iter().filter(|edge| edge.assumed).map(|edge| edge.transition.to_string());
    let names = machine
        .renamed
        .iter()
        .filter(|(old, new)| old != new)
        .map(|(old, new)| format!("{old} is called {new}"));
    let initial = machine
        .initial
        .iter()
        .filter(|_| machine.initial_assumed)
        .map(|state| format!("it starts in {state}"));
    edges.chain(names).chain(initial)
}

fn unwitnessed_state(checker: Checker, machine: &Machine, name: &String) -> Option<String> {
    let joining: Vec<&Edge> = machine.edges.iter().filter(|edge| edge.joins(name)).collect();
    let old = originals(machine, name);
    if joining.is_empty() {
        let mut own =
            checker.kernel.machines(Era::Current).iter().filter(|outline| outline.name == machine.name);
        let is_known = own.any(|outline| {
            old.iter().any(|old| {
                outline.described.contains(old)
                    || outline.initial.as_ref() == Some(old)
                    || machine.initial.as_ref() == Some(name) && outline.state(old).is_some()
            })
        });
        return (!is_known).then(|| format!("no edge witnesses its state \"{name}\""));
    }
    // An Unknown edge asserts nothing, so it may join a state of which it says itself that no witness was found.
    let doubts_it = |open: &Open| matches!(&open.reason, Reason::NoWitness { name: doubted } if old.iter().any(|old| state_key(doubted) == state_key(old)));
    let is_admitted =
        |edge: &&Edge| edge.assumed || edge.verdict == Verdict::Unknown && edge.open.iter().any(doubts_it);
    // A warranted edge answers for its own states, when its certificate is checked.
    let is_certified = |edge: &&Edge| edge.verdict == Verdict::Warranted && !edge.has_supplied_states();
    if joining.iter().any(|edge| is_admitted(edge) || is_certified(edge)) {
        return None;
    }
    old.iter().find_map(|old| checker.unwitnessed_state(old))
}

/// Whether a transition says just what its edges do.
fn rests_on_its_edges(machine: &Machine, transition: &MergedTransition) -> bool {
    let is_its_edge = |&index: &usize| {
        machine.edges.get(index).is_some_and(|edge| {
            let slots = &edge.transition;
            edge.is_used()
                && [&slots.from, &edge.symbol, &slots.to]
                    == [&transition.from, &transition.symbol, &transition.to]
        })
    };
    if transition.edges.is_empty() || !transition.edges.iter().all(is_its_edge) {
        return false;
    }
    let parts: Vec<MergedTransition> =
        transition.edges.iter().map(|&index| machine.transition_of(index)).collect();
    let sent: BTreeSet<&String> = parts.iter().flat_map(|part| &part.sends).collect();
    parts.iter().all(|part| transition.has_guard(&part.guard))
        && sent == transition.sends.iter().collect()
        && transition.assumed == machine.is_assumed(transition)
}

/// What a machine asserts besides its edges, and nothing witnesses.
pub fn unwitnessed(checker: Checker, machine: &Machine, provenance: &Provenance) -> Vec<String> {
    let loose = machine.transitions.iter().filter(|transition| !rests_on_its_edges(machine, transition));
    let mut causes: Vec<String> =
        loose.map(|transition| format!("{transition} is not what its edges say")).collect();
    let is_edited = machine.initial_assumed
        || !machine.renamed.is_empty()
        || machine.edges.iter().any(|edge| edge.assumed);
    if is_edited && provenance.assumptions.is_empty() {
        causes.push("it rests on assumptions, and lists none".into());
    }
    let mut stated = machine.edges.iter().filter(|edge| !edge.assumed).peekable();
    if stated.peek().is_none() || !stated.all(Edge::has_supplied_states) {
        causes.extend(machine.states.iter().filter_map(|name| unwitnessed_state(checker, machine, name)));
        let initial = machine.initial.iter().filter(|_| !machine.initial_assumed);
        let each =
            initial.flat_map(|name| originals(machine, name)).map(|name| checker.unwitnessed_initial(name));
        causes.extend(each.collect::<Option<Vec<String>>>().into_iter().flatten().take(1));
    }
    causes
}
