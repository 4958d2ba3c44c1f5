//! Groups tables, diagrams and sections into machines, and keeps apart those that only share state names.

use super::forms::Builder;
use super::grammar::lexicon::{GENERIC_TITLE_WORDS, ROLES};
use super::grammar::states::state_key;
use super::grammar::tokens::{Phrase, Token, tokenize};
use super::tree::Unit;
use crate::rule::{Form, Span};
use std::collections::BTreeSet;

#[derive(Debug)]
pub struct State {
    pub name: String,
    /// The key of each spelling, its own first.
    pub keys: Vec<String>,
    /// A place that names it.
    pub spans: Vec<Span>,
    /// A table, a diagram or a heading names it. Sentences alone may use a name for a class of states.
    pub defined: bool,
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
        let members = |stem: &State| {
            self.states
                .iter()
                .filter(|state| state.defined && state.keys[0].starts_with(&stem.keys[0]))
                .count()
        };
        self.state(name).is_some_and(|state| !state.defined && members(state) > 1)
    }

    /// The states that "any state" stands for.
    pub fn every_state(&self) -> impl Iterator<Item = &State> {
        let mostly_defined = self.states.iter().filter(|state| state.defined).count() * 2 > self.states.len();
        self.states.iter().filter(move |state| state.defined || !mostly_defined)
    }

    pub fn state(&self, name: &str) -> Option<&State> {
        let key = state_key(name);
        self.states.iter().find(|state| state.keys.contains(&key))
    }
}

fn words(text: &str) -> Vec<Token<'_>> {
    tokenize(text, &[Span::new(0, text.len())])
}

/// Whether `short` is `long` with letters left out of its words, as "RCVD" is "RECEIVED".
pub fn abbreviates(short: &str, long: &str) -> bool {
    let split = |name: &str| {
        name.to_lowercase()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let (short_words, long_words) = (split(short), split(long));
    let shortens = |(short, long): (&String, &String)| {
        let mut letters = long.chars();
        let dropped = long.len() >= short.len() + 3
            && short.len() >= 3
            && short.chars().all(char::is_alphabetic)
            && long.chars().all(char::is_alphabetic);
        let clipped = long.starts_with(short.as_str())
            && short.len() >= 4
            && !["ing", "sent", "wait", "ack", "req", "confirm", "down", "up", "pending"]
                .contains(&&long[short.len()..]);
        let contracted = !short[1..].contains(['a', 'e', 'i', 'o', 'u'])
            && short[..1] == long[..1]
            && short.chars().all(|c| letters.any(|other| other == c));
        short == long || short.is_ascii() && long.is_ascii() && dropped && (clipped || contracted)
    };
    let humps = |name: &str| {
        name.chars().zip(name.chars().skip(1)).filter(|(a, b)| a.is_lowercase() && b.is_uppercase()).count()
    };
    let is_compound = humps(long) != humps(short);
    short.is_ascii()
        && long.is_ascii()
        && !is_compound
        && short_words != long_words
        && short_words.len() == long_words.len()
        && short_words.iter().zip(&long_words).all(shortens)
}

/// What is known about a unit, or about the units of one machine.
#[derive(Default)]
struct Profile {
    units: Vec<usize>,
    names: Vec<String>,
    sources: BTreeSet<String>,
    /// The words of its titles that tell it from others.
    marks: BTreeSet<String>,
    /// For each row of `ROLES` that its titles use, the role that they name.
    roles: Vec<(usize, usize)>,
    title: String,
}

fn title_without_number(title: &str) -> &str {
    let numbered = ["Figure", "Table", "Fig.", "FIGURE", "TABLE"]
        .iter()
        .find_map(|word| title.find(word).map(|at| (at, word.len())));
    let Some((at, length)) = numbered else { return title };
    let after = title[at + length..].trim_start();
    let number = after.find([' ', ':']).unwrap_or(after.len());
    if !after[..number].contains(|c: char| c.is_ascii_digit()) {
        return title;
    }
    let rest = after[number..].trim_matches([' ', ':', '-', '.']);
    if rest.is_empty() { title[..at].trim() } else { rest }
}

fn profile(builder: &Builder, index: usize, sources: BTreeSet<String>) -> Profile {
    let unit = &builder.tree.units[index];
    let headings = builder
        .sections
        .lineage(unit.section)
        .map(|section| builder.view.words(&[builder.sections.0[section].title]));
    let titles: Vec<String> =
        std::iter::once(title_without_number(&unit.title).to_owned()).chain(headings).collect();
    let marks_of = |title: &str| -> BTreeSet<String> {
        let telling = |token: &&Token| {
            token.is_word()
                && !token.is(GENERIC_TITLE_WORDS)
                && !token.is_number()
                && !unit.states.iter().any(|(name, _)| state_key(name) == state_key(&token.text))
        };
        words(title)
            .iter()
            .filter(telling)
            .map(|token| token.lower.trim_end_matches('s').to_owned())
            .collect()
    };
    let telling = titles.iter().find(|title| !marks_of(title).is_empty());
    let role_in = |row: &[&'static str]| {
        // The nearest title that names one role of a row decides; one that names two says nothing.
        let named = |title: &String| {
            let tokens = words(title);
            let acts = |role: &'static str| {
                role.contains("ing") && tokens.at(0, role) && !tokens.has("state|states|fsm")
            };
            (0..row.len())
                .filter(|&role| {
                    tokens
                        .iter()
                        .any(|token| token.is(row[role]) || token.lower.strip_suffix('s') == Some(row[role]))
                        && !acts(row[role])
                })
                .collect::<Vec<_>>()
        };
        titles
            .iter()
            .map(named)
            .find(|roles| !roles.is_empty())
            .filter(|roles| roles.len() == 1)
            .map(|roles| roles[0])
    };
    let about_machine =
        |title: &&String| words(title).has("~machine|fsm|states|automaton") && !marks_of(title).is_empty();
    let title =
        if unit.form == Form::Prose { titles.iter().find(about_machine).or(telling) } else { telling };
    Profile {
        units: vec![index],
        names: unit.states.iter().map(|(name, _)| name.clone()).collect(),
        sources,
        marks: telling.map(|title| marks_of(title)).unwrap_or_default(),
        roles: ROLES.iter().enumerate().filter_map(|(row, roles)| Some((row, role_in(roles)?))).collect(),
        title: title
            .or(titles.iter().find(|title| !title.is_empty()))
            .cloned()
            .unwrap_or_else(|| "State machine".into()),
    }
}

/// How well a unit fits a machine, or `None` if it is no part of it. Greater is better.
fn fit(builder: &Builder, part: &Profile, machine: &Profile) -> Option<(usize, usize, usize, usize)> {
    let units = &builder.tree.units;
    let unit = &units[part.units[0]];
    let is_known = |name: &String| {
        machine.names.iter().any(|known| {
            state_key(known) == state_key(name) || abbreviates(name, known) || abbreviates(known, name)
        })
    };
    let shared = part.names.iter().filter(|name| is_known(name)).count();
    let opposed = part
        .roles
        .iter()
        .any(|(row, role)| machine.roles.iter().any(|theirs| theirs.0 == *row && theirs.1 != *role));
    let denies = |a: &Profile, b: &Profile| {
        a.marks.iter().any(|mark| {
            mark.strip_prefix("non-").is_some_and(|plain| b.marks.contains(plain) && !a.marks.contains(plain))
        })
    };
    let opposed = opposed || denies(part, machine) || denies(machine, part);
    let theirs = || machine.units.iter().map(|&other| &units[other]);
    let kinship = |other: &Unit| {
        builder
            .sections
            .lineage(unit.section)
            .filter(|&section| builder.sections.lineage(other.section).any(|theirs| theirs == section))
            .count()
    };
    let nearness = theirs().map(kinship).max().unwrap_or(0);
    let disjoint = part.sources.is_disjoint(&machine.sources);
    let same_title = part.marks == machine.marks;
    let smaller = part.names.len().min(machine.names.len());
    let enough = shared * 3 >= smaller * 2 && shared >= smaller.min(2)
        || shared > 0
            && nearness >= builder.sections.lineage(unit.section).count().saturating_sub(1).max(1)
            && (disjoint || same_title)
            && (unit.form == Form::Prose
                || theirs().any(|other| other.section == unit.section || other.form == unit.form));
    // Two drawings, or two tables, that both leave the same state are two machines unless one goes on from the other.
    let twin = |other: &&Unit| other.form == unit.form && unit.form != Form::Prose;
    let continues = |other: &Unit| other.section == unit.section && (unit.title.is_empty() || same_title);
    let rivals = !disjoint
        && theirs().filter(twin).any(|other| !continues(other))
        && !(same_title && nearness > 0 && theirs().any(|other| other.section == unit.section));
    let cites = |other: &Unit| {
        let label = other
            .title
            .split([':', '.'])
            .next()
            .filter(|label| label.starts_with("Fig") || label.starts_with("Table"));
        let text = builder.view.words(&[unit.span]);
        unit.form == Form::Prose
            && other.section != unit.section
            && label.is_some_and(|label| {
                text.match_indices(label)
                    .any(|(at, _)| !text[at + label.len()..].starts_with(|c: char| c.is_ascii_digit()))
            })
    };
    let likeness = 100 * part.marks.intersection(&machine.marks).count()
        / part.marks.union(&machine.marks).count().max(1);
    (enough && !opposed && !rivals && shared > 0)
        .then(|| (100 * shared / part.names.len() / 34, likeness, usize::from(theirs().any(cites)), nearness))
}

fn outline(builder: &Builder, profile: &Profile) -> Outline {
    let units = &builder.tree.units;
    let mut states: Vec<State> = Vec::new();
    // The text's spelling is fuller than a box's.
    let mut order = profile.units.clone();
    order.sort_by_key(|&unit| (units[unit].form == Form::Diagram, unit));
    for unit in order.into_iter().map(|unit| &units[unit]) {
        for (name, spans) in &unit.states {
            let key = state_key(name);
            if let Some(state) = states.iter_mut().find(|state| state.keys[0] == key) {
                if state.name == state.name.to_lowercase() && unit.form == Form::Diagram {
                    state.name.clone_from(name);
                }
                continue;
            }
            let beside = |state: &State| {
                profile.units.iter().any(|&other| {
                    [&state.keys[0], &key]
                        .iter()
                        .all(|key| units[other].states.iter().any(|(name, _)| state_key(name) == **key))
                })
            };
            let mut longer =
                states.iter_mut().filter(|state| abbreviates(name, &state.name) && !beside(state));
            match (longer.next(), longer.next()) {
                (Some(state), None) => state.keys.push(key),
                _ => states.push(State {
                    name: name.clone(),
                    keys: vec![key],
                    spans: spans.clone(),
                    defined: false,
                }),
            }
        }
    }
    let drawn = profile
        .units
        .iter()
        .map(|&unit| &units[unit])
        .filter(|unit| unit.form != Form::Prose)
        .flat_map(|unit| &unit.states)
        .map(|state| &state.0);
    let defined: BTreeSet<String> = drawn
        .chain(builder.definitions.iter().map(|definition| &definition.0))
        .map(|name| state_key(name))
        .collect();
    states.iter_mut().for_each(|state| state.defined = state.keys.iter().any(|key| defined.contains(key)));
    let mut outline = Outline { name: profile.title.clone(), states, initial: None };
    let chapter = |section: usize| builder.sections.lineage(section).last();
    let said = builder.initials.iter().filter_map(|(name, span)| {
        let section = builder.sections.at(span.start);
        let near = profile
            .units
            .iter()
            .map(|&unit| &units[unit])
            .filter(|unit| chapter(unit.section) == chapter(section));
        Some((near.map(|unit| unit.span.distance(*span)).min()?, outline.state(name)?.name.clone()))
    });
    outline.initial = said.min().map(|found| found.1);
    outline
}

/// The machines, and for each unit the index of its machine.
pub fn group(builder: &Builder) -> (Vec<Outline>, Vec<Option<usize>>) {
    let tree = &builder.tree;
    let mut sources = vec![BTreeSet::new(); tree.units.len()];
    for clause in &tree.clauses {
        sources[clause.unit].extend(tree.source_names(clause.scope).into_iter().map(state_key));
    }
    let named = sources.into_iter().enumerate().filter(|(unit, _)| !tree.units[*unit].states.is_empty());
    let mut parts: Vec<Profile> = named.map(|(unit, sources)| profile(builder, unit, sources)).collect();
    // Drawings and tables found machines; the text joins them, its largest sections first.
    parts.sort_by_key(|part| match &tree.units[part.units[0]] {
        unit if unit.form == Form::Prose => (1, usize::MAX - part.names.len(), unit.span.start),
        unit => (0, 0, unit.span.start),
    });
    let mut machines: Vec<Profile> = Vec::new();
    for part in parts {
        let mut fits: Vec<_> = machines
            .iter()
            .enumerate()
            .filter_map(|(at, machine)| Some((fit(builder, &part, machine)?, at)))
            .collect();
        fits.sort_unstable();
        match fits[..] {
            [.., (second, _), (best, _)] if second == best => machines.push(part),
            [.., (_, at)] => {
                let machine = &mut machines[at];
                machine.units.extend(part.units);
                machine.sources.extend(part.sources);
                let new: Vec<String> =
                    part.names.into_iter().filter(|name| !machine.names.contains(name)).collect();
                machine.names.extend(new);
            }
            [] => machines.push(part),
        }
    }
    machines.sort_by_key(|machine| machine.units.iter().map(|&unit| tree.units[unit].span.start).min());
    let mut machine_of_unit = vec![None; tree.units.len()];
    let mut outlines: Vec<Outline> = Vec::new();
    for (index, machine) in machines.iter().enumerate() {
        machine.units.iter().for_each(|&unit| machine_of_unit[unit] = Some(index));
        let mut outline = outline(builder, machine);
        let twins = machines[..index].iter().filter(|other| other.title == machine.title).count();
        if twins > 0 {
            outline.name = format!("{} ({})", outline.name, twins + 1);
        }
        outlines.push(outline);
    }
    (outlines, machine_of_unit)
}

#[cfg(test)]
mod tests {
    use super::abbreviates;

    #[test]
    fn abbreviations_drop_letters_and_never_words() {
        assert!(abbreviates("KEY RCVD", "KEY-RECEIVED") && abbreviates("UNLO", "UNLOCKED"));
        assert!(
            !abbreviates("Open", "OpenSent")
                && !abbreviates("OPEN", "OPENING")
                && !abbreviates("LOCK", "LOCKED")
        );
    }
}
