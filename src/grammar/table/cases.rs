//! Rows that give one state and one event different next states, and what tells them apart.

use super::{Entry, Head};
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::STATES_A_CASE;
use crate::grammar::{Phrase, Survey};
use crate::rule::Link;
use crate::text::table::Cell;

/// Where rows with one state and one event lead to different states, their remarks say which applies.
pub fn tell_apart_by_remarks(survey: &Survey, entries: &mut [Entry]) {
    let heads = |entry: &Entry| {
        let cells = entry.source.iter().map(|source| &source.head).chain([&entry.event]).chain(&entry.guards);
        cells.map(|head| survey.view.words(&head.cell)).collect::<Vec<_>>()
    };
    for alike in
        entries.chunk_by_mut(|above, below| !above.remarks.is_empty() && heads(above) == heads(below))
    {
        if alike.iter().any(|entry| entry.branch.outcome != alike[0].branch.outcome) {
            for entry in alike {
                entry
                    .guards
                    .extend(entry.remarks.iter().map(|cell| Head { cell: cell.clone(), link: Link::Row }));
            }
        }
    }
}

/// Where one event's cell stands beside several rows with different next states and no column of conditions, their
/// first actions may say which applies, as "Key is good" and "Key check failed" do. Otherwise nothing does.
pub fn tell_apart_by_actions(survey: &Survey, entries: &mut [Entry]) {
    let is_case = |above: &Entry, below: &Entry| {
        above.event.cell == below.event.cell
            && above.extent != below.extent
            && above.source.as_ref().map(|source| &source.head.cell)
                == below.source.as_ref().map(|source| &source.head.cell)
            && [above, below].iter().all(|entry| {
                entry.guards.is_empty()
                    && entry.branch.conditions.is_empty()
                    && entry.branch.outcome != Outcome::Unmoved
            })
    };
    let condition = |entry: &Entry| {
        entry.actions.first().filter(|cell| survey.view.tokens(cell).has(STATES_A_CASE)).cloned()
    };
    for cases in entries
        .chunk_by_mut(is_case)
        .filter(|cases| cases.iter().any(|case| case.branch.outcome != cases[0].branch.outcome))
    {
        let conditions: Option<Vec<Cell>> = cases.iter().map(condition).collect();
        for (index, case) in cases.iter_mut().enumerate() {
            case.guards
                .extend(conditions.iter().map(|cells| Head { cell: cells[index].clone(), link: Link::Row }));
            case.branch.unaccounted = conditions.is_none().then(|| case.branch.words.clone());
        }
    }
}
