//! What governs each clause: for every slot the nearest scope that fills it, with references expanded.

use super::forms::Builder;
use super::grammar::effects::Effect;
use super::grammar::events::is_fragment;
use super::grammar::states::state_key;
use super::grammar::wording::Wording;
use super::machines::Outline;
use super::tree::{AtomId, Event, Meaning, Name, ScopeId, Source, Strength, Tree};
use crate::rule::{Form, Level, Obligation, Reason, Role, Span, Transition, limits};
use rustc_hash::{FxHashMap, FxHashSet};

/// A slot's value, and all the atoms that it takes to read it.
#[derive(Clone, Debug)]
pub struct Filler<T = String> {
    pub value: T,
    pub leaves: Vec<AtomId>,
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub label: String,
    pub wording: Wording,
    /// The wording of its abbreviation, or of what it abbreviates.
    pub alias: Option<Wording>,
    /// Conditions that its own cell or label adds.
    pub guard: Vec<String>,
    /// The cited document that defines it.
    pub binding: Option<String>,
    pub unresolved: Option<Reason>,
}

/// Something that keeps every hypothesis of a clause from closing.
#[derive(Clone, Debug)]
pub struct Gap {
    pub obligation: Obligation,
    pub reason: Reason,
    pub span: Span,
}

#[derive(Debug)]
pub struct Frame {
    pub machine: Option<usize>,
    pub form: Form,
    pub span: Span,
    pub choice: ScopeId,
    pub sources: Vec<Filler>,
    pub events: Vec<Filler<Trigger>>,
    /// Alternatives. None means that the machine stays in its source state.
    pub targets: Vec<Filler>,
    pub target_atom: AtomId,
    pub guards: Vec<Filler>,
    pub effects: Vec<(Effect, Filler)>,
    pub participant: Option<Filler>,
    pub level: Option<Filler<Level>>,
    pub gaps: Vec<Gap>,
    /// The text between the clause and the furthest words before it, and after it, that it inherits from
    /// free prose.
    pub reach: [Span; 2],
    /// Pairs of source and event that "any state" or "any other event" leaves to another clause.
    excluded: Vec<(usize, usize)>,
    general: bool,
}

/// One transition of a frame, by its source, its event and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pick {
    pub source: usize,
    pub event: usize,
    pub target: usize,
}

impl Frame {
    pub fn picks(&self) -> impl Iterator<Item = Pick> + '_ {
        let pairs = (0..self.sources.len())
            .flat_map(|source| (0..self.events.len()).map(move |event| (source, event)));
        let kept = pairs.filter(|pair| self.excluded.binary_search(pair).is_err());
        kept.flat_map(|(source, event)| {
            (0..self.targets.len().max(1)).map(move |target| Pick { source, event, target })
        })
        .take(limits::CLAUSE_EDGES)
    }

    /// What the transitions of every wording of one source and one event share.
    pub fn key(&self, pick: Pick) -> (String, String) {
        (state_key(&self.sources[pick.source].value), self.events[pick.event].value.wording.key())
    }

    pub fn target(&self, pick: Pick) -> &str {
        &self.targets.get(pick.target).unwrap_or(&self.sources[pick.source]).value
    }

    pub fn guard(&self, pick: Pick) -> impl Iterator<Item = &str> {
        self.events[pick.event]
            .value
            .guard
            .iter()
            .chain(self.guards.iter().map(|guard| &guard.value))
            .map(String::as_str)
    }

    pub fn effects(&self, kind: Effect) -> impl Iterator<Item = &Filler> {
        self.effects.iter().filter(move |(effect, _)| *effect == kind).map(|(_, filler)| filler)
    }

    /// Everything that the frame says about one of its transitions, but for the machine's name.
    pub fn transition(&self, pick: Pick) -> Transition {
        let event = &self.events[pick.event].value;
        let values = |kind| self.effects(kind).map(|filler| filler.value.clone()).collect();
        Transition {
            guard: self.guard(pick).map(str::to_owned).collect(),
            outputs: values(Effect::Output),
            updates: values(Effect::Update),
            clocks: values(Effect::Clock),
            participants: self.participant.iter().map(|filler| filler.value.clone()).collect(),
            binding: event.binding.clone(),
            level: self.level.as_ref().map(|filler| filler.value),
            ..Transition::new(&self.sources[pick.source].value, &event.label, self.target(pick))
        }
    }

    fn shared_fillers(&self) -> impl Iterator<Item = &[AtomId]> {
        let lists =
            self.guards.iter().chain(self.effects.iter().map(|(_, filler)| filler)).chain(&self.participant);
        lists.map(|filler| &filler.leaves[..]).chain(self.level.iter().map(|filler| &filler.leaves[..]))
    }

    /// The leaves of each value of each slot. The first of each is the atom over the clause.
    pub fn fillers(&self) -> impl Iterator<Item = &[AtomId]> {
        let states = self.sources.iter().chain(&self.targets).map(|filler| &filler.leaves[..]);
        let events = self.events.iter().map(|filler| &filler.leaves[..]);
        states.chain(events).chain([std::slice::from_ref(&self.target_atom)]).chain(self.shared_fillers())
    }

    /// The atoms that witness the source, event and target of one of its transitions.
    pub fn core_leaves(&self, pick: Pick) -> impl Iterator<Item = AtomId> + '_ {
        let target = self
            .targets
            .get(pick.target)
            .map_or(std::slice::from_ref(&self.target_atom), |filler| &filler.leaves);
        self.sources[pick.source].leaves.iter().chain(&self.events[pick.event].leaves).chain(target).copied()
    }
}

fn leaves(tree: &Tree, atom: AtomId, via: &[AtomId]) -> Vec<AtomId> {
    [&[atom], via, &tree.atom(atom).relies_on].concat()
}

fn trigger(tree: &Tree, atom: AtomId, event: &Event) -> Option<Filler<Trigger>> {
    let plain = |label: &str| Trigger {
        label: label.into(),
        wording: Wording::new(label),
        alias: None,
        guard: Vec::new(),
        binding: None,
        unresolved: None,
    };
    Some(match event {
        Event::Named { label, .. } if is_fragment(label) => Filler {
            value: Trigger { unresolved: Some(Reason::Unaccounted { words: label.clone() }), ..plain(label) },
            leaves: vec![atom],
        },
        Event::Named { label, alias, guard, via } => {
            let binding = via
                .iter()
                .find_map(|&id| tree.atom(id).foreign.as_ref())
                .map(|text| text.document.name.clone());
            let value = Trigger {
                alias: alias.as_deref().map(Wording::new),
                guard: guard.clone(),
                binding,
                ..plain(label)
            };
            Filler { value, leaves: leaves(tree, atom, via) }
        }
        Event::Unresolved { label, reason } => {
            Filler { value: Trigger { unresolved: Some(reason.clone()), ..plain(label) }, leaves: vec![atom] }
        }
        Event::Other => return None,
    })
}

/// The trigger that is the event: the strongest, and among equals the one that its kind makes govern.
fn governing_trigger(tree: &Tree, chain: &[&[AtomId]]) -> Option<(usize, AtomId)> {
    let triggers =
        chain.iter().enumerate().flat_map(|(depth, atoms)| atoms.iter().map(move |&id| (depth, id)));
    let rank = |(depth, id): (usize, AtomId)| match tree.atom(id).meaning {
        Meaning::Trigger { strength: Strength::Circumstance, .. } => None,
        // A nearer heading or field replaces a further one, but a nearer condition only narrows it.
        Meaning::Trigger { strength: strength @ (Strength::Heading | Strength::Declared), .. } => {
            Some((strength, -(depth as isize), depth, id))
        }
        Meaning::Trigger { strength, .. } => Some((strength, depth as isize, depth, id)),
        _ => None,
    };
    triggers.filter_map(rank).max().map(|(_, _, depth, id)| (depth, id))
}

struct Expansion<'b, 'a> {
    builder: &'b mut Builder<'a>,
    outline: Option<&'b Outline>,
}

impl Expansion<'_, '_> {
    fn named(&self, atom: AtomId, name: &Name) -> Filler {
        let value = self
            .outline
            .and_then(|outline| outline.state(&name.text))
            .map_or(&name.text, |state| &state.name)
            .clone();
        Filler { value, leaves: leaves(&self.builder.tree, atom, &name.via) }
    }

    /// The states of the machine in the order in which one section defines them all.
    fn defined_order(&self, outline: &Outline) -> Option<Vec<(String, Span)>> {
        let section = |span: Span| self.builder.sections.at(span.start);
        let lists = self.builder.definitions.chunk_by(|a, b| section(a.1) == section(b.1));
        let mut complete = lists.filter(|list| {
            outline.every_state().all(|state| {
                list.iter().filter(|(name, _)| state.keys.contains(&state_key(name))).count() == 1
            })
        });
        complete.next().map(<[_]>::to_vec)
    }

    fn sources(&mut self, atom: AtomId, source: &Source) -> Result<Vec<Filler>, Reason> {
        let incomplete = |builder: &Builder| Reason::IncompleteCatalog {
            reference: builder.view.words(&builder.tree.atom(atom).spans),
        };
        let states: Vec<(String, Vec<Span>)> =
            match (source, self.outline.filter(|outline| outline.states.len() > 2)) {
                (Source::Named(names), _) => {
                    return Ok(names.iter().map(|name| self.named(atom, name)).collect());
                }
                (Source::Unsaid, _) => return Err(Reason::Unstated),
                (Source::AnyBut(left_out), Some(outline)) => {
                    let kept = outline
                        .every_state()
                        .filter(|state| !left_out.iter().any(|name| state.keys.contains(&state_key(name))));
                    kept.map(|state| (state.name.clone(), state.spans.clone())).collect()
                }
                (Source::AtLeast(first), Some(outline)) => {
                    let order = self.defined_order(outline).ok_or_else(|| incomplete(self.builder))?;
                    let later = order.into_iter().skip_while(|(name, _)| state_key(name) != state_key(first));
                    later
                        .filter(|(name, _)| outline.state(name).is_some())
                        .map(|(name, span)| (name, vec![span]))
                        .collect()
                }
                (_, None) => return Err(incomplete(self.builder)),
            };
        let expand = |(text, spans)| {
            let via = vec![self.builder.reference(spans, Role::Catalog)];
            self.named(atom, &Name { text, via })
        };
        Ok(states.into_iter().map(expand).collect())
    }

    fn frame(&mut self, index: usize, machine: Option<usize>) -> Frame {
        let clause = &self.builder.tree.clauses[index];
        let (scope, target_atom, paragraph) = (clause.scope, clause.target, clause.paragraph);
        let mut frame = Frame {
            machine,
            form: clause.form,
            span: clause.span,
            choice: clause.choice,
            sources: Vec::new(),
            events: Vec::new(),
            targets: Vec::new(),
            target_atom,
            guards: Vec::new(),
            effects: Vec::new(),
            participant: None,
            level: None,
            gaps: Vec::new(),
            reach: Default::default(),
            excluded: Vec::new(),
            general: false,
        };
        let sources: Vec<(AtomId, Source)> =
            self.builder.tree.sources(scope).into_iter().map(|(id, source)| (id, source.clone())).collect();
        for (atom, source) in &sources {
            frame.general |= matches!(source, Source::AnyBut(_));
            match self.sources(*atom, source) {
                Ok(states) => frame.sources.extend(states),
                Err(reason) => frame.gaps.push(Gap {
                    obligation: Obligation::Source,
                    reason,
                    span: self.builder.tree.atom(*atom).span(),
                }),
            }
        }
        if let Meaning::Target(names) = &self.builder.tree.atom(target_atom).meaning {
            frame.targets = names.iter().map(|name| self.named(target_atom, name)).collect();
        }
        let classes = frame
            .sources
            .iter()
            .chain(&frame.targets)
            .filter(|state| self.outline.is_some_and(|outline| outline.is_class(&state.value)));
        let vague: Vec<Gap> = classes
            .map(|state| Gap {
                obligation: Obligation::Applicability,
                reason: Reason::Unaccounted { words: state.value.clone() },
                span: frame.span,
            })
            .collect();
        frame.gaps.extend(vague);
        if frame.general && frame.targets.len() > 1 {
            // "From any state to A or B" does not say which state goes where.
            let reason = Reason::Unaccounted {
                words: self.builder.view.words(&self.builder.tree.atom(target_atom).spans),
            };
            frame.gaps.push(Gap { obligation: Obligation::Target, reason, span: frame.span });
            frame.sources.clear();
        }
        let event = self.lend(scope, &mut frame);
        if let Some(atom) = event.filter(|&atom| matches!(&self.builder.tree.atom(atom).meaning, Meaning::Trigger { events, .. } if matches!(events[..], [Event::Other]))) {
            self.complement(atom, &mut frame);
        }
        let tree = &self.builder.tree;
        let target = tree.atom(target_atom).span();
        // "It can move to A or B" lists what is possible, not what an earlier sentence's event does.
        let is_earlier =
            |span: Span| !frame.span.overlaps(span) && paragraph.is_some_and(|all| all.contains(span));
        if frame.targets.len() > 1 && event.is_some_and(|id| is_earlier(tree.atom(id).span())) {
            let reason = Reason::Unaccounted { words: self.builder.view.words(&[target]) };
            frame.gaps.push(Gap { obligation: Obligation::Target, reason, span: frame.span });
        }
        let free = sources
            .iter()
            .map(|source| source.0)
            .chain(event)
            .map(|id| tree.atom(id).span())
            .filter(|span| paragraph.is_some_and(|paragraph| paragraph.contains(*span)));
        let hull = Span::hull(free.chain([target])).unwrap_or(target);
        frame.reach = [Span::new(hull.start, target.start), Span::new(target.end, hull.end)];
        frame
    }

    /// "Any other event" starts as the whole catalog; `exclude` then takes out what is handled.
    fn complement(&mut self, atom: AtomId, frame: &mut Frame) {
        frame.general = true;
        let events = match self.builder.all_events() {
            Some(names) => names
                .into_iter()
                .map(|name| Event::Named { label: name.text, alias: None, guard: Vec::new(), via: name.via })
                .collect(),
            None => vec![Event::Unresolved {
                label: "any other event".into(),
                reason: Reason::IncompleteCatalog { reference: "any other event".into() },
            }],
        };
        frame.events = events.iter().filter_map(|event| trigger(&self.builder.tree, atom, event)).collect();
    }

    /// Fills the slots other than source and target from the scopes over a clause. Returns the event's atom.
    fn lend(&self, scope: ScopeId, frame: &mut Frame) -> Option<AtomId> {
        let tree = &self.builder.tree;
        let chain: Vec<&[AtomId]> = tree.chain(scope).collect();
        // A mere condition around the source state's own scope is a circumstance of the whole passage.
        let source_depth =
            chain.iter().position(|atoms| atoms.iter().any(|&id| tree.atom(id).role() == Role::Source));
        let is_circumstance = |&(depth, id): &(usize, AtomId)| {
            let atom = tree.atom(id);
            matches!(atom.meaning, Meaning::Trigger { strength: Strength::Condition, .. })
                && Some(depth) > source_depth
                && !frame.span.contains(atom.span())
        };
        let governing = governing_trigger(tree, &chain).filter(|found| !is_circumstance(found));
        if let Some((atom, Meaning::Trigger { events, .. })) =
            governing.map(|(_, id)| (id, &tree.atom(id).meaning))
        {
            frame.events = events.iter().filter_map(|event| trigger(tree, atom, event)).collect();
        }
        for (depth, atoms) in chain.iter().enumerate().rev() {
            // What is done in a state at large is no effect of one of its transitions.
            let under_event = governing.is_some_and(|(event_depth, _)| depth <= event_depth);
            for &id in *atoms {
                let atom = tree.atom(id);
                let filler = |value: &String| Filler { value: value.clone(), leaves: leaves(tree, id, &[]) };
                match &atom.meaning {
                    Meaning::Trigger { strength, text, .. }
                        if governing.is_none_or(|(_, event)| event != id)
                            && *strength != Strength::Heading =>
                    {
                        let wording = Wording::new(text);
                        if !frame.events.iter().any(|event| wording.repeats(&event.value.wording)) {
                            frame.guards.push(filler(text));
                        }
                    }
                    Meaning::Effect(kind, text)
                        if under_event && !frame.effects.iter().any(|(_, known)| known.value == *text) =>
                    {
                        frame.effects.push((*kind, filler(text)))
                    }
                    Meaning::Participant(name) => frame.participant = Some(filler(name)),
                    Meaning::Level(level) => frame.level = Some(Filler { value: *level, leaves: vec![id] }),
                    Meaning::Doubt(reason) => frame.gaps.push(Gap {
                        obligation: Obligation::Applicability,
                        reason: reason.clone(),
                        span: atom.span(),
                    }),
                    _ => {}
                }
            }
        }
        governing.map(|(_, id)| id)
    }
}

/// A clause for any state, or for any other event, yields where the same unit speaks of one.
fn exclude(builder: &Builder, frames: &mut [Frame]) {
    if !frames.iter().any(|frame| frame.general) {
        return;
    }
    let mut handled: FxHashSet<(usize, String, String)> = FxHashSet::default();
    let tree = &builder.tree;
    let key = |unit: usize, frame: &Frame, source: usize, event: usize| {
        (unit, frame.sources[source].value.clone(), frame.events[event].value.wording.key())
    };
    for (frame, clause) in frames.iter().zip(&tree.clauses).filter(|(frame, _)| !frame.general) {
        handled.extend(frame.picks().map(|pick| key(clause.unit, frame, pick.source, pick.event)));
    }
    // An event that a state's block names is handled there, even if no move follows.
    let mut mentioned: FxHashMap<AtomId, Vec<AtomId>> = FxHashMap::default();
    for (scope, atom) in tree.lent() {
        if let Meaning::Trigger { events, .. } = &tree.atom(atom).meaning {
            let entries = events
                .iter()
                .flat_map(|event| if let Event::Named { via, .. } = event { &via[..] } else { &[] });
            tree.sources(scope)
                .iter()
                .for_each(|(source, _)| mentioned.entry(*source).or_default().extend(entries.clone()));
        }
    }
    for (frame, clause) in frames.iter_mut().zip(&tree.clauses).filter(|(frame, _)| frame.general) {
        let is_other = |event: usize| matches!(&tree.atom(frame.events[event].leaves[0]).meaning, Meaning::Trigger { events, .. } if matches!(events[..], [Event::Other]));
        let is_mentioned = |source: usize, event: usize| {
            let entries = mentioned.get(&frame.sources[source].leaves[0]);
            is_other(event)
                && entries.is_some_and(|entries| {
                    frame.events[event].leaves[1..].iter().any(|entry| entries.contains(entry))
                })
        };
        let pairs = (0..frame.sources.len())
            .flat_map(|source| (0..frame.events.len()).map(move |event| (source, event)));
        frame.excluded = pairs
            .filter(|&(source, event)| {
                handled.contains(&key(clause.unit, frame, source, event)) || is_mentioned(source, event)
            })
            .collect();
    }
}

pub fn govern(builder: &mut Builder, machines: &[Outline], machine_of_unit: &[Option<usize>]) -> Vec<Frame> {
    let count = builder.tree.clauses.len();
    let frame = |index: usize| {
        let machine = machine_of_unit[builder.tree.clauses[index].unit];
        Expansion { builder, outline: machine.map(|machine| &machines[machine]) }.frame(index, machine)
    };
    let mut frames: Vec<Frame> = (0..count).map(frame).collect();
    exclude(builder, &mut frames);
    frames
}
