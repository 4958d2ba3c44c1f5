//! Where the event of a label ends, and what is done starts.

use super::style::{self, Slash, Style};
use crate::grammar::effects::is_action;
use crate::grammar::event::is_directed;
use crate::grammar::matcher::lines;
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, trim};
use crate::text::Token;

/// The most letters in the code of an event or an action, such as "RTO" or "ret".
const CODE_LETTERS: usize = 3;

/// What parts an event from its actions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parting {
    Sign,
    /// A slash that may as well stand for "or".
    Slash,
    /// Only their words.
    Wording,
}

pub fn is_verb_of_action(token: &Token) -> bool {
    is_action(token) || token.is(LABELLED_ACTIONS)
}

/// Whether some words say only to whom a thing is handed, as "to the user" does.
fn is_addressee(words: &[Token]) -> bool {
    let party = words.after_any(0, BEFORE_ADDRESSEE).map(|at| &words[at..]);
    matches!(party, Some([party]) if party.is_capitals() || party.is(PARTIES))
}

/// Whether a line of a label says what is done, rather than going on with the event.
pub fn is_action_line(line: &[Token]) -> bool {
    let words = trim(line, OPENING_BRACKETS, CLOSING_BRACKETS);
    let Some(first) = words.first() else { return true };
    let is_lone_call = words.len() == 1 && (first.is(CALLS) || first.lower.ends_with("ed"));
    let hands_over = (1..words.len()).any(|at| is_addressee(&words[at..]))
        && !words.has(HAPPENINGS)
        && !first.is(MOVE_WORDS);
    let assigns = words.has(ASSIGNING_SIGNS) && !first.is(FUNCTION_WORDS) && !words.has("with");
    let is_done = words[1..].has("sent") || assigns || hands_over;
    // "Sent by the peer" goes on with the line above.
    let is_participle = first.is(IRREGULAR_PARTICIPLES) && words.at(1, PREPOSITIONS);
    first.is(NO_EVENT_SIGNS)
        || is_verb_of_action(first) && !is_lone_call && !is_participle
        || is_done && !first.is("or")
}

/// Whether the slash at an index lists events, as in "send A / recv A" and "rcv A/B".
fn lists_events(event: &[Token], at: usize) -> bool {
    let is_spaced = event[at].spaced;
    let ends_with_name =
        at == 2 && (event.len() == 4 || event.at(4, "/|or")) && event[3].is_marked() && !is_action(&event[3]);
    is_directed(event, 0)
        && (is_spaced && is_directed(event, at + 1) && (event.at(0, SEND) || event[at + 1..].has("/"))
            || ends_with_name
                && (!is_spaced && !event[3].spaced
                    || event[1].is_capitals() && event[3].is_capitals() && event.at(0, SEND)))
}

/// Whether a slash is part of a word in shorthand, such as "w/o" or "b/w".
fn is_in_shorthand(event: &[Token], at: usize) -> bool {
    let is_letter = |token: &Token| token.text.len() == 1 && token.text.starts_with(char::is_lowercase);
    event.before(at, "w")
        || event.len() > 3 && at > 0 && is_letter(&event[at - 1]) && event.get(at + 1).is_some_and(is_letter)
}

/// Whether a slash stands between two words that share the rest of their phrase, as in "Client/Server RESET",
/// "sent/received" and "OPEN/ADD.req".
fn joins_words(event: &[Token], at: usize) -> bool {
    let (Some(left), Some(right)) = (event[..at].last(), event.get(at + 1)) else { return false };
    let has_kind = |word: &Token| {
        word.text.rsplit_once('.').is_some_and(|(_, kind)| kind.starts_with(char::is_lowercase))
    };
    left.is(PARTIES) && right.is(PARTIES)
        || !right.spaced && (left.is(SEND) && right.is(RECEIVE) || has_kind(right) && !has_kind(left))
}

/// Whether a slash parts no event from an action, whatever the figure's style.
pub fn is_in_phrase(event: &[Token], at: usize) -> bool {
    lists_events(event, at) || joins_words(event, at) || is_in_shorthand(event, at)
}

/// Whether the words around a slash may share an ending, as in "open/shut-request" and "Key/card lost".
fn may_share_ending(event: &[Token], at: usize) -> bool {
    let (Some(left), Some(right)) = (event[..at].last(), event.get(at + 1)) else { return false };
    let goes_on = event.get(at + 2).is_some_and(|next| next.is_word() || next.is("-|/"));
    !event[at].spaced && !right.spaced && (goes_on || right.text.contains('-') && !left.text.contains('-'))
}

fn sign(event: &[Token], style: &Style) -> Option<(usize, Parting)> {
    let before_action = |at: usize| event.get(at + 1).is_some_and(is_verb_of_action);
    let outside = || (0..event.len()).filter(|&at| !event[at].aside);
    let slash = outside()
        .find(|&at| event[at].is("/") && !event[at + 1..].is_wholly(&[OUTCOMES]) && !joins_words(event, at))
        .filter(|&at| !is_in_phrase(event, at))
        .and_then(|at| match style.slash {
            Slash::BeforeAction => Some((at, Parting::Sign)),
            Slash::Or | Slash::Unsettled => (!may_share_ending(event, at)).then_some((at, Parting::Slash)),
        });
    let other = outside().find(|&at| {
        event[at].is(":") && event[at].spaced && at > 0
            || event[at].is(";|then") && at > 0 && before_action(at)
            || event[at].is(ARROWS) && (at == 1 || before_action(at))
    });
    slash.into_iter().chain(other.map(|at| (at, Parting::Sign))).min_by_key(|&(at, _)| at)
}

/// Whether the last line of a label is an action only by its place under the event.
fn is_terse_action(event: &[Token], last: &[Token], style: &Style) -> bool {
    let is_code = |word: &Token| word.is_word() && word.text.len() <= CODE_LETTERS;
    let is_under_name = style::is_name(event) && !event[0].text.contains(char::is_lowercase);
    match last {
        // Words that qualify an event, or say that it happens, go on with it.
        _ if style.stacks_action && is_under_name => {
            !last.has(HAPPENINGS)
                && !last.at(0, PREPOSITIONS)
                && !last.at(0, CONDITION_WORDS)
                && !last.at(0, "(")
        }
        [code] if is_under_name && is_code(&event[0]) => {
            is_code(code) && !code.is_marked() && ![PARTICLES, HAPPENINGS].iter().any(|words| code.is(words))
        }
        _ => style.ends_in_output && style::ends_in_output(&[event, last]),
    }
}

/// Where the actions of a label without a divider start.
pub fn start(event: &[Token], style: &Style) -> Option<(usize, Parting)> {
    let rest_of_line = |at: usize| lines(&event[at..]).first().copied().unwrap_or_default();
    let acts = |words: &[Token]| {
        words.len() > 1
            && is_verb_of_action(&words[0])
            && words[1].is_word()
            && !words[0].is(CALLS)
            && !words.has(HAPPENINGS)
    };
    let comma = (0..event.len()).filter(|&at| event[at].is(",") && !event[at].aside).find(|&at| {
        event.at(at + 1, SEND) && !event.at(0, SEND)
            || acts(rest_of_line(at + 1)) && !is_verb_of_action(&event[0])
    });
    let line = (1..event.len()).find(|&at| {
        let token = &event[at];
        token.leads_line
            && token.spaced
            && (!token.aside || token.is("("))
            && !event.before(at, LABEL_JOINTS)
            && !event.before(at, FUNCTION_WORDS)
            && (is_action_line(rest_of_line(at)) || is_terse_action(&event[..at], &event[at..], style))
    });
    sign(event, style).or(comma.or(line).map(|at| (at, Parting::Wording)))
}
