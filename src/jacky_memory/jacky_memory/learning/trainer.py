"""The process that trains. It gets numbers and returns numbers, through memory alone, and writes no file."""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import IO

from jacky_common.errors import JackyError
from jacky_memory.heads.weights import Task, Trained

NICENESS = 10
MAX_SECONDS = 1800.0
"""Not counting pauses."""

_GLANCE = 0.05  # seconds
_MFD_CLOEXEC = 1
_PR_SET_PDEATHSIG = 1
_TIED = b"."


class Unwanted(Exception):
    """The run was given up: after a forgetting, with memory turned off, or because the node stops."""


def train(
    tasks: Sequence[Task], *, paused: Callable[[], bool] = lambda: False, wanted: Callable[[], bool] = lambda: True
) -> list[Trained]:
    """The process is stopped for as long as `paused` holds, and dies with the calling thread."""
    if not tasks:
        return []
    with _in_memory() as given, _in_memory() as returned, _in_memory() as complaints:
        pickle.dump(list(tasks), given)
        given.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(os.getpid())],
            stdin=given,
            stdout=returned,
            stderr=complaints,
            env={**os.environ, "OMP_NUM_THREADS": "1"},
        )
        try:
            # Stopped before it is tied to this thread's life, it could stay behind for good.
            _watch(process, lambda: os.fstat(returned.fileno()).st_size > 0 and paused(), wanted)
        finally:
            process.kill()
            process.wait()
        if process.returncode < 0:
            raise JackyError(f"The training process was ended by signal {-process.returncode}.")
        if process.returncode:
            complaints.seek(0)
            cause = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise JackyError(f"The training process failed: {cause[:200].rstrip('.')}.")
        returned.seek(len(_TIED))
        return list(pickle.load(returned))


def _in_memory() -> IO[bytes]:
    """Through libc, since a Python from conda has no `os.memfd_create`."""
    if (handle := ctypes.CDLL(None, use_errno=True).memfd_create(b"jacky-learning", _MFD_CLOEXEC)) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return os.fdopen(handle, "w+b")


def _watch(process: subprocess.Popen[bytes], paused: Callable[[], bool], wanted: Callable[[], bool]) -> None:
    stopped, seconds = False, 0.0
    while process.poll() is None:
        if not wanted():
            raise Unwanted
        if paused() != stopped:
            stopped = not stopped
            process.send_signal(signal.SIGSTOP if stopped else signal.SIGCONT)
        if (seconds := seconds + (0 if stopped else _GLANCE)) > MAX_SECONDS:
            raise JackyError(f"The training process took more than {MAX_SECONDS / 60:.0f} minutes.")
        time.sleep(_GLANCE)


def main() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    if os.getppid() != int(sys.argv[1]):  # it died before that
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the node, which then gives the run up
    os.write(sys.stdout.fileno(), _TIED)
    from jacky_memory.learning import adapting  # noqa: PLC0415  torch takes 260 MB, which the node must never pay

    os.nice(NICENESS)
    pickle.dump(adapting.train_all(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


if __name__ == "__main__":
    main()
