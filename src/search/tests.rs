//! The paper's three propositions, and that no policy can win a warrant, on generated specifications.

use super::*;
use crate::check::{Attempt, Case, Era, Witness, decide};
use crate::eval::generator::{Flaw, Route, Tier, route};
use crate::pipeline::judge::Judge;
use crate::{Engine, Hypothesis};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn routes() -> impl Strategy<Value = Route> {
    (any::<u64>(), proptest::option::of(proptest::sample::select(&Flaw::ALL[..])))
        .prop_map(|(seed, flaw)| route(seed, Tier::Easy, flaw))
}

/// The claim at every clause that the search would try, whether it holds there or not.
fn cases<'j>(judge: &Judge<'j>, route: &Route) -> Vec<Ruled<'j>> {
    let seeds = seeds(judge.specification.graph(), &route.claim, None);
    seeds
        .iter()
        .flat_map(|seed| judge.checker.cases(Era::Current, &route.claim, &seed.reading))
        .map(Case::ruled)
        .collect()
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
        let (specification, engine) = (route.open(), Engine::default());
        let judge = engine.judge(&specification);
        for case in cases(&judge, &route) {
            let selected = evidence_of(&picked(&actions(&case, specification.graph()), bits));
            prop_assert!(!case.closes(&Evidence::new()));
            let attempt = Attempt { case: Some((case.clone(), selected.clone())), ..Attempt::default() };
            let edge = decide(judge.checker, &Hypothesis::Transition(route.claim.clone()), attempt);
            if edge.is_warranted() {
                prop_assert!(route.flaw.is_none() && case.open(&selected).is_empty(), "{:?}", route.flaw);
                prop_assert_eq!(edge.certificate, Some(case.certificate(&selected)));
            }
        }
    }

    #[test]
    fn the_exhaustive_search_closes_exactly_when_brute_force_does(route in routes(), bits in dense_bits()) {
        let (specification, engine) = (route.open(), Engine::default());
        for case in cases(&engine.judge(&specification), &route) {
            let universe: Vec<Action> = picked(&actions(&case, specification.graph()), bits).into_iter().take(10).collect();
            let witnesses: Vec<&Witness> = universe.iter().map(|action| &action.evidence[0]).collect();
            let subset = |bits: u32| (0..witnesses.len()).filter(|at| bits >> at & 1 == 1).map(|at| witnesses[at].clone()).collect();
            let closable = (0..1 << witnesses.len()).any(|bits| case.closes(&subset(bits)));
            let outcome = Search::EXHAUSTIVE.run(&case, &universe, Evidence::new()).unwrap();
            prop_assert_eq!(outcome.stop == StopReason::Closed, closable);
        }
    }

    #[test]
    fn no_leaf_of_a_certificate_can_be_removed(seed in any::<u64>(), hard in any::<bool>()) {
        let route = route(seed, if hard { Tier::Hard } else { Tier::Easy }, None);
        let (specification, engine) = (route.open(), Engine::default());
        let finder = engine.judge(&specification).finder();
        let case = finder.trail(&route.claim).unwrap().next().unwrap().ruled();
        let outcome = finder.prove(&case, Evidence::new()).unwrap();
        prop_assert_eq!(outcome.stop, StopReason::Closed);
        for leaf in &outcome.evidence {
            prop_assert!(!case.closes(&outcome.evidence.iter().filter(|other| *other != leaf).cloned().collect()));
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
        let [won, deserved] = [hostile, Search::EXHAUSTIVE].map(|search| Judge { search, ..Engine::default().judge(&specification) }.claim(&claim).unwrap().is_warranted());
        prop_assert!(!won || deserved);
        prop_assert_eq!(deserved, route.flaw.is_none() && !contradicted);
    }
}
