//! Support obligations: each slot of a transition needs the atom that governs the clause in that slot.

use super::Checker;
use super::case::Demand;
use crate::graph::frame::{Filler, Frame, Pick};
use crate::graph::grammar::effects::Effect;
use crate::graph::grammar::states::state_key;
use crate::graph::grammar::wording::{Direction, Wording};
use crate::graph::{Graph, Statement};
use crate::rule::{Hypothesis, Obligation, Reason, Role, Span, Transition, count_tokens};

/// What every rule is given.
struct Premises<'p> {
    checker: Checker<'p>,
    graph: &'p Graph,
    claim: &'p Transition,
    frame: &'p Frame,
    pick: Pick,
}

type Rule = fn(&Premises) -> Vec<Demand>;

const RULES: &[Rule] =
    &[machine, source, event, target, guards, effects, participant, level, binding, applicability];

pub fn demands(
    checker: Checker,
    graph: &Graph,
    claim: &Transition,
    statement: Statement,
) -> (Hypothesis, Vec<Demand>) {
    let frame = &graph.frames[statement.frame];
    let premises = Premises { checker, graph, claim, frame, pick: statement.pick };
    let machine = frame.machine.map(|machine| graph.machines[machine].name.clone());
    let stated = Transition { machine, ..frame.transition(statement.pick) };
    (Hypothesis::Transition(stated), RULES.iter().flat_map(|rule| rule(&premises)).collect())
}

impl Premises<'_> {
    fn blocked(&self, obligation: Obligation, reason: Reason, span: Span) -> Demand {
        Demand::blocked(obligation, reason, Some(self.graph.occurrence(span, None)))
    }

    fn differs(&self, obligation: Obligation, claimed: &str, stated: Vec<String>) -> Demand {
        self.blocked(obligation, Reason::Differs { claimed: claimed.into(), stated }, self.frame.span)
    }

    fn state(
        &self,
        obligation: Obligation,
        claimed: &str,
        stated: &str,
        leaves: &[crate::graph::tree::AtomId],
    ) -> Vec<Demand> {
        let outline = self
            .frame
            .machine
            .map(|machine| &self.graph.machines[machine])
            .filter(|_| self.checker.settings.aliases);
        let spelled =
            outline.and_then(|outline| outline.state(claimed)).is_some_and(|state| state.name == stated);
        let same = claimed == stated || spelled || state_key(claimed) == state_key(stated);
        vec![if same {
            Demand::atoms(obligation, leaves)
        } else {
            self.differs(obligation, claimed, vec![stated.into()])
        }]
    }

    /// Everything that the text says in a slot is owed, and everything that the claim says must be among it.
    fn list<'f>(
        &self,
        obligation: Obligation,
        claimed: &[String],
        stated: impl Iterator<Item = &'f Filler>,
        also: &[String],
    ) -> Vec<Demand> {
        let stated: Vec<&Filler> = stated.collect();
        let values = || stated.iter().map(|filler| &filler.value).chain(also);
        let means = |claim: &String, value: &String| {
            let (claim, value) = (Wording::new(claim), Wording::new(value));
            if obligation == Obligation::Output {
                claim.has_same_words(&value) && claim.direction != Direction::Received
            } else {
                claim == value
            }
        };
        let missing = claimed.iter().filter(|claim| {
            !values().any(|value| value == *claim) && !values().any(|value| means(claim, value))
        });
        let missing = missing.map(|claim| self.differs(obligation, claim, values().cloned().collect()));
        stated.iter().map(|filler| Demand::atoms(obligation, &filler.leaves)).chain(missing).collect()
    }
}

fn machine(p: &Premises) -> Vec<Demand> {
    let stated = p.frame.machine.map(|machine| &p.graph.machines[machine].name);
    match (&p.claim.machine, stated) {
        (Some(claimed), Some(stated)) if !claimed.eq_ignore_ascii_case(stated) => {
            vec![p.differs(Obligation::Applicability, claimed, vec![stated.clone()])]
        }
        (_, None) => vec![p.blocked(Obligation::Applicability, Reason::NotARule, p.frame.span)],
        _ => Vec::new(),
    }
}

fn source(p: &Premises) -> Vec<Demand> {
    let stated = &p.frame.sources[p.pick.source];
    p.state(Obligation::Source, &p.claim.from, &stated.value, &stated.leaves)
}

fn target(p: &Premises) -> Vec<Demand> {
    let leaves = p
        .frame
        .targets
        .get(p.pick.target)
        .map_or(std::slice::from_ref(&p.frame.target_atom), |filler| &filler.leaves);
    p.state(Obligation::Target, &p.claim.to, p.frame.target(p.pick), leaves)
}

/// Whether a claim's event is the one of a statement, as a person would mean it.
pub fn names_event(graph: &Graph, claimed: &Wording, frame: &Frame, pick: Pick, aliases: bool) -> bool {
    let stated = &frame.events[pick.event].value;
    let guards: Vec<&str> = frame.guard(pick).collect();
    let named = claimed.means(&stated.wording, &guards)
        || aliases && stated.alias.as_ref().is_some_and(|alias| claimed.means(alias, &guards));
    // Where one passage has both "X" and "receive X", they are two events, and a claim means the one that it spells.
    let is_exact = |other: &Statement| {
        let theirs = &graph.frames[other.frame];
        theirs.machine == frame.machine
            && theirs.form == frame.form
            && theirs.events[other.pick.event].value.wording.direction == claimed.direction
    };
    named && (claimed.direction == stated.wording.direction || !graph.alike(frame, pick).iter().any(is_exact))
}

fn event(p: &Premises) -> Vec<Demand> {
    let Filler { value: stated, leaves } = &p.frame.events[p.pick.event];
    let by_reference = leaves.iter().any(|&id| p.graph.atom(id).role() == Role::Catalog);
    let span = p.graph.atom(leaves[0]).span();
    vec![if let Some(reason) = &stated.unresolved {
        p.blocked(Obligation::Event, reason.clone(), span)
    } else if by_reference && !p.checker.settings.expansion {
        p.blocked(
            Obligation::Event,
            Reason::IncompleteCatalog { reference: p.graph.view().words(&[span]) },
            span,
        )
    } else if p.claim.event == stated.label
        || names_event(p.graph, &Wording::new(&p.claim.event), p.frame, p.pick, p.checker.settings.aliases)
    {
        Demand::atoms(Obligation::Event, leaves)
    } else {
        p.differs(Obligation::Event, &p.claim.event, vec![stated.label.clone()])
    }]
}

fn guards(p: &Premises) -> Vec<Demand> {
    p.list(
        Obligation::Guard,
        &p.claim.guard,
        p.frame.guards.iter(),
        &p.frame.events[p.pick.event].value.guard,
    )
}

fn effects(p: &Premises) -> Vec<Demand> {
    let slots = [
        (Obligation::Output, &p.claim.outputs, Effect::Output),
        (Obligation::Update, &p.claim.updates, Effect::Update),
        (Obligation::Clock, &p.claim.clocks, Effect::Clock),
    ];
    slots
        .into_iter()
        .flat_map(|(obligation, claimed, kind)| p.list(obligation, claimed, p.frame.effects(kind), &[]))
        .collect()
}

fn participant(p: &Premises) -> Vec<Demand> {
    p.list(Obligation::Participant, &p.claim.participants, p.frame.participant.iter(), &[])
}

fn level(p: &Premises) -> Vec<Demand> {
    let stated = p.frame.level.as_ref();
    match p.claim.level.filter(|&claimed| stated.is_none_or(|stated| stated.value != claimed)) {
        Some(claimed) => vec![p.differs(
            Obligation::Level,
            &format!("{claimed:?}"),
            stated.iter().map(|stated| format!("{:?}", stated.value)).collect(),
        )],
        None => stated.iter().map(|stated| Demand::atoms(Obligation::Level, &stated.leaves)).collect(),
    }
}

fn binding(p: &Premises) -> Vec<Demand> {
    let Filler { value: stated, leaves } = &p.frame.events[p.pick.event];
    match (&p.claim.binding, &stated.binding) {
        (Some(claimed), stated) if Some(claimed) != stated.as_ref() => {
            vec![p.differs(Obligation::Binding, claimed, stated.iter().cloned().collect())]
        }
        (_, Some(_)) => vec![Demand::atoms(Obligation::Binding, &leaves[1..])],
        (_, None) => Vec::new(),
    }
}

fn applicability(p: &Premises) -> Vec<Demand> {
    let gaps = p.frame.gaps.iter().map(|gap| p.blocked(gap.obligation, gap.reason.clone(), gap.span));
    // A token is at least a byte, so short distances need no tokenizer.
    let too_far = p.frame.reach.iter().zip(p.checker.settings.window).filter(|(span, limit)| {
        span.len() > limit.0 && count_tokens(&p.graph.view().words(&[**span])) > *limit
    });
    gaps.chain(too_far.map(|(span, _)| p.blocked(Obligation::Applicability, Reason::TooFar, *span))).collect()
}
