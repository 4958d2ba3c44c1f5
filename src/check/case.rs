//! A hypothesis at one occurrence, and the check of its obligations against selected evidence.

use super::{Checker, behaviour, defeaters, quotation, support};
use crate::graph::tree::AtomId;
use crate::graph::{Graph, Statement};
use crate::rule::{Certificate, Hypothesis, LedgerEntry, Obligation, Occurrence, Open, Reason, Span};

/// Which version of the document a case is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The text in force states the hypothesis.
    Current,
    /// The published text stated it, and a defeater in force has replaced that text. This refutes it.
    Stale,
}

/// Where a hypothesis is said to be stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Clause(Statement),
    Passage(Span),
}

/// The three leaves of a defeater's route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Stale,
    Correction,
    Authority,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Stale, Self::Correction, Self::Authority];
}

/// One selectable piece of evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Witness {
    Atom(AtomId),
    Passage(Span),
    /// A part of the bundle's defeater at an index.
    Defeater(usize, Part),
}

pub type Evidence = std::collections::BTreeSet<Witness>;

/// What it takes to close one obligation: these witnesses, or nothing that could be selected.
#[derive(Clone, Debug)]
pub(super) struct Demand {
    obligation: Obligation,
    need: Result<Vec<Witness>, Box<Open>>,
}

impl Demand {
    pub fn needs(obligation: Obligation, witnesses: impl IntoIterator<Item = Witness>) -> Self {
        Self { obligation, need: Ok(witnesses.into_iter().collect()) }
    }

    pub fn atoms(obligation: Obligation, atoms: &[AtomId]) -> Self {
        Self::needs(obligation, atoms.iter().copied().map(Witness::Atom))
    }

    pub fn blocked(obligation: Obligation, reason: Reason, at: Option<Occurrence>) -> Self {
        Self { obligation, need: Err(Box::new(Open { obligation, reason, at })) }
    }

    fn is_met(&self, evidence: &Evidence) -> bool {
        self.need.as_ref().is_ok_and(|witnesses| witnesses.iter().all(|witness| evidence.contains(witness)))
    }
}

/// What the checker tells the search. It names obligations, never their witnesses.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    /// Obligations that more evidence can close, once for each value that is owed.
    pub residual: Vec<Obligation>,
    /// How many no evidence can close.
    pub blocked: usize,
}

impl Feedback {
    pub fn open_count(&self) -> usize {
        self.residual.len() + self.blocked
    }
}

pub struct Case<'b> {
    pub(super) checker: Checker<'b>,
    pub graph: &'b Graph,
    pub reading: Reading,
    pub anchor: Anchor,
    /// The claim with every slot as the text has it. It means the claim if the case closes.
    pub stated: Hypothesis,
    pub(super) demands: Vec<Demand>,
    pub(super) ledger: Vec<LedgerEntry>,
}

/// Proof that every obligation of a case closed. Nothing outside this module can make one.
#[derive(Clone, Debug)]
pub struct Warrant(Certificate);

impl Warrant {
    pub fn into_certificate(self) -> Certificate {
        self.0
    }
}

impl<'b> Checker<'b> {
    pub fn graph(self, reading: Reading) -> &'b Graph {
        match reading {
            Reading::Current => self.bundle.current(),
            Reading::Stale => &self.bundle.published,
        }
    }

    pub fn case(self, claim: &Hypothesis, reading: Reading, anchor: Anchor) -> Case<'b> {
        let graph = self.graph(reading);
        let (stated, demands) = match (claim, anchor) {
            (Hypothesis::Transition(claim), Anchor::Clause(statement)) => {
                support::demands(self, graph, claim, statement)
            }
            (Hypothesis::Quotation { quote }, Anchor::Passage(span)) => {
                (claim.clone(), vec![quotation::demand(graph, quote, span)])
            }
            (Hypothesis::Behaviour(claim), Anchor::Passage(span)) => behaviour::rule(graph, claim, span),
            (Hypothesis::Constant { name, value }, Anchor::Passage(span)) => {
                (claim.clone(), vec![behaviour::constant(graph, name, value, span)])
            }
            _ => (claim.clone(), vec![Demand::blocked(Obligation::Applicability, Reason::Unstated, None)]),
        };
        let mut case = Case { checker: self, graph, reading, anchor, stated, demands, ledger: Vec::new() };
        defeaters::rule(&mut case);
        case
    }
}

impl Case<'_> {
    pub fn check(&self, evidence: &Evidence) -> Feedback {
        let mut feedback = Feedback::default();
        for demand in self.demands.iter().filter(|demand| !demand.is_met(evidence)) {
            if demand.need.is_ok() {
                feedback.residual.push(demand.obligation)
            } else {
                feedback.blocked += 1
            }
        }
        feedback
    }

    /// The open obligations, with the reason for each.
    pub fn open(&self, evidence: &Evidence) -> Vec<Open> {
        let describe = |demand: &Demand| {
            demand
                .need
                .as_ref()
                .map_or_else(|open| (**open).clone(), |_| Open::new(demand.obligation, Reason::NotSelected))
        };
        let mut open: Vec<Open> =
            self.demands.iter().filter(|demand| !demand.is_met(evidence)).map(describe).collect();
        open.dedup();
        open
    }

    /// The obligations that no evidence can close.
    pub fn blocked(&self) -> impl Iterator<Item = &Open> {
        self.demands.iter().filter_map(|demand| demand.need.as_ref().err().map(Box::as_ref))
    }

    /// Whether the passage states the hypothesis, whatever may overturn it.
    pub fn is_supported(&self) -> bool {
        self.blocked().all(|open| open.obligation.is_defeater())
    }

    pub fn warrant(&self, evidence: &Evidence) -> Option<Warrant> {
        self.demands.iter().all(|demand| demand.is_met(evidence)).then(|| Warrant(self.certificate(evidence)))
    }

    /// The clause or the passage.
    pub fn span(&self) -> Span {
        match self.anchor {
            Anchor::Clause(statement) => self.graph.frames[statement.frame].span,
            Anchor::Passage(span) => span,
        }
    }

    pub fn occurrence(&self) -> Occurrence {
        let form = if let Anchor::Clause(statement) = self.anchor {
            Some(self.graph.frames[statement.frame].form)
        } else {
            None
        };
        self.graph.occurrence(self.span(), form)
    }

    /// The spans of its version that it rests on.
    pub(super) fn footprint(&self) -> Vec<Span> {
        let witnesses = self.demands.iter().filter_map(|demand| demand.need.as_ref().ok()).flatten();
        let spans = witnesses.flat_map(|witness| match witness {
            Witness::Atom(id) if self.graph.atom(*id).foreign.is_none() => &self.graph.atom(*id).spans[..],
            Witness::Passage(span) => std::slice::from_ref(span),
            _ => &[],
        });
        spans.copied().collect()
    }
}
