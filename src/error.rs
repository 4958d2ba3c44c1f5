//! The one error type. Each message names the cause and the next step.

use std::path::Path;

/// Why something could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("cannot {action} {path}: {source}")]
    Io { action: &'static str, path: String, source: std::io::Error },
    /// A file is not what it should be.
    #[error("{name}: {problem}; {next}")]
    Input { name: String, problem: String, next: String },
    #[error(
        "{what} is not in LASER_DATA or the cache, and LASER_OFFLINE is set; unset it, or put the file in a LASER_DATA directory"
    )]
    Offline { what: String },
    #[error("{url} does not exist; check the number, or give the path of a text file")]
    NotPublished { url: String },
    #[error(
        "cannot download {url}: {cause}; check the connection, or put the file in a LASER_DATA directory"
    )]
    Download { url: String, cause: String },
    /// A model call failed. This is never an abstention.
    #[error("model call {call} failed: {cause}")]
    Model { call: String, cause: String },
    #[error("{0}")]
    Usage(String),
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        let path = path.display().to_string();
        move |source| Self::Io { action, path, source }
    }

    pub(crate) fn input(name: impl std::fmt::Display, problem: impl std::fmt::Display, next: &str) -> Self {
        Self::Input { name: name.to_string(), problem: problem.to_string(), next: next.into() }
    }
}
