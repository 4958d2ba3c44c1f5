//! Each form in which a specification states transitions, with a near miss beside it.

mod common;

use common::{Sandbox, claim};

fn edges(body: &str) -> Vec<String> {
    Sandbox::with(&format!("Doors\n\n1.  Door State Machine\n{body}")).edges("spec.txt")
}

#[test]
fn a_sentence_gives_source_event_and_target() {
    assert_eq!(
        edges("\n   If a PUSH is received while in the Shut state, the door moves to the Open state."),
        ["Shut > PUSH is received > Open"]
    );
    assert_eq!(
        edges("\n   In the Shut state, receipt of a PUSH causes the door to enter the Open state."),
        ["Shut > receive PUSH > Open"]
    );
    assert_eq!(
        edges(
            "\n   The door starts in the Shut state, and rests in the Open state.\n\n   The door leaves the Shut state for the Open state when it receives a PUSH."
        ),
        ["Shut > receive PUSH > Open"]
    );
}

#[test]
fn what_is_denied_supposed_or_merely_near_is_no_edge() {
    for sentence in [
        "If a PUSH is received in the Shut state, the door MUST NOT move to the Open state.",
        "For example, if a PUSH is received in the Shut state, the door moves to the Open state.",
        "If a PUSH is received in the Shut state, the door would move to the Open state.",
        "If a PUSH is received in the Shut state, the door tries to move to the Open state.",
        "If a PUSH is received while not in the Shut state, the door moves to the Open state.",
        "A PUSH is received in the Shut state.  The door moves to the Open state.",
        "If no hinge is in the Shut state, the door moves to the Open state.",
    ] {
        assert_eq!(edges(&format!("\n   {sentence}")), [""; 0], "{sentence}");
    }
}

#[test]
fn headings_lend_the_source_and_otherwise_negates_the_guard() {
    let body = "
   Shut state:

      When a KEY is received, the door checks it.  If the key fits, the
      door moves to the Open state.  Otherwise, it enters the Alarm state.

   Open state:

      Upon a PUSH, the door moves to the Shut state.";
    assert_eq!(
        edges(body),
        [
            "Open > PUSH > Shut",
            "Shut > KEY is received [not (the key fits)] > Alarm",
            "Shut > KEY is received [the key fits] > Open"
        ]
    );
}

#[test]
fn numbers_and_complements_expand_through_a_complete_catalog() {
    let body = "
      Event 1: Push

      Event 2: Pull

      Event 3: Kick

   Shut state:

      On a push event (Event 1), the door moves to the Open state.

      In response to any other event, the door moves to the Alarm state.";
    assert_eq!(edges(body), ["Shut > Kick > Alarm", "Shut > Pull > Alarm", "Shut > Push > Open"]);
    assert_eq!(
        edges(&body.replace("Event 2: Pull", "")),
        ["Shut > Push > Open", "Shut > any other event > Alarm (unknown)"]
    );
    assert!(
        edges(&body.replace("(Event 1)", "(Event 7)")).contains(&"Shut > event 7 > Open (unknown)".into())
    );
}

#[test]
fn row_tables_repeat_blank_cells_and_split_events() {
    let body = "
   State     Event            Action        New State
   -----     -----            ------        ---------
   Shut      Receive PUSH,    Send CREAK    Open
             PULL
             Receive KEY,     Send BEEP     Alarm
             not valid

   Open      Timeout          -             Shut
   Any       Fire             -             Open
";
    let expected = [
        "Alarm > Fire > Open",
        "Open > Fire > Open",
        "Open > Timeout > Shut",
        "Shut > Fire > Open",
        "Shut > Receive KEY [not valid] > Alarm",
        "Shut > Receive PULL > Open",
        "Shut > Receive PUSH > Open",
    ];
    assert_eq!(edges(body), expected);
    assert_eq!(edges(&body.replace("New State", "Colour")), [""; 0]);
}

#[test]
fn matrices_read_numbered_targets_and_footnotes() {
    let body = "
   +--------+----------+----------+
   |        |       State         |
   | Event  | 0 Shut   | 1 Open   |
   +--------+----------+----------+
   | Push   | creak/1  | -        |
   +--------+----------+----------+
   | Pull   | 0        | slam/0r  |
   +--------+----------+----------+
";
    assert_eq!(edges(body), ["Open > Pull > Shut", "Shut > Pull > Shut", "Shut > Push > Open"]);
    assert_eq!(edges(&body.replace("creak/1", "creak/7")), ["Open > Pull > Shut", "Shut > Pull > Shut"]);
}

#[test]
fn records_and_entries_state_transitions() {
    let records = "
    State(s):  Shut or Ajar
       Event:  Push
   New state:  Open

    State(s):  Open
       Event:  Push
   New state:  No state change.

   Open to Shut (2):  This transition occurs when the spring is released.
";
    assert_eq!(
        edges(records),
        [
            "Ajar > Push > Open",
            "Open > Push > Open",
            "Open > spring is released > Shut",
            "Shut > Push > Open"
        ]
    );
}

#[test]
fn pseudocode_nests_conditions_and_else() {
    let code = "
   If door.state == SHUT,
      If a PUSH is received,
         If force > LIMIT,
            door.state := BROKEN
         Else
            /* door.state := SHUT if it sticks */
            door.state := OPEN
";
    assert_eq!(
        edges(code),
        [
            "SHUT > PUSH is received [force > LIMIT] > BROKEN",
            "SHUT > PUSH is received [not (force > LIMIT)] > OPEN"
        ]
    );
}

const DIAGRAM: &str = "
      +------+   push / creak    +------+
      | Shut |------------------>| Open |
      +------+                   +------+
         ^                          |
         |                          |  pull
         |                          | ------
         |                          |  slam
         +--------------------------+

              Figure 1: Door State Diagram
";

#[test]
fn arrows_are_traced_round_corners_to_their_labels() {
    assert_eq!(edges(DIAGRAM), ["Open > pull > Shut", "Shut > push > Open"]);
    assert_eq!(
        edges(&DIAGRAM.replace("|---", "|<--")),
        ["Open > pull > Shut", "Open > push > Shut (unknown)", "Shut > push > Open (unknown)"]
    );
    let architecture = format!("Doors\n\n1.  Parts\n{}", DIAGRAM.replace("State Diagram", "Parts"));
    assert_eq!(Sandbox::with(&architecture).edges("spec.txt"), [""; 0]);
}

#[test]
fn one_edge_in_two_places_is_one_edge_and_two_targets_conflict() {
    let with_prose = |target: &str| {
        Sandbox::with(&format!(
            "Doors\n\n1.  Door\n{DIAGRAM}\n   In the Shut state, upon push, the door moves to the {target} state.\n"
        ))
    };
    assert_eq!(
        with_prose("Open").check("spec.txt", claim("Shut", "push", "Open"))["occurrences"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(with_prose("Open").check("spec.txt", claim("Shut", "push", "Shut"))["verdict"], "refuted");
    let answer = with_prose("Stuck").check("spec.txt", claim("Shut", "push", "Open"));
    assert_eq!(
        (&answer["verdict"], &answer["conflict"], &answer["rival"]["hypothesis"]["to"]),
        (&"unknown".into(), &true.into(), &"Stuck".into())
    );
}

#[test]
fn machines_that_share_state_names_stay_apart() {
    let section = |number: u8, role: &str, target: &str| {
        format!(
            "\n{number}.  {role} State Machine\n\n   In the Idle state, upon START, the node moves to the {target} state.\n   In the Busy state, upon STOP, the node moves to the Idle state.\n"
        )
    };
    let sandbox =
        Sandbox::with(&format!("Doors\n{}{}", section(1, "Client", "Busy"), section(2, "Server", "Ready")));
    assert_eq!(sandbox.check("spec.txt", claim("Idle", "START", "Ready"))["verdict"], "warranted");
    assert_ne!(
        sandbox.check("spec.txt --machine client", claim("Idle", "START", "Ready"))["verdict"],
        "warranted"
    );
}

#[test]
fn prose_inherits_only_within_the_window() {
    let filler = "It logs the time and the place of the push.\n   "
        .repeat(12)
        .replace(".\n", " for the record of the house.\n");
    let sandbox = Sandbox::with(&format!(
        "Doors\n\n1.  Door\n\n   If a PUSH is received in the Shut state, the door first looks around.\n   {filler}It then moves to the Open state.\n"
    ));
    assert_eq!(sandbox.edges("spec.txt"), ["Shut > PUSH is received > Open"]);
    assert_eq!(sandbox.edges("spec.txt --window 64"), ["Shut > PUSH is received > Open (unknown)"]);
}

#[test]
fn the_example_shows_an_erratum_of_each_kind_and_a_conflict() {
    insta::assert_snapshot!(Sandbox::new().laser("extract example").stdout);
    insta::assert_snapshot!(
        Sandbox::new().laser("check example --from Requesting --event DenyMsg --to Leased").stdout
    );
}

#[test]
fn a_next_state_on_the_last_line_of_its_row_stays_with_that_row() {
    let body = "
   State     Event       Action        New State
   -----     -----       ------        ---------
   Shut      Push        Unlatch()
                         Swing()       Open
   Open      Pull        Swing()
                         Latch()       Shut
   Shut      Kick        Crack()
                         Rattle()      Stuck
   Stuck     Oil         Wait()        Shut
";
    let expected = ["Open > Pull > Shut", "Shut > Kick > Stuck", "Shut > Push > Open", "Stuck > Oil > Shut"];
    assert_eq!(edges(body), expected);
}

#[test]
fn a_label_that_is_no_event_gives_no_warrant() {
    for label in ["True", "False*", "Action", "<Push", "Receive A Receive B"] {
        let body = format!(
            "
   State     Event                  New State
   -----     -----                  ---------
   Open      Pull                   Shut

   Shut      {label:23}Open
"
        );
        let found = edges(&body);
        let warranted: Vec<&String> = found.iter().filter(|edge| !edge.ends_with("(unknown)")).collect();
        assert_eq!(warranted, ["Open > Pull > Shut"], "{label}");
    }
}

fn extraction(body: &str) -> serde_json::Value {
    Sandbox::with(&format!("Doors\n\n1.  Door State Machine\n{body}"))
        .laser("extract spec.txt --format json")
        .json()
}

const PUSHED: &str = "\n   In the Shut state, on a PUSH, the door moves to the Open state.\n";

#[test]
fn a_passage_that_nothing_reads_is_listed_and_one_that_states_no_move_is_not() {
    let unread =
        |passage: &str| extraction(&format!("{PUSHED}\n{passage}\n"))["uncovered"].as_array().unwrap().len();
    assert_eq!(unread("   A gust may well put the door, banging, into Shut."), 1);
    assert_eq!(unread("   Shut   : KEY   ~ 3\n   Open   : GUST  ~ 1\n   Open   : SLAM  ~ 2"), 1);
    assert_eq!(unread("   The Open state lets the air in."), 0);
}

#[test]
fn a_machine_starts_where_its_text_or_its_figure_says() {
    let initial = |body: &str| extraction(body)["machines"][0]["initial"].clone();
    assert_eq!(initial(&format!("\n   Shut\n      This is the initial state.\n{PUSHED}")), "Shut");
    assert!(initial(&format!("\n   Shut\n      This is not the initial state.\n{PUSHED}")).is_null());
    let figure = "
   +------+  PUSH  +------+  PULL  +------+
   | Shut |------->| Ajar |------->| Open |
   +------+        +------+        +------+";
    assert_eq!(initial(figure), "Shut");
    let ring =
        format!("{figure}\n      ^                               |\n      +-------------SLAM--------------+");
    assert!(initial(&ring).is_null());
}

#[test]
fn the_last_word_of_a_name_is_that_state_unless_it_is_one_of_its_own() {
    let table = |row: &str| {
        format!(
            "
   State              Event     Next State
   -----              -----     ----------
   Shut               PUSH      Door Swung Wide

   Door Swung Wide    SLAM      Shut
{row}

   In the Shut state, on a KICK, the door moves to the Wide state."
        )
    };
    assert!(edges(&table("")).contains(&"Shut > KICK > Door Swung Wide".into()));
    assert!(edges(&table("\n   Wide               PULL      Shut")).contains(&"Shut > KICK > Wide".into()));
}
