//! The experiment file.

use crate::Error;
use crate::eval::labels;
use crate::read::routes::Route;
use crate::source::files;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

const NEXT: &str = "see \"Experiments\" in docs/language-models.md";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    /// What tables and directories call it.
    pub name: String,
    /// Its name at the endpoint, if that is another.
    pub model: Option<String>,
    pub base_url: Option<String>,
    /// The variable that holds its key.
    pub key_env: Option<String>,
    /// The prices of a million prompt tokens and of a million completion tokens.
    pub input_price: Option<f64>,
    pub output_price: Option<f64>,
    pub temperature: Option<f64>,
    pub max_completion: Option<NonZeroU32>,
    pub concurrency: Option<NonZeroU16>,
}

/// Paths are relative to the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub models: Vec<Model>,
    #[serde(default = "usual_routes")]
    pub routes: Vec<Route>,
    #[serde(default = "usual_budgets")]
    pub budgets: Vec<usize>,
    pub repeats: Option<NonZeroUsize>,
    pub temperature: Option<f64>,
    /// Each repeat after the first takes the next one.
    pub seed: Option<i64>,
    pub prompt: Option<PathBuf>,
    pub families: Option<PathBuf>,
    pub limit: Option<NonZeroUsize>,
    /// Where its runs are kept. By default, beside the file and under its name.
    #[serde(default)]
    pub directory: PathBuf,
    pub cache: Option<PathBuf>,
    #[serde(default)]
    pub no_text: bool,
}

/// One run of the grid.
#[derive(Clone, Copy)]
pub struct Cell<'p> {
    pub model: &'p Model,
    pub route: Route,
    pub budget: usize,
    /// From 0.
    pub repeat: usize,
}

fn usual_routes() -> Vec<Route> {
    vec![Route::Previous, Route::Bm25, Route::Centred, Route::Reference, Route::Hybrid, Route::CueGated]
}

fn usual_budgets() -> Vec<usize> {
    vec![crate::Limits::default().budget.0]
}

fn list_fault(name: &str, entries: Vec<String>) -> Option<String> {
    let mut seen = BTreeSet::new();
    match entries.iter().find(|entry| !seen.insert(entry.to_lowercase())) {
        Some(entry) => Some(format!("its {name} have {entry} twice")),
        None => entries.is_empty().then(|| format!("it has no {name}")),
    }
}

impl Model {
    /// What is written in a directory's name. A name such as "maker/model" must not make two.
    fn slug(&self) -> String {
        self.name
            .replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "_")
            .trim_start_matches('.')
            .into()
    }

    fn fault(&self) -> Option<String> {
        let prices = [self.input_price, self.output_price];
        let problem = if self.slug().is_empty() {
            "has no letter in its name"
        } else if prices[0].is_some() != prices[1].is_some() {
            "has one of input_price and output_price without the other"
        } else if prices.into_iter().flatten().any(|price| !(0.0..f64::INFINITY).contains(&price)) {
            "has a price that is no amount"
        } else {
            return None;
        };
        Some(format!("the model \"{}\" {problem}", self.name))
    }
}

impl Plan {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = files::read_text(path)?;
        let mut plan: Self = toml::from_str(&text).map_err(|error| {
            // The parser would quote the line, and a key may have been written there.
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            Error::input(path.display(), format!("line {line}: {}", error.message().trim()), NEXT)
        })?;
        if let Some(problem) = plan.fault() {
            return Err(Error::input(path.display(), problem, NEXT));
        }
        if plan.directory.as_os_str().is_empty() {
            plan.directory = path.file_stem().unwrap_or_default().into();
        }
        let families = plan.families.as_mut().filter(|source| !labels::is_built_in(source));
        for relative in [Some(&mut plan.directory), plan.prompt.as_mut(), plan.cache.as_mut(), families]
            .into_iter()
            .flatten()
        {
            *relative = path.with_file_name("").join(&relative);
        }
        Ok(plan)
    }

    fn fault(&self) -> Option<String> {
        self.models
            .iter()
            .find_map(Model::fault)
            .or_else(|| list_fault("models", self.models.iter().map(Model::slug).collect()))
            .or_else(|| list_fault("routes", self.routes.iter().map(Route::to_string).collect()))
            .or_else(|| list_fault("budgets", self.budgets.iter().map(usize::to_string).collect()))
    }

    pub fn cells(&self) -> Vec<Cell<'_>> {
        let mut cells = Vec::new();
        for model in &self.models {
            for &budget in &self.budgets {
                for &route in &self.routes {
                    cells.extend((0..self.repeats.map_or(1, usize::from)).map(|repeat| Cell {
                        model,
                        route,
                        budget,
                        repeat,
                    }));
                }
            }
        }
        cells
    }

    fn name_of(cell: Cell) -> String {
        let repeat = if cell.repeat == 0 { String::new() } else { format!("-repeat{}", cell.repeat + 1) };
        format!("{}-{}-{}{repeat}", cell.model.slug(), cell.route, cell.budget)
    }

    /// A pilot has directories of its own, and shares its completions with the full run through the cache.
    pub fn directory_of(&self, cell: Cell) -> PathBuf {
        let pilot = self.limit.map_or(String::new(), |limit| format!("-limit{limit}"));
        self.directory.join(Self::name_of(cell) + &pilot)
    }

    /// If this is a pilot, where the cell's full run is kept.
    pub fn full_run_of(&self, cell: Cell) -> Option<PathBuf> {
        self.limit.map(|_| self.directory.join(Self::name_of(cell)))
    }

    /// The first of some routes that the grid has.
    pub(super) fn first_of(&self, routes: &[Route]) -> Option<Route> {
        routes.iter().copied().find(|route| self.routes.contains(route))
    }
}
