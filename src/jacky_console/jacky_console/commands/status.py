"""`jacky status`: whether Jacky is running, how each node fares, and where the page is."""

import argparse
import time
from contextlib import suppress
from dataclasses import asdict, dataclass

import psutil
from rich.filesize import decimal

from jacky_common.errors import JackyError
from jacky_console import addresses, graph_processes, roster
from jacky_console.client import LEAST_SECONDS, ROUND_SECONDS, Client, Health, add_options, emit
from jacky_console.page import link
from jacky_console.view import printable

STARTED_BY = {"chat": "a chat", "run": "`jacky run`", "service": "the service", "ros2 launch": "`ros2 launch`"}


@dataclass(frozen=True)
class NodeStatus:
    name: str
    state: str  # "starting", "ready", "warning" or "failed"
    troubles: list[str]
    pid: int | None
    memory_bytes: int | None  # resident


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
    if arguments.wait is not None and not _are_settled(nodes):
        raise JackyError("The graph is still starting. Try again, or give a longer --wait.")
    return 0


def _settled_nodes(client: Client, seconds: float) -> list[NodeStatus]:
    deadline = time.monotonic() + seconds
    given = client.namespace
    known: set[str] = set()
    while True:
        client.namespace = graph_processes.local_namespace(given)  # a robot's senses may be only just starting
        time.sleep(ROUND_SECONDS)
        nodes = _nodes(client)
        # A node on another machine has no process here, so look until a whole round of reports shows no new one.
        if (_are_settled(nodes) and known == {node.name for node in nodes}) or time.monotonic() > deadline:
            return nodes
        known = {node.name for node in nodes}


def _are_settled(nodes: list[NodeStatus]) -> bool:
    return bool(nodes) and all(node.state != "starting" for node in nodes)


def _nodes(client: Client) -> list[NodeStatus]:
    health = client.health()
    processes = {name: process for process, name in graph_processes.find(client.namespace).nodes.items()}
    names = sorted({*health, *processes, *roster.claimed(client.namespace)})
    return [_node(name, health.get(name), processes.get(name)) for name in names]


def _node(name: str, health: Health | None, process: psutil.Process | None) -> NodeStatus:
    state, troubles = (health.state, list(health.troubles.values())) if health else ("starting", [])
    with suppress(psutil.Error):
        if process:
            return NodeStatus(name, state, troubles, process.pid, process.memory_info().rss)
    return NodeStatus(name, state, troubles, None, None)


def _show(namespace: str, started_by: str | None, nodes: list[NodeStatus], page: str | None) -> None:
    origin = f", started by {STARTED_BY[started_by]}" if started_by else ""
    print(f"Jacky is running in {namespace} on ROS domain {addresses.domain()}{origin}.")
    for node in nodes:
        memory = decimal(node.memory_bytes) if node.memory_bytes else ""
        print(printable(f"  {node.name:<10} {node.state:<8} {memory:>9}  {' '.join(node.troubles)}").rstrip())
    if not nodes:
        print("  It has no node yet, and may be fetching models.")
    if page:
        print(f"Page: {page}")
