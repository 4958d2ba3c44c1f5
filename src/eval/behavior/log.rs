//! The log of one family: what was shown, proposed and expected. It holds places and names, and no passage.

use super::grading::{Count, Grade, Graded};
use super::set::Placed;
use crate::model::call::Stretch;
use crate::pipeline::marked::Marked;
use crate::read::model::{Trouble, listing};
use crate::rule::{Open, Verdict};
use crate::text::Text;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Log {
    /// Its calls have this ID too.
    pub family: String,
    /// What loads the document again.
    pub source: String,
    pub marked: Stretch,
    /// Empty if the reader could see everything.
    pub shown: Vec<Stretch>,
    pub proposed: Vec<Proposed>,
    pub expected: Vec<Expected>,
    /// Why there is no usable answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trouble: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Proposed {
    pub from: String,
    pub event: String,
    pub to: String,
    pub grade: Grade,
    pub verdict: Verdict,
    pub reason: String,
}

/// How far a gold edge got.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Missed,
    Proposed,
    Warranted,
}

#[derive(Serialize, Deserialize)]
pub struct Expected {
    pub from: String,
    pub event: String,
    pub to: String,
    pub fate: Fate,
}

fn proposed(graded: &Graded) -> Proposed {
    let (said, edge) = (graded.judged.proposed.clone(), &graded.judged.edge);
    let at = edge.occurrence.as_ref().map_or(String::new(), |at| format!(" at {at}"));
    let reason = match edge.verdict {
        Verdict::Warranted => format!("it is stated{at}"),
        Verdict::Refuted => format!("the text gives another outcome{at}"),
        Verdict::Unknown => edge.open.iter().map(Open::without_quotation).collect::<Vec<_>>().join("; "),
    };
    Proposed {
        from: said.from,
        event: said.event,
        to: said.to,
        grade: graded.grade,
        verdict: edge.verdict,
        reason,
    }
}

impl Log {
    pub fn new(
        text: &Text,
        placed: &Placed,
        marked: &Marked,
        graded: &[Graded],
        [proposals, warrants]: [&Count; 2],
    ) -> Self {
        let expected = placed.family.gold.iter().cloned().enumerate().map(|(at, gold)| {
            let fate = match (warrants.found[at], proposals.found[at]) {
                (true, _) => Fate::Warranted,
                (_, true) => Fate::Proposed,
                _ => Fate::Missed,
            };
            Expected { from: gold.from, event: gold.event, to: gold.to, fate }
        });
        Self {
            family: placed.family.id.clone(),
            source: text.document.locator.clone(),
            marked: listing::stretch(text, placed.mark.span),
            shown: marked.shown.iter().map(|&span| listing::stretch(text, span)).collect(),
            proposed: graded.iter().map(proposed).collect(),
            expected: expected.collect(),
            trouble: match &marked.trouble {
                Some(Trouble::Unusable(cause) | Trouble::Unanswered(cause)) => Some(cause.clone()),
                _ => None,
            },
        }
    }
}
