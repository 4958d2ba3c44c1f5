//! Gets one call answered by an endpoint: retries, the cap on tokens, and the stop when nothing works.

use super::call::{Call, Circumstances, Completion, Ending, Loss};
use super::client::{Client, Endpoint};
use super::meter::Meter;
use super::pace::{Gate, Retries, Setback};
use super::request::{Dialect, Sampling};
use super::response::Outcome;
use super::run::Run;
use super::{Prompt, locked};
use crate::Error;
use crate::rule::{Tokens, sha256};
use std::sync::{Arc, Mutex, Once};

/// When so many calls have failed alike, and none has been answered, the rest would fail too.
const ALIKE_FAILURES: usize = 3;
/// No tokenizer makes so many times fewer tokens than `cl100k_base`.
const DROPPED_PROMPT_RATIO: usize = 2;

/// How the first calls have gone.
enum Opening {
    Failing {
        causes: Vec<String>,
    },
    /// A call was answered, or failed in a way of its own.
    Passed,
    Stopped {
        cause: String,
    },
}

/// A cause without the counts and IDs that differ from call to call.
fn kind(cause: &str) -> Vec<&str> {
    let mut words = cause.split_whitespace();
    words.next().into_iter().chain(words.filter(|word| !word.contains(char::is_numeric))).collect()
}

impl Opening {
    fn note_failure(&mut self, cause: &str) {
        let Self::Failing { causes } = self else { return };
        causes.push(cause.into());
        if kind(&causes[0]) != kind(cause) {
            *self = Self::Passed;
        } else if causes.len() == ALIKE_FAILURES {
            let next = "so the run stops; mend the key, the credit or the settings, then pass --resume";
            *self = Self::Stopped {
                cause: format!("{cause}; the first {ALIKE_FAILURES} calls all failed so, {next}"),
            };
        }
    }
}

pub enum Fault {
    /// The run cannot go on.
    Fatal(Error),
    /// This call got no answer.
    Failed(String),
}

pub struct Live {
    client: Client,
    /// What a call records of the endpoint's address.
    address_hash: String,
    sampling: Sampling,
    retries: Option<usize>,
    run: Arc<Run>,
    meter: Meter,
    gate: Gate,
    dialect: Mutex<Dialect>,
    opening: Mutex<Opening>,
    short_prompt_warning: Once,
}

fn fatal(prompt: &Prompt, cause: String) -> Fault {
    Fault::Fatal(Error::Model { call: prompt.name.clone(), cause })
}

impl Live {
    /// `cap` counts what the run has spent already, too.
    pub fn new(
        endpoint: &Endpoint,
        sampling: Sampling,
        run: Arc<Run>,
        cap: Option<Tokens>,
    ) -> Result<Self, Error> {
        let address_hash = sha256(endpoint.base_url.trim_end_matches('/').as_bytes())[..12].to_owned();
        let is_foreign =
            |call: &&Call| call.circumstances.endpoint.as_ref().is_some_and(|hash| *hash != address_hash);
        if let count @ 1.. = run.calls().iter().filter(is_foreign).count() {
            tracing::warn!(
                "{count} answers in {} came from another address than this endpoint's, and are kept; if that served another model, record in another directory",
                run.directory.display()
            );
        }
        Ok(Self {
            client: Client::new(endpoint)?,
            address_hash,
            retries: endpoint.retries,
            meter: Meter::new(cap, run.spent()),
            gate: Gate::default(),
            dialect: Mutex::new(Dialect::first(&sampling)),
            opening: Mutex::new(Opening::Failing { causes: Vec::new() }),
            short_prompt_warning: Once::new(),
            sampling,
            run,
        })
    }

    fn check_not_stopped(&self, prompt: &Prompt) -> Result<(), Fault> {
        match &*locked(&self.opening) {
            Opening::Stopped { cause } => Err(fatal(prompt, cause.clone())),
            _ => Ok(()),
        }
    }

    fn log_loss(&self, prompt: &Prompt, cause: &str, tokens: Tokens) -> Result<(), Fault> {
        self.run
            .log_loss(&Loss { call: prompt.name.clone(), cause: cause.into(), tokens })
            .map_err(Fault::Fatal)
    }

    fn warn_if_shortened(&self, sent: Tokens, completion: &Completion) {
        let counted = completion.prompt_tokens.filter(|counted| counted.0 > 0);
        if let Some(counted) = counted.filter(|counted| counted.0 < sent.0 / DROPPED_PROMPT_RATIO) {
            self.short_prompt_warning.call_once(|| {
                tracing::warn!(
                    "the server counts {} prompt tokens where about {} were sent, so it may cut prompts short; raise its context length",
                    counted.0,
                    sent.0
                );
            });
        }
    }

    /// Sends a prompt once, within the cap, and settles what that cost.
    fn attempt(&self, prompt: &Prompt, dialect: Dialect) -> Result<Outcome, Fault> {
        let sent = prompt.tokens();
        let limits = self.sampling.least_completion()..=dialect.limit;
        let reservation = self.meter.reserve(sent, limits).map_err(|cause| fatal(prompt, cause))?;
        let limit = reservation.completion;
        self.gate.wait();
        self.check_not_stopped(prompt)?;
        let mut outcome = self.client.attempt(&dialect.request(&self.sampling.model, prompt, limit));
        match &mut outcome {
            Outcome::Answered(completion) => {
                self.warn_if_shortened(sent, completion);
                completion.max_completion = Some(self.sampling.most_completion());
                completion.circumstances = Circumstances {
                    endpoint: Some(self.address_hash.clone()),
                    omitted: dialect.omitted(&self.sampling),
                };
                let cost = Call::new(prompt, completion.clone()).cost();
                reservation.settle(cost);
                // What the cap has cut off is no fault of the model's, and must not be scored as its answer.
                if completion.ending == Ending::Truncated && limit < dialect.limit {
                    let cause = format!(
                        "the cap left its answer only {} tokens; raise --max-tokens and pass --resume",
                        limit.0
                    );
                    self.log_loss(prompt, &cause, cost)?;
                    return Err(fatal(prompt, cause));
                }
            }
            // The host may have gone on to the limit, and bills that.
            Outcome::Again { setback: Setback::TimedOut, cause, .. } => {
                let cost = Tokens(sent.0 + limit.0);
                reservation.settle(cost);
                self.log_loss(prompt, cause, cost)?;
            }
            _ => {}
        }
        Ok(outcome)
    }

    /// Whether a complaint names something that the next request can do without.
    fn adapts(&self, dialect: Dialect, complaint: &str) -> bool {
        let next = dialect.after(complaint, &self.sampling);
        next.inspect(|&next| locked(&self.dialect).narrow(next, &self.sampling)).is_some()
    }

    fn give_up(&self, prompt: &Prompt, cause: String) -> Result<Completion, Fault> {
        self.log_loss(prompt, &cause, Tokens(0))?;
        if !self.run.has_lost_only(&prompt.name) {
            locked(&self.opening).note_failure(&cause);
        }
        self.check_not_stopped(prompt)?;
        Err(Fault::Failed(cause))
    }

    fn note_answer(&self, completion: &Completion) {
        let mut opening = locked(&self.opening);
        if completion.ending == Ending::Truncated && completion.text.trim().is_empty() {
            opening.note_failure("the completion limit ran out before any answer; raise --max-completion");
        } else {
            *opening = Opening::Passed;
        }
    }

    pub fn complete(&self, prompt: &Prompt) -> Result<Completion, Fault> {
        let mut retries = Retries::new(self.retries);
        loop {
            let dialect = *locked(&self.dialect);
            let (setback, cause, wait) = match self.attempt(prompt, dialect)? {
                Outcome::Answered(completion) => {
                    self.note_answer(&completion);
                    return Ok(completion);
                }
                Outcome::Fatal(cause) => return Err(fatal(prompt, cause)),
                Outcome::Moderated(cause) => {
                    return self.log_loss(prompt, &cause, Tokens(0)).and(Err(Fault::Failed(cause)));
                }
                Outcome::Refused(cause) | Outcome::Again { setback: Setback::ServerError, cause, .. }
                    if self.adapts(dialect, &cause) =>
                {
                    continue;
                }
                Outcome::Refused(cause) => return self.give_up(prompt, cause),
                Outcome::Again { setback, cause, wait } => (setback, cause, wait),
            };
            let Some(pause) = retries.next(setback, wait) else {
                let cause = format!("{cause} (after {} retries)", retries.made);
                return if setback == Setback::Unreachable {
                    Err(fatal(prompt, cause))
                } else {
                    self.give_up(prompt, cause)
                };
            };
            wait.into_iter().for_each(|wait| self.gate.close_for(wait));
            std::thread::sleep(pause);
        }
    }
}
