"""The calls that take time, from the receipt that says so until their end has been told."""

import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from jacky_common.tools import Outcome, Receipt

_REMEMBERED = 64
_HALTING_SECONDS = 5


class UnderWay:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._running: dict[str, Receipt] = {}
        self._news: dict[str, Receipt] = {}
        """That events have brought, and that no turn has told yet."""
        self._told: list[Receipt] = []
        self._halting_until = 0.0

    @property
    def is_empty(self) -> bool:
        with self._changed:
            return not (self._running or self._news)

    def halting(self) -> None:
        """A "Stop" has gone out. A call that then drops off its provider's list is still to be told of."""
        with self._changed:
            self._halting_until = time.monotonic() + _HALTING_SECONDS

    def listed(self, running: Iterable[Receipt]) -> None:
        """As the providers have just listed them, which holds after a restart of either side too."""
        with self._changed:
            awaited = self._running if time.monotonic() < self._halting_until else {}
            self._running = awaited | {each.call_id: each for each in running if each.call_id not in self._news}

    def begin(self, receipts: Iterable[Receipt]) -> None:
        with self._changed:
            begun = (receipt for receipt in receipts if receipt.outcome is Outcome.RUNNING)
            self._running |= {receipt.call_id: receipt for receipt in begun if receipt.call_id not in self._news}

    def hear(self, receipts: Iterable[Receipt]) -> None:
        """An event has arrived. Its turn may have others before it."""
        with self._changed:
            for receipt in receipts:
                if receipt.outcome is not Outcome.RUNNING and receipt.call_id in self._running:
                    del self._running[receipt.call_id]
                    self._news[receipt.call_id] = receipt
                    self._changed.notify_all()

    def endings(self, seconds: float) -> tuple[Sequence[Receipt], bool]:
        """After a "Stop": the news, which the caller is to tell, and whether everything has ended by then."""
        with self._changed:
            has_ended = self._changed.wait_for(lambda: not self._running, seconds)
            news, self._news = [*self._news.values()], {}
            self._told = [*self._told, *news][-_REMEMBERED:]
            return news, has_ended

    def is_told(self, receipts: Sequence[Receipt]) -> bool:
        """An event's turn has come. True if the answer to a "Stop" has said it."""
        with self._changed:
            for receipt in receipts:
                self._news.pop(receipt.call_id, None)
            told = [receipt for receipt in receipts if receipt in self._told]
            self._told = [receipt for receipt in self._told if receipt not in told]
            return bool(told)

    def as_of_now(self, earlier: Iterable[Receipt]) -> tuple[Receipt, ...]:
        """Earlier receipts, with only those `RUNNING` that are, and with all that are."""
        with self._changed:
            others = (receipt for receipt in earlier if receipt.call_id not in self._running)
            unknown = (
                replace(each, outcome=Outcome.UNKNOWN) if each.outcome is Outcome.RUNNING else each for each in others
            )
            return (*unknown, *self._running.values())
