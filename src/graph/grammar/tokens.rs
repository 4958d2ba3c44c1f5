//! Words and punctuation with their spans, and the one matcher that reads the lexicon.

use super::sieve::may_start;
use crate::rule::Span;
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: Cow<'a, str>,
    pub lower: Cow<'a, str>,
    pub span: Span,
    /// White space comes before it.
    pub spaced: bool,
    /// It is the first token of its line.
    pub leads_line: bool,
    /// It is a parenthesis, or lies inside a pair.
    pub aside: bool,
}

const OPERATORS: &[&str] =
    &["--->", "-->", "==>", ":=", "==", "!=", "<=", ">=", "=<", "->", "<-", "=>", "&&", "||", "--"];

fn word_len(text: &str) -> usize {
    let mut chars = text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let joins = matches!(c, '-' | '.' | '\'')
            && at > 0
            && chars.peek().is_some_and(|next| next.1.is_alphanumeric());
        if !(c.is_alphanumeric() || c == '_' || joins) {
            return at;
        }
    }
    text.len()
}

fn lowered<'a>(text: &Cow<'a, str>) -> Cow<'a, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.clone()
    }
}

/// Reads the pieces as one phrase. A word that is broken at a hyphen or an underscore is made whole.
pub fn tokenize<'a>(body: &'a str, pieces: &[Span]) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut depth = 0usize;
    for piece in pieces {
        let (mut at, mut spaced, mut leads_line) = (piece.start, true, true);
        while let Some(c) = body[at..piece.end].chars().next() {
            if c.is_whitespace() {
                (at, spaced, leads_line) = (at + c.len_utf8(), true, leads_line || c == '\n');
                continue;
            }
            let rest = &body[at..piece.end];
            let word = word_len(rest);
            let length = if word > 0 {
                word
            } else {
                OPERATORS.iter().find(|op| rest.starts_with(**op)).map_or(c.len_utf8(), |op| op.len())
            };
            let (mut text, mut span) = (Cow::from(&rest[..length]), Span::new(at, at + length));
            let broken = match &tokens[..] {
                [.., stem, hyphen] if hyphen.text == "-" && !hyphen.spaced && stem.is_word() => 2,
                [.., stem] if stem.text.ends_with('_') => 1,
                _ => 0,
            };
            // In a table cell the halves are not neighbours in the view, so they stay two tokens.
            if word > 0 && leads_line && broken > 0 {
                let stem = &tokens[tokens.len() - broken];
                if stem.span.start >= piece.start {
                    (span.start, spaced, leads_line) = (stem.span.start, stem.spaced, stem.leads_line);
                    let halves: String =
                        tokens.drain(tokens.len() - broken..).map(|token| token.text).collect();
                    text = (halves + &text).into();
                } else {
                    spaced = false;
                }
            }
            depth += usize::from(c == '(');
            tokens.push(Token { lower: lowered(&text), text, span, spaced, leads_line, aside: depth > 0 });
            depth = depth.saturating_sub(usize::from(c == ')'));
            (at, spaced, leads_line) = (at + length, false, false);
        }
    }
    tokens
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphanumeric() || c == '_')
    }

    pub fn is_quote(&self) -> bool {
        matches!(&*self.text, "\"" | "'" | "`" | "{" | "}")
    }

    /// It has a capital, a digit or an underscore, as names do.
    pub fn is_marked(&self) -> bool {
        self.is_word() && self.text.contains(|c: char| c.is_uppercase() || c.is_ascii_digit() || c == '_')
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it is one of some words, parted by `|`. A word that starts with `~` may be inflected.
    #[inline]
    pub fn is(&self, words: &'static str) -> bool {
        may_start(words, &self.lower) && self.is_among(words)
    }

    pub fn is_among(&self, words: &str) -> bool {
        let (word, words) = (self.lower.as_bytes(), words.as_bytes());
        if matches!(word[0], b'|' | b'~') {
            return false;
        }
        // Only an entry with the same first letter can match, and those are found a block at a time.
        let matches = |at: usize| {
            let entry = || words[at..].split(|&byte| byte == b'|').next().unwrap_or_default();
            match at.checked_sub(1).map(|before| words[before]) {
                None | Some(b'|') => {
                    words[at..].strip_prefix(word).is_some_and(|rest| matches!(rest, [] | [b'|', ..]))
                }
                Some(b'~') => inflects(word, entry()),
                Some(_) => false,
            }
        };
        if words.len() < 32 {
            (0..words.len()).any(|at| words[at] == word[0] && matches(at))
        } else {
            memchr::memchr_iter(word[0], words).any(matches)
        }
    }
}

fn inflects(word: &[u8], lemma: &[u8]) -> bool {
    let (stem, last) = (&lemma[..lemma.len() - 1], lemma[lemma.len() - 1]);
    match word.strip_prefix(lemma) {
        Some(b"" | b"s" | b"es" | b"ed" | b"ing") => true,
        Some(b"d") => last == b'e',
        Some([double, ending @ ..]) => *double == last && matches!(ending, b"ed" | b"ing"),
        _ => matches!((last, word.strip_prefix(stem)), (b'e', Some(b"ing")) | (b'y', Some(b"ies" | b"ied"))),
    }
}

/// Questions about a sequence of tokens.
pub trait Phrase {
    /// Whether the token at an index exists and is one of some words.
    fn at(&self, index: usize, words: &'static str) -> bool;
    /// Whether any token outside parentheses is one of some words.
    fn has(&self, words: &'static str) -> bool;
    /// Matches words parted by spaces, each as [`Token::is`] reads it; one that ends in `?` is optional.
    /// Returns the index after the match.
    fn after(&self, index: usize, pattern: &'static str) -> Option<usize>;
    fn after_any(&self, index: usize, patterns: &[&'static str]) -> Option<usize>;
    /// The index after any run of these words.
    fn skip(&self, index: usize, words: &'static str) -> usize;
    fn render(&self) -> String;
    /// Its spans, where neighbours in the view are joined.
    fn spans(&self, body: &str) -> Vec<Span>;
}

impl Phrase for [Token<'_>] {
    fn at(&self, index: usize, words: &'static str) -> bool {
        self.get(index).is_some_and(|token| token.is(words))
    }

    fn has(&self, words: &'static str) -> bool {
        self.iter().any(|token| !token.aside && token.is(words))
    }

    fn after(&self, index: usize, pattern: &'static str) -> Option<usize> {
        if self.get(index).is_some_and(|token| !may_start(pattern, &token.lower)) {
            return None;
        }
        let (mut index, mut rest) = (index, pattern);
        while !rest.is_empty() {
            let (element, more) =
                rest.split_at(rest.bytes().position(|byte| byte == b' ').unwrap_or(rest.len()));
            index += match element.strip_suffix('?') {
                Some(words) => usize::from(self.at(index, words)),
                None => self.at(index, element).then_some(1)?,
            };
            rest = more.get(1..).unwrap_or_default();
        }
        Some(index)
    }

    fn after_any(&self, index: usize, patterns: &[&'static str]) -> Option<usize> {
        patterns.iter().find_map(|pattern| self.after(index, pattern))
    }

    fn skip(&self, index: usize, words: &'static str) -> usize {
        (index..).find(|&i| !self.at(i, words)).unwrap_or(index)
    }

    fn render(&self) -> String {
        let mut text = String::new();
        for token in self {
            if token.spaced && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(&token.text);
        }
        text
    }

    fn spans(&self, body: &str) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for token in self {
            match spans.last_mut() {
                Some(last)
                    if body.get(last.end..token.span.start).is_some_and(|gap| gap.trim().is_empty()) =>
                {
                    last.end = token.span.end
                }
                _ => spans.push(token.span),
            }
        }
        spans
    }
}

/// Drops some words from the start of a phrase, and some from its end.
pub fn trim<'t, 'a>(
    tokens: &'t [Token<'a>],
    leading: &'static str,
    trailing: &'static str,
) -> &'t [Token<'a>] {
    let rest = &tokens[tokens.skip(0, leading)..];
    &rest[..rest.iter().rposition(|token| !token.is(trailing)).map_or(0, |last| last + 1)]
}

/// The sentences of a paragraph, without their full stops.
pub fn sentences(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (index, token) in tokens.iter().enumerate() {
        let closer = usize::from(tokens.get(index + 1).is_some_and(|next| !next.spaced && next.is("\"|)")));
        let next = tokens.get(index + 1 + closer);
        let abbreviated = index > 0 && tokens.at(index - 1, super::lexicon::ABBREVIATIONS);
        let stops =
            token.text == "." && (!token.aside || closer == 1 && tokens.at(start, "(")) && !abbreviated;
        if stops
            && index >= start
            && next.is_none_or(|next| next.spaced && !next.text.starts_with(char::is_lowercase))
        {
            sentences.push(start..index);
            start = index + 1 + closer;
        }
    }
    sentences.push(start.min(tokens.len())..tokens.len());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

#[cfg(test)]
pub fn of(text: &str) -> Vec<Token<'_>> {
    tokenize(text, &[Span::new(0, text.len())])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_broken_at_a_hyphen_is_one_token() {
        assert_eq!(of("enter HALF-\n   OPEN now").render(), "enter HALF-OPEN now");
    }

    #[test]
    fn patterns_inflect_and_skip_optional_words() {
        assert_eq!(of("moves back to X").after(0, "~move back? to|into"), Some(3));
        assert_eq!(of("movement to X").after(0, "~move back? to|into"), None);
    }
}
