//! Tables whose columns are parted by white space.

use super::{Break, Cell, Run, Table, TableLine, is_rule, may_head_rows, runs};
use crate::rule::Span;
use crate::text::View;
use crate::text::landmarks::{CAPTIONS, NOTES};
use std::ops::Range;

const HEADER_LINES: usize = 3;
/// How many lines under a header show whether its corner is blank.
const FIRST_ROWS: usize = 10;
const HEAD_RUN_BYTES: usize = 44;
/// With this many columns, one space may be all that parts two of them.
const MANY_COLUMNS: usize = 5;

#[derive(Clone, Debug)]
struct Column {
    left: usize,
    right: usize,
    name: Cell,
}

/// Stacks header lines into columns. Runs on the upper lines that fit no column are the banner.
fn columns(view: &View, lines: Range<usize>) -> (Vec<Column>, Cell) {
    let most = lines.clone().map(|index| runs(view, index, 2).len()).max().unwrap_or(0);
    // Under a line that shows the columns, long names may have only one space between them.
    let split = |index: usize| {
        let (groups, words) = (runs(view, index, 2), runs(view, index, 1));
        if most >= MANY_COLUMNS && groups.len() < most && (most..=most + 1).contains(&words.len()) {
            words
        } else {
            groups
        }
    };
    let rows: Vec<Vec<Run>> = lines.map(split).collect();
    let widest = rows.iter().max_by_key(|row| row.len()).map_or(&[][..], Vec::as_slice);
    let mut columns: Vec<Column> =
        widest.iter().map(|run| Column { left: run.left, right: run.right, name: Vec::new() }).collect();
    let mut banner = Cell::new();
    for row in &rows {
        for run in row {
            let mut under =
                columns.iter_mut().filter(|column| column.left < run.right && run.left < column.right);
            match (under.next(), under.next()) {
                (Some(column), None)
                    if row.len() > 1 + usize::from(run.left > row[0].left && widest.len() > MANY_COLUMNS)
                        || widest.len() <= 4 =>
                {
                    column.name.push(run.span)
                }
                _ => banner.push(run.span),
            }
        }
    }
    (columns, banner)
}

pub fn read(view: &View, lines: Range<usize>, is_header: &dyn Fn(&[String]) -> bool) -> Option<Table> {
    let start = lines.start;
    if start > 0
        && !view.is_blank(start - 1)
        && view.line(start - 1).trim_start().len() > 50
        && !is_rule(view.line(start - 1))
    {
        return None;
    }
    // A header stands at the top of its block of lines, or under a title, unless it has bars.
    let is_text = |index: usize| !view.is_blank(index) && !is_rule(view.line(index));
    if start >= HEADER_LINES && (start - HEADER_LINES..start).all(is_text) && !view.line(start).contains('|')
    {
        return None;
    }
    // Two spaces after a full stop part sentences, not columns.
    let line = view.line(start).trim_start();
    if line.len() > 50 && !line.contains("   ") && line.contains(".  ") {
        return None;
    }
    // Heads are short, so a line with a long run of words has none.
    if line.split("  ").any(|words| words.len() > HEAD_RUN_BYTES && !words.contains('|')) {
        return None;
    }
    let block = lines
        .clone()
        .take(HEADER_LINES + 1)
        .take_while(|&i| !view.is_blank(i) && !is_rule(view.line(i)))
        .count();
    // A short block that ends at a rule is all header. Otherwise the header is one line, or two.
    let ruled_off = block <= HEADER_LINES && start + block < lines.end && is_rule(view.line(start + block));
    let heights = [ruled_off.then_some(block), (block >= 1).then_some(1), (block >= 2).then_some(2)];
    let (height, columns, banner) = heights.into_iter().flatten().find_map(|height| {
        let (columns, banner) = columns(view, start..start + height);
        let columns = with_blank_corner(view, columns, start + height..lines.end);
        let names: Vec<String> = columns.iter().map(|column| view.words(&column.name)).collect();
        (names.len() >= 2 && is_header(&names)).then_some((height, columns, banner))
    })?;
    let (mut body, mut above, mut end) = (Vec::new(), Break::None, start + height);
    let first_line = view.words(&[view.line_span(start)]);
    for index in start + height..lines.end {
        let line = view.line(index);
        if is_rule(line) || is_titled_rule(line) && !may_head_rows(line.trim_matches(['-', ' '])) {
            (above, end) = (Break::Rule, index + 1);
        } else if line.trim_matches([' ', '|']).is_empty() {
            above = if above == Break::None { Break::Blank } else { above };
        } else {
            let names = || runs(view, index, 2).iter().map(|run| view.words(&[run.span])).collect::<Vec<_>>();
            let repeats_corner = index + 1 < lines.end
                && is_rule(view.line(index + 1))
                && above != Break::None
                && names().first() == Some(&view.words(&columns[0].name))
                && names().len() > 1;
            let next_table = view.words(&[view.line_span(index)]) == first_line
                || repeats_corner
                || starts_header(view, index..lines.end, &names(), is_header);
            let cells = heading(view, index..lines.end, &columns, is_header)
                .or_else(|| place(view, index, &columns, above));
            let Some(cells) = cells.filter(|_| !next_table) else { break };
            body.push(TableLine { cells, above: std::mem::replace(&mut above, Break::None), spanned: 0 });
            end = index + 1;
        }
    }
    let header = columns.into_iter().map(|column| column.name).collect();
    (!body.is_empty()).then_some(Table { lines: start..end, header, banner, body, head: Vec::new() })
}

/// The cells of a line that heads the rows just under it, and no other table.
fn heading(
    view: &View,
    mut lines: Range<usize>,
    columns: &[Column],
    is_header: &dyn Fn(&[String]) -> bool,
) -> Option<Vec<Option<Span>>> {
    let title = view.trim(view.line_span(lines.next()?));
    let text = title.of(&view.body);
    if !may_head_rows(text.trim_matches('-'))
        || !(text.contains(':') || text.starts_with("--"))
        || text.contains("   ")
    {
        return None;
    }
    let below = runs(view, lines.take(2).find(|&index| !view.is_blank(index))?, 2);
    let names: Vec<String> = below.iter().map(|run| view.words(&[run.span])).collect();
    let mut cells = vec![None; columns.len()];
    cells[0] = Some(title);
    (below.len() == columns.len() && !is_header(&names)).then_some(cells)
}

/// A column without a name before the others, if the first rows start left of every head, and one fills them all.
fn with_blank_corner(view: &View, mut columns: Vec<Column>, body: Range<usize>) -> Vec<Column> {
    let Some(first) = columns.first().map(|first| first.left) else { return columns };
    let mut text =
        body.take(FIRST_ROWS).filter(|&index| !view.is_blank(index) && !is_rule(view.line(index))).peekable();
    if text.peek().is_none_or(|&index| view.indent(index) + 2 >= first) {
        return columns;
    }
    let mut rows = text.map(|index| runs(view, index, 2)).filter(|cells| !cells.is_empty()).peekable();
    if let Some(corner) = rows.peek().map(|cells| cells[0]).filter(|corner| corner.right + 1 < first)
        && rows.any(|cells| cells.len() == columns.len() + 1 && cells[0].right < first)
    {
        columns.insert(0, Column { left: corner.left, right: corner.right, name: Cell::new() });
    }
    columns
}

/// A rule with a remark in it, such as "- - - (retries) - - -".
fn is_titled_rule(line: &str) -> bool {
    let line = line.trim();
    (line.starts_with("- -") || line.starts_with("---"))
        && line.trim_end_matches(['-', ' ']).len() < line.len()
}

/// Whether a line and those just below it are the header of another table, ruled off from its body.
fn starts_header(
    view: &View,
    lines: Range<usize>,
    names: &[String],
    is_header: &dyn Fn(&[String]) -> bool,
) -> bool {
    let start = lines.start;
    let mut block = lines.take(HEADER_LINES + 1).take_while(|&i| !view.is_blank(i));
    let says_state = |i: usize| view.line(i).to_ascii_lowercase().contains("state");
    block.find(|&i| is_rule(view.line(i))).is_some_and(|rule| {
        (start..rule).any(says_state) && {
            let last: Vec<String> =
                runs(view, rule - 1, 2).iter().map(|run| view.words(&[run.span])).collect();
            is_header(names) || is_header(&last)
        }
    }) && says_state(start)
}

/// The cells of a line as its bars part them, without the borders.
fn between_bars(view: &View, index: usize) -> Option<Vec<Option<Span>>> {
    let line = view.trim(view.line_span(index));
    let text = Some(line.of(&view.body)).filter(|text| !text.contains("||"))?;
    let mut start = line.start + usize::from(text.starts_with('|'));
    let inner = text.strip_prefix('|').unwrap_or(text);
    let cell = |piece: &str| {
        let span = view.trim(Span::new(start, start + piece.len()));
        start += piece.len() + 1;
        (!span.is_empty()).then_some(span)
    };
    Some(inner.strip_suffix('|').unwrap_or(inner).split('|').map(cell).collect())
}

/// Puts the words of a line into columns. `None` if the line is no part of the table.
fn place(view: &View, index: usize, columns: &[Column], above: Break) -> Option<Vec<Option<Span>>> {
    let (words, groups) = (runs(view, index, 1), runs(view, index, 2));
    let holds = |column: &Column, run: &Run| run.left < column.right + 3 && column.left < run.right + 3;
    if words.len() == columns.len()
        && columns.len() >= MANY_COLUMNS
        && columns.iter().zip(&words).all(|(c, w)| holds(c, w))
    {
        return Some(words.iter().map(|word| Some(word.span)).collect());
    }
    if let Some(cells) =
        between_bars(view, index).filter(|cells| cells.len() == columns.len() && cells.len() > 2)
    {
        return Some(cells);
    }
    let starts_row = groups.first().is_some_and(|first| first.left < columns[0].right);
    if groups.len() == columns.len()
        && groups.len() > 2
        && starts_row
        && groups.iter().all(|group| !group.span.of(&view.body).ends_with('.'))
    {
        return Some(groups.iter().map(|group| Some(group.span)).collect());
    }
    let nearest = |run: &Run| {
        let overlap =
            |column: &Column| run.right.min(column.right) as isize - run.left.max(column.left) as isize;
        let starts_in = columns.iter().rposition(|column| column.left <= run.left + 1).unwrap_or(0);
        let next = columns.get(starts_in + 1).filter(|next| {
            overlap(next) > 0
                && overlap(next) > overlap(&columns[starts_in])
                && next.left - run.left.min(next.left) < run.left.saturating_sub(columns[starts_in].left)
        });
        starts_in + usize::from(next.is_some())
    };
    let first = groups.first()?;
    let crosses = |run: &Run| columns.get(nearest(run) + 1).is_some_and(|next| run.right > next.left + 2);
    let sentence_gaps =
        groups[..groups.len() - 1].iter().all(|run| run.span.of(&view.body).ends_with(['.', ':']));
    let caption = CAPTIONS.iter().chain(NOTES).any(|word| first.span.of(&view.body).starts_with(word));
    let heads_group = words.len() <= 3 && first.span.of(&view.body).ends_with(')');
    let lone_title =
        groups.len() == 1 && !heads_group && above != Break::None && (nearest(first) == 0 || crosses(first));
    let mut cells: Vec<Option<Span>> = vec![None; columns.len()];
    for group in &groups {
        let mut column = nearest(group);
        for word in words.iter().filter(|word| group.span.contains(word.span)) {
            // One space is enough between cells where a word starts right under a column's name.
            let aligned = columns.get(column + 1).is_some_and(|next| {
                let is_last =
                    column + 2 == columns.len() && words.last().is_some_and(|last| last.left == word.left);
                let is_name = word.span.of(&view.body).starts_with(char::is_uppercase);
                next.left.abs_diff(word.left) <= usize::from(column == 0)
                    || is_last && is_name && word.left > next.left
            });
            column += usize::from(aligned && word.left > group.left && !(heads_group && groups.len() == 1));
            cells[column] = Some(cells[column].map_or(word.span, |cell| cell.to(word.span)));
        }
    }
    let prose = sentence_gaps && nearest(first) == 0 && crosses(first) && words.len() > 5;
    (!(prose || lone_title || caption && above != Break::None)).then_some(cells)
}
