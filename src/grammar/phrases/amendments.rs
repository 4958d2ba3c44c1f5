//! The words of errata reports, and of RFCs that change other RFCs.

pub const REPLACES: &[&str] =
    &["~replace", "is|are updated|changed|amended|modified|revised to? read|as follows?", "should|now ~read"];
pub const OLD_LABELS: &[&str] = &["old|original|existing|current text|paragraph?"];
pub const NEW_LABELS: &[&str] =
    &["new|updated|revised|replacement|corrected text|paragraph?", "with|by|to", "is? replaced with|by"];

pub const BEFORE_TEXT_LABEL: &str = "-|--|[|<";
pub const PARAGRAPHS: &str = "paragraph|paragraphs";
pub const BEGINNING_WITH: &str = "starting|beginning";
pub const LAST: &str = "last|final";
pub const TO_THE_END: &str = "through|to the end";
pub const RANGE_JOINTS: &str = "and|through|to";
pub const PARTS_OF_PARAGRAPHS: &str = "sentence|bullet|item";
pub const PARTS_OF_SECTIONS: &str = "in|sentence|text|bullet|item|table|part";
pub const SECTION: &str = "section|appendix";
pub const SECTIONS: &str = "section|sections|appendix";
pub const AMENDS: &str = "~replace|~update|~change|~add|~remove|~delete";
/// A first line with one of these says where the quote is, and is no part of it.
pub const INTRODUCES_QUOTE: &str = "page|pg|section|says|state";
pub const PAGES: &str = "page|pages|pg|p|pp";
pub const BEFORE_NUMBER: &str = ".|#";
/// A number after one of these is no section's.
pub const OTHER_NUMBERED_THINGS: &str = "figure|fig|table|para|paragraph|step|item|line|note|rule|bullet";
pub const EVERYWHERE: &str = "global|throughout|everywhere";
pub const ELISIONS: &[&str] = &[
    "[...]", "[..]", "[....]", "(...)", "<...>", "[snip]", "<snip>", "(snip)", "[ ... ]", ". . .", "....",
    "...",
];
/// The letters of a field that only says that there is nothing to quote.
pub const VOID: &[&str] = &[
    "",
    "na",
    "none",
    "nothing",
    "nonexistent",
    "missing",
    "empty",
    "notext",
    "seenotes",
    "seebelow",
    "notapplicable",
    "notpresent",
    "blank",
];
pub const DELETES: &str = "~remove|~delete|~strike|struck|~omit|~drop|removal|deletion";
/// The other words of a corrected text that only says "delete this".
pub const AROUND_DELETION: &str = "the|this|these|that|above|whole|entire|text|~sentence|~paragraph|~line|~item|~bullet|~row|~word|is|are|be|should|must|to|it|see|~note|below|entirely|completely|please|just";
pub const ORDERS_DELETION: &[&str] =
    &["should|must|to be removed|deleted", "remove|delete the|this|these|it"];
pub const FIGURES: &str = "figure|fig";
pub const AROUND_POINTER: &str = "the|see|in|of|~content|whole|entire|all";
