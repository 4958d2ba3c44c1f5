//! A clause, with the words that govern it and the link by which each does.

use crate::grammar::effects::Effect;
use crate::grammar::event::{Event, Strength, Trigger};
use crate::grammar::moves::Outcome;
use crate::grammar::states::States;
use crate::rule::guard;
use crate::rule::{Form, Level, Link, Reason, Span};
use crate::text::Excerpt;
use std::sync::Arc;

/// Something that governs a clause.
#[derive(Clone, Debug)]
pub struct Linked<T> {
    pub value: T,
    pub link: Link,
    /// How deeply its scope is nested. The outermost has 0.
    pub depth: usize,
    /// The words without which it cannot be read: a legend's entry, or the "if" of an "else".
    pub relies_on: Vec<Vec<Span>>,
}

impl<T> Linked<T> {
    pub fn new(value: T, link: Link) -> Self {
        Self { value, link, depth: 0, relies_on: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub words: Excerpt,
    /// `None` where the text has left the state around it, and does not say for which.
    pub states: Option<States>,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub words: Excerpt,
    pub outcome: Outcome,
}

/// Words that keep every claim about a clause from closing.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub span: Span,
    pub reason: Reason,
}

impl Doubt {
    pub fn unaccounted(words: &Excerpt) -> Self {
        Self { span: words.hull(), reason: Reason::Unaccounted { words: words.text.clone() } }
    }

    /// Whether the words deny that there is a rule, and are not merely unknown.
    pub fn denies(&self) -> bool {
        matches!(self.reason, Reason::NotARule | Reason::Negated | Reason::NotOwner { .. })
    }
}

/// Clauses that share this are the branches of one choice, and so no rivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Cell(Span),
    Trunk { figure: Span, trunk: usize },
    Scope(usize),
}

/// A sentence, a cell or an arrow that says where a machine goes.
#[derive(Clone, Debug)]
pub struct Clause {
    pub form: Form,
    /// The sentence, row or arrow.
    pub extent: Span,
    /// The table, the figure or the section's text that it belongs to.
    pub unit: usize,
    pub choice: Choice,
    pub target: Linked<Target>,
    /// Those of the nearest scope that has any.
    pub sources: Vec<Linked<Source>>,
    /// The outermost first.
    pub triggers: Vec<Linked<Arc<Trigger>>>,
    pub effects: Vec<Linked<Effect>>,
    pub participant: Option<Linked<Excerpt>>,
    pub level: Option<Linked<(Level, Excerpt)>>,
    pub doubts: Vec<Doubt>,
    /// The guards that titles, other sentences and early exits put on it.
    pub remarks: Vec<String>,
}

/// A table, a figure, or the text of one section: what belongs to one machine as a whole.
#[derive(Debug)]
pub struct Unit {
    pub form: Form,
    pub span: Span,
    pub section: usize,
    pub caption: Option<Span>,
}

impl Clause {
    pub fn new(form: Form, extent: Span, unit: usize, target: Linked<Target>) -> Self {
        Self {
            form,
            extent,
            unit,
            choice: Choice::Cell(extent),
            target,
            sources: Vec::new(),
            triggers: Vec::new(),
            effects: Vec::new(),
            participant: None,
            level: None,
            doubts: Vec::new(),
            remarks: Vec::new(),
        }
    }

    pub fn outcome(&self) -> &Outcome {
        &self.target.value.outcome
    }

    fn has_trigger(&self, words: &Excerpt) -> bool {
        self.triggers.iter().any(|known| known.value.words == *words)
    }

    pub fn add_guard(&mut self, words: Excerpt, link: Link) {
        if !self.has_trigger(&words) {
            self.triggers.push(Linked::new(Arc::new(Trigger::verbatim(words)), link));
        }
    }

    /// Adds a check that its event must pass, which the text sets elsewhere.
    pub fn add_check(&mut self, words: Excerpt) {
        if !self.has_trigger(&words) {
            let guard = guard::check(&words.text);
            self.remarks.push(guard.clone());
            self.triggers.push(Linked::new(Arc::new(Trigger::circumstance(words, guard)), Link::Scope));
        }
    }

    /// The events of the triggers that may be its event.
    pub fn eligible_events(&self) -> impl Iterator<Item = &Event> {
        self.eligible().flat_map(|trigger| &self.triggers[trigger].value.events)
    }

    /// The indices of the triggers that may be its event. Beside a declared event, a mere condition is a guard.
    pub fn eligible(&self) -> impl Iterator<Item = usize> + '_ {
        let has_declared = self.triggers.iter().any(|trigger| trigger.value.strength == Strength::Declared);
        let least = if has_declared { Strength::Happening } else { Strength::Condition };
        (0..self.triggers.len()).filter(move |&at| self.triggers[at].value.strength >= least)
    }

    /// The triggers that are guards, if one event of another trigger is the event.
    pub fn guards<'c>(
        &'c self,
        trigger: usize,
        event: &'c Event,
    ) -> impl Iterator<Item = &'c Linked<Arc<Trigger>>> {
        let others = self
            .triggers
            .iter()
            .enumerate()
            .filter(move |(at, other)| *at != trigger && other.value.strength != Strength::Heading);
        others.map(|(_, other)| other).filter(|other| !other.value.repeats(&event.wording))
    }

    pub fn guard_texts(&self, trigger: usize, event: &Event) -> Vec<String> {
        event
            .guard
            .iter()
            .cloned()
            .chain(self.guards(trigger, event).map(|guard| guard.value.guard.clone()))
            .collect()
    }

    /// Whether the text says in which states it holds.
    pub fn has_source(&self) -> bool {
        self.sources.iter().any(|source| source.value.states.is_some())
    }

    /// Whether some words deny that it is a rule.
    pub fn is_denied(&self) -> bool {
        self.doubts.iter().any(Doubt::denies)
    }

    /// The states that its sources name outright.
    pub fn source_names(&self) -> impl Iterator<Item = &String> {
        self.sources.iter().flat_map(|source| &source.value.states).flat_map(States::names)
    }

    pub fn is_about_any_state(&self) -> bool {
        self.sources.iter().any(|source| matches!(source.value.states, Some(States::AnyBut(_))))
    }
}
