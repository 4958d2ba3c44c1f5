//! State diagrams: an arrow's tail is the source, its label the event, and its head the target.

use super::paragraph::source_of;
use super::{Builder, caption, headings, is_about_machines};
use crate::graph::grammar::effects::is_action;
use crate::graph::grammar::lexicon::*;
use crate::graph::grammar::moves::move_at;
use crate::graph::grammar::states::{States, state_key};
use crate::graph::grammar::tokens::{Phrase, Token, trim};
use crate::graph::tree::*;
use crate::layout::diagram::{self, Arrow, Label, Tail};
use crate::rule::{Form, Reason, Span};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How many lines of the text above a figure may announce it.
const LEAD_IN: usize = 5;

/// A label, split into its event and its actions.
struct Reading<'a> {
    event: Vec<Token<'a>>,
    actions: Vec<Token<'a>>,
    certain: bool,
    /// A divider or a slash marks it as a whole label of its own.
    marked: bool,
}

/// Whether a line of a label says what is done, rather than going on with the event.
fn is_action_line(line: &[Token]) -> bool {
    let words = trim(line, "[|(", ")|]");
    let passes_on =
        matches!(words, [_, .., to, party] if to.is("to") && party.text.len() <= 3 && party.is_marked());
    let done = words.has("sent") && !words.at(0, "sent") || passes_on || words.has(":=|=");
    words.is_empty()
        || words.at(0, "-|/")
        || is_action(&words[0])
            && !(words.len() == 1
                && words[0]
                    .is("close|complete|reject|accept|abort|reset|update|start|stop|release|report|reply"))
        || done && !words.at(0, "or")
}

fn read_label<'a>(builder: &Builder<'a>, label: &Label) -> Reading<'a> {
    let mut event = builder.tokens(&label.above);
    let directed = |at: usize| event.at(at, RECEIVE) || event.at(at, SEND);
    // "send A / recv A" lists events, as "rcv A/B" does; any other slash parts an event from its actions.
    let lists = |at: usize| {
        directed(0)
            && (event[at].spaced && event.at(0, SEND) && directed(at + 1)
                || event[at].spaced && event.len() > at + 4 && directed(at + 1) && event[at + 1..].has("/")
                || at == 2
                    && event.len() == 4
                    && !event[at].spaced
                    && !event[3].spaced
                    && !is_action(&event[3]))
    };
    let slash = (0..event.len())
        .find(|&at| event[at].is("/") && !event[at].aside)
        .filter(|&at| label.below.is_none() && !lists(at));
    let starts = |at: &usize| {
        let end = (*at + 1..event.len()).find(|&next| event[next].leads_line).unwrap_or(event.len());
        event[*at].leads_line
            && (!event[*at].aside || event[*at].is("("))
            && !event.at(*at - 1, "/|or|and|&|&&")
            && is_action_line(&event[*at..end])
    };
    // "recv A, send B" parts them at its comma.
    let comma = || {
        (1..event.len())
            .find(|&at| event[at].is(",") && !event[at].aside && event.at(at + 1, SEND) && !event.at(0, SEND))
    };
    let split = slash
        .or_else(|| comma().filter(|_| label.below.is_none()))
        .or_else(|| (1..event.len()).find(starts).filter(|_| label.below.is_none()));
    let mut actions = split.map_or(Vec::new(), |at| event.split_off(at));
    actions.extend(builder.tokens(label.below.as_deref().unwrap_or_default()));
    // Two whole names on two lines may be two events, or an event over its action.
    let is_compound = |token: &Token| {
        token.text.chars().zip(token.text.chars().skip(1)).any(|(a, b)| a.is_lowercase() && b.is_uppercase())
    };
    let is_code =
        |token: &Token| is_compound(token) || token.text.len() > 1 && token.text == token.text.to_uppercase();
    let stacked = event.iter().filter(|token| token.leads_line).count() > 1
        && event.iter().all(|token| token.aside || token.leads_line && is_code(token) && !token.is("or|and"));
    Reading {
        event,
        actions,
        certain: label.certain && !stacked,
        marked: label.below.is_some() || slash.is_some(),
    }
}

/// An event without the marks that point to notes, such as "(A)" or "(note 1)".
fn unmarked<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_mark = |token: &Token| token.is("(|)|,|note|see|*") || token.is_number() || token.text.len() == 1;
    let numbered = tokens.len() > 2 && tokens[0].is_number() && tokens.at(1, ":|.|)");
    tokens = &tokens[if numbered { 2 } else { 0 }..];
    let leading = tokens.iter().take_while(|token| token.aside).count();
    if leading < tokens.len() && tokens[..leading].iter().all(is_mark) {
        tokens = &tokens[leading..];
    }
    let kept = tokens.iter().rposition(|token| !token.aside).map_or(tokens.len(), |last| last + 1);
    if tokens[kept..].iter().all(is_mark) && (tokens.len() > kept && tokens[kept].spaced) {
        &tokens[..kept]
    } else {
        tokens
    }
}

/// Joins an action that stands across the line from its event to that event.
fn readings<'a>(builder: &Builder<'a>, labels: &[Label]) -> Vec<Reading<'a>> {
    let mut readings: Vec<Reading> = Vec::new();
    for mut reading in labels
        .iter()
        .map(|label| read_label(builder, label))
        .filter(|reading| !(reading.event.len() == 1 && reading.event.at(0, "or")))
    {
        if reading.event.after(0, "(? from").is_some() && reading.event.iter().any(|token| token.is(STATE)) {
            continue;
        }
        let only_acts = reading.event.is_empty() || !reading.marked && is_action_line(&reading.event);
        match readings
            .last_mut()
            .filter(|last| only_acts && last.actions.iter().all(|token| !token.is_word()))
        {
            Some(last) => {
                last.actions.append(&mut reading.event);
                last.actions.append(&mut reading.actions);
            }
            None => readings.push(reading),
        }
    }
    readings
}

fn source(
    builder: &mut Builder,
    tail: Tail,
    names: &[Option<String>],
    nodes: &[Vec<Span>],
) -> Option<ScopeId> {
    let (spans, source) = match tail {
        Tail::Node(node) => (nodes[node].clone(), Source::Named(vec![names[node].clone()?.into()])),
        Tail::Words(span) => {
            let tokens = builder.tokens(&[span]);
            let words: Vec<Token> = trim(&tokens, "(|[|from", ")|]|only")
                .iter()
                .map(|token| Token { aside: false, ..token.clone() })
                .collect();
            let is_drawn = |states: &States| {
                !matches!(states, States::Named(_))
                    || tokens.has("from")
                    || words.iter().all(|word| word.text == word.text.to_uppercase())
            };
            (vec![span], source_of(headings::only_states(&words, &builder.vocabulary).filter(is_drawn)?))
        }
        Tail::Loose => return None,
    };
    Some(builder.tree.under(ROOT, spans, Meaning::Source(source)))
}

pub fn read(builder: &mut Builder, section: usize, lines: Range<usize>) {
    let view = builder.view;
    let section = &builder.sections.0[section];
    let span = view.span_of(lines.clone());
    if !span.of(&view.body).contains(['>', '<', 'v', 'V', '^']) {
        return;
    }
    let title = caption(view, &lines, &section.lines);
    let captioned = title.is_some_and(|title| is_about_machines(view, title));
    let lead_in = (section.lines.start..lines.start)
        .rev()
        .filter(|&i| !view.is_blank(i))
        .take(LEAD_IN)
        .last()
        .map(|first| view.span_of(first..lines.start));
    let titled = builder
        .sections
        .lineage(builder.sections.at(span.start))
        .take(2)
        .any(|outer| is_about_machines(view, builder.sections.0[outer].title));
    let announced = titled || lead_in.is_some_and(|text| is_about_machines(view, text));
    if !captioned && !announced && builder.vocabulary.len() < 3 {
        return;
    }
    if diagram::is_too_large(view, lines.clone()) {
        return builder.miss(span, Form::Diagram, "the diagram is past the size limit");
    }
    let drawn = diagram::read(view, lines);
    let mut names: Vec<Option<String>> =
        drawn.nodes.iter().map(|words| headings::state_name(&builder.tokens(words))).collect();
    // Among states that have names, a number is the mark of a note.
    if names.iter().flatten().any(|name| name.contains(char::is_alphabetic)) {
        names.iter_mut().for_each(|name| drop(name.take_if(|name| !name.contains(char::is_alphabetic))));
    }
    let known = names.iter().flatten().filter(|name| builder.vocabulary.knows(name)).count();
    let is_other = title.is_some_and(|title| builder.tokens(&[title]).has("~example|architecture|interface|interfaces|~component|~relationship|~interaction|~layer|sequence|topology|format|call|exchange"));
    let is_machine = if captioned && !is_other {
        true
    } else if announced && title.is_none() {
        known * 3 >= names.len() || titled
    } else {
        known >= 2 && known * 2 > names.len()
    };
    if !is_machine || drawn.arrows.is_empty() {
        if captioned && span.of(&view.body).contains("->") {
            builder.miss(span, Form::Diagram, "no arrow of the diagram could be traced");
        }
        return;
    }
    // A chart that branches on yes and no shows the steps of a procedure, not states.
    let answers = |label: &Label| {
        label.above.iter().any(|line| ["yes", "no"].contains(&line.of(&view.body).to_lowercase().as_str()))
            && label.above.len() == 1
    };
    if drawn.arrows.iter().flat_map(|arrow| &arrow.labels).flatten().any(answers)
        || builder.tokens(&[span]).iter().filter(|token| token.is("yes")).count() > 1
    {
        return builder.miss(span, Form::Diagram, "the diagram is a flow chart");
    }
    let unit = builder.unit(Form::Diagram, span, title);
    for (node, name) in names.iter().enumerate().filter_map(|(node, name)| Some((node, name.as_ref()?))) {
        if drawn.arrows.iter().any(|arrow| arrow.head == node || arrow.tail == Tail::Node(node)) {
            builder.name_state(unit, name, drawn.nodes[node].clone());
        }
    }
    let example = title.filter(|&title| builder.tokens(&[title]).has(EXAMPLE_TITLES));
    let mut choices: FxHashMap<usize, ScopeId> = FxHashMap::default();
    for arrow in &drawn.arrows {
        let Some(name) = &names[arrow.head] else { continue };
        let Some(mut scope) = source(builder, arrow.tail, &names, &drawn.nodes) else {
            match arrow.tail {
                Tail::Node(_) => builder.miss(arrow.span, Form::Diagram, "the arrow's tail names no state"),
                _ if drawn.arrows.iter().filter(|other| !matches!(other.tail, Tail::Node(_))).count()
                    == 1 =>
                {
                    builder.initials.push((name.clone(), arrow.span))
                }
                _ => builder.miss(arrow.span, Form::Diagram, "the arrow's tail could not be traced"),
            }
            continue;
        };
        let choice = *choices.entry(arrow.trunk).or_insert(scope);
        if let Some(title) = example {
            scope = builder.tree.under(scope, vec![title], Meaning::Doubt(Reason::NotARule));
        }
        let target =
            builder.tree.add(drawn.nodes[arrow.head].clone(), Meaning::Target(vec![name.clone().into()]));
        let scopes = labelled(builder, arrow, scope, name, span);
        if scopes.is_empty() {
            builder.miss(arrow.span, Form::Diagram, "the arrow has no label that names an event");
        }
        for scope in scopes {
            builder.clause(Clause {
                scope,
                target,
                form: Form::Diagram,
                span: arrow.span,
                paragraph: None,
                unit,
                choice,
            });
        }
    }
}

/// One scope for each event of an arrow. Labels further along a fork are guards.
fn labelled(builder: &mut Builder, arrow: &Arrow, source: ScopeId, head: &str, figure: Span) -> Vec<ScopeId> {
    let mut groups = arrow
        .labels
        .iter()
        .map(|labels| readings(builder, labels))
        .filter(|group| !group.is_empty())
        .collect::<Vec<_>>()
        .into_iter();
    let Some(first) = groups.next() else { return Vec::new() };
    let later: Vec<Reading> = groups.flatten().collect();
    let several = first.len() > 1 && !first.iter().all(|reading| reading.marked);
    let mut scopes = Vec::new();
    for reading in &first {
        // "-/Send X" waits for nothing: the sending is the event.
        let spontaneous = reading.event.len() == 1 && reading.event.at(0, "-") && reading.actions.at(1, SEND);
        let words = if spontaneous { &reading.actions[1..] } else { unmarked(&reading.event) };
        let Some(event) = builder.declared(words, figure) else { continue };
        let mut atoms = builder.effects(&reading.actions);
        for next in later.iter().filter(|next| !next.event.is_empty()) {
            atoms.extend(if is_action_line(&next.event) {
                builder.effects(&next.event)
            } else {
                vec![builder.condition(&next.event, Strength::Circumstance)]
            });
        }
        let leads_elsewhere = |at: usize| {
            let found = move_at(&reading.actions, at, &builder.vocabulary);
            matches!(found.and_then(|found| found.to), Some(States::Named(names)) if names.iter().all(|name| state_key(name) != state_key(head)))
        };
        let doubt = if !arrow.certain {
            Some(Reason::UncertainLine)
        } else {
            // A second receipt along one line is no guard: it belongs to a line that merges with this one.
            let is_stray = |next: &Reading| !next.certain || next.marked || next.event.at(0, RECEIVE);
            let unsure = several || !reading.certain || later.iter().any(is_stray);
            (unsure || (0..reading.actions.len()).any(leads_elsewhere)).then_some(Reason::UncertainLabel)
        };
        atoms.extend(
            doubt.map(|reason| {
                builder.tree.add(reading.event.spans(&builder.view.body), Meaning::Doubt(reason))
            }),
        );
        let scope = builder.tree.nest(source, vec![event]);
        scopes.push(builder.tree.nest(scope, atoms));
    }
    scopes
}
