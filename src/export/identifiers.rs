//! Valid and distinct identifiers for names with spaces, signs, quotes or keywords in them.

use std::collections::{BTreeMap, BTreeSet};

const LONGEST: usize = 40;

#[derive(Default)]
pub struct Identifiers {
    given: BTreeMap<(String, String), String>,
    taken: BTreeSet<String>,
}

impl Identifiers {
    /// The identifier of a name. The prefix tells its kind, and keeps it from being a keyword.
    pub fn of(&mut self, prefix: &str, name: &str) -> String {
        let fresh = || {
            let signed =
                name.strip_suffix('-').map_or(name.replace('+', " plus "), |rest| format!("{rest} minus"));
            let mut plain = signed
                .split(|c: char| !c.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join("_");
            plain.truncate(LONGEST);
            let numbered = (2..).map(|number| format!("{prefix}_{plain}_{number}"));
            [format!("{prefix}_{plain}")]
                .into_iter()
                .chain(numbered)
                .find(|candidate| self.taken.insert(candidate.clone()))
                .unwrap_or_default()
        };
        self.given.entry((prefix.into(), name.into())).or_insert_with(fresh).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_only_in_signs_stay_distinct() {
        let mut names = Identifiers::default();
        let found = ["A B", "A-B", "A\"B", "TO+", "TO-", "do", "A B"].map(|name| names.of("s", name));
        assert_eq!(found, ["s_A_B", "s_A_B_2", "s_A_B_3", "s_TO_plus", "s_TO_minus", "s_do", "s_A_B"]);
    }
}
