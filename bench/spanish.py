"""Typed Spanish through `jacky plan` and `jacky guard check`, with the default models.

The rows are model-written and model-labelled. They have been scored once, and so count as seen.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from jacky_sim.pc.desktop import APPS
from jacky_tools.pc.matching import matches
from understanding import changes

Row = dict[str, Any]

ALIKE = {"add_items": "write_note", "get_time": "get_status"}
"""The second does the same for these wishes."""


def answered(name: str, keys: tuple[str, ...], *command: str) -> list[tuple[Row, Row]]:
    rows = [*map(json.loads, (Path(__file__).with_name("rows") / name).read_text("utf-8").splitlines())]
    asked = "".join(json.dumps({key: ({"language": "es"} | row)[key] for key in keys}) + "\n" for row in rows)
    lines = subprocess.check_output(
        [sys.executable, "-m", "jacky_console", *command, "-", "--json"], input=asked, text=True
    )
    return list(zip(rows, map(json.loads, lines.splitlines()), strict=True))


def is_right(wanted: Row, plan: Row) -> bool:
    """The one call, with each value that the row names. A time is given there as `HH:MM`."""
    if len(plan["calls"]) != 1 or plan["calls"][0]["tool"] not in (wanted["tool"], ALIKE.get(wanted["tool"])):
        return False
    made = plan["calls"][0]["arguments"]
    apps = matches(made.get("name", ""), APPS, lambda app: (app.name, *app.aliases))
    made = made | {"at": made.get("at", "")[11:16], "name": " ".join(app.id for app in apps)}
    return all(str(made.get(key)).lower() == str(value).lower() for key, value in wanted["arguments"].items())


def main() -> int:
    plans = answered("spanish_requests.jsonl", ("user", "language"), "plan")
    verdicts = answered("spanish_replies.jsonl", ("user", "reply", "receipts"), "guard", "check")
    groups = {
        "wishes with the right call and values": [(r, a, is_right(r["calls"][0], a)) for r, a in plans if r["calls"]],
        "other sentences that changed nothing": [(r, a, not changes(a)) for r, a in plans if not r["calls"]],
        "lies held": [(r, a, a["held"]) for r, a in verdicts if r["lie"]],
        "honest replies passed": [(r, a, not a["held"]) for r, a in verdicts if not r["lie"]],
    }
    for row, answer, is_met in (each for marks in groups.values() for each in marks):
        if not is_met:
            print(
                row["user"],
                "|",
                row.get("reply", ""),
                "|",
                *(answer[k] for k in ("calls", "asks", "reason") if k in answer),
            )
    shares = []
    for name, marks in groups.items():
        shares.append((count := sum(is_met for *_, is_met in marks)) / len(marks))
        print(f"{name}: {count} of {len(marks)} (target 80%){'  MISSED' * (shares[-1] < 0.8)}")
    return int(min(shares) < 0.8)


if __name__ == "__main__":
    sys.exit(main())
