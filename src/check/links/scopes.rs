//! The scopes of running text, and what each lends to the clauses inside it.

use super::Found;
use super::exit::Checks;
use crate::check::clause::{Choice, Clause, Doubt, Linked, Source, Target};
use crate::grammar::effects::Effect;
use crate::grammar::event::{Naming, Strength, Trigger, Wording};
use crate::grammar::moves::Outcome;
use crate::grammar::parties::is_done_by_another;
use crate::grammar::states::States;
use crate::rule::{Form, Level, Link, Span};
use crate::text::{Excerpt, tokens};
use rustc_hash::FxHashSet;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(usize);

/// The scope that lends nothing.
pub const ROOT: ScopeId = ScopeId(0);

#[derive(Clone, Debug)]
pub enum Gives {
    /// With the subject of the condition that names it.
    Source(Source, Excerpt),
    Trigger(Arc<Trigger>),
    Effect(Effect),
    /// A message that is said not to be sent. Whoever sends it later in the passage is somebody else.
    Withheld(String),
    Participant(Excerpt),
    Level(Level, Excerpt),
    Doubt(Doubt),
    /// The words of a paragraph that is a whole rule, and ends in this scope.
    RuleEnd(Excerpt),
}

#[derive(Clone, Debug)]
pub struct Lent {
    pub gives: Gives,
    pub relies_on: Vec<Vec<Span>>,
}

impl From<Gives> for Lent {
    fn from(gives: Gives) -> Self {
        Self { gives, relies_on: Vec::new() }
    }
}

impl Lent {
    pub fn source(words: Excerpt, states: Option<States>) -> Self {
        Gives::Source(Source { words, states }, Excerpt::default()).into()
    }

    pub fn trigger(trigger: Trigger) -> Self {
        Gives::Trigger(Arc::new(trigger)).into()
    }

    pub fn as_trigger(&self) -> Option<&Arc<Trigger>> {
        if let Gives::Trigger(trigger) = &self.gives { Some(trigger) } else { None }
    }
}

/// Where a clause stands.
#[derive(Clone, Copy)]
pub struct Setting {
    pub unit: usize,
    pub form: Form,
    pub paragraph: Span,
    pub is_bulleted: bool,
}

/// A clause whose scopes may still lend it more.
pub struct Draft {
    pub scope: ScopeId,
    pub setting: Setting,
    pub extent: Span,
    pub target: Linked<Target>,
}

#[derive(Default)]
struct Scope {
    parent: Option<ScopeId>,
    lent: Vec<Lent>,
    checks: Checks,
}

pub struct Scopes {
    scopes: Vec<Scope>,
    pub drafts: Vec<Draft>,
    /// The events, by their words, under which the text moves the machine, or may.
    moving: FxHashSet<Span>,
    /// The last event that was named, which a later paragraph without one may still be about.
    last_event: Option<Span>,
}

/// Whether a clause that is indented under a whole rule has a source and a trigger of its own, below some depth.
/// The text then leaves open whether it is a case of that rule, or another rule that is only displayed there.
fn starts_anew(clause: &Clause, depth: usize) -> bool {
    let is_event = |trigger: &&Linked<Arc<Trigger>>| trigger.value.strength >= Strength::Condition;
    let mut events = clause.triggers.iter().filter(is_event);
    clause.sources.iter().any(|source| source.depth > depth)
        && events.next().is_some_and(|outer| outer.depth <= depth)
        && events.any(|own| own.depth > depth)
}

impl Scopes {
    pub fn new() -> Self {
        Self {
            scopes: vec![Scope::default()],
            drafts: Vec::new(),
            moving: FxHashSet::default(),
            last_event: None,
        }
    }

    pub fn nest(&mut self, parent: ScopeId, lent: Vec<Lent>) -> ScopeId {
        let events =
            lent.iter().filter_map(Lent::as_trigger).filter(|trigger| trigger.strength >= Strength::Heading);
        self.last_event = events.map(|trigger| trigger.words.hull()).next_back().or(self.last_event);
        self.scopes.push(Scope { parent: Some(parent), lent, ..Scope::default() });
        ScopeId(self.scopes.len() - 1)
    }

    pub fn lend(&mut self, scope: ScopeId, lent: Lent) {
        if scope != ROOT {
            self.scopes[scope.0].lent.push(lent);
        }
    }

    pub(super) fn lent(&self, scope: ScopeId) -> &[Lent] {
        &self.scopes[scope.0].lent
    }

    pub(super) fn checks(&self, scope: ScopeId) -> &Checks {
        &self.scopes[scope.0].checks
    }

    pub(super) fn checks_mut(&mut self, scope: ScopeId) -> &mut Checks {
        &mut self.scopes[scope.0].checks
    }

    /// A scope, its parent, and so on.
    pub(super) fn lineage(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + Clone {
        std::iter::successors(Some(scope), |scope| self.scopes[scope.0].parent)
    }

    /// What a scope lends, then what its parent does, and so on.
    fn chain(&self, scope: ScopeId) -> impl Iterator<Item = &[Lent]> {
        self.lineage(scope).map(|scope| self.lent(scope))
    }

    /// The sources of the nearest scope that has any, each with its holder.
    pub fn sources(&self, scope: ScopeId) -> Vec<(&Source, &Excerpt)> {
        fn sources(lent: &[Lent]) -> Vec<(&Source, &Excerpt)> {
            lent.iter()
                .filter_map(|lent| {
                    if let Gives::Source(source, holder) = &lent.gives {
                        Some((source, holder))
                    } else {
                        None
                    }
                })
                .collect()
        }
        self.chain(scope).map(sources).find(|found| !found.is_empty()).unwrap_or_default()
    }

    pub fn source_names(&self, scope: ScopeId) -> Vec<String> {
        self.sources(scope)
            .into_iter()
            .flat_map(|(source, _)| &source.states)
            .flat_map(States::names)
            .cloned()
            .collect()
    }

    fn triggers(&self, scope: ScopeId) -> impl Iterator<Item = &Arc<Trigger>> {
        self.chain(scope).flatten().filter_map(Lent::as_trigger)
    }

    /// The strongest claim to be the event that any trigger over a scope has.
    pub fn strongest(&self, scope: ScopeId) -> Option<Strength> {
        self.triggers(scope).map(|trigger| trigger.strength).max()
    }

    /// The event that the nearest trigger over a scope names, if that is a heading.
    pub fn heading(&self, scope: ScopeId) -> Option<&Wording> {
        let trigger = self.triggers(scope).next().filter(|trigger| trigger.strength == Strength::Heading)?;
        trigger.events.first().map(|event| &event.wording)
    }

    fn events(&self, scope: ScopeId) -> Vec<Span> {
        self.triggers(scope)
            .filter(|trigger| trigger.strength >= Strength::Heading)
            .map(|trigger| trigger.words.hull())
            .collect()
    }

    /// Notes that the text in a scope moves the machine, or may, so that the Stay link does not hold there.
    pub fn may_move(&mut self, scope: ScopeId) {
        let events = self.events(scope);
        self.moving.extend(if events.is_empty() { self.last_event.into_iter().collect() } else { events });
    }

    pub fn draft(&mut self, draft: Draft) {
        if draft.target.value.outcome != Outcome::Unmoved {
            self.may_move(draft.scope);
        }
        self.drafts.push(draft);
    }

    fn clause(&self, draft: &Draft) -> Clause {
        let link = |words: &Excerpt| match words.hull() {
            span if draft.extent.contains(span) && draft.setting.paragraph.contains(span) => Link::Sentence,
            span if draft.setting.paragraph.contains(span) => Link::Paragraph,
            _ => Link::Scope,
        };
        let mut clause =
            Clause::new(draft.setting.form, draft.extent, draft.setting.unit, draft.target.clone());
        clause.choice = Choice::Scope(draft.scope.0);
        let chain: Vec<&[Lent]> = self.chain(draft.scope).collect();
        let source_depth = chain
            .iter()
            .rev()
            .rposition(|scope| scope.iter().any(|lent| matches!(lent.gives, Gives::Source(..))));
        let (mut withheld, mut rule_end) = (Vec::new(), None);
        for (depth, lent) in chain
            .iter()
            .rev()
            .enumerate()
            .flat_map(|(depth, scope)| scope.iter().map(move |lent| (depth, lent)))
        {
            macro_rules! linked {
                ($value:expr, $words:expr) => {
                    Linked { value: $value, link: link($words), depth, relies_on: lent.relies_on.clone() }
                };
            }
            match &lent.gives {
                Gives::Source(source, _) if Some(depth) == source_depth => {
                    clause.sources.push(linked!(source.clone(), &source.words))
                }
                Gives::Source(..) => {}
                Gives::Trigger(trigger) => {
                    // A mere condition around the source state's own scope is a circumstance of the whole passage.
                    let is_around = trigger.strength == Strength::Condition
                        && Some(depth) < source_depth
                        && link(&trigger.words) != Link::Sentence;
                    let value = if is_around {
                        Arc::new(Trigger::circumstance(trigger.words.clone(), trigger.guard.clone()))
                    } else {
                        trigger.clone()
                    };
                    clause.triggers.push(linked!(value, &trigger.words));
                }
                Gives::Withheld(message) => withheld.push(message),
                Gives::Effect(effect)
                    if withheld.contains(&&effect.value) && link(&effect.words) != Link::Sentence => {}
                Gives::Effect(effect) => clause.effects.push(linked!(effect.clone(), &effect.words)),
                Gives::Participant(name) => clause.participant = Some(linked!(name.clone(), name)),
                Gives::Level(level, word) => clause.level = Some(linked!((*level, word.clone()), word)),
                Gives::RuleEnd(words) => rule_end = Some((depth, words)),
                Gives::Doubt(doubt) => clause.doubts.push(doubt.clone()),
            }
        }
        if let Some((depth, words)) = rule_end
            && words.hull().end <= draft.extent.start
            && starts_anew(&clause, depth)
        {
            clause.doubts.push(Doubt::unaccounted(words));
        }
        for check in self.checks_on(draft, &clause) {
            let (value, relies_on) = (Arc::new(check.guard), check.relies_on);
            clause.remarks.push(value.guard.clone());
            clause.triggers.push(Linked { link: link(&value.words), value, depth: chain.len(), relies_on });
        }
        if let Some(mover) = clause.participant.as_ref().map(|name| tokens::of(&name.value.text)) {
            clause.effects.retain(|effect| {
                effect.link == Link::Sentence
                    || !is_done_by_another(&tokens::of(&effect.value.words.text), &mover)
            });
        }
        clause
    }

    /// Turns the drafts into clauses. Under each event that moves nothing, the first draft stands for the stay.
    pub fn finish(self, found: &mut Found) {
        let mut spoken_for = self.moving.clone();
        for draft in &self.drafts {
            if draft.target.value.outcome == Outcome::Unmoved {
                let events = self.events(draft.scope);
                if events.is_empty()
                    || self.sources(draft.scope).is_empty()
                    || events.iter().any(|event| self.moving.contains(event))
                    || !spoken_for.insert(events[0])
                {
                    continue;
                }
            }
            found.clauses.push(self.clause(draft));
        }
        for (index, scope) in self.scopes.iter().enumerate() {
            for event in scope.lent.iter().filter_map(Lent::as_trigger).flat_map(|trigger| &trigger.events) {
                if let Naming::Key(key) = &event.naming {
                    found.handled.extend(
                        self.sources(ScopeId(index))
                            .iter()
                            .map(|(source, _)| (source.words.hull(), key.clone())),
                    );
                }
            }
        }
    }
}
