//! Splits a sentence into parts, each a main clause with the phrases that qualify it.

use super::effects::is_action;
use super::events::numbered;
use super::lexicon::*;
use super::moves::{Move, Place, entry_at, move_at, place_at};
use super::states::Vocabulary;
use super::tokens::{Phrase, Token, trim};
use crate::rule::Reason;
use std::ops::Range;

#[derive(Clone, Debug)]
pub enum Qualifier {
    Place(Place),
    /// A condition. `cut` is a source phrase inside it, which is no part of its words.
    Condition {
        opener: Opener,
        range: Range<usize>,
        cut: Option<Range<usize>>,
    },
    Doubt(Range<usize>, Reason),
}

#[derive(Debug, Default)]
pub struct Part {
    /// It follows a full stop or a semicolon.
    pub fresh: bool,
    pub otherwise: Option<Range<usize>>,
    /// "In this case".
    pub anaphoric: bool,
    /// "In any case".
    pub regardless: bool,
    /// Qualifiers that hold for the rest of the sentence.
    pub lead: Vec<Qualifier>,
    pub body: Range<usize>,
    /// Qualifiers of this part alone.
    pub trail: Vec<Qualifier>,
    pub movement: Option<Move>,
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    vocabulary: &'t Vocabulary,
    moves: Vec<Move>,
}

pub fn has_verb(tokens: &[Token]) -> bool {
    let verb = |token: &Token| {
        token.is(AUXILIARIES)
            || !token.is_marked() && token.is(HAPPENINGS) && !token.is("event|events|timeout")
    };
    tokens.iter().any(|token| !token.aside && verb(token))
}

impl Parser<'_, '_> {
    fn opener(&self, at: usize) -> Option<(Opener, usize)> {
        let tokens = self.tokens;
        let token = tokens.get(at).filter(|token| !token.aside && token.is_word())?;
        if token.is("on|at|by|following") {
            let noun = tokens.skip(at + 1, "the|a|an");
            let event_named = token.is("on")
                && (noun..noun + 4)
                    .take_while(|&i| !tokens.at(i, ","))
                    .any(|i| tokens.at(i, "event|timeout|expiry|expiration"));
            return (tokens.at(noun, EVENT_NOUNS) || event_named).then_some((Opener::Upon, at + 1));
        }
        OPENERS.iter().find_map(|(pattern, opener)| Some((*opener, tokens.after(at, pattern)?)))
    }

    fn move_from(&self, at: usize) -> Option<&Move> {
        self.moves.iter().find(|found| found.range.start >= at)
    }

    fn inside_move(&self, at: usize) -> bool {
        self.moves.iter().any(|found| found.range.start < at && at < found.range.end)
    }

    /// Whether a verb that gives an order or reports an action comes at once.
    fn starts_predicate(&self, at: usize) -> bool {
        let at = self.tokens.skip(at, ADVERBS);
        self.tokens.get(at).is_some_and(|token| {
            token.is(MODALS)
                || !token.is_marked()
                    && is_action(token)
                    && !token.lower.ends_with("ed")
                    && !token.lower.ends_with("ing")
        }) || self.moves.iter().any(|found| found.range.start == at)
    }

    /// The end of the stretch without commas that starts at an index.
    fn stretch_end(&self, at: usize) -> usize {
        (at..self.tokens.len())
            .find(|&i| !self.tokens[i].aside && self.tokens.at(i, ",|;|:"))
            .unwrap_or(self.tokens.len())
    }

    fn starts_clause(&self, at: usize) -> bool {
        let end = self.stretch_end(at);
        let stretch = &self.tokens[at.min(end)..end];
        let has_action = stretch.iter().any(|token| !token.aside && !token.is_marked() && is_action(token));
        self.starts_predicate(at)
            || has_verb(stretch)
            || has_action
            || self.move_from(at).is_some_and(|found| found.range.start < end)
    }

    /// Where a condition at the start of a clause ends.
    fn lead_end(&self, start: usize) -> usize {
        let tokens = self.tokens;
        let mut at = start;
        while at < tokens.len() {
            if let Some(place) = self.place(at) {
                at = place.range.end;
                continue;
            }
            let is_last = || !tokens.at(self.stretch_end(at + 1), ",");
            let parenthetical = at == start || tokens.at(start, ",") && !has_verb(&tokens[start..at]);
            let goes_on = tokens.at(at + 1, "or|and|but") && !self.starts_predicate(at + 2);
            // "When A arrives the server sends B": a second subject needs no comma.
            let is_whole = || {
                at > start + 1
                    && (tokens
                        .at(at - 1, ")|state|event|message|expires|fires|occurs|arrives|received|detected")
                        || tokens[at - 1].is_marked())
            };
            let predicate = || {
                (at + 1..at + 5)
                    .take_while(|&i| {
                        tokens
                            .get(i)
                            .is_some_and(|token| token.is_word() && !token.is("of|to|that|which|and|or|is"))
                    })
                    .any(|i| {
                        self.starts_predicate(i) && (tokens.at(i, MODALS) || tokens[i].lower.ends_with('s'))
                    })
            };
            let ends = tokens.at(at, "then|;|:|{")
                || tokens.at(at, "the|it|its") && is_whole() && predicate()
                || tokens.at(at, ",")
                    && !parenthetical
                    && !goes_on
                    && (self.starts_clause(at + 1) || is_last() || self.opener(at + 1).is_some());
            if ends && !tokens[at].aside {
                break;
            }
            at += 1;
        }
        // Without a comma, the main clause starts at its move or at that move's subject.
        let unparted = self.moves.iter().rfind(|found| found.range.start > start && found.range.start < at);
        match unparted.filter(|_| self.move_from(at).is_none() && at == tokens.len()) {
            Some(found) => {
                let verb = found.range.start;
                let order = (start + 1..=verb).find(|&i| {
                    self.starts_predicate(i)
                        && has_verb(&tokens[start..i])
                        && !tokens.at(i - 1, AUXILIARIES)
                        && !tokens[i].lower.ends_with('s')
                        && !tokens.at(i, MODALS)
                });
                let subject =
                    (verb.saturating_sub(6).max(start + 2)..verb).rev().find(|&i| tokens.at(i, "the|it"));
                let imperative = !tokens[verb].lower.ends_with('s')
                    && !tokens.at(verb - 1, AUXILIARIES)
                    && !tokens[verb].lower.ends_with("ing");
                order.or(subject).or(imperative.then_some(verb)).unwrap_or(at)
            }
            None => at,
        }
    }

    /// Where a main clause, or a condition after one, ends.
    fn clause_end(&self, start: usize, in_condition: bool) -> usize {
        let tokens = self.tokens;
        let mut at = start;
        while at < tokens.len() {
            if let Some(place) = self.place(at) {
                at = place.range.end;
                continue;
            }
            let next_clause =
                |next: usize| self.starts_predicate(next) || tokens.at(next, "then|otherwise|else");
            let has_subject = |next: usize| {
                tokens.at(next, "the|it|a|an")
                    && self.starts_clause(next)
                    && !in_condition
                    && has_verb(&tokens[start..at])
            };
            let ends = tokens.at(at, ";|:|otherwise|else")
                || tokens.at(at, ",")
                    && !tokens.at(at + 1, "or")
                    && (self.starts_clause(at + 1) || self.opener(at + 1).is_some())
                    && (in_condition || !tokens.at(at + 1, "which|causing"))
                || tokens.at(at, "and|but")
                    && (next_clause(at + 1)
                        || has_subject(at + 1)
                        || !in_condition && self.opener(at + 1).is_some())
                || !in_condition && self.opener(at).is_some();
            if ends && at > start && !tokens[at].aside && !self.inside_move(at) {
                break;
            }
            at += 1;
        }
        at
    }

    fn place(&self, at: usize) -> Option<Place> {
        let free = !self.tokens.get(at)?.aside && !self.inside_move(at);
        place_at(self.tokens, at, self.vocabulary).filter(|_| free)
    }

    /// Splits a condition into its conjuncts, and lifts the source state out of it.
    fn qualifiers(&self, opener: Opener, range: Range<usize>, out: &mut Vec<Qualifier>) {
        let tokens = self.tokens;
        let whole = |part: Range<usize>| {
            has_verb(&tokens[part.clone()]) || part.into_iter().any(|i| self.place(i).is_some())
        };
        let mut at = range.start;
        while at < range.end {
            if let Some(place) = self.place(at) {
                at = place.range.end;
                continue;
            }
            let inner = self.opener(at).filter(|(kind, end)| {
                *kind != Opener::Aside && *end <= range.end && !tokens.at(at, "by|on|at|following")
            });
            let alternative = at > 0 && tokens.at(at - 1, "or");
            let joins = tokens.at(at, "and|&&|but")
                && !tokens[at].aside
                && (opener == Opener::Upon || whole(range.start..at))
                && whole(at + 1..range.end);
            // A number at the end names the event that the whole condition describes.
            let is_one_event = || {
                !numbered(&tokens[at..range.end]).is_empty()
                    && has_verb(&tokens[range.start..at])
                    && self.place_in(range.start..at).is_none()
            };
            // "If A and B or C" cannot be split safely, and "unless A and B" is one negation.
            if (inner.is_some() && !alternative
                || joins && !tokens[at..range.end].has("or")
                || joins
                    && whole(range.start..at)
                    && !tokens[range.start..at].has("or")
                    && self.place_in(range.start..at).is_some())
                && opener != Opener::Unless
                && !is_one_event()
            {
                self.conjunct(opener, range.start..at, out);
                let (next, start) = inner.unwrap_or((Opener::If, at + 1));
                return self.qualifiers(next, start..range.end, out);
            }
            at += 1;
        }
        self.conjunct(opener, range, out);
    }

    fn place_in(&self, range: Range<usize>) -> Option<Place> {
        range.clone().find_map(|i| self.place(i)).filter(|place| place.range.end <= range.end)
    }

    fn conjunct(&self, opener: Opener, range: Range<usize>, out: &mut Vec<Qualifier>) {
        let tokens = self.tokens;
        let words = |range: Range<usize>| {
            trim(&tokens[range], ",|and|then", ",|and|then")
                .iter()
                .filter(|token| token.is_word() && !token.aside)
                .count()
        };
        if opener == Opener::Aside || words(range.clone()) == 0 && !tokens.at(range.start, "(") {
            return;
        }
        // "Upon entering A" says where the machine is, and nothing about what happens next.
        let entry = range
            .clone()
            .find_map(|i| entry_at(tokens, i, self.vocabulary))
            .or_else(|| self.moves.iter().find(|found| range.contains(&found.range.start)).cloned());
        if let Some(found) = entry {
            let reason = Reason::Unaccounted { words: tokens[range.clone()].render() };
            let subject = &tokens[range.start..found.range.start];
            let enters =
                tokens[found.range.start..found.range.end.min(tokens.len())].has(ENTER) || subject.is_empty();
            let own = enters
                && subject.len() <= 4
                && !tokens[range.clone()].has(OTHERS)
                && opener != Opener::If
                && opener != Opener::Unless;
            return out.push(match found.to.filter(|_| own) {
                Some(states) => Qualifier::Place(Place { range, states }),
                None => Qualifier::Doubt(range, reason),
            });
        }
        let Some(place) = self.place_in(range.clone()) else {
            return out.push(Qualifier::Condition { opener, range, cut: None });
        };
        let (before, after) = (range.start..place.range.start, place.range.end..range.end);
        let subject = &tokens[before.clone()];
        let copular = trim(subject, "", "still|currently|already|either|now")
            .last()
            .is_none_or(|last| last.is(COPULAS))
            || !tokens.at(place.range.start, "in|from|during");
        let near = &subject[subject.len().saturating_sub(if copular { 6 } else { 2 })..];
        let foreign = subject.has("no|there|none")
            || near
                .iter()
                .any(|token| token.is(OTHERS) && (copular && !token.is("its") || token.is("not|been|came")));
        if foreign || opener == Opener::Unless {
            return out.push(Qualifier::Condition { opener, range, cut: None });
        }
        let complete = copular && words(after.clone()) == 0;
        if self.place_in(after.clone()).is_some() || copular && tokens[after.clone()].has("or") {
            out.push(Qualifier::Doubt(
                range.clone(),
                Reason::Unaccounted { words: tokens[range.clone()].render() },
            ));
        }
        let cut = place.range.clone();
        out.push(Qualifier::Place(place));
        if copular && !complete {
            out.push(Qualifier::Condition { opener, range: after, cut: None });
        } else if !complete && words(before) + words(after) > 0 {
            out.push(Qualifier::Condition { opener, range, cut: Some(cut) });
        }
    }

    fn lead(&self, mut at: usize, part: &mut Part) -> usize {
        let tokens = self.tokens;
        while at < tokens.len() {
            at = if tokens.at(at, ELSE) || tokens.after(at, "if not|no ,").is_some() {
                let end = tokens.after(at, "if not|no").unwrap_or(at + 1);
                part.otherwise = Some(at..end);
                if tokens.at(at, "elseif|elif|elsif") {
                    self.lead_condition(Opener::If, end, part)
                } else {
                    // "Else (the state is B)" names the case that is left.
                    let aside = end..(end..tokens.len()).find(|&i| !tokens[i].aside).unwrap_or(tokens.len());
                    part.lead.extend(
                        aside
                            .clone()
                            .find_map(|i| place_at(tokens, i, self.vocabulary))
                            .map(Qualifier::Place),
                    );
                    aside.end
                }
            } else if let Some(end) = tokens.after_any(at, ANAPHORS) {
                part.anaphoric = true;
                end
            } else if let Some(end) = tokens.after_any(at, EXAMPLES) {
                part.lead.push(Qualifier::Doubt(at..end, Reason::NotARule));
                end
            } else if let Some((opener, start)) = self.opener(at) {
                self.lead_condition(opener, start, part)
            } else if let Some(end) = tokens.after_any(at, REGARDLESS) {
                part.regardless = true;
                end
            } else if let Some(place) = self.place(at).filter(|_| tokens.at(at, "in|from|for|during")) {
                let end = place.range.end;
                part.lead.push(Qualifier::Place(place));
                end
            } else if tokens.at(at, "in|for|on|with")
                && tokens.at(self.stretch_end(at), ",")
                && !has_verb(&tokens[at..self.stretch_end(at)])
                && tokens.after_any(at, DISCOURSE).is_none()
            {
                // "For passive links," narrows the rule.
                let range = at..self.stretch_end(at);
                let opener = if tokens.at(at, "on") { Opener::Upon } else { Opener::While };
                self.conjunct(
                    opener,
                    range.start + usize::from(opener == Opener::Upon)..range.end,
                    &mut part.lead,
                );
                range.end
            } else if tokens.at(at, CONNECTIVES)
                || tokens[at].aside && !tokens[at..].iter().all(|token| token.aside)
            {
                part.fresh |= tokens.at(at, ";");
                at + 1
            } else if let Some(end) = tokens
                .after_any(at, DISCOURSE)
                .map(|_| self.stretch_end(at))
                .filter(|&end| tokens.at(end, ","))
            {
                end
            } else {
                break;
            };
        }
        at
    }

    fn lead_condition(&self, opener: Opener, start: usize, part: &mut Part) -> usize {
        let end = self.lead_end(start);
        self.qualifiers(opener, start..end, &mut part.lead);
        end
    }

    fn part(&self, at: usize) -> (Part, usize) {
        let tokens = self.tokens;
        let mut part = Part { fresh: at == 0, ..Part::default() };
        let start = self.lead(at, &mut part);
        let mut end = self.clause_end(start, false);
        part.body = start..end;
        let in_body = |found: &&Move| part.body.contains(&found.range.start);
        part.movement =
            self.moves.iter().find(in_body).cloned().or_else(|| entry_at(tokens, start, self.vocabulary));
        let mut at = start;
        while at < end {
            let place = self.place(at).filter(|_| {
                tokens.at(at, "in|from|during")
                    && !tokens[at.saturating_sub(2).max(start)..at].has("not|been|came|other")
            });
            at = place.as_ref().map_or(at + 1, |place| place.range.end);
            part.trail.extend(place.map(Qualifier::Place));
        }
        while let Some((opener, from)) = self.opener(tokens.after(end, ",?").unwrap_or(end)) {
            // After a comma, a condition with a clause behind it starts a new part.
            let close = self.clause_end(from, true);
            if tokens.at(end, ",")
                && tokens.at(close, ",")
                && !tokens.at(close + 1, "and")
                && self.starts_clause(close + 1)
            {
                break;
            }
            let awaited =
                tokens.at(from - 1, "until") && part.movement.as_ref().is_some_and(|found| found.stays);
            self.qualifiers(if awaited { Opener::When } else { opener }, from..close, &mut part.trail);
            if awaited {
                // "It stays in A until E": E is what ends the stay.
                let stay = part.movement.take().map(|found| Place {
                    range: found.range,
                    states: found.to.unwrap_or(super::states::States::This),
                });
                part.lead.extend(stay.map(Qualifier::Place).into_iter().chain(part.trail.drain(..)));
            }
            end = close.max(end + 1);
        }
        (part, end)
    }
}

pub fn parts(tokens: &[Token], vocabulary: &Vocabulary) -> Vec<Part> {
    let mut moves: Vec<Move> = Vec::new();
    for at in 0..tokens.len() {
        // In a condition, "state = A" compares.
        let compares =
            tokens.at(at + 1, "=") && tokens[..at].has("if|while|when") && !tokens[..at].has("then|,");
        if moves.last().is_none_or(|last| last.range.end <= at) && !compares {
            moves.extend(move_at(tokens, at, vocabulary));
        }
    }
    let parser = Parser { tokens, vocabulary, moves };
    let (mut parts, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let (part, end) = parser.part(at);
        parts.push(part);
        at = end.max(at + 1);
    }
    parts
}

impl Qualifier {
    pub fn range(&self) -> Range<usize> {
        match self {
            Self::Place(Place { range, .. }) | Self::Condition { range, .. } | Self::Doubt(range, _) => {
                range.clone()
            }
        }
    }

    pub fn covers(&self, tokens: &[Token], token: &Token) -> bool {
        tokens[self.range()].iter().any(|own| own.span == token.span)
    }
}
