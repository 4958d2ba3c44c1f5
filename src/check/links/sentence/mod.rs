//! The sentence link: the role that each phrase of a sentence has for the move in it.

mod movement;
mod opening;
mod recall;

pub use recall::Recalled;

use self::opening::{
    asks_outcome, examines, goes_on_in, is_exit, is_fronted, is_happening, named_event, opening,
    places_subject, says_where, starting_place,
};
use self::recall::question;
use super::paragraph::{Cursor, Kind, Opening};
use super::scopes::{Draft, Gives, Lent, ScopeId, Scopes, Setting};
use super::{Found, Initial};
use crate::check::clause::{Doubt, Linked, Target};
use crate::grammar::event::{self, Strength, Trigger};
use crate::grammar::moves::{Outcome, Place, ignoring, left_state, states_nothing, waits};
use crate::grammar::phrases::*;
use crate::grammar::sentence::{Part, Qualifier, Recall, parts};
use crate::grammar::states::{States, state_key};
use crate::grammar::{Phrase, Survey, effects, exits, parties, remarks, trim};
use crate::rule::{Level, Link, Reason, limits};
use crate::text::tokens::sentences;
use crate::text::{Excerpt, Token};

/// Reads the sentences of one paragraph.
pub struct Sentences<'s, 'a> {
    pub survey: &'a Survey,
    pub scopes: &'s mut Scopes,
    pub found: &'s mut Found,
    pub cursor: Cursor,
    pub setting: Setting,
    /// The target of the entry, such as "A to B:", that the paragraph describes.
    pub described: Option<Linked<Target>>,
    pub recalled: Recalled<'a>,
}

fn doubt(words: &Excerpt, reason: Reason) -> Lent {
    Gives::Doubt(Doubt { span: words.hull(), reason }).into()
}

fn speaks_of_move(survey: &Survey, sentence: &[Token]) -> bool {
    sentence.has(MOVE_CUES)
        && (sentence.has(STATE)
            || (0..sentence.len()).any(|at| survey.vocabulary.known_at(sentence, at).is_some()))
}

/// Whether the body of a part speaks of the move that an entry such as "A to B:" names.
fn describes_entry(tokens: &[Token], parts: &[Part], body: &[Token], is_first_sentence: bool) -> bool {
    // In "this transition is made by A, and occurs when B", the second verb has the first one's subject.
    let subject =
        if body.after_any(0, TAKES_PLACE).is_some() { &tokens[parts[0].body.clone()] } else { body };
    body.find(TAKES_PLACE).is_some() && subject.has(THIS_MOVE) && !body.has(NEGATIONS)
        || body.find(MAKES_THIS_MOVE).is_some() && !body.has(NEGATIONS) && !body.has(HYPOTHETICALS)
        || body.iter().all(|word| word.is(ADVERBS)) && is_first_sentence
}

impl<'a> Sentences<'_, 'a> {
    pub fn read(mut self, tokens: &[Token<'a>]) -> Cursor {
        let described = self.scopes.source_names(self.cursor.base);
        for (number, range) in sentences(tokens).into_iter().enumerate() {
            let sentence = &tokens[range];
            if sentence.len() > limits::SENTENCE_TOKENS {
                if !described.is_empty() || speaks_of_move(self.survey, sentence) {
                    self.found.overlong.push(sentence.hull());
                }
                self.cursor = Cursor::new(self.cursor.base);
                continue;
            }
            self.found.initials.extend(Initial::said(self.survey, sentence, &described));
            let (parts, mut seen) = (parts(sentence, &self.survey.vocabulary), 0);
            let moves = parts.iter().flat_map(|part| &part.movement).filter(|found| !found.stays);
            let targets = moves.flat_map(|found| &found.to).flat_map(States::names).cloned().collect();
            self.recalled.earlier_targets = std::mem::replace(&mut self.recalled.targets, targets);
            for (index, part) in parts.iter().enumerate() {
                let pointing = part.qualifiers().find(|found| {
                    matches!(found, Qualifier::Place { place: Place { states: States::This, .. }, .. })
                });
                let start = pointing
                    .map(|found| found.range().start)
                    .or(part.movement.as_ref().map(|found| found.range.start))
                    .unwrap_or(seen)
                    .max(seen);
                self.note_names(sentence, std::mem::replace(&mut seen, start)..start);
                self.part(sentence, &parts, index, number == 0);
                if pointing.is_some() && self.recalled.topic.is_none() {
                    let named = self.recalled.state.as_ref().map(|(name, _)| name.clone());
                    self.recalled.topic = named.or_else(|| described.last().cloned()).or(Some(String::new()));
                }
                self.recalled.clause = sentence[part.body.clone()].to_vec();
                self.recalled.question.clear();
            }
            self.cursor.leave_start(self.scopes, sentence[0].span.start);
            if number == 0 {
                self.cursor.end_opening();
            }
            self.recalled.question = question(sentence);
            self.cursor.has_checked |= examines(sentence) && !self.cursor.moved;
            let led = parts.iter().rfind(|part| !part.lead.is_empty() || part.recall != Recall::Nothing);
            self.recalled.act =
                led.or(parts.first()).map_or(Vec::new(), |part| sentence[part.body.clone()].to_vec());
            self.note_names(sentence, seen..sentence.len());
            if self.recalled.targets.is_empty() {
                // In a sentence about a state, that state is the topic, whichever others it names.
                self.note_names(sentence, 0..1);
            }
            self.recalled.numbered = (!event::numbered(sentence).is_empty()).then(|| sentence.to_vec());
        }
        self.cursor
    }

    fn qualify(&self, tokens: &[Token], qualifier: &Qualifier) -> Option<(Kind, Lent)> {
        Some(match qualifier {
            Qualifier::Place { place, .. } if is_fronted(tokens, place) => {
                let subject = parties::leading_subject(&tokens[tokens.skip(place.range.end, ",")..]);
                let is_party = subject.at(0, DETERMINERS) && subject.ends(PARTIES);
                (Kind::Topic, self.source(tokens, place, if is_party { subject } else { &[] })?)
            }
            Qualifier::Place { place, holder } => {
                let outer: Vec<String> =
                    self.scopes.source_names(self.cursor.base).iter().map(|name| state_key(name)).collect();
                let names = place.states.names();
                // Under one state's heading, a condition on another state is about another machine,
                // unless the sentence tells how the heading's state is reached.
                if !outer.is_empty()
                    && !self.recalled.targets.iter().any(|target| outer.contains(&state_key(target)))
                    && !names.is_empty()
                    && !names.iter().any(|name| outer.contains(&state_key(name)))
                {
                    (Kind::Place, Lent::source(Excerpt::of(&tokens[place.range.clone()]), None))
                } else {
                    (Kind::Place, self.source(tokens, place, &tokens[holder.clone()])?)
                }
            }
            Qualifier::Condition { opener, .. } => {
                let words = qualifier.words(tokens);
                let kind = if is_happening(tokens, qualifier) { Kind::Happening } else { Kind::Guard };
                (!words.is_empty()).then(|| (kind, self.trigger(&words, *opener)))?
            }
            Qualifier::Doubt(range, reason) => {
                let kind = if *reason == Reason::NotARule { Kind::Example } else { Kind::Guard };
                (kind, doubt(&Excerpt::of(&tokens[range.clone()]), reason.clone()))
            }
        })
    }

    /// In a list under a state, an item may start with its event as a plain statement.
    fn announces_event(&self, part: &Part, body: &[Token]) -> bool {
        let scope = self.cursor.scope();
        self.setting.is_bulleted
            && part.movement.is_none()
            && part.lead.is_empty()
            && self.scopes.strongest(scope).is_none()
            && !self.scopes.sources(scope).is_empty()
            && event::announces(body)
    }

    /// Settles what a part keeps of the words before it: it may negate them, close them, or take them up.
    fn follow_on(
        &mut self,
        tokens: &[Token<'a>],
        part: &Part,
        index: usize,
        is_first_sentence: bool,
        offset: usize,
    ) {
        let is_unconditional = (self.cursor.is_bare() || self.recalled.clause.has(PERMISSIONS))
            && tokens[..part.body.start].has("case");
        match &part.recall {
            Recall::Otherwise(range) => self.cursor.negate(
                self.scopes,
                Excerpt::of(&tokens[range.clone()]),
                self.recalled.denied(),
                offset,
            ),
            _ if index == 0 && !self.cursor.moved && asks_outcome(tokens, part, &self.recalled.act) => {}
            _ if index == 0 && self.cursor.is_opposed_by(tokens) => {
                self.cursor.open(self.scopes, Opening::Opposite)
            }
            _ if part.fresh && !(is_first_sentence && part.lead.is_empty()) => {
                self.cursor.open(self.scopes, opening(tokens, part))
            }
            _ => {}
        }
        // The event that led to a state may or may not be that of a condition in that state.
        if part.fresh
            && part.recall == Recall::Nothing
            && self.cursor.event_part().is_some()
            && goes_on_in(tokens, part, &self.recalled.earlier_targets)
        {
            let unsettled = Doubt::unaccounted(&Excerpt::of(&tokens[..part.body.start]));
            self.cursor.push(self.scopes, Kind::Guard, Gives::Doubt(unsettled).into(), offset);
        }
        // With no condition to point at, "in that case" is the case that the clause before describes.
        if matches!(part.recall, Recall::SameCase) && is_unconditional && !self.recalled.clause.is_empty() {
            let guard = Lent::trigger(Trigger::verbatim(Excerpt::of(&self.recalled.clause)));
            self.cursor.push(self.scopes, Kind::Guard, guard, offset);
        }
        if index == 0 && tokens.after_any(0, IF_SO).is_some() && !self.recalled.question.is_empty() {
            let question = Excerpt::of(&self.recalled.question);
            let guard = Trigger::circumstance(question.clone(), question.text);
            self.cursor.push(self.scopes, Kind::Answer, Lent::trigger(guard), offset);
        }
        self.cursor.trailing.clear();
        self.recalled.entered.take_if(|_| !part.lead.is_empty() || part.recall != Recall::Nothing);
    }

    fn part(&mut self, tokens: &[Token<'a>], parts: &[Part], index: usize, is_first_sentence: bool) {
        let part = &parts[index];
        let offset = tokens[part.body.start.min(tokens.len() - 1)].span.start;
        self.follow_on(tokens, part, index, is_first_sentence, offset);
        let body = &tokens[part.body.clone()];
        // "It sends A when B arrives, and enters C": the event holds for what follows.
        let is_lasting = part.movement.is_none()
            && self.described.is_none()
            && part
                .trail
                .iter()
                .any(|found| is_happening(tokens, found) && event::is_happening(&found.words(tokens)))
            && !body.has(NEGATIONS)
            && self.cursor.event_part().is_none();
        let is_announced = is_first_sentence && index == 0 && self.announces_event(part, body);
        let is_lasting = is_lasting || is_announced || says_where(tokens, part) || is_exit(tokens, part);
        if is_announced {
            let lent = self.trigger(body, Opener::Upon);
            self.cursor.push(self.scopes, Kind::Happening, lent, offset);
        }
        for qualifier in part
            .lead
            .iter()
            .chain(part.trail.iter().filter(|found| is_lasting || places_subject(tokens, part, found)))
        {
            if let Some((kind, lent)) = self.qualify(tokens, qualifier) {
                self.cursor.push(self.scopes, kind, lent, offset);
            }
        }
        if let Some(place) = starting_place(tokens, part).filter(|_| self.cursor.is_bare())
            && let Some(lent) = self.source(tokens, place, &tokens[part.body.start..place.range.start])
        {
            self.cursor.push(self.scopes, Kind::Start, lent, offset);
        }
        if let Some(event) = named_event(body).filter(|_| self.cursor.event_part().is_none()) {
            let lent = self.trigger(event, Opener::Upon);
            self.cursor.push(self.scopes, Kind::Happening, lent, offset);
        }
        let describes = describes_entry(tokens, parts, body, is_first_sentence);
        if let Some(movement) = &part.movement {
            self.movement(tokens, parts, index, movement);
        } else if let Some((events, stay)) = ignoring(tokens, part) {
            let scope = self.trail(tokens, part);
            let scope = self.scopes.nest(scope, vec![self.trigger(&events, Opener::Upon)]);
            self.draft(
                tokens,
                scope,
                Linked::new(
                    Target { words: Excerpt::of(&tokens[stay]), outcome: Outcome::Stays },
                    Link::Sentence,
                ),
            );
        } else if let Some(target) = self.described.clone().filter(|_| describes) {
            let scope = self.trail(tokens, part);
            self.draft(tokens, scope, target);
        } else if states_nothing(tokens)
            && self.scopes.strongest(self.cursor.scope()) == Some(Strength::Declared)
        {
            let stay = Target { words: Excerpt::of(body), outcome: Outcome::Stays };
            self.draft(tokens, self.cursor.scope(), Linked::new(stay, Link::Sentence));
        } else {
            self.action(tokens, part, part.trail.is_empty() || is_lasting);
            self.exit(tokens, part, is_lasting);
            self.wait(tokens, part);
        }
    }

    /// Notes a part that ends the handling of the event, or may. Its trailing conditions may be in force already.
    fn exit(&mut self, tokens: &[Token], part: &Part, is_lasting: bool) {
        let body = &tokens[part.body.clone()];
        if exits::ends_handling(body) {
            let scope = if is_lasting { self.cursor.scope() } else { self.trail(tokens, part) };
            // The exit's own "if" may tell of a happening, such as a failure. Any other happening is its event.
            let own_event = if tokens.has("if") { Strength::Declared } else { Strength::Happening };
            self.scopes.exit(scope, Excerpt::of(body), own_event);
        } else if exits::must_be_passed(body) {
            self.scopes.step(self.cursor.scope(), Excerpt::of(body));
        }
    }

    /// "It enters B, and waits for an answer": what the paragraph says next happens in B.
    fn wait(&mut self, tokens: &[Token<'a>], part: &Part) {
        let body = &tokens[part.body.clone()];
        // Once the text says that a state is left, it no longer says where the machine is.
        let passes = body
            .find(PASSES_THROUGH)
            .is_some_and(|verb| self.survey.vocabulary.mention(body, verb.end).is_some());
        if passes || body.has(LEAVE) && body.has(STATE) && self.recalled.waiting.take().is_some() {
            self.cursor.restart(self.scopes, Lent::source(Excerpt::of(body), None), body[0].span.start);
        }
        let is_waiting = waits(body) && part.lead.is_empty() && part.end == tokens.len();
        if let Some(target) = self.recalled.entered.take_if(|_| is_waiting) {
            self.recalled.waiting = Some(tokens.to_vec());
            let source = Lent::source(target.words, Some(States::Named(target.outcome.names().to_vec())));
            self.cursor.restart(
                self.scopes,
                Lent { relies_on: vec![body.spans()], ..source },
                body[0].span.start,
            );
        }
    }

    /// A part without a move: an effect, or the lead-in of a list. Only one that `is_certain` lends anything.
    fn action(&mut self, tokens: &[Token], part: &Part, is_certain: bool) {
        let (body, scope) = (&tokens[part.body.clone()], self.cursor.scope());
        let words = part.unplaced(tokens, part.body.clone());
        // "Do not A if B; drop it": the effect hangs on a condition that is no scope.
        let is_optional =
            self.cursor.is_bare() && tokens[..part.body.start].has(CONDITION_WORDS) || tokens.has(OPTIONALLY);
        let effect = effects::of_clause(body);
        let is_harmless = effect.as_ref().is_some_and(|effect| effect.kind != effects::Kind::Update);
        let further = words.iter().position(|word| word.is(COORDINATORS)).unwrap_or(words.len());
        if words[if is_harmless { further } else { 0 }..].has(MAY_MOVE)
            || (0..words.len())
                .any(|at| self.survey.vocabulary.mention(&words, at).is_some_and(|found| found.called))
        {
            self.scopes.may_move(scope);
        }
        if let Some(message) = effects::withheld(body) {
            self.scopes.lend(scope, Gives::Withheld(message).into());
        }
        if !is_certain {
            return;
        }
        if (effect.is_some() && !is_optional)
            || body.find(DOES_NOTHING).is_some() && !body.has(HYPOTHETICALS) && !body.has(DENIALS_OF_ACTION)
        {
            self.draft(
                tokens,
                scope,
                Linked::new(Target { words: Excerpt::of(body), outcome: Outcome::Unmoved }, Link::Stay),
            );
        }
        match effect {
            Some(effect) if !is_optional => self.scopes.lend(scope, Gives::Effect(effect).into()),
            None if part.body.end + 1 == tokens.len() && tokens.ends(":") && !body.is_empty() => {
                self.lead_in(body)
            }
            _ => {}
        }
    }

    /// "The door MUST:" lends its subject and its level to the items under it, and "MUST NOT:" denies them.
    fn lead_in(&mut self, body: &[Token]) {
        if body.has(DENIALS_OF_ACTION)
            || body.has(HYPOTHETICALS)
            || body.ends("to") && body.find(EMBEDS_VERB).is_some()
        {
            let reason = if body.has(DENIALS_OF_ACTION) { Reason::Negated } else { Reason::NotARule };
            return self.cursor.push(
                self.scopes,
                Kind::Guard,
                doubt(&Excerpt::of(body), reason),
                body[0].span.start,
            );
        }
        if let Some(lent) =
            left_state(body, &self.survey.vocabulary).and_then(|place| self.source(body, &place, &[]))
        {
            return self.cursor.push(self.scopes, Kind::Topic, lent, body[0].span.start);
        }
        let subject = trim(body, "", BEFORE_CAUSING_VERB);
        if parties::subject(subject, self.survey) == parties::Subject::Deviant {
            return self.cursor.push(
                self.scopes,
                Kind::Guard,
                doubt(&Excerpt::of(body), Reason::NotARule),
                body[0].span.start,
            );
        }
        if remarks::picks_parties(body) {
            let guard = Lent::trigger(Trigger::verbatim(Excerpt::of(body)));
            self.cursor.push(self.scopes, Kind::Guard, guard, body[0].span.start);
        }
        if self.cursor.is_bare() {
            return;
        }
        let level = body.iter().rev().find_map(|word| {
            Some(Gives::Level(Level::of(&word.text)?, Excerpt::of(std::slice::from_ref(word))))
        });
        for gives in parties::participant(subject)
            .map(|name| Gives::Participant(Excerpt::of(name)))
            .into_iter()
            .chain(level)
        {
            self.scopes.lend(self.cursor.scope(), gives.into());
        }
    }

    /// The scope of a part's own qualifiers.
    fn trail(&mut self, tokens: &[Token], part: &Part) -> ScopeId {
        let mut scope = self.cursor.scope();
        for qualifier in &part.trail {
            if let Some((kind, lent)) = self.qualify(tokens, qualifier) {
                self.cursor.trailing.extend((kind == Kind::Guard).then(|| lent.clone()));
                scope = self.scopes.nest(scope, vec![lent]);
            }
        }
        scope
    }

    fn draft(&mut self, sentence: &[Token], scope: ScopeId, target: Linked<Target>) {
        self.scopes.draft(Draft { scope, setting: self.setting, extent: sentence.hull(), target });
    }
}
