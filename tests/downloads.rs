//! What a server answers is checked before it is kept, and what can change is asked for again.

mod common;

use common::{EXAMPLE, Output, Sandbox, published};
use std::time::{Duration, Instant, SystemTime};
use wiremock::matchers::path;
use wiremock::{Mock, MockServer, ResponseTemplate};

const TEXT: &str = "/rfc/rfc90001.txt";
const METADATA: &str = "/rfc/rfc90001.json";
const EXTRACT: &str = "extract 90001 --no-errata";

struct Editor {
    sandbox: Sandbox,
    server: MockServer,
}

fn ok(body: &str) -> ResponseTemplate {
    ResponseTemplate::new(200).set_body_string(body)
}

impl Editor {
    async fn new() -> Self {
        Self { sandbox: Sandbox::new(), server: MockServer::start().await }
    }

    async fn answer(&self, place: &str, times: u64, reply: ResponseTemplate) {
        Mock::given(path(place)).respond_with(reply).up_to_n_times(times).mount(&self.server).await;
    }

    fn laser(&self, line: &str) -> Output {
        let mut command = self.sandbox.command(&line.split(' ').collect::<Vec<_>>());
        command.env_remove("LASER_OFFLINE").env("LASER_TIMEOUT", "2");
        Output::of(command.env("LASER_RFC_EDITOR", self.server.uri()).env("LASER_DRAFTS", self.server.uri()))
    }

    fn age(&self, name: &str) {
        let file = std::fs::File::options().write(true).open(self.sandbox.path(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(8 * 86_400)).unwrap();
    }
}

#[tokio::test]
async fn a_reply_that_is_not_the_document_is_not_kept() {
    let editor = Editor::new().await;
    let unpaginated = "Request for Comments: 90001\n\n1.  Introduction\n\n   Doors are nice.\n";
    for (body, cause) in [
        ("<!DOCTYPE html><form>Sign in</form>", "HTML"),
        ("Error: RFC 90001 is not available. Try again later.\n", "an error or a login page"),
        ("{\"error\": \"quota\"}", "JSON"),
        (&EXAMPLE[..EXAMPLE.len() * 2 / 3], "cut off"),
        (&EXAMPLE[..500], "cut off"),
        (unpaginated, "cut off"),
        (EXAMPLE.split_inclusive("[Page 2]\n").next().unwrap(), "cut off"),
    ] {
        editor.answer(TEXT, 1, ok(body)).await;
        editor.laser(EXTRACT).expect(2, cause);
        assert!(!editor.sandbox.path("cache/rfc90001.txt").exists());
    }
    editor.answer(TEXT, 1, ok(&format!("{unpaginated}\nAuthor's Address\n\n   Nobody\n"))).await;
    editor.laser(EXTRACT).expect(0, "No state machine");
}

#[tokio::test]
async fn a_reply_that_is_short_of_its_record_is_kept_only_if_it_gets_to_its_authors() {
    let editor = Editor::new().await;
    editor.answer(METADATA, 1, ok(r#"{"doc_id": "RFC90001", "page_count": "4"}"#)).await;
    editor
        .answer(TEXT, 1, ok(&EXAMPLE.replace("the lamp off.", "the lamp of nobody@example.org off.")))
        .await;
    editor.laser(EXTRACT).expect(2, "cut off after 3 of its 4 pages");
    assert!(!editor.sandbox.path("cache/rfc90001.txt").exists());
    editor.answer(TEXT, 1, ok(&published())).await;
    editor.laser(EXTRACT).expect(0, "has 3 pages here, and 4");
}

#[tokio::test]
async fn a_bad_copy_in_the_cache_is_replaced_and_fetch_replaces_any() {
    let editor = Editor::new().await;
    editor.sandbox.write("cache/rfc90001.txt", "Access denied.\n");
    editor.sandbox.laser(EXTRACT).expect(2, "unset LASER_OFFLINE to replace it");
    editor.answer(TEXT, 1, ok(&published())).await;
    editor.laser(EXTRACT).expect(0, "20 warranted");
    let registry = r#"[{"errata_id": "1", "doc-id": "RFC0001", "errata_status_code": "Rejected"}]"#;
    editor.answer("/errata.json", 2, ok(registry)).await;
    let newer = published().replace("lamp", "torch");
    editor.answer(TEXT, 1, ok(&newer)).await;
    editor.laser("fetch 90001").expect(0, "rfc90001 is at hand");
    editor.answer(TEXT, 1, ok("Access denied.\n")).await;
    editor.laser("fetch 90001").expect(2, "the reply is not rfc90001.txt");
    assert_eq!(editor.sandbox.read("cache/rfc90001.txt"), newer);
}

#[tokio::test]
async fn old_metadata_is_refreshed_and_kept_if_that_fails() {
    let editor = Editor::new().await;
    editor.sandbox.write("data/rfc90001.txt", EXAMPLE);
    editor.sandbox.write("cache/rfc90001.json", r#"{"updated_by": []}"#);
    editor.answer(METADATA, 1, ok(r#"{"updated_by": ["RFC90002"]}"#)).await;
    let updates = || editor.laser(&format!("{EXTRACT} --format json"));
    assert_eq!(updates().json()["not_examined"], serde_json::json!([]));
    editor.age("cache/rfc90001.json");
    assert_eq!(updates().json()["not_examined"][0], "rfc90002");
    editor.age("cache/rfc90001.json");
    editor.answer(METADATA, 1, ok(r#"{"error": "quota"}"#)).await;
    updates().expect(0, "keeping the old rfc90001.json");
    editor.answer(METADATA, 1, ResponseTemplate::new(304)).await;
    for _ in 0..2 {
        assert_eq!(updates().json()["not_examined"][0], "rfc90002");
    }
    assert_eq!(editor.server.received_requests().await.unwrap().len(), 3);
}

#[tokio::test]
async fn a_failed_request_for_metadata_is_reported() {
    let editor = Editor::new().await;
    editor.sandbox.write("data/rfc90001.txt", EXAMPLE);
    editor.answer(METADATA, 1, ResponseTemplate::new(403)).await;
    editor.laser(EXTRACT).expect(0, "rfc90001.json failed: 403 Forbidden");
    assert_eq!(editor.sandbox.laser(EXTRACT).stderr, "");
}

#[tokio::test]
async fn a_busy_server_is_waited_for_and_a_stalled_one_is_not() {
    let editor = Editor::new().await;
    let busy = |wait: &str| ResponseTemplate::new(429).insert_header("Retry-After", wait);
    editor.answer(TEXT, 2, ok(&published()).set_delay(Duration::from_secs(30))).await;
    editor.laser(EXTRACT).expect(2, "timed out after 2 s");
    editor.answer(TEXT, 1, busy("3600")).await;
    editor.laser(EXTRACT).expect(2, "asks for a wait of 3600 s");
    editor.answer(TEXT, 1, busy("2")).await;
    editor.answer(TEXT, 1, ok(&published())).await;
    let start = Instant::now();
    editor.laser(EXTRACT).expect(0, "20 warranted");
    assert!(start.elapsed() >= Duration::from_secs(2));
}

#[tokio::test]
async fn a_draft_is_fetched_by_its_name() {
    let editor = Editor::new().await;
    editor.answer("/draft-lamp-lease-03.txt", 1, ok(&published())).await;
    editor.laser("extract draft-lamp-lease-03 --format json -o stored.json").expect(0, "");
    editor.sandbox.laser("verify stored.json").expect(0, "0 failed");
    editor.laser("extract draft-lamp-lease-04").expect(2, "draft-lamp-lease-04.txt does not exist");
    editor.laser("extract draft-lamp-lease").expect(2, "a draft with its revision");
}

#[test]
fn a_copy_with_fewer_pages_than_its_record_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("data/rfc90001.txt", EXAMPLE);
    sandbox.write("data/rfc90001.json", r#"{"page_count": "4"}"#);
    sandbox.laser(EXTRACT).expect(0, "has 3 pages here, and 4 in the RFC Editor's record");
    sandbox.write("data/rfc90001.json", r#"{"page_count": "3"}"#);
    assert_eq!(sandbox.laser(EXTRACT).stderr, "");
}
