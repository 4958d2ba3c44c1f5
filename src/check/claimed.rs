//! A claim's event as people write it: with the key of its catalog entry, or with what is done on it.

use super::clause::Clause;
use crate::grammar::event::{self, EventPhrase, Wording};
use crate::grammar::{Phrase, notes, phrases, trim};
use crate::text::{Token, tokens};

/// A claim's event, without the number by which it may also name it.
pub struct Claimed<'c> {
    words: Vec<Token<'c>>,
    pub wording: Wording,
    pub key: Option<String>,
}

/// The key that some words certainly give, and the other words.
fn keyed(words: &[Token]) -> Option<(String, String)> {
    if let [key, colon, rest @ ..] = words
        && colon.is(":")
        && key.text.len() > 1
        && event::is_code(&key.text)
    {
        return Some((key.text.to_string(), rest.render()));
    }
    if let [EventPhrase::Number(number)] = event::numbered(words)[..] {
        let number = number.to_string();
        let rest: Vec<Token> = words.iter().filter(|word| word.text != number).cloned().collect();
        return Some((number, trim(&rest, phrases::EVENT, "").render()));
    }
    let (unmarked, marks) = notes::unmarked(words);
    let mark = marks.into_iter().find(|mark| mark.key.parse::<u8>().is_ok() && words[0].aside)?;
    Some((mark.key, unmarked.render()))
}

/// Some words without a last part, after a slash or an arrow, that tells what the clause does.
fn without_actions<'w, 'c>(words: &'w [Token<'c>], clause: &Clause) -> &'w [Token<'c>] {
    let sign = words.iter().position(|word| !word.aside && (word.is("/") || word.is(phrases::ARROWS)));
    let is_done = |&at: &usize| {
        let effects: Vec<&str> = clause.effects.iter().map(|effect| &*effect.value.words.text).collect();
        at > 0 && Wording::new(&words[at + 1..].render()).share_in(&Wording::new(&effects.join(", "))) == 1.0
    };
    &words[..sign.filter(is_done).unwrap_or(words.len())]
}

impl<'c> Claimed<'c> {
    pub fn new(event: &'c str, clause: &Clause) -> Self {
        let words = tokens::of(event);
        let words = if words.at(0, "<") && words.ends(">") { trim(&words, "<", ">") } else { &words };
        let words = without_actions(words, clause).to_vec();
        let (key, text) = keyed(&words).map_or((None, words.render()), |(key, rest)| (Some(key), rest));
        Self { words, wording: Wording::new(&text), key }
    }

    /// Its other words, if it starts or ends with a key, as "E7 (push)" and "push (E7)" do.
    pub fn beside(&self, key: &str) -> Option<Wording> {
        if self.key.as_deref() == Some(key) {
            return Some(self.wording.clone());
        }
        let words = trim(&self.words, phrases::BEFORE_KEY, phrases::AFTER_KEYS);
        match words {
            [first, rest @ ..] if first.text == key && (key.len() > 1 || rest.at(0, phrases::AFTER_KEY)) => {
                Some(Wording::new(&trim(rest, phrases::AFTER_KEY, "").render()))
            }
            [rest @ .., open, last] if last.text == key && open.is(phrases::NOTE_BRACKETS) => {
                Some(Wording::new(&rest.render()))
            }
            _ => None,
        }
    }
}
