//! What shows, in the layout of a section about a machine, that a name is a state: a list that defines the states,
//! entries such as "A -> B" or "A on E:", and subsections that are titled with them.

use super::{Vocabulary, state_name};
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, headings, trim};
use crate::text::outline::Item;
use crate::text::tokens::sentences;
use crate::text::{Token, View};

/// The most tokens in a name that only its place in a list makes a state's.
const NAME_TOKENS: usize = 3;

/// A few words with capitals that are nothing else that a list or a title may start with.
fn name(words: &[Token]) -> Option<String> {
    let words = trim(words, QUOTES, QUOTES);
    let is_other = |word: &Token| {
        let is_plural = !word.is_capitals() && word.lower.ends_with('s') && !word.lower.ends_with("ss");
        is_plural
            || [PLAIN_LABELS, GENERIC_TITLE_WORDS, NAMED_THINGS, PARTIES].iter().any(|others| word.is(others))
    };
    let is_name = words.len() <= NAME_TOKENS
        && words.iter().all(|word| word.is_marked() && !word.is_number() && !is_other(word))
        && !words.is_wholly(EVERY_STATE)
        && headings::column(words).is_none();
    is_name.then(|| state_name(words)).flatten().filter(|name| name.len() > 1)
}

/// The two names that an item starts with, if an arrow or a "to" joins them and a description follows.
fn arc(item: &[Token]) -> Option<[String; 2]> {
    let item = &item[item.after(0, BEFORE_ARC)?..];
    let joint = item.iter().take(NAME_TOKENS + 1).position(|word| word.is(ARROWS) || word.is("to"))?;
    let rest = &item[joint + 1..];
    let end = rest.iter().position(|word| !word.is_marked() || word.leads_line).unwrap_or(rest.len());
    let is_entry = item.at(joint, ARROWS) || rest.get(end).is_none_or(|next| next.is(AFTER_ARC));
    is_entry.then_some([name(&item[..joint])?, name(&rest[..end])?])
}

/// The name that an item such as "Shut: ...", "Shut - ..." or "Shut" defines.
fn defined(item: &[Token]) -> Option<String> {
    let end = item
        .iter()
        .take(NAME_TOKENS + 3)
        .position(|word| word.is(AFTER_DEFINED_NAME) && (word.spaced || word.is(":")));
    name(&item[..end.unwrap_or(item.len())])
}

fn leads_into_states(item: &[Token]) -> bool {
    let Some(sentence) = sentences(item).pop().map(|range| &item[range]) else { return false };
    sentence.find(INTRODUCES_STATES).is_some_and(|found| !sentence[found.end..].has(NOT_LISTS_OF_STATES))
        && (item.ends(":") || sentence.len() < 10)
}

impl Vocabulary {
    /// Learns some names, if there are several: one alone may look like a state by chance.
    fn add_several(&mut self, names: Vec<String>) {
        names.iter().filter(|_| names.len() > 1).for_each(|name| self.add(name));
    }

    /// Learns the states that the items of a section about a machine list.
    pub fn discover_listed(&mut self, view: &View, items: &[Item]) {
        let words: Vec<Vec<Token>> = items.iter().map(|item| view.tokens(&[item.span])).collect();
        for lead_in in (0..items.len().saturating_sub(1)).filter(|&at| leads_into_states(&words[at])) {
            let rank = items[lead_in + 1].rank();
            let list = (lead_in + 1..items.len()).take_while(|&at| items[at].rank() >= rank);
            self.add_several(
                list.filter(|&at| items[at].rank() == rank).map_while(|at| defined(&words[at])).collect(),
            );
        }
        self.discover_arcs(words.iter().map(Vec::as_slice));
        let on_event = |item: &Vec<Token>| {
            let label = headings::label(item)?;
            name(&label[..label.iter().position(|word| word.is("on"))?]).filter(|_| label[0].is_capitals())
        };
        self.add_several(words.iter().filter_map(on_event).collect());
    }

    /// Learns the states of entries such as "A to B", where one entry starts at the end of another.
    pub fn discover_arcs<'t, 'a: 't>(&mut self, entries: impl Iterator<Item = &'t [Token<'a>]>) {
        let arcs: Vec<[String; 2]> = entries.filter_map(arc).collect();
        let is_chain = arcs.iter().any(|[_, to]| arcs.iter().any(|[from, other]| from == to && other != to));
        // Messages between two parties are written so too, but go back and forth between the same two.
        let mut names = arcs.concat();
        names.sort_unstable();
        names.dedup();
        if is_chain && names.len() > 2 {
            self.add_several(names);
        }
    }

    /// Learns the states that title the subsections of a section such as "Door States".
    pub fn discover_titles(&mut self, titles: &[Vec<Token>]) {
        let names: Vec<String> = titles.iter().filter_map(|title| name(title)).collect();
        if names.len() * 3 >= titles.len() * 2 {
            self.add_several(names);
        }
    }
}
