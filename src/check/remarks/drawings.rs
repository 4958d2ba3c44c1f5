//! The remarks on a table or a figure.

use super::{Remark, is_among};
use crate::check::clause::{Clause, Unit};
use crate::grammar::event::Wording;
use crate::grammar::remarks::{self, Bearing};
use crate::grammar::{Phrase, Survey};
use crate::rule::Span;
use crate::text::tokens::sentences;
use crate::text::{Token, outline};

/// A sentence as a remark on each move of a unit that it names: by its states, or by its event as the subject.
fn on_named_moves(survey: &Survey, unit: &Unit, clauses: &[Clause], sentence: &[Token]) -> Vec<Remark> {
    let Some(bearing) = remarks::on_named_move(sentence) else { return Vec::new() };
    let moves = remarks::named_moves(sentence, &survey.vocabulary);
    let subject = Wording::new(&remarks::named_event(sentence).render());
    let is_named = |clause: &Clause| {
        moves.iter().any(|moves| is_among(clause, moves))
            || clause.eligible_events().any(|event| event.wording.resembles(&subject))
    };
    let named = clauses.iter().filter(|clause| unit.span.contains(clause.extent) && is_named(clause));
    named.map(|clause| Remark::new(bearing, sentence, clause.target.value.words.hull())).collect()
}

/// Those of its caption, and of the sentences on both sides that name it, or a move of it.
pub fn of_unit(survey: &Survey, unit: &Unit, clauses: &[Clause]) -> Vec<Remark> {
    let frame = survey.frame(survey.view.lines_of(unit.span));
    let remark = |bearing: Bearing, words: &[Token]| Remark::new(bearing, words, unit.span);
    let mut found = Vec::new();
    if let Some(caption) = unit.caption.map(|caption| survey.view.tokens(&[caption])) {
        found.extend(
            (remarks::disowns_title(&caption) || remarks::translates(&caption))
                .then(|| remark(Bearing::Rejects, &caption)),
        );
    }
    for span in frame.lead_in().into_iter().chain(frame.sequel()) {
        let start = span.start + outline::marker_len(span.of(&survey.view.body));
        let tokens = survey.view.tokens(&[Span::new(start, span.end)]);
        for sentence in sentences(&tokens).into_iter().map(|range| &tokens[range]) {
            let bearing = remarks::on_drawing(sentence);
            found.extend(bearing.map(|bearing| remark(bearing, sentence)));
            if bearing.is_none() {
                found.extend(on_named_moves(survey, unit, clauses, sentence));
            }
        }
    }
    found
}
