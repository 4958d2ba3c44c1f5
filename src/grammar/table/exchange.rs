//! Columns that show one exchange of messages between two parties. They are laid out as a table, and state no rule.

/// What the shaft of an arrow is drawn with.
const SHAFT: [char; 2] = ['-', '='];
/// A shorter shaft is that of a sign, such as an assignment's.
const SHAFT_LENGTH: usize = 2;

fn is_shaft(text: &str) -> bool {
    text.len() >= SHAFT_LENGTH && text.trim_matches(SHAFT).is_empty()
}

fn points_right(word: &str) -> bool {
    word.strip_suffix('>').is_some_and(is_shaft)
}

fn points_left(word: &str) -> bool {
    word.strip_prefix('<').is_some_and(is_shaft)
}

/// Whether a word is a message that is written as a run of bracketed fields.
fn is_run_of_fields(word: &str) -> bool {
    word.starts_with('<') && word.contains("><")
}

/// Whether arrows run both ways between some columns, or carry messages with their fields.
pub fn is_exchange(columns: &str) -> bool {
    let has = |test: fn(&str) -> bool| columns.split_whitespace().any(test);
    let (right, left) = (has(points_right), has(points_left));
    right && left || (right || left) && has(is_run_of_fields)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_both_ways_or_with_fields_are_an_exchange() {
        assert!(is_exchange("Shut ===> KNOCK ===> Ajar\nOpen <=== WELCOME <=== Ajar"));
        assert!(is_exchange("Shut <--- <KEY=1><TURN> Ajar"));
        assert!(!is_exchange("Shut  PUSH  --> Ajar\nAjar  PUSH  --> <Open>"));
        assert!(!is_exchange("Shut  PUSH  tries <- 0  --> Ajar"));
    }
}
