//! The states of a document: what witnesses them, and the phrases that mention them.

pub mod initial;
mod listed;
mod mention;
mod name;
mod witness;

pub use mention::adjective;
pub use name::{
    abbreviated, abbreviates, is_other_variable, is_setter, is_short_for, is_state_variable, may_shorten,
    state_key, state_name,
};

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};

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

impl States {
    pub fn one(name: impl Into<String>) -> Self {
        Self::Named(vec![name.into()])
    }

    /// The states that it names outright.
    pub fn names(&self) -> &[String] {
        if let Self::Named(names) = self { names } else { &[] }
    }
}

/// The names that something in a document witnesses as states.
#[derive(Debug, Default)]
pub struct Vocabulary {
    spellings: FxHashMap<String, Vec<String>>,
    /// The first two bytes of each key, by which most words are ruled out at once.
    openings: FxHashSet<[u8; 2]>,
    /// The states that a heading such as "State 2: Shut" numbers. `None` where headings disagree.
    numbered: FxHashMap<String, Option<String>>,
    /// The names for initials that are defined as in "Half Open (HO) state". `None` where definitions disagree.
    initials: FxHashMap<String, Option<String>>,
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

    /// The name that some initials stand for, or else the name itself.
    pub fn spelled_out(&self, name: String) -> String {
        self.initials.get(&name).cloned().flatten().unwrap_or(name)
    }

    pub fn len(&self) -> usize {
        self.spellings.len()
    }

    pub fn knows(&self, name: &str) -> bool {
        self.spellings.contains_key(&state_key(name))
    }

    /// The state that a name stands for. A remark in parentheses after it may be no part of it.
    pub fn known_as<'n>(&self, name: &'n str) -> Option<&'n str> {
        let before_remark = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
        let is_remark = |remark: &str| !self.knows(remark) || self.spelled_out(remark.into()) != remark;
        let plain = before_remark.filter(|(_, remark)| is_remark(remark)).map(|(plain, _)| plain);
        [name].into_iter().chain(plain).find(|name| self.knows(name))
    }

    /// One spelling of each state, in alphabetical order.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.spellings.values().map(|spellings| spellings[0].as_str()).collect();
        names.sort_unstable();
        names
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens::of;

    fn vocabulary(text: &str) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        vocabulary.discover(&of(text));
        vocabulary
    }

    const DOORS: &str = "It is in the Shut state, enters the \"half open\" state or goes to state JAMMED, in the Door state machine.";

    #[test]
    fn the_word_state_witnesses_a_name_unless_it_is_part_of_another_noun() {
        let known = ["shut", "Half-Open", "jammed", "Door"].map(|name| vocabulary(DOORS).knows(name));
        assert_eq!(known, [true, true, true, false]);
    }

    #[test]
    fn a_list_of_states_is_a_witness_and_a_class_of_states_is_no_state() {
        assert_eq!(
            vocabulary("A door has three states: SHUT, AJAR and OPEN.").names(),
            ["AJAR", "OPEN", "SHUT"]
        );
        assert_eq!(vocabulary("It is in the Shut, Ajar or Open states.").names(), ["Ajar", "Open", "Shut"]);
        assert_eq!(vocabulary("It is in a non-locked state, or in the door state.").len(), 1);
        assert_eq!(vocabulary("It is in a non-locked state, or in the session state.").len(), 0);
    }

    #[test]
    fn a_list_ends_before_the_subject_of_the_next_clause() {
        let read = |text| vocabulary(DOORS).states(&of(text), 0).map(|found| found.0);
        assert_eq!(
            read("either the Shut or JAMMED states"),
            Some(States::Named(vec!["Shut".into(), "JAMMED".into()]))
        );
        assert_eq!(read("the Shut state, JAMMED is reported"), Some(States::one("Shut")));
        assert_eq!(read("any state except Shut"), Some(States::AnyBut(vec!["Shut".into()])));
        assert_eq!(read("any other state"), None);
    }

    #[test]
    fn a_prime_makes_another_state() {
        assert_eq!(vocabulary(DOORS).states(&of("the Shut' state"), 0), None);
        assert_ne!(state_key("P'"), state_key("P"));
    }
}
