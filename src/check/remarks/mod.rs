//! The text around a clause that takes it back, or gives it a guard: titles, captions and neighbouring sentences.

mod drawings;
mod sections;

use self::drawings::of_unit;
use self::sections::of_section;
use super::clause::{Clause, Doubt, Linked, Unit};
use super::links::Found;
use super::machines::Outline;
use crate::grammar::event::{Direction, Event, Strength, Trigger};
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::*;
use crate::grammar::remarks::{self, Bearing, Moves};
use crate::grammar::states::state_key;
use crate::grammar::{Phrase, Survey, headings};
use crate::rule::{Form, Link, Span};
use crate::text::{Excerpt, Token, tokens};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A sentence or a title that takes back, or limits, the clauses within its reach.
struct Remark {
    bearing: Bearing,
    words: Excerpt,
    reach: Span,
    /// Those that it is about, if not all within its reach.
    moves: Option<Moves>,
}

impl Remark {
    fn new(bearing: Bearing, words: &[Token], reach: Span) -> Self {
        Self { bearing, words: Excerpt::of(words), reach, moves: None }
    }
}

/// Whether a clause makes one of some moves.
fn is_among(clause: &Clause, moves: &Moves) -> bool {
    let targets = clause.outcome().names();
    let leaves = |state: &String| clause.source_names().any(|name| state_key(name) == state_key(state));
    let enters = |state: &String| targets.iter().any(|name| state_key(name) == state_key(state));
    match moves {
        Moves::Into(state) => enters(state) && clause.has_source() && !leaves(state),
        Moves::OutOf(state) => leaves(state) && !targets.is_empty() && !enters(state),
        Moves::Between(from, to) => from.iter().any(leaves) && to.iter().any(enters),
        Moves::On(message) => {
            !targets.is_empty() && clause.eligible_events().any(|event| receives(event, message))
        }
    }
}

fn receives(event: &Event, message: &str) -> bool {
    event.wording.direction != Direction::Sent
        && tokens::of(&event.label).iter().any(|word| word.text == message)
}

/// Whether a remark sets a condition on what is received, where a clause receives nothing: a timer sets it off.
fn is_beside_the_point(remark: &Remark, clause: &Clause) -> bool {
    let words = tokens::of(&remark.words.text);
    let condition = &words[..words.iter().position(|word| word.is(",")).unwrap_or(0)];
    let mut events = clause.eligible_events().peekable();
    condition.at(0, "if")
        && condition.has(PARTS_OF_MESSAGES)
        && words.has(TRANSITION_NOUNS)
        && events.peek().is_some()
        && events.all(|event| event.wording.is_timer())
}

/// Whether a remark that turns some messages away is about a clause: that moves on one event with no condition, and
/// the remark's subject names no other message.
fn is_turned_away(remark: &Remark, clause: &Clause) -> bool {
    let words = tokens::of(&remark.words.text);
    let subject = words.iter().position(|word| word.is(THE_MESSAGE)).filter(|_| !words.at(0, "if"));
    let name = words[..subject.unwrap_or(0)].last().filter(|word| word.is_capitals());
    let mut conditions = clause.triggers.iter().filter(|trigger| trigger.value.strength != Strength::Heading);
    let is_its_event = |event: &Linked<Arc<Trigger>>| {
        event.value.strength >= Strength::Happening
            && name.is_none_or(|name| event.value.guard.contains(&*name.text))
    };
    matches!(clause.outcome(), Outcome::To(_))
        && conditions.next().is_none_or(is_its_event)
        && conditions.next().is_none()
}

fn points_to_list(trigger: &Trigger) -> bool {
    trigger.strength == Strength::Happening && trigger.events.iter().any(|event| !event.via.is_empty())
}

fn heed(clause: &mut Clause, remark: &Remark) {
    if remark.moves.as_ref().is_some_and(|moves| !is_among(clause, moves)) {
        return;
    }
    let target = clause.target.value.words.hull();
    let is_own_sentence = remark.words.hull().contains(target) && remark.reach != remark.words.hull();
    // A rule goes on to the end of the list that gives its events.
    let listing = clause.triggers.iter().filter(|trigger| points_to_list(&trigger.value));
    let list = listing.flat_map(|trigger| trigger.value.events.last()).flat_map(|event| &event.via);
    let guards = clause.triggers.iter().flat_map(|trigger| &trigger.value.words.spans);
    let listed_guards = guards.filter(|span| span.start > clause.extent.end && clause.form == Form::Prose);
    let is_after_list =
        list.flat_map(|item| &item.spans).chain(listed_guards).any(|&item| remark.reach.overlaps(item));
    if (remark.reach.contains(target) || is_after_list) && !is_own_sentence {
        match remark.bearing.doubt(&remark.words) {
            Some(reason) => clause.doubts.push(Doubt { span: remark.words.hull(), reason }),
            None if is_beside_the_point(remark, clause) => {}
            None if remark.bearing == Bearing::TurnsAway && !is_turned_away(remark, clause) => {}
            None if remark.bearing == Bearing::Refuses => clause.add_check(remark.words.clone()),
            None => {
                clause.add_guard(remark.words.clone(), Link::Scope);
                clause.remarks.push(remark.words.text.clone());
            }
        }
    }
}

/// The sentences that say on what the move of an entry such as "A to B:" is made, by the words of its target.
fn descriptions(clauses: &[Clause]) -> FxHashMap<Span, Vec<Span>> {
    let mut found: FxHashMap<Span, Vec<Span>> = FxHashMap::default();
    for clause in clauses.iter().filter(|clause| clause.target.link == Link::Scope) {
        let mut own = clause.triggers.iter().filter(|trigger| trigger.link == Link::Sentence);
        if own.any(|trigger| trigger.value.strength == Strength::Happening) {
            found.entry(clause.target.value.words.hull()).or_default().push(clause.extent);
        }
    }
    found
}

/// Lets the text around each clause take it back, or give it a guard.
pub fn apply(survey: &Survey, found: &mut Found) {
    let mut by_section: FxHashMap<usize, Vec<Remark>> = FxHashMap::default();
    let mut by_unit: FxHashMap<usize, Vec<Remark>> = FxHashMap::default();
    for clause in found.clauses.iter().filter(|clause| found.units[clause.unit].form != Form::Prose) {
        by_unit
            .entry(clause.unit)
            .or_insert_with(|| of_unit(survey, &found.units[clause.unit], &found.clauses));
    }
    let descriptions = descriptions(&found.clauses);
    for clause in &mut found.clauses {
        let unit = &found.units[clause.unit];
        let described = descriptions.get(&clause.target.value.words.hull()).map_or(&[][..], Vec::as_slice);
        // A sentence that tells when an entry's move is made is a rule of its own, and no limit on the others.
        let is_description = |remark: &&Remark| {
            remark.bearing == Bearing::Limits
                && described.iter().any(|&extent| remark.words.hull().contains(extent))
        };
        for section in survey.sections.lineage(unit.section) {
            by_section
                .entry(section)
                .or_insert_with(|| of_section(survey, section))
                .iter()
                .filter(|remark| !is_description(remark))
                .for_each(|remark| heed(clause, remark));
        }
        by_unit.get(&clause.unit).into_iter().flatten().for_each(|remark| heed(clause, remark));
    }
}

/// The titles and the caption over a unit that say where its rules hold.
fn limiting_titles(survey: &Survey, unit: &Unit) -> Vec<Remark> {
    let sections = survey.sections.lineage(unit.section);
    let titles = sections.map(|section| (survey.sections.0[section].title, survey.sections.whole(section)));
    let limits = |(title, reach): (Span, Span)| {
        let words = survey.view.tokens(&[title]);
        remarks::limits_title(&words).then(|| Remark::new(Bearing::Limits, &words, reach))
    };
    titles.chain(unit.caption.map(|caption| (caption, unit.span))).filter_map(limits).collect()
}

/// Makes each such title a guard. One that names a machine, and stands over the part that founds it, only says
/// which machine that is.
pub fn apply_titles(
    survey: &Survey,
    found: &mut Found,
    machine_of_unit: &[Option<usize>],
    machines: &[Outline],
) {
    let names_machine = |title: &Remark, unit: usize| {
        headings::is_about_machines(&survey.view.tokens(&title.words.spans))
            && machine_of_unit[unit].is_some_and(|machine| title.reach.contains(machines[machine].founder))
    };
    let mut by_unit: FxHashMap<usize, Vec<Remark>> = FxHashMap::default();
    for clause in &mut found.clauses {
        let unit = clause.unit;
        let titles = by_unit.entry(unit).or_insert_with(|| {
            let titles = limiting_titles(survey, &found.units[unit]).into_iter();
            titles.filter(|title| !names_machine(title, unit)).collect()
        });
        titles.iter().for_each(|title| heed(clause, title));
    }
}
