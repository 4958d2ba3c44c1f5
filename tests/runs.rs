//! Runs, their replay, and the policies that they compare.

mod common;

use common::Sandbox;
use common::mock::{EMPTY, answer, requests, server};
use serde_json::{Value, json};
use std::time::Duration;

const RANK: &str = "extract example --policy lm --run run";

#[tokio::test]
async fn a_run_replays_to_the_same_bytes_and_names_a_damaged_call() {
    let (sandbox, server) = (Sandbox::new(), server(Vec::new()).await);
    let recorded = sandbox.ask(&server, RANK);
    recorded.expect(0, "19 warranted");
    assert!(
        !recorded.stderr.contains(" 0 invented") && !recorded.stderr.contains(" 0 repeated"),
        "{}",
        recorded.stderr
    );
    let paid = requests(&server).await.len();
    assert_eq!(sandbox.laser("replay run").stdout, recorded.stdout);
    sandbox.laser("replay run --window 2").expect(0, "too far away");
    sandbox.ask(&server, RANK).expect(2, "pass --resume");
    let log = sandbox.read("run/calls.jsonl");
    let (first, rest) = log.split_once('\n').unwrap();
    let name = serde_json::from_str::<Value>(first).unwrap()["call"].as_str().unwrap().to_owned();
    sandbox.write("run/calls.jsonl", rest);
    sandbox.laser("replay run").expect(2, &format!("{name} failed: the run holds no completion"));
    sandbox.write("run/calls.jsonl", log.replacen("z9", "a2", 1));
    sandbox.laser("replay run").expect(2, &format!("{name} failed: its completion was altered"));
    assert_eq!(requests(&server).await.len(), paid);
}

#[tokio::test]
async fn a_killed_run_resumes_without_losing_or_repeating_a_call() {
    let mut first = vec![answer(EMPTY); 5];
    first.push(answer(EMPTY).set_delay(Duration::from_secs(600)));
    let (sandbox, stalling) = (Sandbox::new(), server(first).await);
    let mut child = sandbox.calling(&stalling.uri(), &format!("{RANK} --concurrency 1")).spawn().unwrap();
    while requests(&stalling).await.len() < 6 && child.try_wait().unwrap().is_none() {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    child.kill().unwrap();
    child.wait().unwrap();
    sandbox.write("run/calls.jsonl", sandbox.read("run/calls.jsonl") + "{\"call\": \"torn");
    let (resuming, whole) = (server(Vec::new()).await, server(Vec::new()).await);
    let resumed = sandbox.ask(&resuming, &format!("{RANK} --resume"));
    assert_eq!(resumed.stdout, Sandbox::new().ask(&whole, RANK).stdout);
    let (before, after) = (requests(&stalling).await, requests(&resuming).await);
    assert!(before[..5].iter().all(|request| !after.contains(request)));
    assert_eq!(5 + after.len(), requests(&whole).await.len());
}

#[tokio::test]
async fn the_cap_holds_with_calls_in_flight_and_a_dry_run_calls_nothing() {
    let (sandbox, server) = (Sandbox::new(), server(Vec::new()).await);
    sandbox.ask(&server, &format!("{RANK} --dry-run")).expect(0, "prompt tokens, at most");
    assert!(requests(&server).await.is_empty() && !sandbox.path("run").exists());
    sandbox
        .ask(&server, &format!("{RANK} --concurrency 16 --max-completion 50 --max-tokens 3000"))
        .expect(2, "raise --max-tokens");
    let cost = |line: &str| {
        ["prompt_tokens", "completion_tokens"]
            .iter()
            .map(|field| serde_json::from_str::<Value>(line).unwrap()[field].as_u64().unwrap())
            .sum::<u64>()
    };
    let log = sandbox.read("run/calls.jsonl");
    assert!((1..=3000).contains(&log.lines().map(cost).sum::<u64>()));
    assert_eq!(log.lines().count(), requests(&server).await.len());
}

#[test]
fn the_sample_run_replays_without_a_key() {
    Sandbox::new()
        .run(&["replay", concat!(env!("CARGO_MANIFEST_DIR"), "/runs/sample")])
        .expect(0, "19 warranted");
}

#[test]
fn a_run_of_format_1_still_replays() {
    Sandbox::new()
        .run(&["replay", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/run-format-1")])
        .expect(0, "19 warranted");
}

#[test]
fn training_writes_the_shipped_weights() {
    let sandbox = Sandbox::new();
    sandbox.laser("train").expect(0, "state-action pairs");
    assert_eq!(sandbox.read("models/distilled.json"), include_str!("../models/distilled.json"));
    assert_eq!(sandbox.edges("example --policy distilled"), sandbox.edges("example"));
}

#[test]
fn runs_and_policies_are_compared_in_pairs() {
    let sandbox = Sandbox::new();
    let routes = sandbox.laser("eval routes --run full --format json").json();
    assert_eq!(
        json!([routes["positive"], routes["recall"], routes["negative"], routes["false_routes"]]),
        json!([110, 1.0, 167, 0])
    );
    sandbox.laser("eval routes --run poor --budget 10");
    let paired =
        sandbox.laser("compare full poor --metric closed --format json --plot gain.svg").json()["paired"][0]
            .clone();
    assert!(paired["high"].as_f64().unwrap() < 0.0 && paired["p_perm"].as_f64().unwrap() < 0.001, "{paired}");
    assert!(sandbox.read("gain.svg").contains("<circle"));
    sandbox
        .laser("compare --policies symbolic,distilled --limit 10 --format csv")
        .expect(0, "policies,2,policy,distilled");
    sandbox.laser("compare --policies symbolic,lm").expect(2, "LASER_MODEL is not set");
}
