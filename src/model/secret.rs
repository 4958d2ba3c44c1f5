//! Hides a key that a server echoes, however it escapes it.

/// A shorter key is a placeholder, such as "none", and would match ordinary words.
const SHORTEST_KEY: usize = 8;

/// The text after a character, which may stand behind backslashes or as a `\u` escape, at any depth of JSON.
fn after_character(text: &str, wanted: char) -> Option<&str> {
    let mut rest = text;
    while let Some(shorter) = rest.strip_prefix("\\u005c").or_else(|| rest.strip_prefix('\\')) {
        if wanted == '\\' && !shorter.starts_with('\\') {
            return Some(shorter);
        }
        rest = shorter;
    }
    let code = rest.strip_prefix('u').and_then(|digits| u32::from_str_radix(digits.get(..4)?, 16).ok());
    if rest.len() < text.len() && code == Some(wanted.into()) {
        return Some(&rest[5..]);
    }
    rest.strip_prefix(wanted)
}

pub fn hidden(text: &str, key: Option<&str>) -> String {
    let Some(key) = key.filter(|key| key.len() >= SHORTEST_KEY) else { return text.into() };
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        if let Some(after) = key.chars().try_fold(rest, after_character) {
            out += "[key]";
            rest = after;
        } else {
            // A run of backslashes that leads to no key leads to none from its middle either.
            let run = rest.len() - rest.trim_start_matches('\\').len();
            let (kept, after) = rest.split_at(run.max(first.len_utf8()));
            out += kept;
            rest = after;
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::hidden;

    #[test]
    fn a_key_is_hidden_under_every_escape_and_other_text_is_kept() {
        for echoed in
            ["sk-ab/cd+ef", r"sk-ab\/cd\u002Bef", r"\u0073k-ab\\\/cd\\u002bef", r"sk-ab\u005c/cd+ef"]
        {
            assert_eq!(hidden(&format!("bad {echoed}!"), Some("sk-ab/cd+ef")), "bad [key]!", "{echoed}");
        }
        assert_eq!(hidden(r"sk-ab/cd \\ \u00e9 é", Some("sk-ab/cd+ef")), r"sk-ab/cd \\ \u00e9 é");
    }
}
