//! A reading: for each slot of a hypothesis, the words that fill it and the link by which they govern.

use super::{Role, Span, Transition};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How some words govern a clause. The kernel checks each kind from the shape of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Link {
    /// They fill that role in the clause's own sentence, or cell.
    Sentence,
    /// An earlier sentence gives them, and nothing between gives the slot another value.
    Paragraph,
    /// They are in the nearest heading, lead-in, field or `if` above the clause that fills the slot.
    Scope,
    /// They are in the clause's row. A blank cell repeats the one above.
    Row,
    /// They head the clause's column.
    Column,
    /// They are in the box at an end of the clause's arrow.
    Wire,
    /// They are the label of the clause's arrow, and of no other.
    Label,
    /// They are the entry of a catalog, a legend or a note that other cited words refer to.
    Reference,
    /// They say what is done on this event in this state, and the passage makes no move.
    Stay,
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The words that fill one slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Citation {
    /// The slot.
    pub role: Role,
    /// The words. Those of a cell or a box are one span for each line.
    pub spans: Vec<Span>,
    /// How they govern the clause. Without it, any link that holds will do.
    pub link: Option<Link>,
}

impl Citation {
    /// Cites some words for a slot.
    pub fn new(role: Role, spans: Vec<Span>) -> Self {
        Self { role, spans, link: None }
    }

    /// Says by which link they govern.
    pub fn by(self, link: Link) -> Self {
        Self { link: Some(link), ..self }
    }
}

/// Where a hypothesis is said to be stated. It must cite the target; the search completes the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Reading {
    /// The citations, in any order.
    pub citations: Vec<Citation>,
}

impl Reading {
    /// A reading of some citations.
    pub fn new(citations: Vec<Citation>) -> Self {
        Self { citations }
    }

    pub(crate) fn cited(&self, role: Role) -> Option<&Citation> {
        self.citations.iter().find(|citation| citation.role == role)
    }
}

/// What a reader makes of a passage. It is a guess, and only the kernel can make more of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proposal {
    /// The transition.
    pub transition: Transition,
    /// Where it is stated.
    pub reading: Reading,
}

impl Proposal {
    /// Proposes a transition, with its reading.
    pub fn new(transition: Transition, reading: Reading) -> Self {
        Self { transition, reading }
    }
}
