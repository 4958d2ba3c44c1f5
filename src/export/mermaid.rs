//! A Mermaid state diagram, with one composite state for each machine where there are several.

use super::{label, printable};
use crate::machine::Extraction;

/// Every sign becomes an entity, since many have a meaning in Mermaid or in the HTML that it makes.
fn escaped(text: &str) -> String {
    printable(text)
        .chars()
        .map(|c| {
            if c.is_alphanumeric() || " ,./+".contains(c) {
                c.to_string()
            } else {
                format!("#{};", u32::from(c))
            }
        })
        .collect()
}

pub fn render(extraction: &Extraction) -> String {
    let mut out = String::from("stateDiagram-v2\n");
    let several = extraction.machines.len() > 1;
    for (number, machine) in extraction.machines.iter().enumerate() {
        let node = |name: &str| {
            format!("m{number}s{}", machine.states.iter().position(|state| state == name).unwrap_or(0))
        };
        if several {
            out += &format!("  state \"{}\" as m{number} {{\n", escaped(&machine.name));
        }
        for state in &machine.states {
            out += &format!("    state \"{}\" as {}\n", escaped(state), node(state));
        }
        out.extend(machine.initial.iter().map(|initial| format!("    [*] --> {}\n", node(initial))));
        for edge in &machine.edges {
            out += &format!(
                "    {} --> {}: {}\n",
                node(&edge.transition.from),
                node(&edge.transition.to),
                escaped(&label(edge))
            );
        }
        out += if several { "  }\n" } else { "" };
    }
    out
}
