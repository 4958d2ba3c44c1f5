//! The states that a cell names, in a column that holds nothing else.

use super::columns::Columns;
use super::numbers::Numbers;
use super::sides::key_and_name;
use super::{Head, SourceHead, ranges};
use crate::grammar::catalog::{Topic, is_numeric};
use crate::grammar::event::is_lettered;
use crate::grammar::matcher::{lines, split};
use crate::grammar::phrases::*;
use crate::grammar::states::{States, state_key, state_name};
use crate::grammar::{Phrase, Survey, notes, trim};
use crate::rule::{Link, Span};
use crate::text::table::{Cell, Table};
use crate::text::{Token, View, tokens};
use rustc_hash::FxHashMap;

/// The longest line of a table that may be a heading.
const HEADING_BYTES: usize = 29;

/// For each key, the first short line of a table, or else the first cell of a row, that ends with it in parentheses.
fn numbered_headings<'v>(view: &'v View, table: &Table) -> FxHashMap<&'v str, Span> {
    let cells = table.body.iter().rev().filter_map(|line| line.cells[0]);
    let lines = cells.chain(table.lines.clone().rev().map(|index| view.trim(view.line_span(index))));
    let keyed = |line: Span| Some((line.of(&view.body).strip_suffix(')')?.rsplit_once('(')?.1, line));
    lines.filter(|line| line.len() <= HEADING_BYTES).filter_map(keyed).collect()
}

/// The keys in the column of sources, if the column of next states uses them.
fn keyed_sources(view: &View, table: &Table, columns: &Columns) -> FxHashMap<String, (String, Span)> {
    let cells = |column: Option<usize>| table.body.iter().filter_map(move |line| line.cells[column?]);
    let keyed = |cell: Span| {
        let tokens = view.tokens(&[cell]);
        let (key, name) = key_and_name(&tokens);
        Some((
            key.filter(|key| key.text.ends_with(char::is_numeric))?.text.to_string(),
            (state_name(name).filter(|name| name.contains(char::is_alphabetic))?, cell),
        ))
    };
    let keys: FxHashMap<String, (String, Span)> = cells(columns.source).rev().filter_map(keyed).collect();
    let uses = cells(columns.target).filter(|cell| keys.contains_key(cell.of(&view.body))).count();
    if uses * 2 > cells(columns.target).count() { keys } else { FxHashMap::default() }
}

pub struct Names<'n> {
    numbers: Numbers,
    /// The states that the column of sources gives a key, as "1 Shut" or "Shut (S1)" does.
    keyed: FxHashMap<String, (String, Span)>,
    survey: &'n Survey,
    span: Span,
    numbered_headings: FxHashMap<&'n str, Span>,
}

impl<'n> Names<'n> {
    pub fn new(survey: &'n Survey, table: &Table, columns: &Columns) -> Self {
        let span = survey.view.span_of(table.lines.clone());
        Self {
            numbers: Numbers::default(),
            keyed: keyed_sources(&survey.view, table, columns),
            survey,
            span,
            numbered_headings: numbered_headings(&survey.view, table),
        }
    }

    fn known(&self, words: &[Token]) -> Option<String> {
        state_name(notes::unmarked(words).0).filter(|name| self.survey.vocabulary.knows(name))
    }

    /// The one known state of which a name with a full stop, such as "Half Op.", is the start.
    fn clipped(&self, words: &[Token]) -> Option<String> {
        let short = state_key(
            &state_name(words).filter(|name| words.ends(".") && !self.survey.vocabulary.knows(name))?,
        );
        let mut longer =
            self.survey.vocabulary.names().into_iter().filter(|name| state_key(name).starts_with(&short));
        longer.next().filter(|_| short.len() > 3 && longer.next().is_none()).map(str::to_owned)
    }

    /// A number that one of the table's own headings, such as "Shut (1)", defines.
    fn numbered_in_table(&self, key: &str) -> Option<(String, Span)> {
        let view = &self.survey.view;
        let line = *self.numbered_headings.get(key)?;
        Some((state_name(notes::unmarked(&view.tokens(&[line])).0)?, line))
    }

    /// One state of a cell, with the entry that spells it out.
    fn name(&self, piece: &[Token]) -> Option<(String, Option<Span>)> {
        let key = if let [key] = piece { Some(key) } else { key_and_name(piece).0 };
        if let Some((name, head)) = key.and_then(|key| self.keyed.get(&*key.text)) {
            return Some((name.clone(), (piece.len() == 1).then_some(*head)));
        }
        let before_remark = piece.iter().position(|token| token.aside).filter(|&at| at > 0);
        // What is done in the state, or words of the column before, can stand on the lines below a name.
        let first_line = lines(piece).first().copied().filter(|line| {
            piece.get(line.len()).is_some_and(|next| !next.text.starts_with(char::is_uppercase))
                || state_name(piece).is_none()
        });
        let text = self
            .known(piece)
            .or_else(|| self.known(&piece[..before_remark?]))
            .or_else(|| self.known(first_line?))
            .or_else(|| state_name(notes::unmarked(piece).0))?;
        let is_key = text.parse::<u32>().is_ok() || text.len() <= 3 && !self.survey.vocabulary.knows(&text);
        let defined = is_key
            .then(|| {
                self.survey
                    .legend(&text, Topic::States, self.span)
                    // A row that starts with a key does not define it.
                    .filter(|(_, entry)| !self.span.contains(*entry))
                    .or_else(|| self.numbered_in_table(&text))
                    .or_else(|| self.numbers.name(self.survey, &text))
            })
            .flatten();
        let numbered = if let [number] = piece { self.survey.vocabulary.numbered(number) } else { None };
        match defined {
            Some((name, entry)) => Some((name, Some(entry))),
            None if numbered.is_some() => numbered.map(|name| (name.clone(), None)),
            None => (!is_numeric(text.split(" (").next().unwrap_or_default())
                && text.contains(char::is_alphabetic)
                && (text.len() > 1 || self.survey.vocabulary.knows(&text)))
            .then_some((text, None)),
        }
    }

    /// The states that a cell names, one to a line or parted by commas.
    pub fn listed(&self, tokens: &[Token]) -> Option<(Vec<String>, Vec<Span>)> {
        let cell = tokens.render();
        if ranges::is_range(&cell) {
            return self.listed(&tokens::of(&ranges::expanded(&cell)?.join(", ")));
        }
        if let Some(name) = self.clipped(tokens) {
            return Some((vec![name], Vec::new()));
        }
        let by_line = |piece| {
            let is_name = |line: &&[Token]| {
                self.known(line).is_some() || matches!(line, [key] if is_lettered(&key.text))
            };
            let is_stacked = self.known(piece).is_none() && lines(piece).iter().all(is_name);
            let is_slashed = self.known(piece).is_none() && split(piece, "/").iter().all(is_name);
            if is_stacked {
                lines(piece)
            } else if is_slashed {
                split(piece, "/")
            } else {
                vec![piece]
            }
        };
        let pieces = split(trim(tokens, "", STOPS_AND_COMMAS), OR_OR_COMMA).into_iter().flat_map(by_line);
        let (names, via): (Vec<String>, Vec<Option<Span>>) =
            pieces.map(|piece| self.name(piece)).collect::<Option<Vec<_>>>()?.into_iter().unzip();
        (!names.is_empty()).then(|| (names, via.into_iter().flatten().collect()))
    }

    pub fn source(&self, cell: &Cell) -> SourceHead {
        let tokens = self.survey.view.tokens(cell);
        let phrase = self
            .survey
            .vocabulary
            .states(&tokens, 0)
            .filter(|(states, end)| !matches!(states, States::Named(_)) && *end == tokens.len());
        let (states, via) = if trim(&tokens, OPENING_BRACKETS, CLOSING_BRACKETS).is_wholly(EVERY_STATE) {
            (Some(States::AnyBut(Vec::new())), Vec::new())
        } else if let Some((states, _)) = phrase {
            (Some(states), Vec::new())
        } else if let Some(start) = tokens.after_any(0, ALL_BUT).filter(|_| self.known(&tokens).is_none()) {
            (self.listed(&tokens[start..]).map(|found| States::AnyBut(found.0)), Vec::new())
        } else {
            let first_line =
                lines(&tokens).first().and_then(|line| Some((vec![self.known(line)?], Vec::new())));
            self.listed(&tokens)
                .or(first_line)
                .map_or((None, Vec::new()), |(names, via)| (Some(States::Named(names)), via))
        };
        SourceHead { head: Head { cell: cell.clone(), link: Link::Row }, states, via }
    }
}
