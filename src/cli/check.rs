//! `laser check`

use super::Exit;
use super::arguments::{Authorities, Tuning};
use super::output::{self, Plain};
use super::records::{self, Record};
use crate::Error;
use crate::export::{diagnostic, table};
use crate::rule::{Document, Hypothesis, Transition, Verdict};
use clap::{ArgGroup, Args};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  laser check example --from Idle --event Acquire --to Requesting
  laser check example --quote 'A client holds at most one lease.'
  laser check 9293 --claims claims.csv --format json";

/// Decide claims about a specification, and show the evidence
#[derive(Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("claim").required(true).args(["from", "claims", "quote"])))]
pub struct Check {
    /// An RFC number, a text file, or `example`
    spec: String,
    /// The source state
    #[arg(long, value_name = "STATE", requires_all = ["event", "to"])]
    from: Option<String>,
    /// The event
    #[arg(long, requires = "from", allow_hyphen_values = true)]
    event: Option<String>,
    /// The target state
    #[arg(long, value_name = "STATE", requires = "from")]
    to: Option<String>,
    /// A guard that the text must have; repeat for more
    #[arg(long, requires = "from")]
    guard: Vec<String>,
    /// An output that the text must have; repeat for more
    #[arg(long = "output", value_name = "OUTPUT", requires = "from")]
    outputs: Vec<String>,
    /// A passage that should still stand
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    quote: Option<String>,
    /// Claims as JSON, JSON lines or CSV; `-` reads standard input
    #[arg(long, value_name = "FILE")]
    claims: Option<PathBuf>,
    /// Judge against this machine alone
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
    #[arg(long, value_enum, default_value = "table")]
    format: Plain,
    #[command(flatten)]
    authorities: Authorities,
    #[command(flatten)]
    tuning: Tuning,
}

pub fn claim(record: &Record) -> Result<Hypothesis, String> {
    let needed = |names: &[&str]| record.text(names).ok_or_else(|| format!("\"{}\" is missing or empty", names[0]));
    if let Some(quote) = record.text(&["quote"]) {
        return Ok(Hypothesis::Quotation { quote });
    }
    if let Some(name) = record.text(&["constant"]) {
        return Ok(Hypothesis::Constant { name, value: needed(&["value"])? });
    }
    // An event that is there but empty is a claim that cannot hold, and no reason to refuse the others.
    let event = needed(&["event", "requisite", "trigger"]).or_else(|missing| if record.has("event") || record.has("requisite") { Ok(String::new()) } else { Err(missing) });
    let list = |names: &[&str]| record.list(names).ok_or_else(|| format!("\"{}\" is not a list of strings", names[0]));
    let level = record.text(&["level"]).map(|level| serde_json::from_value(level.to_uppercase().into()).map_err(|_| format!("\"{level}\" is not MUST, SHOULD or MAY")));
    let transition = Transition {
        guard: list(&["guard", "guards"])?,
        outputs: list(&["outputs", "output"])?,
        updates: list(&["updates"])?,
        clocks: list(&["clocks"])?,
        participants: list(&["participants"])?,
        binding: record.text(&["binding"]),
        level: level.transpose()?,
        machine: record.text(&["machine"]),
        ..Transition::new(needed(&["from", "source", "from_state"])?, event?, needed(&["to", "target", "to_state", "next_state"])?)
    };
    match record.text(&["kind"]).map(|kind| kind.to_lowercase()).as_deref() {
        None | Some("transition") => Ok(Hypothesis::Transition(transition)),
        Some("behaviour" | "behavior") => Ok(Hypothesis::Behaviour(transition)),
        Some(other) => Err(format!("\"{other}\" is no kind of claim")),
    }
}

pub const CLAIM_KEYS: &[&str] = &["from", "event", "quote", "constant"];

pub fn read_claims(path: &Path) -> Result<Vec<Hypothesis>, Error> {
    records::read(path, CLAIM_KEYS, "each claim needs \"from\", \"event\" and \"to\", or a \"quote\"", claim)
}

impl Check {
    fn claims(&self) -> Result<Vec<Hypothesis>, Error> {
        let mut claims = match (&self.claims, &self.quote, [&self.from, &self.event, &self.to]) {
            (Some(path), ..) => read_claims(path)?,
            (_, Some(quote), _) if !quote.trim().is_empty() => vec![Hypothesis::Quotation { quote: quote.clone() }],
            (.., [Some(from), Some(event), Some(to)]) => {
                vec![Hypothesis::Transition(Transition { guard: self.guard.clone(), outputs: self.outputs.clone(), ..Transition::new(from, event, to) })]
            }
            _ => return Err(Error::Usage("the quote is empty; give the words of a passage".into())),
        };
        for claim in &mut claims {
            if let Hypothesis::Transition(transition) = claim {
                transition.machine = transition.machine.take().or_else(|| self.machine.clone());
            }
        }
        Ok(claims)
    }

    pub fn run(self) -> Result<Exit, Error> {
        let claims = self.claims()?;
        let specification = self.authorities.open(&self.spec)?;
        let mut judge = specification.judge();
        (judge.search.limits, judge.checker.settings) = (self.tuning.limits(judge.search.limits), self.tuning.settings(judge.checker.settings));
        let answers = specification.check_with(judge, &claims)?;
        let count = |verdict: Verdict| answers.claims.iter().filter(|answer| answer.verdict == verdict).count();
        if self.format == Plain::Json {
            output::json(None, &answers)?;
        } else {
            let documents: Vec<&Document> = specification.bundle.texts().map(|text| &*text.document).collect();
            let mut parts: Vec<String> = claims.iter().zip(&answers.claims).map(|(claim, answer)| diagnostic::render(claim, answer, &documents)).collect();
            let tally = [Verdict::Warranted, Verdict::Refuted, Verdict::Unknown].map(|verdict| format!("{} {verdict}", count(verdict))).join(", ");
            parts.push(table::header(&answers.provenance) + &if claims.len() == 1 { String::new() } else { tally + "\n" });
            output::print_styled(&parts.join("\n"))?;
        }
        Ok(if count(Verdict::Refuted) > 0 { Exit::Failed } else if count(Verdict::Unknown) > 0 { Exit::Unknown } else { Exit::Done })
    }
}
