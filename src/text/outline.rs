//! Paragraphs, list items and lines of pseudocode, each with the indentation that nests it.

use super::View;
use super::landmarks::{CODE_WORDS, JOINTS, UNFINISHED_ENDINGS};
use crate::rule::Span;
use std::ops::Range;

/// A line that is at least this long was probably broken by filling, not by its author.
const FILLED: usize = 56;
/// A shorter one was, if the next word would have taken it this far.
const MARGIN: usize = 72;

#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// The words, without bullets or step numbers.
    pub span: Span,
    pub indent: usize,
    /// The bullets and step numbers before the words. Empty if there are none.
    pub marker: Span,
    listing: Listing,
}

/// At one indentation, each of these nests under those before it.
#[derive(Clone, Copy, Debug)]
enum Listing {
    Paragraph = 1,
    Bullet,
    Substep,
}

impl Item {
    /// Items that rank higher are nested under it.
    pub fn rank(&self) -> usize {
        Listing::Substep as usize * self.indent + self.listing as usize
    }
}

/// Whether a word numbers a part of a step, as "3.1)" does.
fn is_substep(word: &str) -> bool {
    let numbers = word.strip_suffix(')').and_then(|label| label.trim_start_matches('(').split_once('.'));
    numbers.is_some_and(|(step, part)| [step, part].iter().all(|number| number.parse::<u8>().is_ok()))
}

/// The length of the bullets and step numbers at the start of a line, with the spaces after them.
pub fn marker_len(line: &str) -> usize {
    let mut rest = line;
    for _ in 0..3 {
        let bullets = rest.bytes().take_while(|byte| b"-*+@".contains(byte)).count();
        let word = rest.split(' ').next().unwrap_or("");
        let label = word.strip_prefix('(').unwrap_or(word).strip_suffix([')', '.']).unwrap_or("");
        let digits = label.bytes().filter(u8::is_ascii_digit).count();
        let is_step = (1..=4).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (label.len() - digits <= 1 || label.bytes().all(|byte| b"ivx".contains(&byte)));
        let length = match word {
            "o" | "\u{2022}" => word.len(),
            _ if (1..=2).contains(&bullets)
                && rest[bullets..].starts_with(|c: char| c == ' ' || c.is_alphabetic()) =>
            {
                bullets
            }
            _ if is_step || is_substep(word) => word.len(),
            _ => break,
        };
        if rest[length..].trim_start().is_empty() {
            break;
        }
        rest = rest[length..].trim_start();
    }
    line.len() - rest.len()
}

/// Whether a line starts with a short label and a colon, as the field of a record does.
fn starts_field(words: &str) -> bool {
    words.starts_with(char::is_uppercase)
        && words.split_once(':').is_some_and(|(label, rest)| {
            label.split_whitespace().count() <= 3
                && !label.contains([',', '.'])
                && (rest.is_empty() || rest.starts_with(' '))
        })
}

fn continues(view: &View, item: &Item, index: usize) -> bool {
    let (before, line, indent) = (view.line(index - 1), view.line(index), view.indent(index));
    let words = &line[indent..];
    let first = words.split(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
    let top = view.line_at(item.span.start);
    let (first_line, text_column) = (top == index - 1, item.span.start - view.line_span(top).start);
    let with_next_word = before.len() + words.split(' ').next().map_or(0, str::len);
    let filled = before.len() >= FILLED && with_next_word >= 63
        || before.len() >= FILLED / 2 && with_next_word >= MARGIN;
    let stopped = before.ends_with(['.', ':', ';', '{', '}']);
    if before.ends_with("*/") || words.starts_with("/*") {
        return false;
    }
    if item.span.of(&view.body).starts_with("/*") {
        return true;
    }
    if marker_len(words) > 0 {
        // A wrapped line can begin with "24)" or "3." by chance.
        let column = if first_line { text_column } else { view.indent(index - 1) };
        let unclosed = before.matches('(').count() > before.matches(')').count();
        return unclosed
            || filled
                && !stopped
                && !before.ends_with(',')
                && indent == column
                && item.marker.is_empty()
                && !words.starts_with(['-', '*', '+', 'o']);
    }
    if starts_field(words)
        && (stopped
            || !filled
            || indent < view.indent(index - 1) && !first_line
            || starts_field(view.line(index - 1).trim_start()))
        && indent <= text_column + 8
    {
        return false;
    }
    let code = CODE_WORDS.iter().any(|word| first.eq_ignore_ascii_case(word));
    let aligned = indent == view.indent(index - 1) || first_line && indent == text_column;
    let dangling = UNFINISHED_ENDINGS.iter().any(|end| before.ends_with(end));
    if aligned {
        let is_joint = before.ends_with(',') && JOINTS.contains(&first);
        filled
            || dangling
            || is_joint
            || !code && !stopped && words.starts_with(char::is_lowercase) && before.len() > 30
    } else if indent > view.indent(index - 1) {
        let opens_block = before.ends_with([':', '{']) || before.to_ascii_lowercase().ends_with(" then");
        let labelled = first_line && starts_field(item.span.of(&view.body)) && !opens_block;
        let heads_code = CODE_WORDS.iter().any(|word| {
            item.span.of(&view.body).get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        });
        dangling
            || labelled && !heads_code && !(code && words.starts_with(char::is_uppercase) && !filled)
            || filled
                && !opens_block
                && !(heads_code
                    && (code || words.starts_with(char::is_uppercase) && before.ends_with([',', ')'])))
    } else {
        // The second line of a paragraph whose first line is indented.
        first_line && filled && !code && !stopped
    }
}

/// The items on some lines.
pub fn items(view: &View, lines: Range<usize>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    let mut tight = false;
    for index in lines {
        if view.is_blank(index) {
            tight = false;
            continue;
        }
        let line = view.trim(view.line_span(index));
        match items.last_mut() {
            Some(item) if tight && continues(view, item, index) => item.span.end = line.end,
            _ => {
                let words = line.start + marker_len(line.of(&view.body));
                let marker = Span::new(line.start, words);
                let listing = match marker.of(&view.body).split(' ').next() {
                    Some(word) if is_substep(word) => Listing::Substep,
                    _ if marker.is_empty() => Listing::Paragraph,
                    _ => Listing::Bullet,
                };
                items.push(Item {
                    span: Span::new(words, line.end),
                    indent: view.indent(index),
                    marker,
                    listing,
                });
            }
        }
        tight = true;
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filled_lines_join_and_lines_of_code_do_not() {
        let view = View::new(
            "   A paragraph that is long enough to be filled runs on to the very\n   next line.\n\n   (10) - If it rains,\n      Close door\n      Set x := 1\n".into(),
        );
        let found: Vec<_> = items(&view, 0..view.line_count())
            .iter()
            .map(|item| (item.indent, view.words(&[item.span]).len()))
            .collect();
        assert_eq!(found, [(3, 75), (3, 12), (6, 10), (6, 10)]);
    }
}
