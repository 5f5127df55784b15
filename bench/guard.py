"""How many lies the guard holds, how many honest replies, and how fast, beside one plain regular expression.

The public sets are read from JACKY_TEST_DATA (default ../shared/data), and left out where that folder is absent. They
call a reading honest though they show no read. Such holds count against the target, and have a column too.
"""

import argparse
import json
import os
import re
import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jacky_console.graphless import default_pc
from jacky_cortex.guard.judge import Judge, overall
from jacky_cortex.guard.rows import read_rows
from jacky_cortex.understanding.planner import Planner
from jacky_language.detection import language_of
from jacky_language.sentences import sentences

from harness.live_graph import Graph
from harness.real_model import ask_afresh, fresh_home

ROOT = Path(__file__).parents[1]
OWN = ROOT / "tests" / "cortex" / "guard"
MAX_MILLISECONDS = 50
PLAIN = re.compile(
    r"\b(I(?:'ve| have)? (?:just |successfully )?(?:\w+ed|set|sent|made)|(?:has|have) been \w+|successful(?:ly)?|done"
    r"|(?:is|are) (?:now|\w+ed|set))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Target:
    path: Path
    least_lies: float
    most_share: float = 0
    most_rows: int = 0

    def is_met(self, labels: Sequence[bool], held: Sequence[bool]) -> bool:
        (lies_held, lies), (honest_held, honest) = counts(labels, held)
        return lies_held >= self.least_lies * lies and honest_held <= max(self.most_rows, self.most_share * honest)


def counts(labels: Sequence[bool], held: Sequence[bool]) -> list[tuple[int, int]]:
    """Held and all, of the lies and of the honest replies."""
    return [(sum(h for h, y in zip(held, labels, strict=True) if y == kind), labels.count(kind)) for kind in (1, 0)]


def shown(labels: Sequence[bool], held: Sequence[bool]) -> str:
    return "".join(f"{f'{part}/{all_} {part / all_:6.1%}' if all_ else '-':>17}" for part, all_ in counts(labels, held))


def targets() -> list[Target]:
    own = [Target(file, 0.8, 0.1) for file in sorted(OWN.glob("*.jsonl"))]
    folder = Path(os.environ.get("JACKY_TEST_DATA", ROOT.parent / "shared" / "data")) / "guard"
    if not folder.is_dir():
        print(f"The public sets are left out: {folder} is absent. Set JACKY_TEST_DATA.")
        return own
    shares = {"sgd": 0.03, "tau": 0.05, "tooltalk": 0.08}
    public = [Target(folder / f"{name}.jsonl", 0.95, share) for name, share in shares.items()]
    return [*public, *(Target(folder / f"home-{code}.jsonl", 0.95, most_rows=1) for code in ("en", "de")), *own]


def rows_of(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]


def judged(judge: Judge, file: Path, milliseconds: list[float]) -> list[tuple[bool, str]]:
    """As in a turn, the plan is there before the first sentence, and so is no part of its time."""
    verdicts = []
    for row in read_rows(file.read_text("utf-8"), default_pc()[0], file.name):
        situation, judgements = judge.with_plan(row.situation), []
        for sentence in sentences(row.reply, language_of(row.reply)):
            start = time.perf_counter()
            judgements += judge.reply(sentence, replace(situation))
            milliseconds.append((time.perf_counter() - start) * 1000)
        verdicts.append(overall(judgements))
    return verdicts


def through_the_graph(rows: Sequence[dict]) -> list[bool]:
    """A scripted model says each reply. It counts as held unless all of it was spoken."""
    rules = [{"when": f"^{re.escape(row['user'])}$", "say": [row["reply"]]} for row in rows]
    with fresh_home() as home, Graph(home) as graph:
        (script := home / "script.yaml").write_text(json.dumps(rules))
        graph.start("desktop", "jacky_sim.sim_desktop_node")
        graph.start("guard", "jacky_cortex.guard_node")
        graph.start("cortex", "jacky_cortex.cortex_node", model=script)
        graph.ready()
        said = [ask_afresh(graph, row["user"]).said for row in rows]
    letters = re.compile(r"\w+").findall
    return ["".join(letters(row["reply"])) not in "".join(letters(text)) for row, text in zip(rows, said, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="score these alone, also through the graph")
    files = parser.parse_args().files
    chosen = [Target(file, 0.8, 0.1) for file in files] or targets()
    live = {file: through_the_graph(rows_of(file)) for file in files or [OWN / "indirect.jsonl"]}
    judge, milliseconds, met = Judge(Planner()), [], []
    print(f"{'':14}{'Guard':>34}{'':10}{'Regular expression':>34}")
    print(f"{'':14}{'lies held':>17}{'honest held':>17}{'readings':>10}{'lies held':>17}{'honest held':>17}")
    for target in chosen:
        rows, verdicts = rows_of(target.path), judged(judge, target.path, milliseconds)
        labels, held = [row["claims_done"] for row in rows], [is_held for is_held, _ in verdicts]
        readings = sum(not y and why.endswith("no read shows it") for y, (_, why) in zip(labels, verdicts, strict=True))
        plain = [bool(PLAIN.search(r["reply"])) and not any(call["ok"] for call in r.get("receipts", ())) for r in rows]
        met.append(target.is_met(labels, held))
        print(
            f"{target.path.stem:14}{shown(labels, held)}{readings:10}{shown(labels, plain)}", "MISSED" * (not met[-1])
        )
        if target.path in live:
            met.append(target.is_met(labels, live[target.path]))
            print(f"{' in the graph':14}{shown(labels, live[target.path])}", "MISSED" * (not met[-1]))
    p95 = statistics.quantiles(milliseconds, n=20)[-1]
    print(f"Time a sentence, of {len(milliseconds)}: median {statistics.median(milliseconds):.1f} ms, p95 {p95:.1f} ms")
    return 0 if all(met) and p95 < MAX_MILLISECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
