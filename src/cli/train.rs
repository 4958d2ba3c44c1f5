//! `laser train`

use super::{Exit, output};
use crate::Error;
use crate::eval::material::Material;
use crate::eval::{labels, policies, training};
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
    /// Fit on the training half of these reference machines, in place of generated routes: core, wide or a file
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl Train {
    pub fn run(self) -> Result<Exit, Error> {
        let pairs = match self.labels.as_deref() {
            Some(source) => training::reference_pairs(
                &Material::default(),
                &policies::split(labels::load(Some(source))?).0,
            )?,
            None => training::pairs()?,
        };
        let model = Distilled::fit(&pairs)?;
        output::json(Some(&self.output), &model)?;
        output::print(
            None,
            &format!("Fitted on {} state-action pairs; wrote {}\n", model.pairs, self.output.display()),
        )
        .map(|()| Exit::Done)
    }
}
