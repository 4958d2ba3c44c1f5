//! The names of messages: in an event's wording, in its definition, and among outputs.

use super::event::{Direction, Wording, is_verb_as_name, spaced};
use super::phrases::*;
use super::{Phrase, trim};
use crate::text::{Token, tokens};

/// Parts a verb from the names that it is tied to, as in "Send-Door-Key" or "Front_Rcv_Key".
pub fn untied(text: &str) -> String {
    let untie = |word: &str| {
        let mut start = 0;
        for part in word.split(['-', '_']) {
            let end = start + part.len();
            if end < word.len() && tokens::of(part).is_wholly(&[RECEIVE, SEND]) {
                return format!("{} {part} {}", &word[..start.saturating_sub(1)], &word[end + 1..])
                    .trim()
                    .to_owned();
            }
            start = end + 1;
        }
        word.to_owned()
    };
    text.split_whitespace().map(untie).collect::<Vec<_>>().join(" ")
}

fn is_name(token: &Token) -> bool {
    let is_plain = [FILLERS, KINDS, OPTIONAL_TERMS, NEGATING_TERMS, PARTIES, DESCRIBES_MESSAGE]
        .iter()
        .any(|words| token.is(words));
    let is_shouted = token.is_capitals() && token.text.len() > 1 && !token.is(MESSAGE_KINDS);
    token.is_word()
        && (token.is_marked() || token.text.starts_with(char::is_numeric))
        && !token.is(RECEIVE)
        && !token.is(SEND)
        && (is_shouted || !is_plain)
}

/// Where the name ends that starts at an index.
fn name_end(tokens: &[Token], start: usize) -> usize {
    let goes_on = |at: usize| {
        let is_joint = tokens[at].is(INSIDE_MESSAGE_NAME)
            && !tokens[at].spaced
            && tokens.get(at + 1).is_some_and(|next| !next.spaced && is_name(next));
        is_name(&tokens[at]) || is_joint
    };
    (start..tokens.len()).find(|&at| !goes_on(at)).unwrap_or(tokens.len())
}

fn is_describing(token: &Token) -> bool {
    token.is_word()
        && ![FILLERS, RECEIVE, SEND, OPTIONAL_TERMS, MESSAGE_KINDS].iter().any(|words| token.is(words))
}

/// The first name in some words or, without one, the plain words before "message" or the like.
fn first_name(tokens: &[Token]) -> Option<String> {
    if let Some(start) = tokens.iter().position(|token| !token.aside && is_name(token)) {
        // A plain noun with a capital, straight before a name, is its first word.
        let is_longer = start > 0 && tokens.before(start, KINDS) && tokens[start - 1].is_marked();
        let end = name_end(tokens, start);
        // In "KEY renewal request", the word between tells this request from others.
        let is_told_apart = tokens.get(end).is_some_and(is_describing) && tokens.at(end + 1, MESSAGE_ROLES);
        return Some(tokens[start - usize::from(is_longer)..end + usize::from(is_told_apart)].render());
    }
    let kind = tokens.iter().position(|token| token.is(MESSAGE_KINDS))?;
    let count = tokens[..kind].iter().rev().take_while(|word| is_describing(word)).count();
    (count > 0).then(|| tokens[kind - count..kind].render())
}

/// The message that an event is about, if it is about one.
pub fn named(event: &str) -> Option<String> {
    let text = untied(event);
    let tokens = tokens::of(&text);
    let Some(verb) = tokens.iter().position(|word| word.is(RECEIVE) || word.is(SEND)) else {
        return first_name(&tokens);
    };
    let after = trim(&tokens[verb + 1..], BEFORE_EVENT_OBJECT, "");
    let ends_object =
        |at: &usize| after[*at].spaced && (after[*at].is(PIECE_BREAKS) || after[*at].is(MODALS));
    let object = &after[..(0..after.len()).find(ends_object).unwrap_or(after.len())];
    // "A KEY is received" has its name before the verb, and "the Door receives a KEY" after it.
    let is_passive =
        tokens[verb].lower.ends_with("ed") || tokens.at(verb, IRREGULAR_PARTICIPLES) || object.is_empty();
    let subject = if is_passive { &tokens[..verb] } else { &[] };
    let plain = || Some(object.render()).filter(|words| !words.is_empty() && !object.has(AUXILIARIES));
    first_name(object)
        .or_else(|| first_name(subject))
        .or_else(|| first_name(&tokens[verb + 1..]))
        .or_else(plain)
}

/// The messages whose receipt a definition speaks of: each that follows the verb, or is called a message.
pub fn received_in(definition: &str) -> Vec<String> {
    let text = untied(definition);
    let tokens = tokens::of(&text);
    let mut names = Vec::new();
    let mut at = 0;
    while at < tokens.len() && tokens.has(RECEIVE) {
        let end = name_end(&tokens, at);
        if end > at && !tokens[at].aside && (tokens.before(at, RECEIVE) || tokens.at(end, MESSAGE_KINDS)) {
            names.extend(Some(tokens[at..end].render()).filter(|name| !names.contains(name)));
        }
        at = end.max(at + 1);
    }
    names
}

/// The message that some words say is sent, as a legend's "Send-Door-Key" does.
pub fn sent_in(words: &str) -> Option<String> {
    let text = untied(words);
    let tokens = tokens::of(&text);
    tokens.at(0, EMITS).then(|| first_name(&tokens[1..])).flatten()
}

/// Whether an event is the sending of something, and does not only speak of that in a qualifier.
pub fn is_a_sending(event: &str) -> bool {
    let text = untied(without_kind(event));
    let tokens = tokens::of(&text);
    let head = &tokens
        [..tokens.iter().position(|word| word.is(PIECE_BREAKS) && word.spaced).unwrap_or(tokens.len())];
    tokens.len() > 1 && head.has(SEND) && !head.has(EXPIRES) && !is_denied(event)
}

/// Whether some words say that something is not sent, or does not happen.
pub fn is_denied(words: &str) -> bool {
    let tokens = tokens::of(words);
    let mut head = tokens.iter().take_while(|word| !word.is(EMITS));
    head.any(|word| word.is(NEGATING_TERMS) || word.is(DENIALS))
        || tokens.find(REACHES_OVER_OR).is_some_and(|found| tokens.at(found.end, EMITS))
}

/// Whether a clause says that something is sent.
pub fn is_sending(clause: &str) -> bool {
    let text = untied(clause);
    let tokens = tokens::of(&text);
    // In "Stop Tx", the last word is a name.
    let is_verb = |at: usize| {
        at + 1 < tokens.len() || tokens[at].lower.ends_with("ed") || tokens.at(at, IRREGULAR_PARTICIPLES)
    };
    (0..tokens.len()).any(|at| tokens.at(at, EMITS) && is_verb(at)) && !is_denied(clause)
}

/// Whether it is the other party that sends, so that the machine receives.
pub fn is_sent_by_peer(event: &str) -> bool {
    let tokens = tokens::of(event);
    let subject = tokens.iter().take_while(|word| !word.is(SEND) && !word.is(PIECE_BREAKS));
    subject.clone().count() < tokens.len() && subject.into_iter().any(|word| word.is(OTHER_PARTIES))
}

/// Whether an event is an order from the machine's own user.
pub fn is_call(words: &str) -> bool {
    let tokens = tokens::of(words);
    Wording::new(words).direction == Direction::Unsaid && (tokens.ends(CALL_KINDS) || tokens.has(CALLERS))
}

/// Whether some words call their event a message, or a part of one.
pub fn is_called_message(words: &str) -> bool {
    let words = spaced(words);
    let tokens = tokens::of(&words);
    tokens.len() > 1 && tokens.ends(MESSAGE_KINDS) || tokens.ends(MESSAGE_PARTS)
}

/// An event without a last word such as "call", which says only what kind of thing it is.
pub fn without_kind(event: &str) -> &str {
    match &tokens::of(event)[..] {
        [.., name, kind] if kind.is(CALL_KINDS) && name.is_capitals() => &event[..name.span.end],
        _ => event,
    }
}

/// What a guard such as "that packet signals RED" says of the message that its event names.
pub fn said_of_that(guard: &str) -> Option<&str> {
    let tokens = tokens::of(guard);
    let verb = tokens.after_any(0, POINTS_AT_NAMED_EVENT).filter(|&at| tokens.at(at, TELLS))?;
    Some(&guard[tokens.get(verb + 1)?.span.start..])
}

/// The words of an event that a short name for it keeps, in their order.
pub fn telling_words(event: &str) -> Vec<String> {
    let event = without_kind(event);
    let is_idle = |(at, word): &(usize, &str)| {
        let tokens = tokens::of(word);
        let is_name = *at > 0 && *word == "A" || matches!(&tokens[..], [word] if is_verb_as_name(word));
        let is_kind = tokens.is_wholly(&[KINDS]) && !tokens[0].is_marked();
        is_kind || tokens.is_wholly(&[IDLE_IN_NAME, RECEIVE]) && !is_name
    };
    // Parentheses that are tied to a name, as in "Key(A,B)", are a part of it.
    let bare = |word: &'_ str| {
        let word = word.trim_matches([',', '.', ';', ':', '"']).trim_start_matches('(');
        if word.contains('(') { word } else { word.trim_end_matches([')', '.']) }.to_owned()
    };
    let words: Vec<String> = event.split_whitespace().map(bare).filter(|word| !word.is_empty()).collect();
    let kept = words.iter().map(String::as_str).enumerate().filter(|word| !is_idle(word));
    let kept: Vec<String> = kept.map(|(_, word)| word.to_owned()).collect();
    let start = kept.iter().position(|word| !is_dangling(word)).unwrap_or(kept.len());
    if start == kept.len() { words } else { kept[start..].to_vec() }
}

/// Whether a word starts a qualifier, so that a name may end before it.
pub fn starts_qualifier(word: &str) -> bool {
    tokens::of(word).is_wholly(&[PIECE_BREAKS])
}

/// Whether some words are one that names nothing, such as "any".
pub fn is_plain_word(words: &str) -> bool {
    tokens::of(words).is_wholly(&[FILLERS, OPTIONAL_TERMS, DESCRIBES_MESSAGE, STARTS, STOPS])
        && !words.contains(char::is_uppercase)
}

/// Whether a name must not end in a word.
pub fn is_dangling(word: &str) -> bool {
    tokens::of(word).is_wholly(&[DANGLING, PREPOSITIONS])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_names_its_message_in_any_voice() {
        for event in [
            "rcv KEY",
            "a KEY message is received by the Door",
            "the Door receives a KEY from Home",
            "KEY bit",
        ] {
            assert_eq!(named(event).as_deref(), Some("KEY"), "{event}");
        }
        assert_eq!(named("rcv KEY,TAG").as_deref(), Some("KEY,TAG"));
        assert_eq!(named("F-Rcv-KEY").as_deref(), Some("KEY"));
        assert_eq!(named("KEY sent, note to Owner").as_deref(), Some("KEY"));
        assert_eq!(named("the hinge fails"), None);
    }

    #[test]
    fn a_legend_names_what_is_received_and_what_is_sent() {
        assert_eq!(received_in("Receive-Door-Key (Good) or Receive-Card"), ["Door-Key", "Card"]);
        assert_eq!(received_in("a valid KEY message has been received at the Door"), ["KEY"]);
        assert!(received_in("the Door loses a KEY message").is_empty());
        assert_eq!(sent_in("Send-Door-Key").as_deref(), Some("Door-Key"));
        assert_eq!(sent_in("Lose-Door-Key"), None);
    }
}
