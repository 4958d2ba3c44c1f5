//! The symbolic reader: every transition that the scope tree spells, doubtful ones included.

use crate::graph::grammar::wording::Wording;
use crate::graph::{Graph, Statement};
use crate::rule::{Form, Transition};
use rustc_hash::FxHashMap;

/// One transition, and the places that seem to state it. The fullest comes first.
pub struct Proposal {
    pub machine: usize,
    pub transition: Transition,
    pub occurrences: Vec<Statement>,
}

pub fn propose(graph: &Graph) -> Vec<Proposal> {
    group(graph, graph.statements().collect())
}

/// Gathers the statements that are one transition.
pub fn group(graph: &Graph, mut statements: Vec<Statement>) -> Vec<Proposal> {
    let mut proposals: Vec<Proposal> = Vec::new();
    let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    statements.sort_by_key(|statement| {
        (graph.frames[statement.frame].form == Form::Diagram, graph.frames[statement.frame].span.start)
    });
    for statement in statements {
        let frame = &graph.frames[statement.frame];
        let Some(machine) = frame.machine else { continue };
        let transition = frame.transition(statement.pick);
        let guard: Vec<Wording> = transition.guard.iter().map(|guard| Wording::new(guard)).collect();
        let wording = &frame.events[statement.pick.event].value.wording;
        let known =
            alike.entry((machine, frame.key(statement.pick), transition.to.clone(), guard)).or_default();
        let is_same = |&&at: &&usize| {
            let first = proposals[at].occurrences[0];
            let theirs = &graph.frames[first.frame];
            let other = &theirs.events[first.pick.event].value.wording;
            if theirs.form == frame.form && frame.form != Form::Prose {
                other == wording
            } else {
                other.resembles(wording)
            }
        };
        match known.iter().find(is_same).copied() {
            Some(at) => proposals[at].occurrences.push(statement),
            None => {
                known.push(proposals.len());
                proposals.push(Proposal { machine, transition, occurrences: vec![statement] });
            }
        }
    }
    proposals
}
