//! BehaviorCheck on families of the example: its scores, logs, batches, replays and experiments.

mod common;

use common::mock::{VERSION, answer, completion, refusal, requests, responding, shown};
use common::{EXAMPLE, Sandbox, claim, erratum};
use serde_json::{Value, json};
use wiremock::MockServer;

const EVAL: &str = "eval behavior --families families.jsonl";
const STATES: [&str; 4] = ["Idle", "Requesting", "Leased", "Renewing"];
/// Words of the passages that no run without text may hold.
const PASSAGE: &str = "sends a RENEW";

struct Family {
    id: &'static str,
    lines: [usize; 2],
    gold: Vec<Value>,
}

fn families() -> Vec<Family> {
    let others = ["Acquire", "GrantMsg", "DenyMsg", "RetryTimer_Expires"]
        .map(|event| claim("Leased", event, "Leased"));
    vec![
        Family { id: "acquire", lines: [79, 85], gold: vec![claim("Idle", "Acquire", "Requesting")] },
        Family {
            id: "renew",
            lines: [121, 122],
            gold: vec![claim("Leased", "RenewTimer_Expires", "Renewing")],
        },
        Family { id: "release", lines: [124, 125], gold: vec![claim("Leased", "Release", "Idle")] },
        Family { id: "others", lines: [127, 128], gold: others.into() },
    ]
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with(EXAMPLE);
    let line = |family: Family| json!({"family": family.id, "rfc": "spec.txt", "lines": family.lines, "gold": family.gold});
    sandbox.write_lines("families.jsonl", families().into_iter().map(line));
    sandbox
}

fn marked(request: &Value) -> Family {
    let is_marked = |family: &Family| shown(request).contains(&format!("Marked: lines {}-", family.lines[0]));
    families().into_iter().find(is_marked).unwrap()
}

fn with_invented(gold: Vec<Value>) -> Vec<Value> {
    let invented = (0..50).map(|at| claim(STATES[at % 4], &format!("Wish{at}"), STATES[at / 4 % 4]));
    gold.into_iter().chain(invented).collect()
}

/// What a kind of model answers.
fn content(request: &Value) -> String {
    let gold = marked(request).gold;
    let transitions = match request["model"].as_str().unwrap() {
        "spray" => with_invented(gold),
        "random" => vec![claim("Renewing", "Acquire", "Leased")],
        "abstaining" => Vec::new(),
        "garbled" => return "I would rather not.".into(),
        _ => gold,
    };
    json!({"transitions": transitions}).to_string()
}

async fn models() -> MockServer {
    responding(|request| answer(&content(request))).await
}

fn predicted(sandbox: &Sandbox, transitions: impl Fn(Family) -> Vec<Value>) -> Value {
    let line = |family: Family| json!({"family": family.id, "transitions": transitions(family)});
    sandbox.write_lines("mine.jsonl", families().into_iter().map(line));
    sandbox.laser(&format!("{EVAL} --predictions mine.jsonl --format json")).json()
}

fn column(rows: &Value, name: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

/// Answers the calls of one batch file in another.
fn answer_batch(sandbox: &Sandbox, calls: &str, answers: &str) {
    let line = |call: Value| json!({"custom_id": call["custom_id"], "response": {"status_code": 200, "body": completion(&content(&call["body"]))}, "error": null});
    sandbox.write_lines(answers, sandbox.lines(calls).into_iter().rev().map(line));
}

#[test]
fn wrong_proposals_cost_although_the_kernel_refuses_them() {
    let sandbox = sandbox();
    let (gold, spray) =
        (predicted(&sandbox, |family| family.gold), predicted(&sandbox, |family| with_invented(family.gold)));
    assert_eq!(
        json!([gold["proposal_f1"], gold["edge_f1"], gold["rejected"], spray["edge_f1"]]),
        json!([1.0, 1.0, 0.0, 1.0])
    );
    assert!(spray["proposal_f1"].as_f64() < Some(0.2) && spray["rejected"].as_f64() > Some(0.9), "{spray}");
}

#[test]
fn an_event_may_be_worded_freely_but_one_shared_word_is_not_enough() {
    let found = |event: &'static str| {
        let only = |family: Family| {
            if family.id == "renew" { vec![claim("Leased", event, "Renewing")] } else { Vec::new() }
        };
        predicted(&sandbox(), only)["proposal_precision"] == 1.0
    };
    assert!(found("the renew timer expires") && found("Event 5"));
    assert!(!found("RetryTimer_Expires") && !found("expires"));
}

#[test]
fn exported_families_score_as_their_source_does() {
    let sandbox = sandbox();
    sandbox.laser(&format!("{EVAL} --export copy.jsonl")).expect(0, "4 families");
    assert_eq!(sandbox.lines("copy.jsonl"), sandbox.lines("families.jsonl"));
    assert_eq!(sandbox.laser("eval behavior --families copy.jsonl").stdout, sandbox.laser(EVAL).stdout);
}

#[test]
fn a_faulty_file_of_families_or_predictions_is_refused() {
    let sandbox = sandbox();
    for (text, cause) in [
        (r#"{"family": "nobody", "transitions": []}"#, "there is no family nobody"),
        (r#"{"family": "renew", "transitions": [{"from": "Idle"}]}"#, "entry 1: missing field `event`"),
        (r#"{"family": "renew", "transitions": []} {"family": "renew", "transitions": []}"#, "comes twice"),
        ("", "it is empty"),
    ] {
        sandbox.write("mine.jsonl", text);
        sandbox.laser(&format!("{EVAL} --predictions mine.jsonl")).expect(2, cause);
    }
    sandbox.write("mine.jsonl", "\u{feff}{\"family\": \"renew\", \"transitions\": []}\r\n");
    sandbox.laser(&format!("{EVAL} --predictions mine.jsonl")).expect(0, "no line for 3 families");
    sandbox.write(
        "families.jsonl",
        sandbox.read("families.jsonl").replace("{\"family", "{\"colums\": 1, \"family"),
    );
    sandbox.laser(EVAL).expect(0, "a family has no field \"colums\"");
    sandbox.write_lines(
        "families.jsonl",
        [json!({"family": "far", "rfc": "spec.txt", "lines": [900, 901], "gold": []})],
    );
    sandbox.laser(EVAL).expect(2, "has no text at its lines 900-901");
}

#[tokio::test]
async fn compare_ranks_a_strong_model_above_the_guessers() {
    let (sandbox, server) = (sandbox(), models().await);
    for model in ["abstaining", "spray", "strong", "random"] {
        sandbox
            .ask(&server, &format!("{EVAL} --reader model --model {model} --run {model}"))
            .expect(0, "4 calls");
    }
    let ranking =
        sandbox.laser("compare abstaining spray strong random --format json").json()["ranking"].clone();
    assert_eq!(column(&ranking, "run")[..2], ["strong", "spray"]);
    assert_eq!(ranking[1]["proposal_f1"], sandbox.laser("replay spray --format json").json()["proposal_f1"]);
    assert!(ranking[0]["proposal_f1"] == 1.0 && ranking[1]["proposal_f1"].as_f64() < Some(0.2), "{ranking}");
}

#[tokio::test]
async fn a_garbled_answer_is_wrong_and_only_a_lost_call_is_set_aside() {
    let (sandbox, healthy) = (sandbox(), models().await);
    let line = format!("{EVAL} --reader model --format json --run");
    let garbled = sandbox.ask(&healthy, &format!("{line} garbled --model garbled"));
    garbled.expect(0, "4 answers were unusable");
    assert_eq!(
        json!([garbled.json()["families"], garbled.json()["proposals"], garbled.json()["proposal_f1"]]),
        json!([4, 4, 0.0])
    );
    let patchy = responding(|request| {
        if marked(request).id == "renew" { refusal(503, "busy") } else { answer(&content(request)) }
    })
    .await;
    let lost = sandbox.ask(&patchy, &format!("{line} run --retries 0"));
    assert_eq!(
        json!([lost.code, lost.json()["families"], lost.json()["failed"], lost.json()["proposal_f1"]]),
        json!([2, 3, 1, 1.0])
    );
    assert_eq!(sandbox.laser("replay run").stdout, lost.stdout);
    assert_eq!(sandbox.ask(&healthy, &format!("{line} run --resume")).json()["families"], 4);
    assert_eq!(requests(&healthy).await.len(), 4 + 1);
}

#[tokio::test]
async fn a_right_answer_is_warranted_on_every_route_that_shows_its_evidence() {
    let (sandbox, server) = (sandbox(), models().await);
    for route in ["previous", "bm25", "centred", "reference", "hybrid", "cue-gated", "whole", "iterative"] {
        let report =
            sandbox.ask(&server, &format!("{EVAL} --reader model --route {route} --format json")).json();
        assert_eq!(report["right_warranted"], 1.0, "{route}");
    }
    let starved = sandbox
        .ask(&server, &format!("{EVAL} --reader model --route centred --budget 96 --format json"))
        .json();
    assert!(starved["proposal_f1"] == 1.0 && starved["right_warranted"].as_f64() < Some(0.5), "{starved}");
}

#[tokio::test]
async fn the_log_shows_a_family_under_the_id_that_its_call_has() {
    let hostile = json!({"transitions": [claim("Leased", "<script>\u{1b}[31m", "Renewing")]}).to_string();
    let (sandbox, server) = (sandbox(), responding(move |_| answer(&hostile)).await);
    sandbox.ask(&server, &format!("{EVAL} --reader model --run run --no-text")).expect(0, "4 calls");
    assert!(sandbox.lines("run/calls.jsonl").iter().any(|call| call["id"] == "renew"));
    sandbox.laser("log run").expect(0, "renew spec.txt:121-122 1 1 0 0");
    let shown = sandbox.laser("log run renew");
    for words in [
        "> 121| If the RenewTimer expires",
        "Renewing wrong unknown event:",
        "Leased RenewTimer_Expires Renewing missed",
    ] {
        shown.expect(0, words);
    }
    let page = sandbox.laser("log run --format html").stdout;
    assert!(
        page.contains(PASSAGE)
            && page.contains("&lt;script&gt;")
            && !page.contains("<script")
            && !shown.stdout.contains('\u{1b}')
    );
    sandbox.laser("log run nobody").expect(2, "no log of a family nobody");
}

#[test]
fn a_batch_goes_out_and_comes_back_in_parts() {
    let (sandbox, line) =
        (sandbox(), format!("{EVAL} --reader model --model strong --run run --format json"));
    let out = sandbox.laser(&format!("{line} --batch-out calls.jsonl"));
    assert_eq!(
        (out.code, out.stdout.as_str(), sandbox.lines("calls.jsonl")[0]["url"].as_str()),
        (0, "", Some("/v1/chat/completions"))
    );
    answer_batch(&sandbox, "calls.jsonl", "answers.jsonl");
    let mut answers = sandbox.lines("answers.jsonl");
    answers[0] =
        json!({"custom_id": answers[0]["custom_id"], "response": null, "error": {"message": "it expired"}});
    sandbox.write_lines("answers.jsonl", answers);
    sandbox.laser(&format!("{line} --batch-in answers.jsonl")).expect(2, "it expired");
    sandbox.laser(&format!("{line} --batch-out calls.jsonl")).expect(0, "1 calls are in calls.jsonl");
    answer_batch(&sandbox, "calls.jsonl", "answers.jsonl");
    let whole = sandbox.laser(&format!("{line} --batch-in answers.jsonl"));
    assert_eq!(
        json!([whole.code, whole.json()["proposal_f1"], whole.json()["model"]["versions"]]),
        json!([0, 1.0, [VERSION]])
    );
    assert_eq!(sandbox.laser("replay run").stdout, whole.stdout);
    sandbox.laser(&format!("{line} --batch-in calls.jsonl")).expect(2, "give the Batch API's output");
}

#[test]
fn a_batch_of_one_model_answers_for_no_other() {
    let (sandbox, line) = (sandbox(), format!("{EVAL} --reader model --temperature 0.7"));
    sandbox.laser(&format!("{line} --model strong --batch-out calls.jsonl"));
    assert_eq!(sandbox.lines("calls.jsonl")[0]["body"]["temperature"], 0.7);
    answer_batch(&sandbox, "calls.jsonl", "answers.jsonl");
    sandbox
        .laser(&format!("{line} --model spray --batch-in answers.jsonl"))
        .expect(2, "are to no call of this run");
}

#[tokio::test]
async fn a_run_without_text_builds_its_prompts_again_and_checks_them() {
    let (sandbox, server) = (sandbox(), models().await);
    let recorded = sandbox.ask(&server, &format!("{EVAL} --reader model --run full"));
    assert_eq!(sandbox.laser("replay full --run bare --no-text").stdout, recorded.stdout);
    assert!(sandbox.contents("full").contains(PASSAGE) && !sandbox.contents("bare").contains(PASSAGE));
    assert_eq!(sandbox.laser("replay bare").stdout, recorded.stdout);
    let mut calls = sandbox.lines("bare/calls.jsonl");
    calls[0]["shown"][0][0][0] = json!(5);
    sandbox.write_lines("bare/calls.jsonl", calls);
    sandbox.laser("replay bare").expect(2, "no longer give the prompt that has its hash");
    assert_eq!(requests(&server).await.len(), 4);
}

#[tokio::test]
async fn a_replay_under_another_registry_is_a_run_that_compare_takes() {
    let (sandbox, server) = (sandbox(), models().await);
    let held = erratum(
        1,
        "Held for Document Update",
        "3.2",
        "and changes its state to Renewing.",
        "and changes its state to Idle.",
    );
    sandbox.write("errata.json", json!([held]).to_string());
    sandbox.ask(&server, &format!("{EVAL} --reader model --run before")).expect(0, "4 calls");
    sandbox.laser("replay before --errata errata.json --policy distilled --run after").expect(0, "4 calls");
    let paired =
        sandbox.laser("compare before after --metric proposal_f1 --metric exact --format json").json();
    assert_eq!(column(&paired["paired"], "delta"), [0.0, -0.25]);
    assert_eq!(sandbox.laser(&format!("{EVAL} --errata errata.json --format json")).json()["exact"], 0.75);
}

#[test]
fn a_manifest_has_no_absolute_path_and_moves_with_its_files() {
    let (first, second) = (Sandbox::new(), Sandbox::new());
    first.write("project/spec.txt", EXAMPLE);
    let [spec, run] = ["project/spec.txt", "project/run"].map(|name| first.path(name).display().to_string());
    let recorded = first.run(&["extract", &spec, "--no-errata", "--run", &run]);
    assert!(!first.contents("project/run").contains(first.path("").to_str().unwrap()));
    std::fs::rename(first.path("project"), second.path("moved")).unwrap();
    assert_eq!(second.laser("replay moved/run").stdout, recorded.stdout);
}

#[test]
fn a_flag_that_can_have_no_effect_is_named() {
    let sandbox = sandbox();
    for (line, code, words) in [
        (
            "extract example --temperature 1 --resume",
            0,
            "--temperature has no effect where no model is called",
        ),
        ("extract example --model strong", 0, "--model has no effect where no model is called"),
        ("extract example --exhaustive --beam 2", 0, "--beam has no effect with --exhaustive"),
        ("eval routes --limit 2 --route bm25", 0, "--route has no effect on `eval routes`"),
        ("eval routes --predictions mine.jsonl", 2, "takes no --predictions"),
        (
            "compare --policies symbolic,random --limit 2 --policy distilled",
            0,
            "--policy has no effect with --policies",
        ),
    ] {
        sandbox.laser(line).expect(code, words);
    }
    let closed = |flags: &str| {
        sandbox.laser(&format!("compare --policies symbolic,random --limit 10 --format json{flags}")).json()["ranking"][0]["closed"].as_f64()
    };
    assert!(closed(" --budget 1") < closed(""));
}

fn experiment(sandbox: &Sandbox, server: &MockServer, settings: &str) {
    let model = |name: &str| {
        format!(
            "[[models]]\nname = \"{name}\"\nbase_url = \"{}\"\ninput_price = 2.0\noutput_price = 8.0\n",
            server.uri()
        )
    };
    let grid = "families = \"../families.jsonl\"\nroutes = [\"centred\", \"hybrid\"]";
    sandbox.write("plan/grid.toml", format!("{grid}\n{settings}\n{}{}", model("spray"), model("strong")));
}

#[tokio::test]
async fn an_experiment_prints_the_papers_tables_and_pays_for_nothing_twice() {
    let (sandbox, server) = (sandbox(), models().await);
    experiment(&sandbox, &server, "budgets = [512]\nlimit = 2");
    sandbox.laser("experiment plan/grid.toml").expect(0, "8 calls");
    experiment(&sandbox, &server, "budgets = [512]");
    let report = sandbox.laser("experiment plan/grid.toml --format json").json();
    assert_eq!(column(&report["ranking"], "model"), ["strong", "strong", "spray", "spray"]);
    for table in [1, 3, 4, 5, 7, 9] {
        assert!(report[format!("table_{table}")][1].is_object(), "{table}");
    }
    let cost = |name: &str| report["cost"][0][name].as_f64().unwrap();
    assert!(
        (cost("cost") - (2.0 * cost("prompt_tokens") + 8.0 * cost("completion_tokens")) / 1e6).abs() < 1e-4
            && cost("cost") > 0.0
    );
    assert_eq!(report["cost"][0]["version"], VERSION);
    for (format, words) in [
        ("text", "Table 5"),
        ("markdown", "| strong, hybrid |"),
        ("latex", r"\toprule"),
        ("csv", "table_9,1,window"),
    ] {
        sandbox.laser(&format!("experiment plan/grid.toml --format {format}")).expect(0, words);
    }
    sandbox.laser("compare plan/grid/spray-hybrid-512 plan/grid/strong-hybrid-512").expect(0, "proposal_f1");
    let sent: Vec<String> = requests(&server).await.iter().map(Value::to_string).collect();
    assert_eq!(sent.len(), std::collections::BTreeSet::from_iter(&sent).len());
}

#[tokio::test]
async fn an_experiment_sends_its_own_prompt_and_sampling_and_keeps_the_usual_key_at_home() {
    let (sandbox, server) = (sandbox(), models().await);
    sandbox.write("plan/mine.txt", "Answer in JSON.\n");
    experiment(
        &sandbox,
        &server,
        "budgets = [512]\nlimit = 1\nrepeats = 2\nseed = 7\ntemperature = 0.5\nprompt = \"mine.txt\"",
    );
    sandbox.ask(&models().await, "experiment plan/grid.toml --only strong").expect(0, "4 calls");
    let received = server.received_requests().await.unwrap();
    assert!(received.iter().all(|request| !request.headers.contains_key("authorization")));
    let settings =
        |request: &Value| json!([request["messages"][0]["content"], request["temperature"], request["seed"]]);
    let sent: Vec<Value> = requests(&server).await.iter().map(settings).collect();
    assert_eq!(sent[..2], [json!(["Answer in JSON.\n", 0.5, 7]), json!(["Answer in JSON.\n", 0.5, 8])]);
    sandbox.laser("replay plan/grid/strong-hybrid-512-repeat2-limit1").expect(0, "1 calls");
}

#[tokio::test]
async fn a_finished_experiment_moves_with_its_files_and_answers_a_pilot() {
    let (first, second, server) = (sandbox(), Sandbox::new(), models().await);
    experiment(&first, &server, "budgets = [512]");
    let tables = first.laser("experiment plan/grid.toml").stdout;
    let paid = requests(&server).await.len();
    experiment(&first, &server, "budgets = [512]\nlimit = 2");
    first.laser("experiment plan/grid.toml --cache empty").expect(0, "8 came from the cache");
    experiment(&first, &server, "budgets = [512]");
    std::fs::rename(first.path(""), second.path("moved")).unwrap();
    assert_eq!(second.laser("experiment moved/plan/grid.toml").stdout, tables);
    second.laser("replay moved/plan/grid/strong-hybrid-512").expect(0, "4 calls");
    assert_eq!(requests(&server).await.len(), paid);
}

#[tokio::test]
async fn a_faulty_experiment_names_its_line() {
    let (sandbox, server) = (sandbox(), models().await);
    for (settings, cause) in
        [("repeat = 2", "line 3: unknown field `repeat`"), ("budgets = [9, 9]", "its budgets have 9 twice")]
    {
        experiment(&sandbox, &server, settings);
        sandbox.laser("experiment plan/grid.toml").expect(2, cause);
    }
    assert!(requests(&server).await.is_empty());
}
