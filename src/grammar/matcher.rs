//! The one matcher that reads the tables of [`super::phrases`].

use super::sieve::Sieve;
use crate::rule::Span;
use crate::text::tokens::{self, Token};
use std::ops::Range;

impl Token<'_> {
    /// Whether it is one of some words, parted by `|`. A word that starts with `~` may be inflected.
    #[inline]
    pub fn is(&self, words: &'static str) -> bool {
        Sieve::of(words).passes(&self.lower) && self.is_among(words)
    }

    fn is_among(&self, words: &str) -> bool {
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
    /// Whether the token before an index exists and is one of some words.
    fn before(&self, index: usize, words: &'static str) -> bool;
    fn ends(&self, words: &'static str) -> bool;
    /// Whether any token outside parentheses is one of some words.
    fn has(&self, words: &'static str) -> bool;
    /// Matches words parted by spaces, each as [`Token::is`] reads it; one that ends in `?` is optional.
    /// Returns the index after the match.
    fn after(&self, index: usize, pattern: &'static str) -> Option<usize>;
    fn after_any(&self, index: usize, patterns: &'static [&'static str]) -> Option<usize>;
    /// The first match of any of some patterns.
    fn find(&self, patterns: &'static [&'static str]) -> Option<Range<usize>>;
    /// Whether one of some patterns matches all the tokens.
    fn is_wholly(&self, patterns: &[&'static str]) -> bool;
    /// The index after any run of these words.
    fn skip(&self, index: usize, words: &'static str) -> usize;
    fn render(&self) -> String;
    fn spans(&self) -> Vec<Span>;
    fn hull(&self) -> Span;
}

impl Phrase for [Token<'_>] {
    fn at(&self, index: usize, words: &'static str) -> bool {
        self.get(index).is_some_and(|token| token.is(words))
    }

    fn before(&self, index: usize, words: &'static str) -> bool {
        index > 0 && self.at(index - 1, words)
    }

    fn ends(&self, words: &'static str) -> bool {
        self.before(self.len(), words)
    }

    fn has(&self, words: &'static str) -> bool {
        let sieve = Sieve::of(words);
        self.iter().any(|token| !token.aside && sieve.passes(&token.lower) && token.is_among(words))
    }

    #[inline]
    fn after(&self, index: usize, pattern: &'static str) -> Option<usize> {
        if self.get(index).is_some_and(|token| !Sieve::of(pattern).passes(&token.lower)) {
            return None;
        }
        end_of_match(self, index, pattern)
    }

    fn after_any(&self, index: usize, patterns: &'static [&'static str]) -> Option<usize> {
        if self.get(index).is_some_and(|token| !Sieve::of_any(patterns).passes(&token.lower)) {
            return None;
        }
        patterns.iter().find_map(|pattern| self.after(index, pattern))
    }

    fn find(&self, patterns: &'static [&'static str]) -> Option<Range<usize>> {
        let sieve = Sieve::of_any(patterns);
        let mut starts = (0..self.len()).filter(|&at| sieve.passes(&self[at].lower));
        starts.find_map(|at| Some(at..patterns.iter().find_map(|pattern| self.after(at, pattern))?))
    }

    fn is_wholly(&self, patterns: &[&'static str]) -> bool {
        !self.is_empty() && patterns.iter().any(|pattern| self.after(0, pattern) == Some(self.len()))
    }

    fn skip(&self, index: usize, words: &'static str) -> usize {
        (index..).find(|&i| !self.at(i, words)).unwrap_or(index)
    }

    fn render(&self) -> String {
        tokens::render(self)
    }

    fn spans(&self) -> Vec<Span> {
        tokens::spans(self)
    }

    fn hull(&self) -> Span {
        Span::hull(self.iter().map(|token| token.span)).unwrap_or_default()
    }
}

fn end_of_match(tokens: &[Token], mut index: usize, pattern: &'static str) -> Option<usize> {
    let mut rest = pattern;
    while !rest.is_empty() {
        let (element, more) = rest.split_at(memchr::memchr(b' ', rest.as_bytes()).unwrap_or(rest.len()));
        index += match element.strip_suffix('?') {
            Some(words) => usize::from(tokens.at(index, words)),
            None => tokens.at(index, element).then_some(1)?,
        };
        rest = more.get(1..).unwrap_or_default();
    }
    Some(index)
}

/// The runs of letters and digits in a text.
pub fn bare_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn lowered_words(text: &str) -> impl Iterator<Item = String> {
    bare_words(text).map(str::to_lowercase)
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

/// The pieces between some words, outside parentheses.
pub fn split<'t, 'a>(tokens: &'t [Token<'a>], separators: &'static str) -> Vec<&'t [Token<'a>]> {
    tokens.split(|token| !token.aside && token.is(separators)).filter(|piece| !piece.is_empty()).collect()
}

/// The tokens of each line.
pub fn lines<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    tokens.chunk_by(|_, next| !(next.leads_line && next.spaced)).collect()
}

/// The same words, as if no parentheses stood around them.
pub fn unbracketed<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut inner = trim(tokens, "(", ")").to_vec();
    inner.iter_mut().for_each(|token| token.aside = false);
    inner
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens::of;

    #[test]
    fn patterns_inflect_and_skip_optional_words() {
        assert_eq!(of("moves back to X").after(0, "~move back? to|into"), Some(3));
        assert_eq!(of("movement to X").after(0, "~move back? to|into"), None);
    }
}
