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
from jacky_common.health import DOWN, Health
from jacky_console import addresses, graph_processes, roster
from jacky_console.client import LEAST_SECONDS, ROUND_SECONDS, SILENT_SECONDS, Client, add_options, emit
from jacky_console.page import link
from jacky_console.view import printable

STARTED_BY = {"chat": "a chat", "run": "`jacky run`", "service": "the service", "ros2 launch": "`ros2 launch`"}
FIRST_REPORT_SECONDS = 120.0
"""A node reports while it loads its models, so its process is silent only while Python imports."""
_SILENT = {DOWN: "It does not report: it hangs, or has refused to start. Its launcher's log may say why."}
_GONE = {DOWN: "Its launcher has given it up, and says why in its log."}


@dataclass(frozen=True)
class NodeStatus:
    name: str
    state: str  # "starting", "ready", "warning", "failed" or "down"
    troubles: Mapping[str, str]
    pid: int | None = None
    memory_bytes: int | None = None  # resident


def configure(parser: argparse.ArgumentParser) -> None:
    add_options(parser, wait="how long to wait until no node is starting (default: show the graph as it is)")


def run(arguments: argparse.Namespace) -> int:
    with Client(arguments) as client:
        nodes = _settled_nodes(client, max(arguments.wait or 0, LEAST_SECONDS))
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
    if arguments.wait is not None and not _are_settled(nodes):
        raise JackyError("The graph is still starting. Try again, or give a longer --wait.")
    return 0


def _settled_nodes(client: Client, seconds: float) -> list[NodeStatus]:
    began = time.monotonic()
    given = client.namespace
    known: set[str] = set()
    while True:
        client.namespace = graph_processes.local_namespace(given)  # a robot's senses may be only just starting
        time.sleep(ROUND_SECONDS)
        listened = time.monotonic() - began
        nodes = _nodes(client)
        # A node on another machine has no process here, so look until a whole round of reports shows no new one.
        is_over = listened > seconds or (_are_settled(nodes) and known == {node.name for node in nodes})
        if is_over and (listened > SILENT_SECONDS or all(node.troubles != _SILENT for node in nodes)):
            return nodes
        known = {node.name for node in nodes}


def _are_settled(nodes: list[NodeStatus]) -> bool:
    return bool(nodes) and all(node.state != "starting" for node in nodes)


def _nodes(client: Client) -> list[NodeStatus]:
    health = client.health()
    processes = {name: process for process, name in graph_processes.find(client.namespace).nodes.items()}
    running = {*health, *processes, *roster.claimed(client.namespace)}
    return [
        _node(name, health.get(name), processes.get(name)) if name in running else NodeStatus(name, DOWN, _GONE)
        for name in sorted(running | graph_processes.marked_nodes(client.namespace))
    ]


def _node(name: str, health: Health | None, process: psutil.Process | None) -> NodeStatus:
    state, troubles = (health.state, health.troubles) if health else ("starting", {})
    with suppress(psutil.Error):
        if process:
            if not health and time.time() - process.create_time() > FIRST_REPORT_SECONDS:
                state, troubles = DOWN, _SILENT
            return NodeStatus(name, state, troubles, process.pid, process.memory_info().rss)
    return NodeStatus(name, state, troubles)


def _show(namespace: str, started_by: str | None, nodes: list[NodeStatus], page: str | None) -> None:
    origin = f", started by {STARTED_BY[started_by]}" if started_by else ""
    print(f"Jacky is running in {namespace} on ROS domain {addresses.domain()}{origin}.")
    for node in nodes:
        memory = decimal(node.memory_bytes) if node.memory_bytes else ""
        print(printable(f"  {node.name:<10} {node.state:<8} {memory:>9}  {' '.join(node.troubles.values())}").rstrip())
    if not nodes:
        print("  It has no node yet, and may be fetching models.")
    if page:
        print(link.announcement(page, sys.stdout))
