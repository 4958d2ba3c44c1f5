//! Whether the words around a move let it stand as a rule, and who makes it, at what level, and why.

use crate::graph::grammar::lexicon::*;
use crate::graph::grammar::moves::Move;
use crate::graph::grammar::sentence::Part;
use crate::graph::grammar::tokens::{Phrase, Token, trim};
use crate::rule::{Level, Reason};
use const_format::formatcp;
use std::ops::Range;

fn causing_verb(before: &[Token]) -> Option<usize> {
    (0..before.len()).rfind(|&at| {
        before[at].is(CAUSES)
            && !before[at].aside
            && !before[at].is_marked()
            && (at == 0 || !before.at(at - 1, ARTICLES))
    })
}

/// Why a move is no rule, if it is not.
pub fn doubt(tokens: &[Token], part: &Part, movement: &Move) -> Option<Reason> {
    let verb = movement.range.start;
    let before = &tokens[part.body.start..verb];
    let after = &tokens[movement.range.end.min(part.body.end)..part.body.end];
    let cause = causing_verb(before);
    // The subject of "causes" is the event, and may hold any words.
    let predicate = &before[cause.map_or(0, |at| at.saturating_sub(3))..];
    let last = trim(before, "", ADVERBS);
    let last_is = |words: &'static str| !last.is_empty() && last.at(last.len() - 1, words);
    let word = &tokens[verb];
    let is_noun = word.is("transition|change|move|return")
        && (last_is("a|an|the|this|any|each")
            || last_is("state") && last.len() > 1 && last.at(last.len() - 2, "a|the|this"))
        || word.is("transitions")
            && (last.is_empty() || last_is("the|all|any|these"))
            && part.lead.is_empty()
            && part.fresh
            && after.has(AUXILIARIES);
    let happens = tokens.after_any(movement.range.end, TAKES_PLACE).is_some()
        || before.has("makes|make|performs|perform|does|there");
    let infinitive = last_is("to") && !(last.len() > 1 && last.at(last.len() - 2, OBLIGES));
    let is_verb = [ENTER, GO, PUT, STAY].iter().any(|verbs| word.is(verbs));
    let participle = is_verb && word.lower.ends_with("ing") && !last_is(",");
    let past = is_verb
        && word.lower.ends_with("ed")
        && !word.is("proceed")
        && !last_is("is|are|be")
        && !last.is_empty()
        || predicate.has("has|have|had|was|were") && !last_is("to");
    let relative =
        predicate.has("that|which|who|whose|how|why|what") && cause.is_none() && !before.at(0, "note|that");
    // In "allowing it to wait and move to B", the second verb stands under whatever the first does.
    let shared = tokens[..part.body.start]
        .rsplit(|token| token.is(",|;|then"))
        .next()
        .filter(|_| before.is_empty() && part.lead.is_empty())
        .unwrap_or_default();
    let relative = relative
        || shared.has("~allow|~permit|~enable|able|never|until|before|without|that|which")
        || shared.has(HYPOTHETICALS);
    let hedged = tokens[..verb].has("presumably|perhaps|ideally") || before.has("typically|generally|usually|normally|often|possibly|probably|sometimes|eventually|~assume|~believe|~think|~expect|~allow|~permit|~enable|~indicate|~show");
    if predicate.has(NEGATIONS) && !predicate.has("instead") {
        Some(Reason::Negated)
    } else if predicate.has(HYPOTHETICALS)
        || (infinitive || participle || is_noun && !happens) && cause.is_none()
        || past
        || relative
        || hedged
    {
        Some(Reason::NotARule)
    } else {
        let listed = matches!(&movement.to, Some(crate::graph::grammar::states::States::Named(names)) if names.len() > 1)
            && tokens[movement.range.clone()].has("and");
        let odd = tokens.iter().find(|token| {
            token.is("respectively")
                || !token.aside
                    && token.is("except|excepting")
                    && !part.lead.iter().chain(&part.trail).any(|found| found.covers(tokens, token))
                    && !tokens[movement.range.clone()].has("except")
        });
        let words = odd
            .map(|token| token.text.to_string())
            .or(listed.then(|| tokens[movement.range.clone()].render()));
        words.map(|words| Reason::Unaccounted { words })
    }
}

/// What "causes" a move.
pub enum Cause {
    Words(Range<usize>),
    /// "This causes": the sentence before.
    Earlier,
}

pub fn cause(tokens: &[Token], part: &Part, movement: &Move) -> Option<Cause> {
    let before = &tokens[part.body.start..movement.range.start];
    let verb = causing_verb(before)?;
    let subject = trim(&before[..verb], "", formatcp!("{MODALS}|{ADVERBS}|to|which|,|thereby"));
    let is_pronoun = subject.len() <= 2 && subject.at(0, "this|it|that|these|doing");
    Some(if subject.is_empty() || is_pronoun {
        Cause::Earlier
    } else {
        Cause::Words(part.body.start..part.body.start + subject.len())
    })
}

/// The last requirement word in some tokens.
pub fn level(tokens: &[Token]) -> Option<(usize, Level)> {
    tokens.iter().enumerate().rev().find_map(|(at, token)| Some((at, Level::of(&token.text)?)))
}

/// The subject of a clause, from the words before its verb, if it is somebody.
pub fn participant<'t, 'a>(before: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let subject = trim(before, "", formatcp!("{MODALS}|{ADVERBS}|:"));
    let name = subject.get(1..).filter(|_| subject.at(0, "the|a|an"))?;
    let plain = name.iter().all(Token::is_word)
        && !name.has(AUXILIARIES)
        && !name.has(CAUSES)
        && !name.has("state|following|of|new|next|to|in|and");
    ((1..=3).contains(&name.len()) && plain).then_some(name)
}
