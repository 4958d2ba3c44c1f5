//! What the layout and the public cues say may govern a place. No reader has a part in this.

use crate::grammar::event::{self, EventPhrase};
use crate::grammar::phrases::COMPLEMENT;
use crate::grammar::{Phrase, Survey};
use crate::rule::Span;
use crate::text::View;

/// How many lines at the top of a table are taken for its head.
const HEAD_LINES: usize = 6;

/// Whether a line has the rules or the gaps of a table or a drawing.
pub fn is_laid_out(view: &View, index: usize) -> bool {
    let line = view.line(index).trim_start();
    ["|", "   ", "---", "===", "___"].iter().any(|sign| line.contains(sign))
}

/// The paragraphs that a place lies in or is indented under, the nearest first.
pub fn scopes(survey: &Survey, place: Span) -> Vec<Span> {
    let items = survey.outline(survey.sections.at(place.start));
    let mut rank = usize::MAX;
    let before = items[..items.partition_point(|item| item.span.start <= place.start)].iter().rev();
    before
        .filter(|item| {
            let is_outer = item.rank() < rank;
            rank = rank.min(item.rank());
            is_outer
        })
        .map(|item| item.span)
        .collect()
}

/// The top of the table that a place lies in, if it lies in one.
fn table_head(survey: &Survey, place: Span) -> Option<Span> {
    let (view, section) = (&survey.view, survey.section_at(place));
    let own = view.line_at(place.start);
    let is_in_table =
        |&index: &usize| view.is_blank(index) || is_laid_out(view, index) || view.line(index).len() < 40;
    let above = (section.lines.start..=own).rev().take_while(is_in_table);
    let top = above.filter(|&index| is_laid_out(view, index)).last().filter(|_| is_laid_out(view, own))?;
    Some(view.span_of(top..own.min(top + HEAD_LINES) + 1))
}

/// The events that some words name by number, or else as "any other event".
fn references(survey: &Survey, words: Span) -> Vec<EventPhrase> {
    let tokens = survey.view.tokens(&[words]);
    let numbered = event::numbered(&tokens);
    if numbered.is_empty() && tokens.find(COMPLEMENT).is_some() { vec![EventPhrase::Other] } else { numbered }
}

/// The scopes over a place, the titles over those, and the catalog's entries for the events that they refer to.
pub fn governing(survey: &Survey, place: Span) -> Vec<Span> {
    let scopes = scopes(survey, place);
    let sections = survey.sections.lineage(survey.sections.at(place.start));
    let titles = sections.map(|section| survey.sections.0[section].title).take(2);
    let phrases =
        [place].into_iter().chain(scopes.iter().copied()).flat_map(|words| references(survey, words));
    let definitions = phrases.flat_map(|phrase| survey.expanded(phrase, place)).flat_map(|event| event.via);
    let entries = definitions.filter(|definition| definition.foreign.is_none()).flat_map(|entry| entry.spans);
    let laid_out = scopes.iter().copied().chain(table_head(survey, place));
    laid_out.chain(titles).chain(entries).collect()
}
