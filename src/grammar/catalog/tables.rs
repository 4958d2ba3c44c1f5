//! Catalogs that are set as tables: a column of keys beside a column of names.

use super::{Entry, Topic, is_key, topic_of};
use crate::grammar::Phrase;
use crate::grammar::headings;
use crate::grammar::phrases::*;
use crate::text::sections::Section;
use crate::text::table::{self, Table};
use crate::text::{View, tokens};

/// The longest key in a table, in bytes, and the most columns beside the keys.
const KEY_BYTES: usize = 4;
const OTHER_COLUMNS: usize = 3;

/// Whether some heads say that their table defines things, and leads nowhere.
fn defines(heads: &[String]) -> bool {
    let heads: Vec<_> = heads.iter().map(|head| tokens::of(head)).collect();
    (2..=1 + OTHER_COLUMNS).contains(&heads.len())
        && heads.iter().any(|head| head.has(DEFINING_HEADS))
        && heads.iter().all(|head| head.len() <= 3 && headings::column(head) != Some(Column::Target))
}

/// The columns of the keys and of the names. The keys come first, or second.
fn columns(view: &View, table: &Table) -> Option<[usize; 2]> {
    [[0, 1], [1, 0]].into_iter().find(|&[keys, _]| {
        let mut cells =
            table.body.iter().filter_map(|line| Some(line.cells[keys]?.of(&view.body))).peekable();
        cells.peek().is_some() && cells.all(|cell| cell.len() <= KEY_BYTES && is_key(cell))
    })
}

fn entries(view: &View, table: &Table, titled: Option<Topic>) -> Vec<Entry> {
    let heads: Vec<String> = table.header.iter().map(|head| view.words(head)).collect();
    let Some([keys, names]) = defines(&heads).then(|| columns(view, table)).flatten() else {
        return Vec::new();
    };
    let topic = topic_of(&heads[..2].join(" "));
    let mut entries: Vec<Entry> = Vec::new();
    for line in &table.body {
        match (line.cells[keys], line.cells[names], entries.last_mut()) {
            (Some(key), Some(name), _) => entries.push(Entry {
                key: key.of(&view.body).into(),
                name,
                wrapped: Vec::new(),
                span: key.to(name),
                topic: topic.or(titled).unwrap_or(Topic::Unsaid),
                is_presumed: topic.is_none(),
                declared: false,
                list: view.line_span(table.lines.start).start,
            }),
            (None, Some(rest), Some(entry)) => {
                entry.wrapped.push(rest);
                entry.span = entry.span.to(rest);
            }
            _ => {}
        }
    }
    entries
}

pub fn read(view: &View, section: &Section, titled: Option<Topic>) -> Vec<Entry> {
    let tables = table::find(view, section.lines.clone(), &defines);
    tables.iter().flat_map(|table| entries(view, table, titled)).collect()
}
