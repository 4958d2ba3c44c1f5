//! The other places that state a case's transition, and those that give its source, event and guards another
//! target.

use super::case::{Case, Era};
use super::clause::Clause;
use super::clauses::{Clauses, Statement};
use crate::grammar::event::Wording;
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::{ADVERBS, PERMISSIONS};
use crate::grammar::states::state_key;
use crate::grammar::{Phrase, trim};
use crate::rule::{Form, Link, Span, Transition};

pub fn same_guards(ours: &[String], theirs: &[String]) -> bool {
    ours.len() == theirs.len()
        && ours
            .iter()
            .zip(theirs)
            .all(|(ours, theirs)| ours == theirs || Wording::new(ours) == Wording::new(theirs))
}

/// Whether two transitions have the same guards, effects, participants and level.
pub fn same_slots(ours: &Transition, theirs: &Transition) -> bool {
    let lists = |of: &Transition| {
        [&of.guard, &of.outputs, &of.updates, &of.clocks, &of.participants].map(Clone::clone).concat()
    };
    ours.level == theirs.level && same_guards(&lists(ours), &lists(theirs))
}

/// Whether two clauses can both hold, although they lead from one state on one event to different ones.
fn are_compatible(clauses: &Clauses, ours: &Clause, theirs: &Clause) -> bool {
    let mut parties = ours.participant.iter().zip(&theirs.participant);
    let are_other_parties =
        parties.any(|(a, b)| Wording::new(&a.value.text).is_disjoint(&Wording::new(&b.value.text)));
    // Two arrows of one figure that answer an event differently are two outcomes of it.
    let effects =
        |clause: &Clause| clause.effects.iter().map(|effect| effect.value.value.clone()).collect::<Vec<_>>();
    let are_outcomes = ours.form == Form::Diagram
        && theirs.unit == ours.unit
        && [ours, theirs].iter().all(|arrow| !arrow.effects.is_empty())
        && effects(ours) != effects(theirs);
    let is_only_permitted = |clause: &Clause| {
        let verb = clause.target.value.words.hull().start.max(clause.extent.start);
        let before = clauses.survey().view.tokens(&[Span::new(clause.extent.start, verb)]);
        clause.form == Form::Prose && trim(&before, "", ADVERBS).ends(PERMISSIONS)
    };
    are_other_parties || are_outcomes || is_only_permitted(ours) && is_only_permitted(theirs)
}

impl<'k> Case<'k> {
    /// The statements of other clauses in its machine, with its source and an event like its own.
    fn neighbours(&self) -> Vec<(&'k Clauses, &'k Statement)> {
        let (Some(clauses), Some(clause), Some(event), Some(stated)) =
            (self.clauses, self.clause(), self.event(), self.stated.transition())
        else {
            return Vec::new();
        };
        let is_neighbour = |found: &&Statement| {
            let theirs = &clauses.all[found.clause];
            Some(found.clause) != self.clause_id()
                && clauses.machine_index(theirs) == clauses.machine_index(clause)
                && *theirs.outcome() != Outcome::Unmoved
        };
        clauses.alike(&stated.from, event).iter().filter(is_neighbour).map(|found| (clauses, found)).collect()
    }

    /// The other clauses that state its source, event and target, whatever their guards.
    pub(super) fn restatements(&self) -> Vec<Case<'k>> {
        let (Some(clause), Some(event), Some(stated)) =
            (self.clause(), self.event(), self.stated.transition())
        else {
            return Vec::new();
        };
        let restate = |(clauses, found): (&'k Clauses, &Statement)| {
            let theirs = &clauses.event(found).wording;
            // One table or figure tells its events apart to the letter. Sentences vary their wording.
            let is_same_event = if clauses.all[found.clause].form == clause.form && clause.form != Form::Prose
            {
                *theirs == event.wording
            } else {
                theirs.resembles(&event.wording)
            };
            (is_same_event && clauses.targets(found).contains(&stated.to))
                .then(|| self.checker.restate(clauses, found, &stated.to))
        };
        self.neighbours().into_iter().filter_map(restate).filter(Case::is_supported).collect()
    }

    /// The clauses that answer the same question otherwise: one machine, source, event, guards and party.
    pub(super) fn rivals(&self) -> Vec<Case<'k>> {
        let (Some(clause), Some(event), Some(stated)) =
            (self.clause(), self.event(), self.stated.transition())
        else {
            return Vec::new();
        };
        let neighbours = self.neighbours();
        let offers = |choice, target: &String| {
            neighbours.iter().any(|(clauses, found)| {
                clauses.all[found.clause].choice == choice && clauses.targets(found).contains(target)
            })
        };
        let mut rivals = Vec::new();
        for (clauses, found) in
            neighbours.iter().filter(|(clauses, found)| clauses.event(found).is_same(event))
        {
            let (theirs, targets) = (&clauses.all[found.clause], clauses.targets(found));
            if are_compatible(clauses, clause, theirs)
                || offers(theirs.choice, &stated.to)
                || !same_guards(&stated.guard, &theirs.guard_texts(found.trigger, clauses.event(found)))
            {
                continue;
            }
            let is_own = |target: &String| {
                clause
                    .outcome()
                    .names()
                    .iter()
                    .any(|own| state_key(&clauses.spelled(clause, own)) == state_key(target))
                    || offers(clause.choice, target)
            };
            rivals.extend(
                targets
                    .iter()
                    .filter(|target| !is_own(target))
                    .map(|target| self.checker.restate(clauses, found, target)),
            );
        }
        rivals.retain(Case::is_supported);
        rivals
    }

    /// Whether both are arrows of one figure, or entries of one list of transitions. Where two such disagree, a
    /// line or a condition was more likely missed than the author contradicts themselves.
    pub(super) fn is_listed_with(&self, other: &Self) -> bool {
        let is_entry = |clause: &Clause| matches!(clause.target.link, Link::Wire | Link::Scope);
        self.clause()
            .zip(other.clause())
            .is_some_and(|(ours, theirs)| ours.unit == theirs.unit && is_entry(ours) && is_entry(theirs))
    }

    /// Whether a defeater in force wrote its target, so that it outranks the published text.
    pub(super) fn is_corrected(&self) -> bool {
        let is_written = self.clause().is_some_and(|clause| {
            clause
                .target
                .value
                .words
                .spans
                .iter()
                .any(|&span| self.edition.version.authors(span).next().is_some())
        });
        is_written && self.counterparts(self.checker.kernel.clauses(Era::Stale)).is_empty()
    }
}
