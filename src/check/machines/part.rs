//! A table, a figure or a section's text, and how well it fits a machine.

use crate::check::clause::Unit;
use crate::check::links::Found;
use crate::grammar::moves::Outcome;
use crate::grammar::parties::{self, Side};
use crate::grammar::phrases::*;
use crate::grammar::sentence::has_verb;
use crate::grammar::states::{abbreviates, state_key};
use crate::grammar::{Phrase, Survey, trim};
use crate::rule::{Form, Span};
use crate::text::{Token, tokens};
use std::collections::BTreeSet;

/// A unit, with what tells its machine from others.
pub struct Part<'f> {
    pub index: usize,
    pub unit: &'f Unit,
    /// The states that it names, by key, with a spelling and a place for each.
    pub states: Vec<(String, String, Vec<Span>)>,
    /// The keys of the states that it leaves.
    pub sources: BTreeSet<String>,
    /// The keys of the two ends of each arrow.
    arcs: BTreeSet<[String; 2]>,
    /// The words of its nearest telling title.
    marks: BTreeSet<String>,
    sides: Vec<Side>,
    pub title: String,
    /// It has a caption, or a line over it.
    has_own_title: bool,
}

/// How well a part fits a machine. The fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// In thirds.
    shared_states: usize,
    /// In percent.
    shared_title_words: usize,
    cites_its_figure: bool,
    shared_sections: usize,
}

/// A title without "Appendix 2:" before it, and without a last word at which its line was cut.
fn as_name(title: &str) -> String {
    let words = tokens::of(title);
    let start = words.after(0, SECTION).and_then(|number| words.after(number + 1, LABEL_ENDS)).unwrap_or(0);
    let name = trim(&words[start..], "", AFTER_MACHINE_NAME);
    if name.is_empty() { title.into() } else { name.render() }
}

/// Words this many spaces apart head two columns, and are no title.
const COLUMN_GAP: usize = 12;

/// The one line without a verb that stands over a table without a caption, as its title.
fn heading(survey: &Survey, unit: &Unit) -> Option<String> {
    let above =
        survey.frame(survey.view.lines_of(unit.span)).lead_in().filter(|_| unit.form == Form::Table)?;
    let words = survey.view.tokens(&[above]);
    let is_title =
        survey.view.lines_of(above).len() == 1 && !has_verb(&words) && !words.has(STATE) && !words.ends(":");
    let heads_columns = words.windows(2).any(|pair| pair[0].span.distance(pair[1].span) >= COLUMN_GAP);
    (is_title && !heads_columns).then(|| words.render())
}

fn without_number(caption: &[Token]) -> String {
    let Some(at) = (1..caption.len())
        .find(|&at| caption.before(at, NUMBERED_DRAWINGS) && caption[at].text.contains(char::is_numeric))
    else {
        return caption.render();
    };
    let rest = &caption[caption.skip(at + 1, LABEL_ENDS)..];
    if rest.is_empty() { caption[..at - 1].render() } else { rest.render() }
}

impl<'f> Part<'f> {
    fn new(survey: &Survey, index: usize, unit: &'f Unit) -> Self {
        Self {
            index,
            unit,
            states: Vec::new(),
            sources: BTreeSet::new(),
            arcs: BTreeSet::new(),
            marks: BTreeSet::new(),
            sides: Vec::new(),
            title: String::new(),
            has_own_title: false,
        }
        .titled(survey)
    }

    fn titled(mut self, survey: &Survey) -> Self {
        let headings = survey
            .sections
            .lineage(self.unit.section)
            .map(|section| survey.view.words(&[survey.sections.0[section].title]));
        let titles: Vec<String> = self
            .unit
            .caption
            .map(|caption| without_number(&survey.view.tokens(&[caption])))
            .or_else(|| heading(survey, self.unit))
            .inspect(|_| self.has_own_title = true)
            .into_iter()
            .chain(headings)
            .collect();
        let marks = |title: &str| -> BTreeSet<String> {
            let words = tokens::of(title);
            let telling = words.iter().filter(|word| {
                word.is_word()
                    && !word.is(GENERIC_TITLE_WORDS)
                    && !word.is_number()
                    && !survey.vocabulary.knows(&word.text)
            });
            telling.map(|word| word.lower.trim_end_matches('s').to_owned()).collect()
        };
        let telling = titles.iter().find(|title| !marks(title).is_empty());
        let naming = titles.iter().find(|title| {
            self.unit.form == Form::Prose && tokens::of(title).has(NAMES_MACHINE) && !marks(title).is_empty()
        });
        self.marks = telling.map(|title| marks(title)).unwrap_or_default();
        // The title of one state's table is no name for them all.
        let names_state = |title: &&String| {
            tokens::of(title).iter().any(|word| word.is_capitals() && survey.vocabulary.knows(&word.text))
        };
        let general = titles.iter().find(|title| !marks(title).is_empty() && !names_state(title));
        self.title = naming
            .or(general)
            .or(telling)
            .or(titles.iter().find(|title| !title.is_empty()))
            .map(|title| as_name(title))
            .unwrap_or_else(|| "State machine".into());
        // The nearest title that names one role of a row decides. "Sending a reply" names an act, and no role.
        for title in titles.iter().map(|title| tokens::of(title)) {
            let is_act = title.first().is_some_and(|first| first.lower.ends_with("ing"))
                && !title.has(STATE)
                && !title.has(NAMES_MACHINE);
            let new: Vec<Side> = parties::sides(&title[usize::from(is_act)..])
                .into_iter()
                .filter(|side| !self.sides.iter().any(|known| known.shares_row(*side)))
                .collect();
            self.sides.extend(new);
        }
        self
    }

    fn name_state(&mut self, name: &str, spans: &[Span]) {
        let key = state_key(name);
        if !self.has(&key) {
            self.states.push((key, name.into(), spans.to_vec()));
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.states.iter().any(|(known, ..)| known == key)
    }

    /// Whether its title says "non-X" where another's says "X".
    fn denies(&self, other: &Self) -> bool {
        self.marks
            .iter()
            .filter_map(|mark| mark.strip_prefix("non-"))
            .any(|plain| other.marks.contains(plain) && !self.marks.contains(plain))
    }

    /// Whether its text refers to another's table or figure by number.
    fn cites(&self, other: &Self, survey: &Survey) -> bool {
        let caption = other
            .unit
            .caption
            .map(|caption| survey.view.tokens(&[caption]))
            .filter(|caption| caption.len() > 1 && caption.at(0, NUMBERED_DRAWINGS));
        self.unit.form == Form::Prose
            && other.unit.section != self.unit.section
            && caption.is_some_and(|caption| {
                let (label, text) = (caption[..2].render(), survey.view.words(&[self.unit.span]));
                text.match_indices(&label)
                    .any(|(at, _)| !text[at + label.len()..].starts_with(char::is_numeric))
            })
    }

    /// How well it fits the parts of a machine, or `None` if it is no part of that.
    pub fn fit(&self, machine: &[Self], survey: &Survey) -> Option<Fit> {
        let (first, unit) = (&machine[0], self.unit);
        let theirs: BTreeSet<&String> =
            machine.iter().flat_map(|part| &part.states).map(|(key, ..)| key).collect();
        let shortens = |short: &str, long: &str| abbreviates(short, long, &|word| survey.uses_word(word));
        let is_known = |key: &String, name: &str| {
            theirs.contains(key)
                || machine
                    .iter()
                    .flat_map(|part| &part.states)
                    .any(|(_, known, _)| shortens(name, known) || shortens(known, name))
        };
        let shared = self.states.iter().filter(|(key, name, _)| is_known(key, name)).count();
        let is_opposed = self.sides.iter().any(|side| first.sides.iter().any(|other| side.opposes(*other)))
            || self.denies(first)
            || first.denies(self);
        if shared == 0 || is_opposed {
            return None;
        }
        let lineage = || survey.sections.lineage(unit.section);
        let kinship = |other: &Self| {
            lineage()
                .filter(|&section| {
                    survey.sections.lineage(other.unit.section).any(|theirs| theirs == section)
                })
                .count()
        };
        let shared_sections = machine.iter().map(kinship).max().unwrap_or(0);
        let is_disjoint = machine.iter().all(|part| part.sources.is_disjoint(&self.sources));
        let (has_same_title, smaller) = (self.marks == first.marks, self.states.len().min(theirs.len()));
        let shares_most = shared * 3 >= smaller * 2 && shared >= smaller.min(2);
        let is_next_door = shared_sections >= lineage().count().saturating_sub(1).max(1)
            && (is_disjoint || has_same_title)
            && (unit.form == Form::Prose
                || machine
                    .iter()
                    .any(|other| other.unit.section == unit.section || other.unit.form == unit.form));
        // Two figures, or two tables, that both leave the same state are two machines unless one goes on from the other.
        let continues =
            |other: &Self| other.unit.section == unit.section && (!self.has_own_title || has_same_title);
        let draws_again =
            |other: &Self| self.arcs.intersection(&other.arcs).count() * 2 > self.arcs.len().max(2);
        let is_twin = machine.iter().any(draws_again)
            || !is_disjoint
                && unit.form != Form::Prose
                && machine.iter().any(|other| other.unit.form == unit.form && !continues(other))
                && !(has_same_title && machine.iter().any(|other| other.unit.section == unit.section));
        ((shares_most || is_next_door) && !is_twin).then(|| Fit {
            shared_states: 100 * shared / self.states.len() / 34,
            shared_title_words: 100 * self.marks.intersection(&first.marks).count()
                / self.marks.union(&first.marks).count().max(1),
            cites_its_figure: machine.iter().any(|other| self.cites(other, survey)),
            shared_sections,
        })
    }
}

pub fn parts<'f>(survey: &Survey, found: &'f Found) -> Vec<Part<'f>> {
    let mut parts: Vec<Option<Part>> = found.units.iter().map(|_| None).collect();
    // A clause without a source, or that is no rule, is too weak to add a state to a machine.
    let firm = found.clauses.iter().filter(|clause| {
        clause.sources.iter().any(|source| source.value.states.is_some())
            && !clause.doubts.iter().any(|doubt| doubt.denies())
            || clause.form == Form::Diagram
    });
    for clause in firm {
        let part = parts[clause.unit]
            .get_or_insert_with(|| Part::new(survey, clause.unit, &found.units[clause.unit]));
        for source in &clause.sources {
            source
                .value
                .states
                .iter()
                .flat_map(|states| states.names())
                .for_each(|name| part.name_state(name, &source.value.words.spans));
        }
        clause
            .outcome()
            .names()
            .iter()
            .for_each(|name| part.name_state(name, &clause.target.value.words.spans));
        for source in clause.source_names().filter(|_| clause.form == Form::Diagram) {
            part.arcs
                .extend(clause.outcome().names().iter().map(|target| [state_key(source), state_key(target)]));
        }
        if *clause.outcome() != Outcome::Unmoved {
            part.sources.extend(clause.source_names().map(|name| state_key(name)));
        }
    }
    parts.into_iter().flatten().filter(|part| !part.states.is_empty()).collect()
}
