//! Citations such as `[RFC793]` or `[7]`, and the bibliography entries that bind them to RFCs.

use super::Phrase;
use super::phrases::BIBLIOGRAPHIES;
use crate::rule::Span;
use crate::text::{Sections, View};

#[derive(Debug)]
pub struct Reference {
    pub label: String,
    pub entry: Span,
    pub rfc: u32,
}

/// Every "RFC 793" or "RFC0793" in a span.
pub fn rfc_numbers(view: &View, span: Span) -> Vec<u32> {
    let text = span.of(&view.body);
    let number = |(at, _): (usize, &str)| {
        let rest = text[at + 3..].trim_start_matches([' ', '\n', '-']);
        rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
    };
    text.match_indices("RFC").filter_map(number).collect()
}

/// The bracketed labels in a span.
pub fn citations(view: &View, span: Span) -> impl Iterator<Item = (&str, Span)> {
    let text = span.of(&view.body);
    text.match_indices('[').filter_map(move |(at, _)| {
        let length = text.as_bytes()[at..].iter().take(40).position(|&byte| byte == b']')?;
        Some((&text[at + 1..at + length], Span::new(span.start + at, span.start + at + length + 1)))
    })
}

pub fn bibliography(view: &View, sections: &Sections) -> Vec<Reference> {
    let is_list = |title: Span| view.tokens(&[title]).has(BIBLIOGRAPHIES);
    let mut references = Vec::new();
    for section in sections.0.iter().filter(|section| is_list(section.title)) {
        for index in section.lines.clone().filter(|&i| view.line(i).trim_start().starts_with('[')) {
            let last = (index..section.lines.end).take_while(|&i| !view.is_blank(i)).last().unwrap_or(index);
            let entry = view.trim(view.span_of(index..last + 1));
            // A title can name other RFCs; the series number comes after it.
            if let (Some((label, _)), Some(&rfc)) =
                (citations(view, entry).next(), rfc_numbers(view, entry).last())
            {
                references.push(Reference { label: label.into(), entry, rfc });
            }
        }
    }
    references
}

/// The references that a span cites, each with the citation. A label with two entries binds nothing.
pub fn cited_in<'r>(view: &View, span: Span, references: &'r [Reference]) -> Vec<(Span, &'r Reference)> {
    let bind = |(label, at): (&str, Span)| {
        let mut entries = references.iter().filter(|reference| reference.label == label);
        entries
            .next()
            .filter(|first| entries.all(|other| other.rfc == first.rfc))
            .map(|reference| (at, reference))
    };
    citations(view, span).filter_map(bind).collect()
}
