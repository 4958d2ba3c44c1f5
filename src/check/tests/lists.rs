//! Lists, entries and pseudocode, and the states that only their layout witnesses.

use super::warrants;

#[test]
fn a_list_of_states_witnesses_them_and_gives_each_its_moves() {
    let text = "2.  Latch State Machine

   A latch is in one of the following states:

   RAISED:  It holds nothing.  This state is left for DROPPED when a PUSH arrives.

   DROPPED - It holds the door.  Entered from JAMMED upon receipt of a SHAKE.

   JAMMED:  It is stuck.";
    warrants(text, "RAISED > PUSH > DROPPED", &["DROPPED > PUSH > RAISED"]);
    warrants(text, "JAMMED > SHAKE > DROPPED", &["DROPPED > SHAKE > JAMMED"]);
}

#[test]
fn an_entry_may_give_its_event_in_brackets_or_after_its_arrow() {
    let text = "2.  Latch State Machine

   RAISED to DROPPED (PUSH received):  The latch sends a CLICK.

   DROPPED -> JAMMED, on receipt of a KICK.

   JAMMED -> RAISED
      Triggered by the arrival of a SHAKE.";
    warrants(text, "RAISED > PUSH > DROPPED", &["RAISED > send CLICK > DROPPED"]);
    warrants(text, "DROPPED > KICK > JAMMED", &["RAISED > KICK > JAMMED"]);
    warrants(text, "JAMMED > SHAKE > RAISED", &["JAMMED > KICK > RAISED"]);
}

#[test]
fn each_item_is_an_event_where_any_one_will_do() {
    let text = |how_many: &str| {
        format!(
            "   In the Shut state, on a PUSH, the door moves to Ajar.

   A door in the Open state moves to the Shut state when {how_many} of the
   following occur:

   a)  a SLAM is received;

   b)  the draught timer expires."
        )
    };
    warrants(&text("any"), "Open > draught timer expires > Shut", &["Open > PUSH > Shut"]);
    warrants(&text("all"), "Shut > PUSH > Ajar", &["Open > draught timer expires > Shut"]);
}

#[test]
fn a_command_that_is_valid_in_a_state_lends_it_to_its_answers() {
    let text = "   KNOCK

     This command is valid only in the Shut state.  Its answers are:

     WELCOME
       The door enters the Open state.

   WAVE

     GOODBYE
       The door enters the Locked state.";
    warrants(text, "Shut > WELCOME > Open", &["Shut > GOODBYE > Locked"]);
}

#[test]
fn code_compares_and_assigns_the_state() {
    let text = "   switch (state) {
   case ST_DOWN:
       if (event == EV_LIFT)
           state = ST_UP;
       break;
   }

   if (state == ST_UP && event == EV_DROP) {
       set_state(ST_DOWN);
   }";
    warrants(text, "ST_DOWN > EV_LIFT > ST_UP", &["ST_UP > EV_LIFT > ST_DOWN"]);
    warrants(text, "ST_UP > EV_DROP > ST_DOWN", &["ST_DOWN > EV_DROP > ST_UP"]);
}

#[test]
fn an_arrow_after_an_action_is_a_move() {
    let text = "   State: Shut
      On PUSH:   send CREAK -> Ajar
   State: Ajar
      On PULL:   -> Open";
    warrants(text, "Shut > PUSH > Ajar", &["Shut > PULL > Open"]);
}

#[test]
fn code_heeds_an_early_return_and_whose_state_it_sets() {
    let code =
        |statements: &str| format!("   if (state == Shut && event == PUSH) {{\n       {statements}\n   }}");
    let edge = warrants(&code("if (jammed) return;\n       state = Ajar;"), "Shut > PUSH > Ajar", &[]);
    assert_eq!(edge.transition.guard, ["if (jammed) return;"]);
    for other in ["peer->state = Open;", "saved_state = Open;"] {
        warrants(
            &code(&format!("{other}\n       state = Ajar;")),
            "Shut > PUSH > Ajar",
            &["Shut > PUSH > Open"],
        );
    }
}

#[test]
fn under_a_lead_in_that_lists_events_each_label_is_one() {
    let text = "   When in Ajar state and holding a card, the following events may occur:

      End of Card
            The door transitions to the Shut state.

      Receive PUSH
            The door transitions to the Open state.";
    let edge = warrants(text, "Ajar > End of Card > Shut", &["Ajar > End of Card > Open"]);
    assert_eq!(edge.transition.guard, ["holding a card"]);
}

#[test]
fn a_condition_beside_a_heading_s_event_holds_for_the_whole_step() {
    let text = |condition: &str| {
        format!(
            "   Shut state:

      First, check the KEY bit:

         If {condition} and the hinge is sound, then the count is noted.

         If the bolt slides, move to the Open state."
        )
    };
    let guard = |condition| warrants(&text(condition), "Shut > KEY > Open", &[]).transition.guard;
    assert_eq!(guard("the KEY bit is on"), ["the hinge is sound", "the bolt slides"]);
    assert_eq!(guard("the lamp is on"), ["the bolt slides"]);
}

#[test]
fn a_lead_in_may_limit_its_whole_list() {
    let text = "   When in the Shut state, these events make moves, but only if the
   (A,B) lamp is lit:

      Receive KEY
         The door moves to the Open state.";
    let guard = warrants(text, "Shut > KEY > Open", &[]).transition.guard;
    assert!(guard.concat().contains("only if the (A,B) lamp is lit"), "{guard:?}");
}

#[test]
fn a_list_of_states_does_not_stand_under_the_rule_before_its_lead_in() {
    let text = "   If a KICK is received in the Shut state, the door moves to the Ajar state.
   The two states are:

      (1) Locked

          If the key fits, the door enters the Open state.";
    warrants(text, "Locked > key fits > Open", &["Shut > receive KICK > Open"]);
    let limited = "   If the alarm is off, the door may be opened.  This applies in the
   following states:

      Shut:  Upon a PUSH, the door enters the Open state.";
    assert_eq!(warrants(limited, "Shut > PUSH > Open", &[]).transition.guard, ["the alarm is off"]);
}

#[test]
fn a_step_may_have_a_number_of_two_parts() {
    let text = "   In the Shut state, when a PUSH is received:

      1.1) If the key fits, go to the Open state.

      1.2) Else, go to the Locked state.";
    assert_eq!(warrants(text, "Shut > PUSH > Locked", &[]).transition.guard, ["not (the key fits)"]);
    let flush = "   In the Shut state:

   3) If the key fits:

   3.1) If a PUSH is received, go to the Open state.";
    assert_eq!(warrants(flush, "Shut > receive PUSH > Open", &[]).transition.guard, ["the key fits"]);
}

#[test]
fn a_label_in_an_entry_may_pick_one_of_its_sources() {
    let text = "   Shut or Ajar to Open:

      Shut:  This transition occurs when a PUSH is received.

      Ajar:  This transition occurs when a PULL is received.";
    warrants(text, "Ajar > receive PULL > Open", &["Shut > receive PULL > Open"]);
}

#[test]
fn a_label_in_an_entry_is_a_party_even_if_a_state_has_its_name() {
    let text = "   The bell rings in the OUTER state.

   Shut to Open:

      OUTER:  This transition occurs when the bolt timer expires.";
    assert_eq!(warrants(text, "Shut > bolt timer expires > Open", &[]).transition.participants, ["OUTER"]);
}
