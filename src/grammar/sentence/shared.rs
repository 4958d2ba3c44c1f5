//! What a part of a sentence takes over from an earlier one: the cause of its move, or its whole predicate.

use super::cause::{Cause, before_move, causing_verb, names_event};
use super::{Part, Qualifier, Recall};
use crate::grammar::effects::is_action;
use crate::grammar::moves::Syntax;
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, event, trim};
use crate::text::Token;
use std::ops::Range;

impl Part {
    pub fn is_gapped(&self) -> bool {
        self.movement.as_ref().is_some_and(|found| found.syntax == Syntax::Gapped)
    }

    /// Whether it is only the subject of the next part, whose verb follows a condition: "the door, upon a knock, opens".
    pub(super) fn is_subject_of(&self, next: &Part, tokens: &[Token]) -> bool {
        let verb = tokens.skip(next.body.start, ADVERBS);
        let starts_with_verb = tokens.at(verb, MODALS)
            || tokens.get(verb).is_some_and(|word| is_action(word) && !word.is_marked())
            || next.movement.as_ref().is_some_and(|found| found.range.start == verb);
        tokens.at(self.body.start, DETERMINERS)
            && !names_event(&tokens[self.body.clone()])
            && next.movement.as_ref().is_none_or(|found| found.object.is_empty())
            && self.trail.is_empty()
            && tokens.at(self.end, ",")
            && !next.lead.is_empty()
            && starts_with_verb
    }

    /// Whether its move has the subject of the part before it.
    fn shares_subject(&self, tokens: &[Token]) -> bool {
        let is_bare = |verb: usize| tokens.skip(self.body.start, ADVERBS) >= verb;
        !self.fresh
            && self.lead.is_empty()
            && self.movement.as_ref().is_some_and(|found| is_bare(found.range.start))
    }
}

/// "... to B if it rains, and to C otherwise"
pub(super) fn trailing_otherwise(tokens: &[Token], part: &mut Part) {
    if part.movement.is_some()
        && part.trail.is_empty()
        && tokens.at(part.end, ELSE)
        && part.end + 1 == tokens.len()
    {
        part.recall = Recall::Otherwise(part.end..tokens.len());
        part.end = tokens.len();
    }
}

/// The subject of a part, if that is an event: "a knock causes the door to creak", "the PUSH command frees it".
fn acting_event(tokens: &[Token], part: &Part) -> Option<Range<usize>> {
    let body = &tokens[part.body.clone()];
    let is_plain = |from: usize| {
        let is_conditional = part.trail.iter().any(|found| !found.is_place());
        !is_conditional
            && [WAITS, RECEIVE, OTHER_PARTIES, SPOILS_SHARING].iter().all(|words| !body[from..].has(words))
    };
    let subject = match (&part.movement, causing_verb(body)) {
        (Some(movement), _) => match before_move(tokens, part, movement).cause? {
            Cause::Words(words) if words.first()?.span == body.first()?.span => words.len(),
            _ => return None,
        },
        (None, Some(verb)) if !is_plain(verb) => return None,
        (None, Some(verb)) => trim(&body[..verb], "", BEFORE_CAUSING_VERB).len(),
        (None, None) => {
            let noun = body.iter().position(|word| word.is(ACTING_EVENTS))?;
            let verb = body.get(noun + 1).filter(|verb| !verb.is(AUXILIARIES) && !verb.is(NEGATIONS))?;
            let names = trim(&body[..noun], ARTICLES, "");
            let is_named =
                !names.is_empty() && names.iter().all(|word| word.is_marked() || word.is(OR_OR_COMMA));
            return (is_named && verb.lower.ends_with('s') && is_plain(noun))
                .then_some(part.body.start..part.body.start + noun + 1);
        }
    };
    let range = part.body.start..part.body.start + subject;
    let is_whole = part.trail.iter().all(|found| found.range().start >= range.end);
    (is_whole && names_event(&body[..subject])).then_some(range)
}

/// What the phrases after a move say of it.
#[derive(PartialEq, Eq)]
enum Told {
    Nothing,
    Guard,
    Event,
}

fn told(tokens: &[Token], part: &Part) -> Told {
    let is_event = |found: &Qualifier| match found {
        Qualifier::Condition { opener, range, .. } => {
            *opener == Opener::Upon || event::is_happening(&tokens[range.clone()])
        }
        _ => false,
    };
    if part.trail.iter().any(is_event) {
        Told::Event
    } else if part.trail.is_empty() && !matches!(part.recall, Recall::Otherwise(_)) {
        Told::Nothing
    } else {
        Told::Guard
    }
}

/// Whether a phrase outside its move gives its source.
fn has_place(part: &Part) -> bool {
    let is_outside = |at: usize| part.movement.as_ref().is_none_or(|found| !found.range.contains(&at));
    part.trail.iter().any(|found| found.is_place() && is_outside(found.range().start))
}

/// Unless two moves with one verb are qualified alike, a phrase after either may be about both.
fn doubt_unless_parallel(tokens: &[Token], first: &mut Part, second: &mut Part) {
    if told(tokens, first) != told(tokens, second)
        || has_place(first) != has_place(second)
        || tokens[second.body.end..second.end].has(",")
    {
        let doubt = Qualifier::unaccounted(tokens, second.body.start..second.end);
        first.trail.push(doubt.clone());
        second.trail.push(doubt);
    }
}

/// In "it moves and knocks if it rains, and stays otherwise" or "it moves, or waits if it rains", the condition of
/// a later verb decides the move too.
fn doubt_if_outweighed(tokens: &[Token], part: &mut Part, next: &Part) {
    let is_guarded =
        next.movement.is_none() && next.lead.is_empty() && !next.fresh && told(tokens, next) != Told::Nothing;
    let offers_another = tokens[next.body.clone()].find(OR_ELSE).is_some() || tokens[next.end..].ends(ELSE);
    if part.movement.is_some() && is_guarded && offers_another {
        part.trail.push(Qualifier::unaccounted(tokens, next.body.start..next.end));
    }
}

pub(super) fn take_over(tokens: &[Token], parts: &mut [Part]) {
    for at in 1..parts.len() {
        let [earlier, part] = &mut parts[at - 1..=at] else { continue };
        if part.shares_subject(tokens) && (earlier.movement.is_none() || part.is_gapped()) {
            part.shared_cause = earlier.shared_cause.clone().or_else(|| acting_event(tokens, earlier));
        }
        if part.is_gapped() {
            doubt_unless_parallel(tokens, earlier, part);
        }
        doubt_if_outweighed(tokens, earlier, part);
    }
}
