//! The constructions by which one sentence gives a move its source, its event and its guards.

use super::{answer, warrants};
use crate::Verdict;

#[track_caller]
fn refuses(text: &str, claim: &str) {
    assert_ne!(answer(&format!("   {text}"), claim).verdict, Verdict::Warranted, "{text}");
}

#[test]
fn many_constructions_state_one_move() {
    for text in [
        "If the door, while in the Shut state, receives a PUSH, it moves to the Open state.",
        "In the Shut state, receipt of a PUSH causes the door to send a CREAK and enter the Open state.",
        "In the Shut state, a PUSH message causes it to send a CREAK and to move to the Open state.",
        "In the Shut state, the PUSH command frees the bolt and enters the Open state.",
        "In the Shut state, a PUSH event leads to the door transitioning to the Open state.",
        "In the Shut state, it waits for a PUSH message.  When this message arrives, it enters Open.",
        "The door is in the Shut state until a PUSH is received, at which point it moves to Open.",
        "The door leaves the Shut state after receiving a PUSH.  It then enters the Open state.",
        "The transition from Shut to Open is triggered by a PUSH message.",
        "The door starts in the Shut state.  When it receives a PUSH, it moves to the Open state.",
        "The door stays in the Shut state unless a PUSH is received, in which case it moves to Open.",
        "In the Shut state, the door moves to the Open state via the PUSH command.",
        "In the Shut state, a PUSH results in the Open state.",
        "In the Shut state, a PUSH causes the Open state to be entered.",
        "In the Shut state, upon a PUSH, the door goes on to the Open state and rings the bell.",
        "The Open state is entered from the Ajar state upon a PULL, and from the Shut state upon a PUSH.",
        "The Shut-to-Open transition occurs when a PUSH is received.",
        "Having received a PUSH in the Shut state, the door enters the Open state.",
        "In the Shut state, upon a PUSH, the door sends a CREAK before moving to the Open state.",
        "In the Shut state, upon a PUSH, the door MUST respond by entering the Open state.",
        "In the Shut state, upon a PUSH, a transition is made to the Open state.",
        "In the Shut state, upon a PUSH, the door ends up in the Open state.",
        "In the Shut state, upon a PUSH, the (S,G,rpt) machine moves to the Open state.",
        "In the Shut state, upon a PUSH, it moves to Open; this transition is not shown in the diagram.",
        "The door, upon receipt of a PUSH, will send a CREAK and move from Shut to Open.",
        "In the Shut state, upon a PUSH, the door moves to the Open state and is oiled.",
        "In the Shut state, a PUSH message makes the door move to the Open state.",
    ] {
        warrants(&format!("   {text}"), "Shut > PUSH > Open", &["Open > PUSH > Shut", "Shut > CREAK > Open"]);
    }
}

#[test]
fn their_near_misses_state_none() {
    for text in [
        "In the Shut state, a PUSH message does not cause it to send a CREAK and to move to the Open state.",
        "In the Shut state, a PUSH message is sent and the door enters the Open state.",
        "In the Shut state, it waits for a PUSH message or a KICK message.  When this message arrives, it enters Open.",
        "The door never leaves the Shut state after receiving a PUSH.  It then enters the Open state.",
        "The door starts in the Shut state.  It is then oiled.  Upon a PUSH, it moves to the Open state.",
        "In the Shut state, the door moves to the Open state with a PUSH message.",
        "In the Shut state, a PUSH never results in the Open state.",
        "In the Shut state, upon a PUSH, the door goes to the Open state and undoes the move.",
        "In the Shut state, upon a PUSH, the door might enter the Open state, when",
        "The Shut-to-Open transition is logged when a PUSH is received.",
        "In the Shut state, upon a PUSH, the door waits for a key before moving to the Open state.",
        "In the Shut state, upon a PUSH, no transition is made to the Open state.",
        "In the Shut state, upon a PUSH, the door beeps until it reaches the Open state.",
        "In the Shut state, upon a PUSH, it moves to Open; this transition is not shown in the diagram because it is an error.",
        "In the Shut state, a broken door, upon receipt of a PUSH, moves to the Open state.",
        "In the Shut state, upon a PUSH, the door moves to the Open state and is reverted.",
        "In the Shut state, the sender of a PUSH message makes a transition to the Open state.",
        "In the Shut state, a PUSH message never makes the door move to the Open state.",
        "In the Shut state, upon a PUSH, it moves to Open.  This affects sliding doors.",
        "In the Shut state, upon a PUSH, the alarm machine is told and this machine moves to the Open state.",
        "In the Shut state, upon a PUSH, it moves to Open.  This may affect safety and needs approval.",
        "In the Shut state, upon a PUSH, the door moves to the Open state and is freed when a timer expires.",
        "In the Shut state, upon a PUSH, the door moves to the Open state but this path is off by default.",
    ] {
        refuses(text, "Shut > PUSH > Open");
    }
}

#[test]
fn a_second_move_may_leave_out_its_verb() {
    let text = "   In the Shut state, the door moves to the Open state on receipt of a PUSH
   and to the Locked state when the bolt timer expires.";
    assert!(warrants(text, "Shut > PUSH > Open", &["Shut > PUSH > Locked"]).transition.guard.is_empty());
    warrants(text, "Shut > bolt timer expires > Locked", &["Shut > bolt timer expires > Open"]);
    let text = "   A PUSH message moves the door from Shut to Ajar, and from Ajar to Open.";
    warrants(text, "Ajar > PUSH > Open", &["Shut > PUSH > Open"]);
    let text = "   In the Shut state, upon a PUSH, the door moves to the Open state if the
   key fits, and to the Locked state otherwise.";
    assert_eq!(warrants(text, "Shut > PUSH > Locked", &[]).transition.guard, ["not (the key fits)"]);
    let text = text.replace("and to the", "and enters the");
    assert_eq!(warrants(&text, "Shut > PUSH > Locked", &[]).transition.guard, ["not (the key fits)"]);
}

#[test]
fn a_move_without_its_verb_shares_every_doubt() {
    refuses(
        "Upon a PUSH, the door never moves from Shut to Ajar or from Ajar to Open.",
        "Ajar > PUSH > Open",
    );
    let lopsided = "Upon a PUSH, the door moves from Shut to Ajar or from Ajar to Open if the key fits.";
    refuses(lopsided, "Shut > PUSH > Ajar");
}

#[test]
fn this_state_is_unsettled_once_a_move_has_named_another() {
    let text = "A door is in the Shut state at night.  In this state, it sleeps.  If the bolt timer fires,
   it goes to the Locked state.  If it receives a PUSH in this state, it enters the Open state.";
    refuses(text, "Locked > receive PUSH > Open");
}

#[test]
fn a_label_that_names_an_event_is_no_field() {
    let text = "   In the Shut state, the door reacts to these events:

   *  Push event: The door creaks.  If the key fits, the next state is Open.";
    warrants(text, "Shut > Push > Open", &["Ajar > Push > Open"]);
}

#[test]
fn a_bare_if_leaves_its_condition_to_the_list() {
    let list = |joint: &str| format!(":\n\n   -  a PULL is received, {joint}\n\n   -  the key fits.");
    warrants(&format!("   The door moves from Shut to Open when{}", list("or")), "Shut > PULL > Open", &[]);
    let both = format!("   Upon a PUSH, the door moves from Shut to Open if{}", list("and"));
    let edge = warrants(&both, "Shut > PUSH > Open", &["Shut > PULL > Open"]);
    assert_eq!(edge.transition.guard, ["a PULL is received, and the key fits."]);
}

#[test]
fn a_comma_between_names_ends_no_condition() {
    let text = "   In the Shut state, if a card arrives with the RED, BLUE flags set, the door goes to the Open state.";
    warrants(text, "Shut > card arrives with the RED, BLUE flags set > Open", &[]);
}

#[test]
fn two_values_at_the_end_of_a_condition_are_two_events() {
    let text =
        "   In the Shut state, if the received colour is Red or Green, the door goes to the Open state.";
    warrants(text, "Shut > received colour is Green > Open", &["Shut > received colour is Blue > Open"]);
}

#[test]
fn a_list_of_states_may_be_in_lower_case() {
    let text =
        "   A bolt has three states: drawn, shot and bent.  When in drawn, upon a PUSH, it moves to shot.";
    warrants(text, "drawn > PUSH > shot", &["drawn > PUSH > bent"]);
}

#[test]
fn a_sentence_that_is_read_in_part_is_listed_as_unread() {
    let unread = |text: &str| super::open(text).extract().unwrap().uncovered.len();
    assert_eq!(unread("   A PUSH event moves the door from Shut to Ajar and then sees it on, to Open."), 1);
    assert_eq!(
        unread("   If a bent or rusty key arrives in the Shut state, the door moves to the Open state."),
        1
    );
    assert_eq!(unread("   If a bent key arrives in the Shut state, the door moves to the Open state."), 0);
}

#[test]
fn no_condition_is_lost_between_two_verbs() {
    for text in [
        "In the Shut state, a PUSH message causes it to wait for a KEY and then enter the Open state.",
        "In the Shut state, a PUSH message causes it to send a CREAK if the key fits and enter the Open state.",
        "In the Shut state, the PUSH command tells the peer to free the bolt and enter the Open state.",
        "In the Shut state, upon a PUSH, it sends a PING, waits for a PONG, and enters the Open state.",
        "In the Shut state, upon a PUSH, it enters Open and starts the timer if the key fits, and beeps otherwise.",
        "In the Shut state, it waits for a PUSH message with a key.  When this message arrives, it enters Open.",
        "Open is entered from Shut upon a PUSH and from Ajar upon a PULL, but only if the key fits.",
        "In the Shut state, upon a PUSH, it enters Open.  In both cases, the key must fit.",
    ] {
        let edge = answer(&format!("   {text}"), "Shut > PUSH > Open");
        assert!(!edge.is_warranted() || !edge.transition.guard.is_empty(), "{text}");
    }
}

#[test]
fn the_source_is_not_taken_from_a_state_that_is_only_named() {
    refuses(
        "The Ajar state comes after the Shut state.  In this state, upon a PULL, it enters Open.",
        "Shut > PULL > Open",
    );
    refuses(
        "If the peer, while in the Shut state, receives a PUSH, the door enters Open.",
        "Shut > PUSH > Open",
    );
    refuses(
        "It leaves the Shut state after a PUSH.  It passes through Ajar.  It then enters Open.",
        "Shut > PUSH > Open",
    );
    let record = "State: Shut\n   Event: PUSH\n   Action: If it is barred, it stays in Shut.  Otherwise, it moves to Ajar.
      If the wind blows, it moves to Open.";
    refuses(record, "Shut > PUSH > Open");
}

#[test]
fn what_is_only_checked_is_no_guard() {
    let text = "   In the Shut state, upon a PUSH, the door checks to see if the key fits, and moves to the Ajar state.";
    assert!(warrants(text, "Shut > PUSH > Ajar", &[]).transition.guard.is_empty());
}

#[test]
fn a_list_of_states_needs_no_word_state() {
    let text = "   A PUSH event from either Shut or Ajar causes a transition to Open.";
    warrants(text, "Ajar > PUSH event > Open", &["Locked > PUSH event > Open"]);
}

#[test]
fn how_long_a_state_lasts_is_no_guard() {
    for tail in ["for 5 seconds", "for the Door Lifetime", "with the timer set to T1"] {
        let text = format!("   In the Shut state, upon a PUSH, the door moves to the Open state {tail}.");
        assert!(warrants(&text, "Shut > PUSH > Open", &[]).transition.guard.is_empty(), "{tail}");
    }
    let text = "   In the Shut state, upon a PUSH, the door moves to the Open state for the owner.";
    assert_eq!(warrants(text, "Shut > PUSH > Open", &[]).transition.guard, ["for the owner"]);
}

#[test]
fn a_state_is_not_lent_to_the_other_party() {
    let text = |party: &str| {
        format!(
            "While in the Shut state, the sender MUST knock.  If a PUSH arrives, the {party} enters Open."
        )
    };
    warrants(&format!("   {}", text("sender")), "Shut > PUSH > Open", &[]);
    refuses(&text("receiver"), "Shut > PUSH > Open");
}

#[test]
fn a_guard_ends_where_its_condition_does() {
    let guards = |text: &str, claim: &str| warrants(&format!("   {text}"), claim, &[]).transition.guard;
    let unknown_verb =
        "In the Shut state, upon a PUSH, if the key fits, the server oils the hinge, and enters Open.";
    assert_eq!(guards(unknown_verb, "Shut > PUSH > Open"), ["the key fits"]);
    let reasons = "In the Shut state, upon a PUSH, it enters Open because it is light and it is oiled.";
    assert!(guards(reasons, "Shut > PUSH > Open").is_empty());
    let alternatives =
        "In the Shut state, it enters Open upon a PUSH or as soon as a KEY arrives and the bolt is drawn.";
    assert!(guards(alternatives, "Shut > PUSH > Open").is_empty());
}

#[test]
fn if_so_keeps_its_question_on_the_way_to_the_move() {
    let text = "   In the Shut state, when a KEY arrives, the door tries to determine if
   the key fits.  If so, the door draws the bolt.  If the bolt slides,
   the door moves to the Open state.";
    assert_eq!(
        warrants(text, "Shut > KEY > Open", &[]).transition.guard,
        ["the key fits", "the bolt slides"]
    );
}

#[test]
fn a_receipt_after_since_is_not_the_event() {
    let text = "   When Delay seconds have passed since receipt of the last KNOCK, the
   door moves from the Ajar state to the Shut state.";
    let claim = "Ajar > Delay seconds have passed since receipt of the last KNOCK > Shut";
    warrants(text, claim, &["Ajar > receive last KNOCK > Shut"]);
}

#[test]
fn a_named_period_with_a_reference_is_no_guard() {
    let text = "   In the Shut state, when a PUSH arrives, the door moves to the Open
   state for a period of OPEN_TIME (Section 9).";
    assert!(warrants(text, "Shut > PUSH > Open", &[]).transition.guard.is_empty());
}

#[test]
fn a_piece_of_a_sentence_is_no_guard() {
    let text = "   In the Shut state, when a PUSH arrives before the SLAM event, the SLAM
   event will prevail by returning the door to the Locked state.";
    assert_ne!(super::answer(text, "Shut > PUSH > Locked").verdict, crate::Verdict::Warranted);
}

#[test]
fn a_condition_in_the_state_just_entered_may_not_be_about_the_same_event() {
    for place in ["while in the Shut state", "while it is in the Shut state", "in the Shut state"] {
        let text = format!(
            "   If a timeout occurs, the door moves to the Shut state.  If the owner starts
   to lean on it {place}, it moves to the Open state."
        );
        refuses(&text, "Shut > timeout > Open");
        let happening = text.replace("starts\n   to lean on it", "sends\n   a PUSH");
        warrants(&happening, "Shut > send PUSH > Open", &["Shut > timeout > Open"]);
        let guard = text.replace("starts\n   to lean on it", "has\n   a key");
        refuses(&guard, "Shut > owner has a key > Open");
    }
    let text = "   When a PUSH is received, the door moves to the Open state.  If it is in the
   Locked state and has no key, it moves to the Ajar state instead.";
    warrants(text, "Locked > receive PUSH > Ajar", &[]);
}

#[test]
fn an_event_after_two_alternatives_may_be_that_of_the_last_alone() {
    for tail in ["due to a gust", "as a result of a gust", "in response to a gust", "upon a gust"] {
        let text = format!(
            "The door moves from Shut to Open when it receives a PUSH or when the bolt fails, {tail}."
        );
        refuses(&text, "Shut > receive PUSH > Open");
        refuses(&text, "Shut > gust > Open");
    }
    let plain = "   The door moves from Shut to Open when it receives a PUSH or when the bolt fails.";
    warrants(plain, "Shut > receive PUSH > Open", &[]);
}

#[test]
fn no_event_is_made_of_a_failure_to_cause_or_lost_as_a_subject() {
    for (text, event) in [
        ("In the Shut state, receipt of a PUSH fails to make the door move to Open.", "receive PUSH fails"),
        (
            "In the Shut state, receipt of a PUSH fails to cause the door to move to Open.",
            "receive PUSH fails",
        ),
        ("A timeout, if the bolt is drawn, moves the door from Shut to Open.", "bolt is drawn"),
    ] {
        refuses(text, &format!("Shut > {event} > Open"));
    }
}

#[test]
fn a_move_after_then_does_not_start_where_the_first_did() {
    let text = "   In the Shut state, upon a PUSH, the door moves to the Ajar state and then moves
   to the Open state upon a KICK.";
    warrants(text, "Shut > PUSH > Ajar", &["Shut > PUSH > Open", "Shut > KICK > Open"]);
}

#[test]
fn a_subject_pronoun_is_no_part_of_a_condition_without_a_comma() {
    for text in [
        "   If a PUSH arrives while in the Shut state we send a CREAK and enter the Open state.",
        "   In the Shut state, when a PUSH is received they send a CREAK and enter the Open state.",
        "   In the Shut state, when a PUSH arrives we enter the Open state.",
    ] {
        let edge = warrants(text, "Shut > PUSH > Open", &[]).transition;
        assert!(
            edge.guard.is_empty() && !edge.event.ends_with(" we") && !edge.event.ends_with(" they"),
            "{edge:?}"
        );
    }
}

#[test]
fn a_denial_or_a_hedge_after_a_condition_without_a_comma_is_that_of_the_move() {
    for denial in [
        "we do not",
        "they never",
        "do not",
        "never",
        "doors do not",
        "we also never",
        "we no longer",
        "doors rarely",
        "we might well",
        "doors fail to",
        "it is an error to",
        "doors could send a CREAK and",
    ] {
        let text = format!("   In the Shut state, if a PUSH is received {denial} enter the Open state.");
        refuses(&text, &format!("Shut > PUSH is received {denial} > Open"));
        refuses(&text, "Shut > PUSH is received > Open");
    }
}

#[test]
fn a_condition_of_small_words_is_a_guard() {
    for condition in ["it can", "it does", "it is", "it has to"] {
        let text =
            format!("   In the Shut state, upon a PUSH, the door enters the Open state if {condition}.");
        assert_eq!(warrants(&text, "Shut > PUSH > Open", &[]).transition.guard, [condition]);
    }
}

#[test]
fn where_sets_a_condition_unless_it_tells_what_is_done_there() {
    let guard = |tail: &str| {
        let text = format!("   In the Shut state, upon a PUSH, the door enters the Open state{tail}.");
        warrants(&text, "Shut > PUSH > Open", &[]).transition.guard
    };
    for tail in [" where it has a key", " where it is unbolted", " where it can"] {
        assert_eq!(guard(tail), [tail.trim()]);
    }
    for tail in [" where it waits", " where it will wait", ", where it is safe"] {
        assert!(guard(tail).is_empty(), "{tail}");
    }
}
