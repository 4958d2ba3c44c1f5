//! One model call as a run stores it.

use super::{Prompt, prompt_hash};
use crate::rule::{Lines, Tokens, count_tokens, sha256};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Finished,
    Truncated,
    Refused,
}

/// What a live call was sent under, beyond its run's settings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Circumstances {
    /// A hash of the endpoint's address, since that may hold a secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endpoint: Option<String>,
    /// The user's settings that the server refused, so that the call went without them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub omitted: Vec<String>,
}

/// What a server answered.
#[derive(Clone, Serialize, Deserialize)]
pub struct Completion {
    pub text: String,
    pub ending: Ending,
    pub prompt_tokens: Option<Tokens>,
    /// With the tokens of its reasoning.
    pub completion_tokens: Option<Tokens>,
    /// The version of the model, as the server names it.
    pub model: Option<String>,
    /// The limit under which it was asked for.
    pub max_completion: Option<Tokens>,
    #[serde(flatten)]
    pub circumstances: Circumstances,
}

/// A stretch of a document by its position alone: its lines, and the columns at which it starts and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch(pub Lines, pub [usize; 2]);

/// With the document and the template, this gives the prompt again. It holds none of the document's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// The family or the passage that is asked about. Its result has the same ID.
    pub id: String,
    pub marked: Stretch,
    pub shown: Vec<Stretch>,
    /// What an earlier answer left open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub feedback: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub call: String,
    #[serde(flatten)]
    pub recipe: Option<Recipe>,
    pub template: String,
    pub prompt_sha256: String,
    pub completion_sha256: String,
    /// The prompt, unless the run is stored without text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    pub completion: String,
    pub ending: Ending,
    pub prompt_tokens: Tokens,
    pub completion_tokens: Tokens,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_completion: Option<Tokens>,
    #[serde(flatten)]
    pub circumstances: Circumstances,
    /// It was paid for elsewhere: by another run, or by another call with the same prompt.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reused: bool,
}

/// The SHA-256 of a completion's text, followed by how it ended if it did not finish.
fn completion_hash(text: &str, ending: Ending) -> String {
    if ending == Ending::Finished {
        sha256(text.as_bytes())
    } else {
        sha256(format!("{text}\0{ending:?}").as_bytes())
    }
}

impl Call {
    pub fn new(prompt: &Prompt, completion: Completion) -> Self {
        Self {
            call: prompt.name.clone(),
            recipe: prompt.recipe.clone(),
            template: prompt.template.into(),
            prompt_sha256: prompt.hash(),
            completion_sha256: completion_hash(&completion.text, completion.ending),
            system: Some(prompt.system.clone()),
            user: Some(prompt.user.clone()),
            prompt_tokens: completion.prompt_tokens.unwrap_or_else(|| prompt.tokens()),
            completion_tokens: completion.completion_tokens.unwrap_or_else(|| count_tokens(&completion.text)),
            completion: completion.text,
            ending: completion.ending,
            model: completion.model,
            max_completion: completion.max_completion,
            circumstances: completion.circumstances,
            reused: false,
        }
    }

    /// The same answer, for another asking of its prompt.
    pub fn reused_for(&self, prompt: &Prompt) -> Self {
        Self {
            call: prompt.name.clone(),
            recipe: prompt.recipe.clone(),
            system: Some(prompt.system.clone()),
            user: Some(prompt.user.clone()),
            reused: true,
            ..self.clone()
        }
    }

    /// Whether a replay can do without its stored prompt. A search builds its rankings again by itself.
    pub fn can_be_rebuilt(&self) -> bool {
        self.recipe.is_some() || self.template.starts_with("rank.")
    }

    pub fn cost(&self) -> Tokens {
        Tokens(if self.reused { 0 } else { self.prompt_tokens.0.saturating_add(self.completion_tokens.0) })
    }

    /// Whether it was cut off by a limit that is lower than this one.
    pub fn is_cut_below(&self, limit: Tokens) -> bool {
        self.ending == Ending::Truncated && self.max_completion.unwrap_or(self.completion_tokens) < limit
    }

    /// The part that no longer has its hash, if one has not.
    pub fn altered_part(&self) -> Option<&'static str> {
        let text = self.system.as_ref().zip(self.user.as_ref());
        if text.is_some_and(|(system, user)| prompt_hash(system, user) != self.prompt_sha256) {
            return Some("prompt");
        }
        (completion_hash(&self.completion, self.ending) != self.completion_sha256).then_some("completion")
    }
}

/// An attempt that got no answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loss {
    pub call: String,
    pub cause: String,
    /// What it may have cost all the same.
    pub tokens: Tokens,
}
