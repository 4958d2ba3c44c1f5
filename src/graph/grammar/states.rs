//! The states that a document names, and the phrases that mention them.

use super::lexicon::*;
use super::tokens::{Phrase, Token};
use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

const NAME_TOKENS: usize = 7;

/// What identifies a state: case, spaces, punctuation and the word "state" do not.
pub fn state_key(name: &str) -> String {
    let words = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.eq_ignore_ascii_case("state"));
    let key: String = words.flat_map(str::chars).filter(|&c| c != '_').flat_map(char::to_lowercase).collect();
    if key.is_empty() { name.to_lowercase() } else { key }
}

/// The states that a phrase stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum States {
    Named(Vec<String>),
    /// Any state but these.
    AnyBut(Vec<String>),
    /// This state and those that are defined after it.
    AtLeast(String),
    /// "This state": the one under discussion.
    This,
}

#[derive(Debug, Default)]
pub struct Vocabulary {
    spellings: FxHashMap<String, Vec<String>>,
    /// The first two bytes of each key, by which most words are ruled out at once.
    openings: FxHashSet<[u8; 2]>,
}

impl Vocabulary {
    pub fn add(&mut self, name: &str) {
        let key = state_key(name);
        self.openings.extend(key.as_bytes().first_chunk());
        let spellings = self.spellings.entry(key).or_default();
        if !spellings.iter().any(|known| known == name) {
            spellings.push(name.into());
        }
    }

    pub fn len(&self) -> usize {
        self.spellings.len()
    }

    /// Finds the first word of any name, and the word "state". A text without those moves no machine.
    pub fn finder(&self) -> Option<AhoCorasick> {
        let first_words = self
            .spellings
            .values()
            .flatten()
            .filter_map(|name| name.split(|c: char| !c.is_alphanumeric()).next());
        AhoCorasick::builder().ascii_case_insensitive(true).build(first_words.chain(["state"])).ok()
    }

    pub fn knows(&self, name: &str) -> bool {
        self.spellings.contains_key(&state_key(name))
    }

    /// Learns the names that a paragraph calls states.
    pub fn discover(&mut self, tokens: &[Token]) {
        for index in (0..tokens.len()).filter(|&i| tokens[i].is(STATE) || is_state_variable(&tokens[i])) {
            if tokens.at(index + 1, STATE_COMPOUNDS) && !tokens.at(index + 1, "transitions|changes") {
                continue;
            }
            let introduced = |start: usize| {
                let before = start - usize::from(start > 0 && tokens.at(start - 1, "the|a|an"));
                before > 0
                    && (tokens.at(before - 1, "in|into|to|from|either|or") || tokens.at(before - 1, ENTER))
            };
            let is_heading = |start: usize| {
                start == 0 && tokens[index + 1..].iter().all(|token| token.aside || token.is(":"))
            };
            if let Some(name) = name_before(tokens, index).filter(|_| tokens[index].is(STATE)) {
                let start = name.start - usize::from(name.start > 0 && tokens[name.start - 1].is_quote());
                if introduced(start)
                    || start < name.start
                    || is_heading(start) && tokens[index].is("state") && tokens[0].is_marked()
                {
                    self.add(&tokens[name].render());
                    continue;
                }
            }
            let assigned = tokens.after_any(
                index + 1,
                &["is|be? set|changed to", "~transition|~change|~move? to|from", "~become", ":=|==|<-"],
            );
            let named =
                (index > 0 && (introduced(index) || tokens.at(index - 1, "new"))).then_some(index + 1);
            let mut next = assigned.or(named).map(|at| tokens.skip(at, "the"));
            while let Some(name) = next.and_then(|at| name_after(tokens, at)) {
                self.add(&tokens[name.clone()].render());
                next = tokens.after(tokens.skip(name.end, "\"|'"), "to|or");
            }
        }
    }

    /// The longest known name that starts at a token.
    fn known_at(&self, tokens: &[Token], start: usize) -> Option<Range<usize>> {
        let opening = tokens.get(start).filter(|token| token.is_word())?.lower.as_bytes().first_chunk();
        if opening.is_some_and(|opening: &[u8; 2]| {
            opening.iter().all(u8::is_ascii_alphanumeric) && !self.openings.contains(opening)
        }) {
            return None;
        }
        let mut key = String::new();
        let mut best = None;
        for (index, token) in tokens.iter().enumerate().skip(start).take(NAME_TOKENS) {
            if !token.is_word() && !token.is("(|)|-|/") || token.is(STATE) {
                break;
            }
            key.push_str(&if token.is_word() { state_key(&token.text) } else { String::new() });
            let balanced = token.is(")") && !tokens[start].aside
                || token.is_word() && token.aside == tokens[start].aside;
            if balanced && self.spellings.contains_key(&key) {
                best = Some(start..index + 1);
            }
        }
        best
    }

    /// One state, with the articles, quotes and the word "state" around it.
    pub fn mention(&self, tokens: &[Token], at: usize) -> Option<Mention> {
        let start = tokens.after(at, "the|a|an|its? new? state|states?")?;
        let called = start > at && tokens.at(start - 1, STATE);
        let start = start + usize::from(called && tokens.at(start, "of|:"));
        let quoted = tokens.get(start).is_some_and(Token::is_quote);
        let name = self.known_at(tokens, start + usize::from(quoted))?;
        let mut end = name.end + usize::from(quoted && tokens.get(name.end).is_some_and(Token::is_quote));
        let abbreviation =
            tokens[end..].iter().take(5).take_while(|token| token.aside && !tokens[name.start].aside).count();
        end += if tokens.at(end + abbreviation, STATE) { abbreviation } else { 0 };
        let suffixed = tokens.at(end, STATE);
        if suffixed && tokens.at(end + 1, STATE_COMPOUNDS) && !tokens.at(end + 1, "transitions|changes") {
            return None;
        }
        let text = tokens[name].render();
        // Without "state" or quotes, a name counts only as the document spells it, and not inside a longer one.
        let spelled = self.spellings.get(&state_key(&text))?.iter().any(|known| {
            known == &text || tokens[start].is_marked() && !known.chars().skip(1).all(char::is_lowercase)
        });
        let runs_on = tokens.get(end).is_some_and(|next| {
            next.is_marked() && !next.leads_line && !next.is(MODALS) && !next.is("and|or|if")
                || next.is("~message|~packet|~timer|~event|~bit|~flag|mode|phase|~request")
        });
        let plain = !text.contains(|c: char| c.is_uppercase() || c == '-' || c == '_');
        let explicit = called || suffixed || quoted && end > start + 2;
        let ends_clause = tokens.get(end).is_none_or(|next| next.is(",|.|;|:|and|or|when|if|upon|to"));
        (explicit
            || spelled
                && !runs_on
                && (!plain && (start == at || ends_clause && text.len() > 3) || ends_clause && start == at))
            .then_some(Mention { name: text, end: end + usize::from(suffixed), called: called || suffixed })
    }

    /// A list of states, "this state" or "any state but X". Returns the index after it.
    pub fn states(&self, tokens: &[Token], at: usize) -> Option<(States, usize)> {
        if let Some(end) = tokens.after_any(at, THIS_STATE) {
            return (!tokens.at(end, STATE_COMPOUNDS)).then_some((States::This, end));
        }
        if let Some(end) = tokens.after_any(at, ANY_STATE) {
            // "Any other state", or "any state in which", is a set that only the reader can tell.
            let vague = tokens[at..end].has("other")
                || tokens.at(end, "where|in|that|which|with|for|after|before")
                || tokens.at(end, STATE_COMPOUNDS);
            return match tokens.after_any(tokens.skip(end, ",|("), EXCEPTIONS) {
                Some(list) => {
                    self.list(tokens, list).map(|(names, end)| (States::AnyBut(names), tokens.skip(end, ")")))
                }
                None => (!vague).then_some((States::AnyBut(Vec::new()), end)),
            };
        }
        let (mut names, end) = self.list(tokens, at)?;
        match tokens.after_any(end, AT_LEAST) {
            Some(end) if names.len() == 1 => Some((States::AtLeast(names.remove(0)), end)),
            _ => Some((States::Named(names), end)),
        }
    }

    fn list(&self, tokens: &[Token], at: usize) -> Option<(Vec<String>, usize)> {
        let start = tokens.after_any(at, &["one|any|either of", "either|both?"])?;
        let first = self.mention(tokens, start)?;
        let (mut names, mut end, mut called) = (vec![first.name], first.end, first.called);
        let mut settled = (1, end);
        loop {
            let next = tokens.after(end, ",? or|and|/? in?")?;
            let Some(mention) = self.mention(tokens, next).filter(|_| next > end && !tokens.at(end, "in"))
            else {
                break;
            };
            // "... state, the Open message": after a comma, a name is only a state if the list goes on.
            let joined = tokens[end..next].has("or|and|/");
            let subject = tokens.at(mention.end, AUXILIARIES) && (called || !joined);
            names.push(mention.name);
            (end, called) = (mention.end, mention.called);
            if !subject && (joined || called || end == tokens.len() || tokens.at(end, ":")) {
                settled = (names.len(), end);
            }
        }
        names.truncate(settled.0);
        Some((names, settled.1))
    }
}

pub struct Mention {
    pub name: String,
    pub end: usize,
    /// The word "state" stands by it.
    pub called: bool,
}

/// A name such as `session.State` or `conn_state`.
pub fn is_state_variable(token: &Token) -> bool {
    token.lower.len() > 5
        && token.lower.ends_with("state")
        && (token.text.ends_with("State") || token.lower[..token.lower.len() - 5].ends_with(['.', '_']))
}

fn can_name(token: &Token) -> bool {
    let capitals = token.text.len() > 2 && token.text == token.text.to_uppercase() && token.is("initial|start|end|stable|normal|operational|invalid|valid|unknown|begin|final|steady|default|none");
    let proper = token.text.starts_with(char::is_uppercase)
        && token.is("initial|start|stable|normal|operational|invalid|valid|unknown|final|steady");
    token.is_word()
        && token.text.contains(char::is_alphabetic)
        && (capitals || proper || !token.is(NOT_STATE_NAMES))
        && !token.lower.ends_with("'s")
}

/// The name that ends just before the word "state".
fn name_before(tokens: &[Token], state: usize) -> Option<Range<usize>> {
    let last = state.checked_sub(1)?;
    if tokens[last].is_quote() {
        let open = (last.saturating_sub(NAME_TOKENS)..last).rev().find(|&i| tokens[i].is_quote())?;
        return (open + 1 < last && tokens[open + 1].is_word() && !tokens[open + 1].spaced)
            .then_some(open + 1..last);
    }
    // An abbreviation may follow the name, as in "Half Open (HO) state".
    let end = if last >= 3 && tokens[last].is(")") && tokens[last - 2].is("(") && tokens[last - 2].spaced {
        last - 2
    } else {
        state
    };
    let count = tokens[..end]
        .iter()
        .rev()
        .take(3)
        .take_while(|token| can_name(token) && token.is_marked() && !token.is(ENTER))
        .count();
    let lone = can_name(&tokens[end - 1])
        && end >= 2
        && (tokens.at(end - 2, "the") || tokens[end - 1].lower.contains('-') || tokens.at(end - 2, ENTER));
    (count > 0 || lone).then(|| end - count.max(1)..end)
}

/// The name that starts at a token, if it is quoted or has capitals.
fn name_after(tokens: &[Token], start: usize) -> Option<Range<usize>> {
    if tokens.get(start)?.is_quote() {
        let close = (start + 2..tokens.len().min(start + NAME_TOKENS))
            .find(|&i| tokens[i].is_quote() || tokens[i].is(".|,"))?;
        return tokens[start + 1].is_word().then_some(start + 1..close);
    }
    let word = |(offset, token): &(usize, &Token)| {
        can_name(token) && token.is_marked() && (*offset == 0 || !token.leads_line)
    };
    let count = tokens[start..].iter().take(2).enumerate().take_while(word).count();
    (count > 0).then(|| start..start + count)
}

#[cfg(test)]
mod tests {
    use super::super::tokens::of;
    use super::*;

    fn vocabulary() -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        vocabulary.discover(&of("It is in the Shut state, enters the \"half open\" state or goes to state JAMMED, in the Door state machine."));
        vocabulary
    }

    #[test]
    fn states_are_discovered_and_compounds_are_not() {
        let known = ["shut", "Half-Open", "jammed", "Door"].map(|name| vocabulary().knows(name));
        assert_eq!(known, [true, true, true, false]);
    }

    #[test]
    fn a_list_ends_before_the_subject_of_the_next_clause() {
        let read = |text| vocabulary().states(&of(text), 0).map(|found| found.0);
        assert_eq!(
            read("either the Shut or JAMMED states"),
            Some(States::Named(vec!["Shut".into(), "JAMMED".into()]))
        );
        assert_eq!(read("the Shut state, JAMMED is reported"), Some(States::Named(vec!["Shut".into()])));
        assert_eq!(read("any state except Shut"), Some(States::AnyBut(vec!["Shut".into()])));
        assert_eq!(read("any other state"), None);
    }
}
