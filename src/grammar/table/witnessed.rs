//! The names that a column of a table witnesses as states, before its rows are put together.

use super::columns::Columns;
use super::{assembly, ranges};
use crate::grammar::catalog::{Topic, is_numeric};
use crate::grammar::event::is_code;
use crate::grammar::states::state_name;
use crate::grammar::{Survey, notes};
use crate::text::table::{Break, Table};

/// The names in a column of states that fill one line. They are sure, and tell wrapped and listed ones apart.
fn sure_names(survey: &Survey, table: &Table, column: usize) -> Vec<String> {
    let is_apart = |above: Option<usize>, below: usize| {
        let pair = above.and_then(|above| table.body.get(above)).zip(table.body.get(below));
        pair.is_none_or(|(above, below)| {
            below.above != Break::None || above.cells[column].is_none() || below.cells[column].is_none()
        })
    };
    let span = survey.view.span_of(table.lines.clone());
    let alone = (0..table.body.len()).filter(|&at| {
        table.body[at].spanned <= column && is_apart(at.checked_sub(1), at) && is_apart(Some(at), at + 1)
    });
    let names = alone
        .filter(|&at| table.body[at].cells.iter().flatten().count() > 1)
        .filter_map(|at| table.body[at].cells[column]);
    names
        .filter_map(|cell| state_name(notes::unmarked(&survey.view.tokens(&[cell])).0))
        .filter(|name| {
            !(is_numeric(name)
                || ranges::expanded(name).is_some()
                || is_code(name) && survey.legend(name, Topic::States, span).is_some())
        })
        .collect()
}

/// The names that start a full row, and that some action of the table leads to.
fn entered_names(survey: &Survey, table: &Table, column: usize) -> Vec<String> {
    let (view, text) = (&survey.view, survey.view.span_of(table.lines.clone()).of(&survey.view.body));
    let full = table.body.iter().filter(|line| line.cells.iter().all(Option::is_some));
    let names = full.filter_map(|line| state_name(&view.tokens(&[line.cells[column]?])));
    let is_target = |name: &String| {
        text.contains(&format!("to {name}"))
            || text.contains(&format!("> {name}"))
            || text.contains(&format!("{name} state"))
    };
    names.filter(|name| name.starts_with(char::is_uppercase) && name.len() > 2 && is_target(name)).collect()
}

pub fn names(survey: &Survey, table: &Table, columns: &Columns) -> Vec<String> {
    let Some(column) = columns.source else { return Vec::new() };
    let entered = match columns.target {
        Some(target) => assembly::wrapped_names(survey, table, target),
        None => entered_names(survey, table, column),
    };
    [entered, sure_names(survey, table, column)].concat()
}
