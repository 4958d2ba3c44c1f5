//! A text as a sequence of words and signs, in which quotes are found whatever their layout.

use crate::rule::Span;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};
use std::ops::Range;

#[derive(Debug, Default)]
pub struct Words {
    pub spans: Vec<Span>,
    /// A hash of each. Callers that warrant anything compare the text as well.
    pub ids: Vec<u64>,
}

fn id(word: &str) -> u64 {
    let mut hasher = FxHasher::default();
    word.hash(&mut hasher);
    hasher.finish()
}

impl Words {
    /// Runs of letters and digits, and single signs.
    pub fn new(text: &str) -> Self {
        let mut spans: Vec<Span> = Vec::new();
        let mut in_word = false;
        for (at, c) in text.char_indices() {
            match spans.last_mut() {
                Some(last) if in_word && c.is_alphanumeric() => last.end = at + c.len_utf8(),
                _ if !c.is_whitespace() => spans.push(Span::new(at, at + c.len_utf8())),
                _ => {}
            }
            in_word = c.is_alphanumeric();
        }
        Self { ids: spans.iter().map(|span| id(span.of(text))).collect(), spans }
    }

    /// The words alone, with case ignored.
    pub fn loose(&self, text: &str) -> Self {
        let spans: Vec<Span> = self
            .spans
            .iter()
            .copied()
            .filter(|span| span.of(text).starts_with(char::is_alphanumeric))
            .collect();
        let lowered =
            |word: &str| if word.contains(char::is_uppercase) { id(&word.to_lowercase()) } else { id(word) };
        Self { ids: spans.iter().map(|span| lowered(span.of(text))).collect(), spans }
    }

    /// Every place at which another sequence occurs.
    pub fn find(&self, needle: &Self) -> Vec<Range<usize>> {
        let length = needle.ids.len();
        if length == 0 {
            return Vec::new();
        }
        let starts = self
            .ids
            .windows(length)
            .enumerate()
            .filter(|(_, window)| window[0] == needle.ids[0] && *window == needle.ids);
        starts.map(|(start, _)| start..start + length).collect()
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.spans[range.start].to(self.spans[range.end - 1])
    }

    /// The indices of the words that lie in a span.
    pub fn within(&self, span: Span) -> Range<usize> {
        let start = self.spans.partition_point(|word| word.start < span.start);
        start..self.spans.partition_point(|word| word.end <= span.end).max(start)
    }
}

/// Whether two texts have the same words and signs in the same order.
pub fn same_words(one: &str, other: &str) -> bool {
    let [ours, theirs] = [one, other].map(Words::new);
    ours.spans.iter().map(|span| span.of(one)).eq(theirs.spans.iter().map(|span| span.of(other)))
}
