//! BehaviorCheck: at each marked occurrence, the edges that are warranted against the gold ones.

use super::annotations::Annotated;
use super::families::{self, Exclusion, Family};
use super::report::{Report, Row, row};
use super::{Bench, datasets, metrics};
use crate::amend::bundle::Errata;
use crate::model::run::Item;
use crate::pipeline::engine::Engine;
use crate::pipeline::judge::each;
use crate::pipeline::marked::Desk;
use crate::{Error, Specification};
use serde_json::json;
use std::collections::BTreeSet;

pub struct Protocol {
    pub name: String,
    /// The labels are of the text as published, so errata are left out.
    pub specification: Specification,
    pub annotated: Annotated,
    /// The evaluation split, each family with its ID.
    pub families: Vec<(String, Family)>,
    audit: Row,
}

pub fn load(bench: &Bench) -> Result<Vec<Protocol>, Error> {
    let (sources, known) = (&bench.options.sources, datasets::protocols()?);
    let load = |(name, &number): (&String, &u32)| {
        let specification = Specification::with_errata(sources.rfc(number)?, Errata::Ignored);
        let text = specification.bundle().text().clone();
        let annotated =
            Annotated::new(&datasets::read(sources, &format!("rfcnlp/annotated/{name}.xml"))?, &text.view);
        let projected: Vec<_> =
            families::project(&annotated, &annotated).into_iter().map(|found| found.1).collect();
        let id = |family: &Family| {
            format!("{name}:{}", text.bytes(family.occurrence).first().map_or(0, |bytes| bytes.0))
        };
        let mut families: Vec<(String, Family)> =
            projected.iter().flatten().map(|family| (id(family), family.clone())).collect();
        let (included, development) =
            (families.len(), known.development.get(name).copied().unwrap_or(0).min(families.len()));
        // The development split is the families whose IDs hash lowest.
        families.sort_by_cached_key(|(id, _)| crate::rule::sha256(id.as_bytes()));
        families.drain(..development);
        families.sort_by_key(|(_, family)| family.occurrence);
        let excluded = |reason: Exclusion| {
            projected.iter().filter(|found| found.as_ref().err() == Some(&reason)).count()
        };
        let audit = row(json!({
            "protocol": name, "tagged": projected.len(), "included": included, "dev": development, "eval": families.len(),
            "remote": families.iter().filter(|found| found.1.remote).count(), "no_target": excluded(Exclusion::AmbiguousOrMissingTarget),
            "no_source": excluded(Exclusion::MissingSource), "no_event": excluded(Exclusion::MissingEvent),
            "no_ctl": excluded(Exclusion::NoControlContext), "no_place": excluded(Exclusion::NotAligned),
        }));
        let share = Bench {
            limit: bench.limit.map(|limit| limit.div_ceil(known.development.len())),
            options: bench.options.clone(),
            ..*bench
        };
        Ok(Protocol { name: name.clone(), specification, annotated, families: share.sample(families), audit })
    };
    known.rfcnlp.iter().map(load).collect()
}

/// Every family of the evaluation split, in order, with its scores.
pub fn scored<'p>(protocols: &'p [Protocol], engine: &Engine) -> Result<Vec<(&'p Family, Item)>, Error> {
    let mut scored = Vec::new();
    for protocol in protocols.iter().filter(|protocol| !protocol.families.is_empty()) {
        let desk = Desk::new(engine, &protocol.specification)?;
        let names: Vec<String> =
            protocol.annotated.tagged("def_event").map(|at| protocol.annotated.words_of(at)).collect();
        let defined: BTreeSet<&String> = names.iter().collect();
        let score = |(id, family): &(String, Family)| {
            Ok(metrics::score(
                id,
                family,
                &desk.read(family.occurrence, &family.evidence)?,
                &desk.library,
                &defined,
            ))
        };
        scored.extend(protocol.families.iter().map(|found| &found.1).zip(each(
            engine.workers,
            &protocol.families,
            score,
        )?));
    }
    Ok(scored)
}

pub fn run(bench: &Bench) -> Result<Report, Error> {
    let (protocols, disputed) = (load(bench)?, datasets::protocols()?.disputed);
    let scored = scored(&protocols, bench.engine)?;
    let slice = |label: &str, holds: &dyn Fn(&Family, &Item) -> bool| {
        metrics::labelled(
            "slice",
            label,
            scored.iter().filter(|(family, item)| holds(family, item)).map(|found| &found.1),
        )
    };
    let mut slices = vec![
        slice("all", &|_, _| true),
        slice("without disputed", &|_, item| !disputed.contains_key(&item.id)),
    ];
    slices.extend([slice("local", &|family, _| !family.remote), slice("remote", &|family, _| family.remote)]);
    let with_families = protocols.iter().filter(|protocol| !protocol.families.is_empty());
    slices.extend(
        with_families.map(|protocol| slice(&protocol.name, &|_, item| item.id.starts_with(&protocol.name))),
    );
    let places = protocols.iter().flat_map(|protocol| {
        protocol
            .families
            .iter()
            .map(|(_, family)| protocol.specification.bundle().published.occurrence(family.occurrence, None))
    });
    let missed = scored.iter().zip(places).filter(|((_, item), _)| item.scores.get("exact") == Some(&0.0)).map(|((family, item), place)| {
        let gold: Vec<String> = family.edges.iter().map(|edge| edge.join(" > ")).collect();
        row(json!({"family": item.id, "at": place.to_string(), "right": item.scores["right"] as usize, "of": item.scores["predicted"] as usize, "gold": gold.join("; ")}))
    });
    let missed = missed.collect();
    let disputes = disputed.iter().map(|(id, why)| row(json!({"family": id, "why": why}))).collect();
    let items: Vec<Item> = scored.into_iter().map(|found| found.1).collect();
    let mut headline = metrics::summary(&items);
    headline.insert("model_calls".into(), bench.session.map_or(0, |session| session.usage().calls).into());
    Ok(Report {
        headline,
        tables: vec![("slices", slices), ("audit", protocols.iter().map(|protocol| protocol.audit.clone()).collect()), ("disputed", disputes), ("not_exact", missed)],
        notes: vec!["The families are rebuilt from RFCNLP's annotations (Pacheco et al., 2022), and are not the paper's. The symbolic reader was developed on these RFCs.".into()],
        plotted: &["edge_f1", "joint"],
        items,
        ..Report::default()
    })
}
