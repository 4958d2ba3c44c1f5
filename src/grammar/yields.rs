//! Which parts of the running text can bear on a move. The rest need not be parsed.

use super::moves::{move_at, states_nothing, valid_in};
use super::phrases::*;
use super::{Phrase, Survey, headings};
use crate::text::outline::Item;
use aho_corasick::AhoCorasick;

/// How many paragraphs back an "otherwise" may look for its "if".
pub const ELSE_REACH: usize = 3;
/// How far into a paragraph the words stand that go on from another, in bytes.
const OPENING_BYTES: usize = 40;

/// What some running text has to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Yield {
    Nothing,
    /// It may define a state, call one initial, or say what is done in one.
    Mention,
    Move,
    /// It is an entry such as "A to B:", whose description follows.
    Entry,
}

/// What the running text of one section has to give.
pub struct Running {
    pub best: Yield,
    /// For each item, whether it holds a move or may govern one. Empty if none does.
    governing: Vec<bool>,
}

impl Running {
    pub fn moves(&self) -> bool {
        self.best >= Yield::Move
    }

    pub fn may_govern(&self, item: usize) -> bool {
        self.governing.get(item) == Some(&true)
    }
}

impl Survey {
    fn yield_of(&self, item: &Item) -> Yield {
        let (tokens, vocabulary) = (self.view.tokens(&[item.span]), &self.vocabulary);
        let moves = |at: usize| {
            (tokens[at].is(PASSIVE_MOVES) || tokens.after_any(at, IGNORED).is_some()) && tokens.has(STATE)
                || move_at(&tokens, at, vocabulary).is_some()
        };
        if headings::arc(&tokens, vocabulary).is_some() {
            Yield::Entry
        } else if (0..tokens.len()).any(moves)
            || valid_in(&tokens, vocabulary).is_some()
            || tokens.iter().any(|token| token.is("entered") && token.is_marked())
            || headings::label(&tokens)
                .is_some_and(|label| label.has("on") && states_nothing(&tokens[label.len() + 1..]))
            || headings::label(&tokens).and_then(headings::column) == Some(Column::Target)
        {
            Yield::Move
        } else if tokens.has(STATE)
            || headings::only_states(headings::label(&tokens).unwrap_or(&tokens), vocabulary).is_some()
        {
            Yield::Mention
        } else {
            Yield::Nothing
        }
    }

    /// Whether an item may go on from the conditions of one before it.
    fn may_resume(&self, item: &Item) -> bool {
        let text = item.span.of(&self.view.body);
        let opening = crate::text::tokens::of(&text[..text.floor_char_boundary(OPENING_BYTES)]);
        let first = opening.skip(0, BEFORE_ELSE);
        opening.at(first, THEN_OR_ELSE)
            || opening.at(first, ELSE)
            || opening.at(first, "if")
            || opening.after_any(0, ANAPHORS).is_some()
    }

    fn governing(&self, items: &[Item], yields: &[Yield]) -> Vec<bool> {
        let under =
            |at: usize| (at + 1..items.len()).take_while(move |&next| items[next].rank() > items[at].rank());
        let mut governing: Vec<bool> = yields.iter().map(|found| *found >= Yield::Move).collect();
        for entry in (0..items.len()).filter(|&at| yields[at] == Yield::Entry) {
            under(entry).for_each(|at| governing[at] = true);
        }
        for at in (0..items.len()).rev() {
            let mut later = (at + 1..items.len()).take_while(|&next| items[next].rank() >= items[at].rank());
            governing[at] |= under(at).any(|next| governing[next])
                || later
                    .by_ref()
                    .filter(|&next| items[next].rank() == items[at].rank())
                    .take(ELSE_REACH)
                    .any(|next| governing[next] && self.may_resume(&items[next]));
        }
        governing
    }

    fn running(&self, section: usize, finder: Option<&AhoCorasick>) -> Running {
        let items = self.items(section);
        if self.titled_arc(section).is_some() {
            return Running { best: Yield::Entry, governing: vec![true; items.len()] };
        }
        let may_yield =
            |item: &Item| finder.is_none_or(|finder| finder.is_match(item.span.of(&self.view.body)));
        let yields: Vec<Yield> = items
            .iter()
            .map(|item| if may_yield(item) { self.yield_of(item) } else { Yield::Nothing })
            .collect();
        let best = yields.iter().copied().max().unwrap_or(Yield::Nothing);
        Running {
            best,
            governing: if best >= Yield::Move { self.governing(&items, &yields) } else { Vec::new() },
        }
    }

    /// For each section, what its running text has to give.
    pub fn yields(&self) -> &[Running] {
        self.yields.get_or_init(|| {
            let sections = 0..self.sections.0.len();
            if self.vocabulary.len() < 2 {
                return sections.map(|_| Running { best: Yield::Nothing, governing: Vec::new() }).collect();
            }
            let finder = self.vocabulary.finder();
            sections.map(|section| self.running(section, finder.as_ref())).collect()
        })
    }
}
