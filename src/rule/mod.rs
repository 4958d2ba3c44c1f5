//! Plain data: spans, hypotheses, obligations, ledgers, certificates and verdicts.

mod certificate;
mod cited;
mod document;
mod edge;
mod erratum;
pub(crate) mod formula;
pub(crate) mod guard;
mod hypothesis;
pub(crate) mod limits;
mod names;
mod nearest;
mod obligation;
mod reading;
mod span;
mod traced;

pub(crate) use certificate::CERTIFICATE_FORMAT;
pub use certificate::{Authority, Certificate, Leaf, LedgerEntry, Role, Ruling};
pub use cited::{Cited, Flaw, Known, Notice};
pub(crate) use document::{Document, Metadata, encoding, sha256};
pub use edge::{Edge, Verdict};
pub(crate) use erratum::Erratum;
pub use erratum::Status;
pub use hypothesis::{Applicability, Hypothesis, Level, Transition};
pub(crate) use names::pick_name;
pub use nearest::{Change, Filed, Nearest};
pub use obligation::{Obligation, Open, Reason};
pub use reading::{Citation, Link, Proposal, Reading};
pub(crate) use span::count_tokens;
pub use span::{Bytes, Form, LineNo, Lines, Occurrence, Span, Tokens};
pub(crate) use traced::Traced;
