"""`jacky status`: whether Jacky is running, how each node fares, and where the page is."""

import argparse
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass

import psutil
from rich.filesize import decimal

from jacky_common.errors import JackyError
from jacky_common.lifecycle.health import DOWN, SILENT_SECONDS
from jacky_console.graph import addresses, node_states
from jacky_console.graph.client import LEAST_SECONDS, ROUND_SECONDS, Client, add_options, emit
from jacky_console.graph.node_states import SILENT, NodeState
from jacky_console.launcher import graph_processes
from jacky_console.page import link
from jacky_console.terminal.view import printable

STARTED_BY = {"chat": "a chat", "run": "`jacky run`", "service": "the service", "ros2 launch": "`ros2 launch`"}


@dataclass(frozen=True, kw_only=True)
class NodeStatus(NodeState):
    name: str
    pid: int | None = None
    memory_bytes: int | None = None  # resident


def configure(parser: argparse.ArgumentParser) -> None:
    add_options(parser, wait="how long to wait until no node is starting (default: show the graph as it is)")


def run(arguments: argparse.Namespace) -> int:
    with Client(arguments) as client:
        states = _settled_states(client, max(arguments.wait or 0, LEAST_SECONDS))
        processes = node_states.processes(client.namespace)
        nodes = [_with_process(name, state, processes.get(name)) for name, state in states.items()]
        launchers = graph_processes.find(client.namespace).launchers
        page = None
        if any(node.name == link.NODE and node.state in ("ready", "warning") for node in nodes):
            with suppress(JackyError):
                page = link.owner_link(client)
    started_by = launchers[0].kind if launchers else None
    running = bool(nodes or launchers)
    if arguments.json:
        graph = {"running": running, "namespace": client.namespace, "domain": addresses.domain()}
        emit({**graph, "started_by": started_by, "page": page, "nodes": list(map(asdict, nodes))})
    elif running:
        _show(client.namespace, started_by, nodes, page)
    if not running:
        raise client.no_graph()
    if failed := [node.name for node in nodes if node.state in ("failed", DOWN)]:
        raise JackyError(f"Not working: {', '.join(failed)}.")
    if arguments.wait is not None and not _are_settled(states):
        raise JackyError("The graph is still starting. Try again, or give a longer --wait.")
    return 0


def _settled_states(client: Client, seconds: float) -> dict[str, NodeState]:
    began = time.monotonic()
    given = client.namespace
    known: set[str] = set()
    while True:
        space = client.namespace = graph_processes.local_namespace(given)  # a robot's senses may be only just starting
        time.sleep(ROUND_SECONDS)
        listened = time.monotonic() - began
        expected = {*node_states.processes(space), *node_states.launched(space)}
        states = node_states.states(space, client.health(), expected)
        # A node on another machine has no process here, so look until a whole round of reports shows no new one.
        is_over = listened > seconds or (_are_settled(states) and known == states.keys())
        if is_over and (listened > SILENT_SECONDS or all(node.troubles != SILENT for node in states.values())):
            return states
        known = set(states)


def _are_settled(states: Mapping[str, NodeState]) -> bool:
    return bool(states) and all(node.state != "starting" for node in states.values())


def _with_process(name: str, state: NodeState, process: psutil.Process | None) -> NodeStatus:
    with suppress(psutil.Error):
        if process:
            return NodeStatus(name=name, **vars(state), pid=process.pid, memory_bytes=process.memory_info().rss)
    return NodeStatus(name=name, **vars(state))


def _show(namespace: str, started_by: str | None, nodes: list[NodeStatus], page: str | None) -> None:
    origin = f", started by {STARTED_BY[started_by]}" if started_by else ""
    print(f"Jacky is running in {namespace} on ROS domain {addresses.domain()}{origin}.")
    for node in nodes:
        memory = decimal(node.memory_bytes) if node.memory_bytes else ""
        restarted = f"It was restarted {'once' if node.restarts == 1 else f'{node.restarts} times'}."
        notes = " ".join((*[restarted] * bool(node.restarts), *node.troubles.values()))
        print(printable(f"  {node.name:<10} {node.state:<8} {memory:>9}  {notes}").rstrip())
    if not nodes:
        print("  It has no node yet, and may be fetching models.")
    if page:
        print(link.announcement(page, sys.stdout))
