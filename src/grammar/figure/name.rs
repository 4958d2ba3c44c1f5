//! Which of the words in a box are the name of its state.

use crate::grammar::Phrase;
use crate::grammar::effects::is_action;
use crate::grammar::event::{is_code, is_lettered};
use crate::grammar::matcher::{lines, unbracketed};
use crate::grammar::notes::Mark;
use crate::grammar::phrases::*;
use crate::text::{Excerpt, Token};

/// The most words in a box that are all its name.
const LONG_NAME_WORDS: usize = 6;

/// A name that only a box makes one, such as "Waiting for Key or <knock>".
pub fn long_name(tokens: &[Token]) -> Option<(String, Excerpt, Vec<Mark>)> {
    let words = tokens.iter().filter(|token| token.is_word()).count();
    let is_plain = tokens.iter().all(|token| token.is_word() || token.is(INSIDE_NAME) || token.is(","));
    let is_phrase = !tokens.has(COPULAS) && !tokens.has(CONDITION_WORDS) && !tokens.ends(NO_NAME_END);
    let tells_state = |first: &Token| {
        first.is(LONG_NAME_STARTS) || first.lower.ends_with("ing") || first.lower.ends_with("ed")
    };
    ((3..=LONG_NAME_WORDS).contains(&words) && tells_state(&tokens[0]) && is_plain && is_phrase)
        .then(|| (tokens.render(), Excerpt::of(tokens), Vec::new()))
}

/// The words of a box without the number before them, as in "S2: Ajar", and without a second pair of brackets.
pub fn unnumbered<'a>(mut tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let key = usize::from(tokens.at(0, STATE));
    let is_key =
        tokens.get(key).is_some_and(|key| is_code(&key.text) && key.text.ends_with(char::is_numeric));
    let has_name =
        tokens.get(key + 2).is_some_and(|name| name.spaced && name.text.starts_with(char::is_alphabetic));
    if is_key && tokens.at(key + 1, NAME_KEYS) && has_name {
        tokens.drain(..key + 2);
    }
    // A line that runs into a box may end in it.
    if tokens.len() > 1 && tokens[0].is("v|^") && tokens[1].leads_line {
        tokens.remove(0);
    }
    if tokens.after(0, "( (").is_some() && tokens.ends(")") { unbracketed(&tokens) } else { tokens }
}

/// How far another box of a figure has the same words as one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twin {
    None,
    InFirstLine,
    ButForRemark,
}

/// Whether the words under the first line of a box are the rest of its name, as in "Half" over "Open".
fn goes_on(tokens: &[Token], end: usize, twin: Twin) -> bool {
    let rest = &tokens[end..];
    let is_in_capitals =
        tokens.len() <= 5 && tokens.iter().all(|token| token.is_capitals() || token.is(INSIDE_CAPITALS));
    let is_titled = |word: &Token| word.text.starts_with(char::is_uppercase) && !word.is_capitals();
    is_in_capitals
        || twin != Twin::None
            && tokens.len() <= 3
            && tokens.iter().all(is_titled)
            && !rest.iter().any(is_action)
        || tokens.before(end, FUNCTION_WORDS)
        || tokens.before(end, "/")
        || rest.at(0, "<")
}

/// Where the name in a box may end, from the likeliest place to the least likely.
pub fn name_ends(tokens: &[Token], paragraph: Option<usize>, twin: Twin) -> [Option<usize>; 4] {
    let before_remark = tokens.iter().position(|token| token.aside && token.leads_line).filter(|&at| at > 0);
    // "(locked)" under a name describes the state, but "(L)" may be all that tells it from another.
    let is_description = tokens
        .iter()
        .any(|token| token.aside && (token.text.contains(char::is_lowercase) || is_lettered(&token.text)));
    let first_line = lines(tokens).first().map(|line| line.len()).filter(|&end| !goes_on(tokens, end, twin));
    // Under a name in capitals, words in lower case say what is done or what holds there.
    let before_words = first_line.filter(|&end| {
        let is_phrase =
            tokens.len() > end + 1 && !tokens.at(end, FUNCTION_WORDS) && !tokens.at(end, HAPPENINGS);
        tokens[..end].iter().all(Token::is_capitals)
            && tokens
                .get(end)
                .is_some_and(|next| next.is_word() && !next.is_marked() && (is_action(next) || is_phrase))
    });
    let plain =
        before_remark.filter(|_| is_description && twin != Twin::ButForRemark).or(before_words).or(paragraph);
    [plain, Some(tokens.len()), before_remark, first_line]
}
