//! What a sentence, a lead-in or a statement of code does to the rules or the list that it introduces.

use super::{Bearing, bearing, is_against, is_foreign};
use crate::grammar::phrases::*;
use crate::grammar::states::is_other_variable;
use crate::grammar::{Phrase, trim};
use crate::text::Token;

/// How soon the "that" of "For doors that ..." comes.
const CASE_TOKENS: usize = 5;

/// An example of how to implement the protocol still says what the protocol does.
fn introduces_example(sentence: &[Token]) -> bool {
    sentence
        .find(INTRODUCES_EXAMPLE)
        .is_some_and(|found| sentence.after_any(found.end, MODEL_IMPLEMENTATIONS).is_none())
}

/// Whether a sentence is about the whole of its section, and not only about what comes next.
pub fn is_about_section(sentence: &[Token]) -> bool {
    sentence.find(THIS_SECTION).is_some()
}

/// Whether a sentence names its section only inside the condition that opens it.
fn is_in_condition(sentence: &[Token]) -> bool {
    let comma = sentence.iter().position(|token| token.is(",")).filter(|_| sentence.at(0, CONDITION_WORDS));
    comma.is_some_and(|comma| !is_about_section(&sentence[comma..]))
}

/// Whether a sentence ends in "as follows", and not in a colon that would put what follows under its conditions.
fn ends_as_follows(sentence: &[Token]) -> bool {
    let words = trim(sentence, "", ".");
    words.after(words.len().saturating_sub(2), "as follows").is_some()
        && !words.has(STATE)
        && !words.has(HAPPENINGS)
}

/// Whether a sentence about what follows says that it is for some cases alone.
fn picks_cases(sentence: &[Token]) -> bool {
    sentence.at(0, "for") && sentence.iter().take(CASE_TOKENS).any(|word| word.is(RELATIVES))
        || sentence.at(0, CONDITION_WORDS)
            && (sentence.find(FOLLOWING_RULES).is_some() || ends_as_follows(sentence))
        || is_about_section(sentence)
            && (sentence.ends("only") || sentence.has(PRESUPPOSES) && !sentence.has(READERS))
        || is_about_section(sentence)
            && (sentence.has("unless") && !is_in_condition(sentence)
                || sentence.find(IS_ASSUMED).is_some() && !sentence.has(READERS))
        || sentence.find(POINTS_AT_NEXT_RULE).is_some()
            && (sentence.has(SKIPS) || sentence.find(SETS_CONDITION).is_some())
        || sentence.at(0, "if") && is_about_section(sentence) && sentence.has(SKIPS)
        || sentence.at(0, "only")
        || picks_parties(sentence) && ends_as_follows(sentence)
        || sentence.find(APPLIES_WHEN).is_some()
}

/// What a sentence does to the rules after it by announcing that some parties act otherwise, or once did.
fn on_others(sentence: &[Token]) -> Option<Bearing> {
    let words = trim(sentence, "", PAUSES_AND_STOPS);
    let verb = words.find(ACTS_OTHERWISE).filter(|verb| verb.end == words.len())?.start;
    let is_past = words[verb].lower.ends_with("ed") || words.at(verb, PAST);
    (!words.before(verb, AUXILIARIES)).then_some(if is_past { Bearing::Rejects } else { Bearing::Limits })
}

/// What a sentence does to the rules that follow it.
pub fn on_following(sentence: &[Token]) -> Option<Bearing> {
    if sentence.find(WHAT_FOLLOWS).is_none() {
        return on_others(sentence);
    }
    if sentence.find(FOLLOWING_RULES).is_some_and(|rules| is_against(&sentence[rules.end..]))
        || sentence.find(DISOWNED_THINGS).is_some()
        || sentence.find(NONE_OF).is_some_and(|none| sentence[none.end..].find(IN_FORCE).is_some())
        || sentence.has(OUT_OF_FORCE)
            && (is_about_section(sentence) || sentence.has(RULE_NOUNS) || sentence.has(PROCEDURES))
    {
        return Some(Bearing::Rejects);
    }
    bearing(sentence)
        .or_else(|| introduces_example(sentence).then_some(Bearing::Rejects))
        .or(picks_cases(sentence).then_some(Bearing::Limits))
        .or(denies_next_rule(sentence).then_some(Bearing::Unsettles))
}

/// Whether a sentence points at the rules that come next, with a doubt or a denial not known to be harmless.
pub fn denies_next_rule(sentence: &[Token]) -> bool {
    let is_conditional = OPENERS.iter().any(|(pattern, _)| sentence.after(0, pattern).is_some());
    let main = &sentence
        [sentence.iter().position(|word| word.is(AFTER_IF)).filter(|_| is_conditional).unwrap_or(0)..];
    let denies = |at: usize| {
        !main[at].aside
            && (main[at].is(DENYING) || main[at].is(REJECTIONS))
            && main.after_any(at, DENIES_COMPLETENESS).is_none()
            && main.after_any(at.saturating_sub(1), HARMLESS_DENIALS).is_none()
    };
    main.find(POINTS_AT_NEXT_RULE).is_some() && ((0..main.len()).any(denies) || main.has(HYPOTHETICALS))
}

/// What a statement of code does to those after it: "if (jammed) return;" limits them, and a switch on another's
/// state leaves it open whose states its cases are. `body` is what hangs under it.
pub fn on_later_code(statement: &[Token], body: &[Token]) -> Option<Bearing> {
    if statement.after(0, "switch (").is_some() {
        return statement.iter().any(is_other_variable).then_some(Bearing::Unsettles);
    }
    let start = statement.after(0, "if (")?;
    let rest = statement[start..].iter().skip_while(|token| token.aside).chain(body);
    let mut words = rest.filter(|token| token.is_word());
    (words.next()?.is(EXITS_BLOCK) && words.next().is_none()).then_some(Bearing::Limits)
}

/// What the words that lead into a list, a table or a figure do to it.
pub fn on_introduced(lead_in: &[Token]) -> Option<Bearing> {
    let is_reported = lead_in
        .find(REPORTS)
        .map(|verb| &lead_in[..verb.end])
        .is_some_and(|reporter| is_foreign(reporter) || lead_in.has(HYPOTHETICALS) || lead_in.has(PAST));
    if is_reported || introduces_example(lead_in) {
        return Some(Bearing::Rejects);
    }
    let is_conditional = lead_in.ends(":")
        && (lead_in.find(BUT_ONLY_IF).or(lead_in.find(FIRST_THAT_FITS)).is_some() || lead_in.has("unlike"));
    bearing(lead_in)
        .or(denies_next_rule(lead_in).then_some(Bearing::Unsettles))
        .or(is_conditional.then_some(Bearing::Limits))
}

/// Whether a phrase such as "For sliding doors" says which case is meant, and does not only point at some text.
pub fn names_case(phrase: &[Token]) -> bool {
    phrase.at(0, CASE_PREPOSITIONS) && !phrase.has(POINTS_AT_NO_CASE)
}

/// Whether a lead-in is said only of those of some parties that a relative clause picks, as "Doors that slide do
/// this:" is.
pub fn picks_parties(lead_in: &[Token]) -> bool {
    let subject = trim(lead_in, ARTICLES, "");
    subject.at(1, RESTRICTING)
        && subject[0].is_word()
        && !subject.has(STATE)
        && !subject.has(HAPPENINGS)
        && !subject.at(0, NOT_A_PARTY)
}

/// What the words before a colon do to the one passage after them, however that is indented.
pub fn on_next(lead_in: &[Token]) -> Option<Bearing> {
    let words = trim(lead_in, "", ":");
    if is_against(words)
        || (0..words.len()).any(|at| words.after_any(at, SHUNS) == Some(words.len()))
        || words.is_wholly(OLD_TEXT)
        || words.find(DISOWNED_THINGS).is_some()
    {
        Some(Bearing::Rejects)
    } else {
        (words.at(0, PICKS_CASES) && !words.has(STATE) && !words.has(PAUSES) && !words.has(HAPPENINGS))
            .then_some(Bearing::Limits)
    }
}
