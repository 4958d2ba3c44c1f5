//! What a transition does besides moving: its outputs, timers and updates.

use super::lexicon::*;
use super::tokens::{Phrase, Token, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Output,
    Clock,
    Update,
}

pub fn is_action(token: &Token) -> bool {
    [EMITS, STARTS, STOPS, UPDATES, OTHER_ACTIONS].iter().any(|verbs| token.is(verbs))
}

fn is_timer(token: &Token) -> bool {
    TIMERS.iter().any(|word| token.lower.contains(word))
}

/// The noun phrase at the start of some words.
fn object<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let tokens = trim(tokens, "out|back|with|the|a|an|its|another|one", "");
    let ends = |token: &Token| {
        token.aside && token.spaced || token.is("with|to|on|for|of|in|and|or|that|which|containing|from|as|via|using|over|at|by|according|.|:|;")
    };
    trim(&tokens[..tokens.iter().position(ends).unwrap_or(tokens.len())], "", ",")
}

fn output(words: &[Token]) -> Option<String> {
    let words = object(words);
    let bare = trim(words, "", "~message|~packet|~segment|~frame|~chunk|msg");
    let name = if bare.iter().any(Token::is_marked) { bare } else { words };
    (!name.is_empty() && !name.has("it|them|this|these") && !name.has(AUXILIARIES)).then(|| name.render())
}

fn clock(verb: &Token, timer: &[Token], rest: &[Token]) -> String {
    let zeroed = (0..rest.len()).any(|at| rest.after(at, "to zero|0").is_some());
    format!("{} {}", if verb.is(STOPS) || zeroed { "stop" } else { "start" }, timer.render())
}

/// The effect that a main clause states, if any.
pub fn of_clause(tokens: &[Token]) -> Option<(Effect, String)> {
    if tokens.has(NEGATIONS) || tokens.has("may|can|optionally") || tokens.has(HYPOTHETICALS) {
        return None;
    }
    let tokens = trim(tokens, "", ",|and|.");
    let is_verb = |&at: &usize| {
        let token = &tokens[at];
        let named = at > 0 && (token.is_marked() || tokens.at(at - 1, "the|a|an|to|of|for|that|which"));
        !token.aside
            && !named
            && !token.lower.ends_with("ing")
            && [EMITS, STARTS, STOPS, UPDATES].iter().any(|verbs| token.is(verbs))
    };
    let Some(at) = (0..tokens.len().min(8)).find(is_verb) else {
        return tokens.at(1, ":=|<-").then(|| (Effect::Update, tokens.render()));
    };
    let verb = &tokens[at];
    let passive = at > 0 && tokens.at(at - 1, COPULAS);
    if !passive && (verb.lower.ends_with("ed") || verb.is("sent"))
        || tokens[..at].has("that|which|was|were|been")
    {
        return None;
    }
    let subject = tokens.iter().position(|token| token.is(AUXILIARIES)).unwrap_or(0);
    let words = if passive {
        &tokens[..subject]
    } else {
        &tokens[tokens.after(at + 1, "and").map_or(at + 1, |next| (next + 1).min(tokens.len()))..]
    };
    if verb.is(EMITS) {
        Some((Effect::Output, output(words)?))
    } else if object(words).iter().any(is_timer) && (verb.is(STARTS) || verb.is(STOPS)) {
        Some((Effect::Clock, clock(verb, object(words), tokens)))
    } else {
        verb.is(UPDATES).then(|| (Effect::Update, tokens[if passive { 0 } else { at }..].render()))
    }
}

/// The effects that a table cell or a label lists, each with its tokens.
pub fn of_list<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<(Effect, String, &'t [Token<'a>])> {
    let mut pieces: Vec<&[Token]> = Vec::new();
    let mut start = 0;
    let abbreviated = !tokens.iter().skip(1).any(|token| token.spaced && !token.leads_line);
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| !token.aside) {
        let comma = token.is(",|;") && (abbreviated || tokens.get(at + 1).is_none_or(|next| next.spaced));
        if comma || token.leads_line && token.spaced && is_action(token) {
            pieces.push(&tokens[start..at]);
            start = at + usize::from(comma);
        }
    }
    pieces.push(&tokens[start..]);
    let said = |piece: &&[Token]| {
        piece.iter().any(Token::is_word) && !(piece.len() <= 3 && piece.at(0, "x|none|n|no|nothing|null"))
    };
    let classify = |piece: &'t [Token<'a>]| {
        let (effect, text) = of_clause(piece).unwrap_or_else(|| (Effect::Output, piece.render()));
        (effect, text, piece)
    };
    pieces
        .into_iter()
        .map(|piece| trim(piece, "and|-|/|(", "and|.|/"))
        .map(|piece| if piece.iter().any(|token| token.is("(")) { piece } else { trim(piece, "", ")") })
        .filter(said)
        .map(classify)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::tokens::of;
    use super::*;

    #[test]
    fn clauses_give_outputs_clocks_and_updates() {
        let read = |text| of_clause(&of(text));
        assert_eq!(read("sends an ALARM message with a code"), Some((Effect::Output, "ALARM".into())));
        assert_eq!(read("sets the BoltTimer to zero"), Some((Effect::Clock, "stop BoltTimer".into())));
        assert_eq!(read("increments Tries by 1"), Some((Effect::Update, "increments Tries by 1".into())));
        assert_eq!(read("MUST NOT send an ALARM"), None);
    }
}
