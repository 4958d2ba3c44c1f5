//! The ways in which a text puts a condition on a move. Each must end as a guard, and none where it is not one.

use super::{answer, warrants};
use crate::Verdict;

const EVENT: &str = "When a PUSH message is received in the Shut state";
const MOVE: &str = "the door moves to the Open state";
const CLAIM: &str = "Shut > receive PUSH > Open";

/// A text in which EVENT and MOVE are spelled out, and each line is a paragraph.
fn text(lines: &str) -> String {
    let lines = lines.replace("EVENT", EVENT).replace("MOVE", MOVE);
    lines.lines().map(|line| format!("   {line}\n\n")).collect()
}

#[track_caller]
fn has_guards(lines: &str, guards: &[&str]) {
    assert_eq!(warrants(&text(lines), CLAIM, &[]).transition.guard, guards, "{lines}");
}

#[track_caller]
fn is_limited_by(lines: &str, words: &str) {
    let guards = warrants(&text(lines), CLAIM, &[]).transition.guard;
    assert!(guards.iter().any(|guard| guard.contains(words)), "{lines}: {guards:?}");
}

#[test]
fn every_clause_of_a_series_is_a_guard() {
    let all = ["it is day", "the key is iron", "the alarm is off"];
    has_guards("EVENT, MOVE if it is day, the key is iron, and the alarm is off.", &all);
    has_guards("EVENT, MOVE if it is day; the key is iron; and the alarm is off.", &all);
    has_guards("EVENT, if it is day, the key is iron, and the alarm is off, MOVE.", &all);
    has_guards("EVENT, MOVE if it is day, but the key is iron.", &all[..2]);
    has_guards(
        "EVENT, MOVE unless it is day, the key is iron, or the alarm is on.",
        &["not (it is day, the key is iron, or the alarm is on)"],
    );
    has_guards("EVENT, MOVE if it is day, and the timer is stopped.", &all[..1]);
    has_guards("EVENT, if it is day, the timer is stopped, a CREAK is sent, and MOVE.", &all[..1]);
}

#[test]
fn a_parenthesis_does_not_end_a_condition() {
    has_guards("EVENT, MOVE if, and only if, it is day.", &["it is day"]);
    has_guards("EVENT, if the key, which is iron, is valid, MOVE.", &["the key, which is iron, is valid"]);
    is_limited_by("EVENT, MOVE if it is day and, in addition, the alarm is off.", "alarm is off");
}

#[test]
fn an_alternative_on_a_line_of_its_own_stays_in_its_condition() {
    let body =
        "      If it is day,\n      or\n      If the key is iron, then:\n\n       o Go to the Open state";
    let guards = warrants(&format!("   {EVENT}:\n\n{body}"), CLAIM, &[]).transition.guard;
    assert_eq!(guards, ["it is day, or If the key is iron"]);
}

#[test]
fn a_move_after_an_early_exit_is_for_the_other_cases() {
    let steps = |first: &str| format!("EVENT:\n1.  {first}\n2.  Go to the Open state.");
    has_guards(&steps("If the key is bent, drop the message."), &["checked: not (the key is bent)"]);
    has_guards(&steps("If the key is bent, skip the remaining steps."), &["checked: not (the key is bent)"]);
    has_guards(&steps("Discard the message if the key is bent."), &["checked: not (the key is bent)"]);
    has_guards(&steps("If the key is bent, stop the timer."), &[]);
    has_guards("EVENT:\n1.  Go to the Open state.\n2.  If the key is bent, return.", &[]);
    has_guards(
        "EVENT:\no  If it is day, stop.\no  If it is wet, stop.\no  If it is hot, stop.\no  Go to the Open state.",
        &["checked: not (it is day; or it is wet; or it is hot)"],
    );
}

#[test]
fn too_many_exits_leave_the_move_unknown() {
    let exits =
        |count: usize| (0..count).map(|n| format!("o  If it is day {n}, stop.\n")).collect::<String>();
    let verdict = |count| answer(&text(&format!("EVENT:\n{}o  MOVE.", exits(count))), CLAIM).verdict;
    assert_eq!((verdict(20), verdict(200)), (Verdict::Warranted, Verdict::Unknown));
}

#[test]
fn a_step_that_must_be_passed_is_a_guard() {
    has_guards(
        "EVENT, the door verifies the key and moves to the Open state.",
        &["checked: the door verifies the key"],
    );
    has_guards(
        "EVENT:\n1.  Check that it is day.\n2.  Go to the Open state.",
        &["checked: Check that it is day"],
    );
    is_limited_by("EVENT, the door rings up to five times and then moves to the Open state.", "five times");
    has_guards("EVENT, the door verifies the key.  If the key is iron, MOVE.", &["the key is iron"]);
    has_guards("EVENT, the door oils the key and moves to the Open state.", &[]);
}

#[test]
fn an_otherwise_denies_the_whole_run_of_cases() {
    let cases =
        ["If it is day, go to the Ajar state.", "If it is wet, go to the Locked state.", "Otherwise, MOVE."];
    let both = ["not (it is day)", "not (it is wet)"];
    has_guards(&format!("EVENT, the door rings.  {}", cases.join("  ")), &both);
    has_guards(&format!("EVENT:\no  {}", cases.join("\no  ")), &both);
    has_guards(
        "EVENT:\no  If it is day, it rings.  If it is wet, it drips.\no  Otherwise, MOVE.",
        &both[..1],
    );
}

#[test]
fn a_condition_on_how_an_act_came_out_stands_under_that_act() {
    let outer = "EVENT, the door rings.  If it is day, the door";
    has_guards(&format!("{outer} checks the bolt.  If it is free, MOVE."), &["it is day", "it is free"]);
    has_guards(
        &format!("{outer} oils the bolt.  If the bolt is oiled, MOVE."),
        &["it is day", "the bolt is oiled"],
    );
    has_guards(&format!("{outer} hums.  If it is also wet, MOVE."), &["it is day", "it is also wet"]);
    has_guards(&format!("{outer} hums.  If it is wet, MOVE."), &["it is wet"]);
    has_guards("EVENT, the door checks the key.\nIf the key is iron, MOVE.", &["the key is iron"]);
    is_limited_by("EVENT, the door may accept it.  In that case, MOVE.", "may accept");
}

#[test]
fn a_neighbouring_sentence_that_turns_the_message_away_or_bars_the_move_is_a_guard() {
    is_limited_by("EVENT, MOVE.  The message MUST be ignored if the key is bent.", "key is bent");
    is_limited_by("EVENT, MOVE.  A PUSH message with a bent key is discarded.", "bent key");
    is_limited_by("EVENT, MOVE.  If this fails, the door sends a CREAK.", "this fails");
    is_limited_by("EVENT, MOVE.\nA door MUST NOT enter the Open state while it is wet.", "it is wet");
    is_limited_by("A door MUST NOT leave the Shut state until it is day.\nEVENT, MOVE.", "it is day");
    has_guards("EVENT, MOVE.  A PULL message with a bent key is discarded.", &[]);
    has_guards("EVENT, MOVE.\nA door MUST NOT enter the Ajar state while it is wet.", &[]);
}

#[test]
fn a_general_rule_that_refuses_some_messages_is_a_check_on_the_moves_on_them() {
    for rule in [
        "A PUSH message with a bent key MUST be discarded.",
        "If the key of a PUSH message is bent, the message is dropped.",
        "A PUSH message is ignored unless its key is straight.",
    ] {
        has_guards(
            &format!("{rule}\nDoors are made of oak.\nEVENT, MOVE."),
            &[&format!("checked: {}", rule.trim_end_matches('.'))],
        );
        has_guards(&format!("{}\nDoors are made of oak.\nEVENT, MOVE.", rule.replace("PUSH", "PULL")), &[]);
    }
    has_guards("A PUSH message with a bent key is discarded in the Ajar state.\nEVENT, MOVE.", &[]);
}

#[test]
fn a_sentence_that_sets_some_parties_apart_is_a_guard() {
    is_limited_by("Sliding doors behave differently.  EVENT, MOVE.", "Sliding doors");
    is_limited_by("A door that has a spring behaves as follows.  EVENT, MOVE.", "spring");
    is_limited_by("The gate, unlike the hatch, acts as follows:\no  EVENT, MOVE.", "unlike");
    is_limited_by("EVENT, MOVE.  (Sliding doors skip this step.)", "Sliding doors");
    has_guards("The two keys are used differently.  EVENT, MOVE.", &[]);
    has_guards("At any time, when a PUSH message is received in the Shut state, MOVE.", &[]);
    let edge = warrants(
        &format!("1.1.  Bells\n\n{}", text("These procedures are not used indoors.\nEVENT, MOVE.")),
        CLAIM,
        &[],
    );
    assert_eq!(edge.transition.guard, ["These procedures are not used indoors"]);
}

#[test]
fn a_rule_that_is_called_past_struck_or_shunned_is_not_warranted() {
    for lines in [
        "The first doors worked differently.  EVENT, MOVE.",
        "The predecessor of this protocol behaves as follows.  EVENT, MOVE.",
        "The following paragraph is struck:\n   EVENT, MOVE.",
        "A door MUST avoid each of the following:\no  EVENT, MOVE.",
        "o  (Withdrawn) EVENT, MOVE.",
        "EVENT, MOVE.  No such rule exists.",
        "EVENT, MOVE.  At least, that is what many assume.",
    ] {
        assert_eq!(answer(&text(lines), CLAIM).verdict, Verdict::Unknown, "{lines}");
    }
    has_guards("A bell rings to avoid the following mishap: a visitor waits.\nEVENT, MOVE.", &[]);
    has_guards(
        "EVENT, if it is day then enter the Open state, otherwise ignore the message.",
        &["it is day"],
    );
}

#[test]
fn a_rule_that_is_indented_under_a_whole_one_does_not_take_its_event() {
    let above = "When a PULL message is received in the Ajar state, the door moves to the Shut state.";
    let body = text(&format!(
        "{above}\n   In the Shut state:\n      On receipt of PUSH:\n         Go to the Open state"
    ));
    assert_eq!(answer(&body, "Shut > receive PULL > Open").verdict, Verdict::Unknown);
    warrants(&body, "Ajar > receive PULL > Shut", &[]);
}

#[test]
fn anything_but_a_message_is_not_that_message() {
    let body = text("When the door receives anything but a PUSH message in the Shut state, MOVE.");
    let edge = warrants(
        &body,
        "Shut > receive anything but a PUSH message > Open",
        &[CLAIM, "Shut > receive anything > Open"],
    );
    assert!(edge.transition.guard.is_empty());
}

#[test]
fn a_lead_in_or_a_title_that_picks_cases_is_a_guard() {
    for lead_in in ["For doors that slide:", "In storm mode:", "Doors that slide behave as follows:"] {
        has_guards(&format!("{lead_in}\no  EVENT, MOVE."), &[lead_in.trim_end_matches(':')]);
    }
    has_guards("For each door:\no  EVENT, MOVE.", &[]);
    is_limited_by("If it is day, the door proceeds as follows.\nEVENT, MOVE.", "it is day");
    for title in ["Storm Mode", "Operation with the Alarm Disabled"] {
        let edge = warrants(&format!("1.1.  {title}\n\n{}", text("EVENT, MOVE.")), CLAIM, &[]);
        assert_eq!(edge.transition.guard, [title]);
    }
}

const TABLE: &str = "   State   Event   Next State
   -----   -----   ----------
   Shut    PUSH    Open
   Open    PULL    Shut
";

#[test]
fn a_row_is_limited_or_taken_back_by_a_sentence_that_points_at_it() {
    let beside = |sentence: &str| format!("{TABLE}\n   {sentence}");
    for sentence in [
        "The PUSH row is relevant only to oak doors.",
        "Row 1 holds only for oak doors.",
        "The first transition is only made by oak doors.",
    ] {
        let guards = warrants(&beside(sentence), "Shut > PUSH > Open", &[]).transition.guard;
        assert_eq!(guards, [sentence.trim_end_matches('.')]);
    }
    let edge =
        warrants(&beside("The entry for PUSH is prohibited."), "Open > PULL > Shut", &["Shut > PUSH > Open"]);
    assert!(edge.transition.guard.is_empty());
    let compared = format!("   For comparison, gates use this table:\n\n{TABLE}");
    assert_eq!(answer(&compared, "Shut > PUSH > Open").verdict, Verdict::Unknown);
}

#[test]
fn a_further_cell_may_limit_its_row() {
    let guards = |head: &str, cell: &str| {
        let rule = "-".repeat(30);
        let body = format!(
            "   State   Event   Next State   {head}\n   -----   -----   ----------   {rule}\n   \
             Shut    PUSH    Open         {cell}\n   Open    PULL    Shut\n\n   Note 2: Made only if it is day."
        );
        warrants(&body, "Shut > PUSH > Open", &[]).transition.guard
    };
    for cell in ["only if it is day", "send CREAK (by day only)", "if it is night, discard"] {
        assert_eq!(guards("Action", cell), [cell]);
    }
    assert!(guards("Action", "if it is day, send CREAK").is_empty());
    assert_eq!(guards("Notes", "see note 2"), ["Made only if it is day"]);
    assert_eq!(guards("Performed by", "oak doors"), ["oak doors"]);
}

#[test]
fn a_sentence_beside_a_table_limits_the_moves_that_it_names() {
    let is_guarded = |body: &str, claim| !warrants(body, claim, &[]).transition.guard.is_empty();
    for note in [
        "PUSH is ignored while it is wet.",
        "The move from Shut to Open is made only if it is day.",
        "The move from the Shut state to the Open state is made only if it is day.",
    ] {
        let body = format!("{TABLE}\n   {note}");
        assert!(
            is_guarded(&body, "Shut > PUSH > Open") && !is_guarded(&body, "Open > PULL > Shut"),
            "{note}"
        );
    }
    for lead_in in [
        "For doors that slide, the transitions are:",
        "If it is day, it MUST act as the table below says.",
        "When it is day, the door follows the table below.",
    ] {
        assert!(is_guarded(&format!("   {lead_in}\n\n{TABLE}"), "Open > PULL > Shut"), "{lead_in}");
    }
}

#[test]
fn a_move_does_not_take_the_event_or_the_source_of_another() {
    let under_shut = |lines: &str| format!("1.1.  Shut State\n\n{}", text(lines));
    for (lines, claim) in [
        ("On a PUSH message, go to the Ajar state.  Then, on a SHOVE message, MOVE.", "Shut > SHOVE > Open"),
        ("A locked door moves to the Ajar state when it receives a KEY message.", "Shut > KEY > Ajar"),
        ("When a PUSH arrives, it rings.  The user may also turn the key.  MOVE.", "Shut > PUSH > Open"),
    ] {
        assert_ne!(answer(&under_shut(lines), claim).verdict, Verdict::Warranted, "{lines}");
    }
    warrants(
        &under_shut("A door moves to the Ajar state when it receives a KEY message."),
        "Shut > KEY > Ajar",
        &[],
    );
    let paired = "   State       Event   Next State
   -----       -----   ----------
   Shut/Ajar   PUSH    Ajar/Open
   Open        PULL    Shut";
    warrants(paired, "Open > PULL > Shut", &["Shut > PUSH > Open"]);
}

#[test]
fn an_event_keeps_all_the_words_of_its_entry() {
    let body = "   These change the states:

      E1.  Receive a KNOCK (other than a soft one) on the front side.

      E2.  Receive a PULL.

   State   Event   Next State
   -----   -----   ----------
   Shut    E1      Open
   Open    E2      Shut";
    assert!(warrants(body, "Shut > E1 > Open", &[]).transition.event.ends_with("on the front side"));
}
