//! The few words by which layout is recognised. The English that gives meaning is in `grammar/phrases/`.

/// A full stop after one of these ends no sentence.
pub const ABBREVIATIONS: &[&str] = &["e.g", "i.e", "cf", "vs", "resp", "incl"];
/// These are abbreviations only before a number or a letter that they refer to.
pub const REFERRING_ABBREVIATIONS: &[&str] = &["fig", "sec", "req"];
/// A line that starts with one of these starts a statement of pseudocode.
pub const CODE_WORDS: &[&str] =
    &["if", "else", "elseif", "elif", "otherwise", "endif", "case", "while", "switch", "goto"];
/// A line that ends in one of these goes on.
pub const UNFINISHED_ENDINGS: &[&str] = &[" and", " or", "&&", "||", " the", " to", " a", " of"];
/// After a comma, a line that starts with one of these goes on.
pub const JOINTS: &[&str] = &["and", "or"];
pub const APPENDICES: &[&str] = &["Appendix ", "APPENDIX ", "Annex "];
/// The starts of the headings that have no number.
pub const BACK_MATTER: &[&str] = &[
    "abstract",
    "acknowledg",
    "author",
    "contributors",
    "full copyright",
    "glossary",
    "index",
    "references",
    "table of contents",
];
pub const RUNNING_HEADS: &[&str] = &["RFC ", "Internet-Draft", "Internet Draft", "INTERNET-DRAFT"];
pub const CAPTIONS: &[&str] = &["Figure", "Fig.", "Table ", "FIGURE", "TABLE "];
/// A line that ends in one of these is the title of a drawing, and parts it from the one before.
pub const TITLE_ENDS: &[&str] = &[" Diagram", " DIAGRAM", " Machine", " MACHINE"];
pub const NOTES: &[&str] = &["Note", "NOTE"];
pub const LEGENDS: &[&str] = &["Legend", "LEGEND", "Key:", "Note", "NOTE", "Where", "where"];
/// A line across a table with one of these may head the rows under it.
pub const GROUP_HEADS: &[&str] = &["state", "states"];
