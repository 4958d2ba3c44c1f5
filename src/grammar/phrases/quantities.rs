//! Counters, timers, constants, and the rules about them that name no states.

/// Each pattern with its sign. One that starts another comes after it.
pub const COMPARISONS: &[(&str, &str)] = &[
    ("is less|smaller|lower than or equal to", "<="),
    ("is greater|larger|higher than or equal to", ">="),
    ("is less|smaller|lower than", "<"),
    ("is greater|larger|higher|more than", ">"),
    ("is below", "<"),
    ("exceeds", ">"),
    ("is at most", "<="),
    ("is at least", ">="),
    ("has? reaches|reached", ">="),
    ("is equal to", "=="),
    ("is not", "!="),
    ("is|equals|==|=", "=="),
    ("!=", "!="),
    ("<=|=<", "<="),
    (">=", ">="),
    ("<", "<"),
    (">", ">"),
];
pub const BEFORE_VARIABLE: &str = const_format::concatcp!(super::ARTICLES, "|initial|current");
pub const AFTER_VARIABLE: &str = const_format::concatcp!(super::MODALS, "|", super::COPULAS, "|value");
pub const BEFORE_OUTPUT: &str = const_format::concatcp!(super::ARTICLES, "|always");
/// What follows one of these picks out a case of the rule, and narrows nothing.
pub const AFTERTHOUGHTS: &[&str] =
    &[", in particular", ", especially|particularly|notably", ", for example|instance"];
pub const DEFAULTS_TO: &[&str] = &["defaults to"];
pub const NOT_IN_VARIABLE: &str = "of|to|it|not|and|or|no";
pub const NUMBER_WORDS: &str = "zero|one";
pub const ARITHMETIC: &str = "*|+";
/// What may stand before "between A and B", where a value is picked from a range.
pub const BEFORE_RANGE: &str = "a|an|random|uniformly|chosen|duration|value|time|interval|number";
pub const ASSIGNS: &str = "~set|~reset|~increment|~decrement|~double|:=";
pub const BEFORE_VALUE: &str = "to|by";
/// With one of these, the variable need not change.
pub const NO_ASSIGNMENT: &str = "not|may|can";
pub const IF_OR_WHEN: &str = "if|when";
pub const UPON: &str = "on|upon";
pub const AFTER_TIMER: &str = "is|triggered|expires|fires|occurs";
pub const TIMER_NOUNS: &str = "timer|timeout";
/// A phrase that starts with one of these, and ends at a comma, says why and not when.
pub const PREAMBLES: &str = "to|however";
pub const OPENS_RULE: &str = "if|when|whenever|upon|for";
pub const FURTHER_CONDITIONS: &str = "if|unless|when|except|until|or|otherwise|but|only";
pub const COMMA_OR_AND: &str = ",|and";
pub const OR_IF: &str = "or if|when";
pub const BULLETS: &str = "o|*|-";
pub const DEFINING_SIGNS: &str = "=|:";
pub const DEFAULT_OF: &str = "for|of";
pub const ENDS_VALUE: &str = ".|,|;|(";
