"""Spoken answers to LoCoMo's questions (Maharana et al., 2024), through the live graph with the default model.

A reply is right if it has at least half of the expected answer's keywords that the question lacks. The peer is the same
model with the same prompt, over the turns that plain rank-bm25 finds. It gets the one-hop questions only.
"""

import argparse
import json
import os
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from jacky_msgs.srv import Forget
from rank_bm25 import BM25Okapi

from jacky_common import models
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.llama.model import LlamaModel
from jacky_cortex.backends.llama.weights import Weights
from jacky_cortex.phrases import phrases
from jacky_cortex.turn.recollection import CONTEXT_TOKENS, prompt_for
from jacky_memory.language.keywords import key_set
from jacky_memory.recall.memories import MAX_TURNS_OF_SPEAKER
from recall import Conversation, conversations

from harness.real_model import ask_afresh, companion, curate, fresh_home, heard, wait_for_none

TARGET, ONE_HOP = 0.65, 4
SAMPLE = {ONE_HOP: 40, 1: 5, 2: 5, 3: 5}
NAMES = {ONE_HOP: "one hop", 1: "several hops", 2: "time", 3: "open domain"}


@dataclass(frozen=True)
class Row:
    talk: int
    category: int
    question: str
    answer: str

    def mark(self, said: str, shown: str) -> bool:
        wanted = key_set(self.answer) - key_set(self.question) or key_set(self.answer)
        is_right = 2 * len(wanted & key_set(said)) >= len(wanted) > 0
        print(
            f"{'right' if is_right else 'WRONG'} {self.category} {self.question} [{self.answer}]\n      {shown}",
            flush=True,
        )
        return is_right


def sample(file: Path, seed: int, *, everything: bool) -> list[Row]:
    rows = [
        Row(number, row["category"], row["question"], str(row["answer"]))
        for number, talk in enumerate(json.loads(file.read_bytes()))
        for row in talk["qa"]
        if row["category"] in SAMPLE
    ]
    random.Random(seed).shuffle(rows)
    by_category = {category: [row for row in rows if row.category == category] for category in SAMPLE}
    return rows if everything else [row for kind, some in by_category.items() for row in some[: SAMPLE[kind]]]


def jackys(talks: Sequence[Conversation], rows: Sequence[Row]) -> Iterator[Row]:
    """The rows that it gets right. Extraction has no time to get far, so the answers come from the turns."""
    with fresh_home() as home, companion(home) as graph:
        for number, talk in enumerate(talks):
            graph.call(Forget, "memory/forget", all=True)
            (file := home / "turns.jsonl").write_text(talk.as_lines(), encoding="utf-8")
            curate(graph, "import", path=str(file))
            wait_for_none(graph, "unembedded")
            for row in (row for row in rows if row.talk == number):
                turn = ask_afresh(graph, row.question)
                if row.mark(turn.said, f"{heard(turn)} {[wish.tool or wish.kind for wish in turn.plan]}"):
                    yield row


def peers(talks: Sequence[Conversation], rows: Sequence[Row]) -> Iterator[Row]:
    weights = Weights(models.locate("smollm3-3b") / "model.gguf", gpu=False)
    model = LlamaModel(weights, context_tokens=CONTEXT_TOKENS, threads=os.cpu_count() or 1)
    for row in rows:
        turns = talks[row.talk].turns
        index = BM25Okapi([turn.text.lower().split() for turn in turns])
        found = index.get_top_n(row.question.lower().split(), turns, MAX_TURNS_OF_SPEAKER)
        notes = [f"{turn.speaker} says: “{turn.text}”" for turn in reversed(found)]
        said = "".join(model.stream(prompt_for(phrases("en"), notes, row.question), Control()))
        if row.mark(said, f"BM25: {said}"):
            yield row


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    data = Path(os.environ.get("JACKY_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    parser.add_argument("--file", type=Path, default=data / "memory" / "locomo-dev.json", help="LoCoMo's JSON")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--all", action="store_true")
    arguments = parser.parse_args()
    if not arguments.file.is_file():
        print(f"Skipped: there is no {arguments.file}. Set JACKY_TEST_DATA, or give --file.")
        return 0
    talks, rows = list(conversations(arguments.file)), sample(arguments.file, arguments.seed, everything=arguments.all)
    asked, right = Counter(row.category for row in rows), Counter(row.category for row in jackys(talks, rows))
    peer = len([*peers(talks, [row for row in rows if row.category == ONE_HOP])])
    for category, name in NAMES.items():
        beside = f" (target {TARGET:.0%}); with plain BM25 {peer}" if category == ONE_HOP else ""
        print(f"Category {category}, {name}: {right[category]} of {asked[category]} right{beside}")
    return int(right[ONE_HOP] < TARGET * asked[ONE_HOP])


if __name__ == "__main__":
    sys.exit(main())
