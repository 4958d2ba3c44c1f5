//! The row and column links: a cell is governed by the heads of its row and its column, and by its own words.

use super::{Found, bring_in_notes};
use crate::check::clause::{Clause, Doubt, Linked, Source, Target};
use crate::grammar::event::{Naming, Trigger};
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::{CONDITION_WORDS, LIMITS, OPENERS};
use crate::grammar::table::{Entry, StateTable};
use crate::grammar::{Phrase, Survey, effects, notes, remarks};
use crate::rule::{Form, Link, Reason};
use crate::text::Excerpt;
use std::sync::Arc;

/// A cell under a head such as "Comments" may take its row back, or narrow it, by its own words or by the note
/// that it points to. One of actions may narrow it.
fn heed_remarks(survey: &Survey, table: &StateTable, entry: &Entry, clause: &mut Clause) {
    for cell in entry.remarks.iter().map(|cell| survey.view.tokens(cell)) {
        let note = notes::sole_mark(&cell).and_then(|mark| notes::note(survey, &mark, table.span));
        let words = note.map_or(cell, |note| survey.view.tokens(&note.spans));
        let is_opened = OPENERS.iter().any(|(pattern, _)| words.after(0, pattern).is_some());
        if remarks::is_verdict(&words) {
            clause.doubts.push(Doubt { span: words.hull(), reason: Reason::NotARule });
        } else if words.has(LIMITS) || words.has(CONDITION_WORDS) || is_opened {
            clause.add_guard(Excerpt::of(&words), Link::Row);
        }
    }
    for words in entry.actions.iter().map(|cell| survey.view.tokens(cell)) {
        if remarks::limits_row(&words) {
            clause.add_guard(Excerpt::of(&words), Link::Row);
        }
    }
}

/// Whether "A/B" leads to "C/D", which may pair them off as well as give each source both targets.
fn is_paired(clause: &Clause) -> bool {
    let targets = clause.outcome().names().len();
    targets > 1
        && clause.source_names().count() == targets
        && clause.target.value.words.text.contains('/')
        && clause.sources.iter().all(|source| source.value.words.text.contains('/'))
}

fn clause(survey: &Survey, table: &StateTable, entry: &Entry, unit: usize) -> Clause {
    let branch = &entry.branch;
    let link = if branch.outcome == Outcome::Unmoved {
        Link::Stay
    } else if entry.extent.contains(branch.words.hull()) {
        Link::Sentence
    } else {
        Link::Column
    };
    let target = Linked {
        relies_on: branch.via.clone(),
        ..Linked::new(Target { words: branch.words.clone(), outcome: branch.outcome.clone() }, link)
    };
    let mut clause = Clause::new(Form::Table, entry.extent, unit, target);
    let mut marks = branch.marks.clone();
    if let Some(source) = &entry.source {
        let words = survey.view.tokens(&source.head.cell);
        marks.extend(
            notes::unmarked(&words).1.into_iter().filter(|mark| !mark.key.contains(char::is_alphanumeric)),
        );
        let value = Source { words: Excerpt::of(&words), states: source.states.clone() };
        clause.sources.push(Linked {
            relies_on: source.via.iter().map(|&entry| vec![entry]).collect(),
            ..Linked::new(value, source.head.link)
        });
    }
    let event = survey.view.tokens(&entry.event.cell);
    let (event, event_marks) = notes::unmarked_event(&event);
    marks.extend(event_marks);
    clause.triggers.extend(
        survey.declared(event, table.span).map(|trigger| Linked::new(Arc::new(trigger), entry.event.link)),
    );
    clause.triggers.extend(
        entry
            .guards
            .iter()
            .map(|head| Linked::new(Arc::new(Trigger::verbatim(survey.excerpt(&head.cell))), head.link)),
    );
    clause.triggers.extend(
        branch.conditions.iter().map(|condition| Linked::new(Arc::new(condition.clone()), Link::Sentence)),
    );
    let listed = entry.actions.iter().flat_map(|cell| effects::of_list(&survey.view.tokens(cell)));
    clause.effects.extend(listed.map(|effect| Linked::new(effect, Link::Row)));
    clause.effects.extend(branch.effects.iter().map(|effect| Linked::new(effect.clone(), Link::Sentence)));
    clause.doubts.extend(branch.unaccounted.as_ref().map(Doubt::unaccounted));
    clause.doubts.extend(is_paired(&clause).then(|| Doubt::unaccounted(&branch.words)));
    bring_in_notes(survey, &marks, table.span, &mut clause);
    heed_remarks(survey, table, entry, &mut clause);
    clause
}

pub fn read(survey: &Survey, table: &StateTable, found: &mut Found) {
    let unit = found.unit(survey, Form::Table, table.span, table.caption);
    for entry in &table.entries {
        let clause = clause(survey, table, entry, unit);
        for (source, event) in clause.sources.iter().flat_map(|source| {
            clause.triggers.iter().flat_map(|trigger| &trigger.value.events).map(move |event| (source, event))
        }) {
            if let Naming::Key(key) = &event.naming {
                found.handled.insert((source.value.words.hull(), key.clone()));
            }
        }
        found.clauses.push(clause);
    }
}
