//! The incompatible outcome: another occurrence that gives the same source, event and guards another target.

use super::Checker;
use super::defeaters::same_wordings;
use crate::graph::Statement;
use crate::graph::frame::{Frame, Pick};
use crate::graph::grammar::wording::Wording;

impl Checker<'_> {
    /// Whether two statements answer the same question: one machine, source, event, guards and party.
    fn compete(self, ours: Statement, theirs: Statement) -> bool {
        let frames = &self.bundle.current().frames;
        let (a, b) = (&frames[ours.frame], &frames[theirs.frame]);
        let event = |frame: &Frame, pick: Pick| frame.events[pick.event].value.wording.clone();
        let parties = a
            .participant
            .iter()
            .zip(&b.participant)
            .all(|(a, b)| Wording::new(&a.value).shares_a_word(&Wording::new(&b.value)));
        a.machine == b.machine
            && event(a, ours.pick) == event(b, theirs.pick)
            && same_wordings(a.guard(ours.pick), b.guard(theirs.pick))
            && parties
    }

    /// Every target that a statement's choice offers for its source and event.
    fn offered(self, statement: Statement) -> Vec<String> {
        let graph = self.bundle.current();
        let frame = &graph.frames[statement.frame];
        let branches = graph
            .alike(frame, statement.pick)
            .iter()
            .filter(|other| graph.frames[other.frame].choice == frame.choice);
        branches.map(|other| graph.frames[other.frame].target(other.pick).to_owned()).collect()
    }

    /// The statements of the text in force that contradict one of them.
    pub fn rivals(self, statement: Statement) -> Vec<Statement> {
        let graph = self.bundle.current();
        let frame = &graph.frames[statement.frame];
        let target = frame.target(statement.pick);
        let contradicts = |other: &Statement| {
            let theirs = graph.frames[other.frame].target(other.pick);
            theirs != target
                && self.compete(statement, *other)
                && !self.offered(*other).iter().any(|offered| offered == target)
                && !self.offered(statement).iter().any(|offered| offered == theirs)
        };
        graph.alike(frame, statement.pick).iter().copied().filter(contradicts).collect()
    }

    /// Whether a statement's target was written by a defeater in force, and so outranks the published text.
    pub fn is_corrected(self, statement: Statement) -> bool {
        let graph = self.bundle.current();
        let frame = &graph.frames[statement.frame];
        let was_stated = || {
            let (published, place) = (&self.bundle.published, graph.version.to_published(frame.span));
            published.alike(frame, statement.pick).iter().any(|old| {
                published.frames[old.frame].span.touches(place)
                    && published.frames[old.frame].target(old.pick) == frame.target(statement.pick)
            })
        };
        graph.atom(frame.target_atom).spans.iter().any(|&span| graph.version.authors(span).next().is_some())
            && !was_stated()
    }
}
