"""BehaviorCheck, the frozen runs and the policies, on real RFCs and with no key."""

import json
import shutil

import pytest
from support import ROOT, laser, run

EXTRACTED = [2257, 4137, 5059, 5905, 6887, 8706]


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.mark.parametrize("families", [(), ("--families", "wide")])
def test_gold_scores_high_and_spray_low(families, tmp_path):
    run("eval", "behavior", *families, "--export", tmp_path / "families.jsonl")
    exported = [json.loads(line) for line in (tmp_path / "families.jsonl").read_text().splitlines()]

    def score(invented):
        def predict(family):
            spray = [{**family["gold"][0], "event": f"invented{number}"} for number in range(invented)]
            return {"family": family["family"], "transitions": family["gold"] + spray}

        predictions = write_lines(tmp_path / "predictions.jsonl", map(predict, exported))
        return laser("eval", "behavior", *families, "--predictions", predictions)["proposal_f1"]

    assert score(invented=0) >= 0.99 and score(invented=50) < 0.2


def test_the_frozen_experiment_resumes_with_nothing_to_ask(tmp_path):
    shutil.copytree(ROOT / "runs/behavior", tmp_path / "behavior")
    experiment = shutil.copy(ROOT / "runs/behavior.toml", tmp_path)
    tables = run("experiment", experiment, "--format", "markdown").stdout
    assert all(f"Table {number}:" in tables for number in (1, 3, 4, 5, 7, 9))
    for results in (ROOT / "runs/behavior").glob("*/results.jsonl"):
        assert (tmp_path / results.relative_to(ROOT / "runs")).read_text() == results.read_text()


def test_right_answers_on_the_hybrid_route_are_warranted():
    report = laser("replay", ROOT / "runs/behavior/offline-hybrid-2048")
    assert report["families"] == report["model_calls"] > 80 and report["right_warranted"] >= 0.90


def test_a_right_answer_is_warranted_where_a_local_route_showed_its_evidence(tmp_path):
    run("replay", ROOT / "runs/behavior/offline-centred-2048", "--run", tmp_path / "again")
    (family,) = laser("log", tmp_path / "again", "BGPv4:129060")["families"]
    assert [(edge["from"], edge["event"], edge["verdict"]) for edge in family["proposed"]] == [
        ("Active", "ManualStop", "warranted")
    ]


@pytest.mark.parametrize("reader", ["model", "model-only"])
def test_the_frozen_extractions_find_the_reference_machines(reader, tmp_path):
    replayed = [laser("replay", ROOT / f"runs/extract/rfc{rfc}", "--reader", reader) for rfc in EXTRACTED]
    predictions = write_lines(tmp_path / "extractions.jsonl", replayed)
    report = laser("eval", "machines", "--labels", "wide", "--predictions", predictions)
    assert len(report["documents"]) == len(EXTRACTED)
    assert report["precision"] >= 0.98 and report["recall"] >= 0.70 and report["grounded_recall"] >= 0.90


def test_a_frozen_run_holds_no_prompt():
    logs = [*ROOT.glob("runs/behavior/*/calls.jsonl"), *ROOT.glob("runs/extract/*/calls.jsonl")]
    calls = [json.loads(line) for log in logs for line in log.read_text().splitlines()]
    assert calls and not [call["call"] for call in calls if "user" in call]


def test_policies_beat_the_random_floor_and_change_no_verdict():
    floor, *others = laser("eval", "policies", "--labels", "wide")["policies"]
    assert floor["policy"] == "random" and len({policy["expansions"] for policy in others}) == len(others) > 1
    for policy in others:
        assert policy["expansions"] < floor["expansions"] / 2
        assert (policy["closed"], policy["false_warrants"]) == (floor["closed"], 0)
