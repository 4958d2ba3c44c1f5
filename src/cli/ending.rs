//! How work that may have called a model ends: its results or its waiting calls, and an account of what it used.

use super::models::Calling;
use super::work::Work;
use super::{Exit, output};
use crate::Error;
use crate::model::Usage;
use crate::model::batch::Batch;
use crate::model::run::Item;
use crate::rule::Edge;

/// What an answer that was refused, cut off or malformed does to a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unusable {
    /// A result is missing, so the command fails.
    Fails,
    /// A suite has scored it as wrong.
    IsScored,
}

/// Edges or claims as the results of a run.
pub fn items<'e>(edges: impl Iterator<Item = &'e Edge>) -> Vec<Item> {
    let item = |edge: &Edge| {
        let place = edge.occurrence.as_ref().map_or(String::new(), |at| format!(" at {at}"));
        Item::new(
            format!("{}{place}", edge.claim()),
            [("warranted", f64::from(u8::from(edge.is_warranted())))],
        )
    };
    edges.map(item).collect()
}

/// Whether there are no results yet, because the calls were only counted, or wait in a batch.
pub fn is_pending(calling: &Calling, batch: Option<&Batch>) -> bool {
    calling.dry_run || batch.is_some_and(|batch| batch.waiting_count() > 0)
}

/// Writes the batch, and says what is still to be asked. Returns whether anything is.
pub fn report_pending(calling: &Calling, batch: Option<&Batch>, usage: &Usage) -> Result<bool, Error> {
    if let Some(count) = batch.map(Batch::stray_count).filter(|&count| count > 0) {
        let next = "give the settings with which --batch-out was run";
        output::remark(
            "warning",
            &format!("{count} answers of the batch are to no call of this run; {next}"),
        );
    }
    if let Some((path, batch)) = calling.batch_out.as_deref().zip(batch) {
        let lines = batch.waiting_lines().map_err(std::io::Error::from).map_err(Error::io("write", path))?;
        output::print(Some(path), &lines)?;
        let next = if batch.waiting_count() == 0 {
            "nothing is left to ask"
        } else {
            "run this again with their answers as --batch-in"
        };
        output::remark(
            "batch",
            &format!("{} calls are in {}; {next}", batch.waiting_count(), path.display()),
        );
    }
    if calling.dry_run {
        let Usage { calls, prompt_tokens, completion_tokens, .. } = usage;
        let caveat = "Calls that depend on a model's answers, as later rounds do, are estimated or left out.";
        output::print(
            None,
            &format!(
                "{calls} calls, {prompt_tokens} prompt tokens, at most {completion_tokens} completion tokens\n{caveat}\n"
            ),
        )?;
    }
    Ok(is_pending(calling, batch))
}

/// Says what the calls used, and fails if any is missing from the results.
pub fn account(usage: &Usage, unusable: Unusable) -> Result<(), Error> {
    if usage.unrecorded > 0 {
        let count = usage.unrecorded;
        let note = format!(
            "the run holds no answer to {count} rankings that this search asks for; the symbolic order stood in"
        );
        output::remark("note", &note);
    }
    if usage.calls > 0 {
        output::remark("model", &usage.to_string());
    }
    let failure = |(call, cause): (&String, &String), more: String| Error::Model {
        call: call.clone(),
        cause: format!("{cause}; {more}"),
    };
    if let Some(first) = usage.failed.iter().next() {
        return Err(failure(
            first,
            format!("{} calls got no answer in all, and --resume asks those again", usage.failed.len()),
        ));
    }
    match usage.unusable.iter().next() {
        Some(first) if unusable == Unusable::Fails => {
            Err(failure(first, format!("{} answers were unusable in all", usage.unusable.len())))
        }
        Some((call, cause)) => {
            output::remark(
                "warning",
                &format!(
                    "{} answers were unusable, and count as wrong; in {call}, {cause}",
                    usage.unusable.len()
                ),
            );
            Ok(())
        }
        None => Ok(()),
    }
}

impl Work {
    pub fn usage(&self) -> Usage {
        self.session.as_ref().map(|session| session.usage().clone()).unwrap_or_default()
    }

    /// Records the results and prints them, unless calls are still to be made.
    pub fn finish(
        &self,
        calling: &Calling,
        unusable: Unusable,
        results: impl FnOnce() -> Vec<Item>,
        print: impl FnOnce() -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        if report_pending(calling, self.batch.as_deref(), &self.usage())? {
            return Ok(Exit::Done);
        }
        if let Some(run) = &self.run {
            run.log_results(&results())?;
        }
        let exit = print()?;
        account(&self.usage(), unusable).map(|()| exit)
    }
}
