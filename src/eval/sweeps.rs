//! BehaviorCheck under other settings. A run holds each completion once, so arms that differ only in
//! the checker replay the same ones.

use super::behavior::{self, Protocol};
use super::report::{Report, Row, row};
use super::{Bench, metrics, ratio, statistics};
use crate::Error;
use crate::check::Settings;
use crate::model::run::Item;
use crate::pipeline::engine::Engine;
use crate::read::routes::{Library, Route};
use crate::rule::Tokens;
use crate::search::Limits;
use serde_json::json;

fn sweep(
    protocols: &[Protocol],
    column: &str,
    arms: Vec<(String, Engine)>,
) -> Result<(Report, Vec<Vec<Item>>), Error> {
    let (mut rows, mut results, mut all) = (Vec::new(), Vec::new(), Vec::new());
    for (label, engine) in arms {
        let scored = behavior::scored(protocols, &engine)?;
        let mut figures = metrics::labelled(column, &label, scored.iter().map(|found| &found.1));
        figures.insert(
            "remote_f1".into(),
            metrics::summary(scored.iter().filter(|found| found.0.remote).map(|found| &found.1))["edge_f1"]
                .clone(),
        );
        rows.push(figures);
        all.extend(
            scored.iter().map(|(_, item)| Item { id: format!("{label}/{}", item.id), ..item.clone() }),
        );
        results.push(scored.into_iter().map(|found| found.1).collect());
    }
    Ok((
        Report {
            tables: vec![("arms", rows)],
            items: all,
            plotted: &["precision", "edge_f1", "joint"],
            ..Report::default()
        },
        results,
    ))
}

fn reader_note(engine: &Engine) -> Vec<String> {
    let note = "The symbolic reader was used, with its evidence limited to what the route shows. The paper's table needs a model: pass --reader model, or replay a run.";
    engine.model.is_none().then(|| note.into()).into_iter().collect()
}

pub fn attribution(bench: &Bench) -> Result<Report, Error> {
    let arm = |(name, route, expansion): (&str, Route, bool)| {
        let engine = Engine {
            route: Some(route),
            settings: Settings { expansion, ..bench.engine.settings },
            ..bench.engine.clone()
        };
        (format!("{name}, expansion {}", if expansion { "on" } else { "off" }), engine)
    };
    let arms = [
        ("local", Route::Bm25, false),
        ("local", Route::Bm25, true),
        ("reference", Route::Reference, false),
        ("reference", Route::Reference, true),
    ]
    .map(arm);
    let labels: Vec<String> = arms.iter().map(|arm| arm.0.clone()).collect();
    let (mut report, results) = sweep(&behavior::load(bench)?, "arm", arms.into())?;
    let paired = labels
        .iter()
        .zip(&results)
        .skip(1)
        .filter_map(|(label, items)| statistics::compare(label, "joint", &results[0], items));
    report.tables.push(("paired", paired.collect()));
    Ok(Report { notes: reader_note(bench.engine), ..report })
}

pub fn budget(bench: &Bench) -> Result<Report, Error> {
    let arm = |tokens: usize| {
        let limits = Limits { budget: Tokens(tokens), ..bench.engine.limits };
        (
            tokens.to_string(),
            Engine { limits, route: Some(bench.engine.route.unwrap_or_default()), ..bench.engine.clone() },
        )
    };
    Ok(Report {
        notes: reader_note(bench.engine),
        ..sweep(&behavior::load(bench)?, "budget", [512, 1024, 2048, 4096].map(arm).into())?.0
    })
}

pub fn window(bench: &Bench) -> Result<Report, Error> {
    let arm = |label: String, settings: Settings| (label, Engine { settings, ..bench.engine.clone() });
    let windows = [64, 128, 192, 384, 768].map(|back| {
        arm(
            format!("{back}/{}", back / 2),
            Settings { window: [Tokens(back), Tokens(back / 2)], ..bench.engine.settings },
        )
    });
    let arms = windows
        .into_iter()
        .chain([arm("no aliases".into(), Settings { aliases: false, ..bench.engine.settings })]);
    Ok(sweep(&behavior::load(bench)?, "window", arms.collect())?.0)
}

pub fn cues(bench: &Bench) -> Result<Report, Error> {
    let figures = |name: &str, gates: &[(bool, bool)]| -> Row {
        let count = |holds: fn(&&(bool, bool)) -> bool| gates.iter().filter(holds).count();
        let (fired, required, both) =
            (count(|gate| gate.0), count(|gate| gate.1), count(|gate| gate.0 && gate.1));
        row(
            json!({"protocol": name, "families": gates.len(), "fired": fired, "required": required, "precision": ratio(both, fired), "recall": ratio(both, required)}),
        )
    };
    let (mut rows, mut all) = (Vec::new(), Vec::new());
    for protocol in behavior::load(bench)?.iter().filter(|protocol| !protocol.families.is_empty()) {
        let library = Library::new(protocol.specification.graph());
        let gates: Vec<(bool, bool)> = protocol
            .families
            .iter()
            .map(|(_, family)| (library.has_cue(family.occurrence), family.remote))
            .collect();
        rows.push(figures(&protocol.name, &gates));
        all.extend(gates);
    }
    Ok(Report {
        headline: figures("all", &all),
        tables: vec![("protocols", rows)],
        plotted: &["precision", "recall"],
        ..Report::default()
    })
}
