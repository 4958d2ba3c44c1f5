//! BehaviorCheck under other settings. A run holds each completion once, so arms that differ only in
//! the checker replay the same ones.

use super::metrics;
use super::set::{Scored, Set};
use crate::Error;
use crate::check::Settings;
use crate::eval::comparison::Results;
use crate::eval::report::{Report, Row, row};
use crate::eval::{Bench, ratio, statistics};
use crate::model::run::Item;
use crate::pipeline::engine::Engine;
use crate::read::routes::{Library, Route};
use crate::rule::Tokens;
use crate::search::Limits;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub struct Arm {
    pub label: String,
    pub engine: Engine,
}

pub fn items(scored: &Scored) -> Vec<Item> {
    scored.iter().map(|(_, item)| item.clone()).collect()
}

pub fn remote_f1(scored: &Scored) -> Value {
    metrics::summary(scored.iter().filter(|(family, _)| family.remote).map(|(_, item)| item))["edge_f1"]
        .clone()
}

/// Scores each arm, and gives each a row with the figures that `figures` picks.
fn sweep(
    bench: &Bench,
    column: &str,
    arms: &[Arm],
    figures: fn(&Scored) -> Row,
) -> Result<(Report, Vec<Results>), Error> {
    let (set, mut rows, mut results) = (Set::load(&bench.material)?, Vec::new(), Vec::new());
    for Arm { label, engine } in arms {
        let scored = set.scored(engine)?;
        let mut row = metrics::labelled(column, label, scored.iter().map(|(_, item)| item));
        row.extend(figures(&scored));
        row.insert("remote_f1".into(), remote_f1(&scored));
        rows.push(row);
        results.push(Results { name: label.clone(), items: items(&scored) });
    }
    let items = results.iter().flat_map(Results::prefixed).collect();
    let plotted = &["precision", "edge_f1", "joint"];
    Ok((Report { tables: vec![("arms", rows)], items, plotted, ..Report::default() }, results))
}

fn reader_note(bench: &Bench) -> Vec<String> {
    let note = "The symbolic reader was used, with its evidence limited to what the route shows. The paper's table needs a model: pass --reader model, or replay a run.";
    (bench.engine.model.is_none() && bench.material.predictions.is_none())
        .then(|| note.into())
        .into_iter()
        .collect()
}

pub fn with_expansion(engine: &Engine, expansion: bool) -> Engine {
    Engine { settings: Settings { expansion, ..engine.settings }, ..engine.clone() }
}

pub fn attribution(bench: &Bench) -> Result<Report, Error> {
    let mut arms = Vec::new();
    for (name, route) in [("local", Route::Bm25), ("reference", Route::Reference)] {
        for (state, expansion) in [("off", false), ("on", true)] {
            let engine = Engine { route: Some(route), ..with_expansion(bench.engine, expansion) };
            arms.push(Arm { label: format!("{name}, expansion {state}"), engine });
        }
    }
    let (mut report, results) = sweep(bench, "arm", &arms, |_| Row::new())?;
    let paired = results[1..]
        .iter()
        .filter_map(|arm| statistics::compare(&arm.name, "joint", &results[0].items, &arm.items));
    report.tables.push(("paired", paired.collect()));
    Ok(Report { notes: reader_note(bench), ..report })
}

pub fn budget(bench: &Bench) -> Result<Report, Error> {
    let arm = |tokens: usize| {
        let limits = Limits { budget: Tokens(tokens), ..bench.engine.limits };
        let route = Some(bench.engine.route.unwrap_or_default());
        Arm { label: tokens.to_string(), engine: Engine { limits, route, ..bench.engine.clone() } }
    };
    let (report, _) = sweep(bench, "budget", &[512, 1024, 2048, 4096].map(arm), |_| Row::new())?;
    Ok(Report { notes: reader_note(bench), ..report })
}

pub fn window_arms(engine: &Engine) -> Vec<Arm> {
    let arm =
        |label: String, settings: Settings| Arm { label, engine: Engine { settings, ..engine.clone() } };
    let windows = [64, 128, 192, 384, 768].map(|back| {
        arm(
            format!("{back}/{}", back / 2),
            Settings { window: [Tokens(back), Tokens(back / 2)], ..engine.settings },
        )
    });
    windows
        .into_iter()
        .chain([arm("no aliases".into(), Settings { aliases: false, ..engine.settings })])
        .collect()
}

pub fn window(bench: &Bench) -> Result<Report, Error> {
    let grounded =
        |scored: &Scored| metrics::chosen(&["grounded", "grounded_f1"], scored.iter().map(|(_, item)| item));
    let (report, _) = sweep(bench, "window", &window_arms(bench.engine), grounded)?;
    let note = "`grounded` is what the paper's checker would accept, which looks within the window alone. A warrant follows the text's scopes, so only free prose depends on the window.";
    Ok(Report { notes: vec![note.into()], plotted: &["grounded_f1", "edge_f1", "joint"], ..report })
}

/// Whether the cue gate fires at a family, and whether it should.
#[derive(Clone, Copy)]
struct Gate {
    fires: bool,
    is_required: bool,
}

fn gate_figures(name: &str, gates: &[Gate]) -> Row {
    let count = |holds: fn(&&Gate) -> bool| gates.iter().filter(holds).count();
    let (fired, required) = (count(|gate| gate.fires), count(|gate| gate.is_required));
    let both = count(|gate| gate.fires && gate.is_required);
    row(
        json!({"protocol": name, "families": gates.len(), "fired": fired, "required": required, "precision": ratio(both, fired), "recall": ratio(both, required)}),
    )
}

pub fn cues(bench: &Bench) -> Result<Report, Error> {
    let mut gates: BTreeMap<String, Vec<Gate>> = BTreeMap::new();
    for document in Set::load(&bench.material)?.documents {
        let library = Library::new(&document.specification.bundle().published);
        for placed in &document.families {
            let name = placed.family.protocol.as_ref().unwrap_or(&document.specification.provenance.document);
            let gate = Gate { fires: library.has_cue(placed.mark.span), is_required: placed.family.remote };
            gates.entry(name.clone()).or_default().push(gate);
        }
    }
    Ok(Report {
        headline: gate_figures("all", &gates.values().flatten().copied().collect::<Vec<_>>()),
        tables: vec![("protocols", gates.iter().map(|(name, gates)| gate_figures(name, gates)).collect())],
        plotted: &["precision", "recall"],
        ..Report::default()
    })
}
