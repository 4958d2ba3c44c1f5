//! The finite actions of a search, read off the evidence graph around one occurrence.

use crate::check::{Anchor, Case, Part, Witness};
use crate::graph::relations::{Node, Relation, Relations};
use crate::graph::tree::{AtomId, Meaning, Strength};
use crate::policy::{ActionKind, Projection};
use crate::rule::{Obligation, Role};

/// How many characters of an action's words a policy is shown.
const PREVIEW: usize = 80;

#[derive(Clone, Debug)]
pub struct Action {
    pub evidence: Vec<Witness>,
    pub projection: Projection,
}

fn atoms(nodes: Vec<Node>) -> impl Iterator<Item = AtomId> {
    nodes.into_iter().filter_map(|node| if let Node::Atom(id) = node { Some(id) } else { None })
}

/// The kind of obligation that an atom's type lets it witness.
fn target_of(case: &Case, id: AtomId) -> Obligation {
    let atom = case.graph.atom(id);
    let is_guard = || matches!(case.anchor, Anchor::Clause(statement) if case.graph.frames[statement.frame].guards.iter().any(|guard| guard.leaves.contains(&id)));
    match atom.role() {
        Role::Source => Obligation::Source,
        Role::Trigger
            if matches!(atom.meaning, Meaning::Trigger { strength: Strength::Circumstance, .. })
                || is_guard() =>
        {
            Obligation::Guard
        }
        Role::Trigger | Role::Catalog => Obligation::Event,
        Role::Target => Obligation::Target,
        Role::Participant => Obligation::Participant,
        Role::Output => Obligation::Output,
        Role::Update => Obligation::Update,
        Role::Clock => Obligation::Clock,
        Role::Level => Obligation::Level,
        Role::Citation | Role::Bibliography => Obligation::Binding,
        _ => Obligation::Applicability,
    }
}

/// The share of the claimed slot's words that some evidence holds, less a little for each word besides.
fn coverage(case: &Case, target: Obligation, text: &str) -> f64 {
    let slot = match (case.stated.transition(), target) {
        (Some(claim), Obligation::Source) => &claim.from,
        (Some(claim), Obligation::Event) => &claim.event,
        (Some(claim), Obligation::Target) => &claim.to,
        _ => return 1.0,
    };
    fn split(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
    }
    let held = split(slot).filter(|word| split(text).any(|other| other.eq_ignore_ascii_case(word))).count();
    held as f64 / split(slot).count().max(1) as f64 * (1.0 - 0.001 * split(text).count().min(100) as f64)
}

fn action(case: &Case, evidence: Vec<Witness>, target: Obligation) -> Action {
    let mut text = evidence.iter().map(|&witness| case.words(witness)).collect::<Vec<_>>().join(" / ");
    let line = |offset: usize| case.graph.view().line_at(offset);
    let distance = |witness: &Witness| match witness {
        Witness::Atom(id) if case.graph.atom(*id).foreign.is_none() => {
            line(case.graph.atom(*id).span().start).abs_diff(line(case.span().start))
        }
        _ => 0,
    };
    let coverage = coverage(case, target, &text);
    text.truncate(text.floor_char_boundary(PREVIEW));
    let projection = Projection {
        kind: if evidence.len() > 1 { ActionKind::Path } else { ActionKind::Atomic },
        target,
        coverage,
        distance: evidence.iter().map(distance).max().unwrap_or(0),
        cost: evidence.iter().map(|&witness| case.cost(witness)).sum(),
        size: evidence.len(),
        preview: text,
    };
    Action { evidence, projection }
}

/// An atom's references, each with the bibliography bindings that follow from it.
fn routes(relations: &Relations, atom: AtomId) -> Vec<Vec<AtomId>> {
    let mut routes: Vec<Vec<AtomId>> =
        atoms(relations.from(Node::Atom(atom), Relation::Citation)).map(|cited| vec![atom, cited]).collect();
    // A citation leads to its bibliography entry, and that to a definition in the cited document.
    for _ in 0..2 {
        let extend = |route: Vec<AtomId>| {
            let onward: Vec<_> =
                atoms(relations.from(Node::Atom(route[route.len() - 1]), Relation::Bibliography))
                    .map(|next| [&route[..], &[next]].concat())
                    .collect();
            if onward.is_empty() { vec![route] } else { onward }
        };
        routes = routes.into_iter().flat_map(extend).collect();
    }
    routes
}

/// TypedActions(G, h). `neighbours` is how many atoms after each governing one are offered as well.
pub fn actions(case: &Case, neighbours: usize) -> Vec<Action> {
    let relations = case.graph.relations(case.defeaters());
    let mut offered: Vec<(Vec<Witness>, Obligation)> = Vec::new();
    let mut sections =
        vec![case.graph.sections.at(case.span().start), case.graph.sections.at(case.span().end)];
    let witnesses = |atoms: &[AtomId]| atoms.iter().copied().map(Witness::Atom).collect::<Vec<_>>();
    match case.anchor {
        Anchor::Passage(span) => {
            sections.extend(sections[0]..sections[1]);
            offered.push((vec![Witness::Passage(span)], Obligation::Passage));
        }
        Anchor::Clause(statement) => {
            let governing: Vec<(AtomId, Obligation)> =
                atoms(relations.from(Node::Clause(statement.frame), Relation::Containment))
                    .map(|id| (id, target_of(case, id)))
                    .collect();
            for &(id, target) in &governing {
                for route in routes(relations, id) {
                    offered.extend(route[1..].iter().map(|&cited| (vec![Witness::Atom(cited)], target)));
                    sections.extend(
                        route
                            .iter()
                            .filter(|&&id| case.graph.atom(id).foreign.is_none())
                            .map(|&id| case.graph.sections.at(case.graph.atom(id).span().start)),
                    );
                    offered.push((witnesses(&route), target));
                }
                sections.push(case.graph.sections.at(case.graph.atom(id).span().start));
                offered.push((vec![Witness::Atom(id)], target));
                // The guards or the effects of one clause are owed together.
                let alike: Vec<AtomId> =
                    governing.iter().filter(|other| other.1 == target).map(|other| other.0).collect();
                if alike.len() > 1 && alike[0] == id && target != Obligation::Source {
                    offered.push((witnesses(&alike), target));
                }
                let next = |&id: &AtomId| atoms(relations.from(Node::Atom(id), Relation::Adjacency)).next();
                let adjacent = std::iter::successors(next(&id), next)
                    .take(neighbours)
                    .filter(|id| governing.iter().all(|known| known.0 != *id));
                offered.extend(adjacent.map(|id| (vec![Witness::Atom(id)], target_of(case, id))));
            }
        }
    }
    sections.sort_unstable();
    sections.dedup();
    let defeaters =
        sections.into_iter().flat_map(|section| relations.from(Node::Section(section), Relation::Erratum));
    for node in defeaters.chain(relations.from(Node::Document, Relation::Version)) {
        let Node::Defeater(index) = node else { continue };
        // One that its binding alone has settled leaves nothing to select.
        if case.ledger()[index].ruling != crate::rule::Ruling::Elsewhere {
            let (parts, target) = (
                Part::ALL.map(|part| Witness::Defeater(index, part)),
                Obligation::Defeater(case.defeaters()[index].authority),
            );
            offered
                .extend(parts.map(|part| (vec![part], target)).into_iter().chain([(parts.to_vec(), target)]));
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    offered
        .into_iter()
        .filter(|offer| seen.insert(offer.clone()))
        .map(|(evidence, target)| action(case, evidence, target))
        .collect()
}
