//! What a machine may be missing: the passages that look like transitions, and gave no edge.

use super::clause::Clause;
use super::clauses::Clauses;
use crate::amend::Edition;
use crate::grammar::event::{Event, Naming};
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::{BEFORE_FURTHER_GOAL, TO};
use crate::grammar::states::States;
use crate::grammar::{Phrase, Survey};
use crate::rule::{Form, Reason, Span, limits};
use crate::text::tokens;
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
        let has_source = self.has_source();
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

/// Whether an event still holds an "or", so that one edge stands for what may be several.
fn is_unparted(event: &Event) -> bool {
    event.naming == Naming::Words && tokens::of(&event.label).has("or")
}

/// Whether a sentence leads to a state that none of its clauses names.
fn has_further_goal(survey: &Survey, clauses: &[&Clause]) -> bool {
    let words = survey.view.tokens(&[clauses[0].extent]);
    let is_read = |name: Span| {
        clauses.iter().any(|clause| {
            let sources = clause.sources.iter().map(|source| &source.value.words);
            sources.chain([&clause.target.value.words]).any(|words| words.meets(&[name]))
        })
    };
    (1..words.len()).filter(|&at| words.before(at, TO) && words.before(at - 1, BEFORE_FURTHER_GOAL)).any(
        |at| survey.vocabulary.mention(&words, at).is_some_and(|found| !is_read(words[at..found.end].hull())),
    )
}

/// The clauses that gave an edge, and plainly say more than it does.
fn partly_read(clauses: &Clauses, used: &FxHashSet<usize>) -> Vec<Unread> {
    let read: Vec<&Clause> =
        (0..clauses.all.len()).filter(|at| used.contains(at)).map(|at| &clauses.all[at]).collect();
    let lack = |sentence: &[&Clause]| {
        let clause = sentence[0];
        let events = |clause: &Clause| clause.eligible_events().any(is_unparted);
        let why = if clause.form == Form::Prose && has_further_goal(clauses.survey(), sentence) {
            "it leads to a further state in words that were not understood"
        } else if sentence.iter().any(|clause| events(clause)) {
            "its event has alternatives that could not be told apart"
        } else {
            return None;
        };
        Some(Unread { span: clause.extent, form: clause.form, why: why.into() })
    };
    read.chunk_by(|one, other| one.extent == other.extent).filter_map(lack).collect()
}

/// The limit that keeps a clause from giving all of its edges.
fn limit_passed(survey: &Survey, clause: &Clause) -> Option<Reason> {
    let events = || clause.eligible_events();
    let unresolved = events().filter_map(|event| match &event.naming {
        Naming::Unresolved(reason) => Some(reason),
        _ => None,
    });
    let mut reasons = clause.doubts.iter().map(|doubt| &doubt.reason).chain(unresolved);
    if let Some(reason) = reasons.find(|reason| matches!(reason, Reason::PastLimit { .. })) {
        return Some(reason.clone());
    }
    // A reader tries "any state" with every state of the document.
    let count = |states: &States| match states {
        States::Named(names) => names.len(),
        _ => survey.vocabulary.len(),
    };
    let sources: usize =
        clause.sources.iter().filter_map(|source| source.value.states.as_ref()).map(count).sum();
    (sources * events().count() > limits::CLAUSE_EDGES)
        .then(|| Reason::PastLimit { limit: format!("{} edges from one clause", limits::CLAUSE_EDGES) })
}

/// The passages that a limit left unread, in whole or in part.
fn past_limits(clauses: &Clauses) -> impl Iterator<Item = Unread> {
    let sentences = clauses.overlong.iter().map(|&span| Unread {
        span,
        form: Form::Prose,
        why: format!("it is past the limit of {} tokens in a sentence", limits::SENTENCE_TOKENS),
    });
    sentences.chain(clauses.all.iter().filter_map(|clause| {
        let why = limit_passed(clauses.survey(), clause)?.to_string();
        Some(Unread { span: clause.extent, form: clause.form, why })
    }))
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
        past_limits(clauses)
            .chain(lacking)
            .chain(cells)
            .chain(drawings)
            .chain(partial)
            .chain(partly_read(clauses, used))
            .collect()
    }

    /// The tables, figures and sentences of the text in force in which it finds a move.
    pub fn passages_read(&self) -> impl Iterator<Item = Span> {
        let clauses = self.clauses(super::Era::Current);
        let moves = clauses.all.iter().filter(|clause| *clause.outcome() != Outcome::Unmoved);
        moves.map(|clause| clause.extent)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Options, Specification};

    /// It asks the kernel alone, as deciding so many edges would take minutes.
    fn is_past_limit(last_event: usize) -> bool {
        let state =
            |number| format!("   In the S{number} state, on Event 1, the door moves to the S1 state.\n\n");
        let states: String = (1..=11).map(state).collect();
        let any = format!("   In any state, on Events 2-{last_event}, the door moves to the S2 state.\n");
        let text = format!("1.  State Machine\n\n{states}{any}");
        let kernel = Specification::from_text("door", &text, &Options::default()).unwrap().kernel;
        kernel
            .unread(&Default::default())
            .iter()
            .any(|unread| unread.why.contains("10000 edges from one clause"))
    }

    #[test]
    fn a_clause_with_too_many_edges_is_unread() {
        assert!(is_past_limit(1000) && !is_past_limit(900));
    }
}
