//! What a sentence beside a table or a figure does to it, and what a cell does to its row.

use super::moves::subject;
use super::{Bearing, names_case, on_introduced, translates};
use crate::grammar::matcher::split;
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, exits, trim};
use crate::text::Token;

/// What a sentence beside a table or a figure does to it, if it names it.
pub fn on_drawing(sentence: &[Token]) -> Option<Bearing> {
    let is_pointing = sentence.ends(":") || sentence.has(NUMBERED_DRAWINGS);
    let forbids = sentence.has(TRANSITION_NOUNS) && sentence.find(FORBIDS).is_some();
    if is_pointing && forbids && sentence.find(OUTSIDE_DRAWING).is_none() || translates(sentence) {
        return Some(Bearing::Rejects);
    }
    let case = &sentence[..sentence.iter().position(|word| word.is(",")).unwrap_or(0)];
    if sentence.ends(":") && names_case(case) && !case.has(STATE) {
        return Some(Bearing::Limits);
    }
    if limits_entry(sentence) {
        return Some(Bearing::Limits);
    }
    sentence.find(THIS_DRAWING)?;
    if sentence.ends(":") && sentence.find(DISOWNED_THINGS).is_some() {
        return Some(Bearing::Rejects);
    }
    if sentence.has(OTHER_PARTIES) && sentence.has(HEDGES) {
        return Some(Bearing::Unsettles);
    }
    let is_restricted = sentence.find(SOME_ENTRIES).is_some() && sentence.find(SETS_CONDITION).is_some();
    on_introduced(sentence).or((is_restricted || invokes_drawing(sentence)).then_some(Bearing::Limits))
}

/// Whether a sentence sets a condition on a row or an arrow that it points at by its number or its place.
fn limits_entry(sentence: &[Token]) -> bool {
    let subject = subject(sentence);
    let is_pointer = |pair: &[Token]| {
        pair[0].is(ENTRY_NOUNS) && pair[1].is_number()
            || pair[0].is(PLACES_IN_ORDER) && pair[1].is(ENTRY_NOUNS)
    };
    subject.windows(2).take(1).any(is_pointer) && sentence.find(APPLIES_ONLY).is_some()
}

/// Whether a cell of actions says that its row is for some cases alone, or turns the event away in some.
pub fn limits_row(actions: &[Token]) -> bool {
    let condition = actions.iter().position(|word| word.is(CONDITION_WORDS));
    let has_exit = |from: usize| {
        split(&actions[from..], AFTER_IF)
            .into_iter()
            .skip(1)
            .any(|step| exits::ends_handling(step) || step.is_wholly(&[DISREGARDS]))
    };
    actions.after_any(0, ONLY_IF).is_some()
        || actions.ends(")") && trim(actions, "", ")").ends("only")
        || condition.is_some_and(has_exit)
}

/// Whether a drawing is named in the main clause after a condition, and so holds in that case alone.
fn invokes_drawing(sentence: &[Token]) -> bool {
    let main = sentence.iter().position(|word| word.is(AFTER_IF)).map_or(&[][..], |end| &sentence[end..]);
    sentence.at(0, CONDITION_WORDS) && main.find(THIS_DRAWING).is_some()
}
