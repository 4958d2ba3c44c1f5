//! Splits a condition into its conjuncts, and lifts the source state out of it.

use super::{Parser, Qualifier, has_verb};
use crate::grammar::event::excepts;
use crate::grammar::event::numbered;
use crate::grammar::moves::{Move, Place, entry_at, place_at, says_state};
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, trim};
use std::ops::Range;

impl Parser<'_, '_> {
    pub(super) fn place_in(&self, range: Range<usize>) -> Option<Place> {
        range.clone().find_map(|i| self.place(i)).filter(|place| place.range.end <= range.end)
    }

    fn is_whole(&self, range: Range<usize>) -> bool {
        has_verb(&self.tokens[range.clone()]) || self.place_in(range).is_some()
    }

    /// The conjunct that starts at an index inside a condition, if one does: its opener and its first word.
    fn next_conjunct(&self, opener: Opener, range: Range<usize>, at: usize) -> Option<(Opener, usize)> {
        let tokens = self.tokens;
        let (before, after) = (range.start..at, at..range.end);
        let is_placed = self.place_in(before.clone()).is_some();
        // A number at the end names the event that the whole condition describes.
        if !is_placed && has_verb(&tokens[before.clone()]) && !numbered(&tokens[after.clone()]).is_empty() {
            return None;
        }
        let inner = self.opener(at).filter(|(kind, end)| {
            !kind.is_aside()
                && *end <= range.end
                && !tokens.at(at, EVENT_PREPOSITIONS)
                && (is_placed || !tokens.at(at, "due"))
        });
        if let Some((kind, end)) = inner {
            // In "the keys that it sent in response to a knock", the knock is no event of this rule.
            let is_in_relative = kind == Opener::Upon && tokens[before].has(RELATIVES);
            let kind = if kind == Opener::Upon && opener == Opener::Aside { Opener::Aside } else { kind };
            // "In state A due to a knock" tells how the machine came there.
            let kind = if tokens.at(at, "due") && tokens.before(at, STATE) { Opener::While } else { kind };
            return (!tokens.before(at, "or") && !is_in_relative).then_some((kind, end));
        }
        let joins = tokens.at(at, AND)
            && !excepts(tokens, at)
            && (opener == Opener::Upon || self.is_whole(before.clone()))
            && self.is_whole(at + 1..range.end)
            || tokens.at(at, "and") && tokens.at(at + 1, OBSERVES) && at > range.start + 1;
        // "If A and B or C" cannot be split safely.
        let is_safe = !tokens[after].has("or") || is_placed && !tokens[before].has("or");
        // After "upon A or when B", a further condition may be B's alone.
        let follows_alternative =
            (range.start..at).any(|or| tokens.at(or, "or") && self.opener(or + 1).is_some());
        // A reason goes on as a reason.
        let kind =
            if opener == Opener::Aside && !tokens.before(at, ",") { Opener::Aside } else { Opener::If };
        (joins && is_safe && !follows_alternative).then_some((kind, at + 1))
    }

    /// The bracket of "a knock arrives (and the key fits)", whose words are a guard and no part of the event.
    fn closing_proviso(&self, range: Range<usize>) -> Option<usize> {
        let tokens = self.tokens;
        let bracket = range.clone().rfind(|&at| !tokens[at].aside)? + 1;
        let is_proviso = tokens.at(bracket + 1, AND) || tokens.after_any(bracket + 1, ASIDE_LIMITS).is_some();
        let is_one_remark = bracket + 2 < range.end && !tokens[bracket + 1..range.end - 1].has(")");
        (is_one_remark && is_proviso && tokens.after_any(bracket + 1, EXAMPLES).is_none()).then_some(bracket)
    }

    pub(super) fn qualifiers(&self, opener: Opener, range: Range<usize>, out: &mut Vec<Qualifier>) {
        if opener == Opener::Narrows {
            return out.extend(self.narrowing(range));
        }
        if let Some(bracket) = self.closing_proviso(range.clone()).filter(|_| opener != Opener::Unless) {
            self.qualifiers(opener, range.start..bracket, out);
            return out.push(Qualifier::Condition {
                opener: Opener::While,
                range: bracket + 1..range.end - 1,
                cut: None,
            });
        }
        let mut at = range.start;
        // "Unless A and B" is one negation.
        while at < range.end && opener != Opener::Unless {
            if let Some(place) = self.place(at) {
                at = place.range.end;
                continue;
            }
            let may_part = !self.tokens[at].aside && (self.tokens.at(at, AND) || self.opener(at).is_some());
            if may_part && let Some((next, start)) = self.next_conjunct(opener, range.clone(), at) {
                self.conjunct(opener, range.start..at, out);
                return self.qualifiers(next, start..range.end, out);
            }
            at += 1;
        }
        self.conjunct(opener, range, out);
    }

    /// "Before the timer expires" is a guard, with its opener. "Before sending A" and ", where it waits" only
    /// tell what else is done.
    fn narrowing(&self, range: Range<usize>) -> Option<Qualifier> {
        let (tokens, opener) = (self.tokens, range.start - 1);
        let is_act = tokens.get(range.start)?.lower.ends_with("ing")
            || tokens.at(opener, "where") && tokens.before(opener, ",");
        // "Where it has a key" and "where it can" tell how things are, and nothing that is done there.
        let verb = range.start + 1;
        let is_stative =
            tokens.at(verb, HAS) || tokens.at(verb, COPULAS) || tokens.before(range.end, AUXILIARIES);
        let is_harmless = tokens.after_any(opener, HARMLESS_TAILS).is_some() && !is_stative;
        (!is_act && !is_harmless).then_some(Qualifier::Condition {
            opener: Opener::While,
            range: opener..range.end,
            cut: None,
        })
    }

    fn word_count(&self, range: Range<usize>) -> usize {
        trim(&self.tokens[range], CLAUSE_JOINTS, CLAUSE_JOINTS)
            .iter()
            .filter(|token| token.is_word() && !token.aside)
            .count()
    }

    /// "Upon entering A" says where the machine is. Another's move is a condition like any other.
    fn entering(&self, opener: Opener, range: Range<usize>, found: Move) -> Qualifier {
        let tokens = self.tokens;
        let subject = &tokens[range.start..found.range.start];
        if subject.has(OTHER_PARTIES) {
            return Qualifier::Condition { opener, range, cut: None };
        }
        let enters = tokens[found.range.clone()].has(ENTER) || subject.is_empty() || subject.ends(HAS);
        let is_own = enters
            && subject.len() <= 4
            && !tokens[range.clone()].has(OTHERS)
            && !matches!(opener, Opener::If | Opener::Unless);
        match found.to {
            Some(states) if is_own => {
                Qualifier::Place { holder: range.start..found.range.start, place: Place { range, states } }
            }
            _ => Qualifier::unaccounted(self.tokens, range),
        }
    }

    pub(super) fn conjunct(&self, opener: Opener, range: Range<usize>, out: &mut Vec<Qualifier>) {
        let tokens = self.tokens;
        if opener == Opener::Aside || self.word_count(range.clone()) == 0 && !tokens.at(range.start, "(") {
            return;
        }
        if opener == Opener::Despite {
            return out.push(Qualifier::unaccounted(self.tokens, range));
        }
        let moved = self.moves.iter().find(|found| range.contains(&found.range.start)).cloned();
        if let Some(found) =
            moved.or_else(|| range.clone().find_map(|i| entry_at(tokens, i, self.vocabulary)))
        {
            return out.push(self.entering(opener, range, found));
        }
        // "Upon A or from B upon C" starts the rule again for another source.
        if range.clone().any(|at| {
            tokens.after(at, "or from").is_some()
                && self.vocabulary.mention(tokens, at + 2).is_some()
                && self.place_in(range.start..at).is_none()
        }) {
            out.push(Qualifier::unaccounted(self.tokens, range.clone()));
        }
        // A state in a remark may be the source, or another's.
        if range.clone().any(|at| {
            tokens[at].aside && tokens.before(at, COPULAS) && place_at(tokens, at, self.vocabulary).is_some()
        }) {
            out.push(Qualifier::unaccounted(self.tokens, range.clone()));
        }
        match self.place_in(range.clone()) {
            Some(place) if opener != Opener::Unless => self.placed(opener, range, place, out),
            _ => out.push(Qualifier::Condition { opener, range, cut: None }),
        }
    }

    /// A condition that names a state: the machine's own, or somebody else's.
    fn placed(&self, opener: Opener, range: Range<usize>, place: Place, out: &mut Vec<Qualifier>) {
        let tokens = self.tokens;
        let (before, after) = (range.start..place.range.start, place.range.end..range.end);
        let subject = &tokens[before.clone()];
        let is_copular = trim(subject, "", STILL).last().is_none_or(|last| last.is(COPULAS))
            || says_state(&tokens[place.range.start]);
        let near = &subject[subject.len().saturating_sub(if is_copular { 6 } else { 2 })..];
        if subject.has(NOBODY) || near.has(if is_copular { OTHERS } else { NOT_IN_PLACE }) {
            return out.push(Qualifier::Condition { opener, range, cut: None });
        }
        if self.place_in(after.clone()).is_some()
            || is_copular && tokens[after.clone()].has("or")
            || tokens[after.clone()].find(OR_ON_CONDITION).is_some()
        {
            out.push(Qualifier::unaccounted(self.tokens, range.clone()));
        }
        let cut = place.range.clone();
        out.push(Qualifier::Place { place, holder: before.clone() });
        if is_copular && self.word_count(after.clone()) > 0 {
            out.push(Qualifier::Condition { opener, range: after, cut: None });
        } else if !is_copular
            && !subject.is_wholly(WAS_BEFORE)
            && self.word_count(before) + self.word_count(after) > 0
        {
            out.push(Qualifier::Condition { opener, range, cut: Some(cut) });
        }
    }
}
