//! Certificates of format 1. Their leaves name no links, and were cut by another grammar, so the reading is sought
//! within them.

mod limits;
mod names;

pub use limits::unrecorded;
pub use names::{Relabelled, keeps_key, migrated, relabelled};

use crate::grammar::event::Wording;
use crate::rule::guard::NEGATION;
use crate::rule::{Obligation, Transition};

pub const FIRST_FORMAT: u32 = 1;
/// What to do about a certificate that the first release accepted, and the kernel does not.
pub const REMEDY: &str = "an earlier release read it so, and `laser extract` gives today's reading";

/// The first format did not promise every effect and every remark's witness that later grammars find.
pub fn is_new(obligation: Obligation) -> bool {
    matches!(
        obligation,
        Obligation::Output
            | Obligation::Update
            | Obligation::Clock
            | Obligation::Participant
            | Obligation::Level
    )
}

/// The first format wrote "otherwise" where it had not found what is negated.
fn is_unnamed_negation(guard: &str) -> bool {
    guard.trim_start_matches(NEGATION).trim_end_matches(')') == "otherwise"
}

/// Whether a certified transition has a guard of the text's, although it is cut or worded otherwise.
pub fn has_guard(certified: &Transition, guard: &str) -> bool {
    let whole = Wording::new(&format!("{}, {}", certified.event, certified.guard.join(", ")));
    // One of several alternatives makes a narrower rule, which the text states too.
    let has_alternatives = guard.contains(", or ") && !guard.starts_with(NEGATION);
    let first = guard.split_once(", ").map(|(first, _)| first).filter(|_| has_alternatives);
    Wording::new(guard).share_in(&whole) == 1.0
        || first.is_some_and(|first| certified.guard.iter().any(|kept| kept == first))
        || guard.starts_with(NEGATION) && certified.guard.iter().any(|kept| is_unnamed_negation(kept))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_otherwise_stands_for_a_negation_and_for_no_other_guard() {
        let certified =
            Transition { guard: vec!["not (otherwise)".into()], ..Transition::new("Shut", "PUSH", "Open") };
        assert!(has_guard(&certified, "not (the key fits)") && !has_guard(&certified, "the key fits"));
        assert!(!has_guard(&Transition::new("Shut", "PUSH", "Open"), "not (the key fits)"));
    }

    #[test]
    fn the_first_alternative_stands_for_a_guard_and_the_first_conjunct_does_not() {
        let certified =
            Transition { guard: vec!["it is day".into()], ..Transition::new("Shut", "PUSH", "Open") };
        assert!(has_guard(&certified, "it is day, it rains, or the key fits"));
        assert!(!has_guard(&certified, "it is day, it rains, and the key fits"));
    }
}
