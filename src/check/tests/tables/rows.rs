//! Tables with one transition to a row, and the titles that govern them.

use super::warrants;

#[test]
fn an_arc_without_a_tail_has_the_one_above() {
    let text = "   Transition         Trigger     Action
   ----------------   -------     ------
   Shut  -> Ajar      PUSH        creak
   Ajar  -> Open      PULL        bang
         -> Shut      SLAM        -
   Open  -> Shut      SLAM        log";
    warrants(text, "Ajar > SLAM > Shut", &["Shut > SLAM > Shut"]);
}

#[test]
fn an_arc_may_be_in_words() {
    let text = "   State Change       Trigger
   ----------------   -------
   Shut to Ajar       PUSH
   Ajar to Open       PULL
   Open to Shut       SLAM";
    warrants(text, "Ajar > PULL > Open", &["Open > PULL > Ajar"]);
}

#[test]
fn a_name_across_a_table_ends_the_state_before_it() {
    let text = "   +=============================+
   | Shut                        |
   +-------+--------+------------+
   | Event | Action | Next state |
   +-------+--------+------------+
   | PUSH  | creak  | Ajar       |
   | KEY   | buzz   | Locked     |
   +=============================+
   | Ajar                        |
   +-------+--------+------------+
   | PULL  | bang   | Open       |
   | SLAM  | click  | Shut       |
   +=============================+";
    warrants(text, "Ajar > PULL > Open", &["Shut > PULL > Open"]);
}

#[test]
fn a_name_that_sticks_out_heads_the_rows_under_it() {
    let text = "   State/Event        Action      New State
   ----------------------------------------
   Shut
      PUSH            creak       Ajar
      KEY             buzz        Locked
   Ajar
      PULL            bang        Open
      SLAM            click       Shut";
    warrants(text, "Ajar > PULL > Open", &["Shut > PULL > Open"]);
}

#[test]
fn a_state_may_be_alone_on_its_line() {
    let text = "   State     Event      Action      New State
   ------------------------------------------
   Shut
             PUSH       creak       Ajar
             KEY        buzz        Locked

   Ajar
             PULL       bang        Open
             SLAM       click       Shut";
    warrants(text, "Ajar > PULL > Open", &["Shut > PULL > Open"]);
}

#[test]
fn a_caption_may_declare_the_state() {
    let text = "   +-------+--------+------------+
   | Event | Action | Next state |
   +-------+--------+------------+
   | PUSH  | creak  | Ajar       |
   | KEY   | buzz   | Locked     |
   +-------+--------+------------+

              Table 4: State: Jammed";
    warrants(text, "Jammed > PUSH > Ajar", &["Shut > PUSH > Ajar"]);
}

#[test]
fn the_corner_may_name_the_state() {
    let text = "   +-------------+--------+------------+
   | State: Ajar | Action | Next State |
   +-------------+--------+------------+
   | PULL        | bang   | Open       |
   | SLAM        | click  | Shut       |
   +-------------+--------+------------+";
    warrants(text, "Ajar > PULL > Open", &["Shut > PULL > Open"]);
}

#[test]
fn a_later_table_shows_that_a_title_is_a_state() {
    let text = "1.1.  Stuck

      Event     Action    Next State
      -----     ------    ----------
      PUSH      creak     Ajar

1.2.  Ajar

      Event     Action    Next State
      -----     ------    ----------
      PULL      bang      Open
      SLAM      click     Stuck";
    warrants(text, "Stuck > PUSH > Ajar", &["Ajar > PUSH > Ajar"]);
}

#[test]
fn one_event_may_head_several_states() {
    let text = "   Event      State       Action      Next State
   ---------------------------------------------
   PUSH       Shut        creak       Ajar
              Ajar        bang        Open
   SLAM       Ajar,       click       Shut
              Open";
    warrants(text, "Ajar > PUSH > Open", &["Shut > PUSH > Open"]);
}

#[test]
fn a_column_may_hold_next_state_and_output() {
    let text = "   State     Input     Next State/Output
   -----     -----     -----------------
   Shut      PUSH      Ajar / CREAK
   Ajar      PULL      Open / -
   Open      SLAM      Shut / BANG";
    warrants(text, "Ajar > PULL > Open", &["Ajar > Next State/Output > Open"]);
}

#[test]
fn each_branch_of_the_actions_has_its_next_state() {
    let text = "   State     Event     Action                    Next State
   -----     -----     ------                    ----------
   Shut      PUSH      If the key fits,
                         send CREAK              Ajar
                       Else
                         send BUZZ               Locked

   Ajar      PULL      bang                      Open

   Open      SLAM      click                     Shut";
    let edge = warrants(text, "Shut > PUSH > Locked", &["Ajar > PUSH > Locked"]);
    assert_eq!(edge.transition.guard, ["not (the key fits)"]);
}

#[test]
fn a_verb_is_no_part_of_a_next_state() {
    let text = "   State     Event     Next State
   -----     -----     ----------
   Shut      PUSH      Go to Ajar
   Ajar      PULL      -> Open
   Open      SLAM      Shut (1)";
    warrants(text, "Shut > PUSH > Ajar", &["Shut > PUSH > Go to Ajar"]);
}

#[test]
fn the_state_of_the_peer_is_an_input() {
    let text = "   Local State    Peer State    New State
   -----------    ----------    ---------
   Shut           Ajar          Ajar
   Ajar           Open          Open
   Open           Shut          Shut";
    warrants(text, "Open > Peer State Shut > Shut", &["Shut > Peer State Open > Shut"]);
}

#[test]
fn the_sources_give_the_keys_of_the_next_states() {
    let text = "   State        Event     Next State
   -----        -----     ----------
   Shut (S1)    PUSH      S2
   Ajar (S2)    PULL      S3
   Open (S3)    SLAM      S1";
    warrants(text, "Ajar > PULL > Open", &["Ajar > PULL > Shut"]);
}

#[test]
fn running_text_may_number_the_states() {
    let text = "   In the Shut (0) state a door is quiet.  It creaks in the Ajar (1)
   state, and bangs in the Open (2) state.

   State     Event     Next State
   -----     -----     ----------
   0         PUSH      1
   1         PULL      2
   1..2      SLAM      0";
    warrants(text, "Open > SLAM > Shut", &["Shut > SLAM > Shut", "Open > SLAM > Open"]);
}

#[test]
fn a_record_may_list_the_exits_of_its_state() {
    let text = "   State: Shut (initial state)
   Sound: none
   Transitions:
       PUSH -> Ajar
       KEY -> Locked

   State: Ajar
   Sound: creak
   Transitions:
       PULL -> Open
       SLAM -> Shut";
    warrants(text, "Ajar > PULL > Open", &["Shut > PULL > Open"]);
}

#[test]
fn a_title_under_the_last_row_is_no_part_of_its_event() {
    let text = "   State     Event                  Next State
   -----     -----                  ----------
   Shut      PUSH                   Ajar

   Ajar      PULL                   Open

             Door State Diagram";
    let edge = warrants(text, "Ajar > PULL > Open", &["Shut > PULL > Open"]);
    assert_eq!(edge.transition.event, "PULL");
}

#[test]
fn where_the_first_caption_stands_above_its_table_so_do_the_others() {
    let table = |number: u8, event: &str, target: &str| {
        format!(
            "   Table {number}: Handling of {event} messages

   +-----------------+-------------+
   |  CURRENT STATE  |  NEW STATE  |
   +-----------------+-------------+
   |  Shut           |  {target}       |
   |  Locked         |  Shut       |
   +-----------------+-------------+

"
        )
    };
    let text = table(1, "PUSH", "Ajar") + &table(2, "KICK", "Open");
    warrants(&text, "Shut > PUSH > Ajar", &["Shut > KICK > Ajar"]);
    warrants(&text, "Shut > KICK > Open", &["Shut > PUSH > Open"]);
}

#[test]
fn semicolons_say_which_events_a_condition_is_on() {
    let text = "   State   Event                                  Next State
   -----   ------------------------------------   ----------
   Shut    Receive KEY, cut=1; or Receive CARD    Open
   Open    SLAM or GUST; colour RED or BLUE       Shut
   Ajar    PULL                                   Open";
    let guard = |claim| warrants(text, claim, &["Open > BLUE > Shut"]).transition.guard;
    assert_eq!(guard("Shut > KEY > Open"), ["cut=1"]);
    assert!(guard("Shut > CARD > Open").is_empty());
    assert_eq!(guard("Open > GUST > Shut"), ["colour RED or BLUE"]);
}

#[test]
fn a_row_that_starts_with_a_key_is_no_legend_for_it() {
    let text = "   state        event                   action             goto
   -----        -----                   ------             ----
   S1           BELL: rung              creak              S2

   S2           KEY: turned             click              S3

   S3           WIND: gust              bang               S1";
    warrants(text, "S2 > KEY: turned > S3", &["KEY > KEY: turned > WIND"]);
}
