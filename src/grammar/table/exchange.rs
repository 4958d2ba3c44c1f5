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

/// Whether arrows run both ways between some columns.
pub fn is_exchange(columns: &str) -> bool {
    columns.split_whitespace().any(points_right) && columns.split_whitespace().any(points_left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_both_ways_are_an_exchange() {
        assert!(is_exchange("Shut ===> KNOCK ===> Ajar\nOpen <=== WELCOME <=== Ajar"));
        assert!(!is_exchange("Shut  PUSH  --> Ajar\nAjar  PUSH  --> <Open>"));
        assert!(!is_exchange("Shut  PUSH  tries <- 0  --> Ajar"));
    }
}
