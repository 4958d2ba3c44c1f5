//! Defeater obligations: a ruling on every erratum and later RFC, for one case.

use super::case::{Anchor, Case, Demand, Part, Reading, Witness};
use crate::graph::bundle::{Defeater, Standing};
use crate::graph::frame::{Frame, Pick};
use crate::graph::grammar::states::state_key;
use crate::graph::grammar::wording::Wording;
use crate::graph::words::Words;
use crate::graph::{Graph, Statement};
use crate::rule::{Authority, LedgerEntry, Obligation, Occurrence, Reason, Ruling, Span, Transition};

/// Where a case lies in the published text.
struct Ground {
    /// Its leaves.
    leaves: Vec<Span>,
    /// Those, and its whole sentence, row or arrow.
    block: Vec<Span>,
    /// The sections that hold them.
    sections: Vec<Span>,
}

enum Outcome {
    /// Decided by where it binds in the whole document, so it needs no leaf.
    Settled(Ruling),
    /// Decided by its text, which must be among the evidence.
    Witnessed(Ruling),
    Open(Reason, Option<Occurrence>),
}

pub fn rule(case: &mut Case) {
    let bundle = case.checker.bundle;
    if bundle.registry_missing {
        case.demands.push(Demand::blocked(Obligation::Registry, Reason::NoRegistry, None));
    }
    let ground = ground(case);
    for (index, defeater) in bundle.defeaters.iter().enumerate() {
        let obligation = Obligation::Defeater(defeater.authority);
        let ruling = match outcome(case, &ground, defeater) {
            Outcome::Settled(ruling) => ruling,
            Outcome::Witnessed(ruling) => {
                case.demands
                    .push(Demand::needs(obligation, Part::ALL.map(|part| Witness::Defeater(index, part))));
                ruling
            }
            Outcome::Open(reason, at) => {
                case.demands.push(Demand::blocked(obligation, reason, at));
                Ruling::Open
            }
        };
        case.ledger.push(LedgerEntry { defeater: defeater.authority, ruling });
    }
    if case.reading == Reading::Stale && !case.ledger.iter().any(|entry| entry.ruling == Ruling::Defeats) {
        case.demands.push(Demand::blocked(
            Obligation::Applicability,
            Reason::Replaced,
            Some(case.occurrence()),
        ));
    }
}

fn ground(case: &Case) -> Ground {
    let (graph, published) = (case.graph, &case.checker.bundle.published);
    let own = case.footprint();
    let leaves: Vec<Span> = own.iter().map(|&span| graph.version.to_published(span)).collect();
    let clause = graph.version.to_published(case.span());
    let block: Vec<Span> = leaves.iter().copied().chain((!leaves.is_empty()).then_some(clause)).collect();
    let mut sections: Vec<Span> =
        block.iter().map(|span| published.sections.0[published.sections.at(span.start)].span).collect();
    sections.dedup();
    Ground { leaves, block, sections }
}

fn meets(ours: &[Span], theirs: impl IntoIterator<Item = Span>) -> bool {
    theirs.into_iter().any(|theirs| {
        ours.iter().any(|ours| ours.overlaps(theirs) || theirs.is_empty() && ours.touches(theirs))
    })
}

fn edited(defeater: &Defeater) -> impl Iterator<Item = Span> + '_ {
    defeater.edits.iter().flatten().map(|edit| edit.span)
}

fn outcome(case: &Case, ground: &Ground, defeater: &Defeater) -> Outcome {
    let bundle = case.checker.bundle;
    let place = || {
        defeater
            .spans
            .iter()
            .min_by_key(|span| span.distance(ground.block[ground.block.len() - 1]))
            .map(|&span| bundle.published.occurrence(span, None))
    };
    let reason = match defeater.standing {
        Standing::Rejected => return Outcome::Settled(Ruling::Rejected),
        Standing::NotExamined => return Outcome::Settled(Ruling::NotExamined),
        _ if ground.block.is_empty() => return Outcome::Settled(Ruling::Open),
        Standing::InForce => return in_force(case, ground, defeater),
        Standing::Obsoletes => return obsoleted(case, defeater),
        Standing::Unplaced if defeater.spans.is_empty() => return Outcome::Settled(Ruling::Nowhere),
        Standing::Pending(status) => Reason::Pending { status },
        Standing::Unplaced => Reason::Unplaced,
        Standing::Contested => Reason::Contested,
    };
    // An erratum against words that a later RFC has replaced no longer has anything to correct.
    let superseded = case.graph.version.locate(case.span()).text.document.name != bundle.text().document.name;
    let quoted = meets(&ground.block, defeater.spans.iter().copied());
    let changes = match (case.anchor, &defeater.edits) {
        _ if superseded => false,
        (_, None) => quoted,
        (_, Some(_)) if case.reading == Reading::Stale => meets(&ground.block, edited(defeater)),
        (Anchor::Passage(_), Some(_)) => meets(&ground.leaves, edited(defeater)),
        (Anchor::Clause(statement), Some(_)) => {
            meets(&ground.sections, edited(defeater))
                && bundle
                    .alternative(defeater)
                    .is_some_and(|other| !reads_the_same(case.graph, statement, other))
        }
    };
    match (changes, quoted && !superseded) {
        (true, _) => Outcome::Open(reason, place()),
        (false, true) => Outcome::Witnessed(Ruling::SameReading),
        (false, false) => Outcome::Settled(Ruling::Elsewhere),
    }
}

fn in_force(case: &Case, ground: &Ground, defeater: &Defeater) -> Outcome {
    let bundle = case.checker.bundle;
    // A mention is of this document's words: not of those that a later RFC put in their place.
    let by_later = case.reading == Reading::Stale
        || case.graph.version.authors(case.span()).any(|author| matches!(author, Authority::Rfc(_)));
    let mention = defeater.later.as_ref().filter(|_| !by_later).and_then(|(text, mentions)| {
        let clause = case.graph.version.to_published(case.span());
        let (_, passage) = mentions.iter().find(|(section, _)| section.overlaps(clause))?;
        Some(Occurrence {
            document: text.document.name.clone(),
            lines: text.lines(*passage),
            section: None,
            form: None,
        })
    });
    if mention.is_some() {
        return Outcome::Open(Reason::Mentioned, mention);
    }
    let touched = meets(&ground.block, edited(defeater));
    let changed = match (case.anchor, case.reading) {
        (Anchor::Passage(_), _) => touched,
        (Anchor::Clause(statement), Reading::Current) => {
            touched && !reads_the_same(case.graph, statement, &bundle.published)
        }
        (Anchor::Clause(Statement { frame, pick }), Reading::Stale) => {
            // Only an edit of the source, the event or the target refutes: any other may just have been misread.
            let frame = &case.graph.frames[frame];
            let core: Vec<Span> =
                frame.core_leaves(pick).flat_map(|id| case.graph.atom(id).spans.clone()).collect();
            let survives = at_same_place(case.graph, frame, pick, bundle.current())
                .any(|(theirs, at)| state_key(theirs.target(at)) == state_key(frame.target(pick)));
            meets(&core, edited(defeater)) && !survives
        }
    };
    match (changed, case.reading) {
        (true, Reading::Stale) => Outcome::Witnessed(Ruling::Defeats),
        (true, Reading::Current) => Outcome::Witnessed(Ruling::Applied),
        _ if touched || meets(&ground.block, defeater.spans.iter().copied()) => {
            Outcome::Witnessed(Ruling::SameReading)
        }
        _ => Outcome::Settled(Ruling::Elsewhere),
    }
}

/// What an obsoleting RFC does not say again no longer stands.
fn obsoleted(case: &Case, defeater: &Defeater) -> Outcome {
    let repeated = case.checker.bundle.alternative(defeater).is_some_and(|later| match case.anchor {
        Anchor::Clause(Statement { frame, pick }) => {
            let frame = &case.graph.frames[frame];
            let same = |other: &Statement| {
                let theirs = &later.frames[other.frame];
                theirs.gaps.is_empty()
                    && state_key(theirs.target(other.pick)) == state_key(frame.target(pick))
                    && same_wordings(theirs.guard(other.pick), frame.guard(pick))
                    && theirs.events[other.pick.event]
                        .value
                        .wording
                        .resembles(&frame.events[pick.event].value.wording)
            };
            later.alike(frame, pick).iter().any(same)
        }
        Anchor::Passage(span) => {
            !later.words().find(&Words::new(span.of(&case.graph.view().body))).is_empty()
        }
    });
    if repeated { Outcome::Witnessed(Ruling::SameReading) } else { Outcome::Open(Reason::Replaced, None) }
}

/// The statements of another version with the same source and event, at the same published place.
fn at_same_place<'g>(
    graph: &'g Graph,
    frame: &'g Frame,
    pick: Pick,
    other: &'g Graph,
) -> impl Iterator<Item = (&'g Frame, Pick)> {
    let place = graph.version.to_published(frame.span);
    let found =
        other.alike(frame, pick).iter().map(|statement| (&other.frames[statement.frame], statement.pick));
    found.filter(move |(theirs, _)| other.version.to_published(theirs.span).touches(place))
}

pub fn same_wordings<'s>(ours: impl Iterator<Item = &'s str>, theirs: impl Iterator<Item = &'s str>) -> bool {
    let (ours, theirs): (Vec<&str>, Vec<&str>) = (ours.collect(), theirs.collect());
    ours.len() == theirs.len()
        && ours
            .iter()
            .zip(theirs)
            .all(|(ours, theirs)| *ours == theirs || Wording::new(ours) == Wording::new(theirs))
}

fn reads_the_same(graph: &Graph, statement: Statement, other: &Graph) -> bool {
    let frame = &graph.frames[statement.frame];
    let ours = frame.transition(statement.pick);
    let slots = |t: &Transition| {
        [&t.guard, &t.outputs, &t.updates, &t.clocks, &t.participants].map(Clone::clone).concat()
    };
    at_same_place(graph, frame, statement.pick, other).any(|(found, pick)| {
        let theirs = found.transition(pick);
        let same_event =
            found.events[pick.event].value.wording == frame.events[statement.pick.event].value.wording;
        found.gaps.len() == frame.gaps.len()
            && same_event
            && state_key(&theirs.to) == state_key(&ours.to)
            && theirs.level == ours.level
            && same_wordings(
                slots(&theirs).iter().map(String::as_str),
                slots(&ours).iter().map(String::as_str),
            )
    })
}
