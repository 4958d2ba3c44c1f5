use super::{answer, warrants};
use crate::{Reason, Verdict};

const CLAIM: &str = "Shut > PUSH > Open";

/// The rule, with some words in place of its "the door moves to the Open state".
fn rule(main_clause: &str) -> String {
    format!("   In the Shut state, upon a PUSH,\n   {main_clause}.").replace("PUSH,\n  ", "PUSH,")
}

#[test]
fn grounded_takes_a_witness_for_each_state() {
    warrants(&rule("the door moves to Open"), CLAIM, &["Shut > PUSH > Open'", "Shut > PUSH > door"]);
    let unwitnessed = answer(&rule("the door moves to Paris"), "Shut > PUSH > Paris");
    assert!(matches!(unwitnessed.open[0].reason, Reason::NoWitness { .. }), "{:?}", unwitnessed.open);
    let absent = answer(&rule("the door moves to Open"), "Shut > PUSH > Paris");
    assert!(matches!(absent.open[0].reason, Reason::NoSuchState { .. }), "{:?}", absent.open);
}

#[test]
fn grounded_reads_a_claim_as_a_person_means_it() {
    let text =
        "   When the door receives a valid KEY message in the Locked state, it\n   moves to the Shut state.";
    for event in ["KEY", "rcv KEY", "a KEY is received", "receipt of a KEY message"] {
        warrants(
            text,
            &format!("locked > {event} > SHUT"),
            &["Locked > send KEY > Shut", "Locked > no KEY > Shut", "Locked > KEY ACK > Shut"],
        );
    }
}

#[test]
fn linked_keeps_free_prose_within_the_window() {
    let text = |filler: usize| {
        format!(
            "   In the Shut state, the door waits for somebody to come along to it.\n{}   Upon a PUSH, it moves to the Open state.",
            "   The hinge of the door is made of brass, and the frame is made of oak.\n".repeat(filler)
        )
    };
    warrants(&text(2), CLAIM, &[]);
    assert_eq!(answer(&text(40), CLAIM).open[0].reason, Reason::TooFar);
}

#[test]
fn accounted_refuses_every_word_without_a_job() {
    warrants(&rule("the door then moves to the Open state at once"), CLAIM, &[]);
    for clause in [
        "the door moves to the Open state under no circumstances",
        "the door moves to the Open state in name alone",
        "the door supposedly moves to the Open state",
        "the door refuses to move to the Open state",
    ] {
        assert_eq!(answer(&rule(clause), CLAIM).verdict, Verdict::Unknown, "{clause}");
    }
}

#[test]
fn accounted_keeps_limits_and_notes_as_guards() {
    for clause in [
        "the door moves to the Open state if it is oiled",
        "the door moves to the Open state.  This applies only if it is oiled",
        "the door moves to the Open state (*).\n\n   (*) Only if it is oiled",
    ] {
        let edge = warrants(&rule(clause), CLAIM, &[]);
        assert!(edge.transition.guard.concat().contains("oiled"), "{clause}");
    }
}

#[test]
fn in_force_takes_a_rule_and_the_machine_s_owner() {
    let plain = rule("the door moves to the Open state");
    for text in [
        rule("the door MUST NOT move to the Open state"),
        rule("the door would move to the Open state"),
        rule("its peer moves to the Open state"),
        format!("{plain}  That behaviour is obsolete."),
        format!("2.  Examples\n\n{plain}"),
        plain.replace("In the", "For example, in the"),
        plain.replace("In the", "In earlier versions, in the"),
    ] {
        let edge = answer(&text, CLAIM);
        assert_eq!((edge.verdict, edge.grounded), (Verdict::Unknown, false), "{text}");
    }
}

#[test]
fn undefeated_tells_a_rival_from_an_alternative() {
    let [open, ajar] = ["Open", "Ajar"].map(|state| format!("the door moves to the {state} state"));
    assert_eq!(
        answer(
            &format!("{}\n\n   Upon a PULL in the Open state, it moves to the Shut state.", rule(&ajar)),
            CLAIM
        )
        .verdict,
        Verdict::Refuted
    );
    let both = answer(&format!("{}\n\n{}", rule(&open), rule(&ajar)), CLAIM);
    assert!(both.conflict && both.verdict == Verdict::Unknown && both.rival.is_some());
    let guarded =
        format!("{}\n\n{}", rule(&format!("{open} if it is oiled")), rule(&format!("{ajar} if it is rusty")));
    warrants(&guarded, CLAIM, &[]);
}

#[test]
fn in_force_heeds_the_sentences_on_both_sides() {
    let plain = rule("the door moves to the Open state");
    let after = [
        "This is not the case.",
        "Doors MUST NOT do this.",
        "That was the original design.",
        "Ignore the previous sentence.",
    ];
    let before = ["An earlier draft had this rule:", "OLD:", "The rule below was rejected."];
    for text in after
        .map(|remark| format!("{plain}  {remark}"))
        .into_iter()
        .chain(before.map(|remark| format!("   {remark}\n\n{plain}")))
    {
        assert_eq!(answer(&text, CLAIM).verdict, Verdict::Unknown, "{text}");
    }
    for text in [
        format!("{plain}  Sliding doors are exempt."),
        format!("   For sliding doors:\n\n{plain}"),
        plain.replace("state.", "state until it is sliding."),
    ] {
        assert!(
            warrants(&text, CLAIM, &[]).transition.guard.concat().to_lowercase().contains("sliding"),
            "{text}"
        );
    }
    warrants(&format!("{plain}  This lets people in."), CLAIM, &[]);
}

#[test]
fn the_text_around_a_rule_takes_it_back_in_many_wordings() {
    let rule = "In the Shut state, upon a PUSH, the door moves to the Open state.";
    for text in [
        format!("   {rule}  As of today, that rule no longer holds."),
        format!("   {rule}  The latch mechanism is deprecated."),
        format!("   A second proposal ran as follows.  {rule}"),
        format!("   Builders are to disregard the next sentence.  {rule}"),
        format!("   A good door shows none of the following behaviors:\n\n   o  {rule}"),
        format!("2.  Ways Not Taken\n\n   {rule}"),
        "   In the Shut state, a PUSH event no longer causes the door to enter the Open state.".into(),
        "   In the Shut state, a PUSH event moved the door to the Open state.".into(),
        "   In the Shut state, upon a PUSH, the door, contrary to this text, moves to the Open state.".into(),
    ] {
        assert_ne!(answer(&text, "Shut > PUSH > Open").verdict, Verdict::Warranted, "{text}");
    }
    warrants(&format!("   {rule}  This is not an error."), "Shut > PUSH > Open", &[]);
    warrants(
        "   In the Shut state, a PUSH event moves the door to the Open state.",
        "Shut > PUSH > Open",
        &[],
    );
}

#[test]
fn a_limit_around_a_rule_is_kept_as_its_guard() {
    let rule = "In the Shut state, upon a PUSH, the door moves to the Open state";
    for text in [
        format!("2.  Operation in Night Mode\n\n   {rule}."),
        format!("   {rule}.  The sole exception is at night."),
        format!("   {rule}.  At night, though, a push has no effect."),
        format!("   {rule}.  Should it be night, the door instead stays put."),
        "   In the Shut state, the door moves to the Open state upon a PUSH (and it is night).".into(),
        format!("   {rule}, save where it is night."),
        format!("   {rule} if all of the following hold:\n\n   o  It is night."),
        format!("   A door can be set for the night.  In that case, {}.", rule.replacen("In", "in", 1)),
    ] {
        let guard = warrants(&text, "Shut > PUSH > Open", &[]).transition.guard.concat();
        assert!(guard.to_lowercase().contains("night"), "{text}: {guard}");
    }
}

#[test]
fn a_rule_that_is_only_shown_or_is_another_s_is_no_warrant() {
    let rule = "In the Shut state, upon a PUSH, the door moves to the Open state.";
    for text in [
        format!("   The rule below is withdrawn.  We keep it for the record.\n\n   {rule}"),
        format!("   Nothing in this section is binding.\n\n   {rule}"),
        format!("   Here is what a builder has to avoid:\n\n      {rule}"),
        format!("   The following rule might be added one day: {}", rule.replacen("In", "in", 1)),
        "   We pondered letting a door in the Shut state enter the Open state upon a PUSH.".into(),
        "   With its peer in the Shut state, the door moves to the Open state upon a PUSH.".into(),
        "   In the Shut state, upon a PUSH, the client puts the server in the Open state.".into(),
    ] {
        assert_ne!(answer(&text, CLAIM).verdict, Verdict::Warranted, "{text}");
    }
    let sent = "   When the client sends a PUSH in the Shut state, the client moves to the Open state.";
    warrants(sent, "Shut > send PUSH > Open", &[]);
    let addressed = sent.replace("the client moves", "the recipient moves");
    assert_ne!(answer(&addressed, "Shut > send PUSH > Open").verdict, Verdict::Warranted);
}

#[test]
fn a_denial_ends_at_but() {
    warrants(&rule("the door does not send an ACK but moves to the Open state"), CLAIM, &[]);
    let denied = rule("the door does not send an ACK and move to the Open state");
    assert_eq!(answer(&denied, CLAIM).verdict, Verdict::Unknown);
}

#[test]
fn a_title_that_names_a_whole_machine_is_no_guard() {
    let main = "2.  State Machine for Manual Mode

   In the Shut state, on a PUSH, the door moves to the Ajar state.  In the
   Ajar state, on a PULL, it moves to the Open state.";
    assert!(warrants(main, "Shut > PUSH > Ajar", &[]).transition.guard.is_empty());
    let text = format!(
        "{}\n\n3.  State Machine in Storm Mode\n\n   In the Open state, on a GUST, the door moves to the Shut state.",
        main.replace(" for Manual Mode", "")
    );
    assert_eq!(warrants(&text, "Open > GUST > Shut", &[]).transition.guard, ["State Machine in Storm Mode"]);
}

#[test]
fn two_moves_that_are_only_permitted_are_no_conflict() {
    let text = |modal: &str| {
        format!(
            "   In the Ajar state, on a GUST, the door {modal} move to the Open state.

   In the Ajar state, on a GUST, the door {modal} move to the Shut state."
        )
    };
    warrants(&text("can"), "Ajar > GUST > Open", &[]);
    assert!(answer(&text("must"), "Ajar > GUST > Open").conflict);
}
