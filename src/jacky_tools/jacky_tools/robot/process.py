"""Starts the robot's client with the robot's own DDS settings and types, and carries lines to and from it."""

import json
import os
import queue
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from jacky_common.errors import JackyError
from jacky_common.isolation import dds
from jacky_tools.robot.description import Robot, Ros

START_SECONDS, END_SECONDS = 30.0, 3.0


class Process:
    def __init__(self, robot: Robot, on_report: Callable[[dict[str, Any]], None], on_end: Callable[[], None]) -> None:
        self._addresses = _addresses()
        # In a session of its own, so that it outlives a Ctrl-C for long enough to cancel its goals.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "jacky_tools.robot.client"],
            env=environment(robot.ros),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self._orders: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._orders.put(robot.model_dump_json())
        greetings: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, args=(greetings, on_report, on_end), daemon=True).start()
        greeting = {}
        with suppress(queue.Empty):
            greeting = greetings.get(timeout=START_SECONDS)
        if "leaves" not in greeting:
            self.close()
            raise JackyError(greeting.get("error", "ROS did not start with those settings. Jacky's log says why."))
        self.leaves: dict[str, dict[str, str]] = greeting["leaves"]

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    @property
    def misses_a_network(self) -> bool:
        """Fast DDS uses only those that were up as it started, and Wi-Fi may come later."""
        return not _addresses() <= self._addresses

    @property
    def is_behind(self) -> bool:
        return not self._orders.empty()

    def order(self, **order: Any) -> None:
        self._orders.put(json.dumps(order))

    def close(self) -> None:
        self._orders.put(None)
        try:
            self._child.wait(END_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()

    def _write(self) -> None:
        assert self._child.stdin
        with suppress(OSError), self._child.stdin as orders:
            while line := self._orders.get():
                print(line, file=orders, flush=True)

    def _read(self, greetings: Any, on_report: Callable[[dict[str, Any]], None], on_end: Callable[[], None]) -> None:
        assert self._child.stdout
        with self._child.stdout as reports:
            greetings.put(json.loads(reports.readline() or "{}"))
            for line in reports:
                on_report(json.loads(line))
        on_end()


def _addresses() -> set[str]:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    listed = (each for name, addresses in psutil.net_if_addrs().items() if name in up for each in addresses)
    return {each.address for each in listed if each.family == socket.AF_INET}


def environment(ros: Ros) -> dict[str, str]:
    """Over UDP alone: Jacky's /dev/shm is its own, so shared memory would not reach a robot on this machine."""
    found = {name: value for name, value in os.environ.items() if name not in dds.PROFILE_VARIABLES}
    found |= {"ROS_DOMAIN_ID": str(ros.domain), "ROS_PYTHON_CHECK_FIELDS": "1"}
    if ros.localhost_only:
        found |= dict.fromkeys(dds.PROFILE_VARIABLES, str(dds.PRIVATE_PROFILE))
    else:
        found |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET", "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"}
        found |= {"ROS_STATIC_PEERS": ";".join(ros.peers)} if ros.peers else {}
    for variable, folders in _workspace(Path(ros.workspace)).items() if ros.workspace else ():
        found[variable] = os.pathsep.join(filter(None, [found.get(variable), *map(str, folders)]))
    return found | ros.env


def _workspace(folder: Path) -> dict[str, list[Path]]:
    """What its setup.bash would add. The workspace, its install folder or that file will do."""
    folder = folder.parent if folder.is_file() else folder
    places = (place for root in (folder / "install", folder) for place in (root, *sorted(root.glob("*"))))
    prefixes = list(dict.fromkeys(place for place in places if (place / "share" / "ament_index").is_dir()))
    if not prefixes:
        raise JackyError(f"{folder} holds no ROS package that is built and installed.")
    patterns = ("lib/python3*/site-packages", "local/lib/python3*/dist-packages")
    return {
        "AMENT_PREFIX_PATH": prefixes,
        "LD_LIBRARY_PATH": [prefix / "lib" for prefix in prefixes],
        "PYTHONPATH": [found for prefix in prefixes for pattern in patterns for found in prefix.glob(pattern)],
    }
