//! The stored form of a proof.

use super::{Applicability, Bytes, Hypothesis, Lines, Link, Occurrence, Tokens};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

pub(crate) const CERTIFICATE_FORMAT: u32 = 2;

/// A rule that outranks the published text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Authority {
    /// An erratum, by its ID.
    Erratum(u32),
    /// An RFC that updates or obsoletes the document, by its number.
    Rfc(u32),
}

impl fmt::Display for Authority {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Erratum(id) => write!(f, "erratum {id}"),
            Self::Rfc(number) => write!(f, "RFC {number}"),
        }
    }
}

/// What a passage does in a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Role {
    Source,
    /// An event or, in format 1, a condition too.
    Trigger,
    Target,
    Participant,
    Output,
    Update,
    Clock,
    Level,
    /// Words that cast doubt on a clause.
    Doubt,
    /// The definition of a number, an abbreviation or a state.
    Catalog,
    Citation,
    Bibliography,
    Passage,
    /// The text that an erratum or a later RFC would replace.
    Stale,
    /// The text that it puts there.
    Correction,
    /// Its standing.
    Authority,
    /// A condition other than the event.
    Guard,
}

impl Role {
    /// Whether it is a part of an erratum or of a later RFC's change.
    pub(crate) fn is_amendment(self) -> bool {
        matches!(self, Self::Stale | Self::Correction | Self::Authority)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// One piece of evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leaf {
    /// What it witnesses.
    pub role: Role,
    /// How its words govern the clause. Format 1 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<Link>,
    /// The document in which it lies.
    pub document: String,
    /// Its lines. For an erratum's words, those of the text that they replace.
    pub lines: Lines,
    /// Its bytes, one range for each line, without page furniture or padding.
    pub bytes: Vec<Bytes>,
    /// Its words.
    pub text: String,
    /// Who wrote the words, if they are not the published ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<Authority>,
}

/// How a defeater was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ruling {
    /// The RFC Editor rejected it.
    Rejected,
    /// It concerns another passage.
    Elsewhere,
    /// It quotes nothing that can be found, and names no section.
    Nowhere,
    /// Every slot reads the same with it and without it.
    SameReading,
    /// It is in force, and the certificate rests on its text.
    Applied,
    /// It is in force, and replaces the support of the claim.
    Defeats,
    /// A later RFC that was not read.
    NotExamined,
    /// It could not be decided.
    Open,
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Rejected => "rejected",
            Self::Elsewhere => "applies elsewhere",
            Self::Nowhere => "names no place",
            Self::SameReading => "changes no slot",
            Self::Applied => "applied",
            Self::Defeats => "replaces the support",
            Self::NotExamined => "not examined",
            Self::Open => "open",
        })
    }
}

/// The ruling on one defeater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LedgerEntry {
    /// The erratum or the later RFC.
    #[serde(flatten)]
    pub defeater: Authority,
    /// The decision.
    pub ruling: Ruling,
}

/// The passages that state a hypothesis, and a ruling on everything that could overturn it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Certificate {
    /// The version of this format.
    pub format: u32,
    /// What the leaves state.
    pub hypothesis: Hypothesis,
    /// The claimant supplied the names of the states, and the text does not witness them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub states_supplied: bool,
    /// The clause that states it.
    pub occurrence: Occurrence,
    /// Whether errata were ruled on.
    pub applicability: Applicability,
    /// The SHA-256 of each document that was read.
    pub documents: BTreeMap<String, String>,
    /// The SHA-256 of the errata in the ledger.
    pub errata_sha256: String,
    /// The evidence. No leaf of a closed certificate can be removed.
    pub leaves: Vec<Leaf>,
    /// The size of the evidence.
    pub tokens: Tokens,
    /// A ruling on each registered defeater.
    pub ledger: Vec<LedgerEntry>,
}
