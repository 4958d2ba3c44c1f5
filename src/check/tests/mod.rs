//! Each rule and each link, with near misses. No reader has a part: claims go to the kernel through the search.

mod diagrams;
mod guards;
mod hostile;
mod links;
mod lists;
mod prose;
mod rules;
mod sentences;
mod tables;

use crate::{Edge, Hypothesis, Link, Options, Role, Specification, Transition, Verdict};

const STATES: &str = "1.  State Machine\n\n   A door has four states: Shut, Ajar, Open and Locked.\n\n";

fn open(body: &str) -> Specification {
    Specification::from_text("door", &format!("{STATES}{body}\n"), &Options::default()).unwrap()
}

/// The answer to a claim such as "Shut > PUSH > Open".
fn answer(body: &str, claim: &str) -> Edge {
    let [from, event, to] = claim.split(" > ").collect::<Vec<_>>()[..] else { panic!("no claim: {claim}") };
    open(body).check(&[Hypothesis::Transition(Transition::new(from, event, to))]).unwrap().claims.remove(0)
}

/// The answer to a claim that must be warranted, where each of some near misses must not be.
#[track_caller]
fn warrants(body: &str, claim: &str, near_misses: &[&str]) -> Edge {
    for miss in near_misses {
        assert_ne!(answer(body, miss).verdict, Verdict::Warranted, "{miss}");
    }
    let edge = answer(body, claim);
    assert_eq!(edge.verdict, Verdict::Warranted, "{claim}: {:?}", edge.open);
    edge
}

fn link(edge: &Edge, role: Role) -> Option<Link> {
    edge.certificate.as_ref()?.leaves.iter().find(|leaf| leaf.role == role)?.link
}
