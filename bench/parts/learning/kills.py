"""Nights that are killed: at their SQL statements, at moments of the real run, and in the training process alone."""

import multiprocessing
import os
import shutil
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import psutil

from jacky_common.files import paths
from jacky_memory.heads.lessons import Head
from jacky_memory.learning import nightly
from jacky_memory.learning.nightly import Train
from jacky_memory.memory import Memory
from jacky_memory.workspace import Workspace

MOMENTS = 8
_COPY = "killed"


def survived(memory: Memory, name: str, train: Train) -> list[bool]:
    """For each kill of the workspace's next night: its heads are all the old ones, or all the new, and they work."""

    @contextmanager
    def copy(*, fresh: bool = True) -> Iterator[Workspace]:
        if fresh:
            shutil.rmtree(paths.workspace_dir(_COPY), ignore_errors=True)
            shutil.copytree(paths.workspace_dir(name), paths.workspace_dir(_COPY))
        try:
            yield memory.writable(_COPY)
        finally:
            memory.close()

    def behaviour(space: Workspace) -> object:
        return [space.heads.standing(head) for head in Head], space.heads.predict(Head.APPRAISAL, ["I got the job!"])

    memory.close()
    statements: list[str] = []
    with copy() as space:
        old, began = behaviour(space), time.monotonic()
        space.store.db.set_trace_callback(statements.append)
        nightly.learn(space)
        new, seconds = behaviour(space), time.monotonic() - began
    assert old != new

    def at_statement(number: int, delay: float, space: Workspace) -> None:
        left = iter(range(number, -len(statements), -1))
        die = threading.Timer(delay, _die).start if delay else _die
        space.store.db.set_trace_callback(lambda _: next(left) or die())
        nightly.learn(space, train)
        time.sleep(60)

    def at_moment(delay: float, kill: Callable[[], None], space: Workspace) -> None:
        threading.Timer(delay, kill).start()
        nightly.learn(space)

    firsts = [at for at, text in enumerate(statements) if text[:20] != statements[at - 1][:20]]
    nights = [partial(at_statement, at, 0) for at in firsts]
    nights += [partial(at_statement, len(statements) - 1, step / 10_000) for step in range(1, 21)]  # in the commit
    for kill in (_die, _kill_trainer):
        nights += [partial(at_moment, seconds * (step + 0.5) / MOMENTS, kill) for step in range(MOMENTS)]

    def doomed(night: Callable[[Workspace], None]) -> None:
        with copy() as space:
            night(space)

    results = []
    for night in nights:
        process = multiprocessing.get_context("fork").Process(target=doomed, args=[night])
        process.start()
        process.join()
        with copy(fresh=False) as space:
            results.append(process.exitcode in (0, -signal.SIGKILL) and behaviour(space) in (old, new))
    return results


def _die() -> None:
    os.kill(os.getpid(), signal.SIGKILL)


def _kill_trainer() -> None:
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            child.kill()
