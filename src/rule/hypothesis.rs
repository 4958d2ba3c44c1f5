//! What can be claimed about a specification.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A requirement level, as RFC 2119 defines them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Level {
    Must,
    Should,
    May,
}

impl Level {
    /// The level that a word requires. Only capitals count.
    pub(crate) fn of(word: &str) -> Option<Self> {
        match word {
            "MUST" | "SHALL" => Some(Self::Must),
            "SHOULD" => Some(Self::Should),
            "MAY" => Some(Self::May),
            _ => None,
        }
    }
}

/// Which text a hypothesis is judged against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Applicability {
    /// The text as published, with no ruling on errata.
    AsPublished,
    /// The text with its errata.
    #[default]
    WithErrata,
}

/// A transition with all of its slots. An empty slot claims nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Transition {
    /// The source state.
    pub from: String,
    /// The one trigger.
    pub event: String,
    /// The target state.
    pub to: String,
    /// Conditions that must all hold.
    pub guard: Vec<String>,
    /// What is sent or done for others to see.
    pub outputs: Vec<String>,
    /// Changes to variables.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub updates: Vec<String>,
    /// Timers that are started or stopped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<String>,
    /// Who takes the transition.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub participants: Vec<String>,
    /// The other document that defines a slot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding: Option<String>,
    /// The requirement level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// The machine, where a document has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    /// In a claim, the lines that its clause, row or arrow must overlap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<super::Lines>,
}

impl Transition {
    /// A claim about source, event and target alone.
    pub fn new(from: impl Into<String>, event: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), event: event.into(), to: to.into(), ..Self::default() }
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} --{}--> {}", self.from, self.event, self.to)?;
        if !self.guard.is_empty() {
            write!(f, " [{}]", self.guard.join("; "))?;
        }
        Ok(())
    }
}

/// Something for the checker to decide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hypothesis {
    /// The document states this transition between states that it names.
    Transition(Transition),
    /// The document states this event, these guards and these effects in one rule. It names no states:
    /// `from` and `to` are the claimant's own labels, and are not certified.
    Behaviour(Transition),
    /// The document says this.
    Quotation {
        /// The words, in any layout.
        quote: String,
    },
    /// The document gives a named constant this value.
    Constant {
        /// The constant's name.
        name: String,
        /// A number, with its unit if it has one.
        value: String,
    },
}

impl Hypothesis {
    pub(crate) fn transition(&self) -> Option<&Transition> {
        match self {
            Self::Transition(transition) | Self::Behaviour(transition) => Some(transition),
            _ => None,
        }
    }
}

impl fmt::Display for Hypothesis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Transition(transition) | Self::Behaviour(transition) => transition.fmt(f),
            Self::Quotation { quote } => {
                write!(f, "\"{}\"", quote.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            Self::Constant { name, value } => write!(f, "{name} = {value}"),
        }
    }
}
