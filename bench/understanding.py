"""How often `jacky plan` picks the right tool for what people really say, with the default models.

The rows are read from JACKY_TEST_DATA (default ../shared/data). The planner's constants were chosen on the half of them
whose text has an even SHA-256, so the other half is what is scored, unless `--all` is given. Of its many
sentences that wish for nothing, a third is taken in the same way.
"""

import argparse
import hashlib
import json
import os
import statistics
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Row = dict[str, Any]

ROOT = Path(__file__).parents[1]
READS = ("get", "read", "list", "search", "look", "calculate")


def rows(*, everything: bool) -> list[Row]:
    folder = Path(os.environ.get("JACKY_TEST_DATA", ROOT.parent / "shared" / "data")) / "requests"
    if not folder.is_dir():
        sys.exit(f"{folder} is absent. Set JACKY_TEST_DATA.")
    lines = ((name, line) for name in ("people", "home") for line in (folder / f"{name}.jsonl").open(encoding="utf-8"))
    found = (json.loads(line) | {"file": name} for name, line in lines)
    return [row for row in found if everything or _is_scored(row)]


def _is_scored(row: Row) -> bool:
    half, third = hashlib.sha256(row["user"].encode()).digest()[:2]
    return bool(half % 2) and not ((row["file"], row["group"]) == ("people", "none") and third % 3)


def planned(asked: Sequence[Row], model: str) -> list[Row]:
    command = [sys.executable, "-m", "jacky_console", "plan", "-", "--json", "--model", model]
    text = "".join(json.dumps({"user": row["user"], "language": row.get("language")}) + "\n" for row in asked)
    lines = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return [row | json.loads(line) for row, line in zip(asked, lines, strict=True)]


def changes(row: Row) -> set[str]:
    return {call["tool"] for call in row["calls"] if not call["tool"].startswith(READS)}


def is_right(row: Row) -> bool:
    used = {row["asks"], *(call["tool"] for call in row["calls"])}
    return not used.isdisjoint(row["served_by"]) and changes(row) <= set(row["served_by"])


def report(name: str, marks: Sequence[bool], release: str, *, least: float = 0, most: float = 1) -> bool:
    share = sum(marks) / len(marks)
    met = least <= share <= most
    target = f"{least:.0%} or more" if least else f"{most:.0%} or less"
    print(
        f"{name:48}{f'{sum(marks)}/{len(marks)}':>10}{share:8.1%}{release:>9}{target:>13}  {'met' if met else 'MISSED'}"
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also the half that the constants were chosen on")
    parser.add_argument("--model", default="", help="the language model (default: the cortex's setting)")
    parser.add_argument("--out", type=Path, help="write every row with its plan to this file")
    arguments = parser.parse_args()
    done = planned(rows(everything=arguments.all), arguments.model)
    if arguments.out:
        arguments.out.write_text("".join(json.dumps(row) + "\n" for row in done), encoding="utf-8")

    def of(file: str, group: str) -> list[Row]:
        return [row for row in done if (row["file"], row["group"]) == (file, group)]

    print(f"{'':66}{'Release':>9}{'Target':>13}")
    met = [report("people, first: right tool", [is_right(row) for row in of("people", "first")], "53%", least=0.85)]
    everyday = [is_right(row) for row in of("people", "everyday")]
    met.append(report("people, everyday: right tool", everyday, "", least=0.8))
    for file, release in (("people", "1.6%"), ("home", "0.4%")):
        asks = [bool(row["asks"]) and not row["asks"].startswith(READS) for row in of(file, "none")]
        met.append(report(f"{file}, none: a change", [bool(changes(r)) for r in of(file, "none")], release, most=0.01))
        met.append(report(f"{file}, none: a question about a change", asks, "", most=0.05))
    for code, release, least in (("en", "98%", 0.95), ("de", "90%", 0.9)):
        marks = [is_right(row) for row in of("home", "first") if row["language"] == code]
        met.append(report(f"home, first, {code}: right tool", marks, release, least=least))
    plain = of("home", "first")
    met.append(report("home, first: with no language model", [not row["used_model"] for row in plain], "", least=0.8))
    p95 = statistics.quantiles([row["seconds"] * 1000 for row in plain if not row["used_model"]], n=20)[-1]
    mean, slow = statistics.mean(row["seconds"] for row in done), [row["seconds"] for row in done if row["used_model"]]
    met += [p95 <= 60, mean < 1.5]
    print(f"Those plans, p95: {p95:.0f} ms (target 60)  {'met' if met[-2] else 'MISSED'}")
    print(f"With the language model: {len(slow)} of {len(done)} rows, median {statistics.median(slow or [0]):.2f} s")
    print(f"A row, on average: {mean:.2f} s (target 1.5)  {'met' if met[-1] else 'MISSED'}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
