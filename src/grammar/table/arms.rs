//! The conditions inside a cell: "if ready ... else ...", "P1: ...; P2: ...", a question and its answers.

use super::cell::{Branch, NAME_TOKENS};
use crate::grammar::effects::is_action;
use crate::grammar::event::{Trigger, is_lettered};
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, trim};
use crate::rule::guard;
use crate::text::{Excerpt, Token};
use std::ops::Range;

/// The most tokens in a formula of predicates.
const FORMULA_TOKENS: usize = 12;

/// Whether a formula such as "P1 & !P2:" starts at an index.
fn starts_predicate(tokens: &[Token], at: usize) -> bool {
    let is_predicate = |token: &Token| token.lower.starts_with(PREDICATE_INITIAL) && is_lettered(&token.text);
    let is_part = |token: &&Token| is_predicate(token) || token.is(PREDICATE_SIGNS);
    let end = at + tokens[at..].iter().take(FORMULA_TOKENS).take_while(is_part).count();
    let is_first = at == 0 || tokens.before(at, ";") || tokens[at].leads_line && !is_part(&&tokens[at - 1]);
    is_first && end > at && is_predicate(&tokens[end - 1]) && tokens.at(end, ":")
}

pub fn starts_condition(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let answers = token.is(ANSWERS) && token.leads_line && tokens[..at].has("?");
    !token.aside
        && (token.is("if") && !tokens.before(at, ELSE)
            || token.is(ELSE)
            || answers
            || starts_predicate(tokens, at))
}

/// The part of a cell that stands under one condition.
pub struct Arm {
    pub range: Range<usize>,
    /// Its condition, with "if" or "else". Empty for what comes before any.
    pub condition: Range<usize>,
    pub has_target: bool,
}

pub fn arms(tokens: &[Token], targets: &[(Range<usize>, Branch)]) -> Vec<Arm> {
    let starts_target = |at: usize| targets.iter().any(|(range, _)| range.start == at);
    let mut starts: Vec<usize> = (0..tokens.len())
        .filter(|&at| starts_condition(tokens, at) && !targets.iter().any(|(range, _)| range.contains(&at)))
        .collect();
    starts.insert(0, 0);
    starts.push(tokens.len());
    let arm = |(index, pair): (usize, &[usize])| {
        let (start, end) = (pair[0], pair[1]);
        let has_words = tokens.at(start, "if") || tokens.at(start + 1, "if") || tokens.at(start, ELSE_IF);
        let ends_condition = |&at: &usize| {
            !tokens[at].aside
                && (tokens.at(at, AFTER_CELL_CONDITION)
                    || starts_target(at)
                    || tokens[at].leads_line && tokens[at].is_marked() && is_action(&tokens[at]))
        };
        let condition_end = match index {
            0 => start,
            _ if starts_predicate(tokens, start) => {
                (start..end).find(|&at| tokens.at(at, ":")).unwrap_or(end)
            }
            _ if has_words => (start + 2..end).find(ends_condition).unwrap_or(end),
            _ => start + 1,
        };
        Arm {
            range: start..end,
            condition: start..condition_end,
            has_target: (start..end).any(starts_target),
        }
    };
    starts.windows(2).enumerate().map(arm).collect()
}

fn condition_words<'t, 'a>(tokens: &'t [Token<'a>], arm: &Arm) -> &'t [Token<'a>] {
    trim(&tokens[arm.condition.clone()], BEFORE_CELL_CONDITION, "")
}

fn negation(words: &[Token], negated: &[Token]) -> Trigger {
    Trigger::circumstance(Excerpt::of(words), guard::negation(&negated.render()))
}

/// The conditions of one arm. `None` if the cell does not make them plain.
pub fn conditions(tokens: &[Token], arms: &[Arm], index: usize) -> Option<Vec<Trigger>> {
    let arm = &arms[index];
    let start = arm.range.start;
    // "B if ready, otherwise C"
    if let [first, condition, other] = arms
        && (first.has_target, condition.has_target) == (true, false)
        && first.range.len() <= NAME_TOKENS
        && tokens.at(other.range.start, ELSE)
        && other.condition.len() == 1
        && condition.condition.end + 1 >= condition.range.end
    {
        let words = condition_words(tokens, condition);
        let own = if index == 0 {
            Trigger::verbatim(Excerpt::of(words))
        } else {
            negation(&tokens[start..=start], words)
        };
        return Some(vec![own]);
    }
    if index == 0 {
        return match &arms[1..] {
            rest if rest.iter().any(|other| other.has_target) => None,
            // "-> B if ready" is about the move, but "-> B; send X if ready" is about the sending.
            [next, ..]
                if next.condition == next.range
                    && !tokens[..next.range.start].iter().rev().take(3).any(is_action) =>
            {
                Some(vec![Trigger::verbatim(Excerpt::of(condition_words(tokens, next)))])
            }
            _ => Some(Vec::new()),
        };
    }
    if tokens.at(start, ANSWERS) {
        let question = trim(&tokens[arms[0].range.clone()], "", "?");
        let question = &question[usize::from(question.first()?.text.starts_with(char::is_numeric))..];
        return Some(vec![if tokens.at(start, "yes") {
            Trigger::verbatim(Excerpt::of(question))
        } else {
            negation(&tokens[start..=start], question)
        }]);
    }
    // An "if" with nothing of its own under it holds the next one, and an "else" could then be either's.
    if arms[0].has_target
        && !tokens.before(arms[1].range.start, PAUSES_AND_STOPS)
        && !tokens[arms[1].range.start].leads_line
        || arms[1..index]
            .iter()
            .any(|earlier| earlier.condition.end + 1 >= earlier.range.end && !earlier.has_target)
    {
        return None;
    }
    let mut found = Vec::new();
    let mut earlier = index;
    while tokens.at(arms[earlier].range.start, ELSE) && earlier > 1 {
        earlier -= 1;
        found.insert(0, negation(&tokens[start..=start], condition_words(tokens, &arms[earlier])));
    }
    let own = condition_words(tokens, arm);
    found.extend((!own.is_empty()).then(|| Trigger::verbatim(Excerpt::of(own))));
    (!found.is_empty()).then_some(found)
}
