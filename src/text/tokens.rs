//! Words and punctuation with their spans, and the sentences that they make.

use super::landmarks::{ABBREVIATIONS, REFERRING_ABBREVIATIONS};
use crate::rule::Span;
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: Cow<'a, str>,
    /// Only [`Token::read_as`] may change it, since the sketch must follow.
    pub lower: Cow<'a, str>,
    pub span: Span,
    /// White space comes before it.
    pub spaced: bool,
    /// It is the first token of its line.
    pub leads_line: bool,
    /// It is a parenthesis, or lies inside a pair.
    pub aside: bool,
    /// That of `lower`. A token is compared with many lists of words, and so has it at hand.
    pub sketch: Sketch,
    /// Where the token before it ends, if only white space parts the two in the view.
    follows: Option<usize>,
}

/// A small hash of a word's length, its first letter and its last two, in which most words differ.
#[derive(Clone, Copy, Debug)]
pub struct Sketch(u16);

impl Sketch {
    /// How many there are.
    pub const COUNT: usize = 2048;

    pub fn of(word: &str) -> Self {
        let letters = match word.as_bytes() {
            [] => 0,
            [only] => u32::from(*only),
            all @ [first, ..] => {
                u32::from_le_bytes([*first, all[all.len() - 2], all[all.len() - 1], all.len() as u8])
            }
        };
        Self((letters.wrapping_mul(0x9e37_79b1) >> (u32::BITS - Self::COUNT.ilog2())) as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

const OPERATORS: &[&str] =
    &["--->", "-->", "==>", ":=", "==", "!=", "<=", ">=", "=<", "->", "<-", "=>", "&&", "||", "--"];

fn word_len(text: &str) -> usize {
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if text.as_bytes().get(plain) == Some(&b' ') {
        return plain;
    }
    let mut chars = text[plain..].char_indices().map(|(at, c)| (plain + at, c)).peekable();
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

/// The longest phrase that is taken for emphasised.
const EMPHASIS_BYTES: usize = 60;

/// Where the closing mark is, if a text starts with words in emphasis, as `*Shut*` or `_must not_`.
fn emphasis_end(text: &str) -> Option<usize> {
    let mark = text.chars().next().filter(|mark| matches!(mark, '*' | '_'))?;
    let inner = &text[1..text.floor_char_boundary(EMPHASIS_BYTES)];
    let is_closing = |&at: &usize| {
        inner[..at].ends_with(char::is_alphanumeric)
            && !text[at + 2..].starts_with(|c: char| c.is_alphanumeric() || c == mark)
    };
    let end = inner.match_indices(mark).map(|(at, _)| at).find(is_closing)?;
    let is_words = inner[..end].chars().all(|c| c.is_alphanumeric() || " \n-_".contains(c));
    (is_words && inner.starts_with(char::is_alphabetic)).then_some(1 + end)
}

const TYPICAL_TOKEN_BYTES: usize = 5;

fn lowered<'a>(text: &Cow<'a, str>) -> Cow<'a, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.clone()
    }
}

/// Reads the pieces as one phrase. A word that is broken at a hyphen or an underscore is made whole.
/// `lower_body` is the body in lower case, if that is at hand.
pub(super) fn tokenize<'a>(body: &'a str, lower_body: Option<&'a str>, pieces: &[Span]) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token> =
        Vec::with_capacity(pieces.iter().map(|piece| piece.len() / TYPICAL_TOKEN_BYTES + 1).sum());
    let mut depth = 0usize;
    for piece in pieces {
        let (mut at, mut spaced, mut leads_line) = (piece.start, true, true);
        // Where a word must end: at the piece's end, or at the mark that closes an emphasis.
        let mut limit = piece.end;
        while let Some(c) = body[at..piece.end].chars().next() {
            if at == limit {
                (at, limit) = (at + 1, piece.end);
                continue;
            }
            if c == ' ' {
                (at, spaced) = (
                    at + body.as_bytes()[at..piece.end].iter().take_while(|&&byte| byte == b' ').count(),
                    true,
                );
                continue;
            }
            if c.is_whitespace() {
                (at, spaced, leads_line) = (at + c.len_utf8(), true, leads_line || c == '\n');
                continue;
            }
            let rest = &body[at..limit];
            if spaced && let Some(end) = emphasis_end(rest) {
                (at, limit) = (at + 1, at + end);
                continue;
            }
            let word = word_len(rest);
            let length = if word > 0 {
                word
            } else if rest.as_bytes().get(1).is_some_and(u8::is_ascii_punctuation) {
                OPERATORS.iter().find(|op| rest.starts_with(**op)).map_or(c.len_utf8(), |op| op.len())
            } else {
                c.len_utf8()
            };
            let (mut text, mut span) = (Cow::from(&rest[..length]), Span::new(at, at + length));
            // How many tokens at the end of the line above are the start of this word.
            let broken = match &tokens[..] {
                _ if !leads_line => 0,
                [.., stem, hyphen] if hyphen.text == "-" && !hyphen.spaced && stem.is_word() => 2,
                [.., stem] if stem.text.ends_with('_') => 1,
                _ => 0,
            };
            // In a table cell the halves are not neighbours in the view, so they stay two tokens.
            if word > 0 && broken > 0 {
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
            let follows =
                tokens.last().map(|last| last.span.end).filter(|&end| end > piece.start && end <= at);
            let aside = depth > 0;
            let lower = match (lower_body, &text) {
                (Some(lower_body), Cow::Borrowed(_)) => span.of(lower_body).into(),
                _ => lowered(&text),
            };
            tokens.push(Token {
                sketch: Sketch::of(&lower),
                lower,
                text,
                span,
                spaced,
                leads_line,
                aside,
                follows,
            });
            depth = depth.saturating_sub(usize::from(c == ')'));
            (at, spaced, leads_line) = (at + length, false, false);
        }
    }
    tokens
}

impl Token<'_> {
    /// Has it match another word, while its text stays.
    pub fn read_as(&mut self, word: &'static str) {
        (self.lower, self.sketch) = (word.into(), Sketch::of(word));
    }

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

    /// It is longer than one byte, and has a capital and no small letter, as "SHUT" and "T1" do.
    pub fn is_capitals(&self) -> bool {
        self.text.len() > 1
            && self.text.contains(char::is_uppercase)
            && !self.text.contains(char::is_lowercase)
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// The tokens of a whole string.
pub fn of(text: &str) -> Vec<Token<'_>> {
    tokenize(text, None, &[Span::new(0, text.len())])
}

pub fn render(tokens: &[Token]) -> String {
    let mut text = String::with_capacity(tokens.iter().map(|token| token.text.len() + 1).sum());
    for token in tokens {
        if token.spaced && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}

/// The spans of some tokens, where neighbours in the view are joined.
pub fn spans(tokens: &[Token]) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for token in tokens {
        match spans.last_mut() {
            Some(last) if token.follows == Some(last.end) => last.end = token.span.end,
            _ => spans.push(token.span),
        }
    }
    spans
}

/// Some words of a document, and where they stand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    pub spans: Vec<Span>,
    pub text: String,
}

impl Excerpt {
    pub fn of(tokens: &[Token]) -> Self {
        Self { spans: spans(tokens), text: render(tokens) }
    }

    pub fn hull(&self) -> Span {
        Span::hull(self.spans.iter().copied()).unwrap_or_default()
    }

    pub fn meets(&self, spans: &[Span]) -> bool {
        self.spans.iter().any(|ours| spans.iter().any(|theirs| ours.overlaps(*theirs)))
    }
}

/// Whether the full stop between two tokens belongs to the first. In capitals, "RESP" is a name.
fn is_abbreviation(word: &Token, next: Option<&Token>) -> bool {
    let is_name = word.text.chars().all(char::is_uppercase);
    let is_label =
        |next: &Token| next.text.contains(char::is_numeric) || next.text.len() == 1 && next.text != "A";
    ABBREVIATIONS.contains(&&*word.lower) && !is_name
        || REFERRING_ABBREVIATIONS.contains(&&*word.lower) && next.is_some_and(is_label)
}

/// The sentences of a paragraph, without their full stops.
pub fn sentences(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.text == ".") {
        let closer = usize::from(
            tokens.get(index + 1).is_some_and(|next| !next.spaced && matches!(&*next.text, "\"" | ")")),
        );
        let next = tokens.get(index + 1 + closer);
        let abbreviated = index > 0 && is_abbreviation(&tokens[index - 1], next);
        let stops = (!token.aside || closer == 1 && tokens.get(start).is_some_and(|first| first.text == "("))
            && !abbreviated;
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
mod tests {
    use super::*;

    #[test]
    fn a_name_or_a_unit_that_looks_like_an_abbreviation_ends_its_sentence() {
        for text in
            ["It sends a REQ. The door opens", "It sends a RESP. A bell rings", "Wait 5 sec. If so, go"]
        {
            assert_eq!(sentences(&of(text)).len(), 2, "{text}");
        }
        for text in ["See Sec. 3 and Fig. B for it", "It is Open resp. Shut", "E.G. The door"] {
            assert_eq!(sentences(&of(text)).len(), 1, "{text}");
        }
    }

    #[test]
    fn a_word_broken_at_a_hyphen_is_one_token() {
        assert_eq!(render(&of("enter HALF-\n   OPEN now")), "enter HALF-OPEN now");
    }

    #[test]
    fn the_pieces_of_a_cell_keep_their_own_spans() {
        let pieces = [Span::new(0, 7), Span::new(12, 16)];
        assert_eq!(spans(&tokenize("ring a  | x bell", None, &pieces)), [Span::new(0, 6), pieces[1]]);
    }
}
