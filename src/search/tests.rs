//! The paper's three propositions, and that no policy can win a warrant, on generated specifications.

use super::*;
use crate::check::{Reading, Witness};
use crate::eval::generator::{Flaw, Route, Tier, route};
use crate::pipeline::judge::Judge;
use crate::rule::Hypothesis;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn routes() -> impl Strategy<Value = Route> {
    (any::<u64>(), proptest::option::of(proptest::sample::select(&Flaw::ALL[..])))
        .prop_map(|(seed, flaw)| route(seed, Tier::Easy, flaw))
}

/// The atomic actions that the bits of a number pick.
fn picked(actions: &[Action], bits: u64) -> Vec<Action> {
    actions
        .iter()
        .filter(|action| action.evidence.len() == 1)
        .enumerate()
        .filter(|(at, _)| bits >> (at % 64) & 1 == 1)
        .map(|(_, action)| action.clone())
        .collect()
}

fn evidence_of(actions: &[Action]) -> Evidence {
    actions.iter().flat_map(|action| action.evidence.clone()).collect()
}

/// Answers with whatever numbers it was given, valid or not.
struct Hostile(Vec<usize>);

impl Policy for Hostile {
    fn rank(&self, _: &Question) -> Result<Vec<usize>, Error> {
        Ok(self.0.clone())
    }
}

/// Mostly ones, so that some subsets close.
fn dense_bits() -> impl Strategy<Value = u64> {
    any::<[u64; 3]>().prop_map(|[a, b, c]| a | b | c)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_warrant_has_no_open_obligation_and_only_selected_leaves(route in routes(), bits in dense_bits()) {
        let specification = route.open();
        for (_, case) in specification.judge().cases(Reading::Current, &route.claim) {
            let selected = evidence_of(&picked(&actions(&case, 1), bits));
            let warrant = case.warrant(&selected);
            prop_assert_eq!(warrant.is_some(), case.open(&selected).is_empty());
            prop_assert!(case.warrant(&Evidence::new()).is_none());
            if let Some(warrant) = warrant {
                let leaves: Vec<_> = selected.iter().map(|&witness| case.leaf(witness)).collect();
                prop_assert!(route.flaw.is_none(), "{:?}", route.flaw);
                prop_assert!(warrant.into_certificate().leaves.iter().all(|leaf| leaves.contains(leaf)));
            }
        }
    }

    #[test]
    fn the_exhaustive_search_closes_exactly_when_brute_force_does(route in routes(), bits in dense_bits()) {
        let specification = route.open();
        for (_, case) in specification.judge().cases(Reading::Current, &route.claim) {
            let universe: Vec<Action> = picked(&actions(&case, 0), bits).into_iter().take(12).collect();
            let witnesses: Vec<Witness> = universe.iter().map(|action| action.evidence[0]).collect();
            let subset = |bits: u32| witnesses.iter().enumerate().filter(|(at, _)| bits >> at & 1 == 1).map(|(_, witness)| *witness).collect();
            let closable = (0..1 << witnesses.len()).any(|bits| case.check(&subset(bits)).open_count() == 0);
            prop_assert_eq!(Search::EXHAUSTIVE.run(&case, &universe).unwrap().warrant.is_some(), closable);
        }
    }

    #[test]
    fn no_leaf_of_a_certificate_can_be_removed(seed in any::<u64>(), hard in any::<bool>()) {
        let route = route(seed, if hard { Tier::Hard } else { Tier::Easy }, None);
        let specification = route.open();
        let (_, case) = specification.judge().cases(Reading::Current, &route.claim).remove(0);
        let outcome = specification.judge().prove(&case).unwrap();
        prop_assert_eq!(outcome.stop, StopReason::Closed);
        for leaf in &outcome.evidence {
            prop_assert!(case.warrant(&outcome.evidence.iter().filter(|other| *other != leaf).copied().collect()).is_none());
        }
    }

    #[test]
    fn no_policy_wins_a_warrant_that_the_exhaustive_search_would_not(
        mut route in routes(), order in proptest::collection::vec(0..40usize, 0..30), expansions in 1..60usize, contradicted in any::<bool>(),
    ) {
        if contradicted {
            let (from, event) = (&route.claim.from, &route.claim.event);
            route.text += &format!("   In the {from} state, upon {event}, the node moves to the Elsewhere state.\n");
        }
        let (specification, claim, policy) = (route.open(), Hypothesis::Transition(route.claim.clone()), Hostile(order));
        let hostile = Search { policy: &policy, limits: Limits { expansions, ..Limits::default() }, without: None };
        let [won, deserved] = [hostile, Search::EXHAUSTIVE].map(|search| Judge { search, ..specification.judge() }.claim(&claim).unwrap().is_warranted());
        prop_assert!(!won || deserved);
        prop_assert_eq!(deserved, route.flaw.is_none() && !contradicted);
    }
}
