//! Reference machines: the model-labelled ones in `eval/`, or a user's own in the same form.

use super::datasets;
use crate::Error;
use crate::grammar::event::spaced;
use crate::grammar::phrases::{RECEIVE, SEND};
use crate::grammar::states::state_key;
use crate::rule::{Form, Lines, Transition};
use crate::source::{files, records};
use crate::text::tokens::{self, Token};
use icu_normalizer::ComposingNormalizer;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

const CORE: &str = "core";
const WIDE: &str = "wide";
/// Fields that are there for people to read.
const DESCRIPTIVE: [&str; 3] = ["labels", "protocol", "name"];
/// Words of at least this many letters are one if either starts the other.
const STEM_LETTERS: usize = 4;

#[derive(Deserialize)]
pub struct Labels {
    pub rfc: u32,
    pub machines: Vec<Labelled>,
}

#[derive(Deserialize)]
pub struct Labelled {
    /// Where the labels are complete.
    pub scope: Vec<Lines>,
    /// Whether edges that keep their state are labelled.
    pub loops: bool,
    pub states: Vec<State>,
    pub edges: Vec<Reference>,
}

#[derive(Deserialize)]
pub struct State {
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
}

#[derive(Deserialize)]
pub struct Reference {
    pub from: String,
    pub event: String,
    pub to: String,
    /// An edge names this event if it holds every word of one of these lists.
    pub keywords: Vec<Vec<String>>,
    pub stated: Vec<Stated>,
    #[serde(default)]
    pub remote: bool,
    /// A fair reading that not every reader would draw. It is never missed, and never false.
    #[serde(default)]
    pub optional: bool,
}

#[derive(Deserialize)]
pub struct Stated {
    pub lines: Lines,
    pub form: Form,
}

/// The words of an event, split at changes of case. All verbs of receiving are one, and all of sending.
pub fn words(text: &str) -> Vec<String> {
    let word = |token: &Token| {
        if token.is(RECEIVE) {
            "receive".into()
        } else if token.is(SEND) {
            "send".into()
        } else {
            token.lower.to_string()
        }
    };
    tokens::of(&spaced(text)).iter().filter(|token| token.is_word()).map(word).collect()
}

/// Whether some words have each of some others, perhaps inflected, or written together.
pub fn holds(label: &[String], wanted: &[String]) -> bool {
    let is_same = |a: &String, b: &String| {
        a == b || a.len().min(b.len()) >= STEM_LETTERS && (a.starts_with(b) || b.starts_with(a))
    };
    let is_glued =
        || (1..=4).flat_map(|count| label.windows(count)).any(|run| run.concat() == wanted.concat());
    !wanted.is_empty()
        && (wanted.iter().all(|word| label.iter().any(|other| is_same(word, other))) || is_glued())
}

/// Whether a transition's event and guards have every keyword of one of some lists.
pub fn has_keywords(transition: &Transition, alternatives: &[Vec<String>]) -> bool {
    let label = words(&format!("{} {}", transition.event, transition.guard.join(" ")));
    alternatives.iter().any(|keywords| keywords.iter().all(|keyword| holds(&label, &words(keyword))))
}

impl Labelled {
    fn spells(&self, name: &str, given: &str) -> bool {
        let aliases = self.states.iter().filter(|state| state.name == name).flat_map(|state| &state.aliases);
        aliases.map(String::as_str).chain([name]).any(|known| state_key(known) == state_key(given))
    }

    pub fn covers(&self, lines: Lines) -> bool {
        self.scope.iter().any(|scope| lines.overlaps(*scope))
    }

    pub fn joins(&self, reference: &Reference, transition: &Transition) -> bool {
        self.spells(&reference.from, &transition.from) && self.spells(&reference.to, &transition.to)
    }

    pub fn matches(&self, reference: &Reference, transition: &Transition) -> bool {
        self.joins(reference, transition) && has_keywords(transition, &reference.keywords)
    }

    pub fn requires(&self, reference: &Reference) -> bool {
        !reference.optional && (self.loops || reference.from != reference.to)
    }
}

impl Labels {
    pub fn references(&self) -> impl Iterator<Item = (&Labelled, &Reference)> {
        self.machines
            .iter()
            .flat_map(|machine| machine.edges.iter().map(move |reference| (machine, reference)))
    }
}

fn read(path: &Path) -> Result<Vec<Labels>, Error> {
    let next =
        "give `core`, `wide`, or labels in the form of eval/machines.json, as a file or a directory of files";
    let unusable = |error| Error::input(path.display(), format!("it holds no labels ({error})"), next);
    // Names are compared by their letters, whichever form of them a keyboard gave.
    let text = files::read_text(path)?;
    let list =
        match serde_json::from_str(&ComposingNormalizer::new_nfkc().normalize(&text)).map_err(unusable)? {
            Value::Array(list) => list,
            one => vec![one],
        };
    let mut unknown = BTreeSet::new();
    let note = |field: serde_ignored::Path| {
        if let serde_ignored::Path::Map { key, .. } = field
            && !DESCRIPTIVE.contains(&key.as_str())
        {
            unknown.insert(key);
        }
    };
    let labels = serde_ignored::deserialize(Value::Array(list), note).map_err(unusable)?;
    records::warn_of_unchecked(
        &path.display().to_string(),
        &unknown,
        "check the spelling, or leave them out",
    );
    Ok(labels)
}

/// Whether a source names a set that comes with laser, and no file.
pub fn is_built_in(source: &Path) -> bool {
    source == CORE || source == WIDE
}

/// `core`, which is the default, `wide`, a file, or a directory of files.
pub fn load(source: Option<&Path>) -> Result<Vec<Labels>, Error> {
    match source.unwrap_or(Path::new(CORE)) {
        name if name == CORE => {
            datasets::embedded("eval/machines.json", include_str!("../../eval/machines.json"))
        }
        name if name == WIDE => datasets::embedded("eval/wide.json", include_str!("../../eval/wide.json")),
        directory if directory.is_dir() => {
            let entries =
                directory.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut paths: Vec<std::path::PathBuf> = entries.map_err(Error::io("read", directory))?;
            paths.sort();
            Ok(paths
                .iter()
                .map(|path| read(path))
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .flatten()
                .collect())
        }
        file => read(file),
    }
}
