//! Families made from reference machines: one for each stretch of lines that states labelled edges.

use super::family::{Family, Gold};
use crate::eval::labels::{Labelled, Labels, Reference};
use crate::rule::Lines;

/// The places that state an edge. Those that overlap are one, since neither could be marked without the other.
fn places(labels: &Labels) -> Vec<Lines> {
    let mut stated: Vec<Lines> =
        labels.references().flat_map(|(_, reference)| &reference.stated).map(|stated| stated.lines).collect();
    stated.sort();
    let mut places: Vec<Lines> = Vec::new();
    for lines in stated {
        match places.last_mut().filter(|last| last.overlaps(lines)) {
            Some(last) => last.1 = last.1.max(lines.1),
            None => places.push(lines),
        }
    }
    places
}

fn gold((_, reference): &(&Labelled, &Reference)) -> Gold {
    let Reference { from, event, to, keywords, .. } = reference;
    Gold { from: from.clone(), event: event.clone(), to: to.clone(), keywords: keywords.clone() }
}

fn family(labels: &Labels, lines: Lines) -> Option<Family> {
    let is_here = |(_, reference): &(&Labelled, &Reference)| {
        reference.stated.iter().any(|stated| stated.lines.overlaps(lines))
    };
    let (required, optional): (Vec<_>, Vec<_>) =
        labels.references().filter(is_here).partition(|(machine, reference)| machine.requires(reference));
    let mut edges: Vec<Gold> = Vec::new();
    // Two machines may share a passage, and so an edge.
    for edge in required.iter().map(gold) {
        if !edges
            .iter()
            .any(|known| (&known.from, &known.event, &known.to) == (&edge.from, &edge.event, &edge.to))
        {
            edges.push(edge);
        }
    }
    let states =
        required.iter().flat_map(|(machine, _)| &machine.states).filter(|state| !state.aliases.is_empty());
    (!edges.is_empty()).then(|| Family {
        optional: optional.iter().map(gold).collect(),
        remote: required.iter().any(|(_, reference)| reference.remote),
        unscored_loops: !required.iter().any(|(machine, _)| machine.loops),
        aliases: states.map(|state| (state.name.clone(), state.aliases.clone())).collect(),
        ..Family::new(format!("rfc{}:{lines}", labels.rfc), labels.rfc, lines, edges)
    })
}

pub fn families(labels: &Labels) -> Vec<Family> {
    places(labels).into_iter().filter_map(|lines| family(labels, lines)).collect()
}
