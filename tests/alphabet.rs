//! Symbols, merged transitions, and what else a machine has besides its edges.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

const DOOR: &str = "Doors

1.  Door State Machine

      +------+  rcv KEY / snd TAG  +------+  rcv TAG of KEY  +------+
      | Shut |-------------------->| Ajar |----------------->| Open |
      +------+                     +------+                  +------+
          ^                                                     |
          |                   rcv TAG of SLAM                   |
          +-----------------------------------------------------+

                     Figure 1: Door State Diagram

   In the Shut state, when a KEY message arrives from the street, the door
   moves to the Ajar state.

   In the Ajar state, when a TAG is received, the door moves to the Open
   state.

   In the Open state, when a TAG is received, the door moves to the Shut
   state.

   In the Open state, when the wind timer expires, the door sends a
   sequence number, and moves to the Shut state.
";

const LEGEND: &str = "Gates

1.  Gate State Machine

   Events                       Actions

   RK = Receive-Gate-Key        sk = Send-Gate-Key
   RB = Receive-Bell            ol = Oil-The-Lock

   State     Event     Action    Next State
   -----     -----     ------    ----------
   Initial   RB        sk        Waiting
   Waiting   RK        ol        Initial
";

fn machine(spec: &str) -> Value {
    Sandbox::with(spec).laser("extract spec.txt --format json").json()["machines"][0].clone()
}

fn transitions(machine: &Value) -> Vec<String> {
    let shown = |one: &Value| {
        let edges = one["edges"].as_array().unwrap().len();
        format!("{} {} {} {} {} {edges}", one["from"], one["symbol"], one["to"], one["sends"], one["actions"])
            .replace('"', "")
    };
    let mut all: Vec<String> = machine["transitions"].as_array().unwrap().iter().map(shown).collect();
    all.sort();
    all
}

#[test]
fn passages_that_word_one_event_differently_make_one_transition() {
    assert_eq!(
        transitions(&machine(DOOR)),
        [
            "Ajar TAG_of_KEY Open [] [] 2",
            "Open TAG_of_SLAM Shut [] [] 2",
            "Open wind_timer_expires Shut [] [] 1",
            "Shut KEY Ajar [TAG] [] 2"
        ]
    );
}

#[test]
fn like_words_between_other_states_are_no_evidence() {
    let spec = "1.  Door State Machine

   In the Shut state, when a red KEY is received, the door moves to the Ajar state.

   In the Ajar state, when a KEY is received, the door moves to the Open state.

   In the Open state, when it sends a KEY, the door moves to the Shut state.
";
    let alphabet = machine(spec)["alphabet"].clone();
    let kinds: Vec<Value> =
        alphabet.as_array().unwrap().iter().map(|one| json!([one["symbol"], one["kind"]])).collect();
    assert_eq!(json!(kinds), json!([["red_KEY", "receive"], ["KEY", "receive"], ["send_KEY", "send"]]));
}

#[test]
fn a_qualifier_is_kept_where_no_other_passage_does_without_it() {
    let spec = format!(
        "{DOOR}\n   In the Open state, when a KEY message arrives from the street, the door\n   moves to the Ajar state.\n"
    );
    let transitions = transitions(&machine(&spec));
    assert!(transitions.contains(&"Shut KEY Ajar [TAG] [] 2".into()), "{transitions:?}");
    assert!(transitions.contains(&"Open KEY_from_street Ajar [] [] 1".into()), "{transitions:?}");
}

#[test]
fn in_one_table_a_small_word_tells_two_events_apart() {
    let spec = "1.  Door State Machine

   State     Event                        Next State
   -----     --------------------------   ----------
   Shut      Key request received         Open
   Ajar      Key event request received   Open
   Open      Key request rcvd             Shut
";
    assert_eq!(machine(spec)["alphabet"].as_array().unwrap().len(), 2);
}

#[test]
fn a_legend_spells_out_actions_and_ties_what_is_sent_to_what_is_received() {
    let machine = machine(LEGEND);
    assert_eq!(
        transitions(&machine),
        ["Initial RB Waiting [Gate-Key] [] 1", "Waiting RK Initial [] [Oil-The-Lock] 1"]
    );
    assert_eq!(machine["alphabet"][1]["messages"], json!(["Gate-Key"]));
    assert_eq!(machine["initial"], "Initial");
}

#[test]
fn a_state_that_is_described_with_all_the_others_belongs_to_their_machine() {
    let described = |names: &[&str]| {
        let each: String =
            names.iter().map(|name| format!("   {name} state means that the door is so.\n\n")).collect();
        let spec = format!("{DOOR}\n   A door may also be in the Jammed state.\n\n{each}");
        let sandbox = Sandbox::with(&spec);
        let stored = sandbox.laser("extract spec.txt --format json");
        sandbox.write("stored.json", &stored.stdout);
        sandbox.laser("verify stored.json").expect(0, "0 failed");
        stored.json()["machines"][0]["states"].as_array().unwrap().contains(&json!("Jammed"))
    };
    assert!(described(&["Shut", "Ajar", "Open", "Jammed"]));
    assert!(!described(&["Shut", "Jammed"]));
}

#[test]
fn the_only_state_in_which_there_is_nothing_is_the_initial_one() {
    let initial = |ajar: &str| {
        machine(&format!(
            "{DOOR}\n   Shut - represents no connection state at all.\n\n   Ajar - {ajar} state.\n"
        ))["initial"]
            .clone()
    };
    assert_eq!(initial("represents a waiting"), "Shut");
    assert_eq!(initial("represents no session"), Value::Null);
}

#[test]
fn an_answer_has_its_machine_s_symbol() {
    let answer = Sandbox::with(DOOR).check("spec.txt", common::claim("Shut", "receive KEY", "Ajar"));
    assert_eq!([&answer["verdict"], &answer["symbol"]], ["warranted", "KEY"]);
}

#[test]
fn verify_fails_a_transition_that_says_more_than_its_edges() {
    let sandbox = Sandbox::with(DOOR);
    let stored = sandbox.laser("extract spec.txt --format json").json();
    for (field, value) in [("to", json!("Nowhere")), ("sends", json!(["BANG"])), ("edges", json!([99]))] {
        let mut changed = stored.clone();
        changed["machines"][0]["transitions"][0][field] = value;
        sandbox.write("stored.json", changed.to_string());
        sandbox.laser("verify stored.json").expect(1, "is not what its edges say");
    }
}

#[test]
fn what_is_not_sent_or_only_stopped_is_no_message() {
    let spec = "1.  Door State Machine

   State     Event               Action             Next State
   -----     -----------------   ----------------   ----------
   Shut      PUSH                Do not send BYE    Ajar
   Ajar      No KEY sent         Stop Tx            Open
   Open      PULL                Send BYE           Shut
";
    let machine = machine(spec);
    let sends: Vec<&Value> =
        machine["transitions"].as_array().unwrap().iter().map(|one| &one["sends"]).collect();
    assert_eq!(json!(sends), json!([[], [], ["BYE"]]));
}

#[test]
fn the_checks_on_an_event_make_no_second_transition_beside_a_summary() {
    let rule = "Doors\n\n1.  Door State Machine\n
   When a PUSH message is received in the Shut state:\n
   1.  If the key is bent, drop the message.\n
   2.  Go to the Open state.\n";
    let summary = "
   State   Event          Next State
   -----   -----          ----------
   Shut    receive PUSH   Open
   Open    receive PULL   Shut\n";
    let opening = |text: &str| {
        let result = Sandbox::with(text).laser("extract spec.txt --format json").json();
        let transitions = result["machines"][0]["transitions"].as_array().unwrap().iter();
        let opening = transitions.filter(|transition| transition["to"] == "Open");
        opening
            .map(|one| (one["guard"].to_string(), one["edges"].as_array().unwrap().len()))
            .collect::<Vec<_>>()
    };
    assert_eq!(opening(rule), [(r#"["checked: not (the key is bent)"]"#.into(), 1)]);
    assert_eq!(opening(&format!("{rule}{summary}")), [("[]".into(), 2)]);
    let lead = "\n   When a PUSH message is received in the Shut state, the door moves\n   sideways to the Open state on a whim.\n";
    let result = Sandbox::with(&format!("{rule}{lead}")).laser("extract spec.txt --format json").json();
    assert_eq!(result["machines"][0]["edges"].as_array().unwrap().len(), 1);
}
