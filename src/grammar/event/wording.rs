//! Decides whether two wordings name the same event, guard or output, as a person would mean them.
//!
//! A wording is a head, which says what happens, and further pieces, which qualify it. A claim must hold the
//! whole head, and nothing that the passage lacks. It may leave out a qualifier, but not half of a negated one.

use super::pieces::{Piece, pieces};
use super::terms::{Direction, EXPIRY, Sort, Term};
use crate::grammar::phrases::*;
use crate::text::{Token, tokens};

/// The least share of a summary's words that its description has.
const GLOSS_SHARE: f64 = 0.75;

/// A wording, reduced to what matters.
#[derive(Clone, Debug)]
pub struct Wording {
    pub direction: Direction,
    /// Never empty. The first is the head.
    pub(super) pieces: Vec<Piece>,
}

/// What else a claim may take its words from.
#[derive(Default)]
pub struct Surroundings<'s> {
    /// The guards and headings over the event.
    pub conditions: Vec<Wording>,
    /// The document's own names for its protocol, which either side may leave out.
    pub names: &'s [String],
}

/// Splits each term that is several terms of another wording written as one, as "KEYTURN" is "KeyTurn".
fn unglued(terms: impl Iterator<Item = Term>, other: &[&Term]) -> Vec<Term> {
    let parts = |term: &Term| {
        let mut runs = (2..=4).flat_map(|length| other.windows(length));
        let run = runs.find(|run| {
            run.iter().map(|part| part.text.len()).sum::<usize>() == term.text.len()
                && run.iter().map(|part| &*part.text).collect::<String>() == term.text
        })?;
        Some(run.iter().map(|&part| part.clone()).collect())
    };
    terms
        .flat_map(|term| {
            if other.iter().any(|known| known.is(&term)) {
                vec![term]
            } else {
                parts(&term).unwrap_or_else(|| vec![term])
            }
        })
        .collect()
}

impl Wording {
    pub fn new(text: &str) -> Self {
        let mut pieces = pieces(&tokens::of(text));
        if pieces[0].required().next().is_none() {
            // With nothing else to go by, "timer" is its expiry, and "SEND" or "packet" is the name.
            let head = &mut pieces[0].terms;
            let has_noun = head.iter().any(|term| !matches!(term.sort, Sort::Verb(_)));
            for term in head
                .iter_mut()
                .filter(|term| !has_noun || !matches!(term.sort, Sort::Verb(_)) || term.is_name)
            {
                *term = if term.sort == Sort::Timer {
                    Term::new(EXPIRY, Sort::Content)
                } else {
                    Term { sort: Sort::Content, ..term.clone() }
                };
            }
        }
        // Whoever receives is the machine's owner, and need not be named.
        let head = &mut pieces[0].terms;
        if let [subject, verb, _, ..] = &mut head[..]
            && (subject.sort, verb.sort) == (Sort::Party, Sort::Verb(Direction::Received))
            && !OTHER_PARTIES.split('|').any(|other| other == subject.text)
        {
            subject.sort = Sort::Kind;
        }
        let verbs = pieces.iter().flat_map(|piece| &piece.terms);
        let direction = verbs
            .filter_map(|term| if let Sort::Verb(direction) = term.sort { Some(direction) } else { None })
            .next();
        Self { direction: direction.unwrap_or(Direction::Unsaid), pieces }
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.pieces.iter().flat_map(|piece| &piece.terms)
    }

    fn required(&self) -> impl Iterator<Item = &Term> {
        self.pieces.iter().flat_map(Piece::required)
    }

    pub(super) fn has_timer(&self) -> bool {
        self.terms().any(|term| term.sort == Sort::Timer)
    }

    /// The same wording, with the terms split that another writes apart.
    pub(super) fn aligned_with(&self, other: &Self) -> Self {
        let theirs: Vec<&Term> = other.terms().collect();
        let align = |piece: &Piece| Piece { terms: unglued(piece.terms.iter().cloned(), &theirs), ..*piece };
        Self { direction: self.direction, pieces: self.pieces.iter().map(align).collect() }
    }

    /// Whether it holds every word of a head, with the names in their order.
    fn covers(&self, head: &Piece, around: &Surroundings) -> bool {
        let mut last_name = None;
        let mut needed = head
            .required()
            .filter(|term| !around.names.contains(&term.text) || head.required().count() == 1)
            .peekable();
        needed.peek().is_some()
            && needed.all(|term| {
                let mut places = self.terms().enumerate().filter(|(_, own)| own.is(term)).map(|(at, _)| at);
                if !term.is_name {
                    return places.next().is_some() || term.text == EXPIRY && self.has_timer();
                }
                last_name = places.find(|&at| Some(at) > last_name);
                last_name.is_some()
            })
    }

    /// Whether each of its words is among some pieces, of which the first `own` are the event's.
    fn draws_on(&self, pieces: &[&Piece], own: usize, around: &Surroundings) -> bool {
        let has_party =
            pieces[..own].iter().flat_map(|piece| &piece.terms).any(|term| term.sort == Sort::Party);
        let is_timed = pieces[0].terms.last().is_some_and(|last| last.sort == Sort::Timer);
        // A qualifier with a negation or a value lends its words only to a claim that has those too.
        let lends = |piece: &&Piece| {
            piece
                .terms
                .iter()
                .filter(|term| term.sort == Sort::Contrary)
                .all(|term| self.terms().any(|own| own.is(term)))
        };
        let terms: Vec<&Term> = self.terms().collect();
        let holds =
            |pieces: &[&Piece], term: &Term| pieces.iter().any(|piece| piece.has(term) && lends(piece));
        let mut words = terms
            .chunk_by(|_, next| next.continues)
            .flat_map(|word| word.iter().map(move |term| (word, *term)));
        words.all(|(word, term)| {
            let is_held = holds(pieces, term);
            // The parts of one compound come all from the event, or all from its guards.
            let parts = || word.iter().filter(|part| part.sort == Sort::Content && holds(pieces, part));
            let is_torn =
                [&pieces[..own], &pieces[own..]].iter().all(|side| !parts().all(|part| holds(side, part)));
            let is_own_name = around.names.contains(&term.text)
                && (word.len() == 1 || self.required().count() > word.len());
            match term.sort {
                Sort::Kind | Sort::Verb(_) => true,
                Sort::Timer => {
                    is_held || pieces[..own].iter().any(|piece| piece.has(&Term::new(EXPIRY, Sort::Content)))
                }
                Sort::Party => is_held || !has_party,
                Sort::Contrary => {
                    pieces.iter().any(|piece| {
                        piece.has(term)
                            && (piece.terms.len() == 1
                                || self.terms().any(|other| other != term && piece.has(other)))
                    }) && self.negates_alike(term, pieces)
                }
                Sort::Content | Sort::Optional => {
                    is_held && !is_torn || is_own_name || term.text == EXPIRY && is_timed
                }
            }
        })
    }

    /// Whether a negation of this wording is about something that one of some pieces negates too.
    fn negates_alike(&self, negation: &Term, pieces: &[&Piece]) -> bool {
        let ours = self.pieces.iter().filter(|piece| piece.has(negation));
        ours.into_iter().all(|ours| {
            let mut about = ours.required().filter(|term| term.sort == Sort::Content).peekable();
            about.peek().is_none()
                || about.any(|term| pieces.iter().any(|piece| piece.has(negation) && piece.has(term)))
        })
    }

    /// Whether a claim that is worded as `self` means the event `stated`.
    pub fn means_among(&self, stated: &Self, around: &Surroundings) -> bool {
        if (self.direction == Direction::Sent) != (stated.direction == Direction::Sent)
            || self.required().next().is_none()
        {
            return false;
        }
        let claim = around
            .conditions
            .iter()
            .fold(self.aligned_with(stated), |claim, condition| claim.aligned_with(condition));
        let stated = stated.aligned_with(&claim);
        let pieces: Vec<&Piece> = stated
            .pieces
            .iter()
            .chain(around.conditions.iter().flat_map(|condition| &condition.pieces))
            .collect();
        let mut heads = stated
            .pieces
            .iter()
            .enumerate()
            .filter(|(at, piece)| *at == 0 || piece.is_alternative && !stated.pieces[0].is_contrary());
        heads.any(|(_, head)| claim.covers(head, around))
            && claim.draws_on(&pieces, stated.pieces.len(), around)
    }

    /// The same, where the claim's other words may come from some guards.
    pub fn means(&self, stated: &Self, guards: &[&str]) -> bool {
        self.means_among(
            stated,
            &Surroundings { conditions: guards.iter().map(|guard| Self::new(guard)).collect(), names: &[] },
        )
    }

    /// Whether it sums up a longer description: most of its words are there, and all that turn a meaning around.
    pub fn glosses(&self, description: &Self) -> bool {
        let is_there = |term: &Term| description.terms().any(|theirs| theirs.is(term));
        self.share_in(description) >= GLOSS_SHARE
            && (self.direction == Direction::Sent) == (description.direction == Direction::Sent)
            && self.terms().filter(|term| term.sort == Sort::Contrary).all(is_there)
            && description.pieces[0].is_contrary() == self.pieces[0].is_contrary()
    }

    /// Whether two passages name one event, if one of them says less about it.
    pub fn resembles(&self, other: &Self) -> bool {
        self.means(other, &[]) || other.means(self, &[])
    }

    /// What every wording of one event shares.
    pub fn key(&self) -> String {
        self.untimed_key() + if self.is_timer() { EXPIRY } else { "" }
    }

    /// The same, whether or not it says that a timer runs out.
    pub fn untimed_key(&self) -> String {
        self.pieces[0].required().filter(|term| term.text != EXPIRY).map(|term| &*term.stem).collect()
    }

    pub fn has_same_words(&self, other: &Self) -> bool {
        let qualifiers = |wording: &Self| {
            wording.pieces[1..]
                .iter()
                .flat_map(Piece::required)
                .map(|term| term.stem.clone())
                .collect::<Vec<_>>()
        };
        let options = |wording: &Self| {
            wording
                .terms()
                .filter(|term| matches!(term.sort, Sort::Optional | Sort::Party))
                .map(|term| term.stem.clone())
                .collect::<Vec<_>>()
        };
        self.key() == other.key() && qualifiers(self) == qualifiers(other) && options(self) == options(other)
    }

    /// Whether a guard only says again that the event happened.
    pub fn repeats(&self, event: &Self) -> bool {
        self.terms().all(|term| {
            matches!(term.sort, Sort::Kind | Sort::Verb(_)) || event.terms().any(|theirs| theirs.is(term))
        })
    }

    /// Whether its words are the first of another's, and those that follow do not turn them around.
    pub fn begins(&self, other: &Self) -> bool {
        let mut theirs = other.required();
        self.required().next().is_some()
            && self.required().all(|term| theirs.next().is_some_and(|next| next.is(term)))
            && theirs
                .take(other.pieces[0].required().count().saturating_sub(self.required().count()))
                .all(|term| term.sort != Sort::Contrary)
    }

    /// What qualifies its head.
    pub fn qualifiers(&self) -> Option<Self> {
        let pieces: Vec<Piece> =
            self.pieces[1..].iter().filter(|piece| !piece.is_alternative).cloned().collect();
        (!pieces.is_empty()).then_some(Self { direction: Direction::Unsaid, pieces })
    }

    /// Whether it says no more than "event".
    pub fn is_bare(&self) -> bool {
        self.terms().all(|term| EVENT.split('|').any(|word| word == term.text))
    }

    pub fn is_disjoint(&self, other: &Self) -> bool {
        !self.terms().any(|term| other.terms().any(|theirs| theirs.is(term)))
    }

    pub fn is_timer(&self) -> bool {
        self.pieces[0].terms.iter().any(|term| term.text == EXPIRY)
            || self.pieces[0].terms.last().is_some_and(|last| last.sort == Sort::Timer)
    }

    /// The share of its words that another wording has too.
    pub fn share_in(&self, other: &Self) -> f64 {
        let aligned = self.aligned_with(other);
        let held = aligned.required().filter(|term| other.terms().any(|theirs| theirs.is(term))).count();
        held as f64 / aligned.required().count().max(1) as f64
    }

    /// The start of its most telling word, by which a search finds the places that may name it.
    pub fn cue(&self) -> Option<&str> {
        let term = self
            .required()
            .filter(|term| term.sort == Sort::Content)
            .max_by_key(|term| (term.text != EXPIRY, term.is_name, term.text.len()))?;
        Some(if term.text == EXPIRY {
            "time"
        } else if term.text.starts_with(&term.stem) {
            &term.stem
        } else {
            &term.text
        })
    }
}

impl PartialEq for Wording {
    fn eq(&self, other: &Self) -> bool {
        self.direction == other.direction && self.has_same_words(other)
    }
}

/// Whether two conditions differ only in a negation or in a two-valued word.
pub fn are_opposites(one: &[Token], other: &[Token]) -> bool {
    let words = |condition: &[Token], poles: bool| -> Vec<String> {
        let words = condition.iter().filter(|token| token.is_word() && !token.is(FILLERS) || token.is(POLES));
        words
            .filter(|token| token.is(POLES) == poles)
            .map(|token| token.lower.trim_end_matches('s').to_owned())
            .collect()
    };
    words(one, true) != words(other, true) && words(one, false) == words(other, false)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn means(claim: &str, stated: &str) -> bool {
        Wording::new(claim).means(&Wording::new(stated), &["not valid"])
    }

    #[test]
    fn articles_subject_voice_tense_and_kinds_do_not_matter() {
        for (claim, stated) in [
            ("rcv key", "a KEY message is received"),
            ("the door receives a KEY from the user", "rcv KEY"),
            ("bolt timer expires", "BoltTimer_Expires"),
            ("expiry of the bolt timer", "BoltTimer_Expires"),
            ("BOLTTIMER_EXPIRES", "BoltTimer_Expires"),
            ("hinge failure", "the hinge has failed"),
            ("receive KEY, not valid", "Receive KEY"),
            ("receive KEY", "a packet containing a KEY arrives on the front port"),
            ("2xx", "a 2xx response is received"),
            ("4.04", "a 4.04 reply is received"),
            ("receive KEY", "get KEY"),
            ("PUSH command", "receive PUSH"),
            ("PULL", "a PUSH from inside or a PULL"),
        ] {
            assert!(means(claim.trim_start_matches("the door "), stated), "{claim} is {stated}");
        }
    }

    #[test]
    fn direction_negation_and_every_name_matter() {
        for (claim, stated) in [
            ("send KEY", "rcv KEY"),
            ("KEY", "send KEY"),
            ("KEY", "KEY,TURN"),
            ("KEY", "KEY and TURN"),
            ("KEY,TURN", "KEY"),
            ("KEY,TURN", "TURN of KEY"),
            ("KeyMsg", "KeyMsgErr"),
            ("KEY", "KEY response"),
            ("2xx request", "2xx response"),
            ("2nd", "the 2nd response"),
            ("receive KEY", "GET KEY"),
            ("KEY+", "KEY-"),
            ("Key(A,B)", "Key(*,B)"),
            ("rcv KEY", "the KEY timer expires"),
            ("KEY timer expires", "rcv KEY"),
            ("Timer A", "Timer B"),
            ("KEY", "no KEY"),
            ("no KEY", "KEY"),
            ("valid KEY", "KEY"),
            ("KEY", "any message other than PUSH or KEY"),
            ("KEY with a TAG", "KEY without a TAG"),
            ("KEY, Cut=0", "KEY, Cut=1, Bent=0"),
            ("force < LIMIT", "force > LIMIT"),
            ("KEY(n>0)", "KEY(n=0)"),
            ("", "KEY"),
        ] {
            assert!(!means(claim, stated), "{claim} is not {stated}");
        }
    }
}
