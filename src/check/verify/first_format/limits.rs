//! The limits on a transition that the first format did not record.

use super::{FIRST_FORMAT, has_guard, is_unnamed_negation};
use crate::check::Case;
use crate::check::clause::Clause;
use crate::grammar::event::{Event, Strength, Trigger};
use crate::grammar::phrases::{BEFORE_MOVING_VERB, IF_SO, NARRATES};
use crate::grammar::{Phrase, notes};
use crate::rule::{Certificate, Form, Link, Span};
use crate::text::{View, tokens};

/// What limits a case, and the first format did not look for: titles, earlier sentences, the note that its event
/// has the mark of, the words that spell out its "otherwise", and those around its verb. Its certificate holds under
/// them, as a claim does that leaves out a guard.
pub fn unrecorded(case: &Case, certificate: &Certificate) -> Vec<String> {
    let certified = certificate.hypothesis.transition().filter(|_| certificate.format == FIRST_FORMAT);
    let Some((clause, certified)) = case.clause().zip(certified) else { return Vec::new() };
    let has_otherwise = certified.guard.iter().any(|kept| is_unnamed_negation(kept));
    let view = case.edition.view();
    let gloss = gloss_of_otherwise(clause, view).filter(|_| has_otherwise);
    let has_mark = !notes::unmarked(&tokens::of(&certified.event)).1.is_empty();
    let notes = clause.triggers.iter().filter(|trigger| has_mark && trigger.link == Link::Reference);
    let limits = clause.remarks.iter().chain(gloss).chain(notes.map(|note| &note.value.guard));
    let limits = limits.chain(answered_questions(clause, view)).chain(narrowed_heading(clause, view));
    let limits = limits.chain(around_verb(clause, view)).chain(earlier_events(clause, case.event(), view));
    limits.filter(|limit| !has_guard(certified, limit)).cloned().collect()
}

/// The words in parentheses after an "otherwise", as in "Otherwise (the key fits)".
fn gloss_of_otherwise<'c>(clause: &'c Clause, view: &View) -> Option<&'c String> {
    let mut pairs = clause.triggers.windows(2).map(|pair| (&pair[0].value, &pair[1].value));
    let (_, gloss) = pairs.find(|(first, next)| {
        is_unnamed_negation(&first.guard) && view.body[..next.words.hull().start].ends_with('(')
    })?;
    Some(&gloss.guard)
}

/// The questions of earlier sentences that an "If so" takes up.
fn answered_questions<'c>(clause: &'c Clause, view: &'c View) -> impl Iterator<Item = &'c String> {
    let is_answered = |question: Span| {
        question.end < clause.extent.end
            && clause.extent.start >= question.end
            && view.tokens(&[Span::new(question.end, clause.extent.end)]).find(IF_SO).is_some()
    };
    let circumstances = clause.triggers.iter().filter(|trigger| {
        trigger.link == Link::Paragraph && trigger.value.strength == Strength::Circumstance
    });
    circumstances
        .filter(move |trigger| is_answered(trigger.value.words.hull()))
        .map(|trigger| &trigger.value.guard)
}

/// The conditions of the sentence, in an earlier paragraph, that says a heading's event again.
fn narrowed_heading<'c>(clause: &'c Clause, view: &'c View) -> impl Iterator<Item = &'c String> {
    let above =
        || clause.triggers.iter().filter(|trigger| trigger.link == Link::Scope).map(|trigger| &trigger.value);
    let events = || {
        above().filter(|trigger| trigger.strength == Strength::Heading).flat_map(|heading| &heading.events)
    };
    let conditions = move || above().filter(|trigger| trigger.strength != Strength::Heading);
    let echo = conditions()
        .find(|condition| events().any(|event| condition.repeats(&event.wording)))
        .map(|condition| condition.words.hull());
    let is_beside = move |words: Span| {
        echo.is_some_and(|echo| {
            !view.body[echo.start.min(words.start)..echo.start.max(words.start)].contains(". ")
        })
    };
    conditions().filter(move |condition| is_beside(condition.words.hull())).map(|condition| &condition.guard)
}

/// The words of the move's own clause that pick out what moves: its subject, its object, or a phrase after its target.
fn around_verb<'c>(clause: &'c Clause, view: &'c View) -> impl Iterator<Item = &'c String> {
    let movement = clause.target.value.words.hull();
    let adjoins = move |words: Span| {
        let (start, end) = (words.end.min(movement.end), words.start.max(movement.start));
        start >= end || view.tokens(&[Span::new(start, end)]).iter().all(|word| word.is(BEFORE_MOVING_VERB))
    };
    let own = clause.triggers.iter().filter(|trigger| {
        clause.form == Form::Prose
            && trigger.link == Link::Sentence
            && trigger.value.strength == Strength::Circumstance
    });
    own.filter(move |trigger| adjoins(trigger.value.words.hull())).map(|trigger| &trigger.value.guard)
}

/// What happens in an earlier sentence, where the certificate has a mere condition for its event. Had the first
/// format seen it, it would have been the event.
fn earlier_events<'c>(
    clause: &'c Clause,
    event: Option<&Event>,
    view: &'c View,
) -> impl Iterator<Item = &'c String> {
    let is_condition = clause.triggers.iter().any(|trigger| {
        trigger.value.strength == Strength::Condition
            && trigger.value.events.iter().any(|own| event.is_some_and(|event| event.label == own.label))
    });
    let happens = |trigger: &Trigger| {
        let opener = view.body[..trigger.words.hull().start].split_whitespace().next_back();
        trigger.strength == Strength::Happening || tokens::of(opener.unwrap_or_default()).at(0, NARRATES)
    };
    let earlier = clause
        .triggers
        .iter()
        .filter(move |trigger| is_condition && trigger.link != Link::Sentence && happens(&trigger.value));
    earlier.map(|trigger| &trigger.value.guard)
}
