//! An answer as a compiler shows a diagnostic: source lines with the witnesses underlined, then the ledger.

use super::changes::nearest_notes;
use super::layout::{WIDTH, wrapped};
use super::table::SUPPLIED_STATES;
use super::{clipped, printable};
use crate::rule::{
    Certificate, Document, Edge, Hypothesis, Leaf, Link, Obligation, Open, Role, Ruling, Verdict,
};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::collections::BTreeMap;

/// The documents that leaves may lie in.
pub type Documents<'d> = &'d [&'d Document];

/// The ranges of a document's decoded text that a leaf covers.
pub fn ranges(document: &Document, leaf: &Leaf) -> Vec<std::ops::Range<usize>> {
    leaf.bytes.iter().map(|bytes| document.text_offset(bytes.0)..document.text_offset(bytes.1)).collect()
}

fn evidence(certificate: &Certificate, title: Group<'static>, documents: Documents) -> String {
    let mut group = title;
    for document in documents {
        let leaves = certificate
            .leaves
            .iter()
            .filter(|leaf| leaf.document == document.name && leaf.role != Role::Stale);
        let mut marks = Vec::new();
        for leaf in leaves {
            let role = match leaf.link.filter(|link| *link != Link::Sentence) {
                Some(link) => format!("{} ({link})", leaf.role),
                None => leaf.role.to_string(),
            };
            let label = leaf
                .version
                .map_or(role.clone(), |by| format!("{role}, by {by}: \"{}\"", clipped(&leaf.text, 40)));
            let ranges = ranges(document, leaf);
            let count = ranges.len();
            let kind = if matches!(
                leaf.role,
                Role::Source | Role::Trigger | Role::Guard | Role::Target | Role::Passage
            ) {
                AnnotationKind::Primary
            } else {
                AnnotationKind::Context
            };
            marks.extend(
                ranges
                    .into_iter()
                    .enumerate()
                    .map(|(at, range)| kind.span(range).label((at + 1 == count).then(|| label.clone()))),
            );
        }
        if !marks.is_empty() {
            // Byte for byte the same length, so that the ranges still hold.
            let source: String = document
                .text
                .chars()
                .flat_map(|c| {
                    std::iter::repeat_n(
                        if c.is_control() && !"\n\t".contains(c) { ' ' } else { c },
                        if c.is_control() { c.len_utf8() } else { 1 },
                    )
                })
                .collect();
            group = group.element(
                Snippet::source(source).path(printable(&document.name)).fold(true).annotations(marks),
            );
        }
    }
    Renderer::styled().term_width(WIDTH).render(&[group]) + "\n"
}

fn ledger(certificate: &Certificate) -> String {
    let mut by_ruling: BTreeMap<(bool, String), Vec<String>> = BTreeMap::new();
    for entry in &certificate.ledger {
        let routine = matches!(
            entry.ruling,
            Ruling::Rejected | Ruling::Elsewhere | Ruling::Nowhere | Ruling::NotExamined
        );
        by_ruling.entry((routine, entry.ruling.to_string())).or_default().push(entry.defeater.to_string());
    }
    let line = |((_, ruling), names): ((bool, String), Vec<String>)| {
        wrapped(
            "  = ledger: ",
            &format!("{ruling}: {}", names.join(", ").replace(", erratum", ",").replace(", RFC", ",")),
        )
    };
    let size =
        format!("  = evidence: {} leaves, {} tokens\n", certificate.leaves.len(), certificate.tokens.0);
    by_ruling.into_iter().map(line).chain([size]).collect()
}

pub fn render(claim: &Hypothesis, edge: &Edge, documents: Documents) -> String {
    let (level, name) = match edge.verdict {
        Verdict::Warranted => (Level::NOTE, "warranted"),
        Verdict::Refuted => (Level::ERROR, "refuted"),
        Verdict::Unknown if edge.conflict => (Level::ERROR, "unknown, CONFLICT"),
        Verdict::Unknown if edge.assumed => (Level::WARNING, "unknown, assumed"),
        Verdict::Unknown if edge.grounded => (Level::WARNING, "unknown, grounded"),
        Verdict::Unknown => (Level::WARNING, "unknown"),
    };
    let title = |level: Level<'static>, name: &'static str, text: String| {
        Group::with_title(level.with_name(name).primary_title(clipped(&text, 400)))
    };
    let mut out = match &edge.certificate {
        Some(certificate) => evidence(certificate, title(level, name, claim.to_string()), documents),
        None => Renderer::styled().render(&[title(level, name, claim.to_string())]) + "\n",
    };
    if let Some(certificate) = &edge.certificate {
        let is_stale = certificate.ledger.iter().any(|entry| entry.ruling == Ruling::Defeats);
        // Where the text does not give a state or the event, the certificate has the claim's own words for it.
        let lacks_slot = |open: &Open| {
            matches!(open.obligation, Obligation::Source | Obligation::Event | Obligation::Target)
        };
        if let Some(stated) =
            certificate.hypothesis.transition().filter(|_| !edge.open.iter().any(lacks_slot))
        {
            let outputs = if stated.outputs.is_empty() {
                String::new()
            } else {
                format!(" / {}", stated.outputs.join(", "))
            };
            out += &wrapped(
                if is_stale { "  = as published: " } else { "  = the text: " },
                &format!("{stated}{outputs}"),
            );
        }
        let part = |role: Role| certificate.leaves.iter().filter(move |leaf| leaf.role == role);
        for (old, new) in part(Role::Stale).zip(part(Role::Correction)) {
            out += &wrapped(
                "  = edit: ",
                &format!(
                    "{} puts \"{}\" for \"{}\"",
                    old.version.map_or(String::new(), |by| by.to_string()),
                    new.text,
                    old.text
                ),
            );
        }
        out += &ledger(certificate);
    }
    out.extend(edge.states_supplied.then(|| wrapped("  = note: ", SUPPLIED_STATES)));
    out.extend(edge.corrected.iter().map(|text| wrapped("  = now reads: ", text)));
    if let Some(rival) = &edge.rival {
        out += &evidence(rival, title(Level::INFO, "but also", rival.hypothesis.to_string()), documents);
    }
    out.extend(edge.open.iter().map(|open| wrapped("  = open: ", &open.to_string())));
    out.extend(edge.nearest.iter().flat_map(|nearest| nearest_notes(nearest)).map(|note| note.wrapped()));
    out.extend(edge.open.first().map(|open| wrapped("  = help: ", &open.remedy())));
    out
}
