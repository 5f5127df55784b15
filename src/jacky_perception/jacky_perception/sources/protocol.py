"""What the kinect node asks of a source, and the part that all recordings share."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from jacky_common.errors import JackyError
from jacky_perception.bodies.skeleton import Body
from jacky_perception.camera.frames import Frame

FRAME_SECONDS = 1 / 30
LONGEST_GAP = 1.0  # seconds; a longer pause in a recording is cut short

_EMPTY = "The recording is empty: it holds no whole frame."


class Source(Protocol):
    def open(self) -> None:
        """Raises JackyError with the cause. It may be tried again."""

    def read(self, wanted: bool) -> Frame | list[Body] | None:
        """Wait for the next frame, or for the people in it. None if there was none, or it is not wanted."""

    def stalled(self) -> bool:
        """Whether a device has gone silent, so that only a new process can open it again. Any thread may ask."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Moment:
    seconds: float
    """On the recording's own clock."""
    content: Callable[[], Frame | list[Body]]
    """Called only if the moment is wanted, since decoding is most of the cost."""


class Paced:
    """Plays a recording at its own speed, over and over."""

    def __init__(
        self,
        moments: Callable[[], Iterable[Moment]],
        *,
        mirrored: bool = False,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._moments, self._clock, self._sleep = moments, clock, sleep
        self._mirrored = mirrored
        self._playing: Iterator[Moment] = iter(())

    def open(self) -> None:
        first = next(iter(self._moments()), None)
        if first is None:
            raise JackyError(_EMPTY)
        first.content()
        self._playing = self._play()

    def read(self, wanted: bool) -> Frame | list[Body] | None:
        moment = next(self._playing)
        content = moment.content() if wanted else None
        return content.mirrored() if self._mirrored and isinstance(content, Frame) else content

    def stalled(self) -> bool:
        return False

    def close(self) -> None:
        self._playing = iter(())

    def _play(self) -> Iterator[Moment]:
        due = self._clock()
        while True:
            before = None
            for moment in self._moments():
                gap = FRAME_SECONDS if before is None else min(max(moment.seconds - before, 0), LONGEST_GAP)
                # After a hold-up it goes on from now, and does not hurry through what it missed.
                due, before = max(due + gap, self._clock() - FRAME_SECONDS), moment.seconds
                self._sleep(max(due - self._clock(), 0))
                yield moment
            if before is None:
                raise JackyError(_EMPTY)
