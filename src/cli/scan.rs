//! `laser scan`

use super::arguments::{Authorities, NO_REGISTRY};
use super::{Exit, output};
use crate::pipeline::Purpose;
use crate::source::{Registry, rfc_number};
use crate::{ErrataSource, Error, Extraction, Options, Specification};
use clap::Args;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// How many results are held in memory, so that they can be written in order.
const BATCH: usize = 512;

/// Extract every specification in a directory, one JSON line each
#[derive(Args)]
#[command(after_help = "Examples:\n  laser scan rfcs -o machines.jsonl\n  laser scan rfcs -o machines.jsonl --html reports")]
pub struct Scan {
    /// A directory of .txt and .txt.gz files
    dir: PathBuf,
    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Write to this file, which is replaced atomically
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    authorities: Authorities,
}

/// What became of one file.
struct Scanned {
    line: String,
    failure: Option<String>,
    machines: usize,
    warranted: usize,
}

fn specifications(dir: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = std::fs::read_dir(dir).and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(Error::io("list", dir))?;
    let stem = |name: &str| name.strip_suffix(".gz").unwrap_or(name).strip_suffix(".txt").map(str::to_owned);
    let mut named: Vec<_> = entries.iter().filter_map(|entry| stem(&entry.file_name().to_string_lossy()).map(|stem| (rfc_number(&stem), stem, entry.path()))).collect();
    named.sort();
    named.dedup_by(|later, earlier| later.1 == earlier.1);
    if named.is_empty() {
        return Err(Error::input(dir.display(), "it holds no .txt or .txt.gz file", "give a directory of RFCs; scripts/mirror-rfcs makes one"));
    }
    Ok(named.into_iter().map(|(.., path)| path).collect())
}

impl Scan {
    fn extract(&self, path: &Path, registry: Option<&Registry>, options: &Options) -> Result<Extraction, Error> {
        Specification::of(options.sources.file(path)?, registry, options, Purpose::Machines)?.extract()
    }

    fn scan(&self, path: &Path, registry: Option<&Registry>, options: &Options) -> Scanned {
        let attempt = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.extract(path, registry, options).map_err(|error| error.to_string())));
        let outcome = attempt.unwrap_or_else(|_| Err(format!("{}: laser failed on this file; please report it", path.display())));
        match outcome.and_then(|extraction| Ok((serde_json::to_string(&extraction).map_err(|error| error.to_string())?, extraction))) {
            Ok((line, Extraction { machines, .. })) => Scanned { line, failure: None, machines: machines.len(), warranted: machines.iter().flat_map(|machine| machine.warranted()).count() },
            Err(error) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let line = serde_json::json!({"document": name.trim_end_matches(".gz").trim_end_matches(".txt"), "source": path.to_string_lossy(), "error": error, "machines": []});
                Scanned { line: line.to_string(), failure: Some(error), machines: 0, warranted: 0 }
            }
        }
    }

    pub fn run(self) -> Result<Exit, Error> {
        let (paths, options) = (specifications(&self.dir)?, self.authorities.options());
        let registry = options.registry()?;
        if registry.is_none() && options.errata != ErrataSource::Ignored {
            output::remark("warning", NO_REGISTRY);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from)).build().map_err(|error| Error::Usage(format!("cannot start threads: {error}; lower --jobs")))?;
        let bar = ProgressBar::new(paths.len() as u64);
        let (mut failed, mut machines, mut warranted) = (0, 0, 0);
        output::stream(self.output.as_deref(), |out| {
            for batch in paths.chunks(BATCH) {
                let scan = |path: &PathBuf| (self.scan(path, registry.as_ref(), &options), bar.inc(1)).0;
                for scanned in pool.install(|| batch.par_iter().with_max_len(1).map(scan).collect::<Vec<_>>()) {
                    scanned.failure.iter().for_each(|failure| bar.suspend(|| output::remark("warning", failure)));
                    (failed, machines, warranted) = (failed + usize::from(scanned.failure.is_some()), machines + scanned.machines, warranted + scanned.warranted);
                    writeln!(out, "{}", scanned.line)?;
                }
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        output::remark("done", &format!("{} files, {failed} unreadable; {machines} machines, {warranted} warranted edges", bar.position()));
        Ok(Exit::Done)
    }
}
