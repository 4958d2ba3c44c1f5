//! Every machine of a document, and the passages that gave no edge.

use super::judge::{Judge, each};
use super::proposals::{Group, group};
use crate::Error;
use crate::check::{Era, Outline};
use crate::grammar::event::Wording;
use crate::grammar::states::state_key;
use crate::graph::Graph;
use crate::machine::{Extraction, Machine, Uncovered, findings};
use crate::read::{Page, Reader};
use crate::rule::{Edge, Hypothesis, Proposal, Reason, Role, Transition, Verdict};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::sync::Arc;

fn propose(readers: &[Arc<dyn Reader>], graph: &Graph) -> Result<Vec<Proposal>, Error> {
    let proposals =
        readers.iter().map(|reader| reader.read(Page { graph })).collect::<Result<Vec<_>, _>>()?.concat();
    let body = &graph.edition.view().body;
    let mut spans = proposals
        .iter()
        .flat_map(|proposal| &proposal.reading.citations)
        .flat_map(|citation| &citation.spans);
    match spans.find(|span| body.get(span.start..span.end).is_none()) {
        Some(span) => Err(Error::input(
            "a reader",
            format!("it cites {}..{}, which is no part of the text", span.start, span.end),
            "cite spans of `Page::text`",
        )),
        None => Ok(proposals),
    }
}

fn identity(transition: &Transition) -> (String, String, String) {
    (state_key(&transition.from), Wording::new(&transition.event).key(), state_key(&transition.to))
}

fn machine(outline: &Outline, mut edges: Vec<Edge>, catalog: &[String]) -> Machine {
    let joined: BTreeSet<&String> =
        edges.iter().flat_map(|edge| [&edge.transition.from, &edge.transition.to]).collect();
    let listed = outline.states.iter().map(|state| &state.name).filter(|name| joined.contains(name));
    let others =
        joined.iter().copied().filter(|name| outline.state(name).is_none_or(|state| state.name != **name));
    let states: Vec<String> = listed.chain(others).cloned().collect();
    let order: FxHashMap<&String, usize> = states.iter().zip(0..).collect();
    edges.sort_by_cached_key(|edge| (order[&edge.transition.from], edge.occurrence.clone()));
    let initial = outline.initial.clone().filter(|initial| states.contains(initial));
    let mut machine = Machine { name: outline.name.clone(), states, initial, edges, findings: Vec::new() };
    machine.findings = findings::of(&machine, catalog);
    machine
}

impl<'j> Judge<'j> {
    /// The transitions that some proposals state, in machines that there is enough of.
    fn groups(&self, era: Era, proposals: Vec<Proposal>) -> Vec<Group<'j>> {
        let mut groups = group(self.checker, era, proposals);
        let firm: FxHashSet<Option<String>> = groups
            .iter()
            .filter(|group| group.is_firm())
            .map(|group| group.transition.machine.clone())
            .collect();
        groups.retain(|group| firm.contains(&group.transition.machine));
        groups
    }

    fn decide_group(&self, group: &Group<'j>) -> Result<Option<Edge>, Error> {
        let mut places = group.places.clone();
        places.sort_by_key(|(case, _)| case.distance());
        self.first_warranted(&Hypothesis::Transition(group.transition.clone()), places.into_iter())
    }

    /// The published transitions that a correction has taken away, or made illegible.
    fn lost_edges(&self, readers: &[Arc<dyn Reader>], current: &[Edge]) -> Result<Vec<Edge>, Error> {
        let published = propose(readers, &Graph::new(self.specification.bundle().published.clone()))?;
        let mut alike: FxHashMap<_, Vec<&Edge>> = FxHashMap::default();
        current.iter().for_each(|edge| alike.entry(identity(&edge.transition)).or_default().push(edge));
        // Rows that differ only in their guards are different edges, and each must be answered for.
        let is_kept = |group: &Group| {
            let lines = group.places[0].0.occurrence().lines;
            let is_there = |edge: &Edge| {
                edge.occurrence.iter().chain(&edge.occurrences).any(|at| at.lines.overlaps(lines))
            };
            alike
                .get(&identity(&group.transition))
                .into_iter()
                .flatten()
                .any(|edge| edge.transition.guard == group.transition.guard || is_there(edge))
        };
        let mut lost = self.groups(Era::Stale, published);
        lost.retain(|group| !is_kept(group) && group.places.iter().any(|(case, _)| case.is_supported()));
        let claim = |group: &Group| {
            Hypothesis::Transition(Transition {
                lines: Some(group.places[0].0.occurrence().lines),
                machine: None,
                ..group.transition.clone()
            })
        };
        let mut edges = each(self.workers, &lost, |group| self.claim(&claim(group)))?;
        edges.retain(|edge| {
            edge.verdict == Verdict::Refuted || edge.open.iter().any(|open| open.reason == Reason::Illegible)
        });
        Ok(edges)
    }

    fn uncovered(&self, groups: &[Group]) -> Vec<Uncovered> {
        let used =
            groups.iter().flat_map(|group| &group.places).filter_map(|(case, _)| case.clause_id()).collect();
        let edition = self.specification.bundle().current();
        let unread = self.checker.kernel.unread(&used).into_iter();
        let mut found: Vec<Uncovered> = unread
            .map(|unread| Uncovered {
                occurrence: edition.occurrence(unread.span, Some(unread.form)),
                reason: unread.why,
                span: unread.span,
            })
            .collect();
        found.sort_by(|a, b| a.occurrence.cmp(&b.occurrence));
        found.dedup_by(|a, b| a.occurrence == b.occurrence);
        found
    }

    /// Sorts decided edges into the machines that the kernel found them in.
    pub fn machines(&self, mut edges: Vec<Edge>) -> Vec<Machine> {
        let kernel = self.checker.kernel;
        let catalog = kernel.bundle.current().survey.declared_event_names();
        let outlines = kernel.machines(Era::Current).iter().chain(kernel.machines(Era::Stale));
        let with_edges = outlines.map(|outline| {
            (
                outline,
                edges
                    .extract_if(.., |edge| edge.transition.machine.as_ref() == Some(&outline.name))
                    .collect::<Vec<_>>(),
            )
        });
        with_edges
            .filter(|(_, edges)| !edges.is_empty())
            .map(|(outline, edges)| machine(outline, edges, &catalog))
            .collect()
    }

    /// Has the proposals of some readers decided. One that cites no target is searched for like any claim.
    pub fn extract(&self, readers: &[Arc<dyn Reader>]) -> Result<Extraction, Error> {
        let specification = self.specification;
        let mut extraction = Extraction {
            provenance: specification.provenance.clone(),
            machines: Vec::new(),
            uncovered: Vec::new(),
        };
        let bundle = specification.bundle();
        if !bundle.current().survey.may_hold_machine() && !bundle.published.survey.may_hold_machine() {
            return Ok(extraction);
        }
        let (cited, uncited): (Vec<Proposal>, Vec<Proposal>) = propose(readers, specification.graph())?
            .into_iter()
            .partition(|proposal| proposal.reading.cited(Role::Target).is_some());
        let groups = self.groups(Era::Current, cited);
        let mut edges: Vec<Edge> =
            each(self.workers, &groups, |group| self.decide_group(group))?.into_iter().flatten().collect();
        if bundle.is_corrected() {
            edges.extend(self.lost_edges(readers, &edges)?);
        }
        extraction.uncovered = self.uncovered(&groups);
        let searched = each(self.workers, &uncited, |proposal| {
            self.claim(&Hypothesis::Transition(proposal.transition.clone()))
        })?;
        searched.into_iter().for_each(|edge| _ = self.add(edge, &mut edges));
        extraction.machines = self.machines(edges);
        Ok(extraction)
    }

    /// Adds a searched edge to others, in the machine that has its states. Gives it back if there is none.
    pub fn add(&self, mut edge: Edge, edges: &mut Vec<Edge>) -> Option<Edge> {
        let (from, to) = (&edge.transition.from, &edge.transition.to);
        let mut machines = self
            .checker
            .kernel
            .machines(Era::Current)
            .iter()
            .filter(|machine| edge.transition.machine.as_ref().is_none_or(|name| *name == machine.name));
        let Some((machine, from, to)) = machines.find_map(|machine| {
            Some((machine.name.clone(), machine.state(from)?.name.clone(), machine.state(to)?.name.clone()))
        }) else {
            return Some(edge);
        };
        if !edge.is_warranted() {
            edge.transition = Transition { from, to, machine: Some(machine), lines: None, ..edge.transition };
        }
        if !edges.iter().any(|known| known.transition == edge.transition) {
            edges.push(edge);
        }
        None
    }
}
