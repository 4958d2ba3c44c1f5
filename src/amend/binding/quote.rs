//! Takes out of a quote what reporters add to it: change bars, markers under words, and elisions.

use crate::grammar::Phrase;
use crate::grammar::phrases::*;
use crate::text::{Text, Token, tokens};

/// What every kind of elision becomes.
pub const ELLIPSIS: char = '\u{2026}';
/// The most words in a field that is a remark.
const REMARK_WORDS: usize = 12;

fn is_marker(line: &str) -> bool {
    let signs = line.trim_start_matches(['|', '!', '>']).trim();
    let only = |marks: &str| signs.chars().all(|c| c == ' ' || marks.contains(c));
    only("^") && signs.contains("^^")
        || only("v") && signs.contains("vv")
        || only("~") && signs.contains("~~")
}

/// The quote in the layout of the document, with each elision as one [`ELLIPSIS`].
pub fn unmarked(quote: &str) -> String {
    let clean = Text::clean(quote);
    let lines: Vec<&str> = clean.lines().filter(|line| !is_marker(line)).collect();
    let is_barred =
        |line: &&str| line.starts_with(['|', '!', '>']) && (line.len() == 1 || line[1..].starts_with(' '));
    // In a table or a drawing, a bar in the first column has others beside it, or a corner above it.
    let drawn = lines.iter().any(|line| line.starts_with("+-"))
        || lines
            .iter()
            .filter(|line| !line.is_empty())
            .all(|line| line.starts_with('|') && line.ends_with('|'));
    let unbarred = |line: &&str| {
        if is_barred(line) && !drawn {
            format!(" {}", &line[1..]).trim_end().to_owned()
        } else {
            (*line).to_owned()
        }
    };
    let mut text = lines.iter().map(unbarred).collect::<Vec<_>>().join("\n");
    // "...[the other steps]..." is one elision.
    while let Some((start, length)) =
        text.find("...[").and_then(|start| Some((start, text[start..].find("]...")?)))
    {
        text.replace_range(start..start + length + 4, "[...]");
    }
    let mark = |text: String, elision: &&str| text.replace(elision, &ELLIPSIS.to_string());
    let marked = ELISIONS.iter().fold(text.clone(), mark);
    // Dot leaders and the dots of a drawing are the document's own.
    let text = if marked.contains(&format!("{ELLIPSIS}{ELLIPSIS}")) { text } else { marked };
    text.trim_matches('\n').to_owned()
}

/// Whether a field is empty, or only says that there is nothing to quote.
pub fn is_void(quote: &str) -> bool {
    let letters: String =
        quote.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    VOID.contains(&letters.as_str()) && (!letters.is_empty() || quote.split_whitespace().count() < 3)
}

/// The words of a field that is a short remark, and no text of the document.
fn remark(field: &str) -> Option<Vec<Token<'_>>> {
    Some(tokens::of(field).into_iter().filter(Token::is_word).collect::<Vec<_>>())
        .filter(|words| words.len() <= REMARK_WORDS)
}

/// Whether a corrected text only says that the quoted words go, or is empty while the notes say so.
pub fn deletes(corrected: &str, notes: &str) -> bool {
    let says_so = remark(corrected).is_some_and(|words| {
        words.has(DELETES) && words.iter().all(|word| word.is(DELETES) || word.is(AROUND_DELETION))
    });
    says_so || corrected.trim().is_empty() && tokens::of(notes).find(ORDERS_DELETION).is_some()
}

/// The number of the figure that a quote only points to, as "(content of Figure 2)" does.
pub fn figure_meant(quote: &str) -> Option<String> {
    let words = remark(quote)?;
    let number =
        words.get(words.iter().position(|word| word.is(FIGURES))? + 1).filter(|number| number.is_marked())?;
    words
        .iter()
        .all(|word| word.is(FIGURES) || word.is(AROUND_POINTER) || word.span == number.span)
        .then(|| number.text.to_string())
}
