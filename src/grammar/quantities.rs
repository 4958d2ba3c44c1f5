//! Translates English about counters and timers into the formulas of [`crate::rule::formula`].

use super::phrases::*;
use super::{Phrase, trim};
use crate::rule::formula;
use crate::text::Token;

/// A variable's name: a short noun phrase, without articles and without "initial" or "current".
pub fn variable(tokens: &[Token]) -> Option<String> {
    let name = trim(tokens, BEFORE_VARIABLE, AFTER_VARIABLE);
    ((1..=4).contains(&name.len()) && name.iter().all(Token::is_word) && !name.has(NOT_IN_VARIABLE))
        .then(|| name.render())
}

/// Numbers and constants joined by `*` and `+`, with nothing after them but a remark in parentheses.
fn expression(tokens: &[Token]) -> Option<String> {
    let remark = (1..tokens.len())
        .find(|&at| tokens[at].is("(") && tokens[at].spaced && !tokens.at(at - 1, ARITHMETIC))
        .unwrap_or(tokens.len());
    let words = trim(trim(&tokens[..remark], "", AFTER_CLAUSE), "(", ")");
    let is_value = |token: &Token| token.is_word() && token.is_marked() || token.is(NUMBER_WORDS);
    let fits = |(at, token): (usize, &Token)| {
        if at % 2 == 0 {
            is_value(token)
        } else {
            token.is(ARITHMETIC) || at + 1 == words.len() && formula::seconds_in(&token.lower).is_some()
        }
    };
    let spelled = |token: &Token| {
        if token.is("zero") {
            "0".into()
        } else if token.is("one") {
            "1".into()
        } else {
            token.text.to_string()
        }
    };
    let whole = !words.is_empty()
        && words.iter().enumerate().all(fits)
        && trim(&tokens[remark..], "", AFTER_CLAUSE).iter().all(|token| token.aside);
    whole.then(|| words.iter().map(spelled).collect::<Vec<_>>().join(" "))
}

/// "the counter is less than LIMIT" as `counter < LIMIT`.
pub fn comparison(tokens: &[Token]) -> Option<String> {
    (1..tokens.len()).find_map(|at| {
        let translate = |(pattern, sign): &(&'static str, &str)| {
            Some(format!(
                "{} {sign} {}",
                variable(&tokens[..at])?,
                expression(&tokens[tokens.after(at, pattern)?..])?
            ))
        };
        COMPARISONS.iter().find_map(translate)
    })
}

fn value(tokens: &[Token]) -> Option<String> {
    let Some(start) = tokens.iter().position(|token| token.is("between") && !token.aside) else {
        return expression(tokens);
    };
    let and = (start..tokens.len()).find(|&at| tokens[at].is("and") && !tokens[at].aside)?;
    let chosen = tokens[..start].iter().all(|token| token.aside || token.is(BEFORE_RANGE));
    chosen.then_some(format!(
        "{} .. {}",
        expression(&tokens[start + 1..and])?,
        expression(&tokens[and + 1..])?
    ))
}

/// "the counter is incremented" or "increments the counter" as `counter := counter + 1`.
pub fn assignment(tokens: &[Token]) -> Option<String> {
    let tokens = trim(tokens, CLAUSE_JOINTS, AFTER_CLAUSE);
    let verb = tokens.iter().position(|token| {
        !token.aside && token.is(ASSIGNS) && (!token.is_marked() || token.span == tokens[0].span)
    })?;
    let passive = verb > 0 && (tokens.at(verb - 1, COPULAS) || tokens[verb].is(":="));
    let rest = if passive {
        verb + 1
    } else {
        (verb + 1..tokens.len()).find(|&at| tokens.at(at, BEFORE_VALUE)).unwrap_or(tokens.len())
    };
    let name = variable(if passive { &tokens[..verb] } else { &tokens[verb + 1..rest] })
        .filter(|_| !tokens[..verb].has(NO_ASSIGNMENT))?;
    let step = || {
        if rest == tokens.len() { Some("1".into()) } else { expression(&tokens[tokens.after(rest, "by")?..]) }
    };
    let value = match &tokens[verb] {
        verb if verb.is("~increment") => format!("{name} + {}", step()?),
        verb if verb.is("~decrement") => format!("{name} - {}", step()?),
        verb if verb.is("~double") => (rest == tokens.len()).then(|| format!("{name} * 2"))?,
        verb if verb.is(":=") => value(&tokens[rest..])?,
        _ => value(&tokens[tokens.after(rest, "to")?..])?,
    };
    Some(format!("{name} := {value}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens::of;

    #[test]
    fn english_becomes_formulas_only_where_all_of_it_is_understood() {
        assert_eq!(comparison(&of("the try count is less than LIMIT")).unwrap(), "try count < LIMIT");
        assert_eq!(assignment(&of("increments Tries by 2")).unwrap(), "Tries := Tries + 2");
        assert_eq!(
            assignment(&of("the wait is set to a random time between LOW and (LOW * 2) (see below)"))
                .unwrap(),
            "wait := LOW .. LOW * 2"
        );
        assert_eq!(comparison(&of("the try count is less than LIMIT minus one")), None);
        assert_eq!(assignment(&of("the wait is doubled up to MAX")), None);
    }
}
