//! The edges that one document adds to, removes from and changes in another.
//!
//! Edges are the same if they join the same states on the same event. Guards are free text, which is
//! reworded between editions, so they are shown but not compared.

use crate::grammar::event::Wording;
use crate::grammar::states::state_key;
use crate::machine::{Extraction, Machine, Provenance};
use crate::rule::{Edge, Form, Occurrence, Transition, Verdict};
use serde::Serialize;

/// An edge as one of two documents has it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Its slots.
    #[serde(flatten)]
    pub transition: Transition,
    /// Its verdict there.
    pub verdict: Verdict,
    /// Where it is stated.
    pub occurrence: Option<Occurrence>,
    /// The words that name its target.
    pub passage: String,
}

/// One source and event, in both documents.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Changed {
    /// In the old one.
    pub old: Side,
    /// In the new one.
    pub new: Side,
}

/// How the machines of two documents differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The old document.
    pub old: Provenance,
    /// The new document.
    pub new: Provenance,
    /// Warranted in the new document, and not found in the old one.
    pub added: Vec<Side>,
    /// Warranted in the old document, and not found in the new one.
    pub removed: Vec<Side>,
    /// The same source and event, with another target or another verdict.
    pub changed: Vec<Changed>,
    /// How many edges are warranted in both.
    pub unchanged: usize,
}

fn side(edge: &Edge) -> Side {
    let leaves = edge.certificate.iter().flat_map(|certificate| &certificate.leaves);
    let passage =
        leaves.filter(|leaf| leaf.role == crate::rule::Role::Target).map(|leaf| leaf.text.clone()).collect();
    Side {
        transition: edge.transition.clone(),
        verdict: edge.verdict,
        occurrence: edge.occurrence.clone(),
        passage,
    }
}

fn same_trigger(a: &Edge, b: &Edge) -> bool {
    state_key(&a.transition.from) == state_key(&b.transition.from)
        && Wording::new(&a.transition.event).resembles(&Wording::new(&b.transition.event))
}

fn same_edge(a: &Edge, b: &Edge) -> bool {
    state_key(&a.transition.to) == state_key(&b.transition.to) && same_trigger(a, b)
}

/// Pairs each machine with the one that has most of its edges and states.
fn paired<'m>(old: &'m [Machine], new: &'m [Machine]) -> Vec<[&'m [Edge]; 2]> {
    let likeness = |a: &Machine, b: &Machine| {
        let states = a
            .states
            .iter()
            .filter(|state| b.states.iter().any(|other| state_key(other) == state_key(state)))
            .count();
        (states > 1).then(|| {
            (
                a.name == b.name,
                a.edges.iter().filter(|edge| b.edges.iter().any(|other| same_edge(edge, other))).count(),
                states,
            )
        })
    };
    let mut scored: Vec<_> = (0..old.len())
        .flat_map(|a| (0..new.len()).filter_map(move |b| Some((likeness(&old[a], &new[b])?, a, b))))
        .collect();
    scored.sort_by_key(|&(score, a, b)| (std::cmp::Reverse(score), a, b));
    let (mut old_left, mut new_left): (Vec<_>, Vec<_>) =
        (old.iter().map(Some).collect(), new.iter().map(Some).collect());
    let mut pairs = Vec::new();
    for (_, a, b) in scored {
        if let (Some(old), Some(new)) = (old_left[a], new_left[b]) {
            pairs.push([&old.edges[..], &new.edges[..]]);
            (old_left[a], new_left[b]) = (None, None);
        }
    }
    pairs.extend(old_left.into_iter().flatten().map(|machine| [&machine.edges[..], &[]]));
    pairs.extend(new_left.into_iter().flatten().map(|machine| [&[], &machine.edges[..]]));
    pairs
}

/// The warranted edges of one side, each once, that the other side does not warrant.
fn only_in<'e>(ours: &'e [Edge], theirs: &[Edge]) -> Vec<&'e Edge> {
    let mut found: Vec<&Edge> = Vec::new();
    // Prose says or leaves unsaid that a machine stays where it is, as its author pleases.
    let is_remark = |edge: &Edge| {
        edge.transition.from == edge.transition.to
            && edge.occurrence.as_ref().is_some_and(|at| at.form == Some(Form::Prose))
    };
    for edge in ours.iter().filter(|edge| edge.is_warranted() && !is_remark(edge)) {
        if !theirs
            .iter()
            .filter(|other| other.is_warranted())
            .chain(found.iter().copied())
            .any(|other| same_edge(edge, other))
        {
            found.push(edge);
        }
    }
    found
}

/// The edges that one document adds to, removes from and changes in another. Guards are not compared.
pub fn between(old: &Extraction, new: &Extraction) -> Difference {
    let (mut added, mut removed, mut changed, mut unchanged) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for [before, after] in paired(&old.machines, &new.machines) {
        let (mut gone, come) = (only_in(before, after), only_in(after, before));
        unchanged += only_in(before, &[]).len() - gone.len();
        for edge in come {
            let retargeted =
                gone.iter().position(|other| same_trigger(edge, other)).map(|at| gone.remove(at));
            match retargeted.or_else(|| before.iter().find(|other| same_edge(edge, other))) {
                Some(other) => changed.push(Changed { old: side(other), new: side(edge) }),
                None => added.push(side(edge)),
            }
        }
        for edge in gone {
            match after.iter().find(|other| same_edge(edge, other)) {
                Some(other) => changed.push(Changed { old: side(edge), new: side(other) }),
                None => removed.push(side(edge)),
            }
        }
    }
    Difference {
        old: old.provenance.clone(),
        new: new.provenance.clone(),
        added,
        removed,
        changed,
        unchanged,
    }
}
