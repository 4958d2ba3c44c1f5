//! What each format shows of a machine. The programs that read them are run in `programs/test_formats.py`.

mod common;

use common::Sandbox;
use laser::{Format, Machines, Options, Specification};
use serde_json::json;

const DOOR: &str = "Doors

1.  State Machine

   The initial state is Shut.

   In the Shut state, when a KNOCK message is received, the door sends
   a WELCOME message and moves to the Open state.

   In the Open state, when the hold timer expires, if the way is clear,
   the door moves to the Shut state.

   In the Open state, when the hold timer expires, if the way is
   blocked, the door moves to the Stuck state.

2.  State Table

   State    Event            Next State
   -----    -----            ----------
   Shut     receive KNOCK    Open
   Stuck    Push             Shut
";

const FORMATS: [Format; 13] = [
    Format::Table,
    Format::Json,
    Format::Dot,
    Format::Mermaid,
    Format::Promela,
    Format::Uppaal,
    Format::Html,
    Format::Csv,
    Format::Scxml,
    Format::Plantuml,
    Format::Mealy,
    Format::Rust,
    Format::Svg,
];

/// The door in a format, after a change to what was read.
fn door_after(format: Format, change: impl Fn(&mut laser::Extraction)) -> String {
    let specification = Specification::from_text("door", DOOR, &Options::default()).unwrap();
    let mut extraction = specification.extract().unwrap();
    change(&mut extraction);
    Machines::new(&specification, extraction).export(format).unwrap()
}

fn door(format: Format) -> String {
    door_after(format, |_| ())
}

fn example(format: &str) -> common::Output {
    Sandbox::new().laser(&format!("extract example --format {format}"))
}

#[test]
fn two_passages_make_one_transition_that_cites_both() {
    for format in
        [Format::Table, Format::Dot, Format::Mermaid, Format::Plantuml, Format::Promela, Format::Rust]
    {
        let text = door(format);
        let lines: Vec<&str> = text.lines().filter(|line| line.contains("KNOCK / WELCOME")).collect();
        assert!(matches!(lines[..], [line] if line.contains("7-8") && line.contains("20")), "{text}");
    }
}

#[test]
fn a_step_of_a_path_has_its_symbol_its_messages_and_its_passages() {
    let found = Sandbox::with(DOOR).laser("paths spec.txt --format json").json();
    let step = &found["paths"][0][0];
    assert_eq!((&step["symbol"], &step["sends"]), (&json!("KNOCK"), &json!(["WELCOME"])));
    assert_eq!(step["passages"].as_array().unwrap().len(), 2);
    assert_eq!(step["occurrence"], step["passages"][0]);
    Sandbox::with(DOOR)
        .laser("paths spec.txt")
        .expect(0, "1. Shut --KNOCK / WELCOME--> Open (spec:7-8, spec:20)");
}

#[test]
fn unknown_and_refuted_edges_are_shown_apart_with_what_is_open() {
    let table = example("table").stdout;
    let (used, left_out) = table.split_once("Edges that are left out:").unwrap();
    assert!(!used.contains("open erratum 2") && left_out.contains("open erratum 2"));
    for format in ["dot", "mermaid", "plantuml", "csv"] {
        for words in ["erratum 2: it is Held", "refuted", "conflict"] {
            example(format).expect(0, words);
        }
    }
    for format in ["scxml", "mealy", "rust"] {
        example(format).expect(0, "Left out, as Unknown: Renewing");
    }
}

#[test]
fn every_format_lists_its_assumptions_and_marks_an_assumed_transition() {
    for format in FORMATS {
        let assumption = |extraction: &mut laser::Extraction| {
            extraction.provenance.assumptions.push("the hinge is oiled".into());
        };
        assert!(door_after(format, assumption).contains("the hinge is oiled"), "{format:?}");
        let assumed = door_after(format, |extraction| extraction.machines[0].transitions[0].assumed = true);
        assert!(assumed != door(format), "{format:?}");
    }
}

#[test]
fn a_long_name_is_never_cut_and_the_table_still_fits() {
    let name = ["Very"; 18].join("_");
    let rename = |extraction: &mut laser::Extraction| {
        let transition = &mut extraction.machines[0].transitions[0];
        transition.symbol = name.clone();
        transition.guard = vec!["the sky is blue and ".repeat(12) + "the end is here"];
    };
    for format in [Format::Table, Format::Dot, Format::Mermaid, Format::Plantuml, Format::Csv] {
        let text = door_after(format, rename);
        assert!(text.contains(&name) && text.contains("here") && !text.contains('\u{2026}'), "{text}");
    }
    assert!(door_after(Format::Table, rename).lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn the_loops_of_a_state_share_an_arrow() {
    let drawing = example("dot").stdout;
    let loops: Vec<&str> = drawing.lines().filter(|line| line.contains("m0s0 -> m0s0")).collect();
    assert!(
        matches!(loops[..], [line] if line.contains("Release") && line.contains("GrantMsg")),
        "{drawing}"
    );
}

#[test]
fn the_table_shows_the_alphabet() {
    Sandbox::with(DOOR)
        .laser("extract spec.txt")
        .expect(0, "Alphabet: SYMBOL KIND MESSAGES MEANING KNOCK receive KNOCK");
}

#[test]
fn alternatives_have_distinct_inputs_in_a_mealy_machine() {
    let inputs = |text: String| -> Vec<String> {
        let labels = text.lines().filter(|line| line.starts_with("s1 ->"));
        labels.map(|line| line.split(['"', '/']).nth(1).unwrap().to_owned()).collect()
    };
    let guarded = inputs(door(Format::Mealy));
    assert!(guarded[0].ends_with("is_clear") && guarded[1].ends_with("is_blocked"), "{guarded:?}");
    let unguarded = inputs(door_after(Format::Mealy, |extraction| {
        extraction.machines[0].transitions.iter_mut().for_each(|transition| transition.guard.clear());
    }));
    assert!(unguarded[0].ends_with("_to_Shut") && unguarded[1].ends_with("_to_Stuck"), "{unguarded:?}");
}

#[test]
fn an_assumption_cannot_leave_its_comment() {
    let hostile = |format| {
        let text = "=A1 */ ---> label=x\n!include y @enduml %%{init} ???/ <b> \\";
        door_after(format, |extraction| extraction.provenance.assumptions.push(text.into()))
    };
    let line = |format| hostile(format).lines().find(|line| line.contains("=A1")).unwrap().to_owned();
    for format in FORMATS {
        assert!(!hostile(format).contains("\n!include"), "{format:?}");
    }
    assert!(line(Format::Csv).contains(",'=A1"));
    assert!(line(Format::Promela).matches("*/").count() == 1 && !line(Format::Promela).contains("??"));
    assert_eq!(line(Format::Scxml).matches("--").count(), 2);
    assert!(!line(Format::Mealy).contains("->") && !line(Format::Mealy).contains("label"));
    assert!(!line(Format::Plantuml).contains(['@', '%', '\\']));
    assert!(!line(Format::Mermaid).contains("%{"));
    assert!(!line(Format::Uppaal).contains("<b>") && !line(Format::Uppaal).contains('\\'));
}

#[test]
fn a_format_that_holds_one_machine_asks_which() {
    let specification = Specification::from_text("door", DOOR, &Options::default()).unwrap();
    let mut extraction = specification.extract().unwrap();
    extraction.machines.push(extraction.machines[0].clone());
    extraction.machines[1].name = "gate".into();
    let mut machines = Machines::new(&specification, extraction);
    for format in [Format::Scxml, Format::Mealy, Format::Rust] {
        assert!(machines.export(format).unwrap_err().to_string().contains("--machine"));
    }
    machines.only = Some("gate".into());
    assert!(machines.export(Format::Rust).unwrap().contains("// gate"));
}

#[test]
fn a_machine_too_large_to_draw_is_an_error_as_a_picture_and_still_has_a_report() {
    let specification = Specification::from_text("door", DOOR, &Options::default()).unwrap();
    let mut extraction = specification.extract().unwrap();
    extraction.machines[0].states.extend((0..200).map(|number| format!("Room{number}")));
    let machines = Machines::new(&specification, extraction);
    let error = machines.export(Format::Svg).unwrap_err().to_string();
    assert!(error.contains("203 states") && error.contains("--format dot"), "{error}");
    assert!(machines.export(Format::Html).unwrap().contains("203 states"));
}

#[test]
fn an_answer_does_not_put_a_claim_s_words_into_the_text_s_mouth() {
    let sandbox = Sandbox::with(
        "Doors\n\n1.  Door\n\n   In the Shut state, upon a PUSH, the door moves to the Open state.\n",
    );
    let check = |event: &str| sandbox.laser(&format!("check spec.txt --from Shut --event {event} --to Open"));
    assert!(check("PUSH").stdout.contains("= the text: Shut --PUSH--> Open"));
    let unknown = check("KICK").stdout;
    assert!(unknown.contains("the text has \"PUSH\"") && !unknown.contains("= the text:"), "{unknown}");
}
