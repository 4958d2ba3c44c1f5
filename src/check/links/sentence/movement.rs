//! A part of a sentence that makes a move: its target, and what its own words lend it.

use super::{Sentences, doubt};
use crate::check::clause::{Linked, Target};
use crate::check::in_force::{self, Parties};
use crate::check::links::scopes::{Gives, Lent, ScopeId};
use crate::grammar::event::{self, Strength, Trigger};
use crate::grammar::moves::{Move, Outcome};
use crate::grammar::phrases::*;
use crate::grammar::remarks::{self, Bearing};
use crate::grammar::sentence::cause::Cause;
use crate::grammar::sentence::predicate;
use crate::grammar::sentence::{Part, Qualifier, Recall};
use crate::grammar::states::{self, States, state_key};
use crate::grammar::{Phrase, effects, notes, parties, trim};
use crate::rule::{Link, Reason, Span};
use crate::text::{Excerpt, Token};

/// The words of the move that lends its verb to that of the last part, if that has none.
fn lender(tokens: &[Token], parts: &[Part]) -> Option<Vec<Span>> {
    let whole =
        parts.iter().rfind(|part| !part.is_gapped()).filter(|_| parts.last().is_some_and(Part::is_gapped))?;
    Some(tokens[whole.movement.as_ref()?.range.clone()].spans())
}

/// Whether the last part makes its move after that of the one before, as in "it enters B, and then C upon a knock".
fn is_next_move(tokens: &[Token], parts: &[Part]) -> bool {
    let [.., earlier, part] = parts else { return false };
    let has_moved = earlier.movement.as_ref().is_some_and(|found| !found.stays);
    let joint = part.movement.as_ref().and_then(|found| tokens.get(earlier.end..found.range.start));
    has_moved && part.lead.is_empty() && joint.is_some_and(|words| words.has("then") && !words.has(ELSE))
}

/// What the later parts of a sentence say against the move in the first of `parts`, or to limit it.
fn later_remarks(tokens: &[Token], parts: &[Part]) -> Vec<Lent> {
    let mut lent = Vec::new();
    for later in parts
        .windows(2)
        .filter(|pair| {
            pair[1].movement.as_ref().is_none_or(|later| later.stays && tokens.at(pair[0].end + 1, "however"))
        })
        .map(|pair| &tokens[pair[0].end.min(pair[1].end)..pair[1].end])
    {
        let words = trim(later, PAUSES, "");
        // A clause that only a comma joins to the move comments on it.
        let comments = later.at(0, ",")
            && !words.at(0, COORDINATORS)
            && !words.at(0, THEN_OR_ELSE)
            && !words.first().is_some_and(effects::is_action)
            && remarks::is_against(words);
        let remark = Excerpt::of(words);
        let excepts = words.after(0, "but not").map(|_| Bearing::Unsettles);
        lent.extend(excepts.or(remarks::on_previous(words)).or(comments.then_some(Bearing::Rejects)).map(
            |bearing| match bearing.doubt(&remark) {
                Some(reason) => doubt(&remark, reason),
                None => Lent::trigger(Trigger::verbatim(remark)),
            },
        ));
    }
    lent
}

impl<'a> Sentences<'_, 'a> {
    /// What the words of a move's own clause, and the rest of its sentence, lend it.
    fn predicate(
        &self,
        tokens: &[Token<'a>],
        parts: &[Part],
        index: usize,
        movement: &Move,
        scope: ScopeId,
    ) -> Vec<Lent> {
        let found = predicate::of(tokens, &parts[..=index], movement, self.survey);
        let mut lent: Vec<Lent> =
            movement.from.iter().filter_map(|place| self.source(tokens, place, &[])).collect();
        let earlier = &self.recalled.clause;
        match &found.cause {
            Some(Cause::Words(words)) => lent.push(self.trigger(words, Opener::Upon)),
            Some(Cause::Earlier)
                if self.cursor.event_part().is_none()
                    && (event::is_happening(earlier) || earlier.has(SEND)) =>
            {
                lent.push(self.trigger(earlier, Opener::Upon));
            }
            _ => {}
        }
        lent.extend(found.objections.iter().map(|(words, reason)| doubt(words, reason.clone())));
        lent.extend(found.limits.into_iter().map(|words| Lent::trigger(Trigger::verbatim(words))));
        lent.extend(found.level.map(|(level, word)| Gives::Level(level, word).into()));
        lent.extend(
            parties::participant(&found.mover)
                .filter(|_| movement.to.is_some())
                .map(|name| Gives::Participant(Excerpt::of(name)).into()),
        );
        let holder = self
            .scopes
            .sources(scope)
            .first()
            .filter(|_| movement.from.is_none())
            .map_or(Vec::new(), |(_, holder)| self.survey.view.tokens(&holder.spans));
        let subjects = parts[..=index]
            .iter()
            .flat_map(Part::qualifiers)
            .map(|found| parties::leading_subject(&tokens[found.range()]))
            .collect();
        let parties = Parties {
            mover: &found.mover,
            holder: &holder,
            subjects,
            names_own_source: movement.from.is_some(),
        };
        lent.extend(
            in_force::owner(self.survey, tokens.hull(), &parties).map(|doubt| Gives::Doubt(doubt).into()),
        );
        lent.extend(later_remarks(tokens, &parts[index..]));
        lent.extend(self.footnotes(tokens, movement));
        lent
    }

    /// What the notes say whose marks follow a move.
    fn footnotes(&self, tokens: &[Token], movement: &Move) -> Vec<Lent> {
        let after = &tokens[movement.range.end..];
        let marks = notes::mark_at(after, 0)
            .map_or(Vec::new(), |end| notes::unmarked(&tokens[..movement.range.end + end]).1);
        let found = marks.iter().filter_map(|mark| notes::note(self.survey, mark, self.setting.paragraph));
        found
            .map(|note| match remarks::note_rejects(&self.survey.view.tokens(&note.spans)) {
                true => doubt(&note, Reason::NotARule),
                false => Lent::trigger(Trigger::verbatim(note)),
            })
            .collect()
    }

    /// Whether a sentence after "it waits" is about something else than what ends the wait: it has no event, takes
    /// the earlier move back, or names another party.
    fn is_beside_waiting(&self, sentence: &[Token]) -> bool {
        self.recalled.waiting.as_ref().is_some_and(|earlier| {
            let mut subjects = sentence.windows(2).filter(|pair| pair[0].is(PARTIES) && !pair[1].is(PAUSES));
            self.cursor.event_part().is_none()
                || sentence.has(INSTEAD)
                || sentence.at(0, NARRATES)
                || subjects.any(|pair| {
                    earlier.iter().take_while(|word| !word.is(WAITS)).all(|word| word.lower != pair[0].lower)
                })
        })
    }

    /// Whether a part names a state that is none of its sources as an adjective: "an open door", "once open".
    fn names_other_state(&self, tokens: &[Token], part: &Part, sources: &[String]) -> bool {
        states::adjective(tokens, part.body.start).is_some_and(|word| {
            self.survey.vocabulary.knows(&word.text)
                && !word.is_marked()
                && !sources.is_empty()
                && sources.iter().all(|source| state_key(source) != state_key(&word.text))
        })
    }

    pub(super) fn movement(&mut self, tokens: &[Token<'a>], parts: &[Part], index: usize, movement: &Move) {
        let part = &parts[index];
        let scope = self.trail(tokens, part);
        if part.is_gapped() {
            // An "otherwise" after several branches denies them all, and not the last alone.
            let branches = Excerpt::of(tokens);
            self.cursor.trailing.push(doubt(&branches, Reason::Unaccounted { words: branches.text.clone() }));
        }
        let mut lent = self.predicate(tokens, parts, index, movement, scope);
        let words = Excerpt::of(&tokens[movement.range.clone()]);
        let governing = self.scopes.source_names(scope);
        let entered = self
            .described
            .as_ref()
            .map(|target| (target.value.outcome.names().to_vec(), Some(target.value.words.spans.clone())));
        let (names, antecedent) = match (&movement.to, &self.recalled.state) {
            // In the entry "A to B", "enters this state" enters B.
            (Some(States::This), _) if !movement.stays && entered.is_some() => entered.unwrap_or_default(),
            (Some(States::This), Some((name, spans))) => (vec![name.clone()], Some(spans.clone())),
            (Some(States::This), None) => (
                governing.clone(),
                self.scopes.sources(scope).first().map(|(source, _)| source.words.spans.clone()),
            ),
            (to, _) => (to.as_ref().map_or(&[][..], States::names).to_vec(), None),
        };
        // "Remains in B" under A's heading is about B; "enters A" there tells how A is reached.
        let is_same = |source: &str, name: &str| {
            let ending = state_key(name).strip_prefix(&state_key(source)).map(str::to_owned);
            // A machine can only remain where it is, so there a participle is a slip of the pen.
            ending.is_some_and(|ending| ending.is_empty() || movement.stays && ending == "ed")
        };
        let is_own = matches!((&governing[..], &names[..]), ([source], [name]) if is_same(source, name));
        let is_placed = movement.from.is_some() || part.qualifiers().any(Qualifier::is_place);
        // After one move, a second under the same conditions starts where the first has ended.
        let is_second = self.cursor.moved
            && self.recalled.entered.is_some()
            && part.trail.is_empty()
            && !movement.stays
            && lent.iter().all(|own| own.as_trigger().is_none());
        // So does any later one without an event, if the first was what is left when all else fails.
        let is_sequel = self.recalled.is_settled && !movement.stays && self.cursor.event_part().is_none();
        self.recalled.is_settled &= !is_placed;
        self.recalled.is_settled |= matches!(part.recall, Recall::Otherwise(_))
            && part.qualifiers().next().is_none()
            && !movement.stays;
        // "Then, on B" and "Once open" go on from a move, and "a locked door" is in a state of its own.
        let goes_on = self.recalled.has_moved && tokens.at(0, "then") && !part.lead.is_empty()
            || is_next_move(tokens, &parts[..=index]);
        let is_elsewhere = self.names_other_state(tokens, part, &governing);
        self.recalled.has_moved |= !movement.stays;
        let is_adrift = (is_second || is_sequel || goes_on || is_elsewhere || self.is_beside_waiting(tokens))
            && !is_placed;
        if is_adrift
            || !movement.stays
                && (names.is_empty()
                    || is_own && !is_placed && self.scopes.strongest(scope) != Some(Strength::Declared))
        {
            lent.push(Lent::source(words.clone(), None));
        } else if movement.stays && !names.is_empty() && !is_own {
            lent.push(Lent::source(words.clone(), Some(States::Named(names.clone()))));
        }
        let scope = self.scopes.nest(scope, lent);
        let outcome = if movement.stays { Outcome::Stays } else { Outcome::To(names) };
        self.recalled.entered =
            (outcome.names().len() == 1).then(|| Target { words: words.clone(), outcome: outcome.clone() });
        self.draft(
            tokens,
            scope,
            Linked {
                relies_on: antecedent.into_iter().chain(lender(tokens, &parts[..=index])).collect(),
                ..Linked::new(Target { words, outcome }, Link::Sentence)
            },
        );
        self.cursor.moved = part.trail.iter().all(Qualifier::is_place) || self.cursor.event_part().is_none();
    }
}
