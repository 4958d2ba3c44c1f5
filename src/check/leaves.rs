//! Evidence as it is stored: leaves with their bytes, and the certificate around them.

use super::case::{Case, Evidence, Part, Witness};
use crate::graph::bundle::{Bundle, Defeater};

use crate::layout::Text;
use crate::rule::{
    Authority, CERTIFICATE_FORMAT, Certificate, Leaf, LedgerEntry, Lines, Role, Span, Tokens, count_tokens,
    sha256,
};

/// A long correction is named by its first words; the ledger's digest covers all of it.
const EXCERPT_WORDS: usize = 48;

/// The SHA-256 of the bundle's errata that a ledger rules on.
pub fn errata_digest(bundle: &Bundle, ledger: &[LedgerEntry]) -> String {
    let ruled = bundle
        .defeaters
        .iter()
        .filter(|defeater| ledger.binary_search_by_key(&defeater.authority, |entry| entry.defeater).is_ok());
    sha256(
        ruled
            .filter(|defeater| defeater.erratum.is_some())
            .map(|defeater| defeater.digest.as_str())
            .collect::<String>()
            .as_bytes(),
    )
}

fn excerpt(text: &str) -> String {
    text.split_whitespace().take(EXCERPT_WORDS).collect::<Vec<_>>().join(" ")
}

fn leaf_in(text: &Text, role: Role, spans: &[Span], words: String, version: Option<Authority>) -> Leaf {
    let lines = Span::hull(spans.iter().copied()).map_or(Lines::new(1, 1), |hull| text.lines(hull));
    Leaf {
        role,
        document: text.document.name.clone(),
        lines,
        bytes: spans.iter().flat_map(|&span| text.bytes(span)).collect(),
        text: words,
        version,
    }
}

impl Case<'_> {
    /// The place and the new words of the defeater's edit that is nearest to the case.
    fn nearest_edit<'d>(&self, defeater: &'d Defeater) -> (Option<Span>, &'d str) {
        let here = self.graph.version.to_published(self.span());
        let edit = defeater.edits.iter().flatten().min_by_key(|edit| edit.span.distance(here));
        let place = edit
            .map(|edit| edit.span)
            .or_else(|| defeater.spans.iter().copied().min_by_key(|span| span.distance(here)));
        (place, edit.map_or("", |edit| &edit.text))
    }

    /// The words of a witness.
    pub fn words(&self, witness: Witness) -> String {
        match witness {
            Witness::Atom(id) => {
                let atom = self.graph.atom(id);
                atom.foreign.as_ref().map_or(self.graph.view(), |text| &text.view).words(&atom.spans)
            }
            Witness::Passage(span) => self.graph.view().words(&[span]),
            Witness::Defeater(index, part) => {
                let defeater = &self.checker.bundle.defeaters[index];
                let (place, new) = self.nearest_edit(defeater);
                match (part, &defeater.erratum) {
                    (Part::Stale, _) => {
                        excerpt(place.map_or("", |span| span.of(&self.checker.bundle.text().view.body)))
                    }
                    (Part::Correction, _) => excerpt(new),
                    (Part::Authority, Some((erratum, _))) => {
                        format!("{} is {}", defeater.authority, erratum.status)
                    }
                    (Part::Authority, None) => format!("{} is a later version", defeater.authority),
                }
            }
        }
    }

    pub fn cost(&self, witness: Witness) -> Tokens {
        let count = || count_tokens(&self.words(witness));
        if let Witness::Atom(id) = witness { *self.graph.atom(id).tokens.get_or_init(count) } else { count() }
    }

    pub fn leaf(&self, witness: Witness) -> Leaf {
        let words = self.words(witness);
        let located = |role: Role, spans: &[Span], words: String| {
            let places: Vec<_> = spans.iter().map(|&span| self.graph.version.locate(span)).collect();
            let text = places.first().map_or(self.checker.bundle.text(), |place| place.text);
            let spans: Vec<Span> = places
                .iter()
                .filter(|place| std::sync::Arc::ptr_eq(place.text, text))
                .map(|place| place.span)
                .collect();
            leaf_in(text, role, &spans, words, places.iter().find_map(|place| place.by))
        };
        match witness {
            Witness::Atom(id) => match self.graph.atom(id) {
                atom @ crate::graph::tree::Atom { foreign: Some(text), .. } => {
                    leaf_in(text, atom.role(), &atom.spans, words, None)
                }
                atom => located(atom.role(), &atom.spans, words),
            },
            Witness::Passage(span) => located(Role::Passage, &[span], words),
            Witness::Defeater(index, part) => {
                let defeater = &self.checker.bundle.defeaters[index];
                let role = [Role::Stale, Role::Correction, Role::Authority][part as usize];
                let leaf = leaf_in(
                    self.checker.bundle.text(),
                    role,
                    self.nearest_edit(defeater).0.as_slice(),
                    words,
                    Some(defeater.authority),
                );
                Leaf { bytes: if part == Part::Stale { leaf.bytes } else { Vec::new() }, ..leaf }
            }
        }
    }

    /// The evidence as a certificate. Only a [`super::Warrant`] says that it closes.
    pub fn certificate(&self, evidence: &Evidence) -> Certificate {
        let bundle = self.checker.bundle;
        let mut leaves: Vec<Leaf> = evidence.iter().map(|&witness| self.leaf(witness)).collect();
        leaves.sort_by_key(|leaf| {
            (
                leaf.role >= Role::Stale,
                leaf.lines,
                leaf.bytes.first().copied().filter(|_| leaf.role < Role::Stale),
                leaf.role,
            )
        });
        Certificate {
            format: CERTIFICATE_FORMAT,
            hypothesis: self.stated.clone(),
            occurrence: self.occurrence(),
            applicability: bundle.applicability,
            documents: bundle.digests(),
            errata_sha256: errata_digest(bundle, &self.ledger),
            leaves,
            tokens: evidence.iter().map(|&witness| self.cost(witness)).sum(),
            ledger: self.ledger.clone(),
        }
    }

    pub fn ledger(&self) -> &[LedgerEntry] {
        &self.ledger
    }

    pub fn defeaters(&self) -> &[Defeater] {
        &self.checker.bundle.defeaters
    }
}
