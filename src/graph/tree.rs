//! The scope tree. Every form becomes clauses that name a target, under scopes that lend them the rest.

use super::grammar::effects::Effect;
use crate::layout::Text;
use crate::rule::{Form, Level, Reason, Role, Span, Tokens};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AtomId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(usize);

/// The scope that lends nothing.
pub const ROOT: ScopeId = ScopeId(0);

/// A state's name, with the catalog entries that it was read through.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub via: Vec<AtomId>,
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self { text, via: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub enum Source {
    Named(Vec<Name>),
    AnyBut(Vec<String>),
    AtLeast(String),
    /// The text has left the state of the enclosing scope, and does not say for which.
    Unsaid,
}

#[derive(Clone, Debug)]
pub enum Event {
    Named {
        label: String,
        alias: Option<String>,
        guard: Vec<String>,
        via: Vec<AtomId>,
    },
    /// Any event that the same state does not handle elsewhere.
    Other,
    Unresolved {
        label: String,
        reason: Reason,
    },
}

/// How good a trigger's claim is to be the event of a clause. The others are its guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// The negation of another condition, or a circumstance. Never an event.
    Circumstance,
    /// Something that holds.
    Condition,
    /// A heading, which is dropped rather than made a guard.
    Heading,
    /// Something that happens.
    Happening,
    /// The document calls it an event: a field, a column, a label or a catalog number.
    Declared,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    Source(Source),
    Trigger {
        strength: Strength,
        events: Vec<Event>,
        text: String,
    },
    /// Alternatives. None means that the machine stays where it is.
    Target(Vec<Name>),
    Effect(Effect, String),
    Participant(String),
    Level(Level),
    Doubt(Reason),
    /// A definition, a citation or a bibliography entry that another atom relies on.
    Reference(Role),
}

#[derive(Debug)]
pub struct Atom {
    pub spans: Vec<Span>,
    pub meaning: Meaning,
    /// The atoms without which this one cannot be read, such as the "if" of an "else".
    pub relies_on: Vec<AtomId>,
    /// The cited document in which the spans lie, if it is not this one.
    pub foreign: Option<Arc<Text>>,
    pub tokens: OnceLock<Tokens>,
}

impl Atom {
    pub fn span(&self) -> Span {
        Span::hull(self.spans.iter().copied()).unwrap_or_default()
    }

    pub fn role(&self) -> Role {
        match &self.meaning {
            Meaning::Source(_) => Role::Source,
            Meaning::Trigger { .. } => Role::Trigger,
            Meaning::Target(_) => Role::Target,
            Meaning::Effect(Effect::Output, _) => Role::Output,
            Meaning::Effect(Effect::Clock, _) => Role::Clock,
            Meaning::Effect(Effect::Update, _) => Role::Update,
            Meaning::Participant(_) => Role::Participant,
            Meaning::Level(_) => Role::Level,
            Meaning::Doubt(_) => Role::Doubt,
            Meaning::Reference(role) => *role,
        }
    }
}

#[derive(Debug, Default)]
struct Scope {
    parent: Option<ScopeId>,
    atoms: Vec<AtomId>,
}

#[derive(Debug)]
pub struct Clause {
    pub scope: ScopeId,
    pub target: AtomId,
    pub form: Form,
    /// The sentence, row or arrow.
    pub span: Span,
    /// The paragraph within which it inherits from free prose.
    pub paragraph: Option<Span>,
    pub unit: usize,
    /// Clauses that share this are the branches of one choice, and so no rivals.
    pub choice: ScopeId,
}

/// A table, a diagram, or the text of one section: what belongs to one machine as a whole.
#[derive(Debug)]
pub struct Unit {
    pub form: Form,
    pub span: Span,
    pub section: usize,
    /// Its caption or title. Empty if it has only its section's.
    pub title: String,
    /// The states that it names, with a place for each.
    pub states: Vec<(String, Vec<Span>)>,
}

/// A passage that looks like a transition, but from which no clause was built.
#[derive(Debug)]
pub struct Unread {
    pub span: Span,
    pub form: Form,
    pub why: &'static str,
}

#[derive(Debug)]
pub struct Tree {
    pub atoms: Vec<Atom>,
    scopes: Vec<Scope>,
    pub clauses: Vec<Clause>,
    pub units: Vec<Unit>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { atoms: Vec::new(), scopes: vec![Scope::default()], clauses: Vec::new(), units: Vec::new() }
    }
}

impl Tree {
    pub fn atom(&self, id: AtomId) -> &Atom {
        &self.atoms[id.0]
    }

    pub fn add(&mut self, spans: Vec<Span>, meaning: Meaning) -> AtomId {
        self.atoms.push(Atom {
            spans,
            meaning,
            relies_on: Vec::new(),
            foreign: None,
            tokens: OnceLock::new(),
        });
        AtomId(self.atoms.len() - 1)
    }

    pub fn nest(&mut self, parent: ScopeId, atoms: Vec<AtomId>) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), atoms });
        ScopeId(self.scopes.len() - 1)
    }

    /// A new scope that lends one new atom.
    pub fn under(&mut self, parent: ScopeId, spans: Vec<Span>, meaning: Meaning) -> ScopeId {
        let atom = self.add(spans, meaning);
        self.nest(parent, vec![atom])
    }

    pub fn lend(&mut self, scope: ScopeId, atom: AtomId) {
        if scope != ROOT {
            self.scopes[scope.0].atoms.push(atom);
        }
    }

    /// Every atom that a scope lends, with that scope.
    pub fn lent(&self) -> impl Iterator<Item = (ScopeId, AtomId)> + '_ {
        self.scopes
            .iter()
            .enumerate()
            .flat_map(|(at, scope)| scope.atoms.iter().map(move |&atom| (ScopeId(at), atom)))
    }

    fn parent(&self, scope: ScopeId) -> Option<ScopeId> {
        self.scopes[scope.0].parent
    }

    /// The atoms of a scope, then those of its parent, and so on.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = &[AtomId]> {
        std::iter::successors(Some(scope), |&scope| self.parent(scope))
            .map(|scope| &self.scopes[scope.0].atoms[..])
    }

    /// The sources of the nearest scope that has any.
    pub fn sources(&self, scope: ScopeId) -> Vec<(AtomId, &Source)> {
        let source = |&id: &AtomId| {
            if let Meaning::Source(source) = &self.atom(id).meaning { Some((id, source)) } else { None }
        };
        self.chain(scope)
            .map(|atoms| atoms.iter().filter_map(source).collect::<Vec<_>>())
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// The states that those sources name outright.
    pub fn source_names(&self, scope: ScopeId) -> Vec<&str> {
        let named = self
            .sources(scope)
            .into_iter()
            .flat_map(|(_, source)| if let Source::Named(names) = source { &names[..] } else { &[] });
        named.map(|name| name.text.as_str()).collect()
    }

    /// The strongest claim to be the event that any trigger over a scope has.
    pub fn strongest(&self, scope: ScopeId) -> Option<Strength> {
        let strength = |&id: &AtomId| {
            if let Meaning::Trigger { strength, .. } = self.atom(id).meaning { Some(strength) } else { None }
        };
        self.chain(scope).flatten().filter_map(strength).max()
    }
}
