//! A sentence such as "It must not enter A while B" is a guard on each move of its section that enters that state.

use crate::check::clause::Clause;
use crate::check::links::Found;
use crate::grammar::phrases::*;
use crate::grammar::states::state_key;
use crate::grammar::{Phrase, Survey};
use crate::rule::Link;
use crate::text::tokens::sentences;
use crate::text::{Excerpt, Token};
use rustc_hash::FxHashMap;

enum Way {
    Into,
    OutOf,
}

struct Prohibition {
    words: Excerpt,
    way: Way,
    /// The key of the state.
    state: String,
}

fn of_sentence(survey: &Survey, sentence: &[Token]) -> Option<Prohibition> {
    let verb = sentence.find(MUST_NOT)?.end;
    let into = sentence.after_any(verb, ENTERS_STATE).map(|at| (Way::Into, at));
    let (way, at) = into.or_else(|| Some((Way::OutOf, sentence.after_any(verb, LEAVES_STATE)?)))?;
    let state = survey.vocabulary.mention(sentence, at)?;
    // With a condition before it too, it is a rule for that case, and no general one.
    let is_general = sentence.at(state.end, ENDS_PROHIBITION) && !sentence[..verb].has(CONDITION_WORDS);
    is_general.then(|| Prohibition { words: Excerpt::of(sentence), way, state: state_key(&state.name) })
}

fn of_section(survey: &Survey, section: usize) -> Vec<Prohibition> {
    let mut found = Vec::new();
    for item in survey.items(section) {
        let tokens = survey.view.tokens(&[item.span]);
        found.extend(sentences(&tokens).into_iter().filter_map(|range| of_sentence(survey, &tokens[range])));
    }
    found
}

impl Prohibition {
    fn bars(&self, clause: &Clause) -> bool {
        let is_state = |name: &String| state_key(name) == self.state;
        let targets = clause.outcome().names();
        let (enters, starts_there) = (targets.iter().any(is_state), clause.source_names().any(is_state));
        let is_barred = match self.way {
            Way::Into => enters && !starts_there,
            Way::OutOf => starts_there && !enters,
        };
        is_barred && !self.words.hull().overlaps(clause.extent)
    }
}

pub fn apply(survey: &Survey, found: &mut Found) {
    let mut by_section: FxHashMap<usize, Vec<Prohibition>> = FxHashMap::default();
    let moves =
        found.clauses.iter_mut().filter(|clause| clause.has_source() && !clause.outcome().names().is_empty());
    for clause in moves {
        let section = found.units[clause.unit].section;
        for prohibition in by_section.entry(section).or_insert_with(|| of_section(survey, section)) {
            if prohibition.bars(clause) {
                clause.add_guard(prohibition.words.clone(), Link::Scope);
                clause.remarks.push(prohibition.words.text.clone());
            }
        }
    }
}
