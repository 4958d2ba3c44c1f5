//! The remarks on a table or a figure.

use super::Remark;
use crate::check::clause::{Clause, Unit};
use crate::grammar::event::Wording;
use crate::grammar::phrases::*;
use crate::grammar::remarks::{self, Bearing};
use crate::grammar::{Phrase, Survey, headings, trim};
use crate::rule::Span;
use crate::text::tokens::sentences;
use crate::text::{Excerpt, Token, outline};

/// Whether a sentence names a clause's move: by "from A to B", or by its event as the subject.
fn is_named(clause: &Clause, sentence: &[Token]) -> bool {
    let text = sentence.render();
    let subject =
        trim(headings::label(sentence).map_or(sentence, |label| &sentence[label.len() + 1..]), ARTICLES, "");
    let subject = subject.split(|word| word.is(AUXILIARIES)).next().unwrap_or_default();
    let subject = Wording::new(&subject.render());
    let mut events = clause.eligible().flat_map(|trigger| &clause.triggers[trigger].value.events);
    let is_joined = |from: &String| {
        clause.outcome().names().iter().any(|to| text.contains(&format!("from {from} to {to}")))
    };
    clause.source_names().any(is_joined) || events.any(|event| event.wording.resembles(&subject))
}

/// Those of its caption, and of the sentences on both sides that name it, or a move of it.
pub fn of_unit(survey: &Survey, unit: &Unit, clauses: &[Clause]) -> Vec<Remark> {
    let frame = survey.frame(survey.view.lines_of(unit.span));
    let remark =
        |bearing: Bearing, words: &[Token]| Remark { bearing, words: Excerpt::of(words), reach: unit.span };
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
            if bearing.is_none() && remarks::limits_named_move(sentence) {
                let named = clauses
                    .iter()
                    .filter(|clause| unit.span.contains(clause.extent) && is_named(clause, sentence));
                found.extend(named.map(|clause| Remark {
                    reach: clause.target.value.words.hull(),
                    ..remark(Bearing::Limits, sentence)
                }));
            }
        }
    }
    found
}
