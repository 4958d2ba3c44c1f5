//! Walks the paragraphs, lists, records and pseudocode of each section, nesting scopes as they nest.

use super::paragraph::{Cursor, Reader, Setting, source_of};
use super::{Builder, headings};
use crate::graph::grammar::events;
use crate::graph::grammar::lexicon::*;
use crate::graph::grammar::moves::move_at;
use crate::graph::grammar::states::States;
use crate::graph::grammar::tokens::{Phrase, Token, sentences, trim};
use crate::graph::tree::*;
use crate::layout::outline::{self, Item};
use crate::rule::{Form, Reason, Span, limits};
use std::ops::Range;

/// How many paragraphs back an "otherwise" may look for its "if".
const ELSE_REACH: usize = 3;

/// The items at one depth, under one parent.
struct Depth {
    /// The parent's rank. Items that rank higher are its children.
    rank: usize,
    /// What the parent lends.
    inherited: ScopeId,
    /// That, with the heading or the record that earlier siblings opened.
    scope: ScopeId,
    form: Form,
    described: Option<AtomId>,
    /// State headings that no body has followed yet.
    stacked: Vec<AtomId>,
    siblings: Vec<Cursor>,
}

impl Depth {
    fn new(rank: usize, scope: ScopeId, form: Form, described: Option<AtomId>) -> Self {
        Self { rank, inherited: scope, scope, form, described, stacked: Vec::new(), siblings: Vec::new() }
    }
}

/// The fields of the record that is open. They align at their colons, so indentation does not nest them.
#[derive(Default)]
struct Record {
    state: Option<ScopeId>,
    event: Option<ScopeId>,
    start: usize,
}

struct Walk<'b, 'a> {
    builder: &'b mut Builder<'a>,
    unit: usize,
    depths: Vec<Depth>,
    record: Record,
    /// Where the first paragraph of a field left off, for the paragraphs that hang under it.
    carried: Option<Cursor>,
}

/// A bullet nests under a paragraph that has the same indentation.
fn rank(item: &Item) -> usize {
    2 * item.indent + 1 + usize::from(!item.marker.is_empty())
}

/// Pseudocode without what follows `/*` or `//`.
fn without_comments(mut tokens: Vec<Token>) -> Vec<Token> {
    let opens = |pair: &[Token]| {
        pair[0].text == "/"
            && pair[0].spaced
            && !pair[1].spaced
            && (pair[1].text == "*" || pair[1].text == "/")
    };
    tokens.truncate(tokens.windows(2).position(opens).unwrap_or(tokens.len()));
    tokens
}

pub fn read(builder: &mut Builder, cued: &[bool], drawn: &[Vec<Range<usize>>]) {
    let (view, sections) = (builder.view, builder.sections);
    let mut items: Vec<Vec<Item>> = vec![Vec::new(); cued.len()];
    let laid_out = |index: usize| {
        let lines = &sections.0[index].lines;
        let mut start = lines.start + usize::from(index > 0);
        let gaps = drawn[index].iter().cloned().chain(std::iter::once(lines.end..lines.end));
        gaps.flat_map(|gap| outline::items(view, std::mem::replace(&mut start, gap.end)..gap.start))
            .collect::<Vec<_>>()
    };
    for index in (0..cued.len()).filter(|&index| cued[index]) {
        items[index] = laid_out(index);
        items[index].iter().for_each(|item| discover_in_field(builder, item.span));
    }
    if builder.vocabulary.len() < 2 {
        return;
    }
    // For each section: what it lends its subsections, and what it lends its own text.
    let (mut scopes, mut own_scopes) = (Vec::<ScopeId>::new(), Vec::new());
    for (index, section) in sections.0.iter().enumerate() {
        let scope = titled(builder, section.parent.map_or(ROOT, |parent| scopes[parent]), section.title);
        // A title's event is that of its own text. Subsections go on to other things.
        let is_event = builder.tree.strongest(scope).is_some();
        scopes.push(if is_event { section.parent.map_or(ROOT, |parent| scopes[parent]) } else { scope });
        if !cued[index] && !builder.tree.sources(scope).is_empty() {
            items[index] = laid_out(index);
        }
        own_scopes.push(scope);
    }
    let finder = builder.vocabulary.finder();
    let names_state =
        |item: &&Item| finder.as_ref().is_none_or(|finder| finder.is_match(item.span.of(&view.body)));
    let best = |items: &Vec<Item>| {
        let mut yields = items.iter().filter(names_state).map(|item| yield_of(builder, item));
        yields
            .try_fold(Yield::Nothing, |best, next| (next != Yield::Transition).then_some(best.max(next)))
            .unwrap_or(Yield::Transition)
    };
    let yields: Vec<Yield> = items.iter().map(best).collect();
    if builder.tree.clauses.is_empty() && !yields.contains(&Yield::Transition) {
        return;
    }
    for (index, (section, scope)) in sections.0.iter().zip(own_scopes).enumerate() {
        if yields[index] != Yield::Nothing {
            let unit = builder.unit(Form::Prose, section.span, None);
            let mut walk = Walk {
                builder,
                unit,
                depths: vec![Depth::new(0, scope, Form::Prose, None)],
                record: Record::default(),
                carried: None,
            };
            for (at, item) in items[index].iter().enumerate() {
                walk.item(item, items[index].get(at + 1));
            }
        }
    }
}

/// What an item has to give. A section in which none has anything is not parsed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Yield {
    Nothing,
    /// It may define a state or call one initial, which matters only if there is a machine.
    Definition,
    Transition,
}

fn yield_of(builder: &Builder, item: &Item) -> Yield {
    let (tokens, vocabulary) = (builder.tokens(&[item.span]), &builder.vocabulary);
    let label = headings::label(&tokens);
    let moves = |at: usize| {
        tokens[at].is("entered|reached|ignored") && tokens.has(STATE)
            || move_at(&tokens, at, vocabulary).is_some()
    };
    if label.and_then(headings::column) == Some(Column::Target)
        || (0..tokens.len()).any(moves)
        || headings::arc(&tokens, vocabulary).is_some()
    {
        Yield::Transition
    } else if tokens.has("initial|initially|starts|start|initialized")
        || (label.is_some() || tokens.len() <= 12)
            && headings::only_states(label.unwrap_or(&tokens), vocabulary).is_some()
    {
        Yield::Definition
    } else {
        Yield::Nothing
    }
}

/// Learns the states that the fields of records name.
fn discover_in_field(builder: &mut Builder, item: Span) {
    let text = item.of(&builder.view.body);
    if item.len() > 80
        || !text
            .split_once(':')
            .is_some_and(|(label, _)| label.len() < 20 && label.to_ascii_lowercase().contains("state"))
    {
        return;
    }
    let tokens = builder.tokens(&[item]);
    let Some(label) = headings::label(&tokens) else { return };
    let value = &tokens[label.len() + 1..];
    if matches!(headings::column(label), Some(Column::Source | Column::Target))
        && value.after_any(0, NO_CHANGE).is_none()
    {
        let pieces = value.split(|token| token.is(",|or")).filter(|piece| {
            piece.iter().all(|token| token.is_marked() || !token.is_word()) && !piece.has("any|all")
        });
        for name in pieces.filter_map(headings::state_name) {
            builder.vocabulary.add(&name);
        }
    }
}

/// The scope that a section's title opens.
fn titled(builder: &mut Builder, parent: ScopeId, title: Span) -> ScopeId {
    let tokens = builder.tokens(&[title]);
    if tokens.has(EXAMPLE_TITLES) || tokens.after(0, "changes|differences from|since|to|between").is_some() {
        builder.tree.under(parent, vec![title], Meaning::Doubt(Reason::NotARule))
    } else if let Some(states) = headings::titled_states(&tokens, &builder.vocabulary) {
        define(builder, &states, title);
        builder.tree.under(parent, vec![title], Meaning::Source(source_of(states)))
    } else if let Some(event) = headings::titled_event(&tokens) {
        let atom = builder.condition(&tokens[event], Strength::Heading);
        builder.tree.nest(parent, vec![atom])
    } else {
        parent
    }
}

fn define(builder: &mut Builder, states: &States, span: Span) {
    if let States::Named(names) = states {
        builder
            .definitions
            .extend(names.iter().filter(|_| names.len() == 1).map(|name| (name.clone(), span)));
    }
}

impl Walk<'_, '_> {
    fn depth(&mut self) -> &mut Depth {
        self.depths.last_mut().expect("the section's own depth is never closed")
    }

    fn item(&mut self, item: &Item, next: Option<&Item>) {
        while self.depth().rank >= rank(item) {
            self.depths.pop();
        }
        let tokens = without_comments(self.builder.tokens(&[item.span]));
        if tokens.is_empty() {
            return;
        }
        let has_children = next.is_some_and(|next| rank(next) > rank(item));
        let label = headings::label(&tokens);
        let is_heading = |label: &&[Token]| headings::only_states(label, &self.builder.vocabulary).is_some();
        let field = label
            .filter(|label| !is_heading(label))
            .and_then(headings::column)
            .filter(|_| !tokens.at(0, "to|from|next|response|request|reason|cause") || tokens.at(1, "state"));
        let (scope, form, described) = match field.and_then(|field| self.field(field, &tokens, item)) {
            Some(scope) => (scope, Form::List, None),
            None => self
                .heading(&tokens, item, has_children)
                .unwrap_or_else(|| self.paragraph(&tokens, item, has_children)),
        };
        let too_deep = self.depths.len() == limits::NESTING;
        let past_limit =
            || Meaning::Doubt(Reason::PastLimit { limit: format!("{} nested scopes", limits::NESTING) });
        let scope =
            if too_deep { self.builder.tree.under(scope, vec![item.span], past_limit()) } else { scope };
        if self.depths.len() <= limits::NESTING {
            let siblings = self.carried.take().into_iter().collect();
            self.depths.push(Depth { siblings, ..Depth::new(rank(item), scope, form, described) });
        }
    }

    /// Reads some words as sentences, and returns the cursor that they leave.
    fn sentences(&mut self, mut cursor: Cursor, tokens: &[Token], setting: Setting) -> Cursor {
        Reader { builder: self.builder, cursor: &mut cursor, setting, named: None, numbered: None }
            .read(tokens);
        cursor
    }

    fn setting(&mut self, item: &Item, form: Form) -> Setting {
        Setting { unit: self.unit, form, paragraph: item.span, described: self.depth().described }
    }

    /// One field of a record. Returns the scope of what follows it.
    fn field(&mut self, field: Column, tokens: &[Token], item: &Item) -> Option<ScopeId> {
        let value = &tokens[headings::label(tokens)?.len() + 1..];
        let inherited = self.depth().inherited;
        let spans = self.builder.spans(value);
        let scope = match field {
            Column::Source => {
                let any = (value.len() == 1 && value.has("any|all")).then(|| States::AnyBut(Vec::new()));
                let source = headings::only_states(value, &self.builder.vocabulary)
                    .or(any)
                    .map_or(Source::Unsaid, source_of);
                let scope = self.builder.tree.under(
                    self.depths[0].inherited,
                    if value.is_empty() { vec![item.span] } else { spans },
                    Meaning::Source(source),
                );
                self.record = Record { state: Some(scope), event: None, start: item.span.start };
                scope
            }
            Column::Event => {
                let first = sentences(value).into_iter().next().map_or(value, |range| &value[range]);
                let trigger = self.builder.declared(first, item.span)?;
                let start = if self.record.event.is_none() && self.record.state.is_some() {
                    self.record.start
                } else {
                    item.span.start
                };
                let outer = if self.record.event.is_some() { self.depths[0].inherited } else { inherited };
                let scope = self.builder.tree.nest(self.record.state.unwrap_or(outer), vec![trigger]);
                self.record = Record { state: self.record.state, event: Some(scope), start };
                scope
            }
            Column::Guard if !value.is_empty() => {
                let guard = self.builder.condition(trim(value, "", "."), Strength::Condition);
                *self.record.event.insert(self.builder.tree.nest(self.record.event?, vec![guard]))
            }
            Column::Target => {
                let scope = self.record.event?;
                let names = match headings::only_states(value, &self.builder.vocabulary) {
                    Some(States::Named(names)) => Some(names.into_iter().map(Name::from).collect()),
                    _ => value
                        .after_any(0, NO_CHANGE)
                        .filter(|&end| end + 1 >= value.len())
                        .map(|_| Vec::new()),
                };
                if let Some(names) = names {
                    let target = self.builder.tree.add(spans, Meaning::Target(names));
                    let span = Span::new(self.record.start, item.span.end);
                    self.list_clause(scope, target, span);
                }
                scope
            }
            Column::Action | Column::Guard => self.record.event?,
        };
        // What follows a field belongs to its record, however it is indented.
        self.depths.truncate(1);
        let inherited = self.depths[0].inherited;
        self.depths[0] = Depth { scope, ..Depth::new(0, inherited, Form::List, None) };
        if field == Column::Action {
            let setting = self.setting(item, Form::List);
            let cursor = self.sentences(Cursor::new(scope), value, setting);
            self.carried = Some(cursor.clone());
            return Some(if value.last().is_some_and(|last| last.is(":")) { cursor.scope() } else { scope });
        }
        Some(scope)
    }

    /// An item that names states, an event or a transition for what follows it.
    fn heading(
        &mut self,
        tokens: &[Token],
        item: &Item,
        has_children: bool,
    ) -> Option<(ScopeId, Form, Option<AtomId>)> {
        let (inherited, form) = (self.depth().inherited, self.depth().form);
        let in_entry = self.depth().described.is_some();
        let vocabulary = &self.builder.vocabulary;
        if let Some(arc) = headings::arc(tokens, vocabulary) {
            let source = Meaning::Source(source_of(arc.from.0));
            let scope = self.builder.tree.under(inherited, self.builder.spans(&tokens[arc.from.1]), source);
            let names = arc.to.0.into_iter().map(Name::from).collect();
            let target = self
                .builder
                .tree
                .add(self.builder.spans(trim(&tokens[arc.to.1], "", ":")), Meaning::Target(names));
            let setting = Setting { described: Some(target), ..self.setting(item, Form::List) };
            self.describe(scope, &tokens[arc.end..], setting, has_children);
            return Some((scope, Form::List, Some(target)));
        }
        let label = headings::label(tokens);
        let words = trim(label.unwrap_or(tokens), "case", "");
        let is_sentence = label.is_none() && tokens.at(tokens.len() - 1, ".|,");
        if let Some(states) =
            headings::only_states(words, vocabulary).filter(|_| !is_sentence && !in_entry && words.len() < 24)
        {
            let span = Span::hull(words.iter().map(|token| token.span))?;
            define(self.builder, &states, span);
            let atom = self.builder.tree.add(vec![span], Meaning::Source(source_of(states)));
            let rest = &tokens[label.map_or(tokens.len(), |label| label.len() + 1)..];
            let mut stacked = std::mem::take(&mut self.depth().stacked);
            stacked.push(atom);
            let scope = self.builder.tree.nest(inherited, stacked.clone());
            let bodiless = rest.is_empty() && !has_children;
            let depth = self.depth();
            // A heading without an indented body governs the paragraphs after it, if it says that it is a state.
            depth.scope =
                if bodiless && words.has(STATE) && item.marker.is_empty() { scope } else { inherited };
            depth.stacked = if bodiless { stacked } else { Vec::new() };
            depth.siblings.clear();
            let setting = self.setting(item, form);
            self.sentences(Cursor::new(scope), rest, setting);
            return Some((scope, form, None));
        }
        let event = headings::titled_event(tokens).filter(|_| has_children)?;
        let atom = self.builder.condition(&tokens[event], Strength::Heading);
        let depth = self.depth();
        let parent = depth.scope;
        depth.stacked.clear();
        depth.siblings.clear();
        Some((self.builder.tree.nest(parent, vec![atom]), form, None))
    }

    /// The description of an entry such as "A to B:". One short sentence is the event itself.
    fn describe(&mut self, scope: ScopeId, tokens: &[Token], setting: Setting, has_children: bool) {
        let before = self.builder.tree.clauses.len();
        self.sentences(Cursor::new(scope), tokens, setting);
        let (Some(target), true) = (setting.described, before == self.builder.tree.clauses.len()) else {
            return;
        };
        let first = sentences(tokens).into_iter().next().map_or(tokens, |range| &tokens[range]);
        if first.len() <= 24 && events::is_happening(first) && !first.has("this|transition|must|should|may") {
            let span = setting.paragraph;
            let Some(trigger) = self.builder.declared(trim(first, "the|a|an", ""), span) else { return };
            let scope = self.builder.tree.nest(scope, vec![trigger]);
            self.list_clause(scope, target, span);
        } else if !has_children {
            self.builder.miss(setting.paragraph, Form::List, "the entry names no event");
        }
    }

    fn list_clause(&mut self, scope: ScopeId, target: AtomId, span: Span) {
        let (form, unit) = (Form::List, self.unit);
        self.builder.clause(Clause { scope, target, form, span, paragraph: None, unit, choice: scope });
    }

    /// A label or a title under a state, which names the event that its body handles.
    fn event_label(&mut self, tokens: &[Token], has_children: bool) -> Option<(AtomId, usize)> {
        let (scope, described) = (self.depth().scope, self.depth().described);
        let label = headings::label(tokens).filter(|label| label.len() + 1 < tokens.len());
        let words =
            label.or((has_children && !tokens.at(tokens.len() - 1, ".|:|,|;|then|{")).then_some(tokens))?;
        let plain = words.has(PLAIN_LABELS)
            || words.has(MODALS)
            || words.has(ELSE)
            || words.has(ORDINALS)
            || OPENERS.iter().any(|(pattern, _)| words.after(0, pattern).is_some());
        let end = (words.len() + 1).min(tokens.len());
        if plain || !words[0].is_marked() {
            None
        } else if described.is_some() {
            (words.len() <= 2).then(|| {
                (self.builder.tree.add(self.builder.spans(words), Meaning::Participant(words.render())), end)
            })
        } else {
            let under_state =
                !self.builder.tree.sources(scope).is_empty() && self.builder.tree.strongest(scope).is_none();
            let atom = (under_state && words.len() <= 40)
                .then(|| self.builder.declared(words, words[0].span))
                .flatten()?;
            if let Meaning::Trigger { strength, .. } = &mut self.builder.tree.atoms[atom.0].meaning {
                *strength = Strength::Heading;
            }
            Some((atom, end))
        }
    }

    fn paragraph(
        &mut self,
        tokens: &[Token],
        item: &Item,
        has_children: bool,
    ) -> (ScopeId, Form, Option<AtomId>) {
        let (mut base, mut tokens) = (self.depth().scope, tokens);
        if let Some((atom, end)) = self.event_label(tokens, has_children) {
            (base, tokens) = (self.builder.tree.nest(base, vec![atom]), &tokens[end..]);
        }
        let tree = &self.builder.tree;
        let depth = self.depths.last_mut().expect("the section's own depth is never closed");
        depth.stacked.clear();
        let first = tokens.skip(0, "}|and");
        let negates = tokens.at(first, ELSE) || tokens.after(first, "if not ,").is_some();
        let mut recent = depth.siblings.iter().rev().take(ELSE_REACH);
        let resumed = match depth.siblings.last() {
            _ if negates => recent.find(|cursor| cursor.awaits_else()),
            Some(last)
                if tokens.at(0, "then")
                    || tokens.after_any(0, ANAPHORS).is_some()
                    || last.is_opposed_by(tree, tokens) =>
            {
                Some(last)
            }
            _ => None,
        };
        let cursor = resumed.cloned().unwrap_or_else(|| Cursor::new(base));
        let is_code = tokens.has(":=|==")
            || tokens.at(first, "if|else") && tokens.at(tokens.len() - 1, "then|{")
            || tokens.after(tokens.len().saturating_sub(2), "then :").is_some() && !item.marker.is_empty();
        let form = match depth.form {
            Form::Prose if is_code => Form::Pseudocode,
            form => form,
        };
        let setting = self.setting(item, form);
        let cursor = self.sentences(cursor, tokens, setting);
        // Children stand under a paragraph's conditions if it leads into them, or opens with all of them.
        let first_stop = sentences(tokens).first().map_or(0, |range| tokens[range.end - 1].span.end);
        let leads_in = tokens.last().is_none_or(|last| !last.is(".")) || cursor.opened_by(first_stop);
        let scope = if leads_in { cursor.scope() } else { cursor.topic() };
        let closes_block = tokens.at(0, "endif|endwhile|end");
        let depth = self.depth();
        if closes_block {
            depth.siblings.clear()
        } else {
            depth.siblings.push(cursor)
        }
        (scope, form, depth.described)
    }
}
