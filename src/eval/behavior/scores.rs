//! The scores of one family. `docs/evaluation.md` defines each.

use super::grading::{self, Count, Graded};
use super::log::Log;
use super::naming::Names;
use super::set::Placed;
use crate::check::Settings;
use crate::eval::{f1, indicator, ratio};
use crate::model::run::Item;
use crate::pipeline::marked::Marked;
use crate::read::model::Trouble;
use crate::read::routes::Library;
use crate::rule::{Edge, Reason, Role, Span, Verdict, count_tokens};
use std::collections::BTreeSet;

pub struct Scorer<'s> {
    pub library: &'s Library<'s>,
    pub names: &'s Names,
    pub settings: Settings,
}

impl Scorer<'_> {
    fn leaves(&self, edge: &Edge, role: Role) -> Vec<Span> {
        let text = self.library.text();
        let leaves = edge.certificate.iter().flat_map(|certificate| &certificate.leaves);
        let own = leaves.filter(|leaf| leaf.role == role && leaf.document == text.document.name);
        own.filter_map(|leaf| text.span_of(leaf.lines)).collect()
    }

    /// The chunks of an edge's leaves, in the order target, source, trigger, guard, definition.
    fn evidence(&self, edge: &Edge) -> Vec<usize> {
        let roles = [Role::Target, Role::Source, Role::Trigger, Role::Guard, Role::Catalog];
        roles.into_iter().flat_map(|role| self.library.covering(&self.leaves(edge, role))).collect()
    }

    /// Whether the paper's checker would accept an edge: its words are in the evidence, its trigger is within the
    /// window of its target, and nothing speaks against it. That checker knows no scopes, so a warrant may fail it.
    fn is_grounded(&self, edge: &Edge) -> bool {
        let [trigger, target] = [Role::Trigger, Role::Target].map(|role| Span::hull(self.leaves(edge, role)));
        let is_in_window = trigger.zip(target).is_none_or(|(trigger, target)| {
            let [back, on] = self.settings.window;
            let (first, second, window) =
                if trigger <= target { (trigger, target, back) } else { (target, trigger, on) };
            let between = Span::new(first.end.min(second.start), second.start);
            count_tokens(&self.library.edition.view().words(&[between])) <= window
        });
        let is_in_evidence = edge.open.iter().all(|open| open.reason != Reason::NotSelected);
        (edge.is_warranted() || edge.grounded) && is_in_evidence && is_in_window
    }

    fn proof_scores(
        &self,
        gold: &[Span],
        warranted: &[&Graded],
        relied_on: &[Span],
        is_exact: bool,
    ) -> Vec<(&'static str, f64)> {
        if gold.is_empty() {
            return vec![("joint", indicator(is_exact))];
        }
        let gold: BTreeSet<usize> = self.library.covering(gold).into_iter().collect();
        let certified: Vec<usize> =
            warranted.iter().flat_map(|graded| self.evidence(&graded.judged.edge)).collect();
        let proof: BTreeSet<usize> = certified.iter().copied().collect();
        let shared = gold.intersection(&proof).count();
        let mut seen = BTreeSet::new();
        let ranked =
            self.library.covering(relied_on).into_iter().chain(certified).filter(|chunk| seen.insert(*chunk));
        let discount = |rank: usize| 1.0 / (rank as f64 + 2.0).log2();
        let gain = ranked
            .enumerate()
            .filter(|(_, chunk)| gold.contains(chunk))
            .fold(0.0, |gain, (rank, _)| gain + discount(rank));
        vec![
            ("evidence_f1", f1(ratio(shared, proof.len()), ratio(shared, gold.len()))),
            ("ndcg", gain / (0..gold.len().max(1)).map(discount).sum::<f64>()),
            ("joint", indicator(is_exact && shared == gold.len())),
        ]
    }

    fn tokens(&self, marked: &Marked, warranted: &[&Graded]) -> usize {
        let certificates = warranted.iter().filter_map(|graded| graded.judged.edge.certificate.as_ref());
        let shown = self
            .library
            .covering(&marked.shown)
            .into_iter()
            .map(|chunk| self.library.chunks.sizes[chunk].0)
            .sum();
        certificates.map(|certificate| certificate.tokens.0).fold(shown, usize::max)
    }

    pub fn score(&self, placed: &Placed, marked: &Marked) -> Item {
        let family = &placed.family;
        let graded: Vec<Graded> =
            marked.judged.iter().map(|judged| grading::grade(self.names, family, judged)).collect();
        let warranted: Vec<&Graded> =
            graded.iter().filter(|graded| graded.judged.edge.is_warranted()).collect();
        let (mut proposals, warrants) =
            (Count::of(family, &graded), Count::of(family, warranted.iter().copied()));
        let grounded =
            Count::of(family, graded.iter().filter(|graded| self.is_grounded(&graded.judged.edge)));
        let is_unusable = matches!(marked.trouble, Some(Trouble::Unusable(_)));
        proposals.wrong += usize::from(is_unusable);
        let abstains =
            !is_unusable && marked.judged.iter().all(|judged| judged.edge.verdict == Verdict::Unknown);
        let counts = [
            ("gold", family.gold.len()),
            ("proposed", proposals.all()),
            ("proposed_right", proposals.right()),
            ("grounded", grounded.all()),
            ("grounded_right", grounded.right()),
            ("predicted", warrants.all()),
            ("right", warrants.right()),
            ("tokens", self.tokens(marked, &warranted)),
        ];
        let shares = [
            ("proposal_f1", proposals.f1()),
            ("edge_f1", warrants.f1()),
            ("exact", indicator(warrants.is_exact())),
            ("abstention", indicator(abstains)),
            ("unusable", indicator(is_unusable)),
        ];
        let proofs = self.proof_scores(&placed.evidence, &warranted, &marked.relied_on, warrants.is_exact());
        let scores = counts.map(|(name, count)| (name, count as f64)).into_iter().chain(shares).chain(proofs);
        let log = Log::new(self.library.text(), placed, marked, &graded, [&proposals, &warrants]);
        let item = match &marked.trouble {
            Some(Trouble::Unanswered(cause)) => {
                Item { failed: Some(cause.clone()), ..Item::new(family.id.clone(), []) }
            }
            _ => Item::new(family.id.clone(), scores),
        };
        Item { log: Some(serde_json::json!(log)), ..item }
    }
}
