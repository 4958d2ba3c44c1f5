//! An automaton laid out for following a log, with what that kind of log can and cannot show.

use super::{MessageId, StateId, SymbolId};
use crate::machine::automaton::{Automaton, Step};
use crate::rule::Occurrence;
use crate::rule::guard::{denied, is_check};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// A message that may be sent without any transition.
#[derive(Clone, Debug)]
pub struct Unprompted {
    pub message: MessageId,
    pub states: Vec<StateId>,
}

/// What a kind of log can and cannot show.
#[derive(Clone, Debug, Default)]
pub struct Conventions {
    /// Events that may happen unseen.
    pub hidden: Vec<SymbolId>,
    /// Messages that may be sent unseen.
    pub unseen: Vec<MessageId>,
    pub unprompted: Vec<Unprompted>,
    /// Messages that may be logged just before the event that sends them.
    pub early: Vec<MessageId>,
    /// Whether some guards hold. All others may or may not.
    pub guards: BTreeMap<String, bool>,
    /// With this, a message may follow later events, and is missed only after so many seconds.
    pub patience: Option<f64>,
    /// A session that may be over is forgotten after so many seconds of silence.
    pub linger: Option<f64>,
    /// The lines are in the order of their events, but their times may step back: threads race, and clocks are set.
    pub has_loose_times: bool,
}

/// Something that a log shows and no transition has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Event {
        state: StateId,
        symbol: SymbolId,
    },
    Move {
        from: StateId,
        to: StateId,
    },
    Send {
        state: StateId,
        message: MessageId,
    },
    /// One of the automaton's steps sends one more message.
    AlsoSends {
        step: usize,
        message: MessageId,
    },
}

/// A passage that may say more than was read from it.
#[derive(Clone, Debug)]
pub struct Gap {
    pub passage: Occurrence,
    /// The states in which it may leave the machine.
    pub targets: Vec<StateId>,
}

/// Knows what the text may say beyond the transitions.
pub trait Gaps {
    fn find(&self, question: Question) -> Option<Gap>;
    /// Whether the text only permits a message that one of the automaton's steps sends.
    fn is_optional(&self, step: usize, message: MessageId) -> bool;
}

/// A transition, or an Unknown edge.
pub(super) struct Choice<'m> {
    pub step: &'m Step,
    /// Its index among the automaton's steps. `None` for an Unknown edge.
    pub index: Option<usize>,
    pub symbol: Option<SymbolId>,
    pub sends: Vec<MessageId>,
    /// Those of them that must be sent, once that has been asked.
    required: OnceCell<Vec<MessageId>>,
    /// A guard of it that is known not to hold.
    pub denied: Option<&'m str>,
    /// It has a guard of which nothing is known. A logged event is taken to have passed its checks.
    pub is_conditional: bool,
}

pub struct Model<'m> {
    pub(super) automaton: &'m Automaton,
    pub(super) conventions: &'m Conventions,
    pub(super) gaps: &'m dyn Gaps,
    /// How far a logged time may be off, in seconds.
    pub(super) tolerance: f64,
    pub(super) messages: Vec<&'m str>,
    /// By their source state.
    pub(super) leaving: Vec<Vec<Choice<'m>>>,
}

/// The messages that an automaton sends or receives.
pub fn messages(automaton: &Automaton) -> Vec<&str> {
    let sent = automaton.steps.iter().chain(&automaton.unknown).flat_map(|step| &step.merged.sends);
    let named = automaton.alphabet.iter().flat_map(|symbol| &symbol.messages);
    let mut messages: Vec<&str> = sent.chain(named).map(String::as_str).collect();
    messages.sort_unstable();
    messages.dedup();
    messages
}

impl Conventions {
    fn holds(&self, guard: &str) -> Option<bool> {
        self.guards.get(guard).copied().or_else(|| self.holds(denied(guard)?).map(|holds| !holds))
    }
}

impl Choice<'_> {
    /// An Unknown edge excuses nothing where a transition says what always happens, unless it is about a special
    /// case that ends elsewhere.
    fn is_overruled_by(&self, other: &Choice) -> bool {
        let is_special = !self.step.merged.guard.is_empty() && self.step.to != other.step.to;
        other.index.is_some()
            && other.symbol == self.symbol
            && other.step.merged.guard.iter().all(|guard| is_check(guard))
            && !is_special
    }
}

impl<'m> Model<'m> {
    pub fn new(
        automaton: &'m Automaton,
        conventions: &'m Conventions,
        gaps: &'m dyn Gaps,
        tolerance: f64,
    ) -> Self {
        let messages = messages(automaton);
        let symbols: FxHashMap<&str, SymbolId> =
            automaton.alphabet.iter().enumerate().map(|(id, symbol)| (symbol.name.as_str(), id)).collect();
        let mut leaving: Vec<Vec<Choice>> = automaton.states.iter().map(|_| Vec::new()).collect();
        let known = automaton.steps.iter().enumerate().map(|(index, step)| (Some(index), step));
        for (index, step) in known.chain(automaton.unknown.iter().map(|step| (None, step))) {
            let guards = || step.merged.guard.iter().map(String::as_str);
            let sends =
                step.merged.sends.iter().filter_map(|sent| messages.binary_search(&sent.as_str()).ok());
            let choice = Choice {
                step,
                index,
                symbol: symbols.get(step.merged.symbol.as_str()).copied(),
                sends: sends.collect(),
                required: OnceCell::new(),
                denied: guards().find(|guard| conventions.holds(guard) == Some(false)),
                is_conditional: guards()
                    .filter(|guard| conventions.holds(guard).is_none() && !is_check(guard))
                    .count()
                    > step.conditions.len(),
            };
            if index.is_some() || !leaving[step.from].iter().any(|other| choice.is_overruled_by(other)) {
                leaving[step.from].push(choice);
            }
        }
        Self { automaton, conventions, gaps, tolerance, messages, leaving }
    }

    pub(super) fn hidden(&self, state: StateId) -> impl Iterator<Item = &Choice<'m>> {
        let is_hidden =
            |choice: &&Choice| choice.symbol.is_some_and(|symbol| self.conventions.hidden.contains(&symbol));
        self.leaving[state].iter().filter(is_hidden)
    }

    pub(super) fn must_send(&self, choice: &Choice, message: MessageId) -> bool {
        let is_required =
            |&message: &MessageId| choice.index.is_some_and(|step| !self.gaps.is_optional(step, message));
        choice
            .required
            .get_or_init(|| choice.sends.iter().copied().filter(is_required).collect())
            .contains(&message)
    }

    /// The states in which a message needs no transition.
    pub(super) fn unprompted(&self, message: MessageId) -> &[StateId] {
        let found = self.conventions.unprompted.iter().find(|unprompted| unprompted.message == message);
        found.map_or(&[], |unprompted| &unprompted.states)
    }

    pub(super) fn state_names(&self, states: &[StateId]) -> String {
        let mut names: Vec<&str> =
            states.iter().map(|&state| self.automaton.states[state].as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names.join(" or ")
    }
}
