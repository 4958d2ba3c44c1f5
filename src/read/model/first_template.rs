//! The calls of runs that were made with the template `read.v1`. They hold their whole prompts, which name
//! numbered chunks, and mark an occurrence by its words.

use super::{Mark, Request};
use crate::model::Prompt;
use crate::model::call::Call;
use crate::model::run::Run;
use crate::read::routes::Library;
use crate::rule::{Lines, Span};
use std::collections::BTreeSet;

const TEMPLATE: &str = "read.v1";
const MARKED: &str = "Marked occurrence, in c";

/// The chunk with an ID such as `c12`.
pub fn chunk(id: &str, library: &Library) -> Option<Span> {
    library.chunks.spans.get(id.strip_prefix('c')?.parse::<usize>().ok()?).copied()
}

fn chunks(call: &Call, library: &Library) -> Vec<Span> {
    let lines = call.user.iter().flat_map(|user| user.lines());
    lines.filter_map(|line| chunk(line.split_once(':')?.0, library)).collect()
}

fn marked_words(call: &Call) -> Option<String> {
    let line = call.user.as_ref()?.lines().find_map(|line| line.strip_prefix(MARKED))?;
    serde_json::from_str(line.split_once(": ")?.1).ok()
}

/// The call that asked about the same place. A sweep asked several times, with more or other chunks.
pub fn call<'r>(run: &'r Run, library: &Library, request: &Request) -> Option<&'r Call> {
    let again = if request.feedback.is_empty() { "" } else { " again" };
    let name = format!("read {}{again}", library.edition.occurrence(request.mark.span, None));
    let words = library.edition.view().words(&[request.mark.span]);
    let wanted: BTreeSet<usize> = library.covering(&request.shown).into_iter().collect();
    let difference = |call: &Call| {
        let theirs: BTreeSet<usize> = library.covering(&chunks(call, library)).into_iter().collect();
        wanted.symmetric_difference(&theirs).count()
    };
    let named = run.calls().iter().filter(|call| call.template == TEMPLATE && call.call == name);
    named.min_by_key(|call| (marked_words(call).as_ref() != Some(&words), difference(call)))
}

pub fn prompt(call: &Call, library: &Library) -> Option<(Prompt, Vec<Span>)> {
    let (system, user) = call.system.clone().zip(call.user.clone())?;
    let schema = super::answer::schema();
    let prompt = Prompt { name: call.call.clone(), template: TEMPLATE, system, user, schema, recipe: None };
    Some((prompt, library.spans(&library.covering(&chunks(call, library)))))
}

/// The lines that a call's name gives.
pub fn mark(call: &Call, library: &Library) -> Option<Mark> {
    let id = call.call.strip_prefix("read ").filter(|_| call.template == TEMPLATE)?;
    let lines = id.rsplit_once(':')?.1;
    let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
    let span = library.text().span_of(Lines::new(first.parse().ok()?, last.parse().ok()?))?;
    Some(Mark { id: id.into(), span })
}
