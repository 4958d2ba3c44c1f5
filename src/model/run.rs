//! A run: a directory with a manifest, one JSON line for each model call, and one for each result.
//! It is only appended to, so a killed run resumes. It never holds a key.

use super::{locked, prompt_hash};
use crate::Error;
use crate::rule::{Tokens, sha256};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const FORMAT: u32 = 2;
const MANIFEST: &str = "manifest.json";
const CALLS: &str = "calls.jsonl";
const RESULTS: &str = "results.jsonl";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    /// The version of laser that started the run.
    pub laser: String,
    /// The command and its settings.
    pub job: Value,
    /// The SHA-256 of each input.
    pub inputs: BTreeMap<String, String>,
}

impl Manifest {
    pub fn new(job: Value, inputs: BTreeMap<String, String>) -> Self {
        Self { format: FORMAT, laser: env!("CARGO_PKG_VERSION").into(), job, inputs }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Finished,
    Truncated,
    Refused,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub call: String,
    pub template: String,
    pub prompt_sha256: String,
    pub completion_sha256: String,
    pub system: String,
    pub user: String,
    pub completion: String,
    pub ending: Ending,
    pub prompt_tokens: Tokens,
    pub completion_tokens: Tokens,
}

/// The SHA-256 of a completion's text, followed by how it ended if it did not finish.
pub fn completion_hash(text: &str, ending: Ending) -> String {
    if ending == Ending::Finished {
        sha256(text.as_bytes())
    } else {
        sha256(format!("{text}\0{ending:?}").as_bytes())
    }
}

/// One result: an edge, a claim, or a family of a suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub scores: BTreeMap<String, f64>,
    /// Why it has no scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed: Option<String>,
}

pub struct Run {
    pub directory: PathBuf,
    pub manifest: Manifest,
    calls: BTreeMap<String, Call>,
    /// The last line for an ID counts.
    pub results: BTreeMap<String, Item>,
    /// Replayed with other settings than those it was recorded with.
    pub retuned: bool,
    log: Option<Mutex<File>>,
}

/// The whole lines of a log. A last line without its end was cut off by a kill.
fn whole_lines<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Vec<T>, Error> {
    let bytes =
        if path.exists() { std::fs::read(path).map_err(Error::io("read", path))? } else { Vec::new() };
    let lines = (1..)
        .zip(bytes.split_inclusive(|&byte| byte == b'\n'))
        .filter(|(_, line)| !line.trim_ascii().is_empty());
    let parsed = lines
        .map(|(number, line)| (number, line.ends_with(b"\n"), serde_json::from_slice(line)))
        .filter(|(_, ended, value)| *ended || value.is_ok());
    parsed
        .map(|(number, _, value)| {
            value.map_err(|error| {
                Error::input(
                    path.display(),
                    format!("line {number} is damaged ({error})"),
                    "restore the run from a copy",
                )
            })
        })
        .collect()
}

/// Opens a log at the end of its last whole line, for this process alone.
fn appending(path: &Path) -> Result<File, Error> {
    let mut file = File::options().append(true).create(true).open(path).map_err(Error::io("open", path))?;
    file.try_lock().map_err(|_| {
        Error::input(
            path.display(),
            "another process is writing this run",
            "wait for it, or give another --run",
        )
    })?;
    let bytes = std::fs::read(path).map_err(Error::io("read", path))?;
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let mended = if serde_json::from_slice::<Value>(&bytes[whole..]).is_ok() {
        file.write_all(b"\n")
    } else {
        file.set_len(whole as u64)
    };
    mended.map_err(Error::io("write", path)).map(|()| file)
}

fn append<'v, T: Serialize + 'v>(
    file: &mut File,
    path: &Path,
    values: impl Iterator<Item = &'v T>,
) -> Result<(), Error> {
    let lines: Result<String, _> =
        values.map(|value| serde_json::to_string(value).map(|line| line + "\n")).collect();
    lines
        .map_err(std::io::Error::from)
        .and_then(|lines| file.write_all(lines.as_bytes()))
        .and_then(|()| file.sync_data())
        .map_err(Error::io("write", path))
}

impl Run {
    /// Reads a run, and checks every hash.
    pub fn open(directory: &Path) -> Result<Self, Error> {
        let path = directory.join(MANIFEST);
        let no_run =
            |problem: String| Error::input(path.display(), problem, "give a directory that --run wrote");
        let manifest: Manifest =
            serde_json::from_slice(&std::fs::read(&path).map_err(|error| no_run(error.to_string()))?)
                .map_err(|error| no_run(error.to_string()))?;
        if manifest.format > FORMAT {
            return Err(Error::input(
                path.display(),
                format!("its format is {}", manifest.format),
                "upgrade laser to read it",
            ));
        }
        let calls: Vec<Call> = whole_lines(&directory.join(CALLS))?;
        for call in &calls {
            let altered = [
                ("prompt", prompt_hash(&call.system, &call.user) != call.prompt_sha256),
                ("completion", completion_hash(&call.completion, call.ending) != call.completion_sha256),
            ];
            if let Some((part, _)) = altered.iter().find(|part| part.1) {
                return Err(Error::Model {
                    call: call.call.clone(),
                    cause: format!(
                        "its {part} was altered, and no longer has its hash; restore the run from a copy"
                    ),
                });
            }
        }
        let calls = calls.into_iter().map(|call| (call.prompt_sha256.clone(), call)).collect();
        let results = whole_lines::<Item>(&directory.join(RESULTS))?
            .into_iter()
            .map(|item| (item.id.clone(), item))
            .collect();
        Ok(Self { directory: directory.into(), manifest, calls, results, retuned: false, log: None })
    }

    /// Starts a run, or with `resume` goes on with the one that is there.
    pub fn start(directory: &Path, manifest: Manifest, resume: bool) -> Result<Self, Error> {
        std::fs::create_dir_all(directory).map_err(Error::io("create", directory))?;
        let log = appending(&directory.join(CALLS))?;
        let path = directory.join(MANIFEST);
        if !path.exists() {
            let draft = path.with_extension("draft");
            let text = serde_json::to_string_pretty(&manifest).map_err(std::io::Error::from);
            text.and_then(|text| std::fs::write(&draft, text + "\n"))
                .and_then(|()| std::fs::rename(&draft, &path))
                .map_err(Error::io("write", &path))?;
        } else if !resume {
            return Err(Error::input(
                directory.display(),
                "it already holds a run",
                "pass --resume to go on with it, or give another --run",
            ));
        }
        let run = Self::open(directory)?;
        if run.manifest.job != manifest.job {
            return Err(Error::input(
                path.display(),
                "the run has other settings",
                "resume it with those, or give another --run",
            ));
        }
        run.check_inputs(&manifest.inputs)?;
        Ok(Self { log: Some(Mutex::new(log)), ..run })
    }

    pub fn check_inputs(&self, inputs: &BTreeMap<String, String>) -> Result<(), Error> {
        match self.manifest.inputs.iter().find(|(name, digest)| inputs.get(*name) != Some(digest)) {
            Some((name, _)) => Err(Error::input(
                name,
                format!("it is not what the run in {} read", self.directory.display()),
                "put that version in a LASER_DATA directory",
            )),
            None => Ok(()),
        }
    }

    pub fn call(&self, prompt_hash: &str) -> Option<&Call> {
        self.calls.get(prompt_hash)
    }

    /// Whether a release with other readers and another search recorded it, and so asked other questions.
    pub fn is_of_first_format(&self) -> bool {
        self.manifest.format < FORMAT
    }

    /// Its calls, in the order of their names.
    pub fn calls(&self) -> Vec<&Call> {
        let mut calls: Vec<&Call> = self.calls.values().collect();
        calls.sort_by_key(|call| (&call.call, &call.prompt_sha256));
        calls
    }

    pub fn spent(&self) -> Tokens {
        self.calls.values().flat_map(|call| [call.prompt_tokens, call.completion_tokens]).sum()
    }

    pub fn log_call(&self, call: &Call) -> Result<(), Error> {
        self.log
            .iter()
            .try_for_each(|log| append(&mut locked(log), &self.directory.join(CALLS), [call].into_iter()))
    }

    /// Appends the results that are new or different. A run that was only opened stays as it is.
    pub fn log_results(&self, items: &[Item]) -> Result<(), Error> {
        let path = self.directory.join(RESULTS);
        let fresh = items.iter().filter(|item| self.results.get(&item.id) != Some(item));
        if self.log.is_some() { append(&mut appending(&path)?, &path, fresh) } else { Ok(()) }
    }
}
