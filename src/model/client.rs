//! The client for an OpenAI-compatible endpoint: retries, and the dialects that servers speak.
//!
//! Requests are async-openai's, but they are sent with reqwest directly, because async-openai's own
//! transport does not hand over the `Retry-After` header.

use super::run::Ending;
use super::{Prompt, locked};
use crate::Error;
use crate::rule::Tokens;
use async_openai::config::{Config, OpenAIConfig};
use async_openai::types::chat::{
    ChatCompletionRequestSystemMessage, ChatCompletionRequestUserMessage, CreateChatCompletionRequest,
    ResponseFormat, ResponseFormatJsonSchema,
};
use backoff::backoff::Backoff;
use reqwest::StatusCode;
use serde_json::Value;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

/// A server that asks for a longer pause than this is not waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

/// It has no `Debug`, so that the key cannot be printed by accident.
pub struct Endpoint {
    pub base_url: String,
    pub key: Option<String>,
    pub model: String,
    pub timeout: Duration,
    pub retries: usize,
    pub max_completion: Tokens,
}

pub struct Completion {
    pub text: String,
    pub ending: Ending,
    pub prompt_tokens: Option<Tokens>,
    pub completion_tokens: Option<Tokens>,
}

pub enum Fault {
    /// Every other call would fail in the same way.
    Fatal(String),
    Failed(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Output {
    Schema,
    Object,
    Text,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LimitField {
    MaxTokens,
    MaxCompletionTokens,
}

/// What a server has turned out to accept. It only ever gives things up.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Dialect {
    output: Output,
    limit: LimitField,
    temperature: bool,
}

impl Dialect {
    /// The dialect to try after a server has refused a request in these words.
    fn after(self, complaint: &str) -> Option<Self> {
        let complaint = complaint.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
        if self.temperature && says(&["temperature"]) {
            Some(Self { temperature: false, ..self })
        } else if self.limit == LimitField::MaxTokens && says(&["max_tokens"]) {
            Some(Self { limit: LimitField::MaxCompletionTokens, ..self })
        } else if self.output != Output::Text
            && says(&[
                "response_format",
                "response format",
                "schema",
                "json_object",
                "json mode",
                "grammar",
                "structured",
            ])
        {
            Some(Self {
                output: if self.output == Output::Schema { Output::Object } else { Output::Text },
                ..self
            })
        } else {
            None
        }
    }
}

enum Attempt {
    Done(Result<Completion, Fault>),
    Again(String, Option<Duration>),
    Refused(String),
}

pub struct Client {
    endpoint: Endpoint,
    config: OpenAIConfig,
    http: reqwest::Client,
    runtime: tokio::runtime::Runtime,
    dialect: Mutex<Dialect>,
}

fn retry_after(response: &reqwest::Response) -> Option<Duration> {
    let value = response.headers().get("retry-after")?.to_str().ok()?.trim();
    let seconds = value.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok())
}

fn completion(body: &Value) -> Option<Completion> {
    let choice = body["choices"].get(0)?;
    let (message, count) =
        (&choice["message"], |field: &str| body["usage"][field].as_u64().map(|count| Tokens(count as usize)));
    let parts = || {
        message["content"].as_array().into_iter().flatten().filter_map(|part| part["text"].as_str()).collect()
    };
    let refusal = message["refusal"].as_str().filter(|refusal| !refusal.is_empty());
    let ending = match choice["finish_reason"].as_str() {
        _ if refusal.is_some() => Ending::Refused,
        Some("content_filter") => Ending::Refused,
        Some("length") => Ending::Truncated,
        _ => Ending::Finished,
    };
    let text = refusal.or(message["content"].as_str()).map_or_else(parts, str::to_owned);
    Some(Completion {
        text,
        ending,
        prompt_tokens: count("prompt_tokens"),
        completion_tokens: count("completion_tokens"),
    })
}

impl Client {
    pub fn new(endpoint: Endpoint) -> Result<Self, Error> {
        let key = endpoint.key.clone().unwrap_or_default();
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::Usage(
                "OPENAI_API_KEY holds a space or a character that no key has; copy it again".into(),
            ));
        }
        if !reqwest::Url::parse(&endpoint.base_url).is_ok_and(|url| url.scheme().starts_with("http")) {
            return Err(Error::Usage(
                "OPENAI_BASE_URL is no URL; write it as http://localhost:8080/v1".into(),
            ));
        }
        let config =
            OpenAIConfig::new().with_api_base(endpoint.base_url.trim_end_matches('/')).with_api_key(key);
        let unusable =
            |error: &dyn std::fmt::Display| Error::Usage(format!("cannot set up the HTTP client: {error}"));
        let http =
            reqwest::Client::builder().timeout(endpoint.timeout).build().map_err(|error| unusable(&error))?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .map_err(|error| unusable(&error))?;
        let dialect =
            Mutex::new(Dialect { output: Output::Schema, limit: LimitField::MaxTokens, temperature: true });
        Ok(Self { endpoint, config, http, runtime, dialect })
    }

    pub fn max_completion(&self) -> Tokens {
        self.endpoint.max_completion
    }

    /// Servers echo keys in their errors.
    fn redacted(&self, text: &str) -> String {
        self.endpoint
            .key
            .iter()
            .filter(|key| key.len() >= 8)
            .fold(text.to_owned(), |text, key| text.replace(key, "[key]"))
    }

    #[allow(deprecated)] // Many compatible servers know only `max_tokens`.
    fn request(&self, prompt: &Prompt, dialect: Dialect) -> CreateChatCompletionRequest {
        let limit =
            |field: LimitField| (dialect.limit == field).then_some(self.endpoint.max_completion.0 as u32);
        let json_schema = ResponseFormatJsonSchema {
            description: None,
            name: "answer".into(),
            schema: prompt.schema.clone(),
            strict: Some(true),
        };
        CreateChatCompletionRequest {
            model: self.endpoint.model.clone(),
            messages: vec![
                ChatCompletionRequestSystemMessage::from(prompt.system).into(),
                ChatCompletionRequestUserMessage::from(prompt.user.as_str()).into(),
            ],
            max_tokens: limit(LimitField::MaxTokens),
            max_completion_tokens: limit(LimitField::MaxCompletionTokens),
            temperature: dialect.temperature.then_some(0.0),
            response_format: match dialect.output {
                Output::Schema => Some(ResponseFormat::JsonSchema { json_schema }),
                Output::Object => Some(ResponseFormat::JsonObject),
                Output::Text => None,
            },
            ..Default::default()
        }
    }

    async fn attempt(&self, prompt: &Prompt, dialect: Dialect) -> Result<Attempt, reqwest::Error> {
        let mut headers = self.config.headers();
        if self.endpoint.key.is_none() {
            headers.remove("authorization");
        }
        let response = self
            .http
            .post(self.config.url("/chat/completions"))
            .headers(headers)
            .json(&self.request(prompt, dialect))
            .send()
            .await?;
        let (status, pause) = (response.status(), retry_after(&response));
        let text = self.redacted(&response.text().await?);
        let body: Value = serde_json::from_str(&text).unwrap_or_default();
        let said = body["error"]["message"].as_str().or(body["error"].as_str()).unwrap_or(&text);
        let cause = format!("{status}: {}", said.chars().take(300).collect::<String>());
        let fatal = |next: &str| Attempt::Done(Err(Fault::Fatal(format!("{cause}; {next}"))));
        Ok(match status {
            // Part of the key may be quoted here, so the server's words are left out.
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
                Attempt::Done(Err(Fault::Fatal(format!("{status}; check OPENAI_API_KEY"))))
            }
            _ if !status.is_success()
                && (status == StatusCode::PAYMENT_REQUIRED || text.contains("insufficient_quota")) =>
            {
                fatal("the quota is used up; add credit, then pass --resume")
            }
            StatusCode::NOT_FOUND => fatal("check OPENAI_BASE_URL and LASER_MODEL"),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT => Attempt::Again(cause, pause),
            _ if status.is_server_error() && dialect.after(&text).is_none() => Attempt::Again(cause, pause),
            _ if status.is_success() => completion(&body).map_or_else(
                || Attempt::Again(format!("no completion in {cause}"), None),
                |done| Attempt::Done(Ok(done)),
            ),
            _ => Attempt::Refused(format!("{cause} {}", body["error"]["param"].as_str().unwrap_or(""))),
        })
    }

    async fn with_retries(&self, prompt: &Prompt) -> Result<Completion, Fault> {
        let mut pauses = backoff::ExponentialBackoffBuilder::new()
            .with_initial_interval(Duration::from_millis(250))
            .with_multiplier(2.0)
            .with_max_elapsed_time(None)
            .build();
        let mut retries = 0;
        loop {
            let dialect = *locked(&self.dialect);
            let attempt = self.attempt(prompt, dialect).await;
            let unreachable = attempt.as_ref().is_err_and(reqwest::Error::is_connect);
            let (cause, asked) = match attempt {
                Ok(Attempt::Done(result)) => return result,
                Ok(Attempt::Again(cause, pause)) => (cause, pause),
                Ok(Attempt::Refused(complaint)) => {
                    let next = dialect
                        .after(&complaint)
                        .ok_or_else(|| Fault::Failed(complaint.trim_end().into()))?;
                    let mut known = locked(&self.dialect);
                    *known = Dialect {
                        output: known.output.max(next.output),
                        limit: known.limit.max(next.limit),
                        temperature: known.temperature && next.temperature,
                    };
                    continue;
                }
                Err(error) if error.is_timeout() => ("no answer in time; raise --timeout".into(), None),
                Err(_) if unreachable => {
                    ("cannot connect; check OPENAI_BASE_URL, and that the server is running".into(), None)
                }
                Err(_) => ("the connection was dropped".into(), None),
            };
            if retries == self.endpoint.retries || asked > Some(LONGEST_PAUSE) {
                let cause = format!("{cause} (after {retries} retries)");
                return Err(if unreachable { Fault::Fatal(cause) } else { Fault::Failed(cause) });
            }
            retries += 1;
            tokio::time::sleep(pauses.next_backoff().max(asked).unwrap_or_default()).await;
        }
    }

    /// Blocks its thread. Concurrency is the number of threads that call it.
    pub fn complete(&self, prompt: &Prompt) -> Result<Completion, Fault> {
        self.runtime.block_on(self.with_retries(prompt))
    }
}
