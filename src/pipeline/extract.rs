//! Every machine of a document, and the passages that gave no edge.

use super::judge::{Judge, each};
use super::placing::Placing;
use super::proposals::{Group, group};
use crate::Error;
use crate::check::{Era, Unread};
use crate::grammar::Survey;
use crate::grammar::event::Wording;
use crate::grammar::states::state_key;
use crate::graph::Graph;
use crate::machine::{Extraction, Uncovered};
use crate::policy::Symbolic;
use crate::read::{self, Page, Reader};
use crate::rule::guard::{is_check, without_checks};
use crate::rule::{Edge, Hypothesis, Proposal, Reason, Role, Span, Transition, Verdict};
use crate::search::Search;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::sync::Arc;

fn propose(readers: &[Arc<dyn Reader>], graph: &Graph) -> Result<Vec<Proposal>, Error> {
    let mut proposals = Vec::new();
    for reader in readers {
        proposals.append(&mut reader.read(Page { graph })?);
    }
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

/// Drops each Unknown edge that a warranted one states too, with no other difference than the checks on its event.
fn drop_restated(edges: &mut Vec<Edge>) {
    let key = |transition: &Transition| {
        (identity(transition), transition.machine.clone(), without_checks(&transition.guard))
    };
    let is_checked =
        |edge: &&Edge| edge.is_warranted() && edge.transition.guard.iter().any(|guard| is_check(guard));
    let checked: FxHashSet<_> = edges.iter().filter(is_checked).map(|edge| key(&edge.transition)).collect();
    if checked.is_empty() {
        return;
    }
    let is_lead = |edge: &Edge| {
        edge.verdict == Verdict::Unknown
            && !edge.conflict
            && !edge.open.iter().any(|open| open.obligation.is_defeater())
    };
    edges.retain(|edge| !is_lead(edge) || !checked.contains(&key(&edge.transition)));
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

    /// The loops on those events of the catalog for which a state says what is sent, and names no next state.
    fn stays(&self, found: &[Edge]) -> Result<Vec<Edge>, Error> {
        let events = if found.is_empty() {
            Vec::new()
        } else {
            self.specification.bundle().current().survey.declared_event_names()
        };
        let on_listed = found.iter().map(|edge| &edge.transition).filter(|edge| events.contains(&edge.event));
        let mut handled: BTreeMap<(&Option<String>, &String), FxHashSet<&String>> = BTreeMap::new();
        for edge in on_listed {
            handled.entry((&edge.machine, &edge.from)).or_default().insert(&edge.event);
        }
        // Where a state handles few of the events, the others are not expected there.
        handled.retain(|_, known| 2 * known.len() > events.len());
        let mut claims = Vec::new();
        for ((machine, state), known) in handled {
            let stay =
                |event| Transition { machine: machine.clone(), ..Transition::new(state, event, state) };
            claims.extend(
                events.iter().filter(|event| !known.contains(event)).map(stay).map(Hypothesis::Transition),
            );
        }
        // They are no reader's proposals, so no model is paid to order their search.
        let judge = Judge { search: Search { policy: &Symbolic, ..self.search }, ..*self };
        let mut edges = each(1, &claims, |claim| judge.claim(claim))?;
        edges.retain(|edge| edge.is_warranted() && !edge.transition.outputs.is_empty());
        Ok(edges)
    }

    fn uncovered(&self, groups: &[Group]) -> Vec<Uncovered> {
        let used =
            groups.iter().flat_map(|group| &group.places).filter_map(|(case, _)| case.clause_id()).collect();
        let edition = self.specification.bundle().current();
        let mut unread = self.checker.kernel.unread(&used);
        let mut known: Vec<Span> = unread.iter().map(|unread| unread.span).collect();
        known.extend(self.checker.kernel.passages_read());
        unread.extend(Self::suspects(&edition.survey, &known));
        self.placed(unread)
    }

    /// The passages that look like transitions, and lie in none that the kernel knows of.
    fn suspects(survey: &Survey, known: &[Span]) -> Vec<Unread> {
        let suspects = read::unread::suspects(survey).into_iter();
        suspects
            .filter(|suspect| !known.iter().any(|span| span.overlaps(suspect.span)))
            .map(|suspect| Unread { span: suspect.span, form: suspect.form, why: suspect.why().into() })
            .collect()
    }

    fn placed(&self, unread: Vec<Unread>) -> Vec<Uncovered> {
        let edition = self.specification.bundle().current();
        let mut found: Vec<Uncovered> = unread
            .into_iter()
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
            extraction.uncovered = self.placed(Self::suspects(&bundle.current().survey, &[]));
            return Ok(extraction);
        }
        // A cited proposal counts only in a machine that the kernel knows, and most documents have none.
        let is_futile = readers.iter().all(|reader| reader.always_cites())
            && self.checker.kernel.machines(Era::Current).is_empty();
        let proposals = if is_futile { Vec::new() } else { propose(readers, specification.graph())? };
        let (cited, uncited): (Vec<Proposal>, Vec<Proposal>) =
            proposals.into_iter().partition(|proposal| proposal.reading.cited(Role::Target).is_some());
        let groups = self.groups(Era::Current, cited);
        let mut edges: Vec<Edge> =
            each(self.workers, &groups, |group| self.decide_group(group))?.into_iter().flatten().collect();
        drop_restated(&mut edges);
        edges.extend(self.stays(&edges)?);
        if bundle.is_corrected() {
            edges.extend(self.lost_edges(readers, &edges)?);
        }
        extraction.uncovered = self.uncovered(&groups);
        let searched = each(self.workers, &uncited, |proposal| {
            self.claim(&Hypothesis::Transition(proposal.transition.clone()))
        })?;
        let mut placing = Placing::new(*self, edges);
        for (proposal, edge) in uncited.iter().zip(searched) {
            if let Err(why) = placing.add(edge) {
                tracing::warn!("a reader proposes {}, but {why}", proposal.transition);
            }
        }
        extraction.machines = placing.machines(&extraction.uncovered);
        Ok(extraction)
    }
}
