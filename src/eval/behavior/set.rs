//! The families of a run, each found in its document, and their scoring.

use super::family::{Family, Spec};
use super::files::{self, Predictions};
use super::naming::Names;
use super::rfcnlp;
use super::scores::Scorer;
use crate::eval::material::{Material, sample};
use crate::eval::report::Row;
use crate::model::call::Stretch;
use crate::model::run::Item;
use crate::pipeline::engine::Engine;
use crate::pipeline::judge::each;
use crate::pipeline::marked::{Desk, Proposer, Sight};
use crate::read::model::{Mark, listing};
use crate::rule::Span;
use crate::text::Text;
use crate::{Error, Specification};

/// A family, with its places in the text as published.
pub struct Placed {
    pub family: Family,
    pub mark: Mark,
    pub evidence: Vec<Span>,
}

pub struct Document {
    pub specification: Specification,
    pub families: Vec<Placed>,
    names: Names,
}

pub struct Set {
    pub documents: Vec<Document>,
    /// What became of RFCNLP's tagged transitions, if the families are made from those.
    pub audit: Vec<Row>,
    predictions: Option<Predictions>,
}

/// Each family, in order, with its scores.
pub type Scored<'s> = Vec<(&'s Family, Item)>;

fn place(text: &Text, family: Family) -> Result<Placed, Error> {
    let span = match family.columns {
        Some(columns) => listing::span(text, Stretch(family.lines, columns)),
        None => text.span_of(family.lines).filter(|_| family.lines.first() > 0),
    };
    let evidence: Option<Vec<Span>> =
        family.evidence.iter().map(|&stretch| listing::span(text, stretch)).collect();
    let Some((span, evidence)) = span.filter(|&span| !text.view.trim(span).is_empty()).zip(evidence) else {
        let problem =
            format!("{} has no text at its lines {}, or at its evidence", text.document.name, family.lines);
        return Err(Error::input(
            format!("the family {}", family.id),
            problem,
            "give lines of that file, counted from 1",
        ));
    };
    Ok(Placed { mark: Mark { id: family.id.clone(), span }, family, evidence })
}

/// `all` are the families before any limit, so that a pilot scores a family as the full run does.
fn document(material: &Material, spec: &Spec, chosen: &[Family], all: &[Family]) -> Result<Document, Error> {
    let specification = material.open(&spec.to_string())?;
    let bundle = specification.bundle();
    let own = chosen.iter().filter(|family| family.rfc == *spec);
    let families = own.map(|family| place(bundle.text(), family.clone())).collect::<Result<_, _>>()?;
    let golds = all.iter().filter(|family| family.rfc == *spec).flat_map(|family| &family.gold);
    let names = Names::new(
        golds.map(|gold| gold.event.clone()).chain(bundle.published.survey.declared_event_names()),
    );
    Ok(Document { specification, families, names })
}

impl Set {
    pub fn load(material: &Material) -> Result<Self, Error> {
        let (all, chosen, audit) = if let Some(source) = &material.families {
            let all = files::families(source)?;
            files::warn_of_unknown_fields(source, &all);
            (all.clone(), material.sample(all), Vec::new())
        } else {
            let (audit, groups): (Vec<Row>, Vec<Vec<Family>>) = rfcnlp::load(material)?
                .into_iter()
                .map(|protocol| (protocol.audit, protocol.families))
                .unzip();
            // A limit is shared by the protocols that have more than a stray family.
            let share = material
                .limit
                .map(|limit| limit.div_ceil(groups.iter().filter(|group| group.len() > 1).count().max(1)));
            (groups.concat(), groups.into_iter().flat_map(|group| sample(group, share)).collect(), audit)
        };
        let predictions =
            material.predictions.as_ref().map(|path| files::predictions(path, &all)).transpose()?;
        let mut specs: Vec<&Spec> = Vec::new();
        for family in &chosen {
            if !specs.contains(&&family.rfc) {
                specs.push(&family.rfc);
            }
        }
        let documents = specs
            .into_iter()
            .map(|spec| document(material, spec, &chosen, &all))
            .collect::<Result<_, _>>()?;
        Ok(Self { documents, audit, predictions })
    }

    pub fn families(&self) -> impl Iterator<Item = &Family> {
        self.documents.iter().flat_map(|document| &document.families).map(|placed| &placed.family)
    }

    /// How many families the predictions say nothing about. They are scored as abstentions.
    pub fn unpredicted(&self) -> usize {
        let is_missing =
            |family: &&Family| self.predictions.as_ref().is_some_and(|given| !given.contains_key(&family.id));
        self.families().filter(is_missing).count()
    }

    fn proposer(&self, family: &Family) -> Proposer<'_> {
        match &self.predictions {
            Some(predictions) => Proposer::Given(predictions.get(&family.id).map_or(&[], Vec::as_slice)),
            None => Proposer::Engine,
        }
    }

    pub fn scored(&self, engine: &Engine) -> Result<Scored<'_>, Error> {
        let desks =
            self.documents.iter().map(|document| Desk::new(engine, &document.specification, Sight::Shown));
        let desks: Vec<Desk> = desks.collect::<Result<_, _>>()?;
        // One queue for all documents keeps every worker busy where each has few families.
        let work: Vec<(&Document, &Desk, &Placed)> = self
            .documents
            .iter()
            .zip(&desks)
            .flat_map(|(document, desk)| document.families.iter().map(move |placed| (document, desk, placed)))
            .collect();
        let items = each(engine.workers, &work, |(document, desk, placed)| {
            let marked = desk.read(&placed.mark, &placed.evidence, self.proposer(&placed.family))?;
            Ok(Scorer { library: &desk.library, names: &document.names, settings: engine.settings }
                .score(placed, &marked))
        })?;
        Ok(self.families().zip(items).collect())
    }
}
