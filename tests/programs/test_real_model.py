"""The reader and LASER-LM through llama.cpp's server, and their replay with the server stopped."""

import json
import subprocess
import time
import urllib.request

from support import ROOT, free_port, run


def wait_until_ready(server, url):
    for _ in range(900):
        assert server.poll() is None, "scripts/serve-model stopped"
        try:
            return urllib.request.urlopen(f"{url}/health").close()
        except OSError:
            time.sleep(1)
    raise AssertionError("the model server did not start")


def test_a_run_against_a_real_model_replays_to_the_same_bytes(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    endpoint = {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "", "LASER_MODEL": "SmolLM2-135M-Instruct"}
    flags = [
        "--reader",
        "model",
        "--policy",
        "lm",
        "--limit",
        3,
        "--budget",
        768,
        "--expansions",
        24,
        "--concurrency",
        1,
    ]
    jobs = {
        "read": ["eval", "behavior", *flags],
        "rank": ["compare", "--policies", "symbolic,lm", "--limit", 2, "--concurrency", 1],
    }
    server = subprocess.Popen([ROOT / "scripts/serve-model", str(port)], stderr=subprocess.DEVNULL)
    try:
        wait_until_ready(server, url)
        recorded = {
            name: run(*job, "--format", "json", "--run", tmp_path / name, env=endpoint).stdout
            for name, job in jobs.items()
        }
    finally:
        server.kill()
        server.wait()
    for name, output in recorded.items():
        calls = [json.loads(line) for line in (tmp_path / name / "calls.jsonl").read_text().splitlines()]
        assert any(call["template"] == f"{name}.v1" and call["completion_tokens"] > 0 for call in calls)
        assert run("replay", tmp_path / name).stdout == output
