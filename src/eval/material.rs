//! What a suite is run on: which documents, with which errata, and the user's own files.

use super::{Suite, behavior, datasets, labels};
use crate::amend::bundle::Errata;
use crate::rule::sha256;
use crate::source::files;
use crate::{ErrataSource, Error, Options, Specification};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Material {
    pub options: Options,
    /// At most about this many families, routes or documents, evenly spread.
    pub limit: Option<usize>,
    /// `wide` or a file, in place of the families that are rebuilt from RFCNLP.
    pub families: Option<PathBuf>,
    /// What somebody else has proposed, in place of a reader.
    pub predictions: Option<PathBuf>,
    /// `wide` or a file, in place of the core references.
    pub labels: Option<PathBuf>,
}

pub fn sample<T>(items: Vec<T>, limit: Option<usize>) -> Vec<T> {
    let (count, limit) = (items.len(), limit.unwrap_or(usize::MAX).min(items.len()));
    items.into_iter().enumerate().filter(|(at, _)| at * limit % count < limit).map(|(_, item)| item).collect()
}

impl Material {
    pub fn sample<T>(&self, items: Vec<T>) -> Vec<T> {
        sample(items, self.limit)
    }

    /// Opens a labelled document. Labels are of the text as published, so only errata that the user names count.
    pub fn open(&self, spec: &str) -> Result<Specification, Error> {
        match self.options.errata {
            ErrataSource::File(_) => Specification::open(spec, &self.options),
            _ => Ok(Specification::with_errata(self.options.sources.load(spec)?, Errata::Ignored)),
        }
    }

    fn documents(&self, suite: Suite) -> Result<Vec<String>, Error> {
        Ok(match (suite, &self.families) {
            (Suite::Machines, _) if self.predictions.is_none() => self
                .sample(labels::load(self.labels.as_deref())?)
                .iter()
                .map(|labels| labels.rfc.to_string())
                .collect(),
            _ if !suite.reads_families() => Vec::new(),
            (_, None) => datasets::protocols()?.rfcnlp.values().map(u32::to_string).collect(),
            (_, Some(source)) => self
                .sample(behavior::files::families(source)?)
                .iter()
                .map(|family| family.rfc.to_string())
                .collect(),
        })
    }

    /// The SHA-256 of each document that a suite shows to a reader, and of each file of the user's.
    pub fn inputs(&self, suite: Suite) -> Result<BTreeMap<String, String>, Error> {
        let (mut inputs, mut documents) = (BTreeMap::new(), self.documents(suite)?);
        documents.dedup();
        for spec in documents {
            let document = self.options.sources.load(&spec)?;
            inputs.insert(document.name.clone(), document.sha256().to_owned());
        }
        let registry =
            if let ErrataSource::File(path) = &self.options.errata { Some(path.clone()) } else { None };
        let given = [
            ("the families", &self.families),
            ("the predictions", &self.predictions),
            ("the labels", &self.labels),
            ("the errata of the suite", &registry),
        ];
        for (name, path) in given {
            if let Some(path) = path.as_ref().filter(|path| path.is_file()) {
                inputs.insert(name.into(), sha256(&files::read(path)?));
            }
        }
        Ok(inputs)
    }
}
