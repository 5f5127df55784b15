"""How work on the model is cancelled, or made to wait for a live turn."""

import threading

PATIENCE = 360.0
"""Seconds after which a thread that waits for a model hangs: more than a server is given to answer."""


class CancelledError(Exception):
    """The work is no longer wanted."""


class Control:
    def __init__(self, may_run: threading.Event | None = None) -> None:
        self._may_run = may_run
        self._cancelled = threading.Event()
        self._urgent = True
        self.is_awaited = False
        """The turn for which this work prepares has come."""

    def cancel(self, *, urgent: bool = True) -> None:
        """Without `urgent`, the chunk that is being read is finished, since its result will be used."""
        self._urgent = urgent
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def must_break_off(self) -> bool:
        """Asked from inside a computation, so it never waits."""
        return (self.cancelled and self._urgent) or (self._may_run is not None and not self._may_run.is_set())

    def proceed(self) -> None:
        """Wait until the next step may run, or raise `CancelledError`."""
        while self._may_run is not None and not self.cancelled and not self._may_run.wait(0.1):
            pass
        if self.cancelled:
            raise CancelledError

    def sleep(self, seconds: float) -> None:
        self._cancelled.wait(seconds)
        self.proceed()
