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
const AGAIN: &str = " again";
const MARKED: &str = "Marked occurrence, in ";

/// The chunk with an ID such as `c12`.
pub fn chunk(id: &str, library: &Library) -> Option<Span> {
    library.chunks.spans.get(id.strip_prefix('c')?.parse::<usize>().ok()?).copied()
}

fn chunks(call: &Call, library: &Library) -> Vec<Span> {
    let lines = call.user.iter().flat_map(|user| user.lines());
    lines.filter_map(|line| chunk(line.split_once(':')?.0, library)).collect()
}

/// Whether a call marks an occurrence: it quotes its words, and names the chunk in which they start.
fn marks(call: &Call, library: &Library, occurrence: Span) -> bool {
    let line = call.user.iter().flat_map(|user| user.lines()).find_map(|line| line.strip_prefix(MARKED));
    line.and_then(|line| line.split_once(": ")).is_some_and(|(id, words)| {
        chunk(id, library).is_some_and(|chunk| chunk.overlaps(occurrence))
            && serde_json::from_str(words).ok() == Some(library.edition.view().words(&[occurrence]))
    })
}

/// The call that asked about the same place. A sweep asked several times, with more or other chunks.
pub fn call<'r>(run: &'r Run, library: &Library, request: &Request) -> Option<&'r Call> {
    let again = if request.feedback.is_empty() { "" } else { AGAIN };
    let name = format!("read {}{again}", library.edition.occurrence(request.mark.span, None));
    let wanted: BTreeSet<usize> = library.covering(&request.shown).into_iter().collect();
    let difference = |call: &Call| {
        let theirs: BTreeSet<usize> = library.covering(&chunks(call, library)).into_iter().collect();
        wanted.symmetric_difference(&theirs).count()
    };
    let is_marked = |call: &Call| marks(call, library, request.mark.span);
    // Like words in one chunk gave one prompt, which is recorded under the name of only one of them.
    let is_twin = |call: &Call| call.call.ends_with(AGAIN) == name.ends_with(AGAIN) && is_marked(call);
    let calls = run.calls().iter().filter(|call| call.template == TEMPLATE);
    let fitting = calls.filter(|call| call.call == name || is_twin(call));
    fitting.min_by_key(|call| (!is_marked(call), difference(call), call.call != name))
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
