//! Sentences, notes and titles that speak about a rule, and take it back or limit it.

mod drawings;
mod following;
mod moves;
mod previous;

pub use drawings::{limits_row, on_drawing};
pub use following::{
    denies_next_rule, is_about_section, names_case, on_following, on_introduced, on_later_code, on_next,
    picks_parties,
};
pub use moves::{Moves, barred_moves, named_event, named_moves, on_named_move};
pub use previous::{may_withdraw, on_previous, refused_moves};

use super::phrases::*;
use super::{Phrase, trim};
use crate::rule::Reason;
use crate::text::{Excerpt, Token};

/// The most tokens in a remark that is only a verdict.
const VERDICT_TOKENS: usize = 4;

/// What a remark does to the rule that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// The rule is an example, forbidden, history or a rejected design.
    Rejects,
    /// The rule holds only where the remark says.
    Limits,
    /// It names a case in which the event is not acted on, which matters to a move that has no condition itself.
    TurnsAway,
    /// It names a message and a case in which that is not acted on, whatever the state.
    Refuses,
    /// It speaks of the rule in words that are not known to be harmless.
    Unsettles,
}

impl Bearing {
    /// Why the rule is in doubt, unless the remark is only a guard.
    pub fn doubt(self, remark: &Excerpt) -> Option<Reason> {
        match self {
            Self::Rejects => Some(Reason::NotARule),
            Self::Limits | Self::TurnsAway | Self::Refuses => None,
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

fn bearing(sentence: &[Token]) -> Option<Bearing> {
    // In "doors that are specific to ships", it is no rule that is limited.
    let is_relative =
        |verb: usize| verb > 1 && sentence.before(verb, RELATIVES) && !sentence[..verb].has(RULE_NOUNS);
    if sentence.find(APPLIES_ONLY).is_some_and(|found| !is_relative(found.start))
        && !sentence.has(OUT_OF_FORCE)
    {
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

/// A verdict in brackets before a rule, such as "(Withdrawn)".
pub fn opening_verdict<'t, 'a>(sentence: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let rest = &sentence[sentence.after(0, OPENING_BRACKETS)?..];
    Some(&rest[..rest.iter().position(|word| word.is(CLOSING_BRACKETS))?]).filter(|words| is_verdict(words))
}

/// Whether some words about a rule put it in doubt.
pub fn is_against(words: &[Token]) -> bool {
    words.find(AGAINST).is_some()
}

/// Whether a section's title says that its rules hold only in some cases.
pub fn limits_title(title: &[Token]) -> bool {
    let names_mode =
        title.ends(MODES) && (title.has(TITLE_PREPOSITIONS) || title.len() == 2 && title.ends("mode"));
    let picks_parties = title.windows(2).any(|pair| pair[0].is(PARTIES) && pair[1].is(NARROWS_PARTY));
    trim(title, "", ")").ends("only")
        || picks_parties
        || title.has(CONDITION_WORDS)
            && !title.has(STATE)
            && (title.at(0, CONDITION_WORDS) || title.has(COPULAS))
        || title.has("with") && title.ends(SWITCHED)
        || names_mode
        || title.find(LIMITING_TITLES).is_some()
}

/// Whether a footnote takes back the cell, the arrow or the sentence that points to it.
pub fn note_rejects(note: &[Token]) -> bool {
    on_introduced(note) == Some(Bearing::Rejects)
        || is_verdict(note)
        || !note.has(CONDITION_WORDS) && (note.has("never") || on_previous(note) == Some(Bearing::Rejects))
}

/// Whether a caption says that its table only translates one set of states into another.
pub fn translates(caption: &[Token]) -> bool {
    caption.at(0, NUMBERED_DRAWINGS) && caption.find(TRANSLATES).is_some() && caption.has("states")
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
