//! Reduces the words of an event to terms, in which case, tense and punctuation no longer differ.

use crate::grammar::Phrase;
use crate::grammar::phrases::*;
use crate::text::{Token, tokens};

/// The term for every way to say that a timer runs out.
pub const EXPIRY: &str = "expire";
/// The term for every negation.
pub const NOT: &str = "not";
/// The term for whoever is at the other end.
pub const PEER: &str = "peer";
/// The most digits of a number that is taken to count things.
const COUNT_DIGITS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Unsaid,
    Received,
    Sent,
}

/// What kind of word a term was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sort {
    /// It tells this event from others.
    Content,
    /// It turns an event into another: a negation, or one side of a comparison.
    Contrary,
    /// A person may leave it out and mean the same.
    Optional,
    /// It says who acts.
    Party,
    /// It says what kind of thing the event is, and counts only where nothing else does.
    Kind,
    Timer,
    Verb(Direction),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term {
    pub text: String,
    /// Without its ending. A name in capitals keeps it: "CLOSE" and "CLOSED" can be two events.
    pub stem: String,
    pub sort: Sort,
    /// It is a name in capitals or a part of a compound, so its place among other such terms matters.
    pub is_name: bool,
    /// It is a later part of one compound word.
    pub continues: bool,
}

impl Term {
    pub fn new(text: &str, sort: Sort) -> Self {
        Self { text: text.into(), stem: text.into(), sort, is_name: false, continues: false }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.text == other.text || self.stem == other.stem
    }
}

/// Puts spaces where case changes or a hyphen joins words, and spells out the signs that carry meaning.
pub fn spaced(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let mut out = String::with_capacity(text.len() + 8);
    for (at, &c) in chars.iter().enumerate() {
        let (before, after) =
            (at.checked_sub(1).map_or(' ', |at| chars[at]), chars.get(at + 1).copied().unwrap_or(' '));
        let ends_at = |end: usize| chars.get(end).is_none_or(|c| !c.is_alphabetic());
        // A name in capitals may take an ending, as in "KEYs" and "KEYed".
        let is_inflected =
            after == 's' && ends_at(at + 2) || chars[at + 1..].starts_with(&['e', 'd']) && ends_at(at + 3);
        if c.is_uppercase()
            && (before.is_lowercase() || before.is_uppercase() && after.is_lowercase() && !is_inflected)
        {
            out.push(' ');
        }
        match c {
            '+' | '-' if before.is_alphanumeric() && !after.is_alphanumeric() => {
                out.push_str(if c == '+' { " plus " } else { " minus " })
            }
            '-' | '_' | '.' | '\'' => out.push(' '),
            '<' => out.push_str(" below "),
            '>' => out.push_str(" above "),
            '!' => out.push_str(" not "),
            c => out.push(c),
        }
    }
    out
}

fn stem(word: &Token) -> String {
    let text = &*word.lower;
    if let Some((_, stem)) = SYNONYMS.iter().find(|(words, _)| word.is(words)) {
        return (*stem).into();
    }
    let singular =
        text.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(text);
    if word.text.trim_end_matches('s').chars().all(|c| !c.is_lowercase()) {
        return singular.into();
    }
    let stem = ENDINGS
        .iter()
        .find_map(|ending| singular.strip_suffix(ending).filter(|stem| stem.len() > 2))
        .unwrap_or(singular);
    match stem.as_bytes() {
        [.., before, last] if before == last && last.is_ascii_alphabetic() => stem[..stem.len() - 1].into(),
        _ => stem.into(),
    }
}

/// Whether a verb is written as a name, as that of a request may be.
pub fn is_verb_as_name(word: &Token) -> bool {
    word.is(ALSO_NAMES) && word.is_capitals()
}

/// The term for one plain word, or for a part of a compound. Articles and the like give none.
fn term(word: &Token, is_first: bool) -> Option<Term> {
    // A capital A after another word is a name, as in "Timer A".
    if word.is(FILLERS) && (is_first || word.text != "A") || !word.is_word() {
        return None;
    }
    let sort = if word.is(NEGATING_TERMS) {
        return Some(Term::new(NOT, Sort::Contrary));
    } else if word.is(EXPIRES) {
        return Some(Term::new(EXPIRY, Sort::Content));
    } else if word.is(TIMER) {
        Sort::Timer
    } else if word.is(RECEIVE) && !is_verb_as_name(word) {
        Sort::Verb(Direction::Received)
    } else if word.is(SEND) {
        Sort::Verb(Direction::Sent)
    } else if word.is(CONTRARY_TERMS) {
        Sort::Contrary
    } else if word.is(KINDS) && (!word.is_capitals() || word.is(MESSAGE_KINDS)) {
        Sort::Kind
    } else if word.is_marked() && !(is_first && word.is(INDEFINITES) && !word.is_capitals()) {
        Sort::Content
    } else if word.is(PARTIES) {
        Sort::Party
    } else if word.is(OPTIONAL_TERMS) {
        Sort::Optional
    } else {
        Sort::Content
    };
    Some(Term {
        text: word.lower.to_string(),
        stem: stem(word),
        sort,
        is_name: word.is_capitals(),
        continues: false,
    })
}

/// Whether a word belongs to the phrase that says whose timer or counter is meant, as in "the door's timer".
fn is_possessor(tokens: &[Token], at: usize) -> bool {
    let mut phrase =
        tokens[at..].iter().take_while(|word| word.is_word() && !word.is(FILLERS) && !word.is(HAPPENINGS));
    phrase.any(|word| word.lower.ends_with("'s")) && tokens[at..].has(OWN_THINGS)
}

/// Whether a word is a number that names a thing, and neither counts nor orders it.
fn is_numeric_name(word: &Token) -> bool {
    let rest = word.lower.trim_start_matches(char::is_numeric);
    rest.len() < word.lower.len() && word.lower.len() > COUNT_DIGITS && !ORDINAL_ENDINGS.contains(&rest)
}

/// The terms of the word at an index.
pub fn of_word(tokens: &[Token], at: usize) -> Vec<Term> {
    let token = &tokens[at];
    if token.is(DOTTED_EXPIRY) {
        return vec![Term::new(EXPIRY, Sort::Content)];
    }
    // Most words are plain, and have no parts to be read apart.
    let is_plain = token.text.bytes().all(|byte| byte.is_ascii_lowercase());
    let text = if is_plain { String::new() } else { spaced(token.text.trim_end_matches("'s")) };
    let split = if is_plain { Vec::new() } else { tokens::of(&text) };
    let parts = if is_plain { std::slice::from_ref(token) } else { &split };
    let mut terms: Vec<Term> =
        parts.iter().filter_map(|part| term(part, at == 0 && parts.len() == 1)).collect();
    if parts.len() > 1 {
        for (index, term) in terms.iter_mut().enumerate() {
            term.is_name = token.is_marked() && term.text != EXPIRY;
            term.continues = index > 0;
        }
    }
    // A failure to send is no sending.
    if tokens.before(at, "to") && token.is(SEND) {
        terms.iter_mut().for_each(|term| term.sort = Sort::Content);
    }
    // A reply is known by its number, whether or not the word stands by it.
    let is_coded = token.is(REPLIES) && at > 0 && is_numeric_name(&tokens[at - 1]);
    if is_coded || is_possessor(tokens, at) {
        terms
            .iter_mut()
            .filter(|term| term.sort == Sort::Content)
            .for_each(|term| term.sort = Sort::Optional);
    }
    // "KEY+" is not "KEY-".
    let is_signed = tokens.get(at + 1).is_some_and(|sign| !sign.spaced && sign.is(NAME_SIGNS))
        && tokens.get(at + 2).is_none_or(|next| !next.is_word() || next.spaced && !next.leads_line);
    if is_signed {
        terms.push(Term { continues: true, ..Term::new(&tokens[at + 1].text, Sort::Contrary) });
    }
    terms
}

/// The index after the arguments of a name, such as "(S,G)", and one term for all of them.
pub fn arguments(tokens: &[Token], open: usize) -> Option<(usize, Term)> {
    let close = (open + 1..tokens.len()).find(|&at| tokens.at(at, ARGUMENT_ENDS))?;
    let inner = &tokens[open + 1..close];
    let is_terse = (inner.len() > 1
        || inner.iter().any(|token| token.text.len() == 1 && token.is_capitals()))
        && inner.iter().all(|token| token.text.len() <= 3 && !token.spaced);
    let follows_name = open > 0
        && (tokens[open - 1].is_word() && !tokens.before(open, PIECE_BREAKS)
            || tokens.before(open, ARGUMENT_ENDS));
    let is_sign = inner.is_wholly(&[NAME_SIGNS]);
    if !follows_name || !tokens.at(open, ARGUMENT_STARTS) || tokens[open].spaced && !is_terse && !is_sign {
        return None;
    }
    // "KEY(+)" is not "KEY(-)".
    if is_sign {
        return Some((close + 1, Term::new(&inner[0].text, Sort::Contrary)));
    }
    let text: String = inner
        .iter()
        .flat_map(|token| token.lower.chars())
        .filter(|&c| c.is_alphanumeric() || "*<>!".contains(c))
        .collect();
    // A number in square brackets points to a note.
    let sort = if tokens.at(open, "[") && !text.bytes().all(|byte| byte.is_ascii_digit()) {
        Sort::Content
    } else {
        Sort::Optional
    };
    Some((close + 1, Term::new(&text, sort)))
}
