//! Figures of states: an arrow's tail is the source, its label the event, and its head the target.

mod label;

use label::Events;
pub use label::Label;

use super::catalog::Topic;
use super::effects::is_action;
use super::event::is_code;
use super::matcher::{lines, unbracketed};
use super::notes::{self, Mark};
use super::phrases::*;
use super::states::{States, abbreviated, state_key, state_name};
use super::{Phrase, Survey, headings, trim};
use crate::rule::Span;
use crate::text::diagram::{self, Diagram, Tail};
use crate::text::tokens::sentences;
use crate::text::{Excerpt, Token};
use std::ops::Range;

/// A box, or a bare name, that is a state.
#[derive(Clone, Debug)]
pub struct Node {
    pub words: Excerpt,
    pub states: States,
    pub marks: Vec<Mark>,
    /// The legend's entry, if the box holds only a key.
    pub via: Option<Span>,
}

#[derive(Debug)]
pub struct Arrow {
    /// `None` if it starts at no state.
    pub tail: Option<Node>,
    pub head: Node,
    pub extent: Span,
    /// Arrows that leave their tail along one line, and then fork, share this number.
    pub trunk: usize,
    /// Whether its label holds in this direction: the line has one, or it has two and a single label.
    pub is_certain: bool,
    /// One for each event.
    pub labels: Vec<Label>,
}

pub struct Figure {
    pub span: Span,
    pub caption: Option<Span>,
    pub arrows: Vec<Arrow>,
    /// The state that the only arrow from nowhere points to.
    pub initial: Option<String>,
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

/// How firmly the text around a drawing says that it shows states.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Announcement {
    None,
    LeadIn,
    /// The sentence before it calls it a diagram of states.
    Pointer,
    SectionTitle,
    Caption,
}

impl Survey {
    /// Whether a sentence near a figure names it by its number, and says that it shows a state machine.
    fn is_called_machine(&self, caption: Span) -> bool {
        let title = self.view.tokens(&[caption]);
        let Some(number) = title.after(0, NUMBERED_DRAWINGS).and_then(|at| title.get(at)) else {
            return false;
        };
        let section = self.section_at(caption).lines.clone();
        let mut mentions = section.filter(|&index| {
            self.view.line(index).contains("Fig") && !caption.overlaps(self.view.line_span(index))
        });
        mentions.any(|index| {
            let nearby = index.saturating_sub(1)..(index + 2).min(self.view.line_count());
            let words = self.view.tokens(&[self.view.span_of(nearby)]);
            sentences(&words).into_iter().map(|range| &words[range]).any(|sentence| {
                let mut figures = sentence.windows(2).filter(|pair| pair[0].is(NUMBERED_DRAWINGS));
                figures.next().is_some_and(|pair| pair[1].text == number.text)
                    && figures.next().is_none()
                    && sentence.find(SHOWN_MACHINES).is_some()
                    && !sentence.has(OTHER_FIGURES)
            })
        })
    }

    fn announcement(&self, lines: &Range<usize>, caption: Option<Span>) -> Announcement {
        let is_about_machines = |span: Span| headings::is_about_machines(&self.view.tokens(&[span]));
        let mut titles = self
            .sections
            .lineage(self.sections.at(self.view.line_span(lines.start).start))
            .take(2)
            .map(|section| self.sections.0[section].title);
        let own_title = self.section_at(self.view.line_span(lines.start)).title;
        match caption {
            Some(caption) if self.view.tokens(&[caption]).has(OTHER_FIGURES) => Announcement::None,
            Some(caption) if is_about_machines(caption) => Announcement::Caption,
            Some(caption) if self.is_called_machine(caption) => Announcement::Pointer,
            _ if self.view.tokens(&[own_title]).find(STATE_DRAWINGS).is_some() => Announcement::SectionTitle,
            Some(caption)
                if crate::text::captions::is_caption(&self.view, self.view.line_at(caption.start))
                    && !self.view.tokens(&[caption]).has(STATE) =>
            {
                Announcement::None
            }
            _ if titles.any(is_about_machines) => Announcement::SectionTitle,
            _ => match self.frame(lines.clone()).lead_in().filter(|&lead_in| is_about_machines(lead_in)) {
                Some(lead_in) if headings::announces_drawing(&self.view.tokens(&[lead_in])) => {
                    Announcement::Pointer
                }
                Some(_) => Announcement::LeadIn,
                None => Announcement::None,
            },
        }
    }

    /// The state in a box: all its words, or else its first lines, above what is done or kept there.
    fn node(&self, pieces: &[Span], figure: Span, is_drawn_twice: bool) -> Option<Node> {
        let tokens = self.view.tokens(pieces);
        if trim(&tokens, OPENING_BRACKETS, CLOSING_BRACKETS).is_wholly(EVERY_STATE) {
            return Some(Node {
                words: Excerpt::of(&tokens),
                states: States::AnyBut(Vec::new()),
                marks: Vec::new(),
                via: None,
            });
        }
        if label::is_upright(&tokens) {
            let name: String = tokens.iter().map(|letter| &*letter.text).collect();
            return Some(Node {
                words: Excerpt::of(&tokens),
                states: States::one(name),
                marks: Vec::new(),
                via: None,
            });
        }
        let before_remark =
            tokens.iter().position(|token| token.aside && token.leads_line).filter(|&at| at > 0);
        // "(locked)" under a name describes the state, but "(L)" may be all that tells it from another.
        let is_description =
            tokens.iter().any(|token| token.aside && token.text.contains(char::is_lowercase));
        let name_end = before_remark.filter(|_| is_description && !is_drawn_twice);
        // A name in capitals goes on over its lines.
        let first_line = lines(&tokens).first().map(|line| line.len()).filter(|&end| {
            (tokens.len() > 5 || !tokens.iter().all(|token| token.is_capitals() || token.is(INSIDE_CAPITALS)))
                && !tokens.before(end, FUNCTION_WORDS)
                && !tokens.at(end, "<")
        });
        // Under a name in capitals, a line in lower case says what is done there.
        let name_end = name_end.or(first_line.filter(|&end| {
            tokens[..end].iter().all(Token::is_capitals)
                && tokens.get(end).is_some_and(|next| !next.is_marked() && is_action(next))
        }));
        let named = |end: usize| {
            let (words, marks) = notes::unmarked(&tokens[..end]);
            let words = abbreviated(words).map_or(words, |(name, _)| name);
            Some((state_name(words)?, Excerpt::of(words), marks))
        };
        let mut candidates =
            [name_end, Some(tokens.len()), before_remark, first_line].into_iter().flatten().filter_map(named);
        let known = candidates.clone().find(|found| self.vocabulary.knows(&found.0));
        let (name, words, marks) = known.or_else(|| candidates.next())?;
        let defined = is_code(&name).then(|| self.legend(&name, Topic::States, figure)).flatten();
        let (name, via) = defined.map_or((name, None), |(name, entry)| (name, Some(entry)));
        Some(Node { words, states: States::one(name), marks, via })
    }

    fn nodes(&self, drawn: &Diagram, figure: Span) -> Vec<Option<Node>> {
        let before_remark = |pieces: &[Span]| self.view.words(pieces).split('(').next().map(state_key);
        let is_drawn_twice = |pieces: &[Span]| {
            drawn.nodes.iter().filter(|other| before_remark(other) == before_remark(pieces)).count() > 1
        };
        let mut nodes: Vec<Option<Node>> =
            drawn.nodes.iter().map(|pieces| self.node(pieces, figure, is_drawn_twice(pieces))).collect();
        let name = |node: &Node| node.states.names().first().cloned().unwrap_or_default();
        // Among states that have names, a number is the mark of a note.
        if nodes.iter().flatten().any(|node| name(node).contains(char::is_alphabetic)) {
            nodes.iter_mut().for_each(|node| {
                drop(node.take_if(|node| name(node).chars().all(char::is_numeric) && !name(node).is_empty()))
            });
        }
        // A star tells two states apart if the same name is also drawn without one.
        let plain: Vec<String> = nodes
            .iter()
            .flatten()
            .filter(|node| node.marks.is_empty())
            .map(|node| state_key(&name(node)))
            .collect();
        let is_starred = |node: &Node| matches!(&node.marks[..], [mark] if mark.key == "*");
        if nodes.iter().flatten().any(|node| is_starred(node) && plain.contains(&state_key(&name(node)))) {
            for node in nodes.iter_mut().flatten().filter(|node| is_starred(node)) {
                (node.states, node.marks) = (States::one(name(node) + "*"), Vec::new());
            }
        }
        nodes
    }

    /// The states that words at the end of a line name, such as "(from any state)".
    fn loose_tail(&self, span: Span) -> Option<Node> {
        let tokens = self.view.tokens(&[span]);
        let words = unbracketed(trim(&tokens, BEFORE_TAIL, AFTER_TAIL));
        let states = headings::only_states(&words, &self.vocabulary)?;
        let is_drawn = !matches!(states, States::Named(_))
            || tokens.iter().any(|token| token.is("from"))
            || words.iter().all(Token::is_marked);
        is_drawn.then(|| Node { words: Excerpt::of(&tokens), states, marks: Vec::new(), via: None })
    }

    /// The states that a line of its label, such as "(from any state)", gives an arrow that starts nowhere.
    fn labelled_tail(&self, arrow: &diagram::Arrow) -> Option<Node> {
        let lines =
            arrow.labels.iter().flatten().filter(|label| label.certain).flat_map(|label| &label.above);
        let mut remarks =
            lines.filter(|&&line| self.view.tokens(&[line]).after_any(0, TAIL_REMARKS).is_some());
        self.loose_tail(*remarks.next().filter(|_| !matches!(arrow.tail, Tail::Node(_)))?)
    }

    fn is_known(&self, node: &Node) -> bool {
        node.states.names().iter().all(|name| self.vocabulary.knows(name))
    }

    /// Whether a subsection of a figure's section is titled with a node's name.
    fn has_subsection(&self, node: &Node, figure: Span) -> bool {
        let own = Some(self.sections.at(figure.start));
        let mut titles =
            self.sections.0.iter().filter(|section| section.parent == own).map(|section| section.title);
        titles.any(|title| {
            node.states.names().iter().any(|name| state_key(name) == state_key(title.of(&self.view.body)))
        })
    }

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
        let events = Events::of(self, &drawn);
        let arrows: Vec<Arrow> =
            drawn.arrows.iter().filter_map(|arrow| self.arrow(arrow, &nodes, &events)).collect();
        let mut entering = drawn.arrows.iter().filter(|arrow| !matches!(arrow.tail, Tail::Node(_)));
        let only = entering
            .next()
            .filter(|_| entering.next().is_none())
            .and_then(|arrow| self.arrow(arrow, &nodes, &events));
        let initial = only
            .filter(|arrow| arrow.tail.is_none())
            .and_then(|arrow| arrow.head.states.names().first().cloned());
        Ok(Some(Figure { span, caption, arrows, initial }))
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
            tail,
            head,
            extent: arrow.span,
            trunk: arrow.trunk,
            is_certain: !arrow.is_two_way || arrow.labels.concat().len() == 1 && labels.len() == 1,
            labels,
        })
    }
}
