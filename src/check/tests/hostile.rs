//! A reader that spoils good readings wins no false warrant.

use super::open;
use crate::{Engine, Error, Page, Proposal, Reader, Role, Span};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::sync::Arc;

const STATES: [&str; 4] = ["Shut", "Ajar", "Open", "Locked"];
const EVENTS: [&str; 3] = ["PUSH", "PULL", "KICK"];
const GUARD: &str = "it is oiled";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rule {
    from: String,
    event: String,
    guard: Vec<String>,
    to: String,
}

fn rules(rng: &mut Rng) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (at, from) in STATES.into_iter().enumerate() {
        for event in rng.choose_multiple(EVENTS, 2) {
            let to = STATES[(at + rng.usize(1..STATES.len())) % STATES.len()];
            let guard = rng.bool().then(|| GUARD.into()).into_iter().collect();
            rules.push(Rule { from: from.into(), event: event.into(), guard, to: to.into() });
        }
    }
    rules
}

fn sentences(rules: &[Rule]) -> String {
    let sentence = |Rule { from, event, guard, to }: &Rule| {
        let condition: String = guard.iter().map(|guard| format!(" if {guard}")).collect();
        format!("   In the {from} state, upon {event}, the door moves to the {to} state{condition}.\n\n")
    };
    rules.iter().map(sentence).collect()
}

fn headings(rules: &[Rule]) -> String {
    let handler = |Rule { event, guard, to, .. }: &Rule| {
        let condition: String = guard.iter().map(|guard| format!(" if {guard},")).collect();
        format!("      Upon {event},{condition} the door:\n\n      - moves to the {to} state.\n\n")
    };
    let section = |own: &[Rule]| {
        format!("   {} state:\n\n{}", own[0].from, own.iter().map(handler).collect::<String>())
    };
    rules.chunk_by(|a, b| a.from == b.from).map(section).collect()
}

fn table(rules: &[Rule]) -> String {
    let line =
        |cells: [&str; 4]| format!("   {}\n", cells.map(|cell| format!("{cell:16}")).concat().trim_end());
    let row = |rule: &Rule| {
        line([&rule.from, &rule.event, rule.guard.first().map_or("-", String::as_str), &rule.to])
    };
    line(["State", "Event", "Condition", "Next State"]) + &rules.iter().map(row).collect::<String>()
}

/// One pair of boxes for each rule.
fn diagram(rules: &[Rule]) -> String {
    let arrow = |Rule { from, event, guard, to }: &Rule| {
        let label =
            format!("{event}{}", guard.iter().map(|guard| format!(", if {guard}")).collect::<String>());
        format!(
            "   +--------+   {label:24}+--------+\n   | {from:7}|{:->27}| {to:7}|\n   +--------+{:27}+--------+\n\n",
            ">", ""
        )
    };
    rules.iter().map(arrow).collect::<String>() + "              Figure 1: State Diagram"
}

/// Spoils what the shipped readers propose, in one way for each proposal.
struct Hostile(u64);

fn move_citation(proposal: &mut Proposal, text: &str, rng: &mut Rng) {
    let transition = &mut proposal.transition;
    let (role, slot, names) = match rng.u8(..3) {
        0 => (Role::Source, &mut transition.from, &STATES[..]),
        1 => (Role::Trigger, &mut transition.event, &EVENTS[..]),
        _ => (Role::Target, &mut transition.to, &STATES[..]),
    };
    let mentions: Vec<(usize, &str)> = names.iter().flat_map(|name| text.match_indices(name)).collect();
    let (at, name) = mentions[rng.usize(..mentions.len())];
    *slot = name.into();
    proposal.reading.citations.retain(|cited| cited.role != role);
    proposal.reading.citations.push(crate::Citation::new(role, vec![Span::new(at, at + name.len())]));
}

fn swap_ends(proposal: &mut Proposal) {
    std::mem::swap(&mut proposal.transition.from, &mut proposal.transition.to);
    for cited in &mut proposal.reading.citations {
        cited.role = match cited.role {
            Role::Source => Role::Target,
            Role::Target => Role::Source,
            other => other,
        };
    }
}

fn drop_guard(proposal: &mut Proposal) {
    proposal.transition.guard.clear();
    proposal.reading.citations.retain(|cited| cited.role != Role::Guard);
}

impl Reader for Hostile {
    fn read(&self, page: Page) -> Result<Vec<Proposal>, Error> {
        let mut rng = Rng::with_seed(self.0);
        let mut proposals: Vec<Proposal> =
            Engine::default().readers.iter().flat_map(|reader| reader.read(page).unwrap()).collect();
        for proposal in &mut proposals {
            match rng.u8(..4) {
                0 => swap_ends(proposal),
                1 => drop_guard(proposal),
                _ => move_citation(proposal, page.text(), &mut rng),
            }
        }
        Ok(proposals)
    }
}

fn warranted(text: &str, engine: &Engine) -> BTreeSet<Rule> {
    let extraction = engine.extract(&open(text)).unwrap();
    let edges = extraction
        .machines
        .iter()
        .flat_map(|machine| machine.warranted())
        .map(|edge| edge.transition.clone());
    edges.map(|edge| Rule { from: edge.from, event: edge.event, guard: edge.guard, to: edge.to }).collect()
}

#[test]
fn a_spoilt_reading_is_warranted_only_if_it_is_still_true() {
    for seed in 0..12 {
        let rules = rules(&mut Rng::with_seed(seed));
        let truth: BTreeSet<Rule> = rules.iter().cloned().collect();
        for text in [sentences, headings, table, diagram].map(|write| write(&rules)) {
            assert_eq!(warranted(&text, &Engine::default()), truth, "{text}");
            let hostile = Engine { readers: vec![Arc::new(Hostile(seed))], ..Engine::default() };
            let won = warranted(&text, &hostile);
            assert!(won.is_subset(&truth), "{:?} in\n{text}", won.difference(&truth));
        }
    }
}
