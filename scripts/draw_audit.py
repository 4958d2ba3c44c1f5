"""Draw warranted edges from the output of `laser scan` at random, for somebody to read against their text.

usage: draw_audit.py SCAN_JSONL SEED COUNT [RFC_TO_LEAVE_OUT...]     prints one JSON line for each edge
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

MOST_FROM_ONE_RFC = 2


def warranted(result: dict[str, Any]) -> list[dict[str, Any]]:
    edges = (edge for machine in result["machines"] for edge in machine["edges"] if edge["verdict"] == "warranted")
    return [
        {"document": edge["occurrence"]["document"], "lines": edge["occurrence"]["lines"]}
        | {slot: edge[slot] for slot in ("from", "event", "to", "guard")}
        for edge in edges
    ]


def main(scan: str, seed: str, count: str, *left_out: str) -> None:
    rng, pool = random.Random(int(seed)), []
    skipped = {f"rfc{number}" for number in left_out}
    with Path(scan).open() as results:
        for result in map(json.loads, results):
            edges = [edge for edge in warranted(result) if edge["document"] not in skipped]
            pool += rng.sample(edges, min(len(edges), MOST_FROM_ONE_RFC))
    for edge in sorted(rng.sample(pool, min(len(pool), int(count))), key=lambda edge: edge["document"]):
        print(json.dumps(edge))


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
