//! The two marks that a guard may have. Guards are text in the API and in JSON, so only this file knows their form.

pub const NEGATION: &str = "not (";
const CHECKED: &str = "checked: ";

/// The guard that holds where a condition does not.
pub fn negation(condition: &str) -> String {
    format!("{NEGATION}{condition})")
}

/// What a guard such as "not (it rains)" denies.
pub fn denied(guard: &str) -> Option<&str> {
    guard.strip_prefix(NEGATION)?.strip_suffix(')')
}

/// The guard that an earlier step sets on all the later moves on its event.
pub fn check(condition: &str) -> String {
    format!("{CHECKED}{condition}")
}

/// Whether a guard only says that the event has passed an earlier check.
pub fn is_check(guard: &str) -> bool {
    guard.starts_with(CHECKED)
}

/// What must hold, whether an earlier check asks for it or the move itself.
pub fn condition(guard: &str) -> &str {
    guard.trim_start_matches(CHECKED)
}

/// The guards that a move has of its own.
pub fn without_checks(guards: &[String]) -> Vec<String> {
    guards.iter().filter(|guard| !is_check(guard)).cloned().collect()
}
