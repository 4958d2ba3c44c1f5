//! The scope link: the titles, headings, lead-ins, fields and `if`s above a clause, nested as the text nests them.

mod entries;
mod paragraphs;
mod record;

use self::entries::entry;
use self::record::Record;
use super::Found;
use super::paragraph::Cursor;
use super::scopes::{Draft, Gives, Lent, ROOT, ScopeId, Scopes, Setting};
use crate::check::clause::{Doubt, Linked, Target};
use crate::grammar::event::{Strength, Trigger};
use crate::grammar::headings::{self, Child, Head};
use crate::grammar::phrases::*;
use crate::grammar::states::States;
use crate::grammar::yields::Yield;
use crate::grammar::{Phrase, Survey};
use crate::rule::{Form, Reason, Span, limits};
use crate::text::outline::Item;
use crate::text::{Excerpt, Token};

/// What an item lends to the items under it.
#[derive(Clone)]
struct Parent {
    scope: ScopeId,
    form: Form,
    /// The target of an entry such as "A to B:".
    described: Option<Linked<Target>>,
}

/// The items at one depth, under one parent.
struct Depth {
    /// The parent's rank. Items that rank higher are its children.
    rank: usize,
    parent: Parent,
    /// The parent's scope, with the heading or the record that earlier siblings opened.
    scope: ScopeId,
    /// State headings that no body has followed yet.
    stacked: Vec<Lent>,
    /// Where each earlier paragraph left off, for one that goes on from it.
    siblings: Vec<Cursor>,
    /// The parent says that its items are events.
    lists_events: bool,
    /// An earlier sibling has said in which states all of them hold.
    is_confined: bool,
}

impl Depth {
    fn new(rank: usize, parent: Parent) -> Self {
        Self {
            rank,
            scope: parent.scope,
            parent,
            stacked: Vec::new(),
            siblings: Vec::new(),
            lists_events: false,
            is_confined: false,
        }
    }
}

/// Goes through the items of one section, in their order.
struct Walk<'w, 'a> {
    survey: &'a Survey,
    scopes: &'w mut Scopes,
    found: &'w mut Found,
    unit: usize,
    /// The item holds a move, or may govern one.
    may_govern: bool,
    /// Nothing has been said yet of the entry, such as "A to B", that the next paragraph may stand under.
    is_undescribed: bool,
    depths: Vec<Depth>,
    record: Record,
    /// Where the first paragraph of a field left off, for the paragraphs that hang under it.
    carried: Option<Cursor>,
}

fn define(found: &mut Found, states: &States, span: Span) {
    if let [name] = states.names() {
        found.definitions.push((name.clone(), span));
    }
}

/// The scope that a section's title opens.
fn titled(survey: &Survey, title: Span, parent: ScopeId, scopes: &mut Scopes, found: &mut Found) -> ScopeId {
    let tokens = survey.view.tokens(&[title]);
    if let Some(states) = headings::titled_states(&tokens, &survey.vocabulary) {
        define(found, &states, title);
        scopes.nest(parent, vec![Lent::source(Excerpt::of(&tokens), Some(states))])
    } else if let Some(trigger) = survey.titled_trigger(&tokens) {
        scopes.nest(parent, vec![Lent::trigger(trigger)])
    } else {
        parent
    }
}

pub fn read(survey: &Survey, found: &mut Found) {
    let mut scopes = Scopes::new();
    // What each section lends its subsections.
    let mut inherited: Vec<ScopeId> = Vec::new();
    for (index, section) in survey.sections.0.iter().enumerate() {
        let parent = section.parent.map_or(ROOT, |parent| inherited[parent]);
        let scope = titled(survey, section.title, parent, &mut scopes, found);
        // A title's event is that of its own text. Subsections go on to other things.
        inherited.push(if scopes.strongest(scope).is_some() { parent } else { scope });
        if survey.yields()[index].best == Yield::Nothing && scopes.sources(scope).is_empty() {
            continue;
        }
        let unit = found.unit(survey, Form::Prose, section.span, None);
        let parent = match survey.titled_arc(index) {
            Some(arc) => entry(&mut scopes, parent, arc, &survey.view.tokens(&[section.title])),
            None => Parent { scope, form: Form::Prose, described: None },
        };
        let depths = vec![Depth::new(0, parent)];
        let mut walk = Walk {
            survey,
            scopes: &mut scopes,
            found,
            unit,
            may_govern: true,
            is_undescribed: true,
            depths,
            record: Record::default(),
            carried: None,
        };
        let items = survey.items(index);
        for (at, item) in items.iter().enumerate() {
            walk.may_govern = survey.yields()[index].may_govern(at);
            walk.item(item, Child::of(&survey.view, &items, at));
        }
    }
    scopes.finish(found);
}

impl<'a> Walk<'_, 'a> {
    fn depth(&mut self) -> &mut Depth {
        self.depths.last_mut().expect("the section's own depth is never closed")
    }

    fn item(&mut self, item: &Item, child: Option<Child>) {
        while self.depth().rank >= item.rank() {
            self.depths.pop();
        }
        let tokens = headings::without_comments(self.survey.view.tokens(&[item.span]));
        if tokens.is_empty() {
            return;
        }
        let is_in_entry = self.depth().parent.described.is_some();
        let opened = match headings::head(&tokens, child, &self.survey.vocabulary) {
            Head::Field(column, value) => self.field(column, value, item).map(|scope| Parent {
                scope,
                form: Form::List,
                described: None,
            }),
            Head::Arc(arc) => Some(self.arc(arc, &tokens, item)),
            // Under "A or B to C:", a label that is one of the sources says what holds for that one.
            Head::States { states, words, rest, event: None } if is_in_entry && self.governs(&states) => {
                let outer = self.depth().scope;
                let scope = self.scopes.nest(outer, vec![Lent::source(Excerpt::of(words), Some(states))]);
                Some(self.paragraph(scope, rest, item))
            }
            // Where the states are already given, a bare name is an event's or a party's, even if a state has it too.
            Head::States { words, rest, event: None, .. }
                if (self.depth().is_confined || is_in_entry) && !words.has(STATE) =>
            {
                self.label(words).map(|scope| self.paragraph(scope, rest, item))
            }
            Head::States { states, words, rest, .. } if self.is_anothers(&states, words) => {
                let (outer, condition) = (self.depth().scope, Trigger::plain(words, Strength::Condition));
                let scope = self.scopes.nest(outer, vec![Lent::trigger(condition)]);
                Some(self.paragraph(scope, rest, item))
            }
            Head::States { states, words, event, rest } if !is_in_entry => {
                let is_bodiless = rest.is_empty() && child.is_none() && event.is_none();
                let scope = self.states(states, words, is_bodiless);
                let scope = event
                    .and_then(|event| self.survey.declared(event, item.span))
                    .map_or(scope, |event| self.scopes.nest(scope, vec![Lent::trigger(event)]));
                let form = self.depth().parent.form;
                self.sentences(Cursor::new(scope), rest, item, form);
                Some(Parent { scope, form, described: None })
            }
            Head::Event(words) => Some(self.event(words)),
            Head::Label { words, rest } => self.label(words).map(|scope| self.paragraph(scope, rest, item)),
            _ => None,
        };
        let mut parent = opened.unwrap_or_else(|| {
            let scope = self.depth().scope;
            self.paragraph(scope, &tokens, item)
        });
        if self.depths.len() == limits::NESTING {
            let reason = Reason::PastLimit { limit: format!("{} nested scopes", limits::NESTING) };
            parent.scope =
                self.scopes.nest(parent.scope, vec![Gives::Doubt(Doubt { span: item.span, reason }).into()]);
        }
        if self.depths.len() <= limits::NESTING {
            let siblings = self.carried.take().into_iter().collect();
            let lists_events = tokens.ends(":") && tokens.find(LISTS_EVENTS).is_some();
            self.depths.push(Depth { siblings, lists_events, ..Depth::new(item.rank(), parent) });
        }
    }

    fn setting(&self, form: Form, item: &Item) -> Setting {
        Setting { unit: self.unit, form, paragraph: item.span, is_bulleted: !item.marker.is_empty() }
    }

    fn list_draft(&mut self, scope: ScopeId, target: Linked<Target>, item: &Item, extent: Span) {
        self.scopes.draft(Draft { scope, setting: self.setting(Form::List, item), extent, target });
    }

    /// Whether some states are all among the sources that are in force.
    fn governs(&mut self, states: &States) -> bool {
        let scope = self.depth().scope;
        let sources = self.scopes.source_names(scope);
        !states.names().is_empty() && states.names().iter().all(|name| sources.contains(name))
    }

    /// Under a condition in one state, a bare name of another is somebody else's state, and so a condition too.
    fn is_anothers(&mut self, states: &States, words: &[Token]) -> bool {
        let outer = self.depth().parent.scope;
        let own = self.scopes.source_names(outer);
        !words.has(STATE)
            && self.scopes.strongest(outer).is_some()
            && !own.is_empty()
            && states.names().iter().any(|name| !own.contains(name))
    }

    /// A heading that names states. Headings without a body between them share the next one.
    fn states(&mut self, states: States, words: &[Token], is_bodiless: bool) -> ScopeId {
        define(self.found, &states, words.hull());
        // It closes the open record, however it is indented.
        if std::mem::take(&mut self.record).event.is_some() && words.has(STATE) {
            self.depths.truncate(1);
        }
        let mut stacked = std::mem::take(&mut self.depth().stacked);
        stacked.push(Lent::source(Excerpt::of(words), Some(states)));
        let inherited = self.depth().parent.scope;
        let scope = self.scopes.nest(inherited, stacked.clone());
        let depth = self.depth();
        // Without an indented body it governs the paragraphs after it, unless it is one of a mere list of names.
        depth.scope = if is_bodiless && (words.has(STATE) || stacked.len() == 1) { scope } else { inherited };
        depth.stacked = if is_bodiless { stacked } else { Vec::new() };
        depth.siblings.clear();
        scope
    }

    fn event(&mut self, words: &[Token]) -> Parent {
        let depth = self.depth();
        depth.stacked.clear();
        depth.siblings.clear();
        let (parent, form) = (depth.scope, depth.parent.form);
        Parent {
            scope: self.scopes.nest(parent, vec![Lent::trigger(Trigger::plain(words, Strength::Heading))]),
            form,
            described: None,
        }
    }

    /// Under a state, a label names the event that its body handles. In an entry, it names who takes the move.
    fn label(&mut self, words: &[Token]) -> Option<ScopeId> {
        let scope = self.depth().scope;
        let is_party = matches!(words, [word] if word.is(PARTIES) || self.survey.gives_orders_to(&word.text));
        let lent = if self.depth().parent.described.is_some() || is_party {
            (words.len() <= 2).then(|| Gives::Participant(Excerpt::of(words)).into())?
        } else if !self.scopes.sources(scope).is_empty()
            && (self.scopes.strongest(scope).is_none() || self.depth().lists_events)
        {
            Lent::trigger(Trigger {
                strength: Strength::Heading,
                ..self.survey.declared(words, words.hull())?
            })
        } else {
            return None;
        };
        Some(self.scopes.nest(scope, vec![lent]))
    }
}
