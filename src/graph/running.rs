//! Collects the atoms of running text: titles, headings, fields and sentences.

use super::{Atom, AtomId, Graph, Relation, Says};
use crate::grammar::event::{self, Strength, Trigger};
use crate::grammar::headings::{self, Child, Head};
use crate::grammar::matcher::unbracketed;
use crate::grammar::moves::{Outcome, ignoring, left_state, states_nothing, valid_in, waits};
use crate::grammar::phrases::{Column, Opener, SEND};
use crate::grammar::sentence::cause::{Cause, before_move};
use crate::grammar::sentence::{Part, Qualifier, parts};
use crate::grammar::states::States;
use crate::grammar::{Phrase, Survey};
use crate::rule::{Form, Role, Span, limits};
use crate::text::Token;
use crate::text::tokens::sentences;

pub fn add_section(survey: &Survey, graph: &mut Graph, section: usize) {
    Running::new(survey, graph, section).read(section);
}

/// The words that name where a machine goes, kept for a later sentence that leans on them.
#[derive(Clone)]
struct Goal {
    spans: Vec<Span>,
    names: Vec<String>,
}

/// Collects the atoms of one section's running text, in their order.
struct Running<'r, 'a> {
    survey: &'a Survey,
    graph: &'r mut Graph,
    titles: Vec<AtomId>,
    last: Option<AtomId>,
    /// Those of the sentence or the heading that is being read.
    recent: Vec<AtomId>,
    extent: Span,
    /// The last entry such as "A to B:", whose description may name its events.
    entry: Option<Goal>,
    /// Nothing has been said of that entry yet.
    is_undescribed: bool,
    /// The target of the last move, in which the text may go on.
    entered: Option<Goal>,
    /// The states of the last heading.
    defined: Vec<String>,
    /// A paragraph has said in which states the rules after it hold.
    is_confined: bool,
    /// The main clause before.
    clause: Vec<Token<'a>>,
    /// The events that the sentence before names by number.
    numbered: Vec<event::EventPhrase>,
}

impl<'r, 'a> Running<'r, 'a> {
    fn new(survey: &'a Survey, graph: &'r mut Graph, section: usize) -> Self {
        let mut titles = Vec::new();
        let own_title = survey.view.tokens(&[survey.sections.0[section].title]);
        let titled = headings::titled_states(&own_title, &survey.vocabulary)
            .map_or(Vec::new(), |states| states.names().to_vec());
        for title in survey.sections.lineage(section).map(|outer| survey.sections.0[outer].title) {
            let tokens = survey.view.tokens(&[title]);
            match headings::titled_states(&tokens, &survey.vocabulary) {
                Some(states) => titles.push(graph.add(vec![title], title, Form::Prose, Says::Source(states))),
                None => titles.extend(
                    survey
                        .titled_trigger(&tokens)
                        .map(|trigger| graph.add_trigger(trigger, title, Form::Prose)),
                ),
            }
        }
        Self {
            survey,
            graph,
            titles,
            last: None,
            recent: Vec::new(),
            extent: Span::default(),
            entry: None,
            entered: None,
            defined: titled,
            is_undescribed: false,
            is_confined: false,
            clause: Vec::new(),
            numbered: Vec::new(),
        }
    }

    fn chain(&mut self, id: AtomId) {
        if let Some(last) = self.last.replace(id) {
            self.graph.atoms.add_edge(id, last, Relation::Adjacency);
        }
        self.recent.push(id);
    }

    fn add(&mut self, spans: Vec<Span>, says: Says) {
        let id = self.graph.add(spans, self.extent, Form::Prose, says);
        self.chain(id);
    }

    fn trigger(&mut self, trigger: Option<Trigger>) {
        if let Some(trigger) = trigger.filter(|trigger| trigger.strength > Strength::Circumstance) {
            let id = self.graph.add_trigger(trigger, self.extent, Form::Prose);
            self.chain(id);
        }
    }

    fn condition(&mut self, words: &[Token], opener: Opener) {
        let mut trigger = self.survey.condition(words, opener);
        if event::points_back(words) && !self.numbered.is_empty() {
            trigger.events = self
                .numbered
                .iter()
                .flat_map(|phrase| self.survey.expanded(phrase.clone(), words.hull()))
                .collect();
            trigger.strength = Strength::Declared;
        }
        self.trigger(Some(trigger).filter(|_| !words.is_empty()));
    }

    /// Joins each target of the sentence or the heading just read to its other atoms, and starts another.
    fn next(&mut self, extent: Span) {
        let (targets, others): (Vec<AtomId>, Vec<AtomId>) =
            self.recent.drain(..).partition(|&id| self.graph.atom(id).role() == Role::Target);
        for target in targets {
            let mut others = others.clone();
            others.sort_by_key(|&id| self.graph.atom(id).span().distance(self.graph.atom(target).span()));
            others
                .iter()
                .chain(&self.titles)
                .for_each(|&id| _ = self.graph.atoms.add_edge(target, id, Relation::Containment));
        }
        self.extent = extent;
    }

    fn open_entry(&mut self, arc: headings::Arc, tokens: &[Token]) {
        self.add(tokens[arc.from_words].spans(), Says::Source(arc.from));
        if let Some(words) = arc.event.map(|words| unbracketed(&tokens[words])) {
            self.trigger(self.survey.declared(&words, words.hull()));
            self.add(tokens[arc.to_words.clone()].spans(), Says::Target(Outcome::To(arc.to.clone())));
        }
        self.entry = Some(Goal { spans: tokens[arc.to_words].spans(), names: arc.to });
        self.is_undescribed = true;
    }

    /// The first words of an entry's description may be its event.
    fn describe_entry(&mut self, description: &[Token]) {
        if let Some(Goal { spans, names }) = self.entry.clone() {
            self.trigger(self.survey.entry_trigger(description));
            self.add(spans, Says::Target(Outcome::To(names)));
        }
    }

    fn label(&mut self, words: &[Token]) {
        let trigger = self.survey.declared(words, words.hull());
        self.trigger(trigger.map(|trigger| Trigger { strength: Strength::Heading, ..trigger }));
    }

    /// Adds the atoms of an item's head, and returns the sentences after it.
    fn head<'t>(&mut self, tokens: &'t [Token<'a>], child: Option<Child>) -> &'t [Token<'a>] {
        let (survey, vocabulary) = (self.survey, &self.survey.vocabulary);
        match headings::head(tokens, child, vocabulary) {
            Head::Field(Column::Event, value) => {
                // A record may give its next state before its event.
                let early = self.last.filter(|&last| self.graph.atom(last).role() == Role::Target);
                self.trigger(
                    sentences(value)
                        .first()
                        .and_then(|first| survey.declared(&value[first.clone()], value.hull())),
                );
                if let Some(Atom { spans, says: Says::Target(outcome), .. }) =
                    early.map(|last| self.graph.atom(last))
                {
                    self.add(spans.clone(), Says::Target(outcome.clone()));
                }
            }
            Head::Field(column @ (Column::Source | Column::Target), value) => {
                match headings::field_states(value, vocabulary) {
                    Some(states) if column == Column::Source => self.add(value.spans(), Says::Source(states)),
                    Some(States::Named(names)) => self.add(
                        value.spans(),
                        Says::Target(if names.is_empty() { Outcome::Stays } else { Outcome::To(names) }),
                    ),
                    _ => return tokens,
                }
            }
            Head::Field(_, value) => return value,
            Head::Arc(arc) => {
                let description = &tokens[arc.end..];
                self.open_entry(arc, tokens);
                return description;
            }
            Head::States { states, words, event, rest } => {
                self.defined = states.names().to_vec();
                self.add(words.spans(), Says::Source(states));
                self.trigger(event.and_then(|event| survey.declared(event, event.hull())));
                // An event may have the name of a state.
                if event.is_none() && self.is_confined {
                    self.label(words);
                }
                return rest;
            }
            Head::Event(words) => self.trigger(Some(Trigger::plain(words, Strength::Heading))),
            Head::Label { words, rest } => {
                self.label(words);
                return if rest.is_empty() { tokens } else { rest };
            }
            Head::None => return tokens,
        }
        &[]
    }

    fn part(&mut self, tokens: &[Token<'a>], part: &Part) {
        for qualifier in part.qualifiers() {
            match qualifier {
                Qualifier::Place { place, .. } => {
                    self.add(tokens[place.range.clone()].spans(), Says::Source(place.states.clone()))
                }
                Qualifier::Condition { opener, .. } => self.condition(&qualifier.words(tokens), *opener),
                Qualifier::Doubt(..) => {}
            }
        }
        if let Some(place) = left_state(&tokens[part.body.clone()], &self.survey.vocabulary) {
            self.add(tokens[part.body.clone()][place.range].spans(), Says::Source(place.states));
        }
        if let Some(words) = event::reported(&tokens[part.body.clone()]) {
            self.condition(words, Opener::Upon);
        }
        if part.fresh && part.movement.is_none() && event::announces(&tokens[part.body.clone()]) {
            self.condition(&tokens[part.body.clone()], Opener::Upon);
        }
        if let Some(movement) = &part.movement {
            match before_move(tokens, part, movement).cause {
                Some(Cause::Words(words)) => self.condition(&words, Opener::Upon),
                Some(Cause::Earlier) if event::is_happening(&self.clause) || self.clause.has(SEND) => {
                    self.condition(&self.clause.clone(), Opener::Upon)
                }
                _ => {}
            }
            let (words, names) = (
                tokens[movement.range.clone()].spans(),
                movement.to.as_ref().map_or(&[][..], States::names).to_vec(),
            );
            // "This state" is the one that a heading has named last.
            let names = if names.is_empty() && self.entry.is_none() { self.defined.clone() } else { names };
            let entered = self.entry.as_ref().filter(|_| names.is_empty());
            let names = entered.map_or(names, |entry| entry.names.clone());
            movement.from.iter().for_each(|place| {
                self.add(tokens[place.range.clone()].spans(), Says::Source(place.states.clone()))
            });
            self.entered = Some(Goal { spans: words.clone(), names: names.clone() });
            self.add(words, Says::Target(if movement.stays { Outcome::Stays } else { Outcome::To(names) }));
        } else if let Some((events, stay)) = ignoring(tokens, part) {
            self.condition(&events, Opener::Upon);
            self.add(tokens[stay].spans(), Says::Target(Outcome::Stays));
        } else if states_nothing(tokens) {
            self.add(tokens.spans(), Says::Target(Outcome::Stays));
        } else if let Some(Goal { spans, names }) =
            self.entered.take_if(|_| waits(&tokens[part.body.clone()]))
        {
            self.add(spans, Says::Source(States::Named(names)));
        } else if let Some(Goal { spans, names }) =
            self.entry.clone().filter(|_| part.qualifiers().next().is_some())
        {
            self.add(spans, Says::Target(Outcome::To(names)));
        }
        self.clause = tokens[part.body.clone()].to_vec();
    }

    fn read(mut self, section: usize) {
        if let Some(arc) = self.survey.titled_arc(section) {
            let title = self.survey.sections.0[section].title;
            self.next(title);
            self.open_entry(arc, &self.survey.view.tokens(&[title]));
        }
        let items = self.survey.items(section);
        let running = &self.survey.yields()[section];
        let end = (0..items.len()).rfind(|&at| running.may_govern(at)).map_or(0, |last| last + 1);
        for (at, item) in items.iter().enumerate().take(end) {
            let tokens = headings::without_comments(self.survey.view.tokens(&[item.span]));
            self.next(item.span);
            self.is_confined |= valid_in(&tokens, &self.survey.vocabulary).is_some();
            let rest = self.head(&tokens, Child::of(&self.survey.view, &items, at));
            if !rest.is_empty() && std::mem::take(&mut self.is_undescribed) {
                self.describe_entry(rest);
            }
            if !running.may_govern(at) && rest.ends(".") {
                continue;
            }
            for sentence in sentences(rest)
                .into_iter()
                .map(|range| &rest[range])
                .filter(|sentence| sentence.len() <= limits::SENTENCE_TOKENS)
            {
                self.next(sentence.hull());
                parts(sentence, &self.survey.vocabulary).iter().for_each(|part| self.part(sentence, part));
                self.numbered = event::numbered(sentence);
            }
        }
        self.next(Span::default());
    }
}
