//! A local stand-in for a model's endpoint.

use super::{Output, Sandbox};
use serde_json::{Value, json};
use std::process::Command;
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

pub const KEY: &str = "sk-secret/0123+456789";
pub const VERSION: &str = "mock-2026-01-01";
/// It is of the form that a reader is asked for, and of that for a ranking, in which it repeats and invents an ID.
pub const EMPTY: &str = r#"{"transitions": [], "order": ["a1", "a1", "z9"]}"#;

pub fn completion(content: &str) -> Value {
    json!({"model": VERSION, "choices": [{"message": {"content": content}, "finish_reason": "stop"}]})
}

pub fn ok(body: Value) -> ResponseTemplate {
    ResponseTemplate::new(200).set_body_json(body)
}

pub fn answer(content: &str) -> ResponseTemplate {
    ok(completion(content))
}

pub fn ended(reason: &str, content: &str) -> ResponseTemplate {
    ok(json!({"choices": [{"message": {"content": content}, "finish_reason": reason}]}))
}

pub fn refusal(status: u16, message: &str) -> ResponseTemplate {
    ResponseTemplate::new(status).set_body_json(json!({"error": {"message": message}}))
}

/// A server that gives some responses once each, and then finds nothing.
pub async fn server(first: Vec<ResponseTemplate>) -> MockServer {
    let server = MockServer::start().await;
    for response in first {
        Mock::given(any()).respond_with(response).up_to_n_times(1).mount(&server).await;
    }
    Mock::given(any()).respond_with(answer(EMPTY)).with_priority(9).mount(&server).await;
    server
}

/// A server whose response depends on the body of the request.
pub async fn responding(respond: impl Fn(&Value) -> ResponseTemplate + Send + Sync + 'static) -> MockServer {
    let server = MockServer::start().await;
    Mock::given(any())
        .respond_with(move |request: &Request| respond(&request.body_json().unwrap()))
        .mount(&server)
        .await;
    server
}

pub async fn requests(server: &MockServer) -> Vec<Value> {
    server.received_requests().await.unwrap().iter().map(|request| request.body_json().unwrap()).collect()
}

/// The passages that a request shows.
pub fn shown(request: &Value) -> &str {
    request["messages"][1]["content"].as_str().unwrap()
}

impl Sandbox {
    /// A command line whose arguments hold no spaces, with an endpoint in `.env`.
    pub fn calling(&self, url: &str, line: &str) -> Command {
        self.write(".env", format!("OPENAI_BASE_URL={url}\nOPENAI_API_KEY={KEY}\nLASER_MODEL=mock\n"));
        self.command(&line.split(' ').collect::<Vec<_>>())
    }

    pub fn ask(&self, server: &MockServer, line: &str) -> Output {
        Output::of(&mut self.calling(&server.uri(), line))
    }
}
