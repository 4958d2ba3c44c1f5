//! Every machine of a document, and the passages that gave no edge.

use super::Specification;
use super::judge::Judge;
use crate::Error;
use crate::graph::Graph;
use crate::graph::grammar::states::state_key;
use crate::machine::{Extraction, Machine, Uncovered, findings};
use crate::read::symbolic::{self, Proposal};
use crate::rule::{Edge, Form, Reason, Transition};
use std::collections::BTreeSet;

/// Why a proposal is no edge at all: every place of it denies it or is no rule.
fn dismissal(graph: &Graph, proposal: &Proposal) -> Option<Reason> {
    let of_place = |statement: &crate::graph::Statement| {
        let mut reasons = graph.frames[statement.frame].gaps.iter().map(|gap| &gap.reason);
        reasons.find(|reason| matches!(reason, Reason::NotARule | Reason::Negated)).cloned()
    };
    proposal.occurrences.iter().map(of_place).collect::<Option<Vec<_>>>()?.into_iter().next()
}

fn uncovered(graph: &Graph, used: &BTreeSet<usize>) -> Vec<Uncovered> {
    let clauses =
        graph.frames.iter().enumerate().filter(|(at, _)| !used.contains(at)).filter_map(|(_, frame)| {
            let reason = match frame.gaps.iter().find(|gap| gap.reason != Reason::Unstated) {
                Some(gap)
                    if gap.reason == Reason::Negated
                        || frame.targets.is_empty() && frame.sources.is_empty() =>
                {
                    return None;
                }
                Some(gap) => gap.reason.to_string(),
                None if frame.sources.is_empty() => "no source state governs it".into(),
                None if frame.events.is_empty() => "no event governs it".into(),
                None => "it belongs to no machine".into(),
            };
            Some((frame.span, frame.form, reason))
        });
    let passages =
        clauses.chain(graph.unread.iter().map(|unread| (unread.span, unread.form, unread.why.to_owned())));
    let mut found: Vec<Uncovered> = passages
        .map(|(span, form, reason)| Uncovered {
            occurrence: graph.occurrence(span, Some(form)),
            reason,
            span,
        })
        .collect();
    found.sort_by(|a, b| a.occurrence.cmp(&b.occurrence));
    found.dedup_by(|a, b| a.occurrence == b.occurrence);
    found
}

fn identity(transition: &Transition) -> (Option<String>, String, String, String, Vec<String>) {
    (
        transition.machine.clone(),
        state_key(&transition.from),
        transition.event.clone(),
        state_key(&transition.to),
        transition.guard.clone(),
    )
}

impl Specification {
    /// The published transitions that a defeater in force has taken away.
    fn stale_edges(&self, judge: Judge, current: &[Edge]) -> Result<Vec<Edge>, Error> {
        let (published, version) = (&self.bundle.published, &self.bundle.current().version);
        let mut known: BTreeSet<_> = current.iter().map(|edge| identity(&edge.transition)).collect();
        let mut edges = Vec::new();
        for statement in published.statements().filter(|_| self.bundle.is_corrected()) {
            let mut spans = published.frames[statement.frame]
                .core_leaves(statement.pick)
                .flat_map(|id| &published.atom(id).spans);
            if spans.any(|span| version.edits.iter().any(|(_, edit)| edit.span.touches(*span))) {
                edges.extend(judge.stale(statement)?.filter(|edge| known.insert(identity(&edge.transition))));
            }
        }
        Ok(edges)
    }

    pub(crate) fn extract_with(&self, judge: Judge) -> Result<Extraction, Error> {
        let graph = self.bundle.current();
        let mut proposals = symbolic::propose(graph);
        proposals.retain(|proposal| dismissal(graph, proposal).is_none());
        // Sentences about one state alone, or all in doubt, are too little to call a machine.
        let is_firm = |proposal: &&Proposal| {
            proposal.occurrences.iter().map(|statement| &graph.frames[statement.frame]).any(|frame| {
                frame.form != Form::Prose
                    || frame.gaps.is_empty() && proposal.transition.from != proposal.transition.to
            })
        };
        let firm: BTreeSet<usize> =
            proposals.iter().filter(is_firm).map(|proposal| proposal.machine).collect();
        proposals.retain(|proposal| firm.contains(&proposal.machine));
        let mut edges =
            judge.each(&proposals, |proposal| judge.transition(&proposal.occurrences, &|_| true))?;
        edges.extend(self.stale_edges(judge, &edges)?);
        let mut machines: Vec<Machine> = Vec::new();
        for outline in graph
            .machines
            .iter()
            .chain(self.bundle.published.machines.iter().filter(|_| self.bundle.is_corrected()))
        {
            let mut own: Vec<Edge> = edges
                .extract_if(.., |edge| edge.transition.machine.as_ref() == Some(&outline.name))
                .collect();
            let named = own.iter().flat_map(|edge| [&edge.transition.from, &edge.transition.to]);
            let joined: BTreeSet<&String> = named.collect();
            let mut states: Vec<String> = outline
                .states
                .iter()
                .map(|state| &state.name)
                .filter(|name| joined.contains(name))
                .cloned()
                .collect();
            states.extend(
                joined
                    .iter()
                    .filter(|name| outline.state(name).is_none_or(|state| state.name != ***name))
                    .map(|name| (*name).clone()),
            );
            let order: rustc_hash::FxHashMap<&String, usize> = states.iter().zip(0..).collect();
            own.sort_by_cached_key(|edge| (order[&edge.transition.from], edge.occurrence.clone()));
            let initial = outline.initial.clone().filter(|initial| states.contains(initial));
            let mut machine =
                Machine { name: outline.name.clone(), states, initial, edges: own, findings: Vec::new() };
            machine.findings = findings::of(&machine, &graph.catalog_events);
            machines.extend((!machine.edges.is_empty()).then_some(machine));
        }
        let used = proposals
            .iter()
            .flat_map(|proposal| &proposal.occurrences)
            .map(|statement| statement.frame)
            .collect();
        Ok(Extraction { provenance: self.provenance.clone(), machines, uncovered: uncovered(graph, &used) })
    }
}
