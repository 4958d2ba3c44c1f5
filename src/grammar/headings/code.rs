//! Takes the syntax of pseudocode out of a line, so that the rest reads as a sentence.

use crate::grammar::Phrase;
use crate::grammar::moves::says_state;
use crate::grammar::phrases::*;
use crate::text::Token;

/// Pseudocode without what follows `/*` or `//`, and without the brackets of an "if".
pub fn without_comments(mut tokens: Vec<Token>) -> Vec<Token> {
    let opens = |pair: &[Token]| {
        pair[0].text == "/" && pair[0].spaced && !pair[1].spaced && pair[1].is(COMMENT_SIGNS)
    };
    tokens.truncate(tokens.windows(2).position(opens).unwrap_or(tokens.len()));
    with_open_condition(tokens)
}

/// The brackets of "if (state == A && B)" are syntax, and make no remark of the words between them.
fn with_open_condition(mut tokens: Vec<Token>) -> Vec<Token> {
    let Some(start) = tokens.after(0, BRACKETED_IF) else { return tokens };
    let close = (start..tokens.len()).take_while(|&at| tokens[at].aside).last();
    let is_about_state =
        |close: &usize| tokens[start..*close].iter().any(|word| says_state(word) || word.is(EVENT));
    let Some(close) = close.filter(is_about_state).filter(|&close| tokens.at(close, ")")) else {
        return tokens;
    };
    let mut depth = 0usize;
    for token in &mut tokens[start..close] {
        depth += usize::from(token.is("("));
        token.aside = depth > 0;
        depth = depth.saturating_sub(usize::from(token.is(")")));
    }
    tokens[close].read_as("then");
    tokens[close].aside = false;
    tokens.remove(start - 1);
    tokens
}
