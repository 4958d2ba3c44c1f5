//! What a report says about where its quote is: a section, a page, a heading nearby.

use crate::grammar::Phrase;
use crate::grammar::phrases::*;
use crate::rule::{Lines, Span};
use crate::text::tokens::of as tokens;
use crate::text::{Sections, Text, Token, outline};

pub struct Hints {
    /// Each named section, with its subsections.
    pub sections: Vec<Span>,
    /// Each named section's own text.
    own: Vec<Span>,
    pages: Vec<Lines>,
    /// The words of the section field, and of a first line that introduces the quote.
    remark: Vec<String>,
    pub global: bool,
}

impl Hints {
    pub fn new(field: &str, quote: &str, text: &Text, sections: &Sections) -> Self {
        let intro = quote
            .lines()
            .next()
            .filter(|line| line.ends_with(':') && tokens(line).has(INTRODUCES_QUOTE))
            .unwrap_or("");
        let (field, intro) = (tokens(field), tokens(intro));
        let follows = |words: &[Token], at: usize, nouns: &'static str| {
            (at.saturating_sub(2)..at)
                .any(|i| words.at(i, nouns) && (i + 1 == at || words.at(i + 1, BEFORE_NUMBER)))
        };
        let (mut named, mut pages) = (Vec::new(), Vec::new());
        for (words, is_field) in [(&field, true), (&intro, false)] {
            for (at, token) in words.iter().enumerate() {
                let glued = token.lower.strip_prefix("pg.").or_else(|| token.lower.strip_prefix("p."));
                if let Some(page) = glued.or(follows(words, at, PAGES).then_some(&token.lower)) {
                    pages.extend(page.parse().ok().and_then(|page| text.page(page)));
                } else if is_field && !follows(words, at, OTHER_NUMBERED_THINGS)
                    || follows(words, at, SECTION)
                {
                    named.extend(sections.find(&token.text).filter(|_| token.is_marked()));
                }
            }
        }
        if named.is_empty() && !field.is_empty() {
            named.extend(
                sections.0.iter().position(|section| {
                    section.title.of(&text.view.body).eq_ignore_ascii_case(&field.render())
                }),
            );
        }
        Self {
            sections: named.iter().map(|&index| sections.whole(index)).collect(),
            own: named.iter().map(|&index| sections.0[index].span).collect(),
            pages,
            remark: field
                .iter()
                .chain(&intro)
                .filter(|token| token.is_word())
                .map(|token| token.lower.to_string())
                .collect(),
            global: field.has(EVERYWHERE),
        }
    }

    pub fn in_section(&self, span: Span) -> bool {
        self.sections.iter().any(|section| section.overlaps(span))
    }

    /// Whether the report names a short heading that a place is indented under.
    fn names_heading(&self, span: Span, text: &Text, sections: &Sections) -> bool {
        let view = &text.view;
        let line = view.line_at(span.start);
        let mut indent = view.indent(line);
        (sections.0[sections.at(span.start)].lines.start..line).rev().filter(|&i| !view.is_blank(i)).any(
            |i| {
                let outer = view.indent(i) < indent;
                indent = indent.min(view.indent(i));
                let words = view.line(i).trim_start();
                let heading = || {
                    tokens(&words[outline::marker_len(words)..])
                        .iter()
                        .filter(|token| token.is_word())
                        .map(|token| token.lower.to_string())
                        .collect::<Vec<_>>()
                };
                outer
                    && words.len() < 40
                    && Some(heading()).is_some_and(|heading| {
                        heading.len() > 1
                            && self.remark.windows(heading.len()).any(|window| window == heading)
                    })
            },
        )
    }

    /// The candidates that each hint in turn agrees with. A hint that none fits is ignored.
    pub fn narrow(&self, candidates: &[Vec<Span>], text: &Text, sections: &Sections) -> Vec<Vec<Span>> {
        let hints: [&dyn Fn(Span) -> bool; 4] = [
            &|span| self.in_section(span),
            &|span| self.pages.iter().any(|page| page.overlaps(text.lines(span))),
            &|span| self.remark.len() > 2 && self.names_heading(span, text, sections),
            &|span| self.own.iter().any(|own| own.overlaps(span)),
        ];
        hints.iter().fold(candidates.to_vec(), |left, fits| {
            let fitting: Vec<Vec<Span>> =
                left.iter().filter(|spans| left.len() > 1 && fits(spans[0])).cloned().collect();
            if fitting.is_empty() { left } else { fitting }
        })
    }
}
