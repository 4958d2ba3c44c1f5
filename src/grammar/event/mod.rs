//! The events that a condition, a table cell or a label names, read through the document's catalogs.

mod cell;
mod condition;
mod coordination;
mod expansion;
mod listed;
mod overlap;
mod pieces;
mod terms;
mod wording;

pub use cell::is_directed;
pub use condition::{
    alternatives, announces, excepts, is_happening, number_list, numbered, only_awaited, only_timer,
    opening_if, points_back, reported, subject,
};
pub use expansion::{is_code, is_lettered};
pub use listed::points_to_alternatives;
pub use terms::{Direction, is_verb_as_name, spaced};
pub use wording::{Surroundings, Wording, are_opposites};

use super::Phrase;
use super::phrases::*;
use super::sentence::has_verb;
use crate::rule::{Reason, Role, Span};
use crate::text::{Excerpt, Text, Token, tokens};
use std::sync::Arc;

/// One alternative of a trigger, before any catalog is consulted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventPhrase {
    Words {
        label: String,
        guard: Vec<String>,
    },
    Number(u64),
    /// A range of numbers that is too long to expand.
    TooMany,
    /// "Any other event".
    Other,
}

impl EventPhrase {
    fn words(label: String) -> Self {
        Self::Words { label, guard: Vec::new() }
    }

    /// The same, with some further conditions.
    fn under(self, conditions: &[String]) -> Self {
        match self {
            Self::Words { label, guard } => Self::Words { label, guard: [&guard, conditions].concat() },
            other => other,
        }
    }
}

/// A definition, a citation or a bibliography entry through which some words are read.
#[derive(Clone, Debug)]
pub struct Definition {
    pub role: Role,
    pub spans: Vec<Span>,
    /// The cited document in which it lies, if that is not this one.
    pub foreign: Option<Arc<Text>>,
}

impl Definition {
    pub fn at(spans: Vec<Span>) -> Self {
        Self { role: Role::Catalog, spans, foreign: None }
    }
}

/// How an event got its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Naming {
    /// From the trigger's own words.
    Words,
    /// From the catalog's entry for a number or a letter.
    Key(String),
    /// It is one of "any other event", and the entry has this key.
    Complement(String),
    /// It has none that can be trusted.
    Unresolved(Reason),
}

#[derive(Clone, Debug)]
pub struct Event {
    pub label: String,
    pub wording: Wording,
    pub naming: Naming,
    /// Its abbreviation, what it abbreviates, or its catalog's description of it.
    pub aliases: Vec<String>,
    /// Conditions that its own cell or label adds.
    pub guard: Vec<String>,
    /// What its legend says is done.
    pub effects: Vec<super::effects::Effect>,
    pub via: Vec<Definition>,
}

impl Event {
    pub fn named(label: String) -> Self {
        let naming = if is_whole(&tokens::of(&label)) {
            Naming::Words
        } else {
            Naming::Unresolved(Reason::Unaccounted { words: label.clone() })
        };
        let wording = Wording::new(&label);
        Self {
            label,
            wording,
            naming,
            aliases: Vec::new(),
            guard: Vec::new(),
            effects: Vec::new(),
            via: Vec::new(),
        }
    }

    fn unresolved(label: String, reason: Reason) -> Self {
        Self { naming: Naming::Unresolved(reason), ..Self::named(label) }
    }

    /// Whether two events are certainly one. A catalog's entries are distinct, however alike their words.
    pub fn is_same(&self, other: &Self) -> bool {
        let are_other_entries = matches!((&self.naming, &other.naming), (Naming::Key(ours), Naming::Key(theirs)) if ours != theirs);
        self.wording == other.wording && !are_other_entries
    }

    /// The cited document that defines it.
    pub fn binding(&self) -> Option<String> {
        self.via
            .iter()
            .find_map(|definition| definition.foreign.as_ref())
            .map(|text| text.document.name.clone())
    }
}

/// How good a trigger's claim is to be the event of a clause. The others are its guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// The negation of another condition, or a circumstance. Never an event.
    Circumstance,
    /// Something that holds.
    Condition,
    /// A heading, which is dropped rather than made a guard.
    Heading,
    /// Something that happens.
    Happening,
    /// The document calls it an event: a field, a column, a label or a catalog number.
    Declared,
}

/// Some words that say when a rule applies.
#[derive(Clone, Debug)]
pub struct Trigger {
    pub words: Excerpt,
    pub strength: Strength,
    /// Its alternatives, if it is the event.
    pub events: Vec<Event>,
    /// What it says, if it is a guard.
    pub guard: String,
}

impl Trigger {
    /// A guard that is never the event.
    pub fn circumstance(words: Excerpt, guard: String) -> Self {
        Self { words, strength: Strength::Circumstance, events: Vec::new(), guard }
    }

    pub fn verbatim(words: Excerpt) -> Self {
        let guard = words.text.clone();
        Self::circumstance(words, guard)
    }

    /// Words that are one event as they stand.
    pub fn plain(tokens: &[Token], strength: Strength) -> Self {
        Self { strength, events: vec![Event::named(tokens.render())], ..Self::verbatim(Excerpt::of(tokens)) }
    }

    /// Whether, as a guard, it only says again that an event happened. "If it can" names nothing, and says more.
    pub fn repeats(&self, event: &Wording) -> bool {
        let wording = Wording::new(&self.guard);
        wording.repeats(event) && !(wording.terms().next().is_none() && has_verb(&tokens::of(&self.guard)))
    }
}

fn is_balanced(label: &[Token]) -> bool {
    let count = |bracket: char| label.iter().filter(|token| token.text.starts_with(bracket)).count();
    let opens_angle = label.at(0, "<") && label.get(1).is_some_and(|next| !next.spaced && !next.is_number());
    [('(', ')'), ('[', ']'), ('{', '}')].iter().all(|&(open, close)| count(open) == count(close))
        && (!opens_angle || count('>') > 0)
}

/// Whether it starts and ends as a phrase can, and not in a word that needs another.
fn is_bounded(label: &[Token]) -> bool {
    let dangles = label
        .last()
        .is_none_or(|last| last.is(DANGLING) && !(last.is_marked() && label.len() > 1) && last.text != "A");
    // A word that is cut at its hyphen goes on elsewhere. A code may end in a minus.
    let is_cut = matches!(label, [.., word, hyphen] if hyphen.is("-") && !word.is_marked() && word.is_word());
    !dangles && !is_cut && !label.at(0, NO_PHRASE_START) && !label.iter().any(|token| token.text == "|")
}

/// Whether it has a word of its own, and not only a table's furniture or a pointer to events elsewhere.
fn names_something(label: &[Token]) -> bool {
    let words: Vec<Token> = label.iter().filter(|token| token.is_word()).cloned().collect();
    let is_bare_verb = matches!(&words[..], [word] if word.is(BARE_RECEIPTS) && !word.is_capitals());
    // A circle may be drawn with the letter o.
    let is_dots = words.is_empty()
        || words.iter().any(|word| word.text.bytes().all(|byte| byte == b'o')) && !label.has("/");
    !is_dots && !is_bare_verb && !words.is_wholly(FURNITURE) && words.find(POINTS_ELSEWHERE).is_none()
}

/// Whether it is one phrase: two receipts with nothing to join them are rows that ran together.
fn is_single(label: &[Token]) -> bool {
    label.iter().filter(|token| token.is(BARE_RECEIPTS) && token.is_marked()).count() < 2
        || label.has(EVENT_JOINTS)
}

/// Whether a label is one whole event.
fn is_whole(label: &[Token]) -> bool {
    is_balanced(label) && is_bounded(label) && names_something(label) && is_single(label)
}
