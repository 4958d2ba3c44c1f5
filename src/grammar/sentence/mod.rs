//! Splits a sentence into parts, each a main clause with the phrases that qualify it.

mod bounds;
pub mod cause;
mod conditions;
mod openers;
pub mod predicate;
mod series;
mod shared;
mod tail;

use super::moves::{
    Move, Place, Syntax, entry_at, exit_at, gapped, interposed_place, move_at, place_at, subject_place,
};
use super::phrases::*;
use super::states::{States, Vocabulary};
use super::{Phrase, trim};
use crate::rule::Reason;
use crate::text::Token;
use std::cell::OnceCell;
use std::ops::Range;

#[derive(Clone, Debug)]
pub enum Qualifier {
    /// A source, with the subject of the condition that holds it.
    Place {
        place: Place,
        holder: Range<usize>,
    },
    /// A condition. `cut` is a source phrase inside it, which is no part of its words.
    Condition {
        opener: Opener,
        range: Range<usize>,
        cut: Option<Range<usize>>,
    },
    Doubt(Range<usize>, Reason),
}

/// How a part refers to what came before it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Recall {
    #[default]
    Nothing,
    /// "Otherwise".
    Otherwise(Range<usize>),
    /// "In this case".
    SameCase,
    /// "In any case".
    AnyCase,
}

#[derive(Debug, Default)]
pub struct Part {
    /// It follows a full stop or a semicolon.
    pub fresh: bool,
    pub recall: Recall,
    /// Qualifiers that hold for the rest of the sentence.
    pub lead: Vec<Qualifier>,
    pub body: Range<usize>,
    /// Qualifiers of this part alone.
    pub trail: Vec<Qualifier>,
    /// The index after its trailing qualifiers.
    pub end: usize,
    pub movement: Option<Move>,
    /// The "that" of "a door that receives a knock", whose clause is among the trailing qualifiers.
    pub relative: Option<usize>,
    /// The words of an earlier part that are the cause of its move too.
    pub shared_cause: Option<Range<usize>>,
}

impl Qualifier {
    fn place(place: Place) -> Self {
        Self::Place { holder: place.range.start..place.range.start, place }
    }

    fn unaccounted(tokens: &[Token], range: Range<usize>) -> Self {
        Self::Doubt(range.clone(), Reason::Unaccounted { words: tokens[range].render() })
    }

    pub fn range(&self) -> Range<usize> {
        match self {
            Self::Place { place: Place { range, .. }, .. }
            | Self::Condition { range, .. }
            | Self::Doubt(range, _) => range.clone(),
        }
    }

    pub fn is_place(&self) -> bool {
        matches!(self, Self::Place { .. })
    }

    /// The words of a condition, without the source phrase in it.
    pub fn words<'a>(&self, tokens: &[Token<'a>]) -> Vec<Token<'a>> {
        let cut = if let Self::Condition { cut: Some(cut), .. } = self { cut.clone() } else { 0..0 };
        let words: Vec<Token> =
            self.range().filter(|at| !cut.contains(at)).map(|at| tokens[at].clone()).collect();
        trim(&words, CLAUSE_JOINTS, AFTER_CONDITION).to_vec()
    }
}

impl Part {
    pub fn qualifiers(&self) -> impl Iterator<Item = &Qualifier> {
        self.lead.iter().chain(&self.trail)
    }

    /// Whether it says that the machine stays, or only that it is in a state.
    fn rests(&self, tokens: &[Token]) -> bool {
        match (&self.movement, &self.trail[..]) {
            (Some(movement), _) => movement.stays,
            (None, [Qualifier::Place { place, .. }]) => {
                let subject = &tokens[self.body.start..place.range.start];
                subject.ends(RESTS) && !subject.has(OTHERS) && place.range.end == self.body.end
            }
            (None, _) => false,
        }
    }

    /// Some tokens of its body, without the source phrases among them.
    pub fn unplaced<'a>(&self, tokens: &[Token<'a>], range: Range<usize>) -> Vec<Token<'a>> {
        range
            .filter(|at| self.relative != Some(*at))
            .filter(|at| !self.trail.iter().any(|found| found.range().contains(at)))
            .map(|at| tokens[at].clone())
            .collect()
    }
}

pub fn has_verb(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        !token.aside
            && (token.is(AUXILIARIES) || !token.is_marked() && token.is(HAPPENINGS) && !token.is(EVENT_KINDS))
    })
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    vocabulary: &'t Vocabulary,
    moves: Vec<Move>,
    /// For each token, the opener that starts there and its end. Many rules ask.
    openers: Vec<OnceCell<Option<(Opener, usize)>>>,
}

impl Parser<'_, '_> {
    fn move_from(&self, at: usize) -> Option<&Move> {
        self.moves.iter().find(|found| found.range.start >= at)
    }

    fn inside_move(&self, at: usize) -> bool {
        self.moves.iter().any(|found| found.range.start < at && at < found.range.end)
    }

    fn place(&self, at: usize) -> Option<Place> {
        let starts_gapped = |found: &Move| found.range.start == at && found.syntax == Syntax::Gapped;
        if self.tokens.get(at)?.aside || self.inside_move(at) || self.moves.iter().any(starts_gapped) {
            return None;
        }
        place_at(self.tokens, at, self.vocabulary)
            .or_else(|| interposed_place(self.tokens, at, self.vocabulary))
    }

    /// "Otherwise", "else if", or "else (the state is B)", which names the case that is left.
    fn otherwise(&self, at: usize, part: &mut Part) -> Option<usize> {
        let tokens = self.tokens;
        let end = tokens.after_any(at, IF_NOT).or(tokens.after(at, ELSE))?;
        part.recall = Recall::Otherwise(at..end);
        if tokens.at(at, ELSE_IF) {
            return Some(self.lead_condition(Opener::If, end, part));
        }
        let aside = end..(end..tokens.len()).find(|&i| !tokens[i].aside).unwrap_or(tokens.len());
        let place = aside.clone().find_map(|i| place_at(tokens, i, self.vocabulary));
        let case = Qualifier::Condition {
            opener: Opener::While,
            range: aside.start + 1..aside.end.max(1) - 1,
            cut: None,
        };
        let is_clause = aside.len() > 3 && tokens[aside.clone()].iter().any(|word| word.is(AUXILIARIES));
        part.lead.extend(place.map(Qualifier::place).or(is_clause.then_some(case)));
        Some(aside.end)
    }

    /// Whether a phrase is one such as "In the state machine shown in Figure 3".
    fn names_machine(&self, phrase: Range<usize>) -> bool {
        let words = &self.tokens[phrase];
        let is_pointer = |word: &Token| word.is_number() || word.is(POINTS_AT_DRAWING);
        words.after_any(0, IN_THE_MACHINE).is_some_and(|end| words[end..].iter().all(is_pointer))
    }

    /// "For passive links," narrows the rule. Any other phrase that opens a sentence so may take it back.
    fn fronted(&self, at: usize, part: &mut Part) -> Option<usize> {
        let (tokens, end) = (self.tokens, self.stretch_end(at));
        let picks_cases = super::remarks::names_case(&tokens[at..end]) || tokens[at..end].ends(MODES);
        let leads_in = (tokens.at(at, "on") || picks_cases) && tokens.at(end, ":") && end + 1 == tokens.len();
        if !tokens.at(end, ",") && !leads_in {
            return None;
        }
        if tokens.after_any(at, DISCOURSE).is_some() || self.names_machine(at..end) {
            return Some(end);
        }
        let words = &tokens[at..end];
        if !tokens.at(at, PREPOSITIONS)
            || has_verb(words) && !tokens.at(at, "for")
            || self.move_from(at).is_some_and(|found| found.range.start < end)
        {
            return None;
        }
        // "For doors that do not follow RFC 1" picks out some doors, and tells no history.
        let picks_cases = words
            .iter()
            .position(|word| word.is(RELATIVES))
            .is_some_and(|relative| tokens.at(at, "for") && !super::remarks::is_foreign(&words[..relative]));
        if super::remarks::is_foreign(words) && !picks_cases {
            part.lead.push(Qualifier::Doubt(at..end, Reason::NotARule));
        } else if tokens.at(at, "on") {
            self.conjunct(Opener::Upon, at + 1..end, &mut part.lead);
        } else if tokens.at(at, NARROWING_PREPOSITIONS)
            || words.ends(CIRCUMSTANCES)
            || self.place_in(at..end).is_some()
        {
            self.conjunct(Opener::While, at..end, &mut part.lead);
        } else {
            part.lead.push(Qualifier::unaccounted(tokens, at..end));
        }
        Some(end)
    }

    /// Reads one of the phrases before a main clause, and returns the index after it.
    fn lead(&self, at: usize, part: &mut Part) -> Option<usize> {
        let tokens = self.tokens;
        let token = tokens.get(at)?;
        if let Some(end) = self.otherwise(at, part).or_else(|| self.joined_move(at)) {
            Some(end)
        } else if let Some(end) = tokens.after_any(at, ANAPHORS) {
            if part.recall == Recall::Nothing {
                part.recall = Recall::SameCase;
            }
            Some(end)
        } else if let Some(end) = tokens.after_any(at, EXAMPLES) {
            part.lead.push(Qualifier::Doubt(at..end, Reason::NotARule));
            Some(end)
        } else if let Some((opener, start)) = self.opener(at) {
            Some(self.lead_condition(opener, start, part))
        } else if let Some(end) = tokens.after_any(at, REGARDLESS) {
            part.recall = Recall::AnyCase;
            Some(end)
        } else if let Some(place) = self
            .place(at)
            .filter(|_| token.is(PREPOSITIONS))
            .or_else(|| subject_place(tokens, at, self.vocabulary))
        {
            let end = place.range.end;
            part.lead.push(Qualifier::place(place));
            Some(end)
        } else if token.is(CONNECTIVES) || token.aside && !tokens[at..].iter().all(|token| token.aside) {
            part.fresh |= token.is(";");
            Some(at + 1)
        } else {
            tokens.after_any(at, AFFIRMS).or_else(|| self.fronted(at, part))
        }
    }

    fn lead_condition(&self, opener: Opener, start: usize, part: &mut Part) -> usize {
        let end = self.lead_end(start);
        self.with_series(opener, start..end, self.leading_series(end), &mut part.lead)
    }

    /// The source phrases inside a main clause, and the event that its subject receives.
    fn qualifiers_in_body(&self, part: &mut Part) {
        let mut at = part.body.start;
        while at < part.body.end {
            if let Some(received) = self.received_by_subject(part, at) {
                part.relative = (received.start > at).then_some(at);
                at = received.end;
                self.qualifiers(Opener::When, received, &mut part.trail);
                continue;
            }
            let is_denied = self.tokens[at.saturating_sub(2).max(part.body.start)..at].has(NOT_IN_PLACE);
            let place =
                self.place(at).filter(|_| self.tokens.at(at, PLACE_PREPOSITIONS) || self.tokens.at(at, ","));
            let exit = || exit_at(self.tokens, at, self.vocabulary).filter(|_| part.movement.is_none());
            let place = place.or_else(exit).filter(|_| !is_denied);
            at = place.as_ref().map_or(at + 1, |place| place.range.end);
            part.trail.extend(place.map(Qualifier::place));
        }
    }

    /// Reads the conditions after a main clause.
    fn trail(&self, part: &mut Part) {
        let tokens = self.tokens;
        while let Some((opener, from)) =
            self.opener(tokens.after(part.end, BEFORE_TRAILING_CONDITION).unwrap_or(part.end))
        {
            // After a comma, a condition with a clause behind it starts a new part.
            let close =
                if tokens.at(from, ":") { from } else { self.clause_end(from, bounds::Within::Condition) };
            let follows_joint = tokens.at(part.end, CLAUSE_JOINTS) || tokens.at(part.end, "but");
            if follows_joint
                && tokens.at(close, ",")
                && !tokens.at(close + 1, "and")
                && self.starts_clause(close + 1)
            {
                break;
            }
            if tokens[from - 1..close].is_wholly(BARE_OPENERS) && tokens.at(close, ":") {
                part.trail.push(Qualifier::Condition { opener, range: from - 1..close, cut: None });
                part.end = close;
                break;
            }
            // In "when A or when B, upon C", the event C may go with both, or with B alone.
            let has_alternatives = |found: &Qualifier| tokens[found.range()].find(OR_ON_CONDITION).is_some();
            if opener == Opener::Upon && part.trail.last().is_some_and(has_alternatives) {
                part.trail.push(Qualifier::unaccounted(tokens, part.end..close));
            }
            let is_excepted = opener == Opener::Unless && tokens.after(close, EXCEPTS_CASE).is_some();
            let is_awaited = (tokens.at(from - 1, "until") || is_excepted) && part.rests(tokens);
            let opener = if is_awaited { Opener::When } else { opener };
            let close = self.with_series(opener, from..close, self.series_after(close), &mut part.trail);
            if is_awaited {
                // "It stays in A until E": E is what ends the stay.
                let stay = part
                    .movement
                    .take()
                    .map(|found| Place { range: found.range, states: found.to.unwrap_or(States::This) });
                part.lead.extend(stay.map(Qualifier::place).into_iter().chain(part.trail.drain(..)));
            }
            part.end = close.max(part.end + 1);
        }
    }

    fn part(&self, mut at: usize) -> Part {
        let mut part = Part { fresh: at == 0, ..Part::default() };
        while let Some(next) = self.lead(at, &mut part) {
            at = next.max(at + 1);
        }
        let start = at.min(self.tokens.len());
        part.end = self.clause_end(start, bounds::Within::MainClause);
        part.body = start..part.end;
        let own = self.moves.iter().find(|found| part.body.contains(&found.range.start));
        part.movement = own.cloned().or_else(|| entry_at(self.tokens, start, self.vocabulary));
        self.qualifiers_in_body(&mut part);
        self.trail(&mut part);
        shared::trailing_otherwise(self.tokens, &mut part);
        part
    }
}

pub fn parts(tokens: &[Token], vocabulary: &Vocabulary) -> Vec<Part> {
    let mut moves: Vec<Move> = Vec::new();
    let mut starts = (0..tokens.len()).filter(|&at| at == 0 || tokens.before(at, AFTER_IF));
    let entry = starts.find_map(|at| entry_at(tokens, at, vocabulary));
    for at in 0..tokens.len() {
        // In a condition, "state = A" compares.
        let compares =
            tokens.at(at + 1, "=") && tokens[..at].has(CONDITION_WORDS) && !tokens[..at].has(AFTER_IF);
        if moves.last().is_none_or(|last| last.range.end <= at) && !compares {
            let found = move_at(tokens, at, vocabulary)
                .or_else(|| gapped(tokens, at, moves.last().or(entry.as_ref())?, vocabulary));
            moves.extend(found);
        }
    }
    let parser = Parser { tokens, vocabulary, moves, openers: vec![OnceCell::new(); tokens.len()] };
    let (mut parts, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let part = parser.part(at);
        at = part.end.max(at + 1);
        parts.push(part);
    }
    shared::take_over(tokens, &mut parts);
    parts
}
