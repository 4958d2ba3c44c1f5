//! An action's words as a policy is shown them.

use crate::grammar::matcher::lowered_words;
use crate::grammar::phrases::NEGATIONS;
use rustc_hash::FxHashSet;
use std::fmt::Display;

/// Up to this many bytes, nothing is left out.
const WHOLE: usize = 240;
/// How many words are kept on each side of one that decides.
const CONTEXT: usize = 4;

/// Shortens long words, but keeps those that decide: the claim's own, negations, and both ends.
pub fn preview(text: String, claim: &impl Display) -> String {
    if text.len() <= WHOLE {
        return text;
    }
    let claimed: FxHashSet<String> = lowered_words(&claim.to_string()).collect();
    let words: Vec<&str> = text.split(' ').collect();
    let decides = |at: &usize| {
        [0, words.len() - 1].contains(at)
            || lowered_words(words[*at])
                .any(|term| claimed.contains(&term) || NEGATIONS.split('|').any(|word| word == term))
    };
    let mut kept = vec![false; words.len()];
    for at in (0..words.len()).filter(decides) {
        kept[at.saturating_sub(CONTEXT)..words.len().min(at + CONTEXT + 1)].fill(true);
    }
    let mut shown: Vec<Option<&str>> =
        words.iter().zip(kept).map(|(word, is_kept)| is_kept.then_some(*word)).collect();
    shown.dedup_by(|next, last| next.is_none() && last.is_none());
    shown.into_iter().map(|word| word.unwrap_or("...")).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_that_decide_survive_wherever_they_stand() {
        let filler = "very ".repeat(60);
        let shown =
            preview(format!("If {filler}no wind {filler}PUSH {filler}moves to Open"), &"Shut --PUSH--> Open");
        assert!(
            ["If very", "no wind", "very PUSH very", "moves to Open"]
                .iter()
                .all(|words| shown.contains(words))
        );
        assert!(shown.len() < WHOLE && shown.matches("...").count() == 3, "{shown}");
    }
}
