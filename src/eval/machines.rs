//! Whole documents against the model-labelled machines in `eval/machines.json`.

use super::report::{Report, row};
use super::{Bench, datasets, indicator, ratio};
use crate::amend::bundle::Errata;
use crate::grammar::event::spaced;
use crate::grammar::phrases::{RECEIVE, SEND};
use crate::grammar::states::state_key;
use crate::model::run::Item;
use crate::rule::{Edge, Form, Lines, Span};
use crate::text::tokens::{Token, tokenize};
use crate::{Error, Specification};
use serde::Deserialize;
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct Labels {
    rfc: u32,
    machines: Vec<Labelled>,
}

#[derive(Deserialize)]
struct Labelled {
    /// Where the labels are complete.
    scope: Vec<Lines>,
    /// Whether edges that keep their state are labelled.
    loops: bool,
    states: Vec<State>,
    edges: Vec<Reference>,
}

#[derive(Deserialize)]
struct State {
    name: String,
    #[serde(default)]
    aliases: Vec<String>,
}

#[derive(Deserialize)]
struct Reference {
    from: String,
    event: String,
    to: String,
    /// An edge names this event if it holds every word of one of these lists.
    keywords: Vec<Vec<String>>,
    stated: Vec<Stated>,
    #[serde(default)]
    optional: bool,
}

#[derive(Deserialize)]
struct Stated {
    form: Form,
}

fn words(text: &str) -> Vec<String> {
    let text = spaced(text);
    let word = |token: &Token| {
        if token.is(RECEIVE) {
            "receive".into()
        } else if token.is(SEND) {
            "send".into()
        } else {
            token.lower.to_string()
        }
    };
    tokenize(&text, &[Span::new(0, text.len())]).iter().filter(|token| token.is_word()).map(word).collect()
}

impl Labelled {
    fn matches(&self, reference: &Reference, edge: &Edge) -> bool {
        let spelled = |name: &str, given: &str| {
            self.states
                .iter()
                .filter(|state| state.name == name)
                .flat_map(|state| state.aliases.iter().chain([&state.name]))
                .any(|known| state_key(known) == state_key(given))
        };
        let same = |a: &String, b: &String| {
            a == b || a.len().min(b.len()) >= 4 && (a.starts_with(b) || b.starts_with(a))
        };
        spelled(&reference.from, &edge.transition.from) && spelled(&reference.to, &edge.transition.to) && {
            let label = words(&format!("{} {}", edge.transition.event, edge.transition.guard.join(" ")));
            reference.keywords.iter().any(|keywords| {
                words(&keywords.join(" ")).iter().all(|keyword| label.iter().any(|word| same(keyword, word)))
            })
        }
    }
}

/// Gives a reference an edge of its own, moving others to their alternatives if need be.
fn place(
    reference: usize,
    candidates: &[Vec<usize>],
    owners: &mut BTreeMap<usize, usize>,
    tried: &mut Vec<usize>,
) -> bool {
    candidates[reference].iter().any(|&edge| {
        let fresh = !tried.contains(&edge);
        tried.push(edge);
        let free =
            fresh && owners.get(&edge).copied().is_none_or(|owner| place(owner, candidates, owners, tried));
        if free {
            owners.insert(edge, reference);
        }
        free
    })
}

pub fn run(bench: &Bench) -> Result<Report, Error> {
    let (mut rows, mut items, mut by_form) =
        (Vec::new(), Vec::new(), BTreeMap::<Form, (usize, usize)>::new());
    let (mut all_right, mut all_false) = (0, 0);
    for labels in
        datasets::embedded::<Vec<Labels>>("eval/machines.json", include_str!("../../eval/machines.json"))?
    {
        let extraction = bench
            .engine
            .extract(&Specification::with_errata(bench.options.sources.rfc(labels.rfc)?, Errata::Ignored))?;
        let edges: Vec<&Edge> = extraction.machines.iter().flat_map(|machine| machine.warranted()).collect();
        let references = || {
            labels
                .machines
                .iter()
                .flat_map(|machine| machine.edges.iter().map(move |reference| (machine, reference)))
        };
        let (mut right, mut wrong) = (0, 0);
        for edge in &edges {
            let homes = || {
                labels.machines.iter().filter(|machine| {
                    machine
                        .scope
                        .iter()
                        .any(|scope| edge.occurrence.as_ref().is_some_and(|at| at.lines.overlaps(*scope)))
                })
            };
            if edge.transition.from != edge.transition.to || homes().any(|machine| machine.loops) {
                let is_right = references().any(|(machine, reference)| machine.matches(reference, edge));
                (right, wrong) = (
                    right + usize::from(is_right),
                    wrong + usize::from(!is_right && homes().next().is_some()),
                );
            }
        }
        let required: Vec<_> = references()
            .filter(|(machine, reference)| {
                !reference.optional && (machine.loops || reference.from != reference.to)
            })
            .collect();
        let candidates: Vec<Vec<usize>> = required
            .iter()
            .map(|(machine, reference)| {
                (0..edges.len()).filter(|&at| machine.matches(reference, edges[at])).collect()
            })
            .collect();
        let mut owners = BTreeMap::new();
        for (at, (_, reference)) in required.iter().enumerate() {
            let found = place(at, &candidates, &mut owners, &mut Vec::new());
            let tally = by_form
                .entry(reference.stated.first().map_or(Form::Prose, |stated| stated.form))
                .or_default();
            *tally = (tally.0 + usize::from(found), tally.1 + 1);
            items.push(Item {
                id: format!("rfc{} {at} {} {} {}", labels.rfc, reference.from, reference.event, reference.to),
                scores: [("found".into(), indicator(found))].into(),
                failed: None,
            });
        }
        (all_right, all_false) = (all_right + right, all_false + wrong);
        rows.push(row(json!({"rfc": labels.rfc.to_string(), "precision": ratio(right, right + wrong), "recall": ratio(owners.len(), required.len()), "found": owners.len(), "required": required.len(), "false": wrong})));
    }
    let found: usize = by_form.values().map(|tally| tally.0).sum();
    let forms = by_form
        .iter()
        .map(|(form, &(found, all))| row(json!({"form": form, "recall": ratio(found, all), "required": all})))
        .collect();
    Ok(Report {
        headline: row(
            json!({"precision": ratio(all_right, all_right + all_false), "recall": ratio(found, items.len()), "required": items.len()}),
        ),
        tables: vec![("documents", rows), ("forms", forms)],
        notes: vec!["The references are model-labelled, and the reader was developed on these RFCs.".into()],
        plotted: &["precision", "recall"],
        items,
        ..Report::default()
    })
}
