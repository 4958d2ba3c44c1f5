//! Runs a log of events against the machine of the built-in example.

use laser::{Error, Machines, Options, Specification};

const LOG: &str = "event,state\nAcquire,Requesting\nGrantMsg,Leased\n";

fn main() -> Result<(), Error> {
    let specification = Specification::open("example", &Options::default())?;
    let outcome = Machines::new(&specification, specification.extract()?).trace("the log", LOG, 0.1)?;
    println!("{:?}: {} steps cover {} edges", outcome.verdict, outcome.steps, outcome.covered.len());
    Ok(())
}
