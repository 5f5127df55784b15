"""Keeps a node's models loaded as its settings change, and tries again while they are missing."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode
from jacky_voice import heap

RETRY_SECONDS = 5.0
REST_SECONDS = 10.0

T = TypeVar("T")


class Loading(Generic[T]):
    def __init__(self, node: JackyNode, load: Callable[[], T], report: Callable[[str, str], None]) -> None:
        """`report` is the node's `warn` or `fail`."""
        self.fault = ""
        self._node, self._load, self._report = node, load, report
        self._worker = WorkerThread("load")
        self._newest: Future[T | None]
        self._used_at: float | None = None
        self.again()
        node.create_timer(RETRY_SECONDS, self._retry)
        node.create_timer(REST_SECONDS / 2, self._give_back_memory)

    def again(self) -> None:
        self._node.ready = False
        self._newest = self._worker.submit(self._attempt)
        self._newest.add_done_callback(self._settle)

    def loaded(self) -> T | None:
        """Waits for a load that is under way, so it is not for callbacks. None if it failed."""
        self._used_at = time.monotonic()
        return self._newest.result()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _retry(self) -> None:
        if self.fault and self._newest.done():
            self._newest = self._worker.submit(self._attempt)

    def _give_back_memory(self) -> None:
        """Not in mid-talk: taking it again is slow."""
        if self._used_at and time.monotonic() - self._used_at > REST_SECONDS:
            self._used_at = None
            self._worker.submit(heap.trim)

    def _settle(self, _: object) -> None:
        self._node.ready = self._newest.done()

    def _attempt(self) -> T | None:
        engine, fault = None, ""
        try:
            engine = self._load()
        except JackyError as error:
            fault = str(error)
        except Exception as error:  # noqa: BLE001 - the engines raise many unrelated types for a damaged file
            cause = " ".join(str(error).split())[:200]
            fault = f"A model of the {self._node.get_name()} does not load ({cause}). Run `jacky models verify`."
        self.fault = fault
        if fault:
            self._report("model", fault)
        else:
            self._node.recover("model")
        return engine
