//! The paper's Tables 1, 3, 4, 5, 7 and 9, behind a ranking of the models and before what they cost.

use super::Outcome;
use super::plan::{Model, Plan};
use crate::eval::behavior::family::Family;
use crate::eval::behavior::metrics::{chosen, summary};
use crate::eval::behavior::set::Set;
use crate::eval::report::{Report, Row, row};
use crate::eval::{mean, statistics};
use crate::model::run::Item;
use crate::read::routes::Route::{self, Bm25, Centred, CueGated, Hybrid, Previous, Reference};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

// The route that the paper uses in each role comes first. The others stand in where the grid lacks it.
pub const LOCAL: &[Route] = &[Bm25, Centred, Previous];
const BASELINE: &[Route] = &[Centred, Bm25, Previous];
const LONG_RANGE: &[Route] = &[CueGated, Hybrid, Reference];
pub const ATTRIBUTED: &[Route] = &[Reference, Hybrid, CueGated];
pub const SWEPT: &[Route] = &[Reference, Hybrid, CueGated, Centred, Bm25, Previous];

/// The repeats of one model, budget and route.
struct Arm<'a> {
    repeats: &'a [Outcome<'a>],
}

/// The arms of one model at one budget. Routes are compared within it.
struct Block<'a> {
    plan: &'a Plan,
    families: &'a [&'a Family],
    arms: Vec<Arm<'a>>,
}

impl<'a> Arm<'a> {
    fn model(&self) -> &'a Model {
        self.repeats[0].cell.model
    }

    fn route(&self) -> Route {
        self.repeats[0].cell.route
    }

    fn items(&self) -> Vec<&'a Item> {
        self.repeats.iter().flat_map(|outcome| &outcome.items).collect()
    }

    fn unexpanded(&self) -> Vec<&'a Item> {
        self.repeats.iter().flat_map(|outcome| &outcome.unexpanded).collect()
    }
}

/// Each family once, with its scores averaged over the repeats, since the family is the unit of a paired test.
fn averaged(items: &[&Item]) -> Vec<Item> {
    let mut by_family: BTreeMap<&String, Vec<&Item>> = BTreeMap::new();
    items
        .iter()
        .filter(|item| item.failed.is_none())
        .for_each(|item| by_family.entry(&item.id).or_default().push(item));
    let average = |(id, items): (&String, Vec<&Item>)| {
        let scores = ["proposal_f1", "edge_f1", "joint"]
            .map(|name| (name, mean(items.iter().map(|item| item.scores[name]))));
        Item::new(id.clone(), scores)
    };
    by_family.into_iter().map(average).collect()
}

/// The paired difference on one score, under the names of some of `statistics::compare`'s columns.
fn difference(metric: &str, baseline: &[&Item], other: &[&Item], columns: &[(&str, &str)]) -> Row {
    let paired = statistics::compare("", metric, &averaged(baseline), &averaged(other));
    columns
        .iter()
        .map(|(ours, theirs)| {
            (ours.to_string(), paired.as_ref().map_or(Value::Null, |row| row[*theirs].clone()))
        })
        .collect()
}

fn joined(parts: impl IntoIterator<Item = Row>) -> Row {
    parts.into_iter().flatten().collect()
}

impl<'a> Block<'a> {
    fn arm(&self, routes: &[Route]) -> Option<&Arm<'a>> {
        self.arms.iter().find(|arm| Some(arm.route()) == self.plan.first_of(routes))
    }

    /// A row's first cell. It names the model and the budget only where the grid has several.
    fn label(&self, column: &str, what: impl std::fmt::Display) -> Row {
        let cell = self.arms[0].repeats[0].cell;
        let model = (self.plan.models.len() > 1).then(|| cell.model.name.clone());
        let budget = (self.plan.budgets.len() > 1).then(|| cell.budget.to_string());
        row(
            json!({column: model.into_iter().chain(budget).chain([what.to_string()]).collect::<Vec<_>>().join(", ")}),
        )
    }

    /// Of the items of some repeats, those whose family passes a test.
    fn sliced(&self, items: Vec<&'a Item>, holds: &dyn Fn(&Family) -> bool) -> Vec<&'a Item> {
        items
            .into_iter()
            .zip(self.families.iter().cycle())
            .filter(|(_, family)| holds(family))
            .map(|(item, _)| item)
            .collect()
    }

    fn table_1(&self) -> Vec<Row> {
        const COLUMNS: &[&str] = &[
            "precision",
            "recall",
            "edge_f1",
            "macro_f1",
            "exact",
            "evidence_f1",
            "ndcg",
            "joint",
            "fdr",
            "abstention",
        ];
        self.arms
            .iter()
            .map(|arm| joined([self.label("reader", arm.route()), chosen(COLUMNS, arm.items())]))
            .collect()
    }

    fn slice(&self, name: &str, arms: [&Arm<'a>; 2], holds: &dyn Fn(&Family) -> bool) -> Row {
        let [local, laser] = arms.map(|arm| summary(self.sliced(arm.items(), holds)));
        let delta =
            laser["edge_f1"].as_f64().unwrap_or_default() - local["edge_f1"].as_f64().unwrap_or_default();
        let figures = json!({
            "n": self.families.iter().filter(|family| holds(family)).count(), "local_f1": local["edge_f1"], "laser_f1": laser["edge_f1"], "delta": delta,
            "local_exact": local["exact"], "laser_exact": laser["exact"], "local_joint": local["joint"], "laser_joint": laser["joint"],
        });
        joined([self.label("slice", name), row(figures)])
    }

    fn table_3(&self) -> Vec<Row> {
        let Some(arms) = self.arm(LOCAL).zip(self.arm(LONG_RANGE)).map(<[&Arm; 2]>::from) else {
            return Vec::new();
        };
        let mut rows = vec![
            self.slice("remote", arms, &|family| family.remote),
            self.slice("local", arms, &|family| !family.remote),
        ];
        let protocols: BTreeSet<&String> =
            self.families.iter().filter_map(|family| family.protocol.as_ref()).collect();
        rows.extend(
            protocols
                .into_iter()
                .map(|name| self.slice(name, arms, &|family| family.protocol.as_ref() == Some(name))),
        );
        rows.retain(|row| row["n"] != 0);
        rows
    }

    fn table_4(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for arm in [self.arm(LOCAL), self.arm(ATTRIBUTED)].into_iter().flatten() {
            for (expansion, items) in [("off", arm.unexpanded()), ("on", arm.items())] {
                let remote = summary(self.sliced(items.clone(), &|family| family.remote));
                rows.push(joined([
                    self.label("routing", arm.route()),
                    row(json!({"expansion": expansion})),
                    chosen(&["edge_f1", "joint"], items),
                    row(json!({"remote_f1": remote["edge_f1"]})),
                ]));
            }
        }
        rows
    }

    fn table_5(&self) -> Vec<Row> {
        let Some(baseline) = self.arm(BASELINE) else { return Vec::new() };
        let long_range = self.arms.iter().filter(|arm| LONG_RANGE.contains(&arm.route()));
        let mut methods: Vec<(String, Vec<&Item>)> =
            long_range.map(|arm| (arm.route().to_string(), arm.items())).collect();
        methods.extend(self.arm(LOCAL).map(|arm| ("expansion only".into(), arm.items())));
        methods.extend(self.arm(ATTRIBUTED).map(|arm| ("routing only".into(), arm.unexpanded())));
        let figures = |(name, items): (String, Vec<&Item>)| {
            let joint = [("delta_joint", "delta"), ("low", "low"), ("high", "high"), ("p", "p_perm")];
            joined([
                self.label("method", name),
                difference("joint", &baseline.items(), &items, &joint),
                difference("edge_f1", &baseline.items(), &items, &[("delta_f1", "delta")]),
            ])
        };
        methods.into_iter().map(figures).collect()
    }

    fn table_7(&self) -> Vec<Row> {
        let baseline = self.arm(BASELINE);
        let figures = |arm: &Arm| {
            let against =
                baseline.filter(|baseline| baseline.route() != arm.route()).map_or(Vec::new(), Arm::items);
            joined([
                self.label("reader", arm.route()),
                row(
                    json!({"evidence": summary(arm.items())["mean_tokens"].as_f64().unwrap_or_default().round() as usize}),
                ),
                chosen(&["edge_f1", "joint", "exact"], arm.items()),
                difference("joint", &against, &arm.items(), &[("delta_joint", "delta"), ("p", "p_perm")]),
            ])
        };
        self.arms.iter().map(figures).collect()
    }

    fn table_9(&self) -> Vec<Row> {
        let Some(arm) = self.arm(SWEPT) else { return Vec::new() };
        let figures = |(at, (window, _)): (usize, &(String, Vec<Item>))| {
            let items = || arm.repeats.iter().flat_map(move |outcome| &outcome.windows[at].1);
            let warranted =
                items().filter(|item| item.scores.get("predicted").is_some_and(|count| *count > 0.0)).count();
            let columns = ["warrants", "edge_f1", "joint", "grounded", "grounded_f1"];
            joined([
                self.label("window", window),
                row(json!({"warranted_families": warranted})),
                chosen(&columns, items()),
            ])
        };
        arm.repeats[0].windows.iter().enumerate().map(figures).collect()
    }

    fn ranking(&self) -> Vec<Row> {
        const COLUMNS: &[&str] = &[
            "proposal_f1",
            "proposal_precision",
            "rejected",
            "grounded",
            "right_warranted",
            "unusable",
            "failed",
        ];
        let figures = |arm: &Arm| {
            let each: Vec<f64> = arm
                .repeats
                .iter()
                .filter_map(|outcome| summary(&outcome.items)["proposal_f1"].as_f64())
                .collect();
            let deviation =
                (each.len() > 1).then(|| row(json!({"sd": statrs::statistics::Statistics::std_dev(&each)})));
            let label = row(
                json!({"model": arm.model().name, "route": arm.route(), "budget": arm.repeats[0].cell.budget}),
            );
            joined([
                label,
                chosen(&COLUMNS[..1], arm.items()),
                deviation.unwrap_or_default(),
                chosen(&COLUMNS[1..], arm.items()),
            ])
        };
        self.arms.iter().map(figures).collect()
    }

    fn costs(&self) -> Vec<Row> {
        let figures = |arm: &Arm| {
            let usages = || arm.repeats.iter().map(|outcome| &outcome.usage);
            let prompt: usize = usages().map(|usage| usage.prompt_tokens).sum();
            let completion: usize = usages().map(|usage| usage.completion_tokens).sum();
            let prices = arm.model().input_price.zip(arm.model().output_price);
            let versions: BTreeSet<&str> =
                usages().flat_map(|usage| &usage.versions).map(String::as_str).collect();
            let figures = json!({
                "version": Vec::from_iter(versions).join(", "), "calls": usages().map(|usage| usage.calls).sum::<usize>(),
                "prompt_tokens": prompt, "completion_tokens": completion,
                "cost": prices.map(|(input, output)| (input * prompt as f64 + output * completion as f64) / 1e6),
            });
            joined([self.label("reader", arm.route()), row(figures)])
        };
        self.arms.iter().map(figures).collect()
    }
}

fn captions(plan: &Plan) -> BTreeMap<&'static str, String> {
    let name = |routes: &[Route]| plan.first_of(routes).map_or("none".into(), |route| route.to_string());
    BTreeMap::from([
        ("ranking", "Models, by their proposals".into()),
        ("table_1", "Table 1: behaviour recovery".into()),
        (
            "table_3",
            format!("Table 3: slices, with {} as local and {} as laser", name(LOCAL), name(LONG_RANGE)),
        ),
        ("table_4", "Table 4: routing and typed expansion, on the same completions".into()),
        ("table_5", format!("Table 5: paired differences from {}, with 95% intervals", name(BASELINE))),
        ("table_7", format!("Table 7: every reader, against {}", name(BASELINE))),
        ("table_9", format!("Table 9: the checker's windows, on the completions of {}", name(SWEPT))),
        ("cost", "Tokens and cost, whichever run paid for them".into()),
    ])
}

/// `outcomes` are in the order of the plan's cells.
pub fn report(plan: &Plan, set: &Set, outcomes: &[Outcome]) -> Report {
    let families: Vec<&Family> = set.families().collect();
    let blocks =
        outcomes.chunk_by(|a, b| std::ptr::eq(a.cell.model, b.cell.model) && a.cell.budget == b.cell.budget);
    let blocks: Vec<Block> = blocks
        .map(|block| {
            let arms = block.chunk_by(|a, b| a.cell.route == b.cell.route).map(|repeats| Arm { repeats });
            Block { plan, families: &families, arms: arms.collect() }
        })
        .collect();
    let mut ranking: Vec<Row> = blocks.iter().flat_map(Block::ranking).collect();
    let lead = |row: &Row| row["proposal_f1"].as_f64().unwrap_or_default();
    ranking.sort_by(|a, b| lead(b).total_cmp(&lead(a)));
    let tables = vec![
        ("ranking", ranking),
        ("table_1", blocks.iter().flat_map(Block::table_1).collect()),
        ("table_3", blocks.iter().flat_map(Block::table_3).collect()),
        ("table_4", blocks.iter().flat_map(Block::table_4).collect()),
        ("table_5", blocks.iter().flat_map(Block::table_5).collect()),
        ("table_7", blocks.iter().flat_map(Block::table_7).collect()),
        ("table_9", blocks.iter().flat_map(Block::table_9).collect()),
        ("cost", blocks.iter().flat_map(Block::costs).collect::<Vec<Row>>()),
    ];
    let empty = tables.iter().filter(|(_, rows)| rows.is_empty());
    let notes = empty.map(|(name, _)| {
        format!(
            "There is no {name}: it needs a local route, such as bm25, and a long-range one, such as hybrid."
        )
    });
    Report {
        suite: "experiment".into(),
        headline: row(
            json!({"families": families.len(), "runs": outcomes.len(), "repeats": plan.repeats.map_or(1, usize::from)}),
        ),
        notes: notes.collect(),
        tables,
        captions: captions(plan),
        plotted: &["proposal_f1"],
        ..Report::default()
    }
}
