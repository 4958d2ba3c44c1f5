//! Checks stored results again. Nothing in a certificate is trusted: the graph is rebuilt from the
//! documents, and the checker runs on the certificate's leaves alone.

use super::judge::Judge;
use super::{ErrataSource, Options, Specification};
use crate::Error;
use crate::check::{Case, Evidence, Reading, errata_digest};
use crate::machine::{Machine, Provenance, RESULT_FORMAT};
use crate::rule::*;
use crate::search::{self, Search};
use serde::{Deserialize, Serialize};

/// What errors call the JSON that is verified.
pub const STORED: &str = "the stored result";

#[derive(Deserialize)]
struct Stored {
    #[serde(flatten)]
    provenance: Provenance,
    machines: Option<Vec<Machine>>,
    claims: Option<Vec<Edge>>,
}

/// What came of checking stored results.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// How many warranted, refuted or conflicting results hold.
    pub passed: usize,
    /// How many are Unknown, and so assert nothing.
    pub unknown: usize,
    /// Each result that does not hold, with the cause.
    pub failures: Vec<String>,
}

/// The claim that an answer is about.
pub fn claim_of(edge: &Edge) -> Hypothesis {
    match (&edge.quote, &edge.constant, edge.certificate.as_ref().map(|proof| &proof.hypothesis)) {
        (Some(quote), _, _) => Hypothesis::Quotation { quote: quote.clone() },
        (_, Some(name), _) => {
            Hypothesis::Constant { name: name.clone(), value: edge.value.clone().unwrap_or_default() }
        }
        (_, _, Some(Hypothesis::Behaviour(_))) => Hypothesis::Behaviour(edge.transition.clone()),
        _ => Hypothesis::Transition(edge.transition.clone()),
    }
}

/// The cases that a certificate may be for: its hypothesis, at its occurrence.
fn cases_of<'j>(judge: &Judge<'j>, certificate: &Certificate) -> Vec<Case<'j>> {
    let reading = if certificate.ledger.iter().any(|entry| entry.ruling == Ruling::Defeats) {
        Reading::Stale
    } else {
        Reading::Current
    };
    let mut cases = match &certificate.hypothesis {
        Hypothesis::Transition(claim) => judge
            .cases(reading, &Transition { machine: None, ..claim.clone() })
            .into_iter()
            .map(|(_, case)| case)
            .collect(),
        claim => judge.passages(claim, reading),
    };
    cases.retain(|case| {
        (case.occurrence().document, case.occurrence().lines)
            == (certificate.occurrence.document.clone(), certificate.occurrence.lines)
    });
    cases.sort_by_key(|case| case.blocked().count());
    cases
}

fn check_ledger(judge: &Judge, case: &Case, certificate: &Certificate) -> Result<(), String> {
    let stored = |defeater: Authority| {
        certificate.ledger.iter().find(|entry| entry.defeater == defeater).map(|entry| entry.ruling)
    };
    let digest_holds = errata_digest(judge.checker.bundle, &certificate.ledger) == certificate.errata_sha256;
    // Only a defeater that is newer than the certificate may be missing from its ledger.
    let newest_rfc = certificate
        .ledger
        .iter()
        .map(|entry| entry.defeater)
        .filter(|defeater| matches!(defeater, Authority::Rfc(_)))
        .max();
    for LedgerEntry { defeater, ruling } in case.ledger() {
        let harmless =
            matches!(ruling, Ruling::Rejected | Ruling::Elsewhere | Ruling::Nowhere | Ruling::NotExamined);
        match stored(*defeater) {
            Some(old) if old != *ruling => {
                return Err(format!(
                    "the ledger has \"{old}\" for {defeater}, but the ruling is \"{ruling}\""
                ));
            }
            None if !harmless => {
                return Err(format!("{defeater} touches it ({ruling}), and the ledger has no entry for it"));
            }
            None if if let Authority::Erratum(_) = defeater {
                !digest_holds
            } else {
                Some(*defeater) < newest_rfc
            } =>
            {
                return Err(format!("the ledger has no entry for {defeater}"));
            }
            _ => {}
        }
    }
    if digest_holds { Ok(()) } else { Err("the errata in the ledger are not those that it ruled on".into()) }
}

fn check_case(judge: &Judge, case: &Case, certificate: &Certificate) -> Result<(), String> {
    check_ledger(judge, case, certificate)?;
    let universe: Evidence =
        search::actions(case, 0).into_iter().flat_map(|action| action.evidence).collect();
    let known: Vec<_> = universe.into_iter().map(|witness| (case.leaf(witness), witness)).collect();
    let mut evidence = Evidence::new();
    for leaf in &certificate.leaves {
        let mut found =
            known.iter().filter(|(known, _)| known == leaf).map(|(_, witness)| *witness).peekable();
        found.peek().ok_or_else(|| {
            format!("the {} leaf at line {} is not evidence of this clause", leaf.role, leaf.lines)
        })?;
        evidence.extend(found);
    }
    case.open(&evidence)
        .first()
        .map_or(Ok(()), |open| Err(format!("its leaves leave an obligation open: {open}")))
}

fn check_certificate(judge: &Judge, certificate: &Certificate) -> Result<(), String> {
    let bundle = judge.checker.bundle;
    if certificate.format != CERTIFICATE_FORMAT {
        return Err(format!("its format is {}; upgrade laser to read it", certificate.format));
    }
    if certificate.applicability != bundle.applicability {
        return Err("it does not rule on errata as the result says".into());
    }
    let digests = bundle.digests();
    let name = &bundle.text().document.name;
    if let Some(name) = certificate
        .documents
        .keys()
        .chain([name])
        .find(|name| digests.get(*name) != certificate.documents.get(*name))
    {
        return Err(format!("the document {name} differs from the one that was certified"));
    }
    let mut outcomes =
        cases_of(judge, certificate).into_iter().map(|case| check_case(judge, &case, certificate));
    let first = outcomes
        .next()
        .unwrap_or_else(|| Err(format!("the text in force does not state it at {}", certificate.occurrence)));
    first.or_else(|cause| outcomes.find(Result::is_ok).unwrap_or(Err(cause)))
}

fn check_edge(judge: &Judge, edge: &Edge) -> Result<Result<(), String>, Error> {
    let claim = claim_of(edge);
    let Some(certificate) = &edge.certificate else { return Ok(Err("it has no certificate".into())) };
    if edge.verdict != Verdict::Refuted && certificate.hypothesis != claim {
        return Ok(Err(format!("its certificate is for {}", certificate.hypothesis)));
    }
    if edge.occurrence.as_ref() != Some(&certificate.occurrence) {
        return Ok(Err(format!("its certificate is for the passage at {}", certificate.occurrence)));
    }
    // A verdict also says that no rival closes, which only the whole document can show.
    let now = judge.claim(&claim)?;
    let changed =
        now.changed_by.iter().filter(|by| !edge.changed_by.contains(by)).map(|by| format!("{by} changes it"));
    let why: Vec<String> = now.open.iter().map(Open::to_string).chain(changed).collect();
    let why = if why.is_empty() { String::new() } else { format!(" ({})", why.join("; ")) };
    let proofs =
        [certificate].into_iter().chain(&edge.rival).try_for_each(|proof| check_certificate(judge, proof));
    let agrees = now.verdict == edge.verdict
        || !edge.is_warranted() && now.is_warranted() && now.transition.guard != edge.transition.guard;
    Ok(match proofs {
        Err(cause) if agrees => Err(cause),
        Err(cause) => Err(format!("{cause}; it is now {}{why}", now.verdict)),
        Ok(()) if agrees => Ok(()),
        Ok(()) => Err(format!("it is {}, not {}{why}", now.verdict, edge.verdict)),
    })
}

/// Checks the JSON of `extract`, `check` or `scan` against the documents and errata that are at hand now.
/// `spec` names the document, if it is no longer where the result says.
pub fn verify(json: &str, spec: Option<&str>, options: &Options) -> Result<Verification, Error> {
    let unreadable = |problem: String| {
        Error::input(STORED, problem, "give the JSON that `laser extract` or `laser check` wrote")
    };
    let mut verification = Verification::default();
    let mut results = serde_json::Deserializer::from_str(json).into_iter::<serde_json::Value>().peekable();
    results.peek().ok_or_else(|| unreadable("it is empty".into()))?;
    for value in results {
        let value = value.map_err(|error| unreadable(error.to_string()))?;
        if value["format"].as_u64() > Some(RESULT_FORMAT.into()) {
            return Err(Error::input(
                STORED,
                format!("its format is {}", value["format"]),
                "upgrade laser to read it",
            ));
        }
        if value.get("error").is_some() {
            continue;
        }
        let Stored { provenance, machines, claims } =
            serde_json::from_value(value).map_err(|error| unreadable(error.to_string()))?;
        let edges = machines
            .map(|machines| machines.into_iter().flat_map(|machine| machine.edges).collect())
            .or(claims)
            .ok_or_else(|| unreadable("it has no machines and no claims".into()))?;
        let errata = if provenance.applicability == Applicability::AsPublished {
            ErrataSource::Ignored
        } else {
            options.errata.clone()
        };
        let options = Options { errata, follow_updates: provenance.follow_updates, ..options.clone() };
        let specification = Specification::open(spec.unwrap_or(&provenance.source), &options)?;
        if specification.bundle.registry_missing {
            return Err(Error::input(
                "errata.json",
                "the errata registry is not at hand",
                "run `laser fetch`, or pass --errata FILE",
            ));
        }
        let judge = Judge { search: Search::EXHAUSTIVE, ..specification.judge() };
        for edge in &edges {
            if edge.verdict == Verdict::Unknown && edge.rival.is_none() {
                verification.unknown += 1;
            } else if let Err(cause) = check_edge(&judge, edge)? {
                verification.failures.push(format!("{}: {}: {cause}", provenance.document, claim_of(edge)));
            } else {
                verification.passed += 1;
            }
        }
    }
    Ok(verification)
}
