//! Tables with one transition to a row: state, event, action, next state.

use super::paragraph::source_of;
use super::{Builder, caption, headings, matrix};
use crate::graph::catalog::{Topic, is_numeric};
use crate::graph::grammar::lexicon::*;
use crate::graph::grammar::moves::move_at;
use crate::graph::grammar::states::States;
use crate::graph::grammar::tokens::{Phrase, Token, tokenize, trim};
use crate::graph::tree::*;
use crate::layout::table::{self, Break, Cell, Table};
use crate::rule::{Form, Reason, Role, Span};
use std::ops::Range;

/// Which column holds what.
struct Columns {
    source: Option<usize>,
    event: usize,
    guards: Vec<usize>,
    actions: Vec<usize>,
    /// Without it, the actions say where to go.
    target: Option<usize>,
}

impl Columns {
    fn new(names: &[String]) -> Option<Self> {
        if !names.iter().any(|name| name.contains("tate") || name.contains("TATE")) {
            return None;
        }
        let kinds: Vec<Option<Column>> =
            names.iter().map(|name| headings::column(&tokenize(name, &[Span::new(0, name.len())]))).collect();
        let all = |kind: Column| (0..kinds.len()).filter(|&at| kinds[at] == Some(kind)).collect::<Vec<_>>();
        let (mut sources, mut guards, mut actions, mut targets) =
            (all(Column::Source), all(Column::Guard), all(Column::Action), all(Column::Target));
        if targets.is_empty() && sources.len() == 2 {
            targets.extend(sources.pop());
        }
        let mut events = all(Column::Event);
        let unread = |at: &usize| kinds[*at].is_none();
        let names_input =
            |at: &usize| tokenize(&names[*at], &[Span::new(0, names[*at].len())]).has(INPUT_NOUNS);
        if events.is_empty() {
            events.extend((0..kinds.len()).filter(unread).find(names_input));
        }
        if events.is_empty() && !targets.is_empty() && !(1..kinds.len()).any(|at| unread(&at)) {
            let stand_in = if guards.is_empty() { &mut actions } else { &mut guards };
            events.extend((!stand_in.is_empty()).then(|| stand_in.remove(0)));
        }
        // A column that is not understood, before the actions, may narrow the row.
        let outcome = actions.iter().chain(&targets).min().copied()?;
        let is_index = |at: usize| at == 0 && names[0].len() <= 4;
        guards.extend(
            (0..outcome)
                .filter(|&at| kinds[at].is_none() && !is_index(at) && !events.contains(&at))
                .chain(events.iter().skip(1).copied()),
        );
        let complete =
            sources.len() <= 1 && targets.len() <= 1 && (!targets.is_empty() || !sources.is_empty());
        complete.then_some(Self {
            source: sources.first().copied(),
            event: *events.first()?,
            guards,
            actions,
            target: targets.first().copied(),
        })
    }
}

/// Reads the tables of a section, and returns the lines that they take.
pub fn read_tables(builder: &mut Builder, section: usize) -> Vec<Range<usize>> {
    let (view, lines) = (builder.view, builder.sections.0[section].lines.clone());
    let is_header = |names: &[String]| {
        names.iter().all(|name| name.len() <= 32)
            && (Columns::new(names).is_some() || matrix::is_header(names, &builder.vocabulary))
    };
    let tables = table::find(view, lines.clone(), &is_header);
    let mut taken = Vec::new();
    let mut matrices = Vec::new();
    for table in tables {
        let names: Vec<String> = table.header.iter().map(|cell| view.words(cell)).collect();
        let title = caption(view, &table.lines, &lines);
        match Columns::new(&names) {
            Some(columns) => {
                taken.push(table.lines.clone());
                read(builder, &table, &columns, title);
            }
            None => matrices.push((table, title)),
        }
    }
    taken.extend(matrix::read_all(builder, &matrices));
    taken
}

fn is_unfinished(text: &str) -> bool {
    text.len() > 1 && text.ends_with(['/', '-', '_', ',']) && !text.ends_with("--") || text.ends_with(" or")
}

/// Whether many rows give their outcome on their last line, below their state and event.
fn outcome_trails(table: &Table, leads: &[usize]) -> bool {
    let &[event @ (1..), outcome] = leads else { return false };
    let count = |has_event: bool, has_outcome: bool| {
        let fits = |cells: &[Option<Span>]| {
            [0, event].iter().all(|&column| cells[column].is_some() == has_event)
                && cells[outcome].is_some() == has_outcome
        };
        table.body.iter().filter(|line| fits(&line.cells)).count()
    };
    let late = count(true, false).min(count(false, true));
    late >= 3 && late * 3 >= count(true, true)
}

/// Joins lines into rows. `leads` are the columns that are filled on the first line of every row.
pub fn assemble(builder: &Builder, table: &Table, leads: &[usize]) -> Vec<Vec<Cell>> {
    let body = &builder.view.body;
    let rules = table.body.iter().skip(1).filter(|line| line.above == Break::Rule).count();
    let blanks = table.body.iter().skip(1).filter(|line| line.above == Break::Blank).count();
    let trails = outcome_trails(table, leads);
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for line in &table.body {
        let filled = |column: &usize| line.cells[*column].is_some();
        let starts = rows.last().is_none_or(|row| {
            let goes_on = |&column: &usize| {
                row[column].last().is_some_and(|last| {
                    is_unfinished(last.of(body))
                        && (column != leads[0] || last.of(body).ends_with([',', 'r', '_']))
                })
            };
            let is_tail = |&column: &usize| {
                line.cells[column].is_some_and(|cell| {
                    cell.of(body).starts_with('(')
                        || column != leads[0]
                            && row[column].len() == 1
                            && builder.vocabulary.knows(&builder.view.words(&[row[column][0], cell]))
                })
            };
            let fresh = leads.iter().all(filled)
                && leads.iter().all(|&column| !row[column].is_empty())
                && !leads.iter().any(goes_on)
                && !leads.iter().any(is_tail);
            let is_terse =
                line.cells.iter().all(|cell| cell.is_some_and(|cell| !cell.of(body).contains(' ')));
            match line.above {
                Break::Rule => true,
                Break::Blank => rules == 0 && (filled(&leads[0]) || filled(&0)) || leads.iter().all(filled),
                Break::None if trails => filled(&0) && leads.iter().all(|&column| !row[column].is_empty()),
                Break::None => fresh && (rules == 0 && (blanks == 0 || is_terse) || leads.len() > 1),
            }
        });
        if starts {
            rows.push(vec![Cell::new(); line.cells.len()]);
        }
        let row = rows.last_mut().expect("the first line starts a row");
        row.iter_mut().zip(&line.cells).for_each(|(cell, piece)| cell.extend(*piece));
    }
    rows
}

/// The states that a cell names, one to a line or parted by commas.
pub fn listed(builder: &mut Builder, tokens: &[Token], table: Span) -> Option<Vec<Name>> {
    let tokens = trim(tokens, "", ",|.");
    let mut pieces: Vec<&[Token]> =
        tokens.split(|token| !token.aside && token.is(",|or")).filter(|piece| !piece.is_empty()).collect();
    let known =
        |piece: &[Token]| headings::state_name(piece).is_some_and(|name| builder.vocabulary.knows(&name));
    let by_line = |piece: &'_ [Token<'_>]| {
        piece.chunk_by(|_, next| !(next.leads_line && next.spaced)).map(<[Token]>::len).collect::<Vec<_>>()
    };
    pieces = pieces
        .into_iter()
        .flat_map(|piece| {
            let mut rest = piece;
            let lines: Vec<&[Token]> =
                by_line(piece).into_iter().filter_map(|length| rest.split_off(..length)).collect();
            if !known(piece) && lines.iter().all(|line| known(line)) { lines } else { vec![piece] }
        })
        .collect();
    let name = |piece: &[Token]| {
        let remarked = piece.iter().position(|token| token.aside).filter(|&at| at > 0).map(|at| &piece[..at]);
        let is_known =
            |piece: &[Token]| headings::state_name(piece).filter(|name| builder.vocabulary.knows(name));
        // Words of the column before can spill into the lines below a name.
        let first_line = piece
            .iter()
            .skip(1)
            .position(|token| token.leads_line && token.spaced && !token.is_marked())
            .map(|at| &piece[..=at]);
        let text = is_known(piece)
            .or_else(|| is_known(remarked?))
            .or_else(|| is_known(first_line?))
            .or_else(|| headings::state_name(piece))?;
        let is_key = is_numeric(&text) && text.parse::<u32>().is_ok()
            || text.len() <= 3 && !builder.vocabulary.knows(&text);
        let defined = is_key
            .then(|| builder.define(&text, Topic::States, table))
            .flatten()
            .filter(|name| name.text.split(' ').count() <= 4);
        defined
            .or((!is_numeric(&text) && (text.len() > 1 || builder.vocabulary.knows(&text)))
                .then(|| text.into()))
    };
    pieces.into_iter().map(name).collect::<Option<Vec<_>>>().filter(|names| !names.is_empty())
}

fn source(builder: &mut Builder, cell: &Cell, table: Span) -> Source {
    let tokens = builder.tokens(cell);
    let any = tokens.len() == 1 && tokens.has("any|all|*") || tokens.len() == 3 && tokens[1].is("any|all");
    match builder
        .vocabulary
        .states(&tokens, 0)
        .filter(|(states, end)| !matches!(states, States::Named(_)) && *end == tokens.len())
    {
        _ if any => Source::AnyBut(Vec::new()),
        Some((states, _)) => source_of(states),
        None => listed(builder, &tokens, table).map_or(Source::Unsaid, Source::Named),
    }
}

/// The state that a table without a column of states is about.
fn titled_source(builder: &mut Builder, table: &Table, title: Option<Span>) -> Option<ScopeId> {
    let view = builder.view;
    let section = &builder.sections.0[builder.sections.at(view.line_span(table.lines.start).start)];
    let above = (section.lines.start + 1..table.lines.start)
        .rev()
        .filter(|&i| view.line(i).contains(char::is_alphabetic))
        .take(1);
    let lines: Vec<Span> = above.map(|i| view.trim(view.line_span(i))).collect();
    let places = table.banner.iter().copied().chain(lines).chain(title).chain([section.title]);
    let found = places.filter_map(|span| {
        let tokens = builder.tokens(&[span]);
        let named = tokens
            .after(0, "current? state :|=")
            .and_then(|at| headings::state_name(&tokens[at..]))
            .map(|name| States::Named(vec![name]));
        Some((
            span,
            named.or_else(|| headings::titled_states(trim(&tokens, "", ":|."), &builder.vocabulary))?,
        ))
    });
    let (span, states) = found.into_iter().next()?;
    Some(builder.tree.under(ROOT, vec![span], Meaning::Source(source_of(states))))
}

fn read(builder: &mut Builder, table: &Table, columns: &Columns, title: Option<Span>) {
    let span = builder.view.span_of(table.lines.clone());
    let unit = builder.unit(Form::Table, span, title);
    let outcome = columns.target.unwrap_or_else(|| columns.actions[0]);
    if let Some(column) = columns.source {
        // Names on one line are sure, and tell the wrapped and the listed ones apart.
        let alone = table.body.iter().zip(table.body.iter().skip(1).map(Some).chain([None]));
        let sure = alone.filter(|(line, next)| {
            line.cells[columns.event].is_some()
                && next.is_none_or(|next| next.cells[column].is_none() || next.above != Break::None)
        });
        let starts = |cell: Span| {
            table.body.iter().zip(&table.body[1..]).all(|(above, line)| {
                line.cells[column] != Some(cell) || line.above != Break::None || above.cells[column].is_none()
            })
        };
        let names: Vec<String> = sure
            .filter_map(|(line, _)| {
                headings::state_name(&builder.tokens(&[line.cells[column].filter(|cell| starts(*cell))?]))
            })
            .collect();
        names.iter().filter(|name| !is_numeric(name)).for_each(|name| builder.vocabulary.add(name));
    }
    let mut rows = assemble(
        builder,
        table,
        &if columns.target.is_some() { vec![columns.event, outcome] } else { vec![columns.event] },
    );
    if let Some(column) = columns.source {
        for at in 1..rows.len() {
            let runs_on = rows[at - 1][column]
                .last()
                .is_some_and(|last| last.of(&builder.view.body).ends_with(['/', '-', '_']));
            if runs_on {
                let rest = std::mem::take(&mut rows[at][column]);
                rows[at - 1][column].extend(rest);
            }
        }
    }
    let mut state = if columns.source.is_none() { titled_source(builder, table, title) } else { None };
    let mut event: Option<AtomId> = None;
    for mut row in rows {
        let hull = Span::hull(row.iter().flatten().copied()).unwrap_or(span);
        match columns.source.map(|column| &row[column]) {
            Some(cell) if !cell.is_empty() => {
                let source = source(builder, cell, span);
                (state, event) = (
                    Some(builder.tree.under(ROOT, cell.clone(), Meaning::Source(source))),
                    event.filter(|_| columns.source > Some(columns.event)),
                );
            }
            None => state = group_heading(builder, &mut row, outcome).or(state),
            _ => {}
        }
        let mut atoms = Vec::new();
        let cell = builder.tokens(&row[columns.event]);
        let inline = (1..cell.len()).find(|&at| cell.after(at, "action|actions :").is_some());
        atoms.extend(inline.map_or(Vec::new(), |at| builder.effects(&cell[at + 2..])));
        if !cell.is_empty() {
            event = builder.declared(&cell[..inline.unwrap_or(cell.len())], span);
        }
        for &column in &columns.guards {
            let tokens = builder.tokens(&row[column]);
            atoms.extend(
                (tokens.iter().any(Token::is_word) && !tokens.at(0, "none|any|n"))
                    .then(|| builder.condition(&tokens, Strength::Circumstance)),
            );
        }
        let words = builder.tokens(&row[outcome]);
        let target =
            if columns.target.is_some() { target(builder, &words, span) } else { moved_to(builder, &words) };
        for &column in &columns.actions {
            atoms.extend(builder.effects(&builder.tokens(&row[column])));
        }
        match (state, event, target) {
            (Some(state), Some(event), Some(target)) => {
                let scope = builder.tree.nest(state, vec![event]);
                let conditional = |cell: &Cell| builder.tokens(cell).has("if|else|otherwise|unless");
                // Next states that are stacked with no "or" are a sign of rows that ran together.
                let is_stacked = matches!(&builder.tree.atom(target).meaning, Meaning::Target(names) if names.len() > 1)
                    && !words.has("or|,|/");
                if is_stacked
                    || conditional(&row[outcome])
                    || cell.is_empty() && columns.guards.is_empty() && columns.source < Some(columns.event)
                {
                    let words = builder.view.words(&row[outcome]);
                    atoms.push(
                        builder.tree.add(row[outcome].clone(), Meaning::Doubt(Reason::Unaccounted { words })),
                    );
                }
                let scope = builder.tree.nest(scope, atoms);
                builder.clause(Clause {
                    scope,
                    target,
                    form: Form::Table,
                    span: hull,
                    paragraph: None,
                    unit,
                    choice: scope,
                });
            }
            _ if columns.target.is_some() && words.iter().any(Token::is_word) => {
                builder.miss(hull, Form::Table, "the row's state, event or next state could not be read")
            }
            _ => {}
        }
    }
}

/// A line such as "Shut (1)" that stands alone above the rows of that state. It is taken out of its row.
fn group_heading(builder: &mut Builder, row: &mut [Cell], outcome: usize) -> Option<ScopeId> {
    let first = *row[0].first()?;
    let line = builder.view.line_at(first.start);
    let alone = row[1..].iter().flatten().all(|piece| builder.view.line_at(piece.start) > line);
    let tokens = builder.tokens(&[first]);
    let name = headings::state_name(&tokens).filter(|name| {
        alone && outcome > 0 && (builder.vocabulary.knows(name) || tokens.at(tokens.len() - 1, ")"))
    })?;
    row[0].remove(0);
    Some(builder.tree.under(ROOT, vec![first], Meaning::Source(Source::Named(vec![name.into()]))))
}

fn target(builder: &mut Builder, tokens: &[Token], table: Span) -> Option<AtomId> {
    let bare = trim(tokens, "(|<|[", ")|>|]|.");
    let names = if bare.after_any(0, NO_CHANGE).is_some_and(|end| end + 1 >= bare.len()) {
        Vec::new()
    } else {
        listed(builder, tokens, table).or_else(|| keyed_in_table(builder, tokens, table))?
    };
    Some(builder.tree.add(builder.spans(tokens), Meaning::Target(names)))
}

/// A number that one of the table's own headings, such as "Shut (1)", defines.
fn keyed_in_table(builder: &mut Builder, tokens: &[Token], table: Span) -> Option<Vec<Name>> {
    let [key] = tokens else { return None };
    let view = builder.view;
    let mut headings = view
        .lines_of(table)
        .map(|i| view.trim(view.line_span(i)))
        .filter(|line| line.len() < 30 && line.of(&view.body).ends_with(&format!("({})", key.text)));
    let line = headings.next()?;
    Some(vec![Name {
        text: headings::state_name(&builder.tokens(&[line]))?,
        via: vec![builder.reference(vec![line], Role::Catalog)],
    }])
}

/// The one move that a cell of actions makes.
pub fn moved_to(builder: &mut Builder, tokens: &[Token]) -> Option<AtomId> {
    let mut moves = (0..tokens.len()).filter_map(|at| move_at(tokens, at, &builder.vocabulary));
    let found = moves.next().filter(|first| {
        moves.all(|other| other.range.end == first.range.end) && !tokens[..first.range.start].has("not")
    })?;
    let names = match found.to {
        Some(States::Named(names)) => names.into_iter().map(Name::from).collect(),
        None => Vec::new(),
        _ => return None,
    };
    Some(builder.tree.add(builder.spans(&tokens[found.range]), Meaning::Target(names)))
}
