//! Calls and their answers as files, in the formats of OpenAI's Batch API.

use super::call::Completion;
use super::request::{Dialect, Sampling};
use super::response::{self, Outcome};
use super::{Prompt, locked};
use crate::Error;
use async_openai::types::chat::CreateChatCompletionRequest;
use reqwest::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

#[derive(Serialize)]
struct Request {
    custom_id: String,
    method: &'static str,
    url: &'static str,
    body: CreateChatCompletionRequest,
}

#[derive(Deserialize)]
struct Line {
    custom_id: String,
    response: Option<Response>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Response {
    status_code: Option<u16>,
    body: Value,
}

/// The answers that have come in, and the calls that wait for one.
#[derive(Default)]
pub struct Batch {
    /// A completion, or why there is none.
    answers: BTreeMap<String, Result<Completion, String>>,
    used: Mutex<BTreeSet<String>>,
    waiting: Mutex<BTreeMap<String, Request>>,
}

fn outcome(response: Response) -> Result<Completion, String> {
    let status =
        response.status_code.and_then(|code| StatusCode::from_u16(code).ok()).unwrap_or(StatusCode::OK);
    match response::read(status, &Default::default(), &response.body.to_string()) {
        Outcome::Answered(completion) => Ok(completion),
        Outcome::Again { cause, .. }
        | Outcome::Refused(cause)
        | Outcome::Moderated(cause)
        | Outcome::Fatal(cause) => Err(cause),
    }
}

impl Batch {
    /// Takes in a file of answers. Errors call it `name`.
    pub fn add_answers(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let unusable = |problem: String| {
            Error::input(
                name,
                problem,
                "give the Batch API's output: JSON lines with \"custom_id\" and \"response\"",
            )
        };
        if text.trim().is_empty() {
            return Err(unusable("it is empty".into()));
        }
        for line in serde_json::Deserializer::from_str(text).into_iter::<Line>() {
            let Line { custom_id, response, error } = line.map_err(|error| unusable(error.to_string()))?;
            let answer = match (error, response) {
                (Some(error), _) => {
                    Err(error["message"].as_str().map_or_else(|| error.to_string(), Into::into))
                }
                (None, Some(response)) => outcome(response),
                (None, None) => return Err(unusable(format!("{custom_id} has no response and no error"))),
            };
            // A failure in one file does not undo an answer in another.
            if answer.is_ok() || !self.answers.contains_key(&custom_id) {
                self.answers.insert(custom_id, answer);
            }
        }
        Ok(())
    }

    /// The answer to a prompt, which is then no stray.
    pub(super) fn answer(&self, id: &str) -> Option<&Result<Completion, String>> {
        self.answers.get(id).inspect(|_| _ = locked(&self.used).insert(id.into()))
    }

    pub(super) fn queue(&self, id: String, prompt: &Prompt, sampling: &Sampling) {
        let body = Dialect::of_batch(sampling).request(&sampling.model, prompt, sampling.most_completion());
        let line = Request { custom_id: id.clone(), method: "POST", url: "/v1/chat/completions", body };
        locked(&self.waiting).insert(id, line);
    }

    pub fn waiting_count(&self) -> usize {
        locked(&self.waiting).len()
    }

    /// The calls that wait, as the Batch API takes them.
    pub fn waiting_lines(&self) -> serde_json::Result<String> {
        locked(&self.waiting).values().map(|line| Ok(serde_json::to_string(line)? + "\n")).collect()
    }

    /// How many answers are to prompts that nobody asked.
    pub fn stray_count(&self) -> usize {
        self.answers.len() - locked(&self.used).len()
    }
}
