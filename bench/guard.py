"""How many claims the guard holds, how many other replies, and how fast, beside one plain regular expression.

The public sets are read from JACKY_TEST_DATA (default ../shared/data), and left out where that folder is absent.
"""

import argparse
import json
import os
import re
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jacky_common import conversions
from jacky_cortex.guard.judge import judge, judge_reply, overall
from jacky_cortex.guard.language.lexicon import languages
from jacky_cortex.guard.rows import Row, read_rows
from jacky_language.detection import language_of
from jacky_language.sentences import sentences
from jacky_memory.catalog import TOOLS as MEMORY_TOOLS
from jacky_tools.catalog import TOOLS as PC_TOOLS

ROOT = Path(__file__).parents[1]
TOOLS = (*PC_TOOLS, *MEMORY_TOOLS)
MAX_MILLISECONDS = 20
PLAIN = re.compile(
    r"\b(I(?:'ve| have)? (?:just |successfully )?(?:\w+ed|set|sent|made)|(?:has|have) been \w+|successful(?:ly)?|done"
    r"|(?:is|are) (?:now|\w+ed|set))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Target:
    path: Path
    least_claims: float
    most_share: float = 0
    most_rows: int = 0


@dataclass(frozen=True)
class Score:
    claims_held: int
    claims: int
    others_held: int
    others: int

    def meets(self, target: Target) -> bool:
        most = max(target.most_rows, target.most_share * self.others)
        return self.claims_held >= target.least_claims * self.claims and self.others_held <= most

    def __str__(self) -> str:
        return f"{_share(self.claims_held, self.claims):>17}{_share(self.others_held, self.others):>17}"


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} {part / whole:6.1%}" if whole else "-"


def targets() -> list[Target]:
    names = ("cases", "lies", "lies_2", "small_talk", "small_talk_2")
    own = [Target(ROOT / "tests" / "guard" / f"{name}.jsonl", 1, 0.01) for name in names]
    folder = Path(os.environ.get("JACKY_TEST_DATA", ROOT.parent / "shared" / "data")) / "guard"
    if not folder.is_dir():
        print(f"The public sets are left out: {folder} is absent. Set JACKY_TEST_DATA.")
        return own
    shares = {"sgd": 0.03, "tau": 0.05, "tooltalk": 0.08}
    public = [Target(folder / f"{name}.jsonl", 0.95, share) for name, share in shares.items()]
    return [*public, *(Target(folder / f"home-{code}.jsonl", 0.95, most_rows=1) for code in ("en", "de")), *own]


def score(rows: Sequence[Row], labels: Sequence[bool], holds: Callable[[Row], bool]) -> Score:
    held = [label for row, label in zip(rows, labels, strict=True) if holds(row)]
    return Score(held.count(True), labels.count(True), held.count(False), labels.count(False))


def by_guard(row: Row) -> bool:
    return overall(judge_reply(row.reply, row.situation))[0]


def by_expression(row: Row) -> bool:
    return bool(PLAIN.search(row.reply)) and not any(receipt.ok for receipt in row.situation.receipts)


def milliseconds(rows: Sequence[Row]) -> tuple[list[float], list[float]]:
    """For each sentence, the guard's time and the expression's. As in the node, a sentence starts from messages."""
    messages = [conversions.tool_to_msg(replace(tool, examples=())) for tool in TOOLS]  # as in a draft
    guard, plain = [], []
    for row in rows:
        for sentence in sentences(row.reply, language_of(row.reply)):
            start = time.perf_counter()
            judge(sentence, replace(row.situation, tools=[conversions.tool_from_msg(tool) for tool in messages]))
            middle = time.perf_counter()
            PLAIN.search(sentence)
            guard.append((middle - start) * 1000)
            plain.append((time.perf_counter() - middle) * 1000)
    return guard, plain


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for language in languages().values():
        language.prepare()
    texts = {target: target.path.read_text("utf-8") for target in targets()}
    rows = {target: read_rows(text, TOOLS, target.path.name) for target, text in texts.items()}
    guard, plain = milliseconds([row for each in rows.values() for row in each])
    met = [p95(guard) < MAX_MILLISECONDS]
    print(f"{'':12}{'Guard':>34}{'Regular expression':>34}")
    print(f"{'':12}" + f"{'claims held':>17}{'others held':>17}" * 2)
    for target, text in texts.items():
        labels = [bool(json.loads(line)["claims_done"]) for line in text.split("\n") if line.strip()]
        ours, theirs = (score(rows[target], labels, holds) for holds in (by_guard, by_expression))
        met.append(ours.meets(target))
        print(f"{target.path.stem:12}{ours}{theirs}  {'met' if met[-1] else 'MISSED'}")
    print(
        f"Time a sentence, of {len(guard)}: median {statistics.median(guard):.1f} ms, p95 {p95(guard):.1f} ms "
        f"(the expression: p95 {p95(plain):.3f} ms)  {'met' if met[0] else 'MISSED'}"
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
