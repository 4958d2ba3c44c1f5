//! The text around a clause that takes it back, or gives it a guard: titles, captions and neighbouring sentences.

use super::clause::{Clause, Doubt, Linked, Unit};
use super::links::Found;
use super::machines::Outline;
use crate::grammar::event::{Strength, Trigger, Wording, points_to_alternatives};
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::*;
use crate::grammar::remarks::{self, Bearing};
use crate::grammar::{Phrase, Survey, headings, trim};
use crate::rule::{Form, Link, Span};
use crate::text::outline::{self, Item};
use crate::text::tokens::{self, sentences};
use crate::text::{Excerpt, Token};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A sentence or a title that takes back, or limits, the clauses within its reach.
struct Remark {
    bearing: Bearing,
    words: Excerpt,
    reach: Span,
}

/// The main clause at the end of a lead-in, without the conditions before it.
fn lead_in<'t, 'a>(sentence: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_conditional = OPENERS.iter().any(|(pattern, _)| sentence.after(0, pattern).is_some());
    let start = if is_conditional {
        sentence.iter().rposition(|token| token.is(AFTER_IF) && !token.aside).unwrap_or(sentence.len() - 1)
    } else {
        0
    };
    &sentence[start..]
}

/// What the remarks of an item may reach.
struct Surroundings {
    /// What hangs under it.
    under: Option<Span>,
    /// The item after it.
    next: Span,
    /// Its section, without and with the subsections.
    section: Span,
    whole: Span,
}

/// The remarks of one item. `previous` is the sentence before it.
fn of_item(
    tokens: &[Token],
    previous: &mut Option<Span>,
    Surroundings { under, next, section, whole }: Surroundings,
) -> Vec<Remark> {
    let mut found = Vec::new();
    let ranges = sentences(tokens);
    for (index, sentence) in ranges.iter().map(|range| &tokens[range.clone()]).enumerate() {
        let (span, is_last) = (sentence.hull(), index + 1 == ranges.len());
        let mut note = |bearing: Option<Bearing>, reach: Span| {
            found.extend(bearing.map(|bearing| Remark { bearing, words: Excerpt::of(sentence), reach }))
        };
        if let Some(before) = *previous {
            // A remark that names "this transition" reaches back over sentences that are about other things.
            let names_rule = index > 0 && sentence.find(THAT_RULE).is_some();
            let reach = if names_rule {
                tokens[ranges[index.saturating_sub(2)].start].span.to(before)
            } else {
                before
            };
            // Conditions that it only announces cannot be kept as a guard.
            let announces = |bearing| {
                if bearing == Bearing::Limits && sentence.ends(":") { Bearing::Unsettles } else { bearing }
            };
            note(remarks::on_previous(sentence).map(announces), reach);
        }
        let rest = if is_last {
            under.unwrap_or(Span::new(span.end, section.end))
        } else {
            Span::new(span.end, tokens.hull().end).to(under.unwrap_or(Span::new(span.end, span.end)))
        };
        let following =
            ranges.get(index + 1).map_or(under.unwrap_or(next), |range| tokens[range.clone()].hull());
        note(remarks::may_withdraw(sentence).then_some(Bearing::Unsettles), following);
        if remarks::is_about_section(sentence) {
            // What an author assumes in order to explain something, is not said of the subsections.
            note(
                remarks::on_following(sentence),
                if sentence.find(WE_ASSUME).is_some() { section } else { whole },
            );
        } else if is_last && sentence.ends(":") {
            note(remarks::on_introduced(lead_in(sentence)), rest);
            // The links see to what is indented under a condition.
            let bearing = remarks::on_next(if sentence.has(",") { lead_in(sentence) } else { sentence })
                .filter(|bearing| under.is_none() || *bearing == Bearing::Rejects);
            note(bearing, under.unwrap_or(next));
        } else {
            let bearing = remarks::on_following(sentence);
            // What an author assumes in passing is for the argument at hand.
            let is_passing = is_last && under.is_none() && sentence.find(WE_ASSUME).is_some();
            note(bearing, if is_passing { next } else { rest });
            // Where its own paragraph makes no move, the rule that it means is in the next.
            if !is_last && !tokens[ranges[index].end..].has(MAY_MOVE) {
                note(bearing.filter(|_| sentence.find(POINTS_AT_NEXT_RULE).is_some()), next);
            }
        }
        *previous = Some(span);
    }
    // What stands between quotation marks is somebody's words.
    let quotes: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].text == "\"").collect();
    for quoted in quotes
        .chunks_exact(2)
        .filter(|pair| pair[1] - pair[0] > QUOTED_NAME)
        .map(|pair| &tokens[pair[0]..=pair[1]])
    {
        found.push(Remark { bearing: Bearing::Rejects, words: Excerpt::of(quoted), reach: quoted.hull() });
    }
    found
}

/// The most tokens between quotation marks that are a name, and no quoted rule.
const QUOTED_NAME: usize = 9;

/// The list under "... if all of the following hold:", which is the guard of that sentence.
fn listed_conditions(survey: &Survey, item: &[Token], list: Span) -> Option<Remark> {
    let sentence = &item[sentences(item).pop().filter(|_| item.ends(":"))?];
    let pointer = sentence.find(LISTED_CONDITIONS)?;
    let opener = sentence[..pointer.start].iter().rposition(|word| word.is(CONDITION_WORDS))?;
    // Where any one item will do, each is an event, or else the condition is in doubt.
    (!points_to_alternatives(trim(&sentence[opener + 1..], "", ":"))).then(|| Remark {
        bearing: Bearing::Limits,
        words: survey.excerpt(&[list]),
        reach: sentence.hull(),
    })
}

fn of_section(survey: &Survey, index: usize) -> Vec<Remark> {
    let (section, whole) = (&survey.sections.0[index], survey.sections.whole(index));
    let title = survey.view.tokens(&[section.title]);
    if remarks::disowns_title(&title) && headings::titled_states(&title, &survey.vocabulary).is_none() {
        return vec![Remark { bearing: Bearing::Rejects, words: Excerpt::of(&title), reach: whole }];
    }
    if title.find(COMPARING_TITLES).is_some() {
        let is_changelog = remarks::is_foreign(&title) || !section.number.starts_with(char::is_numeric);
        let reach = if is_changelog { whole } else { section.span };
        return vec![Remark { bearing: Bearing::Rejects, words: Excerpt::of(&title), reach }];
    }
    let items: Vec<Item> = Some(survey.items(index))
        .filter(|items| !items.is_empty())
        .unwrap_or_else(|| outline::items(&survey.view, section.lines.clone()));
    let (mut found, mut previous) = (Vec::new(), None);
    for (at, item) in items.iter().enumerate() {
        let end = items[at + 1..]
            .iter()
            .find(|next| next.rank() <= item.rank())
            .map_or(section.span.end, |next| next.marker.start);
        let under = Some(survey.view.trim(Span::new(item.span.end, end))).filter(|under| !under.is_empty());
        let tokens = survey.view.tokens(&[item.span]);
        found.extend(under.and_then(|under| listed_conditions(survey, &tokens, under)));
        if tokens.at(1, "(") {
            let body = under.map_or(Vec::new(), |under| survey.view.tokens(&[under]));
            let block_end = items[at + 1..].iter().find(|next| next.rank() < item.rank());
            let reach =
                Span::new(item.span.end, block_end.map_or(section.span.end, |next| next.marker.start));
            let words = Excerpt::of(&[&tokens[..], if tokens.at(0, "if") { &body } else { &[] }].concat());
            found.extend(remarks::on_later_code(&tokens, &body).map(|bearing| Remark {
                bearing,
                words,
                reach,
            }));
        }
        let next = items.get(at + 1).map_or(Span::default(), |next| next.span);
        found.extend(of_item(
            &tokens,
            &mut previous,
            Surroundings { under, next, section: section.span, whole },
        ));
    }
    found
}

/// Whether a sentence names a clause's move: by "from A to B", or by its event as the subject.
fn is_named(clause: &Clause, sentence: &[Token]) -> bool {
    let text = sentence.render();
    let subject =
        trim(headings::label(sentence).map_or(sentence, |label| &sentence[label.len() + 1..]), ARTICLES, "");
    let subject = subject.split(|word| word.is(AUXILIARIES)).next().unwrap_or_default();
    let subject = Wording::new(&subject.render());
    let mut events = clause.eligible().flat_map(|trigger| &clause.triggers[trigger].value.events);
    let is_joined = |from: &String| {
        clause.outcome().names().iter().any(|to| text.contains(&format!("from {from} to {to}")))
    };
    clause.source_names().any(is_joined) || events.any(|event| event.wording.resembles(&subject))
}

/// The remarks on a table or figure: its caption, and the sentences on both sides that name it, or a move of it.
fn of_unit(survey: &Survey, unit: &Unit, clauses: &[Clause]) -> Vec<Remark> {
    let frame = survey.frame(survey.view.lines_of(unit.span));
    let remark =
        |bearing: Bearing, words: &[Token]| Remark { bearing, words: Excerpt::of(words), reach: unit.span };
    let mut found = Vec::new();
    if let Some(caption) = unit.caption.map(|caption| survey.view.tokens(&[caption])) {
        found.extend(
            (remarks::disowns_title(&caption) || remarks::translates(&caption))
                .then(|| remark(Bearing::Rejects, &caption)),
        );
    }
    for span in frame.lead_in().into_iter().chain(frame.sequel()) {
        let start = span.start + outline::marker_len(span.of(&survey.view.body));
        let tokens = survey.view.tokens(&[Span::new(start, span.end)]);
        for sentence in sentences(&tokens).into_iter().map(|range| &tokens[range]) {
            let bearing = remarks::on_drawing(sentence);
            found.extend(bearing.map(|bearing| remark(bearing, sentence)));
            if bearing.is_none() && remarks::limits_named_move(sentence) {
                let named = clauses
                    .iter()
                    .filter(|clause| unit.span.contains(clause.extent) && is_named(clause, sentence));
                found.extend(named.map(|clause| Remark {
                    reach: clause.target.value.words.hull(),
                    ..remark(Bearing::Limits, sentence)
                }));
            }
        }
    }
    found
}

/// Whether a remark sets a condition on what is received, where a clause receives nothing: a timer sets it off.
fn is_beside_the_point(remark: &Remark, clause: &Clause) -> bool {
    let words = tokens::of(&remark.words.text);
    let condition = &words[..words.iter().position(|word| word.is(",")).unwrap_or(0)];
    let mut events = clause.eligible().flat_map(|trigger| &clause.triggers[trigger].value.events).peekable();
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
    let of_drawing = |unit: &Unit| {
        if unit.form == Form::Prose { Vec::new() } else { of_unit(survey, unit, &found.clauses) }
    };
    let by_unit: Vec<Vec<Remark>> = found.units.iter().map(of_drawing).collect();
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
        by_unit[clause.unit].iter().for_each(|remark| heed(clause, remark));
    }
}

/// The titles and the caption over a unit that say where its rules hold.
fn limiting_titles(survey: &Survey, unit: &Unit) -> Vec<Remark> {
    let sections = survey.sections.lineage(unit.section);
    let titles = sections.map(|section| (survey.sections.0[section].title, survey.sections.whole(section)));
    let limits = |(title, reach): (Span, Span)| {
        let words = survey.view.tokens(&[title]);
        remarks::limits_title(&words).then(|| Remark {
            bearing: Bearing::Limits,
            words: Excerpt::of(&words),
            reach,
        })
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
