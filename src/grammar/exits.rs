//! The words that end the handling of an event, so that what the text says after them is for the other cases.

use super::phrases::*;
use super::{Phrase, trim};
use crate::text::Token;

/// How far the noun for a message may be from the verb that throws it away.
const NOUN_REACH: usize = 5;

/// Whether a clause throws away the message that has come, and not only a part of it.
pub fn discards(clause: &[Token]) -> bool {
    let Some(verb) = clause.iter().position(|word| word.is(DISREGARDS) && !word.aside) else { return false };
    let (before, after) = (trim(&clause[..verb], "", ADVERBS), &clause[verb + 1..]);
    let is_passive = before.ends(PRESENT_COPULAS);
    let phrase = if is_passive { before } else { &after[..after.len().min(NOUN_REACH)] };
    let head = phrase.iter().take_while(|word| !word.is(PREPOSITIONS) && !word.is("of"));
    (head.clone().any(|word| word.is(THE_MESSAGE)) || phrase.at(0, "it"))
        && !before.has(NEGATIONS)
        && !before.has(PERMISSIONS)
}

pub fn ends_handling(clause: &[Token]) -> bool {
    let is_told = |found: std::ops::Range<usize>| {
        !clause[..found.start].has(NEGATIONS) && !clause[..found.start].has(PERMISSIONS)
    };
    trim(clause, ADVERBS, PAUSES_AND_STOPS).is_wholly(EXITS)
        || clause.find(ENDS_HANDLING).is_some_and(is_told)
        || discards(clause)
}

/// Whether what follows a step is reached only if a check succeeds, or after some number of tries.
pub fn must_be_passed(step: &[Token]) -> bool {
    let is_counted = step.ends("times") && step.find(UP_TO).is_some();
    let is_check = step.find(MUST_BE_PASSED).is_some_and(|verb| {
        let before = &step[..verb.start];
        ![NEGATIONS, PERMISSIONS, DEMONSTRATIVE_PRONOUNS, "to"].iter().any(|words| before.has(words))
    });
    is_counted || is_check
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens::of;

    #[test]
    fn a_discard_or_a_stop_ends_the_handling_and_a_dropped_part_does_not() {
        for clause in
            ["drop the packet", "the message is silently discarded", "return", "skip the remaining steps"]
        {
            assert!(ends_handling(&of(clause)), "{clause}");
        }
        for clause in
            ["ignore the colour of the packet", "it may drop the packet", "return a CREAK", "stop the timer"]
        {
            assert!(!ends_handling(&of(clause)), "{clause}");
        }
    }
}
