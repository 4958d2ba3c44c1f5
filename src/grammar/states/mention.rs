//! The phrases that mention one state, or several.

use super::witness::{NAME_TOKENS, is_compound};
use super::{States, Vocabulary, state_key};
use crate::grammar::Phrase;
use crate::grammar::phrases::*;
use crate::text::Token;
use std::ops::Range;

/// Room for the key of most names.
const KEY_BYTES: usize = 64;

pub struct Mention {
    pub name: String,
    pub end: usize,
    /// The word "state" stands by it.
    pub called: bool,
}

/// The word that may give a state as an adjective, as in "once open," or in a subject such as "an open door".
pub fn adjective<'t, 'a>(sentence: &'t [Token<'a>], subject: usize) -> Option<&'t Token<'a>> {
    if sentence.at(0, "once") && sentence.at(2, ",") {
        return sentence.get(1);
    }
    let word = sentence.get(subject + 1)?;
    (sentence.at(subject, INDEFINITES) && !word.is(PARTIES) && !word.is(THINGS)).then_some(word)
}

impl Vocabulary {
    /// The longest known name that starts at a token.
    pub fn known_at(&self, tokens: &[Token], start: usize) -> Option<Range<usize>> {
        let opening: Option<&[u8; 2]> =
            tokens.get(start).filter(|token| token.is_word())?.lower.as_bytes().first_chunk();
        if opening.is_some_and(|opening| {
            opening.iter().all(u8::is_ascii_alphanumeric) && !self.openings.contains(opening)
        }) {
            return None;
        }
        let is_quoted = start > 0 && tokens[start - 1].is_quote();
        let (mut key, mut best) = (String::with_capacity(KEY_BYTES), None);
        for (index, token) in tokens.iter().enumerate().skip(start).take(NAME_TOKENS) {
            let is_suffix = token.is(NAME_SUFFIXES) && !token.spaced && !is_quoted;
            if is_suffix && token.is("'") && best == Some(start..index) {
                best = None;
            }
            if !token.is_word() && !token.is(INSIDE_RUNNING_NAME) && !is_suffix || token.is(STATE) {
                break;
            }
            if token.lower.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                key.push_str(&token.lower);
            } else if token.is_word() || is_suffix {
                key.push_str(&state_key(&token.text));
            }
            let is_balanced = token.is(")") && !tokens[start].aside
                || (token.is_word() || is_suffix) && token.aside == tokens[start].aside;
            if is_balanced && self.spellings.contains_key(&key) {
                best = Some(start..index + 1);
            }
        }
        best
    }

    /// The state that a heading gives a number.
    pub fn numbered(&self, token: &Token) -> Option<&String> {
        self.numbered.get(&*token.text)?.as_ref()
    }

    /// Without "state" or quotes, a name counts only as the document spells it, and not inside a longer one.
    fn stands_bare(&self, tokens: &[Token], name: Range<usize>, has_article: bool) -> bool {
        let text = tokens[name.clone()].render();
        let next = tokens.get(name.end);
        let ends_clause = next.is_none_or(|next| next.is(AFTER_BARE_NAME) || next.is(AFTER_CODE_VALUE))
            || name.start == 0 && tokens.at(tokens.skip(name.end, MODALS), TRANSITION);
        let is_spelled = self.spellings.get(&state_key(&text)).into_iter().flatten().any(|known| {
            let is_distinct = !known.chars().skip(1).all(char::is_lowercase) || name.start > 0 && ends_clause;
            *known == text || tokens[name.start].is_marked() && is_distinct
        });
        let runs_on = next.is_some_and(|next| {
            next.is_marked()
                && !next.leads_line
                && !next.is(MODALS)
                && !next.is(AFTER_BARE_NAME)
                && !next.is(THEN_OR_ELSE)
                && !next.is(ADVERBS)
                || next.is(NAMED_THINGS)
        });
        let is_plain = !text.contains(|c: char| c.is_uppercase() || c == '-' || c == '_');
        let is_distinct =
            if has_article { !is_plain && ends_clause && text.len() > 3 } else { !is_plain || ends_clause };
        is_spelled && !runs_on && is_distinct
    }

    /// One state, with the articles, quotes and the word "state" around it.
    pub fn mention(&self, tokens: &[Token], at: usize) -> Option<Mention> {
        let start = tokens.after(at, STATE_PREFIX)?;
        let is_called = start > at && tokens.at(start - 1, STATE);
        let start = start + usize::from(is_called && tokens.at(start, AFTER_STATE_PREFIX));
        if is_called && let Some(name) = tokens.get(start).and_then(|token| self.numbered(token)) {
            return Some(Mention { name: name.clone(), end: start + 1, called: true });
        }
        let is_quoted = tokens.get(start).is_some_and(Token::is_quote);
        let name = self.known_at(tokens, start + usize::from(is_quoted))?;
        let is_closed = is_quoted && tokens.get(name.end).is_some_and(Token::is_quote);
        let mut end = name.end + usize::from(is_closed);
        let abbreviation =
            tokens[end..].iter().take(5).take_while(|token| token.aside && !tokens[name.start].aside).count();
        if tokens.at(end + abbreviation, STATE) {
            end += abbreviation;
        }
        let is_suffixed = tokens.at(end, STATE);
        if is_suffixed && is_compound(tokens, end) {
            return None;
        }
        let called = is_called || is_suffixed;
        (called || is_closed || self.stands_bare(tokens, name.clone(), start > at)).then(|| Mention {
            name: self.spelled_out(tokens[name].render()),
            end: end + usize::from(is_suffixed),
            called,
        })
    }

    /// A list of states, "this state" or "any state but X". Returns the index after it.
    pub fn states(&self, tokens: &[Token], at: usize) -> Option<(States, usize)> {
        if let Some(end) = tokens.after_any(at, THIS_STATE) {
            return (!tokens.at(end, STATE_COMPOUNDS)).then_some((States::This, end));
        }
        if let Some(end) = tokens.after_any(at, ANY_STATE) {
            if let Some(list) = tokens.after_any(tokens.skip(end, BEFORE_EXCEPTION), EXCEPTIONS) {
                return self
                    .list(tokens, list)
                    .map(|(names, end)| (States::AnyBut(names), tokens.skip(end, ")")));
            }
            if let Some(list) = tokens.after_any(end, AMONG) {
                return self.list(tokens, list).map(|(names, end)| (States::Named(names), end));
            }
            // "Any other state", or "any state in which", is a set that only the reader can tell.
            let is_vague = tokens[at..end].has("other")
                || tokens.at(end, NARROWS_ANY)
                || tokens.at(end, STATE_COMPOUNDS);
            return (!is_vague).then_some((States::AnyBut(Vec::new()), end));
        }
        let (mut names, end) = self.list(tokens, at)?;
        match tokens.after_any(end, AT_LEAST) {
            Some(end) if names.len() == 1 => Some((States::AtLeast(names.remove(0)), end)),
            _ => Some((States::Named(names), end)),
        }
    }

    fn list(&self, tokens: &[Token], at: usize) -> Option<(Vec<String>, usize)> {
        let first = self.mention(tokens, tokens.after_any(at, BEFORE_STATE_LIST)?)?;
        let (mut names, mut end, mut called) = (vec![first.name], first.end, first.called);
        // How much of the list is sure to be states.
        let (mut sure_count, mut sure_end) = (1, end);
        loop {
            let mut next = tokens.after(end, STATE_LIST_JOINT)?;
            // "From A or from B".
            next += usize::from(
                tokens.before(at, "from") && tokens.before(next, "or") && tokens.at(next, "from"),
            );
            let Some(mention) = self.mention(tokens, next).filter(|_| next > end && !tokens.at(end, "in"))
            else {
                break;
            };
            // "... state, the Open message": after a comma, a name is only a state if the list goes on.
            let is_joined = tokens[end..next].has(LAST_LIST_JOINTS);
            let is_subject = tokens.at(mention.end, AUXILIARIES) && (called || !is_joined);
            names.push(mention.name);
            (end, called) = (mention.end, mention.called);
            if !is_subject && (is_joined || called || end == tokens.len() || tokens.at(end, ":")) {
                (sure_count, sure_end) = (names.len(), end);
            }
        }
        names.truncate(sure_count);
        Some((names, sure_end))
    }
}
