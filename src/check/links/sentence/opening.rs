//! What a part of a sentence brings of its own, and which of its phrases hold for what follows it.

use crate::check::links::paragraph::Opening;
use crate::grammar::event::{Direction, Wording};
use crate::grammar::moves::Place;
use crate::grammar::phrases::*;
use crate::grammar::sentence::cause::{Cause, before_move};
use crate::grammar::sentence::{Part, Qualifier, Recall};
use crate::grammar::states::state_key;
use crate::grammar::{Phrase, effects, event, trim};
use crate::text::Token;

pub fn is_happening(tokens: &[Token], qualifier: &Qualifier) -> bool {
    let Qualifier::Condition { opener, range, .. } = qualifier else { return false };
    let words = &tokens[range.clone()];
    *opener == Opener::Upon
        || matches!(opener, Opener::If | Opener::When) && event::is_happening(words)
        || *opener != Opener::Unless && !event::numbered(words).is_empty()
}

/// Whether a phrase gives the source at the head of its clause, and not inside a condition.
pub fn is_fronted(tokens: &[Token], place: &Place) -> bool {
    let before = trim(&tokens[..place.range.start], "", BEFORE_FRONTED_PLACE);
    tokens.at(place.range.start, PREPOSITIONS)
        && before.last().is_none_or(|last| last.is(";") || last.is(",") && before.len() <= 2)
}

/// The event that a main clause itself names: what it answers, or what it says is a sign of something.
pub fn named_event<'t, 'a>(body: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let answered = effects::response(body).filter(|_| !body.has(NEGATIONS));
    answered.map(|(event, _)| event).or_else(|| event::reported(body))
}

/// Whether a clause such as "it starts in A" says no more than where the machine is, and an "and" goes on from it.
pub fn says_where(tokens: &[Token], part: &Part) -> bool {
    matches!(&part.trail[..], [Qualifier::Place { place, .. }]
        if tokens.before(place.range.start, STARTS_IN) && place.range.end == part.body.end)
        && part.movement.is_none()
        && tokens.at(part.end, "and")
        && !tokens[part.body.clone()].has(OTHERS)
}

/// The state of a sentence that says no more than "it starts in A", or "it is initially in A".
pub fn starting_place<'p>(tokens: &[Token], part: &'p Part) -> Option<&'p Place> {
    let [Qualifier::Place { place, .. }] = &part.trail[..] else { return None };
    let before = &tokens[..place.range.start];
    let is_start = before.ends(STARTS_IN) && before.has(SAYS_START) && !before.has(OTHERS);
    (is_start && part.fresh && part.movement.is_none() && place.range.end == tokens.len()).then_some(place)
}

/// Whether a phrase says where the subject is, as in "A door in state A creaks", and an "and" goes on from that.
pub fn places_subject(tokens: &[Token], part: &Part, qualifier: &Qualifier) -> bool {
    let subject = trim(
        tokens.get(part.body.start..qualifier.range().start).unwrap_or_default(),
        "",
        BEFORE_SUBJECT_PLACE,
    );
    let is_party = subject.len() <= 3
        && subject.at(0, DETERMINERS)
        && (subject.ends(PARTIES) || subject.ends(THINGS) || subject.last().is_some_and(Token::is_marked));
    let shares_subject =
        tokens.after(part.end, ",? and").is_some_and(|next| !tokens.at(next, NOUN_PHRASE_STARTS));
    qualifier.is_place()
        && part.movement.is_none()
        && is_party
        && shares_subject
        && !subject.has(OTHER_PARTIES)
}

/// Whether a clause says on what a state is left, and leaves it to the next clause to say for where.
pub fn is_exit(tokens: &[Token], part: &Part) -> bool {
    let body = &tokens[part.body.clone()];
    part.movement.is_none()
        && (body.find(STATE_IS_LEFT).is_some()
            || part.trail.iter().any(|found| found.is_place() && tokens.at(found.range().start, LEAVES)))
        && !body.has(NEGATIONS)
        && part.trail.iter().any(|found| {
            matches!(found, Qualifier::Condition { opener: Opener::When | Opener::If | Opener::Upon, .. })
        })
}

pub fn examines(clause: &[Token]) -> bool {
    clause.iter().any(|word| word.is(EXAMINES) && !word.is_capitals()) && !clause.has(NEGATIONS)
}

/// Whether a clause tells of something else that may come to pass, so that the last event is no longer meant.
fn changes_subject(body: &[Token]) -> bool {
    body.find(ANOTHER_MATTER).is_some() || body.after_any(0, OUTSIDER_MAY).is_some()
}

/// Whether a part opens by asking how an act came out, as "If the bolt is oiled" does after "it oils the bolt" or
/// "it checks the bolt", or by adding to its condition. It then stands under the conditions of that act.
pub fn asks_outcome(tokens: &[Token], part: &Part, act: &[Token]) -> bool {
    let [condition @ Qualifier::Condition { opener: Opener::If, .. }] = &part.lead[..] else { return false };
    let words = condition.words(tokens);
    let is_passive = words.last().is_some_and(|verb| !verb.is_marked() && verb.lower.ends_with("ed"));
    let follows_check = examines(act) && !is_happening(tokens, condition);
    follows_check
        || words.has(ADDS_CONDITION)
        || is_passive && !act.is_empty() && {
            let asked = Wording::new(&words.render());
            asked.direction == Direction::Unsaid && asked.share_in(&Wording::new(&act.render())) == 1.0
        }
}

/// Whether a part opens with something that is so, or comes about, in the state that was just entered. A bare "if it
/// is in that state" is neither, and is another case of the same event.
pub fn goes_on_in(tokens: &[Token], part: &Part, entered: &[String]) -> bool {
    let is_entered = |name: &String| entered.iter().any(|target| state_key(target) == state_key(name));
    let is_inside_condition = |place: &Place| {
        part.lead
            .iter()
            .any(|found| matches!(found, Qualifier::Condition { cut: Some(cut), .. } if *cut == place.range))
    };
    part.lead.len() > 1
        && part.lead.iter().any(|found| {
            let Qualifier::Place { place, holder } = found else { return false };
            (tokens.before(holder.start, WHILE) || is_inside_condition(place))
                && place.states.names().iter().any(is_entered)
        })
}

pub fn opening(tokens: &[Token], part: &Part) -> Opening {
    let has_event = part.qualifiers().any(|found| is_happening(tokens, found))
        || tokens.at(0, LATER)
        || is_exit(tokens, part)
        || part.movement.is_none() && changes_subject(&tokens[part.body.clone()])
        || named_event(&tokens[part.body.clone()]).is_some()
        || part.movement.as_ref().is_some_and(|found| {
            matches!(before_move(tokens, part, found).cause, Some(Cause::Words(_)))
                || found.from.is_some() && !part.trail.is_empty()
                || part
                    .qualifiers()
                    .any(|found| matches!(found, Qualifier::Condition { opener: Opener::When, .. }))
        });
    match part.recall {
        Recall::AnyCase => Opening::AnyCase,
        Recall::SameCase if !has_event => Opening::SameCase,
        _ if has_event && (tokens.at(0, NARRATES) || tokens.at(0, LATER)) => Opening::Sequel,
        _ if has_event => Opening::Event,
        _ if part.lead.iter().any(Qualifier::is_place) => Opening::Place { is_conditional: tokens.has("if") },
        _ if part.lead.iter().any(|found| matches!(found, Qualifier::Condition { .. })) => Opening::Guard,
        _ if tokens.after_any(0, STANDS_ALONE).is_some() => Opening::Note,
        _ if part.movement.is_some() => Opening::Move,
        _ => Opening::Nothing,
    }
}
