//! Drafts as their authors write them: in RFC XML and in Markdown.

mod common;

use common::{Sandbox, all_edges, claim, erratum};
use serde_json::json;

const DRAFTS: [(&str, &str); 3] = [
    ("gate-v3.xml", include_str!("drafts/gate-v3.xml")),
    ("gate-v2.xml", include_str!("drafts/gate-v2.xml")),
    ("gate.md", include_str!("drafts/gate.md")),
];
const PUSH: &str = "In the Shut state, upon a PUSH, the door moves to the Open state.";
const KICK: &str = "In the Shut state, upon a KICK, the door moves to the Broken state.";
const PUSHED: &str = "Shut > PUSH > Open";

fn holding(name: &str, text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    sandbox
}

fn in_markdown(body: &str) -> Vec<String> {
    holding("door.md", format!("# Door State Machine\n\n{body}\n")).edges("door.md")
}

fn xml(doctype: &str, body: &str) -> Sandbox {
    let text = format!(
        "{doctype}<rfc>\n<middle><section title='Door State Machine'>\n{body}</section></middle></rfc>"
    );
    holding("door.xml", text)
}

#[test]
fn a_draft_gives_the_same_edges_in_each_markup_and_however_it_is_saved() {
    let expected = holding(DRAFTS[0].0, DRAFTS[0].1).edges(DRAFTS[0].0);
    assert_eq!(expected.len(), 15);
    assert!(expected.iter().all(|edge| !edge.ends_with("(unknown)")), "{expected:?}");
    for (name, text) in DRAFTS {
        let marked = format!("\u{feff}{text}");
        let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [text.into(), text.replace('\n', "\r\n").into_bytes(), marked.into_bytes(), wide] {
            let sandbox = holding(name, saved);
            assert_eq!(sandbox.edges(name), expected, "{name}");
            sandbox.laser(&format!("extract {name} --format json -o stored.json"));
            sandbox.laser("verify stored.json").expect(0, "15 verified");
        }
    }
}

#[test]
fn lines_and_bytes_are_those_of_the_author_s_file() {
    for (name, text) in DRAFTS {
        let sandbox = holding(name, text);
        let line = 1 + text.lines().position(|line| line.contains("If a PULL")).unwrap();
        let at = |line: usize| json!({"from": "AJAR", "event": "PULL", "to": "WIDE", "lines": [line, line]});
        assert_eq!(sandbox.check(name, at(line))["occurrence"]["lines"], json!([line, line]));
        assert_eq!(sandbox.check(name, at(line + 2))["verdict"], "unknown");

        let pushed = sandbox.check(name, claim("SHUT", "PUSH", "AJAR"));
        let leaves = pushed["certificate"]["leaves"].as_array().unwrap();
        let target = leaves.iter().find(|leaf| leaf["role"] == "target").unwrap();
        let ranges: Vec<(usize, usize)> = serde_json::from_value(target["bytes"].clone()).unwrap();
        let words: Vec<&str> = ranges.iter().map(|&(start, end)| &text[start..end]).collect();
        assert_eq!(words.join(" "), "move to the AJAR state");
    }
}

#[test]
fn a_leaf_whose_words_are_forged_does_not_verify() {
    let sandbox = holding(DRAFTS[0].0, DRAFTS[0].1);
    let stored = sandbox.laser("extract gate-v3.xml --format json").stdout;
    sandbox.write("stored.json", stored.replace("\"text\": \"the count < 3\"", "\"text\": \"the sum < 3\""));
    sandbox.laser("verify stored.json").expect(1, "is not evidence");
}

#[test]
fn struck_out_text_and_comments_state_nothing() {
    let hidden = [
        "~~@~~",
        "<del>@</del>",
        "<S>@</S>",
        "<!-- @ -->",
        "Doors swing. <!-- a remark\n\n@\n\n```\n-->",
        "<del>\n\n@\n\n</del>",
        "{::comment}\n@\n{:/}",
        "[//]: # (Once:\n@\n)",
        "1. Doors.\n\n    {::comment}\n    @\n    {:/comment}",
        "    <!-- @ -->",
        "A `word'. <!-- @ --> A `word'.",
        "<cref>@</cref>",
        "<span style='text-decoration: line-through'>@</span>",
        "{>> @ <<}",
        "--- middle\n\nDoors.[^a]\n\n[^a]: @",
        "```mermaid\n@\n```",
        "![@](door.png)",
    ];
    for markup in hidden {
        assert_eq!(in_markdown(&format!("{}\n\n{PUSH}", markup.replace('@', KICK))), [PUSHED], "{markup}");
    }
    assert_eq!(
        in_markdown(&format!("Write `<!--` first.\n\n{KICK}\n\nWrite `-->` last.")),
        ["Shut > KICK > Broken"]
    );
    for markup in ["<!-- <t>@</t> -->", "<t><cref>@</cref></t>", "<?note @?>", "<t><s>@</s></t>"] {
        let body = format!("{}<t>{PUSH}</t>", markup.replace('@', KICK));
        assert_eq!(xml("", &body).edges("door.xml"), [PUSHED], "{markup}");
    }
}

#[test]
fn a_struck_cell_does_not_repeat_the_one_above() {
    let table = |row: &str| {
        in_markdown(&format!(
            "State | Event | Next State\n-|-|-\nShut | PUSH | Open\n{row}\nOpen | PULL | Shut"
        ))
    };
    let standing = ["Open > PULL > Shut", PUSHED];
    assert_eq!(table("~~Ajar~~ | KICK | Open"), standing);
    assert_eq!(table("~~Ajar~~ | ~~KICK~~ | ~~Open~~"), standing);
    assert_eq!(table("<!-- Ajar | KICK | Open -->"), standing);
    assert_eq!(table("~~Ajar~~ | ~~KICK~~ | ~~Open~~\n| | LEAN | Open"), standing);
    assert!(table("| | KICK | Open").contains(&"Shut > KICK > Open".into()));

    let row = |cells: [&str; 3]| format!("<tr><td>{}</td></tr>", cells.join("</td><td>"));
    let rows = [
        ["State", "Event", "Next State"],
        ["Shut", "PUSH", "Open"],
        ["<cref>Ajar?</cref>", "KICK", "Open"],
        ["Open", "PULL", "Shut"],
    ];
    assert_eq!(xml("", &format!("<table>{}</table>", rows.map(row).concat())).edges("door.xml"), standing);
}

#[test]
fn a_struck_lead_in_or_term_ends_the_one_before() {
    let list = "In the Shut state:\n\n* Upon a PUSH, the door moves to the Open state.\n\n~~In the Ajar state:~~\n\n* Upon a KICK, the door moves to the Open state.";
    assert_eq!(in_markdown(list), [PUSHED]);
    let terms = "## Shut State\n\nReceive PUSH:\n: The door moves to the Open state.\n\n~~Receive KICK:~~\n: The door moves to the Broken state.";
    assert_eq!(in_markdown(terms), ["Shut > Receive PUSH > Open"]);
}

#[test]
fn what_markdown_cannot_show_draws_a_warning_and_gives_no_warrant() {
    let cases = [
        ("State | Event | Next State\n-|-|-\nShut | KICK | Open | only if unlocked", "more cells than"),
        (
            "In the Shut state, upon a KICK, the door moves to the Open state ![if unlocked](a.png).",
            "an image",
        ),
        ("~~~\n{::include door.txt}\n~~~", "what another file holds"),
        ("{{door.md}}", "what another file holds"),
        ("<table><tr><td>Shut</td></tr></table>", "a block of HTML"),
        ("~~Doors swing. ~~", "strikes nothing out"),
        ("##\u{a0}Shut State", "a no-break space"),
    ];
    for (body, warning) in cases {
        let sandbox = holding("door.md", format!("# Door State Machine\n\n{body}\n"));
        sandbox.laser("extract door.md").expect(0, warning);
        assert!(sandbox.edges("door.md").iter().all(|edge| edge.ends_with("(unknown)")), "{body}");
    }
}

#[test]
fn tildes_in_code_draw_no_warning() {
    let output = holding("door.md", "# Doors\n\nWrite `~~`.\n\n```\n~~ a hinge ~~\n```\n")
        .laser("extract door.md --no-errata");
    assert_eq!(output.stderr, "");
}

#[test]
fn tables_that_commonmark_does_not_know_are_read() {
    for rule in ["|---+---+---|", "+-------+-------+------------+"] {
        let rows = "| Shut  | PUSH  | Open       |\n| Open  | PULL  | Shut       |";
        assert_eq!(
            in_markdown(&format!("| State | Event | Next State |\n{rule}\n{rows}")),
            ["Open > PULL > Shut", PUSHED]
        );
    }
}

#[test]
fn a_reference_by_title_and_a_superscript_keep_their_meaning() {
    let body = "<t>In the Shut state, upon a PUSH, if the force &gt; 2<sup>n-1</sup>, the door moves to the
        <xref target='o' format='title'/> state.</t><section anchor='o' title='Open'/>";
    assert_eq!(xml("", body).edges("door.xml"), ["Shut > PUSH [the force > 2^(n-1)] > Open"]);
}

#[test]
fn any_heading_ends_the_state_of_the_one_before() {
    for heading in [
        "## Others",
        "## 7. Others",
        "## 404",
        "## ~~Ajar State~~",
        "Others\n------",
        "## Others.",
        "<h2>Others</h2>",
    ] {
        let edges = in_markdown(&format!(
            "## Shut State\n\nUpon a PUSH, the door moves to the Open state.\n\n{heading}\n\nUpon a KICK, the door moves to the Open state."
        ));
        assert!(
            edges.contains(&PUSHED.into()) && !edges.contains(&"Shut > KICK > Open".into()),
            "{heading}: {edges:?}"
        );
    }
}

#[test]
fn a_quotation_gives_no_warrant() {
    assert_eq!(
        in_markdown(&format!("{PUSH}\n\n> Doors swing on their hinges, as they have for years.  {KICK}")),
        [PUSHED]
    );
    assert_eq!(in_markdown(&format!("{PUSH}\n\n> {KICK}")), [PUSHED]);
    assert_eq!(xml("", &format!("<t>{PUSH}</t><blockquote>{KICK}</blockquote>")).edges("door.xml"), [PUSHED]);
}

#[test]
fn a_gap_anywhere_in_a_rule_or_over_it_leaves_no_warrant() {
    let gapped = ["KICK", "upon", "the door", "Broken state"]
        .map(|words| KICK.replace(words, &format!("{words} ![x](x.png)")));
    let over = "In the Shut state, upon a KICK ![x](x.png), the door:\n\n- moves to the Broken state.";
    for rule in gapped.iter().map(String::as_str).chain([over]) {
        let mut edges = in_markdown(&format!("{PUSH}\n\n{rule}"));
        edges.retain(|edge| !edge.ends_with("(unknown)"));
        assert_eq!(edges, [PUSHED], "{rule}");
    }
}

#[test]
fn a_footnote_limits_its_cell() {
    let edges = in_markdown(
        "State | Event | Next State\n-|-|-\nShut | PUSH | Open[^oil]\nOpen | PULL | Shut\n\n[^oil]: Only if the hinge is oiled.",
    );
    assert!(edges[1].starts_with("Shut > PUSH [") && edges[1].contains("oiled"), "{edges:?}");
}

#[test]
fn xml_reads_no_other_file_and_says_so() {
    let body = format!("<t>{PUSH}</t>\n<t>&more;</t>\n<xi:include href='more.txt' parse='text'/>");
    let sandbox = xml("<!DOCTYPE rfc [<!ENTITY more SYSTEM 'more.txt'>]>", &body);
    sandbox.write("more.txt", KICK);
    assert_eq!(sandbox.edges("door.xml"), [PUSHED]);
    for line in [4, 5] {
        sandbox.laser("extract door.xml").expect(0, &format!("door.xml:{line}: not read"));
    }
}

#[test]
fn broken_markup_is_refused_with_its_line() {
    let growing: String =
        (1..12).map(|n| format!("<!ENTITY e{n} '{}'>", format!("&e{};", n - 1).repeat(10))).collect();
    let cases = [
        (xml("", "<t>Doors\n</section>"), "door.xml:4: its XML is not well-formed: expected `</t>`"),
        (xml("", "<t>R & D</t>"), "door.xml:3: its XML is not well-formed"),
        (holding("door.xml", "x<rfc/>"), "does not start with a well-formed <rfc>"),
        (xml("", &"<t>".repeat(200)), "nesting is past the limit"),
        (xml("<!DOCTYPE rfc [<!ENTITY e '&e;'>]>", "&e;"), "nesting is past the limit"),
        (
            xml(&format!("<!DOCTYPE rfc [<!ENTITY e0 'door'>{growing}]>"), "&e11;"),
            "entities expand past the limit",
        ),
        (
            holding("door.xml", "<rfc>\n<middle>"),
            "door.xml:2: its XML is not well-formed: <middle> is never closed",
        ),
    ];
    for (sandbox, cause) in cases {
        sandbox.laser("extract door.xml").expect(2, cause);
    }
    holding("door.md", "# Door\n\n<!-- Doors")
        .laser("extract door.md")
        .expect(2, "door.md:3: its <!-- is never closed");
    holding("door.md", "> ".repeat(200) + "Doors")
        .laser("extract door.md")
        .expect(2, "nesting is past the limit");
}

#[test]
fn the_xml_of_an_rfc_has_its_errata() {
    let sandbox = holding("door.xml", format!("<rfc number='90001'><middle><t>{PUSH}</t></middle></rfc>"));
    let mut record =
        erratum(1, "Verified", "", "the door moves to the Open state", "the door moves to the Ajar state");
    record["doc-id"] = "RFC90001".into();
    sandbox.write("errata.json", json!([record]).to_string());
    let verdict =
        |to| sandbox.check("door.xml --errata errata.json", claim("Shut", "PUSH", to))["verdict"].clone();
    assert_eq!([verdict("Open"), verdict("Ajar")], ["refuted", "warranted"]);
}

#[test]
fn a_scan_takes_drafts_in_any_markup_and_no_readme() {
    let sandbox = holding("drafts/draft-gate.xml", DRAFTS[0].1);
    for name in ["draft-gate.md", "draft-other.md", "README.md", "2024.md"] {
        sandbox.write(&format!("drafts/{name}"), DRAFTS[2].1);
    }
    sandbox.laser("scan drafts --no-errata -o found.jsonl").expect(0, "2 files");
    let found = sandbox.lines("found.jsonl");
    assert_eq!((&found[0]["document"], all_edges(&found[1]).count()), (&json!("draft-gate.xml"), 15));
}

#[test]
fn the_marks_of_emphasis_in_plain_text_are_no_words() {
    let edges = |sentence: &str| Sandbox::with(&format!("1.  Door\n\n   {sentence}\n")).edges("spec.txt");
    assert_eq!(edges("In the *Shut* state, upon a _PUSH_, the door *moves to* the Open state."), [PUSHED]);
    assert!(
        !edges("In the Shut state, upon a PUSH, the door _never_ moves to the Open state.")
            .contains(&PUSHED.into())
    );
}

#[test]
fn edits_for_a_draft_apply_in_any_markup() {
    let sandbox = holding("drafts/draft-gate.xml", DRAFTS[0].1);
    let add = "[[add]]\nmachine = 'Lamp'\nfrom = 'Far'\nevent = 'LEAP'\nto = 'Away'";
    sandbox.write("edits.toml", format!("format = 1\ndocument = 'draft-gate'\n{add}"));
    sandbox.laser("scan drafts --edits edits.toml").expect(0, "LEAP");
}
