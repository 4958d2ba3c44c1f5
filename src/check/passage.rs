//! The support of the simpler kinds of hypothesis, which one passage states whole: a quotation, a constant, and
//! a rule that names no states.

use super::Checker;
use super::case::{Anchor, Case, Demand, Era, Witness};
use crate::amend::Edition;
use crate::grammar::behaviour;
use crate::grammar::event::Wording;
use crate::rule::formula::Quantity;
use crate::rule::{Hypothesis, Link, Obligation, Reason, Role, Span, Transition};
use crate::text::Text;
use crate::text::words::{Words, same_words};

/// How many places of a quotation are tried.
const PLACES: usize = 64;

fn passage(span: Span) -> Demand {
    Demand::Needs(Obligation::Passage, vec![Witness::words(Role::Passage, &[span], Link::Sentence)])
}

fn differs(
    edition: &Edition,
    span: Span,
    obligation: Obligation,
    claimed: &str,
    stated: Vec<String>,
) -> Demand {
    Demand::blocked(
        obligation,
        Reason::Differs { claimed: claimed.into(), stated },
        Some(edition.occurrence(span, None)),
    )
}

fn behaviour_demands(edition: &Edition, span: Span, claim: &Transition, stated: &Transition) -> Vec<Demand> {
    let level = |rule: &Transition| rule.level.iter().map(|level| format!("{level:?}")).collect::<Vec<_>>();
    let slots = [
        (Obligation::Guard, &claim.guard, &stated.guard),
        (Obligation::Update, &claim.updates, &stated.updates),
        (Obligation::Output, &claim.outputs, &stated.outputs),
        (Obligation::Clock, &claim.clocks, &stated.clocks),
        (Obligation::Participant, &claim.participants, &stated.participants),
        (Obligation::Binding, &claim.binding.iter().cloned().collect(), &Vec::new()),
        (Obligation::Level, &level(claim), &level(stated)),
    ];
    let mut demands = vec![passage(span)];
    for (obligation, claimed, values) in slots {
        // A formula must be the text's to the letter. An output may be named by its first words.
        let means = |claim: &str, value: &str| {
            same_words(claim, value)
                || obligation == Obligation::Output && Wording::new(claim).begins(&Wording::new(value))
        };
        let missing = claimed.iter().filter(|claim| !values.iter().any(|value| means(claim, value)));
        demands.extend(missing.map(|claim| differs(edition, span, obligation, claim, values.clone())));
    }
    demands
}

/// A place that could state a claim: what it states, and what it takes to close.
pub(super) struct Place {
    pub span: Span,
    stated: Hypothesis,
    demands: Vec<Demand>,
}

pub(super) fn places(edition: &Edition, claim: &Hypothesis) -> Vec<Place> {
    let survey = &edition.survey;
    let place = |span: Span, demand: Demand| Place { span, stated: claim.clone(), demands: vec![demand] };
    match claim {
        Hypothesis::Quotation { quote } => {
            let quote = Text::clean(quote);
            let spans =
                survey.words().find(&Words::new(&quote)).into_iter().map(|range| survey.words().span(range));
            spans
                .filter(|span| same_words(span.of(&survey.view.body), &quote))
                .take(PLACES)
                .map(|span| place(span, passage(span)))
                .collect()
        }
        Hypothesis::Constant { name, value } => {
            let definitions = behaviour::definitions(survey, name);
            // The value must be the same wherever the document defines it.
            let other =
                definitions.iter().find(|(_, stated)| Some(stated) != Quantity::parse(value).as_ref());
            let demand = |span: Span| {
                other.map_or(passage(span), |(at, _)| {
                    differs(edition, *at, Obligation::Passage, value, vec![survey.view.words(&[*at])])
                })
            };
            definitions.iter().take(PLACES).map(|(span, _)| place(*span, demand(*span))).collect()
        }
        Hypothesis::Behaviour(claim) => {
            let event = Wording::new(&claim.event);
            let rules = behaviour::rules(survey, &claim.event)
                .into_iter()
                .filter(|(_, rule)| event.means(&Wording::new(&rule.event), &[]));
            let place = |(span, rule): (Span, Transition)| Place {
                span,
                demands: behaviour_demands(edition, span, claim, &rule),
                stated: Hypothesis::Behaviour(Transition {
                    from: claim.from.clone(),
                    to: claim.to.clone(),
                    machine: claim.machine.clone(),
                    ..rule
                }),
            };
            rules.take(PLACES).map(place).collect()
        }
        Hypothesis::Transition(_) => Vec::new(),
    }
}

impl<'k> Checker<'k> {
    /// The cases of a claim that is no transition, at each passage of an edition that could state it.
    pub fn passages(self, era: Era, claim: &Hypothesis) -> Vec<Case<'k>> {
        let bundle = &self.kernel.bundle;
        let edition = if era == Era::Current { bundle.current() } else { &bundle.published };
        let case = |Place { span, stated, demands }| Case {
            checker: self,
            clauses: None,
            edition,
            era,
            anchor: Anchor::Passage(span),
            stated,
            demands,
            ledger: Vec::new(),
        };
        places(edition, claim).into_iter().map(case).collect()
    }
}
