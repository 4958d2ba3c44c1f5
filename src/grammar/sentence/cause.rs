//! The event that a main clause itself names as the cause of its move.

use super::{Part, Qualifier, has_verb};
use crate::grammar::moves::Move;
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, trim};
use crate::rule::Span;
use crate::text::Token;

/// What brings a move about, where the main clause itself says.
pub enum Cause<'a> {
    Words(Vec<Token<'a>>),
    /// "This causes": the clause before.
    Earlier,
}

/// Whether a subject can only be an event. A party that "makes" a transition takes it, and an event causes it.
fn is_plainly_event(subject: &[Token]) -> bool {
    let subject = trim(trim(subject, ARTICLES, ADVERBS), "", MODALS);
    let ends_in_kind = subject.ends(MESSAGE_KINDS) || subject.ends(ACTING_EVENTS);
    let is_arrival =
        subject.at(0, ARRIVALS) && (ends_in_kind || subject.last().is_some_and(Token::is_marked));
    (is_arrival || ends_in_kind && !subject.has(FUNCTION_WORDS)) && !subject.has(AUXILIARIES)
}

pub(super) fn causing_verb(before: &[Token]) -> Option<usize> {
    (0..before.len()).rfind(|&at| {
        let causes = before[at].is(CAUSES) || before[at].is(MAKES) && is_plainly_event(&before[..at]);
        causes && !before[at].aside && !before[at].is_marked() && !before.before(at, ARTICLES)
    })
}

/// Whether a phrase names something that happens, and so can be what moves a machine.
pub(super) fn names_event(subject: &[Token]) -> bool {
    subject.has(EVENT_NOUNS)
        || subject.has(MESSAGE_KINDS)
        || subject.has(EVENT_KINDS)
        || subject.ends("received")
        || subject.first().is_some_and(|first| first.lower.ends_with("ing"))
        || subject.has(EXCHANGES) && !subject.at(0, "the") && !subject.has(PARTIES)
}

/// The event after "by", in "the state is entered by a request".
pub(super) fn agent<'a>(tokens: &[Token<'a>], part: &Part, movement: &Move) -> Option<Vec<Token<'a>>> {
    let after = part.unplaced(tokens, movement.range.end..part.body.end);
    let verb = after.after_any(0, TAKES_PLACE);
    let is_passive = tokens[part.body.start..movement.range.end].has(PRESENT_COPULAS)
        || tokens.at(0, "entered")
        || verb.is_some();
    // Where a state itself is the subject, nobody else is said to act.
    let has_no_actor = part.lead.iter().any(Qualifier::is_place)
        && tokens.skip(part.body.start, MODALS) == movement.range.start;
    let words = after.get(after.after(verb.unwrap_or(0), "by")?..)?;
    ((is_passive || has_no_actor) && names_event(words) && !has_verb(words) && !words.has(REJECTIONS))
        .then(|| words.to_vec())
}

/// The words of a main clause before its move.
pub struct BeforeMove<'a> {
    pub cause: Option<Cause<'a>>,
    /// The verb among the rest that makes a cause of its subject, such as "forces".
    pub verb: Option<Span>,
    /// The words that are no part of the cause.
    pub rest: Vec<Token<'a>>,
}

/// Parts the words before a move into those that name its cause, and those that are left.
pub fn before_move<'a>(tokens: &[Token<'a>], part: &Part, movement: &Move) -> BeforeMove<'a> {
    let mut before = part.unplaced(tokens, part.body.start..movement.range.start.max(part.body.start));
    let object = trim(&tokens[movement.object.clone()], ADVERBS, ADVERBS);
    let at = causing_verb(&before);
    let verb = at.map(|at| before[at].span);
    let shared = || part.shared_cause.clone().map(|shared| tokens[shared].to_vec());
    if let Some(words) = agent(tokens, part, movement).or_else(shared) {
        return BeforeMove { cause: Some(Cause::Words(words)), verb, rest: before };
    }
    if verb.is_none() && (object.is_empty() || object.at(0, "its") || !names_event(&before)) {
        return BeforeMove { cause: None, verb, rest: before };
    }
    let subject = trim(&before[..at.unwrap_or(before.len())], "", BEFORE_CAUSING_VERB).to_vec();
    let rest = before.split_off(subject.len());
    let is_pronoun = subject.is_empty() || subject.is_wholly(THIS_FACT);
    BeforeMove { cause: Some(if is_pronoun { Cause::Earlier } else { Cause::Words(subject) }), verb, rest }
}
