//! Reads the sentences of one paragraph, keeping track of which conditions are still in force.

use super::Builder;
use super::standing::{self, Cause};
use crate::graph::grammar::events::{self, EventPhrase};
use crate::graph::grammar::lexicon::*;
use crate::graph::grammar::moves::{Move, Place};
use crate::graph::grammar::sentence::{Part, Qualifier, has_verb, parts};
use crate::graph::grammar::states::{States, state_key};
use crate::graph::grammar::tokens::{Phrase, Token, sentences, trim};
use crate::graph::grammar::{effects, wording};
use crate::graph::tree::*;
use crate::rule::{Form, Reason, Role, Span, limits};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// A source that opens its sentence, as "In state A," does, and so sets the topic.
    Topic,
    /// A source inside a condition.
    Place,
    Happening,
    Guard,
    Else,
    Doubt,
}

/// One qualifier that is in force.
#[derive(Clone, Debug)]
struct Layer {
    kind: Kind,
    atom: AtomId,
    scope: ScopeId,
    /// Layers that one part of a sentence opened together share this: the part's offset.
    part: usize,
}

/// The scope that the next words are in.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub base: ScopeId,
    layers: Vec<Layer>,
    /// A move was made under exactly these layers.
    moved: bool,
    /// The conditions after the last move, for an "otherwise" to negate.
    trailing: Vec<AtomId>,
}

impl Cursor {
    pub fn new(base: ScopeId) -> Self {
        Self { base, layers: Vec::new(), moved: false, trailing: Vec::new() }
    }

    pub fn scope(&self) -> ScopeId {
        self.layers.last().map_or(self.base, |layer| layer.scope)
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

    /// Whether an "otherwise" after it has a condition to negate.
    pub fn awaits_else(&self) -> bool {
        !self.trailing.is_empty()
            || self
                .layers
                .last()
                .is_some_and(|layer| matches!(layer.kind, Kind::Guard | Kind::Place | Kind::Happening))
    }

    /// Whether a paragraph starts with the opposite of its last guard, as "if the flag is off" follows
    /// "if the flag is on".
    pub fn is_opposed_by(&self, tree: &Tree, tokens: &[Token]) -> bool {
        let Some(layer) = self.layers.last().filter(|layer| layer.kind == Kind::Guard) else { return false };
        let Meaning::Trigger { text, .. } = &tree.atom(layer.atom).meaning else { return false };
        let end = tokens.iter().position(|token| token.is(",|then")).unwrap_or(0);
        tokens.at(0, "if") && end > 1 && wording::are_opposites(text, &tokens[1..end].render())
    }

    fn push(&mut self, tree: &mut Tree, kind: Kind, atom: AtomId, part: usize) {
        let scope = tree.nest(self.scope(), vec![atom]);
        self.layers.push(Layer { kind, atom, scope, part });
        self.moved = false;
    }

    fn keep(&mut self, tree: &mut Tree, keeps: impl Fn(usize, &Layer) -> bool) {
        let intact = self.layers.iter().enumerate().take_while(|(at, layer)| keeps(*at, layer)).count();
        let rest = self.layers.split_off(intact);
        self.moved &= rest.is_empty();
        for (_, layer) in (intact..).zip(rest).filter(|(at, layer)| keeps(*at, layer)) {
            self.push(tree, layer.kind, layer.atom, layer.part);
        }
    }

    fn keep_topic(&mut self, tree: &mut Tree) {
        self.keep(tree, |_, layer| matches!(layer.kind, Kind::Topic | Kind::Doubt));
    }

    /// The part that opened the last event.
    fn event_part(&self) -> Option<usize> {
        self.layers.iter().rfind(|layer| layer.kind == Kind::Happening).map(|layer| layer.part)
    }
}

/// Where the clauses of a paragraph go.
#[derive(Clone, Copy)]
pub struct Setting {
    pub unit: usize,
    pub form: Form,
    pub paragraph: Span,
    /// The target of the entry, such as "A to B:", that the paragraph describes.
    pub described: Option<AtomId>,
}

pub struct Reader<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    pub cursor: &'b mut Cursor,
    pub setting: Setting,
    /// The last state that the paragraph has named.
    pub named: Option<(String, Vec<Span>)>,
    /// The events that the sentence before named by number, and that sentence.
    pub numbered: Option<(Vec<EventPhrase>, Span)>,
}

fn is_happening(tokens: &[Token], qualifier: &Qualifier) -> bool {
    let Qualifier::Condition { opener, range, .. } = qualifier else { return false };
    let words = &tokens[range.clone()];
    let triggers = matches!(opener, Opener::If | Opener::When) && events::is_happening(words);
    *opener == Opener::Upon || triggers || !events::numbered(words).is_empty() && *opener != Opener::Unless
}

/// Whether a phrase gives the source at the head of its clause, and not inside a condition.
fn is_fronted(tokens: &[Token], place: &Place) -> bool {
    let before = trim(&tokens[..place.range.start], "", "still|while|when|once|whilst");
    tokens.at(place.range.start, "in|from|for|during")
        && before.last().is_none_or(|last| last.is(";") || last.is(",") && before.len() <= 2)
}

impl Reader<'_, '_> {
    pub fn read(&mut self, tokens: &[Token]) {
        let mut earlier: Option<Range<usize>> = None;
        for (number, range) in sentences(tokens).into_iter().enumerate() {
            let sentence = &tokens[range.clone()];
            if sentence.len() > limits::SENTENCE_TOKENS {
                self.cursor.keep(&mut self.builder.tree, |_, _| false);
                continue;
            }
            self.note_initial(sentence);
            let mut seen = 0;
            for part in parts(sentence, &self.builder.vocabulary) {
                let start = part
                    .lead
                    .iter()
                    .chain(&part.trail)
                    .filter(|found| matches!(found, Qualifier::Place(Place { states: States::This, .. })))
                    .map(|found| found.range().start)
                    .next();
                let this =
                    start.or(part.movement.as_ref().map(|found| found.range.start)).unwrap_or(seen).max(seen);
                self.note_names(sentence, seen..this);
                self.part(sentence, &part, number == 0, earlier.clone().map(|range| &tokens[range]));
                seen = this;
                earlier = Some(range.start + part.body.start..range.start + part.body.end);
            }
            self.note_names(sentence, seen..sentence.len());
            let numbered = events::numbered(sentence);
            self.numbered = (!numbered.is_empty())
                .then(|| (numbered, sentence[0].span.to(sentence[sentence.len() - 1].span)));
        }
    }

    fn note_names(&mut self, tokens: &[Token], range: Range<usize>) {
        let mut at = range.start;
        while at < range.end {
            let mention = self.builder.vocabulary.mention(tokens, at).filter(|mention| {
                !tokens[at].aside && (mention.called || at > 0 && tokens.at(at - 1, "to|enter|enters"))
            });
            let end = mention.as_ref().map_or(at + 1, |mention| mention.end);
            if let Some(mention) = mention {
                self.named = Some((mention.name, self.builder.spans(&tokens[at..end])));
            }
            at = end;
        }
    }

    fn note_initial(&mut self, tokens: &[Token]) {
        const BEFORE: &[&str] = &[
            "initial|starting|start state ,|is|:",
            "starts|start|begins|begin|initialized out|off? in|to",
            "initially in",
        ];
        let by_cue = (0..tokens.len()).find_map(|at| tokens.after_any(at, BEFORE));
        let by_adverb = || {
            tokens
                .at(0, "initially")
                .then(|| tokens.iter().position(|token| token.is("in")).map(|at| at + 1))
                .flatten()
        };
        let as_subject = || {
            (0..tokens.len().min(8))
                .any(|at| tokens.after(at, "is the initial|starting state").is_some())
                .then_some(0)
        };
        let mention = by_cue
            .or_else(by_adverb)
            .or_else(as_subject)
            .and_then(|at| self.builder.vocabulary.mention(tokens, at));
        self.builder
            .initials
            .extend(mention.filter(|_| !tokens.has("if|not")).map(|mention| (mention.name, tokens[0].span)));
    }

    /// Closes the conditions that a new sentence no longer stands under.
    fn close(&mut self, tokens: &[Token], part: &Part) {
        let (cursor, tree) = (&mut *self.cursor, &mut self.builder.tree);
        let own = || part.lead.iter().chain(&part.trail);
        let causes = part.movement.as_ref().and_then(|found| standing::cause(tokens, part, found));
        let has_event =
            own().any(|found| is_happening(tokens, found)) || matches!(causes, Some(Cause::Words(_)));
        let timed = part.movement.is_some()
            && own().any(|found| matches!(found, Qualifier::Condition { opener: Opener::When, .. }));
        let has_event = has_event
            || timed
            || tokens.at(0, LATER)
            || part.movement.as_ref().is_some_and(|found| found.from.is_some() && !part.trail.is_empty());
        let has_place = part.lead.iter().any(|found| matches!(found, Qualifier::Place(_)));
        let has_guard = part.lead.iter().any(|found| matches!(found, Qualifier::Condition { .. }));
        let event = cursor.event_part();
        let placed_by_event = |cursor: &Cursor| {
            cursor
                .layers
                .iter()
                .any(|layer| matches!(layer.kind, Kind::Place | Kind::Topic) && Some(layer.part) <= event)
        };
        let guarded = cursor.layers.last().is_some_and(|layer| Some(layer.part) > event);
        if part.regardless {
            cursor.keep(tree, |_, layer| !matches!(layer.kind, Kind::Guard | Kind::Else));
        } else if part.anaphoric && !has_event {
        } else if has_event
            || has_place && (placed_by_event(cursor) || !tokens.has("if"))
            || has_guard && cursor.moved && !guarded
        {
            // After a move, "when" tells what happens next, and no longer in the topic's state.
            let narrates = cursor.moved && (tokens.at(0, "once|after|then") || tokens.at(0, LATER));
            if narrates {
                cursor.keep(tree, |_, layer| layer.kind == Kind::Doubt)
            } else {
                cursor.keep_topic(tree)
            }
        } else if has_guard || has_place {
            cursor.keep(tree, |_, layer| {
                Some(layer.part) <= event || matches!(layer.kind, Kind::Topic | Kind::Doubt)
            });
        } else if cursor.moved && part.movement.is_some() || tokens.at(0, "note") {
            cursor.keep(tree, |_, layer| layer.kind == Kind::Doubt);
        }
    }

    fn negate(&mut self, words: &[Token], part: usize) {
        let (cursor, tree) = (&mut *self.cursor, &mut self.builder.tree);
        let mut negated = std::mem::take(&mut cursor.trailing);
        let last = cursor.layers.last().cloned().filter(|_| negated.is_empty());
        // With nothing to negate and no state in force, it is the states before it that it leaves.
        let mut leaves_state = negated.is_empty() && tree.sources(cursor.scope()).is_empty();
        if let Some(last) = last.filter(|last| !matches!(last.kind, Kind::Topic | Kind::Doubt)) {
            let undone = |layer: &Layer| {
                layer.part == last.part
                    && (layer.kind == last.kind || last.kind == Kind::Place && layer.kind == Kind::Guard)
            };
            negated = cursor.layers.iter().filter(|layer| undone(layer)).map(|layer| layer.atom).collect();
            leaves_state = last.kind == Kind::Place;
            cursor.keep(tree, |_, layer| !undone(layer));
        }
        let text = |&id: &AtomId| {
            if let Meaning::Trigger { text, .. } = &tree.atom(id).meaning {
                Some(text.as_str())
            } else {
                None
            }
        };
        let texts: Vec<&str> = negated.iter().filter_map(text).collect();
        let text =
            if texts.is_empty() { "otherwise".into() } else { format!("not ({})", texts.join(" and ")) };
        let meaning = if leaves_state {
            Meaning::Source(Source::Unsaid)
        } else {
            Meaning::Trigger { strength: Strength::Circumstance, events: Vec::new(), text }
        };
        let atom = tree.add(words.spans(&self.builder.view.body), meaning);
        tree.atoms[atom.0].relies_on = negated;
        cursor.push(tree, Kind::Else, atom, part);
    }

    fn trigger(&mut self, words: &[Token], opener: Opener, happens: bool) -> AtomId {
        let words = trim(words, ",|and|then", ",|and|then|:");
        let span = Span::hull(words.iter().map(|token| token.span)).unwrap_or_default();
        let points_back = events::points_back(words);
        let earlier = self.numbered.clone().filter(|_| points_back);
        let phrases =
            earlier.as_ref().map_or_else(|| events::of_condition(words), |(phrases, _)| phrases.clone());
        let strength = match opener {
            Opener::Unless | Opener::While | Opener::Aside => Strength::Circumstance,
            _ if phrases.iter().any(|phrase| !matches!(phrase, EventPhrase::Words { .. })) => {
                Strength::Declared
            }
            _ if happens => Strength::Happening,
            // A few words without a verb, such as "at the time", are nothing that could trigger a move.
            _ if !has_verb(words)
                && !words
                    .iter()
                    .skip(1)
                    .any(|word| !word.is_marked() && word.lower.ends_with(['s', 'd', 't'])) =>
            {
                Strength::Circumstance
            }
            _ => Strength::Condition,
        };
        let mut events: Vec<Event> =
            phrases.into_iter().map(|phrase| self.builder.event(phrase, span)).collect();
        if points_back && earlier.is_none() {
            events = vec![Event::Unresolved {
                label: words.render(),
                reason: Reason::Unaccounted { words: words.render() },
            }];
        }
        let text =
            if opener == Opener::Unless { format!("not ({})", words.render()) } else { words.render() };
        let atom =
            self.builder.tree.add(self.builder.spans(words), Meaning::Trigger { strength, events, text });
        let antecedent = earlier.map(|(_, span)| self.builder.reference(vec![span], Role::Catalog));
        self.builder.tree.atoms[atom.0].relies_on.extend(antecedent);
        atom
    }

    /// The atom for a source phrase, unless it only points to the state that already governs.
    fn source(&mut self, tokens: &[Token], place: &Place) -> Option<AtomId> {
        let (source, antecedent) = match (&place.states, self.named.clone()) {
            (States::This, Some((name, spans))) => {
                (Source::Named(vec![name.into()]), Some(self.builder.reference(spans, Role::Catalog)))
            }
            (States::This, None) => return None,
            (states, _) => (source_of(states.clone()), None),
        };
        let atom =
            self.builder.tree.add(self.builder.spans(&tokens[place.range.clone()]), Meaning::Source(source));
        self.builder.tree.atoms[atom.0].relies_on.extend(antecedent);
        Some(atom)
    }

    fn qualify(&mut self, tokens: &[Token], qualifier: &Qualifier) -> Option<(Kind, AtomId)> {
        Some(match qualifier {
            Qualifier::Place(place) => {
                let fronted = is_fronted(tokens, place);
                let outer: Vec<String> =
                    self.builder.tree.source_names(self.cursor.base).into_iter().map(state_key).collect();
                // Under one state's heading, a condition on another state is about another machine.
                let foreign = matches!(&place.states, States::Named(names) if !outer.is_empty() && !names.iter().any(|name| outer.contains(&state_key(name))));
                if foreign && !fronted {
                    let words = &tokens[place.range.clone()];
                    (
                        Kind::Place,
                        self.builder.tree.add(self.builder.spans(words), Meaning::Source(Source::Unsaid)),
                    )
                } else {
                    (if fronted { Kind::Topic } else { Kind::Place }, self.source(tokens, place)?)
                }
            }
            Qualifier::Condition { opener, range, cut } => {
                let words: Vec<Token> = range
                    .clone()
                    .filter(|at| cut.as_ref().is_none_or(|cut| !cut.contains(at)))
                    .map(|at| tokens[at].clone())
                    .collect();
                let happens = is_happening(tokens, qualifier);
                (
                    if happens { Kind::Happening } else { Kind::Guard },
                    self.trigger(trim(&words, "", "still|while"), *opener, happens),
                )
            }
            Qualifier::Doubt(range, reason) => {
                let atom = self
                    .builder
                    .tree
                    .add(self.builder.spans(&tokens[range.clone()]), Meaning::Doubt(reason.clone()));
                (if *reason == Reason::NotARule { Kind::Doubt } else { Kind::Guard }, atom)
            }
        })
    }

    fn part(&mut self, tokens: &[Token], part: &Part, is_first: bool, earlier: Option<&[Token]>) {
        let offset = tokens[part.body.start.min(tokens.len() - 1)].span.start;
        match &part.otherwise {
            Some(range) => self.negate(&tokens[range.clone()], offset),
            None if part.fresh && !(is_first && part.lead.is_empty()) => self.close(tokens, part),
            None => {}
        }
        self.cursor.trailing.clear();
        let body = &tokens[part.body.clone()];
        // "It sends A when B arrives, and enters C": the event holds for what follows.
        let lasting = part.movement.is_none()
            && self.setting.described.is_none()
            && part.trail.iter().any(|found| is_happening(tokens, found))
            && !body.has(NEGATIONS)
            && self.cursor.event_part().is_none();
        for qualifier in part.lead.iter().chain(part.trail.iter().filter(|_| lasting)) {
            if let Some((kind, atom)) = self.qualify(tokens, qualifier) {
                self.cursor.push(&mut self.builder.tree, kind, atom, offset);
            }
        }
        let ignored = (0..body.len())
            .find_map(|at| Some(part.body.start + at..part.body.start + body.after_any(at, IGNORED)?));
        let ignored = ignored.filter(|_| !events::numbered(body).is_empty()).map(|range| Move {
            range,
            to: None,
            from: None,
            stays: true,
        });
        let describes = self.setting.described.filter(|_| {
            (0..body.len()).any(|at| body.after_any(at, TAKES_PLACE).is_some())
                && body.has("this|transition|it")
                || body.is_empty() && is_first
        });
        if let Some(movement) = part.movement.as_ref().or(ignored.as_ref()) {
            self.movement(tokens, part, movement, earlier);
        } else if let Some(target) = describes.filter(|_| !body.has(NEGATIONS)) {
            let scope = self.trail(tokens, part);
            self.clause(tokens, scope, target);
        } else if part.trail.is_empty() || lasting {
            self.aside(tokens, part);
        }
    }

    /// A part without a move: an effect, or the lead-in of a list.
    fn aside(&mut self, tokens: &[Token], part: &Part) {
        let body = &tokens[part.body.clone()];
        // "Do not A if B; drop it": the effect hangs on a condition that is no scope.
        let conditional = self.cursor.layers.is_empty() && tokens[..part.body.start].has("if|unless");
        let optional = conditional || tokens.has("optionally");
        let mut atoms = Vec::new();
        if let Some((effect, text)) = effects::of_clause(body).filter(|_| !optional) {
            atoms.push((trim(body, "", ",|and"), Meaning::Effect(effect, text)));
        } else if part.body.end + 1 == tokens.len() && tokens.at(part.body.end, ":") {
            if body.has("not|never|cannot") {
                let atom = self.builder.tree.add(self.builder.spans(body), Meaning::Doubt(Reason::Negated));
                return self.cursor.push(&mut self.builder.tree, Kind::Guard, atom, body[0].span.start);
            }
            let level = standing::level(body);
            let subject = standing::participant(&body[..level.map_or(body.len(), |found| found.0)]);
            atoms.extend(subject.map(|words| (words, Meaning::Participant(words.render()))));
            atoms.extend(level.map(|(at, level)| (&body[at..=at], Meaning::Level(level))));
            if self.cursor.layers.is_empty() {
                atoms.clear();
            }
        }
        for (words, meaning) in atoms {
            let atom = self.builder.tree.add(self.builder.spans(words), meaning);
            self.builder.tree.lend(self.cursor.scope(), atom);
        }
    }

    /// The scope of a part's own qualifiers.
    fn trail(&mut self, tokens: &[Token], part: &Part) -> ScopeId {
        let mut scope = self.cursor.scope();
        for qualifier in &part.trail {
            if let Some((kind, atom)) = self.qualify(tokens, qualifier) {
                scope = self.builder.tree.nest(scope, vec![atom]);
                self.cursor.trailing.extend(matches!(kind, Kind::Guard).then_some(atom));
            }
        }
        scope
    }

    fn movement(&mut self, tokens: &[Token], part: &Part, movement: &Move, earlier: Option<&[Token]>) {
        let mut scope = self.trail(tokens, part);
        let mut own: Vec<AtomId> =
            movement.from.iter().filter_map(|place| self.source(tokens, place)).collect();
        let before = &tokens[part.body.start..movement.range.start];
        let unplaced = |range: Range<usize>| -> Vec<Token> {
            range
                .filter(|at| !part.trail.iter().any(|found| found.range().contains(at)))
                .map(|at| tokens[at].clone())
                .collect()
        };
        let cause = match standing::cause(tokens, part, movement) {
            Some(Cause::Words(range)) => Some(unplaced(range)),
            Some(Cause::Earlier) if self.cursor.event_part().is_none() => {
                earlier.filter(|words| events::is_happening(words) || words.has(SEND)).map(<[Token]>::to_vec)
            }
            None if !events::numbered(before).is_empty() => {
                Some(unplaced(part.body.start..movement.range.start))
            }
            _ => None,
        };
        own.extend(
            cause.filter(|words| !words.is_empty()).map(|words| self.trigger(&words, Opener::Upon, true)),
        );
        let words = &tokens[movement.range.clone()];
        let mut meanings: Vec<(&[Token], Meaning)> = Vec::new();
        meanings.extend(
            standing::doubt(tokens, part, movement)
                .map(|reason| (&tokens[part.body.clone()], Meaning::Doubt(reason))),
        );
        meanings.extend(standing::level(before).map(|(at, level)| (&before[at..=at], Meaning::Level(level))));
        meanings.extend(
            standing::participant(before)
                .filter(|_| movement.to.is_some())
                .map(|name| (name, Meaning::Participant(name.render()))),
        );
        let governing: Vec<String> =
            self.builder.tree.source_names(scope).into_iter().map(str::to_owned).collect();
        let (names, antecedent) = match (&movement.to, &self.named) {
            (Some(States::Named(names)), _) => (names.clone(), None),
            (Some(States::This), Some((name, spans))) => (vec![name.clone()], Some(spans.clone())),
            (Some(States::This), None) => (
                governing.clone(),
                self.builder
                    .tree
                    .sources(scope)
                    .first()
                    .map(|(id, _)| self.builder.tree.atom(*id).spans.clone()),
            ),
            _ => (Vec::new(), None),
        };
        // "Remains in B" under A's heading is about B; "enters A" there tells how A is reached.
        let is_own = |name: &String| {
            governing.iter().any(|source| {
                state_key(name)
                    .strip_prefix(&state_key(source))
                    .is_some_and(|rest| rest.is_empty() || movement.stays && rest == "ed")
            })
        };
        let placed = movement.from.is_some()
            || part.lead.iter().chain(&part.trail).any(|found| matches!(found, Qualifier::Place(_)));
        let enters_own = !movement.stays
            && !placed
            && governing.len() == 1
            && names.len() == 1
            && is_own(&names[0])
            && self.builder.tree.strongest(scope) != Some(Strength::Declared);
        if enters_own || !movement.stays && names.is_empty() {
            meanings.push((words, Meaning::Source(Source::Unsaid)));
        } else if movement.stays && !names.is_empty() && !(governing.len() == 1 && names.iter().all(is_own)) {
            meanings.push((
                words,
                Meaning::Source(Source::Named(names.iter().cloned().map(Name::from).collect())),
            ));
        }
        own.extend(
            meanings
                .into_iter()
                .map(|(words, meaning)| self.builder.tree.add(words.spans(&self.builder.view.body), meaning)),
        );
        scope = self.builder.tree.nest(scope, own);
        let names = if movement.stays { Vec::new() } else { names.into_iter().map(Name::from).collect() };
        let target = self.builder.tree.add(self.builder.spans(words), Meaning::Target(names));
        let antecedent = antecedent.map(|spans| self.builder.reference(spans, Role::Catalog));
        self.builder.tree.atoms[target.0].relies_on.extend(antecedent);
        self.clause(tokens, scope, target);
        self.cursor.moved = part.trail.iter().all(|found| matches!(found, Qualifier::Place(_)))
            || self.cursor.event_part().is_none();
    }

    fn clause(&mut self, sentence: &[Token], scope: ScopeId, target: AtomId) {
        let Setting { unit, form, paragraph, .. } = self.setting;
        let span = sentence[0].span.to(sentence[sentence.len() - 1].span);
        self.builder.clause(Clause {
            scope,
            target,
            form,
            span,
            paragraph: Some(paragraph),
            unit,
            choice: scope,
        });
    }
}

pub fn source_of(states: States) -> Source {
    match states {
        States::Named(names) => Source::Named(names.into_iter().map(Name::from).collect()),
        States::AnyBut(names) => Source::AnyBut(names),
        States::AtLeast(name) => Source::AtLeast(name),
        States::This => Source::Unsaid,
    }
}
