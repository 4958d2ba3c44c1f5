//! Ranking policies on real documents: how soon each finds the clause of a reference claim that gives no lines.

use super::comparison::Results;
use super::labels::{self, Labelled, Labels, Reference};
use super::plot::{Chart, Curve};
use super::report::{Report, Row, row};
use super::{Bench, indicator, mean, statistics, training};
use crate::check::{Attempt, Evidence, decide};
use crate::model::run::Item;
use crate::pipeline::engine::Engine;
use crate::pipeline::judge::{Judge, each};
use crate::policy::{Distilled, Policy};
use crate::rule::{Hypothesis, Lines, Transition, Verdict, sha256};
use crate::{Error, Specification};
use serde_json::json;
use std::sync::Arc;

const EXPANSIONS: [f64; 9] = [2.0, 3.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 512.0];
const TOKENS: [f64; 8] = [16.0, 32.0, 64.0, 128.0, 256.0, 512.0, 2048.0, 8192.0];
const COMPARED: [&str; 4] = ["first_place", "expansions", "tokens", "closed"];

#[derive(Clone)]
pub struct Contender {
    pub name: String,
    pub policy: Arc<dyn Policy + Send>,
}

struct Claim<'l> {
    id: String,
    labels: &'l Labels,
    transition: Transition,
    is_true: bool,
}

/// What it took to decide a claim.
struct Effort {
    verdict: Verdict,
    /// Where the last clause that was tried lies.
    lines: Option<Lines>,
    places: usize,
    /// The places that were tried, and the rounds of selecting evidence at them.
    expansions: usize,
    /// The words of those places, and the evidence that was selected.
    tokens: usize,
}

/// A claim that differs from a true one in one slot, and that no machine of the document has.
fn near_miss(
    labels: &Labels,
    machine: &Labelled,
    claim: &Transition,
    random: &mut fastrand::Rng,
) -> Option<Transition> {
    let states = machine.states.iter().flat_map(|state| {
        [
            Transition { from: state.name.clone(), ..claim.clone() },
            Transition { to: state.name.clone(), ..claim.clone() },
        ]
    });
    let events = machine.edges.iter().map(|other| Transition { event: other.event.clone(), ..claim.clone() });
    let is_stated = |miss: &Transition, (machine, reference): (&Labelled, &Reference)| {
        let says_less = || labels::holds(&labels::words(&reference.event), &labels::words(&miss.event));
        machine.matches(reference, miss) || machine.joins(reference, miss) && says_less()
    };
    let is_false =
        |miss: &Transition| miss.from != miss.to && !labels.references().any(|other| is_stated(miss, other));
    random.choice(states.chain(events).filter(is_false).collect::<Vec<_>>())
}

fn claims(labels: &Labels) -> Vec<Claim<'_>> {
    let (rfc, mut claims) = (labels.rfc, Vec::new());
    let mut random = fastrand::Rng::with_seed(rfc.into());
    for (at, (machine, reference)) in
        labels.references().enumerate().filter(|(_, (_, reference))| !reference.optional)
    {
        let transition = Transition::new(&reference.from, &reference.event, &reference.to);
        let miss = near_miss(labels, machine, &transition, &mut random);
        claims.push(Claim { id: format!("rfc{rfc} {at}"), labels, transition, is_true: true });
        claims.extend(miss.map(|transition| Claim {
            id: format!("rfc{rfc} {at} near miss"),
            labels,
            transition,
            is_true: false,
        }));
    }
    claims
}

fn effort(judge: Judge, transition: &Transition) -> Result<Effort, Error> {
    let (finder, claim) = (judge.finder(), Hypothesis::Transition(transition.clone()));
    let (mut trail, mut verdict, mut rounds, mut selected) = (finder.trail(transition)?, None, 0, 0);
    let mut lines = None;
    while verdict != Some(Verdict::Warranted)
        && let Some(case) = trail.next()
    {
        let case = case.ruled();
        let outcome = finder.prove(&case, Evidence::new())?;
        lines = Some(case.occurrence().lines);
        rounds += outcome.rounds;
        selected += case.certificate(&outcome.evidence).tokens.0;
        let attempt = Attempt { case: Some((case, outcome.evidence)), ..Attempt::default() };
        verdict = Some(decide(judge.checker, &claim, attempt).verdict);
    }
    let (places, tokens) = (trail.expansions, trail.tokens.0 + selected);
    let verdict = match verdict {
        Some(verdict) => verdict,
        None => decide(judge.checker, &claim, trail.give_up()?).verdict,
    };
    Ok(Effort { verdict, lines, places, expansions: places + rounds, tokens })
}

fn item(claim: &Claim, effort: &Effort) -> Item {
    let is_closed = effort.verdict == Verdict::Warranted;
    let scores = if claim.is_true {
        vec![
            ("closed", indicator(is_closed)),
            ("first_place", indicator(is_closed && effort.places == 1)),
            ("expansions", effort.expansions as f64),
            ("tokens", effort.tokens as f64),
        ]
    } else {
        // A machine that has no labels may well state it.
        let is_labelled = |lines| claim.labels.machines.iter().any(|machine| machine.covers(lines));
        vec![
            ("false_warrant", indicator(is_closed && effort.lines.is_some_and(is_labelled))),
            ("refuted", indicator(effort.verdict == Verdict::Refuted)),
        ]
    };
    Item::new(claim.id.clone(), scores)
}

fn figures(results: &Results) -> Row {
    let average = |score: &str| mean(results.scores(score));
    row(json!({
        "policy": results.name, "closed": average("closed"), "first_place": average("first_place"), "expansions": average("expansions"),
        "tokens": average("tokens"), "false_warrants": results.scores("false_warrant").sum::<f64>() as usize, "refuted": average("refuted"),
    }))
}

/// For each policy, the share of the true claims that close within each of some costs.
fn chart(cost: &'static str, limits: &[f64], results: &[Results]) -> Chart {
    let curve = |results: &Results| {
        let outcomes = || results.scores("closed").zip(results.scores(cost));
        let within = |limit: f64| mean(outcomes().map(|(closed, spent)| closed * indicator(spent <= limit)));
        Curve {
            name: results.name.clone(),
            points: limits.iter().map(|&limit| (limit, within(limit))).collect(),
        }
    };
    Chart { across: cost, up: "true claims closed", curves: results.iter().map(curve).collect() }
}

/// Each policy against the first two, which are the floor and the default unless the user names others.
fn paired(results: &[Results]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (at, baseline) in results.iter().enumerate().take(2) {
        for other in &results[at + 1..] {
            let name = format!("{} - {}", other.name, baseline.name);
            rows.extend(
                COMPARED
                    .iter()
                    .filter_map(|metric| statistics::compare(&name, metric, &baseline.items, &other.items)),
            );
        }
    }
    rows
}

/// The RFCs to train on, and those to test on: every other one, in the order of their numbers' hashes.
pub fn split(mut labels: Vec<Labels>) -> (Vec<Labels>, Vec<Labels>) {
    labels.sort_by_cached_key(|labels| sha256(labels.rfc.to_string().as_bytes()));
    let (tested, trained): (Vec<_>, Vec<_>) = labels.into_iter().enumerate().partition(|(at, _)| at % 2 == 0);
    let by_number = |half: Vec<(usize, Labels)>| {
        let mut half: Vec<Labels> = half.into_iter().map(|(_, labels)| labels).collect();
        half.sort_by_key(|labels| labels.rfc);
        half
    };
    (by_number(trained), by_number(tested))
}

fn contenders(bench: &Bench, trained: &[Labels]) -> Result<Vec<Contender>, Error> {
    let mut contenders = bench.contenders.clone();
    if !trained.is_empty() {
        let policy = Arc::new(Distilled::fit(&training::reference_pairs(&bench.material, trained)?)?);
        contenders.push(Contender { name: "refitted".into(), policy });
    }
    Ok(contenders)
}

fn numbers(labels: &[Labels]) -> String {
    labels.iter().map(|labels| labels.rfc.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn run(bench: &Bench) -> Result<Report, Error> {
    let (trained, tested) = split(labels::load(bench.material.labels.as_deref())?);
    let (true_claims, misses): (Vec<Claim>, Vec<Claim>) =
        tested.iter().flat_map(claims).partition(|claim| claim.is_true);
    let claims: Vec<Claim> =
        [true_claims, misses].into_iter().flat_map(|claims| bench.material.sample(claims)).collect();
    let mut documents = std::collections::BTreeMap::<u32, Specification>::new();
    for labels in tested.iter().filter(|labels| claims.iter().any(|claim| claim.labels.rfc == labels.rfc)) {
        documents.insert(labels.rfc, bench.material.open(&labels.rfc.to_string())?);
    }
    let mut results = Vec::new();
    for Contender { name, policy } in contenders(bench, &trained)? {
        let engine = Engine { policy, ..bench.engine.clone() };
        let attempt = |claim: &Claim| {
            Ok(item(claim, &effort(engine.judge(&documents[&claim.labels.rfc]), &claim.transition)?))
        };
        results.push(Results { name, items: each(engine.workers, &claims, attempt)? });
    }
    let charts = vec![chart("expansions", &EXPANSIONS, &results), chart("tokens", &TOKENS, &results)];
    let true_count = claims.iter().filter(|claim| claim.is_true).count();
    Ok(Report {
        headline: row(
            json!({"documents": documents.len(), "true_claims": true_count, "near_misses": claims.len() - true_count}),
        ),
        tables: vec![
            ("policies", results.iter().map(figures).collect()),
            ("paired", paired(&results)),
            ("by_expansions", charts[0].rows()),
            ("by_tokens", charts[1].rows()),
        ],
        notes: vec![format!(
            "Tested on RFC {}. `refitted` is the distilled policy, fitted on other RFCs: {}.",
            numbers(&tested),
            numbers(&trained)
        )],
        items: results.iter().flat_map(Results::prefixed).collect(),
        charts,
        ..Report::default()
    })
}
