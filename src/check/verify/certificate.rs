//! Whether a stored certificate's leaves close the case that the kernel makes of its hypothesis.

use super::first_format::{self, FIRST_FORMAT, Relabelled};
use crate::check::case::{Case, Era, Evidence, Ruled, Witness};
use crate::check::clause::Clause;
use crate::check::{Checker, accounted};
use crate::grammar::states::state_key;
use crate::rule::{
    CERTIFICATE_FORMAT, Certificate, Citation, Hypothesis, Leaf, Obligation, Occurrence, Reading, Role,
    Ruling, Transition,
};

/// A case that a certificate's leaves close.
pub struct Closed<'k> {
    pub case: Ruled<'k>,
    pub evidence: Evidence,
    /// The limits on it that the certificate's format did not record.
    pub unrecorded: Vec<String>,
}

fn overlap(ours: &Leaf, theirs: &Leaf) -> bool {
    let shares_bytes =
        ours.bytes.iter().any(|a| theirs.bytes.iter().any(|b| a.0 < b.1 && b.0 < a.1 || a == b));
    ours.document == theirs.document && (shares_bytes || ours.bytes.is_empty() && ours.lines == theirs.lines)
}

/// Whether a stored leaf cites a witness that the kernel demands.
fn cites(stored: &Leaf, demanded: &Leaf, format: u32) -> bool {
    match format {
        _ if stored.role.is_amendment() || demanded.role.is_amendment() => {
            (stored.role, stored.version) == (demanded.role, demanded.version)
        }
        FIRST_FORMAT => overlap(stored, demanded),
        _ => {
            overlap(stored, demanded)
                && (stored.role, stored.link) == (demanded.role, demanded.link)
                && (stored.version.is_none() || stored.text == demanded.text)
        }
    }
}

/// A heading and a sentence under it may both name a clause's event, and a certificate may cite either.
fn readings(clause: &Clause) -> Vec<Reading> {
    let citing = |trigger: usize| {
        Reading::new(vec![Citation::new(Role::Trigger, clause.triggers[trigger].value.words.spans.clone())])
    };
    std::iter::once(Reading::default()).chain(clause.eligible().skip(1).map(citing)).collect()
}

/// The first thing that the text has in a slot, and that a certificate leaves out.
fn left_out(stated: &Transition, certified: &Transition, format: u32, excused: &[String]) -> Option<String> {
    let slots = [
        (Obligation::Guard, &stated.guard, &certified.guard),
        (Obligation::Output, &stated.outputs, &certified.outputs),
        (Obligation::Update, &stated.updates, &certified.updates),
        (Obligation::Clock, &stated.clocks, &certified.clocks),
    ];
    let whole = certified;
    slots.into_iter().filter(|slot| format > FIRST_FORMAT || !first_format::is_new(slot.0)).find_map(
        |(slot, stated, certified)| {
            let is_kept = |value: &String| {
                certified.iter().any(|kept| accounted::is_value(slot, kept, value))
                    || format == FIRST_FORMAT
                        && (first_format::has_guard(whole, value) || excused.contains(value))
            };
            stated
                .iter()
                .find(|value| !is_kept(value))
                .map(|value| format!("it leaves out the {slot} \"{value}\""))
        },
    )
}

impl<'k> Checker<'k> {
    /// Whether a leaf's words are those of the file at its bytes. Those that a defeater wrote are not compared here.
    fn is_true(self, leaf: &Leaf) -> bool {
        let Some(text) = self.kernel.bundle.texts().find(|text| text.document.name == leaf.document) else {
            return false;
        };
        let document = &text.document;
        let words: Option<String> = leaf
            .bytes
            .iter()
            .map(|bytes| document.text.get(document.text_offset(bytes.0)..document.text_offset(bytes.1)))
            .collect();
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        leaf.version.is_some() || words.is_some_and(|words| letters(&words) == letters(&leaf.text))
    }

    /// The cases that a certificate may be for: its hypothesis, at its occurrence.
    fn certified(self, certificate: &Certificate) -> Vec<Case<'k>> {
        let era = if certificate.ledger.iter().any(|entry| entry.ruling == Ruling::Defeats) {
            Era::Stale
        } else {
            Era::Current
        };
        let is_there = |at: Occurrence| {
            at.document == certificate.occurrence.document && at.lines.overlaps(certificate.occurrence.lines)
        };
        let mut cases = match &certificate.hypothesis {
            Hypothesis::Transition(claim) => {
                let mut claim = if certificate.format == FIRST_FORMAT {
                    first_format::migrated(certificate, claim, self.kernel.clauses(era).survey())
                } else {
                    claim.clone()
                };
                claim.machine = None;
                let clauses = self.kernel.clauses(era);
                let there = (0..clauses.all.len())
                    .filter(|&index| is_there(clauses.edition.occurrence(clauses.all[index].extent, None)));
                let cases_at = |index: usize| {
                    readings(&clauses.all[index]).into_iter().map(move |reading| (index, reading))
                };
                there
                    .flat_map(cases_at)
                    .map(|(index, reading)| Case { era, ..self.examine(clauses, index, &claim, &reading) })
                    .collect()
            }
            claim => self.passages(era, claim),
        };
        cases.retain(|case| is_there(case.occurrence()));
        cases.sort_by_key(|case| (case.distance(), case.occurrence().lines != certificate.occurrence.lines));
        cases
    }

    /// A case with the evidence that a certificate's leaves give it, if they close it.
    fn check_case(self, case: Ruled<'k>, certificate: &Certificate) -> Result<Closed<'k>, String> {
        if case.fits() {
            self.check_ledger(&case, certificate)?;
        }
        let format = certificate.format;
        let demanded: Vec<(Obligation, &Witness, Leaf)> = case
            .owed()
            .flat_map(|(obligation, witnesses)| witnesses.iter().map(move |witness| (obligation, witness)))
            .map(|(obligation, witness)| (obligation, witness, case.leaf(witness)))
            .collect();
        let is_evidence = |stored: &Leaf| {
            // Words that come from markup, such as an entity's, are not the file's own letters.
            let is_as_demanded = |leaf: &Leaf| (&leaf.bytes, &leaf.text) == (&stored.bytes, &stored.text);
            (self.is_true(stored) || demanded.iter().any(|(_, _, leaf)| is_as_demanded(leaf)))
                && (format == FIRST_FORMAT
                    || !case.fits()
                    || demanded.iter().any(|(_, _, leaf)| cites(stored, leaf, format)))
        };
        if let Some(leaf) = certificate.leaves.iter().find(|leaf| !is_evidence(leaf)) {
            return Err(format!(
                "the {} leaf at line {} is not evidence of this clause",
                leaf.role, leaf.lines
            ));
        }
        let is_given = |obligation: Obligation, leaf: &Leaf| {
            let is_excused = format == FIRST_FORMAT
                && (first_format::is_new(obligation)
                    || obligation.is_defeater()
                    // Its hypothesis must still hold each guard, wherever the words for that are.
                    || obligation == Obligation::Guard
                    || leaf.role == Role::Catalog && (obligation != Obligation::Event || first_format::keeps_key(certificate)));
            // It may cite the heading for a state that the sentence names again.
            let names_source = |stored: &Leaf| {
                format == FIRST_FORMAT
                    && (stored.role, obligation) == (Role::Source, Obligation::Source)
                    && [&case.stated, &certificate.hypothesis]
                        .into_iter()
                        .filter_map(Hypothesis::transition)
                        .any(|named| state_key(&stored.text).contains(&state_key(&named.from)))
            };
            is_excused
                || certificate.leaves.iter().any(|stored| cites(stored, leaf, format) || names_source(stored))
        };
        let evidence = demanded
            .iter()
            .filter(|(obligation, _, leaf)| is_given(*obligation, leaf))
            .map(|(_, witness, _)| (*witness).clone())
            .collect();
        let slots = case.stated.transition().zip(certificate.hypothesis.transition());
        let unrecorded = first_format::unrecorded(&case, certificate);
        if let Some((stated, certified)) = slots
            && case.fits()
            && let Some(cause) = left_out(stated, certified, format, &unrecorded)
        {
            return Err(cause);
        }
        match case.open(&evidence).first() {
            Some(open) => Err(format!("its leaves leave an obligation open: {open}")),
            None => Ok(Closed { case, evidence, unrecorded }),
        }
    }

    /// The first case that a certificate closes. The error is the cause for which the best one failed.
    fn first_closed(self, certificate: &Certificate) -> Result<Closed<'k>, String> {
        let mut first_cause = None;
        for case in self.certified(certificate).into_iter().map(Case::ruled) {
            match self.check_case(case, certificate) {
                Ok(closed) => return Ok(closed),
                Err(cause) => _ = first_cause.get_or_insert(cause),
            }
        }
        Err(first_cause
            .unwrap_or_else(|| format!("the text in force does not state it at {}", certificate.occurrence)))
    }

    /// The case that a certificate closes once its event ends where today's label does.
    fn closed_by_label(self, certificate: &Certificate) -> Option<Closed<'k>> {
        let claim = certificate.hypothesis.transition()?;
        let cases = self.certified(certificate);
        cases.iter().find_map(|case| {
            let relabelled = first_format::relabelled(case.clause()?, certificate, case.edition.view())?;
            let (Relabelled::CutShort(label) | Relabelled::RanOn(label)) = relabelled;
            let hypothesis = Hypothesis::Transition(Transition { event: label.into(), ..claim.clone() });
            let mut closed = self.first_closed(&Certificate { hypothesis, ..certificate.clone() }).ok()?;
            if let Relabelled::CutShort(whole) = relabelled {
                closed.unrecorded.push(whole.into());
            }
            Some(closed)
        })
    }

    /// The case that a certificate closes, if it is one for this document and its errata.
    pub(super) fn check_certificate(self, certificate: &Certificate) -> Result<Closed<'k>, String> {
        let bundle = &self.kernel.bundle;
        if !(FIRST_FORMAT..=CERTIFICATE_FORMAT).contains(&certificate.format) {
            return Err(format!("its format is {}; upgrade laser to read it", certificate.format));
        }
        if certificate.applicability != bundle.applicability {
            return Err("it does not rule on errata as the result says".into());
        }
        if certificate.format > FIRST_FORMAT
            && certificate.states_supplied != matches!(certificate.hypothesis, Hypothesis::Behaviour(_))
        {
            return Err("it does not say truly who named its states".into());
        }
        let digests = bundle.digests();
        let mut names = certificate.documents.keys().chain([&bundle.text().document.name]);
        if let Some(name) = names.find(|name| digests.get(*name) != certificate.documents.get(*name)) {
            return Err(format!("the document {name} differs from the one that was certified"));
        }
        match self.first_closed(certificate) {
            Err(cause) if certificate.format == FIRST_FORMAT => {
                self.closed_by_label(certificate).ok_or(format!("{cause}; {}", first_format::REMEDY))
            }
            closed => closed,
        }
    }
}
