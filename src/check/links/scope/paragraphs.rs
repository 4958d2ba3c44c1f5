//! The paragraphs under a scope: which earlier one each goes on from, and what it lends to those under it.

use super::{Parent, Walk};
use crate::check::clause::{Linked, Target};
use crate::check::links::Initial;
use crate::check::links::paragraph::Cursor;
use crate::check::links::scopes::{Gives, Lent, ScopeId, Setting};
use crate::check::links::sentence::{Recalled, Sentences};
use crate::grammar::Phrase;
use crate::grammar::moves::{place_at, valid_in};
use crate::grammar::phrases::*;
use crate::grammar::yields::ELSE_REACH;
use crate::rule::Form;
use crate::text::outline::Item;
use crate::text::tokens::sentences;
use crate::text::{Excerpt, Token};

/// Whether a paragraph ends in a sentence of its own that leads into a list of states. Those are described at large,
/// and not under the conditions of a move before.
fn introduces_states(paragraph: &[Token]) -> bool {
    let last = || sentences(paragraph).pop().filter(|last| last.start > 0).map(|last| &paragraph[last]);
    let stands_alone = |last: &[Token]| !last.has(CONDITION_WORDS) && !last.has(DEMONSTRATIVE_PRONOUNS);
    paragraph.ends(":")
        && last().is_some_and(|last| last.find(INTRODUCES_STATES).is_some() && stands_alone(last))
}

impl<'a> Walk<'_, 'a> {
    /// Reads some words as sentences, and returns the cursor that they leave.
    pub(super) fn read_sentences(
        &mut self,
        cursor: Cursor,
        tokens: &[Token<'a>],
        setting: Setting,
        described: Option<Linked<Target>>,
    ) -> Cursor {
        Sentences {
            survey: self.survey,
            scopes: self.scopes,
            found: self.found,
            cursor,
            setting,
            described,
            recalled: Recalled::default(),
        }
        .read(tokens)
    }

    /// A closed paragraph that governs no move can only state a stay, and states none if it is in no state, or
    /// about no event. Such a one is not read, so this notes whether it may move, and what it calls initial.
    fn is_idle(&mut self, cursor: &Cursor, tokens: &[Token]) -> bool {
        let vocabulary = &self.survey.vocabulary;
        let has_no_event = || {
            self.scopes.strongest(cursor.scope()).is_none()
                && !tokens.iter().any(|word| word.is(MAY_NAME_EVENT))
        };
        let may_narrow_heading = tokens.at(0, "if") && self.scopes.heading(cursor.scope()).is_some();
        let is_idle = !self.may_govern
            && !may_narrow_heading
            && tokens.ends(".")
            && (has_no_event()
                || self.scopes.sources(cursor.scope()).is_empty()
                    && !(0..tokens.len()).any(|at| place_at(tokens, at, vocabulary).is_some()));
        if is_idle && tokens.has(MAY_MOVE) {
            self.scopes.may_move(cursor.scope());
        }
        if is_idle && tokens.has(STATE) {
            let sentences = sentences(tokens).into_iter().map(|range| &tokens[range]);
            let described = self.scopes.source_names(cursor.base);
            self.found
                .initials
                .extend(sentences.filter_map(|sentence| Initial::said(self.survey, sentence, &described)));
        }
        is_idle
    }

    /// Reads the sentences of an item under the entry that it describes, if any, unless they are idle.
    pub(super) fn sentences(
        &mut self,
        cursor: Cursor,
        tokens: &[Token<'a>],
        item: &Item,
        form: Form,
    ) -> Cursor {
        let described = self.depth().parent.described.clone();
        if self.is_idle(&cursor, tokens) {
            return cursor;
        }
        let setting = self.setting(form, item);
        self.read_sentences(cursor, tokens, setting, described)
    }

    /// The cursor of the earlier paragraph that one goes on from, with "otherwise", "then" or the like.
    fn resumed(&mut self, tokens: &[Token], item: &Item) -> Option<Cursor> {
        let first = tokens.skip(0, BEFORE_ELSE);
        let siblings = &self.depth().siblings;
        if tokens.at(first, ELSE) || tokens.after_any(first, IF_NOT).is_some() {
            let left = |cursor: &Cursor| {
                if item.marker.is_empty() { cursor.clone() } else { cursor.clone().at_opening() }
            };
            let mut earlier = siblings.iter().rev();
            let mut cursor = earlier.by_ref().take(ELSE_REACH).map(left).find(Cursor::awaits_else)?;
            // In code, an "else" belongs to one "if". An "otherwise" ends a whole run of cases.
            if tokens.at(first, "otherwise") {
                while earlier.next().is_some_and(|case| cursor.follow_branch(case)) {}
            }
            return Some(cursor);
        }
        siblings
            .last()
            .filter(|last| {
                tokens.at(0, "then")
                    || tokens.after_any(0, ANAPHORS).is_some()
                    || last.is_opposed_by(tokens)
                    || last.is_answered_by(tokens)
            })
            .cloned()
    }

    /// Whether the first condition under an event's heading says the event again with a further condition, and makes
    /// no move. The paragraphs after it then go on under that condition.
    fn narrows_heading(&mut self, cursor: &Cursor, first_stop: usize) -> bool {
        !cursor.moved
            && cursor.depth() > 1
            && cursor.opened_by(first_stop)
            && self.scopes.heading(cursor.base).is_some_and(|event| cursor.repeats(event))
            // Last, and from the nearest one, so that a long section is not walked again for each paragraph.
            && self.depth().siblings.iter().rev().all(Cursor::is_bare)
    }

    pub(super) fn paragraph(&mut self, base: ScopeId, tokens: &[Token<'a>], item: &Item) -> Parent {
        self.depth().stacked.clear();
        let cursor = self.resumed(tokens, item).unwrap_or_else(|| Cursor::new(base));
        let first = tokens.skip(0, BEFORE_ELSE);
        let is_code = tokens.has(CODE_SIGNS)
            || (tokens.at(first, "if") || tokens.at(first, "else")) && tokens.ends(OPENS_BLOCK)
            || tokens.after(tokens.len().saturating_sub(2), "then :").is_some() && !item.marker.is_empty();
        let form = match self.depth().parent.form {
            Form::Prose if is_code => Form::Pseudocode,
            form => form,
        };
        let before = self.scopes.drafts.len();
        let cursor = self.sentences(cursor, tokens, item, form);
        if std::mem::take(&mut self.is_undescribed) {
            let entry = Parent { scope: base, ..self.depth().parent.clone() };
            self.name_event(&entry, tokens, item, before);
        }
        // Children stand under a paragraph's conditions if it leads into them, or opens with all of them.
        let first_stop = sentences(tokens).first().map_or(0, |range| tokens[range.end - 1].span.end);
        let scope = if cursor.moved && introduces_states(tokens) {
            base
        } else if !tokens.ends(".") || cursor.opened_by(first_stop) {
            cursor.scope()
        } else {
            cursor.topic()
        };
        if cursor.moved && tokens.ends(".") && scope != base {
            self.scopes.lend(scope, Gives::RuleEnd(Excerpt::of(tokens)).into());
        }
        if let Some(place) = valid_in(tokens, &self.survey.vocabulary) {
            let source = Lent::source(Excerpt::of(&tokens[place.range]), Some(place.states));
            self.depth().scope = self.scopes.nest(base, vec![source]);
            self.depth().is_confined = true;
        }
        if self.narrows_heading(&cursor, first_stop) {
            self.depth().scope = cursor.scope();
        }
        let depth = self.depth();
        if tokens.at(0, CLOSES_BLOCK) {
            depth.siblings.clear()
        } else {
            depth.siblings.push(cursor)
        }
        Parent { scope, form, described: depth.parent.described.clone() }
    }
}
