//! The finite actions of a search at one clause: the words that the kernel says are owed, and those that the
//! graph has beside them.

use super::preview::preview;
use crate::check::{Ruled, Witness};
use crate::grammar::matcher::bare_words;
use crate::graph::Graph;
use crate::policy::{ActionKind, Projection};
use crate::rule::{Link, Obligation, Role, Span};

#[derive(Clone, Debug)]
pub struct Action {
    pub evidence: Vec<Witness>,
    pub projection: Projection,
}

/// The share of the claimed slot's words that some evidence holds, less a little for each word besides.
fn coverage(case: &Ruled, target: Obligation, text: &str) -> f64 {
    let slot = match (case.stated.transition(), target) {
        (Some(claim), Obligation::Source) => &claim.from,
        (Some(claim), Obligation::Event) => &claim.event,
        (Some(claim), Obligation::Target) => &claim.to,
        _ => return 1.0,
    };
    let held = bare_words(slot)
        .filter(|word| bare_words(text).any(|other| other.eq_ignore_ascii_case(word)))
        .count();
    held as f64 / bare_words(slot).count().max(1) as f64
        * (1.0 - 0.001 * bare_words(text).count().min(100) as f64)
}

fn action(case: &Ruled, evidence: Vec<Witness>, target: Obligation) -> Action {
    let text = evidence.iter().map(|witness| case.words(witness)).collect::<Vec<_>>().join(" / ");
    let line = |span: &Span| case.edition.view().line_at(span.start);
    let projection = Projection {
        kind: if evidence.len() > 1 { ActionKind::Path } else { ActionKind::Atomic },
        target,
        coverage: coverage(case, target, &text),
        distance: evidence
            .iter()
            .filter_map(|witness| witness.spans().first())
            .map(|span| line(span).abs_diff(line(&case.span())))
            .max()
            .unwrap_or(0),
        cost: evidence.iter().map(|witness| case.cost(witness)).sum(),
        size: evidence.len(),
        preview: preview(text, &case.stated),
    };
    Action { evidence, projection }
}

/// TypedActions(G, h), once the clause is chosen. They are offered in the order of the text.
pub fn actions(case: &Ruled, graph: &Graph) -> Vec<Action> {
    let mut offered: Vec<(Vec<Witness>, Obligation)> = Vec::new();
    for (obligation, witnesses) in case.owed() {
        offered.extend(witnesses.iter().map(|witness| (vec![witness.clone()], obligation)));
        offered.push((witnesses.to_vec(), obligation));
        // The guards, or the effects, of one clause are owed together.
        offered.push((
            case.owed().filter(|owed| owed.0 == obligation).flat_map(|owed| owed.1).cloned().collect(),
            obligation,
        ));
        // A trigger refers to the definitions of all its events, and only one is the claim's.
        if let Some(trigger @ Witness::Words(cited)) =
            witnesses.first().filter(|_| obligation == Obligation::Event)
            && std::ptr::eq(case.edition, &*graph.edition)
        {
            for definition in cited
                .spans
                .first()
                .into_iter()
                .flat_map(|&span| graph.definitions(span))
                .filter(|atom| atom.role() == Role::Catalog)
            {
                let definition = Witness::Words(definition.citation().by(Link::Reference));
                offered.extend([
                    (vec![definition.clone()], obligation),
                    (vec![trigger.clone(), definition], obligation),
                ]);
            }
        }
    }
    offered
        .sort_by(|a, b| a.0.last().map(Witness::spans).cmp(&b.0.last().map(Witness::spans)).then(a.cmp(b)));
    offered.dedup();
    offered.into_iter().map(|(evidence, target)| action(case, evidence, target)).collect()
}
