"""A thread that takes steps with the language model while nobody waits for it."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from typing import TypeVar

from jacky_common.errors import whereabouts
from jacky_memory.asking.questions import Errand, Judge
from jacky_memory.memory import as_refusals
from jacky_memory.refusals import Refusal

R = TypeVar("R")

PAUSE, PAUSE_AFTER_FAULT = 0.5, 20.0  # seconds


class Background(threading.Thread, ABC):
    """It waits for the model on its own thread, and touches memory only through memory's worker."""

    def __init__(self, name: str, worker: Executor, judge: Judge, *, stalled_line: str) -> None:
        super().__init__(name=name, daemon=True)
        self.judge = judge
        self.trouble = ""
        """What went wrong in the last step; empty if nothing did."""
        self.stalled = False
        """The last step failed, and is to be tried again."""
        self._worker = worker
        self._stalled_line = stalled_line
        self._unanswered = f"The language model gave no answer to a question of {name}, which goes on without one."
        self._woken = threading.Event()
        self._stopping = False

    def wake(self) -> None:
        self.trouble, self.stalled = "", False
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self._woken.set()

    def run(self) -> None:
        while not self._stopping:
            self._woken.clear()
            try:
                pause = 0 if self.judge.is_there() and self.step() else PAUSE
                if self.stalled:
                    self.wake()
            except CancelledError:
                return
            except Exception as error:  # noqa: BLE001  (a thread that ended would leave its work undone in silence)
                cause = str(error) if isinstance(error, Refusal) else f"memory has a bug, {whereabouts(error)}."
                self.trouble, self.stalled, pause = f"{self._stalled_line}: {cause}", True, PAUSE_AFTER_FAULT
            self._woken.wait(pause)

    @abstractmethod
    def step(self) -> bool:
        """False if there was nothing to do."""

    def _run(self, errand: Errand | None) -> bool:
        if errand:
            answer = self.judge.ask(errand.question, lambda: not self._stopping and errand.wanted())
            self.trouble = "" if answer or not errand.wanted() else self._unanswered
            # Asked on the worker, so that no forgetting or turn can fall between the question and the deed.
            self._on_worker(lambda: errand.settle(answer) if not self._stopping and errand.wanted() else None)
        return errand is not None

    def _on_worker(self, work: Callable[[], R]) -> R:
        with as_refusals():
            return self._worker.submit(work).result()
