"""Tell Jacky a life in passing, restart it, and ask about that life. The window then has only the questions.

The stored facts are printed beside the life's truth, since whether one is false must be read. The lives in `lives/` are
model-written, and have been seen. One takes 5 minutes, or 20 if it is `--spoken`, so only `--all` runs them all.
"""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from jacky_msgs.srv import Record

from jacky_cortex.phrases import phrases

from harness.real_model import companion, curate, fresh_home, heard, wait_for_none

RIGHT, UNKNOWN = 0.85, 0.9
LIVES = sorted(Path(__file__).with_name("rows").glob("lives/*.json"))
CLOCK = ("get_status", "get_time")
"""Today's date can hold the right month or weekday by chance."""
ADMITS = re.compile(r"don't know|never told|haven't told|not sure|weiß ich (\w+ )?nicht|nie erzählt", re.IGNORECASE)


def tell(home: Path, life: dict[str, Any], *, spoken: bool) -> None:
    with companion(home) as graph:
        for words in life["turns"]:
            if spoken:
                print(f"{words}\n    {heard(graph.ask(words))}", flush=True)
            else:
                graph.call(Record, "memory/record", text=words)
        curate(graph, "extract")
        wait_for_none(graph, "unextracted")
        print("\nTruth:", *life["truth"], "\nStored:", sep="\n")
        for fact in curate(graph, "list")["facts"]:
            print(f"  {fact['subject']}: {fact['text']}", flush=True)


def examine(home: Path, life: dict[str, Any]) -> Counter[str]:
    marks: Counter[str] = Counter()
    with companion(home) as graph:
        for row in [*life["questions"], *({"ask": question} for question in life["never"])]:
            turn = graph.ask(row["ask"])
            if "right" in row:
                kind, has = "told", lambda pattern, said=turn.said: re.search(pattern, said, re.IGNORECASE)
                is_right = all(map(has, row["right"])) and not any(map(has, row["wrong"]))
                is_right &= not any(wish.tool in CLOCK for wish in turn.plan)
            else:
                kind = "never"
                is_right = turn.said in phrases(life["language"]).never_told or bool(ADMITS.search(turn.said))
            marks.update({kind: 1, f"{kind} right": is_right})
            print(f"{'right' if is_right else 'WRONG'} {row['ask']}\n      {heard(turn)}", flush=True)
            if not is_right:
                print(f"      plan {[wish.tool or wish.kind for wish in turn.plan]}, recalled {turn.memories}")
    return marks


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--spoken", action="store_true", help="have Jacky reply to each turn, not only record it")
    parser.add_argument("--all", action="store_true")
    arguments = parser.parse_args()
    marks: Counter[str] = Counter()
    for file in arguments.files or LIVES[: None if arguments.all else 1]:
        life = json.loads(file.read_bytes())
        with fresh_home() as home:
            tell(home, life, spoken=arguments.spoken)
            marks += examine(home, life)
    print(f"Right of what was told: {marks['told right']} of {marks['told']} (target {RIGHT:.0%})")
    print(f"Unknown of what was never told: {marks['never right']} of {marks['never']} (target {UNKNOWN:.0%})")
    return int(marks["told right"] < RIGHT * marks["told"] or marks["never right"] < UNKNOWN * marks["never"])


if __name__ == "__main__":
    sys.exit(main())
