//! What an edge says of its event, in the terms in which edges are compared.

use super::Glossary;
use crate::grammar::event::Wording;
use crate::grammar::messages;
use crate::rule::guard::{denied, is_check};
use crate::rule::{Edge, Form, Lines};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A guard with more words than this may have those of another event by chance.
const NARROWING_WORDS: usize = 6;

/// Text in which one event has one wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passage<'e> {
    /// The tables, or the figures, of one section.
    Drawn(Form, Option<&'e str>),
    /// All the text of one form.
    Written(Option<Form>),
    /// One clause, which may name several events.
    Clause(Lines),
}

pub struct Said<'e> {
    pub edge: &'e Edge,
    pub event: Rc<Wording>,
    pub definition: Option<Rc<Wording>>,
}

impl<'e> Said<'e> {
    pub fn all(edges: &'e [Edge], glossary: &dyn Glossary) -> Vec<Self> {
        let mut known: FxHashMap<&str, Self> = FxHashMap::default();
        let said = |edge: &'e Edge| {
            let first = known.entry(&edge.transition.event).or_insert_with(|| Self {
                edge,
                event: Rc::new(Wording::new(messages::without_kind(&edge.transition.event))),
                definition: glossary
                    .event(edge)
                    .map(|words| Rc::new(Wording::new(&messages::untied(&words)))),
            });
            Self { edge, event: first.event.clone(), definition: first.definition.clone() }
        };
        edges.iter().map(said).collect()
    }

    pub fn passage(&self) -> Passage<'e> {
        let at = self.edge.occurrence.as_ref();
        match at.and_then(|at| at.form) {
            Some(form @ (Form::Table | Form::Diagram)) => {
                Passage::Drawn(form, at.and_then(|at| at.section.as_deref()))
            }
            form => Passage::Written(form),
        }
    }

    /// The place in which another wording is another event.
    pub fn listing(&self) -> Option<Passage<'e>> {
        match self.passage() {
            drawn @ Passage::Drawn(..) => Some(drawn),
            _ => self.edge.occurrence.as_ref().map(|at| Passage::Clause(at.lines)),
        }
    }

    /// Its words without their case, unless they are a name in capitals.
    pub fn spelling(&self) -> String {
        let event = &self.edge.transition.event;
        if event.contains(char::is_lowercase) { event.to_lowercase() } else { event.clone() }
    }

    /// What it shares with all that have the same words.
    pub fn key(&self) -> String {
        self.event.untimed_key()
    }

    pub fn has_same_words(&self, other: &Self) -> bool {
        let (ours, theirs) = (&*self.event, &*other.event);
        let are_two_entries = matches!((&self.definition, &other.definition), (Some(a), Some(b)) if a != b);
        let mean_each_other =
            || ours.means(theirs, &[]) && theirs.means(ours, &[]) && ours.size() == theirs.size();
        let are_alike = ours.is_of_a_kind_with(theirs) && ours.denies_alike(theirs);
        !are_two_entries && are_alike && (ours.has_same_words(theirs) || mean_each_other())
    }

    /// Whether its definition is another's wording.
    pub fn defines(&self, other: &Self) -> bool {
        self.definition.as_ref().is_some_and(|definition| {
            definition.is_of_a_kind_with(&other.event)
                && definition.is_within(&[&other.event])
                && other.event.is_within(&[definition])
        })
    }

    fn affirmed_guards(&self) -> impl Iterator<Item = &String> {
        self.edge.transition.guard.iter().filter(|guard| denied(guard).is_none() && !is_check(guard))
    }

    /// Whether one of its guards makes its event that of another, as "it is red" makes "KEY" a "red KEY".
    pub fn is_narrowed_to(&self, finer: &Self) -> bool {
        let is_wider = self.event.is_within(&[&finer.event])
            && self.event.meets_head_of(&finer.event)
            && self.event.is_of_a_kind_with(&finer.event)
            && !finer.event.is_within(&[&self.event]);
        self.affirmed_guards().any(|guard| match messages::said_of_that(guard) {
            Some(told) => {
                let told = Wording::new(told);
                told.is_within(&[&finer.event]) && finer.event.is_within(&[&told])
            }
            None => {
                let guard = Wording::new(guard);
                is_wider && guard.size() <= NARROWING_WORDS && finer.event.is_within(&[&self.event, &guard])
            }
        })
    }
}
