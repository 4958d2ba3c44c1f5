//! Calls to a language model: the client, token accounting, the run log, and replay.

mod client;
mod meter;
mod reply;
pub mod run;

pub use client::Endpoint;

use crate::Error;
use crate::rule::{Tokens, count_tokens, sha256};
use client::{Client, Fault};
use meter::Meter;
use run::{Call, Run};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// One question to a model.
pub struct Prompt {
    /// What it is for, to name it in logs and errors.
    pub name: String,
    /// The versioned template, such as `read.v1`.
    pub template: &'static str,
    pub system: &'static str,
    pub user: String,
    pub schema: serde_json::Value,
}

pub fn prompt_hash(system: &str, user: &str) -> String {
    sha256(format!("{system}\0{user}").as_bytes())
}

impl Prompt {
    fn tokens(&self) -> Tokens {
        Tokens(count_tokens(self.system).0 + count_tokens(&self.user).0)
    }
}

/// What came of a call. A fault that would fail every other call too is an [`Error`] instead.
#[derive(Clone)]
pub enum Reply {
    Json(serde_json::Value),
    /// No usable answer. This is not an abstention.
    Failed(String),
    /// A dry run asks nobody.
    NotAsked,
}

/// What a run has used. It is the same whether the calls were made, resumed or replayed.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Usage {
    pub calls: usize,
    pub prompt_tokens: usize,
    pub completion_tokens: usize,
    /// Each failed call, with its cause.
    pub failed: BTreeMap<String, String>,
    pub invented_ids: usize,
    pub repeated_ids: usize,
    pub missing_ids: usize,
    /// Rankings that a replay with other settings needed, and the run does not hold.
    pub unrecorded: usize,
}

enum Backend {
    Live(Box<Client>, Meter),
    Replay,
    Dry(Tokens),
}

pub struct Session {
    backend: Backend,
    run: Option<Arc<Run>>,
    /// One slot for each prompt, so that two threads never pay for the same one.
    asked: Mutex<BTreeMap<String, Arc<Mutex<Option<Reply>>>>>,
    usage: Mutex<Usage>,
}

/// A panic elsewhere does not make counts and caches unusable.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    fn new(backend: Backend, run: Option<Arc<Run>>) -> Self {
        Self { backend, run, asked: Mutex::default(), usage: Mutex::default() }
    }

    /// Calls an endpoint for what the run does not hold yet. `cap` counts what it does hold too.
    pub fn live(endpoint: Endpoint, run: Arc<Run>, cap: Option<Tokens>) -> Result<Self, Error> {
        Ok(Self::new(
            Backend::Live(Box::new(Client::new(endpoint)?), Meter::new(cap, run.spent())),
            Some(run),
        ))
    }

    pub fn replay(run: Arc<Run>) -> Self {
        Self::new(Backend::Replay, Some(run))
    }

    /// Counts calls, each at its most completion tokens, and makes none.
    pub fn dry(max_completion: Tokens) -> Self {
        Self::new(Backend::Dry(max_completion), None)
    }

    pub fn usage(&self) -> MutexGuard<'_, Usage> {
        locked(&self.usage)
    }

    pub fn ask(&self, prompt: &Prompt) -> Result<Reply, Error> {
        let hash = prompt_hash(prompt.system, &prompt.user);
        let slot = locked(&self.asked).entry(hash.clone()).or_default().clone();
        let mut slot = locked(&slot);
        if let Some(reply) = &*slot {
            return Ok(reply.clone());
        }
        let (reply, tokens) = match (self.run.as_ref().and_then(|run| run.call(&hash)), &self.backend) {
            (Some(call), _) => (reply::read(call), [call.prompt_tokens, call.completion_tokens]),
            (None, Backend::Dry(most)) => (Reply::NotAsked, [prompt.tokens(), *most]),
            (None, Backend::Replay) => {
                let cause = format!(
                    "the run holds no completion for its prompt {}; replay with the recorded settings, or resume the run",
                    &hash[..12]
                );
                return Err(Error::Model { call: prompt.name.clone(), cause });
            }
            (None, Backend::Live(client, meter)) => match self.call(client, meter, prompt, hash)? {
                Ok(call) => (reply::read(&call), [call.prompt_tokens, call.completion_tokens]),
                Err(cause) => (Reply::Failed(cause), [Tokens(0); 2]),
            },
        };
        let mut usage = self.usage();
        (usage.calls, usage.prompt_tokens, usage.completion_tokens) =
            (usage.calls + 1, usage.prompt_tokens + tokens[0].0, usage.completion_tokens + tokens[1].0);
        if let Reply::Failed(cause) = &reply {
            usage.failed.insert(prompt.name.clone(), cause.clone());
        }
        Ok(slot.insert(reply).clone())
    }

    fn is_replay(&self) -> bool {
        matches!(self.backend, Backend::Replay)
    }

    /// The calls of a run in format 1. Their prompts say which passages and chunks that release chose.
    pub(crate) fn earlier_calls(&self) -> Option<Vec<&Call>> {
        self.run.as_ref().filter(|run| run.is_of_first_format()).map(|run| run.calls())
    }

    /// Whether other settings, or another release, have led a replay to a prompt that was never asked.
    pub fn is_off_record(&self, prompt: &Prompt) -> bool {
        self.run.as_ref().is_some_and(|run| {
            (run.retuned || run.is_of_first_format() && self.is_replay())
                && run.call(&prompt_hash(prompt.system, &prompt.user)).is_none()
        })
    }

    /// Tells the run that a reply was JSON, but not of the shape that was asked for.
    pub fn reject(&self, prompt: &Prompt) -> String {
        let cause = String::from("the answer is not of the form that was asked for");
        self.usage().failed.insert(prompt.name.clone(), cause.clone());
        cause
    }

    fn call(
        &self,
        client: &Client,
        meter: &Meter,
        prompt: &Prompt,
        hash: String,
    ) -> Result<Result<Call, String>, Error> {
        let fatal = |cause: String| Error::Model { call: prompt.name.clone(), cause };
        let reservation = meter.reserve(prompt.tokens(), client.max_completion()).map_err(fatal)?;
        let completion = match client.complete(prompt) {
            Ok(completion) => completion,
            Err(Fault::Fatal(cause)) => return Err(fatal(cause)),
            Err(Fault::Failed(cause)) => return Ok(Err(cause)),
        };
        let call = Call {
            call: prompt.name.clone(),
            template: prompt.template.into(),
            prompt_sha256: hash,
            completion_sha256: run::completion_hash(&completion.text, completion.ending),
            system: prompt.system.into(),
            user: prompt.user.clone(),
            prompt_tokens: completion.prompt_tokens.unwrap_or_else(|| prompt.tokens()),
            completion_tokens: completion.completion_tokens.unwrap_or_else(|| count_tokens(&completion.text)),
            completion: completion.text,
            ending: completion.ending,
        };
        reservation.settle(Tokens(call.prompt_tokens.0.saturating_add(call.completion_tokens.0)));
        self.run.iter().try_for_each(|run| run.log_call(&call))?;
        Ok(Ok(call))
    }
}
