"""Runs each node of a launch file as a process, restarts those that die, and leaves none behind."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Self

from jacky_common.node import HUNG_SECONDS, REFUSED
from jacky_console.launcher import lifeline, roster
from jacky_console.launcher.launch_file import NodeSpec

STEADY_SECONDS = 60.0
MAX_CRASHES = 5
"""A node is given up after this many crashes in a row, each sooner than `STEADY_SECONDS` after its start."""
QUICK_KILLS = 10
"""A node that is killed is never given up. After this many such kills in a row it waits `STEADY_SECONDS` each time."""


def _to_stderr(line: str) -> None:
    with contextlib.suppress(OSError):  # a closed terminal must not stop the supervising
        print(f"{line}\n", end="", file=sys.stderr, flush=True)


class Supervisor:
    """A context manager. `output` gets each line that a node prints, and `notice` one line for each death."""

    def __init__(
        self,
        nodes: Sequence[NodeSpec],
        *,
        environment: Mapping[str, str] = os.environ,
        output: Callable[[str], None] = _to_stderr,
        notice: Callable[[str], None] = _to_stderr,
    ) -> None:
        self._nodes = nodes
        self._environment = {"RCUTILS_CONSOLE_OUTPUT_FORMAT": "{severity}: {message}", **environment}
        self._output = output
        self._notice = notice
        self._stopping = threading.Event()
        self._spawning = threading.Lock()
        self._threads: list[threading.Thread] = []
        self.processes: dict[str, subprocess.Popen[str]] = {}
        """Each node's newest process."""

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            claims = [stack.enter_context(roster.claim(n.namespace, n.name, self._environment)) for n in self._nodes]
            self._group = stack.enter_context(lifeline.process_group(self._environment))
            stack.callback(self._stop)
            for node, claim in zip(self._nodes, claims, strict=True):
                self._threads.append(threading.Thread(target=self._keep, args=(node, claim), daemon=True))
                self._threads[-1].start()
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exit.close()
        self.wait()

    def wait(self) -> None:
        """Return once no node is running or due to be restarted."""
        for thread in self._threads:
            thread.join()

    def _stop(self) -> None:
        with self._spawning:
            self._stopping.set()
        for process in self.processes.values():
            process.terminate()
        deadline = time.monotonic() + lifeline.STOP_SECONDS
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def _keep(self, node: NodeSpec, claim: socket.socket) -> None:
        crashes = kills = 0
        with claim:
            while True:
                began = time.monotonic()
                status, last_line = self._run(node)
                if self._stopping.is_set():
                    return
                killed = status in (0, -signal.SIGKILL, -signal.SIGTERM)
                steady = time.monotonic() - began > STEADY_SECONDS
                crashes = 0 if killed or steady else crashes + 1
                kills = kills + 1 if status == -signal.SIGKILL and not steady else 0
                if status == REFUSED or crashes >= MAX_CRASHES or not node.respawn:
                    cause = "" if killed else f" {last_line}"
                    self._notice(f"The node {node.name} {_fate(status)}, and is not restarted.{cause}".rstrip())
                    return
                if kills > QUICK_KILLS:
                    cause = "keeps being killed, perhaps for lack of memory"
                    self._notice(f"The node {node.name} {cause}; restarting it in {STEADY_SECONDS:g} s.")
                    self._stopping.wait(STEADY_SECONDS)
                else:
                    self._notice(f"The node {node.name} {_fate(status)}; restarting it.")
                    self._stopping.wait(node.respawn_delay)

    def _run(self, node: NodeSpec) -> tuple[int, str]:
        """One life of a node: its exit status and the last line that it printed."""
        with self._spawning:
            if self._stopping.is_set():
                return 0, ""
            self.processes[node.name] = process = subprocess.Popen(
                _command(node),
                env={**self._environment, **node.environment},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                process_group=self._group,
            )
        last: deque[str] = deque(maxlen=1)
        # On a thread of its own, because a program that the node opened can hold the pipe long after the node's end.
        relay = threading.Thread(target=self._relay, args=(node.name, process, last), daemon=True)
        relay.start()
        status = process.wait()
        relay.join(1)
        return status, "".join(last)

    def _relay(self, name: str, process: subprocess.Popen[str], last: deque[str]) -> None:
        assert process.stdout is not None
        with process.stdout:
            for line in filter(None, map(str.rstrip, process.stdout)):
                last.append(line[:300])
                self._output(f"[{name}] {line}")


def _command(node: NodeSpec) -> list[str]:
    # -P keeps a stray file in the working directory from being imported in place of a library.
    words = [sys.executable, "-P", "-u", "-m", node.module, "--ros-args", "--disable-external-lib-logs"]
    words += ["-r", f"__node:={node.name}", "-r", f"__ns:={node.namespace}"]
    for name, value in node.parameters.items():
        words += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
    return words


def _fate(status: int) -> str:
    if status == REFUSED:
        return "refused to start"
    if status == -signal.SIGALRM:
        return f"hung for {HUNG_SECONDS} s"
    if status < 0:
        return f"died of signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
