"""Ends a graph's processes with their launcher, also if that is killed, and takes away what they left in /dev/shm."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping

from jacky_common.isolation import shared_memory

STOP_SECONDS = 8.0
"""How long nodes have between SIGTERM and SIGKILL."""
RELEASE_SECONDS = 2.0
"""How long killed processes have to let go of their shared memory."""


@contextlib.contextmanager
def process_group(environment: Mapping[str, str]) -> Iterator[int]:
    """The id of a process group, out of reach of the terminal's Ctrl-C, of which nothing outlives this block.

    Its leader is a shell that waits for its input to close, as that does if this process is killed. It then runs this
    module, in the background because a leader cannot leave its group.
    """
    command = ["/bin/sh", "-c", 'read _; "$0" -P -m "$1" $$ &', sys.executable, __name__]
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, process_group=0) as leader:
        try:
            yield leader.pid
        finally:
            _signal(leader.pid, signal.SIGKILL)
            leader.wait()
            _sweep_after(leader.pid)


def _sweep_after(group: int) -> None:
    _await_end(group, RELEASE_SECONDS)
    shared_memory.sweep_segments()
    shared_memory.sweep_unread_ports()


def _await_end(group: int, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while _signal(group, 0) and time.monotonic() < deadline:
        time.sleep(0.02)


def _signal(group: int, number: int) -> bool:
    """False if the group is empty."""
    try:
        os.killpg(group, number)
    except ProcessLookupError:
        return False
    return True


def _end_orphans(group: int) -> None:
    os.setsid()
    _signal(group, signal.SIGTERM)
    _await_end(group, STOP_SECONDS)
    _signal(group, signal.SIGKILL)
    _sweep_after(group)


if __name__ == "__main__":
    _end_orphans(int(sys.argv[1]))
