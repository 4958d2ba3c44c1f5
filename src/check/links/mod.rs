//! The links: which words govern a clause, worked out from the shape of the text around it.

mod arrow;
mod cell;
mod exit;
mod paragraph;
mod scope;
mod scopes;
mod sentence;
mod wire;

use super::clause::{Clause, Doubt, Unit};
use crate::grammar::figure::Start;
use crate::grammar::notes::{self, Mark};
use crate::grammar::phrases::REFERENCES;
use crate::grammar::remarks;
use crate::grammar::states::initial;
use crate::grammar::{Phrase, Survey};
use crate::rule::{Form, Link, Reason, Span};
use crate::text::Token;
use rustc_hash::FxHashSet;

/// A state in which the text or a figure has a machine start.
#[derive(Debug)]
pub struct Initial {
    pub name: String,
    pub span: Span,
    pub witness: Start,
}

impl Initial {
    /// The state that a sentence calls initial: by its name, or as the one that it is `described` under.
    fn said(survey: &Survey, sentence: &[Token], described: &[String]) -> Option<Self> {
        let (name, witness) = match (initial::named(sentence, &survey.vocabulary), described) {
            (Some(name), _) => (name, Start::Said),
            (None, [only]) if initial::is_this(sentence, &survey.vocabulary) => (only.clone(), Start::Said),
            (None, [only]) if initial::is_nothing(sentence) => (only.clone(), Start::Nothing),
            (None, _) => return None,
        };
        Some(Self { name, span: sentence.hull(), witness })
    }
}

/// The clauses of an edition, and what else the same pass over its text shows.
#[derive(Default)]
pub struct Found {
    pub clauses: Vec<Clause>,
    pub units: Vec<Unit>,
    /// The states that headings define, in the order of the text.
    pub definitions: Vec<(String, Span)>,
    pub initials: Vec<Initial>,
    /// The catalog keys that are named under each source phrase.
    pub handled: FxHashSet<(Span, String)>,
    /// The sentences about states that are too long to be read.
    pub overlong: Vec<Span>,
}

impl Found {
    fn unit(&mut self, survey: &Survey, form: Form, span: Span, caption: Option<Span>) -> usize {
        self.units.push(Unit { form, span, section: survey.sections.at(span.start), caption });
        self.units.len() - 1
    }
}

pub fn read(survey: &Survey) -> Found {
    let mut found = Found::default();
    survey.tables.iter().for_each(|table| cell::read(survey, table, &mut found));
    survey.figures.iter().for_each(|figure| wire::read(survey, figure, &mut found));
    scope::read(survey, &mut found);
    arrow::lend_sources(survey, &mut found);
    found
}

/// A footnote mark brings in its note, as a guard. A star without a note leaves the clause in doubt.
fn bring_in_notes(survey: &Survey, marks: &[Mark], passage: Span, clause: &mut Clause) {
    for mark in marks {
        match notes::note(survey, mark, passage) {
            Some(note) => {
                let words = survey.view.tokens(&note.spans);
                if remarks::note_rejects(&words) {
                    clause.doubts.push(Doubt { span: note.hull(), reason: Reason::NotARule });
                } else if words.after_any(0, REFERENCES).is_none() {
                    clause.add_guard(note, Link::Reference);
                }
            }
            None if !mark.is_in_name && !mark.key.contains(char::is_alphanumeric) => {
                clause.doubts.push(Doubt::unaccounted(&survey.excerpt(&[mark.span])))
            }
            None => {}
        }
    }
}
