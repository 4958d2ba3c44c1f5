//! Input that would change a verdict unseen is refused, or draws a warning.

mod common;

use common::{EXAMPLE, Output, Sandbox, erratum};
use serde_json::{Value, json};

#[track_caller]
fn expect_quiet(output: &Output) {
    assert_eq!((output.code, output.stderr.as_str()), (0, ""));
}

fn trace(log: &str) -> Output {
    let sandbox = Sandbox::new();
    sandbox.write("log", log);
    sandbox.laser("trace example log --format json")
}

#[test]
fn a_trace_has_its_states_checked_under_their_usual_names() {
    trace("event,new_state\nAcquire,Leased\n").expect(1, "violation");
    trace("state,event,next_state\nIdle,Acquire,Leased\n").expect(1, "violation");
    expect_quiet(&trace("state,trigger,new_state\nIdle,Acquire,Requesting\n"));
    let other = trace("event,phase\nAcquire,Leased\n");
    other.expect(0, "not checked: \"phase\"");
    assert_eq!(other.json()["unchecked_fields"], json!(["phase"]));
    trace("event,note\nAcquire,\"a\nRelease,b\n").expect(2, "line 2 opens a quote");
}

#[test]
fn unknown_fields_of_families_and_predictions_are_named() {
    let sandbox = Sandbox::new();
    let score = |gold: &Value, predicted: &Value| {
        let family = json!({"family": "f", "rfc": "example", "lines": [76, 82], "gold": [gold]});
        sandbox.write_lines("families", [family]);
        sandbox.write_lines("predictions", [json!({"family": "f", "transitions": [predicted]})]);
        sandbox.laser("eval behavior --families families --predictions predictions")
    };
    let plain = common::claim("Idle", "Acquire", "Requesting");
    let mut guarded = plain.clone();
    guarded["guard"] = "it rains".into();
    score(&guarded, &plain).expect(0, "families: not checked: \"guard\"");
    score(&plain, &guarded).expect(0, "predictions: not checked: \"guard\"");
    assert!(!score(&plain, &plain).stderr.contains("not checked"));
}

#[test]
fn unknown_fields_of_labels_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "labels.json",
        json!({"rfc": 90001, "protocol": "Doors", "machines": [], "machine": []}).to_string(),
    );
    sandbox.laser("eval machines --labels labels.json").expect(2, "labels.json: not checked: \"machine\";");
}

#[test]
fn a_copy_without_its_header_is_told_so_and_can_be_named() {
    let sandbox = Sandbox::with(&EXAMPLE.replace("Internet-Draft", "RFC 90001"));
    let mut record = erratum(1, "Verified", "1", "holds at most one lease", "holds at most two leases");
    record["doc-id"] = "RFC90001".into();
    sandbox.write("data/errata.json", json!([record]).to_string());
    sandbox.write("claims", "quote\nA client holds at most one lease.\n");
    let check = |flags: &str| sandbox.laser(&format!("check spec.txt --claims claims {flags}"));
    check("--format json").expect(0, "does not say which RFC it is, so no errata are applied");
    check("--errata data/errata.json").expect(0, "has none for it: its records are for rfc90001");
    expect_quiet(&check("--no-errata"));
    let named = check("--rfc 90001 --format json");
    assert_eq!((named.code, named.stderr.as_str()), (1, ""));
    sandbox.write("stored.json", named.stdout);
    sandbox.laser("verify stored.json").expect(0, "1 verified");
    sandbox.laser("extract example --rfc 90001").expect(2, "fits no document");
    expect_quiet(&Sandbox::with(EXAMPLE).laser("extract spec.txt"));
}

#[test]
fn lost_indentation_draws_a_warning() {
    let flush: String = EXAMPLE.lines().map(|line| format!("{}\n", line.trim_start())).collect();
    Sandbox::with(&flush).laser("extract spec.txt").expect(0, "its layout cannot be trusted");
    expect_quiet(&Sandbox::with(&format!("          A Centred Title\n\n{flush}")).laser("extract spec.txt"));
}

#[test]
fn data_is_no_specification() {
    let sandbox = Sandbox::new();
    for format in ["json", "csv", "dot", "mermaid"] {
        sandbox.laser(&format!("extract example --format {format} -o out")).expect(0, "");
        sandbox.laser("extract out").expect(2, "no specification");
    }
    expect_quiet(&Sandbox::with(&format!("[Draft, June, 2026]\n{EXAMPLE}")).laser("extract spec.txt"));
}

/// Why passages of a text are listed as unread.
fn unread(text: &str) -> String {
    let found = Sandbox::with(text).laser("extract spec.txt --format json").json();
    found["uncovered"].as_array().unwrap().iter().map(|passage| passage["reason"].to_string()).collect()
}

#[test]
fn a_sentence_or_a_range_past_a_limit_is_listed_as_unread() {
    let padded = |lines: usize| {
        let padding = "      red green blue white black lamp lamp lamp lamp lamp\n".repeat(lines);
        EXAMPLE.replace("the client stops the\n", &format!("the client stops the\n{padding}"))
    };
    assert!(unread(&padded(41)).contains("400 tokens in a sentence"));
    assert!(!unread(&padded(30)).contains("limit"));
    assert!(unread(&EXAMPLE.replace("Events 2-6", "Events 2-9999")).contains("1024 values in a range"));
    assert!(!unread(EXAMPLE).contains("limit"));
}

#[test]
fn a_range_of_states_past_the_limit_is_unread_and_no_state() {
    let table = |range: &str| {
        format!(
            "1.  State Machine\n\n   State      Event     Next State\n   -----      -----     ----------\n   \
             S1         Push      S2\n   S2         Pull      S3\n   S3         Push      S1\n   {range:11}Kick      S1\n"
        )
    };
    assert_eq!(unread(&table("S2-S3")), "");
    assert_ne!(unread(&table("S2-S9999")), "");
    assert!(!Sandbox::with(&table("S2-S9999")).edges("spec.txt").concat().contains("S9999"));
}

#[test]
fn the_settings_of_another_program_break_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write(".env/bin/python", "");
    expect_quiet(&sandbox.laser("extract example"));
    let sandbox = Sandbox::new();
    sandbox.write(".env", "db: {host: x}\nNUL=a\0b\nLASER_TIMEOUT=soon\n");
    expect_quiet(&sandbox.laser("--version"));
    sandbox.laser("extract example").expect(0, "LASER_TIMEOUT is \"soon\"");
    sandbox.write(".env", "A=1\nOPENAI_API_KEY=my secret\n");
    expect_quiet(&sandbox.laser("--version"));
    let faulty = sandbox.laser("extract example");
    faulty.expect(0, ".env is not used, as its line 2 cannot be read");
    assert!(!faulty.stderr.contains("secret"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_the_old_output_and_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    let sandbox = Sandbox::new();
    sandbox.write("all/a.txt", EXAMPLE);
    sandbox.write("out/found", "old");
    // Nobody writes to this pipe, so the scan waits with its output open.
    assert!(Command::new("mkfifo").arg(sandbox.path("all/b.txt")).status().unwrap().success());
    let files = || std::fs::read_dir(sandbox.path("out")).unwrap().count();
    let mut scan = sandbox.command(&["scan", "all", "--no-errata", "-o", "out/found"]).spawn().unwrap();
    while files() < 2 && scan.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", scan.id())]).status().unwrap();
    assert_eq!(scan.wait().unwrap().signal(), Some(2));
    assert_eq!((files(), sandbox.read("out/found").as_str()), (1, "old"));
}

#[test]
fn a_slip_in_the_document_of_one_erratum_is_named() {
    let sandbox = Sandbox::new();
    let with_first_for = |document: &str| {
        let records = include_str!("../assets/example-errata.json").replacen("\"example\"", document, 1);
        sandbox.write("errata.json", records);
        sandbox.laser("check example --errata errata.json --from Requesting --event DenyMsg --to Idle")
    };
    with_first_for("\" example \"").expect(0, "erratum 1");
    with_first_for("\"exmaple\"").expect(1, "the records for \"exmaple\" are not applied");
}

#[test]
fn a_fence_around_claims_and_an_empty_file_of_edits_are_named() {
    let sandbox = Sandbox::new();
    sandbox
        .write("claims.json", format!("```json\n{}\n```\n", common::claim("Idle", "Acquire", "Requesting")));
    sandbox.laser("check example --claims claims.json").expect(2, "a Markdown fence");
    sandbox.write("edits.toml", "\n");
    sandbox.laser("extract example --edits edits.toml").expect(2, "edits.toml: it is empty");
}

#[test]
fn no_line_of_a_log_is_skipped_for_its_colours_or_its_spaces() {
    let sandbox = Sandbox::new();
    sandbox.write("map.toml", "format = 1\n[[rule]]\nline = '^on (?<event>\\w+)$'\nevent = '${event}'\n");
    sandbox.write("log", "\x1b[32mon Acquire\x1b[0m\non\u{a0}GrantMsg\n");
    sandbox.laser("trace example log --map map.toml").expect(0, "all 2 steps");
}

#[test]
fn source_code_whose_lines_end_in_cr_keeps_each_citation() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "//= https://www.rfc-editor.org/rfc/rfc90001\r//# Doors swing.\rint a;\r".repeat(2));
    let found = sandbox.laser("cite a.c --no-errata --format json").json();
    assert_eq!(found["citations"][1]["line"], 4);
}

#[test]
fn labels_in_full_width_letters_give_the_same_scores() {
    let sandbox = Sandbox::new();
    sandbox.write("data/rfc90001.txt", EXAMPLE);
    sandbox.write("data/errata.json", json!([erratum(1, "Rejected", "1", "lamp", "torch")]).to_string());
    let score = |idle: &str| {
        let edge = json!({"from": idle, "event": "Acquire", "to": "Requesting", "keywords": [["acquire"]],
            "stated": [{"lines": [85, 85], "form": "prose"}]});
        let machine = json!({"scope": [[85, 85]], "loops": false, "edges": [edge],
            "states": [{"name": idle}, {"name": "Requesting"}]});
        sandbox.write("labels.json", json!({"rfc": 90001, "machines": [machine]}).to_string());
        sandbox.laser("eval machines --labels labels.json --format json").json()
    };
    assert_eq!(score("\u{ff29}\u{ff44}\u{ff4c}\u{ff45}"), score("Idle"));
    assert_ne!(score("Busy"), score("Idle"));
}
