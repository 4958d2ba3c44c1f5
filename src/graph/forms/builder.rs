//! What the forms share while they build one tree: the vocabulary, the catalogs, and typed expansion.

use crate::graph::catalog::{Catalog, Entry, Topic, is_numeric};
use crate::graph::citations;
use crate::graph::grammar::effects;
use crate::graph::grammar::events::{self, EventPhrase};
use crate::graph::grammar::states::{Vocabulary, state_key};
use crate::graph::grammar::tokens::{Phrase, Token, tokenize};
use crate::graph::tree::*;
use crate::layout::{Sections, Text, View};
use crate::rule::{Form, Reason, Role, Span, limits};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::sync::Arc;

pub struct Builder<'a> {
    pub view: &'a View,
    pub sections: &'a Sections,
    pub vocabulary: Vocabulary,
    pub tree: Tree,
    pub unread: Vec<Unread>,
    /// The states that headings define, in the order of the text.
    pub definitions: Vec<(String, Span)>,
    /// The states that the text calls initial.
    pub initials: Vec<(String, Span)>,
    cited: &'a [Arc<Text>],
    catalog: OnceCell<Catalog>,
    references: FxHashMap<(Span, Role), AtomId>,
    uses_numbered_events: bool,
}

impl<'a> Builder<'a> {
    pub fn new(view: &'a View, sections: &'a Sections, cited: &'a [Arc<Text>]) -> Self {
        Self {
            view,
            sections,
            cited,
            vocabulary: Vocabulary::default(),
            tree: Tree::default(),
            unread: Vec::new(),
            definitions: Vec::new(),
            initials: Vec::new(),
            catalog: OnceCell::new(),
            references: FxHashMap::default(),
            uses_numbered_events: false,
        }
    }

    pub fn tokens(&self, pieces: &[Span]) -> Vec<Token<'a>> {
        tokenize(&self.view.body, pieces)
    }

    pub fn spans(&self, tokens: &[Token]) -> Vec<Span> {
        tokens.spans(&self.view.body)
    }

    fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| Catalog::new(self.view, self.sections))
    }

    /// The one atom for a definition, however many clauses rely on it.
    pub fn reference(&mut self, spans: Vec<Span>, role: Role) -> AtomId {
        let key = (Span::hull(spans.iter().copied()).unwrap_or_default(), role);
        *self.references.entry(key).or_insert_with(|| self.tree.add(spans, Meaning::Reference(role)))
    }

    pub fn entry(&self, key: &str, topic: Topic, user: Span) -> Option<Entry> {
        self.catalog().find(key, topic, user, self.sections).cloned()
    }

    /// The name that a catalog gives to a key, with the entry as an atom.
    pub fn define(&mut self, key: &str, topic: Topic, user: Span) -> Option<Name> {
        let entry = self.entry(key, topic, user)?;
        Some(Name {
            text: entry.label(self.view)?,
            via: vec![self.reference(vec![entry.span], Role::Catalog)],
        })
    }

    /// Every event of the document's numbered catalog, if it has no gap.
    pub fn all_events(&mut self) -> Option<Vec<Name>> {
        let entries: Vec<Entry> = self.catalog().complete_events()?.into_iter().cloned().collect();
        let name = |entry: Entry| {
            Some(Name {
                text: entry.label(self.view)?,
                via: vec![self.reference(vec![entry.span], Role::Catalog)],
            })
        };
        entries.into_iter().map(name).collect()
    }

    pub fn numbered_event_names(&self) -> Vec<String> {
        let entries = self.uses_numbered_events.then(|| self.catalog().complete_events()).flatten();
        entries.into_iter().flatten().filter_map(|entry| entry.label(self.view)).collect()
    }

    /// A numbered event that the user's section takes from the one cited RFC that defines it.
    fn define_in_cited(&mut self, key: &str, user: Span) -> Option<Name> {
        self.cited.first()?;
        let references = citations::bibliography(self.view, self.sections);
        let mut cited =
            citations::cited_in(self.view, self.sections.0[self.sections.at(user.start)].span, &references);
        cited.sort_by_key(|(at, reference)| (reference.rfc, at.distance(user)));
        cited.dedup_by_key(|(_, reference)| reference.rfc);
        let mut found = cited.into_iter().filter_map(|(at, reference)| {
            let text = self.cited.iter().find(|text| text.document.number == Some(reference.rfc))?;
            let catalog = Catalog::new(&text.view, &Sections::new(&text.view));
            let entry = catalog.complete_events()?.into_iter().find(|entry| entry.key == key)?.clone();
            Some((at, reference.entry, text.clone(), entry))
        });
        let (citation, bibliography, text, entry) = found.next().filter(|_| found.next().is_none())?;
        let label = entry.label(&text.view)?;
        let definition = self.tree.add(vec![entry.span], Meaning::Reference(Role::Catalog));
        self.tree.atoms[definition.0].foreign = Some(text);
        let via = vec![
            self.reference(vec![citation], Role::Citation),
            self.reference(vec![bibliography], Role::Bibliography),
            definition,
        ];
        Some(Name { text: label, via })
    }

    fn keyed_event(&mut self, key: &str, user: Span) -> Event {
        self.uses_numbered_events = true;
        match self.define(key, Topic::Events, user).or_else(|| self.define_in_cited(key, user)) {
            Some(Name { text, via }) => Event::Named { label: text, alias: None, guard: Vec::new(), via },
            None => {
                let label = format!("event {key}");
                Event::Unresolved { reason: Reason::IncompleteCatalog { reference: label.clone() }, label }
            }
        }
    }

    pub fn event(&mut self, phrase: EventPhrase, user: Span) -> Event {
        match phrase {
            EventPhrase::Words { label, guard } => {
                Event::Named { label, alias: None, guard, via: Vec::new() }
            }
            EventPhrase::Number(number) => self.keyed_event(&number.to_string(), user),
            EventPhrase::Other => Event::Other,
            EventPhrase::TooMany => {
                let reason = Reason::PastLimit { limit: format!("{} values in a range", limits::RANGE) };
                Event::Unresolved { label: "a range of events".into(), reason }
            }
        }
    }

    /// Reads an event's abbreviation through its legend.
    fn spell_out(&mut self, event: Event, user: Span) -> Event {
        let Event::Named { label, guard, via, .. } = &event else { return event };
        let (verb, key) =
            label.rsplit_once(' ').map_or((None, label.as_str()), |(verb, key)| (Some(verb), key));
        let digits = key.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let is_code = verb.is_none() && key.len() <= 4 && key.len() - digits.len() <= 2 && is_numeric(digits)
            || key.len() == 1 && verb.is_none();
        let is_short = key.len() <= if verb.is_some() { 2 } else { 4 }
            && key == key.to_uppercase()
            && verb.is_none_or(|verb| !verb.contains(' ') && verb == verb.to_lowercase());
        if !via.is_empty() || !is_code && !is_short {
            return event;
        }
        match (self.define(key, Topic::Events, user), verb) {
            (Some(Name { text, via }), Some(verb)) => {
                let name = text.split(" (").next().unwrap_or_default();
                Event::Named {
                    label: format!("{verb} {name}"),
                    alias: Some(label.clone()),
                    guard: guard.clone(),
                    via,
                }
            }
            (Some(Name { text, via }), None) if is_code => {
                Event::Named { label: text, alias: Some(label.clone()), guard: guard.clone(), via }
            }
            (Some(Name { text, via }), None) => {
                Event::Named { label: label.clone(), alias: Some(text), guard: guard.clone(), via }
            }
            (None, _) if is_code => Event::Unresolved {
                label: format!("event {key}"),
                reason: Reason::IncompleteCatalog { reference: key.into() },
            },
            (None, _) => event,
        }
    }

    /// The trigger that a cell, a field or a label declares. `user` is the table or figure around it.
    pub fn declared(&mut self, tokens: &[Token], user: Span) -> Option<AtomId> {
        let bare = crate::graph::grammar::tokens::trim(tokens, "(|[", ")|]|.");
        let is_key = |token: &Token| token.is(",") || is_numeric(&token.text);
        let events: Vec<Event> = if !bare.is_empty() && bare.iter().all(is_key) {
            bare.iter().filter(|token| token.is_word()).map(|key| self.keyed_event(&key.text, user)).collect()
        } else if tokens.len() > limits::SENTENCE_TOKENS || tokens.iter().any(|token| token.text == "|") {
            return None;
        } else {
            let events: Vec<Event> =
                events::of_cell(tokens).into_iter().map(|phrase| self.event(phrase, user)).collect();
            events.into_iter().map(|event| self.spell_out(event, user)).collect()
        };
        let meaning = Meaning::Trigger { strength: Strength::Declared, events, text: tokens.render() };
        tokens.iter().any(Token::is_word).then(|| self.tree.add(self.spans(tokens), meaning))
    }

    /// A condition that is no event unless nothing else is.
    pub fn condition(&mut self, tokens: &[Token], strength: Strength) -> AtomId {
        let event = Event::Named { label: tokens.render(), alias: None, guard: Vec::new(), via: Vec::new() };
        self.tree.add(
            self.spans(tokens),
            Meaning::Trigger { strength, events: vec![event], text: tokens.render() },
        )
    }

    /// The effects that a cell or a label lists.
    pub fn effects(&mut self, tokens: &[Token]) -> Vec<AtomId> {
        let atom = |(effect, text, words): (_, _, &[Token])| {
            self.tree.add(words.spans(&self.view.body), Meaning::Effect(effect, text))
        };
        effects::of_list(tokens).into_iter().map(atom).collect()
    }

    pub fn unit(&mut self, form: Form, span: Span, title: Option<Span>) -> usize {
        let title = title.map_or(String::new(), |title| self.view.words(&[title]));
        self.tree.units.push(Unit {
            form,
            span,
            section: self.sections.at(span.start),
            title,
            states: Vec::new(),
        });
        self.tree.units.len() - 1
    }

    pub fn name_state(&mut self, unit: usize, name: &str, spans: Vec<Span>) {
        self.vocabulary.add(name);
        let (states, key) = (&mut self.tree.units[unit].states, state_key(name));
        if !states.iter().any(|(known, _)| known == name || state_key(known) == key) {
            states.push((name.into(), spans));
        }
    }

    /// Adds a clause, and tells its unit of the states that it names.
    pub fn clause(&mut self, clause: Clause) {
        let tree = &self.tree;
        let of_source = tree.sources(clause.scope).into_iter().flat_map(|(id, source)| {
            let names = if let Source::Named(names) = source { &names[..] } else { &[] };
            names.iter().map(move |name| (name, id))
        });
        let of_target =
            if let Meaning::Target(names) = &tree.atom(clause.target).meaning { &names[..] } else { &[] };
        let named: Vec<_> = of_source
            .chain(of_target.iter().map(|name| (name, clause.target)))
            .map(|(name, id)| (name.text.clone(), tree.atom(id).spans.clone()))
            .collect();
        // A clause without a source, or in doubt, is too weak to add a state to a machine.
        let doubted = tree
            .chain(clause.scope)
            .flatten()
            .any(|&id| matches!(tree.atom(id).meaning, Meaning::Doubt(Reason::NotARule)));
        if !doubted && tree.sources(clause.scope).iter().any(|(_, source)| !matches!(source, Source::Unsaid))
        {
            named.into_iter().for_each(|(name, spans)| self.name_state(clause.unit, &name, spans));
        }
        self.tree.clauses.push(clause);
    }

    pub fn miss(&mut self, span: Span, form: Form, why: &'static str) {
        self.unread.push(Unread { span, form, why });
    }
}
