//! The support of a quotation: the passage itself, word for word and sign for sign.

use super::case::{Demand, Witness};
use crate::graph::Graph;
use crate::graph::words::same_words;
use crate::layout::Text;
use crate::rule::{Obligation, Reason, Span};

pub fn demand(graph: &Graph, quote: &str, span: Span) -> Demand {
    let passage = graph.view().body.get(span.start..span.end).filter(|passage| !passage.is_empty());
    let whole_words =
        !graph.words().within(span).is_empty() && graph.words().span(graph.words().within(span)) == span;
    if whole_words && passage.is_some_and(|passage| same_words(passage, &Text::clean(quote))) {
        Demand::needs(Obligation::Passage, [Witness::Passage(span)])
    } else {
        Demand::blocked(Obligation::Passage, Reason::Unstated, None)
    }
}
