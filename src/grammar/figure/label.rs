//! Splits the labels along an arrow into events, conditions and actions.

use super::actions::is_action_line;
use super::entries::{self, Entry, is_numbered, names_tail};
use super::style::{Style, is_identifier};
use crate::grammar::effects::{self, Effect};
use crate::grammar::matcher::lines;
use crate::grammar::moves::move_at;
use crate::grammar::notes::{self, Mark};
use crate::grammar::phrases::*;
use crate::grammar::states::{States, state_key};
use crate::grammar::{Phrase, Survey, trim};
use crate::rule::Span;
use crate::text::{Excerpt, Token, diagram};

/// The most tokens in a label that only its place, across the line from another, shows to be an event.
const SHORT_LABEL: usize = 4;

/// One event of an arrow.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub event: Vec<Span>,
    /// The labels further along a fork.
    pub conditions: Vec<Excerpt>,
    pub effects: Vec<Effect>,
    pub marks: Vec<Mark>,
    /// Whether it is this arrow's, and its event is plainly one.
    pub is_certain: bool,
}

/// Whether some words are a note on the figure, or its legend.
fn explains_figure(words: &[Token]) -> bool {
    let defines = |line: &&[Token]| line.len() > 3 && line[0].text.len() <= 3 && line.at(1, "=");
    words.has(EXPLAINS_FIGURE)
        || words.is_wholly(NOTE_HEADS)
        || !words.is_empty() && lines(words).iter().all(defines)
}

/// Joins the halves of a label that its line runs through, unless each has an action of its own.
pub fn whole_labels(survey: &Survey, labels: &[diagram::Label]) -> Vec<diagram::Label> {
    let is_whole = |label: &diagram::Label| {
        let words = survey.view.tokens(&label.above);
        label.below.is_some() || words.has("/") && !words.ends("/") || is_numbered(&words)
    };
    let mut joined: Vec<diagram::Label> = Vec::new();
    for label in labels {
        match joined.last_mut().filter(|last| label.straddles && !is_whole(last) && !is_whole(label)) {
            Some(last) => {
                last.straddles = true;
                last.above.extend(&label.above);
                last.certain &= label.certain;
            }
            None => joined.push(label.clone()),
        }
    }
    joined
}

/// The entries along one stretch of line. An action that stands across the line from its event joins that event.
fn along<'a>(survey: &'a Survey, labels: &[diagram::Label], style: &Style) -> Vec<Entry<'a>> {
    let mut found: Vec<Entry> = Vec::new();
    for mut entry in
        whole_labels(survey, labels).iter().flat_map(|label| entries::of_label(&survey.view, label, style))
    {
        if names_tail(&entry.event) || entry.event.is_wholly(&["or"]) || explains_figure(&entry.event) {
            continue;
        }
        // A label may go on across its line.
        let goes_on = |last: &Entry| {
            last.actions.is_empty()
                && (last.event.ends(CONJUNCTIONS) || last.event.ends(",") || entry.event.at(0, CONJUNCTIONS))
        };
        if let Some(last) = found.last_mut().filter(|last| goes_on(last)) {
            last.event.append(&mut entry.event);
            *last = Entry {
                event: std::mem::take(&mut last.event),
                is_certain: last.is_certain && entry.is_certain,
                ..entry
            };
            continue;
        }
        let only_acts = entry.event.is_empty() || !entry.is_whole && is_action_line(&entry.event);
        match found.last_mut().filter(|last| only_acts && !last.actions.iter().any(Token::is_word)) {
            Some(last) => last.actions.extend(entry.event.drain(..).chain(entry.actions.drain(..))),
            None => found.push(entry),
        }
    }
    // Beside words, a number in brackets only counts the arrows.
    let is_mark =
        |entry: &Entry| entry.event.at(0, "(") && notes::mark_at(&entry.event, 0) == Some(entry.event.len());
    if found.iter().any(|entry| !is_mark(entry) && entry.event.len() > 1) {
        found.retain(|entry| !is_mark(entry));
    }
    found
}

/// Whether the entries along one stretch are an event each, and no halves of one label, or an event and its action.
fn are_distinct(entries: &[Entry], style: &Style) -> bool {
    let stands_alone = |entry: &Entry| {
        let words = &entry.event[..];
        let is_apart = entries.iter().filter(|other| other.side == entry.side).count() == 1;
        let is_phrase = (2..=SHORT_LABEL).contains(&words.len())
            && (words[0].text.starts_with(char::is_uppercase) || words.at(0, RECEIVE));
        let is_event = is_identifier(words) || is_apart && is_phrase && !words.ends(DANGLING);
        entry.is_whole || style.has_lone_labels && is_event && !is_action_line(words)
    };
    entries.len() == 1 || entries.iter().all(stands_alone)
}

/// Whether some actions name another next state than the arrow's head.
fn leads_elsewhere(actions: &[Token], head: &States, survey: &Survey) -> bool {
    let mut targets = (0..actions.len()).filter_map(|at| move_at(actions, at, &survey.vocabulary)?.to);
    targets.any(|to| {
        !to.names().is_empty()
            && to
                .names()
                .iter()
                .all(|name| head.names().iter().all(|head| state_key(head) != state_key(name)))
    })
}

/// The event of an entry, and the marks of its notes. `None` if it only says what is done.
fn event_of<'t, 'a>(entry: &'t Entry<'a>, style: &Style) -> Option<(&'t [Token<'a>], Vec<Mark>)> {
    // "-/Send X" waits for nothing: the sending is the event.
    let is_spontaneous = entry.event.is_wholly(&["-"]) && entry.actions.at(1, SEND);
    let words = if is_spontaneous { &entry.actions[1..] } else { &entry.event };
    let starts_with_hash = words.at(0, "#") && words.get(1).is_some_and(|next| !next.spaced);
    let (event, marks) = if starts_with_hash { (words, Vec::new()) } else { notes::unmarked_event(words) };
    let event = if event.at(0, "<") && event.ends(">") { trim(event, "<", ">") } else { event };
    let only_sets_timer = effects::of_clause(event).is_some_and(|effect| effect.kind == effects::Kind::Clock)
        && !event.has(EXPIRES);
    let is_remark = !style.brackets_events && event.iter().all(|token| token.aside) && is_action_line(event);
    (event.iter().any(Token::is_word) && !only_sets_timer && !is_remark).then_some((event, marks))
}

/// One label for each event of an arrow, from its labels grouped by stretch of line.
pub fn of_arrow(
    survey: &Survey,
    stretches: &[Vec<diagram::Label>],
    head: &States,
    style: &Style,
) -> Vec<Label> {
    let mut groups =
        stretches.iter().map(|labels| along(survey, labels, style)).filter(|group| !group.is_empty());
    let Some(first) = groups.next() else { return Vec::new() };
    let later: Vec<Entry> = groups.flatten().filter(|entry| !entry.event.is_empty()).collect();
    // A second event along one line is no guard: it belongs to a line that merges with this one.
    let has_stray = later.iter().any(|next| {
        let is_event = is_identifier(&next.event) || next.event.at(0, RECEIVE);
        next.is_whole || (is_event || !next.is_certain) && !is_action_line(&next.event)
    });
    let are_distinct = are_distinct(&first, style);
    let (acts, conditions): (Vec<&Entry>, Vec<&Entry>) =
        later.iter().partition(|next| is_action_line(&next.event));
    let is_settled = are_distinct && !has_stray;
    let label = |entry: &Entry| {
        let (event, marks) = event_of(entry, style)?;
        let actions = [&entry.actions].into_iter().chain(acts.iter().map(|next| &next.event));
        let own = Some(&entry.condition).filter(|words| !words.is_empty());
        let conditions = own.into_iter().chain(conditions.iter().map(|next| &next.event));
        Some(Label {
            event: lines(event).iter().flat_map(|line| line.spans()).collect(),
            conditions: conditions.map(|words| Excerpt::of(words)).collect(),
            effects: actions
                .flat_map(|words| effects::of_list(trim(words, BEFORE_LABELLED_ACTION, "")))
                .collect(),
            marks,
            is_certain: entry.is_certain && is_settled && !leads_elsewhere(&entry.actions, head, survey),
        })
    };
    first.iter().filter_map(label).collect()
}
