//! The small formal language of guards, updates and constants: `tries < LIMIT`, `tries := tries + 1`,
//! `timeout := LOW .. LOW * 1.5`, `2 seconds`.

use std::collections::BTreeMap;

/// The units that a formula may be written in, each with its seconds.
const TIME_UNITS: &[(&str, f64)] = &[
    ("ms|msec|millisecond|milliseconds", 0.001),
    ("s|sec|secs|second|seconds", 1.0),
    ("min|minute|minutes", 60.0),
    ("h|hour|hours", 3600.0),
];

/// A number, in seconds if its unit is one of time.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub value: f64,
    pub unit: String,
}

/// The seconds in a unit of time, given in small letters.
pub fn seconds_in(unit: &str) -> Option<f64> {
    TIME_UNITS
        .iter()
        .find(|(names, _)| names.split('|').any(|name| name == unit))
        .map(|&(_, seconds)| seconds)
}

impl Quantity {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (number, unit) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        let (value, unit): (f64, _) = (number.parse().ok()?, unit.trim().to_lowercase());
        match seconds_in(&unit) {
            Some(seconds) => Some(Self { value: (value * seconds * 1e6).round() / 1e6, unit: "s".into() }),
            None => unit.chars().all(|c| c.is_alphabetic() || c == '/').then_some(Self { value, unit }),
        }
    }
}

pub type Constants = BTreeMap<String, Quantity>;

/// The value of a sum of products of numbers and constants.
fn evaluate(expression: &str, constants: &Constants) -> Option<f64> {
    let factor = |text: &str| {
        constants.get(text.trim()).cloned().or_else(|| Quantity::parse(text)).map(|quantity| quantity.value)
    };
    expression
        .split('+')
        .map(|term| term.split('*').map(factor).product::<Option<f64>>())
        .sum::<Option<f64>>()
        .filter(|value| *value <= 1e6)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtMost,
    AtLeast,
    Equal,
    Unequal,
    Less,
    Greater,
}

impl Relation {
    /// Two-character signs come first, so that `<=` is not read as `<`.
    const ALL: [Self; 6] =
        [Self::AtMost, Self::AtLeast, Self::Equal, Self::Unequal, Self::Less, Self::Greater];

    pub fn sign(self) -> &'static str {
        ["<=", ">=", "==", "!=", "<", ">"][self as usize]
    }

    pub fn negated(self) -> Self {
        [Self::Greater, Self::Less, Self::Unequal, Self::Equal, Self::AtLeast, Self::AtMost][self as usize]
    }

    pub fn holds(self, left: f64, right: f64) -> bool {
        [left <= right, left >= right, left == right, left != right, left < right, left > right]
            [self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub variable: String,
    pub relation: Relation,
    pub bound: f64,
}

impl Comparison {
    pub fn parse(text: &str, constants: &Constants) -> Option<Self> {
        let (relation, (variable, bound)) = Relation::ALL
            .into_iter()
            .find_map(|relation| Some((relation, text.split_once(relation.sign())?)))?;
        Some(Self { variable: variable.trim().into(), relation, bound: evaluate(bound, constants)? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// To any value from the first to the second.
    Set(f64, f64),
    Add(f64),
    Multiply(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub variable: String,
    pub change: Change,
}

impl Assignment {
    pub fn parse(text: &str, constants: &Constants) -> Option<Self> {
        let (variable, value) = text.split_once(" := ")?;
        let by =
            |sign: &str| evaluate(value.strip_prefix(variable)?.trim_start().strip_prefix(sign)?, constants);
        let (low, high) = value.split_once(" .. ").unwrap_or((value, value));
        let set = || Some(Change::Set(evaluate(low, constants)?, evaluate(high, constants)?));
        let change = by("+")
            .map(Change::Add)
            .or(by("-").map(|step| Change::Add(-step)))
            .or(by("*").map(Change::Multiply))
            .or_else(set)?;
        Some(Self { variable: variable.into(), change })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_use_constants_and_units() {
        let constants: Constants = [("LOW".into(), Quantity::parse("500 ms").unwrap())].into();
        assert_eq!(
            Assignment::parse("wait := LOW .. LOW * 3", &constants).unwrap().change,
            Change::Set(0.5, 1.5)
        );
        assert_eq!(Assignment::parse("wait := wait * 2", &constants).unwrap().change, Change::Multiply(2.0));
        assert_eq!(Comparison::parse("tries <= 3", &constants).unwrap().relation, Relation::AtMost);
        assert_eq!(Comparison::parse("tries < HIGH", &constants), None);
    }
}
