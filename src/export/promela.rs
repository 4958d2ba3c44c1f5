//! Promela, for Spin. Each automaton is one process, and each of its transitions cites its lines.

use super::identifiers::Identifiers;
use super::printable;
use crate::machine::automaton::{Automaton, Expectation, Step, TIME};
use crate::rule::formula::{Change, Comparison};
use std::collections::BTreeSet;

/// How many messages can be on their way to a peer.
const CHANNEL: usize = 2;

/// For two automata that talk to each other: the message that each step of each receives, if any.
pub type Receipts = [Vec<Option<String>>; 2];

/// Spin runs the C preprocessor, to which a comment's end, a backslash and a trigraph mean something.
fn comment(text: &str) -> String {
    format!(
        "/* {} */",
        printable(text).replace("*/", "* /").replace("/*", "/ *").replace('\\', "/").replace("??", "? ?")
    )
}

struct Process<'p> {
    automaton: &'p Automaton,
    /// Its place among the processes, which starts each of its identifiers.
    id: String,
    number: usize,
    receipts: Option<&'p Receipts>,
}

impl Process<'_> {
    fn state(&self, names: &mut Identifiers, state: usize) -> String {
        names.of(&format!("{}_s", self.id), &self.automaton.states[state])
    }

    /// Spin takes a label that starts with "end" as a proper place to stop.
    fn label(&self, names: &mut Identifiers, state: usize) -> String {
        format!(
            "{}_{}",
            if self.automaton.leaving(state).next().is_none() { "end" } else { "in" },
            self.state(names, state)
        )
    }

    fn variable(&self, names: &mut Identifiers, name: &str) -> String {
        if name == TIME && !self.automaton.counters.iter().any(|counter| counter == TIME) {
            format!("{}_time", self.id)
        } else {
            names.of(&format!("{}_v", self.id), name)
        }
    }

    fn left(&self, names: &mut Identifiers, timer: &str) -> String {
        names.of(&format!("{}_left", self.id), timer)
    }

    fn comparison(&self, names: &mut Identifiers, comparison: &Comparison) -> String {
        format!(
            "{} {} {}",
            self.variable(names, &comparison.variable),
            comparison.relation.sign(),
            self.automaton.whole(&comparison.variable, comparison.bound)
        )
    }

    fn step(&self, names: &mut Identifiers, index: usize, step: &Step) -> String {
        let (automaton, id) = (self.automaton, &self.id);
        let mut tests: Vec<String> =
            step.conditions.iter().map(|condition| self.comparison(names, condition)).collect();
        tests.extend(step.expires.iter().map(|timer| format!("{} == 0", self.left(names, timer))));
        let mut actions: Vec<String> =
            step.expires.iter().map(|timer| format!("{} = -1", self.left(names, timer))).collect();
        if let Some(message) = self
            .receipts
            .and_then(|receipts| receipts[self.number][index].as_ref())
            .map(|message| names.of("msg", message))
        {
            tests.push(format!("to_{id}?[{message}]"));
            actions.push(format!("to_{id}?{message}"));
        }
        for assignment in &step.assignments {
            let (name, whole) = (self.variable(names, &assignment.variable), |value| {
                automaton.whole(&assignment.variable, value)
            });
            actions.push(match assignment.change {
                Change::Set(low, high) if low < high => {
                    format!("select ({name} : {} .. {})", whole(low), whole(high))
                }
                Change::Set(value, _) => format!("{name} = {}", whole(value)),
                Change::Add(step) => format!("{name} = {name} + ({})", whole(step)),
                Change::Multiply(factor) => format!("{name} = {name} * {factor}"),
            });
            let ceiling = automaton.ceiling(&assignment.variable);
            let is_timer = automaton.timers.contains(&assignment.variable);
            actions.push(if is_timer {
                format!("{} = {name}", self.left(names, &assignment.variable))
            } else {
                format!("{name} = ({name} > {ceiling} -> {ceiling} : ({name} < 0 -> 0 : {name}))")
            });
        }
        let heard = |output: &&String| {
            self.receipts.is_some_and(|receipts| {
                receipts[1 - self.number].iter().flatten().any(|message| message == *output)
            })
        };
        actions.extend(
            step.transition
                .outputs
                .iter()
                .filter(heard)
                .map(|output| format!("send(to_m{}, {})", 1 - self.number, names.of("msg", output))),
        );
        actions.extend((!automaton.queries.is_empty()).then(|| format!("{id}_last = {}", index + 1)));
        actions.push(format!("{id}_state = {}", self.state(names, step.to)));
        // Spin refuses a self-loop whose test is the constant true.
        let test = if tests.is_empty() { format!("{id}_state >= 0") } else { tests.join(" && ") };
        format!(
            "    {}\n    :: atomic {{ {test} -> {} }}; goto {}\n",
            comment(&step.cited()),
            actions.join("; "),
            self.label(names, step.to)
        )
    }

    fn block(&self, names: &mut Identifiers, state: usize) -> String {
        let (automaton, id, label) = (self.automaton, &self.id, self.label(names, state));
        let mut options: String =
            automaton.leaving(state).map(|(index, step)| self.step(names, index, step)).collect();
        if options.is_empty() {
            return format!("{label}:\n    false;\n");
        }
        let timers: Vec<String> = automaton.awaited(state).map(|timer| self.left(names, timer)).collect();
        if !timers.is_empty() {
            let each = |form: &dyn Fn(&String) -> String, joint: &str| {
                timers.iter().map(form).collect::<Vec<_>>().join(joint)
            };
            let (none_due, some_running) =
                (each(&|left| format!("{left} != 0"), " && "), each(&|left| format!("{left} > 0"), " || "));
            let clock = if automaton.queries.is_empty() {
                String::new()
            } else {
                format!("; {id}_last = 0; {id}_time++")
            };
            options += &format!(
                "    /* One tick passes. */\n    :: atomic {{ {none_due} && ({some_running}) -> {}{clock} }}; goto {label}\n",
                each(&|left| format!("{left} = ({left} > 0 -> {left} - 1 : {left})"), "; ")
            );
        }
        if self.receipts.is_some() {
            options += &format!("    /* A message is lost. */\n    :: to_{id}?_; goto {label}\n");
        }
        format!("{label}:\n    if\n{options}    fi;\n")
    }

    fn render(&self, names: &mut Identifiers) -> String {
        let (automaton, id) = (self.automaton, &self.id);
        let mut out: String = [automaton.name.clone()]
            .into_iter()
            .chain(automaton.caveats())
            .map(|line| comment(&line) + "\n")
            .collect();
        out.extend(
            (0..automaton.states.len())
                .map(|state| format!("#define {} {state}\n", self.state(names, state))),
        );
        out += &format!("short {id}_state = {};\n", self.state(names, automaton.start()));
        out.extend(
            automaton
                .counters
                .iter()
                .chain(&automaton.timers)
                .map(|name| format!("int {} = 0;\n", self.variable(names, name))),
        );
        out.extend(automaton.timers.iter().map(|timer| format!("int {} = -1;\n", self.left(names, timer))));
        if !automaton.queries.is_empty() {
            out += &format!("short {id}_last = 0;\nint {id}_time = 0;\n");
        }
        out += &format!(
            "\nactive proctype {}() {{\n    goto {};\n",
            names.of(id, &automaton.name),
            self.label(names, automaton.start())
        );
        out.extend((0..automaton.states.len()).map(|state| self.block(names, state)));
        out += "}\n\n";
        for query in &automaton.queries {
            let steps = super::was_one_of(&format!("{id}_last"), &query.steps);
            let condition =
                query.condition.as_ref().map_or("true".into(), |condition| self.comparison(names, condition));
            let kind = if query.expect == Expectation::Never { "never" } else { "possibly" };
            out += &format!("ltl {} {{ [] !(({steps}) && ({condition})) }}\n", names.of(kind, &query.name));
        }
        out
    }
}

/// With `receipts`, there are two automata, and they are peers.
pub fn render(document: &str, automata: &[Automaton], receipts: Option<&Receipts>) -> String {
    let names = &mut Identifiers::default();
    let mut out = format!("{}\n", comment(&format!("The warranted edges of {document}.")));
    out += "/* A claim named never_... should hold. One named possibly_... is a search: a violation is the example. */\n\n";
    if let Some(receipts) = receipts {
        let messages: BTreeSet<String> =
            receipts.iter().flatten().flatten().map(|message| names.of("msg", message)).collect();
        out.extend(messages.iter().zip(1..).map(|(message, number)| format!("#define {message} {number}\n")));
        out +=
            &format!("chan to_m0 = [{CHANNEL}] of {{ short }};\nchan to_m1 = [{CHANNEL}] of {{ short }};\n");
        out +=
            "inline send(peer, message) { if :: nfull(peer) -> peer!message :: full(peer) -> skip fi }\n\n";
    }
    let processes: Vec<Process> = automata
        .iter()
        .enumerate()
        .map(|(number, automaton)| Process { automaton, id: format!("m{number}"), number, receipts })
        .collect();
    for process in &processes {
        out += &process.render(names);
        for (state, name) in process.automaton.states.iter().enumerate().filter(|_| receipts.is_none()) {
            out += &format!(
                "ltl {} {{ [] ({}_state != {}) }}\n",
                names.of(&format!("possibly_{}", process.id), name),
                process.id,
                process.state(names, state)
            );
        }
        out += "\n";
    }
    if let ([one, other], Some(_)) = (&processes[..], receipts) {
        for (ours, name) in one.automaton.states.iter().enumerate() {
            let Some(theirs) = other.automaton.states.iter().position(|state| state == name) else {
                continue;
            };
            out += &format!(
                "ltl {} {{ [] !(m0_state == {} && m1_state == {}) }}\n",
                names.of("possibly_both", name),
                one.state(names, ours),
                other.state(names, theirs)
            );
        }
    }
    out
}
