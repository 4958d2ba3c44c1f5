//! Tables whose columns are parted by white space.

use super::placing::{Column, MANY_COLUMNS, inside, place, realign};
use super::{Break, Cell, Run, Table, TableLine, is_rule, may_head_rows, runs};
use crate::rule::Span;
use crate::text::View;
use std::ops::Range;

const HEADER_LINES: usize = 3;
/// How many lines under a header show whether its corner is blank.
const FIRST_ROWS: usize = 10;
const HEAD_RUN_BYTES: usize = 44;

/// Stacks header lines into columns. Runs on the upper lines that fit no column are the banner.
fn columns(view: &View, lines: Range<usize>) -> (Vec<Column>, Cell) {
    let mut rows: Vec<Vec<Run>> = lines.clone().map(|index| runs(view, index, 2)).collect();
    let most = rows.iter().map(Vec::len).max().unwrap_or(0);
    // Under a line that shows the columns, long names may have only one space between them.
    for (index, row) in lines.zip(&mut rows).filter(|(_, row)| most >= MANY_COLUMNS && row.len() < most) {
        let words = runs(view, index, 1);
        if (most..=most + 1).contains(&words.len()) {
            *row = words;
        }
    }
    let widest = rows.iter().max_by_key(|row| row.len()).map_or(&[][..], Vec::as_slice);
    let mut columns: Vec<Column> = widest.iter().map(Column::under).collect();
    let mut banner = Cell::new();
    for row in &rows {
        for run in row {
            let mut under = columns.iter_mut().filter(|column| column.overlaps(run));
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

/// The columns that the pieces of the rule under a header show, if single spaces part some heads.
fn underlined(view: &View, lines: Range<usize>) -> Option<Vec<Column>> {
    let mut columns: Vec<Column> = runs(view, lines.end, 1).iter().map(Column::under).collect();
    if columns.len() < 3 || lines.clone().any(|index| runs(view, index, 2).len() >= columns.len()) {
        return None;
    }
    for index in lines {
        let mut pieces: Vec<Option<Span>> = vec![None; columns.len()];
        for word in runs(view, index, 1) {
            let at =
                columns.iter().position(|column| column.left <= word.left && word.right <= column.right)?;
            pieces[at] = Some(pieces[at].map_or(word.span, |start| start.to(word.span)));
        }
        columns.iter_mut().zip(pieces).for_each(|(column, piece)| column.name.extend(piece));
    }
    columns.iter().all(|column| !column.name.is_empty()).then_some(columns)
}

/// A column for each word of a line, if the first rows have one word under each, and gaps where the line has none.
fn one_to_a_word(view: &View, lines: Range<usize>) -> Option<Vec<Column>> {
    let words = runs(view, lines.start, 1);
    if words.len() < 4 || words.len() == runs(view, lines.start, 2).len() {
        return None;
    }
    let columns: Vec<Column> =
        words.iter().map(|word| Column { name: vec![word.span], ..Column::under(word) }).collect();
    let is_under = |cells: &[Run]| {
        let stub = cells.iter().take_while(|cell| cell.right < columns[0].left).count();
        cells.len() == stub + columns.len()
            && columns.iter().zip(&cells[stub..]).all(|(column, cell)| column.overlaps(cell))
    };
    let text =
        lines.skip(1).take(FIRST_ROWS).filter(|&index| !view.is_blank(index) && !is_rule(view.line(index)));
    let mut rows = text.take(HEADER_LINES);
    let is_parted = rows.clone().any(|index| is_under(&runs(view, index, 2)));
    (is_parted && rows.all(|index| is_under(&runs(view, index, 1)))).then_some(columns)
}

/// Whether a line stands and looks as the first of a header can.
fn may_start_header(view: &View, start: usize) -> bool {
    let is_text = |index: usize| !view.is_blank(index) && !is_rule(view.line(index));
    let line = view.line(start).trim_start();
    let is_under_prose = start > 0 && view.line(start - 1).trim_start().len() > 50 && is_text(start - 1);
    // A header stands at the top of its block of lines, or under a title, unless it has bars.
    let is_deep =
        || start >= HEADER_LINES && (start - HEADER_LINES..start).all(is_text) && !line.contains('|');
    // Two spaces after a full stop part sentences, not columns.
    let is_prose = || line.len() > 50 && !line.contains("   ") && line.contains(".  ");
    let has_long_run = || line.split("  ").any(|words| words.len() > HEAD_RUN_BYTES && !words.contains('|'));
    !(is_under_prose || is_deep() || is_prose() || has_long_run())
}

pub fn read(view: &View, lines: Range<usize>, is_header: &dyn Fn(&[String]) -> bool) -> Option<Table> {
    let start = lines.start;
    if !may_start_header(view, start) {
        return None;
    }
    let block = lines
        .clone()
        .take(HEADER_LINES + 1)
        .take_while(|&i| !view.is_blank(i) && !is_rule(view.line(i)))
        .count();
    // A short block that ends at a rule is all header. Otherwise the header is one line, or two.
    let ruled_off = block <= HEADER_LINES && start + block < lines.end && is_rule(view.line(start + block));
    let is_over_corner =
        block > 2 && view.indent(start + 2) + 2 < view.indent(start).min(view.indent(start + 1));
    let heights = [
        ruled_off.then_some(block),
        is_over_corner.then_some(2),
        (block >= 1).then_some(1),
        (block >= 2).then_some(2),
        (block == HEADER_LINES && !ruled_off).then_some(block),
    ];
    let (height, columns, banner) = heights.into_iter().flatten().find_map(|height| {
        let underlined =
            (ruled_off && height == block).then(|| underlined(view, start..start + height)).flatten();
        let underlined =
            underlined.or_else(|| (height == 1).then(|| one_to_a_word(view, lines.clone())).flatten());
        let (columns, banner) =
            underlined.map_or_else(|| columns(view, start..start + height), |found| (found, Cell::new()));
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
        } else if line.trim_matches([' ', '|']).is_empty()
            || columns[0].has_margin && inside(view, index, 2, &columns).is_empty()
        {
            above = if above == Break::None { Break::Blank } else { above };
        } else {
            let names = || runs(view, index, 2).iter().map(|run| view.words(&[run.span])).collect::<Vec<_>>();
            let next_table = above != Break::None
                && starts_next_part(view, index..lines.end, &columns, &body)
                || view.words(&[view.line_span(index)]) == first_line
                || starts_header(view, index..lines.end, &names(), is_header);
            let cells = heading(view, index..lines.end, &columns, is_header)
                .or_else(|| place(view, index, &columns, above));
            let Some(cells) = cells.filter(|_| !next_table) else { break };
            body.push(TableLine::new(cells, std::mem::replace(&mut above, Break::None)));
            end = index + 1;
        }
    }
    realign(view, &columns, &mut body);
    let header = columns.into_iter().map(|column| column.name).collect();
    (!body.is_empty()).then(|| Table { banner, ..Table::new(start..end, header, body) })
}

/// Whether a line repeats the corner of a table, or leaves it blank as its header did, and so heads other columns.
fn starts_next_part(view: &View, lines: Range<usize>, columns: &[Column], body: &[TableLine]) -> bool {
    let (heads, corner) = (runs(view, lines.start, 2), &columns[0]);
    let names: Vec<&str> = heads.iter().map(|head| head.span.of(&view.body)).collect();
    if !corner.name.is_empty() {
        return names.len() > 1
            && names[0].len() > 1
            && view.words(&[heads[0].span]) == view.words(&corner.name);
    }
    let are_heads = (0..names.len())
        .all(|at| names[at].contains(char::is_alphanumeric) && !names[..at].contains(&names[at]));
    let mut below = lines.skip(1).take(HEADER_LINES).filter(|&index| !view.is_blank(index));
    are_heads
        && body.first().is_some_and(|first| first.cells[0].is_some())
        && heads.first().is_some_and(|first| first.left > corner.right)
        && below.any(|index| view.indent(index) <= corner.right)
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

/// A column without a name before the others, if the first rows start left of every head, and one lines up with them.
fn with_blank_corner(view: &View, mut columns: Vec<Column>, body: Range<usize>) -> Vec<Column> {
    let Some(first) = columns.first().map(|first| first.left) else { return columns };
    let text =
        body.clone().take(FIRST_ROWS).filter(|&index| !view.is_blank(index) && !is_rule(view.line(index)));
    // Under a header that is set off, the head of a row may stand on its second line.
    let leading = if text.clone().next() == Some(body.start) { 1 } else { 2 };
    if text.clone().take(leading).all(|index| view.indent(index) + 2 >= first) {
        return columns;
    }
    let rows: Vec<Vec<Run>> =
        text.map(|index| runs(view, index, 2)).filter(|cells| !cells.is_empty()).collect();
    let is_under_heads = |cells: &[Run]| {
        cells.len() > 1 && cells.iter().all(|cell| columns.iter().any(|column| column.left == cell.left))
    };
    let is_full = |cells: &Vec<Run>| {
        cells[0].right < first && {
            let own = &cells[cells.iter().take_while(|cell| cell.right < first).count()..];
            cells.len() == columns.len() + 1 || own.len() == columns.len() || is_under_heads(own)
        }
    };
    if let Some(corner) = rows.iter().take(2).map(|cells| cells[0]).find(|corner| corner.right + 1 < first)
        && rows.iter().any(is_full)
    {
        let has_margin = rows.iter().any(|cells| {
            cells.len() == columns.len() + 2 && cells[0].right < corner.left && cells[1].left == corner.left
        });
        columns.insert(0, Column { has_margin, ..Column::under(&corner) });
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
