//! Typed atoms and their relations: the scope tree of one version of a document, and the bundle of
//! versions that errata and later RFCs make of it.

pub mod behaviour;
pub mod binding;
pub mod bundle;
mod catalog;
pub mod chunks;
pub mod citations;
mod forms;
pub mod frame;
pub mod grammar;
pub mod machines;
pub mod relations;
pub mod tree;
pub mod updates;
pub mod version;
pub mod words;

use crate::layout::{Sections, Text, View};
use crate::rule::{Form, Occurrence, Span};
use frame::{Frame, Pick};
use grammar::states::state_key;
use machines::Outline;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use tree::{Atom, AtomId, Tree, Unread};
use version::Version;
use words::Words;

/// One transition that one clause states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Statement {
    pub frame: usize,
    pub pick: Pick,
}

/// One version of a document, read.
pub struct Graph {
    pub version: Version,
    pub sections: Sections,
    pub tree: Tree,
    pub machines: Vec<Outline>,
    /// What governs each clause of the tree, in the same order.
    pub frames: Vec<Frame>,
    /// Passages that look like transitions, but hold no clause.
    pub unread: Vec<Unread>,
    /// The names of the numbered events that the document defines.
    pub catalog_events: Vec<String>,
    /// Statements by the keys of their source and their event.
    index: BTreeMap<(String, String), Vec<Statement>>,
    words: OnceLock<Words>,
    relations: OnceLock<relations::Relations>,
}

impl Graph {
    /// `cited` are other documents in which a reference may be defined.
    pub fn new(version: Version, cited: &[Arc<Text>]) -> Self {
        let sections = Sections::new(&version.view);
        let mut builder = forms::read(&version.view, &sections, cited);
        let (machines, machine_of_unit) = machines::group(&builder);
        let frames = frame::govern(&mut builder, &machines, &machine_of_unit);
        let catalog_events = builder.numbered_event_names();
        let (tree, unread) = (builder.tree, builder.unread);
        let mut index: BTreeMap<(String, String), Vec<Statement>> = BTreeMap::new();
        for (at, frame) in frames.iter().enumerate() {
            for pick in frame.picks() {
                index.entry(frame.key(pick)).or_default().push(Statement { frame: at, pick });
            }
        }
        let (words, relations) = (OnceLock::new(), OnceLock::new());
        Self { version, sections, tree, machines, frames, unread, catalog_events, index, words, relations }
    }

    /// Every statement, in the order of the tree.
    pub fn statements(&self) -> impl Iterator<Item = Statement> + '_ {
        self.frames
            .iter()
            .enumerate()
            .flat_map(|(frame, found)| found.picks().map(move |pick| Statement { frame, pick }))
    }

    /// The statements that leave a state, under any spelling that a machine has for it.
    pub fn leaving(&self, state: &str) -> Vec<Statement> {
        let spellings = self
            .machines
            .iter()
            .filter_map(|machine| machine.state(state))
            .map(|state| state.keys[0].clone());
        let mut keys: Vec<String> = spellings.chain([state_key(state)]).collect();
        keys.sort();
        keys.dedup();
        let of_key = |key: &String| {
            self.index
                .range((key.clone(), String::new())..)
                .take_while(|(found, _)| found.0 == *key)
                .flat_map(|(_, list)| list.clone())
                .collect::<Vec<_>>()
        };
        let mut statements: Vec<Statement> = keys.iter().flat_map(of_key).collect();
        statements.sort();
        statements
    }

    /// The statements with the same source and event as one of some version's frames.
    pub fn alike(&self, frame: &Frame, pick: Pick) -> &[Statement] {
        self.index.get(&frame.key(pick)).map_or(&[], Vec::as_slice)
    }

    /// The frames whose target lies in a span.
    pub fn frames_at(&self, span: Span) -> impl Iterator<Item = &Frame> {
        self.frames.iter().filter(move |frame| self.states_at(frame, span))
    }

    pub fn states_at(&self, frame: &Frame, span: Span) -> bool {
        frame.span.overlaps(span)
            && self.atom(frame.target_atom).spans.iter().any(|target| target.overlaps(span))
    }

    pub fn words(&self) -> &Words {
        self.words.get_or_init(|| Words::new(&self.view().body))
    }

    pub fn relations(&self, defeaters: &[bundle::Defeater]) -> &relations::Relations {
        self.relations.get_or_init(|| relations::Relations::new(self, defeaters))
    }

    pub fn view(&self) -> &View {
        &self.version.view
    }

    pub fn atom(&self, id: AtomId) -> &Atom {
        self.tree.atom(id)
    }

    pub fn occurrence(&self, span: Span, form: Option<Form>) -> Occurrence {
        let place = self.version.locate(span);
        let own = Arc::ptr_eq(place.text, &self.version.published);
        let number = &self.sections.0[self.sections.at(span.start)].number;
        let section = (own && !number.is_empty()).then(|| number.clone());
        Occurrence {
            document: place.text.document.name.clone(),
            lines: place.text.lines(place.span),
            section,
            form,
        }
    }
}
