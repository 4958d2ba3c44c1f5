//! The ways in which sentences and lists state a move.

use super::warrants;

#[test]
fn or_if_gives_a_second_event() {
    let text = "   In the Shut state, if a PUSH is received, or if a KICK is received, the
   door moves to the Open state.";
    warrants(text, "Shut > receive KICK > Open", &["Ajar > receive KICK > Open"]);
}

#[test]
fn from_there_is_the_state_just_reached() {
    let text = "   In the Shut state, upon a PUSH, the door moves to the Ajar state.  From
   there, upon a PULL, it moves to the Open state.";
    warrants(text, "Ajar > PULL > Open", &["Shut > PULL > Open"]);
}

#[test]
fn an_entry_with_an_arrow_needs_no_colon() {
    let text = "   Shut -> Ajar      A PUSH is received.

   Ajar -> Open      A PULL is received.";
    warrants(
        text,
        "Ajar > receive PULL > Open",
        &["Open > receive PULL > Ajar", "Shut > receive PULL > Ajar"],
    );
}

#[test]
fn an_event_s_heading_governs_the_states_under_it() {
    let text = "   KEY Request

      Shut:

         The door moves to the Locked state.

      Locked:

         The door moves to the Open state.";
    warrants(text, "Shut > KEY Request > Locked", &["Shut > KEY Request > Open"]);
}

#[test]
fn initials_that_the_text_defines_name_their_state() {
    let text = "   A door may also be in the Half Open (HO) state.

   In the Shut state, upon a PUSH, the door moves to the HO state.";
    warrants(text, "Shut > PUSH > Half Open", &["Half Open > PUSH > Shut"]);
}
