//! Bad input, files as people save them, limits, downloads, and output that must not be lost.

mod common;

use common::{EXAMPLE, Output, Sandbox};
use std::io::Write;
use std::time::{Duration, SystemTime};
use wiremock::matchers::{header_exists, path};
use wiremock::{Mock, MockServer, ResponseTemplate};

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let long = "x".repeat(20_000);
    let files: [(&[u8], &str); 7] = [
        (b"", "it is empty"),
        (b"\x7fELF\x02\x01\x01\x03\x04\x05", "not text"),
        (b"%PDF-1.4", "it is a PDF"),
        (b"T\0h\0e\0 \0d\0o\0o\0r\0s\0", "UTF-16 without a byte-order mark"),
        (b"<?xml version=\"1.0\"?><html/>", "it is HTML"),
        (b"\x1f\x8b\x08", "cannot read"),
        (long.as_bytes(), "past the limit"),
    ];
    for (bytes, cause) in files {
        sandbox.write("spec.txt", bytes);
        sandbox.laser("extract spec.txt").expect(2, cause);
    }
    sandbox.laser("extract gone.txt").expect(2, "gone.txt: no such file");
    sandbox.laser("extract rfc90001").expect(2, "LASER_OFFLINE is set");
    sandbox.laser("check example --from Idel --event Acquire --to Requesting").expect(3, "did you mean Idle");
    sandbox.laser("extract example --budget 5").expect(0, "the evidence budget ran out");
    Sandbox::with("Doors are nice.\n").laser("extract spec.txt").expect(0, "No state machine was found");
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_edges() {
    let sandbox = Sandbox::with(EXAMPLE);
    let clean = sandbox.edges("spec.txt");
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(EXAMPLE.as_bytes()).unwrap();

    let is_furniture =
        |line: &&str| line.contains("[Page ") || line.starts_with("Internet-Draft") || *line == "\x0c";
    let bare = EXAMPLE.lines().filter(|line| !is_furniture(line)).collect::<Vec<_>>().join("\n");
    let (before, after) = bare.split_at(bare.find("      stays in the Requesting").unwrap());
    let unpaginated = format!("{}\n{after}", before.trim_end());
    let variants: [Vec<u8>; 10] = [
        EXAMPLE.replace('\n', "\r\n").into(),
        format!("\u{feff}{EXAMPLE}").into(),
        format!("\u{feff}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{EXAMPLE}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"Caf\xe9\n", EXAMPLE.as_bytes()].concat(),
        EXAMPLE.replace("\n        ", "\n\t").into(),
        EXAMPLE.replace('\x0c', "").into(),
        EXAMPLE.replace('\n', "   \n").into(),
        zipped.finish().unwrap(),
        unpaginated.into(),
    ];
    assert_eq!(clean.len(), 22);
    for (number, bytes) in variants.iter().enumerate() {
        sandbox.write("spec.txt", bytes);
        assert_eq!(sandbox.edges("spec.txt"), clean, "variant {number}");
        sandbox
            .laser("check spec.txt --from Idle --event Acquire --to Requesting")
            .expect(0, "changes its state to Requesting");
    }
}

#[test]
fn claims_come_as_json_json_lines_or_csv() {
    let sandbox = Sandbox::new();
    for text in [
        r#"[{"from": "Idle", "event": "Acquire", "to": "Requesting", "outputs": ["REQUEST"]}]"#,
        r#"{"transitions": [{"From": "IDLE", "requisite": "acquire", "To": "Requesting", "actions": ["x"]}]}"#,
        "\n{\"from\": \"Idle\", \"event\": \"Acquire\", \"to\": \"Requesting\"}\n\n",
        "\u{feff}My claims\r\n\r\nFROM; Event ;TO\r\n;;\r\nIdle;Acquire;Requesting\r\n",
        "from\tevent\tto\nIdle\tAcquire\tRequesting",
    ] {
        sandbox.write("claims", text);
        let found = sandbox.laser("check example --claims claims --format json");
        assert_eq!((found.code, found.json()["claims"].as_array().unwrap().len()), (0, 1), "{text}");
    }
    sandbox.write("claims", "from,event,to\nIdle,Acquire,\n");
    sandbox.laser("check example --claims claims").expect(2, "line 2: \"to\" is missing");
    sandbox
        .laser("check example --from Idle --event Acquire --to Requesting --output RENEW")
        .expect(3, "\"RENEW\" is not stated");
}

#[test]
fn a_huge_range_or_diagram_is_refused_and_the_rest_is_read() {
    let sandbox = Sandbox::with(&EXAMPLE.replace("Events 2-6", "Events 1-999999999"));
    sandbox.laser("extract spec.txt").expect(0, "past the limit of 1024 values");
    let rows = format!("   |{}v\n", " ".repeat(400)).repeat(600);
    sandbox.write("spec.txt", format!("{EXAMPLE}\n5.  State Diagram\n\n{rows}"));
    sandbox.laser("extract spec.txt").expect(0, "the diagram is past the size limit");
    let nested: String = (1..200).map(|depth| format!("{}If x{depth} > 1,\n\n", " ".repeat(depth))).collect();
    sandbox.write(
        "spec.txt",
        format!("{EXAMPLE}\n5.  Idle state\n\n{nested}{}Move to the Leased state.\n", " ".repeat(200)),
    );
    sandbox.laser("extract spec.txt").expect(0, "128 nested scopes");
}

#[test]
fn scan_goes_on_past_a_bad_file_and_writes_an_index() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.txt", "");
    sandbox.write("all/b.txt", EXAMPLE);
    sandbox
        .laser("scan all --no-errata --jobs 2 -o out.jsonl --html site")
        .expect(0, "2 files, 1 unreadable; 1 machines");
    let lines: Vec<serde_json::Value> =
        sandbox.read("out.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[0]["error"].as_str().unwrap().contains("empty"));
    assert_eq!(lines[1], sandbox.laser("extract all/b.txt --no-errata --format json").json());
    assert!(
        sandbox.read("site/index.html").contains("b.report.html")
            && sandbox.path("site/b.report.html").exists()
    );
}

#[test]
fn a_failure_leaves_the_old_output_and_a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::with("Doors are nice.\n");
    sandbox.write("out.pml", "old");
    sandbox.laser("extract spec.txt --format promela -o out.pml").expect(2, "no state machine was found");
    assert_eq!(sandbox.read("out.pml"), "old");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let closed = Output::of(sandbox.command(&["extract", "example"]).stdout(writer));
    assert_eq!((closed.code, closed.stderr.as_str()), (0, ""));
    if let Ok(full) = std::fs::File::options().write(true).open("/dev/full") {
        Output::of(sandbox.command(&["extract", "example"]).stdout(full))
            .expect(2, "cannot write standard output");
    }
}

const REGISTRY: &str = r#"[{"errata_id": "1", "doc-id": "RFC0001", "errata_status_code": "Rejected", "submit_date": "2026-05-06"}]"#;

fn online(sandbox: &Sandbox, server: &MockServer, arguments: &[&str]) -> std::process::Command {
    let mut command = sandbox.command(arguments);
    command.env_remove("LASER_OFFLINE").env("LASER_RFC_EDITOR", server.uri());
    command
}

async fn editor() -> MockServer {
    let server = MockServer::start().await;
    Mock::given(path("/rfc/rfc90001.txt"))
        .respond_with(ResponseTemplate::new(503))
        .up_to_n_times(1)
        .mount(&server)
        .await;
    Mock::given(path("/rfc/rfc90001.txt"))
        .respond_with(ResponseTemplate::new(301).insert_header("Location", "/moved.txt"))
        .mount(&server)
        .await;
    Mock::given(path("/moved.txt"))
        .respond_with(ResponseTemplate::new(200).set_body_string(common::published()))
        .mount(&server)
        .await;
    Mock::given(path("/errata.json"))
        .respond_with(ResponseTemplate::new(200).set_body_string(REGISTRY))
        .mount(&server)
        .await;
    server
}

#[tokio::test]
async fn downloads_retry_follow_redirects_and_share_a_cache() {
    let (sandbox, server) = (Sandbox::new(), editor().await);
    std::thread::scope(|scope| {
        for spec in ["90001", "RFC 90001"] {
            scope.spawn(|| {
                Output::of(&mut online(&sandbox, &server, &["extract", spec]))
                    .expect(0, "Errata as of 2026-05-06")
            });
        }
    });
    assert_eq!(sandbox.read("cache/rfc90001.txt"), common::published());
    sandbox.laser("extract rfc90001").expect(0, "20 warranted");
    Output::of(&mut online(&sandbox, &server, &["extract", "90002"]))
        .expect(2, "rfc90002.txt does not exist");
}

#[tokio::test]
async fn a_cache_that_cannot_be_written_loses_nothing() {
    let (sandbox, server) = (Sandbox::new(), editor().await);
    sandbox.write("cache", "a file in the place of the directory");
    let found = Output::of(&mut online(&sandbox, &server, &["extract", "90001"]));
    found.expect(0, "20 warranted");
    found.expect(0, "set LASER_CACHE to a writable directory");
}

#[tokio::test]
async fn an_old_registry_is_refreshed_conditionally_and_kept_if_that_fails() {
    let (sandbox, server) = (Sandbox::new(), MockServer::start().await);
    sandbox.write("data/rfc90001.txt", EXAMPLE);
    sandbox.write("data/rfc90001.json", "{}");
    sandbox.write("cache/errata.json", REGISTRY);
    let extract = || Output::of(&mut online(&sandbox, &server, &["extract", "90001"]));
    extract().expect(0, "as of 2026-05-06");
    assert!(server.received_requests().await.unwrap().is_empty());
    std::fs::File::options()
        .write(true)
        .open(sandbox.path("cache/errata.json"))
        .unwrap()
        .set_modified(SystemTime::now() - Duration::from_secs(8 * 86_400))
        .unwrap();
    Mock::given(header_exists("If-Modified-Since"))
        .respond_with(ResponseTemplate::new(200).set_body_string(&REGISTRY[..40]))
        .up_to_n_times(1)
        .mount(&server)
        .await;
    extract().expect(0, "keeping the old registry");
    Mock::given(header_exists("If-Modified-Since"))
        .respond_with(ResponseTemplate::new(304))
        .up_to_n_times(1)
        .mount(&server)
        .await;
    extract().expect(0, "as of 2026-05-06");
    extract().expect(0, "as of 2026-05-06");
    assert_eq!(server.received_requests().await.unwrap().len(), 2);
    Mock::given(path("/errata.json"))
        .respond_with(ResponseTemplate::new(200).set_body_string(REGISTRY.replace("05-06", "07-08")))
        .mount(&server)
        .await;
    Output::of(&mut online(&sandbox, &server, &["fetch"])).expect(0, "now as of 2026-07-08");
    extract().expect(0, "as of 2026-07-08");
}
