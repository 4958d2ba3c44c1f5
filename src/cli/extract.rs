//! `laser extract`

use super::arguments::{self, Authorities, Tuning};
use super::{Exit, output};
use crate::Error;
use crate::export::{dot, mermaid, table};
use clap::{Args, ValueEnum};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Table,
    Json,
    Dot,
    Mermaid,
}

/// Print the state machines of a specification, with a verdict on each edge
#[derive(Args)]
pub struct Extract {
    /// An RFC number, a text file, or `example`
    spec: String,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Write to this file, which is replaced atomically
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only the machine with this name, or with these words in its name
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
    #[command(flatten)]
    authorities: Authorities,
    #[command(flatten)]
    tuning: Tuning,
}

impl Extract {
    pub fn run(self) -> Result<Exit, Error> {
        let specification = self.authorities.open(&self.spec)?;
        let mut judge = specification.judge();
        (judge.search.limits, judge.checker.settings) = (self.tuning.limits(judge.search.limits), self.tuning.settings(judge.checker.settings));
        let mut extraction = specification.extract_with(judge)?;
        if let Some(name) = &self.machine {
            extraction.machines = vec![arguments::machine(&extraction, Some(name))?.clone()];
        }
        let path = self.output.as_deref();
        match self.format {
            Format::Table => output::print(path, &table::render(&extraction)),
            Format::Json => output::json(path, &extraction),
            Format::Dot => output::print(path, &dot::render(&extraction)),
            Format::Mermaid => output::print(path, &mermaid::render(&extraction)),
        }?;
        Ok(Exit::Done)
    }
}
