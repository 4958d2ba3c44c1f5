//! The guards that still tell something once an edge's symbol is known.

use super::{Symbol, SymbolKind};
use crate::grammar::event::Wording;
use crate::grammar::messages;
use crate::machine::Machine;
use crate::rule::Edge;
use crate::rule::guard::{denied, without_checks};

/// Whether a guard only says that what was received is no other message.
fn excludes_another(machine: &Machine, own: &Symbol, denied: &str) -> bool {
    let is_another =
        |other: &Symbol| other.name != own.name && other.wordings.iter().any(|words| words == denied);
    own.kind == SymbolKind::Receive
        && machine.alphabet.iter().any(|other| other.kind == SymbolKind::Receive && is_another(other))
}

/// Whether a guard says what the symbol adds to the edge's own event, and no more.
fn restates(own: &Symbol, event: &str, guard: &str) -> bool {
    let (name, said) =
        (Wording::new(&own.name), Wording::new(messages::said_of_that(guard).unwrap_or(guard)));
    let is_refined = !own.wordings.iter().any(|words| words == event);
    is_refined && said.is_within(&[&name]) && said.denies_alike(&name)
}

fn unimplied(machine: &Machine, symbol: Option<&Symbol>, edge: &Edge) -> Vec<String> {
    let is_implied = |guard: &str| {
        symbol.is_some_and(|own| match denied(guard) {
            Some(denied) => excludes_another(machine, own, denied),
            None => restates(own, &edge.transition.event, guard),
        })
    };
    edge.transition.guard.iter().filter(|guard| !is_implied(guard)).cloned().collect()
}

/// An edge's guards as its transition has them. Where another passage states the same move without the checks on
/// its event, as a diagram does, they are the detail of one transition and make no second one.
pub fn telling(machine: &Machine, symbol: Option<&Symbol>, edge: &Edge) -> Vec<String> {
    let all = unimplied(machine, symbol, edge);
    let own = without_checks(&all);
    let is_summary = |other: &Edge| {
        other.is_used()
            && [&other.transition.from, &other.symbol, &other.transition.to]
                == [&edge.transition.from, &edge.symbol, &edge.transition.to]
            && unimplied(machine, symbol, other) == own
    };
    if own.len() < all.len() && machine.edges.iter().any(is_summary) { own } else { all }
}
