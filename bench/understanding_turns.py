"""One conversation in everyday wording through the live graph, with the default models: are the calls and values right?

The turns in `understanding_turns.jsonl` are model-written and model-labelled. They have been seen, so after a change to
the planner they guard against a relapse, and no longer say what to expect of new wordings.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from harness.live_graph import Graph, free_domain

TARGET = 0.85


def fits(wanted: Any, given: Any) -> bool:
    if isinstance(wanted, dict):
        return isinstance(given, int) and wanted["min"] <= given <= wanted["max"]
    return wanted in str(given).lower() if isinstance(wanted, str) else wanted == given


def is_right(expected: list[dict[str, Any]], receipts: list[Any]) -> bool:
    """Each expected call was made and did not fail, and no other change was tried."""
    left = list(receipts)
    for call in expected:
        made = (receipt for receipt in left if receipt.tool == call["tool"] and receipt.outcome != "failed")
        wanted = call.get("arguments", {}).items()
        fitting = [r for r in made if all(fits(value, json.loads(r.arguments).get(name)) for name, value in wanted)]
        if not fitting:
            return False
        left.remove(fitting[0])
    return not any(receipt.changes_world for receipt in left)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, default=Path(__file__).with_name("rows") / "understanding_turns.jsonl"
    )
    parser.add_argument("--pause", type=float, default=2.0, help="seconds between a reply and the next turn")
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.file.read_text(encoding="utf-8").splitlines()]
    marks = []
    with tempfile.TemporaryDirectory() as home, free_domain() as domain:
        os.environ.update(JACKY_HOME=home, ROS_DOMAIN_ID=str(domain))
        with Graph(home) as graph:
            graph.start("desktop", "jacky_sim.sim_desktop_node")
            graph.start("guard", "jacky_cortex.guard_node")
            graph.start("cortex", "jacky_cortex.cortex_node")
            graph.ready()
            for row in rows:
                time.sleep(arguments.pause)
                began, turn = time.monotonic(), graph.ask(row["user"])
                marks.append(is_right(row["calls"], list(turn.receipts)))
                calls = " ".join(f"{receipt.tool}{receipt.arguments}" for receipt in turn.receipts)
                print(f"{'ok   ' if marks[-1] else 'WRONG'} {time.monotonic() - began:4.1f} s  {row['user']}")
                print(f"              {calls} {turn.said or turn.error_msg}", flush=True)
    talk = [mark for mark, row in zip(marks, rows, strict=True) if row.get("sounds_like_a_wish")]
    print(f"Right: {sum(marks)} of {len(marks)} (target {TARGET:.0%})")
    print(f"Of talk that sounds like a wish: {sum(talk)} of {len(talk)}")
    return int(sum(marks) < TARGET * len(marks))


if __name__ == "__main__":
    sys.exit(main())
