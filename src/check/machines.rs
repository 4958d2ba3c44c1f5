//! Groups tables, figures and sections into machines, and keeps apart those that only share state names.
//! "Any state" and "a rival" both mean: of the same machine.

use super::clause::Unit;
use super::links::Found;
use crate::grammar::moves::Outcome;
use crate::grammar::parties::{self, Side};
use crate::grammar::phrases::*;
use crate::grammar::states::{abbreviates, state_key};
use crate::grammar::{Phrase, Survey};
use crate::rule::{Form, Span};
use crate::text::{Token, tokens};
use std::collections::BTreeSet;

#[derive(Debug)]
pub struct State {
    pub name: String,
    /// The key of each spelling, its own first.
    pub keys: Vec<String>,
    /// A place that names it.
    pub spans: Vec<Span>,
    /// A table, a figure or a heading names it. Sentences alone may use a name for a class of states.
    defined: bool,
}

/// A machine's name and states.
#[derive(Debug)]
pub struct Outline {
    pub name: String,
    pub states: Vec<State>,
    pub initial: Option<String>,
}

impl Outline {
    /// Whether a name that nothing defines is the stem of several that are, and so stands for a class.
    pub fn is_class(&self, name: &str) -> bool {
        self.state(name).is_some_and(|stem| {
            !stem.defined
                && self
                    .states
                    .iter()
                    .filter(|state| state.defined && state.keys[0].starts_with(&stem.keys[0]))
                    .count()
                    > 1
        })
    }

    /// The states that "any state" stands for.
    pub fn every_state(&self) -> impl Iterator<Item = &State> {
        let is_mostly_defined =
            self.states.iter().filter(|state| state.defined).count() * 2 > self.states.len();
        self.states.iter().filter(move |state| state.defined || !is_mostly_defined)
    }

    pub fn state(&self, name: &str) -> Option<&State> {
        let key = state_key(name);
        self.states.iter().find(|state| state.keys.contains(&key))
    }
}

/// The name that is spelt so or, failing that, the only one that holds these words.
pub fn pick_name<'n>(mut names: impl Iterator<Item = &'n str> + Clone, wanted: &str) -> Option<&'n str> {
    let mut holding = names.clone().filter(|name| name.to_lowercase().contains(&wanted.to_lowercase()));
    names
        .find(|name| name.eq_ignore_ascii_case(wanted))
        .or_else(|| holding.next().filter(|_| holding.next().is_none()))
}

/// A unit, with what tells its machine from others.
struct Part<'f> {
    index: usize,
    unit: &'f Unit,
    /// The states that it names, by key, with a spelling and a place for each.
    states: Vec<(String, String, Vec<Span>)>,
    /// The keys of the states that it leaves.
    sources: BTreeSet<String>,
    /// The words of its nearest telling title.
    marks: BTreeSet<String>,
    sides: Vec<Side>,
    title: String,
}

/// How well a part fits a machine. The fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// In thirds.
    shared_states: usize,
    /// In percent.
    shared_title_words: usize,
    cites_its_figure: bool,
    shared_sections: usize,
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
            marks: BTreeSet::new(),
            sides: Vec::new(),
            title: String::new(),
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
        self.title = naming
            .or(telling)
            .or(titles.iter().find(|title| !title.is_empty()))
            .cloned()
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

    fn has(&self, key: &str) -> bool {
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
    fn fit(&self, machine: &[Self], survey: &Survey) -> Option<Fit> {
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
            |other: &Self| other.unit.section == unit.section && (unit.caption.is_none() || has_same_title);
        let is_twin = !is_disjoint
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

fn parts<'f>(survey: &Survey, found: &'f Found) -> Vec<Part<'f>> {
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
        if *clause.outcome() != Outcome::Unmoved {
            part.sources.extend(clause.source_names().map(|name| state_key(name)));
        }
    }
    parts.into_iter().flatten().filter(|part| !part.states.is_empty()).collect()
}

fn states(survey: &Survey, found: &Found, parts: &[Part]) -> Vec<State> {
    let mut states: Vec<State> = Vec::new();
    // The text's spelling is fuller than a box's.
    let mut order: Vec<&Part> = parts.iter().collect();
    order.sort_by_key(|part| (part.unit.form == Form::Diagram, part.index));
    for (part, (key, name, spans)) in
        order.into_iter().flat_map(|part| part.states.iter().map(move |state| (part, state)))
    {
        if let Some(state) = states.iter_mut().find(|state| state.keys.contains(key)) {
            if state.name == state.name.to_lowercase() && part.unit.form == Form::Diagram {
                state.name.clone_from(name);
            }
            continue;
        }
        // Two names in one table or figure are two states, however alike.
        let is_beside = |state: &State| parts.iter().any(|other| other.has(key) && other.has(&state.keys[0]));
        let mut longer = states.iter_mut().filter(|state| {
            abbreviates(name, &state.name, &|word| survey.uses_word(word)) && !is_beside(state)
        });
        match (longer.next(), longer.next()) {
            (Some(state), None) => state.keys.push(key.clone()),
            _ => {
                let mut state = State {
                    name: name.clone(),
                    keys: vec![key.clone()],
                    spans: spans.clone(),
                    defined: false,
                };
                let is_shorter = |other: &State| {
                    abbreviates(&other.name, name, &|word| survey.uses_word(word)) && !is_beside(other)
                };
                let shorter = states.iter().position(is_shorter);
                state.keys.extend(shorter.into_iter().flat_map(|at| states.remove(at).keys));
                states.insert(shorter.unwrap_or(states.len()), state);
            }
        }
    }
    let drawn = parts
        .iter()
        .filter(|part| part.unit.form != Form::Prose)
        .flat_map(|part| &part.states)
        .map(|(key, ..)| key.clone());
    let defined: BTreeSet<String> =
        drawn.chain(found.definitions.iter().map(|(name, _)| state_key(name))).collect();
    states.iter_mut().for_each(|state| state.defined = state.keys.iter().any(|key| defined.contains(key)));
    states
}

fn outline(survey: &Survey, found: &Found, parts: &[Part]) -> Outline {
    let mut outline =
        Outline { name: parts[0].title.clone(), states: states(survey, found, parts), initial: None };
    let chapter = |section: usize| survey.sections.lineage(section).last();
    let said = found.initials.iter().filter_map(|(name, span)| {
        let near =
            parts.iter().filter(|part| chapter(part.unit.section) == chapter(survey.sections.at(span.start)));
        Some((near.map(|part| part.unit.span.distance(*span)).min()?, outline.state(name)?.name.clone()))
    });
    outline.initial = said.min().map(|(_, name)| name);
    outline
}

/// The machines, and for each unit the index of its machine.
pub fn group(survey: &Survey, found: &Found) -> (Vec<Outline>, Vec<Option<usize>>) {
    let mut parts = parts(survey, found);
    // Figures and tables found machines; the text joins them, its largest sections first.
    parts.sort_by_key(|part| {
        (
            (part.unit.form == Form::Prose).then_some(std::cmp::Reverse(part.states.len())),
            part.unit.span.start,
        )
    });
    let mut machines: Vec<Vec<Part>> = Vec::new();
    for part in parts {
        let mut fits: Vec<(Fit, usize)> = machines
            .iter()
            .enumerate()
            .filter_map(|(at, machine)| Some((part.fit(machine, survey)?, at)))
            .collect();
        fits.sort_unstable();
        match fits[..] {
            [.., (second, _), (best, _)] if second == best => machines.push(vec![part]),
            [.., (_, at)] => machines[at].push(part),
            [] => machines.push(vec![part]),
        }
    }
    machines.sort_by_key(|machine| machine.iter().map(|part| part.unit.span.start).min());
    let mut machine_of_unit = vec![None; found.units.len()];
    let mut outlines: Vec<Outline> = Vec::new();
    for (index, machine) in machines.iter().enumerate() {
        machine.iter().for_each(|part| machine_of_unit[part.index] = Some(index));
        let mut outline = outline(survey, found, machine);
        let twins = machines[..index].iter().filter(|other| other[0].title == outline.name).count();
        if twins > 0 {
            outline.name = format!("{} ({})", outline.name, twins + 1);
        }
        outlines.push(outline);
    }
    (outlines, machine_of_unit)
}
