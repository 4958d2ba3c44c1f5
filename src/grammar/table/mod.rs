//! Tables of states: which heads give which roles, and so what governs each cell.

mod arms;
mod assembly;
mod axes;
mod cases;
mod cell;
mod columns;
mod exchange;
mod exits;
mod grid;
mod keyed;
mod layout;
mod matrix;
mod names;
mod notation;
mod numbers;
mod positions;
mod ranges;
mod row_heads;
mod rows;
mod shape;
mod sides;
mod titles;
mod witnessed;

pub use cell::Branch;
use columns::Columns;

use super::Survey;
use super::moves::Outcome;
use super::phrases::CONTINUED;
use super::states::States;
use crate::rule::{Link, Span};
use crate::text::View;
use crate::text::table::{self, Cell, Table};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// The longest name of a column, in bytes.
const HEAD_BYTES: usize = 32;
/// The most lines between two parts of one table.
const CONTINUATION_LINES: usize = 12;
/// The most tables of one machine that has one for each state.
const TABLES_OF_MACHINE: usize = 24;

/// A cell, or a title, that governs the cell which names the next state.
#[derive(Clone, Debug)]
pub struct Head {
    pub cell: Cell,
    pub link: Link,
}

#[derive(Clone, Debug)]
pub struct SourceHead {
    pub head: Head,
    /// `None` if its words are no states.
    pub states: Option<States>,
    /// The legend's entries that spell them out.
    pub via: Vec<Span>,
}

/// One outcome in a table, with the heads that govern it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its row, or in a matrix its cell.
    pub extent: Span,
    pub source: Option<SourceHead>,
    pub event: Head,
    pub guards: Vec<Head>,
    pub actions: Vec<Cell>,
    /// Cells of its row whose heads give them no role.
    pub remarks: Vec<Cell>,
    pub branch: Branch,
}

pub struct StateTable {
    pub lines: Range<usize>,
    pub span: Span,
    pub caption: Option<Span>,
    pub entries: Vec<Entry>,
    /// The rows and cells that should name a next state, and in which none is found.
    pub unread: Vec<Span>,
    /// The lines of the tables that say what the keys in its cells mean.
    keyed: Vec<Range<usize>>,
    /// The table, while its title is not known to be a state.
    untitled: Option<Box<Table>>,
}

impl StateTable {
    fn new(view: &View, lines: Range<usize>, caption: Option<Span>) -> Self {
        let span = view.span_of(lines.clone());
        Self {
            lines,
            span,
            caption,
            entries: Vec::new(),
            unread: Vec::new(),
            keyed: Vec::new(),
            untitled: None,
        }
    }

    /// Takes each cell that only says what is done for one that says that the state is kept.
    fn keep_states(&mut self) {
        let mut kept = FxHashSet::default();
        for entry in self.entries.iter_mut().filter(|entry| entry.branch.outcome == Outcome::Unmoved) {
            entry.branch.outcome = Outcome::Stays;
            kept.insert(entry.extent);
        }
        self.unread.retain(|cell| !kept.contains(cell));
    }
}

/// Whether the names of some columns may be those of a table of states.
fn is_header(names: &[String], survey: &Survey) -> bool {
    let Some((first, last)) = names.first().zip(names.last()) else { return false };
    // "State:   Shut" is a field with its value.
    let is_field = first.ends_with(':') && !last.ends_with(':') && names.len() < 4;
    let has_roles = || match columns::says_state(names) {
        true => {
            Columns::named(names).or_else(|| Columns::without_event(names)).is_some()
                || Columns::of_exits(names).is_some()
        }
        false => {
            names.len() > 2
                && Columns::named(names)
                    .is_some_and(|columns| columns.are_whole() || columns.target == Some(0))
        }
    };
    !is_field
        && names
            .iter()
            .enumerate()
            .all(|(at, name)| name.len() <= HEAD_BYTES || at > 1 && at + 1 == names.len())
        && (has_roles() || matrix::is_header(names, &survey.vocabulary))
}

impl Survey {
    /// Joins each table without heads to the one just above it, if the text between says that it goes on.
    fn with_continuations(&self, found: Vec<Table>) -> Vec<Table> {
        let mut tables: Vec<Table> = Vec::new();
        for table in found {
            let is_headed = |table: &Table| {
                is_header(&table.header.iter().map(|head| self.view.words(head)).collect::<Vec<_>>(), self)
            };
            let goes_on = |last: &&mut Table| {
                let between = last.lines.end..table.lines.start;
                last.header.len() == table.header.len()
                    && (1..CONTINUATION_LINES).contains(&between.len())
                    && self.view.tokens(&[self.view.span_of(between)]).iter().any(|word| word.is(CONTINUED))
                    && is_headed(last)
                    && !is_headed(&table)
            };
            match tables.last_mut().filter(goes_on) {
                Some(last) => last.extend(&table),
                None => tables.push(table),
            }
        }
        tables
    }

    /// The parts of a matrix. In any other table, the heads stay the same.
    fn parts(&self, table: Table) -> Vec<Table> {
        let names: Vec<String> = table.header.iter().map(|head| self.view.words(head)).collect();
        if Columns::named(&names).is_some() { vec![table] } else { table.parts(&self.view) }
    }

    /// A table that a matrix refers to has been read with that, and has no entries of its own.
    fn set_aside_keyed(&self, tables: &mut Vec<StateTable>, section: usize) {
        let own = &self.sections.0[section].lines;
        let earlier = self.tables.iter().rev().take_while(|table| table.lines.end + keyed::REACH > own.start);
        let parts: Vec<Range<usize>> = earlier
            .chain(&*tables)
            .flat_map(|table| table.keyed.clone())
            .filter(|part| own.contains(&part.start))
            .collect();
        tables.retain(|table| !parts.iter().any(|part| part.contains(&table.lines.start)));
        tables.extend(parts.into_iter().map(|part| StateTable::new(&self.view, part, None)));
    }

    /// Finds the tables of states in a section, and learns the states that their heads witness.
    pub(super) fn find_tables(&mut self, section: usize) -> Vec<StateTable> {
        let own = &self.sections.0[section];
        let found = table::find(&self.view, own.lines.clone(), &|names| is_header(names, self));
        let (mut tables, mut matrices) = (Vec::new(), Vec::new());
        let parts: Vec<Table> =
            self.with_continuations(found).into_iter().flat_map(|table| self.parts(table)).collect();
        for mut table in parts {
            self.leave_title_below(&mut table);
            self.vocabulary.discover_heading(&self.view.tokens(&table.banner));
            let caption = self.table_caption(&table);
            caption.into_iter().for_each(|caption| self.discover_captioned(caption));
            let text = self.view.span_of(table.lines.clone()).of(&self.view.body);
            if exchange::is_exchange(text) {
                // It states no rule, as a table or as a figure.
                tables.push(StateTable::new(&self.view, table.lines, caption));
                continue;
            }
            match rows::read(self, &table, caption) {
                Some(read) => tables.push(read),
                None if matrix::lacks_row_heads(self, &table) => {
                    matrices.push((table.with_blank_heads(), caption))
                }
                None => matrices.push((table, caption)),
            }
        }
        tables.extend(matrix::read_all(self, &matrices));
        tables.extend(exits::read(self, &self.sections.0[section].lines));
        self.set_aside_keyed(&mut tables, section);
        for entry in tables.iter().flat_map(|table| &table.entries) {
            let sources = entry.source.iter().flat_map(|source| &source.states).flat_map(States::names);
            sources.chain(entry.branch.outcome.names()).for_each(|name| self.vocabulary.add(name));
        }
        if !tables.is_empty() {
            let mut earlier = std::mem::take(&mut self.tables);
            earlier
                .iter_mut()
                .rev()
                .take(TABLES_OF_MACHINE)
                .chain(&mut tables)
                .for_each(|table| self.retitle(table));
            self.tables = earlier;
        }
        tables
    }
}
