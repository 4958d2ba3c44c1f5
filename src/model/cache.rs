//! Completions that runs share, one file for each.

use super::Prompt;
use super::call::Completion;
use super::request::Sampling;
use crate::Error;
use crate::rule::sha256;
use std::path::{Path, PathBuf};

/// Entries of another format lie in another folder.
const FORMAT_FOLDER: &str = "v1";

pub struct Cache {
    /// The folder of one way of asking.
    directory: PathBuf,
}

impl Cache {
    /// Completions are shared only where all of this is the same. Each repeat of an experiment has its own.
    pub fn new(root: &Path, base_url: &str, sampling: &Sampling, repeat: usize) -> Self {
        let asking = serde_json::json!([base_url, sampling.identity(repeat)]);
        Self { directory: root.join(FORMAT_FOLDER).join(&sha256(asking.to_string().as_bytes())[..16]) }
    }

    fn path(&self, prompt: &Prompt) -> PathBuf {
        self.directory.join(prompt.hash()).with_extension("json")
    }

    pub fn get(&self, prompt: &Prompt) -> Result<Option<Completion>, Error> {
        let path = self.path(prompt);
        if !path.exists() {
            return Ok(None);
        }
        serde_json::from_slice(&std::fs::read(&path).map_err(Error::io("read", &path))?).map(Some).map_err(
            |error| {
                Error::input(
                    path.display(),
                    format!("it is damaged ({error})"),
                    "remove it, so that it is asked again",
                )
            },
        )
    }

    pub fn put(&self, prompt: &Prompt, completion: &Completion) -> Result<(), Error> {
        let path = self.path(prompt);
        let write = || {
            std::fs::create_dir_all(&self.directory)?;
            let draft = tempfile::NamedTempFile::new_in(&self.directory)?;
            serde_json::to_writer(draft.as_file(), completion)?;
            draft.persist(&path).map(drop).map_err(|error| error.error)
        };
        write().map_err(Error::io("write", &path))
    }
}
