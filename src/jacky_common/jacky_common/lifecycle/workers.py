"""Worker threads whose hanging is noticed. A job hangs if its thread gets no CPU time at all, so long work does not."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

PATIENCE = 30.0  # seconds
LAST_SECONDS = 5.0

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(eq=False)
class _Job:
    name: str
    patience: float
    clock: int
    used: int = 0  # ns of CPU time, at the last look
    still: float = 0  # seconds


_jobs: set[_Job] = set()


@contextmanager
def watched(name: str, patience: float = PATIENCE) -> Iterator[None]:
    """One job of this thread. `patience` is longer than any wait that it may make."""
    _jobs.add(job := _Job(name, patience, time.pthread_getcpuclockid(threading.get_ident())))
    try:
        yield
    finally:
        _jobs.discard(job)


def hanging(passed: float) -> dict[str, float]:
    """By name, for how many seconds each has hung. `passed` is the time that the process ran since the last call."""
    jobs = _jobs.copy()
    for job in jobs:
        with suppress(OSError):  # its thread has just ended
            before, job.used = job.used, time.clock_gettime_ns(job.clock)
            job.still = job.still + passed if job.used == before else 0
    return {job.name: job.still for job in jobs if job.still >= job.patience}


def limit_exit(status: int) -> None:
    """Python's exit waits for every job, also for one that awaits an answer which its closed node cannot get."""
    timer = threading.Timer(LAST_SECONDS, os._exit, [status])
    timer.daemon = True
    timer.start()


class WorkerThread(ThreadPoolExecutor):
    def __init__(self, name: str, patience: float = PATIENCE) -> None:
        super().__init__(1, thread_name_prefix=name)
        self._watched = watched(name, patience)

    def submit(self, work: Callable[P, R], /, *arguments: P.args, **options: P.kwargs) -> Future[R]:
        return super().submit(self._watched(work), *arguments, **options)
