//! Checks a stored edge again. Nothing in its certificate is trusted, and no reader or search has a part in it.

mod certificate;
mod first_format;
mod ledger;

use self::certificate::Closed;
use self::first_format::FIRST_FORMAT;
use super::case::{Case, Era, Evidence, Ruled};
use super::{Attempt, Checker, decide};
use crate::grammar::states::state_key;
use crate::rule::{Edge, Hypothesis, Open, Reading, Transition, Verdict};

impl<'k> Checker<'k> {
    /// What the kernel makes of a claim now, given the case that its certificate proves.
    fn decide_again(self, claim: &Hypothesis, case: Ruled<'k>, evidence: Evidence) -> Edge {
        if case.era == Era::Current
            && case.stated.transition().zip(claim.transition()).is_none_or(|(stated, claim)| {
                state_key(&stated.to) == state_key(&claim.to) || case.fits() && case.clause().is_none()
            })
        {
            return decide(self, claim, Attempt { case: Some((case, evidence)), ..Attempt::default() });
        }
        self.decide_alone(claim)
    }

    /// Decides a claim at its best clause, with all the evidence that it is owed.
    fn decide_alone(self, claim: &Hypothesis) -> Edge {
        let (cases, claim) = match claim {
            Hypothesis::Transition(claim) => {
                let clauses = self.kernel.clauses(Era::Current);
                let known = claim.machine.clone().filter(|name| {
                    self.kernel.machines(Era::Current).iter().any(|machine| machine.name == *name)
                });
                let claim = Transition { machine: known, ..claim.clone() };
                let leaving = clauses
                    .leaving(&claim.from)
                    .into_iter()
                    .map(|found| self.examine(clauses, found.clause, &claim, &Reading::default()));
                (
                    leaving.filter(|case| self.is_located(&claim, case)).collect(),
                    Hypothesis::Transition(claim),
                )
            }
            claim => (self.passages(Era::Current, claim), claim.clone()),
        };
        let case = cases.into_iter().min_by_key(Case::distance).map(Case::ruled).map(|case| {
            let evidence = case.whole_evidence();
            (case, evidence)
        });
        decide(self, &claim, Attempt { case, ..Attempt::default() })
    }

    /// Checks a warranted, refuted or conflicting edge. Returns the limits that narrow it, and that its
    /// format did not record. The error is the cause of its failure.
    pub fn verify(self, edge: &Edge) -> Result<Vec<String>, String> {
        let claim = edge.claim();
        let certificate = edge.certificate.as_ref().ok_or("it has no certificate")?;
        if edge.verdict != Verdict::Refuted && certificate.hypothesis != claim {
            return Err(format!("its certificate is for {}", certificate.hypothesis));
        }
        if edge.occurrence.as_ref() != Some(&certificate.occurrence) {
            return Err(format!("its certificate is for the passage at {}", certificate.occurrence));
        }
        if edge.verdict != Verdict::Refuted && edge.states_supplied != certificate.states_supplied {
            return Err("it does not say truly who named its states".into());
        }
        let Closed { case, evidence, unrecorded } = self.check_certificate(certificate)?;
        if let Some(rival) = &edge.rival {
            self.check_certificate(rival).map_err(|cause| {
                format!("its own certificate holds, but not its rival's at {}: {cause}", rival.occurrence)
            })?;
        }
        // A verdict also says that no rival closes, which only the whole document can show.
        let is_stale = case.era == Era::Stale;
        let now = if edge.verdict == Verdict::Refuted {
            self.decide_again(&claim, case, evidence)
        } else {
            decide(self, &claim, Attempt { case: Some((case, evidence)), ..Attempt::default() })
        };
        let has_other_guards = now.transition.guard != edge.transition.guard;
        // The corrected text may state a stale transition anew, under other guards.
        let is_restated = is_stale && edge.verdict == Verdict::Refuted && has_other_guards;
        // Both sides of an old conflict hold. They looked alike only because neither was read in full.
        let is_told_apart = certificate.format == FIRST_FORMAT
            && (edge.verdict, now.verdict) == (Verdict::Unknown, Verdict::Warranted);
        if now.verdict == edge.verdict || is_restated || is_told_apart {
            return Ok(unrecorded);
        }
        let why: Vec<String> = now.open.iter().map(Open::to_string).collect();
        Err(format!(
            "it is {}, not {}{}",
            now.verdict,
            edge.verdict,
            if why.is_empty() { String::new() } else { format!(" ({})", why.join("; ")) }
        ))
    }

    /// Why a machine may not list a state, if nothing in the text witnesses it.
    pub fn unwitnessed_state(self, name: &str) -> Option<String> {
        let bundle = &self.kernel.bundle;
        let is_witnessed = [bundle.current(), &bundle.published]
            .iter()
            .any(|edition| edition.survey.vocabulary.known_as(name).is_some());
        (!is_witnessed).then(|| format!("nothing witnesses its state \"{name}\""))
    }

    /// Why a machine may not start in a state, if the text does not call it initial.
    pub fn unwitnessed_initial(self, name: &str) -> Option<String> {
        let is_it = |said: &str| {
            state_key(said) == state_key(name)
                || self
                    .kernel
                    .machines(Era::Current)
                    .iter()
                    .any(|machine| machine.state(said).is_some_and(|state| state.name == name))
        };
        let is_witnessed =
            self.kernel.clauses(Era::Current).initials.iter().any(|initial| is_it(&initial.name))
                || self
                    .kernel
                    .machines(Era::Current)
                    .iter()
                    .any(|machine| machine.initial.as_deref() == Some(name));
        (!is_witnessed).then(|| format!("nothing witnesses that it starts in \"{name}\""))
    }
}
