//! Boxes, the names in them, and whether they are states.

use super::{captioned, doubts, reads_both_arrows, warrants};

#[test]
fn a_box_may_have_a_number_in_its_lid_a_slipped_side_or_double_sides() {
    reads_both_arrows(
        "      +--1---+    PUSH    +------+    PULL     +========+
      | Shut |----------->| Ajar ------------->|| Open ||
      +------+            |      |             +========+
                          +------+",
    );
}

#[test]
fn a_number_before_a_name_and_words_under_it_are_no_part_of_it() {
    reads_both_arrows(
        "      +---------+  PUSH  +----------+  PULL  +-------------+
      | 1. Shut |------->| S2: Ajar |------->|    OPEN     |
      +---------+        +----------+        | wind enters |
                                             +-------------+",
    );
}

#[test]
fn a_name_is_not_cut_to_that_of_another_box() {
    let text = captioned(
        "      +------+  PUSH  +-------+
      | Shut |------->| Shut  |
      +------+        | Loose |
                      +-------+",
    );
    warrants(&text, "Shut > PUSH > Shut Loose", &["Shut > PUSH > Shut"]);
}

#[test]
fn a_box_may_list_the_states_that_an_arrow_leaves() {
    let text = captioned(
        "      +---------+  KEY   +--------+
      | Shut or |------->| Locked |
      |  Ajar   |        +--------+
      +---------+",
    );
    warrants(&text, "Ajar > KEY > Locked", &["Open > KEY > Locked"]);
}

#[test]
fn no_line_runs_along_a_frame_around_other_boxes() {
    let text = captioned(
        "      +------+  PUSH  +-----------+  PULL  +------+
      | Shut |------->|   Ajar    |------->| Open |
      +------+        | +-------+ |        +------+
                      | | hinge | |
                      | +-------+ |
                      +-----------+",
    );
    warrants(&text, "Shut > PUSH > Ajar", &["Shut > PUSH > Open", "Shut > PULL > Open"]);
}

#[test]
fn the_parts_of_a_system_beside_a_machine_are_no_states() {
    let text = captioned(
        "      +------+  PUSH  +------+  PULL  +------+
      | Shut |------->| Ajar |------->| Open |
      +------+        +------+        +------+

      +------------+  CODE  +---------------+
      | Key Buffer |------->| Lock Register |
      +------------+        +---------------+",
    );
    warrants(&text, "Shut > PUSH > Ajar", &["Key Buffer > CODE > Lock Register"]);
}

#[test]
fn names_that_tell_how_something_is_need_no_caption() {
    let figure = |[a, b, c]: [&str; 3]| {
        format!(
            "2.  Lamps\n\n   A lamp keeps its state.

      +---------+  FEED  +---------+  HEAT  +---------+
      | {a:7} |------->| {b:7} |------->| {c:7} |
      +---------+        +---------+        +---------+
           ^                 CUT                 |
           +-------------------------------------+"
        )
    };
    warrants(&figure(["Idle", "Warming", "Active"]), "Idle > FEED > Warming", &["Idle > FEED > Active"]);
    doubts(&figure(["Plug", "Wire", "Bulb"]), "Plug > FEED > Wire");
}

#[test]
fn a_dot_or_a_remark_marks_the_initial_state() {
    let initial = |entry: &str, remark: &str| {
        let text = captioned(&format!(
            "            +--------+  PUSH  +-----------+
      {entry}|  Shut  |------->|   Ajar    |<---- KICK
            |        |<-------| {remark} |
            +--------+  SLAM  +-----------+"
        ));
        crate::check::tests::open(&text).extract().unwrap().machines[0].initial.clone()
    };
    assert_eq!(initial("(*)-->", "         ").as_deref(), Some("Shut"));
    assert_eq!(initial("GUST->", "(initial)").as_deref(), Some("Ajar"));
    assert_eq!(initial("GUST->", "         "), None);
}

#[test]
fn a_figure_of_a_few_states_does_not_tell_where_the_machine_starts() {
    let figure = captioned(
        "      +--------+  PUSH  +--------+
      |  Shut  |------->|  Ajar  |
      +--------+        +--------+",
    );
    let initial = |rules: &str| {
        let extraction = crate::check::tests::open(&format!("{figure}\n\n{rules}")).extract().unwrap();
        assert_eq!(extraction.machines.len(), 1);
        extraction.machines[0].initial.clone()
    };
    assert_eq!(initial("").as_deref(), Some("Shut"));
    let rules = "   In the Ajar state, upon a PULL, the door moves to the Open state.\n\n   \
        In the Shut state, upon a KEY, the door moves to the Locked state.\n\n   \
        In the Open state, upon a KICK, the door moves to the Broken state.";
    assert_eq!(initial(rules), None);
}

#[test]
fn a_name_goes_on_after_a_slash_at_the_end_of_its_line() {
    let text = captioned(
        "      +--------+   PUSH    +------+   PULL    +------+
      | Shut / |---------->| Ajar |---------->| Shut |
      | Barred |           +------+           +------+
      +--------+",
    );
    warrants(&text, "Shut/Barred > PUSH > Ajar", &["Shut > PUSH > Ajar"]);
}
