//! Sentences that single out some moves, by their states or by their event, and set a condition on them.

use super::{Bearing, bearing};
use crate::grammar::phrases::*;
use crate::grammar::states::{States, Vocabulary};
use crate::grammar::{Phrase, headings, trim};
use crate::text::Token;

/// The moves that a sentence singles out.
#[derive(Debug, PartialEq, Eq)]
pub enum Moves {
    Into(String),
    OutOf(String),
    /// From any of the first states to any of the second.
    Between(Vec<String>, Vec<String>),
    /// Those on a message with this name.
    On(String),
}

/// What a sentence such as "It must not enter A while B" forbids in some case.
pub fn barred_moves(sentence: &[Token], vocabulary: &Vocabulary) -> Option<Moves> {
    let verb = sentence.find(MUST_NOT)?.end;
    let into = sentence.after_any(verb, ENTERS_STATE);
    let state = vocabulary.mention(sentence, into.or_else(|| sentence.after_any(verb, LEAVES_STATE))?)?;
    // With a condition before it too, it is a rule for that case, and no general one.
    let is_general = sentence.at(state.end, ENDS_PROHIBITION) && !sentence[..verb].has(CONDITION_WORDS);
    is_general.then(|| if into.is_some() { Moves::Into(state.name) } else { Moves::OutOf(state.name) })
}

/// Each "from A to B" and "to B from A" of a sentence.
pub fn named_moves(sentence: &[Token], vocabulary: &Vocabulary) -> Vec<Moves> {
    let states_after = |at: usize, preposition: &'static str| match vocabulary
        .states(sentence, sentence.after(at, preposition)?)?
    {
        (States::Named(names), end) => Some((names, end)),
        _ => None,
    };
    let pair = |at: usize, first, second| {
        let (names, end) = states_after(at, first)?;
        Some((names, states_after(end, second)?.0))
    };
    let named_at = |at: usize| {
        let forward = pair(at, "from", ARC_JOINTS).map(|(from, to)| Moves::Between(from, to));
        forward.or_else(|| pair(at, "to", "from").map(|(to, from)| Moves::Between(from, to)))
    };
    (0..sentence.len()).filter_map(named_at).collect()
}

/// What a sentence is about: the words before its verb, without a label.
pub fn subject<'t, 'a>(sentence: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let unlabelled = headings::label(sentence).map_or(sentence, |label| &sentence[label.len() + 1..]);
    trim(unlabelled, ARTICLES, "").split(|word| word.is(AUXILIARIES)).next().unwrap_or_default()
}

/// The label by which a subject such as "The PUSH arc" or "The row for PUSH" points at a part of a drawing.
fn entry_label<'t, 'a>(subject: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let noun = subject.iter().position(|word| word.is(ENTRY_NOUNS))?;
    let label = if noun == 0 { &subject[subject.after_any(1, LABELLED)?..] } else { &subject[..noun] };
    label.iter().any(Token::is_marked).then_some(label)
}

/// The words of a sentence that may be the event of the move that it is about.
pub fn named_event<'t, 'a>(sentence: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let subject = subject(sentence);
    entry_label(subject).unwrap_or(subject)
}

/// What a sentence beside a table or a figure does to whichever of its moves it names.
pub fn on_named_move(sentence: &[Token]) -> Option<Bearing> {
    let is_ignored = sentence.find(IS_DISREGARDED).is_some_and(|verb| {
        !sentence[..verb.start].has(CONDITION_WORDS) && sentence[verb.end..].has(CONDITION_WORDS)
    });
    if sentence.find(ONLY_IF).is_some() || is_ignored && !sentence.has(STATE) {
        return Some(Bearing::Limits);
    }
    if !subject(sentence).has(ENTRY_NOUNS) {
        return None;
    }
    bearing(sentence).or(sentence.has(LIMITS).then_some(Bearing::Limits))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens::of;

    fn vocabulary() -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        ["Shut", "Open", "Open Wide"].into_iter().for_each(|name| vocabulary.add(name));
        vocabulary
    }

    #[test]
    fn a_move_is_named_by_its_whole_states_in_either_order() {
        let between = |from: &str, to: &str| vec![Moves::Between(vec![from.into()], vec![to.into()])];
        for (sentence, expected) in [
            ("The move from Shut to Open is made only by day", between("Shut", "Open")),
            ("It goes from the Shut state to the Open state only by day", between("Shut", "Open")),
            ("It goes to the Open state from the Shut state only by day", between("Shut", "Open")),
            ("The move from Shut to Open Wide is made only by day", between("Shut", "Open Wide")),
            ("The key goes from hand to hand only by day", Vec::new()),
        ] {
            assert_eq!(named_moves(&of(sentence), &vocabulary()), expected, "{sentence}");
        }
    }

    #[test]
    fn a_prohibition_is_general_only_without_a_condition_before_it() {
        let barred = |sentence| barred_moves(&of(sentence), &vocabulary());
        assert_eq!(
            barred("It must not enter the Open state while it rains"),
            Some(Moves::Into("Open".into()))
        );
        assert_eq!(barred("It must not leave the Shut state until dawn"), Some(Moves::OutOf("Shut".into())));
        assert_eq!(barred("If it is night, it must not enter the Open state while it rains"), None);
    }
}
