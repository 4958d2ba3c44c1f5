//! The model reader: a marked occurrence and the passages around it go in, and transitions come out.

mod answer;
mod first_template;
pub mod listing;

pub use answer::expanded;

use super::routes::Library;
use crate::Error;
use crate::model::call::{Call, Recipe};
use crate::model::{Prompt, Reply, Session};
use crate::rule::{Span, Transition};
use crate::text::Text;
use serde_json::json;

const TEMPLATE: &str = "read.v2";
const INSTRUCTIONS: &str = include_str!("../../../prompts/read.v2.txt");

/// A place that a reader is asked about, in the text as published.
#[derive(Clone)]
pub struct Mark {
    pub id: String,
    pub span: Span,
}

/// One round of reading.
pub struct Request<'r> {
    pub mark: &'r Mark,
    /// What tells this from other ways of asking about the same place, such as its route.
    pub manner: String,
    pub shown: Vec<Span>,
    /// What the kernel left open in the round before. The first round has none.
    pub feedback: Vec<String>,
}

/// Why a call gave no transitions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The answer was refused, cut off or malformed.
    Unusable(String),
    /// No answer came, which is not the model's fault.
    Unanswered(String),
    /// The call waits in a batch, or the run is dry.
    NotAsked,
}

/// What a reader made of an occurrence.
#[derive(Default)]
pub struct ModelReading {
    pub transitions: Vec<Transition>,
    pub shown: Vec<Span>,
    /// The places that it says it relied on, in its order.
    pub relied_on: Vec<Span>,
    pub trouble: Option<Trouble>,
}

impl Request<'_> {
    fn name(&self) -> String {
        format!(
            "read {} {}{}",
            self.mark.id,
            self.manner,
            if self.feedback.is_empty() { "" } else { " again" }
        )
    }

    fn recipe(&self, text: &Text) -> Recipe {
        Recipe {
            id: self.mark.id.clone(),
            marked: listing::stretch(text, self.mark.span),
            shown: self.shown.iter().map(|&span| listing::stretch(text, span)).collect(),
            feedback: self.feedback.clone(),
        }
    }

    /// The call with which the run that is replayed or resumed has asked this.
    fn recorded<'s>(&self, session: &'s Session, library: &Library) -> Option<&'s Call> {
        let run = session.recorded.as_deref()?;
        run.named(&self.name()).or_else(|| first_template::call(run, library, self))
    }

    /// Whether it can be asked. A replay asks a second round only where the run did.
    pub fn is_possible(&self, session: &Session, library: &Library) -> bool {
        session.replayed().is_none() || self.recorded(session, library).is_some()
    }
}

fn unfit(name: &str) -> Error {
    let cause = "its recorded spans no longer give the prompt that has its hash; restore the run from a copy";
    Error::Model { call: name.into(), cause: cause.into() }
}

fn prompt(
    session: &Session,
    text: &Text,
    name: String,
    recipe: Recipe,
) -> Result<(Prompt, Vec<Span>), Error> {
    let shown: Option<Vec<Span>> = recipe.shown.iter().map(|&stretch| listing::span(text, stretch)).collect();
    let (shown, marked) = shown.zip(listing::span(text, recipe.marked)).ok_or_else(|| unfit(&name))?;
    let mut user = listing::numbered(text, &shown, marked);
    user += &format!("\nMarked: {}\n", listing::place(text, marked));
    // As JSON strings, a model's earlier words cannot pass for the frame of the prompt.
    user.extend(recipe.feedback.iter().map(|open| format!("Open: {}\n", json!(open))));
    let system = session.instructions.as_deref().unwrap_or(INSTRUCTIONS).into();
    Ok((
        Prompt { name, template: TEMPLATE, system, user, schema: answer::schema(), recipe: Some(recipe) },
        shown,
    ))
}

/// The prompt, with the passages that it shows. A run's own record counts, whatever today's routes would choose.
fn prompt_for(session: &Session, library: &Library, request: &Request) -> Result<(Prompt, Vec<Span>), Error> {
    let text = library.text();
    match request.recorded(session, library) {
        None => prompt(session, text, request.name(), request.recipe(text)),
        Some(Call { recipe: Some(recipe), prompt_sha256, .. }) => {
            let (prompt, shown) = prompt(session, text, request.name(), recipe.clone())?;
            if prompt.hash() == *prompt_sha256 { Ok((prompt, shown)) } else { Err(unfit(&prompt.name)) }
        }
        Some(call) => first_template::prompt(call, library).ok_or_else(|| unfit(&call.call)),
    }
}

/// The places that a replayed run has asked about, if it is one. Another release may have chosen others.
pub fn replayed_marks(session: &Session, library: &Library) -> Option<Vec<Mark>> {
    let mark = |call: &Call| match &call.recipe {
        Some(recipe) => {
            Some(Mark { id: recipe.id.clone(), span: listing::span(library.text(), recipe.marked)? })
        }
        None => first_template::mark(call, library),
    };
    let mut marks: Vec<Mark> = session.replayed()?.calls().iter().filter_map(mark).collect();
    marks.sort_by_key(|mark| mark.span);
    marks.dedup_by_key(|mark| mark.span);
    Some(marks)
}

pub fn read(session: &Session, library: &Library, request: &Request) -> Result<ModelReading, Error> {
    let (prompt, shown) = prompt_for(session, library, request)?;
    let trouble = match session.ask(&prompt)? {
        Reply::Json(value) => match answer::read(value, library, request.mark.span, &shown) {
            Some(reading) => return Ok(ModelReading { shown, ..reading }),
            None => Trouble::Unusable(session.reject(&prompt)),
        },
        Reply::Unusable(cause) => Trouble::Unusable(cause),
        Reply::Failed(cause) => Trouble::Unanswered(cause),
        Reply::NotAsked => Trouble::NotAsked,
    };
    Ok(ModelReading { shown, trouble: Some(trouble), ..ModelReading::default() })
}
