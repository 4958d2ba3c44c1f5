//! Errata, quotations, updating RFCs, and the verification of stored results.

mod common;

use common::{Sandbox, claim, erratum};
use serde_json::{Value, json};

const SPEC: &str = "Doors

1.  Introduction

   A door has one handle on each side.

2.  Door State Machine

   Shut state:

      When a PUSH is received, the door makes up its mind at once:

        - sends a CREAK message, and

        - changes its state to Open.

      When a KICK is received, the door:

        - changes its state to Open.

   Open state:

      When a PULL is received, the door moves to the Shut state.

   Stuck state:

      When OIL is received, the door moves to the Shut state.
";
const PULL: &str = "When a PULL is received, the door moves to the Shut state.";
const WITH: &str = "spec.txt --errata errata.json";

fn with(errata: Value) -> Sandbox {
    let sandbox = Sandbox::with(SPEC);
    sandbox.write("errata.json", errata.to_string());
    sandbox
}

fn retarget(id: u32, status: &str, target: &str) -> Value {
    erratum(id, status, "2", &PULL.replace(", ", ",\r\n"), &PULL.replace("Shut", target))
}

fn verdicts(errata: Value, claims: &[(&str, &str, &str)]) -> String {
    let sandbox = with(errata);
    claims
        .iter()
        .map(|(from, event, to)| {
            sandbox.check(WITH, claim(from, event, to))["verdict"].as_str().unwrap().to_owned()
        })
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_status_has_its_effect_on_the_stale_the_corrected_and_another_claim() {
    let claims = [("Open", "PULL", "Shut"), ("Open", "PULL", "Stuck"), ("Shut", "PUSH", "Open")];
    assert_eq!(verdicts(json!([retarget(1, "Verified", "Stuck")]), &claims), "refuted warranted warranted");
    assert_eq!(
        verdicts(json!([retarget(1, "Held for Document Update", "Stuck")]), &claims),
        "unknown unknown warranted"
    );
    assert_eq!(verdicts(json!([retarget(1, "Reported", "Stuck")]), &claims), "unknown unknown warranted");
    assert_eq!(verdicts(json!([retarget(1, "Rejected", "Stuck")]), &claims), "warranted refuted warranted");
    assert_eq!(
        verdicts(json!([erratum(1, "Reported", "2", PULL, &PULL.replace(", the", ", then the"))]), &claims),
        "warranted refuted warranted"
    );
}

#[test]
fn verified_errata_that_disagree_conflict() {
    let answer = with(json!([retarget(1, "Verified", "Stuck"), retarget(2, "Verified", "Open")]))
        .check(WITH, claim("Open", "PULL", "Stuck"));
    assert_eq!((&answer["verdict"], &answer["conflict"]), (&json!("unknown"), &json!(true)));
}

#[test]
fn extract_shows_the_corrected_edge_and_the_stale_one() {
    let edges = with(json!([retarget(1, "Verified", "Stuck")])).edges(WITH);
    assert_eq!(edges[..2], ["Open > PULL is received > Shut (refuted)", "Open > PULL is received > Stuck"]);
}

#[test]
fn an_erratum_on_a_scope_changes_the_clauses_under_it() {
    let moved =
        erratum(1, "Verified", "2", "Open state:\n\n   When a PULL", "Stuck state:\n\n   When a PULL");
    assert_eq!(
        verdicts(json!([moved]), &[("Open", "PULL", "Shut"), ("Stuck", "PULL", "Shut")]),
        "refuted warranted"
    );
}

#[test]
fn an_uncertain_place_is_open_over_its_candidates_or_its_section_and_no_further() {
    let claims = [("Shut", "PUSH", "Open"), ("Shut", "KICK", "Open"), ("Open", "PULL", "Shut")];
    assert_eq!(
        verdicts(
            json!([erratum(1, "Verified", "2", "changes its state to Open", "changes its state to Stuck")]),
            &claims
        ),
        "unknown unknown warranted"
    );
    assert_eq!(
        verdicts(json!([erratum(1, "Verified", "2", "", "Doors also slide.")]), &claims),
        "unknown unknown unknown"
    );
    assert_eq!(
        verdicts(json!([erratum(1, "Verified", "1", "words that are nowhere", "others")]), &claims),
        "warranted warranted warranted"
    );
    assert_eq!(
        verdicts(json!([erratum(1, "Verified", "2", PULL, "[See the notes.]")]), &claims),
        "warranted warranted unknown"
    );
}

#[test]
fn quotes_bind_as_reporters_write_them() {
    let binding = |section: &str, quote: &str| {
        let found = with(json!([erratum(1, "Reported", section, quote, "x")]))
            .laser(&format!("errata {WITH} --format json"))
            .json()["errata"][0]
            .clone();
        format!("{} {}", found["binding"].as_str().unwrap(), found["spans"])
    };
    assert_eq!(binding("9", PULL), "bound [[23,23]]");
    assert_eq!(
        binding("2", "|  When a PULL is received, the door\r\n          ^^^^\r\n|  moves to the Shut state."),
        "bound [[23,23]]"
    );
    assert_eq!(
        binding(
            "2",
            "The text says:\n\nWhen a PUSH is received, the door ... message, and - changes its state to Open."
        ),
        "bound [[11,15]]"
    );
    assert_eq!(binding("2, Stuck state", "the door moves to the Shut state"), "bound [[27,27]]");
    assert_eq!(binding("2", "the door moves to the Shut state"), "ambiguous [[23,23],[27,27]]");
    assert_eq!(binding("GLOBAL", "moves to"), "global [[23,23],[27,27]]");
}

#[test]
fn a_quotation_stands_or_is_refuted_with_its_correction() {
    let quote = |status: &str, words: &str| {
        with(json!([erratum(1, status, "1", "one handle on each side", "two handles on each side")]))
            .check(WITH, json!({"quote": words}))
    };
    let stale = quote("Verified", "A door has\n one handle");
    assert_eq!(
        (&stale["verdict"], &stale["corrected"]),
        (&json!("refuted"), &json!("A door has two handles"))
    );
    assert_eq!(quote("Verified", "A door has two handles")["verdict"], "warranted");
    assert_eq!(quote("Reported", "A door has two handles")["open"][0]["obligation"], json!({"erratum": 1}));
    assert_eq!(quote("Reported", "A door has one handle")["verdict"], "unknown");
    assert_eq!(quote("Reported", "on each side.")["verdict"], "warranted");
    assert_eq!(quote("Reported", "on each sid")["verdict"], "unknown");
}

#[test]
fn a_broken_or_missing_registry_never_reads_as_no_errata() {
    let sandbox = with(json!([retarget(1, "Verified", "Stuck")]));
    sandbox.write("cut.json", &sandbox.read("errata.json")[..60]);
    sandbox.laser("extract spec.txt --errata cut.json").expect(2, "cut.json: not a whole errata registry");
    sandbox.write("data/rfc90001.txt", SPEC);
    sandbox.laser("check 90001 --from Open --event PULL --to Shut").expect(3, "laser fetch");
    sandbox.laser("check 90001 --from Open --event PULL --to Shut --no-errata").expect(0, "as published");
}

fn updated(update: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("data/errata.json", "[]");
    sandbox.write("data/rfc90001.txt", SPEC);
    sandbox.write("data/rfc90001.json", json!({"updated_by": ["RFC90002"]}).to_string());
    sandbox.write("data/rfc90002.txt", format!("Better Doors\n\n1.  Changes to RFC 90001\n\n{update}\n"));
    sandbox
}

#[test]
fn an_update_replaces_text_or_leaves_its_section_unknown() {
    let sandbox = updated(&format!(
        "   In Section 2:\n\n   OLD:\n\n      {PULL}\n\n   NEW:\n\n      {}",
        PULL.replace("Shut", "Stuck")
    ));
    sandbox.laser("check 90001 --from Open --event PULL --to Shut").expect(0, "rfc90002: not examined");
    sandbox.laser("check 90001 --from Open --event PULL --to Shut --follow-updates").expect(1, "RFC 90002");
    assert_eq!(
        sandbox.check("90001 --follow-updates", claim("Open", "PULL", "Stuck"))["occurrence"]["document"],
        "rfc90002"
    );
    sandbox.laser("extract 90001 --follow-updates --format json -o stored.json");
    sandbox.laser("verify stored.json").expect(0, "5 verified, 0 failed");
    let mention = updated("   Doors that slide do not follow Section 2 of RFC 90001.");
    mention.laser("check 90001 --from Open --event PULL --to Shut --follow-updates").expect(3, "rfc90002:5");
}

#[test]
fn an_event_that_a_cited_rfc_defines_is_witnessed_through_the_bibliography() {
    let sandbox = updated("   None.");
    sandbox.write("data/rfc90003.txt", "Events\n\n1.  Events\n\n   Event 1: Knock\n\n   Event 2: Ring\n");
    let citing = "      The events are those of [EV].  On a bell event (Event 2), the door moves to the Open state.\n\n3.  References\n\n   [EV]  \"Events\", RFC 90003.\n";
    sandbox.write("data/rfc90001.txt", format!("{SPEC}\n{citing}"));
    assert_eq!(sandbox.check("90001", claim("Stuck", "Ring", "Open"))["verdict"], "unknown");
    let answer = sandbox.check("90001 --follow-updates", claim("Stuck", "Ring", "Open"));
    assert_eq!((&answer["verdict"], &answer["binding"]), (&json!("warranted"), &json!("rfc90003")));
    assert!(
        answer["certificate"]["leaves"].as_array().unwrap().iter().any(|leaf| leaf["role"] == "bibliography")
    );
}

#[test]
fn diff_lists_what_was_added_removed_and_changed() {
    let sandbox = Sandbox::with(SPEC);
    sandbox.write("new.txt", SPEC.replace(PULL, &PULL.replace("Shut", "Stuck")).replace("OIL", "GREASE"));
    let found = sandbox.laser("diff spec.txt new.txt --format json").json();
    let summary = json!([
        found["added"][0]["event"],
        found["removed"][0]["event"],
        found["changed"][0]["old"]["to"],
        found["changed"][0]["new"]["to"],
        found["unchanged"]
    ]);
    assert_eq!(summary, json!(["GREASE is received", "OIL is received", "Shut", "Stuck", 2]));
}

#[test]
fn verify_passes_what_extract_wrote_and_names_each_tampering() {
    let elsewhere = erratum(1, "Verified", "1", "one handle", "one knob");
    let sandbox = with(json!([elsewhere]));
    let stored = sandbox.laser(&format!("extract {WITH} --format json")).json();
    let verify = |tamper: &dyn Fn(&mut Value)| {
        let mut changed = stored.clone();
        tamper(&mut changed["machines"][0]["edges"][0]);
        sandbox.write("stored.json", changed.to_string());
        sandbox.laser("verify stored.json --errata errata.json")
    };
    verify(&|_| ()).expect(0, "4 verified, 0 failed");
    verify(&|edge| edge["to"] = "Stuck".into()).expect(1, "its certificate is for");
    verify(&|edge| (edge["to"], edge["certificate"]["hypothesis"]["to"]) = ("Stuck".into(), "Stuck".into()))
        .expect(1, "the text has \"Open\", not \"Stuck\"");
    verify(&|edge| edge["verdict"] = "refuted".into()).expect(1, "it is warranted, not refuted");
    verify(&|edge| edge["certificate"]["ledger"] = json!([]))
        .expect(1, "the ledger has no entry for erratum 1");
    verify(&|edge| edge["certificate"]["ledger"][0]["ruling"] = "nowhere".into()).expect(0, "0 failed");
    verify(&|edge| edge["certificate"]["ledger"][0]["ruling"] = "rejected".into())
        .expect(1, "the ledger has");
    verify(&|edge| edge["certificate"]["leaves"][0]["bytes"] = json!([[0, 5]]))
        .expect(1, "is not evidence of this clause");
    for leaf in 0..stored["machines"][0]["edges"][0]["certificate"]["leaves"].as_array().unwrap().len() {
        verify(&|edge| drop(edge["certificate"]["leaves"].as_array_mut().unwrap().remove(leaf)))
            .expect(1, "leave an obligation open");
    }
    sandbox.write(
        "errata.json",
        json!([elsewhere, erratum(2, "Reported", "1", "A door has", "Each door has")]).to_string(),
    );
    verify(&|_| ()).expect(0, "0 failed");
    sandbox.write("errata.json", json!([elsewhere, retarget(2, "Reported", "Stuck")]).to_string());
    verify(&|_| ()).expect(1, "erratum 2 touches it");
    sandbox.write("errata.json", json!([elsewhere]).to_string());
    sandbox.write("spec.txt", SPEC.replace("Doors", "Doorz"));
    verify(&|_| ()).expect(1, "the document spec differs");
}

#[test]
fn verify_fails_a_stripped_slot_and_a_state_that_nothing_witnesses() {
    let sandbox = Sandbox::with(
        "Doors\n\n1.  Door\n\n   In the Shut state, upon a PUSH, if it is oiled, the door sends a CREAK\n   and moves to the Open state.\n",
    );
    let stored = sandbox.laser("extract spec.txt --format json").json();
    let verify = |tamper: &dyn Fn(&mut Value)| {
        let mut changed = stored.clone();
        tamper(&mut changed["machines"][0]);
        sandbox.write("stored.json", changed.to_string());
        sandbox.laser("verify stored.json")
    };
    verify(&|_| ()).expect(0, "1 verified, 0 failed");
    for (slot, role) in [("guard", "guard"), ("outputs", "output")] {
        verify(&|machine| {
            let edge = &mut machine["edges"][0];
            (edge[slot], edge["certificate"]["hypothesis"][slot]) = (json!([]), json!([]));
            edge["certificate"]["leaves"].as_array_mut().unwrap().retain(|leaf| leaf["role"] != role);
        })
        .expect(1, role);
    }
    verify(&|machine| machine["states"].as_array_mut().unwrap().push("Stuck".into())).expect(1, "Stuck");
    verify(&|machine| machine["initial"] = "Open".into()).expect(1, "Open");
}

const TABLE: &str = "Doors

1.  State Table

   State     Event     Next State
   -----     -----     ----------
   Shut      PUSH      Open
   Open      PULL      Shut
   Shut      KICK      Stuck
";

fn table_edges(old: &str, new: &str) -> Vec<String> {
    let sandbox = Sandbox::with(TABLE);
    sandbox.write("errata.json", json!([erratum(1, "Verified", "1", old, new)]).to_string());
    sandbox.edges(WITH)
}

#[test]
fn a_correction_that_breaks_a_table_leaves_its_edges_unknown() {
    let edges = table_edges("State     Event     Next State", "State     Event     Remark of the day");
    assert_eq!(
        edges,
        ["Open > PULL > Shut (unknown)", "Shut > KICK > Stuck (unknown)", "Shut > PUSH > Open (unknown)"]
    );
}

#[test]
fn a_verified_deletion_is_applied() {
    let edges =
        table_edges("Open      PULL      Shut\n   Shut      KICK      Stuck", "Open      PULL      Shut");
    assert_eq!(edges, ["Open > PULL > Shut", "Shut > KICK > Stuck (refuted)", "Shut > PUSH > Open"]);
}

#[test]
fn a_held_erratum_on_a_figure_holds_only_the_arrows_that_it_changes() {
    let figure = "\
      +------+    PUSH     +------+    PULL     +------+
      | Shut |------------>| Ajar |------------>| Open |
      +------+             +------+             +------+";
    let sandbox = Sandbox::with(&format!(
        "Doors\n\n1.  Door\n\n      {figure}\n\n                 Figure 1: State Diagram\n"
    ));
    let redrawn = figure.replace("PULL", "KICK");
    for (old, new) in [(figure, redrawn.as_str()), ("Figure 1", "The arrow for PULL should not be there.")] {
        sandbox
            .write("errata.json", json!([erratum(1, "Held for Document Update", "1", old, new)]).to_string());
        assert_eq!(sandbox.edges(WITH), ["Ajar > PULL > Open (unknown)", "Shut > PUSH > Ajar"], "{old}");
    }
}

#[test]
fn a_certificate_may_cite_the_sentence_that_repeats_its_heading() {
    let sandbox = Sandbox::with(
        "Doors\n\n1.  Shut State\n\n   BOLT timer expires:\n\n   o  If the BOLT timer expires, the door moves to the Open state.\n\n2.  Open State\n\n   On a SLAM, the door moves to the Shut state.\n",
    );
    sandbox.write("stored.json", sandbox.laser("extract spec.txt --format json").json().to_string());
    sandbox.laser("verify stored.json").expect(0, "2 verified, 0 failed");
}

#[test]
fn a_conflict_that_fails_for_its_rival_says_so() {
    let rule =
        |target| format!("   In the Shut state, upon a PUSH, the door moves to the {target} state.\n\n");
    let sandbox = Sandbox::with(&format!("1.  Door\n\n{}{}", rule("Open"), rule("Ajar")));
    let mut stored = sandbox.laser("extract spec.txt --format json").json();
    stored["machines"][0]["edges"][0]["rival"]["hypothesis"]["event"] = "PULL".into();
    sandbox.write("stored.json", stored.to_string());
    sandbox.laser("verify stored.json").expect(1, "its own certificate holds, but not its rival's");
}
