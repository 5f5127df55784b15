"""The thread that extracts facts in the background."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from typing import Protocol, TypeVar

from jacky_memory import doubts
from jacky_memory.memory import Doubt, Memory, as_refusals
from jacky_memory.refusals import Refusal

R = TypeVar("R")

PAUSE, PAUSE_AFTER_FAULT = 0.5, 20.0  # seconds


class Judge(Protocol):
    """The language model."""

    def is_there(self) -> bool: ...

    def ask(self, question: doubts.Question, wanted: Callable[[], bool]) -> str:
        """Gives up once `wanted` is false. Raises `Refusal` where a later try may help."""


class Extraction(threading.Thread):
    """It waits for the model on its own thread, and touches memory only through memory's worker."""

    def __init__(self, memory: Memory, worker: Executor, judge: Judge) -> None:
        super().__init__(name="extraction", daemon=True)
        self.judge = judge
        self.trouble = ""
        """What went wrong in the last step; empty if nothing did."""
        self.stalled = False
        """The last step failed, and is to be tried again."""
        self._memory = memory
        self._worker = worker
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
                pause = 0 if self.judge.is_there() and self._step() else PAUSE
                if self.stalled:
                    self.wake()
            except Refusal as refusal:
                self.trouble, pause = f"Facts cannot be extracted for now: {refusal}", PAUSE_AFTER_FAULT
                self.stalled = True
            except CancelledError:
                return
            self._woken.wait(pause)

    def _step(self) -> bool:
        doubt = self._on_worker(self._memory.extract_some)
        if not isinstance(doubt, Doubt):
            return doubt

        def wanted() -> bool:
            return self._memory.on and not self._stopping and doubt.is_current()

        answer = self.judge.ask(doubts.question(doubt.fact, may_drop=doubt.may_drop), wanted)
        if wanted():
            understood = self._on_worker(lambda: self._memory.resolve(doubt, answer))
            self.trouble = (
                "" if understood else "The language model's label was unusable, so a sentence was kept whole."
            )
        return True

    def _on_worker(self, work: Callable[[], R]) -> R:
        with as_refusals():
            return self._worker.submit(work).result()
