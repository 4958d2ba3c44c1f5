//! The aggregates of the families' scores. `docs/evaluation.md` defines each.

use crate::eval::report::{Row, row};
use crate::eval::{f1, mean, ratio};
use crate::model::run::Item;

/// Families whose call got no answer are counted, and not scored.
pub fn summary<'i>(items: impl IntoIterator<Item = &'i Item>) -> Row {
    let (scored, failed): (Vec<&Item>, Vec<&Item>) =
        items.into_iter().partition(|item| item.failed.is_none());
    let values =
        |name: &str| scored.iter().filter_map(|item| item.scores.get(name).copied()).collect::<Vec<f64>>();
    let total = |name: &str| values(name).iter().sum::<f64>() as usize;
    let average = |name: &str| mean(values(name));
    let if_scored = |name: &str| Some(values(name)).filter(|values| !values.is_empty()).map(mean);
    let (gold, proposed, predicted) = (total("gold"), total("proposed"), total("predicted"));
    let pooled_f1 = |right: &str, all: usize| f1(ratio(total(right), all), ratio(total(right), gold));
    let (right, proposed_right) = (total("right"), total("proposed_right"));
    row(serde_json::json!({
        "families": scored.len(), "failed": failed.len(), "unusable": total("unusable"),
        "proposals": proposed, "proposal_precision": ratio(proposed_right, proposed), "proposal_recall": ratio(proposed_right, gold),
        "proposal_f1": pooled_f1("proposed_right", proposed), "rejected": ratio(proposed.saturating_sub(predicted), proposed),
        "grounded": ratio(total("grounded"), proposed), "grounded_f1": pooled_f1("grounded_right", total("grounded")),
        "right_warranted": ratio(right, proposed_right),
        "precision": ratio(right, predicted), "recall": ratio(right, gold), "edge_f1": pooled_f1("right", predicted),
        "macro_f1": average("edge_f1"), "exact": average("exact"), "evidence_f1": if_scored("evidence_f1"), "ndcg": if_scored("ndcg"),
        "joint": average("joint"), "fdr": ratio(predicted - right, predicted), "abstention": average("abstention"),
        "warrants": predicted, "unsafe_warrants": predicted - right, "mean_tokens": average("tokens"),
    }))
}

/// Some of the summary's figures, in the order given.
pub fn chosen<'i>(names: &[&str], items: impl IntoIterator<Item = &'i Item>) -> Row {
    let summary = summary(items);
    names.iter().map(|&name| (name.to_owned(), summary[name].clone())).collect()
}

/// A table's row: a label, and the main figures.
pub fn labelled<'i>(column: &str, label: &str, items: impl IntoIterator<Item = &'i Item>) -> Row {
    const SHOWN: &[&str] =
        &["families", "proposal_f1", "precision", "recall", "edge_f1", "exact", "joint", "abstention"];
    [(column.into(), label.into())].into_iter().chain(chosen(SHOWN, items)).collect()
}
