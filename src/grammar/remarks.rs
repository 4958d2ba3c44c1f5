//! Sentences that speak about a rule, and take it back or limit it.

use super::Phrase;
use super::phrases::*;
use crate::rule::Reason;
use crate::text::{Excerpt, Token};

/// The most tokens in a remark that is only a verdict.
const VERDICT_TOKENS: usize = 4;

/// How soon the "that" of "For doors that ..." comes.
const CASE_TOKENS: usize = 5;

/// What a remark does to the rule that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// The rule is an example, forbidden, history or a rejected design.
    Rejects,
    /// The rule holds only where the remark says.
    Limits,
    /// It speaks of the rule in words that are not known to be harmless.
    Unsettles,
}

impl Bearing {
    /// Why the rule is in doubt, unless the remark is only a guard.
    pub fn doubt(self, remark: &Excerpt) -> Option<Reason> {
        match self {
            Self::Rejects => Some(Reason::NotARule),
            Self::Limits => None,
            Self::Unsettles => Some(Reason::Unaccounted { words: remark.text.clone() }),
        }
    }
}

/// Whether a phrase speaks of another document, another version or another design than the one in force.
pub fn is_foreign(words: &[Token]) -> bool {
    words.find(FOREIGN).is_some()
        || words.iter().any(|word| {
            word.lower
                .strip_prefix("rfc")
                .is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
        })
}

/// Whether a sentence calls something wrong, and does not only speak of a wrong thing such as a bad checksum.
fn is_disowned(sentence: &[Token]) -> bool {
    let is_verdict = |at: usize| {
        sentence[at.saturating_sub(3)..at].has(COPULAS)
            || sentence.at(at + 1, RULE_NOUNS)
            || sentence[at].lower.ends_with('s')
    };
    (0..sentence.len()).any(|at| sentence[at].is(REJECTIONS) && is_verdict(at))
        || sentence.find(DISOWNS).is_some_and(|found| !sentence.at(found.end, "as"))
}

/// An example of how to implement the protocol still says what the protocol does.
fn introduces_example(sentence: &[Token]) -> bool {
    sentence
        .find(INTRODUCES_EXAMPLE)
        .is_some_and(|found| sentence.after_any(found.end, MODEL_IMPLEMENTATIONS).is_none())
}

fn bearing(sentence: &[Token]) -> Option<Bearing> {
    // In "doors that are specific to ships", it is no rule that is limited.
    let is_relative =
        |verb: usize| verb > 1 && sentence.before(verb, RELATIVES) && !sentence[..verb].has(RULE_NOUNS);
    if sentence.find(APPLIES_ONLY).is_some_and(|found| !is_relative(found.start)) {
        Some(Bearing::Limits)
    } else if is_disowned(sentence) {
        // "If the key is bent, these transitions must not occur" takes them back in that case alone.
        Some(if sentence.at(0, CONDITION_WORDS) { Bearing::Limits } else { Bearing::Rejects })
    } else {
        None
    }
}

/// Whether a short remark, such as a cell or a note, is nothing but a verdict against its rule.
pub fn is_verdict(words: &[Token]) -> bool {
    words.len() <= VERDICT_TOKENS
        && (words.iter().any(|word| word.is(VERDICTS)) || words.is_wholly(SHORT_VERDICTS))
        || words.len() > VERDICT_TOKENS && words.at(0, VERDICTS)
}

/// Whether some words about a rule put it in doubt.
pub fn is_against(words: &[Token]) -> bool {
    words.find(AGAINST).is_some()
}

fn points_at_rule(sentence: &[Token]) -> bool {
    sentence.find(POINTS_AT_RULE).is_some_and(|found| {
        sentence.get(found.end).is_none_or(|next| next.is(AFTER_POINTER))
            || !sentence.before(found.end, BACK_PRONOUNS)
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

/// Whether a sentence takes some cases out of the rule before it.
fn is_exception(sentence: &[Token]) -> bool {
    let is_conditional = sentence.has(CONDITION_WORDS);
    let denies_move = sentence.has(NEGATIONS) && sentence.has(MOVING) || sentence.has(STAY);
    let denies_this = (1..sentence.len())
        .any(|at| is_bare_pointer(sentence, at) && sentence[at..sentence.len().min(at + 4)].has(NEGATIONS));
    sentence.after_any(0, EXCEPTS).is_some() && (is_conditional || sentence.has(LIMITS) || denies_move)
        || is_conditional && (denies_this || sentence.ends("instead"))
        || sentence.find(EXEMPTS).is_some()
        || sentence.after_any(0, STARTS_EXCEPTION).is_some()
}

/// What a sentence does to the rule just before it. One that has that rule for its subject must be harmless.
pub fn on_previous(sentence: &[Token]) -> Option<Bearing> {
    let start = sentence.after_any(0, BEFORE_REMARK).unwrap_or(0);
    let words = &sentence[sentence.skip(start, CONNECTIVES)..];
    let predicate = predicate(words);
    let is_about_rule = predicate.is_some() || points_at_rule(words);
    let is_limited =
        is_about_rule && (words.has(STRONG_LIMITS) || words.has(NEGATIONS) && words.has(CONDITION_WORDS));
    let is_overruled =
        sentence.find(CONFORMING).is_some() && (sentence.has(NEGATIONS) || sentence.has(INSTEAD));
    if is_about_rule && let Some(found) = bearing(words) {
        Some(found)
    } else if sentence.find(THAT_RULE).is_some() && sentence.has(WITHDRAWS) {
        Some(Bearing::Rejects)
    } else if is_limited || is_exception(sentence) {
        Some(Bearing::Limits)
    } else if is_about_rule && is_against(words) || is_overruled {
        Some(Bearing::Rejects)
    } else {
        predicate.filter(|predicate| !explains(predicate)).map(|_| Bearing::Unsettles)
    }
}

/// Whether a sentence about what follows says that it is for some cases alone.
fn picks_cases(sentence: &[Token]) -> bool {
    sentence.at(0, "for") && sentence.iter().take(CASE_TOKENS).any(|word| word.is(RELATIVES))
        || sentence.at(0, CONDITION_WORDS) && sentence.find(FOLLOWING_RULES).is_some()
        || is_about_section(sentence)
            && (sentence.ends("only") || sentence.has(PRESUPPOSES) && !sentence.has(READERS))
        || sentence.at(0, "only")
        || sentence.find(APPLIES_WHEN).is_some()
}

/// What a sentence does to the rules that follow it.
pub fn on_following(sentence: &[Token]) -> Option<Bearing> {
    sentence.find(WHAT_FOLLOWS)?;

    if sentence.find(FOLLOWING_RULES).is_some_and(|rules| is_against(&sentence[rules.end..]))
        || sentence.find(DISOWNED_THINGS).is_some()
    {
        return Some(Bearing::Rejects);
    }
    bearing(sentence)
        .or_else(|| introduces_example(sentence).then_some(Bearing::Rejects))
        .or(picks_cases(sentence).then_some(Bearing::Limits))
}

/// Whether a sentence is about the whole of its section, and not only about what comes next.
pub fn is_about_section(sentence: &[Token]) -> bool {
    sentence.find(THIS_SECTION).is_some()
}

/// What the words that lead into a list, a table or a figure do to it.
pub fn on_introduced(lead_in: &[Token]) -> Option<Bearing> {
    let is_reported = lead_in
        .find(REPORTS)
        .map(|verb| &lead_in[..verb.end])
        .is_some_and(|reporter| is_foreign(reporter) || lead_in.has(HYPOTHETICALS) || lead_in.has(PAST));
    if is_reported || introduces_example(lead_in) { Some(Bearing::Rejects) } else { bearing(lead_in) }
}

/// What the words before a colon do to the one passage after them, however that is indented.
pub fn on_next(lead_in: &[Token]) -> Option<Bearing> {
    let words = super::trim(lead_in, "", ":");
    if is_against(words) || words.is_wholly(OLD_TEXT) || words.find(DISOWNED_THINGS).is_some() {
        Some(Bearing::Rejects)
    } else {
        (words.at(0, PICKS_CASES) && !words.has(STATE) && !words.has(PAUSES) && !words.has(HAPPENINGS))
            .then_some(Bearing::Limits)
    }
}

/// Whether a section's title, or a caption, says that what is under it is no rule.
pub fn disowns_title(title: &[Token]) -> bool {
    title.iter().any(|word| word.is(DISOWNING_TITLE_WORDS)) || title.find(DISOWNING_TITLES).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens::of;

    #[test]
    fn a_remark_bears_on_a_rule_only_if_it_speaks_of_that_rule() {
        for (sentence, expected) in [
            ("This applies only if the key fits", Some(Bearing::Limits)),
            ("However, if the bolt is shot, the door ignores the push", Some(Bearing::Limits)),
            ("That behaviour is deprecated", Some(Bearing::Rejects)),
            ("This revision removes that transition", Some(Bearing::Rejects)),
            ("This allows the bolt to slide", None),
            ("This turned out badly", Some(Bearing::Unsettles)),
            ("An invalid key is dropped", None),
        ] {
            assert_eq!(on_previous(&of(sentence)), expected, "{sentence}");
        }
        assert_eq!(
            on_following(&of("The following rules apply only to sliding doors")),
            Some(Bearing::Limits)
        );
        assert_eq!(on_following(&of("The following rules handle an invalid key")), None);
    }
}
