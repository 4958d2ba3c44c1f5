//! Claims files: transitions, quotations, behaviours and constants, as JSON, JSON lines or CSV.

use super::files;
use super::records::{self, Record};
use crate::Error;
use crate::rule::{Hypothesis, Lines, Transition};
use std::path::Path;

/// `[12, 14]` in JSON, and `12-14` or `12` in a spreadsheet.
fn lines(record: &Record) -> Result<Option<Lines>, String> {
    let Some(text) = record.raw("lines") else { return Ok(None) };
    let pieces = text.split(['[', ']', ',', '-', '\u{2013}', ' ', '"']).filter(|piece| !piece.is_empty());
    match pieces.map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref() {
        Ok(&[line]) if line > 0 => Ok(Some(Lines::new(line, line))),
        Ok(&[first, last]) if (1..=last).contains(&first) => Ok(Some(Lines::new(first, last))),
        _ => Err(format!("its \"lines\" are {text}, and not a first and a last line such as [12, 14]")),
    }
}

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
        lines: lines(record)?,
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
