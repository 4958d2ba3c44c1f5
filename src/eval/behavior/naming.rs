//! Whether a proposal is a gold edge. Its event may be worded freely, but must tell the gold one from the others.

use super::family::{Family, Gold};
use crate::eval::labels::{has_keywords, holds, words};
use crate::grammar::states::state_key;
use crate::rule::Transition;
use std::collections::BTreeSet;

/// An event with more words than this is a passage, which could name anything.
const MOST_WORDS: usize = 40;
/// "SYN,ACK" names two events of its document, and is one. Words that name more are a list of guesses.
const MOST_NAMED: usize = 2;

/// The events of one document.
pub struct Names {
    known: BTreeSet<Vec<String>>,
    /// A word with which most of them start, such as the protocol's name. It may be left out.
    prefix: Option<String>,
}

impl Names {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let all: BTreeSet<Vec<String>> = names.map(|name| words(&name)).collect();
        let count = |word: &String| all.iter().filter(|name| name.len() > 1 && name[0] == *word).count();
        let prefix =
            all.iter().filter_map(|name| name.first()).find(|word| count(word) > 1.max(all.len() / 2));
        let mut names = Self { known: BTreeSet::new(), prefix: prefix.cloned() };
        names.known = all.into_iter().map(|name| names.needed(name)).collect();
        names
    }

    fn needed(&self, mut name: Vec<String>) -> Vec<String> {
        if name.len() > 1 && name.first() == self.prefix.as_ref() {
            name.remove(0);
        }
        name
    }

    /// Whether a label has all the words of an event, and not those of a longer one that has them too.
    fn names(&self, label: &[String], event: &str) -> bool {
        let named: Vec<&Vec<String>> = self.known.iter().filter(|name| holds(label, name)).collect();
        let is_outdone =
            |name: &[String]| named.iter().any(|other| other.len() > name.len() && holds(other, name));
        let needed = self.needed(words(event));
        holds(label, &needed)
            && !is_outdone(&needed)
            && named.iter().filter(|name| !is_outdone(name)).count() <= MOST_NAMED
    }

    pub fn is_gold(&self, family: &Family, proposed: &Transition, gold: &Gold) -> bool {
        let is_state = |given: &str, name: &String| {
            let mut spellings = family.aliases.get(name).into_iter().flatten().chain([name]);
            spellings.any(|spelling| state_key(spelling) == state_key(given))
        };
        if !is_state(&proposed.from, &gold.from) || !is_state(&proposed.to, &gold.to) {
            return false;
        }
        let label = words(&proposed.event);
        if proposed.event == gold.event || !label.is_empty() && label == words(&gold.event) {
            true
        } else if gold.keywords.is_empty() {
            label.len() <= MOST_WORDS && self.names(&label, &gold.event)
        } else {
            label.len() <= MOST_WORDS && has_keywords(proposed, &gold.keywords)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(label: &str, event: &str) -> bool {
        let known = [
            "DP-Push",
            "DP-PushHard",
            "DP-Pull",
            "DP-Knock",
            "DP-Ring",
            "OpenTimer_Expires",
            "LockTimer_Expires",
        ];
        Names::new(known.into_iter().map(String::from)).names(&words(label), event)
    }

    #[test]
    fn an_event_is_named_by_all_its_words_in_any_wording() {
        assert!(
            names("a Push packet is received", "DP-Push")
                && names("the open timer expires", "OpenTimer_Expires")
        );
        assert!(
            !names("LockTimer_Expires", "OpenTimer_Expires") && !names("it expires", "OpenTimer_Expires")
        );
    }

    #[test]
    fn a_longer_name_wins_and_a_list_of_guesses_names_nothing() {
        assert!(names("PushHard", "DP-PushHard") && !names("PushHard", "DP-Push"));
        assert!(names("Push with Knock", "DP-Push") && !names("Push Pull Knock Ring", "DP-Push"));
    }
}
