//! Tables with states along one side, and events or target states along the other.

use super::{Builder, headings, is_about_machines, rows};
use crate::graph::catalog::{Topic, is_numeric};
use crate::graph::grammar::lexicon::*;
use crate::graph::grammar::states::{Vocabulary, state_key};
use crate::graph::grammar::tokens::{Phrase, Token, trim};
use crate::graph::tree::*;
use crate::layout::table::{Cell, Table};
use crate::rule::{Form, Reason, Role, Span};
use std::ops::Range;

pub fn is_header(names: &[String], vocabulary: &Vocabulary) -> bool {
    let corner = names[0].to_ascii_lowercase();
    let labelled = corner.len() <= 20
        && ["event", "state", "input"].iter().any(|word| corner.starts_with(word) || corner.ends_with(word));
    let short = names[1..].iter().all(|name| name.split(' ').count() <= 3 && !name.ends_with(['.', ',']));
    short && names.len() >= 3 && (labelled || names[1..].iter().all(|name| vocabulary.knows(name)))
}

/// A row's or a column's header, read as a state.
#[derive(Clone)]
struct Side {
    cell: Cell,
    name: Name,
    /// The number or the abbreviation by which cells name it.
    key: Option<String>,
}

fn side(builder: &mut Builder, cell: &Cell, table: Span) -> Option<Side> {
    let tokens = builder.tokens(cell);
    let (key, words) = match &tokens[..] {
        [key, rest @ ..] if is_numeric(&key.text) && rest.iter().any(|token| token.is_word()) => {
            (Some(key), trim(rest, ":|.|)|-", ""))
        }
        [key, rest @ ..]
            if key.text.ends_with(|c: char| c.is_ascii_digit())
                && rest.first().is_some_and(|next| next.leads_line && next.is_word()) =>
        {
            (Some(key), rest)
        }
        [rest @ .., open, key, close]
            if open.is("(") && close.is(")") && key.text.len() <= 4 && !rest.is_empty() =>
        {
            (Some(key), rest)
        }
        [rest @ .., key] if key.is_number() && key.leads_line && !rest.is_empty() => (Some(key), rest),
        words => (None, words),
    };
    let text = headings::state_name(words)?;
    let is_code = key.is_none() && text.len() <= 3;
    let defined = is_code
        .then(|| builder.define(&text, Topic::States, table))
        .flatten()
        .filter(|name| name.text.split(' ').count() <= 4);
    let key = key.map(|key| key.text.to_string()).or(defined.as_ref().map(|_| text.clone()));
    let name = defined.or((!is_numeric(&text) || text.len() > 2).then(|| text.into()))?;
    Some(Side { cell: cell.clone(), name, key })
}

/// The state that some words of a cell name: by name, by key, or by a key with a footnote's letter.
fn resolve(builder: &mut Builder, tokens: &[Token], states: &[Side], table: Span) -> Option<Name> {
    let text = headings::state_name(tokens)?;
    let unmarked =
        text.strip_suffix(|c: char| c.is_ascii_lowercase()).filter(|key| is_numeric(key)).unwrap_or(&text);
    if let Some(side) = states.iter().find(|side| side.key.as_deref() == Some(unmarked)) {
        let via = side
            .name
            .via
            .first()
            .copied()
            .unwrap_or_else(|| builder.reference(side.cell.clone(), Role::Catalog));
        return Some(Name { text: side.name.text.clone(), via: vec![via] });
    }
    let is_side = |name: &str| states.iter().any(|side| state_key(&side.name.text) == state_key(name));
    if is_side(&text) {
        return Some(text.into());
    }
    let defined = (text.len() <= 4)
        .then(|| builder.define(&text, Topic::States, table))
        .flatten()
        .filter(|name| is_side(&name.text));
    defined.or_else(|| (builder.vocabulary.knows(&text) && text.len() > 2).then(|| text.into()))
}

/// Where a cell names its target, and the target.
fn outcome(
    builder: &mut Builder,
    tokens: &[Token],
    states: &[Side],
    table: Span,
) -> Option<(Range<usize>, Vec<Name>)> {
    let all = 0..tokens.len();
    let mut places: Vec<Range<usize>> = Vec::new();
    let arrows: Vec<usize> = all.clone().filter(|&at| tokens.at(at, "->|-->|=>")).collect();
    if let [arrow] = arrows[..] {
        places.extend((arrow + 2..=tokens.len().min(arrow + 5)).rev().map(|end| arrow + 1..end));
    } else if arrows.is_empty() {
        let breaks = |at: &usize| tokens.at(*at, "/|,|;|:") && !tokens[*at].aside;
        let lines: Vec<usize> = all.clone().skip(1).filter(|&at| tokens[at].leads_line).collect();
        places.push(all.clone());
        places.extend(
            tokens.iter().position(|token| !token.aside).filter(|&at| at > 0).map(|at| at..tokens.len()),
        );
        places.extend(all.clone().rfind(breaks).map(|at| at + 1..tokens.len()));
        places.extend(all.clone().find(breaks).map(|at| 0..at));
        places.extend(
            lines.last().map(|&at| at..tokens.len()).into_iter().chain(lines.first().map(|&at| 0..at)),
        );
    }
    let bare = trim(tokens, "(", ")|.");
    if bare.after_any(0, NO_CHANGE) == Some(bare.len()) {
        return Some((all, Vec::new()));
    }
    let mut found = places
        .into_iter()
        .filter_map(|range| Some((range.clone(), resolve(builder, &tokens[range], states, table)?)));
    let (range, name) = found.next()?;
    // With a state on both sides of a slash, one is an action's number, and nothing says which.
    let ambiguous = arrows.is_empty()
        && range != all
        && found.any(|(other, theirs)| other != range && theirs.text != name.text);
    (!ambiguous).then_some((range, vec![name]))
}

/// Which way the states run.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Across,
    Down,
    /// Sources down, targets across, and events in the cells.
    BothWays,
}

struct Matrix<'t> {
    table: &'t Table,
    title: Option<Span>,
    span: Span,
    rows: Vec<Vec<Cell>>,
    across: Vec<Option<Side>>,
    down: Vec<Option<Side>>,
}

impl Matrix<'_> {
    fn shape(&self, builder: &Builder) -> Option<Shape> {
        let share = |sides: &[Option<Side>]| {
            sides.iter().flatten().filter(|side| builder.vocabulary.knows(&side.name.text)).count() * 100
                / sides.len().max(1)
        };
        let corner = builder.tokens(&self.table.header[0]);
        let banner = builder.tokens(&self.table.banner);
        let names = |sides: &[Option<Side>]| {
            sides.iter().flatten().map(|side| state_key(&side.name.text)).collect::<Vec<_>>()
        };
        let (across, down) = (names(&self.across), names(&self.down));
        let (events, states) = (corner.has("~event|~input"), corner.has(STATE));
        let named_across = across.len() == self.across.len();
        if named_across
            && across.len() >= 2
            && across.iter().filter(|name| down.contains(name)).count() * 3 >= across.len() * 2
        {
            Some(Shape::BothWays)
        } else if named_across
            && (share(&self.across) >= 60 && share(&self.across) > share(&self.down)
                || banner.has(STATE) && !states
                || events && !states && self.across.len() > 2)
        {
            Some(Shape::Across)
        } else {
            (share(&self.down) >= 60 && down.len() >= 2 && (states || banner.has("~event"))
                || states && banner.has("~event"))
            .then_some(Shape::Down)
        }
    }
}

/// Reads the matrices of one section together, since one may be split into several with a shared key.
pub fn read_all(builder: &mut Builder, tables: &[(Table, Option<Span>)]) -> Vec<Range<usize>> {
    let mut matrices = Vec::new();
    for (table, title) in tables.iter().filter(|(table, _)| table.header.len() >= 3) {
        let span = builder.view.span_of(table.lines.clone());
        let section = &builder.sections.0[builder.sections.at(span.start)];
        let says_state = |span: Span| builder.tokens(&[span]).has(STATE);
        let about = title.is_some_and(|title| is_about_machines(builder.view, title))
            || is_about_machines(builder.view, section.title);
        if !about && !table.header.iter().flatten().chain(&table.banner).any(|&piece| says_state(piece)) {
            continue;
        }
        let rows = rows::assemble(builder, table, &[0]);
        let across = table.header[1..].iter().map(|cell| side(builder, cell, span)).collect();
        let down = rows.iter().map(|row| side(builder, &row[0], span)).collect();
        let matrix = Matrix { table, title: *title, span, rows, across, down };
        matrices.extend(matrix.shape(builder).map(|shape| (matrix, shape)));
    }
    let sides = |(matrix, shape): &(Matrix, Shape)| {
        if *shape == Shape::Down { matrix.down.clone() } else { matrix.across.clone() }
    };
    let everywhere: Vec<Side> = matrices.iter().flat_map(sides).flatten().collect();
    let mut taken = Vec::new();
    for found in &matrices {
        let states: Vec<Side> =
            sides(found).into_iter().flatten().chain(everywhere.iter().cloned()).collect();
        if read(builder, &found.0, found.1, &states) {
            taken.push(found.0.table.lines.clone());
        }
    }
    taken
}

fn read(builder: &mut Builder, matrix: &Matrix, shape: Shape, states: &[Side]) -> bool {
    let span = matrix.span;
    let mut cells = Vec::new();
    let mut unread = Vec::new();
    for (down, row) in matrix.rows.iter().enumerate() {
        for (across, cell) in row[1..].iter().enumerate() {
            let tokens = builder.tokens(cell);
            let is_void = !tokens.iter().any(Token::is_word)
                || tokens.len() <= 3 && tokens.at(0, "n|na|x|illegal|impossible|ignore|none|invalid");
            let found = if is_void {
                None
            } else if shape == Shape::BothWays {
                Some((0..0, Vec::new()))
            } else {
                outcome(builder, &tokens, states, span)
            };
            match found {
                Some(found) => cells.push((down, across, tokens, found)),
                None => unread.extend(Span::hull(cell.iter().copied()).filter(|_| !is_void)),
            }
        }
    }
    // A table of properties by state has few cells that name a state.
    if cells.len() < 2 || cells.len() * 3 < unread.len() {
        return false;
    }
    unread.into_iter().for_each(|cell| builder.miss(cell, Form::Table, "the cell names no next state"));
    let unit = builder.unit(Form::Table, span, matrix.title);
    let source = |builder: &mut Builder, side: &Option<Side>| {
        side.as_ref().map(|side| {
            builder.tree.under(
                ROOT,
                side.cell.clone(),
                Meaning::Source(Source::Named(vec![side.name.clone()])),
            )
        })
    };
    let sides = if shape == Shape::Across { &matrix.across } else { &matrix.down };
    let sources: Vec<Option<ScopeId>> = sides.iter().map(|side| source(builder, side)).collect();
    let headers: Vec<&Cell> = match shape {
        Shape::Across => matrix.rows.iter().map(|row| &row[0]).collect(),
        Shape::Down => matrix.table.header[1..].iter().collect(),
        Shape::BothWays => Vec::new(),
    };
    let events: Vec<Option<AtomId>> =
        headers.into_iter().map(|cell| builder.declared(&builder.tokens(cell), span)).collect();
    // Sources run down the side unless the corner says otherwise.
    let corner = builder.tokens(&[matrix.table.header[0].clone(), matrix.table.banner.clone()].concat());
    let turned = shape == Shape::BothWays
        && (builder.tokens(&matrix.table.banner).has("from|current|old|previous")
            && !corner.has("to|next|new")
            || builder.tokens(&matrix.table.header[0]).at(0, "to|next|new"));
    for (down, across, tokens, (range, names)) in cells {
        let (state, event) = match shape {
            Shape::Across => (sources[across], events[down]),
            Shape::Down => (sources[down], events[across]),
            Shape::BothWays => (sources[down], builder.declared(&tokens, span)),
        };
        let (Some(state), Some(event)) = (state, event) else { continue };
        let (mut atoms, target) = match (&matrix.across[across], shape) {
            (Some(side), Shape::BothWays) => {
                (Vec::new(), builder.tree.add(side.cell.clone(), Meaning::Target(vec![side.name.clone()])))
            }
            _ => {
                let rest =
                    [trim(&tokens[..range.start], "", "->|-->|=>"), trim(&tokens[range.end..], "state", "")];
                (
                    rest.iter().flat_map(|words| builder.effects(words)).collect(),
                    builder.tree.add(builder.spans(&tokens[range]), Meaning::Target(names)),
                )
            }
        };
        let affirms = shape == Shape::BothWays && tokens.at(0, "yes|no|y|ok|allowed|valid");
        if (tokens.has("if|else|otherwise|unless|or|*") || tokens.iter().any(|token| token.text == "|"))
            && shape != Shape::BothWays
            || turned
            || affirms
        {
            atoms.push(
                builder.tree.add(
                    builder.spans(&tokens),
                    Meaning::Doubt(Reason::Unaccounted { words: tokens.render() }),
                ),
            );
        }
        let scope = builder.tree.nest(state, vec![event]);
        let scope = builder.tree.nest(scope, atoms);
        let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
        builder.clause(Clause {
            scope,
            target,
            form: Form::Table,
            span,
            paragraph: None,
            unit,
            choice: scope,
        });
    }
    true
}
