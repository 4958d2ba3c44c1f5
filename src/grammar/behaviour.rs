//! Rules that name no states, such as "When the timer fires and the count is below N, it is doubled",
//! and the constants that they use.

use super::event::{self, EventPhrase};
use super::phrases::*;
use super::sentence::has_verb;
use super::{Phrase, Survey, quantities, remarks, trim};
use crate::rule::formula::Quantity;
use crate::rule::{Level, Span, Transition};
use crate::text::outline;
use crate::text::tokens::{Token, sentences};
use crate::text::words::Words;

fn split<'t, 'a>(tokens: &'t [Token<'a>], at_break: impl Fn(usize) -> bool) -> Vec<&'t [Token<'a>]> {
    let breaks = (0..tokens.len()).filter(|&at| !tokens[at].aside && at_break(at)).chain([tokens.len()]);
    breaks.scan(0, |start, end| Some(&tokens[std::mem::replace(start, end + 1)..end])).collect()
}

/// The event and the guards of one alternative of a condition.
fn trigger(condition: &[Token]) -> Option<(String, Vec<String>)> {
    let (mut event, mut guard) = (None, Vec::new());
    let condition = trim(condition, IF_OR_WHEN, ",");
    for conjunct in split(condition, |at| condition.at(at, "and")) {
        // "The count reaches N on a timeout" holds both.
        let on = conjunct
            .iter()
            .position(|token| token.is(UPON))
            .filter(|&at| quantities::comparison(&conjunct[..at]).is_some());
        let (compared, words) = on.map_or((conjunct, conjunct), |at| (&conjunct[..at], &conjunct[at + 1..]));
        let comparison = quantities::comparison(compared);
        if comparison.is_some() && on.is_none() || event.is_some() {
            guard.push(comparison.unwrap_or_else(|| conjunct.render()));
            continue;
        }
        guard.extend(comparison);
        let timer = trim(words, ARTICLES, AFTER_TIMER);
        let label = match event::alternatives(words).into_iter().next() {
            _ if timer.last().is_some_and(|last| last.is(TIMER_NOUNS)) => timer.render(),
            Some(EventPhrase::Words { label, .. }) if !words.has("or") => label,
            _ => return None,
        };
        event = Some(label);
    }
    Some((event?, guard))
}

/// The rules of one sentence: one for each alternative of its condition.
fn of_sentence(tokens: &[Token]) -> Option<Vec<Transition>> {
    let comma = |from: usize| {
        (from..tokens.len()).find(|&at| tokens[at].is(",") && !tokens[at].aside && !tokens.at(at + 1, AND_OR))
    };
    let preamble = tokens.after_any(0, DISCOURSE).or(tokens.after(0, PREAMBLES)).and_then(|at| comma(at - 1));
    let start = preamble.map_or(0, |comma| comma + 1);
    let opened = tokens.after(start, OPENS_RULE).filter(|_| tokens.after_any(start, EXAMPLES).is_none())?;
    let end = comma(opened)?;
    let consequence = trim(&tokens[end + 1..], "then", "");
    // An afterthought narrows nothing; any other condition would.
    let consequence = &consequence[..(0..consequence.len())
        .find(|&at| consequence.after_any(at, AFTERTHOUGHTS).is_some())
        .unwrap_or(consequence.len())];
    if consequence.has(FURTHER_CONDITIONS) || consequence.has(HYPOTHETICALS) {
        return None;
    }
    let mut rule = Transition::default();
    let ends_range = |at: usize| {
        consequence[..at]
            .iter()
            .rev()
            .take_while(|token| token.aside || !token.is(COMMA_OR_AND))
            .any(|token| token.is("between"))
    };
    let is_break = |at: usize| {
        consequence.at(at, ",")
            || consequence.at(at, "and")
                && !ends_range(at)
                && (at == 0
                    || consequence.at(at - 1, ",")
                    || consequence.at(at + 1, SUBJECT_STARTS) && has_verb(&consequence[..at]))
    };
    for clause in split(consequence, is_break).into_iter().filter(|clause| !clause.is_empty()) {
        let modal = clause.iter().position(|token| token.is(MODALS));
        rule.level = rule.level.or(modal.and_then(|at| Level::of(&clause[at].text)));
        let active = modal.filter(|&at| !clause[at..].has("be"));
        match quantities::assignment(clause) {
            Some(update) => rule.updates.push(update),
            None => {
                rule.outputs.push(trim(&clause[active.map_or(0, |at| at + 1)..], BEFORE_OUTPUT, "").render())
            }
        }
    }
    let condition = &tokens[opened..end];
    let alternatives = split(condition, |at| condition.after(at, OR_IF).is_some());
    alternatives
        .into_iter()
        .map(|alternative| {
            trigger(alternative).map(|(event, guard)| Transition { event, guard, ..rule.clone() })
        })
        .collect()
}

/// The sentences of the paragraphs that hold a word, outside examples.
fn sentences_with<'g>(survey: &'g Survey, word: &str) -> Vec<Vec<Token<'g>>> {
    let view = &*survey.view;
    let is_example = |index: usize| {
        survey
            .sections
            .lineage(index)
            .any(|outer| remarks::disowns_title(&view.tokens(&[survey.sections.0[outer].title])))
    };
    let holds = |span: Span| span.of(&view.body).to_lowercase().contains(word);
    let sections = survey
        .sections
        .0
        .iter()
        .enumerate()
        .filter(|(index, section)| holds(section.span) && !is_example(*index));
    let paragraphs =
        sections.flat_map(|(index, _)| survey.outline(index).iter().copied()).filter(|item| holds(item.span));
    let of_paragraph = |item: outline::Item| {
        let tokens = view.tokens(&[item.span]);
        let ranges = sentences(&tokens)
            .into_iter()
            .take_while(|range| tokens.after_any(range.start, EXAMPLES).is_none());
        ranges
            .filter(|range| range.len() <= crate::rule::limits::SENTENCE_TOKENS)
            .map(|range| tokens[range].to_vec())
            .collect::<Vec<_>>()
    };
    paragraphs.flat_map(of_paragraph).collect()
}

/// The rules whose event may be the one in some words, each with its sentence.
pub fn rules(survey: &Survey, event: &str) -> Vec<(Span, Transition)> {
    let cue = event::Wording::new(event).cue().unwrap_or_default().to_owned();
    let of_tokens = |tokens: Vec<Token>| {
        let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
        of_sentence(&tokens).into_iter().flatten().map(move |rule| (span, rule))
    };
    sentences_with(survey, &cue).into_iter().flat_map(of_tokens).collect()
}

/// Each place that gives a constant a value: a row of a table, "NAME = 2", or "the default for NAME is 2".
pub fn definitions(survey: &Survey, name: &str) -> Vec<(Span, Quantity)> {
    let (view, words) = (&*survey.view, survey.words());
    let define = |range: std::ops::Range<usize>| {
        let at = words.span(range);
        let lines = view.line_at(at.start)..(view.line_at(at.end) + 2).min(view.line_count());
        let tokens = view.tokens(&[view.span_of(lines)]);
        let first = tokens.iter().position(|token| token.span.start == at.start)?;
        let next = tokens.iter().position(|token| token.span.end == at.end)? + 1;
        let in_row = tokens[..first].iter().all(|token| token.text == "|" || token.is(BULLETS));
        let separated = tokens.get(next).is_some_and(|token| token.text == "|" || token.is(DEFINING_SIGNS));
        let announced = first >= 2
            && tokens[first.saturating_sub(3)..first].has("default")
            && tokens.at(first - 1, DEFAULT_OF);
        let start = if in_row && separated {
            Some(next + 1)
        } else {
            tokens.after_any(next, DEFAULTS_TO).or(tokens.after(next, "is").filter(|_| announced))
        }?;
        let ends = |at: &usize| {
            tokens[*at].text == "|" || tokens[*at].is(ENDS_VALUE) || in_row && tokens[*at].leads_line
        };
        let value = tokens.get(start..(start + 1..tokens.len()).find(ends).unwrap_or(tokens.len()))?;
        Some((at.to(value.last()?.span), Quantity::parse(&value.render())?))
    };
    words.find(&Words::new(name)).into_iter().filter_map(define).collect()
}
