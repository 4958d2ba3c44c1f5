//! What a run has used.

use super::call::Call;
use crate::rule::Tokens;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// It is the same whether the calls were made, resumed or replayed.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Usage {
    /// An answer that was cut off and then asked for again counts too, with its tokens.
    pub calls: usize,
    pub prompt_tokens: usize,
    pub completion_tokens: usize,
    /// The versions of the model that the server named.
    pub versions: BTreeSet<String>,
    /// The settings that the server refused, so that calls went without them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub omitted: BTreeSet<String>,
    /// Each call that got no answer, with its cause.
    pub failed: BTreeMap<String, String>,
    /// Each call whose answer was refused, cut off or malformed, with its cause.
    pub unusable: BTreeMap<String, String>,
    pub invented_ids: usize,
    pub repeated_ids: usize,
    pub missing_ids: usize,
    /// Rankings that a replay with other settings needed, and the run does not hold.
    pub unrecorded: usize,
    /// The calls that the cache answered just now.
    #[serde(skip)]
    pub cached: usize,
}

impl Usage {
    pub(super) fn count(&mut self, prompt: Tokens, completion: Tokens) {
        self.calls += 1;
        self.prompt_tokens = self.prompt_tokens.saturating_add(prompt.0);
        self.completion_tokens = self.completion_tokens.saturating_add(completion.0);
    }

    pub(super) fn count_answered(&mut self, call: &Call) {
        self.count(call.prompt_tokens, call.completion_tokens);
        self.versions.extend(call.model.clone());
        self.omitted.extend(call.circumstances.omitted.iter().cloned());
    }

    /// Adds the calls of another run, whose model has a name.
    pub fn add(&mut self, name: &str, other: Self) {
        let named = |(call, cause): (String, String)| (format!("{call} of {name}"), cause);
        self.calls += other.calls;
        self.cached += other.cached;
        self.prompt_tokens = self.prompt_tokens.saturating_add(other.prompt_tokens);
        self.completion_tokens = self.completion_tokens.saturating_add(other.completion_tokens);
        self.versions.extend(other.versions);
        self.omitted.extend(other.omitted);
        self.failed.extend(other.failed.into_iter().map(named));
        self.unusable.extend(other.unusable.into_iter().map(named));
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { calls, prompt_tokens, completion_tokens, invented_ids, repeated_ids, missing_ids, .. } =
            self;
        write!(
            f,
            "{calls} calls, {prompt_tokens} prompt tokens, {completion_tokens} completion tokens, {} failed",
            self.failed.len()
        )?;
        if self.cached > 0 {
            write!(f, "; {} came from the cache", self.cached)?;
        }
        if invented_ids + repeated_ids + missing_ids > 0 {
            write!(
                f,
                "; IDs repaired: {invented_ids} invented, {repeated_ids} repeated, {missing_ids} missing"
            )?;
        }
        self.omitted.iter().try_for_each(|name| write!(f, "; the server refused the {name}"))?;
        self.versions.iter().try_for_each(|version| write!(f, "; answered by {version}"))
    }
}
