//! Reads one marked occurrence, on the evidence that a route shows, and has what is proposed there decided.

use super::Specification;
use super::engine::Engine;
use super::judge::{Judge, each};
use super::proposals::group;
use crate::Error;
use crate::check::Era;
use crate::machine::{Extraction, Uncovered};
use crate::read::Page;
use crate::read::model::{self, ModelReading};
use crate::read::routes::{Landmarks, Library, Route};
use crate::rule::{Edge, Hypothesis, Proposal, Role, Span, Tokens, Transition};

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

/// One document, ready for its occurrences to be read.
pub struct Desk<'d> {
    engine: &'d Engine,
    judge: Judge<'d>,
    pub library: Library<'d>,
    /// What the symbolic readers propose, anywhere.
    proposals: Vec<Proposal>,
}

fn what_is_owed(edge: &Edge) -> String {
    format!(
        "{}: {}",
        edge.transition,
        edge.open.iter().map(|open| open.obligation.to_string()).collect::<Vec<_>>().join(", ")
    )
}

impl<'d> Desk<'d> {
    pub fn new(engine: &'d Engine, specification: &'d Specification) -> Result<Self, Error> {
        let graph = specification.graph();
        let proposals = engine
            .readers
            .iter()
            .map(|reader| reader.read(Page { graph }))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        Ok(Self { engine, judge: engine.judge(specification), library: Library::new(graph), proposals })
    }

    /// What the symbolic readers make of an occurrence, and the words that govern it.
    fn spelled(&self, occurrence: Span) -> (Vec<Transition>, Vec<Span>) {
        let is_there = |proposal: &&Proposal| {
            proposal
                .reading
                .cited(Role::Target)
                .is_some_and(|target| target.spans.iter().any(|span| span.overlaps(occurrence)))
        };
        let mut groups = group(
            self.judge.checker,
            Era::Current,
            self.proposals.iter().filter(is_there).cloned().collect(),
        );
        groups.retain(|group| group.places.iter().any(|(case, _)| case.span().overlaps(occurrence)));
        let owed = groups
            .iter()
            .flat_map(|group| &group.places)
            .flat_map(|(case, _)| case.owed())
            .flat_map(|(_, witnesses)| witnesses);
        let governing = owed.flat_map(|witness| witness.spans()).copied().collect();
        (groups.into_iter().map(|group| group.transition).collect(), governing)
    }

    fn round(
        &self,
        occurrence: Span,
        spelled: &[Transition],
        shown: Option<Vec<usize>>,
        open: &[String],
    ) -> Result<Marked, Error> {
        let (reading, shown) = match (&self.engine.model, shown) {
            (Some(session), Some(mut shown)) => {
                (model::read(session, &self.library, occurrence, &mut shown, open)?, Some(shown))
            }
            (_, shown) => (ModelReading { hypotheses: spelled.to_vec(), ..ModelReading::default() }, shown),
        };
        let spans = shown.as_ref().map(|shown| self.library.spans(shown));
        let judge = Judge { marked: Some(occurrence), shown: spans.as_deref(), ..self.judge };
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
    pub fn read(&self, occurrence: Span, gold: &[Span]) -> Result<Marked, Error> {
        let (engine, library) = (self.engine, &self.library);
        let (spelled, governing) = self.spelled(occurrence);
        let Some(route) = engine.route.or(engine.model.as_ref().map(|_| Route::default())) else {
            return self.round(occurrence, &spelled, None, &[]);
        };
        let budget = match route {
            Route::Whole => Tokens(usize::MAX),
            Route::Iterative => Tokens(engine.limits.budget.0 / 2),
            _ => engine.limits.budget,
        };
        let shown =
            library.fitting(library.wanted(route, occurrence, &Landmarks { governing, gold }), budget);
        let first = self.round(occurrence, &spelled, Some(shown), &[])?;
        let is_settled = !first.edges.is_empty() && first.edges.iter().all(Edge::is_warranted);
        if route != Route::Iterative || is_settled || first.failure.is_some() {
            return Ok(first);
        }
        let mut open: Vec<String> =
            first.edges.iter().filter(|edge| !edge.is_warranted()).map(what_is_owed).collect();
        if open.is_empty() {
            open.push(library.graph.edition.view().words(&[occurrence]));
        }
        let shown =
            library.fitting([first.shown, library.matching(&open.join(" "))].concat(), engine.limits.budget);
        self.round(occurrence, &spelled, Some(shown), &open)
    }
}

impl Engine {
    /// Adds what a model makes of the passages that the readers left.
    pub(super) fn read_uncovered(
        &self,
        specification: &Specification,
        mut extraction: Extraction,
    ) -> Result<Extraction, Error> {
        let edition = specification.bundle().current();
        // An earlier release left other passages, and its run holds answers for those alone.
        let recorded = self.model.as_ref().and_then(|session| model::recorded_passages(session, edition));
        let passages: Vec<Span> =
            recorded.unwrap_or_else(|| extraction.uncovered.iter().map(|passage| passage.span).collect());
        if passages.is_empty() {
            return Ok(extraction);
        }
        let desk = Desk::new(self, specification)?;
        let readings = each(self.workers, &passages, |&passage| desk.read(passage, &[]))?;
        let mut edges: Vec<Edge> = extraction.machines.drain(..).flat_map(|machine| machine.edges).collect();
        for (span, marked) in passages.into_iter().zip(readings) {
            let occurrence = edition.occurrence(span, None);
            let mut remarks: Vec<String> =
                marked.failure.iter().map(|cause| format!("the model call failed: {cause}")).collect();
            for mut edge in marked.edges {
                edge.occurrence.get_or_insert_with(|| occurrence.clone());
                remarks.extend(desk.judge.add(edge, &mut edges).map(|edge| {
                    format!("the model proposes {}, which is {}", edge.transition, edge.verdict)
                }));
            }
            match extraction.uncovered.iter_mut().find(|passage| passage.span == span) {
                Some(passage) => remarks.iter().for_each(|remark| passage.reason += &format!("; {remark}")),
                None if remarks.is_empty() => {}
                None => extraction.uncovered.push(Uncovered { occurrence, reason: remarks.join("; "), span }),
            }
        }
        extraction.machines = desk.judge.machines(edges);
        Ok(extraction)
    }
}
