//! The body of a call, in the dialect that a server has turned out to speak.

use super::Prompt;
use crate::rule::Tokens;
use async_openai::types::chat::{
    ChatCompletionRequestSystemMessage, ChatCompletionRequestUserMessage, CreateChatCompletionRequest,
    ResponseFormat, ResponseFormatJsonSchema,
};

/// A reasoning model spends most of its completion before it answers.
const USUAL_COMPLETION: Tokens = Tokens(16_384);
/// The usual limit is lowered no further than this, for a small model or a small cap.
const LEAST_COMPLETION: Tokens = Tokens(1024);
const ABOUT_LIMIT: &[&str] =
    &["max_tokens", "max_completion_tokens", "max_new_tokens", "output tokens", "in the completion"];
const TOO_HIGH: &[&str] =
    &["too large", "too high", "at most", "less than", "maximum", "exceed", "range", "<=", "greater than"];
const ABOUT_OUTPUT: &[&str] =
    &["response_format", "response format", "schema", "json_object", "json mode", "grammar", "structured"];

/// How a model is asked. What is `None`, the user has left to us.
#[derive(Clone, Debug, Default)]
pub struct Sampling {
    pub model: String,
    pub temperature: Option<f64>,
    pub seed: Option<i64>,
    pub max_completion: Option<Tokens>,
}

impl Sampling {
    /// What makes an answer to one prompt that of another asking. Each repeat of an experiment is one.
    pub fn identity(&self, repeat: usize) -> serde_json::Value {
        serde_json::json!([self.model, self.temperature, self.seed, repeat])
    }

    pub fn most_completion(&self) -> Tokens {
        self.max_completion.unwrap_or(USUAL_COMPLETION)
    }

    pub fn least_completion(&self) -> Tokens {
        self.max_completion.unwrap_or(LEAST_COMPLETION)
    }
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

/// What a server accepts. It only ever gives things up.
#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    output: Output,
    limit_field: LimitField,
    pub limit: Tokens,
    temperature: Option<f64>,
    seed: Option<i64>,
}

impl Dialect {
    pub fn first(sampling: &Sampling) -> Self {
        Self {
            output: Output::Schema,
            limit_field: LimitField::MaxTokens,
            limit: sampling.most_completion(),
            temperature: sampling.temperature.or(Some(0.0)),
            seed: sampling.seed,
        }
    }

    /// A batch cannot be sent again in other words, so it has only what OpenAI's reasoning models take too.
    pub fn of_batch(sampling: &Sampling) -> Self {
        let limit_field = LimitField::MaxCompletionTokens;
        Self { limit_field, temperature: sampling.temperature, ..Self::first(sampling) }
    }

    /// The dialect to try after a server has refused a request in these words.
    pub fn after(self, complaint: &str, sampling: &Sampling) -> Option<Self> {
        let complaint = complaint.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
        if self.temperature.is_some() && says(&["temperature"]) {
            Some(Self { temperature: None, ..self })
        } else if self.seed.is_some() && says(&["seed"]) {
            Some(Self { seed: None, ..self })
        } else if says(ABOUT_LIMIT) && says(TOO_HIGH) {
            let limit = Tokens(self.limit.0 / 2);
            (limit >= sampling.least_completion()).then_some(Self { limit, ..self })
        } else if self.limit_field == LimitField::MaxTokens && says(&["max_tokens"]) {
            Some(Self { limit_field: LimitField::MaxCompletionTokens, ..self })
        } else if self.output != Output::Text && says(ABOUT_OUTPUT) {
            Some(Self {
                output: if self.output == Output::Schema { Output::Object } else { Output::Text },
                ..self
            })
        } else {
            None
        }
    }

    /// The names of the user's settings that it has given up.
    pub fn omitted(self, sampling: &Sampling) -> Vec<String> {
        let temperature =
            (sampling.temperature.is_some() && self.temperature.is_none()).then_some("temperature");
        let seed = (sampling.seed.is_some() && self.seed.is_none()).then_some("seed");
        temperature.into_iter().chain(seed).map(String::from).collect()
    }

    /// Gives up what another worker has found refused, and says so where the user had asked for it.
    pub fn narrow(&mut self, other: Self, sampling: &Sampling) {
        let known = self.omitted(sampling);
        for name in other.omitted(sampling).iter().filter(|name| !known.contains(name)) {
            tracing::warn!("the server refuses --{name}, so the calls go without it");
        }
        *self = Self {
            output: self.output.max(other.output),
            limit_field: self.limit_field.max(other.limit_field),
            limit: self.limit.min(other.limit),
            temperature: self.temperature.and(other.temperature),
            seed: self.seed.and(other.seed),
        };
    }

    #[allow(deprecated)] // Many compatible servers know only `max_tokens`.
    pub fn request(self, model: &str, prompt: &Prompt, limit: Tokens) -> CreateChatCompletionRequest {
        let limit_in = |field: LimitField| (self.limit_field == field).then_some(limit.0 as u32);
        let json_schema = ResponseFormatJsonSchema {
            description: None,
            name: "answer".into(),
            schema: prompt.schema.clone(),
            strict: Some(true),
        };
        CreateChatCompletionRequest {
            model: model.into(),
            messages: vec![
                ChatCompletionRequestSystemMessage::from(prompt.system.as_str()).into(),
                ChatCompletionRequestUserMessage::from(prompt.user.as_str()).into(),
            ],
            max_tokens: limit_in(LimitField::MaxTokens),
            max_completion_tokens: limit_in(LimitField::MaxCompletionTokens),
            temperature: self.temperature.map(|temperature| temperature as f32),
            seed: self.seed,
            response_format: match self.output {
                Output::Schema => Some(ResponseFormat::JsonSchema { json_schema }),
                Output::Object => Some(ResponseFormat::JsonObject),
                Output::Text => None,
            },
            ..Default::default()
        }
    }
}
