//! Prints a report of figures.

use super::{Exit, output};
use crate::Error;
use crate::eval::report::Report;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    #[value(alias = "text")]
    Table,
    Json,
    Csv,
    Markdown,
    Latex,
}

pub fn print(report: &Report, format: Format, plot: Option<&Path>) -> Result<Exit, Error> {
    match format {
        Format::Table => output::print(None, &report.text()),
        Format::Json => output::json(None, &report.json()),
        Format::Csv => output::print(None, &report.csv().map_err(|error| Error::Usage(error.to_string()))?),
        Format::Markdown => output::print(None, &report.markdown()),
        Format::Latex => output::print(None, &report.latex()),
    }?;
    if let Some(path) = plot {
        let nothing = || Error::Usage(format!("{} has nothing to plot; leave out --plot", report.suite));
        output::print(Some(path), &report.svg().ok_or_else(nothing)?)?;
    }
    Ok(Exit::Done)
}
