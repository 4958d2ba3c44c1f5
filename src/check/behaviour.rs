//! The support of a rule that names no states, and of a constant: one passage that states every slot.

use super::case::{Demand, Witness};
use crate::graph::grammar::wording::Wording;
use crate::graph::words::same_words;
use crate::graph::{Graph, behaviour};
use crate::rule::formula::Quantity;
use crate::rule::{Hypothesis, Obligation, Reason, Span, Transition};

fn differs(graph: &Graph, span: Span, obligation: Obligation, claimed: &str, stated: Vec<String>) -> Demand {
    Demand::blocked(
        obligation,
        Reason::Differs { claimed: claimed.into(), stated },
        Some(graph.occurrence(span, None)),
    )
}

pub fn rule(graph: &Graph, claim: &Transition, span: Span) -> (Hypothesis, Vec<Demand>) {
    let event = Wording::new(&claim.event);
    let stated = behaviour::rules(graph, &claim.event)
        .into_iter()
        .find(|(at, rule)| *at == span && event.means(&Wording::new(&rule.event), &[]));
    let Some((_, stated)) = stated else {
        return (
            Hypothesis::Behaviour(claim.clone()),
            vec![Demand::blocked(Obligation::Event, Reason::Unstated, None)],
        );
    };
    let mut demands = vec![Demand::needs(Obligation::Passage, [Witness::Passage(span)])];
    let level = |rule: &Transition| rule.level.iter().map(|level| format!("{level:?}")).collect::<Vec<_>>();
    let slots = [
        (Obligation::Guard, &claim.guard, &stated.guard),
        (Obligation::Update, &claim.updates, &stated.updates),
        (Obligation::Output, &claim.outputs, &stated.outputs),
        (Obligation::Clock, &claim.clocks, &stated.clocks),
        (Obligation::Participant, &claim.participants, &stated.participants),
        (Obligation::Binding, &claim.binding.iter().cloned().collect(), &Vec::new()),
        (Obligation::Level, &level(claim), &level(&stated)),
    ];
    for (obligation, claimed, values) in slots {
        // A formula must be the text's to the letter. An output may be named by its first words.
        let means = |claim: &str, value: &str| {
            same_words(claim, value)
                || obligation == Obligation::Output && Wording::new(claim).begins(&Wording::new(value))
        };
        let missing = claimed.iter().filter(|claim| !values.iter().any(|value| means(claim, value)));
        demands.extend(missing.map(|claim| differs(graph, span, obligation, claim, values.clone())));
    }
    (
        Hypothesis::Behaviour(Transition {
            from: claim.from.clone(),
            to: claim.to.clone(),
            machine: claim.machine.clone(),
            ..stated
        }),
        demands,
    )
}

pub fn constant(graph: &Graph, name: &str, value: &str, span: Span) -> Demand {
    let definitions = behaviour::definitions(graph, name);
    let claimed = Quantity::parse(value);
    // The value must be the same wherever the document defines it.
    match definitions.iter().find(|(_, stated)| Some(stated) != claimed.as_ref()) {
        Some((at, _)) => differs(graph, *at, Obligation::Passage, value, vec![graph.view().words(&[*at])]),
        None if definitions.iter().any(|(at, _)| *at == span) => {
            Demand::needs(Obligation::Passage, [Witness::Passage(span)])
        }
        None => Demand::blocked(Obligation::Passage, Reason::Unstated, None),
    }
}
