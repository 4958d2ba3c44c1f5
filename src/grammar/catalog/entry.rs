//! What one entry of a catalog says: its name, its description, its cases.

use super::{Entry, Topic, is_numeric};
use crate::grammar::effects::{self, Effect};
use crate::grammar::parties::{self, Side};
use crate::grammar::phrases::*;
use crate::grammar::remarks::is_verdict;
use crate::grammar::{Phrase, headings, trim};
use crate::rule::Span;
use crate::text::tokens::sentences;
use crate::text::{Token, View, outline};

const DESCRIPTION_LINES: usize = 6;
const NAME_WORDS: usize = 30;
/// With more tokens than this, what follows a state's name describes it.
const GLOSS_TOKENS: usize = 4;

impl Entry {
    /// Whether it says itself that it is a state's, as "Shut State (1)" and "State 1 - Shut" do.
    pub(super) fn names_state(&self, view: &View) -> bool {
        let before_key = view.body[..self.span.start].trim_end_matches(' ');
        self.name.start == self.span.start && self.name.of(&view.body).ends_with(" State")
            || DECLARES_STATE.iter().any(|noun| before_key.ends_with(noun.trim_end()))
    }

    pub fn words<'v>(&self, view: &'v View) -> Vec<Token<'v>> {
        view.tokens(&[&[self.name], &self.wrapped[..]].concat())
    }

    /// The name that the entry gives: its words up to a colon or the end of the first sentence.
    pub fn label(&self, view: &View) -> Option<String> {
        self.name_as(self.topic, view).map(|(label, _)| label)
    }

    /// Its name as an event, and what it says after a slash is done.
    pub fn event(&self, view: &View) -> Option<(String, Vec<Effect>)> {
        self.name_as(Topic::Events, view)
    }

    /// The words after a state's name only describe it. Those after an event's may narrow it.
    fn name_as(&self, topic: Topic, view: &View) -> Option<(String, Vec<Effect>)> {
        let tokens = self.words(view);
        let sentence = &tokens[sentences(&tokens).into_iter().next()?];
        let is_slash =
            |at: usize| sentence[at].is("/") && sentence.get(at + 1).is_none_or(|next| next.spaced);
        let starts_gloss = |at: usize| {
            topic == Topic::States
                && at > 0
                && sentence[at].spaced
                && sentence[at].is(STARTS_GLOSS)
                && sentence.len() > at + GLOSS_TOKENS
        };
        let end = (0..sentence.len())
            .find(|&at| {
                !sentence[at].aside && (sentence[at].is(ENDS_ENTRY_NAME) || is_slash(at)) || starts_gloss(at)
            })
            .unwrap_or(sentence.len());
        let words = trim(&sentence[..end], "", STOPS_AND_COMMAS);
        let actions = if sentence.at(end, "/") { effects::of_list(&sentence[end + 1..]) } else { Vec::new() };
        (words.first().is_some_and(|first| !first.is("-"))
            && words.len() <= NAME_WORDS
            && !words.has(LEADS_TO_LIST)
            && !words.ends(RELATIVES)
            && !words
                .iter()
                .any(|word| word.text == self.key && self.key.len() > 1 && !is_numeric(&self.key)))
        .then(|| (words.render(), actions))
    }

    /// All its words, with the lines that hang under it.
    pub fn text(&self, view: &View) -> Span {
        let (first, indent) = (view.line_at(self.span.start), view.indent(view.line_at(self.span.start)));
        let under = (first + 1..view.line_count())
            .take_while(|&index| !view.is_blank(index) && view.indent(index) > indent);
        under.last().map_or(self.name, |last| self.name.to(view.line_span(last)))
    }

    /// Its words, with the lines under it that each start with "or".
    pub fn with_alternatives(&self, view: &View) -> String {
        let below = (view.line_at(self.name.end) + 1..view.line_count()).map(|index| view.line_span(index));
        let more = below.map(|line| view.tokens(&[line])).take_while(|words| words.at(0, "or"));
        std::iter::once(self.words(view))
            .chain(more)
            .map(|words| words.render())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The list items that it consists of, each with the role that its label names. Empty if it is no list.
    pub fn cases<'v>(&self, view: &'v View) -> Vec<(Vec<Side>, Vec<Token<'v>>)> {
        let lines = view.lines_of(self.name);
        if lines.start == view.line_at(self.span.start) || outline::marker_len(self.name.of(&view.body)) == 0
        {
            return Vec::new();
        }
        let (mut cases, mut sides) = (Vec::new(), Vec::new());
        for item in outline::items(view, lines) {
            let mut words = view.tokens(&[item.span]);
            if let Some(label) = headings::label(&words).filter(|label| !parties::sides(label).is_empty()) {
                sides = parties::sides(label);
                words.drain(..=label.len());
            }
            words.truncate(sentences(&words).first().map_or(0, |first| first.end));
            cases.extend((!words.is_empty() && !is_verdict(&words)).then(|| (sides.clone(), words)));
        }
        cases
    }

    /// When its event happens, as the first sentence of the text under it says.
    pub fn description(&self, view: &View) -> Option<String> {
        let indent = view.indent(view.line_at(self.span.start));
        let last = view.line_at(self.span.end);
        let first = (last + 1..view.line_count())
            .take(2)
            .find(|&index| !view.is_blank(index))
            .filter(|&index| view.indent(index) > indent);
        let below = first.and_then(|first| {
            Some(
                first
                    ..(first..view.line_count())
                        .take(DESCRIPTION_LINES)
                        .take_while(|&index| !view.is_blank(index))
                        .last()?
                        + 1,
            )
        });
        let tokens = self.words(view);
        let rest = tokens
            .iter()
            .position(|token| token.is(ENDS_ENTRY_NAME))
            .map(|at| tokens[at + 1..].to_vec())
            .filter(|rest| !rest.is_empty());
        let tokens = rest.or_else(|| Some(view.tokens(&[view.span_of(below?)])))?;
        let sentence = &tokens[sentences(&tokens).into_iter().next()?];
        let start = sentence
            .iter()
            .position(|token| token.is("when"))
            .map(|when| when + 1)
            .or_else(|| sentence.after_any(0, BEFORE_DESCRIPTION));
        Some(sentence[start.unwrap_or(0)..].render())
    }
}
