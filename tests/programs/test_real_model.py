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
    jobs = {
        "read": "eval behavior --reader model --limit 2 --budget 384 --max-completion 128 --concurrency 1",
        "rank": "compare --policies symbolic,lm --limit 1 --concurrency 1",
    }
    # So small a model may run past its limit. That call is reported as failed, and must replay as such.
    codes = (0, 2)
    server = subprocess.Popen([ROOT / "scripts/serve-model", str(port)], stderr=subprocess.DEVNULL)
    try:
        wait_until_ready(server, url)
        recorded = {
            name: run(*job.split(), "--format", "json", "--run", tmp_path / name, env=endpoint, codes=codes).stdout
            for name, job in jobs.items()
        }
    finally:
        server.kill()
        server.wait()
    for name, output in recorded.items():
        calls = [json.loads(line) for line in (tmp_path / name / "calls.jsonl").read_text().splitlines()]
        assert any(call["template"].startswith(f"{name}.v") and call["completion_tokens"] > 0 for call in calls)
        assert json.loads(output) and run("replay", tmp_path / name, codes=codes).stdout == output
