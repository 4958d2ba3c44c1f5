//! Finds page furniture, and decides whether the text runs on across each page break.

use super::landmarks::RUNNING_HEADS;
use rustc_hash::FxHashMap;

/// Running headers are at most this many lines.
const HEADER_LINES: usize = 4;

/// What becomes of a line of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Dropped,
    /// Furniture that stands in for the blank line between two paragraphs.
    Blanked,
}

fn is_blank(line: &str) -> bool {
    line.bytes().rev().all(|byte| byte.is_ascii_whitespace() || byte == 0)
}

pub fn is_footer(line: &str) -> bool {
    let line = line.trim_end();
    let numbered = |rest: &str| {
        rest.split_once(']').is_some_and(|(number, _)| {
            (1..=6).contains(&number.len()) && number.trim().bytes().all(|b| b.is_ascii_alphanumeric())
        })
    };
    let marker =
        |at: &str| at.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("[page")) && numbered(&at[5..]);
    (line.ends_with(']') && line.rfind('[').is_some_and(|at| marker(&line[at..]))) || marker(line)
}

fn header_key(line: &str) -> String {
    let mut key = String::with_capacity(line.len());
    key.extend(line.chars().filter(|c| c.is_alphabetic()));
    key
}

fn names_document(line: &str) -> bool {
    let line = line.trim_start();
    line.contains("   ") && RUNNING_HEADS.iter().any(|p| line.starts_with(p))
}

pub fn fates(lines: &[&str]) -> Vec<Fate> {
    let mut fates = vec![Fate::Kept; lines.len()];
    let next_text = |from: usize| (from..lines.len()).find(|&i| !is_blank(lines[i]));
    let mut tops = Vec::new();
    for (i, line) in lines.iter().enumerate() {
        let feed = line.starts_with('\x0c') || line.trim_end_matches(['\r', ' ']).ends_with('\x0c');
        if is_footer(line) {
            fates[i] = Fate::Dropped;
        } else if !feed {
            continue;
        } else if is_blank(line) {
            fates[i] = Fate::Dropped;
        }
        if tops.last().is_none_or(|&top| top <= i) {
            let start = if line.starts_with('\x0c') && fates[i] == Fate::Kept { i } else { i + 1 };
            tops.push(next_text(start).unwrap_or(lines.len()));
        }
    }
    tops.dedup();
    tops.retain(|&top| top < lines.len());
    let keys: Vec<String> = tops.iter().map(|&top| header_key(lines[top])).collect();
    let mut repeats: FxHashMap<&String, usize> = FxHashMap::default();
    for key in &keys {
        *repeats.entry(key).or_default() += 1;
    }
    for (&top, key) in tops.iter().zip(&keys) {
        if names_document(lines[top]) || (key.len() > 3 && repeats[key] >= 2.max(tops.len() / 4)) {
            let block = lines[top..].iter().take(HEADER_LINES + 1).take_while(|line| !is_blank(line)).count();
            let one_line = block > HEADER_LINES || (block > 2 && names_document(lines[top]));
            fates[top..top + if one_line { 1 } else { block }].fill(Fate::Dropped);
        }
    }
    close_seams(lines, &mut fates);
    fates
}

/// Drops the padding around furniture, leaving one blank line unless the text runs on.
fn close_seams(lines: &[&str], fates: &mut [Fate]) {
    let mut last_text: Option<usize> = None;
    let mut seam = false;
    for i in 0..lines.len() {
        if fates[i] == Fate::Dropped {
            seam = true;
        } else if !is_blank(lines[i]) {
            if seam {
                let gap = last_text.map_or(0, |last| last + 1);
                fates[gap..i].fill(Fate::Dropped);
                if !last_text.is_some_and(|last| runs_on(lines[last].trim_end(), lines[i].trim_end())) {
                    fates[gap] = Fate::Blanked;
                }
            }
            (last_text, seam) = (Some(i), false);
        }
    }
}

fn runs_on(before: &str, after: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let strokes_meet = before.bytes().zip(after.bytes()).any(|(a, b)| a == b'|' && b"|+vV".contains(&b));
    let words = after.trim_start();
    let is_laid_out = before.trim_start().contains("   ") || super::table::is_rule(before);
    if strokes_meet || super::outline::marker_len(words) > 0 || is_laid_out {
        return strokes_meet;
    }
    let finished = before.trim_end_matches(['"', ')']).ends_with(['.', ':', '!', '?']);
    let aligned = indent(after) > 0 && indent(after) >= indent(before) || indent(after) == indent(before);
    !finished && aligned && (words.starts_with(char::is_lowercase) || before.len() > 58)
}
