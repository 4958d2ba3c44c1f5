//! What a machine may be missing: the passages that look like transitions, and gave no edge.

use super::clause::Clause;
use crate::amend::Edition;
use crate::grammar::moves::Outcome;
use crate::rule::{Form, Reason, Span};
use rustc_hash::FxHashSet;

/// A passage that looks like a transition, and why it is none.
pub struct Unread {
    pub span: Span,
    pub form: Form,
    pub why: String,
}

impl Clause {
    /// Why it gives no edge. `None` if it does not look like one either: it is a prohibition, or a mere stay.
    fn lack(&self, edition: &Edition) -> Option<String> {
        let has_source = self.sources.iter().any(|source| source.value.states.is_some());
        if *self.outcome() == Outcome::Unmoved || self.outcome().names().is_empty() && !has_source {
            return None;
        }
        match self.doubts.iter().min_by_key(|doubt| !doubt.denies()) {
            Some(doubt) if doubt.reason == Reason::Negated => None,
            Some(doubt) if doubt.denies() || has_source => Some(format!(
                "{} (line {})",
                doubt.reason,
                edition.occurrence(doubt.span, None).lines.first()
            )),
            _ if !has_source => Some("no source state governs it".into()),
            _ if self.eligible().next().is_none() => Some("no event governs it".into()),
            _ => Some("it belongs to no machine".into()),
        }
    }
}

impl super::Kernel {
    /// The passages of the text in force that look like transitions, but for the clauses that gave an edge.
    pub fn unread(&self, used: &FxHashSet<usize>) -> Vec<Unread> {
        let clauses = self.clauses(super::Era::Current);
        let unused = clauses.all.iter().enumerate().filter(|(index, _)| !used.contains(index));
        let lacking = unused.filter_map(|(_, clause)| {
            Some(Unread { span: clause.extent, form: clause.form, why: clause.lack(&clauses.edition)? })
        });
        let cells = clauses.survey().tables.iter().flat_map(|table| &table.unread);
        let cells = cells.map(|&span| Unread {
            span,
            form: Form::Table,
            why: "no next state could be read in it".into(),
        });
        let drawings = clauses.survey().illegible.iter().map(|(span, why)| Unread {
            span: *span,
            form: Form::Diagram,
            why: why.to_string(),
        });
        let partial =
            clauses.survey().figures.iter().filter(|figure| figure.strays > 0).map(|figure| Unread {
                span: figure.span,
                form: Form::Diagram,
                why: format!(
                    "{} of the diagram's labels and arrowheads belong to no arrow that was read",
                    figure.strays
                ),
            });
        lacking.chain(cells).chain(drawings).chain(partial).collect()
    }

    /// The tables, figures and sentences of the text in force in which it finds a move.
    pub fn passages_read(&self) -> impl Iterator<Item = Span> {
        let clauses = self.clauses(super::Era::Current);
        let moves = clauses.all.iter().filter(|clause| *clause.outcome() != Outcome::Unmoved);
        moves.map(|clause| clause.extent)
    }
}
