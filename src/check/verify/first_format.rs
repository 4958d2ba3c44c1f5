//! Certificates of format 1. Their leaves name no links, and were cut by another grammar, so the reading is sought
//! within them.

use crate::check::Case;
use crate::check::clause::Clause;
use crate::grammar::event::{Event, Strength, Wording, is_code, is_lettered};
use crate::grammar::phrases::IF_SO;
use crate::grammar::{Phrase, Survey, notes};
use crate::rule::guard::NEGATION;
use crate::rule::{Certificate, Form, Link, Obligation, Role, Span, Transition};
use crate::text::{View, tokens};

pub const FIRST_FORMAT: u32 = 1;
/// What to do about a certificate that the first release accepted, and the kernel does not.
pub const REMEDY: &str = "an earlier release read it so, and `laser extract` gives today's reading";

/// The first format did not promise every effect and every remark's witness that later grammars find.
pub fn is_new(obligation: Obligation) -> bool {
    matches!(
        obligation,
        Obligation::Output
            | Obligation::Update
            | Obligation::Clock
            | Obligation::Participant
            | Obligation::Level
    )
}

/// The first format wrote "otherwise" where it had not found what is negated.
fn is_unnamed_negation(guard: &str) -> bool {
    guard.trim_start_matches(NEGATION).trim_end_matches(')') == "otherwise"
}

/// Whether a certified transition has a guard of the text's, although it is cut or worded otherwise.
pub fn has_guard(certified: &Transition, guard: &str) -> bool {
    let whole = Wording::new(&format!("{}, {}", certified.event, certified.guard.join(", ")));
    // One of several alternatives makes a narrower rule, which the text states too.
    let has_alternatives = guard.contains(", or ") && !guard.starts_with(NEGATION);
    let first = guard.split_once(", ").map(|(first, _)| first).filter(|_| has_alternatives);
    Wording::new(guard).share_in(&whole) == 1.0
        || first.is_some_and(|first| certified.guard.iter().any(|kept| kept == first))
        || guard.starts_with(NEGATION) && certified.guard.iter().any(|kept| is_unnamed_negation(kept))
}

fn texts(certificate: &Certificate, role: Role) -> impl Iterator<Item = &str> {
    certificate.leaves.iter().filter(move |leaf| leaf.role == role).map(|leaf| leaf.text.as_str())
}

/// Whether a certificate calls its event by the text's own keys, and so rests on no entry of a catalog.
pub fn keeps_key(certificate: &Certificate) -> bool {
    let is_keys = |event: &str| {
        event.split(',').all(|key| is_code(key.trim()))
            && texts(certificate, Role::Trigger).any(|trigger| trigger == event)
    };
    certificate.hypothesis.transition().is_some_and(|certified| is_keys(&certified.event))
}

/// The first format named an event by all that its catalog entry says, and without the key that its leaf cites.
fn keyed_name(certificate: &Certificate, event: &str) -> Option<String> {
    let has_entry = |key: &&str| {
        texts(certificate, Role::Catalog).any(|entry| entry.starts_with(key) && entry.contains(event))
    };
    let key = texts(certificate, Role::Trigger).filter(|key| is_lettered(key)).find(has_entry)?;
    Some(format!("{key}: {event}"))
}

/// The first format took the remarks in a state's box for a part of its name.
fn bare_state(certificate: &Certificate, role: Role, name: &str, survey: &Survey) -> String {
    let is_box = texts(certificate, role).any(|cited| cited == name);
    let mut shorter = std::iter::successors(Some(name), |name| Some(name.rsplit_once(" (")?.0));
    shorter.find(|name| survey.vocabulary.known_as(name).is_some()).filter(|_| is_box).unwrap_or(name).into()
}

/// The first format cut a catalog's name where its line was broken.
fn whole_name(event: &str, survey: &Survey) -> Option<String> {
    let names = if event.ends_with('_') { survey.declared_event_names() } else { Vec::new() };
    let mut longer = names.into_iter().filter(|name| name.starts_with(event));
    longer.next().filter(|_| longer.next().is_none())
}

/// The label of which the first format kept only the start, as "KEY" is of "KEY/fits". A leaf must cite that start.
pub fn whole_label<'c>(clause: &'c Clause, certificate: &Certificate) -> Option<&'c str> {
    let start = &certificate.hypothesis.transition()?.event;
    if clause.form == Form::Prose || !texts(certificate, Role::Trigger).any(|cited| cited.starts_with(start))
    {
        return None;
    }
    let goes_on = |event: &&Event| {
        event.label.strip_prefix(start).is_some_and(|rest| rest.starts_with([' ', '/', '&']))
            && Wording::new(start).denies_alike(&event.wording)
    };
    clause.eligible_events().find(goes_on).map(|event| event.label.as_str())
}

/// A hypothesis without the values that its own leaves hold, but that today's grammar cuts otherwise.
pub fn migrated(certificate: &Certificate, claim: &Transition, survey: &Survey) -> Transition {
    let cited = Wording::new(
        &certificate.leaves.iter().map(|leaf| leaf.text.as_str()).collect::<Vec<_>>().join(", "),
    );
    let is_cited = |value: &str| {
        let words =
            value.trim_start_matches(NEGATION).trim_start_matches("start ").trim_start_matches("stop ");
        is_unnamed_negation(value) || Wording::new(words).share_in(&cited) == 1.0
    };
    let uncited = |values: &[String]| values.iter().filter(|value| !is_cited(value)).cloned().collect();
    Transition {
        from: bare_state(certificate, Role::Source, &claim.from, survey),
        to: bare_state(certificate, Role::Target, &claim.to, survey),
        event: whole_name(&claim.event, survey)
            .or_else(|| keyed_name(certificate, &claim.event))
            .unwrap_or_else(|| notes::unmarked(&tokens::of(&claim.event)).0.render()),
        guard: uncited(&claim.guard),
        outputs: uncited(&claim.outputs),
        updates: uncited(&claim.updates),
        clocks: uncited(&claim.clocks),
        participants: uncited(&claim.participants),
        ..claim.clone()
    }
}

/// What limits a case, and the first format did not look for: titles, earlier sentences, the note that its event
/// has the mark of, and the words that spell out its "otherwise". Its certificate holds under them, as a claim does
/// that leaves out a guard.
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
        .find(|condition| events().any(|event| Wording::new(&condition.guard).repeats(&event.wording)))
        .map(|condition| condition.words.hull());
    let is_beside = move |words: Span| {
        echo.is_some_and(|echo| {
            !view.body[echo.start.min(words.start)..echo.start.max(words.start)].contains(". ")
        })
    };
    conditions().filter(move |condition| is_beside(condition.words.hull())).map(|condition| &condition.guard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_otherwise_stands_for_a_negation_and_for_no_other_guard() {
        let certified =
            Transition { guard: vec!["not (otherwise)".into()], ..Transition::new("Shut", "PUSH", "Open") };
        assert!(has_guard(&certified, "not (the key fits)") && !has_guard(&certified, "the key fits"));
        assert!(!has_guard(&Transition::new("Shut", "PUSH", "Open"), "not (the key fits)"));
    }

    #[test]
    fn the_first_alternative_stands_for_a_guard_and_the_first_conjunct_does_not() {
        let certified =
            Transition { guard: vec!["it is day".into()], ..Transition::new("Shut", "PUSH", "Open") };
        assert!(has_guard(&certified, "it is day, it rains, or the key fits"));
        assert!(!has_guard(&certified, "it is day, it rains, and the key fits"));
    }
}
