//! The first actions of a search for a claim that came without a reading: which clause to try.

use super::preview::preview;
use crate::grammar::event::Wording;
use crate::grammar::moves::Outcome;
use crate::grammar::states::{States, abbreviates, state_key};
use crate::graph::{Atom, AtomId, Graph, Says};
use crate::policy::{ActionKind, Projection};
use crate::rule::{Citation, Obligation, Reading, Role, Span, Tokens, Transition};

/// How many atoms before a target are looked through for the claim's source and event.
const REACH: usize = 60;
/// How far, in bytes, a clause's target may lie from the lines that a claim gives. A record's lies at its end.
const SLACK: usize = 2000;
/// A cost that is only ranked is estimated, at this many bytes to a token.
const TOKEN_BYTES: usize = 4;

/// A place to look, as a reading that cites little.
pub struct Seed {
    pub reading: Reading,
    pub projection: Projection,
}

/// A claim, ready to be compared with many atoms.
struct Sought<'s> {
    graph: &'s Graph,
    claim: &'s Transition,
    event: Wording,
}

fn may_name(names: &[String], claimed: &str) -> bool {
    let shortens = |short: &str, long: &str| abbreviates(short, long, &|_| false);
    names.iter().any(|name| {
        state_key(name) == state_key(claimed) || shortens(name, claimed) || shortens(claimed, name)
    })
}

impl Sought<'_> {
    /// How much of the claim's source, or of its event, an atom has.
    fn share(&self, atom: &Atom) -> f64 {
        match &atom.says {
            Says::Source(States::Named(names)) => f64::from(u8::from(may_name(names, &self.claim.from))),
            Says::Source(_) => 0.5,
            Says::Trigger(trigger) => {
                trigger.events.iter().map(|event| self.event.share_in(&event.wording)).fold(0.0, f64::max)
            }
            _ => 0.0,
        }
    }

    /// A target, joined with the nearest atoms that have most of the claim's source and event.
    fn seed(&self, target: AtomId) -> Seed {
        let (graph, view) = (self.graph, self.graph.edition.view());
        let around: Vec<&Atom> = graph.around(target, REACH).into_iter().map(|id| graph.atom(id)).collect();
        let best = |role: Role| {
            let shares =
                around.iter().filter(|atom| atom.role() == role).map(|atom| (self.share(atom), *atom));
            shares
                .filter(|(share, _)| *share > 0.0)
                .reduce(|best, next| if next.0 > best.0 { next } else { best })
        };
        let joined: Vec<(f64, &Atom)> =
            [best(Role::Source), best(Role::Trigger)].into_iter().flatten().collect();
        let target = graph.atom(target);
        let words: Vec<String> = joined
            .iter()
            .map(|(_, atom)| *atom)
            .chain([target])
            .map(|atom| view.words(&atom.spans))
            .collect();
        let line = |atom: &Atom| view.line_at(atom.span().start);
        let projection = Projection {
            kind: if joined.len() == 2 { ActionKind::Path } else { ActionKind::Atomic },
            target: Obligation::Target,
            coverage: (1.0 + joined.iter().map(|(share, _)| share).sum::<f64>()) / 3.0,
            distance: joined.iter().map(|(_, atom)| line(atom).abs_diff(line(target))).max().unwrap_or(0),
            cost: Tokens(words.iter().map(String::len).sum::<usize>() / TOKEN_BYTES),
            size: words.len(),
            preview: preview(words.join(" / "), self.claim),
        };
        // An arrow is told from the others that share its head by its label.
        let label = around
            .iter()
            .find(|atom| atom.role() == Role::Trigger && target.form == crate::rule::Form::Diagram);
        Seed {
            reading: Reading::new(label.copied().into_iter().chain([target]).map(Atom::citation).collect()),
            projection,
        }
    }

    /// A line that names the event, under which the machine may stay without the text saying so.
    fn stay(&self, line: Span, source_mentions: &[Span]) -> Seed {
        let (survey, cost) = (&self.graph.edition.survey, Tokens(line.len() / TOKEN_BYTES));
        let words = survey.view.words(&[line]);
        let section = survey.section_at(line).span;
        let is_placed =
            source_mentions.iter().any(|mention| section.contains(*mention) && mention.start < line.end);
        let coverage = (self.event.share_in(&Wording::new(&words)) + f64::from(u8::from(is_placed))) / 3.0;
        let projection = Projection {
            kind: ActionKind::Atomic,
            target: Obligation::Target,
            coverage,
            distance: 0,
            cost,
            size: 1,
            preview: preview(words, self.claim),
        };
        Seed { reading: Reading::new(vec![Citation::new(Role::Trigger, vec![line])]), projection }
    }
}

/// Every place that may name a claim's target, in the order of the text. `within` keeps those near a span.
pub fn seeds(graph: &Graph, claim: &Transition, within: Option<Span>) -> Vec<Seed> {
    let sought = Sought { graph, claim, event: Wording::new(&claim.event) };
    let is_near = |span: Span| within.is_none_or(|within| within.distance(span) <= SLACK);
    let is_loop = state_key(&claim.from) == state_key(&claim.to);
    let may_be_target = |outcome: &Outcome| match outcome {
        Outcome::To(names) => names.is_empty() || may_name(names, &claim.to),
        Outcome::Stays | Outcome::Unmoved => is_loop,
    };
    let targets =
        graph.targets().filter(|(id, outcome)| is_near(graph.atom(*id).extent) && may_be_target(outcome));
    let mut seeds: Vec<Seed> = targets.map(|(id, _)| sought.seed(id)).collect();
    if is_loop {
        let source_mentions = graph.edition.survey.mentions(&claim.from);
        seeds.extend(
            graph
                .event_mentions(&claim.event)
                .into_iter()
                .filter(|&line| is_near(line))
                .map(|line| sought.stay(line, &source_mentions)),
        );
    }
    seeds
}
