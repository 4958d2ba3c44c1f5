//! Reads numbers, letters, abbreviations and "any other event" through the document's catalogs.

use super::{Definition, Event, EventPhrase, Naming, Strength, Trigger, cell, condition, coordination};
use crate::grammar::catalog::{Catalog, Entry, Topic, is_numeric};
use crate::grammar::matcher::split;
use crate::grammar::parties::{self, Side};
use crate::grammar::phrases::*;
use crate::grammar::sentence::has_verb;
use crate::grammar::{Phrase, Survey, citations, headings, trim};
use crate::rule::guard::negation;
use crate::rule::{Reason, Role, Span, limits};
use crate::text::tokens::{self, sentences};
use crate::text::{Excerpt, Sections, Token, View};

/// The most tokens in the description of an entry that is its event.
const ENTRY_EVENT_TOKENS: usize = 24;

fn defined(entry: &Entry, view: &View) -> Option<Event> {
    let (label, effects) = entry.event(view)?;
    Some(Event {
        label: if is_lettered(&entry.key) { format!("{}: {label}", entry.key) } else { label.clone() },
        naming: Naming::Key(entry.key.clone()),
        aliases: entry.description(view).into_iter().chain(listed(&tokens::of(&label))).collect(),
        effects,
        via: vec![Definition::at(vec![entry.span])],
        ..Event::named(label)
    })
}

/// Each event of a description such as "A arrives, B arrives, or the timer expires". Empty if it is no list.
fn listed(description: &[Token]) -> Vec<String> {
    let events = split(description, ",");
    let is_list = events.len() > 1
        && events[events.len() - 1].at(0, "or")
        && events.iter().all(|event| event.len() > 1);
    events.iter().filter(|_| is_list).map(|event| trim(event, "or", "").render()).collect()
}

fn incomplete(label: String) -> Event {
    Event::unresolved(label.clone(), Reason::IncompleteCatalog { reference: label })
}

/// Whether a word is a key such as "E7", "b" or "c'", which means nothing without its entry.
pub fn is_code(word: &str) -> bool {
    let word = word.trim_end_matches('\'');
    let digits = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    word.len() == 1 || word.len() <= 4 && word.len() - digits.len() <= 2 && is_numeric(digits)
}

/// Whether a key is one such as "E7", by which a text calls the event. A bare number or letter only points to it.
pub fn is_lettered(key: &str) -> bool {
    is_code(key) && key.starts_with(char::is_alphabetic) && key.contains(char::is_numeric)
}

impl Survey {
    /// A numbered event that the user's section takes from the one cited RFC that defines it.
    fn defined_in_cited(&self, key: &str, user: Span) -> Option<Event> {
        self.cited.first()?;
        let references = citations::bibliography(&self.view, &self.sections);
        let mut cited = citations::cited_in(&self.view, self.section_at(user).span, &references);
        cited.sort_by_key(|(at, reference)| (reference.rfc, at.distance(user)));
        cited.dedup_by_key(|(_, reference)| reference.rfc);
        let mut found = cited.into_iter().filter_map(|(at, reference)| {
            let text = self.cited.iter().find(|text| text.document.number == Some(reference.rfc))?;
            let catalog = Catalog::new(&text.view, &Sections::new(&text.view));
            let entry = catalog.declared_events()?.into_iter().find(|entry| entry.key == key)?;
            let via = vec![
                Definition { role: Role::Citation, ..Definition::at(vec![at]) },
                Definition { role: Role::Bibliography, ..Definition::at(vec![reference.entry]) },
                Definition { foreign: Some(text.clone()), ..Definition::at(vec![entry.span]) },
            ];
            Some(Event { via, effects: Vec::new(), ..defined(entry, &text.view)? })
        });
        found.next().filter(|_| found.next().is_none())
    }

    fn defined(&self, key: &str, user: Span) -> Option<Event> {
        let entry = self.entry(key, Topic::Events, user)?;
        let cases = entry.cases(&self.view);
        let event = defined(entry, &self.view).filter(|_| cases.is_empty());
        if event.is_some() || !is_lettered(key) {
            return event;
        }
        // An entry that is too long for a name, or that lists cases, leaves the event the name of its key.
        let ours = parties::sides(&self.view.tokens(&[self.section_at(user).title]));
        let is_ours = |sides: &[Side]| !sides.iter().any(|side| ours.iter().any(|own| own.opposes(*side)));
        let aliases = if cases.is_empty() {
            vec![entry.words(&self.view).render()]
        } else {
            let own = cases.iter().filter(|(sides, _)| is_ours(sides));
            own.flat_map(|(_, words)| listed(words).into_iter().chain([words.render()])).collect()
        };
        Some(Event {
            naming: Naming::Key(key.into()),
            aliases,
            via: vec![Definition::at(vec![entry.span])],
            ..Event::named(key.into())
        })
    }

    fn keyed(&self, key: &str, user: Span) -> Event {
        self.defined(key, user)
            .or_else(|| self.defined_in_cited(key, user))
            .or_else(|| (is_lettered(key) || self.calls_timer(key)).then(|| Event::named(key.into())))
            .unwrap_or_else(|| incomplete(format!("event {key}")))
    }

    /// Every event of the catalog. The kernel takes out those that the state handles elsewhere.
    fn complement(&self, user: Span) -> Vec<Event> {
        let Some(entries) = self.catalog().all_events(user, &self.sections) else {
            // Without any catalog, the words are all that there is to say.
            let label = "any other event".to_owned();
            return vec![if self.catalog().declares_events() {
                incomplete(label)
            } else {
                Event::named(label)
            }];
        };
        let other = |entry: &Entry| {
            Some(Event { naming: Naming::Complement(entry.key.clone()), ..defined(entry, &self.view)? })
        };
        entries.into_iter().filter_map(other).collect()
    }

    pub fn expanded(&self, phrase: EventPhrase, user: Span) -> Vec<Event> {
        vec![match phrase {
            EventPhrase::Words { label, guard } => return Event { guard, ..Event::named(label) }.parted(),
            EventPhrase::Number(number) => self.keyed(&number.to_string(), user),
            EventPhrase::Other => return self.complement(user),
            EventPhrase::TooMany => Event::unresolved(
                "a range of events".into(),
                Reason::PastLimit { limit: format!("{} values in a range", limits::RANGE) },
            ),
        }]
    }

    /// Reads an event's abbreviation through its legend.
    fn spelled_out(&self, event: Event, user: Span) -> Event {
        let (verb, key) = event
            .label
            .rsplit_once(' ')
            .map_or((None, event.label.as_str()), |(verb, key)| (Some(verb), key));
        let is_capitals = key == key.to_uppercase();
        if !event.via.is_empty() {
            return event;
        }
        match verb {
            None if is_code(key) => {
                let found = self.keyed(key, user);
                Event { aliases: [found.aliases, vec![event.label]].concat(), guard: event.guard, ..found }
            }
            None if key.starts_with(char::is_uppercase) && key.len() <= 4 => match self.defined(key, user) {
                Some(found) => Event { aliases: vec![found.label], via: found.via, ..event },
                None => event,
            },
            Some(verb)
                if is_capitals && key.len() <= 2 && !verb.contains(' ') && verb == verb.to_lowercase() =>
            {
                match self.defined(key, user) {
                    Some(found) => {
                        let name = found.label.split(" (").next().unwrap_or_default();
                        Event { via: found.via, guard: event.guard, ..Event::named(format!("{verb} {name}")) }
                            .also_called(event.label)
                    }
                    None => event,
                }
            }
            _ => event,
        }
    }

    /// The trigger that a cell, a field or a label declares. `user` is the table or figure around it.
    pub fn declared(&self, tokens: &[Token], user: Span) -> Option<Trigger> {
        if !tokens.iter().any(Token::is_word) || tokens.len() > limits::SENTENCE_TOKENS {
            return None;
        }
        let bare = trim(tokens, OPENING_BRACKETS, AFTER_KEYS);
        let is_key = |token: &Token| {
            let is_bracketed = bare.len() == 1 && tokens.len() == 3 && is_code(&token.text);
            is_numeric(&token.text)
                || is_bracketed
                || bare.len() > 2 && token.text.len() > 1 && is_code(&token.text)
        };
        let events = if bare.iter().all(|token| token.is(LIST_JOINTS) || is_key(token)) {
            bare.iter()
                .filter(|token| is_key(token))
                .flat_map(|key| self.keyed(&key.text, user).parted())
                .collect()
        } else if let (numbers, end) = condition::number_list(bare, 0)
            && end == bare.len()
            && numbers.iter().all(|number| matches!(number, EventPhrase::Number(..100)))
        {
            numbers.into_iter().flat_map(|number| self.expanded(number, user)).collect()
        } else {
            let phrases = cell::alternatives(tokens).into_iter();
            phrases
                .flat_map(|phrase| self.expanded(phrase, user))
                .map(|event| self.spelled_out(event, user))
                .map(|event| {
                    if tokens.is_wholly(&[THE_REST]) && event.via.is_empty() {
                        event.also_called(tokens.render())
                    } else {
                        event
                    }
                })
                .collect()
        };
        Some(Trigger { strength: Strength::Declared, events, ..Trigger::verbatim(Excerpt::of(tokens)) })
    }

    /// The event that a section's title names.
    pub fn titled_trigger(&self, title: &[Token]) -> Option<Trigger> {
        let words = &title[headings::titled_event(title)?];
        let is_declared = title.after_any(0, EVENT_LABELS).is_some();
        if is_declared {
            self.declared(words, words.hull())
        } else {
            Some(Trigger::plain(words, Strength::Heading))
        }
    }

    /// The event of an entry such as "A to B:", if its description starts with nothing more than that.
    pub fn entry_trigger(&self, description: &[Token]) -> Option<Trigger> {
        let first = &description[sentences(description).into_iter().next()?];
        if let Some(start) = first.after_any(0, NAMES_TRIGGER) {
            return Some(self.condition(trim(&first[start..], "", "."), Opener::Upon));
        }
        let is_event =
            first.len() <= ENTRY_EVENT_TOKENS && condition::is_happening(first) && !first.has(DESCRIBES_MOVE);
        // In a whole sentence, a comma need not part two events.
        let has_subject = condition::active_verb(first).is_some_and(|verb| verb > 0);
        if is_event && (has_subject || first.has(",") && first.len() > ENTRY_EVENT_TOKENS / 2) {
            return Some(self.condition(trim(first, "", "."), Opener::Upon));
        }
        self.declared(trim(first, ARTICLES, ""), first.hull()).filter(|_| is_event)
    }

    /// The trigger of a condition in prose.
    pub fn condition(&self, words: &[Token], opener: Opener) -> Trigger {
        if words.is_wholly(BARE_OPENERS) {
            return self.listed_condition(words);
        }
        let is_trigger = matches!(opener, Opener::If | Opener::When | Opener::Upon);
        if let Some(events) = is_trigger.then(|| self.listed_events(words)).flatten() {
            return Trigger {
                strength: Strength::Happening,
                events,
                ..Trigger::verbatim(Excerpt::of(words))
            };
        }
        let phrases = condition::alternatives(words);
        let has_predicate = has_verb(words)
            || words.iter().skip(1).any(|word| !word.is_marked() && word.lower.ends_with(['s', 'd', 't']));
        let strength = match opener {
            Opener::Unless | Opener::While | Opener::Aside | Opener::Narrows | Opener::Despite => {
                Strength::Circumstance
            }
            _ if phrases.iter().any(|phrase| !matches!(phrase, EventPhrase::Words { .. })) => {
                Strength::Declared
            }
            // "In the case of the strict mode" tells of nothing that happens.
            Opener::Upon
                if words.has(MODES)
                    && !words.has(HAPPENINGS)
                    && !words.has(EVENT_NOUNS)
                    && !words.has(MESSAGE_KINDS)
                    && !words.has(EXCHANGES) =>
            {
                Strength::Circumstance
            }
            Opener::Upon => Strength::Happening,
            _ if condition::is_happening(words) => Strength::Happening,
            // What happened earlier sets nothing off.
            _ if words.has(ALREADY) => Strength::Circumstance,
            _ if has_predicate || words.first().is_some_and(|first| first.lower.ends_with("ed")) => {
                Strength::Condition
            }
            // A few words without a verb, such as "at the time", are nothing that could trigger a move.
            _ => Strength::Circumstance,
        };
        let is_one_number = matches!(phrases[..], [EventPhrase::Number(_)]);
        let mut events: Vec<Event> =
            phrases.into_iter().flat_map(|phrase| self.expanded(phrase, words.hull())).collect();
        if is_one_number {
            // The words around a number are one more way to say its event.
            let described: Vec<Token> = words.iter().filter(|word| !word.aside).cloned().collect();
            events[0].aliases.push(described.render());
        } else if condition::points_back(words) {
            events = vec![Event::unresolved(words.render(), Reason::Unaccounted { words: words.render() })];
        }
        let guard = if opener == Opener::Unless { negation(&words.render()) } else { words.render() };
        Trigger { words: Excerpt::of(words), strength, events, guard }
    }
}

impl Event {
    /// Each of the events that its label lists. A claim may still name one by the whole label.
    fn parted(self) -> Vec<Self> {
        let is_listed = match &self.naming {
            Naming::Words => true,
            Naming::Key(key) => !is_lettered(key),
            Naming::Complement(_) | Naming::Unresolved(_) => false,
        };
        let labels = is_listed.then(|| coordination::alternatives(&tokens::of(&self.label))).flatten();
        let part = |label: String| {
            let Self { label, wording, .. } = Self::named(label);
            Self { label, wording, aliases: vec![self.label.clone()], ..self.clone() }
        };
        labels.map(|labels| labels.into_iter().map(part).collect()).unwrap_or_else(|| vec![self])
    }

    pub fn also_called(mut self, alias: String) -> Self {
        self.aliases.push(alias);
        self
    }
}
