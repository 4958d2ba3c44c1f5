//! Policies order the actions of a search. One sees only projections and returns only an order, so
//! it can waste budget but cannot decide.

pub mod distilled;
mod lm;
mod random;
mod symbolic;

pub use distilled::Distilled;
pub use lm::LanguageModel;
pub use random::Random;
pub use symbolic::Symbolic;

use crate::Error;
use crate::rule::{Obligation, Tokens};

/// How much an action selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ActionKind {
    /// One typed join, such as a reference with its definition.
    Path,
    /// One atom.
    Atomic,
}

/// What a policy may know about an action.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Projection {
    /// Whether it is a join or an atom.
    pub kind: ActionKind,
    /// The kind of obligation that its evidence could close.
    pub target: Obligation,
    /// How well its words and the hypothesis's match, from 0 to 1.
    pub coverage: f64,
    /// Its distance from the clause, in lines.
    pub distance: usize,
    /// The size of its words.
    pub cost: Tokens,
    /// How many leaves it selects.
    pub size: usize,
    /// Its words. Of very many, those are left out that lie far from the hypothesis's own.
    pub preview: String,
}

/// What a policy is asked.
#[non_exhaustive]
pub struct Question<'q> {
    /// What the search is to close.
    pub hypothesis: &'q crate::rule::Hypothesis,
    /// The obligations that are still open.
    pub residual: &'q [Obligation],
    /// What it may do next.
    pub actions: &'q [&'q Projection],
}

/// Something that orders the actions of a search.
pub trait Policy: Sync {
    /// Indices into the question's actions, best first. The search repairs anything but a permutation.
    fn rank(&self, question: &Question) -> Result<Vec<usize>, Error>;
}

/// Makes a permutation of `0..count`: invented and repeated indices go, and missing ones come last.
pub fn repaired(order: impl IntoIterator<Item = usize>, count: usize) -> Vec<usize> {
    let mut seen = vec![false; count];
    order
        .into_iter()
        .chain(0..count)
        .filter(|&at| at < count && !std::mem::replace(&mut seen[at], true))
        .collect()
}
