//! The phrases that point back within a paragraph: "this state", "that message", "these events".

use super::Sentences;
use super::opening::is_fronted;
use crate::check::clause::{Source, Target};
use crate::check::links::scopes::{Gives, Lent};
use crate::grammar::Phrase;
use crate::grammar::event::{self, Naming, Strength, Trigger};
use crate::grammar::moves::Place;
use crate::grammar::phrases::*;
use crate::grammar::states::{States, state_key};
use crate::rule::Span;
use crate::text::{Excerpt, Token};

/// What a later phrase may point back to.
#[derive(Default)]
pub struct Recalled<'a> {
    /// The last state that the paragraph has named.
    pub(super) state: Option<(String, Vec<Span>)>,
    /// The state that an earlier "this state" of the paragraph stood for. Empty if that is not known.
    pub(super) topic: Option<String>,
    /// The sentence before, if it names events by number.
    pub(super) numbered: Option<Vec<Token<'a>>>,
    /// The target of the last move, until another condition is set.
    pub(super) entered: Option<Target>,
    /// The sentence after which the paragraph goes on in a state that it entered.
    pub(super) waiting: Option<Vec<Token<'a>>>,
    /// An "otherwise" has made a move, so that no case is left in which the machine is where it was.
    pub(super) is_settled: bool,
    /// The paragraph has made a move.
    pub(super) has_moved: bool,
    /// The states that the sentence being read enters.
    pub(super) targets: Vec<String>,
    /// Those that the sentence before enters.
    pub(super) earlier_targets: Vec<String>,
    /// The main clause before.
    pub(super) clause: Vec<Token<'a>>,
    /// In the sentence before, the main clause of the last condition, or else the first.
    pub(super) act: Vec<Token<'a>>,
    /// What the sentence before asks, as in "Find out whether the key fits".
    pub(super) question: Vec<Token<'a>>,
}

impl<'a> Recalled<'a> {
    /// Whether "this state" may as well be the one that it was before, as one that a move has named since.
    fn is_ambiguous(&self, named: &str) -> bool {
        self.topic.as_ref().is_some_and(|topic| state_key(topic) != state_key(named))
    }

    /// What an "otherwise" or an "if not" denies, where no condition stands before it.
    pub(super) fn denied(&self) -> &[Token<'a>] {
        if self.question.is_empty() { &self.clause } else { &self.question }
    }
}

pub(super) fn question<'a>(sentence: &[Token<'a>]) -> Vec<Token<'a>> {
    let asks = |&at: &usize| sentence.at(at, ASKS) || sentence.at(at, "if") && sentence.before(at, INQUIRES);
    let asked = sentence.iter().skip((0..sentence.len()).find(asks).map_or(sentence.len(), |at| at + 1));
    asked.take_while(|token| !token.aside && !token.is(ENDS_QUESTION)).cloned().collect()
}

impl Sentences<'_, '_> {
    pub(super) fn note_names(&mut self, tokens: &[Token], range: std::ops::Range<usize>) {
        let mut at = range.start;
        while at < range.end {
            let mention = self.survey.vocabulary.mention(tokens, at).filter(|mention| {
                !tokens[at].aside && (mention.called || tokens.before(at, TO) || tokens.before(at, ENTER))
            });
            let end = mention.as_ref().map_or(at + 1, |mention| mention.end);
            if let Some(mention) = mention {
                // A state that is spoken of, and not only entered, is a new topic.
                self.recalled.topic.take_if(|_| !tokens.before(at, TO) && !tokens.before(at, ENTER));
                self.recalled.state = Some((mention.name, tokens[at..end].spans()));
            }
            at = end;
        }
    }

    pub(super) fn trigger(&self, words: &[Token], opener: Opener) -> Lent {
        let trigger = self.survey.condition(words, opener);
        match self.recalled.numbered.as_ref().filter(|_| event::points_back(words)) {
            Some(earlier) => {
                let events = event::numbered(earlier)
                    .into_iter()
                    .flat_map(|phrase| self.survey.expanded(phrase, words.hull()))
                    .collect();
                Lent {
                    relies_on: vec![earlier.spans()],
                    ..Lent::trigger(Trigger { strength: Strength::Declared, events, ..trigger })
                }
            }
            None => self.with_antecedent(trigger, words),
        }
    }

    /// "This timer" or "that message" is the only one that the paragraph has named.
    fn with_antecedent(&self, trigger: Trigger, words: &[Token]) -> Lent {
        let Some(pointer) = words.find(POINTS_AT_NAMED_EVENT) else { return Lent::trigger(trigger) };
        let earlier = self.survey.view.tokens(&[Span::new(self.setting.paragraph.start, words.hull().start)]);
        let name = if words.before(pointer.end, TIMER) {
            event::only_timer(&earlier)
        } else {
            event::only_awaited(&earlier)
        };
        match (name, &trigger.events[..]) {
            (Some(name), [event]) if !matches!(event.naming, Naming::Key(_) | Naming::Complement(_)) => {
                let spelled_out = [&words[..pointer.start], name, &words[pointer.end..]].concat();
                let [phrase] = &event::alternatives(&spelled_out)[..] else { return Lent::trigger(trigger) };
                let named = self.survey.expanded(phrase.clone(), words.hull()).into_iter();
                let events = named.map(|named| named.also_called(event.label.clone())).collect();
                Lent { relies_on: vec![name.spans()], ..Lent::trigger(Trigger { events, ..trigger }) }
            }
            _ => Lent::trigger(trigger),
        }
    }

    /// What a source phrase lends, unless it only points to the state that already governs.
    pub(super) fn source(&self, tokens: &[Token], place: &Place, holder: &[Token]) -> Option<Lent> {
        let (states, relies_on) = match (&place.states, &self.recalled.state) {
            (States::This, Some((name, _)))
                if self.recalled.is_ambiguous(name) && !is_fronted(tokens, place) =>
            {
                return Some(Lent::source(Excerpt::of(&tokens[place.range.clone()]), None));
            }
            (States::This, Some((name, spans))) => (States::one(name), vec![spans.clone()]),
            (States::This, None) => return None,
            (states, _) => (states.clone(), Vec::new()),
        };
        let source = Source { words: Excerpt::of(&tokens[place.range.clone()]), states: Some(states) };
        Some(Lent { gives: Gives::Source(source, Excerpt::of(holder)), relies_on })
    }
}
