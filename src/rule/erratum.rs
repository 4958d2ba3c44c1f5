//! One record of the errata registry.

use serde::{Deserialize, Serialize};
use std::fmt;

/// How much authority the RFC Editor gives an erratum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The correction is in force.
    Verified,
    /// Held for Document Update: neither in force nor dismissed.
    Held,
    /// Not yet ruled on.
    Reported,
    /// Dismissed.
    Rejected,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Erratum {
    pub id: u32,
    /// The name of the document that it is filed against, such as `rfc793`.
    pub document: String,
    pub status: Status,
    /// `technical` or `editorial`.
    pub kind: String,
    pub section: String,
    pub original: String,
    pub corrected: String,
    /// The reporter's and the verifier's remarks.
    #[serde(default)]
    pub notes: String,
}
