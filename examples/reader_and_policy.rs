//! Extracts with a reader and a policy of one's own. The reader guesses, and the kernel refuses its wrong guess.

use laser::{
    Citation, Engine, Error, Options, Page, Policy, Proposal, Question, Reader, Reading, Role, Span,
    Specification, Transition,
};
use std::sync::Arc;

const DOOR: &str = "\
1.  State Machine

   In the Shut state, upon a PUSH, the door moves to the Open state.

   In the Locked state, upon a PUSH, the door never moves to the Open
   state.
";

/// Takes every mention of "Open" for the target of a PUSH, from any state.
struct Guesser;

impl Reader for Guesser {
    fn read(&self, page: Page) -> Result<Vec<Proposal>, Error> {
        let mut proposals = Vec::new();
        for (at, name) in page.text().match_indices("Open") {
            let reading =
                Reading::new(vec![Citation::new(Role::Target, vec![Span::new(at, at + name.len())])]);
            proposals.extend(
                ["Shut", "Locked"]
                    .map(|from| Proposal::new(Transition::new(from, "PUSH", name), reading.clone())),
            );
        }
        Ok(proposals)
    }
}

/// Tries the cheapest evidence first.
struct Thrifty;

impl Policy for Thrifty {
    fn rank(&self, question: &Question) -> Result<Vec<usize>, Error> {
        let mut order: Vec<usize> = (0..question.actions.len()).collect();
        order.sort_by_key(|&at| question.actions[at].cost);
        Ok(order)
    }
}

fn main() -> Result<(), Error> {
    let mut engine = Engine::default();
    engine.readers = vec![Arc::new(Guesser)];
    engine.policy = Arc::new(Thrifty);
    let extraction = engine.extract(&Specification::from_text("door", DOOR, &Options::default())?)?;
    for edge in extraction.machines.iter().flat_map(|machine| &machine.edges) {
        println!("{}: {}", edge.verdict, edge.transition);
    }
    Ok(())
}
