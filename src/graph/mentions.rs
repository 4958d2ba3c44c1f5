//! The plain mentions of a claim's states and event, wherever and however the text has them.

use super::Graph;
use crate::grammar::event::Wording;
use crate::rule::{Citation, Reading, Role, Span, Transition};

/// How far from a target's mention, in bytes, the others may lie and still be of one passage.
const PASSAGE_BYTES: usize = 3000;

impl Graph {
    /// The lines that have the most telling word of an event.
    pub fn event_mentions(&self, event: &str) -> Vec<Span> {
        let view = self.edition.view();
        let finder = Wording::new(event).cue().and_then(|cue| {
            aho_corasick::AhoCorasick::builder().ascii_case_insensitive(true).build([cue]).ok()
        });
        let mut lines: Vec<usize> = finder
            .iter()
            .flat_map(|finder| finder.find_iter(&view.body))
            .map(|found| view.line_at(found.start()))
            .collect();
        lines.dedup();
        lines.into_iter().map(|line| view.trim(view.line_span(line))).collect()
    }
}

fn closest(spans: &[Span], to: Span) -> Option<Span> {
    let next = spans.partition_point(|span| span.start < to.start);
    let near = spans[next.saturating_sub(2)..spans.len().min(next + 2)].iter().copied();
    near.min_by_key(|span| span.distance(to)).filter(|span| span.distance(to) <= PASSAGE_BYTES)
}

/// The mention of a claim's target that has its source and its event closest by, with those.
pub fn nearest_mentions(graph: &Graph, claim: &Transition, within: Option<Span>) -> Option<Reading> {
    let (survey, view, wording) = (&graph.edition.survey, graph.edition.view(), Wording::new(&claim.event));
    let (sources, mut targets) = (survey.mentions(&claim.from), survey.mentions(&claim.to));
    targets.retain(|target| within.is_none_or(|within| target.distance(within) <= PASSAGE_BYTES / 4));
    let mut events = graph.event_mentions(&claim.event);
    events.retain(|event| closest(&targets, *event).is_some());
    // An event's words may run over the end of a line.
    let with_neighbours = |line: Span| {
        view.span_of(
            view.line_at(line.start).saturating_sub(1)..(view.line_at(line.start) + 2).min(view.line_count()),
        )
    };
    let whole = |&line: &Span| {
        [line, with_neighbours(line)]
            .into_iter()
            .find(|&span| wording.share_in(&Wording::new(&view.words(&[span]))) == 1.0)
    };
    let events: Vec<Span> = events.iter().filter_map(whole).collect();
    let reading = |&target: &Span| {
        let cited = [
            (Role::Source, closest(&sources, target)),
            (Role::Trigger, closest(&events, target)),
            (Role::Target, Some(target)),
        ];
        Reading::new(
            cited.into_iter().filter_map(|(role, span)| Some(Citation::new(role, vec![span?]))).collect(),
        )
    };
    let size = |reading: &Reading| {
        Span::hull(reading.citations.iter().flat_map(|cited| cited.spans.iter().copied())).map(Span::len)
    };
    targets
        .iter()
        .map(reading)
        .min_by_key(|reading| (std::cmp::Reverse(reading.citations.len()), size(reading)))
}
