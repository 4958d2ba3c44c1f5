//! Claims files: transitions, quotations, behaviours and constants, as JSON, JSON lines or CSV.

use super::files;
use super::records::{self, Record};
use crate::Error;
use crate::rule::{Hypothesis, Transition};
use std::path::Path;

fn claim(record: &Record) -> Result<Hypothesis, String> {
    let needed =
        |names: &[&str]| record.text(names).ok_or_else(|| format!("\"{}\" is missing or empty", names[0]));
    if let Some(quote) = record.text(&["quote"]) {
        return Ok(Hypothesis::Quotation { quote });
    }
    if let Some(name) = record.text(&["constant"]) {
        return Ok(Hypothesis::Constant { name, value: needed(&["value"])? });
    }
    // An event that is there but empty is a claim that cannot hold, and no reason to refuse the others.
    let event = needed(&["event", "requisite", "trigger"]).or_else(|missing| {
        if record.has("event") || record.has("requisite") { Ok(String::new()) } else { Err(missing) }
    });
    let list = |names: &[&str]| {
        record.list(names).ok_or_else(|| format!("\"{}\" is not a list of strings", names[0]))
    };
    let level = record.text(&["level"]).map(|level| {
        serde_json::from_value(level.to_uppercase().into())
            .map_err(|_| format!("\"{level}\" is not MUST, SHOULD or MAY"))
    });
    let transition = Transition {
        guard: list(&["guard", "guards"])?,
        outputs: list(&["outputs", "output"])?,
        updates: list(&["updates"])?,
        clocks: list(&["clocks"])?,
        participants: list(&["participants"])?,
        binding: record.text(&["binding"]),
        level: level.transpose()?,
        machine: record.text(&["machine"]),
        ..Transition::new(
            needed(&["from", "source", "from_state"])?,
            event?,
            needed(&["to", "target", "to_state", "next_state"])?,
        )
    };
    match record.text(&["kind"]).map(|kind| kind.to_lowercase()).as_deref() {
        None | Some("transition") => Ok(Hypothesis::Transition(transition)),
        Some("behaviour" | "behavior") => Ok(Hypothesis::Behaviour(transition)),
        Some(other) => Err(format!("\"{other}\" is no kind of claim")),
    }
}

pub fn parse(name: &str, text: &str) -> Result<Vec<Hypothesis>, Error> {
    records::parse(
        name,
        text,
        &["from", "event", "quote", "constant"],
        "each claim needs \"from\", \"event\" and \"to\", or a \"quote\"",
        claim,
    )
}

pub fn read(path: &Path) -> Result<Vec<Hypothesis>, Error> {
    parse(&path.display().to_string(), &files::read_text(path)?)
}
