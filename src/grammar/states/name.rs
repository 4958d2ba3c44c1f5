//! What a state's name is, and when two spellings are one name.

use crate::grammar::matcher::lowered_words;
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, trim};
use crate::text::Token;

/// The most words in a name that stands alone in a cell or a box.
const NAME_WORDS: usize = 6;

/// What identifies a state. Case, spaces, punctuation and the word "state" do not, but a prime or a star does.
pub fn state_key(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.to_ascii_lowercase();
    }
    let words = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.eq_ignore_ascii_case("state"));
    let mut key = String::with_capacity(name.len());
    for c in words.flat_map(str::chars).filter(|&c| c != '_') {
        if c.is_ascii() { key.push(c.to_ascii_lowercase()) } else { key.extend(c.to_lowercase()) }
    }
    if key.is_empty() {
        return name.to_lowercase();
    }
    if !name.starts_with(['\'', '`']) {
        key.push_str(&name[name.trim_end_matches(['\'', '*']).len()..]);
    }
    key
}

/// A name such as `session.State` or `conn_state`.
pub fn is_state_variable(token: &Token) -> bool {
    let Some(owner) = token.lower.strip_suffix("state") else { return false };
    !owner.is_empty() && (token.text.ends_with("State") || owner.ends_with(['.', '_']))
}

/// Whether a name such as `old_state` or `peer` says that a variable is not the machine's own state.
pub fn is_other_variable(token: &Token) -> bool {
    let name = token.lower.trim_start_matches("set_");
    OTHER_VARIABLES.iter().any(|start| name.starts_with(start))
}

/// A name such as `set_state` or `changeState`.
pub fn is_setter(token: &Token) -> bool {
    is_state_variable(token) && SETTERS.iter().any(|verb| token.lower.starts_with(verb))
}

/// A name such as "A:B:C", whose parts are joined by colons without spaces.
fn is_coded(name: &[Token]) -> bool {
    name.len() >= 3
        && name[0].is_marked()
        && name[1..].iter().all(|token| !token.spaced && (token.is_marked() || token.is(INSIDE_CODED_NAME)))
}

/// A name and its initials, as in "Half Open (HO)".
pub fn abbreviated<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], &'t Token<'a>)> {
    let [name @ .., open, short, close] = tokens else { return None };
    let initials = name.iter().flat_map(|word| word.text.chars()).filter(char::is_ascii_uppercase);
    (open.is("(") && open.spaced && close.is(")") && initials.eq(short.text.chars())).then_some((name, short))
}

/// The name of a state as a cell or a box holds it, without quotes and brackets.
pub fn state_name(tokens: &[Token]) -> Option<String> {
    // Quotation marks around some of its words are no part of it.
    let quotes = tokens.iter().filter(|token| token.is(QUOTES)).count();
    if quotes == 2 && !(tokens.at(0, QUOTES) && tokens.ends(QUOTES)) && !tokens[tokens.len() - 2].is(QUOTES) {
        let plain = tokens.render().replace(['\'', '"'], "");
        return state_name(&crate::text::tokens::of(&plain));
    }
    let is_primed = tokens.ends("'") && !tokens[0].is_quote();
    let mut tokens = trim(tokens, BEFORE_NAME, AFTER_NAME);
    if tokens.len() > 2 && tokens.at(0, OPENING_BRACKETS) && tokens.ends(CLOSING_BRACKETS) {
        tokens = &tokens[1..tokens.len() - 1];
    }
    let is_described = tokens.len() == 2 && tokens.at(0, DESCRIBING_NAMES) && tokens.ends("state");
    let name = if tokens.len() > 1 && !is_described { trim(tokens, STATE_LABEL, "state") } else { tokens };
    let words = name.iter().filter(|token| token.is_word()).count();
    let is_vague = name.has(VAGUE_WORDS) && name.iter().any(|token| !token.is_marked())
        || words == 1 && name.has(NO_NAME)
        || words > 1 && name.last().is_some_and(|last| !last.is_marked() && last.is(NO_NAME_END))
        || name.is_wholly(NOT_APPLICABLE)
        || name.find(&[". ."]).is_some() && !name[0].text.ends_with(char::is_numeric);
    let well_formed = name.first().is_some_and(Token::is_word)
        && name.iter().all(|token| token.is_word() || token.is(INSIDE_NAME))
        || is_coded(name);
    let is_short =
        words <= 4 || words <= NAME_WORDS && name.iter().all(|token| token.is_marked() || !token.is_word());
    (well_formed && is_short && !is_vague)
        .then(|| name.render().replace("/ ", "/") + if is_primed { "'" } else { "" })
}

/// Whether a word is another with its vowels left out, as "rcvd" is "received".
fn contracts(short: &str, long: &str) -> bool {
    let mut letters = long.chars();
    let is_alphabetic = short.bytes().chain(long.bytes()).all(|byte| byte.is_ascii_alphabetic());
    is_alphabetic
        && short.len() >= 3
        && long.len() > short.len()
        && short[..1] == long[..1]
        && short[short.len() - 1..] == long[long.len() - 1..]
        && (!short[1..].contains(['a', 'e', 'i', 'o', 'u']) && long.len() >= short.len() + 2
            || short.len() >= 7 && long.len() == short.len() + 1)
        && short.chars().all(|c| letters.any(|other| other == c))
}

/// Whether a word is the first letters of another, as "estab" is of "established". Where the rest is a word
/// or an ending of its own, the two are different names, and `is_word` says so.
fn clips(short: &str, long: &str, is_word: &dyn Fn(&str) -> bool) -> bool {
    let Some(rest) = long.strip_prefix(short) else { return false };
    short.len() >= 3
        && rest.len() >= 4
        && long.chars().all(char::is_alphabetic)
        && !is_word(short)
        && !is_word(rest)
}

/// Whether one name has only letters of another, in their order, and starts alike. It proves nothing.
pub fn may_shorten(short: &str, long: &str) -> bool {
    let (short, long) = (state_key(short), state_key(long));
    let mut letters = long.chars();
    short.chars().next() == long.chars().next() && short.chars().all(|c| letters.any(|other| other == c))
}

/// Whether a name is the last word of another, or lacks only its "ed".
pub fn is_short_for(short: &str, long: &str) -> bool {
    let words = crate::text::tokens::of(long);
    let is_last_word = words.len() > 2
        && state_key(&words[words.len() - 1].text) == state_key(short)
        && !words.has(NEGATING_TERMS);
    is_last_word || matches!(state_key(long).strip_prefix(&state_key(short)), Some("ed"))
}

/// Whether `short` is `long` with letters left out of its words. `is_word` knows the words of running text.
pub fn abbreviates(short: &str, long: &str, is_word: &dyn Fn(&str) -> bool) -> bool {
    let [short_words, long_words] = [short, long].map(|name| Vec::from_iter(lowered_words(name)));
    let has_hump = |name: &str| {
        name.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
    };
    // In "KeyPend", the last part has lost its ending, and is no word without it.
    let last_part = short.rfind(char::is_uppercase).map(|at| short[at..].to_lowercase());
    if has_hump(short)
        && long.strip_prefix(short) == Some("ing")
        && last_part.is_some_and(|part| !is_word(&part))
    {
        return true;
    }
    short_words != long_words
        && short_words.len() == long_words.len()
        && has_hump(short) == has_hump(long)
        && short.ends_with('*') == long.ends_with('*')
        && short_words
            .iter()
            .zip(&long_words)
            .all(|(short, long)| short == long || contracts(short, long) || clips(short, long, is_word))
}

#[cfg(test)]
mod tests {
    use super::abbreviates;

    #[test]
    fn abbreviations_drop_letters_and_never_words() {
        let shortens = |short, long| abbreviates(short, long, &|word| ["open", "sent"].contains(&word));
        assert!(shortens("KEY RCVD", "KEY-RECEIVED") && shortens("UNLO", "UNLOCKED"));
        assert!(!shortens("OPEN", "OPENSENT") && !shortens("OPEN", "OPENING") && !shortens("LOCK", "LOCKED"));
    }
}
