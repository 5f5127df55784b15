"""Ends a graph: through its launcher where it has one, since a launcher would restart a node that ended alone."""

import signal
import time
from collections.abc import Collection
from contextlib import suppress

import psutil

from jacky_common.errors import JackyError
from jacky_console.launcher import graph_processes

ASKED_SECONDS = 15.0
"""Longer than either launcher takes to kill a node that does not end by itself."""
FORCED_SECONDS = 5.0
RESPAWN_SECONDS = 2.0


def stop(namespace: str) -> list[str] | None:
    """The names of the nodes, once they have ended. None if no graph is running."""
    graph = graph_processes.find(namespace)
    if not graph:
        return None
    for launcher in graph.launchers:
        if launcher.is_shared:
            raise JackyError(
                f"The launcher of this graph (process {launcher.process.pid}) also runs things outside {namespace}, "
                "so nothing was stopped. Stop it where it was started."
            )
    launched = set()
    for launcher in graph.launchers:
        with suppress(psutil.NoSuchProcess):
            launched.update(launcher.process.children())
            # SIGTERM would end `ros2 launch` alone. The chat takes SIGINT to mean that a reply should stop.
            launcher.process.send_signal(signal.SIGINT if launcher.kind == "ros2 launch" else signal.SIGTERM)
    loose = graph.nodes.keys() - launched
    _send(signal.SIGTERM, loose)
    left = _outlasting([*(launcher.process for launcher in graph.launchers), *graph.nodes], ASKED_SECONDS)
    for number in (signal.SIGTERM, signal.SIGKILL):
        _send(number, left)
        left = _outlasting(left, FORCED_SECONDS)
    if loose:
        time.sleep(RESPAWN_SECONDS)
    if running := graph_processes.find(namespace).nodes:
        raise JackyError(
            f"Something keeps {', '.join(sorted(running.values()))} running. Stop the program that started them."
        )
    return sorted(graph.nodes.values())


def _send(number: signal.Signals, processes: Collection[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)  # psutil refuses a process id that has been given to another process


def _outlasting(processes: list[psutil.Process], seconds: float) -> list[psutil.Process]:
    deadline = time.monotonic() + seconds
    while (processes := list(filter(_is_alive, processes))) and time.monotonic() < deadline:
        time.sleep(0.05)
    return processes


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
