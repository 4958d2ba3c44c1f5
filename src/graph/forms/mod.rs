//! Builds the scope tree from each form: prose, lists, records, pseudocode, tables and diagrams.

mod builder;
mod diagram;
mod headings;
mod matrix;
mod outline;
mod paragraph;
mod rows;
mod standing;

pub use builder::Builder;

use super::grammar::lexicon::MACHINE_TITLES;
use super::grammar::tokens::{Phrase, tokenize};
use crate::layout::{self, Sections, Text, View};
use crate::rule::Span;
use aho_corasick::AhoCorasick;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

/// A section without any of these holds no table or diagram of states.
static CUES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let cues =
        ["tate", "TATE", "FSM", "ransition", "RANSITION", "utomat", "ifecycle", "ife cycle", "ife Cycle"];
    AhoCorasick::builder()
        .match_kind(aho_corasick::MatchKind::LeftmostFirst)
        .build(cues)
        .expect("the cues are few and short")
});

pub fn read<'a>(view: &'a View, sections: &'a Sections, cited: &'a [Arc<Text>]) -> Builder<'a> {
    let mut builder = Builder::new(view, sections, cited);
    let mut cued = vec![false; sections.0.len()];
    let mut last_line = None;
    for cue in CUES.find_iter(&view.body) {
        cued[sections.at(cue.start())] = true;
        let is_word = cue.pattern().as_usize() < 2
            && !view.body[cue.end()..].trim_start_matches(['s', 'S']).starts_with(char::is_alphabetic);
        let line = view.line_at(cue.start());
        if is_word && last_line.replace(line) != Some(line) {
            discover_around(&mut builder, line);
        }
    }
    let cued: Vec<bool> = (0..cued.len())
        .map(|at| {
            sections
                .lineage(at)
                .take(2)
                .any(|outer| cued[outer] && (outer == at || is_about_machines(view, sections.0[outer].title)))
        })
        .collect();
    // Tables and diagrams name states that the prose before them may use.
    let mut drawn: Vec<Vec<Range<usize>>> = vec![Vec::new(); cued.len()];
    // A figure can float into a neighbouring section that never says "state".
    let has_states = builder.vocabulary.len() >= 3;
    let may_draw = |index: usize| {
        cued[index]
            || has_states
                && (index.saturating_sub(2)..index).any(|before| cued[before])
                && sections.0[index].span.of(&view.body).contains("-->")
    };
    for (index, section) in sections.0.iter().enumerate().filter(|(index, _)| may_draw(*index)) {
        let regions = layout::diagram::regions(view, section.lines.clone());
        drawn[index] = rows::read_tables(&mut builder, index);
        for region in regions {
            if !drawn[index].iter().any(|table| table.start < region.end && region.start < table.end) {
                diagram::read(&mut builder, index, region.clone());
                drawn[index].push(region);
            }
        }
        drawn[index].sort_by_key(|lines| lines.start);
    }
    outline::read(&mut builder, &cued, &drawn);
    builder
}

/// The part of a passage that is within a few words of "state" on one of its lines.
fn around(view: &View, passage: Span, line: Span) -> Span {
    const REACH: usize = 48;
    let text = line.of(&view.body).as_bytes();
    let mut hits = text
        .windows(4)
        .enumerate()
        .filter(|(_, word)| matches!(*word, b"tate" | b"TATE"))
        .map(|(at, _)| line.start + at);
    let first = hits.next().unwrap_or(line.start);
    let is_gap = |&at: &usize| view.body.as_bytes()[at].is_ascii_whitespace();
    let start = (passage.start..first.saturating_sub(REACH)).rev().find(is_gap).unwrap_or(passage.start);
    Span::new(
        start,
        (hits.next_back().unwrap_or(first) + REACH..passage.end).find(is_gap).unwrap_or(passage.end),
    )
}

fn discover_around(builder: &mut Builder, line: usize) {
    let view = builder.view;
    let alone = view.trim(view.line_span(line));
    let words = Span::new(alone.start + layout::outline::marker_len(alone.of(&view.body)), alone.end);
    let first = line - usize::from(line > 0 && !view.is_blank(line - 1));
    let end = line + 1 + usize::from(line + 1 < view.line_count() && !view.is_blank(line + 1));
    // Only the words close to "state" can name one.
    if end - first > 1 {
        builder.vocabulary.discover(&tokenize(&view.body, &[around(view, view.span_of(first..end), alone)]));
    }
    if end - first == 1 || words.len() <= 32 && words.of(&view.body).ends_with(['E', ':']) {
        builder.vocabulary.discover(&tokenize(&view.body, &[words]));
    }
}

/// Whether a title or a caption speaks of a state machine.
fn is_about_machines(view: &View, title: Span) -> bool {
    let tokens = tokenize(&view.body, &[title]);
    (0..tokens.len()).any(|at| tokens.after_any(at, MACHINE_TITLES).is_some())
}

/// The caption below a table or a diagram, or else a title above it.
fn caption(view: &View, lines: &Range<usize>, section: &Range<usize>) -> Option<Span> {
    let is_caption = |i: &usize| {
        ["Figure", "Fig.", "Table", "FIGURE", "TABLE"]
            .iter()
            .any(|word| view.line(*i).trim_start().starts_with(word))
            && view.indent(*i) != 3
            || view.line(*i).trim_start().split(' ').nth(1).is_some_and(|number| number.ends_with(':'))
                && view.line(*i).trim_start().starts_with(['F', 'T'])
    };
    let is_centred = |i: &usize| {
        view.indent(*i) > 6
            && !view.line(*i).trim_start().contains("   ")
            && !view.line(*i).ends_with(['.', ','])
            && !view.line(*i).contains(['|', '+'])
    };
    let block = |i: usize| {
        let filled = |j: &usize| !view.is_blank(*j) && (*j == i || !lines.contains(j) || is_centred(j));
        let first = (section.start..=i).rev().take(2).take_while(filled).last().unwrap_or(i);
        view.trim(view.span_of(first..(i..section.end).take(3).take_while(filled).last().unwrap_or(i) + 1))
    };
    let below = || (lines.end.saturating_sub(2).max(lines.start)..section.end).filter(|&i| !view.is_blank(i));
    let above = (section.start + 1..lines.start)
        .rev()
        .find(|&i| !view.is_blank(i) && !layout::table::is_rule(view.line(i)));
    let near_below =
        below().take(8).take_while(|&i| i < lines.end || !view.line(i).contains("--")).find(is_caption);
    let titled_above = above.filter(|i| {
        (is_caption(i) && !view.line(*i).contains(':') || is_centred(i)) && view.is_blank(*i - 1)
    });
    let centred_below = below()
        .find(|&i| i >= lines.end)
        .filter(|i| is_centred(i) && is_about_machines(view, view.line_span(*i)));
    near_below.or(titled_above).or(centred_below).map(block)
}
