//! The words that open a condition, where they do.

use super::Parser;
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, trim};
use crate::text::Token;
use std::sync::LazyLock;

/// Most words open nothing, and one question to all the patterns at once shows that.
static ANY_OPENER: LazyLock<Vec<&str>> =
    LazyLock::new(|| OPENERS.iter().map(|(pattern, _)| *pattern).collect());

impl Parser<'_, '_> {
    pub(super) fn opener(&self, at: usize) -> Option<(Opener, usize)> {
        *self.openers.get(at)?.get_or_init(|| self.find_opener(at))
    }

    fn find_opener(&self, at: usize) -> Option<(Opener, usize)> {
        let tokens = self.tokens;
        let token = tokens.get(at).filter(|token| !token.aside && token.is_word())?;
        if tokens.before(at, "at") && tokens.after_any(at - 1, HARMLESS_TAILS) == Some(at + 1) {
            return None;
        }
        // In "it checks if the key fits", the "if" asks, and sets no condition.
        if self.joined_move(at).is_some() || token.is("if") && tokens.before(at, INQUIRES) {
            return None;
        }
        if token.is("having") && (tokens.at(at + 1, RECEIVE) || tokens.at(at + 1, SEND)) {
            return (at == 0 || tokens.before(at, ",")).then_some((Opener::Upon, at + 1));
        }
        if tokens.after(at, IN_LISTED_CASES).is_some() || self.names_means(at) {
            return Some((Opener::Upon, at + 1));
        }
        if token.is(EVENT_PREPOSITIONS) {
            let noun = tokens.skip(at + 1, ARTICLES);
            let names_event = token.is("on")
                && (noun..noun + 4).take_while(|&i| !tokens.at(i, ",")).any(|i| tokens.at(i, EVENT_KINDS));
            return (tokens.at(noun, EVENT_NOUNS) || names_event).then_some((Opener::Upon, at + 1));
        }
        if at == 0 && tokens.after(0, INVERTED_IF).is_some() {
            return Some((Opener::If, 1));
        }
        // In "the key provided by the owner", it is a participle.
        if token.is(PARTICIPLE_OPENERS) && !tokens.at(at + 1, AFTER_PARTICIPLE_OPENER) {
            return None;
        }
        tokens.after_any(at, &ANY_OPENER)?;
        OPENERS.iter().find_map(|(pattern, opener)| Some((*opener, tokens.after(at, pattern)?)))
    }

    /// Whether a phrase straight after a move names what brings it about, as "via the PUSH command" does.
    fn names_means(&self, at: usize) -> bool {
        if !self.tokens.at(at, BY_MEANS_OF) || !self.moves.iter().any(|found| found.range.end == at) {
            return false;
        }
        let phrase = trim(&self.tokens[at + 1..self.stretch_end(at)], ARTICLES, "");
        let is_named = matches!(phrase, [name @ .., noun] if !name.is_empty()
            && name.iter().all(Token::is_marked) && (noun.is(MESSAGE_KINDS) || noun.is(EXCHANGES)));
        // What comes "with" a move may be its output.
        phrase.at(0, ARRIVALS) || is_named && !self.tokens.at(at, "with")
    }
}
