//! A run: a directory with a manifest, one JSON line for each model call, and one for each result.
//! It is only appended to, so a killed run resumes. It never holds a key.

use super::call::{Call, Loss};
use super::journal::{Journal, whole_lines};
use super::locked;
use crate::Error;
use crate::rule::Tokens;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const FORMAT: u32 = 2;
const MANIFEST: &str = "manifest.json";
const CALLS: &str = "calls.jsonl";
const LOSSES: &str = "unanswered.jsonl";
const RESULTS: &str = "results.jsonl";
/// The settings that may change when a run is resumed.
const FREE_SETTINGS: [&str; 2] = ["max_completion", "format"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    /// The version of laser that started the run.
    pub laser: String,
    /// The command and its settings.
    pub job: Value,
    /// The SHA-256 of each input.
    pub inputs: BTreeMap<String, String>,
    /// The user's own instructions to the reader, in place of the template's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// Its calls hold no prompts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub without_text: bool,
    /// Its completions were asked for under other settings, so a search may need rankings that it lacks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retuned: bool,
}

impl Manifest {
    pub fn new(job: Value, inputs: BTreeMap<String, String>) -> Self {
        let laser = env!("CARGO_PKG_VERSION").into();
        Self { format: FORMAT, laser, job, inputs, prompt: None, without_text: false, retuned: false }
    }
}

/// The name of a setting that two jobs differ in. One that is absent is not set.
fn differing<'v>(name: &'v str, one: &'v Value, other: &'v Value) -> Option<&'v str> {
    let is_unset = |value: &Value| value.is_null() || *value == false;
    if one.is_object() || other.is_object() {
        let names = [one, other].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
        let mut fixed = names.filter(|name| !FREE_SETTINGS.contains(&name.as_str()));
        return fixed.find_map(|name| differing(name, &one[name], &other[name]));
    }
    (one != other && !(is_unset(one) && is_unset(other))).then_some(name)
}

/// One result: an edge, a claim, or a family of a suite.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub scores: BTreeMap<String, f64>,
    /// Why it has no scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed: Option<String>,
    /// What was shown, proposed and expected, where the suite keeps a log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub log: Option<Value>,
}

impl Item {
    pub fn new<'n>(id: String, scores: impl IntoIterator<Item = (&'n str, f64)>) -> Self {
        let scores = scores.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { id, scores, ..Self::default() }
    }
}

pub struct Run {
    pub directory: PathBuf,
    pub manifest: Manifest,
    /// In the order in which they were made. The last for a prompt, or for a name, counts.
    calls: Vec<Call>,
    by_prompt: BTreeMap<String, usize>,
    by_name: BTreeMap<String, usize>,
    losses: Vec<Loss>,
    /// The last line for an ID counts.
    pub results: BTreeMap<String, Item>,
    /// A run that was only opened has none, and stays as it is.
    journal: Option<Journal>,
    loss_writer: Mutex<()>,
}

fn write_manifest(path: &Path, manifest: &Manifest) -> Result<(), Error> {
    let draft = path.with_extension("draft");
    let text = serde_json::to_string_pretty(manifest).map_err(std::io::Error::from);
    text.and_then(|text| std::fs::write(&draft, text + "\n"))
        .and_then(|()| std::fs::rename(&draft, path))
        .map_err(Error::io("write", path))
}

fn read_manifest(path: &Path) -> Result<Manifest, Error> {
    let no_run = |problem: String| Error::input(path.display(), problem, "give a directory that --run wrote");
    let bytes = std::fs::read(path).map_err(|error| no_run(error.to_string()))?;
    let manifest: Manifest = serde_json::from_slice(&bytes).map_err(|error| no_run(error.to_string()))?;
    if manifest.format > FORMAT {
        let problem = format!("its format is {}", manifest.format);
        return Err(Error::input(path.display(), problem, "upgrade laser to read it"));
    }
    Ok(manifest)
}

impl Run {
    /// Reads a run, and checks every hash that can be checked without its documents.
    pub fn open(directory: &Path) -> Result<Self, Error> {
        let manifest = read_manifest(&directory.join(MANIFEST))?;
        let calls: Vec<Call> = whole_lines(&directory.join(CALLS))?;
        if let Some((call, part)) = calls.iter().find_map(|call| Some((call, call.altered_part()?))) {
            return Err(Error::Model {
                call: call.call.clone(),
                cause: format!(
                    "its {part} was altered, and no longer has its hash; restore the run from a copy"
                ),
            });
        }
        let results = whole_lines::<Item>(&directory.join(RESULTS))?;
        Ok(Self {
            directory: directory.into(),
            manifest,
            by_prompt: calls.iter().map(|call| call.prompt_sha256.clone()).zip(0..).collect(),
            by_name: calls.iter().map(|call| call.call.clone()).zip(0..).collect(),
            calls,
            losses: whole_lines(&directory.join(LOSSES))?,
            results: results.into_iter().map(|item| (item.id.clone(), item)).collect(),
            journal: None,
            loss_writer: Mutex::default(),
        })
    }

    /// Starts a run, or with `resume` goes on with the one that is there.
    pub fn start(directory: &Path, manifest: Manifest, resume: bool) -> Result<Self, Error> {
        std::fs::create_dir_all(directory).map_err(Error::io("create", directory))?;
        let journal = Journal::open(directory.join(CALLS))?;
        let path = directory.join(MANIFEST);
        if !path.exists() {
            write_manifest(&path, &manifest)?;
        }
        let mut run = Self::open(directory)?;
        let is_fresh = run.calls.is_empty() && run.results.is_empty();
        if !resume && !is_fresh {
            let next = "pass --resume to go on with it, or give another --run";
            return Err(Error::input(directory.display(), "it already holds a run", next));
        }
        let other_prompt = (run.manifest.prompt != manifest.prompt).then_some("prompt");
        if let Some(name) = differing("command", &run.manifest.job, &manifest.job).or(other_prompt) {
            let problem = format!("the run has other settings: its {name} differs");
            return Err(Error::input(
                path.display(),
                problem,
                "resume it with those, or record in another directory",
            ));
        }
        if manifest.without_text && !run.manifest.without_text {
            let next = "`laser replay RUN --run NEW --no-text` makes a copy without them";
            return Err(Error::input(directory.display(), "it holds its prompts", next));
        }
        run.check_inputs(&manifest.inputs)?;
        run.journal = Some(journal);
        Ok(run)
    }

    /// The run as it stands now, with the calls that were made since it was opened.
    pub fn reopened(&self) -> Result<Self, Error> {
        Self::open(&self.directory)
    }

    pub fn check_inputs(&self, inputs: &BTreeMap<String, String>) -> Result<(), Error> {
        match self.manifest.inputs.iter().find(|(name, digest)| inputs.get(*name) != Some(digest)) {
            Some((name, _)) => Err(Error::input(
                name,
                format!("it is not what the run in {} read", self.directory.display()),
                "put that version where the run found it, or in a LASER_DATA directory",
            )),
            None => Ok(()),
        }
    }

    pub fn call(&self, prompt_hash: &str) -> Option<&Call> {
        self.by_prompt.get(prompt_hash).map(|&at| &self.calls[at])
    }

    pub fn named(&self, name: &str) -> Option<&Call> {
        self.by_name.get(name).map(|&at| &self.calls[at])
    }

    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Whether other settings, or another release's search, may ask for rankings that it never did.
    pub fn may_lack_rankings(&self) -> bool {
        self.manifest.retuned || self.manifest.format < FORMAT
    }

    /// Whether a call got no answer although others did, so that it is at fault and not the endpoint.
    pub fn has_lost_only(&self, name: &str) -> bool {
        !self.calls.is_empty() && self.losses.iter().any(|loss| loss.call == name)
    }

    /// The calls that never got an answer, each with its last cause.
    pub fn unanswered(&self) -> BTreeMap<&str, &str> {
        let lost = self.losses.iter().filter(|loss| self.named(&loss.call).is_none());
        lost.map(|loss| (loss.call.as_str(), loss.cause.as_str())).collect()
    }

    /// The answers to a call's prompt that a lower limit cut off. They were paid for too.
    pub fn cut_off_before<'r>(&'r self, call: &'r Call) -> impl Iterator<Item = &'r Call> {
        self.calls.iter().filter(move |earlier| {
            call.max_completion.is_some_and(|limit| earlier.is_cut_below(limit))
                && !earlier.reused
                && earlier.prompt_sha256 == call.prompt_sha256
        })
    }

    pub fn spent(&self) -> Tokens {
        let costs = self.calls.iter().map(Call::cost).chain(self.losses.iter().map(|loss| loss.tokens));
        Tokens(costs.fold(0, |sum, cost| cost.0.saturating_add(sum)))
    }

    pub fn log_call(&self, call: &Call) -> Result<(), Error> {
        let Some(journal) = &self.journal else { return Ok(()) };
        if self.manifest.without_text {
            return journal.append([&Call { system: None, user: None, ..call.clone() }]);
        }
        journal.append([call])
    }

    pub fn log_loss(&self, loss: &Loss) -> Result<(), Error> {
        let _alone = locked(&self.loss_writer);
        Journal::open(self.directory.join(LOSSES))?.append([loss])
    }

    /// Appends the results that are new or different.
    pub fn log_results(&self, items: &[Item]) -> Result<(), Error> {
        if self.journal.is_none() {
            return Ok(());
        }
        let fresh = items.iter().filter(|item| self.results.get(&item.id) != Some(item));
        Journal::open(self.directory.join(RESULTS))?.append(fresh)
    }
}
