"""What a lane has to send, and keeps until the other machine has confirmed it."""

from collections import defaultdict, deque
from dataclasses import dataclass

WINDOW_BYTES = 16_384
"""While more is under way, nothing is added to it. So frames grow stale here, where a newer one replaces them, and
not in a queue of the network, where they would also hold up the sound."""


@dataclass(frozen=True)
class Parcel:
    number: int
    route: str
    content: bytes


class Outbox:
    def __init__(self) -> None:
        self._kept: defaultdict[str, deque[Parcel]] = defaultdict(deque)
        self._under_way: list[Parcel] = []
        self._newest = self._sent = 0

    def put(self, route: str, content: bytes, depth: int) -> None:
        """Of each route only the newest `depth` are kept."""
        self._newest += 1
        self._kept[route].append(Parcel(self._newest, route, content))
        if len(self._kept[route]) > depth:
            self._kept[route].popleft()

    def take(self) -> list[Parcel]:
        """What is to be sent now. All that waits goes together, which keeps a picture with its depth."""
        if self._is_full():
            return []
        waiting = (parcel for kept in self._kept.values() for parcel in kept if parcel.number > self._sent)
        due = sorted(waiting, key=lambda parcel: parcel.number)
        self._under_way += due
        self._sent = self._newest
        return due

    def confirm(self, number: int) -> bool:
        """All up to this one has arrived. Whether there is now something to take."""
        self._under_way = [parcel for parcel in self._under_way if parcel.number > number]
        for kept in self._kept.values():
            while kept and kept[0].number <= number:
                kept.popleft()
        return self._sent < self._newest and not self._is_full()

    def rewind(self) -> None:
        """For a new connection: what was under way may never have arrived."""
        self._under_way, self._sent = [], 0

    def _is_full(self) -> bool:
        return sum(len(parcel.content) for parcel in self._under_way) > WINDOW_BYTES
