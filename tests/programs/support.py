"""Runs the release binary on the real data in LASER_DATA. A missing input fails; nothing is skipped."""

import json
import os
import socket
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LASER = os.environ.get("LASER", str(ROOT / "target/release/laser"))
COAP = str(ROOT / "eval/coap.json")
HOSTILE = str(ROOT / "tests/programs/hostile.txt")


def run(*arguments, codes=(0,), env=None):
    done = subprocess.run(
        [LASER, *map(str, arguments)], check=False, capture_output=True, text=True, env={**os.environ, **(env or {})}
    )
    assert done.returncode in codes, f"laser {arguments}: exit {done.returncode}\n{done.stdout[-2000:]}{done.stderr}"
    return done


def laser(*arguments, **options):
    return json.loads(run(*arguments, "--format", "json", **options).stdout)


def edges(*arguments):
    return [edge for machine in laser("extract", *arguments)["machines"] for edge in machine["edges"]]


def warranted(*arguments):
    return [edge for edge in edges(*arguments) if edge["verdict"] == "warranted"]


def free_port(kind=socket.SOCK_STREAM):
    with socket.socket(socket.AF_INET, kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
