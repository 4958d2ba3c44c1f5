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
