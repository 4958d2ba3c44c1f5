//! The scores of one family, and their aggregates. `docs/evaluation.md` defines each.

use super::families::{Family, GoldEdge};
use super::report::{Row, row};
use super::{f1, indicator, mean, ratio};
use crate::grammar::states::state_key;
use crate::model::run::Item;
use crate::pipeline::marked::Marked;
use crate::read::routes::Library;
use crate::rule::{Edge, Role, Verdict};
use std::collections::BTreeSet;

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Whether a label names a gold event: exactly if it is a defined name, and otherwise by holding its
/// last word, which leaves out a protocol's prefix.
fn names(label: &str, gold: &str, defined: &BTreeSet<&String>) -> bool {
    let is_defined = defined.iter().any(|name| name.eq_ignore_ascii_case(label));
    if is_defined {
        label.eq_ignore_ascii_case(gold)
    } else {
        words(gold).last().is_some_and(|word| words(label).contains(word))
    }
}

/// The chunks of an edge's leaves, in the order target, source, trigger, definition.
fn evidence(library: &Library, edge: &Edge) -> Vec<usize> {
    let text = &library.graph.edition.version.published;
    let leaves = |role: Role| {
        edge.certificate
            .iter()
            .flat_map(|certificate| &certificate.leaves)
            .filter(move |leaf| leaf.role == role)
    };
    let ordered =
        [Role::Target, Role::Source, Role::Trigger, Role::Guard, Role::Catalog].into_iter().flat_map(leaves);
    ordered
        .filter_map(|leaf| text.span_of(leaf.lines))
        .flat_map(|span| library.chunks.covering(span))
        .collect()
}

pub fn score(
    id: &str,
    family: &Family,
    marked: &Marked,
    library: &Library,
    defined: &BTreeSet<&String>,
) -> Item {
    let warranted: Vec<&Edge> = marked.edges.iter().filter(|edge| edge.is_warranted()).collect();
    let triple = |edge: &&Edge| {
        [state_key(&edge.transition.from), edge.transition.event.clone(), state_key(&edge.transition.to)]
    };
    let predicted: BTreeSet<GoldEdge> = warranted.iter().map(triple).collect();
    let is = |edge: &GoldEdge, gold: &GoldEdge| {
        edge[0] == state_key(&gold[0]) && edge[2] == state_key(&gold[2]) && names(&edge[1], &gold[1], defined)
    };
    let mut unmatched: Vec<&GoldEdge> = family.edges.iter().collect();
    let right = predicted
        .iter()
        .filter_map(|edge| Some(unmatched.swap_remove(unmatched.iter().position(|gold| is(edge, gold))?)))
        .count();
    let exact = right == predicted.len() && right == family.edges.len();
    let gold: BTreeSet<usize> =
        family.evidence.iter().flat_map(|&span| library.chunks.covering(span)).collect();
    let proof: BTreeSet<usize> = warranted.iter().flat_map(|edge| evidence(library, edge)).collect();
    let shared = gold.intersection(&proof).count();
    let mut seen = BTreeSet::new();
    let ranked = marked
        .relied_on
        .iter()
        .copied()
        .chain(warranted.iter().flat_map(|edge| evidence(library, edge)))
        .filter(|chunk| seen.insert(*chunk));
    let discount = |rank: usize| 1.0 / (rank as f64 + 2.0).log2();
    let gain: f64 =
        ranked.enumerate().filter(|(_, chunk)| gold.contains(chunk)).map(|(rank, _)| discount(rank)).sum();
    let certified = warranted
        .iter()
        .filter_map(|edge| edge.certificate.as_ref())
        .map(|certificate| certificate.tokens.0)
        .max()
        .unwrap_or(0);
    let shown: usize = marked.shown.iter().map(|&chunk| library.chunks.sizes[chunk].0).sum();
    let scores = [
        ("right", right as f64),
        ("predicted", predicted.len() as f64),
        ("gold", family.edges.len() as f64),
        ("edge_f1", f1(ratio(right, predicted.len()), ratio(right, family.edges.len()))),
        ("exact", indicator(exact)),
        ("evidence_f1", f1(ratio(shared, proof.len()), ratio(shared, gold.len()))),
        ("ndcg", gain.abs() / (0..gold.len().max(1)).map(discount).sum::<f64>()),
        ("joint", indicator(exact && shared == gold.len())),
        ("abstention", indicator(marked.edges.iter().all(|edge| edge.verdict == Verdict::Unknown))),
        ("tokens", certified.max(shown) as f64),
    ];
    let scores = scores
        .into_iter()
        .filter(|_| marked.failure.is_none())
        .map(|(name, value)| (name.into(), value))
        .collect();
    Item { id: id.into(), scores, failed: marked.failure.clone() }
}

/// The aggregate figures. Families whose model call failed are counted, and not scored.
pub fn summary<'i>(items: impl IntoIterator<Item = &'i Item>) -> Row {
    let (scored, failed): (Vec<&Item>, Vec<&Item>) =
        items.into_iter().partition(|item| item.failed.is_none());
    let total = |name: &str| scored.iter().map(|item| item.scores[name]).sum::<f64>() as usize;
    let average = |name: &str| mean(scored.iter().map(|item| item.scores[name]));
    let (right, predicted, gold) = (total("right"), total("predicted"), total("gold"));
    let (precision, recall) = (ratio(right, predicted), ratio(right, gold));
    row(serde_json::json!({
        "families": scored.len(), "failed": failed.len(), "precision": precision, "recall": recall, "edge_f1": f1(precision, recall),
        "macro_f1": average("edge_f1"), "exact": average("exact"), "evidence_f1": average("evidence_f1"), "ndcg": average("ndcg"),
        "joint": average("joint"), "fdr": ratio(predicted - right, predicted), "abstention": average("abstention"),
        "warrants": predicted, "unsafe_warrants": predicted - right, "mean_tokens": average("tokens"),
    }))
}

/// A table's row: a label, and the main figures.
pub fn labelled<'i>(column: &str, label: &str, items: impl IntoIterator<Item = &'i Item>) -> Row {
    const SHOWN: &[&str] = &["families", "precision", "recall", "edge_f1", "exact", "joint", "abstention"];
    let figures = summary(items).into_iter().filter(|(name, _)| SHOWN.contains(&name.as_str()));
    [(column.into(), label.into())].into_iter().chain(figures).collect()
}
