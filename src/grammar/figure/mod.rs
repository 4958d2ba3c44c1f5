//! Figures of states: an arrow's tail is the source, its label the event, and its head the target.

mod announcement;
mod label;
mod node;
mod start;

pub use label::Label;
pub use node::Node;
pub use start::Start;

use super::Phrase;
use super::phrases::COMPONENTS;
use super::{Survey, headings};
use crate::rule::Span;
use crate::text::diagram::{self, Diagram, Tail};
use announcement::Announcement;
use label::Events;
use std::ops::Range;

/// With more stray labels and heads than this for each arrow, the few arrows are chance ones.
const STRAYS_FOR_ONE_ARROW: usize = 2;

#[derive(Debug)]
pub struct Arrow {
    /// `None` if it starts at no state.
    pub tail: Option<Node>,
    pub head: Node,
    /// It starts at no node at all, be that a state or not.
    pub is_from_outside: bool,
    pub extent: Span,
    /// Arrows that leave their tail along one line, and then fork, share this number.
    pub trunk: usize,
    /// Whether its label holds in this direction: the line has one, or it has two and a single label in it.
    pub is_certain: bool,
    /// One for each event.
    pub labels: Vec<Label>,
}

pub struct Figure {
    pub span: Span,
    pub caption: Option<Span>,
    pub arrows: Vec<Arrow>,
    pub initial: Option<(String, Start)>,
    /// How many of its labels and arrowheads are part of no arrow between states.
    pub strays: usize,
}

/// Why a drawing that may be about states gives no arrows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegible {
    TooLarge,
    NoArrow,
    FlowChart,
}

impl std::fmt::Display for Illegible {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "the diagram is past the size limit",
            Self::NoArrow => "no arrow of the diagram could be traced",
            Self::FlowChart => "the diagram is a flow chart",
        })
    }
}

impl Survey {
    /// A chart that branches on yes and no shows the steps of a procedure, not states.
    fn is_flow_chart(&self, span: Span, drawn: &Diagram) -> bool {
        let answers = self.view.tokens(&[span]).iter().filter(|token| token.is("yes")).count();
        answers > 1 || answers == 1 && drawn.arrows.len() < 8
    }

    /// Reads a drawing, if it is about states, and learns the states that its boxes witness.
    pub(super) fn find_figure(&mut self, lines: Range<usize>) -> Result<Option<Figure>, Illegible> {
        let span = self.view.span_of(lines.clone());
        if !span.of(&self.view.body).contains(['>', '<', 'v', 'V', '^', '\\'])
            && span.of(&self.view.body).is_ascii()
        {
            return Ok(None);
        }
        let caption = self
            .frame(lines.clone())
            .caption(|title| headings::is_about_machines(&self.view.tokens(&[title])));
        let announcement = self.announcement(&lines, caption);
        if announcement == Announcement::None && self.vocabulary.len() < 3 {
            return Ok(None);
        }
        if diagram::is_too_large(&self.view, lines.clone()) {
            return Err(Illegible::TooLarge);
        }
        // Only the word "state" tells a lane of a machine from a party's in a sequence diagram.
        let drawn = diagram::read(&self.view, lines.clone(), &|name| self.view.tokens(name).ends("state"));
        let mut nodes = self.nodes(&drawn, span);
        let known = nodes.iter().flatten().filter(|node| self.is_known(node)).count();
        let titled = || {
            nodes
                .iter()
                .flatten()
                .filter(|node| self.is_known(node) || self.has_subsection(node, span))
                .count()
        };
        let is_machine = match announcement {
            Announcement::Caption | Announcement::SectionTitle | Announcement::Pointer => true,
            Announcement::LeadIn => titled() * 3 >= nodes.len(),
            Announcement::None => known >= 2 && known * 2 > nodes.len(),
        };
        let is_part = |node: &&Node| {
            !self.is_known(node)
                && self
                    .view
                    .tokens(&node.words.spans)
                    .iter()
                    .rfind(|word| word.is_word() && !word.aside)
                    .is_some_and(|word| word.is(COMPONENTS))
        };
        let is_machine =
            is_machine && nodes.iter().flatten().filter(is_part).count() * 3 < nodes.len().max(1) * 2;
        if !is_machine || drawn.arrows.is_empty() {
            let is_missed = announcement == Announcement::Caption && span.of(&self.view.body).contains("->");
            return if is_missed { Err(Illegible::NoArrow) } else { Ok(None) };
        }
        if self.is_flow_chart(span, &drawn) {
            // Its other boxes may be steps, so only those count that the text calls states.
            nodes.iter_mut().for_each(|node| drop(node.take_if(|node| !self.is_known(node))));
            if announcement != Announcement::Caption || nodes.iter().flatten().count() < 2 {
                return Err(Illegible::FlowChart);
            }
        }
        let joined = drawn
            .arrows
            .iter()
            .flat_map(|arrow| {
                [Some(arrow.head), if let Tail::Node(node) = arrow.tail { Some(node) } else { None }]
            })
            .flatten();
        joined
            .flat_map(|node| &nodes[node])
            .flat_map(|node| node.states.names())
            .for_each(|name| self.vocabulary.add(name));
        self.learn_bare_tails(&drawn);
        let events = Events::of(self, &drawn);
        let arrows: Vec<Arrow> =
            drawn.arrows.iter().filter_map(|arrow| self.arrow(arrow, &nodes, &events)).collect();
        let strays = drawn.strays + drawn.arrows.len() - arrows.len();
        if strays > STRAYS_FOR_ONE_ARROW * arrows.len() && announcement != Announcement::Caption {
            return Err(Illegible::NoArrow);
        }
        let initial = start::initial(&arrows, strays);
        Ok(Some(Figure { span, caption, arrows, initial, strays }))
    }

    fn arrow(&self, arrow: &diagram::Arrow, nodes: &[Option<Node>], events: &Events) -> Option<Arrow> {
        let head = nodes[arrow.head].clone().filter(|head| !head.states.names().is_empty())?;
        let tail = match arrow.tail {
            Tail::Node(node) => nodes[node].clone(),
            Tail::Words(span) => self.loose_tail(span),
            Tail::Loose => None,
        };
        let tail = tail.or_else(|| self.labelled_tail(arrow));
        let labels = label::of_arrow(self, &arrow.labels, &head.states, events);
        Some(Arrow {
            is_from_outside: tail.is_none() && !matches!(arrow.tail, Tail::Node(_)),
            tail,
            head,
            extent: arrow.span,
            trunk: arrow.trunk,
            is_certain: !arrow.is_two_way || matches!(&arrow.labels.concat()[..], [only] if only.is_in_line),
            labels,
        })
    }
}
