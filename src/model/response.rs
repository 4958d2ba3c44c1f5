//! What a server's response means: an answer, a reason to wait, or a fault of this call or of all.

use super::call::{Completion, Ending};
use super::model_name;
use super::pace::Setback;
use crate::rule::Tokens;
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde_json::Value;
use std::time::{Duration, SystemTime};

/// With one of these, the server broke off. What it sent is no answer of the model's.
const BROKEN_OFF: [&str; 3] = ["error", "network_error", "insufficient_system_resource"];
/// In a body, the time to wait follows one of these.
const BEFORE_WAIT: [&str; 5] = ["try again in", "retry in", "retry after", "retry_after", "retrydelay"];
const CAUSE_CHARACTERS: usize = 300;

pub enum Outcome {
    Answered(Completion),
    Again {
        setback: Setback,
        cause: String,
        wait: Option<Duration>,
    },
    /// The request is at fault, and may pass in another dialect.
    Refused(String),
    /// The host will not pass this one prompt on.
    Moderated(String),
    /// Every other call would fail in the same way.
    Fatal(String),
}

fn seconds(number: &str, unit: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok()
}

fn wait_in_headers(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    header("retry-after-ms").and_then(|value| seconds(value, 0.001)).or_else(|| {
        let value = header("retry-after")?;
        let date = || httpdate::parse_http_date(value.trim()).ok()?.duration_since(SystemTime::now()).ok();
        seconds(value, 1.0).or_else(date)
    })
}

/// The time at the start of some words, such as "1m30.5s", "250ms" or "20 seconds".
fn duration_at(mut words: &str) -> Option<Duration> {
    let mut total: Option<Duration> = None;
    while words.starts_with(|c: char| c.is_ascii_digit()) {
        let after_number = words.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number = words[..words.len() - after_number.len()].trim_end_matches('.');
        let unit = match after_number.trim_start() {
            unit if unit.starts_with("ms") || unit.starts_with("milli") => 0.001,
            unit if unit.starts_with('m') => 60.0,
            unit if unit.starts_with('h') => 3600.0,
            _ => 1.0,
        };
        total = Some(total.unwrap_or_default().saturating_add(seconds(number, unit)?));
        words = after_number.trim_start_matches(char::is_alphabetic);
    }
    total
}

fn wait_in_body(text: &str) -> Option<Duration> {
    let text = text.to_lowercase();
    let after = BEFORE_WAIT.iter().filter_map(|words| text.split_once(words));
    after.filter_map(|(_, rest)| duration_at(rest.trim_start_matches([' ', '"', '\\', ':']))).max()
}

/// The error of a body. A router may report it inside a choice, and Gemini wraps its body in a list.
fn error_in(body: &Value) -> Option<&Value> {
    [&body["error"], &body["choices"][0]["error"], &body[0]["error"]]
        .into_iter()
        .find(|error| !error.is_null())
}

/// The server's own words, with those of the provider behind it.
fn complaint(body: &Value, text: &str) -> String {
    let error = error_in(body).unwrap_or(body);
    let raw = match &error["metadata"]["raw"] {
        Value::Null => None,
        Value::String(raw) => Some(complaint(&serde_json::from_str(raw).unwrap_or_default(), raw)),
        raw => Some(complaint(raw, &raw.to_string())),
    };
    let said = error["message"].as_str().or(error.as_str()).unwrap_or(text);
    let parts = [Some(said), raw.as_deref(), error["param"].as_str()].into_iter().flatten();
    parts.map(|part| part.chars().take(CAUSE_CHARACTERS).collect::<String>()).collect::<Vec<_>>().join(": ")
}

fn completion(body: &Value) -> Result<Completion, String> {
    let choice = &body["choices"][0];
    let (message, reason) = (&choice["message"], choice["finish_reason"].as_str().unwrap_or_default());
    if BROKEN_OFF.contains(&reason) {
        return Err(format!("the server broke off ({reason})"));
    }
    if !message.is_object() && reason.is_empty() {
        return Err("it holds no completion".into());
    }
    let refusal = message["refusal"].as_str().filter(|refusal| !refusal.is_empty());
    let ending = match reason {
        _ if refusal.is_some() => Ending::Refused,
        "content_filter" | "refusal" => Ending::Refused,
        "length" => Ending::Truncated,
        _ => Ending::Finished,
    };
    let parts = message["content"].as_array().into_iter().flatten().filter_map(|part| part["text"].as_str());
    let count = |field: &str| body["usage"][field].as_u64().map(|count| Tokens(count as usize));
    // Some hosts count a model's reasoning only in the total.
    let beyond_prompt = count("total_tokens")
        .zip(count("prompt_tokens"))
        .map(|(all, prompt)| Tokens(all.0.saturating_sub(prompt.0)));
    Ok(Completion {
        text: refusal.or(message["content"].as_str()).map_or_else(|| parts.collect(), str::to_owned),
        ending,
        prompt_tokens: count("prompt_tokens"),
        completion_tokens: count("completion_tokens").max(beyond_prompt),
        model: body["model"].as_str().map(|name| model_name(name).into()),
        max_completion: None,
        circumstances: Default::default(),
    })
}

fn is_moderation(body: &Value, said: &str) -> bool {
    let said = said.to_lowercase();
    body["error"]["metadata"]["reasons"].is_array() || said.contains("moderation") || said.contains("flagged")
}

pub fn read(status: StatusCode, headers: &HeaderMap, text: &str) -> Outcome {
    let body: Value = serde_json::from_str(text).unwrap_or_default();
    let said = complaint(&body, text);
    let cause = format!("{status}: {said}");
    let again = |setback: Setback, cause: String| Outcome::Again {
        setback,
        cause,
        wait: wait_in_headers(headers).or_else(|| wait_in_body(text)),
    };
    match status {
        _ if status.is_success() => match (error_in(&body), completion(&body)) {
            (Some(error), _) if error["code"] == 429 => again(Setback::RateLimit, cause),
            (Some(_), _) => again(Setback::ServerError, cause),
            (None, Err(problem)) => again(Setback::ServerError, format!("{status}, but {problem}")),
            (None, Ok(completion)) => Outcome::Answered(completion),
        },
        StatusCode::FORBIDDEN if is_moderation(&body, &said) => Outcome::Moderated(cause),
        // Part of the key may be quoted here, so the server's words are left out.
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
            Outcome::Fatal(format!("{status}; check OPENAI_API_KEY, or an experiment's key_env"))
        }
        // Credit that calls in flight hold comes back.
        StatusCode::PAYMENT_REQUIRED if wait_in_headers(headers).is_some() => {
            again(Setback::RateLimit, cause)
        }
        _ if status == StatusCode::PAYMENT_REQUIRED || text.contains("insufficient_quota") => {
            Outcome::Fatal(format!("{cause}; the quota is used up; add credit, then pass --resume"))
        }
        StatusCode::NOT_FOUND => Outcome::Fatal(format!("{cause}; check OPENAI_BASE_URL and LASER_MODEL")),
        StatusCode::TOO_MANY_REQUESTS => again(Setback::RateLimit, cause),
        _ if status == StatusCode::REQUEST_TIMEOUT || status.is_server_error() => {
            again(Setback::ServerError, cause)
        }
        _ => Outcome::Refused(cause),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait(headers: &[(&'static str, &str)], body: &str) -> Option<f64> {
        let headers =
            headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        match read(StatusCode::TOO_MANY_REQUESTS, &headers, body) {
            Outcome::Again { setback: Setback::RateLimit, wait, .. } => wait.map(|wait| wait.as_secs_f64()),
            _ => panic!("a rate limit is retried"),
        }
    }

    #[test]
    fn the_wait_is_read_from_either_header_or_from_the_body() {
        assert_eq!(wait(&[("retry-after", "7")], "Try again in 2s."), Some(7.0));
        assert_eq!(wait(&[("retry-after", "7"), ("retry-after-ms", "6500")], ""), Some(6.5));
        assert_eq!(wait(&[], "Please try again in 1m30.5s."), Some(90.5));
        assert_eq!(wait(&[], "Please try again in 250ms."), Some(0.25));
        assert_eq!(wait(&[], "Please retry after 20 seconds."), Some(20.0));
        assert_eq!(wait(&[], r#"[{"error": {"details": [{"retryDelay": "31s"}]}}]"#), Some(31.0));
        assert_eq!(wait(&[("retry-after", "-1")], "Try again in a while. Limit: 30"), None);
    }
}
