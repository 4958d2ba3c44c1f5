//! Adds atoms to a graph, and collects those of an edition's tables and figures.

use super::{Atom, AtomId, Graph, Relation, Says, running};
use crate::grammar::event::Trigger;
use crate::grammar::moves::Outcome;
use crate::grammar::states::States;
use crate::grammar::{Survey, notes};
use crate::rule::{Form, Role, Span};

impl Graph {
    pub(super) fn add(&mut self, spans: Vec<Span>, extent: Span, form: Form, says: Says) -> AtomId {
        self.atoms.add_node(Atom { spans, extent, form, says })
    }

    /// A trigger, with the definitions in this document that it refers to.
    pub(super) fn add_trigger(&mut self, trigger: Trigger, extent: Span, form: Form) -> AtomId {
        let definitions: Vec<_> = trigger
            .events
            .iter()
            .flat_map(|event| &event.via)
            .filter(|via| via.foreign.is_none())
            .cloned()
            .collect();
        let (start, id) = (
            trigger.words.hull().start,
            self.add(trigger.words.spans.clone(), extent, form, Says::Trigger(trigger)),
        );
        for definition in definitions {
            let relation = if definition.role == Role::Bibliography {
                Relation::Bibliography
            } else {
                Relation::Citation
            };
            let defined = self.add(definition.spans, extent, form, Says::Definition(definition.role));
            self.atoms.add_edge(id, defined, relation);
            self.referring.insert(start, id);
        }
        id
    }

    /// A cell or an arrow, with its source and its trigger.
    fn add_drawn(&mut self, target: Atom, source: Option<(Vec<Span>, States)>, trigger: Option<Trigger>) {
        let (extent, form) = (target.extent, target.form);
        let source = source.map(|(spans, states)| self.add(spans, extent, form, Says::Source(states)));
        let trigger = trigger.map(|trigger| self.add_trigger(trigger, extent, form));
        let target = self.atoms.add_node(target);
        for governor in source.into_iter().chain(trigger) {
            self.atoms.add_edge(target, governor, Relation::Containment);
        }
    }
}

pub fn add_all(survey: &Survey, graph: &mut Graph) {
    for (table, entry) in
        survey.tables.iter().flat_map(|table| table.entries.iter().map(move |entry| (table, entry)))
    {
        let target = Atom {
            spans: entry.branch.words.spans.clone(),
            extent: entry.extent,
            form: Form::Table,
            says: Says::Target(entry.branch.outcome.clone()),
        };
        let source =
            entry.source.as_ref().and_then(|source| Some((source.head.cell.clone(), source.states.clone()?)));
        graph.add_drawn(
            target,
            source,
            survey.declared(notes::unmarked_event(&survey.view.tokens(&entry.event.cell)).0, table.span),
        );
    }
    for (figure, arrow) in
        survey.figures.iter().flat_map(|figure| figure.arrows.iter().map(move |arrow| (figure, arrow)))
    {
        for label in &arrow.labels {
            let says = Says::Target(Outcome::To(arrow.head.states.names().to_vec()));
            let target = Atom {
                spans: arrow.head.words.spans.clone(),
                extent: arrow.extent,
                form: Form::Diagram,
                says,
            };
            let source = arrow.tail.as_ref().map(|tail| (tail.words.spans.clone(), tail.states.clone()));
            graph.add_drawn(target, source, survey.declared(&survey.view.tokens(&label.event), figure.span));
        }
    }
    for section in (0..survey.sections.0.len()).filter(|&section| survey.yields()[section].moves()) {
        running::add_section(survey, graph, section);
    }
}
