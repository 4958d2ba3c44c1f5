//! An early exit, such as "If the key is bent, drop the message": the later moves on that event are for other cases.
//! A step that must be passed, such as "Verify the key", is an exit that the text leaves unsaid.

use super::scopes::{Lent, ScopeId};
use crate::check::clause::Clause;
use crate::grammar::event::{Strength, Trigger, Wording, are_opposites};
use crate::grammar::moves::Outcome;
use crate::rule::Span;
use crate::text::{Excerpt, tokens};
use std::sync::Arc;

pub struct Exit {
    /// The scope in which it is taken.
    pub scope: ScopeId,
    pub words: Excerpt,
    /// Those between the event and it, the outermost first.
    pub conditions: Vec<Arc<Trigger>>,
}

/// With more exits than this before a move, they are one guard, so that the move's own conditions stay in view.
const SEPARATE_EXITS: usize = 2;

fn conjunction(conditions: &[Arc<Trigger>]) -> String {
    conditions.iter().map(|condition| condition.guard.as_str()).collect::<Vec<_>>().join(" and ")
}

/// The guard that some words, such as "otherwise", make of the cases that they deny, if there are any.
pub fn negation(words: &Excerpt, cases: &[Vec<Arc<Trigger>>]) -> Option<Lent> {
    let denied = cases.iter().map(|case| conjunction(case)).collect::<Vec<_>>().join("; or ");
    (!denied.is_empty()).then(|| Lent {
        relies_on: cases.iter().flatten().map(|condition| condition.words.spans.clone()).collect(),
        ..Lent::trigger(Trigger::circumstance(words.clone(), format!("not ({denied})")))
    })
}

fn denies(guard: &str, condition: &str) -> bool {
    guard == format!("not ({condition})")
        || condition == format!("not ({guard})")
        || are_opposites(&tokens::of(guard), &tokens::of(condition))
}

/// Whether some words lie between a clause's "otherwise" and the condition that it denies, in the other branch.
fn is_in_other_branch(words: Span, clause: &Clause) -> bool {
    clause.triggers.iter().any(|trigger| {
        let denied = trigger.relies_on.iter().flatten().map(|span| span.end).max();
        trigger.value.strength == Strength::Circumstance
            && denied.is_some_and(|end| end <= words.start && words.end <= trigger.value.words.hull().start)
    })
}

/// The guards that some steps put on a later clause. One that has conditions of its own since then says how the
/// step came out.
pub fn passed<'e>(steps: impl Iterator<Item = &'e Excerpt>, clause: &Clause) -> Vec<Lent> {
    let is_last = |step: &&Excerpt| {
        let end = step.hull().end;
        end <= clause.target.value.words.hull().start
            && clause.triggers.iter().all(|trigger| trigger.value.words.hull().end <= step.hull().start)
    };
    let steps = steps.filter(is_last).filter(|_| matches!(clause.outcome(), Outcome::To(_)));
    steps.map(|step| Lent::trigger(Trigger::verbatim(step.clone()))).collect()
}

impl Exit {
    /// Its conditions that a later clause does not share. `None` if the clause's guards already rule it out.
    fn case_against(&self, clause: &Clause) -> Option<Vec<Arc<Trigger>>> {
        let triggers = || clause.triggers.iter().map(|trigger| &trigger.value);
        let is_denied = |condition: &str| triggers().any(|trigger| denies(&trigger.guard, condition));
        let is_shared = |condition: &Trigger| {
            let wording = Wording::new(&condition.guard);
            triggers().any(|trigger| {
                trigger.guard == condition.guard
                    || trigger.strength == Strength::Heading
                        && trigger.events.iter().any(|event| wording.repeats(&event.wording))
            })
        };
        let case: Vec<_> =
            self.conditions.iter().filter(|condition| !is_shared(condition)).cloned().collect();
        let is_ruled_out =
            case.iter().any(|condition| is_denied(&condition.guard)) || is_denied(&conjunction(&case));
        (!case.is_empty() && !is_ruled_out && !is_in_other_branch(self.words.hull(), clause)).then_some(case)
    }
}

/// The guards that the exits before a clause put on it.
pub fn guards<'e>(exits: impl Iterator<Item = &'e Exit>, clause: &Clause) -> Vec<Lent> {
    let mut cases: Vec<_> =
        exits.filter_map(|exit| Some((&exit.words, exit.case_against(clause)?))).collect();
    cases.sort_by_key(|(words, _)| words.hull());
    cases.dedup_by_key(|(_, case)| conjunction(case));
    let together = if cases.len() > SEPARATE_EXITS { cases.len() } else { 1 };
    let guard = |run: &[(&Excerpt, Vec<Arc<Trigger>>)]| {
        negation(run.last()?.0, &run.iter().map(|(_, case)| case.clone()).collect::<Vec<_>>())
    };
    cases.chunks(together).filter_map(guard).collect()
}
