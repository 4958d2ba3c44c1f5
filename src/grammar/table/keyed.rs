//! A second table that says, for each key in the cells of a matrix, what is done and which state is next.

use super::cell::Branch;
use crate::grammar::event::{Trigger, is_code};
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::*;
use crate::grammar::states::state_name;
use crate::grammar::{Phrase, Survey, effects, headings, notes, trim};
use crate::rule::Span;
use crate::rule::guard::negation;
use crate::text::table::{self, Cell, Table, TableLine};
use crate::text::{Excerpt, View, tokens};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How many lines below a matrix the last part of its second table may end.
pub const REACH: usize = 200;

#[derive(Default)]
pub struct Keyed {
    branches: FxHashMap<String, Vec<Branch>>,
    /// The lines of the parts of the table.
    pub parts: Vec<Range<usize>>,
}

struct Roles {
    guard: Option<usize>,
    target: usize,
}

fn roles(names: &[String]) -> Option<Roles> {
    let kinds: Vec<Option<Column>> = names.iter().map(|name| headings::column(&tokens::of(name))).collect();
    let first = |kind: Column| kinds.iter().position(|own| *own == Some(kind));
    let is_keyed = first(Column::Source).is_none() && kinds[0] != Some(Column::Event);
    let target = first(Column::Target).filter(|&target| is_keyed && target > 0)?;
    Some(Roles { guard: first(Column::Guard).filter(|&guard| guard > 0), target })
}

fn column(lines: &[TableLine], column: usize) -> Cell {
    lines.iter().filter_map(|line| line.cells[column]).collect()
}

/// The lines of each case of one key. A condition starts a case once the one before has its next state.
fn cases<'l>(lines: &'l [TableLine], roles: &Roles) -> Vec<&'l [TableLine]> {
    let (mut cases, mut start, mut has_target) = (Vec::new(), 0, false);
    for (at, line) in lines.iter().enumerate() {
        if has_target && roles.guard.is_some_and(|guard| line.cells[guard].is_some()) {
            cases.push(&lines[start..at]);
            (start, has_target) = (at, false);
        }
        has_target |= line.cells[roles.target].is_some();
    }
    cases.push(&lines[start..]);
    cases
}

/// The branch of one case. `earlier` are the conditions of those before it, which an "else" denies.
fn branch(view: &View, lines: &[TableLine], roles: &Roles, earlier: &mut Vec<String>) -> Option<Branch> {
    let condition = view.tokens(&roles.guard.map(|guard| column(lines, guard)).unwrap_or_default());
    let condition = trim(&condition, "", ":");
    let conditions = if condition.is_wholly(&[ELSE]) {
        earlier.iter().map(|other| Trigger::circumstance(Excerpt::of(condition), negation(other))).collect()
    } else if condition.is_empty() {
        Vec::new()
    } else {
        earlier.push(condition.render());
        vec![Trigger::verbatim(Excerpt::of(condition))]
    };
    let [target] = column(lines, roles.target)[..] else { return None };
    let target = view.tokens(&[target]);
    let (words, marks) = notes::unmarked(&target);
    let outcome =
        if words.is_wholly(NO_CHANGE) { Outcome::Stays } else { Outcome::To(vec![state_name(words)?]) };
    let others = (1..lines[0].cells.len()).filter(|&at| at != roles.target && Some(at) != roles.guard);
    let actions = others
        .flat_map(|at| column(lines, at))
        .filter(|piece| piece.of(&view.body).contains(char::is_alphabetic));
    Some(Branch {
        via: vec![words.spans()],
        conditions,
        effects: actions.flat_map(|piece| effects::of_list(&view.tokens(&[piece]))).collect(),
        unaccounted: (!marks.is_empty()).then(|| Excerpt::of(&target)),
        ..Branch::new(words, outcome)
    })
}

impl Keyed {
    /// Adds the entries of one part. A part that repeats a key is another matrix's.
    fn add(&mut self, view: &View, table: &Table) -> Option<()> {
        let roles = roles(&table.header.iter().map(|head| view.words(head)).collect::<Vec<_>>())?;
        let is_new =
            |key: &Span| is_code(key.of(&view.body)) && !self.branches.contains_key(key.of(&view.body));
        column(&table.body, 0).iter().all(is_new).then_some(())?;
        for lines in table.body.chunk_by(|_, next| next.cells[0].is_none()) {
            let Some(key) = lines[0].cells[0] else { continue };
            let mut earlier = Vec::new();
            let cases =
                cases(lines, &roles).into_iter().filter_map(|case| branch(view, case, &roles, &mut earlier));
            let keyed = |branch: Branch| Branch { via: [vec![vec![key]], branch.via].concat(), ..branch };
            self.branches.insert(key.of(&view.body).into(), cases.map(keyed).collect());
        }
        self.parts.push(table.lines.clone());
        Some(())
    }

    /// The table that follows a matrix, in its own section or in the next one beside it.
    pub fn after(survey: &Survey, matrix: &Table) -> Self {
        let (view, sections) = (&survey.view, &survey.sections.0);
        let own = survey.sections.at(view.line_span(matrix.lines.start).start);
        let next = sections
            .get(own + 1)
            .filter(|next| next.parent == sections[own].parent || next.parent == Some(own));
        let end = next.unwrap_or(&sections[own]).lines.end.min(matrix.lines.end + REACH);
        let mut keyed = Self::default();
        for table in table::find(view, matrix.lines.end..end, &|names| roles(names).is_some()) {
            if keyed.add(view, &table).is_none() {
                break;
            }
        }
        keyed
    }

    /// What a cell that holds only a key says.
    pub fn branches(&self, cell: &[tokens::Token]) -> Option<Vec<Branch>> {
        let [key] = cell else { return None };
        let own = |branch: &Branch| Branch { words: Excerpt::of(cell), ..branch.clone() };
        Some(self.branches.get(&*key.text)?.iter().map(own).collect())
    }
}
