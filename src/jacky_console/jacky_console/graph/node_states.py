"""How each node of a graph fares, for `jacky status` and the page alike."""

import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import psutil

from jacky_common.lifecycle.health import DOWN, Health
from jacky_console.launcher import graph_processes, roster

FIRST_REPORT_SECONDS = 120.0
"""A node reports while it loads its models, so its process is silent only while Python imports."""
SILENT = {DOWN: "It does not report: it hangs, or has refused to start. Its launcher's log may say why."}
PAUSED = {DOWN: "Its process is paused."}
GONE = {DOWN: "It has ended, and is not being restarted. Its launcher's log says why."}


@dataclass(frozen=True)
class NodeState:
    state: str  # "starting", "ready", "warning", "failed" or "down"
    troubles: Mapping[str, str] = field(default_factory=dict)
    restarts: int = 0


def processes(namespace: str) -> dict[str, psutil.Process]:
    return {name: process for process, name in graph_processes.find(namespace).nodes.items()}


def launched(namespace: str) -> set[str]:
    """With those that their launcher has given up."""
    return roster.claimed(namespace) | graph_processes.marked_nodes(namespace)


def states(namespace: str, health: Mapping[str, Health], expected: Collection[str]) -> dict[str, NodeState]:
    """`health` is of those that report now. Processes are looked at only if another is expected."""
    found = {name: NodeState(each.state, each.troubles, each.restarts) for name, each in health.items()}
    if silent := set(expected) - health.keys():
        running, coming = processes(namespace), roster.claimed(namespace)
        found |= {name: _of_silent(running.get(name), is_coming=name in coming) for name in silent}
    return dict(sorted(found.items()))


def _of_silent(process: psutil.Process | None, *, is_coming: bool) -> NodeState:
    with suppress(psutil.Error):
        if process and process.status() == psutil.STATUS_STOPPED:
            return NodeState(DOWN, PAUSED)
        if process and time.time() - process.create_time() > FIRST_REPORT_SECONDS:
            return NodeState(DOWN, SILENT)
    return NodeState("starting") if process or is_coming else NodeState(DOWN, GONE)
