//! What a sentence does to the rule before it.

use super::{Bearing, Moves, bearing, is_against};
use crate::grammar::effects::is_action;
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, exits, trim};
use crate::text::Token;
use std::ops::Range;

fn points_at_rule(sentence: &[Token]) -> bool {
    sentence.find(POINTS_AT_RULE).is_some_and(|found| {
        sentence.get(found.end).is_none_or(|next| next.is(AFTER_POINTER))
            || !sentence.before(found.end, DEMONSTRATIVE_PRONOUNS)
    })
}

/// Whether "this" or "that" at an index stands alone for what was said, and before no noun.
fn is_bare_pointer(words: &[Token], at: usize) -> bool {
    let is_verb = |next: &Token| {
        let is_inflected = next.lower.ends_with("ed")
            || next.lower.ends_with('s') && !NOUN_ENDINGS.iter().any(|ending| next.lower.ends_with(ending));
        !next.is_marked()
            && (is_inflected
                || next.is(AUXILIARIES)
                || next.is(ADVERBS)
                || next.is(LIMITS)
                || next.is(NEGATIONS))
    };
    (words.at(at, "this") || at == 0 && words.at(0, "that"))
        && words.get(at + 1).is_none_or(|next| next.is(PAUSES_AND_STOPS) || is_verb(next))
}

/// What a sentence says of the rule before it, if that is its subject.
fn predicate<'t, 'a>(words: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let end = words
        .after_any(0, THAT_RULE)
        .or(words.after(0, "doing so"))
        .or(is_bare_pointer(words, 0).then_some(1))?;
    Some(&words[end..])
}

/// Whether a predicate only tells why the rule is there, or what comes of it.
fn explains(predicate: &[Token]) -> bool {
    let verb = predicate.skip(0, BEFORE_EXPLAINING_VERB);
    let names_state = predicate.at(0, "is") && predicate.ends("state") && !predicate.has(NEGATIONS);
    (predicate.at(verb, EXPLAINS) || names_state) && !is_against(predicate)
}

/// The most tokens of a condition that only says that the last step failed, as "If the check fails" does.
const FAILURE_TOKENS: usize = 5;

/// Whether a sentence is about some messages only, as in "A message with a bad key".
fn picks_messages(sentence: &[Token]) -> bool {
    let noun = sentence.iter().position(|word| word.is(THE_MESSAGE));
    noun.is_some_and(|noun| sentence.at(noun + 1, PICKS_MESSAGES) && !sentence[..noun].has("other"))
}

/// Whether a sentence names no event or state of its own, and says in which case the message is not acted on.
fn turns_away(sentence: &[Token]) -> bool {
    let comma = sentence.iter().position(|word| word.is(",")).filter(|_| sentence.at(0, "if"));
    let (condition, main) = sentence.split_at(comma.unwrap_or(0));
    let has_failed = condition.len() <= FAILURE_TOKENS && condition.find(FAILS).is_some();
    let is_refused = exits::discards(trim(main, AFTER_IF, ""))
        && (sentence.has("if") || sentence.has("unless") || picks_messages(sentence));
    has_failed && !condition.iter().skip(1).any(Token::is_marked)
        || (is_refused || comma.is_some() && main.has(STAY) && main.has(STATE))
            && !sentence.has(HAPPENINGS)
            && !condition.has(STATE)
}

/// Those on the message that a sentence such as "A KNOCK message with a bad key is dropped" turns away in some
/// case, whatever the state.
pub fn refused_moves(sentence: &[Token]) -> Option<Moves> {
    let noun = sentence.iter().position(|word| word.is(THE_MESSAGE))?;
    let name = sentence[..noun]
        .last()
        .filter(|name| name.is_capitals() && !name.is(MODALS) && !name.is(ARTICLES))?;
    let is_general = !sentence.has(STATE) && !sentence.has("otherwise");
    (is_general && turns_away(sentence)).then(|| Moves::On(name.text.to_string()))
}

/// Whether a sentence takes some cases out of the rule before it.
fn is_exception(sentence: &[Token]) -> bool {
    let is_conditional = sentence.has(CONDITION_WORDS) || sentence.at(0, "should");
    let denies_move = sentence.has(NEGATIONS) && sentence.has(MOVING) || sentence.has(STAY);
    let denies_this = (1..sentence.len())
        .any(|at| is_bare_pointer(sentence, at) && sentence[at..sentence.len().min(at + 4)].has(NEGATIONS));
    sentence.after_any(0, EXCEPTS).is_some() && (is_conditional || sentence.has(LIMITS) || denies_move)
        || is_conditional && (denies_this || sentence.ends("instead"))
        || is_conditional && denies_move && (sentence.has(CONTRASTS) || sentence.has("instead"))
        || sentence.find(EXEMPTS).is_some()
        || sentence.after_any(0, STARTS_EXCEPTION).is_some()
}

/// Whether a sentence sets a condition, and names nothing that it could be set on but the rule before it.
fn is_proviso(sentence: &[Token]) -> bool {
    let is_contrast = (sentence.at(0, CONTRASTS) || sentence.has(CONTRASTS_WITH_PREVIOUS))
        && sentence.has(NEGATIONS)
        || sentence.has(CONTRASTS) && (sentence.has(DISREGARDS) || sentence.has(STAY));
    // "In both cases, the key must fit" asks for nothing to be done.
    let is_requirement = sentence.after_any(0, REGARDLESS).is_some()
        && sentence.iter().any(|word| word.text == "must")
        && !sentence.iter().any(|word| is_action(word) || word.is(MAY_MOVE));
    (is_contrast || is_requirement || sentence.find(PROVISOS).is_some())
        && !sentence.iter().skip(1).any(|word| word.is_marked() && !word.is(MODALS) && !word.is(NEGATIONS))
}

/// Whether a sentence says outright that something no longer holds, without saying plainly what.
pub fn may_withdraw(sentence: &[Token]) -> bool {
    let is_unnamed = |verb: Range<usize>| !sentence[..verb.start].iter().skip(1).any(Token::is_marked);
    sentence.find(NO_LONGER_HOLDS).is_some_and(is_unnamed) && !sentence.has(CONDITION_WORDS)
}

/// What a sentence does to the rule just before it. One that has that rule for its subject must be harmless.
pub fn on_previous(sentence: &[Token]) -> Option<Bearing> {
    let start = sentence.after_any(0, BEFORE_REMARK).unwrap_or(0);
    let words = &sentence[sentence.skip(start, CONNECTIVES)..];
    let predicate = predicate(words);
    let is_about_rule = predicate.is_some() || points_at_rule(words);
    if predicate.is_some_and(|predicate| predicate.after_any(0, HARMLESS_DENIALS).is_some())
        && !words.has(STRONG_LIMITS)
        && !words.has(REJECTIONS)
        && !words.has(GIVES_REASON)
    {
        return None;
    }
    // Wherever it names the rule, it can still deny it or set it a condition.
    let names_rule = is_about_rule || words.find(THAT_RULE).is_some();
    let is_limited = is_about_rule && words.has(STRONG_LIMITS)
        || names_rule && (words.has(NEGATIONS) && words.has(CONDITION_WORDS) || words.has(LIMITS))
        || names_rule && words.find(SETS_CONDITION).is_some();
    let is_overruled =
        sentence.find(CONFORMING).is_some() && (sentence.has(NEGATIONS) || sentence.has(INSTEAD));
    if names_rule && let Some(found) = bearing(words) {
        Some(found)
    } else if sentence.find(THAT_RULE).is_some() && sentence.has(WITHDRAWS) {
        Some(Bearing::Rejects)
    } else if may_withdraw(sentence) {
        Some(Bearing::Unsettles)
    } else if is_limited || is_exception(sentence) || is_proviso(sentence) {
        Some(Bearing::Limits)
    } else if names_rule && is_against(&words[words.find(THAT_RULE).map_or(0, |rule| rule.start)..])
        || is_overruled
    {
        Some(Bearing::Rejects)
    } else if predicate.is_none() && turns_away(sentence) {
        Some(Bearing::TurnsAway)
    } else {
        predicate.filter(|predicate| !explains(predicate)).map(|_| Bearing::Unsettles)
    }
}
