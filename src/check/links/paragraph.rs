//! The paragraph link: which phrases of the earlier sentences still hold.

use super::exit;
use super::scopes::{Gives, Lent, ScopeId, Scopes};
use crate::check::clause::Doubt;
use crate::grammar::Phrase;
use crate::grammar::event::{Trigger, Wording, are_opposites, is_happening, opening_if};
use crate::rule::guard;
use crate::text::{Excerpt, Token, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A source that opens its sentence, as "In state A," does, and so sets the topic.
    Topic,
    /// The state in which a sentence has the machine start. It holds for the next sentence alone.
    Start,
    /// A source inside a condition.
    Place,
    Happening,
    Guard,
    /// "If so", after a question. The further conditions on the way to a move stand under it.
    Answer,
    Else,
    /// "For example", which holds to the end of the paragraph.
    Example,
}

/// One phrase that is in force.
#[derive(Clone, Debug)]
struct Layer {
    kind: Kind,
    lent: Lent,
    scope: ScopeId,
    /// Layers that one part of a sentence opened together share this: the part's offset.
    part: usize,
}

/// What a new sentence brings of its own, which decides what it no longer stands under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// "In any case": the guards go, and the event stays.
    AnyCase,
    /// "In this case": everything stays.
    SameCase,
    /// "Once ...", "Later ...": it tells what happens next.
    Sequel,
    Event,
    /// A source state, without or with an "if".
    Place {
        is_conditional: bool,
    },
    Guard,
    /// The opposite of the last guard, which it alone replaces.
    Opposite,
    /// A move, and no condition.
    Move,
    /// "Note that ...".
    Note,
    Nothing,
}

/// The scope that the next words are in.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub base: ScopeId,
    layers: Vec<Layer>,
    /// A move was made under exactly these layers.
    pub moved: bool,
    /// Something was examined since the last event, so that a next paragraph may say how that came out.
    pub has_checked: bool,
    /// The conditions after the last move, for an "otherwise" to negate.
    pub trailing: Vec<Lent>,
    /// The guards of each earlier move in a run of "if" sentences. An "otherwise" after the run negates them too.
    branches: Vec<Vec<Lent>>,
    /// The layers at the end of the paragraph's first sentence.
    opening: Vec<Layer>,
}

impl Cursor {
    pub fn new(base: ScopeId) -> Self {
        Self {
            base,
            layers: Vec::new(),
            moved: false,
            has_checked: false,
            trailing: Vec::new(),
            branches: Vec::new(),
            opening: Vec::new(),
        }
    }

    pub fn scope(&self) -> ScopeId {
        self.layers.last().map_or(self.base, |layer| layer.scope)
    }

    pub fn is_bare(&self) -> bool {
        self.layers.is_empty()
    }

    /// The scope of the topic, without any condition.
    pub fn topic(&self) -> ScopeId {
        self.layers
            .iter()
            .take_while(|layer| layer.kind == Kind::Topic)
            .last()
            .map_or(self.base, |layer| layer.scope)
    }

    /// Whether all of its conditions were opened at or before an offset.
    pub fn opened_by(&self, offset: usize) -> bool {
        self.layers.iter().all(|layer| layer.part <= offset)
    }

    /// Whether it has an event or a guard with these words.
    pub fn repeats(&self, event: &Wording) -> bool {
        let mut conditions = self.layers.iter().filter_map(|layer| layer.lent.as_trigger());
        conditions.any(|condition| condition.repeats(event))
    }

    /// How many phrases are in force.
    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    /// Whether an "otherwise" after it has a condition to negate.
    pub fn awaits_else(&self) -> bool {
        !self.trailing.is_empty()
            || self.layers.last().is_some_and(|layer| {
                matches!(layer.kind, Kind::Guard | Kind::Answer | Kind::Place | Kind::Happening)
            })
    }

    /// Whether a paragraph starts with the opposite of its last guard, as "if the flag is off" follows
    /// "if the flag is on".
    pub fn is_opposed_by(&self, paragraph: &[Token]) -> bool {
        let guard = self
            .layers
            .last()
            .filter(|layer| layer.kind == Kind::Guard)
            .and_then(|layer| layer.lent.as_trigger());
        guard
            .zip(opening_if(paragraph))
            .is_some_and(|(guard, condition)| are_opposites(&tokens::of(&guard.guard), condition))
    }

    /// Whether a paragraph starts by saying how a check on its event came out.
    pub fn is_answered_by(&self, paragraph: &[Token]) -> bool {
        self.has_checked
            && self.event_part().is_some()
            && opening_if(paragraph).is_some_and(|condition| !is_happening(condition))
    }

    pub fn push(&mut self, scopes: &mut Scopes, kind: Kind, lent: Lent, part: usize) {
        let scope = scopes.nest(self.scope(), vec![lent.clone()]);
        self.layers.push(Layer { kind, lent, scope, part });
        self.moved = false;
    }

    fn keep(&mut self, scopes: &mut Scopes, keeps: impl Fn(&Layer) -> bool) {
        let rest = self.layers.split_off(self.layers.iter().take_while(|layer| keeps(layer)).count());
        self.moved &= rest.is_empty();
        for layer in rest.into_iter().filter(|layer| keeps(layer)) {
            self.push(scopes, layer.kind, layer.lent, layer.part);
        }
    }

    /// Closes every condition, and sets a new topic.
    pub fn restart(&mut self, scopes: &mut Scopes, topic: Lent, part: usize) {
        self.keep(scopes, |layer| layer.kind == Kind::Example);
        self.push(scopes, Kind::Topic, topic, part);
    }

    /// Forgets where the machine starts, if that was said before an offset.
    pub fn leave_start(&mut self, scopes: &mut Scopes, offset: usize) {
        if self.layers.iter().any(|layer| layer.kind == Kind::Start && layer.part < offset) {
            self.keep(scopes, |layer| layer.kind != Kind::Start);
        }
    }

    /// The part that opened the last event.
    pub fn event_part(&self) -> Option<usize> {
        self.layers.iter().rfind(|layer| layer.kind == Kind::Happening).map(|layer| layer.part)
    }

    /// Notes that the first sentence of a paragraph has ended.
    pub fn end_opening(&mut self) {
        self.opening = if self.trailing.is_empty() { self.layers.clone() } else { Vec::new() };
    }

    /// The cursor that the first sentence left, if that ended under a guard. The next item of a list answers that
    /// guard with its "otherwise", and not the last one.
    pub fn at_opening(self) -> Self {
        if self.opening.last().is_some_and(|layer| layer.kind == Kind::Guard) {
            Self { layers: self.opening, ..Self::new(self.base) }
        } else {
            self
        }
    }

    /// Takes the case of an earlier paragraph for one that an "otherwise" denies too, if it made a move.
    pub fn follow_branch(&mut self, earlier: &Self) -> bool {
        let guards = earlier.guards_after(earlier.event_part());
        let is_branch = earlier.moved && earlier.base == self.base && guards.len() == earlier.layers.len();
        if is_branch {
            self.branches.insert(0, guards);
        }
        is_branch && !earlier.is_bare()
    }

    /// The guards that were opened after an event's part.
    fn guards_after(&self, event: Option<usize>) -> Vec<Lent> {
        let guards = self.layers.iter().filter(|layer| layer.kind == Kind::Guard && Some(layer.part) > event);
        guards.map(|layer| layer.lent.clone()).collect()
    }

    /// Closes the phrases that a new sentence no longer stands under.
    pub fn open(&mut self, scopes: &mut Scopes, opening: Opening) {
        let event = self.event_part();
        let is_placed_by_event = self
            .layers
            .iter()
            .any(|layer| matches!(layer.kind, Kind::Place | Kind::Topic) && Some(layer.part) <= event);
        let is_guarded = self.layers.last().is_some_and(|layer| Some(layer.part) > event);
        let is_lasting = |layer: &Layer| matches!(layer.kind, Kind::Topic | Kind::Start | Kind::Example);
        let is_example = |layer: &Layer| layer.kind == Kind::Example;
        self.has_checked &= !matches!(opening, Opening::Event | Opening::Sequel);
        match opening {
            Opening::Guard if self.moved && is_guarded => self.branches.push(self.guards_after(event)),
            Opening::Guard if !self.trailing.is_empty() => self.branches.push(self.trailing.clone()),
            Opening::SameCase | Opening::Nothing => {}
            _ => self.branches.clear(),
        }
        match opening {
            Opening::AnyCase => {
                self.keep(scopes, |layer| !matches!(layer.kind, Kind::Guard | Kind::Answer | Kind::Else))
            }
            // After a move, the machine is no longer in the topic's state.
            Opening::Sequel | Opening::Move if self.moved => self.keep(scopes, is_example),
            Opening::Note => self.keep(scopes, is_example),
            Opening::Event | Opening::Sequel | Opening::Place { is_conditional: false } => {
                self.keep(scopes, is_lasting)
            }
            Opening::Place { .. } if is_placed_by_event => self.keep(scopes, is_lasting),
            Opening::Guard if self.moved && !is_guarded => self.keep(scopes, is_lasting),
            Opening::Guard | Opening::Place { .. } => {
                let is_on_the_way = !self.moved;
                let is_answer = |layer: &Layer| layer.kind == Kind::Answer && is_on_the_way;
                self.keep(scopes, |layer| Some(layer.part) <= event || is_lasting(layer) || is_answer(layer))
            }
            Opening::Opposite => {
                let last = self.layers.last().map(|layer| layer.part);
                self.keep(scopes, |layer| Some(layer.part) < last || layer.kind != Kind::Guard)
            }
            Opening::SameCase | Opening::Move | Opening::Nothing => {}
        }
    }

    /// "Otherwise" negates the last condition, or else the clause before it. Where the condition was a state, it
    /// leaves the source unsaid.
    pub fn negate(&mut self, scopes: &mut Scopes, words: Excerpt, before: &[Token], part: usize) {
        let mut negated = std::mem::take(&mut self.trailing);
        let last = self.layers.last().map(|layer| (layer.kind, layer.part)).filter(|_| negated.is_empty());
        // With nothing to negate and no state in force, it is the states before it that it leaves.
        let mut leaves_state = negated.is_empty() && scopes.sources(self.scope()).is_empty();
        if let Some((kind, part)) =
            last.filter(|(kind, _)| !matches!(kind, Kind::Topic | Kind::Start | Kind::Example))
        {
            let is_undone = |layer: &Layer| {
                layer.part == part && (layer.kind == kind || kind == Kind::Place && layer.kind == Kind::Guard)
            };
            negated =
                self.layers.iter().filter(|layer| is_undone(layer)).map(|layer| layer.lent.clone()).collect();
            leaves_state = kind == Kind::Place;
            self.keep(scopes, |layer| !is_undone(layer));
        }
        for branch in std::mem::take(&mut self.branches) {
            if let Some(lent) = negation(&words, &branch) {
                self.push(scopes, Kind::Else, lent, part);
            }
        }
        let doubt = negated.iter().find(|lent| matches!(lent.gives, Gives::Doubt(_)));
        let lent = match (doubt, negation(&words, &negated)) {
            (Some(doubt), _) => doubt.clone(),
            (None, None) if !before.is_empty() && last.is_none() => {
                let guard = Trigger::circumstance(words, guard::negation(&before.render()));
                Lent { relies_on: vec![before.spans()], ..Lent::trigger(guard) }
            }
            _ if leaves_state => Lent::source(words, None),
            (None, Some(negation)) => negation,
            // In code, an "else" without its "if" shows that the nesting was misread.
            (None, None) if words.text.eq_ignore_ascii_case("else") && before.is_empty() => {
                Gives::Doubt(Doubt::unaccounted(&words)).into()
            }
            (None, None) => Lent::trigger(Trigger::circumstance(words, "otherwise".into())),
        };
        self.push(scopes, Kind::Else, lent, part);
    }
}

/// The guard that an "otherwise" makes of the conditions among some phrases, if there are any.
fn negation(otherwise: &Excerpt, negated: &[Lent]) -> Option<Lent> {
    exit::negation(otherwise, &[negated.iter().filter_map(Lent::as_trigger).cloned().collect()])
        .map(Lent::from)
}
