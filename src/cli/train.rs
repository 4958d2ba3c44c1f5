//! `laser train`

use super::{Exit, output};
use crate::Error;
use crate::eval::training;
use crate::policy::Distilled;
use clap::Args;
use std::path::PathBuf;

/// Fit the distilled policy's weights on development data
#[derive(Args)]
#[command(
    after_help = "Example:\n  laser train -o weights.json && laser extract example --policy distilled --weights weights.json"
)]
pub struct Train {
    /// Where to write the weights
    #[arg(short, long, value_name = "FILE", default_value = "models/distilled.json")]
    output: PathBuf,
}

impl Train {
    pub fn run(self) -> Result<Exit, Error> {
        let model = Distilled::fit(&training::pairs()?)?;
        output::json(Some(&self.output), &model)?;
        output::print(
            None,
            &format!("Fitted on {} state-action pairs; wrote {}\n", model.pairs, self.output.display()),
        )
        .map(|()| Exit::Done)
    }
}
