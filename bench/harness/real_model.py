"""A Jacky with the default model and its memory on, for the benchmarks that talk to it."""

import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jacky_msgs.srv import Curate, SetWindow

from harness.live_graph import Graph, free_domain, until


@contextmanager
def fresh_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="jacky-bench-") as home, free_domain() as domain:
        os.environ.update(JACKY_HOME=home, ROS_DOMAIN_ID=str(domain))
        yield Path(home)


@contextmanager
def companion(home: Path, *, memory: bool = True, tools: bool = False) -> Iterator[Graph]:
    with Graph(home) as graph:
        graph.start("memory", "jacky_memory.memory_node", allow_knowledge_memory=memory)
        if tools:
            graph.start("tools", "jacky_tools.tools_node")
        graph.start("desktop", "jacky_sim.sim_desktop_node")
        graph.start("guard", "jacky_cortex.guard_node")
        graph.start("cortex", "jacky_cortex.cortex_node")
        graph.ready()
        yield graph


def curate(graph: Graph, verb: str, **arguments: object) -> Any:
    answer = graph.call(Curate, "memory/curate", verb=verb, arguments=json.dumps(arguments))
    assert not answer.error_code, answer.error_msg
    return json.loads(answer.result)


def wait_for_none(graph: Graph, figure: str) -> None:
    """Of the figures in memory's status."""
    until(lambda: not time.sleep(1) and not curate(graph, "status")[figure], 3600)


def ask_afresh(graph: Graph, question: str) -> Any:
    """With no window."""
    graph.call(SetWindow, "cortex/set_window")
    return graph.ask(question)


def heard(turn: Any) -> str:
    return (turn.said or turn.error_msg) + "".join(f" [held: {verdict.text}]" for verdict in turn.held)
