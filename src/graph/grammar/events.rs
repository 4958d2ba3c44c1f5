//! Reads the events that a condition, a table cell or a label names.

use super::lexicon::*;
use super::sentence::has_verb;
use super::tokens::{Phrase, Token, tokenize, trim};
use crate::rule::{Span, limits};

/// One trigger, before any catalog is consulted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventPhrase {
    Words {
        label: String,
        guard: Vec<String>,
    },
    Number(u64),
    /// A range of numbers that is too long to expand.
    TooMany,
    /// "Any other event".
    Other,
}

impl EventPhrase {
    fn words(label: String) -> Self {
        Self::Words { label, guard: Vec::new() }
    }
}

/// "3", "3-7" or "3 through 7" at an index, and the index after it.
fn number_range(tokens: &[Token], at: usize) -> Option<(u64, u64, usize)> {
    let token = tokens.get(at)?;
    if let Some((first, last)) = token.text.split_once('-') {
        return Some((
            first.parse().ok()?,
            last.parse().ok().or(last.bytes().all(|b| b.is_ascii_digit()).then_some(u64::MAX))?,
            at + 1,
        ));
    }
    let first = token.text.parse().ok()?;
    let last = tokens.after(at + 1, "-|to|through").and_then(|next| tokens.get(next)?.text.parse().ok());
    Some(last.map_or((first, first, at + 1), |last| (first, last, at + 3)))
}

/// A list of numbers and ranges, and the index after it.
pub fn number_list(tokens: &[Token], mut at: usize) -> (Vec<EventPhrase>, usize) {
    let (mut numbers, mut end) = (Vec::new(), at);
    while let Some((first, last, next)) = number_range(tokens, at) {
        if last < first || last - first >= limits::RANGE {
            numbers.push(EventPhrase::TooMany);
        } else {
            numbers.extend((first..=last).map(EventPhrase::Number));
        }
        (end, at) = (next, tokens.skip(next, ",|and|or"));
    }
    (numbers, end)
}

/// Every event that a phrase names by number, as in "(Events 2, 5-7)".
pub fn numbered(tokens: &[Token]) -> Vec<EventPhrase> {
    let nouns = (0..tokens.len()).filter(|&at| tokens[at].is("event|events"));
    nouns.flat_map(|at| number_list(tokens, tokens.skip(at + 1, "#")).0).collect()
}

pub fn is_negative(tokens: &[Token]) -> bool {
    tokens.has("not|no|never|neither|cannot|!=|doesn't|isn't")
}

/// Whether a condition reports something that happens, rather than something that holds.
pub fn is_happening(tokens: &[Token]) -> bool {
    tokens.has(HAPPENINGS) && !is_negative(tokens) && !tokens.has("was|were|had|already|previously")
}

/// Whether a phrase names its event only as one that was spoken of before.
pub fn points_back(tokens: &[Token]) -> bool {
    let pronoun = tokens.at(0, "this|that|it|these|they|so|either|both")
        && tokens.get(1).is_none_or(|next| {
            next.is("~occur|~happen|~fail|~expire|~arrive|~succeed|of")
                || next.is(COPULAS) && tokens.len() <= 3
        });
    let demonstrative = (0..tokens.len()).any(|at| tokens.after_any(at, DEMONSTRATIVES).is_some());
    (pronoun || demonstrative) && numbered(tokens).is_empty()
}

/// Whether a label is no whole event: it ends in a word that needs another, say, or leaves a bracket open.
pub fn is_fragment(label: &str) -> bool {
    let tokens = tokenize(label, &[Span::new(0, label.len())]);
    let unbalanced = ["()", "[]", "{}"]
        .iter()
        .any(|pair| label.matches(&pair[..1]).count() != label.matches(&pair[1..]).count());
    let dangles = tokens
        .last()
        .is_none_or(|last| last.is(DANGLING) && (tokens.len() == 1 || !last.is_marked()) && last.text != "A");
    let bare_verb = tokens.len() == 1
        && tokens.at(0, "receive|received|rcv|recv|receipt")
        && !label.chars().all(char::is_uppercase);
    // A piece of a table's rule, a truth value, or the name of a column of states.
    let words: Vec<&Token> = tokens.iter().filter(|token| token.is_word()).collect();
    let is_furniture = label.starts_with('|')
        || label.ends_with('|')
        || matches!(words[..], [word] if word.is("true|false|yes|no|action|actions|event|events|state"))
        || words.first().is_none_or(|word| word.text.bytes().all(|byte| byte == b'o'))
        || label.starts_with('<')
            && tokens.get(1).is_some_and(|next| !next.spaced && !next.is_number())
            && !label.contains('>')
        || tokens.at(0, "new|next|current") && label.trim_end_matches('"').to_lowercase().ends_with("state");
    let runs_together =
        words.iter().filter(|word| word.text == "Receive").count() > 1 && !tokens.has("or|and|,|/|&|&&");
    // These speak of the move itself, or point at events that stand elsewhere.
    let is_indirect = tokens.at(0, "leaving|exiting") && tokens.has(STATE)
        || (0..tokens.len()).any(|at| tokens.after(at, "events specified|listed|described|shown").is_some());
    unbalanced
        || dangles
        || bare_verb
        || is_furniture
        || runs_together
        || is_indirect
        || tokens.at(0, "and|or|of|&|&&")
}

fn is_complement(tokens: &[Token]) -> bool {
    let at = tokens.skip(0, RECEIVE);
    tokens.len() == 1 && tokens.at(0, "others|other|otherwise|else")
        || tokens
            .after_any(tokens.skip(at, "of"), COMPLEMENT)
            .is_some_and(|end| tokens[end..].iter().all(|token| token.is(COPULAS) || token.is(HAPPENINGS)))
}

fn split<'t, 'a>(tokens: &'t [Token<'a>], separators: &'static str) -> Vec<&'t [Token<'a>]> {
    tokens.split(|token| !token.aside && token.is(separators)).filter(|piece| !piece.is_empty()).collect()
}

/// The direction verb of a clause, if only its subject comes before it.
fn active_verb(tokens: &[Token]) -> Option<usize> {
    let at = tokens.iter().take(7).position(|token| !token.aside && (token.is(RECEIVE) || token.is(SEND)))?;
    let passive = tokens[at].lower.ends_with("ed") || tokens.at(at, "sent|rcvd");
    let perfect = at > 0 && tokens.at(at - 1, "has|have|having");
    let has_object = tokens.get(at + 1).is_some_and(|next| !next.is("from|on|in|at|with|for|or|and|,"));
    (has_object
        && (!passive || perfect)
        && !tokens.at(at, "~arrive")
        && !is_negative(&tokens[..at])
        && !tokens[..at].has("is|are|to|of|for|without|before|after|until|and|or|than|while|stops"))
    .then_some(at)
}

fn direction(token: &Token) -> &'static str {
    if token.is(RECEIVE) { "receive" } else { "send" }
}

/// The alternatives of a condition in prose.
pub fn of_condition(tokens: &[Token]) -> Vec<EventPhrase> {
    let numbers = numbered(tokens);
    if !numbers.is_empty() {
        return numbers;
    }
    if is_complement(tokens) {
        return vec![EventPhrase::Other];
    }
    let pieces = split(tokens, "or");
    let is_named = |piece: &&[Token]| piece.iter().any(Token::is_marked);
    let clauses = pieces.iter().all(|piece| piece.len() > 1 && (has_verb(piece) || piece.has(EVENT_NOUNS)));
    let shares_verb = active_verb(tokens).is_some()
        && pieces[1..].iter().all(|piece| !has_verb(piece) && is_named(piece) && piece.len() <= 6);
    let simple = pieces.first().is_some_and(|first| {
        is_named(first) && !first.has("with|of|than|for|from|in|to")
            || first.at(0, "receipt|reception") && first.len() <= 6
    });
    let passive = pieces.last().is_some_and(|last| last.has(RECEIVE))
        && pieces.iter().all(is_named)
        && pieces[..pieces.len() - 1].iter().all(|piece| piece.len() <= 5 && !has_verb(piece));
    let splits = pieces.len() > 1
        && !is_negative(tokens)
        && !tokens.has("other|except|than|and")
        && (clauses || simple && (shares_verb || passive));
    let pieces = if !splits {
        vec![tokens]
    } else if clauses {
        pieces
    } else {
        split(tokens, "or|,")
    };
    let mut verb = (splits && passive && !clauses).then_some("receive");
    let last = pieces.len() - 1;
    let label = |(index, piece): (usize, &[Token])| {
        let mut piece = trim(piece, ",|if|when|upon|on|after|either|the|a|an", ",|then");
        if let Some(at) = active_verb(piece) {
            verb = Some(direction(&piece[at]));
            piece = trim(&piece[at + 1..], "of|either|the|a|an", "");
        } else if has_verb(piece) && (clauses || index == last) {
            return EventPhrase::words(piece.render());
        }
        EventPhrase::words(verb.map_or(piece.render(), |verb| format!("{verb} {}", piece.render())))
    };
    pieces.into_iter().enumerate().map(label).collect()
}

/// The alternatives of a table cell or of an arrow's label: "Receive A, B", "A or B", "A, if valid".
pub fn of_cell(tokens: &[Token]) -> Vec<EventPhrase> {
    let tokens = trim(tokens, "-|*|,|:", ",|.|;|/|:");
    let numbers = numbered(tokens);
    if !numbers.is_empty() {
        return numbers;
    }
    if is_complement(tokens) {
        return vec![EventPhrase::Other];
    }
    let conjunction = |token: &Token| !token.aside && (token.text == "AND" || token.is("&&|&|if"));
    // With "and" and "or" in one cell, the grouping is the reader's guess, so the cell stays whole.
    let mixed = tokens.iter().any(conjunction)
        && (tokens.has("or") || tokens.iter().any(|token| token.text == "||"))
        || tokens.has("{");
    let conjuncts: Vec<&[Token]> = if mixed {
        vec![tokens]
    } else {
        tokens.split(conjunction).filter(|piece| !piece.is_empty()).collect()
    };
    let Some((&head, conditions)) = conjuncts.split_first() else { return Vec::new() };
    let mut guard: Vec<String> = conditions.iter().map(|piece| trim(piece, "", ",").render()).collect();
    let mut labels: Vec<String> = Vec::new();
    let mut verb: Option<&Token> = None;
    for (piece, after_comma) in if mixed { vec![(head, false)] } else { alternatives(head) } {
        let qualifies = piece[0].is("not|no|with|without|but|and|when|while|where")
            || !piece.iter().any(Token::is_marked)
            || piece.has("=|==|!=|<|>")
            || piece[0].is("!");
        let directed = (piece[0].is(RECEIVE) || piece[0].is(SEND)) && piece.len() > 1;
        if after_comma && qualifies && !directed && !labels.is_empty() {
            guard.push(trim(piece, "and|but", "").render());
        } else {
            verb = if directed {
                Some(&piece[0])
            } else {
                verb.filter(|_| piece.len() <= 3 && piece[0].is_marked() && !piece.has(HAPPENINGS))
            };
            labels.push(
                verb.filter(|_| !directed)
                    .map_or(piece.render(), |verb| format!("{} {}", verb.text, piece.render())),
            );
        }
    }
    labels.into_iter().map(|label| EventPhrase::Words { label, guard: guard.clone() }).collect()
}

/// Each alternative of a cell, and whether a comma comes before it.
fn alternatives<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<(&'t [Token<'a>], bool)> {
    let is_code =
        |token: &Token| token.is_word() && token.text.len() > 1 && token.text == token.text.to_uppercase();
    let directed = |at: usize| tokens.at(at, RECEIVE) || tokens.at(at, SEND);
    let is_sentence = tokens.has("is|are|has|was|with|for|from|to|than|not|no|other|except|that|which");
    let mut pieces = Vec::new();
    let (mut start, mut after_comma) = (0, false);
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| !token.aside) {
        let next = tokens.get(at + 1);
        // "SYN,ACK" without a space is one name. A sentence's "or" may join any two of its words.
        let comma = token.is(",")
            && next.is_some_and(|next| next.spaced)
            && !tokens[start..at].has("other|except|than|with");
        let or = token.is("or")
            && (!is_sentence
                && (at - start > 1
                    || tokens[start].is_marked()
                        && next.is_some_and(Token::is_marked)
                        && (tokens.len() - at <= 3 || tokens.at(at + 2, "or|,") || directed(at + 1)))
                || token.text == "OR"
                || token.leads_line
                || at > 0
                    && next.is_some_and(|next| next.leads_line && next.is_marked())
                    && !tokens[start..at].has("with|for|from|to|than|not|no|other"));
        let slash = token.is("/")
            && directed(0)
            && (directed(at + 1) || at == 2 && tokens.len() == 4 && next.is_some_and(Token::is_marked));
        let stacked = token.leads_line
            && at == start + 2
            && tokens.len() == at + 1
            && directed(start)
            && is_code(token)
            && is_code(&tokens[at - 1]);
        let remark = token.leads_line
            && at == start + 2
            && directed(start)
            && is_code(&tokens[at - 1])
            && token.is("not|acceptable|valid|invalid|ok");
        if comma || or || slash || stacked || remark {
            pieces.push((&tokens[start..at], after_comma));
            (start, after_comma) = (at + usize::from(!stacked && !remark), comma || remark);
        }
    }
    pieces.push((&tokens[start..], after_comma));
    pieces.retain(|(piece, _)| !piece.is_empty());
    pieces
}

#[cfg(test)]
mod tests {
    use super::super::tokens::of;
    use super::*;

    fn labels(found: Vec<EventPhrase>) -> Vec<String> {
        let show = |event| match event {
            EventPhrase::Words { label, guard } => [vec![label], guard].concat().join(" if "),
            other => format!("{other:?}"),
        };
        found.into_iter().map(show).collect()
    }

    #[test]
    fn numbers_expand_up_to_a_limit() {
        assert_eq!(
            labels(numbered(&of("any other event (Events 2, 4-5)"))),
            ["Number(2)", "Number(4)", "Number(5)"]
        );
        assert_eq!(labels(numbered(&of("events 1-999999999"))), ["TooMany"]);
    }

    #[test]
    fn alternatives_share_their_verb() {
        assert_eq!(
            labels(of_condition(&of("the door receives a PUSH or a PULL"))),
            ["receive PUSH", "receive PULL"]
        );
        assert_eq!(labels(of_cell(&of("Receive PUSH, PULL"))), ["Receive PUSH", "Receive PULL"]);
        assert_eq!(labels(of_cell(&of("Receive KEY, not valid"))), ["Receive KEY if not valid"]);
        assert_eq!(labels(of_cell(&of("rcv KEY,TURN"))), ["rcv KEY,TURN"]);
    }
}
