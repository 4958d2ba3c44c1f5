//! Which way a table of states by states is read.

use crate::grammar::Survey;
use crate::grammar::phrases::*;
use crate::rule::Span;
use crate::text::Token;
use crate::text::table::Table;

/// How many lines above a table a word may still head its columns.
const LINES_ABOVE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sources {
    Down,
    Across,
    Unclear,
}

/// Whether a word says "from", or else "to".
fn names_source(word: &Token) -> Option<bool> {
    (word.is(SOURCE_WORDS) || word.is(TARGET_WORDS)).then(|| word.is(SOURCE_WORDS))
}

fn down_if(is_down: bool) -> Sources {
    if is_down { Sources::Down } else { Sources::Across }
}

/// What a sentence such as "The columns are the old state" says.
fn told(words: &[Token]) -> Option<Sources> {
    let axis = words.iter().position(|word| word.is(ROWS) || word.is(COLUMNS_OF_TABLE))?;
    let rest = words[axis + 1..].iter().take_while(|word| !word.is(PAUSES_AND_STOPS) && !word.is("and"));
    let is_source = rest.filter(|word| !word.is(TO_OR_FROM)).find_map(names_source)?;
    // "The left column" heads the rows, and "the top row" the columns.
    let is_margin =
        words[axis.saturating_sub(1)..words.len().min(axis + 4)].iter().any(|word| word.is(MARGINS));
    Some(down_if(is_source == (words[axis].is(ROWS) != is_margin)))
}

/// What the words in its corner and above it say. The one furthest left, or else the lower, heads the rows.
fn headed(survey: &Survey, table: &Table) -> Option<Sources> {
    let view = &survey.view;
    let column = |span: Span| span.start - view.line_span(view.line_at(span.start)).start;
    let above = (table.lines.start.saturating_sub(LINES_ABOVE)..table.lines.start)
        .map(|index| view.trim(view.line_span(index)))
        .filter(|&line| line.len() < 30 && !line.of(&view.body).ends_with(['.', ':']));
    let mut marks: Vec<(Span, bool)> = Vec::new();
    for piece in table.header[0].iter().chain(&table.banner).copied().chain(above) {
        // A heading may have spaces between its letters.
        let joined = piece.of(&view.body).replace(' ', "");
        let spaced = crate::text::tokens::of(&joined)
            .first()
            .and_then(names_source)
            .map(|is_source| (piece, is_source));
        let words = view.tokens(&[piece]);
        let found: Vec<_> = words.iter().filter_map(|word| Some((word.span, names_source(word)?))).collect();
        marks.extend(if found.is_empty() { spaced.into_iter().collect() } else { found });
    }
    let &(first, is_source) =
        marks.iter().min_by_key(|(span, _)| (column(*span), std::cmp::Reverse(span.start)))?;
    let is_in_corner = column(first) < column(*table.header[1].first()?);
    Some(match (marks.iter().any(|mark| mark.1 != is_source), is_in_corner) {
        (true, true) => down_if(is_source),
        (false, false) => down_if(!is_source),
        (false, true) if is_source => Sources::Down,
        _ => Sources::Unclear,
    })
}

/// Where nothing says otherwise, sources run down the side.
pub fn sources(survey: &Survey, table: &Table) -> Sources {
    let lead_in = survey.frame(table.lines.clone()).lead_in();
    match (headed(survey, table), lead_in.and_then(|span| told(&survey.view.tokens(&[span])))) {
        (Some(headed), Some(told)) if headed != told && headed != Sources::Unclear => Sources::Unclear,
        (headed, told) => told.or(headed).unwrap_or(Sources::Down),
    }
}
