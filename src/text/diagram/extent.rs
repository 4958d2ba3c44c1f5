//! Which lines of a text are drawn, and whether a drawing is worth tracing.

use crate::rule::limits;
use crate::text::View;
use crate::text::landmarks::TITLE_ENDS;
use std::ops::Range;

/// In a longer line without gaps, a lone "v" or "/" is a word and no part of a drawing.
const SHORT_LINE: usize = 50;

/// Whether words have no stroke and no gap. Most lines are such, so it has no branches, and is vectorised.
fn is_plain(words: &[u8]) -> bool {
    let has_stroke =
        words.iter().fold(false, |found, byte| found | matches!(byte, b'-' | b'=' | b'_' | b'|'));
    let has_gap = words.windows(3).fold(false, |found, run| {
        found | (run[0] == b' ') & (run[1] == b' ') & matches!(run[2], b' ' | b'!')
    });
    !has_stroke && !has_gap
}

fn is_art(line: &str) -> bool {
    let words = line.trim_ascii_start();
    if words.is_empty() || line.len() >= SHORT_LINE && is_plain(words.as_bytes()) {
        return false;
    }
    let mut has_gap = false;
    for run in words.as_bytes().windows(3) {
        match run {
            b"---" | b"===" | b"___" | b"-->" | b"<--" | b"..>" | b"<.." => return true,
            [b'+', b'-', _] | [_, b'+', b'-'] | [b'-', b'+', _] | [_, b'-', b'+'] => return true,
            b"  !" if words.ends_with('!') => return true,
            b"   " => has_gap = true,
            _ => {}
        }
    }
    let lone = |word: &str| word.len() <= 2 && word.bytes().all(|byte| b"vV^/\\".contains(&byte));
    words.contains('|') || (line.len() < SHORT_LINE || has_gap) && words.split_ascii_whitespace().any(lone)
}

fn is_sentence(line: &str) -> bool {
    let words = line.trim_start();
    let is_title = !words.contains("   ") && TITLE_ENDS.iter().any(|end| words.ends_with(end));
    is_title
        || words.starts_with("Figure")
        || words.starts_with("Fig.")
        || words.len() > 44 && !words.contains("   ")
}

/// The ranges of lines that are drawn rather than written.
pub fn regions(view: &View, lines: Range<usize>) -> Vec<Range<usize>> {
    let mut regions: Vec<Range<usize>> = Vec::new();
    // Those of the last region. One alone is no drawing.
    let mut drawn_lines = 0;
    let is_label = |i: usize| !view.is_blank(i) && !is_sentence(view.line(i));
    for index in lines.clone().filter(|&i| is_art(view.line(i))) {
        match regions.last_mut() {
            Some(region)
                if index - region.end <= 5 && (region.end..index).all(|i| !is_sentence(view.line(i))) =>
            {
                (region.end, drawn_lines) = (index + 1, drawn_lines + 1);
            }
            _ => {
                if drawn_lines < 2 {
                    regions.pop();
                }
                regions.push(index..index + 1);
                drawn_lines = 1;
            }
        }
    }
    if drawn_lines < 2 {
        regions.pop();
    }
    let mut floor = lines.start;
    for at in 0..regions.len() {
        let ceiling = regions.get(at + 1).map_or(lines.end, |next| next.start);
        let region = &mut regions[at];
        region.start -= (floor..region.start).rev().take(4).take_while(|&i| is_label(i)).count();
        region.end += (region.end..ceiling).take(4).take_while(|&i| is_label(i)).count();
        floor = region.end;
    }
    regions
}

/// A quick "no" for packet layouts and the like. A "v" counts only if it is no part of a word.
pub fn may_have_arrowhead(drawing: &str) -> bool {
    let is_lone = |run: &[u8]| {
        run[1].eq_ignore_ascii_case(&b'v') && !run[0].is_ascii_alphabetic() && !run[2].is_ascii_lowercase()
    };
    drawing.contains(['>', '<', '^', '\\'])
        || !drawing.is_ascii()
        || drawing.as_bytes().windows(3).any(is_lone)
}

pub fn is_too_large(view: &View, lines: Range<usize>) -> bool {
    lines.len() * lines.map(|i| view.line(i).len()).max().unwrap_or(0) > limits::DIAGRAM_CELLS
}
