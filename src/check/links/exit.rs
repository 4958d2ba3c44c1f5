//! An early exit, such as "If the key is bent, drop the message": the later moves on that event are for other cases.
//! A step that must be passed, such as "Verify the key", is an exit that the text leaves unsaid.

use super::scopes::{Draft, Gives, Lent, ScopeId, Scopes};
use crate::check::clause::{Clause, Doubt};
use crate::grammar::event::{Strength, Trigger, Wording, are_opposites};
use crate::grammar::moves::Outcome;
use crate::rule::{Reason, Span, guard, limits};
use crate::text::{Excerpt, tokens};
use std::sync::Arc;

struct Exit {
    /// The scope in which it is taken.
    scope: ScopeId,
    words: Excerpt,
    /// Those between the event and it, the outermost first.
    conditions: Vec<Arc<Trigger>>,
}

/// What the handling of one event asks before it moves.
#[derive(Default)]
pub struct Checks {
    exits: Vec<Exit>,
    /// The steps that must be passed.
    steps: Vec<Excerpt>,
}

/// A guard that is made of other words than its own.
pub struct Derived {
    pub guard: Trigger,
    pub relies_on: Vec<Vec<Span>>,
}

impl From<Derived> for Lent {
    fn from(derived: Derived) -> Self {
        Self { relies_on: derived.relies_on, ..Self::trigger(derived.guard) }
    }
}

/// With more exits than this before a move, they are one guard, so that the move's own conditions stay in view.
const SEPARATE_EXITS: usize = 2;

fn conjunction(conditions: &[Arc<Trigger>]) -> String {
    conditions.iter().map(|condition| condition.guard.as_str()).collect::<Vec<_>>().join(" and ")
}

/// The guard that some words, such as "otherwise", make of the cases that they deny, if there are any.
pub fn negation(words: &Excerpt, cases: &[Vec<Arc<Trigger>>]) -> Option<Derived> {
    let denied = cases.iter().map(|case| conjunction(case)).collect::<Vec<_>>().join("; or ");
    (!denied.is_empty()).then(|| Derived {
        relies_on: cases.iter().flatten().map(|condition| condition.words.spans.clone()).collect(),
        guard: Trigger::circumstance(words.clone(), guard::negation(&denied)),
    })
}

fn denies(guard: &str, condition: &str) -> bool {
    guard::denied(guard) == Some(condition)
        || guard::denied(condition) == Some(guard)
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
fn passed<'e>(steps: impl Iterator<Item = &'e Excerpt>, clause: &Clause) -> Vec<Derived> {
    let is_last = |step: &&Excerpt| {
        let end = step.hull().end;
        end <= clause.target.value.words.hull().start
            && clause.triggers.iter().all(|trigger| trigger.value.words.hull().end <= step.hull().start)
    };
    let steps = steps.filter(is_last).filter(|_| matches!(clause.outcome(), Outcome::To(_)));
    steps.map(|step| Derived { guard: Trigger::verbatim(step.clone()), relies_on: Vec::new() }).collect()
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
fn avoided<'e>(exits: impl Iterator<Item = &'e Exit>, clause: &Clause) -> Vec<Derived> {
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

impl Scopes {
    /// Notes that some words end the handling of the nearest event or state, under the conditions since then.
    /// In their own scope, a trigger that is weaker than `own_event` is one of those conditions.
    pub fn exit(&mut self, scope: ScopeId, words: Excerpt, own_event: Strength) {
        let mut conditions = Vec::new();
        let handler = self.lineage(scope).find(|outer| {
            let lent = self.lent(*outer);
            let least = if *outer == scope { own_event } else { Strength::Heading };
            let is_handler = lent.iter().any(|lent| match &lent.gives {
                Gives::Trigger(trigger) => trigger.strength >= least || trigger.strength == Strength::Heading,
                gives => matches!(gives, Gives::Source(..) | Gives::Doubt(_)),
            });
            conditions
                .extend(lent.iter().rev().filter_map(Lent::as_trigger).filter(|_| !is_handler).cloned());
            is_handler
        });
        conditions.reverse();
        if let Some(handler) = handler.filter(|&handler| self.takes_check(handler, &words)) {
            self.checks_mut(handler).exits.push(Exit { scope, words, conditions });
        }
    }

    /// Notes a step that must be passed, if it is one in the handling of an event.
    pub fn step(&mut self, scope: ScopeId, words: Excerpt) {
        if self.takes_check(scope, &words) {
            self.checks_mut(scope).steps.push(words);
        }
    }

    /// Whether a scope handles an event, and has room for one more exit or step. Past that, its moves are in doubt.
    fn takes_check(&mut self, scope: ScopeId, words: &Excerpt) -> bool {
        let Checks { exits, steps } = self.checks(scope);
        let is_full = exits.len() + steps.len() >= limits::NESTING;
        if is_full && !matches!(self.lent(scope).last(), Some(Lent { gives: Gives::Doubt(_), .. })) {
            let reason = Reason::PastLimit { limit: format!("{} checks on one event", limits::NESTING) };
            self.lend(scope, Gives::Doubt(Doubt { span: words.hull(), reason }).into());
        }
        !is_full && self.strongest(scope) >= Some(Strength::Heading)
    }

    /// The guards that the exits and the steps before a draft put on its clause.
    pub(super) fn checks_on(&self, draft: &Draft, clause: &Clause) -> Vec<Derived> {
        let checks = || self.lineage(draft.scope).map(|scope| self.checks(scope));
        let is_before = |exit: &&Exit| {
            exit.words.hull().end <= draft.extent.start
                && self.lineage(draft.scope).all(|scope| scope != exit.scope)
        };
        let mut found = avoided(checks().flat_map(|checks| &checks.exits).filter(is_before), clause);
        found.extend(passed(checks().flat_map(|checks| &checks.steps), clause));
        for check in &mut found {
            check.guard = Trigger::circumstance(check.guard.words.clone(), guard::check(&check.guard.guard));
        }
        found
    }
}
