//! The ways in which tables are laid out.

use super::warrants;

#[test]
fn the_heads_of_a_ruled_table_may_stand_above_its_frame() {
    let text = "       State     Event     Next State
   +---------+---------+-------------+
   |  Shut   |  PUSH   |  Ajar       |
   |  Ajar   |  PULL   |  Open       |
   +---------+---------+-------------+";
    warrants(text, "Shut > PUSH > Ajar", &["Ajar > PUSH > Shut", "Shut > PULL > Open"]);
}

#[test]
fn a_lead_in_gives_a_table_its_state() {
    let text = "   The following table gives what a door does in the Ajar state.

   Event     Action     Next State
   -----     ------     ----------
   PUSH      creak      Open
   PULL      click      Shut";
    warrants(text, "Ajar > PUSH > Open", &["Shut > PUSH > Open", "Ajar > PULL > Open"]);
}

#[test]
fn the_one_column_between_two_of_states_holds_the_events() {
    let text = "   Old State     Visitor     New State
   ---------     -------     ---------
   Shut          PUSH        Ajar
   Ajar          PULL        Open";
    warrants(text, "Ajar > PULL > Open", &["Open > PULL > Ajar", "Ajar > PUSH > Open"]);
}

#[test]
fn a_cell_may_refer_to_an_entry_that_says_where_to_go() {
    let text = "   +-------+--------+--------+--------+
   | Event | Shut   | Ajar   | Open   |
   +-------+--------+--------+--------+
   | PUSH  | 1      | 2      | -      |
   +-------+--------+--------+--------+
   | PULL  | -      | 3      | 1      |
   +-------+--------+--------+--------+

   Actions:

   1. Send a CREAK and go to Ajar.
   2. Go to Open.
   3. Send a CLICK and go to Shut.";
    warrants(text, "Ajar > PUSH > Open", &["Shut > PUSH > Open", "Ajar > PULL > Open"]);
}

#[test]
fn the_heads_say_which_way_a_table_of_states_by_states_is_read() {
    let table = |above: &str, corner: &str| {
        format!(
            "                        {above}
   +------+--------+--------+--------+
   | {corner} | Shut   | Ajar   | Open   |
   +------+--------+--------+--------+
   | Shut |        | PUSH   |        |
   +------+--------+--------+--------+
   | Ajar |        |        | PULL   |
   +------+--------+--------+--------+
   | Open | SLAM   |        |        |
   +------+--------+--------+--------+"
        )
    };
    warrants(&table("To", "From"), "Shut > PUSH > Ajar", &["Ajar > PUSH > Shut"]);
    warrants(&table("From", "To  "), "Ajar > PUSH > Shut", &["Shut > PUSH > Ajar"]);
}

#[test]
fn a_title_gives_the_event_and_an_action_never_stands_in_for_it() {
    let text = "1.1.  Event: PUSH

   Current State     Next State     Action
   -------------     ----------     ------
   Shut              Ajar           CREAK
   Ajar              Open           BANG";
    warrants(text, "Shut > PUSH > Ajar", &["Shut > CREAK > Ajar", "Shut > PUSH > Open"]);
}

#[test]
fn a_cell_may_hold_both_ends_and_a_ditto_repeats() {
    let arcs = "   +--------------+-------+
   | Transition   | Cause |
   +--------------+-------+
   | Shut -> Ajar | PUSH  |
   | Ajar -> Open | PULL  |
   +--------------+-------+";
    warrants(arcs, "Ajar > PULL > Open", &["Open > PULL > Ajar", "Shut > PULL > Open"]);
    let dittos = "   State     Event     Next State
   -----     -----     ----------
   Shut      PUSH      Ajar
    \"        KEY       Locked";
    warrants(dittos, "Shut > KEY > Locked", &["Ajar > KEY > Locked"]);
}

#[test]
fn a_legend_may_be_a_table_and_a_claim_may_give_the_key_beside_its_words() {
    let text = "   +-------+-----------------+
   | Event | Description     |
   +-------+-----------------+
   | E1    | The handle is   |
   |       | turned          |
   | E2    | A key is lost   |
   +-------+-----------------+

   State     Event     Next State
   -----     -----     ----------
   Shut      E1        Ajar
   Ajar      E2        Open";
    let misses = ["Shut > key lost > Ajar", "Shut > E2 (handle turned) > Ajar", "Shut > E1: key lost > Ajar"];
    warrants(text, "Shut > handle turned > Ajar", &misses);
    warrants(text, "Shut > handle turned (E1) > Ajar", &[]);
}

#[test]
fn remarks_tell_apart_two_rows_with_one_state_and_event() {
    let text = "   State     Event     Next State     Comment
   -----     -----     ----------     -------
   Shut      PUSH      Ajar           gentle
   Shut      PUSH      Open           hard";
    let edge = warrants(text, "Shut > PUSH > Open", &["Shut > PUSH > Locked"]);
    assert_eq!(edge.transition.guard, ["hard"]);
}
