"""A live turn's first token while extraction has a backlog, beside the same turns with none, with the default model."""

import statistics
import sys
import time
from pathlib import Path

from jacky_msgs.srv import Record

from harness.real_model import companion, curate, fresh_home

TARGET = 1.1
QUESTIONS = [f"What is the capital of {land}?" for land in ("Peru", "Kenya", "Norway", "Japan", "Chile", "Spain")]
WARMING, PAUSE = 30, 4  # seconds in which the prompts are read ahead, and between two turns


def first_tokens(graph) -> list[float]:
    times = []
    for question in QUESTIONS:
        time.sleep(PAUSE)
        marks = {mark.name: mark.time for mark in graph.ask(question).timeline}
        times.append(marks["first_token"] - marks["start"])
    return times


def measure(home: Path) -> tuple[float, float]:
    with companion(home) as graph:
        graph.set("memory", judge_exchanges=False)
        graph.set("cortex", memory_max_turns=1)
        graph.ask("Hello!")
        time.sleep(WARMING)
        idle = first_tokens(graph)
        for number in range(100):
            graph.call(Record, "memory/record", text=f"My cousin Ulla bought her tractor number {number} in spring.")
        curate(graph, "extract")
        busy = first_tokens(graph)
        status = curate(graph, "status")
        assert status["facts"] and status["unextracted"], "extraction was not at work"
    return statistics.median(idle), statistics.median(busy)


def main() -> int:
    with fresh_home() as home:
        idle, busy = measure(home)
    print(f"Median first token: {idle:.2f} s idle, {busy:.2f} s during extraction, ratio {busy / idle:.2f}")
    return int(busy > TARGET * idle)


if __name__ == "__main__":
    sys.exit(main())
