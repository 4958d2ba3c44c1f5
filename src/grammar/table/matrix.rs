//! Tables with states along one side, and events or target states along the other.

use super::axes::{self, Sources};
use super::cell::{self, Branch, Cells, Side};
use super::{Entry, Head, SourceHead, StateTable, assembly};
use crate::grammar::catalog::{Topic, is_numeric};
use crate::grammar::event::is_code;
use crate::grammar::matcher::lines;
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::*;
use crate::grammar::states::{States, Vocabulary, state_key, state_name};
use crate::grammar::{Phrase, Survey, headings, notes, trim};
use crate::rule::{Link, Span};
use crate::text::table::{Cell, Table};
use crate::text::{Excerpt, Token, tokens};

pub fn is_header(names: &[String], vocabulary: &Vocabulary) -> bool {
    if names.len() < 3 {
        return false;
    }
    let corner = tokens::of(&names[0]);
    let is_labelled = names[0].len() <= 20 && (corner.has(STATE) || corner.has(EVENTS_OR_INPUTS));
    let are_short = names[1..].iter().all(|name| name.split(' ').count() <= 3 && !name.ends_with(['.', ',']));
    let is_bare = corner.is_empty() && names.len() > 3;
    are_short && (is_labelled || is_bare || names[1..].iter().all(|name| vocabulary.knows(name)))
}

/// Whether a table has nothing down the side: it is one state's under a banner, or one event's under a title.
pub fn lacks_row_heads(survey: &Survey, table: &Table) -> bool {
    let is_state = |head: &Cell| survey.vocabulary.knows(&survey.view.words(head));
    if table.header.len() >= 3 && table.header.iter().all(is_state) {
        return true;
    }
    let first_cell = table.body.iter().find_map(|line| line.cells[0]).map(|cell| survey.view.tokens(&[cell]));
    first_cell.is_some_and(|cell| cell.after_any(0, CELL_MOVES).is_some() || cell.is_wholly(&["-"]))
        && headings::titled_states(&survey.view.tokens(&table.banner), &survey.vocabulary).is_some()
}

/// Splits a head such as "3 Shut", "Shut (S)" or "A" over "Shut" into its key and its name.
fn key_and_name<'t, 'a>(tokens: &'t [Token<'a>]) -> (Option<&'t Token<'a>>, &'t [Token<'a>]) {
    let is_key = |token: &Token| {
        token.text.len() == 1 && token.is_marked()
            || token.text.len() <= 3 && token.text.ends_with(char::is_numeric)
    };
    match tokens {
        [key, rest @ ..] if is_numeric(&key.text) && rest.iter().any(Token::is_word) => {
            (Some(key), trim(rest, AFTER_NOTE_KEY, ""))
        }
        [key, rest @ ..] if is_key(key) && lines(tokens).len() > 1 && lines(tokens)[0].len() == 1 => {
            (Some(key), rest)
        }
        [key, colon, rest @ ..]
            if is_key(key) && colon.is(":") && rest.first().is_some_and(|name| name.spaced) =>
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
    }
}

fn side(survey: &Survey, cell: &Cell, table: Span) -> Option<Side> {
    let mut tokens = survey.view.tokens(cell);
    // The word that heads all the columns may stand over the first alone.
    if tokens.len() > 2 && tokens.at(0, STATE) && tokens[1].leads_line {
        tokens.remove(0);
    }
    if let [name @ .., open, key, prime, close] = &tokens[..]
        && open.is("(")
        && prime.is("'")
        && close.is(")")
    {
        return Some(Side {
            cell: cell.clone(),
            name: state_name(name)?,
            key: Some(format!("{}'", key.text)),
            via: None,
        });
    }
    let (key, words) = key_and_name(&tokens);
    let text = state_name(notes::unmarked(words).0)?;
    let cell = cell.clone();
    match (key.is_none() && text.len() <= 3).then(|| survey.legend(&text, Topic::States, table)).flatten() {
        Some((name, entry)) => Some(Side { cell, name, key: Some(text), via: Some(entry) }),
        None => (!is_numeric(&text) || text.len() > 2).then(|| Side {
            cell,
            name: text,
            key: key.map(|key| key.text.to_string()),
            via: None,
        }),
    }
}

/// Which way the states run.
#[derive(Clone)]
enum Shape {
    Across,
    Down,
    /// States both ways, and events in the cells.
    BothWays(Sources),
    /// The table is about the one state in its title, and its events run across.
    OneState(SourceHead, Option<Side>),
    /// The table is about the one event in its section's title, and its states run across.
    OneEvent(Head),
}

impl Shape {
    /// The cells of its neighbours may name the state by the abbreviation in its title.
    fn one_state(survey: &Survey, source: SourceHead) -> Self {
        let title = survey.view.tokens(&source.head.cell);
        let key = title
            .windows(3)
            .find(|three| three[0].is("(") && three[2].is(")"))
            .map(|three| three[1].text.to_string());
        let side = match source.states.as_ref().map(States::names) {
            Some([name]) => Some(Side { cell: source.head.cell.clone(), name: name.clone(), key, via: None }),
            _ => None,
        };
        Self::OneState(source, side)
    }
}

struct Matrix<'t> {
    table: &'t Table,
    caption: Option<Span>,
    span: Span,
    rows: Vec<Vec<Cell>>,
    across: Vec<Option<Side>>,
    down: Vec<Option<Side>>,
}

/// The share of some heads that are known states, in percent.
fn known_share(sides: &[Option<Side>], vocabulary: &Vocabulary) -> usize {
    sides.iter().flatten().filter(|side| vocabulary.knows(&side.name)).count() * 100 / sides.len().max(1)
}

impl<'t> Matrix<'t> {
    fn new(survey: &Survey, table: &'t Table, caption: Option<Span>) -> Option<Self> {
        let view = &survey.view;
        let span = view.span_of(table.lines.clone());
        let is_state = |name: String| {
            survey.vocabulary.knows(&name)
                || is_code(&name)
                    && survey
                        .entry(&name, Topic::States, span)
                        .is_some_and(|entry| entry.topic == Topic::States)
        };
        if !survey.announces(table, caption)
            && !table.header[1..].iter().map(|head| view.words(head)).all(is_state)
            && !table
                .header
                .iter()
                .flatten()
                .chain(&table.banner)
                .any(|&piece| view.tokens(&[piece]).has(STATE))
        {
            return None;
        }
        let mut rows = assembly::rows(survey, table, &[0]);
        // In a table of one state, a row of actions may stand beside that of the next states.
        let role = |row: &Vec<Cell>| headings::column(&view.tokens(&row[0]));
        if rows.iter().all(|row| role(row).is_some())
            && rows.iter().any(|row| role(row) == Some(Column::Target))
        {
            rows.retain(|row| role(row) == Some(Column::Target));
        }
        let across = table.header[1..].iter().map(|cell| side(survey, cell, span)).collect();
        let down = rows.iter().map(|row| side(survey, &row[0], span)).collect();
        Some(Self { table, caption, span, rows, across, down })
    }

    /// How many cells name one of some heads as their next state.
    fn cells_naming(&self, survey: &Survey, sides: &[Option<Side>]) -> usize {
        let sides: Vec<Side> = sides.iter().flatten().cloned().collect();
        let cells = Cells { survey, sides: &sides, table: self.span, are_targets: false, hold_targets: true };
        let is_side = |name: &String| sides.iter().any(|side| state_key(&side.name) == state_key(name));
        let branches = self
            .rows
            .iter()
            .flat_map(|row| &row[1..])
            .flat_map(|cell| cells.branches(&survey.view.tokens(cell)));
        // Initials fit the heads of events as easily as those of states.
        let is_spelled = |branch: &Branch| {
            branch.via.is_empty() || sides.iter().any(|side| side.key.is_some() || side.via.is_some())
        };
        let named: Vec<Branch> = branches
            .filter(|branch| branch.outcome.names().iter().any(is_side) && is_spelled(branch))
            .collect();
        // One name that is a head too may be both an event's and a state's.
        if named.iter().all(|branch| branch.outcome == named[0].outcome) {
            named.len().min(1)
        } else {
            named.len()
        }
    }

    fn shape(&self, survey: &Survey) -> Option<Shape> {
        let (corner, banner) =
            (survey.view.tokens(&self.table.header[0]), survey.view.tokens(&self.table.banner));
        if let [row] = &self.rows[..]
            && (row[0].is_empty()
                || matches!(
                    headings::column(&survey.view.tokens(&row[0])),
                    Some(Column::Action | Column::Target)
                ))
        {
            if row[0].is_empty() && known_share(&self.across, &survey.vocabulary) == 100 {
                let title = survey.section_at(self.span).title;
                let words = survey.view.tokens(&[title]);
                let names_event = headings::titled_event(&words).is_some() || words.has(HAPPENINGS);
                return names_event.then(|| Shape::OneEvent(Head { cell: vec![title], link: Link::Scope }));
            }
            return survey
                .titled_source(self.table, self.caption)
                .map(|source| Shape::one_state(survey, source));
        }
        // Heads such as "New state", or "Input" beside "Result", name no events.
        let roles =
            self.table.header[1..].iter().filter_map(|head| headings::column(&survey.view.tokens(head)));
        let names_states = |head: &Cell| survey.view.tokens(head).is_wholly(EXIT_HEADS);
        if self.table.header[1..].iter().any(names_states) {
            return None;
        }
        let roles: Vec<Column> =
            roles.filter(|role| !matches!(role, Column::Remark | Column::Source)).collect();
        if roles.contains(&Column::Target) || roles.len() > 1 {
            return None;
        }
        let keys = |sides: &[Option<Side>]| {
            sides.iter().flatten().map(|side| state_key(&side.name)).collect::<Vec<_>>()
        };
        let (across, down) = (keys(&self.across), keys(&self.down));
        let (known_across, known_down) =
            (known_share(&self.across, &survey.vocabulary), known_share(&self.down, &survey.vocabulary));
        let (says_events, says_states) = (corner.has(EVENTS_OR_INPUTS), corner.has(STATE));
        let all_across = across.len() == self.across.len() && across.len() >= 2;
        if all_across
            && !says_events
            && across.iter().filter(|name| down.contains(name)).count() * 3 >= across.len() * 2
        {
            return Some(Shape::BothWays(axes::sources(survey, self.table)));
        }
        let (into_across, into_down) =
            (self.cells_naming(survey, &self.across), self.cells_naming(survey, &self.down));
        let heads_say_across =
            banner.has(STATE) && !says_states || says_events && !says_states && across.len() > 2;
        if all_across
            && into_across >= into_down
            && (known_across >= 60 && known_across > known_down
                || heads_say_across
                || into_across >= 2 && into_down == 0)
        {
            Some(Shape::Across)
        } else {
            let is_announced = says_states
                || banner.has(EVENTS_OR_INPUTS)
                || into_down >= 2 && (corner.is_empty() || says_events || known_down >= 60);
            (is_announced
                && (down.len() >= 2 || known_down == 100 && says_states)
                && (known_down >= 60
                    || says_states && banner.has(EVENTS_OR_INPUTS)
                    || into_down >= 2 && into_across == 0))
                .then_some(Shape::Down)
        }
    }

    fn states<'s>(&'s self, shape: &'s Shape) -> &'s [Option<Side>] {
        match shape {
            Shape::Down => &self.down,
            Shape::Across | Shape::BothWays(_) | Shape::OneEvent(_) => &self.across,
            Shape::OneState(_, side) => std::slice::from_ref(side),
        }
    }

    /// The target of a cell that holds its event.
    fn headed_target(&self, survey: &Survey, sources: Sources, row: usize, column: usize) -> Option<Branch> {
        let side =
            if sources == Sources::Across { &self.down[row] } else { &self.across[column] }.as_ref()?;
        let cell = survey.view.tokens(&self.rows[row][column + 1]);
        let names_no_event = cell.at(0, AFFIRMATIONS)
            || survey.view.tokens(&self.table.banner).has(RECEIVE)
            || survey.vocabulary.knows(&cell.render());
        Some(Branch {
            unaccounted: (sources == Sources::Unclear || names_no_event).then(|| Excerpt::of(&cell)),
            via: side.via.into_iter().map(|entry| vec![entry]).collect(),
            ..Branch::new(&survey.view.tokens(&side.cell), Outcome::To(vec![side.name.clone()]))
        })
    }

    /// The source and the event that head a cell.
    fn heads(&self, shape: &Shape, row: usize, column: usize) -> (Option<SourceHead>, Head) {
        let source = |side: &Option<Side>, link: Link| {
            side.as_ref().map(|side| SourceHead {
                head: Head { cell: side.cell.clone(), link },
                states: Some(States::one(&side.name)),
                via: side.via.into_iter().collect(),
            })
        };
        let above = Head { cell: self.table.header[column + 1].clone(), link: Link::Column };
        match shape {
            Shape::Across => (
                source(&self.across[column], Link::Column),
                Head { cell: self.rows[row][0].clone(), link: Link::Row },
            ),
            Shape::OneEvent(event) => (source(&self.across[column], Link::Column), event.clone()),
            Shape::Down => (source(&self.down[row], Link::Row), above),
            Shape::BothWays(sources) => (
                match sources {
                    Sources::Across => source(&self.across[column], Link::Column),
                    Sources::Down | Sources::Unclear => source(&self.down[row], Link::Row),
                },
                Head { cell: self.rows[row][column + 1].clone(), link: Link::Sentence },
            ),
            Shape::OneState(source, _) => (Some(source.clone()), above),
        }
    }

    fn read(&self, survey: &Survey, shape: &Shape, sides: &[Side]) -> Option<StateTable> {
        let cells = Cells { survey, sides, table: self.span, are_targets: false, hold_targets: true };
        let mut read = StateTable {
            lines: self.table.lines.clone(),
            span: self.span,
            caption: self.caption,
            entries: Vec::new(),
            unread: Vec::new(),
        };
        let is_remark = |column: usize| {
            headings::column(&survey.view.tokens(&self.table.header[column + 1])) == Some(Column::Remark)
        };
        for (row, column) in
            (0..self.rows.len()).flat_map(|row| (0..self.across.len()).map(move |column| (row, column)))
        {
            let tokens = survey.view.tokens(&self.rows[row][column + 1]);
            if cell::is_void(&tokens) && cells.named(&tokens).is_none() || is_remark(column) {
                continue;
            }
            let mut branches = match shape {
                Shape::BothWays(sources) => {
                    self.headed_target(survey, *sources, row, column).into_iter().collect()
                }
                _ => cells.branches(&tokens),
            };
            if branches.is_empty() {
                branches = cells.referred(&tokens);
            }
            if branches.is_empty() {
                branches.extend(cell::unmoved(&tokens, survey));
                read.unread.push(tokens.hull());
            }
            let (source, event) = self.heads(shape, row, column);
            read.entries.extend(branches.into_iter().map(|branch| Entry {
                extent: tokens.hull(),
                source: source.clone(),
                event: event.clone(),
                guards: Vec::new(),
                actions: Vec::new(),
                remarks: Vec::new(),
                branch,
            }));
        }
        // A table of properties by state has few cells that name a state.
        let moves = read.entries.iter().filter(|entry| entry.branch.outcome != Outcome::Unmoved).count();
        let is_enough = if matches!(shape, Shape::OneState(..) | Shape::OneEvent(_)) {
            moves >= 1
        } else {
            // A cell that says what is done is no property.
            let acts = read.entries.len() - moves;
            let corner = survey.view.tokens(&self.table.header[0]);
            moves >= 2
                && (moves * 4 + acts >= read.unread.len()
                    || corner.has(STATE) && corner.has(EVENTS_OR_INPUTS))
        };
        // A table that only gives each name back looks values up.
        let is_own = |entry: &Entry| {
            entry
                .source
                .iter()
                .flat_map(|source| &source.states)
                .any(|from| from.names() == entry.branch.outcome.names())
        };
        (is_enough && (moves == 1 || !read.entries.iter().all(is_own))).then_some(read)
    }
}

/// Reads the matrices of one section together, since one may be split into several with a shared key.
pub fn read_all(survey: &Survey, tables: &[(Table, Option<Span>)]) -> Vec<StateTable> {
    let matrices = tables
        .iter()
        .filter(|(table, _)| table.header.len() >= 2)
        .filter_map(|(table, caption)| Matrix::new(survey, table, *caption));
    let shaped: Vec<(Shape, Matrix)> =
        matrices.filter_map(|matrix| Some((matrix.shape(survey)?, matrix))).collect();
    let everywhere: Vec<Side> =
        shaped.iter().flat_map(|(shape, matrix)| matrix.states(shape)).flatten().cloned().collect();
    let read = |(shape, matrix): &(Shape, Matrix)| {
        let mut sides: Vec<Side> = matrix.states(shape).iter().flatten().cloned().collect();
        let others: Vec<Side> = everywhere
            .iter()
            .filter(|other| sides.iter().all(|side| side.key != other.key || side.key.is_none()))
            .cloned()
            .collect();
        sides.extend(others);
        matrix.read(survey, shape, &sides)
    };
    shaped.iter().filter_map(read).collect()
}
