//! A family: one marked occurrence, with the edges that it states. This is also its form in a file.

use crate::model::call::Stretch;
use crate::rule::Lines;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Not;

/// An RFC's number, or what else `SPEC` may be.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Spec {
    Rfc(u32),
    Other(String),
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rfc(number) => number.fmt(f),
            Self::Other(spec) => spec.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gold {
    pub from: String,
    pub event: String,
    pub to: String,
    /// A proposal names the event if it has every word of one of these lists. Without any, the event's own count.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keywords: Vec<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Family {
    #[serde(rename = "family")]
    pub id: String,
    pub rfc: Spec,
    pub lines: Lines,
    pub gold: Vec<Gold>,
    /// Where the mark starts on its first line and ends on its last, if it is not the whole of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub columns: Option<[usize; 2]>,
    /// Edges that are neither missed nor false.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub optional: Vec<Gold>,
    /// The words that a proof should rest on. Without them, proofs are not scored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Stretch>,
    /// Its events are named only by number or by complement.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub remote: bool,
    /// Edges that keep their state are not labelled, so none is scored.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unscored_loops: bool,
    /// Other spellings of its states.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub aliases: BTreeMap<String, Vec<String>>,
    /// The slice that it is reported in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protocol: Option<String>,
    /// The fields of a file that mean nothing here.
    #[serde(flatten, skip_serializing)]
    pub unknown: BTreeMap<String, serde::de::IgnoredAny>,
}

impl Family {
    pub fn new(id: String, rfc: u32, lines: Lines, gold: Vec<Gold>) -> Self {
        Self {
            id,
            rfc: Spec::Rfc(rfc),
            lines,
            gold,
            columns: None,
            optional: Vec::new(),
            evidence: Vec::new(),
            remote: false,
            unscored_loops: false,
            aliases: BTreeMap::new(),
            protocol: None,
            unknown: BTreeMap::new(),
        }
    }
}
