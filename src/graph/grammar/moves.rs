//! Phrases that move a machine to a state, and phrases that say which state it is in.

use super::lexicon::*;
use super::states::{States, Vocabulary, is_state_variable};
use super::tokens::{Phrase, Token};
use std::ops::Range;

/// How many words may stand between a verb and its "to".
const OBJECT_WORDS: usize = 7;

#[derive(Clone, Debug)]
pub struct Move {
    /// From the verb to the end of the target.
    pub range: Range<usize>,
    /// `None` if the machine stays where it is, and the phrase names no state.
    pub to: Option<States>,
    pub from: Option<Place>,
    pub stays: bool,
}

/// A phrase that gives the source state.
#[derive(Clone, Debug)]
pub struct Place {
    pub range: Range<usize>,
    pub states: States,
}

fn says_state(token: &Token) -> bool {
    token.is("state") || is_state_variable(token)
}

fn from_phrase(tokens: &[Token], at: usize, vocabulary: &Vocabulary) -> Option<Place> {
    let start = tokens.after_any(at, &["from", "out of"])?;
    let (states, end) = vocabulary.states(tokens, start)?;
    Some(Place { range: at..end, states })
}

fn arrive(
    tokens: &[Token],
    verb: usize,
    at: usize,
    from: Option<Place>,
    vocabulary: &Vocabulary,
) -> Option<Move> {
    let (to, mut end) =
        vocabulary.states(tokens, at).filter(|found| matches!(found.0, States::Named(_) | States::This))?;
    let from = from.or_else(|| {
        let place = from_phrase(tokens, tokens.skip(end, ","), vocabulary)?;
        end = place.range.end;
        Some(place)
    });
    Some(Move { range: verb..end, to: Some(to), from, stays: false })
}

/// "moves [the session] [from A] [back] to B"
fn go(tokens: &[Token], verb: usize, vocabulary: &Vocabulary) -> Option<Move> {
    let prepositions = if tokens.at(verb, "~put|~place") { "in|into|to" } else { "to|into" };
    let (mut at, mut from, mut words) = (verb + 1, None, 0);
    while !tokens.at(at, prepositions) {
        if let Some(place) = from_phrase(tokens, at, vocabulary) {
            (at, from) = (place.range.end, Some(place));
            continue;
        }
        let token = tokens.get(at)?;
        words += usize::from(!token.aside);
        let breaks = !token.is_word() && !token.is_quote()
            || token.is(AUXILIARIES)
            || token.is("and|or|if|when|that|which|from|by")
            || token.is(GO);
        if words > OBJECT_WORDS || breaks && !token.aside {
            return None;
        }
        at += 1;
    }
    let found = arrive(tokens, verb, at + 1, from, vocabulary)?;
    let context = &tokens[verb.saturating_sub(6)..found.range.end];
    let plain =
        tokens.at(verb, "~transition|~transit|~move|~go|~revert") || tokens.at(verb, GO) && words <= 1;
    // "Set the flag to Up" names a state by chance; so does a message that "returns a code to" somebody.
    let sets_other = tokens.at(verb, "~set|~reset|~update")
        && !tokens[verb.saturating_sub(4)..at].iter().any(says_state)
        && !tokens.at(found.range.end - 1, STATE);
    (!sets_other && (plain || context.iter().any(says_state))).then_some(found)
}

fn stay(tokens: &[Token], verb: usize, vocabulary: &Vocabulary) -> Option<Move> {
    let at = tokens.after(verb + 1, "in|at?")?;
    if let Some(end) = tokens.after_any(at, &["the|its same|current state", "this|that state"]) {
        return Some(Move { range: verb..end, to: None, from: None, stays: true });
    }
    let named = at > verb + 1 || tokens[..verb].iter().any(says_state);
    Some(Move { stays: true, ..arrive(tokens, verb, at, None, vocabulary).filter(|_| named)? })
}

/// "the new state [of the link] is B", "link.state := B"
fn assign(tokens: &[Token], noun: usize, vocabulary: &Vocabulary) -> Option<Move> {
    let is_new = tokens[noun.saturating_sub(2)..noun].has("new|next|resulting");
    let owner = tokens.after(noun + 1, "of the").map_or(noun + 1, |at| at + 1);
    let verb = match tokens.after(noun + 1, ":=|<-|=") {
        Some(verb) => verb,
        None => tokens.after_any(owner, &["will|must|shall|should be", "is"]).filter(|_| is_new)?,
    };
    arrive(tokens, noun, verb, None, vocabulary)
}

/// The move whose verb is at an index.
pub fn move_at(tokens: &[Token], at: usize, vocabulary: &Vocabulary) -> Option<Move> {
    let token = &tokens[at];
    if token.aside || !token.is_word() {
        None
    } else if token.is(ENTER) {
        arrive(tokens, at, tokens.after(at + 1, "into|in|to?")?, None, vocabulary)
    } else if token.is(GO) || token.is(PUT) {
        go(tokens, at, vocabulary)
    } else if token.is("~leave|~exit") {
        let (states, end) = vocabulary.states(tokens, at + 1)?;
        let onward = tokens.after_any(end, &["for|to", "and? ~enter"])?;
        arrive(tokens, at, onward, Some(Place { range: at..end, states }), vocabulary)
    } else if token.is(STAY) {
        stay(tokens, at, vocabulary)
    } else if token.is("~become") {
        let found = arrive(tokens, at, at + 1, None, vocabulary)?;
        let marked = tokens[at.saturating_sub(4)..found.range.end]
            .iter()
            .any(|token| says_state(token) || token.is_quote());
        marked.then_some(found)
    } else if says_state(token) {
        assign(tokens, at, vocabulary)
    } else {
        None
    }
}

/// "The B state is entered", where the target is the subject.
pub fn entry_at(tokens: &[Token], at: usize, vocabulary: &Vocabulary) -> Option<Move> {
    let (to, end) = vocabulary.states(tokens, at)?;
    let end = tokens.after_any(end, &["is only? entered|reached", "must|shall|should|will be entered"])?;
    let from = from_phrase(tokens, end, vocabulary);
    Some(Move {
        range: at..from.as_ref().map_or(end, |place| place.range.end),
        to: Some(to),
        from,
        stays: false,
    })
}

/// "in state A", "from any state", "the state is A", "link.state == A"
pub fn place_at(tokens: &[Token], at: usize, vocabulary: &Vocabulary) -> Option<Place> {
    let token = &tokens[at];
    let start = if token.is("in|from|during") {
        (at == 0
            || !tokens
                .at(at - 1, "~result|~put|~place|~end|~change|~differ|different|described|defined|as|than"))
        .then_some(at + 1)?
    } else if token.is("for") {
        tokens.after_any(at + 1, ANY_STATE).map(|_| at + 1)?
    } else if says_state(token) {
        let owner = tokens.after(at + 1, "of the").map_or(at + 1, |at| at + 1);
        tokens.after(owner, "is|==|=|equals currently|still|already? in?")?
    } else {
        return None;
    };
    let (states, end) = vocabulary.states(tokens, start)?;
    // A bare name after "in" or "from" is as often a message or a party as a state.
    let called = says_state(token)
        || tokens[start..end].has(STATE)
        || at > 0 && tokens.at(at - 1, "is|are|while|when|still|if|currently")
        || at == 0;
    called.then_some(Place { range: at..end, states })
}
