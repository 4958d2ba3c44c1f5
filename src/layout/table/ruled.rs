//! Tables whose columns are parted by bars.

use super::{Break, Cell, Table, TableLine, is_rule};
use crate::layout::View;
use crate::rule::Span;
use std::collections::BTreeMap;
use std::ops::Range;

/// The columns at which a line has a bar, each with its offset in the view.
fn bars(view: &View, index: usize) -> Vec<(usize, usize)> {
    let start = view.line_span(index).start;
    let marks = view.line(index).char_indices().enumerate().filter(|(_, (_, c))| *c == '|');
    marks.map(|(column, (at, _))| (column, start + at)).collect()
}

fn extent(view: &View, lines: Range<usize>) -> usize {
    let belongs = |i: usize| is_rule(view.line(i)) || view.line(i).contains('|');
    let mut end = lines.start;
    while end < lines.end {
        // A page break can leave one blank line inside a table.
        let resumes = || {
            view.is_blank(end)
                && end + 1 < lines.end
                && belongs(end + 1)
                && is_rule(view.line(end - 1)) != is_rule(view.line(end + 1))
                && view.line(end - 1).len() == view.line(end + 1).len()
        };
        if !belongs(end) && !resumes() {
            break;
        }
        end += 1;
    }
    end
}

/// Reads the table that starts on the first line. If there is none, says how far it looked.
pub fn read(view: &View, lines: Range<usize>) -> Result<Table, usize> {
    let end = extent(view, lines.clone());
    let text_lines: Vec<usize> =
        (lines.start..end).filter(|&i| view.line(i).contains(char::is_alphanumeric)).collect();
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for (column, _) in text_lines.iter().flat_map(|&i| bars(view, i)) {
        *counts.entry(column).or_default() += 1;
    }
    let total: usize = counts.values().sum();
    counts.retain(|_, count| *count * 2 > text_lines.len());
    if text_lines.len() < 2 || counts.len() < 2 || counts.values().sum::<usize>() * 5 < total * 4 {
        return Err(end);
    }
    let edges: Vec<usize> = counts.into_keys().collect();
    let (mut body, mut banner, mut above) = (Vec::<TableLine>::new(), Cell::new(), Break::None);
    let mut header_lines = None;
    for index in lines.start..end {
        let line = view.line(index);
        if is_rule(line) {
            // Rules between a banner and the column names do not end the header.
            let named = body.iter().any(|line| line.cells.iter().flatten().count() >= 2);
            header_lines = header_lines.or(named.then_some(body.len()));
            above = Break::Rule;
            continue;
        }
        let (cells, spanning) = split(view, index, &edges);
        if header_lines.is_none() {
            banner.extend(spanning);
        }
        if cells.iter().all(Option::is_none) {
            above = if above == Break::None { Break::Blank } else { above };
        } else {
            body.push(TableLine { cells, above: std::mem::replace(&mut above, Break::None) });
        }
    }
    let used: Vec<bool> =
        (0..=edges.len()).map(|c| body.iter().any(|line| line.cells[c].is_some())).collect();
    for line in &mut body {
        let mut used = used.iter();
        line.cells.retain(|_| used.next() == Some(&true));
    }
    let header_lines = header_lines.filter(|&count| count < body.len()).unwrap_or(1);
    if body.len() <= header_lines {
        return Err(end);
    }
    let head: Vec<TableLine> = body.drain(..header_lines).collect();
    let header =
        (0..head[0].cells.len()).map(|c| head.iter().filter_map(|line| line.cells[c]).collect()).collect();
    Ok(Table { lines: lines.start..end, header, banner, body })
}

/// The cells of one line, and apart from them any text that spans columns.
fn split(view: &View, index: usize, edges: &[usize]) -> (Vec<Option<Span>>, Vec<Span>) {
    let line = view.line_span(index);
    let mut marks = bars(view, index);
    let in_place = marks.len() == edges.len();
    marks.push((view.line(index).chars().count(), line.end));
    let (mut cells, mut spanning) = (vec![None; edges.len() + 1], Vec::new());
    let (mut left, mut start) = (0, line.start);
    for (position, (right, at)) in marks.into_iter().enumerate() {
        let mut text = view.trim(Span::new(start, at));
        // A rule under a banner can share its line with the first column's name.
        if let Some(rule) = text.of(&view.body).find("+--") {
            text = view.trim(Span::new(text.start, text.start + rule));
        }
        let first = edges.partition_point(|&edge| edge <= left && (left > 0 || position > 0));
        let crosses = edges.get(first).is_some_and(|&edge| edge + 1 < right) && !in_place;
        let cut_by_rule = Span::new(start, at).of(&view.body).contains("+--");
        if text.is_empty() || is_rule(text.of(&view.body)) {
        } else if crosses && !cut_by_rule {
            spanning.push(text);
        } else {
            cells[if in_place { position } else { first }] = Some(text);
        }
        (left, start) = (right + 1, (at + 1).min(line.end));
    }
    (cells, spanning)
}
