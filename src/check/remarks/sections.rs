//! The remarks that the running text of a section makes, and how far each reaches.

use super::Remark;
use crate::grammar::event::points_to_alternatives;
use crate::grammar::phrases::*;
use crate::grammar::remarks::{self, Bearing};
use crate::grammar::states::Vocabulary;
use crate::grammar::{Phrase, Survey, headings, trim};
use crate::rule::Span;
use crate::text::Token;
use crate::text::outline::Item;
use crate::text::tokens::sentences;

/// The main clause at the end of a lead-in, without the conditions before it.
fn lead_in<'t, 'a>(sentence: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_conditional = OPENERS.iter().any(|(pattern, _)| sentence.after(0, pattern).is_some());
    let start = if is_conditional {
        sentence.iter().rposition(|token| token.is(AFTER_IF) && !token.aside).unwrap_or(sentence.len() - 1)
    } else {
        0
    };
    &sentence[start..]
}

/// What the remarks of an item may reach.
struct Surroundings {
    /// What hangs under it.
    under: Option<Span>,
    /// The item after it.
    next: Span,
    /// Its section, without and with the subsections.
    section: Span,
    whole: Span,
}

/// The remarks of one item. `previous` is the sentence before it.
fn of_item(
    vocabulary: &Vocabulary,
    tokens: &[Token],
    previous: &mut Option<Span>,
    Surroundings { under, next, section, whole }: Surroundings,
) -> Vec<Remark> {
    let mut found = Vec::new();
    let (ranges, end) = (sentences(tokens), tokens.hull().end);
    for (index, sentence) in ranges.iter().map(|range| &tokens[range.clone()]).enumerate() {
        let (span, is_last) = (sentence.hull(), index + 1 == ranges.len());
        let mut note = |bearing: Option<Bearing>, reach: Span| {
            found.extend(bearing.map(|bearing| Remark::new(bearing, sentence, reach)))
        };
        if let Some(before) = *previous {
            // A remark that names "this transition" reaches back over sentences that are about other things.
            let names_rule = index > 0 && sentence.find(THAT_RULE).is_some();
            let reach = if names_rule {
                tokens[ranges[index.saturating_sub(2)].start].span.to(before)
            } else {
                before
            };
            // Conditions that it only announces cannot be kept as a guard.
            let announces = |bearing| {
                if bearing == Bearing::Limits && sentence.ends(":") { Bearing::Unsettles } else { bearing }
            };
            note(remarks::on_previous(sentence).map(announces), reach);
        } else if sentence.after_any(0, THAT_RULE).is_some() && sentence.has(NEGATIONS) {
            // At the start of a section, "these procedures" are its own.
            note(remarks::on_previous(sentence).map(|_| Bearing::Limits), section);
        }
        let rest = if is_last {
            under.unwrap_or(Span::new(span.end, section.end))
        } else {
            Span::new(span.end, end).to(under.unwrap_or(Span::new(span.end, span.end)))
        };
        let following =
            ranges.get(index + 1).map_or(under.unwrap_or(next), |range| tokens[range.clone()].hull());
        note(remarks::may_withdraw(sentence).then_some(Bearing::Unsettles), following);
        if remarks::is_about_section(sentence) {
            // What an author assumes in order to explain something, is not said of the subsections.
            note(
                remarks::on_following(sentence),
                if sentence.find(WE_ASSUME).is_some() { section } else { whole },
            );
        } else if is_last && sentence.ends(":") {
            note(remarks::on_introduced(lead_in(sentence)), rest);
            // The links see to what is indented under a condition.
            let bearing = remarks::on_next(if sentence.has(",") { lead_in(sentence) } else { sentence })
                .filter(|bearing| under.is_none() || *bearing == Bearing::Rejects);
            note(bearing, under.unwrap_or(next));
        } else {
            let bearing = remarks::on_following(sentence);
            // What an author assumes in passing is for the argument at hand.
            let is_passing = is_last && under.is_none() && sentence.find(WE_ASSUME).is_some();
            note(bearing, if is_passing { next } else { rest });
            // Where its own paragraph makes no move, the rule that it means is in the next.
            let means_next =
                || sentence.find(POINTS_AT_NEXT_RULE).is_some() && !tokens[ranges[index].end..].has(MAY_MOVE);
            note(bearing.filter(|_| !is_last && means_next()), next);
        }
        if let Some(moves) = remarks::barred_moves(sentence, vocabulary) {
            found.push(Remark { moves: Some(moves), ..Remark::new(Bearing::Limits, sentence, section) });
        }
        found.extend(
            remarks::opening_verdict(sentence).map(|verdict| Remark::new(Bearing::Rejects, verdict, span)),
        );
        *previous = Some(span);
    }
    // What stands between quotation marks is somebody's words.
    let quotes: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].text == "\"").collect();
    for quoted in quotes
        .chunks_exact(2)
        .filter(|pair| pair[1] - pair[0] > QUOTED_NAME)
        .map(|pair| &tokens[pair[0]..=pair[1]])
    {
        found.push(Remark::new(Bearing::Rejects, quoted, quoted.hull()));
    }
    found
}

/// The most tokens between quotation marks that are a name, and no quoted rule.
const QUOTED_NAME: usize = 9;

/// The list under "... if all of the following hold:", which is the guard of that sentence.
fn listed_conditions(survey: &Survey, item: &[Token], list: Span) -> Option<Remark> {
    let sentence = &item[sentences(item).pop().filter(|_| item.ends(":"))?];
    let pointer = sentence.find(LISTED_CONDITIONS)?;
    let opener = sentence[..pointer.start].iter().rposition(|word| word.is(CONDITION_WORDS))?;
    // Where any one item will do, each is an event, or else the condition is in doubt.
    (!points_to_alternatives(trim(&sentence[opener + 1..], "", ":"))).then(|| Remark {
        bearing: Bearing::Limits,
        words: survey.excerpt(&[list]),
        reach: sentence.hull(),
        moves: None,
    })
}

/// The items that hang under the same one as an item does.
fn block(items: &[Item], at: usize, section: Span) -> Span {
    let is_outer = |other: &&Item| other.rank() < items[at].rank();
    let start = items[..at].iter().rfind(is_outer).map_or(section.start, |parent| parent.span.end);
    Span::new(start, items[at + 1..].iter().find(is_outer).map_or(section.end, |next| next.marker.start))
}

/// A general rule that refuses some messages, which opens an item. Later in one, it may be about that case alone.
fn refusal(item: &[Token], reach: impl FnOnce() -> Span) -> Option<Remark> {
    let sentence = &item[sentences(item).into_iter().next()?];
    let moves = remarks::refused_moves(sentence)?;
    Some(Remark { moves: Some(moves), ..Remark::new(Bearing::Refuses, sentence, reach()) })
}

pub fn of_section(survey: &Survey, index: usize) -> Vec<Remark> {
    let (section, whole) = (&survey.sections.0[index], survey.sections.whole(index));
    let title = survey.view.tokens(&[section.title]);
    if remarks::disowns_title(&title) && headings::titled_states(&title, &survey.vocabulary).is_none() {
        return vec![Remark::new(Bearing::Rejects, &title, whole)];
    }
    if title.find(COMPARING_TITLES).is_some() {
        let is_changelog = remarks::is_foreign(&title) || !section.number.starts_with(char::is_numeric);
        let reach = if is_changelog { whole } else { section.span };
        return vec![Remark::new(Bearing::Rejects, &title, reach)];
    }
    let items: Vec<Item> = Some(survey.items(index))
        .filter(|items| !items.is_empty())
        .unwrap_or_else(|| survey.outline(index).to_vec());
    let (mut found, mut previous) = (Vec::new(), None);
    for (at, item) in items.iter().enumerate() {
        let end = items[at + 1..]
            .iter()
            .find(|next| next.rank() <= item.rank())
            .map_or(section.span.end, |next| next.marker.start);
        let under = Some(survey.view.trim(Span::new(item.span.end, end))).filter(|under| !under.is_empty());
        let tokens = survey.view.tokens(&[item.span]);
        found.extend(under.and_then(|under| listed_conditions(survey, &tokens, under)));
        found.extend(refusal(&tokens, || block(&items, at, section.span)));
        if tokens.at(1, "(") {
            let body = under.map_or(Vec::new(), |under| survey.view.tokens(&[under]));
            let reach = Span::new(item.span.end, block(&items, at, section.span).end);
            let words = [&tokens[..], if tokens.at(0, "if") { &body } else { &[] }].concat();
            found.extend(
                remarks::on_later_code(&tokens, &body).map(|bearing| Remark::new(bearing, &words, reach)),
            );
        }
        let next = items.get(at + 1).map_or(Span::default(), |next| next.span);
        found.extend(of_item(
            &survey.vocabulary,
            &tokens,
            &mut previous,
            Surroundings { under, next, section: section.span, whole },
        ));
    }
    found
}
