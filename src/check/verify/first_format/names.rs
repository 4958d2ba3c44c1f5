//! Today's words for the states and the events that the first format cut otherwise.

use super::is_unnamed_negation;
use crate::check::clause::Clause;
use crate::grammar::event::{Event, Wording, is_code, is_lettered};
use crate::grammar::matcher::lowered_words;
use crate::grammar::phrases::NEGATIONS;
use crate::grammar::{Phrase, Survey, notes};
use crate::rule::guard::NEGATION;
use crate::rule::{Certificate, Form, Role, Span, Transition};
use crate::text::{View, tokens};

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

/// The first format took the remarks in a state's box, and all its lines, for parts of its name.
fn bare_state(certificate: &Certificate, role: Role, name: &str, survey: &Survey) -> String {
    let is_box = texts(certificate, role).any(|cited| cited == name);
    let joint = if certificate.occurrence.form == Some(Form::Diagram) { " " } else { " (" };
    let mut shorter = std::iter::successors(Some(name), |name| Some(name.rsplit_once(joint)?.0));
    shorter.find(|name| survey.vocabulary.known_as(name).is_some()).filter(|_| is_box).unwrap_or(name).into()
}

/// The first format cut a catalog's name where its line was broken.
fn whole_name(event: &str, survey: &Survey) -> Option<String> {
    let names = if event.ends_with('_') { survey.declared_event_names() } else { Vec::new() };
    let mut longer = names.into_iter().filter(|name| name.starts_with(event));
    longer.next().filter(|_| longer.next().is_none())
}

/// Today's label for an event that the first format cut elsewhere.
pub enum Relabelled<'c> {
    /// It kept only the start, as "KEY" is of "KEY/fits". The rest narrows its certificate.
    CutShort(&'c str),
    /// It ran on into words that have another job, as in "KEY: ring the bell".
    RanOn(&'c str),
}

/// Whether the words after an event's own are those of its clause's source or effects, or the start of a wire.
fn has_other_job(rest: &str, label: Span, clause: &Clause, view: &View) -> bool {
    if rest == "-" {
        return clause.form == Form::Diagram && view.body[label.end..].starts_with(rest);
    }
    let sources = clause.sources.iter().map(|source| source.value.words.text.as_str());
    let effects = clause.effects.iter().map(|effect| effect.value.words.text.as_str());
    let others: Vec<String> = sources.chain(effects).flat_map(lowered_words).collect();
    let mut words = lowered_words(rest).peekable();
    let is_apart = rest.starts_with([' ', ';', ':']) && !tokens::of(rest).has(NEGATIONS);
    is_apart && words.peek().is_some() && words.all(|word| others.contains(&word))
}

/// The label of a clause that a certificate's event stands for, although it ends elsewhere.
pub fn relabelled<'c>(clause: &'c Clause, certificate: &Certificate, view: &View) -> Option<Relabelled<'c>> {
    let old = &certificate.hypothesis.transition()?.event;
    let is_cited = texts(certificate, Role::Trigger).any(|cited| cited.contains(old));
    let relabel = |event: &'c Event, words: Span| {
        let goes_on = event.label.strip_prefix(old).is_some_and(|rest| rest.starts_with([' ', '/', '&']));
        if goes_on && is_cited && clause.form != Form::Prose {
            return Wording::new(old)
                .denies_alike(&event.wording)
                .then_some(Relabelled::CutShort(&event.label));
        }
        let rest = old.strip_prefix(&event.label)?;
        has_other_job(rest, words, clause, view).then_some(Relabelled::RanOn(&event.label))
    };
    let mut triggers = clause.eligible().map(|trigger| &clause.triggers[trigger].value);
    triggers.find_map(|trigger| trigger.events.iter().find_map(|event| relabel(event, trigger.words.hull())))
}

/// The first format kept the mark of a note in a cell's or a label's event. A sentence's event still has it.
fn unmarked(certificate: &Certificate, event: &str) -> String {
    match certificate.occurrence.form {
        Some(Form::Prose) => event.into(),
        _ => notes::unmarked(&tokens::of(event)).0.render(),
    }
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
            .unwrap_or_else(|| unmarked(certificate, &claim.event)),
        guard: uncited(&claim.guard),
        outputs: uncited(&claim.outputs),
        updates: uncited(&claim.updates),
        clocks: uncited(&claim.clocks),
        participants: uncited(&claim.participants),
        ..claim.clone()
    }
}
