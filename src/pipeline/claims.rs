//! Finds the places at which a claim, or its rival, could be stated, and has them decided.

use super::is_slot;
use super::judge::{Judge, decided, unanswered};
use crate::Error;
use crate::check::{Anchor, Case, Decision, Reading, Warrant, names_event};
use crate::graph::bundle::Standing;
use crate::graph::grammar::states::state_key;
use crate::graph::grammar::wording::Wording;
use crate::graph::machines::abbreviates;
use crate::graph::words::Words;
use crate::graph::{Graph, Statement, behaviour};
use crate::layout::Text;
use crate::read::symbolic;
use crate::rule::*;

/// How many places of a quotation are tried.
const PLACES: usize = 64;

fn is_in_machine(graph: &Graph, statement: Statement, claim: &Transition) -> bool {
    let name = graph.frames[statement.frame].machine.map(|machine| &graph.machines[machine].name);
    claim.machine.as_ref().is_none_or(|claimed| name.is_some_and(|name| name.eq_ignore_ascii_case(claimed)))
}

/// The passages of a version that could state a claim.
fn places(graph: &Graph, claim: &Hypothesis) -> Vec<Span> {
    match claim {
        Hypothesis::Quotation { quote } => graph
            .words()
            .find(&Words::new(&Text::clean(quote)))
            .into_iter()
            .map(|range| graph.words().span(range))
            .collect(),
        Hypothesis::Behaviour(claim) => {
            let event = Wording::new(&claim.event);
            behaviour::rules(graph, &claim.event)
                .into_iter()
                .filter(|(_, rule)| event.means(&Wording::new(&rule.event), &[]))
                .map(|(span, _)| span)
                .collect()
        }
        Hypothesis::Constant { name, .. } => {
            behaviour::definitions(graph, name).into_iter().map(|(span, _)| span).collect()
        }
        Hypothesis::Transition(_) => Vec::new(),
    }
}

impl<'j> Judge<'j> {
    pub fn claim(&self, claim: &Hypothesis) -> Result<Edge, Error> {
        match claim {
            Hypothesis::Transition(transition) => self.claimed_transition(transition),
            _ => self.claimed_passage(claim),
        }
    }

    /// The statements of a version that have a claim's source and event.
    fn answering(&self, graph: &Graph, claim: &Transition) -> Vec<Statement> {
        let event = Wording::new(&claim.event);
        let answers = |statement: &Statement| {
            let frame = &graph.frames[statement.frame];
            let named = frame.events[statement.pick.event].value.label == claim.event
                || names_event(graph, &event, frame, statement.pick, self.checker.settings.aliases);
            named
                && is_in_machine(graph, *statement, claim)
                && self.marked.is_none_or(|span| graph.states_at(frame, span))
        };
        graph.leaving(&claim.from).into_iter().filter(answers).collect()
    }

    /// Each such statement with the claim's case there.
    pub fn cases(&self, reading: Reading, claim: &Transition) -> Vec<(Statement, Case<'j>)> {
        let hypothesis = Hypothesis::Transition(claim.clone());
        let answering = self.answering(self.checker.graph(reading), claim).into_iter();
        answering
            .map(|statement| (statement, self.checker.case(&hypothesis, reading, Anchor::Clause(statement))))
            .collect()
    }

    /// The claim with its machine's full name, or why it names what the document does not have.
    fn spelled_out(&self, claim: &Transition) -> Result<Transition, Box<Open>> {
        let bundle = self.checker.bundle;
        let machines = || bundle.current().machines.iter().chain(&bundle.published.machines);
        let mut claim = claim.clone();
        if let Some(name) = &claim.machine {
            let names: std::collections::BTreeSet<&str> =
                machines().map(|machine| machine.name.as_str()).collect();
            let found = pick_name(names.iter().copied(), name);
            let unknown = || {
                Open::new(
                    Obligation::Applicability,
                    Reason::NoSuchMachine {
                        name: name.clone(),
                        known: names.iter().map(|name| name.to_string()).collect(),
                    },
                )
            };
            claim.machine = Some(found.ok_or_else(unknown)?.into());
        }
        for (obligation, name) in [(Obligation::Source, &claim.from), (Obligation::Target, &claim.to)] {
            if machines().all(|machine| machine.state(name).is_none()) {
                let likeness = |known: &str| {
                    if abbreviates(name, known) {
                        1.0
                    } else {
                        strsim::jaro_winkler(&state_key(name), &state_key(known))
                    }
                };
                let mut names: Vec<&String> = machines()
                    .flat_map(|machine| &machine.states)
                    .map(|state| &state.name)
                    .filter(|known| likeness(known) > 0.7)
                    .collect();
                names.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)).then(a.cmp(b)));
                names.dedup();
                return Err(Box::from(Open::new(
                    obligation,
                    Reason::NoSuchState {
                        name: name.clone(),
                        nearest: names.into_iter().take(3).cloned().collect(),
                    },
                )));
            }
        }
        Ok(claim)
    }

    /// The errata that are not in force, and under which the document would say what a test looks for.
    fn proposed_by(&self, says: impl Fn(&Graph) -> bool, near: impl Fn(Span) -> bool) -> Vec<Open> {
        let bundle = self.checker.bundle;
        let proposes = |defeater: &'j crate::graph::bundle::Defeater| {
            let reason = match defeater.standing {
                Standing::Pending(status) => Reason::Pending { status },
                Standing::Contested => Reason::Contested,
                Standing::Unplaced => Reason::Unplaced,
                _ => return None,
            };
            let at = defeater.spans.iter().copied().find(|&span| near(span))?;
            says(bundle.alternative(defeater)?).then(|| Open {
                obligation: Obligation::Defeater(defeater.authority),
                reason,
                at: Some(bundle.published.occurrence(at, None)),
            })
        };
        bundle.defeaters.iter().filter_map(proposes).collect()
    }

    fn claimed_transition(&self, given: &Transition) -> Result<Edge, Error> {
        let graph = self.checker.bundle.current();
        let mut edge = unanswered(&Hypothesis::Transition(given.clone()));
        let spelled = self.spelled_out(given);
        let claim = spelled.as_ref().unwrap_or(given);
        let cases = self.cases(Reading::Current, claim);
        let fits = |case: &Case| {
            case.blocked()
                .all(|open| !is_slot(open.obligation) || !matches!(open.reason, Reason::Differs { .. }))
        };
        let stating: Vec<Statement> =
            cases.iter().filter(|(_, case)| fits(case)).map(|(statement, _)| *statement).collect();
        if !stating.is_empty() {
            return self.best_edge(&stating);
        }
        let reaches = |version: &Graph| {
            self.answering(version, claim).iter().any(|found| {
                state_key(version.frames[found.frame].target(found.pick)) == state_key(&claim.to)
            })
        };
        let published = &self.checker.bundle.published;
        let holds_clause = |span: Span| {
            published.tree.units.iter().any(|unit| !unit.states.is_empty() && unit.span.touches(span))
                || published.tree.atoms.iter().any(|atom| atom.span().touches(span))
        };
        edge.open = if reaches(graph) { Vec::new() } else { self.proposed_by(reaches, holds_clause) };
        edge.conflict = edge.open.iter().any(|open| open.reason == Reason::Contested);
        if !edge.open.is_empty() {
            return Ok(edge);
        }
        for (statement, _) in self
            .cases(Reading::Stale, claim)
            .iter()
            .filter(|(_, case)| self.checker.bundle.is_corrected() && fits(case))
        {
            if let Some(refuted) = self.stale(*statement)?.filter(|_| !reaches(graph)) {
                return Ok(refuted);
            }
        }
        if let Err(open) = spelled {
            edge.open = vec![*open];
            return Ok(edge);
        }
        if let Some(rival) = self.contrary(claim, &cases)?.filter(|_| !reaches(graph)) {
            return Ok(decided(edge, Decision::new(None, Some(rival))));
        }
        self.nearest_miss(claim, cases, edge)
    }

    /// Decides each edge that a claim may mean, and returns the one that does most for it.
    fn best_edge(&self, stating: &[Statement]) -> Result<Edge, Error> {
        let graph = self.checker.bundle.current();
        let siblings =
            stating.iter().flat_map(|found| graph.alike(&graph.frames[found.frame], found.pick)).copied();
        let proposals =
            symbolic::group(graph, siblings.collect::<std::collections::BTreeSet<_>>().into_iter().collect());
        let mut edges = Vec::new();
        for mut occurrences in proposals
            .into_iter()
            .map(|proposal| proposal.occurrences)
            .filter(|places| places.iter().any(|place| stating.contains(place)))
        {
            occurrences.sort_by_key(|place| !stating.contains(place));
            edges.push(self.transition(&occurrences, &|statement| stating.contains(&statement))?);
        }
        if edges.is_empty() {
            return self.transition(stating, &|_| true);
        }
        // A summary without guards does not outweigh doubt about the passage that gives them.
        let is_pending = |edge: &Edge| {
            edge.open.iter().any(|open| matches!(open.reason, Reason::Pending { .. } | Reason::Contested))
        };
        let is_summary = |edge: &Edge| {
            edge.transition.guard.is_empty()
                && edges
                    .iter()
                    .any(|other| is_pending(other) && other.transition.machine == edge.transition.machine)
        };
        let rank = |edge: &Edge| {
            (
                !edge.is_warranted() || is_summary(edge),
                edge.verdict != Verdict::Unknown,
                !edge.conflict && !is_pending(edge),
                edge.open.len(),
            )
        };
        let best = (0..edges.len()).min_by_key(|&at| rank(&edges[at])).unwrap_or(0);
        Ok(edges.swap_remove(best))
    }

    /// The proof that each machine with both states leads elsewhere on the claim's event and guards.
    fn contrary(&self, claim: &Transition, cases: &[(Statement, Case)]) -> Result<Option<Warrant>, Error> {
        let graph = self.checker.bundle.current();
        let is_named = |name: &str| claim.machine.as_ref().is_none_or(|claimed| claimed == name);
        let mut proof = None;
        for (index, _) in graph.machines.iter().enumerate().filter(|(_, machine)| {
            is_named(&machine.name)
                && machine.state(&claim.from).is_some()
                && machine.state(&claim.to).is_some()
        }) {
            let own: Vec<Statement> = cases
                .iter()
                .map(|case| case.0)
                .filter(|found| graph.frames[found.frame].machine == Some(index))
                .collect();
            let has_claimed_guards = |found: &&Statement| {
                graph.frames[found.frame]
                    .guard(found.pick)
                    .map(Wording::new)
                    .eq(claim.guard.iter().map(|guard| Wording::new(guard)))
            };
            let is_exact = |found: &&Statement| {
                let stated = &graph.frames[found.frame].events[found.pick.event].value;
                [&stated.wording]
                    .into_iter()
                    .chain(&stated.alias)
                    .any(|wording| wording.has_same_words(&Wording::new(&claim.event)))
            };
            // A guard that the claim leaves out may have a counterpart under which the claim holds.
            let settled = !claim.guard.is_empty() || own.iter().all(|found| has_claimed_guards(&found));
            let Some(&rival) = own.iter().filter(has_claimed_guards).find(is_exact).filter(|_| settled)
            else {
                return Ok(None);
            };
            let case = self.own_case(Reading::Current, rival);
            match self
                .prove_rival(&case)?
                .filter(|_| self.checker.rivals(rival).is_empty() || self.checker.is_corrected(rival))
            {
                Some(warrant) => _ = proof.get_or_insert(warrant),
                None => return Ok(None),
            }
        }
        Ok(proof)
    }

    /// Says what keeps the closest statement from being the claim.
    fn nearest_miss(
        &self,
        claim: &Transition,
        cases: Vec<(Statement, Case)>,
        mut edge: Edge,
    ) -> Result<Edge, Error> {
        let graph = self.checker.bundle.current();
        if cases.is_empty() {
            let leaving =
                graph.leaving(&claim.from).into_iter().filter(|found| is_in_machine(graph, *found, claim));
            let joining = leaving.filter(|found| {
                state_key(graph.frames[found.frame].target(found.pick)) == state_key(&claim.to)
            });
            let mut stated: Vec<String> = joining
                .map(|found| graph.frames[found.frame].events[found.pick.event].value.label.clone())
                .collect();
            let likeness =
                |label: &String| strsim::jaro_winkler(&label.to_lowercase(), &claim.event.to_lowercase());
            stated.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)).then(a.cmp(b)));
            stated.dedup();
            stated.truncate(3);
            let reason = if stated.is_empty() {
                Reason::Unstated
            } else {
                Reason::Differs { claimed: claim.event.clone(), stated }
            };
            edge.open = vec![Open::new(Obligation::Event, reason)];
            return Ok(edge);
        }
        let given = edge.transition.clone();
        self.first_warrant(&cases.iter().map(|case| &case.1).collect::<Vec<_>>(), &mut edge)?;
        Ok(Edge { transition: given, ..edge })
    }

    /// The cases of a claim that is no transition, at each passage of a version that could state it.
    pub fn passages(&self, claim: &Hypothesis, reading: Reading) -> Vec<Case<'j>> {
        let spans = places(self.checker.graph(reading), claim).into_iter().take(PLACES);
        spans.map(|span| self.checker.case(claim, reading, Anchor::Passage(span))).collect()
    }

    fn claimed_passage(&self, claim: &Hypothesis) -> Result<Edge, Error> {
        let bundle = self.checker.bundle;
        let mut edge = unanswered(claim);
        let standing = self.passages(claim, Reading::Current);
        edge.occurrences = standing.iter().filter(|case| case.is_supported()).map(Case::occurrence).collect();
        let own = self.first_warrant(&standing.iter().collect::<Vec<_>>(), &mut edge)?;
        if own.is_none() {
            edge.transition = claim.transition().cloned().unwrap_or_default();
        }
        if !edge.occurrences.is_empty() {
            edge.conflict = own.is_none() && edge.open.iter().any(|open| open.reason == Reason::Contested);
            return Ok(decided(edge, Decision::new(own, None)));
        }
        for case in self.passages(claim, Reading::Stale).into_iter().filter(|_| bundle.is_corrected()) {
            if let Some(warrant) = self.prove_rival(&case)? {
                let current = bundle.current();
                let edits = current
                    .version
                    .edits
                    .iter()
                    .filter(|(_, edit)| edit.span.touches(case.span()))
                    .map(|(written, _)| *written);
                let now =
                    Span::hull(edits.chain([current.version.to_edited(case.span())])).unwrap_or_default();
                edge.corrected = Some(current.view().words(&[now]));
                edge.occurrences = vec![case.occurrence()];
                return Ok(decided(edge, Decision::new(None, Some(warrant))));
            }
            edge.open.extend(case.blocked().cloned());
        }
        edge.open.extend(self.proposed_by(|version| !places(version, claim).is_empty(), |_| true));
        if edge.open.is_empty() {
            edge.open.push(Open::new(Obligation::Passage, Reason::Unstated));
        }
        Ok(edge)
    }
}

/// The name that is spelt so or, failing that, the only one that holds these words.
pub fn pick_name<'n>(names: impl Iterator<Item = &'n str> + Clone, wanted: &str) -> Option<&'n str> {
    let mut holding = names.clone().filter(|name| name.to_lowercase().contains(&wanted.to_lowercase()));
    names
        .into_iter()
        .find(|name| name.eq_ignore_ascii_case(wanted))
        .or_else(|| holding.next().filter(|_| holding.next().is_none()))
}
