//! Whole documents against reference machines.

use super::labels::{self, Labelled, Labels, Reference};
use super::report::{Report, Row, row};
use super::{Bench, indicator, matching, ratio};
use crate::Error;
use crate::machine::Extraction;
use crate::model::run::Item;
use crate::rule::{Edge, Form};
use crate::source::files;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

/// What became of one required edge.
struct Sought {
    id: String,
    form: Form,
    is_warranted: bool,
    /// It is warranted, or Unknown and grounded.
    is_grounded: bool,
}

#[derive(Default)]
struct Tally {
    right: usize,
    wrong: usize,
    /// The same, of the edges that are only grounded.
    grounded_right: usize,
    grounded_wrong: usize,
    sought: Vec<Sought>,
}

/// How many edges are right, and how many wrong. One outside the labels' scope, that matches none, is neither.
fn judged<'e>(labels: &Labels, edges: impl Iterator<Item = &'e &'e Edge>) -> (usize, usize) {
    let (mut right, mut wrong) = (0, 0);
    for edge in edges {
        let is_home =
            |machine: &&Labelled| edge.occurrence.as_ref().is_some_and(|at| machine.covers(at.lines));
        let homes: Vec<&Labelled> = labels.machines.iter().filter(is_home).collect();
        if edge.transition.from == edge.transition.to && !homes.iter().any(|machine| machine.loops) {
            continue;
        }
        if labels.references().any(|(machine, reference)| machine.matches(reference, &edge.transition)) {
            right += 1;
        } else if !homes.is_empty() {
            wrong += 1;
        }
    }
    (right, wrong)
}

fn found(required: &[(&Labelled, &Reference)], edges: &[&Edge]) -> Vec<bool> {
    let candidates = |(machine, reference): &(&Labelled, &Reference)| {
        (0..edges.len()).filter(|&at| machine.matches(reference, &edges[at].transition)).collect()
    };
    matching::found(&required.iter().map(candidates).collect::<Vec<_>>())
}

impl Tally {
    fn of(labels: &Labels, extraction: &Extraction) -> Self {
        let edges = || extraction.machines.iter().flat_map(|machine| &machine.edges);
        let warranted: Vec<&Edge> = edges().filter(|edge| edge.is_warranted()).collect();
        let grounded: Vec<&Edge> = edges().filter(|edge| edge.is_warranted() || edge.grounded).collect();
        let required: Vec<_> =
            labels.references().filter(|(machine, reference)| machine.requires(reference)).collect();
        let (by_warrants, by_grounds) = (found(&required, &warranted), found(&required, &grounded));
        let sought = required.iter().enumerate().map(|(at, (_, reference))| Sought {
            id: format!("rfc{} {at} {} {} {}", labels.rfc, reference.from, reference.event, reference.to),
            form: reference.stated.first().map_or(Form::Prose, |stated| stated.form),
            is_warranted: by_warrants[at],
            is_grounded: by_grounds[at],
        });
        let (right, wrong) = judged(labels, warranted.iter());
        let (grounded_right, grounded_wrong) = judged(labels, grounded.iter().filter(|edge| edge.grounded));
        Self { right, wrong, grounded_right, grounded_wrong, sought: sought.collect() }
    }

    fn add(&mut self, other: Self) {
        self.right += other.right;
        self.wrong += other.wrong;
        self.grounded_right += other.grounded_right;
        self.grounded_wrong += other.grounded_wrong;
        self.sought.extend(other.sought);
    }

    fn figures(&self) -> Row {
        let found = self.sought.iter().filter(|sought| sought.is_warranted).count();
        let grounded = self.sought.iter().filter(|sought| sought.is_grounded).count();
        let all_right = self.right + self.grounded_right;
        row(json!({
            "precision": ratio(self.right, self.right + self.wrong), "recall": ratio(found, self.sought.len()),
            "found": found, "required": self.sought.len(), "false": self.wrong,
            "grounded_precision": ratio(all_right, all_right + self.wrong + self.grounded_wrong),
            "grounded_recall": ratio(grounded, self.sought.len()),
        }))
    }

    fn forms(&self) -> Vec<Row> {
        let mut by_form: BTreeMap<Form, Vec<bool>> = BTreeMap::new();
        self.sought
            .iter()
            .for_each(|sought| by_form.entry(sought.form).or_default().push(sought.is_warranted));
        let figures = |(form, found): (&Form, &Vec<bool>)| {
            let recall = ratio(found.iter().filter(|&&is_found| is_found).count(), found.len());
            row(json!({"form": form, "recall": recall, "required": found.len()}))
        };
        by_form.iter().map(figures).collect()
    }
}

/// Stored extractions, each with the labels of its RFC.
fn stored(path: &Path, mut labels: Vec<Labels>) -> Result<Vec<(Labels, Extraction)>, Error> {
    let unusable = |problem: String| {
        Error::input(
            path.display(),
            problem,
            "give the JSON of `laser extract`, once for each RFC, and its --labels",
        )
    };
    let (text, mut pairs) = (files::read_text(path)?, Vec::new());
    for extraction in serde_json::Deserializer::from_str(&text).into_iter::<Extraction>() {
        let extraction = extraction.map_err(|error| unusable(error.to_string()))?;
        let name = &extraction.provenance.document;
        let at = labels.iter().position(|labels| format!("rfc{}", labels.rfc) == *name);
        pairs.push((
            labels.remove(at.ok_or_else(|| unusable(format!("{name} has no labels, or comes twice")))?),
            extraction,
        ));
    }
    if pairs.is_empty() { Err(unusable("it is empty".into())) } else { Ok(pairs) }
}

pub fn run(bench: &Bench) -> Result<Report, Error> {
    let labels = labels::load(bench.material.labels.as_deref())?;
    let extract = |labels: Labels| {
        let extraction = bench.engine.extract(&bench.material.open(&labels.rfc.to_string())?)?;
        Ok((labels, extraction))
    };
    let pairs = match &bench.material.predictions {
        Some(path) => bench.material.sample(stored(path, labels)?),
        None => bench.material.sample(labels).into_iter().map(extract).collect::<Result<_, Error>>()?,
    };
    let (mut rows, mut all) = (Vec::new(), Tally::default());
    for (labels, extraction) in pairs {
        let tally = Tally::of(&labels, &extraction);
        rows.push(row(json!({"rfc": labels.rfc.to_string()})).into_iter().chain(tally.figures()).collect());
        all.add(tally);
    }
    let item = |sought: &Sought| Item::new(sought.id.clone(), [("found", indicator(sought.is_warranted))]);
    Ok(Report {
        headline: all.figures(),
        tables: vec![("documents", rows), ("forms", all.forms())],
        notes: vec![
            "The references that come with laser are model-labelled, and it was developed on their RFCs."
                .into(),
        ],
        plotted: &["precision", "recall"],
        items: all.sought.iter().map(item).collect(),
        ..Report::default()
    })
}
