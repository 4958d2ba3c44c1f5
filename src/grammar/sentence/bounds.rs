//! Where the clauses of a sentence start and end.

use super::{Parser, Part, has_verb};
use crate::grammar::Phrase;
use crate::grammar::effects::is_action;
use crate::grammar::moves::Syntax;
use crate::grammar::phrases::*;
use crate::text::Token;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Within {
    MainClause,
    Condition,
}

/// Whether some words start with a party and a verb, known or not, as "the door server oils the hinge" does.
fn has_acting_party(words: &[Token]) -> bool {
    let subject = words.iter().skip(1).take_while(|word| word.is_marked() || word.is(PARTIES)).count();
    let is_verb = |verb: &Token| verb.lower.ends_with('s') && !verb.is(FUNCTION_WORDS);
    let verb = words.skip(subject + 1, ADVERBS);
    words.at(0, "the")
        && words.at(subject, PARTIES)
        && words.get(verb).is_some_and(is_verb)
        && words.at(verb + 1, ARTICLES)
}

/// Whether what was taken for a condition holds the start of the main clause too: it ends in a word that leads up to
/// a verb, or has a modal that nothing joins to its own verb.
fn runs_into_main_clause(condition: &[Token]) -> bool {
    let has_second_predicate =
        condition.iter().rposition(|word| word.is(MODALS) && !word.aside).is_some_and(|modal| {
            let joint =
                condition[..modal].iter().rposition(|word| word.is(CONJUNCTIONS) || word.is(SUBORDINATORS));
            has_verb(&condition[joint.unwrap_or(0)..modal])
        });
    condition.ends(LEADS_TO_VERB) || condition.ends(HEDGES) || has_second_predicate
}

impl Parser<'_, '_> {
    /// Whether a verb that gives an order or reports an action comes at once.
    pub(super) fn starts_predicate(&self, at: usize) -> bool {
        let at = self.tokens.skip(at, ADVERBS);
        let Some(token) = self.tokens.get(at) else { return false };
        let is_participle = token.lower.ends_with("ed") || token.lower.ends_with("ing");
        token.is(MODALS)
            || !token.is_marked() && is_action(token) && !is_participle
            || self.moves.iter().any(|found| found.range.start == at)
    }

    /// The end of the stretch without commas that starts at an index.
    pub(super) fn stretch_end(&self, at: usize) -> usize {
        (at..self.tokens.len())
            .find(|&i| !self.tokens[i].aside && self.tokens.at(i, PAUSES))
            .unwrap_or(self.tokens.len())
    }

    pub(super) fn starts_clause(&self, at: usize) -> bool {
        let end = self.stretch_end(at);
        let stretch = &self.tokens[at.min(end)..end];
        let has_action = stretch.iter().any(|token| !token.aside && !token.is_marked() && is_action(token));
        self.starts_predicate(at)
            || has_verb(stretch)
            || has_action
            || has_acting_party(stretch)
            || self.move_from(at).is_some_and(|found| found.range.start < end)
    }

    /// "When A arrives the server sends B": a second subject needs no comma.
    fn starts_second_subject(&self, start: usize, at: usize) -> bool {
        let tokens = self.tokens;
        let follows_whole_condition =
            at > start + 1 && (tokens.at(at - 1, ENDS_CONDITION) || tokens[at - 1].is_marked());
        follows_whole_condition
            && tokens.at(at, SUBJECT_STARTS)
            && (at + 1..at + 5)
                .take_while(|&i| {
                    tokens.get(i).is_some_and(|token| token.is_word() && !token.is(NOT_IN_SUBJECT))
                })
                .any(|i| self.starts_predicate(i) && (tokens.at(i, MODALS) || tokens[i].lower.ends_with('s')))
    }

    /// Whether a comma stands between two names of a list, as in "the RED, BLUE flags".
    fn parts_names(&self, comma: usize) -> bool {
        let is_name = |at: usize| self.tokens.get(at).is_some_and(Token::is_capitals);
        comma > 0 && is_name(comma - 1) && is_name(comma + 1) && self.tokens.at(comma + 2, AFTER_LISTED_NAMES)
    }

    /// Whether a comma opens or closes a parenthesis inside a condition that is not yet whole, as in "if, later, A",
    /// "A and, besides, B" and "the key, which is iron, fits".
    fn bounds_parenthesis(&self, start: usize, comma: usize) -> bool {
        let tokens = self.tokens;
        let opens = |at: usize| {
            at == start
                || tokens.before(at, CONJUNCTIONS)
                || tokens.at(at + 1, "which")
                    && !has_verb(&tokens[start..at])
                    && tokens.at(self.stretch_end(at + 1) + 1, AUXILIARIES)
        };
        opens(comma) || (start..comma).rfind(|&at| tokens.at(at, ",") && !tokens[at].aside).is_some_and(opens)
    }

    fn comma_ends_condition(&self, start: usize, at: usize) -> bool {
        let tokens = self.tokens;
        let is_parenthetical =
            self.bounds_parenthesis(start, at) || tokens.at(start, ",") && !has_verb(&tokens[start..at]);
        let goes_on = tokens.at(at + 1, CONJUNCTIONS) && !self.starts_predicate(at + 2);
        let is_last = !tokens.at(self.stretch_end(at + 1), ",");
        !is_parenthetical
            && !self.parts_names(at)
            && !goes_on
            && (is_last || self.starts_clause(at + 1) || self.opener(at + 1).is_some())
    }

    /// Without a comma, the main clause starts at its first order, at its move's subject, or at its move.
    fn unmarked_main_clause(&self, start: usize, verb: usize) -> Option<usize> {
        let tokens = self.tokens;
        let is_order = |at: usize| {
            !tokens.at(at - 1, AUXILIARIES)
                && !tokens[at].lower.ends_with('s')
                && !tokens[at].lower.ends_with("ing")
                && !tokens.at(at, MODALS)
        };
        (start + 1..=verb)
            .find(|&at| self.starts_predicate(at) && has_verb(&tokens[start..at]) && is_order(at))
            .or_else(|| {
                (verb.saturating_sub(6).max(start + 2)..verb).rev().find(|&at| tokens.at(at, SUBJECT_STARTS))
            })
            .or(is_order(verb).then_some(verb))
            .map(|at| self.with_helpers(start, at))
            .filter(|&at| !runs_into_main_clause(&tokens[start..at]))
    }

    /// Where the words start that go with a verb: a modal or a denial before it, and a pronoun for its subject.
    fn with_helpers(&self, start: usize, verb: usize) -> usize {
        let tokens = self.tokens;
        let is_helper = |at: usize| [MODALS, DO, VERB_DENIALS].iter().any(|words| tokens.at(at, words));
        let run = (start + 1..verb).rev().take_while(|&at| is_helper(at) || tokens.at(at, ADVERBS));
        let first = run.clone().last().unwrap_or(verb);
        if first > start && tokens.before(first, SUBJECT_PRONOUNS) {
            return first - 1;
        }
        // Without a subject, an adverb may be the condition's last word.
        run.filter(|&at| is_helper(at)).last().unwrap_or(verb)
    }

    /// The words "receives a knock" of "a door that receives a knock opens", if their clause starts at an index.
    pub(super) fn received_by_subject(&self, part: &Part, at: usize) -> Option<Range<usize>> {
        let tokens = self.tokens;
        let object = tokens.after_any(at, SUBJECT_RECEIVES).filter(|_| !tokens[at].aside)?;
        let subject = part.unplaced(tokens, part.body.start..at);
        let is_subject = (subject.ends(PARTIES) || subject.ends(THINGS) || subject.last()?.is_marked())
            && subject.at(0, DETERMINERS)
            && subject.len() > 1
            && !has_verb(&subject)
            && self.move_from(part.body.start).is_none_or(|found| found.range.start > at);
        let end = (object + 1..part.body.end).find(|&verb| self.resumes_main_clause(verb))?;
        is_subject.then(|| tokens.skip(at, RELATIVES)..end)
    }

    /// Whether the verb of a main clause comes at an index, after a relative clause on its subject.
    fn resumes_main_clause(&self, at: usize) -> bool {
        let (tokens, verb) = (self.tokens, self.tokens.skip(at, ADVERBS));
        let follows_noun = tokens.before(at, ENDS_CONDITION) || tokens[at - 1].is_marked();
        !tokens[at].aside
            && !tokens.before(at, FUNCTION_WORDS)
            && self.starts_predicate(at)
            && (tokens.at(verb, MODALS) || follows_noun && tokens[verb].lower.ends_with('s'))
    }

    /// Where a condition at the start of a clause ends.
    pub(super) fn lead_end(&self, start: usize) -> usize {
        let tokens = self.tokens;
        let mut at = start;
        while at < tokens.len() {
            if let Some(place) = self.place(at) {
                at = place.range.end;
            } else if !tokens[at].aside
                && (tokens.at(at, AFTER_LEADING_CONDITION)
                    || tokens.at(at, ",") && self.comma_ends_condition(start, at)
                    || self.starts_second_subject(start, at))
            {
                break;
            } else {
                at += 1;
            }
        }
        // The move of the sentence is no part of its condition.
        match self.moves.last().filter(|found| found.range.start > start && found.range.start < at) {
            Some(found) if at == tokens.len() || !self.starts_clause(at + 1) && !tokens.ends(LEADS_IN) => {
                self.unmarked_main_clause(start, found.range.start).unwrap_or(at)
            }
            _ => at,
        }
    }

    /// The start of the move that some words at an index join to the clause before: the "or" of a gapped move,
    /// "causes it to knock *and to* open", "knocks *before* opening", "responds *by* opening".
    pub(super) fn joined_move(&self, at: usize) -> Option<usize> {
        let found = self.move_from(at + 1).filter(|found| found.range.start <= at + 2)?;
        let (joint, start) = (&self.tokens[at..found.range.start], found.range.start);
        let clause =
            &self.tokens[self.tokens[..at].iter().rposition(|word| word.is(PAUSES)).unwrap_or(0)..at];
        let is_joined = if found.syntax == Syntax::Gapped {
            joint.is_wholly(&[AND_OR])
        } else if self.tokens[start].lower.ends_with("ing") {
            let follows_output =
                clause.has(EMITS) && !clause.has(WAITS) && !clause.has(RECEIVE) && !clause.has(SUBORDINATORS);
            !clause.has(NEGATIONS)
                && (joint.is_wholly(BEFORE_LAST_STEP) && follows_output
                    || joint.is_wholly(&["by"]) && clause.ends(RESPONDS))
        } else {
            joint.is_wholly(&["and to"]) && clause.has(CAUSES)
        };
        is_joined.then_some(start)
    }

    fn ends_clause(&self, start: usize, at: usize, within: Within) -> bool {
        let (tokens, is_main) = (self.tokens, within == Within::MainClause);
        if self.joined_move(tokens.skip(at, ",")).is_some() {
            true
        } else if !is_main
            && (tokens.after(at, ",? and").is_some_and(|verb| tokens.at(verb, OBSERVES))
                || tokens.at(at, ",") && self.bounds_parenthesis(start, at))
        {
            false
        } else if tokens.at(at, ",") {
            let is_relative = is_main && tokens.at(at + 1, RELATIVE_CAUSES);
            !self.parts_names(at)
                && !tokens.at(at + 1, "or")
                && !is_relative
                && (self.starts_clause(at + 1) || self.opener(tokens.skip(at + 1, "but")).is_some())
        } else if tokens.at(at, COORDINATORS) {
            let has_subject = tokens.at(at + 1, NOUN_PHRASE_STARTS)
                && self.starts_clause(at + 1)
                && (has_verb(&tokens[start..at]) || self.starts_clause(start));
            self.starts_predicate(at + 1)
                || tokens.at(at + 1, THEN_OR_ELSE)
                || is_main && (has_subject || self.opener(at + 1).is_some())
        } else {
            let opens_list =
                tokens.at(at, ":") && at + 1 < tokens.len() && tokens[start..at].find(LISTED_NEXT).is_some();
            let is_pointed = is_main && tokens.at(at, ARROWS) && self.starts_predicate(at);
            is_pointed
                || tokens.at(at, ENDS_CLAUSE) && (is_main || !opens_list)
                || is_main && self.opener(at).is_some()
        }
    }

    /// Where a main clause, or a condition after one, ends.
    pub(super) fn clause_end(&self, start: usize, within: Within) -> usize {
        let mut at = start;
        while at < self.tokens.len() {
            if let Some(place) = self.place(at) {
                at = place.range.end;
            } else if at > start
                && !self.tokens[at].aside
                && !self.inside_move(at)
                && self.ends_clause(start, at, within)
            {
                break;
            } else {
                at += 1;
            }
        }
        at
    }
}
