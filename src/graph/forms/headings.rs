//! Headings and labels that name a state, an event, a field of a record, or a transition.

use crate::graph::grammar::lexicon::*;
use crate::graph::grammar::states::{States, Vocabulary};
use crate::graph::grammar::tokens::{Phrase, Token, trim};
use std::ops::Range;

/// Whether nothing but asides and punctuation is left.
fn is_over(tokens: &[Token], at: usize) -> bool {
    tokens[at.min(tokens.len())..].iter().all(|token| token.aside || token.is(":|,|-|\"|'"))
}

/// Some states, where even a bare lower-case name counts because nothing else stands by it.
pub fn only_states(tokens: &[Token], vocabulary: &Vocabulary) -> Option<States> {
    let tokens = trim(tokens, "", ":|.|,");
    let listed =
        vocabulary.states(tokens, 0).filter(|(states, end)| *states != States::This && is_over(tokens, *end));
    let whole = || {
        let name = trim(tokens, "state|\"|'|`|{", "state|\"|'|}");
        (!name.is_empty() && name[0].is_word() && vocabulary.knows(&name.render()))
            .then(|| States::Named(vec![name.render()]))
    };
    listed.map(|found| found.0).or_else(whole)
}

/// The states whose behaviour a section's title or a table's caption introduces.
pub fn titled_states(tokens: &[Token], vocabulary: &Vocabulary) -> Option<States> {
    let tokens = &tokens
        [tokens.after(0, "table|figure").map_or(0, |at| tokens.skip(at + 1, ":|.|-")).min(tokens.len())..];
    let plain = trim(
        tokens,
        "state|--|-|:",
        "processing|behavior|behaviour|transitions|events|actions|operation|description|details|table",
    );
    only_states(plain, vocabulary).or_else(|| {
        let leads_in = tokens.has("to|into|entering|entry|exit|exiting|leaving|not|except");
        let mut places =
            (1..tokens.len()).filter(|&at| tokens.at(at - 1, "in|from|:|-|--|for") || tokens.at(at, "state"));
        let found = places.find_map(|at| {
            // "State Machine in the Gateway" names a place, not a state.
            let is_whole_machine = tokens[..at].has("~machine|~diagram|fsm")
                && !tokens[at..].has(STATE)
                && tokens.at(at - 1, "in|for");
            only_states(&tokens[at..], vocabulary)
                .filter(|_| (tokens.has(STATE) || tokens.at(at - 1, "in|from")) && !is_whole_machine)
        });
        found.filter(|states| matches!(states, States::Named(_)) && !leads_in)
    })
}

/// The event that a heading such as "OPEN Call" or "Second, check the RST bit" names.
pub fn titled_event(tokens: &[Token]) -> Option<Range<usize>> {
    let words = trim(tokens, "", ":|,");
    let step = words.after(0, ORDINALS).and_then(|at| words.after(at, ",? check for? the|a|an?"));
    let names_call = (2..=5).contains(&words.len())
        && words.at(words.len() - 1, EVENT_HEADINGS)
        && words[0].is_marked()
        && !words.has(AUXILIARIES)
        && !words.has("other|the|of|and|state");
    let receives = words.len() <= 8
        && words.at(0, "receiving|receipt|reception|receive")
        && words[1..].iter().any(Token::is_marked)
        && !words.has("and|state|in");
    step.filter(|&at| at < words.len() && words.len() - at <= 6)
        .map(|at| at..words.len())
        .or((names_call || receives).then_some(0..words.len()))
}

/// The words before a colon, if they are few.
pub fn label<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let colon = tokens.iter().take(12).position(|token| token.is(":") && !token.aside)?;
    (colon > 0 && tokens.get(colon + 1).is_none_or(|next| next.spaced)).then(|| &tokens[..colon])
}

/// What a column's or a field's name says that it holds.
pub fn column(tokens: &[Token]) -> Option<Column> {
    let words: Vec<Token> = tokens.iter().filter(|token| token.is_word() && !token.aside).cloned().collect();
    let named = |words: &[Token]| {
        COLUMNS.iter().find(|(pattern, _)| words.after(0, pattern) == Some(words.len())).map(|row| row.1)
    };
    // A name may start with whose state or event it is, as "Link State" does.
    let owned =
        || named(words.get(1..).filter(|rest| rest.len() == 1 && rest.has("state|event|action|actions"))?);
    named(&words).filter(|_| !words.is_empty()).or_else(owned)
}

/// An entry such as "Shut to Open (3):" or "Shut -> Open".
pub struct Arc {
    pub from: (States, Range<usize>),
    pub to: (Vec<String>, Range<usize>),
    /// Where its description starts.
    pub end: usize,
}

pub fn arc(tokens: &[Token], vocabulary: &Vocabulary) -> Option<Arc> {
    let start = tokens.after(0, "state? transition? from?")?;
    let arrow = (start + 1..tokens.len().min(start + 10))
        .find(|&at| tokens.at(at, "to|->|-->|--->|=>|==>") && !tokens[at].aside)?;
    let from = only_states(&tokens[start..arrow], vocabulary)?;
    let end = (arrow + 2..tokens.len().min(arrow + 12))
        .find(|&at| tokens.at(at, ":") && !tokens[at].aside)
        .unwrap_or(tokens.len());
    let States::Named(to) = only_states(tokens.get(arrow + 1..end)?, vocabulary)? else { return None };
    Some(Arc { from: (from, start..arrow), to: (to, arrow + 1..end), end: (end + 1).min(tokens.len()) })
}

/// The name of a state as a cell or a box holds it, without quotes and footnote marks.
pub fn state_name(tokens: &[Token]) -> Option<String> {
    let mut tokens = trim(tokens, "\"|'|`|{|*|->|-->|=>|>", "\"|'|}|*|.|,|:|#|+");
    while let [.., open, mark, close] = tokens {
        let is_key =
            mark.text.len() == 1 || mark.text.len() <= 3 && mark.text.ends_with(|c: char| c.is_ascii_digit());
        let is_mark = open.is("(|[|<") && close.is(")|]|>") && is_key && tokens.len() > 3;
        if !is_mark {
            break;
        }
        tokens = &tokens[..tokens.len() - 3];
    }
    if tokens.at(0, "(|[|<") && tokens.at(tokens.len() - 1, ")|]|>") && tokens.len() > 2 {
        tokens = &tokens[1..tokens.len() - 1];
    }
    let name = if tokens.len() > 1 { trim(tokens, "state|:", "state") } else { tokens };
    let words = name.iter().filter(|token| token.is_word()).count();
    let is_vague = name.has("if|or|see|depends|any|all|none|n/a|na|same|unchanged|the|is|are")
        && name.iter().any(|token| !token.is_marked())
        || words == 1 && name.has("none|na|any|all|same|unchanged|x|state")
        || name.render().eq_ignore_ascii_case("n/a");
    let well_formed = name.first().is_some_and(Token::is_word)
        && name.iter().all(|token| token.is_word() || token.is("-|/|(|)|&|+|.|="));
    ((1..=4).contains(&words) && well_formed && !is_vague).then(|| name.render().replace("/ ", "/"))
}
