//! Graphviz. Warranted edges are solid, Unknown ones dashed and Refuted ones dotted.

use super::{label, printable};
use crate::machine::Extraction;
use crate::rule::Verdict;

fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

pub fn render(extraction: &Extraction) -> String {
    let mut out = format!(
        "digraph {} {{\n  node [shape=box, style=rounded];\n",
        quoted(&extraction.provenance.document)
    );
    for (number, machine) in extraction.machines.iter().enumerate() {
        let node = |name: &str| {
            format!("m{number}s{}", machine.states.iter().position(|state| state == name).unwrap_or(0))
        };
        out += &format!("  subgraph cluster_{number} {{\n    label={};\n", quoted(&machine.name));
        for state in &machine.states {
            let initial = if machine.initial.as_ref() == Some(state) { ", penwidth=2.5" } else { "" };
            out += &format!("    {} [label={}{initial}];\n", node(state), quoted(state));
        }
        for edge in &machine.edges {
            let style = match edge.verdict {
                Verdict::Warranted => "",
                Verdict::Unknown => ", style=dashed, color=darkorange, fontcolor=darkorange",
                Verdict::Refuted => ", style=dotted, color=red, fontcolor=red",
            };
            out += &format!(
                "    {} -> {} [label={}{style}];\n",
                node(&edge.transition.from),
                node(&edge.transition.to),
                quoted(&label(edge))
            );
        }
        out += "  }\n";
    }
    out + "}\n"
}
