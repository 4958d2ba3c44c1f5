//! Certificates of format 1, which `verify` reads within their leaves.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

/// A sandbox with a specification under its file name, and the first release's result for it as `stored.json`.
fn with_stored(file: &str, specification: &str, result: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(file, specification);
    sandbox.write("stored.json", result);
    sandbox
}

#[test]
fn a_stored_result_of_format_1_still_verifies() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["verify", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/check-format-1.json")])
        .expect(0, "4 verified, 0 failed, 1 unknown");
}

#[test]
fn format_1_names_of_boxes_and_of_keyed_events_still_verify() {
    let stored = include_str!("stored/gate-format-1.json");
    let sandbox = with_stored("gate.txt", include_str!("stored/gate.txt"), stored);
    sandbox.laser("verify stored.json").expect(0, "9 verified, 0 failed");
    for (name, other) in [("Open (2) (cold)", "Open (3) (cold)"), ("Receive a PULL", "Receive a SHOVE")] {
        sandbox.write("stored.json", stored.replace(name, other));
        sandbox.laser("verify stored.json").expect(1, "FAILED");
    }
}

#[test]
fn format_1_labels_that_were_cut_short_verify_under_their_whole_words() {
    let stored = include_str!("stored/hatch-format-1.json");
    let sandbox = with_stored("hatch.txt", include_str!("stored/hatch.txt"), stored);
    let verified = sandbox.laser("verify stored.json");
    for words in ["3 verified, 0 failed", "under \"KEY/success\"", "under \"Swing completed\""] {
        verified.expect(0, words);
    }
    for other in ["Swin", "completed", "SLAM"] {
        sandbox
            .write("stored.json", stored.replace("\"event\":\"Swing\"", &format!("\"event\":\"{other}\"")));
        sandbox.laser("verify stored.json").expect(1, "FAILED");
    }
}

/// Verifies the one edge of a specification in some format, without the guard that has some words.
fn verify_without(sandbox: &Sandbox, format: u32, stripped: &str) -> common::Output {
    let mut stored = sandbox.laser("extract spec.txt --format json").json();
    let edge = &mut stored["machines"][0]["edges"][0];
    edge["guard"].as_array_mut().unwrap().retain(|guard| !guard.to_string().contains(stripped));
    edge["certificate"]["hypothesis"]["guard"] = edge["guard"].clone();
    edge["certificate"]["leaves"].as_array_mut().unwrap().retain(|leaf| !leaf.to_string().contains(stripped));
    edge["certificate"]["format"] = format.into();
    // Format 1 has no transitions.
    stored["machines"][0]["transitions"] = json!([]);
    sandbox.write("stored.json", stored.to_string());
    sandbox.laser("verify stored.json")
}

#[test]
fn format_1_is_narrowed_by_an_answered_question_and_by_a_heading_that_is_said_again() {
    let question = "1.  Door\n\n   In the Shut state, when a KEY arrives, the door tries to determine if\n   the key is sound.  If so, the door draws the bolt.  If the bolt slides,\n   the door moves to the Open state.\n";
    let heading = "1.  Shut State\n\n   First, check the KEY bit:\n\n      If the KEY bit is on and the hinge is sound, the door rings.\n\n      If the bolt slides, the door moves to the Open state.\n";
    for text in [question, heading] {
        let sandbox = Sandbox::with(text);
        verify_without(&sandbox, 1, "sound").expect(0, "NARROWED");
        verify_without(&sandbox, 1, "slides").expect(1, "slides");
        verify_without(&sandbox, 2, "sound").expect(1, "sound");
    }
}

#[test]
fn format_1_holds_under_a_remark_that_it_did_not_record_but_not_without_its_own_guard() {
    let sandbox = Sandbox::with(
        "Doors\n\n1.  Door\n\n   In the Shut state, upon a PUSH, if it is oiled, the door moves to the Open\n   state.  This transition applies only to swing doors.\n",
    );
    let verify = |format, stripped| verify_without(&sandbox, format, stripped);
    verify(1, "swing").expect(0, "NARROWED");
    verify(1, "oiled").expect(1, "oiled");
    verify(2, "swing").expect(1, "swing");
}

#[test]
fn format_1_may_have_a_name_that_it_cut_at_the_end_of_a_line() {
    let sandbox = Sandbox::with(
        "1.  Door\n\n   Event 1: Push\n\n   Event 2: Push_and_\n   Kick\n\n   In the Shut state, on Events 1-2, the door moves to the Open state.\n",
    );
    let stored = sandbox.laser("extract spec.txt --format json").stdout;
    assert!(stored.contains("Push_and_Kick"));
    let verify = |format: u32| {
        let mut changed: Value = serde_json::from_str(&stored).unwrap();
        let edge = &mut changed["machines"][0]["edges"][1];
        edge["event"] = "Push_and_".into();
        edge["certificate"]["hypothesis"]["event"] = "Push_and_".into();
        edge["certificate"]["format"] = format.into();
        sandbox.write("stored.json", changed.to_string());
        sandbox.laser("verify stored.json").code
    };
    assert_eq!([verify(1), verify(2)], [0, 1]);
}

#[test]
fn an_event_or_a_name_that_ran_on_verifies_where_the_rest_has_another_job() {
    let stored = include_str!("stored/flap-format-1.json");
    let sandbox = with_stored("flap.txt", include_str!("stored/flap.txt"), stored);
    let verified = sandbox.laser("verify stored.json");
    for words in ["5 verified, 0 failed", "under \"for that owner\"", "under \"the flap has settled"] {
        verified.expect(0, words);
    }
    let event = |words: &str| format!("\"event\":\"rcv PUSH{words}\"");
    for rest in [" GUST", " : stop timer", "-", "start timer"] {
        sandbox.write("stored.json", stored.replace(&event(" : start timer"), &event(rest)));
        sandbox.laser("verify stored.json").expect(1, "4 verified, 1 failed");
    }
    sandbox.write("stored.json", stored.replace("Resting Period", "Resting Place"));
    sandbox.laser("verify stored.json").expect(1, "3 verified, 2 failed");
}
