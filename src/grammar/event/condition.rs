//! The events of a condition in prose.

use super::EventPhrase;
use super::coordination::is_governed;
use crate::grammar::matcher::split;
use crate::grammar::phrases::*;
use crate::grammar::sentence::has_verb;
use crate::grammar::{Phrase, trim};
use crate::rule::limits;
use crate::text::Token;

/// The most words before "timer" in a timer's name.
const TIMER_WORDS: usize = 3;

/// Whether the "but" at an index means "except", as in "anything but" and "any message but".
pub fn excepts(words: &[Token], at: usize) -> bool {
    words.at(at, "but") && words[at.saturating_sub(2)..at].has(UNIVERSALS) && !words.before(at, PAUSES)
}

/// The condition of the "if" that some words open with.
pub fn opening_if<'t, 'a>(words: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let end = words.iter().position(|word| word.is(AFTER_IF))?;
    (words.at(0, "if") && end > 1).then(|| &words[1..end])
}

/// "3", "3-7" or "3 through 7" at an index, and the index after it.
fn number_range(tokens: &[Token], at: usize) -> Option<(std::ops::RangeInclusive<u64>, usize)> {
    let token = tokens.get(at)?;
    if let Some((first, last)) = token.text.split_once('-') {
        let last =
            last.parse().ok().or(last.bytes().all(|byte| byte.is_ascii_digit()).then_some(u64::MAX))?;
        return Some((first.parse().ok()?..=last, at + 1));
    }
    let first = token.text.parse().ok()?;
    let last = tokens.after(at + 1, THROUGH).and_then(|next| tokens.get(next)?.text.parse().ok());
    Some(last.map_or((first..=first, at + 1), |last| (first..=last, at + 3)))
}

/// A list of numbers and ranges, and the index after it.
pub fn number_list(tokens: &[Token], mut at: usize) -> (Vec<EventPhrase>, usize) {
    let (mut numbers, mut end) = (Vec::new(), at);
    while let Some((range, next)) = number_range(tokens, at) {
        if range.is_empty() || range.end() - range.start() >= limits::RANGE {
            numbers.push(EventPhrase::TooMany);
        } else {
            numbers.extend(range.map(EventPhrase::Number));
        }
        (end, at) = (next, tokens.skip(next, LIST_JOINTS));
    }
    (numbers, end)
}

/// Every event that a phrase names by number, as in "(Events 2, 5-7)".
pub fn numbered(tokens: &[Token]) -> Vec<EventPhrase> {
    let nouns = (0..tokens.len()).filter(|&at| tokens[at].is(EVENT));
    nouns.flat_map(|at| number_list(tokens, tokens.skip(at + 1, "#")).0).collect()
}

/// Whether a condition reports something that happens, rather than something that holds.
pub fn is_happening(tokens: &[Token]) -> bool {
    tokens.has(HAPPENINGS) && !tokens.has(DENIALS) && !tokens.has(ALREADY)
}

/// The subject of "The arrival of A indicates that ...", which is the event of what follows.
pub fn reported<'t, 'a>(clause: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let subject = trim(&clause[..clause.iter().position(|token| token.is(TELLS))?], ARTICLES, "");
    (subject.at(0, EVENT_NOUNS) && subject.len() > 2 && !subject.has(AUXILIARIES)).then_some(subject)
}

/// Whether a main clause merely reports that something happens, as "A key arrives" does.
pub fn announces(clause: &[Token]) -> bool {
    clause.find(ANNOUNCING).is_some_and(|verb| {
        let subject = &clause[..verb.start];
        !subject.is_empty() && !subject.has(AUXILIARIES) && !subject.has(RELATIVES) && !subject.has(DENIALS)
    }) && !clause.has(MODALS)
}

/// The words that say to whom something happens, as in "the door receives a key".
pub fn subject<'t, 'a>(condition: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let subject = &condition[..active_verb(condition).unwrap_or(0)];
    if subject.has(OTHER_PARTIES) { &[] } else { subject }
}

/// The name of the one timer that some text speaks of, such as "bolt timer" or "BoltTimer".
pub fn only_timer<'t, 'a>(text: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let name = |at: usize| {
        if text[at].lower.len() > "timer".len() && text[at].lower.ends_with("timer") {
            return Some(&text[at..=at]);
        }
        text[at].is("timer").then_some(())?;
        let article = (at.saturating_sub(TIMER_WORDS + 1)..at).rfind(|&word| text[word].is(DETERMINERS))?;
        Some(&text[article + 1..=at]).filter(|name| name.len() > 1 && name.iter().all(Token::is_word))
    };
    let mut names = (0..text.len()).filter_map(name);
    names.next().filter(|first| names.all(|other| other.render() == first.render()))
}

/// The message that some text waits for, if it speaks of no other.
pub fn only_awaited<'t, 'a>(text: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let start = text.find(AWAITS)?.end;
    let noun = (start..text.len()).find(|&at| !text[at].is_marked() || text[at].is(MESSAGE_KINDS))?;
    let is_only = text.iter().filter(|word| word.is(MESSAGE_KINDS)).count() == 1;
    // Any words that narrow the message would be lost with it.
    let is_whole = text.after_any(noun + 1, AFTER_AWAITED).is_some() && !text[..start].has(CONDITION_WORDS);
    (noun > start && text[noun].is(MESSAGE_KINDS) && is_only && is_whole).then(|| &text[start..=noun])
}

/// The events of "it receives one of the following signals: A, B or C".
fn listed(tokens: &[Token]) -> Option<Vec<EventPhrase>> {
    let pointer = tokens.find(LISTED_NEXT).filter(|pointer| !tokens[..pointer.start].has(DENIALS))?;
    let colon = (pointer.end..tokens.len()).find(|&at| tokens.at(at, ":"))?;
    let verb = direction(&tokens[active_verb(tokens).filter(|verb| verb + 1 == pointer.start)?]);
    let kind = tokens[pointer.end..colon].last().map_or("", |noun| noun.text.trim_end_matches('s'));
    let names: Vec<Vec<Token>> = split(&tokens[colon + 1..], OR_OR_COMMA)
        .into_iter()
        .map(|name| name.iter().filter(|word| !word.aside).cloned().collect())
        .collect();
    let label =
        |name: &Vec<Token>| EventPhrase::words(format!("{verb} {} {kind}", name.render()).trim_end().into());
    (!names.is_empty() && names.iter().flatten().all(Token::is_marked))
        .then(|| names.iter().map(label).collect())
}

/// Whether a phrase names its event only as one that was spoken of before.
pub fn points_back(tokens: &[Token]) -> bool {
    let is_pronoun = tokens.at(0, BACK_PRONOUNS)
        && tokens.get(1).is_none_or(|next| {
            next.is(AFTER_BACK_PRONOUN) || next.is(COPULAS) && (tokens.len() <= 3 || tokens.at(0, "this"))
        });
    let has_bare_object = tokens.ends(BARE_OBJECTS) && tokens.before(tokens.len() - 1, RECEIVE);
    (is_pronoun || has_bare_object || tokens.find(DEMONSTRATIVES).is_some())
        && numbered(tokens).is_empty()
        && listed(tokens).is_none()
}

pub(super) fn is_complement(tokens: &[Token]) -> bool {
    let at = tokens.skip(tokens.skip(0, RECEIVE), "of");
    tokens.is_wholly(&[THE_REST])
        || tokens
            .after_any(at, COMPLEMENT)
            .is_some_and(|end| tokens[end..].iter().all(|token| token.is(COPULAS) || token.is(HAPPENINGS)))
}

fn is_direction(token: &Token) -> bool {
    !token.aside && (token.is(RECEIVE) || token.is(SEND))
}

/// The direction verb of a clause, if only its subject comes before it.
pub(super) fn active_verb(tokens: &[Token]) -> Option<usize> {
    let at = tokens.iter().take(7).position(is_direction)?;
    let is_passive =
        (tokens[at].lower.ends_with("ed") || tokens.at(at, IRREGULAR_PARTICIPLES)) && !tokens.before(at, HAS);
    let has_object = tokens.get(at + 1).is_some_and(|next| !next.is(NO_OBJECT));
    let subject = &tokens[..at];
    (has_object
        && !is_passive
        && !tokens.at(at, ARRIVE)
        && !subject.has(DENIALS)
        && !subject.has(NOT_BEFORE_ACTIVE_VERB))
    .then_some(at)
}

fn direction(token: &Token) -> &'static str {
    if token.is(RECEIVE) { "receive" } else { "send" }
}

/// "sends or receives an A" is two events.
fn either_direction(tokens: &[Token]) -> Option<Vec<EventPhrase>> {
    let first = tokens.iter().take(7).position(is_direction)?;
    let second = tokens.after(first + 1, "or").filter(|&at| tokens.get(at).is_some_and(is_direction))?;
    let object = trim(&tokens[second + 1..], BEFORE_EVENT_OBJECT, "");
    let label = |verb: usize| EventPhrase::words(format!("{} {}", direction(&tokens[verb]), object.render()));
    (!object.is_empty() && !tokens[..first].has(COPULAS) && !tokens.has(DENIALS) && !is_governed(tokens))
        .then(|| vec![label(first), label(second)])
}

/// How the "or"s of a condition join its pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Disjunction {
    /// Each is a clause: "A arrives or the timer expires".
    Clauses,
    /// They are objects of one verb: "receives an A or a B".
    Objects,
    /// They are subjects of one verb: "an A or a B is received".
    Subjects,
    /// The "or" may join any two words, so the condition stays whole.
    Unclear,
}

fn disjunction(tokens: &[Token]) -> Disjunction {
    let pieces = split(tokens, "or");
    let is_named = |piece: &&[Token]| piece.iter().any(Token::is_marked);
    let [first, rest @ ..] = &pieces[..] else { return Disjunction::Unclear };
    if rest.is_empty() || tokens.has(DENIALS) || tokens.has(SPOILS_DISJUNCTION) || is_governed(tokens) {
        return Disjunction::Unclear;
    }
    // In "an invalid A or B" and "A or B with a key", the words at either end may be about both.
    let is_modified = matches!(first, [.., word, name] if name.is_capitals() && !word.is_marked() && !word.is(FILLERS) && !is_direction(word) && !word.is("either"));
    if rest[0][0].is_capitals()
        && first.last().is_some_and(Token::is_capitals)
        && (is_modified || rest[0].at(1, "with"))
    {
        return Disjunction::Unclear;
    }
    let is_simple = is_named(first) && !first.has(NOUN_MODIFIERS) || first.at(0, RECEIPT) && first.len() <= 6;
    if pieces.iter().all(|piece| piece.len() > 1 && (has_verb(piece) || piece.has(EVENT_NOUNS))) {
        Disjunction::Clauses
    } else if is_simple
        && active_verb(tokens).is_some()
        && rest.iter().all(|piece| !has_verb(piece) && is_named(piece) && piece.len() <= 6)
    {
        Disjunction::Objects
    } else if is_simple
        && rest[rest.len() - 1].iter().skip(2).any(|word| !word.aside && word.is(RECEIVE))
        && pieces.iter().all(is_named)
        && pieces[..rest.len()].iter().all(|piece| piece.len() <= 5 && !has_verb(piece))
    {
        Disjunction::Subjects
    } else {
        Disjunction::Unclear
    }
}

/// The alternatives of a condition.
pub fn alternatives(tokens: &[Token]) -> Vec<EventPhrase> {
    let numbers = numbered(tokens);
    if !numbers.is_empty() {
        return numbers;
    }
    if is_complement(tokens) {
        return vec![EventPhrase::Other];
    }
    if let Some(joint) =
        tokens.find(OR_ON_CONDITION).filter(|joint| joint.start > 0 && !tokens[joint.start].aside)
    {
        return [alternatives(&tokens[..joint.start]), alternatives(&tokens[joint.end..])].concat();
    }
    if let Some(events) = listed(tokens) {
        return events;
    }
    let kind = disjunction(tokens);
    let pieces = match kind {
        Disjunction::Unclear => vec![tokens],
        Disjunction::Clauses => split(tokens, "or"),
        Disjunction::Objects | Disjunction::Subjects => split(tokens, OR_OR_COMMA),
    };
    if let Some(both) = either_direction(tokens) {
        return both;
    }
    let mut verb = (kind == Disjunction::Subjects).then_some("receive");
    let mut phrases = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let mut piece = trim(piece, BEFORE_EVENT, CLAUSE_JOINTS);
        if let Some(at) = active_verb(piece) {
            verb = Some(direction(&piece[at]));
            piece = trim(&piece[at + 1..], BEFORE_EVENT_OBJECT, "");
        } else if has_verb(piece) && (kind == Disjunction::Clauses || index + 1 == pieces.len()) {
            verb = None;
        }
        phrases.push(EventPhrase::words(
            verb.map_or(piece.render(), |verb| format!("{verb} {}", piece.render())),
        ));
    }
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens::of;

    #[test]
    fn numbers_expand_up_to_a_limit() {
        assert_eq!(numbered(&of("any other event (Events 2, 4-5)")), [2, 4, 5].map(EventPhrase::Number));
        assert_eq!(numbered(&of("events 1-999999999")), [EventPhrase::TooMany]);
    }

    #[test]
    fn alternatives_share_their_verb_or_their_object() {
        let words = |labels: [&str; 2]| labels.map(|label| EventPhrase::words(label.into()));
        assert_eq!(
            alternatives(&of("the door receives a PUSH or a PULL")),
            words(["receive PUSH", "receive PULL"])
        );
        assert_eq!(alternatives(&of("it sends or receives a KNOCK")), words(["send KNOCK", "receive KNOCK"]));
        assert_eq!(alternatives(&of("it receives anything other than a PUSH or a PULL")).len(), 1);
    }
}
