//! `laser log`

use super::{Exit, output};
use crate::eval::behavior::log_view::{self, Entry};
use crate::model::run::Run;
use crate::{Error, Sources};
use clap::{Args, ValueEnum};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  laser eval behavior --route centred --run runs/centred
  laser log runs/centred
  laser log runs/centred TCP:88332
  laser log runs/centred --format html -o log.html";

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Html,
}

/// Show what each family of a run was shown, proposed and expected, with each verdict and its reason
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Log {
    /// A directory that `eval behavior --run` or `experiment` wrote
    run: PathBuf,
    /// Show this family alone, and in full
    family: Option<String>,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Write to this file, which is replaced atomically
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Log {
    pub fn run(self) -> Result<Exit, Error> {
        let entries =
            log_view::entries(&Run::open(&self.run)?, self.family.as_deref(), &Sources::from_env())?;
        let (path, title) =
            (self.output.as_deref(), self.run.file_name().unwrap_or_default().to_string_lossy());
        match self.format {
            Format::Json => output::json(path, &serde_json::json!({"families": entries})),
            Format::Html => output::print(path, &log_view::page(&title, &entries)),
            Format::Table if self.family.is_none() => output::print(path, &log_view::overview(&entries)),
            Format::Table => {
                output::print(path, &entries.iter().map(Entry::text).collect::<Vec<_>>().join("\n"))
            }
        }?;
        Ok(Exit::Done)
    }
}
