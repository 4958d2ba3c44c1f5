//! Decides whether two wordings name the same event, guard or output.

use super::lexicon::{RECEIVE, SEND};
use super::tokens::{Token, tokenize};
use crate::rule::Span;

/// Words that carry no meaning in an event's name.
const FILLER: &str = "the|a|an|its|our|is|are|be|been|has|have|of|this|when|upon|if|it|then|now";
/// Nouns and verbs that say what kind of thing an event is. They count only where nothing else does.
const KINDS: &str =
    "~event|~message|msg|~packet|~segment|~frame|~chunk|pdu|bit|flag|field|call|~occur|set|on|~happen";
/// Words that a person may leave out and still mean the same event.
const OPTIONAL: &str = "valid|status|~code|with|still|corresponding|matching";
/// What follows one of these says where an event came from or went.
const CONTEXT: &str = "from|to|on|by|over|via";
const TIMER: &str = "~timer|~expire|expiry|expiration|fires|fired|~timeout|~elapse";
/// These turn an event into another, wherever they stand.
const CONTRARY: &str = "not|no|non|without|other|except|invalid|bad|never|unless|false|off|!";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Unsaid,
    Received,
    Sent,
}

/// A wording, reduced to what matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wording {
    pub direction: Direction,
    core: Vec<String>,
    optional: Vec<String>,
}

/// Puts spaces where case changes or a hyphen joins words, and keeps a sign that ends a word.
pub fn spaced(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let mut out = String::with_capacity(text.len() + 8);
    for (at, &c) in chars.iter().enumerate() {
        let (before, after) =
            (at.checked_sub(1).map_or(' ', |at| chars[at]), chars.get(at + 1).copied().unwrap_or(' '));
        let plural = after == 's' && chars.get(at + 2).is_none_or(|c| !c.is_alphabetic());
        if c.is_uppercase()
            && (before.is_lowercase() || before.is_uppercase() && after.is_lowercase() && !plural)
        {
            out.push(' ');
        }
        match c {
            '+' | '-' if before.is_alphanumeric() && !after.is_alphanumeric() => {
                out.push_str(if c == '+' { " plus " } else { " minus " })
            }
            '-' | '_' | '.' | '\'' => out.push(' '),
            '<' => out.push_str(" below "),
            '>' => out.push_str(" above "),
            '!' => out.push_str(" not "),
            c => out.push(c),
        }
    }
    out
}

fn stem(token: &Token) -> String {
    let word = &*token.lower;
    if token.is(TIMER) {
        return "timer".into();
    }
    if token.is("err|errors") {
        return "error".into();
    }
    // Tense is kept, since "CLOSE" and "CLOSED" can be two names.
    word.strip_suffix('s').filter(|stem| stem.len() > 3 && !stem.ends_with('s')).unwrap_or(word).into()
}

impl Wording {
    pub fn new(text: &str) -> Self {
        let text = spaced(text);
        let tokens: Vec<Token> =
            tokenize(&text, &[Span::new(0, text.len())]).into_iter().filter(Token::is_word).collect();
        // A capital A after another word is a name, as in "Timer A".
        let said = |(at, token): &(usize, &Token)| !token.is(FILLER) || *at > 0 && token.text == "A";
        let words: Vec<&Token> = tokens.iter().enumerate().filter(said).map(|(_, token)| token).collect();
        let is_direction = |token: &Token| token.is(RECEIVE) && token.text != "GET" || token.is(SEND);
        let named = words.iter().any(|token| !is_direction(token) && !token.is(KINDS));
        let verb = words.iter().position(|token| is_direction(token)).filter(|_| named);
        let direction = verb.map_or(Direction::Unsaid, |at| {
            if words[at].is(SEND) { Direction::Sent } else { Direction::Received }
        });
        let coded = words.iter().any(|token| token.text.starts_with(|c: char| c.is_ascii_digit()));
        let contrary = words.iter().any(|token| token.is(CONTRARY));
        let (mut core, mut optional) = (Vec::new(), Vec::new());
        let mut in_context = false;
        for (at, token) in words.iter().enumerate() {
            let between_numbers = words.get(at + 1).is_some_and(|next| next.is_number());
            let is_kind = token.is(KINDS)
                && !(token.text.len() > 2 && token.text == token.text.to_uppercase() && !token.is("pdu|msg"));
            in_context |= token.is(CONTEXT)
                && !core.is_empty()
                && !between_numbers
                && at + 1 < words.len()
                && !token.is_marked();
            if Some(at) == verb
                || named && is_kind
                || token.is(CONTEXT) && between_numbers
                || coded && token.is("~response")
            {
                continue;
            }
            let spare = (in_context
                || token.aside && at > 0 && !words[0].aside
                || token.is(OPTIONAL) && !token.is_marked())
                && !contrary;
            let (list, word) = (if spare { &mut optional } else { &mut core }, stem(token));
            if word != "timer" || !list.contains(&word) {
                list.push(word);
            }
        }
        // "Timer T1 fires" and "T1 expires" are one event.
        core.sort_by_key(|word| word == "timer");
        if core.is_empty() {
            core = std::mem::take(&mut optional);
        }
        Self { direction, core, optional }
    }

    /// Whether a claim that is worded as `self` means the event `stated`. Its other words may come from
    /// the guards of that event.
    pub fn means(&self, stated: &Self, guards: &[&str]) -> bool {
        let directed = match (self.direction, stated.direction) {
            (Direction::Unsaid, Direction::Received) | (Direction::Received, Direction::Unsaid) => true,
            (claimed, stated) => claimed == stated,
        };
        if !directed || self.core.is_empty() {
            return false;
        }
        let mut needed = stated.core.iter().peekable();
        let extra: Vec<&String> =
            self.core.iter().chain(&self.optional).filter(|word| needed.next_if_eq(word).is_none()).collect();
        let extra: Vec<&String> = extra.into_iter().filter(|word| !stated.optional.contains(word)).collect();
        let is_guard = |guard: &&str| {
            let guard = Self::new(guard);
            guard.core.iter().chain(&guard.optional).eq(extra.iter().copied())
        };
        let glued =
            self.key() == stated.key() && self.optional.iter().all(|word| stated.optional.contains(word));
        glued || needed.peek().is_none() && (extra.is_empty() || guards.iter().any(is_guard))
    }

    /// Whether two passages name one event, if one of them says less about it.
    pub fn resembles(&self, other: &Self) -> bool {
        self.means(other, &[]) || other.means(self, &[])
    }

    /// What every wording of one event shares.
    pub fn key(&self) -> String {
        // A name in capitals cannot be split at its case, so "timer" may be glued to it.
        let glued = self.core.concat();
        if glued.contains("timer") { glued.replace("timer", "") + "timer" } else { glued }
    }

    /// Whether a guard only says again that the event happened.
    pub fn repeats(&self, event: &Self) -> bool {
        self.optional.is_empty() && self.core.iter().all(|word| event.core.contains(word))
    }

    /// Whether its words are the first of another's, and those that follow do not turn them around.
    pub fn begins(&self, other: &Self) -> bool {
        let rest = other.core.strip_prefix(&self.core[..]).filter(|_| !self.core.is_empty());
        rest.is_some_and(|rest| {
            !rest.iter().any(|word| CONTRARY.split('|').any(|contrary| contrary == word && word != "non"))
        })
    }

    pub fn is_timer(&self) -> bool {
        self.core.last().is_some_and(|word| word == "timer")
    }

    pub fn shares_a_word(&self, other: &Self) -> bool {
        self.core.iter().any(|word| other.core.contains(word))
    }

    pub fn has_same_words(&self, other: &Self) -> bool {
        self.key() == other.key() && self.optional == other.optional
    }
}

/// Whether two conditions differ only in a negation or in a two-valued word.
pub fn are_opposites(one: &str, other: &str) -> bool {
    const POLES: &[&str] = &["not", "no", "true", "false", "on", "off", "zero", "non", "does", "0", "1"];
    let [one, other] = [one, other].map(Wording::new);
    let rest = |wording: &Wording| {
        wording
            .core
            .iter()
            .chain(&wording.optional)
            .filter(|word| !POLES.contains(&word.as_str()))
            .cloned()
            .collect::<Vec<_>>()
    };
    one != other && rest(&one) == rest(&other)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn means(claim: &str, stated: &str) -> bool {
        Wording::new(claim).means(&Wording::new(stated), &["not valid"])
    }

    #[test]
    fn case_punctuation_and_verbs_do_not_matter() {
        assert!(means("rcv key", "a KEY message is received"));
        assert!(means("bolt timer expires", "BoltTimer_Expires"));
        assert!(means("BOLTTIMER_EXPIRES", "BoltTimer_Expires"));
        assert!(means("receive KEY, not valid", "Receive KEY"));
    }

    #[test]
    fn direction_and_every_name_matter() {
        for (claim, stated) in [
            ("send KEY", "rcv KEY"),
            ("KEY", "send KEY"),
            ("KEY", "KEY,TURN"),
            ("KEY,TURN", "KEY"),
            ("KeyMsg", "KeyMsgErr"),
            ("KEY+", "KEY-"),
            ("rcv KEY", "the KEY timer expires"),
            ("Timer A", "Timer B"),
            ("KEY", "no KEY"),
            ("", "KEY"),
        ] {
            assert!(!means(claim, stated), "{claim} is not {stated}");
        }
    }
}
