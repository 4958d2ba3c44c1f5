//! Tells a whole document from what else a server may answer: a login page, an error text, or a part.

use super::identity::number_in_header;
use super::specification;
use crate::Error;
use regex::Regex;
use std::sync::LazyLock;

/// Up to about here, the series has texts that end in any way, and notes that only point to a PostScript file.
const LAST_IRREGULAR: u32 = 1400;
/// A longer reply is no error text.
const NOTICE_BYTES: usize = 2000;
/// How many pages at the end of a text may hold the addresses of its authors, where they have no heading.
const LAST_PAGES: usize = 5;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static FOOTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)\[page +\w+\]"));
/// The usual heading over the authors, which shows that a text gets to its end.
static ADDRESSES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^([\d.]+ +)?(Author|Editor)\S* Address(es)? *\r?$"));
/// Any heading that older texts have in its place. It matches some other lines too, so only its absence is proof.
static CONTACTS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?im-u)^ *([\dA-Z][.\d]* +|\d[.\d]* +|appendix \w+[.:]? +(- +)?)?",
        r"((author|editor|chair|contributor)[!-~]* +(and +[!-~]+ +)?(address|contact|information)|address(es)? of",
        r"|(author|editor|contact)s?:? *$)[a-z' ():]*\r?$"
    ))
});
static MAILBOX: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)\w@[\w-]+\.\w"));
static FRONT_MATTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?im)^ *(network working|request for comments|internet.draft|abstract\s*$|status of this memo|1\.? +[a-z])",
    )
});
static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)error|not found|denied|forbidden|unavailable|log ?in|sign in|try again|</html>")
});

/// Whether a text has an e-mail address on its last pages, as an RFC does whose authors have no heading.
fn ends_with_mailbox(text: &str) -> bool {
    let last_pages = FOOTER.find_iter(text).collect::<Vec<_>>().into_iter().nth_back(LAST_PAGES);
    MAILBOX.is_match(&text[last_pages.map_or(0, |footer| footer.end())..])
}

/// How many pages a text has, by their footers or their form feeds, if it has some but fewer than its record counts.
pub fn short_of(text: &str, recorded: usize) -> Option<usize> {
    let footers = FOOTER.find_iter(text).count();
    Some(footers.max(text.matches('\x0c').count())).filter(|&pages| footers > 0 && pages < recorded)
}

fn is_regular(number: Option<u32>) -> bool {
    number.is_none_or(|number| number > LAST_IRREGULAR)
}

fn is_cut_off(text: &str, number: Option<u32>) -> bool {
    let is_regular = is_regular(number);
    let last = text.trim_end_matches(|c: char| c.is_whitespace() || c.is_control()).lines().next_back();
    let ends_line = text.trim_end_matches([' ', '\0', '\x1a', '\x02']).ends_with(['\n', '\x0c']);
    if last.is_some_and(|line| FOOTER.is_match(line)) {
        is_regular && !CONTACTS.is_match(text) && !(number.is_some() && ends_with_mailbox(text))
    } else if FOOTER.is_match(text) && text.contains('\x0c') {
        is_regular || !ends_line
    } else {
        // A text without pages ends with the addresses of its authors.
        is_regular && !(ends_line && (ADDRESSES.is_match(text) || number_in_header(text).is_none()))
    }
}

/// Says what is wrong with the text of an RFC with some number, or of a draft. The count of pages in its record is
/// asked for only where the text leaves doubt.
pub fn check(
    bytes: &[u8],
    number: Option<u32>,
    recorded_pages: &dyn Fn() -> Option<usize>,
) -> Result<(), String> {
    let text = specification::decode("", bytes.to_vec())
        .map_err(|error| match error {
            Error::Input { problem, .. } => problem,
            other => other.to_string(),
        })?
        .text;
    let is_notice = text.len() < NOTICE_BYTES && COMPLAINT.is_match(&text) && !FOOTER.is_match(&text);
    // The number in the header is not compared, as a published RFC may misprint its own.
    if !FRONT_MATTER.is_match(&text) && (is_regular(number) || is_notice) {
        Err("it reads like an error or a login page".into())
    } else if is_cut_off(&text, number) {
        Err("it is cut off".into())
    } else if is_regular(number)
        // Some records count too many pages, so a text that gets to its end is believed.
        && !ADDRESSES.is_match(&text)
        && let Some(recorded) = recorded_pages()
        && let Some(pages) = short_of(&text, recorded)
    {
        Err(format!("it is cut off after {pages} of its {recorded} pages"))
    } else {
        Ok(())
    }
}
