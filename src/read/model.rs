//! The model reader: a marked occurrence and evidence chunks go in, and hypotheses come out.

use super::routes::Library;
use crate::Error;
use crate::graph::Graph;
use crate::graph::grammar::events::{self, EventPhrase};
use crate::graph::grammar::lexicon::COMPLEMENT;
use crate::graph::grammar::tokens::{Phrase, tokenize};
use crate::graph::tree::AtomId;
use crate::model::{Prompt, Reply, Session};
use crate::rule::{Role, Span, Transition};
use serde::Deserialize;
use serde_json::{Value, json};

const TEMPLATE: &str = "read.v1";
const MAX_TRANSITIONS: usize = 4;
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
pub struct Reading {
    pub hypotheses: Vec<Transition>,
    /// The chunks that it says it relied on, in its order.
    pub relied_on: Vec<usize>,
    pub failure: Option<String>,
}

fn prompt(library: &Library, occurrence: Span, shown: &[usize], open: &[String]) -> Prompt {
    let view = library.graph.view();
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
        "\nMarked occurrence, in c{}: {}\n",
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
            library.graph.occurrence(occurrence, None),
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
    let tokens = tokenize(event, &[Span::new(0, event.len())]);
    let numbers = [
        events::numbered(&tokens),
        Some(events::number_list(&tokens, 0))
            .filter(|list| list.1 == tokens.len())
            .map_or(Vec::new(), |list| list.0),
    ]
    .concat();
    let is_complement = (0..tokens.len()).any(|at| tokens.after_any(at, COMPLEMENT).is_some());
    let is_meant = |entry: &AtomId| {
        let atom = graph.atom(*entry);
        let entry =
            tokenize(&atom.foreign.as_ref().map_or(graph.view(), |text| &text.view).body, &atom.spans);
        let number = entry.iter().find_map(|token| token.text.parse().ok());
        atom.role() == Role::Catalog
            && (is_complement || number.is_some_and(|number| numbers.contains(&EventPhrase::Number(number))))
    };
    let meant = graph
        .frames_at(occurrence)
        .flat_map(|frame| &frame.events)
        .filter(|event| event.leaves[1..].iter().any(is_meant));
    Some(meant.map(|event| event.value.label.clone()).collect::<Vec<_>>())
        .filter(|names| !names.is_empty())
        .unwrap_or_else(|| vec![event.into()])
}

/// `open` is what the checker left open in an earlier round.
pub fn read(
    session: &Session,
    library: &Library,
    occurrence: Span,
    shown: &[usize],
    open: &[String],
) -> Result<Reading, Error> {
    let prompt = prompt(library, occurrence, shown, open);
    let answer = match session.ask(&prompt)? {
        Reply::Json(value) => serde_json::from_value::<Answer>(value).map_err(|_| session.reject(&prompt)),
        Reply::Failed(cause) => Err(cause),
        Reply::NotAsked => return Ok(Reading::default()),
    };
    let mut reading = Reading { failure: answer.as_ref().err().cloned(), ..Reading::default() };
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
