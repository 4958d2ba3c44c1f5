//! A file of JSON lines that is only appended to, and survives a kill.

use super::locked;
use crate::Error;
use serde::Serialize;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
}

/// The whole lines of a journal. A last line without its end was cut off by a kill.
pub fn whole_lines<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Vec<T>, Error> {
    let bytes =
        if path.exists() { std::fs::read(path).map_err(Error::io("read", path))? } else { Vec::new() };
    let mut values = Vec::new();
    for (number, line) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
        match serde_json::from_slice(line) {
            Ok(value) => values.push(value),
            Err(_) if line.trim_ascii().is_empty() || !line.ends_with(b"\n") => {}
            Err(error) => {
                let problem = format!("line {number} is damaged ({error})");
                return Err(Error::input(path.display(), problem, "restore the run from a copy"));
            }
        }
    }
    Ok(values)
}

impl Journal {
    /// Opens a journal at the end of its last whole line, for this process alone.
    pub fn open(path: PathBuf) -> Result<Self, Error> {
        let mut file =
            File::options().append(true).create(true).open(&path).map_err(Error::io("open", &path))?;
        file.try_lock().map_err(|_| {
            let problem = "another process is writing this run";
            Error::input(path.display(), problem, "wait for it, or give another --run")
        })?;
        let bytes = std::fs::read(&path).map_err(Error::io("read", &path))?;
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let mended = if serde_json::from_slice::<serde_json::Value>(&bytes[whole..]).is_ok() {
            file.write_all(b"\n")
        } else {
            file.set_len(whole as u64)
        };
        mended.map_err(Error::io("write", &path))?;
        Ok(Self { path, file: Mutex::new(file) })
    }

    pub fn append<'v, T: Serialize + 'v>(
        &self,
        values: impl IntoIterator<Item = &'v T>,
    ) -> Result<(), Error> {
        let lines: Result<String, _> =
            values.into_iter().map(|value| serde_json::to_string(value).map(|line| line + "\n")).collect();
        let mut file = locked(&self.file);
        lines
            .map_err(std::io::Error::from)
            .and_then(|lines| file.write_all(lines.as_bytes()))
            .and_then(|()| file.sync_data())
            .map_err(Error::io("write", &self.path))
    }
}
