//! A condition that goes on past a comma, as "if A, B, and C" does.

use super::{Parser, Qualifier, has_verb};
use crate::grammar::Phrase;
use crate::grammar::effects::is_action;
use crate::grammar::phrases::*;
use std::ops::Range;

/// The clauses of a condition after its first.
pub(super) struct Series {
    clauses: Vec<Range<usize>>,
    /// The index of the conjunction before the last.
    joint: usize,
    end: usize,
}

impl Parser<'_, '_> {
    /// Whether some words say that something is so, with a subject of their own, and order nothing.
    fn is_statement(&self, range: Range<usize>) -> bool {
        let own = range.start..range.clone().find(|&at| self.opener(at).is_some()).unwrap_or(range.end);
        let words = &self.tokens[own.clone()];
        (has_verb(words) || self.place_in(own).is_some())
            && !words.has(OBLIGING)
            && !self.starts_predicate(range.start)
            && !words.at(0, CONNECTIVES)
            && self.move_from(range.start).is_none_or(|found| found.range.start >= range.end)
    }

    /// Whether a statement tells how things stand, and cannot be read as something that is done.
    fn is_standing(&self, range: Range<usize>) -> bool {
        let words = &self.tokens[range];
        words.has(PRESENT_COPULAS) && !words.iter().any(|word| is_action(word) || word.lower.ends_with("ed"))
    }

    /// The series that starts at the pause after a condition's first clause, if a conjunction closes one.
    pub(super) fn series_after(&self, mut pause: usize) -> Option<Series> {
        let (tokens, mut clauses) = (self.tokens, Vec::new());
        while tokens.at(pause, SERIES_PAUSES) {
            let start = tokens.skip(pause + 1, CONJUNCTIONS);
            let end = self.stretch_end(start);
            if !self.is_statement(start..end) {
                return None;
            }
            clauses.push(start..end);
            if start > pause + 1 {
                let is_series = clauses.len() > 1 || self.is_standing(start..end);
                return is_series.then_some(Series { clauses, joint: pause + 1, end });
            }
            pause = end;
        }
        None
    }

    /// The same at the head of a sentence, where the main clause must still follow.
    pub(super) fn leading_series(&self, pause: usize) -> Option<Series> {
        let tokens = self.tokens;
        self.series_after(pause)
            .filter(|series| tokens.at(series.end, LEADS_TO_MAIN) && !tokens.at(series.end + 1, CONJUNCTIONS))
    }

    /// Reads a condition with the rest of its series, and returns the index after them.
    pub(super) fn with_series(
        &self,
        opener: Opener,
        first: Range<usize>,
        series: Option<Series>,
        out: &mut Vec<Qualifier>,
    ) -> usize {
        let Some(Series { clauses, joint, end }) = series.filter(|_| !opener.is_aside()) else {
            self.qualifiers(opener, first.clone(), out);
            return first.end;
        };
        // Alternatives, and what one "unless" denies, are one condition.
        if self.tokens.at(joint, "or") || opener == Opener::Unless {
            self.conjunct(opener, first.start..end, out);
        } else {
            self.qualifiers(opener, first, out);
            clauses.into_iter().for_each(|clause| self.qualifiers(Opener::If, clause, out));
        }
        end
    }
}
