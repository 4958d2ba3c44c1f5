//! One version of a document, laid out: its sections, its tables and figures of states, its catalogs, and
//! the names that it witnesses as states. Readers and the kernel both start from here.

mod discovery;
mod usage;

use super::catalog::{Catalog, Entry, Topic};
use super::figure::{Figure, Illegible};
use super::states::{States, Vocabulary, state_name};
use super::table::StateTable;
use super::yields::Running;
use super::{Phrase, headings};
use crate::rule::Span;
use crate::text::captions::Framed;
use crate::text::outline::{self, Item};
use crate::text::sections::Section;
use crate::text::words::Words;
use crate::text::{Excerpt, Sections, Text, View, diagram, tokens};
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub struct Survey {
    pub view: Arc<View>,
    pub sections: Sections,
    pub vocabulary: Vocabulary,
    pub tables: Vec<StateTable>,
    pub figures: Vec<Figure>,
    pub illegible: Vec<(Span, Illegible)>,
    /// Other documents in which a reference may be defined.
    pub(super) cited: Vec<Arc<Text>>,
    /// For each section that speaks of states, the lines that its tables and drawings take.
    drawn: Vec<Option<Vec<Range<usize>>>>,
    /// For each section, its items, with no regard to tables and drawings.
    outlines: Vec<OnceLock<Vec<Item>>>,
    pub(super) yields: OnceLock<Vec<Running>>,
    catalog: OnceLock<Catalog>,
    words: OnceLock<Words>,
    loose_words: OnceLock<Words>,
    own_names: OnceLock<Vec<String>>,
    before_kinds: OnceLock<FxHashSet<String>>,
}

impl Survey {
    /// Its sections and words alone, with no states, tables or figures. Quotations need no more.
    pub fn of_words(view: Arc<View>) -> Self {
        let sections = Sections::new(&view);
        Self {
            drawn: vec![None; sections.0.len()],
            outlines: vec![OnceLock::new(); sections.0.len()],
            view,
            sections,
            vocabulary: Vocabulary::default(),
            tables: Vec::new(),
            figures: Vec::new(),
            illegible: Vec::new(),
            cited: Vec::new(),
            yields: OnceLock::new(),
            catalog: OnceLock::new(),
            words: OnceLock::new(),
            loose_words: OnceLock::new(),
            own_names: OnceLock::new(),
            before_kinds: OnceLock::new(),
        }
    }

    pub fn new(view: Arc<View>, cited: &[Arc<Text>]) -> Self {
        let mut survey = Self { cited: cited.to_vec(), ..Self::of_words(view) };
        let cued = survey.discover_states();
        for section in 0..cued.len() {
            if survey.may_speak_of_states(&cued, section) {
                survey.drawn[section] = Some(survey.find_drawn(section));
            }
        }
        survey
    }

    /// Reads the tables and figures of a section, and returns the lines that they take.
    fn find_drawn(&mut self, section: usize) -> Vec<Range<usize>> {
        let tables = self.find_tables(section);
        let mut drawn: Vec<Range<usize>> = tables.iter().map(|table| table.lines.clone()).collect();
        self.tables.extend(tables);
        for region in diagram::regions(&self.view, self.sections.0[section].lines.clone()) {
            if drawn.iter().any(|table| table.start < region.end && region.start < table.end) {
                continue;
            }
            match self.find_figure(region.clone()) {
                Ok(figure) => self.figures.extend(figure),
                Err(why) => self.illegible.push((self.view.span_of(region.clone()), why)),
            }
            drawn.push(region);
        }
        drawn.sort_by_key(|lines| lines.start);
        drawn
    }

    /// The paragraphs, list items and lines of code of a section that speaks of states.
    pub fn items(&self, section: usize) -> Vec<Item> {
        let Some(drawn) = &self.drawn[section] else { return Vec::new() };
        let lines = &self.sections.0[section].lines;
        let mut start = lines.start + usize::from(section > 0);
        let gaps = drawn.iter().cloned().chain(std::iter::once(lines.end..lines.end));
        gaps.flat_map(|gap| outline::items(&self.view, std::mem::replace(&mut start, gap.end)..gap.start))
            .collect()
    }

    /// Every item of any section: its title too, and the lines of its tables and drawings.
    pub fn outline(&self, section: usize) -> &[Item] {
        self.outlines[section]
            .get_or_init(|| outline::items(&self.view, self.sections.0[section].lines.clone()))
    }

    /// The transition that a section's title names.
    pub fn titled_arc(&self, section: usize) -> Option<headings::Arc> {
        self.drawn[section].as_ref()?;
        headings::arc(&self.view.tokens(&[self.sections.0[section].title]), &self.vocabulary)
    }

    /// Whether anything in it could state a transition.
    pub fn may_hold_machine(&self) -> bool {
        !self.tables.is_empty()
            || !self.figures.is_empty()
            || !self.illegible.is_empty()
            || self.yields().iter().any(Running::moves)
    }

    /// Whether a section speaks of states at all.
    pub fn is_cued(&self, section: usize) -> bool {
        self.drawn[section].is_some()
    }

    /// The tables and the figures that were read.
    pub fn drawings(&self) -> impl Iterator<Item = Span> {
        self.tables.iter().map(|table| table.span).chain(self.figures.iter().map(|figure| figure.span))
    }

    pub fn section_at(&self, span: Span) -> &Section {
        &self.sections.0[self.sections.at(span.start)]
    }

    pub fn frame(&self, lines: Range<usize>) -> Framed<'_> {
        Framed {
            view: &self.view,
            section: self.section_at(self.view.line_span(lines.start)).lines.clone(),
            lines,
        }
    }

    pub fn excerpt(&self, spans: &[Span]) -> Excerpt {
        Excerpt::of(&self.view.tokens(spans))
    }

    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| Catalog::new(&self.view, &self.sections))
    }

    /// The names of the events that the document numbers, if it numbers them all.
    pub fn declared_event_names(&self) -> Vec<String> {
        self.catalog()
            .declared_events()
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.label(&self.view))
            .collect()
    }

    pub fn entry(&self, key: &str, topic: Topic, user: Span) -> Option<&Entry> {
        self.catalog().find(key, topic, user, &self.sections)
    }

    /// The short name that a legend gives to a key, with its entry.
    pub fn legend(&self, key: &str, topic: Topic, user: Span) -> Option<(String, Span)> {
        let entry = (key.len() <= 4).then(|| self.entry(key, topic, user)).flatten()?;
        // A description may follow in a column of its own.
        let before_gap =
            entry.name.of(&self.view.body).split_once("   ").filter(|(name, _)| !name.contains('\n'));
        let label = before_gap
            .map(|(name, _)| name.to_owned())
            .or_else(|| entry.label(&self.view))
            .filter(|name| name.split(' ').count() <= 4 && name.contains(char::is_alphabetic))?;
        Some((state_name(&tokens::of(&label)).unwrap_or(label), entry.span))
    }

    /// The states that some words name.
    pub fn states_in(&self, spans: &[Span]) -> States {
        let tokens = self.view.tokens(spans);
        States::Named(
            (0..tokens.len())
                .filter_map(|at| Some(tokens[self.vocabulary.known_at(&tokens, at)?].render()))
                .collect(),
        )
    }
}
