"""When a night is due, and when it must hold still. Hours are those of the clock on the wall."""

import threading
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, tzinfo

QUIET = timedelta(seconds=5)
"""After a turn has ended, the time in which the next one is expected."""
LONGEST_TURN = timedelta(minutes=2)
"""A turn whose end is never reported holds a run up for this long."""


def night_of(moment: datetime, hour: int) -> date:
    """The day of the last night that had begun. Clocks that skip or repeat an hour give each night once."""
    return (moment.replace(tzinfo=None) - timedelta(hours=hour)).date()


def is_due(last: datetime, now: datetime, hour: int) -> bool:
    """However many nights were missed, one run makes up for them. A run far in the future had a wrong clock."""
    return night_of(now, hour) > night_of(last, hour) or last - now > timedelta(days=1)


def next_night(now: datetime, hour: int, zone: tzinfo | None = None) -> datetime:
    """With no zone, in the machine's."""
    wall = datetime.combine(night_of(now, hour) + timedelta(days=1), time(hour), zone)
    return datetime.fromtimestamp(wall.timestamp(), zone).astimezone(zone)  # which moves a skipped hour on


class Agenda:
    """What the nightly thread shares with the others."""

    def __init__(self, clock: Callable[[], datetime]) -> None:
        self.waiting: set[str] = set()
        self.running = ""
        self.woken = threading.Event()
        self._clock = clock
        self._talk = (clock(), timedelta())  # since when, and for how long

    def ask_for(self, workspace: str) -> None:
        self.waiting.add(workspace)
        self.woken.set()

    def has(self, workspace: str) -> bool:
        """Its run is under way, or waiting."""
        return workspace in self.waiting or workspace == self.running

    def turn_began(self) -> None:
        self._talk = (self._clock(), LONGEST_TURN)

    def turn_ended(self) -> None:
        self._talk = (self._clock(), QUIET)

    def is_talking(self) -> bool:
        since, span = self._talk
        return abs(self._clock() - since) < span
