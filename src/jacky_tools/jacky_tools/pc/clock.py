"""Time as the PC tools see it."""

import time
from datetime import datetime
from typing import Protocol

from dateutil.tz import tzlocal


class Clock(Protocol):
    def now(self) -> datetime:
        """Local time, in a zone that knows when the clocks change."""

    def sleep(self, seconds: float) -> None: ...


class WallClock:
    def now(self) -> datetime:
        time.tzset()  # the owner may have changed the zone
        return datetime.now(tzlocal())

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
