//! Obligation-aware branch-and-check: the paper's Algorithm 1, and the minimisation of what it finds.

mod actions;

pub use actions::{Action, actions};

use crate::Error;
use crate::check::{Case, Evidence, Feedback, Warrant};
use crate::policy::{self, Policy, Projection, Question};
use crate::rule::{Obligation, Open, Reason, Tokens};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Search resources. None is a threshold of confidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The most tokens of selected evidence.
    pub budget: Tokens,
    /// The most checker calls on new states.
    pub expansions: usize,
    /// How many unresolved states survive a round.
    pub beam: usize,
    /// How many actions a state is expanded with, unless more kinds of obligation are open.
    pub width: usize,
    /// The fair variant: every action, no beam and no budget.
    pub exhaustive: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { budget: Tokens(2048), expansions: 512, beam: 8, width: 4, exhaustive: false }
    }
}

/// The parts of the algorithm that an ablation can remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    Paths,
    Feedback,
    Diversity,
    Union,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Closed,
    /// What is still open, no evidence can close.
    Blocked,
    EvidenceBudget,
    ExpansionBudget,
    /// No action is left.
    Exhausted,
}

pub struct Outcome {
    pub warrant: Option<Warrant>,
    /// The minimal evidence of the warrant, or else the best frontier.
    pub evidence: Evidence,
    pub stop: StopReason,
    /// How many states were expanded.
    pub rounds: usize,
}

impl Outcome {
    /// The obligations left open, with the limit that is to blame where one is.
    pub fn open(&self, case: &Case) -> Vec<Open> {
        let limit = match self.stop {
            StopReason::EvidenceBudget => Some("evidence budget"),
            StopReason::ExpansionBudget => Some("expansion budget"),
            _ => None,
        };
        let blame = |open: Open| match (limit, &open.reason) {
            (Some(limit), Reason::NotSelected) => {
                Open { reason: Reason::Budget { limit: limit.into() }, ..open }
            }
            _ => open,
        };
        case.open(&self.evidence).into_iter().map(blame).collect()
    }
}

#[derive(Clone)]
struct State {
    evidence: Evidence,
    feedback: Feedback,
    cost: Tokens,
    depth: usize,
}

impl State {
    fn order(&self) -> (usize, Tokens, usize) {
        (self.feedback.open_count(), self.cost, self.depth)
    }
}

#[derive(Clone, Copy)]
pub struct Search<'s> {
    pub policy: &'s dyn Policy,
    pub limits: Limits,
    pub without: Option<Component>,
}

/// Removes leaves until none can go. Closure only grows with evidence, so one pass reaches the fixed point.
fn minimise(case: &Case, mut evidence: Evidence) -> Evidence {
    let open = case.check(&evidence).open_count();
    for witness in evidence.clone() {
        evidence.remove(&witness);
        if case.check(&evidence).open_count() > open {
            evidence.insert(witness);
        }
    }
    evidence
}

impl Search<'_> {
    /// The fair variant, which closes whatever can be closed.
    pub const EXHAUSTIVE: Search<'static> = Search {
        policy: &policy::Symbolic,
        limits: Limits {
            budget: Tokens(usize::MAX),
            expansions: usize::MAX,
            beam: usize::MAX,
            width: usize::MAX,
            exhaustive: true,
        },
        without: None,
    };

    /// DiverseTop: the best action for each kind of open obligation, then the best of the rest.
    fn diverse_top<'a>(&self, ranked: &[&'a Action], residual: &[Obligation]) -> (Vec<&'a Action>, usize) {
        let mut kinds: BTreeSet<Obligation> =
            residual.iter().copied().filter(|_| self.without != Some(Component::Diversity)).collect();
        let (mut chosen, rest): (Vec<&Action>, Vec<&Action>) =
            ranked.iter().partition(|action| kinds.remove(&action.projection.target));
        let diverse = chosen.len();
        chosen.extend(rest.into_iter().take(self.limits.width.saturating_sub(diverse)));
        let merged = if diverse == 0 { chosen.len() } else { diverse };
        (chosen, merged)
    }

    pub fn run(&self, case: &Case, actions: &[Action]) -> Result<Outcome, Error> {
        let finish = |evidence: Evidence, stop: StopReason, rounds: usize| {
            let evidence = minimise(case, evidence);
            Outcome { warrant: case.warrant(&evidence), evidence, stop, rounds }
        };
        let actions: Vec<&Action> = actions
            .iter()
            .filter(|action| self.without != Some(Component::Paths) || action.projection.size == 1)
            .collect();
        if self.limits.exhaustive {
            // Every set of actions is a subset of their union, and closure only grows with evidence. So
            // the union stands for all the children that fairness retains.
            let all: Evidence = actions.iter().flat_map(|action| action.evidence.iter().copied()).collect();
            let stop =
                if case.check(&all).open_count() == 0 { StopReason::Closed } else { StopReason::Exhausted };
            return Ok(finish(all, stop, 1));
        }
        let root = State {
            feedback: case.check(&Evidence::new()),
            evidence: Evidence::new(),
            cost: Tokens(0),
            depth: 0,
        };
        let (mut best, mut queue) = (root.clone(), vec![root]);
        let mut seen: BTreeSet<Evidence> = BTreeSet::new();
        let (mut rounds, mut stop) = (0, StopReason::Exhausted);
        while let Some(state) = queue.pop() {
            if state.order() < best.order() {
                best = state.clone();
            }
            if state.feedback.residual.is_empty() {
                let stop = if state.feedback.blocked == 0 { StopReason::Closed } else { StopReason::Blocked };
                return Ok(finish(state.evidence, stop, rounds));
            }
            if seen.len() >= self.limits.expansions {
                stop = StopReason::ExpansionBudget;
                break;
            }
            let added = |actions: &[&Action]| -> Evidence {
                actions
                    .iter()
                    .flat_map(|action| &action.evidence)
                    .filter(|witness| !state.evidence.contains(witness))
                    .copied()
                    .collect()
            };
            let cost_with = |added: &Evidence| {
                Tokens(state.cost.0 + added.iter().map(|&witness| case.cost(witness).0).sum::<usize>())
            };
            let mut available: Vec<&Action> = actions
                .iter()
                .copied()
                .filter(|action| !action.evidence.iter().all(|witness| state.evidence.contains(witness)))
                .collect();
            let offered = available.len();
            available.retain(|action| {
                state.cost.0 + action.projection.cost.0 <= self.limits.budget.0
                    || cost_with(&added(&[action])) <= self.limits.budget
            });
            stop = if available.len() < offered { StopReason::EvidenceBudget } else { stop };
            if available.is_empty() {
                continue;
            }
            rounds += 1;
            let residual =
                if self.without == Some(Component::Feedback) { &[] } else { &state.feedback.residual[..] };
            let projections: Vec<&Projection> = available.iter().map(|action| &action.projection).collect();
            let order =
                self.policy.rank(&Question { hypothesis: &case.stated, residual, actions: &projections })?;
            let ranked: Vec<&Action> =
                policy::repaired(order, available.len()).into_iter().map(|at| available[at]).collect();
            let (chosen, merged) = self.diverse_top(&ranked, residual);
            let union = (merged > 1 && self.without != Some(Component::Union)).then_some(&chosen[..merged]);
            for proposal in union.into_iter().chain(chosen.chunks(1)) {
                let mut evidence = added(proposal);
                let cost = cost_with(&evidence);
                evidence.extend(&state.evidence);
                if cost <= self.limits.budget
                    && seen.len() < self.limits.expansions
                    && seen.insert(evidence.clone())
                {
                    queue.push(State {
                        feedback: case.check(&evidence),
                        evidence,
                        cost,
                        depth: state.depth + 1,
                    });
                }
            }
            queue.sort_by_key(|state| std::cmp::Reverse(state.order()));
            queue.drain(..queue.len().saturating_sub(self.limits.beam));
        }
        Ok(finish(best.evidence, stop, rounds))
    }
}

#[cfg(test)]
mod tests;
