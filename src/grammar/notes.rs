//! Footnote marks, and the notes that they bring in.

use super::phrases::*;
use super::{Phrase, Survey};
use crate::rule::Span;
use crate::text::tokens::sentences;
use crate::text::{Excerpt, Token};

/// How many lines below a table, a figure or a sentence its notes may stand.
const REACH: usize = 60;
/// The most lines of a note that are read.
const NOTE_LINES: usize = 8;

/// A mark such as `*`, `[1]` or `(note 2)`.
#[derive(Clone, Debug)]
pub struct Mark {
    pub key: String,
    pub span: Span,
    /// It may be a part of a name, and is a mark only if there is a note for it.
    pub is_in_name: bool,
}

fn is_key(token: &Token) -> bool {
    token.text.len() <= 2 && token.is_number()
        || token.text.len() == 1 && (token.is_word() || token.is("+") && (!token.spaced || token.leads_line))
}

/// The index after a mark that starts at an index.
pub fn mark_at(tokens: &[Token], at: usize) -> Option<usize> {
    let signs = tokens.skip(at, NOTE_SIGNS);
    if signs > at {
        return Some(signs);
    }
    if let Some(key) = tokens.after(at, BARE_NOTE).filter(|&key| tokens.get(key).is_some_and(is_key)) {
        return Some(key + 1);
    }
    let inner = tokens.after(at, NOTE_BRACKETS)?;
    let key = tokens.after(inner, BEFORE_NOTE_KEY)?;
    let end = if tokens.get(key).is_some_and(is_key) { key + 1 } else { tokens.skip(key, NOTE_SIGNS) };
    // Without a space, "(S)" is an argument.
    let is_argument =
        !tokens[at].spaced && tokens.get(key).is_some_and(|key| key.text.starts_with(char::is_alphabetic));
    tokens.after(end, CLOSING_BRACKETS).filter(|_| (end > key || tokens.before(key, "note")) && !is_argument)
}

fn mark(tokens: &[Token]) -> Mark {
    let key = tokens
        .iter()
        .filter(|token| is_key(token) || token.is(NOTE_SIGNS))
        .map(|token| &*token.text)
        .collect();
    Mark { key, span: tokens.hull(), is_in_name: false }
}

/// The mark that some words are, as "see note 2" is.
pub fn sole_mark(tokens: &[Token]) -> Option<Mark> {
    (mark_at(tokens, 0)? == tokens.len()).then(|| mark(tokens))
}

/// A phrase without the marks at its ends, and those marks.
pub fn unmarked<'t, 'a>(mut tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], Vec<Mark>) {
    let mut marks = Vec::new();
    while let Some(at) = (tokens.len().saturating_sub(5).max(1)..tokens.len())
        .find(|&at| mark_at(tokens, at) == Some(tokens.len()) && !tokens.before(at, "/"))
    {
        marks.push(mark(&tokens[at..]));
        tokens = &tokens[..at];
    }
    if let Some(end) = mark_at(tokens, 0).filter(|&end| end < tokens.len() && tokens[end].is_word()) {
        marks.push(mark(&tokens[..end]));
        tokens = &tokens[end..];
    }
    (tokens, marks)
}

/// An event without its marks, and those marks. The plus of "KEY+" or "KEY(+)" stays in its name.
pub fn unmarked_event<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], Vec<Mark>) {
    let (mut event, mut marks) = unmarked(tokens);
    let start = event.first().and_then(|first| tokens.iter().position(|token| token.span == first.span));
    let Some(start) = start else { return (event, marks) };
    let end = start + event.len();
    if let Some(close) = tokens.after(end, BRACKETED_PLUS).filter(|_| !tokens[end].spaced) {
        event = &tokens[start..close];
        marks.iter_mut().for_each(|mark| mark.is_in_name |= mark.span == tokens[end..close].hull());
    } else if event.ends("+") {
        marks.push(Mark { key: "+".into(), span: tokens[end - 1].span, is_in_name: true });
    }
    (event, marks)
}

/// Where the words of a note start, if a line starts the note for a key.
fn note_start(line: &[Token], key: &str) -> Option<usize> {
    let start = line.after(0, BEFORE_NOTE)?;
    let end = if line.get(start).is_some_and(is_key) { start + 1 } else { line.skip(start, NOTE_SIGNS) };
    let words = line.skip(end, AFTER_NOTE_KEY);
    let is_set_off = start > 0 || words > end || line.at(start, NOTE_SIGNS) || line.at(start, "+");
    let is_set_off = is_set_off && (end > start || line.at(0, "note"));
    (mark(&line[start..end]).key == key && is_set_off && words < line.len()).then_some(words)
}

/// The first sentence of the note for a mark, which stands below the passage that holds the mark.
pub fn note(survey: &Survey, mark: &Mark, passage: Span) -> Option<Excerpt> {
    let view = &survey.view;
    let section = &survey.sections.0[survey.sections.at(passage.start)].lines;
    let first = view.line_at(mark.span.end) + 1;
    let mut below = (first..section.end.min(view.line_at(passage.end) + REACH)).filter(|&index| {
        view.line(index).contains(&mark.key) && view.line(index).contains(char::is_alphabetic)
    });
    below.find_map(|index| {
        let (line, is_inside) = (view.line(index), view.line_span(index).end <= passage.end);
        // A plus is also how a corner is drawn.
        let is_drawn =
            is_inside && line.contains('|') || mark.key == "+" && (is_inside || line.contains("+-"));
        let start = note_start(&view.tokens(&[view.line_span(index)]), &mark.key).filter(|_| !is_drawn)?;
        let more = (index + 1..section.end)
            .take(NOTE_LINES)
            .take_while(|&next| !view.is_blank(next) && view.indent(next) >= view.indent(index));
        let tokens = view.tokens(&[view.span_of(index..more.last().unwrap_or(index) + 1)]);
        let words = tokens.get(start..)?;
        Some(Excerpt::of(&words[sentences(words).into_iter().next()?]))
    })
}
