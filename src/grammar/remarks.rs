//! Sentences that speak about a rule, and take it back or limit it.

use super::Phrase;
use super::phrases::*;
use crate::text::Token;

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

/// What a sentence does to the rule just before it.
pub fn on_previous(sentence: &[Token]) -> Option<Bearing> {
    let start = sentence.after_any(0, BEFORE_REMARK).unwrap_or(0);
    let words = &sentence[sentence.skip(start, CONNECTIVES)..];
    let names_rule = sentence.find(THAT_RULE).is_some();
    let is_about_rule = words.after_any(0, THAT_RULE).is_some()
        || words.after_any(0, BARE_ANAPHORS).is_some()
        || words.after(0, "that ,").is_some()
        || points_at_rule(words);

    let is_limited =
        is_about_rule && (words.has(STRONG_LIMITS) || words.has(NEGATIONS) && words.has(CONDITION_WORDS));
    let is_exception = sentence.after_any(0, EXCEPTS).is_some()
        && (sentence.has(CONDITION_WORDS)
            || sentence.has(LIMITS)
            || sentence.has(NEGATIONS) && sentence.has(MOVING));
    if is_about_rule && let Some(found) = bearing(words) {
        Some(found)
    } else if names_rule && sentence.has(WITHDRAWS) {
        Some(Bearing::Rejects)
    } else if is_limited
        || is_exception
        || sentence.find(EXEMPTS).is_some()
        || sentence.after(0, "but not").is_some()
    {
        Some(Bearing::Limits)
    } else if is_about_rule && is_against(words)
        || sentence.find(CONFORMING).is_some() && (sentence.has(NEGATIONS) || sentence.has(INSTEAD))
    {
        Some(Bearing::Rejects)
    } else {
        None
    }
}

/// What a sentence does to the rules that follow it.
pub fn on_following(sentence: &[Token]) -> Option<Bearing> {
    sentence.find(WHAT_FOLLOWS)?;
    let picks_cases = sentence.at(0, "for")
        && sentence.iter().take(CASE_TOKENS).any(|word| word.is(RELATIVES))
        || sentence.at(0, CONDITION_WORDS) && sentence.find(FOLLOWING_RULES).is_some()
        || is_about_section(sentence)
            && (sentence.ends("only") || sentence.has(PRESUPPOSES) && !sentence.has(READERS));
    if sentence.find(FOLLOWING_RULES).is_some_and(|rules| is_against(&sentence[rules.end..])) {
        return Some(Bearing::Rejects);
    }
    bearing(sentence)
        .or_else(|| introduces_example(sentence).then_some(Bearing::Rejects))
        .or(picks_cases.then_some(Bearing::Limits))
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
    if is_against(words) || words.is_wholly(OLD_TEXT) {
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
            ("This removes the bolt", None),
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
