"""Keeps one connection up, and knows what it offered last."""

import threading
from collections.abc import Sequence

from jacky_common.errors import JackyError, whereabouts
from jacky_tools.connections.source import Offer, Source

LOOK_SECONDS = 30.0
FIRST_RETRY_SECONDS = 1.0


class Line:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.offers: Sequence[Offer] = ()
        self.trouble = ""
        self.is_tried = False
        self._changed = threading.Condition()
        self._wanted, self._done = 0, -1
        self._closed = False
        threading.Thread(target=self._keep, name="line", daemon=True).start()

    def settle(self, seconds: float) -> bool:
        """Wait for the first attempt. True if the connection is up."""
        with self._changed:
            return self._changed.wait_for(lambda: self.is_tried, seconds) and not self.trouble

    def refresh(self, seconds: float) -> bool:
        """Look again now, and reconnect if need be. True if it is up by then."""
        with self._changed:
            self._wanted = wanted = self._wanted + 1
            self._changed.notify_all()
            return self._changed.wait_for(lambda: self._done >= wanted, seconds) and not self.trouble

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self.source.close()

    def _keep(self) -> None:
        retry = FIRST_RETRY_SECONDS
        while not self._closed:
            wanted = self._wanted
            try:
                self.offers, self.trouble, retry = self.source.offers(), "", FIRST_RETRY_SECONDS
            except Exception as error:  # noqa: BLE001  (whatever the other end sends, it is tried again)
                self.trouble = str(error) if isinstance(error, JackyError) else f"It failed with {whereabouts(error)}."
                retry = min(2 * retry, LOOK_SECONDS)
            with self._changed:
                self._done, self.is_tried = wanted, True
                self._changed.notify_all()
                pause = retry if self.trouble else LOOK_SECONDS
                self._changed.wait_for(lambda: self._closed or self._wanted > self._done, pause)
