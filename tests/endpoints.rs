//! Endpoints as they really behave, each played by a local mock.

mod common;

use common::mock::{EMPTY, KEY, answer, completion, ended, ok, refusal, requests, responding, server};
use common::{Output, Sandbox};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use wiremock::matchers::body_string_contains;
use wiremock::{Mock, ResponseTemplate};

const READ: &str = "extract spec.txt --reader model --run run --format json";

/// A specification that takes so many calls to read.
fn sections(count: usize) -> Sandbox {
    let section =
        |at: usize| format!("{at}.  Door {at}\n\n   Upon PULL{at}, the door moves to the Shut state.\n\n");
    Sandbox::with(&format!("Doors\n\n{}", (1..=count).map(section).collect::<String>()))
}

/// Reads one passage, and checks that the key is nowhere in what comes of it.
async fn read(first: Vec<ResponseTemplate>, flags: &str) -> (Output, Vec<Value>, Sandbox) {
    let (sandbox, server) = (sections(1), server(first).await);
    let output = sandbox.ask(&server, &format!("{READ}{flags}"));
    let secret = KEY.split_once('/').unwrap().0;
    assert!(
        ![&output.stdout, &output.stderr, &sandbox.contents("run")].iter().any(|text| text.contains(secret))
    );
    (output, requests(&server).await, sandbox)
}

fn status(code: u16, body: Value) -> ResponseTemplate {
    ResponseTemplate::new(code).set_body_json(body)
}

#[tokio::test]
async fn passing_faults_are_retried() {
    let slow = answer(EMPTY).set_delay(Duration::from_secs(5));
    let limited = refusal(429, "slow down").insert_header("Retry-After", "0");
    let (output, sent, _) =
        read(vec![limited, refusal(503, "busy"), slow, ResponseTemplate::new(200)], " --timeout 1").await;
    assert_eq!((output.code, sent.len()), (0, 5));
    let (output, sent, _) =
        read(vec![refusal(429, "come back tomorrow").insert_header("Retry-After", "86400")], "").await;
    output.expect(2, "come back tomorrow");
    assert_eq!(sent.len(), 1);
}

#[tokio::test]
async fn an_error_inside_a_200_is_retried_and_never_stored() {
    let half = r#"{"transitions": [], "half": true}"#;
    let inner = ok(
        json!({"choices": [{"message": {"content": half}, "error": {"code": 502, "message": "upstream"}}]}),
    );
    let broken = ["error", "network_error", "insufficient_system_resource"].map(|reason| ended(reason, half));
    for response in broken.into_iter().chain([inner]) {
        let (output, sent, sandbox) = read(vec![response.clone()], "").await;
        assert_eq!((output.code, sent.len()), (0, 2));
        assert!(!sandbox.contents("run").contains("half"));
        let (output, _, sandbox) = read(vec![response], " --retries 0").await;
        output.expect(2, "--resume asks those again");
        assert_eq!(sandbox.read("run/calls.jsonl"), "");
    }
}

#[test]
fn a_dropped_connection_is_retried_and_then_reported() {
    let (sandbox, listener) = (sections(1), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("http://{}", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        let sizes = listener.incoming().take(2).map(|stream| stream.unwrap().read(&mut [0; 64]).unwrap());
        sizes.filter(|&size| size > 0).count()
    });
    Output::of(&mut sandbox.calling(&url, &format!("{READ} --retries 1")))
        .expect(2, "the connection was dropped (after 1 retries)");
    assert_eq!(server.join().unwrap(), 2);
}

#[test]
fn a_tls_fault_is_named() {
    let (sandbox, listener) = (sections(1), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        assert!(stream.read(&mut [0; 4096]).unwrap() > 0);
        stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
        std::io::copy(&mut stream, &mut std::io::sink())
    });
    Output::of(&mut sandbox.calling(&url, READ)).expect(2, "TLS failed");
}

#[tokio::test]
async fn lasting_faults_are_reported_and_not_retried() {
    let refused =
        ok(json!({"choices": [{"message": {"content": null, "refusal": "No."}, "finish_reason": "stop"}]}));
    let routed = json!({"error": {"message": "Provider returned error", "metadata": {"raw": r#"{"error": {"message": "no such region"}}"#}}});
    for (response, cause) in [
        (refusal(401, &format!("bad key {KEY}")), "check OPENAI_API_KEY"),
        (refusal(429, "insufficient_quota"), "the quota is used up"),
        (refusal(402, "no credit"), "add credit"),
        (status(400, routed), "Provider returned error: no such region"),
        (ended("length", "{\"transitions\": ["), "was cut off"),
        (refused, "the model refused"),
        (answer("I see no transition."), "holds no JSON"),
        (answer("{\"edges\": 3}"), "not of the form"),
    ] {
        let (output, sent, _) = read(vec![response], "").await;
        output.expect(2, cause);
        assert_eq!(sent.len(), 1, "{cause}");
    }
}

#[tokio::test]
async fn an_echoed_key_is_hidden_under_json_escapes() {
    for echoed in [KEY.into(), KEY.replace('/', r"\/"), KEY.replace('+', r"\u002B")] {
        let body = format!(r#"{{"error": {{"message": "too long for {echoed}"}}}}"#);
        let (output, ..) = read(vec![ResponseTemplate::new(400).set_body_string(body)], "").await;
        output.expect(2, "too long for [key]");
        assert!(output.stdout.contains("too long for [key]"));
    }
}

#[tokio::test]
async fn what_a_server_rejects_is_left_out() {
    let (sandbox, server) = (sections(1), server(Vec::new()).await);
    for field in ["temperature", "max_tokens", "response_format"] {
        let response = refusal(400, &format!("Unsupported parameter: {field}"));
        Mock::given(body_string_contains(format!("\"{field}\""))).respond_with(response).mount(&server).await;
    }
    sandbox.ask(&server, &format!("{READ} --temperature 0.5")).expect(0, "the server refuses --temperature");
    sandbox.laser("replay run").expect(0, "the server refused the temperature");
    let sent = requests(&server).await;
    assert_eq!(
        json!([sent.len(), sent[0]["response_format"]["type"], sent[4]["max_completion_tokens"]]),
        json!([5, "json_schema", 16384])
    );
}

#[tokio::test]
async fn the_usual_limit_is_lowered_for_a_small_model() {
    let server = responding(|request| match request["max_tokens"].as_u64().unwrap() {
        4097.. => refusal(400, "max_tokens is too large"),
        _ => answer(EMPTY),
    })
    .await;
    sections(1).ask(&server, READ).expect(0, "1 calls");
    assert_eq!(requests(&server).await.last().unwrap()["max_tokens"], 4096);
}

#[tokio::test]
async fn resuming_with_a_higher_limit_asks_again_what_was_cut_off() {
    let (sandbox, server) = (sections(2), server(vec![ended("length", "{\"trans")]).await);
    sandbox.ask(&server, &format!("{READ} --max-completion 100")).expect(2, "a higher --max-completion");
    sandbox.ask(&server, &format!("{READ} --max-completion 100 --resume")).expect(2, "was cut off");
    sandbox.ask(&server, &format!("{READ} --max-completion 200 --resume")).expect(0, "3 calls");
    let limits: Vec<Value> =
        requests(&server).await.iter().map(|request| request["max_tokens"].clone()).collect();
    assert_eq!(limits, [100, 100, 200]);
    sandbox.laser("replay run").expect(0, "3 calls");
}

#[tokio::test]
async fn an_answer_that_the_cap_cuts_off_is_not_the_models() {
    let (sandbox, server) = (sections(1), server(vec![ended("length", "{\"trans")]).await);
    sandbox.ask(&server, &format!("{READ} --max-tokens 5000")).expect(2, "the cap left its answer only");
    assert_eq!(sandbox.read("run/calls.jsonl"), "");
    sandbox.ask(&server, &format!("{READ} --resume")).expect(0, "1 calls");
}

#[tokio::test]
async fn resuming_at_another_address_draws_a_warning() {
    let (sandbox, first, second) = (sections(1), server(Vec::new()).await, server(Vec::new()).await);
    let line = format!("{READ} --resume");
    for (server, is_warned) in [(&first, false), (&first, false), (&second, true)] {
        assert_eq!(sandbox.ask(server, &line).stderr.contains("came from another address"), is_warned);
    }
}

#[tokio::test]
async fn a_timed_out_call_counts_against_the_cap() {
    let server = responding(|_| answer(EMPTY).set_delay(Duration::from_secs(30))).await;
    let (sandbox, line) =
        (sections(1), format!("{READ} --timeout 1 --max-completion 5000 --max-tokens 8000"));
    sandbox.ask(&server, &line).expect(2, "raise --max-tokens");
    sandbox.ask(&server, &format!("{line} --resume")).expect(2, "raise --max-tokens");
    assert_eq!(requests(&server).await.len(), 1);
}

#[tokio::test]
async fn reasoning_that_shows_only_in_the_total_counts_against_the_cap() {
    let mut body = completion(EMPTY);
    body["usage"] = json!({"prompt_tokens": 400, "completion_tokens": 10, "total_tokens": 5400});
    let (sandbox, server) = (sections(3), responding(move |_| ok(body.clone())).await);
    sandbox
        .ask(&server, &format!("{READ} --max-completion 5000 --max-tokens 8000"))
        .expect(2, "5400 of the cap");
    assert_eq!(requests(&server).await.len(), 1);
}

#[tokio::test]
async fn a_run_stops_when_its_first_calls_all_fail_alike() {
    let failures = [
        (refusal(400, "API key not valid"), "API key not valid"),
        (refusal(429, "Your balance is empty"), "Your balance is empty"),
        (ended("length", ""), "raise --max-completion"),
    ];
    for (response, cause) in failures {
        let server = responding(move |_| response.clone()).await;
        let output = sections(20).ask(&server, &format!("{READ} --concurrency 1 --retries 0"));
        output.expect(2, cause);
        output.expect(2, "so the run stops");
        assert_eq!(requests(&server).await.len(), 3, "{cause}");
    }
}

#[tokio::test]
async fn moderation_fails_one_call_and_resuming_asks_only_that_again() {
    let flagged =
        status(403, json!({"error": {"message": "refused", "metadata": {"reasons": ["violence"]}}}));
    let (sandbox, server) = (sections(5), server(vec![flagged]).await);
    sandbox.ask(&server, READ).expect(2, "1 calls got no answer");
    assert_eq!(sandbox.lines("run/calls.jsonl").len(), 4);
    sandbox.laser("replay run").expect(2, "1 calls got no answer");
    sandbox.ask(&server, &format!("{READ} --resume")).expect(0, "0 failed");
    assert_eq!(requests(&server).await.len(), 6);
}

#[tokio::test]
async fn a_wait_that_one_call_is_told_of_holds_back_every_worker() {
    const WAIT: Duration = Duration::from_secs(3);
    for told in [
        refusal(402, "credit is held").insert_header("Retry-After", "3"),
        refusal(429, "slow down").insert_header("retry-after-ms", "3000"),
        refusal(429, "Please try again in 3s."),
    ] {
        let arrivals = Arc::new(Mutex::new(Vec::new()));
        let noted = arrivals.clone();
        let server = responding(move |_| {
            let mut noted = noted.lock().unwrap();
            noted.push(Instant::now());
            if noted.len() == 1 { told.clone() } else { answer(EMPTY).set_delay(WAIT / 3) }
        })
        .await;
        sections(3).ask(&server, &format!("{READ} --concurrency 2")).expect(0, "3 calls");
        // The other worker's first call may have been on its way already.
        let arrivals = arrivals.lock().unwrap();
        assert!(arrivals.len() == 4 && arrivals[2] >= arrivals[0] + WAIT);
    }
}

#[tokio::test]
async fn a_base_url_keeps_its_query() {
    let server = server(Vec::new()).await;
    Output::of(&mut sections(1).calling(&format!("{}/v1/?api-version=7", server.uri()), READ))
        .expect(0, "1 calls");
    let url = &server.received_requests().await.unwrap()[0].url;
    assert_eq!((url.path(), url.query()), ("/v1/chat/completions", Some("api-version=7")));
}

#[tokio::test]
async fn a_server_that_counts_far_fewer_prompt_tokens_draws_a_warning() {
    for (counted, is_warned) in [(20, true), (350, false)] {
        let mut body = completion(EMPTY);
        body["usage"] = json!({"prompt_tokens": counted, "completion_tokens": 9});
        let (output, ..) = read(vec![ok(body)], "").await;
        assert_eq!((output.code, output.stderr.contains("may cut prompts short")), (0, is_warned));
    }
}
