//! Results as plain tables that fit 100 columns.

use super::layout::{Column, Grid, WIDTH, wrapped};
use super::rows::{self, Row, Standing};
use crate::machine::{Extraction, Finding, Machine, Provenance, Symbol};
use crate::rule::{Applicability, Verdict};

pub const SUPPLIED_STATES: &str =
    "the claimant supplied the names of its states; the text states only the rule";
/// How many passages without an edge are listed; the JSON has all.
const UNCOVERED: usize = 12;

const TRANSITIONS: [Column; 5] = [
    Column { title: "FROM", widest: 24 },
    Column { title: "EVENT [GUARD] / SENDS, ACTIONS", widest: WIDTH },
    Column { title: "TO", widest: 24 },
    Column { title: "VERDICT", widest: 9 },
    Column { title: "LINES", widest: 20 },
];
const ALPHABET: [Column; 4] = [
    Column { title: "SYMBOL", widest: 32 },
    Column { title: "KIND", widest: 9 },
    Column { title: "MESSAGES", widest: 20 },
    Column { title: "MEANING", widest: WIDTH },
];

/// What a result was judged against.
pub fn authorities(provenance: &Provenance) -> Vec<String> {
    let errata = match (provenance.applicability, &provenance.registry_as_of) {
        (Applicability::AsPublished, _) => "Judged as published, without errata.".into(),
        (_, Some(date)) => format!("Errata as of {date}."),
        (_, None) => "No errata registry was read, or it has no dates such as 2026-01-31.".into(),
    };
    let updates = match provenance.not_examined.as_deref() {
        None => Some("The RFCs that update it are not known, as its metadata is not at hand.".into()),
        Some([]) => None,
        Some(names) => Some(format!(
            "Updated or obsoleted by {}: not examined{}.",
            names.join(", "),
            if provenance.follow_updates { "" } else { " (see --follow-updates)" }
        )),
    };
    [errata].into_iter().chain(updates).collect()
}

/// That, and what it assumes.
pub fn basis(provenance: &Provenance) -> Vec<String> {
    let assumed = provenance.assumptions.iter().map(|what| format!("Assumed: {what}"));
    authorities(provenance).into_iter().chain(assumed).collect()
}

pub fn title(provenance: &Provenance) -> String {
    let document = &provenance.document;
    provenance.title.as_ref().map_or(document.clone(), |title| format!("{document}: {title}"))
}

pub fn header(provenance: &Provenance) -> String {
    [title(provenance)].into_iter().chain(basis(provenance)).map(|line| wrapped("", &line)).collect()
}

fn notes(row: &Row) -> String {
    let supplied =
        row.edges.iter().any(|edge| edge.states_supplied).then(|| wrapped("    ", SUPPLIED_STATES));
    let verb = if row.standing == Standing::Refuted { "    replaced by " } else { "    as corrected by " };
    let changes = row.changes().into_iter().map(|by| wrapped(verb, &by.to_string()));
    let open = row.open().into_iter().map(|open| wrapped("    open ", &open.to_string()));
    supplied.into_iter().chain(changes).chain(open).collect()
}

/// A table with a heading, unless it has no rows.
fn transitions(heading: &str, rows: &[Row], document: &str) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let all_warranted = rows.iter().all(|row| row.standing == Standing::Warranted);
    let cells = |row: &Row| {
        let verdict = match row.standing {
            _ if all_warranted => String::new(),
            Standing::Assumed | Standing::Conflict => row.standing.to_string().to_uppercase(),
            standing => standing.to_string(),
        };
        [row.transition.from.clone(), row.label(), row.transition.to.clone(), verdict, row.lines(document)]
    };
    let cells: Vec<_> = rows.iter().map(cells).collect();
    let grid = Grid::new(&TRANSITIONS, &cells);
    let body: String = cells.iter().zip(rows).map(|(cells, row)| grid.row(cells) + &notes(row)).collect();
    format!("\n{heading}:\n{}{body}", grid.titles())
}

fn alphabet(symbols: &[Symbol]) -> String {
    if symbols.is_empty() {
        return String::new();
    }
    let cells = |symbol: &Symbol| {
        [symbol.name.clone(), rows::kind(symbol), symbol.messages.join(" or "), rows::meaning(symbol)]
    };
    let cells: Vec<_> = symbols.iter().map(cells).collect();
    let grid = Grid::new(&ALPHABET, &cells);
    format!("\nAlphabet:\n{}{}", grid.titles(), cells.iter().map(|cells| grid.row(cells)).collect::<String>())
}

fn summary(machine: &Machine) -> String {
    let initial = machine.initial.as_ref().map_or(String::new(), |state| format!(", from {state}"));
    let assumed = match machine.transitions.iter().filter(|transition| transition.assumed).count() {
        0 => String::new(),
        count => format!(", {count} of them assumed"),
    };
    let counts = [Verdict::Warranted, Verdict::Unknown, Verdict::Refuted]
        .map(|verdict| format!("{} {verdict}", machine.count(verdict)));
    let (states, transitions) = (machine.states.len(), machine.transitions.len());
    let sizes = format!("{states} states{initial}; {transitions} transitions{assumed}");
    wrapped("", &format!("{}: {sizes}; edges: {}", machine.name, counts.join(", ")))
}

fn machine(machine: &Machine, document: &str) -> String {
    let mut out = summary(machine);
    let (conflicts, others): (Vec<&Finding>, Vec<&Finding>) =
        machine.findings.iter().partition(|finding| finding.sides().is_some());
    out.extend(conflicts.iter().map(|finding| wrapped("!! ", &finding.to_string())));
    out += &transitions("Transitions", &rows::used(machine), document);
    out += &transitions("Edges that are left out", &rows::left_out(machine), document);
    out += &alphabet(&machine.alphabet);
    out += if others.is_empty() { "" } else { "\nFindings:\n" };
    out + &others.iter().map(|finding| wrapped("  - ", &finding.to_string())).collect::<String>()
}

pub fn render(extraction: &Extraction) -> String {
    let mut parts = vec![header(&extraction.provenance)];
    parts.extend(extraction.machines.iter().map(|one| machine(one, &extraction.provenance.document)));
    if extraction.machines.is_empty() {
        parts.push("No state machine was found.\n".into());
    }
    if !extraction.uncovered.is_empty() {
        let count = extraction.uncovered.len();
        let listed = extraction
            .uncovered
            .iter()
            .take(UNCOVERED)
            .map(|passage| wrapped("  - ", &format!("{}: {}", passage.occurrence, passage.reason)));
        let rest = (count > UNCOVERED)
            .then(|| format!("  and {} more, which --format json lists\n", count - UNCOVERED));
        parts.push(
            [format!("Passages that look like transitions but gave no edge ({count}):\n")]
                .into_iter()
                .chain(listed)
                .chain(rest)
                .collect(),
        );
    }
    parts.join("\n")
}
