//! BehaviorCheck: at each marked occurrence, what is proposed and what is warranted, against the gold edges.

pub mod family;
pub mod files;
mod grading;
pub mod log;
pub mod log_view;
pub mod metrics;
mod naming;
mod references;
pub mod rfcnlp;
mod scores;
pub mod set;
pub mod sweeps;

use super::report::{Report, Row, row};
use super::{Bench, datasets};
use crate::Error;
use crate::model::run::Item;
use family::Family;
use serde_json::json;
use set::{Scored, Set};
use std::collections::{BTreeMap, BTreeSet};

const REBUILT: &str = "The families are rebuilt from RFCNLP's annotations (Pacheco et al., 2022), and are not the paper's. The symbolic reader was developed on these RFCs.";

fn slices(scored: &Scored, disputed: &BTreeMap<String, String>) -> Vec<Row> {
    let slice = |label: &str, holds: &dyn Fn(&Family) -> bool| {
        metrics::labelled(
            "slice",
            label,
            scored.iter().filter(|(family, _)| holds(family)).map(|(_, item)| item),
        )
    };
    let mut slices = vec![slice("all", &|_| true)];
    if !disputed.is_empty() {
        slices.push(slice("without disputed", &|family| !disputed.contains_key(&family.id)));
    }
    slices.extend([slice("local", &|family| !family.remote), slice("remote", &|family| family.remote)]);
    let protocols: BTreeSet<&String> =
        scored.iter().filter_map(|(family, _)| family.protocol.as_ref()).collect();
    slices.extend(
        protocols.into_iter().map(|name| slice(name, &|family| family.protocol.as_ref() == Some(name))),
    );
    slices
}

fn not_exact(set: &Set, scored: &Scored) -> Vec<Row> {
    let documents = set.documents.iter().flat_map(|document| {
        std::iter::repeat_n(&document.specification.provenance.document, document.families.len())
    });
    let missed = scored.iter().zip(documents).filter(|((_, item), _)| item.scores.get("exact") == Some(&0.0));
    missed
        .map(|((family, item), document)| {
            let gold: Vec<String> = family.gold.iter().map(|gold| format!("{} > {} > {}", gold.from, gold.event, gold.to)).collect();
            let [right, of] = ["right", "predicted"].map(|name| item.scores[name] as usize);
            row(json!({"family": item.id, "at": format!("{document}:{}", family.lines), "right": right, "of": of, "gold": gold.join("; ")}))
        })
        .collect()
}

pub fn run(bench: &Bench) -> Result<Report, Error> {
    let set = Set::load(&bench.material)?;
    let (mut notes, mut disputed) = (Vec::new(), BTreeMap::new());
    if bench.material.families.is_none() {
        notes.push(REBUILT.into());
        disputed = datasets::protocols()?.disputed;
    }
    if set.unpredicted() > 0 {
        tracing::warn!(
            "the predictions have no line for {} families, which count as abstentions",
            set.unpredicted()
        );
    }
    let scored = set.scored(bench.engine)?;
    let disputes = disputed.iter().map(|(id, why)| row(json!({"family": id, "why": why}))).collect();
    let tables = vec![
        ("slices", slices(&scored, &disputed)),
        ("audit", set.audit.clone()),
        ("disputed", disputes),
        ("not_exact", not_exact(&set, &scored)),
    ];
    let items: Vec<Item> = scored.into_iter().map(|(_, item)| item).collect();
    let mut headline = metrics::summary(&items);
    headline.insert("model_calls".into(), bench.session.map_or(0, |session| session.usage().calls).into());
    Ok(Report {
        headline,
        tables,
        notes,
        plotted: &["proposal_f1", "edge_f1", "joint"],
        items,
        ..Report::default()
    })
}
