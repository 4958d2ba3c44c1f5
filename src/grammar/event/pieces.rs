//! Splits a wording into its head, which says what happens, and the pieces that qualify it.

use super::coordination::frees_alternative;
use super::terms::{self, EXPIRY, NOT, PEER, Sort, Term};
use crate::grammar::phrases::*;
use crate::grammar::{Phrase, trim};
use crate::text::Token;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    pub terms: Vec<Term>,
    /// It follows an "or", and so can stand in for the head.
    pub is_alternative: bool,
    pub follows_comma: bool,
}

impl Piece {
    pub fn required(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| matches!(term.sort, Sort::Content | Sort::Contrary))
    }

    pub fn has(&self, term: &Term) -> bool {
        self.terms.iter().any(|own| own.is(term))
    }

    pub fn is_contrary(&self) -> bool {
        self.terms.iter().any(|term| term.sort == Sort::Contrary)
    }
}

/// Whether a piece is nothing but names, as the second of "A and B" is.
fn is_names(tokens: &[Token]) -> bool {
    let piece = tokens
        .iter()
        .take_while(|token| !token.is(PIECE_BREAKS))
        .filter(|token| !token.is(ARTICLES) && !token.is(KINDS));
    piece.clone().count() == 1 && piece.into_iter().all(Token::is_capitals)
}

/// Whether the token at an index starts a new piece, after some piece.
fn breaks(tokens: &[Token], at: usize, piece: &Piece) -> bool {
    let token = &tokens[at];
    let is_inside_name = token.is(",") && tokens.get(at + 1).is_some_and(|next| !next.spaced)
        || token.is(NAME_JOINTS) && is_names(&tokens[at + 1..]);
    let is_range = token.is("to") && at > 0 && tokens[at - 1].is_number();
    // What a negation is about belongs to it.
    let is_excluded = piece.is_contrary()
        && !token.is(ENDS_NEGATION)
        && piece.terms.last().is_some_and(|last| last.sort == Sort::Contrary || token.is("or"));
    (token.is(PIECE_BREAKS) || token.text == "||")
        && !is_inside_name
        && !is_range
        && !is_excluded
        && (piece.required().next().is_some()
            || token.is("(") && piece.terms.iter().any(|term| term.sort == Sort::Kind))
}

/// Whether the parentheses at an index hold the initials of the words before them, as in "Door Key (DK)".
fn is_abbreviation(tokens: &[Token], open: usize) -> bool {
    let Some(short) = tokens.get(open + 1).filter(|_| tokens.at(open, "(") && tokens.at(open + 2, ")"))
    else {
        return false;
    };
    let words = trim(&tokens[..open], ARTICLES, "");
    short.is_capitals() && words.iter().filter_map(|word| word.lower.chars().next()).eq(short.lower.chars())
}

/// Joins a sign of comparison to the word before it and to a plain value after it, so that the values of two
/// variables cannot be exchanged. Returns the index after what it took.
fn compare(tokens: &[Token], at: usize, piece: &mut Piece) -> Option<usize> {
    let (sign, end) =
        COMPARING_TERMS.iter().find_map(|(pattern, sign)| Some((*sign, tokens.after(at, pattern)?)))?;
    let variable = piece.terms.last()?.stem.clone();
    let value = tokens.get(end).filter(|value| value.is_number() || value.is(PLAIN_VALUES));
    if value.is_some() || sign != "=" {
        piece.terms.push(Term::new(
            &format!("{variable}{sign}{}", value.map_or("", |value| &value.lower)),
            Sort::Contrary,
        ));
    }
    Some(end + usize::from(value.is_some()))
}

pub fn pieces(tokens: &[Token]) -> Vec<Piece> {
    let (mut pieces, mut piece, mut at) = (Vec::new(), Piece::default(), 0);
    while at < tokens.len() {
        if let Some((end, term)) = terms::arguments(tokens, at) {
            piece.terms.extend((!term.text.is_empty()).then_some(term));
            at = end;
            continue;
        }
        if let Some(end) = tokens.after_any(at, THE_OTHER_PARTY) {
            piece.terms.push(Term::new(PEER, Sort::Party));
            at = end;
            continue;
        }
        if let Some(end) = tokens.after_any(at, LEARNS_THAT) {
            piece.terms.retain(|term| term.sort == Sort::Contrary);
            at = end;
            continue;
        }
        if let Some(end) = compare(tokens, at, &mut piece) {
            at = end;
            continue;
        }
        // In a qualifier, "a port other than P" is still a port.
        let narrows_qualifier = !pieces.is_empty() && tokens.after_any(at, OTHER_THAN).is_some();
        if breaks(tokens, at, &piece) && !super::excepts(tokens, at) || narrows_qualifier {
            let is_alternative = frees_alternative(tokens, at)
                || tokens[at].text == "||"
                || pieces.is_empty() && is_abbreviation(tokens, at);
            pieces.push(std::mem::replace(
                &mut piece,
                Piece { terms: Vec::new(), is_alternative, follows_comma: tokens.at(at, ",") },
            ));
        }
        piece.is_alternative |= frees_alternative(tokens, at) && piece.terms.is_empty() && !pieces.is_empty();
        if let Some(end) = tokens.after_any(at, TIMES_OUT) {
            piece.terms.push(Term::new(EXPIRY, Sort::Content));
            at = end;
        } else {
            at = tokens.after_any(at, FILLER_PHRASES).unwrap_or_else(|| {
                piece.terms.extend(if tokens.at(at, "!") {
                    vec![Term::new(NOT, Sort::Contrary)]
                } else {
                    terms::of_word(tokens, at)
                });
                at + 1
            });
        }
    }
    pieces.push(piece);
    // In "A, B or C", B is an alternative too.
    for at in (1..pieces.len().saturating_sub(1)).rev() {
        let is_names = pieces[at].required().all(|term| term.is_name);
        pieces[at].is_alternative |= pieces[at + 1].is_alternative && pieces[at].follows_comma && is_names;
    }
    pieces
}
