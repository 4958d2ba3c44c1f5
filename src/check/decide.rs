//! The one function that gives verdicts.

use super::Checker;
use super::case::{Case, Era, Evidence, Ruled};
use super::rivals::same_guards;
use crate::rule::{Certificate, Edge, Hypothesis, Obligation, Open, Reading, Reason, Ruling, Span, Verdict};

/// The best that a search found for a claim. Nothing in it is trusted: the case is the kernel's own, and the
/// evidence is checked against it.
#[derive(Default)]
pub struct Attempt<'k> {
    pub case: Option<(Ruled<'k>, Evidence)>,
    /// The limit at which the search stopped, if it did.
    pub limit: Option<&'static str>,
    /// The places that name the claim's slots closest together, if no clause has them.
    pub nearest: Option<Reading>,
}

/// A closed case. Nothing but [`Proof::of`] makes one.
pub(super) struct Proof(Certificate);

impl Proof {
    pub fn of(case: &Ruled, evidence: &Evidence) -> Option<Self> {
        case.closes(evidence).then(|| Self(case.certificate(evidence)))
    }

    /// A rival is given all that it is owed, so that no search can win a warrant by failing to prove one.
    pub fn whole(case: Case) -> Option<Self> {
        let case = case.ruled();
        Self::of(&case, &case.whole_evidence())
    }
}

/// The four-valued decision. It takes a [`Proof`] to reach any but the last.
pub(super) enum Decision {
    Warranted(Proof),
    Refuted(Proof),
    Conflict(Proof, Box<Proof>),
    Open,
}

impl Decision {
    fn write(self, mut edge: Edge) -> Edge {
        let (verdict, Proof(certificate), rival) = match self {
            Self::Warranted(proof) => (Verdict::Warranted, proof, None),
            Self::Refuted(proof) => (Verdict::Refuted, proof, None),
            Self::Conflict(own, rival) => (Verdict::Unknown, own, Some(rival.0)),
            Self::Open => {
                return Edge {
                    conflict: edge.open.iter().any(|open| open.reason == Reason::Contested),
                    ..edge
                };
            }
        };
        let changes = certificate
            .ledger
            .iter()
            .filter(|entry| matches!(entry.ruling, Ruling::Applied | Ruling::Defeats));
        edge.changed_by = changes.map(|entry| entry.defeater).collect();
        if verdict != Verdict::Unknown {
            edge.open.clear();
        }
        Edge {
            verdict,
            conflict: rival.is_some(),
            grounded: false,
            occurrence: Some(certificate.occurrence.clone()),
            certificate: Some(certificate),
            rival,
            ..edge
        }
    }
}

/// Whether a defeater leaves the statement itself in doubt, and not only this one place of it.
fn holds_back(open: &&Open) -> bool {
    matches!(open.reason, Reason::Pending { .. } | Reason::Contested | Reason::Mentioned)
}

fn guards<'c>(case: &'c Case) -> &'c [String] {
    case.stated.transition().map_or(&[], |stated| &stated.guard)
}

/// The proof that a defeater in force replaced the published support of a transition at another place.
fn replaced(case: &Case) -> Option<Proof> {
    let (kernel, event, stated) = (case.checker.kernel, case.event()?, case.stated.transition()?);
    if !kernel.bundle.is_corrected() || case.edition.version.authors(case.span()).next().is_some() {
        return None;
    }
    let published = kernel.clauses(Era::Stale);
    let old = published
        .alike(&stated.from, event)
        .iter()
        .map(|found| Case { era: Era::Stale, ..case.checker.restate(published, found, &stated.to) });
    let mut same = old.filter(|old| {
        old.is_supported()
            && old
                .stated
                .transition()
                .is_some_and(|old| old.machine == stated.machine && old.guard == stated.guard)
    });
    same.find_map(Proof::whole)
}

/// Weighs a supported case against the other places that speak of its source and event.
fn weigh(case: &Ruled, own: Option<Proof>, edge: &mut Edge) -> Decision {
    // A summary without guards does not outweigh doubt about the passage that gives them.
    let restatements: Vec<Ruled> = case
        .restatements()
        .into_iter()
        .filter(|other| guards(case).is_empty() || same_guards(guards(case), guards(other)))
        .map(Case::ruled)
        .collect();
    let twins = || restatements.iter().filter(|other| same_guards(guards(case), guards(other)));
    edge.occurrences = twins().chain([case]).map(|other| other.occurrence()).collect();
    edge.occurrences.sort();
    edge.occurrences.dedup();
    let mut doubts: Vec<Open> =
        restatements.iter().flat_map(|other| other.blocked().filter(holds_back).cloned()).collect();
    let is_corrected = twins().chain([case]).any(|other| other.is_corrected());
    let mut rival = None;
    for other in twins().chain([case]).flat_map(|other| other.rivals()) {
        let outranks = other.is_corrected();
        if is_corrected && !outranks {
            continue;
        }
        let target = other.stated.transition().map_or(String::new(), |stated| stated.to.clone());
        let conflict = Open {
            obligation: Obligation::Consistency,
            reason: Reason::Conflict { target },
            at: Some(other.occurrence()),
        };
        if case.is_listed_with(&other) && !outranks {
            doubts.push(conflict);
            continue;
        }
        match Proof::whole(other) {
            Some(proof) if outranks && !is_corrected => return Decision::Refuted(proof),
            Some(proof) if own.is_some() => _ = rival.get_or_insert(proof),
            _ => {}
        }
        doubts.push(conflict);
    }
    if own.is_some() && rival.is_none() && !is_corrected {
        rival = replaced(case);
        doubts.extend(rival.as_ref().map(|_| Open::new(Obligation::Consistency, Reason::Replaced)));
    }
    for doubt in doubts {
        if !edge.open.contains(&doubt) {
            edge.open.push(doubt);
        }
    }
    match (own, rival) {
        (Some(own), Some(rival)) => Decision::Conflict(own, Box::new(rival)),
        (Some(own), None) if edge.open.is_empty() => Decision::Warranted(own),
        _ => Decision::Open,
    }
}

/// The refutation of a quotation whose words a defeater in force has replaced.
fn stale_passage(checker: Checker, claim: &Hypothesis, edge: &mut Edge) -> Option<Proof> {
    let current = checker.kernel.bundle.current();
    for case in checker.passages(Era::Stale, claim).into_iter().map(Case::ruled) {
        let Some(proof) = Proof::of(&case, &case.whole_evidence()) else {
            edge.open.extend(case.blocked().cloned());
            continue;
        };
        let written = current
            .version
            .edits
            .iter()
            .filter(|(_, edit)| edit.span.touches(case.span()))
            .map(|(written, _)| *written);
        edge.corrected = Span::hull(written.chain([current.version.to_edited(case.span())]))
            .map(|now| current.view().words(&[now]));
        edge.occurrences = vec![case.occurrence()];
        return Some(proof);
    }
    None
}

fn unsupported_passage(checker: Checker, claim: &Hypothesis, edge: &mut Edge) -> Decision {
    let kernel = checker.kernel;
    if kernel.bundle.is_corrected()
        && let Some(proof) = stale_passage(checker, claim, edge)
    {
        return Decision::Refuted(proof);
    }
    edge.open.extend(checker.proposed_by(|clauses| {
        super::passage::places(&clauses.edition, claim).into_iter().map(|place| vec![place.span]).collect()
    }));
    if edge.open.is_empty() {
        edge.open.push(Open::new(Obligation::Passage, Reason::Unstated));
    }
    Decision::Open
}

/// Decides a claim. `Warranted` takes a closed case and no rival; `Refuted` takes a rival's closed case.
pub fn decide(checker: Checker, claim: &Hypothesis, attempt: Attempt) -> Edge {
    let mut edge = Edge::unanswered(claim);
    let mut own = None;
    if let Some((case, evidence)) = attempt.case.as_ref().filter(|(case, _)| case.era == Era::Current) {
        own = Proof::of(case, evidence);
        let blame = |open: Open| match attempt.limit {
            Some(limit) if open.reason == Reason::NotSelected => {
                Open { reason: Reason::Budget { limit: limit.into() }, ..open }
            }
            _ => open,
        };
        edge.open = case.open(evidence).into_iter().map(blame).collect();
        edge.occurrence = Some(case.occurrence());
        edge.certificate = Some(case.certificate(evidence));
        if case.fits()
            && let Some(stated) = case.stated.transition()
        {
            edge.transition = stated.clone();
        }
    }
    let case = attempt.case.as_ref().map(|(case, _)| case).filter(|case| case.era == Era::Current);
    let decision = match (claim, case) {
        (Hypothesis::Transition(_), Some(case)) if case.is_supported() => weigh(case, own, &mut edge),
        (Hypothesis::Transition(claim), _) => checker.unsupported(claim, case, &attempt, &mut edge),
        (_, Some(case)) if case.is_supported() => {
            edge.occurrences = checker
                .passages(Era::Current, claim)
                .iter()
                .filter(|other| other.is_supported())
                .map(Case::occurrence)
                .collect();
            own.map_or(Decision::Open, Decision::Warranted)
        }
        _ => unsupported_passage(checker, claim, &mut edge),
    };
    if case.is_some_and(|case| case.clause().is_some() && case.fits()) {
        edge.grounded = edge.open.iter().all(|open| open.reason.leaves_grounded());
    }
    decision.write(edge)
}
