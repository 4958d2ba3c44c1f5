//! Evidence as it is stored: leaves with their bytes, and the certificate around them.

use super::case::{Evidence, Part, Ruled, Witness};
use crate::amend::bundle::{Bundle, Defeater};
use crate::rule::{
    Authority, CERTIFICATE_FORMAT, Certificate, Citation, Hypothesis, Leaf, LedgerEntry, Lines, Role, Span,
    Tokens, count_tokens, sha256,
};
use crate::text::Text;
use std::sync::Arc;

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

fn leaf_in(text: &Text, citation: &Citation, words: String, version: Option<Authority>) -> Leaf {
    let lines = Span::hull(citation.spans.iter().copied()).map_or(Lines::new(1, 1), |hull| text.lines(hull));
    let bytes = citation.spans.iter().flat_map(|&span| text.bytes(span)).collect();
    Leaf {
        role: citation.role,
        link: citation.link,
        document: text.document.name.clone(),
        lines,
        bytes,
        text: words,
        version,
    }
}

impl Ruled<'_> {
    fn bundle(&self) -> &Bundle {
        &self.checker.kernel.bundle
    }

    fn cited_text(&self, name: &str) -> &Text {
        self.bundle().texts().find(|text| text.document.name == name).unwrap_or(self.bundle().text())
    }

    /// The place and the new words of the defeater's edit that is nearest to the case.
    fn nearest_edit<'d>(&self, defeater: &'d Defeater) -> (Option<Span>, &'d str) {
        let here = self.edition.version.to_published(self.span());
        let edit = defeater.edits.iter().flatten().min_by_key(|edit| edit.span.distance(here));
        let place = edit
            .map(|edit| edit.span)
            .or_else(|| defeater.spans.iter().copied().min_by_key(|span| span.distance(here)));
        (place, edit.map_or("", |edit| &edit.text))
    }

    /// The words of a witness.
    pub fn words(&self, witness: &Witness) -> String {
        match witness {
            Witness::Words(citation) => self.edition.view().words(&citation.spans),
            Witness::Foreign(name, citation) => self.cited_text(name).view.words(&citation.spans),
            Witness::Defeater(index, part) => {
                let defeater = &self.bundle().defeaters[*index];
                let (place, new) = self.nearest_edit(defeater);
                match (part, &defeater.erratum) {
                    (Part::Stale, _) => {
                        excerpt(place.map_or("", |span| span.of(&self.bundle().text().view.body)))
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

    pub fn cost(&self, witness: &Witness) -> Tokens {
        let (words, costs) = (self.words(witness), &self.checker.kernel.costs);
        let mut costs = costs.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        *costs.entry(words).or_insert_with_key(|words| count_tokens(words))
    }

    pub(super) fn leaf(&self, witness: &Witness) -> Leaf {
        let words = self.words(witness);
        match witness {
            Witness::Foreign(name, citation) => leaf_in(self.cited_text(name), citation, words, None),
            Witness::Words(citation) => {
                let places: Vec<_> =
                    citation.spans.iter().map(|&span| self.edition.version.locate(span)).collect();
                let text = places.first().map_or(self.bundle().text(), |place| place.text);
                let spans = places
                    .iter()
                    .filter(|place| Arc::ptr_eq(place.text, text))
                    .map(|place| place.span)
                    .collect();
                leaf_in(
                    text,
                    &Citation { spans, ..citation.clone() },
                    words,
                    places.iter().find_map(|place| place.by),
                )
            }
            Witness::Defeater(index, part) => {
                let defeater = &self.bundle().defeaters[*index];
                let role = [Role::Stale, Role::Correction, Role::Authority][*part as usize];
                let citation = Citation::new(role, self.nearest_edit(defeater).0.into_iter().collect());
                let leaf = leaf_in(self.bundle().text(), &citation, words, Some(defeater.authority));
                Leaf { bytes: if *part == Part::Stale { leaf.bytes } else { Vec::new() }, ..leaf }
            }
        }
    }

    /// The evidence as a certificate. Only a verdict says that it closes.
    pub fn certificate(&self, evidence: &Evidence) -> Certificate {
        let mut leaves: Vec<Leaf> = evidence.iter().map(|witness| self.leaf(witness)).collect();
        leaves.sort_by_key(|leaf| {
            (
                leaf.role.is_amendment(),
                leaf.lines,
                leaf.bytes.first().copied().filter(|_| !leaf.role.is_amendment()),
                leaf.role,
            )
        });
        Certificate {
            format: CERTIFICATE_FORMAT,
            hypothesis: self.stated.clone(),
            states_supplied: matches!(self.stated, Hypothesis::Behaviour(_)),
            occurrence: self.occurrence(),
            applicability: self.bundle().applicability,
            documents: self.bundle().digests(),
            errata_sha256: self
                .checker
                .kernel
                .errata_digest
                .get_or_init(|| errata_digest(self.bundle(), &self.ledger))
                .clone(),
            leaves,
            tokens: evidence.iter().map(|witness| self.cost(witness)).sum(),
            ledger: self.ledger.clone(),
        }
    }
}
