//! The words that may follow the target of a move: those that change nothing, and those that limit it.

use crate::grammar::Phrase;
use crate::grammar::effects::is_action;
use crate::grammar::phrases::*;
use crate::text::Token;

/// The most tokens in a phrase that says how long a state lasts.
const DURATION_TOKENS: usize = 7;

/// Whether some words only say how long the new state lasts: "for 5 seconds", "with the timer set to T1".
fn times_the_stay(words: &[Token]) -> bool {
    let is_short = words.iter().filter(|word| !word.aside).count() <= DURATION_TOKENS;
    let is_measured = words.at(2, DURATIONS) && words.at(3, "of") || words.len() == 3 && words[1].is_number();
    let is_duration = words.at(0, "for") && (words.ends(DURATIONS) || is_measured);
    is_short && (is_duration || words.at(0, "with") && words.find(TIMER_IS_SET).is_some())
}

/// Whether some words go on with another thing that the subject does, as "and rings the bell" does.
fn is_coordinated_act(words: &[Token]) -> bool {
    let [and, verb, article, object @ ..] = words else { return false };
    let is_verb =
        verb.lower.ends_with('s') && !verb.is_marked() && !verb.is(AUXILIARIES) && !verb.is(WITHDRAWS);
    let is_about_rule =
        [NEGATIONS, MOVING, MAY_MOVE, RULE_NOUNS, CONDITION_WORDS].iter().any(|set| object.has(set));
    and.is("and")
        && is_verb
        && !verb.is(STRONG_LIMITS)
        && !verb.is(HEDGES)
        && article.is(ARTICLES)
        && !is_about_rule
}

/// Whether some words only add what is done to the subject, as "and is oiled" does.
pub fn is_coordinated_passive(words: &[Token]) -> bool {
    let [and, copula, verb, particle @ ..] = words else { return false };
    let is_participle = verb.lower.ends_with("ed") && !verb.is_marked();
    and.is("and")
        && copula.is(PRESENT_COPULAS)
        && is_participle
        && ![WITHDRAWS, SKIPS, DISREGARDS, HEDGES, MAY_MOVE].iter().any(|verbs| verb.is(verbs))
        && (particle.is_empty() || particle.is_wholly(&[VERB_PARTICLES]))
}

pub fn is_harmless(words: &[Token]) -> bool {
    let is_purpose = words.at(0, "to") && !words.at(1, NOUN_PHRASE_STARTS);
    let is_further_action =
        words.first().is_some_and(|first| is_action(first) && first.lower.ends_with("ing"));
    words.is_empty()
        || times_the_stay(words)
        || is_coordinated_act(words)
        || words.after_any(0, STATE_GLOSSES).is_some() && !words.has(NEGATIONS)
        || is_purpose
        || is_further_action
        || words.after_any(0, REFERENCES).is_some()
        || words.after_any(0, HARMLESS_TAILS).is_some()
}

pub fn is_limit(words: &[Token]) -> bool {
    words.after_any(0, LIMITING_TAILS).is_some() && !words.has(NEGATIONS) && !times_the_stay(words)
}
