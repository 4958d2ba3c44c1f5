//! One attempt at an OpenAI-compatible endpoint.
//!
//! Requests are async-openai's, but they are sent with reqwest directly, because async-openai's own
//! transport does not hand over the headers that say how long to wait.

use super::pace::Setback;
use super::response::{self, Outcome};
use super::secret;
use crate::Error;
use async_openai::types::chat::CreateChatCompletionRequest;
use reqwest::Url;
use std::time::Duration;

/// The words by which rustls's errors are known. reqwest hands them over only as the cause of a cause.
const TLS_WORDS: [&str; 6] =
    ["certificate", "tls", "handshake", "corrupt message", "fatal alert", "peer is incompatible"];

/// It has no `Debug`, so that the key cannot be printed by accident.
pub struct Endpoint {
    pub base_url: String,
    pub key: Option<String>,
    pub timeout: Duration,
    pub retries: Option<usize>,
}

pub struct Client {
    url: Url,
    key: Option<String>,
    http: reqwest::Client,
    runtime: tokio::runtime::Runtime,
}

/// The address of the chat API. The base's query, such as Azure's `api-version`, stays at the end.
fn chat_url(base: &str) -> Option<Url> {
    let mut url = Url::parse(base).ok().filter(|url| url.scheme().starts_with("http"))?;
    url.path_segments_mut().ok()?.pop_if_empty().extend(["chat", "completions"]);
    Some(url)
}

fn transport_fault(error: &reqwest::Error) -> Outcome {
    let causes = std::iter::successors(std::error::Error::source(error), |cause| cause.source());
    let is_tls = |cause: &String| TLS_WORDS.iter().any(|word| cause.to_lowercase().contains(word));
    let (setback, cause) = match causes.map(ToString::to_string).filter(is_tls).last() {
        Some(cause) if error.is_connect() && !error.is_timeout() => {
            return Outcome::Fatal(format!(
                "TLS failed ({cause}); check that the server speaks https, and name a private authority in SSL_CERT_FILE"
            ));
        }
        _ if error.is_connect() => {
            (Setback::Unreachable, "cannot connect; check OPENAI_BASE_URL, and that the server is running")
        }
        _ if error.is_timeout() => (Setback::TimedOut, "no answer in time; raise --timeout"),
        _ => (Setback::Dropped, "the connection was dropped"),
    };
    Outcome::Again { setback, cause: cause.into(), wait: None }
}

impl Client {
    pub fn new(endpoint: &Endpoint) -> Result<Self, Error> {
        if endpoint.key.as_ref().is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err(Error::Usage(
                "OPENAI_API_KEY holds a space or a character that no key has; copy it again".into(),
            ));
        }
        let url = chat_url(&endpoint.base_url).ok_or_else(|| {
            Error::Usage("OPENAI_BASE_URL is no URL; write it as http://localhost:8080/v1".into())
        })?;
        let unusable =
            |error: &dyn std::fmt::Display| Error::Usage(format!("cannot set up the HTTP client: {error}"));
        let http =
            reqwest::Client::builder().timeout(endpoint.timeout).build().map_err(|error| unusable(&error))?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .map_err(|error| unusable(&error))?;
        Ok(Self { url, key: endpoint.key.clone(), http, runtime })
    }

    async fn post(&self, body: &CreateChatCompletionRequest) -> Result<Outcome, reqwest::Error> {
        let mut request = self.http.post(self.url.clone()).json(body);
        if let Some(key) = &self.key {
            request = request.bearer_auth(key);
        }
        let response = request.send().await?;
        let (status, headers) = (response.status(), response.headers().clone());
        Ok(response::read(status, &headers, &secret::hidden(&response.text().await?, self.key.as_deref())))
    }

    /// Blocks its thread. Concurrency is the number of threads that call it.
    pub fn attempt(&self, body: &CreateChatCompletionRequest) -> Outcome {
        self.runtime.block_on(self.post(body)).unwrap_or_else(|error| transport_fault(&error))
    }
}
