//! The kernel: a hypothesis and selected evidence to a verdict. No I/O, no clock, no model.
//!
//! A [`Case`] is a hypothesis at one occurrence, with what each of its obligations demands. Demands are
//! worked out from the whole bundle, so a binding is unique in the document and not only in the evidence.
//! They close only on witnesses that were selected.

mod behaviour;
mod case;
mod decision;
mod defeaters;
mod leaves;
mod quotation;
mod rivals;
mod support;

pub use case::{Anchor, Case, Evidence, Feedback, Part, Reading, Warrant, Witness};
pub use decision::Decision;
pub use leaves::errata_digest;
pub use support::names_event;

use crate::graph::bundle::Bundle;
use crate::rule::Tokens;
use serde::{Deserialize, Serialize};

/// The checker's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// How far before a clause, and how far after it, free prose may lend it a slot.
    pub window: [Tokens; 2],
    /// Whether a claim may use a spelling or an abbreviation that the document has for a name.
    pub aliases: bool,
    /// Whether an event that is named by reference is read through its catalog.
    pub expansion: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { window: [Tokens(384), Tokens(192)], aliases: true, expansion: true }
    }
}

#[derive(Clone, Copy)]
pub struct Checker<'b> {
    pub bundle: &'b Bundle,
    pub settings: Settings,
}
