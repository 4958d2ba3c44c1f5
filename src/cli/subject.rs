//! Which machines a command compiles: those that the text names, or those of a user's claims.

use crate::source::files;
use crate::{Engine, Error, Machines, Specification};
use clap::Args;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Subject {
    /// Only the machine with this name, or with these words in its name
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
    /// Use the machines of these claims; all of them must be warranted
    #[arg(long, value_name = "FILE")]
    claims: Option<PathBuf>,
    /// The state in which the machine starts
    #[arg(long, value_name = "STATE")]
    initial: Option<String>,
}

impl Subject {
    pub fn has_claims(&self) -> bool {
        self.claims.is_some()
    }

    pub fn machines<'m>(
        &self,
        specification: &'m Specification,
        engine: &Engine,
    ) -> Result<Machines<'m>, Error> {
        let mut machines = match &self.claims {
            Some(path) => Machines::claimed(
                specification,
                engine,
                &path.display().to_string(),
                &files::read_text(path)?,
            )?,
            None => Machines::new(specification, engine.extract(specification)?),
        };
        (machines.only, machines.initial) = (self.machine.clone(), self.initial.clone());
        Ok(machines)
    }
}
