"""The processes of one graph on this machine: this user's, in this network namespace, ROS domain and ROS namespace."""

import os
import re
import socket
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from jacky_common.lifecycle.ros_launch import is_ros_launch
from jacky_common.link.lan import SENSES
from jacky_common.node import NAMESPACE
from jacky_console.graph import addresses
from jacky_console.launcher import roster
from jacky_console.launcher.launch_file import NodeSpec

_NODE = re.compile(r"(?:.*/)?jacky_\w+[./](\w+)_node")
"""A node's module, as `jacky run` starts it, or its script, as ROS does."""


@dataclass(frozen=True)
class Launcher:
    process: psutil.Process
    kind: str  # "chat", "run", "service" or "ros2 launch"
    is_shared: bool
    """It also runs things that are no part of this graph, such as the rest of a robot."""


@dataclass(frozen=True)
class GraphProcesses:
    launchers: list[Launcher]
    nodes: dict[psutil.Process, str]
    """Each of Jacky's nodes, with its name."""

    def __bool__(self) -> bool:
        return bool(self.launchers or self.nodes)


def mark_launcher(namespace: str) -> socket.socket:
    """Show this process as a launcher of the graph until the socket is closed, also while it has no node yet."""
    return roster.claim(_launchers_of(namespace), str(os.getpid()))


@contextmanager
def mark_nodes(nodes: Iterable[NodeSpec]) -> Iterator[None]:
    """Show which nodes this launcher has started, so that one that it has given up is missed."""
    with ExitStack() as marks:
        for node in nodes:
            marks.enter_context(roster.claim(_nodes_of(node.namespace), f"{os.getpid()}-{node.name}"))
        yield


def marked_nodes(namespace: str) -> set[str]:
    return {mark.partition("-")[2] for mark in roster.claimed(_nodes_of(namespace))}


def senses_of(namespace: str) -> str:
    return f"{namespace.rstrip('/')}/{SENSES}"


def local_namespace(given: str) -> str:
    """The namespace that is meant on this machine: on a robot that runs only the senses, theirs."""
    namespace = addresses.namespace(given)
    return senses_of(namespace) if not find(namespace) and find(senses_of(namespace)) else namespace


def find(namespace: str) -> GraphProcesses:
    nodes = dict(_nodes(namespace))
    launchers = list(_marked_launchers(namespace))
    for parent in {parent for node in nodes if (parent := _parent(node))}:
        if is_ros_launch(parent.pid):
            is_shared = any(space != namespace for space in _child_namespaces(parent))
            launchers.append(Launcher(parent, "ros2 launch", is_shared))
    return GraphProcesses(launchers, nodes)


def _nodes(namespace: str) -> Iterator[tuple[psutil.Process, str]]:
    domain, network = addresses.domain(), Path("/proc/self/ns/net").readlink()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError, ValueError):
            words = _words(process)
            if (
                (name := _node_name(words))
                and _namespace(words) == namespace
                and process.uids().real == os.getuid()
                and int(process.environ().get("ROS_DOMAIN_ID") or 0) == domain
                and Path(f"/proc/{process.pid}/ns/net").readlink() == network
            ):
                yield process, name


def _marked_launchers(namespace: str) -> Iterator[Launcher]:
    for pid in roster.claimed(_launchers_of(namespace)):
        with suppress(psutil.Error, OSError, ValueError):
            process = psutil.Process(int(pid))
            # Anyone can bind such a name, and a container that shares the network counts its processes otherwise.
            holds_it = any(held.laddr.endswith(f"-{pid}") for held in process.net_connections("unix"))  # type: ignore[attr-defined]
            if holds_it and process.uids().real == os.getuid():
                is_shared = any(space not in (namespace, None) for space in _child_namespaces(process))
                yield Launcher(process, _kind(process), is_shared)


def _kind(launcher: psutil.Process) -> str:
    if launcher.environ().get("SYSTEMD_EXEC_PID") == str(launcher.pid):
        return "service"
    return "run" if "run" in _words(launcher) else "chat"


def _launchers_of(namespace: str) -> str:
    return f"{namespace} launchers"


def _nodes_of(namespace: str) -> str:
    return f"{namespace} nodes"


def _node_name(words: list[str]) -> str | None:
    """The name of the Jacky node that this command line runs, if it is Python running one."""
    if words and Path(words[0]).name.startswith("python"):
        program = next((word for word in words[1:] if not word.startswith("-")), "")
        if match := _NODE.fullmatch(program):
            return _remapped(words, "__node") or match[1]
    return None


def _namespace(words: list[str]) -> str | None:
    """None for a command line that shows no ROS node."""
    if given := _remapped(words, "__ns"):
        return given
    return NAMESPACE if _node_name(words) else "/" if "--ros-args" in words else None


def _remapped(words: list[str], name: str) -> str | None:
    return next((word.removeprefix(f"{name}:=") for word in words if word.startswith(f"{name}:=")), None)


def _child_namespaces(launcher: psutil.Process) -> Iterator[str | None]:
    with suppress(psutil.Error):
        yield from (_namespace(words) for words in map(_words, launcher.children()) if words)


def _parent(process: psutil.Process) -> psutil.Process | None:
    with suppress(psutil.Error):
        return process.parent()
    return None


def _words(process: psutil.Process) -> list[str]:
    with suppress(psutil.Error):
        return process.cmdline()
    return []
