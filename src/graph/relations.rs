//! The evidence graph: atoms, clauses, sections and defeaters, joined by six typed relations.

use super::Graph;
use super::bundle::{Defeater, Standing};
use super::tree::AtomId;
use crate::rule::{Role, Span};
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Document,
    Section(usize),
    Clause(usize),
    Atom(AtomId),
    Defeater(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// From an atom to the next in the text.
    Adjacency,
    /// From the document to a section, a section to a clause, and a clause to each atom over it.
    Containment,
    /// From an atom to a definition or a citation that it refers to.
    Citation,
    /// From a citation to its bibliography entry, and from there to the cited document's definition.
    Bibliography,
    /// From the document to a defeater that makes another version of it.
    Version,
    /// From a section to a defeater that applies in it, or may.
    Erratum,
}

pub struct Relations {
    graph: DiGraph<Node, Relation>,
    /// The first node of each kind; those of one kind are numbered in a row.
    sections: usize,
    clauses: usize,
    atoms: usize,
    defeaters: usize,
}

impl Relations {
    pub fn new(read: &Graph, defeaters: &[Defeater]) -> Self {
        let mut graph = DiGraph::new();
        graph.add_node(Node::Document);
        let mut add = |count: usize, node: &dyn Fn(usize) -> Node| {
            let first = graph.node_count();
            (0..count).for_each(|at| _ = graph.add_node(node(at)));
            first
        };
        let (sections, clauses) =
            (add(read.sections.0.len(), &Node::Section), add(read.frames.len(), &Node::Clause));
        let (atoms, first_defeater) =
            (add(read.tree.atoms.len(), &|at| Node::Atom(AtomId(at))), add(defeaters.len(), &Node::Defeater));
        let mut relations = Self { graph, sections, clauses, atoms, defeaters: first_defeater };
        let mut seen = FxHashSet::default();
        let mut join = |from: Node, to: Node, relation: Relation| {
            let (from, to) = (relations.index(from), relations.index(to));
            if seen.insert((from, to, relation)) {
                relations.graph.add_edge(from, to, relation);
            }
        };
        for (at, section) in read.sections.0.iter().enumerate() {
            join(
                section.parent.map_or(Node::Document, Node::Section),
                Node::Section(at),
                Relation::Containment,
            );
        }
        for (at, frame) in read.frames.iter().enumerate() {
            join(Node::Section(read.sections.at(frame.span.start)), Node::Clause(at), Relation::Containment);
            for leaves in frame.fillers() {
                join(Node::Clause(at), Node::Atom(leaves[0]), Relation::Containment);
                for pair in leaves.windows(2) {
                    let bound = matches!(read.atom(pair[0]).role(), Role::Citation | Role::Bibliography);
                    let (from, relation) = if bound {
                        (pair[0], Relation::Bibliography)
                    } else {
                        (leaves[0], Relation::Citation)
                    };
                    join(Node::Atom(from), Node::Atom(pair[1]), relation);
                }
            }
        }
        let mut order: Vec<(Span, AtomId)> = (0..read.tree.atoms.len())
            .map(AtomId)
            .filter(|&id| read.atom(id).foreign.is_none())
            .map(|id| (read.atom(id).span(), id))
            .collect();
        order.sort_unstable();
        order
            .windows(2)
            .for_each(|pair| join(Node::Atom(pair[0].1), Node::Atom(pair[1].1), Relation::Adjacency));
        for (at, defeater) in
            defeaters.iter().enumerate().filter(|(_, defeater)| defeater.standing != Standing::Rejected)
        {
            if matches!(defeater.standing, Standing::InForce | Standing::Obsoletes)
                && defeater.later.is_some()
            {
                join(Node::Document, Node::Defeater(at), Relation::Version);
            }
            let edited = defeater.edits.iter().flatten().map(|edit| edit.span);
            for span in defeater.spans.iter().copied().chain(edited).map(|span| read.version.to_edited(span))
            {
                (read.sections.at(span.start)..=read.sections.at(span.end))
                    .for_each(|section| join(Node::Section(section), Node::Defeater(at), Relation::Erratum));
            }
        }
        relations
    }

    fn index(&self, node: Node) -> NodeIndex {
        NodeIndex::new(match node {
            Node::Document => 0,
            Node::Section(at) => self.sections + at,
            Node::Clause(at) => self.clauses + at,
            Node::Atom(id) => self.atoms + id.0,
            Node::Defeater(at) => self.defeaters + at,
        })
    }

    /// The nodes that a relation leads to from a node, in the order in which they were joined.
    pub fn from(&self, node: Node, relation: Relation) -> Vec<Node> {
        let edges = self
            .graph
            .edges_directed(self.index(node), Direction::Outgoing)
            .filter(|edge| *edge.weight() == relation);
        let mut nodes: Vec<Node> = edges.map(|edge| self.graph[edge.target()]).collect();
        nodes.reverse();
        nodes
    }
}
