//! What the labels of a figure say, and whose they are.

use super::{captioned, doubts, two_labels, warrants};

#[test]
fn slashes_list_events_unless_the_figure_puts_actions_after_them() {
    let chain = ["PUSH/", "KICK/", "GUST"];
    warrants(&two_labels(&chain, &["PULL"]), "Shut > GUST > Ajar", &["Ajar > GUST > Open"]);
    doubts(&two_labels(&["PUSH/", "CREAK"], &["PULL/send BANG"]), "Shut > CREAK > Ajar");
}

#[test]
fn a_slash_between_two_words_of_a_phrase_cuts_nothing() {
    let text = two_labels(&["LIFT/DROP.req"], &["PULL.req"]);
    warrants(&text, "Shut > LIFT/DROP.req > Ajar", &["Ajar > LIFT/DROP.req > Open"]);
}

#[test]
fn identifiers_in_a_tall_stack_are_events_but_the_lower_of_two_may_be_an_action() {
    let tall = two_labels(&["EV_PUSH", "EV_KICK", "EV_GUST"], &["EV_PULL"]);
    warrants(&tall, "Shut > EV_KICK > Ajar", &["Ajar > EV_KICK > Open"]);
    warrants(
        &two_labels(&["KEY_TURN", "BELL_RING"], &["PULL"]),
        "Shut > KEY_TURN > Ajar",
        &["Shut > BELL_RING > Ajar"],
    );
}

#[test]
fn a_code_under_the_event_is_its_action_if_the_figure_has_that_habit() {
    let coded = two_labels(&["decision", "DOOR_OPEN_RQ"], &["wind_ind", "DOOR_BANG_RS"]);
    assert_eq!(
        warrants(&coded, "Ajar > wind_ind > Open", &["Ajar > DOOR_BANG_RS > Open"]).transition.outputs.len(),
        1
    );
    warrants(&two_labels(&["PUSH", "CREAK"], &["PULL", "-"]), "Shut > PUSH > Ajar", &["Shut > CREAK > Ajar"]);
    doubts(&two_labels(&["PUSH", "CREAK"], &["PULL"]), "Shut > CREAK > Ajar");
}

#[test]
fn a_list_of_bullets_holds_events_unless_it_stands_under_one() {
    let text = two_labels(&["* PUSH", "* KICK"], &["PULL", "- CREAK"]);
    warrants(&text, "Shut > KICK > Ajar", &["Ajar > CREAK > Open"]);
}

#[test]
fn brackets_part_events_only_where_most_labels_have_them() {
    let text = two_labels(&["(Owner Pushes)", "(Wind Blows)"], &["(Owner Pulls)"]);
    warrants(&text, "Shut > Wind Blows > Ajar", &["Ajar > Wind Blows > Open"]);
    doubts(&two_labels(&["(Owner Pushes)", "(Wind Blows)"], &["PULL"]), "Shut > Wind Blows > Ajar");
}

#[test]
fn a_bar_between_words_is_an_or() {
    warrants(&two_labels(&["PUSH|KICK"], &["PULL"]), "Shut > KICK > Ajar", &["Ajar > KICK > Open"]);
}

#[test]
fn fields_and_semicolons_set_off_conditions_and_actions() {
    let text =
        two_labels(&["In: PUSH", "Cond: unlocked", "Out: CREAK"], &["PULL,", "NO CHAIN;", "Start Timer"]);
    assert_eq!(
        warrants(&text, "Shut > PUSH > Ajar", &["Shut > CREAK > Ajar"]).transition.guard,
        ["unlocked"]
    );
    assert_eq!(
        warrants(&text, "Ajar > PULL > Open", &["Ajar > Start Timer > Open"]).transition.guard,
        ["NO CHAIN"]
    );
}

#[test]
fn a_label_on_each_side_of_a_line_is_an_event_unless_it_is_one_plain_word() {
    let figure = |left: &str, right: &str| {
        captioned(&format!(
            "            +------+  PULL  +------+
            | Shut |------->| Open |
            +------+        +------+
               |
{left:>14} | {right}
               v
            +------+
            | Ajar |
            +------+"
        ))
    };
    warrants(&figure("KeyTurned", "WindGust"), "Shut > WindGust > Ajar", &["Shut > WindGust > Open"]);
    doubts(&figure("Latch", "Lifted"), "Shut > Lifted > Ajar");
}

#[test]
fn a_label_between_two_lines_goes_to_the_one_that_would_have_none() {
    let figure = |above: &str| {
        captioned(&format!(
            "      +------+  {above}   +------+
      |      |-------->|      |
      | Shut |  SLAM   | Ajar |
      |      |<--------|      |
      +------+         +------+"
        ))
    };
    warrants(&figure("PUSH"), "Ajar > SLAM > Shut", &["Shut > SLAM > Ajar"]);
    doubts(&figure("    "), "Ajar > SLAM > Shut");
}

#[test]
fn words_left_over_beside_a_label_leave_it_open() {
    warrants(
        &two_labels(&["heavy PUSH"], &["PULL"]),
        "Shut > heavy PUSH > Ajar",
        &["Ajar > heavy PUSH > Open"],
    );
    doubts(&two_labels(&["heavy PUSH  fails"], &["PULL"]), "Shut > heavy PUSH > Ajar");
}

#[test]
fn numbers_need_no_legend_where_they_are_codes() {
    let figure = two_labels(&["KNOCK"], &["2,3"]);
    warrants(
        &format!("   Each reply code is one digit.\n\n{figure}"),
        "Ajar > event 3 > Open",
        &["Shut > event 3 > Ajar"],
    );
    doubts(&figure, "Ajar > event 3 > Open");
}

#[test]
fn a_plus_on_a_name_is_a_mark_only_if_it_has_a_note() {
    for name in ["key_cf", "KEY", "Key"] {
        let figure = two_labels(&[&format!("{name}(+)")], &["PULL"]);
        let claim = format!("Shut > {name}(+) > Ajar");
        assert!(
            warrants(&figure, &claim, &[&format!("Shut > {name}(-) > Ajar")]).transition.guard.is_empty()
        );
        let noted = format!("{figure}\n\n   (+) Only if the bolt is drawn.");
        assert_eq!(warrants(&noted, &claim, &[]).transition.guard, ["Only if the bolt is drawn"]);
        let drawn = format!("{figure}\n\n   +---> stands for a move");
        assert!(warrants(&drawn, &claim, &[]).transition.guard.is_empty());
    }
    doubts(&two_labels(&["key_cf (+)"], &["PULL"]), "Shut > key_cf > Ajar");
}
