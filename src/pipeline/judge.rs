//! Runs the search for a hypothesis and for its rivals, and turns the checker's decision into an edge.

use crate::Error;
use crate::check::{Anchor, Case, Checker, Decision, Reading, Settings, Warrant, Witness};
use crate::graph::Statement;
use crate::graph::bundle::Bundle;
use crate::policy::Symbolic;
use crate::rule::*;
use crate::search::{self, Limits, Outcome, Search};
use std::sync::atomic::{AtomicUsize, Ordering};

/// How many atoms after each governing one a search is offered.
pub const NEIGHBOURS: usize = 1;

#[derive(Clone, Copy)]
pub struct Judge<'j> {
    pub checker: Checker<'j>,
    pub search: Search<'j>,
    /// How many hypotheses are decided at once. More than one pays only where a policy waits for a model.
    pub workers: usize,
    /// The one occurrence that claims are about, if they are not about the whole document.
    pub marked: Option<Span>,
    /// The only text that may be selected as evidence, if a reader was shown no more.
    pub shown: Option<&'j [Span]>,
}

/// An answer that nothing has been found for yet.
pub fn unanswered(claim: &Hypothesis) -> Edge {
    let (quote, constant, value) = match claim {
        Hypothesis::Quotation { quote } => (Some(quote.clone()), None, None),
        Hypothesis::Constant { name, value } => (None, Some(name.clone()), Some(value.clone())),
        _ => (None, None, None),
    };
    Edge {
        transition: claim.transition().cloned().unwrap_or_default(),
        quote,
        constant,
        value,
        verdict: Verdict::Unknown,
        conflict: false,
        open: Vec::new(),
        occurrence: None,
        occurrences: Vec::new(),
        changed_by: Vec::new(),
        corrected: None,
        certificate: None,
        rival: None,
    }
}

/// Writes a decision into an edge. Nothing else sets a verdict.
pub fn decided(mut edge: Edge, decision: Decision) -> Edge {
    edge.verdict = decision.verdict();
    edge.conflict |= matches!(decision, Decision::Conflict { .. });
    if let (Some(certificate), rival) = decision.into_certificates() {
        let changes = certificate
            .ledger
            .iter()
            .filter(|entry| matches!(entry.ruling, Ruling::Applied | Ruling::Defeats));
        edge.changed_by = changes.map(|entry| entry.defeater).collect();
        edge.occurrence = Some(certificate.occurrence.clone());
        (edge.certificate, edge.rival) = (Some(certificate), rival);
    }
    if edge.verdict != Verdict::Unknown {
        edge.open.clear();
    }
    edge
}

/// Whether a defeater leaves the statement itself in doubt, and not only this one place of it.
fn holds_back(open: &&Open) -> bool {
    matches!(open.reason, Reason::Pending { .. } | Reason::Contested | Reason::Mentioned)
}

/// Maps over some items in their order, on some threads. The first error ends it.
pub fn each<T: Sync, U: Send>(
    workers: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<U, Error> + Sync,
) -> Result<Vec<U>, Error> {
    if workers <= 1 {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let worker = || {
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&at| at < items.len());
        claimed
            .map(|at| (at, work(&items[at]).inspect_err(|_| next.store(items.len(), Ordering::Relaxed))))
            .collect::<Vec<_>>()
    };
    let mut done: Vec<(usize, Result<U, Error>)> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..workers.min(items.len())).map(|_| scope.spawn(worker)).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, result)| result).collect()
}

impl<'j> Judge<'j> {
    pub fn new(bundle: &'j Bundle) -> Self {
        let search = Search { policy: &Symbolic, limits: Limits::default(), without: None };
        Self {
            checker: Checker { bundle, settings: Settings::default() },
            search,
            workers: 1,
            marked: None,
            shown: None,
        }
    }

    pub fn each<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<U, Error> + Sync,
    ) -> Result<Vec<U>, Error> {
        each(self.workers, items, work)
    }

    pub fn prove(&self, case: &Case) -> Result<Outcome, Error> {
        let mut actions = search::actions(case, NEIGHBOURS);
        if let Some(shown) = self.shown {
            let is_shown = |span: &Span| shown.iter().any(|chunks| chunks.contains(*span));
            actions.retain(|action| action.evidence.iter().all(|witness| !matches!(witness, Witness::Atom(id) if !case.graph.atom(*id).spans.iter().all(is_shown))));
        }
        self.search.run(case, &actions)
    }

    /// A rival is searched to the end, so that no policy can win a warrant by failing to find one.
    pub fn prove_rival(&self, case: &Case) -> Result<Option<Warrant>, Error> {
        Ok(Search::EXHAUSTIVE.run(case, &search::actions(case, 0))?.warrant)
    }

    /// A statement's own case: the claim is what the text says there.
    pub fn own_case(&self, reading: Reading, statement: Statement) -> Case<'j> {
        let stated = self.checker.graph(reading).frames[statement.frame].transition(statement.pick);
        self.checker.case(&Hypothesis::Transition(stated), reading, Anchor::Clause(statement))
    }

    /// Searches each case in turn until one closes. Otherwise the edge gets the first one's frontier.
    pub fn first_warrant(&self, cases: &[&Case], edge: &mut Edge) -> Result<Option<Warrant>, Error> {
        let mut ordered = cases.to_vec();
        ordered.sort_by_key(|case| (!case.is_supported(), case.blocked().count()));
        for (at, case) in
            ordered.into_iter().enumerate().filter(|(at, case)| *at == 0 || case.blocked().next().is_none())
        {
            let outcome = self.prove(case)?;
            if at == 0 || outcome.warrant.is_some() {
                edge.transition = case.stated.transition().cloned().unwrap_or_default();
                (edge.open, edge.occurrence) = (outcome.open(case), Some(case.occurrence()));
            }
            if outcome.warrant.is_some() {
                return Ok(outcome.warrant);
            }
            edge.certificate.get_or_insert_with(|| case.certificate(&outcome.evidence));
        }
        Ok(None)
    }

    /// The proof that a defeater in force replaced the published support of a statement's transition.
    fn replaced(&self, statement: Statement) -> Result<Option<Warrant>, Error> {
        let bundle = self.checker.bundle;
        let frame = &bundle.current().frames[statement.frame];
        let machine = |graph: &'j crate::graph::Graph, machine: Option<usize>| {
            machine.map(|at| &graph.machines[at].name)
        };
        for &old in bundle.published.alike(frame, statement.pick).iter().filter(|_| bundle.is_corrected()) {
            let theirs = &bundle.published.frames[old.frame];
            let same = theirs.target(old.pick) == frame.target(statement.pick)
                && theirs.guard(old.pick).eq(frame.guard(statement.pick));
            if same
                && machine(&bundle.published, theirs.machine) == machine(bundle.current(), frame.machine)
                && bundle.current().version.authors(frame.span).next().is_none()
                && let Some(warrant) = self.prove_rival(&self.own_case(Reading::Stale, old))?
            {
                return Ok(Some(warrant));
            }
        }
        Ok(None)
    }

    /// Decides one transition that the text in force seems to state at these places. Only those that
    /// say all that is claimed, by `suffices`, can prove it; any of them can cast doubt on it.
    pub fn transition(
        &self,
        occurrences: &[Statement],
        suffices: &dyn Fn(Statement) -> bool,
    ) -> Result<Edge, Error> {
        let cases: Vec<Case> =
            occurrences.iter().map(|&statement| self.own_case(Reading::Current, statement)).collect();
        let mut edge = unanswered(&cases[0].stated);
        let proving: Vec<&Case> =
            occurrences.iter().zip(&cases).filter(|(at, _)| suffices(**at)).map(|(_, case)| case).collect();
        let mut own = self.first_warrant(&proving, &mut edge)?;
        let supported: Vec<(Statement, &Case)> =
            occurrences.iter().copied().zip(&cases).filter(|(_, case)| case.is_supported()).collect();
        edge.occurrences =
            supported.iter().map(|(_, case)| case.occurrence()).chain(edge.occurrence.clone()).collect();
        edge.occurrences.sort();
        edge.occurrences.dedup();
        let mut doubts: Vec<Open> =
            supported.iter().flat_map(|(_, case)| case.blocked().filter(holds_back).cloned()).collect();
        let is_corrected = supported.iter().any(|(statement, _)| self.checker.is_corrected(*statement));
        let mut rival = None;
        for other in supported.iter().flat_map(|(statement, _)| self.checker.rivals(*statement)) {
            let (case, outranks) = (self.own_case(Reading::Current, other), self.checker.is_corrected(other));
            if !case.is_supported() || is_corrected && !outranks {
                continue;
            }
            let target = case.stated.transition().map_or(String::new(), |stated| stated.to.clone());
            let conflict = Open {
                obligation: Obligation::Consistency,
                reason: Reason::Conflict { target },
                at: Some(case.occurrence()),
            };
            match self.prove_rival(&case)? {
                Some(warrant) if outranks && !is_corrected => {
                    return Ok(decided(edge, Decision::new(None, Some(warrant))));
                }
                Some(warrant) if own.is_some() => {
                    rival.get_or_insert(warrant);
                    edge.open.push(conflict);
                }
                _ => doubts.push(conflict),
            }
        }
        if let Some((statement, _)) =
            supported.first().filter(|_| own.is_some() && rival.is_none() && !is_corrected)
        {
            rival = self.replaced(*statement)?;
            edge.open.extend(rival.as_ref().map(|_| Open::new(Obligation::Consistency, Reason::Replaced)));
        }
        if !doubts.is_empty() && rival.is_none() {
            edge.certificate = own.take().map(Warrant::into_certificate).or(edge.certificate);
        }
        for doubt in doubts {
            if !edge.open.contains(&doubt) {
                edge.open.push(doubt);
            }
        }
        edge.conflict = edge.open.iter().any(|open| open.reason == Reason::Contested);
        Ok(decided(edge, Decision::new(own, rival)))
    }

    /// The refutation of a published statement whose text a defeater in force has replaced, if it has.
    pub fn stale(&self, statement: Statement) -> Result<Option<Edge>, Error> {
        let case = self.own_case(Reading::Stale, statement);
        let Some(warrant) =
            case.blocked().next().is_none().then(|| self.prove_rival(&case)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let edge = Edge { occurrences: vec![case.occurrence()], ..unanswered(&case.stated) };
        Ok(Some(decided(edge, Decision::new(None, Some(warrant)))))
    }
}
