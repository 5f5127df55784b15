"""A sound device that stays open: it is opened again when it stalls, is unplugged, or first appears."""

from collections.abc import Callable
from typing import Literal, Protocol

from jacky_common.errors import JackyError

CARD_RATE = 48_000
PERIOD = 768
"""Samples in one exchange with a device: 16 ms."""
STALLED_SECONDS = 1.5
RETRY_SECONDS = 3.0

Role = Literal["microphone", "loudspeaker"]


class Stream(Protocol):
    @property
    def periods(self) -> int:
        """How many it has exchanged. A stream can die without any error, and then this stands still."""

    def is_superseded(self) -> bool:
        """Its name stands for another device by now."""

    def close(self) -> None: ...


class Device:
    def __init__(self, open_stream: Callable[[str], Stream]) -> None:
        self.fault = ""
        self._open_stream = open_stream
        self._stream: Stream | None = None
        self._name = "off"
        self._periods = 0
        self._due = self._compared = 0.0

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    def tend(self, name: str, now: float) -> None:
        """Call it often, with the name of the device that is wanted, or "off"."""
        if name != self._name:
            self.close()
            self._name, self._due, self.fault = name, now, ""
        if self._stream and self._stream.periods != self._periods:
            self._periods, self._due = self._stream.periods, now + STALLED_SECONDS
        if self._stream and now > self._compared + RETRY_SECONDS:
            self._compared, self._due = now, now if self._stream.is_superseded() else self._due
        if name == "off" or now < self._due:
            return
        self.close()
        try:
            self._stream, self._periods, self.fault = self._open_stream(name), 0, ""
        except JackyError as error:
            self.fault = str(error)
        self._due = now + RETRY_SECONDS

    def close(self) -> None:
        if stream := self._stream:
            self._stream = None
            stream.close()
