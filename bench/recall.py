"""Long-term memory's recall, speed and size, through the commands and services that users have.

Recall@10 is scored on LoCoMo (Maharana et al., 2024), beside plain rank-bm25. The large stores repeat its turns under
new ids and times, so that each distinct text is embedded only once.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import psutil
from jacky_msgs.srv import Recall
from rank_bm25 import BM25Okapi

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.isolation import enclosure
from jacky_common.settings import Settings
from jacky_console.graph.client import Client
from jacky_memory import settings
from jacky_memory.language.embedder import MultilingualEmbedder, Vector
from jacky_memory.memory import Memory
from jacky_memory.store.records import OWNER, Episode, Unread

K = 10
ENCODER = settings.PROFILE_EMBEDDERS["cpu"]
RECALL_TARGETS = {ENCODER: 0.84, settings.NO_EMBEDDER: 0.76}
P95_TARGETS = {10_000: 25, 100_000: 40}  # ms, by the number of turns
WIKI_TARGET, SIZE_TARGET = 1.0, 600  # ms, MB
JACKY = [sys.executable, "-m", "jacky_console"]


@dataclass(frozen=True)
class Conversation:
    turns: list[Episode]
    questions: list[tuple[str, set[str]]]

    def as_lines(self) -> str:
        rows = ({"id": t.id, "speaker": t.speaker, "text": t.text, "time": t.time.isoformat()} for t in self.turns)
        return "\n".join(map(json.dumps, rows))

    def recall(self, found: Sequence[Sequence[str]]) -> list[float]:
        evidence = (ids for _, ids in self.questions)
        return [len(ids.intersection(top)) / len(ids) for ids, top in zip(evidence, found, strict=True)]


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    target: str = ""
    met: bool = True


def conversations(file: Path) -> Iterator[Conversation]:
    for sample in json.loads(file.read_bytes()):
        sessions = sample["conversation"]
        turns = [
            Episode(
                id=turn["dia_id"],
                speaker=turn["speaker"],
                text=f"{turn['text']} {turn.get('blip_caption', '')}".strip(),
                time=datetime.strptime(sessions[f"{name}_date_time"], "%I:%M %p on %d %B, %Y").astimezone(),
            )
            for name, session in sessions.items()
            if isinstance(session, list)
            for turn in session
        ]
        questions = []
        for row in sample["qa"]:
            named = {f"D{int(a)}:{int(b)}" for a, b in re.findall(r"D:?(\d+):(\d+)", " ".join(row["evidence"]))}
            if row["category"] <= 4 and (evidence := named & {turn.id for turn in turns}):
                questions.append((row["question"], evidence))
        yield Conversation(turns, questions)


@contextmanager
def fresh_home() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="jacky-bench-") as folder:
        os.environ["JACKY_HOME"] = folder
        yield


@contextmanager
def running(embedder: str) -> Iterator[psutil.Process]:
    graph = subprocess.Popen([*JACKY, "run", "memory", f"embedder:={embedder}"], stdout=subprocess.DEVNULL)
    try:
        jacky("enable")
        yield psutil.Process(graph.pid)
    finally:
        graph.terminate()
        graph.wait()


def jacky(*words: str, given: str = "") -> str:
    command = [*JACKY, "memory", *words, "--json", "--wait", "300"]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def jacky_recall(talks: Sequence[Conversation], embedder: str) -> float:
    shares = []
    with fresh_home(), running(embedder):
        for number, talk in enumerate(talks):
            jacky("import", "-", f"--workspace=talk{number}", given=talk.as_lines())
            queries = "\n".join(question for question, _ in talk.questions)
            lines = jacky("recall", f"-k{K}", "--kind=turn", "-", f"--workspace=talk{number}", given=queries)
            shares += talk.recall([[hit["id"] for hit in json.loads(line)["hits"]] for line in lines.split("\n")[:-1]])
    return statistics.mean(shares)


def bm25_recall(talks: Sequence[Conversation]) -> float:
    shares = []
    for talk in talks:
        index, ids = BM25Okapi([turn.text.lower().split() for turn in talk.turns]), [turn.id for turn in talk.turns]
        shares += talk.recall([index.get_top_n(text.lower().split(), ids, K) for text, _ in talk.questions])
    return statistics.mean(shares)


def p95(work: Callable[[str], object], queries: Sequence[str]) -> float:
    work(queries[0])
    times = []
    for query in queries:
        began = time.perf_counter()
        work(query)
        times.append(1000 * (time.perf_counter() - began))
    return statistics.quantiles(times, n=20)[-1]


class Remembering(MultilingualEmbedder):
    """An embedder that computes each distinct text once."""

    def __init__(self) -> None:
        super().__init__()
        self._embed = cache(super().__call__)

    def __call__(self, text: str) -> Vector:
        return self._embed(text)


def switched_on() -> Settings:
    return Settings("memory", settings.MEMORY, {settings.ALLOWED.name: True})


def at_scale(talks: Sequence[Conversation]) -> Iterator[Figure]:
    turns = [turn for talk in talks for turn in talk.turns]
    queries = [text for talk in talks for text, _ in talk.questions][::3]
    embedder = Remembering()
    for size, target in P95_TARGETS.items():
        with fresh_home():
            memory = Memory(switched_on(), embedder)
            space = memory.writable("")
            space.record(
                replace(turn, id=str(at), time=turn.time - timedelta(days=at // len(turns)), unread=Unread.NO)
                for at, turn in enumerate(islice(cycle(turns), size))
            )
            while space.embed(5_000):
                pass
            memory.close()
            options = argparse.Namespace(namespace="/jacky", wait=300)
            with running(ENCODER) as graph, Client(options) as client:
                node = next(child for child in graph.children() if "jacky_memory.memory_node" in child.cmdline())
                idle = sum(node.cpu_times()[:2])
                ours = p95(lambda q: client.call(Recall, "memory/recall", Recall.Request(query=q, k=K)), queries)
                busy = sum(node.cpu_times()[:2]) - idle
                peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{node.pid}/status").read_text())
        plain = BM25Okapi([turn.text.lower().split() for turn in islice(cycle(turns), size)])
        theirs = p95(lambda query, plain=plain: plain.get_scores(query.lower().split()), queries[::8])
        yield Figure(f"p95 ms over the service, {size:,} turns", ours, f"<= {target}", ours <= target)
        yield Figure("  mean CPU ms of the node", 1000 * busy / len(queries))
        yield Figure("  times as fast as rank-bm25 in process", theirs / ours)
    assert peak is not None
    megabytes = int(peak[1]) * 1024 / 1e6
    yield Figure(f"peak MB of the node, {size:,} turns", megabytes, f"< {SIZE_TARGET}", megabytes < SIZE_TARGET)


def wiki_look_up() -> Figure:
    names = [f"{a}{b}{c}".title() for a in "bdfgklmnpr" for b in "aeio" for c in ("nko", "lda", "rin", "sha", "tti")]
    with fresh_home():
        space = Memory(switched_on()).writable("")
        knowledge = space.knowledge.copy()
        for name, friend, town in zip(names, [*names[1:], names[0]], cycle(["Kiel", "Graz", "Bern", "Oslo", "Riga"])):
            for text in (f"{name} lives in {town}.", f"{name}'s friend is {friend}.", f"{name} likes tea and chess."):
                knowledge.put(space.as_typed(text, name, OWNER))
        space.commit(knowledge)
        assert len(space.wiki.entries) == 200
        forms = cycle(["What does {}'s friend like?", "Wo wohnt {}?", "Tell me about {}.", "Who lives in Graz?"])
        took = p95(space.index.search, [form.format(name) for form, name in zip(forms, names * 2, strict=False)])
    return Figure("p95 ms of a look-up by words, 200 entries", took, f"<= {WIKI_TARGET:g}", took <= WIKI_TARGET)


def report(figures: Sequence[Figure]) -> int:
    for figure in figures:
        print(f"{figure.name:<50}{figure.value:>9.4f}  {figure.target}{'' if figure.met else '  MISSED'}")
    return int(not all(figure.met for figure in figures))


def main() -> int:
    enclosure.enter()  # first, since it starts this process anew
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("recall", "speed"))
    data = Path(os.environ.get("JACKY_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    parser.add_argument("--file", type=Path, default=data / "memory" / "locomo-dev.json", help="LoCoMo's JSON")
    arguments = parser.parse_args()
    if not arguments.file.is_file():
        print(f"Skipped: there is no {arguments.file}. Set JACKY_TEST_DATA, or give --file.")
        return 0
    try:
        models.locate(ENCODER)
    except JackyError as error:
        sys.exit(str(error))
    os.environ.setdefault("ROS_DOMAIN_ID", "39")  # away from a Jacky that is running
    talks = list(conversations(arguments.file))
    figures = []
    if arguments.only != "speed":
        for embedder, target in RECALL_TARGETS.items():
            found = jacky_recall(talks, embedder)
            figures.append(Figure(f"recall@{K}, embedder {embedder}", found, f">= {target}", found >= target))
        figures.append(Figure(f"recall@{K}, plain rank-bm25", bm25_recall(talks)))
    if arguments.only != "recall":
        figures += [wiki_look_up(), *at_scale(talks)]
    print(f"{len(talks)} conversations, {sum(len(talk.questions) for talk in talks)} questions")
    return report(figures)


if __name__ == "__main__":
    sys.exit(main())
