//! The one normalised view of a document, as lines and as tokens.

use super::tokens::{Token, tokenize};
use crate::rule::Span;
use std::ops::Range;
use std::sync::OnceLock;

/// Once a piece of more bytes than this is read, the body is copied in lower case.
const LONG_PIECE: usize = 400;

/// Text that is split into lines. It has no tabs, control characters or trailing spaces.
#[derive(Debug, Default)]
pub struct View {
    pub body: String,
    starts: Vec<usize>,
    /// The body in lower case, for tokens to borrow from.
    lowered: OnceLock<String>,
}

impl View {
    pub fn new(body: String) -> Self {
        let ends = memchr::memchr_iter(b'\n', body.as_bytes()).map(|at| at + 1);
        let mut starts: Vec<usize> = std::iter::once(0).chain(ends).collect();
        if !body.ends_with('\n') {
            starts.push(body.len() + 1);
        }
        Self { body, starts, lowered: OnceLock::new() }
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn line_span(&self, index: usize) -> Span {
        Span::new(self.starts[index], self.starts[index + 1] - 1)
    }

    pub fn line(&self, index: usize) -> &str {
        self.line_span(index).of(&self.body)
    }

    pub fn indent(&self, index: usize) -> usize {
        self.line(index).bytes().take_while(|&byte| byte == b' ').count()
    }

    pub fn is_blank(&self, index: usize) -> bool {
        let line = self.line_span(index);
        self.body.as_bytes()[line.start..line.end].trim_ascii_end().is_empty()
    }

    /// The index of the line that holds an offset.
    pub fn line_at(&self, offset: usize) -> usize {
        (self.starts.partition_point(|&start| start <= offset) - 1).min(self.line_count() - 1)
    }

    /// The indices of the lines that a span lies on.
    pub fn lines_of(&self, span: Span) -> Range<usize> {
        self.line_at(span.start)..self.line_at(span.end.saturating_sub(1).max(span.start)) + 1
    }

    /// The span of a range of lines, which must not be empty.
    pub fn span_of(&self, lines: Range<usize>) -> Span {
        self.line_span(lines.start).to(self.line_span(lines.end - 1))
    }

    /// A span without its leading and trailing white space.
    pub fn trim(&self, span: Span) -> Span {
        let text = span.of(&self.body);
        let start = span.start + text.len() - text.trim_start().len();
        Span::new(start, start + text.trim().len())
    }

    pub fn tokens(&self, pieces: &[Span]) -> Vec<Token<'_>> {
        let lowered = || self.lowered.get_or_init(|| self.body.to_ascii_lowercase()).as_str();
        // A title or two is all that is read of most documents, and does not pay for a copy of the whole.
        let is_worth_it = self.lowered.get().is_some() || pieces.iter().any(|piece| piece.len() > LONG_PIECE);
        tokenize(&self.body, is_worth_it.then(lowered), pieces)
    }

    /// The words of some spans, with single spaces.
    pub fn words(&self, spans: &[Span]) -> String {
        let mut words = String::with_capacity(spans.iter().map(|span| span.len() + 1).sum());
        for word in spans.iter().flat_map(|span| span.of(&self.body).split_whitespace()) {
            words.push_str(word);
            words.push(' ');
        }
        words.pop();
        words
    }
}
