//! The model reader: a marked occurrence and evidence chunks go in, and hypotheses come out.

use super::routes::Library;
use crate::Error;
use crate::amend::Edition;
use crate::grammar::Phrase;
use crate::grammar::event::{self, EventPhrase, Naming};
use crate::grammar::phrases::COMPLEMENT;
use crate::graph::{Graph, Says};
use crate::model::run::Call;
use crate::model::{Prompt, Reply, Session};
use crate::rule::{Span, Transition};
use crate::text::tokens;
use crate::text::words::Words;
use serde::Deserialize;
use serde_json::{Value, json};

const TEMPLATE: &str = "read.v1";
const MARKED: &str = "Marked occurrence, in c";
const MAX_TRANSITIONS: usize = 4;
/// How many atoms before a move its "any other event" is looked for.
const COMPLEMENT_REACH: usize = 8;
const MAX_NAME: usize = 80;

#[derive(Deserialize)]
struct Answer {
    transitions: Vec<Answered>,
}

#[derive(Deserialize)]
struct Answered {
    from: String,
    event: Value,
    to: String,
    #[serde(default)]
    chunks: Vec<Value>,
}

/// What a reader made of an occurrence.
#[derive(Default)]
pub struct ModelReading {
    pub hypotheses: Vec<Transition>,
    /// The chunks that it says it relied on, in its order.
    pub relied_on: Vec<usize>,
    pub failure: Option<String>,
}

fn prompt(library: &Library, occurrence: Span, shown: &[usize], open: &[String]) -> Prompt {
    let view = library.graph.edition.view();
    let mut shown = shown.to_vec();
    shown.sort_unstable();
    let ids: Vec<String> = shown.iter().map(|chunk| format!("c{chunk}")).collect();
    // As JSON strings, a document's words cannot pass for the frame of the prompt.
    let mut user: String = ids
        .iter()
        .zip(&shown)
        .map(|(id, &chunk)| format!("{id}: {}\n", json!(view.words(&[library.chunks.spans[chunk]]))))
        .collect();
    user += &format!(
        "\n{MARKED}{}: {}\n",
        library.chunks.covering(occurrence).start,
        json!(view.words(&[occurrence]))
    );
    user.extend(open.iter().map(|open| format!("Still open: {}\n", json!(open))));
    let name = json!({"type": "string", "maxLength": MAX_NAME});
    let fields = json!({"from": name, "event": name, "to": name, "chunks": {"type": "array", "items": {"type": "string", "enum": ids}, "maxItems": 8}});
    let item = json!({"type": "object", "properties": fields, "required": ["from", "event", "to", "chunks"], "additionalProperties": false});
    let list = json!({"type": "array", "items": item, "maxItems": MAX_TRANSITIONS});
    Prompt {
        name: format!(
            "read {}{}",
            library.graph.edition.occurrence(occurrence, None),
            if open.is_empty() { "" } else { " again" }
        ),
        template: TEMPLATE,
        system: include_str!("../../prompts/read.v1.txt"),
        schema: json!({"type": "object", "properties": {"transitions": list}, "required": ["transitions"], "additionalProperties": false}),
        user,
    }
}

/// Typed expansion: "events 9, 12-13" or "any other event" becomes the catalog's name for each.
fn expand(graph: &Graph, occurrence: Span, event: &str) -> Vec<String> {
    let tokens = tokens::of(event);
    let (listed, end) = event::number_list(&tokens, 0);
    let mut phrases = if end == tokens.len() { listed } else { event::numbered(&tokens) };
    if phrases.is_empty() && tokens.find(COMPLEMENT).is_some() {
        let near = graph
            .targets()
            .filter(|(id, _)| graph.atom(*id).span().overlaps(occurrence))
            .flat_map(|(id, _)| graph.around(id, COMPLEMENT_REACH));
        let mut others = near.filter_map(|id| {
            if let Says::Trigger(trigger) = &graph.atom(id).says { Some(trigger) } else { None }
        });
        let trigger = others.find(|trigger| tokens::of(&trigger.words.text).find(COMPLEMENT).is_some());
        return trigger.map_or(vec![event.into()], |trigger| {
            trigger.events.iter().map(|event| event.label.clone()).collect()
        });
    }
    phrases.retain(|phrase| *phrase != EventPhrase::TooMany);
    let events = phrases.into_iter().flat_map(|phrase| graph.edition.survey.expanded(phrase, occurrence));
    let names: Vec<String> =
        events.filter(|event| matches!(event.naming, Naming::Key(_))).map(|event| event.label).collect();
    if names.is_empty() { vec![event.into()] } else { names }
}

/// The words that a prompt marks.
fn marked_in(user: &str) -> Option<String> {
    serde_json::from_str(user.lines().find_map(|line| line.strip_prefix(MARKED))?.split_once(": ")?.1).ok()
}

fn chunks_in(user: &str, library: &Library) -> Vec<usize> {
    let ids = user.lines().filter_map(|line| line.strip_prefix('c')?.split_once(':')?.0.parse().ok());
    ids.filter(|&chunk| chunk < library.chunks.spans.len()).collect()
}

/// The prompt with which a run of format 1 asked about the same occurrence, if it is not this very one.
fn as_recorded(session: &Session, prompt: &Prompt) -> Option<String> {
    let calls = session.earlier_calls()?;
    let same: Vec<_> = calls
        .into_iter()
        .filter(|call| call.call == prompt.name && marked_in(&call.user) == marked_in(&prompt.user))
        .collect();
    // A sweep asked about one occurrence several times, with more or other chunks.
    let lines: std::collections::BTreeSet<&str> = prompt.user.lines().collect();
    let difference = |user: &str| lines.symmetric_difference(&user.lines().collect()).count();
    same.into_iter().min_by_key(|call| difference(&call.user)).map(|call| call.user.clone())
}

/// The passages that a run of format 1 asked a model about.
pub fn recorded_passages(session: &Session, edition: &Edition) -> Option<Vec<Span>> {
    let words = edition.survey.words();
    let place = |call: &Call| {
        let mut spans =
            words.find(&Words::new(&marked_in(&call.user)?)).into_iter().map(|range| words.span(range));
        spans.find(|&span| call.call == format!("read {}", edition.occurrence(span, None)))
    };
    let mut passages: Vec<Span> = session.earlier_calls()?.into_iter().filter_map(place).collect();
    passages.sort();
    passages.dedup();
    Some(passages)
}

/// `open` is what the checker left open in an earlier round.
pub fn read(
    session: &Session,
    library: &Library,
    occurrence: Span,
    shown: &mut Vec<usize>,
    open: &[String],
) -> Result<ModelReading, Error> {
    let mut prompt = prompt(library, occurrence, shown, open);
    if let Some(user) = as_recorded(session, &prompt) {
        (*shown, prompt.user) = (chunks_in(&user, library), user);
    }
    let answer = match session.ask(&prompt)? {
        Reply::Json(value) => serde_json::from_value::<Answer>(value).map_err(|_| session.reject(&prompt)),
        Reply::Failed(cause) => Err(cause),
        Reply::NotAsked => return Ok(ModelReading::default()),
    };
    let mut reading = ModelReading { failure: answer.as_ref().err().cloned(), ..ModelReading::default() };
    for answered in answer.into_iter().flat_map(|answer| answer.transitions) {
        let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let cited = answered.chunks.iter().filter_map(|id| words(id).trim_start_matches('c').parse().ok());
        reading.relied_on.extend(cited.filter(|chunk| shown.contains(chunk)));
        for event in expand(library.graph, occurrence, &words(&answered.event)) {
            let hypothesis = Transition::new(&answered.from, event, &answered.to);
            if !reading.hypotheses.contains(&hypothesis) {
                reading.hypotheses.push(hypothesis);
            }
        }
    }
    Ok(reading)
}
