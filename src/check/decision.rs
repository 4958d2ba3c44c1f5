//! The four-valued decision.

use super::Warrant;
use crate::rule::{Certificate, Verdict};

/// A verdict with its proofs. It takes a [`Warrant`] to reach any but [`Decision::Open`].
pub enum Decision {
    Warranted(Warrant),
    Refuted(Warrant),
    Conflict { own: Warrant, rival: Box<Warrant> },
    Open,
}

impl Decision {
    pub fn new(own: Option<Warrant>, rival: Option<Warrant>) -> Self {
        match (own, rival) {
            (Some(own), None) => Self::Warranted(own),
            (None, Some(rival)) => Self::Refuted(rival),
            (Some(own), Some(rival)) => Self::Conflict { own, rival: Box::new(rival) },
            (None, None) => Self::Open,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Warranted(_) => Verdict::Warranted,
            Self::Refuted(_) => Verdict::Refuted,
            Self::Conflict { .. } | Self::Open => Verdict::Unknown,
        }
    }

    /// The proof of the verdict, and the other side of a conflict.
    pub fn into_certificates(self) -> (Option<Certificate>, Option<Certificate>) {
        match self {
            Self::Warranted(proof) | Self::Refuted(proof) => (Some(proof.into_certificate()), None),
            Self::Conflict { own, rival } => (Some(own.into_certificate()), Some(rival.into_certificate())),
            Self::Open => (None, None),
        }
    }
}
