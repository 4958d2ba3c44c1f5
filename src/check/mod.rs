//! The kernel: it checks a reading against the text, and alone gives verdicts. No I/O, no clock, no model,
//! and no reader.
//!
//! [`links`] works out from the shape of the text which words govern a clause. A [`Case`] is a claim at the
//! clause that a reading cites, with what each of the five rules demands of it. Demands are worked out from the
//! whole document, and close only on evidence that was selected. [`decide`] weighs the rivals.

mod accounted;
mod case;
mod claimed;
mod clause;
mod clauses;
mod decide;
mod grounded;
mod in_force;
mod leaves;
mod linked;
mod links;
mod machines;
mod passage;
mod remarks;
mod rivals;
#[cfg(test)]
mod tests;
mod undefeated;
mod unread;
mod unsupported;
mod verify;

pub use case::{Case, Era, Evidence, Feedback, Ruled, Witness};
pub use decide::{Attempt, decide};
pub use machines::Outline;
pub use unread::Unread;

use crate::amend::bundle::Bundle;
use crate::rule::Tokens;
use clauses::Clauses;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, OnceLock};

/// The checker's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// How far before a clause, and how far after it, free prose may lend it a slot.
    pub window: [Tokens; 2],
    /// Whether a claim may use a spelling, an abbreviation or a description that the document has for a name.
    pub aliases: bool,
    /// Whether an event that is named by reference is read through its catalog.
    pub expansion: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { window: [Tokens(384), Tokens(192)], aliases: true, expansion: true }
    }
}

/// Some defeaters that are not in force, and how the document would read if they were.
struct Trial {
    defeaters: Vec<usize>,
    clauses: OnceLock<Box<Clauses>>,
}

/// A bundle, with the clauses of each of its editions that a decision has needed.
pub struct Kernel {
    pub bundle: Bundle,
    published: OnceLock<Clauses>,
    corrected: OnceLock<Clauses>,
    batches: Vec<Trial>,
    /// One for each defeater.
    singles: Vec<Trial>,
    /// For each defeater, the batch that it is in.
    batch_of: Vec<Option<usize>>,
    errata_digest: OnceLock<String>,
    /// The tokens of the words that searches have touched.
    costs: Mutex<FxHashMap<String, Tokens>>,
}

impl Kernel {
    pub fn new(bundle: Bundle) -> Self {
        let trial = |defeaters: Vec<usize>| Trial { defeaters, clauses: OnceLock::new() };
        let batches: Vec<Trial> = bundle.batches().into_iter().map(trial).collect();
        let mut batch_of = vec![None; bundle.defeaters.len()];
        for (batch, trial) in batches.iter().enumerate() {
            trial.defeaters.iter().for_each(|&defeater| batch_of[defeater] = Some(batch));
        }
        let singles = (0..bundle.defeaters.len()).map(|defeater| trial(vec![defeater])).collect();
        Self {
            bundle,
            published: OnceLock::new(),
            corrected: OnceLock::new(),
            batches,
            singles,
            batch_of,
            errata_digest: OnceLock::new(),
            costs: Mutex::default(),
        }
    }

    /// The kernel of another bundle with the same published edition, whose clauses need not be found again.
    pub fn with(self, bundle: Bundle) -> Self {
        let is_same = Arc::ptr_eq(&self.bundle.published, &bundle.published);
        Self { published: if is_same { self.published } else { OnceLock::new() }, ..Self::new(bundle) }
    }

    fn clauses(&self, era: Era) -> &Clauses {
        if era == Era::Current && self.bundle.is_corrected() {
            self.corrected.get_or_init(|| Clauses::new(self.bundle.current().clone()))
        } else {
            self.published.get_or_init(|| Clauses::new(self.bundle.published.clone()))
        }
    }

    fn tried<'k>(&self, trial: &'k Trial) -> &'k Clauses {
        trial.clauses.get_or_init(|| Box::new(Clauses::new(Arc::new(self.bundle.with(&trial.defeaters)))))
    }

    /// The machines of an edition.
    pub fn machines(&self, era: Era) -> &[Outline] {
        &self.clauses(era).machines
    }
}

#[derive(Clone, Copy)]
pub struct Checker<'k> {
    pub kernel: &'k Kernel,
    pub settings: Settings,
}
