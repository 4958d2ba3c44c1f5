//! Records, whose fields give a state, an event and a new state.

use super::{Depth, Parent, Walk};
use crate::check::clause::{Linked, Target};
use crate::check::links::paragraph::Cursor;
use crate::check::links::scopes::{Lent, ScopeId};
use crate::grammar::event::{Strength, Trigger};
use crate::grammar::headings;
use crate::grammar::moves::Outcome;
use crate::grammar::phrases::*;
use crate::grammar::states::States;
use crate::grammar::{Phrase, notes, trim};
use crate::rule::{Form, Link, Span};
use crate::text::outline::Item;
use crate::text::tokens::sentences;
use crate::text::{Excerpt, Token};

/// The fields of the record that is open. They align at their colons, so indentation does not nest them.
#[derive(Default)]
pub(super) struct Record {
    pub state: Option<ScopeId>,
    pub event: Option<ScopeId>,
    pub start: usize,
    /// The value of a "new state" field that came before the event.
    pub early_target: Option<Span>,
}

impl<'a> Walk<'_, 'a> {
    fn event_field(&mut self, value: &[Token], item: &Item) -> Option<ScopeId> {
        let first = sentences(value).into_iter().next().map_or(value, |range| &value[range]);
        let trigger = self.survey.declared(first, item.span)?;
        let start = if self.record.event.is_none() && self.record.state.is_some() {
            self.record.start
        } else {
            item.span.start
        };
        let outer =
            if self.record.event.is_some() { self.depths[0].parent.scope } else { self.depth().scope };
        let scope = self.scopes.nest(self.record.state.unwrap_or(outer), vec![Lent::trigger(trigger)]);
        // A heading above the first event is the state of the later ones too.
        let early_target = self.record.early_target;
        self.record = Record {
            state: self.record.state.or(Some(outer)),
            event: Some(scope),
            start,
            early_target: None,
        };
        if let Some(value) = early_target {
            self.target_field(&self.survey.view.tokens(&[value]), item);
        }
        Some(scope)
    }

    fn target_field(&mut self, value: &[Token], item: &Item) -> Option<ScopeId> {
        let own = self.depth().scope;
        let is_under_event = self.scopes.strongest(own).is_some();
        let scope = self.record.event.or(is_under_event.then_some(own))?;
        let Some(States::Named(names)) = headings::field_states(value, &self.survey.vocabulary) else {
            self.scopes.may_move(scope);
            return Some(scope);
        };
        let (words, marks) = notes::unmarked(value);
        let remark: Vec<Token> = words
            .iter()
            .filter(|token| token.aside && !names.iter().any(|name| name.contains('(')))
            .cloned()
            .collect();
        let limits = marks
            .iter()
            .filter_map(|mark| notes::note(self.survey, mark, item.span))
            .chain((!remark.is_empty()).then(|| Excerpt::of(&remark)));
        let own =
            self.scopes.nest(scope, limits.map(|words| Lent::trigger(Trigger::verbatim(words))).collect());
        let outcome = if names.is_empty() { Outcome::Stays } else { Outcome::To(names) };
        let start = if self.record.event.is_some() { self.record.start } else { item.span.start };
        self.list_draft(
            own,
            Linked::new(Target { words: Excerpt::of(value), outcome }, Link::Sentence),
            item,
            Span::new(start, item.span.end),
        );
        Some(scope)
    }

    /// One field of a record. Returns the scope of what follows it.
    pub(super) fn field(&mut self, column: Column, value: &[Token<'a>], item: &Item) -> Option<ScopeId> {
        let section = self.depths[0].parent.scope;
        let scope = match column {
            Column::Source => {
                let states = headings::field_states(value, &self.survey.vocabulary)
                    .filter(|states| *states != States::Named(Vec::new()));
                let words =
                    if value.is_empty() { self.survey.excerpt(&[item.span]) } else { Excerpt::of(value) };
                let scope = self.scopes.nest(section, vec![Lent::source(words, states)]);
                self.record =
                    Record { state: Some(scope), event: None, start: item.span.start, early_target: None };
                scope
            }
            Column::Event => self.event_field(value, item)?,
            Column::Guard if !value.is_empty() => {
                let guard = Trigger::plain(trim(value, "", "."), Strength::Condition);
                *self.record.event.insert(self.scopes.nest(self.record.event?, vec![Lent::trigger(guard)]))
            }
            Column::Target if self.record.event.is_none() => {
                let scope = self.target_field(value, item);
                self.record.early_target = (scope.is_none() && !value.is_empty()).then(|| value.hull());
                return scope;
            }
            Column::Target => self.target_field(value, item)?,
            Column::Action | Column::Guard | Column::Remark => self.record.event?,
        };
        // What follows a field belongs to its record, however it is indented.
        self.depths = vec![Depth {
            scope,
            ..Depth::new(0, Parent { scope: section, form: Form::List, described: None })
        }];
        if column != Column::Action {
            return Some(scope);
        }
        let cursor = self.sentences(Cursor::new(scope), value, item, Form::List);
        Some(if value.ends(LEADS_IN) {
            self.carried.insert(cursor).scope()
        } else {
            self.carried.insert(cursor).base
        })
    }
}
