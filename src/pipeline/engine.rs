//! A choice of reader, policy and limits, and the reading of one marked occurrence with them.

use super::Specification;
use super::judge::Judge;
use crate::Error;
use crate::check::Settings;
use crate::machine::{Extraction, Machine};
use crate::model::Session;
use crate::policy::{Policy, Symbolic};
use crate::read::model::{self, Reading};
use crate::read::routes::{Library, Route};
use crate::rule::{Edge, Hypothesis, Open, Span, Tokens};
use crate::search::{Limits, Search};
use std::sync::Arc;

#[derive(Clone)]
pub struct Engine {
    pub settings: Settings,
    pub limits: Limits,
    pub policy: Arc<dyn Policy + Send>,
    /// The model that reads. Without one, the symbolic reader does.
    pub reader: Option<Arc<Session>>,
    /// What the reader may see. Without a route, the symbolic reader sees everything.
    pub route: Option<Route>,
    pub workers: usize,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            limits: Limits::default(),
            policy: Arc::new(Symbolic),
            reader: None,
            route: None,
            workers: 1,
        }
    }
}

/// What came of one marked occurrence.
#[derive(Default)]
pub struct Marked {
    pub edges: Vec<Edge>,
    /// The chunks that the reader was shown.
    pub shown: Vec<usize>,
    pub relied_on: Vec<usize>,
    /// Why the model's call failed. The occurrence then has no answer, not an empty one.
    pub failure: Option<String>,
}

impl Engine {
    pub fn judge<'j>(&'j self, specification: &'j Specification) -> Judge<'j> {
        let mut judge = specification.judge();
        judge.checker.settings = self.settings;
        Judge {
            search: Search { policy: &*self.policy, limits: self.limits, without: None },
            workers: self.workers,
            ..judge
        }
    }

    fn round(
        &self,
        judge: Judge,
        library: &Library,
        occurrence: Span,
        shown: Option<Vec<usize>>,
        open: &[String],
    ) -> Result<Marked, Error> {
        let spelled = || {
            library
                .graph
                .frames_at(occurrence)
                .flat_map(|frame| frame.picks().map(|pick| frame.transition(pick)))
                .collect()
        };
        let reading = match (&self.reader, &shown) {
            (Some(session), Some(shown)) => model::read(session, library, occurrence, shown, open)?,
            _ => Reading { hypotheses: spelled(), ..Reading::default() },
        };
        let spans = shown.as_ref().map(|shown| library.spans(shown));
        let judge = Judge { marked: Some(occurrence), shown: spans.as_deref(), ..judge };
        let edges = reading
            .hypotheses
            .into_iter()
            .map(|claim| judge.claim(&Hypothesis::Transition(claim)))
            .collect::<Result<_, _>>()?;
        Ok(Marked {
            edges,
            shown: shown.unwrap_or_default(),
            relied_on: reading.relied_on,
            failure: reading.failure,
        })
    }

    /// Reads one occurrence, and decides what is proposed there on the evidence that the reader saw.
    pub fn read(
        &self,
        judge: Judge,
        library: &Library,
        occurrence: Span,
        gold: &[Span],
    ) -> Result<Marked, Error> {
        let Some(route) = self.route.or(self.reader.as_ref().map(|_| Route::default())) else {
            return self.round(judge, library, occurrence, None, &[]);
        };
        let budget = match route {
            Route::Whole => Tokens(usize::MAX),
            Route::Iterative => Tokens(self.limits.budget.0 / 2),
            _ => self.limits.budget,
        };
        let shown = library.fitting(library.wanted(route, occurrence, gold), budget);
        let first = self.round(judge, library, occurrence, Some(shown), &[])?;
        let settled = !first.edges.is_empty() && first.edges.iter().all(Edge::is_warranted);
        if route != Route::Iterative || settled || first.failure.is_some() {
            return Ok(first);
        }
        let owed = |edge: &Edge| {
            format!(
                "{}: {}",
                edge.transition,
                edge.open
                    .iter()
                    .map(|open: &Open| open.obligation.to_string())
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        let mut open: Vec<String> =
            first.edges.iter().filter(|edge| !edge.is_warranted()).map(owed).collect();
        open.extend(open.is_empty().then(|| library.graph.view().words(&[occurrence])));
        let shown =
            library.fitting([first.shown, library.matching(&open.join(" "))].concat(), self.limits.budget);
        self.round(judge, library, occurrence, Some(shown), &open)
    }

    /// The symbolic reader's machines and, with a model, what that makes of the passages that were left.
    pub fn extract(&self, specification: &Specification) -> Result<Extraction, Error> {
        let judge = self.judge(specification);
        let mut extraction = specification.extract_with(judge)?;
        if self.reader.is_none() || extraction.uncovered.is_empty() {
            return Ok(extraction);
        }
        let library = Library::new(specification.bundle.current());
        let readings =
            judge.each(&extraction.uncovered, |passage| self.read(judge, &library, passage.span, &[]))?;
        for (passage, marked) in extraction.uncovered.iter_mut().zip(readings) {
            if let Some(cause) = marked.failure {
                passage.reason += &format!("; the model call failed: {cause}");
            }
            for mut edge in marked.edges {
                edge.occurrence.get_or_insert_with(|| passage.occurrence.clone());
                let joins = |machine: &Machine| {
                    [&edge.transition.from, &edge.transition.to]
                        .iter()
                        .all(|name| machine.states.contains(name))
                };
                let is_known =
                    |machine: &Machine| machine.edges.iter().any(|known| known.transition == edge.transition);
                match extraction.machines.iter_mut().find(|machine| joins(machine)) {
                    Some(machine) if is_known(machine) => {}
                    Some(machine) => machine.edges.push(edge),
                    None => {
                        passage.reason +=
                            &format!("; the model proposes {}, which is {}", edge.transition, edge.verdict)
                    }
                }
            }
        }
        Ok(extraction)
    }
}
