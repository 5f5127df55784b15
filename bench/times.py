"""How many spoken times are read right, through the planner with the default models.

A row is `{user, at, now?}`, with no `at` where Jacky should ask.
Those of `tests/language/moments.jsonl` have been seen; give other files to score new ones.
"""

import argparse
import json
import sys
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

from jacky_common.settings import Settings
from jacky_console.graphless import default_pc
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.model_choice import model_choice
from jacky_cortex.backends.opening import open_model
from jacky_cortex.settings import CORTEX
from jacky_cortex.understanding.advisers import Adviser, ModelAdviser, Planning
from jacky_cortex.understanding.context import Context, Toolbox
from jacky_cortex.understanding.planner import Planner
from jacky_cortex.understanding.times import with_times
from jacky_language.detection import language_of

SEEN = Path(__file__).parents[1] / "tests" / "language" / "moments.jsonl"
NOW, RIGHT = "2027-03-10T14:20", 0.95


def mark(row: dict[str, str], planner: Planner, toolbox: Toolbox, adviser: Adviser) -> str:
    language, now = language_of(row["user"]), row.get("now", NOW)
    plan = planner.plan(row["user"], toolbox, Context(language=language), adviser)
    plan = [with_times(w, tool, lambda *_: now, language) if (tool := toolbox.get(w.tool)) else w for w in plan]
    times = [wish.arguments["at"] for wish in plan if wish.is_call and "at" in wish.arguments]
    times += [
        f"{datetime.fromisoformat(now) + timedelta(seconds=wish.arguments['seconds']):%Y-%m-%dT%H:%M}"
        for wish in plan
        if wish.is_call and wish.tool == "set_timer"
    ]
    verdict = "asked" if any(wish.asks for wish in plan) else "not taken up"
    verdict = "right" if verdict == "asked" and not row["at"] else verdict
    verdict = ("right" if times == [row["at"]] else "wrong") if times else verdict
    if verdict != "right":
        print(verdict, row["user"], row["at"], [(w.tool or w.kind, w.says or w.arguments) for w in plan], flush=True)
    return verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[SEEN])
    rows = [json.loads(line) for file in parser.parse_args().files for line in file.read_bytes().splitlines()]
    toolbox, planner = Toolbox(tuple(default_pc()[0])), Planner()
    model = Planning(open_model(model_choice(Settings("cortex", CORTEX, {}))))
    marks = Counter(mark(row, planner, toolbox, ModelAdviser(model, toolbox.tools, Control())) for row in rows)
    print(f"Of {len(rows)}:", ", ".join(f"{count} {verdict}" for verdict, count in marks.most_common()))
    return int(marks["right"] < RIGHT * len(rows) or marks["right"] + marks["asked"] < len(rows))


if __name__ == "__main__":
    sys.exit(main())
