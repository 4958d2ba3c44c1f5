//! `laser diff`

use super::Exit;
use super::arguments::Authorities;
use super::output::{self, Plain};
use crate::Error;
use crate::Side;
use crate::export::table::{header, wrapped};
use clap::Args;

/// Show the edges that one specification adds to, removes from and changes in another
#[derive(Args)]
#[command(after_help = "Example:\n  laser diff 793 9293")]
pub struct Diff {
    /// The older specification
    #[arg(value_name = "SPEC")]
    old: String,
    /// The newer one
    #[arg(value_name = "SPEC")]
    new: String,
    #[arg(long, value_enum, default_value = "table")]
    format: Plain,
    #[command(flatten)]
    authorities: Authorities,
}

fn side(sign: &str, side: &Side) -> String {
    let place = side.occurrence.as_ref().map_or(String::new(), ToString::to_string);
    wrapped(sign, &side.transition.to_string())
        + &wrapped("      ", &format!("{}, {place}: \"{}\"", side.verdict, side.passage))
}

impl Diff {
    pub fn run(self) -> Result<Exit, Error> {
        let difference = crate::diff(
            &self.authorities.open(&self.old)?.extract()?,
            &self.authorities.open(&self.new)?.extract()?,
        );
        if self.format == Plain::Json {
            return output::json(None, &difference).map(|()| Exit::Done);
        }
        let (old, new) = (&difference.old.document, &difference.new.document);
        let sections = [
            (
                format!("Found only in {old}"),
                difference.removed.iter().map(|edge| side("  - ", edge)).collect::<Vec<_>>(),
            ),
            (
                format!("Found only in {new}"),
                difference.added.iter().map(|edge| side("  + ", edge)).collect(),
            ),
            (
                "Another target or verdict".into(),
                difference
                    .changed
                    .iter()
                    .map(|pair| side("  - ", &pair.old) + &side("  + ", &pair.new))
                    .collect(),
            ),
        ];
        let listed = sections
            .into_iter()
            .filter(|(_, lines)| !lines.is_empty())
            .map(|(title, lines)| wrapped("", &format!("{title} ({}):", lines.len())) + &lines.concat());
        let total = format!(
            "{} edges are warranted in both. Guards and outputs are not compared.\n",
            difference.unchanged
        );
        let parts: Vec<String> = [header(&difference.old), header(&difference.new)]
            .into_iter()
            .chain(listed)
            .chain([total])
            .collect();
        output::print(None, &parts.join("\n")).map(|()| Exit::Done)
    }
}
