//! Rule 3, accounted for: every word of the clause, and of the scopes that it leans on, is a slot, a word that
//! the grammar knows to be harmless, or a guard that is kept verbatim.

use super::case::{Demand, Premises, Witness};
use super::clause::Linked;
use super::grounded::{Chosen, Slots, witnesses};
use crate::grammar::Phrase;
use crate::grammar::effects::{Effect, Kind};
use crate::grammar::event::{Direction, Wording};
use crate::grammar::phrases::ENDS_FRAGMENT;
use crate::rule::{Form, Link, Obligation, Reason, Role, Span, Traced, Transition, guard};
use crate::text::tokens;

/// The effects of one kind that follow from the event. What is done in a state at large is none of them.
fn effects(p: &Premises, chosen: &Chosen, kind: Kind) -> Vec<Linked<Effect>> {
    let depth = p.clause.triggers[chosen.trigger].depth;
    let outermost = p
        .clause
        .triggers
        .iter()
        .filter(|trigger| trigger.value.strength >= p.clause.triggers[chosen.trigger].value.strength)
        .map(|trigger| trigger.depth)
        .min();
    let listed = chosen.event.effects.iter().map(|effect| Linked::new(effect.clone(), Link::Reference));
    let mut found: Vec<Linked<Effect>> = Vec::new();
    for effect in p
        .clause
        .effects
        .iter()
        .filter(|effect| effect.depth >= outermost.unwrap_or(depth))
        .cloned()
        .chain(listed)
    {
        if effect.value.kind == kind && !found.iter().any(|known| known.value.value == effect.value.value) {
            found.push(effect);
        }
    }
    found
}

/// Everything that the clause says about the claim's transition. A slot that differs stays as the claim has it.
pub fn stated(p: &Premises, slots: &Slots) -> Transition {
    let from = slots.source.as_ref().map_or(&p.claim.from, |(_, named)| &named.name);
    let mut stated = Transition {
        participants: p.clause.participant.iter().map(|name| name.value.text.clone()).collect(),
        level: p.clause.level.as_ref().map(|level| level.value.0),
        machine: p.clauses.machine(p.clause).map(|machine| machine.name.clone()),
        ..Transition::new(from, &p.claim.event, slots.target.as_ref().unwrap_or(&p.claim.to))
    };
    if let Ok(chosen) = &slots.event {
        let values =
            |kind: Kind| effects(p, chosen, kind).into_iter().map(|effect| effect.value.value).collect();
        stated.event.clone_from(&chosen.event.label);
        stated.guard = p.clause.guard_texts(chosen.trigger, &chosen.event);
        stated.binding = chosen.event.binding();
        (stated.outputs, stated.updates, stated.clocks) =
            (values(Kind::Output), values(Kind::Update), values(Kind::Clock));
    }
    stated
}

/// Whether a claim's guard or effect is one that the text has.
pub fn is_value(obligation: Obligation, claimed: &str, stated: &str) -> bool {
    claimed == stated || {
        let stated = guard::condition(stated);
        let mut listed = stated.split(" and ");
        let (claimed, stated) = (Wording::new(claimed), Wording::new(stated));
        if obligation == Obligation::Output {
            let is_one = |message: &str| claimed.has_same_words(&Wording::new(message));
            (claimed.has_same_words(&stated) || listed.any(is_one))
                && claimed.direction != Direction::Received
        } else {
            claimed == stated
        }
    }
}

/// A claim may leave out what the text has in a slot, but may not add to it.
fn added(p: &Premises, obligation: Obligation, claimed: &[String], stated: &[String]) -> Vec<Demand> {
    let missing =
        claimed.iter().filter(|claim| !stated.iter().any(|value| is_value(obligation, claim, value)));
    missing.map(|claim| Demand::Blocked(Box::new(p.differs(obligation, claim, stated.to_vec())))).collect()
}

/// What was left out of the clause, or of a condition over it, may have said anything.
fn gap(p: &Premises) -> Option<Demand> {
    let conditions = p.clause.triggers.iter().map(|trigger| trigger.value.words.hull());
    let body = &p.clauses.edition.survey.view.body;
    let has_gap =
        |span: &Span| body.get(span.start..span.end).is_some_and(|words| words.contains(Traced::GAP));
    let span = conditions.chain([p.clause.extent]).find(has_gap)?;
    Some(p.blocked(Obligation::Applicability, Reason::Unaccounted { words: Traced::GAP.into() }, span))
}

pub fn rule(p: &Premises, slots: &Slots) -> Vec<Demand> {
    let doubts = p.clause.doubts.iter().filter(|doubt| !doubt.denies());
    let mut demands: Vec<Demand> =
        doubts.map(|doubt| p.blocked(Obligation::Applicability, doubt.reason.clone(), doubt.span)).collect();
    demands.extend(gap(p));
    let Ok(chosen) = &slots.event else { return demands };
    for guard in p.clause.guards(chosen.trigger, &chosen.event) {
        let words = &guard.value.words;
        if p.clause.form == Form::Prose && tokens::of(&words.text).ends(ENDS_FRAGMENT) {
            demands.push(p.blocked(
                Obligation::Guard,
                Reason::Unaccounted { words: words.text.clone() },
                words.hull(),
            ));
        }
        demands
            .push(Demand::Needs(Obligation::Guard, witnesses(Role::Guard, &guard.value.words.spans, guard)));
    }
    if !p.claim.guard.is_empty() {
        demands.extend(added(
            p,
            Obligation::Guard,
            &p.claim.guard,
            &p.clause.guard_texts(chosen.trigger, &chosen.event),
        ));
    }
    let kinds = [
        (Kind::Output, Obligation::Output, Role::Output, &p.claim.outputs),
        (Kind::Update, Obligation::Update, Role::Update, &p.claim.updates),
        (Kind::Clock, Obligation::Clock, Role::Clock, &p.claim.clocks),
    ];
    for (kind, obligation, role, claimed) in kinds {
        let stated = effects(p, chosen, kind);
        demands.extend(
            stated
                .iter()
                .map(|effect| Demand::Needs(obligation, witnesses(role, &effect.value.words.spans, effect))),
        );
        demands.extend(added(
            p,
            obligation,
            claimed,
            &stated.into_iter().map(|effect| effect.value.value).collect::<Vec<_>>(),
        ));
    }
    let (participant, level) = (p.clause.participant.as_ref(), p.clause.level.as_ref());
    demands.extend(participant.map(|name| {
        Demand::Needs(
            Obligation::Participant,
            vec![Witness::words(Role::Participant, &name.value.spans, name.link)],
        )
    }));
    demands.extend(added(
        p,
        Obligation::Participant,
        &p.claim.participants,
        participant.map(|name| name.value.text.clone()).as_slice(),
    ));
    demands.extend(level.map(|level| {
        Demand::Needs(Obligation::Level, vec![Witness::words(Role::Level, &level.value.1.spans, level.link)])
    }));
    let claimed_level = p.claim.level.map(|level| format!("{level:?}"));
    demands.extend(added(
        p,
        Obligation::Level,
        claimed_level.as_slice(),
        level.map(|level| format!("{:?}", level.value.0)).as_slice(),
    ));
    demands
}
