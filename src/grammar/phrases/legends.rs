//! The words of notes, catalogs and legends.

pub const NOTE_SIGNS: &str = "*|#|\u{2020}|\u{2021}";
pub const BRACKETED_PLUS: &str = "( + )";
pub const NOTE_BRACKETS: &str = "(|[";
pub const BEFORE_NOTE_KEY: &str = "see? note?";
pub const BEFORE_NOTE: &str = "note|remark|footnote? (|[?";
pub const AFTER_NOTE_KEY: &str = ")|]|:|.|-|=|note";
pub const BARE_NOTE: &str = ",|;? see? note";

/// Each word that tells what a list defines.
pub const CATALOG_TOPICS: &[(&str, crate::grammar::catalog::Topic)] = {
    use crate::grammar::catalog::Topic;
    &[
        ("event", Topic::Events),
        ("input", Topic::Events),
        ("transition", Topic::Events),
        ("state", Topic::States),
        ("action", Topic::Actions),
    ]
};
/// In the introduction of a list, these hold the word "state" without being about states.
pub const NOT_ABOUT_STATES: &[&str] = &["state machine", "state transition", "state diagram"];
pub const DECLARES_EVENT: &[&str] = &["Event #", "Event ", "EVENT "];
pub const ENDS_ENTRY_NAME: &str = ":|--|;";
pub const BEFORE_DESCRIPTION: &[&str] = &["definition|description|meaning :"];
/// With one of these, an entry is only the start of a list.
pub const LEADS_TO_LIST: &str = "following|either";
/// A table with one of these among its heads may define keys.
pub const DEFINING_HEADS: &str =
    "description|meaning|definition|name|abbreviation|abbr|abbrev|code|symbol|key|number|no|#|id";
/// These may stand before the first entry of a legend, on its line.
pub const LEGEND_LEADS: &[&str] = &["Key:", "Legend:", "where ", "Where ", "Events:", "States:", "Actions:"];
/// After the name of a state, these start its description.
pub const STARTS_GLOSS: &str = "-|(";
pub const DECLARES_STATE: &[&str] = &["State ", "STATE "];
