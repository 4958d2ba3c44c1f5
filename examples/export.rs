//! Reads a specification from a string, and prints its machine as a Mermaid diagram.

use laser::{Error, Format, Machines, Options, Specification};

const DOOR: &str = "\
1.  State Machine

   In the Shut state, upon a PUSH, the door moves to the Open state.

   In the Open state, when the hold timer expires, the door moves to
   the Shut state.
";

fn main() -> Result<(), Error> {
    let specification = Specification::from_text("door", DOOR, &Options::default())?;
    let machines = Machines::new(&specification, specification.extract()?);
    print!("{}", machines.export(Format::Mermaid)?);
    Ok(())
}
