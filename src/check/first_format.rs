//! Certificates of format 1. Their leaves name no links, and were cut by another grammar, so the reading is sought
//! within them.

use super::Case;
use crate::grammar::event::Wording;
use crate::rule::{Certificate, Obligation, Transition};

pub const FIRST_FORMAT: u32 = 1;
/// What to do about a certificate that the first release accepted, and the kernel does not.
pub const REMEDY: &str = "an earlier release read it so, and `laser extract` gives today's reading";

const NEGATION: &str = "not (";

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
pub fn is_unnamed_negation(guard: &str) -> bool {
    guard.trim_start_matches(NEGATION).trim_end_matches(')') == "otherwise"
}

/// Whether a certified transition has a guard of the text's, although it is cut or worded otherwise.
pub fn has_guard(certified: &Transition, guard: &str) -> bool {
    let whole = Wording::new(&format!("{}, {}", certified.event, certified.guard.join(", ")));
    Wording::new(guard).share_in(&whole) == 1.0
        || guard.starts_with(NEGATION) && certified.guard.iter().any(|kept| is_unnamed_negation(kept))
}

/// A hypothesis without the values that its own leaves hold, but that today's grammar cuts otherwise.
pub fn migrated(certificate: &Certificate, claim: &Transition) -> Transition {
    let cited = Wording::new(
        &certificate.leaves.iter().map(|leaf| leaf.text.as_str()).collect::<Vec<_>>().join(", "),
    );
    let is_cited = |value: &str| {
        let words =
            value.trim_start_matches(NEGATION).trim_start_matches("start ").trim_start_matches("stop ");
        is_unnamed_negation(value) || Wording::new(words).share_in(&cited) == 1.0
    };
    let uncited = |values: &[String]| values.iter().filter(|value| !is_cited(value)).cloned().collect();
    Transition {
        guard: uncited(&claim.guard),
        outputs: uncited(&claim.outputs),
        updates: uncited(&claim.updates),
        clocks: uncited(&claim.clocks),
        participants: uncited(&claim.participants),
        ..claim.clone()
    }
}

/// The titles and the other sentences that limit a case. The first format did not look for those, so its
/// certificate holds under them, as a claim does that leaves out a guard.
pub fn unrecorded(case: &Case, certificate: &Certificate) -> Vec<String> {
    let certified = certificate.hypothesis.transition().filter(|_| certificate.format == FIRST_FORMAT);
    let Some((clause, certified)) = case.clause().zip(certified) else { return Vec::new() };
    let gloss = case.stated.transition().and_then(gloss_of_otherwise);
    let gloss = gloss.filter(|_| certified.guard.iter().any(|kept| is_unnamed_negation(kept)));
    clause.remarks.iter().chain(gloss).filter(|remark| !has_guard(certified, remark)).cloned().collect()
}

/// The words that spell out an "otherwise", as in "Otherwise (the key fits)". The first format kept the one word.
fn gloss_of_otherwise(stated: &Transition) -> Option<&String> {
    stated.guard.windows(2).find(|pair| is_unnamed_negation(&pair[0])).map(|pair| &pair[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_follows_a_bare_otherwise_is_its_gloss() {
        let under = |first: &str| Transition {
            guard: vec![first.into(), "the key fits".into()],
            ..Transition::new("Shut", "PUSH", "Open")
        };
        assert_eq!(gloss_of_otherwise(&under("otherwise")).unwrap(), "the key fits");
        assert_eq!(gloss_of_otherwise(&under("not (it rains)")), None);
    }

    #[test]
    fn an_otherwise_stands_for_a_negation_and_for_no_other_guard() {
        let certified =
            Transition { guard: vec!["not (otherwise)".into()], ..Transition::new("Shut", "PUSH", "Open") };
        assert!(has_guard(&certified, "not (the key fits)") && !has_guard(&certified, "the key fits"));
        assert!(!has_guard(&Transition::new("Shut", "PUSH", "Open"), "not (the key fits)"));
    }
}
