"""Takes Jacky's voice out of each microphone frame, and says how loud what is left of it may be."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jacky_voice.audio.echo_filter import BLOCK, PARTITIONS, EchoFilter
from jacky_voice.pcm import FRAME, Samples, level, silence

REACH = PARTITIONS * BLOCK // FRAME
"""Frames for which a sound may still come back. The next four are in frames too."""
REMEMBERED_LEAKS = 80
PROBATION = 8
"""A leak is believed only after this long without a pause. Before that it may be the start of the user's voice."""
SETTLING = 6
"""After the filter has realigned, for which it is not yet counted on."""
NOISE_WINDOW = 100
MARGIN = 2.0
RING = 0.7
"""The share of its level that a sound keeps from frame to frame in a lively room."""
WORST_LEAK = 10.0
"""Assumed until the path has been heard once, which leaves Jacky deaf for its first second of speech."""
AUDIBLE = 0.01


@dataclass(frozen=True)
class Cleaned:
    samples: Samples
    echo: float
    """See `jacky_msgs/msg/Mic`."""


class Leak(NamedTuple):
    """A frame's level above the noise, as a share of the loudest played frame that may be echoing in it."""

    cancelled: float
    raw: float
    expected: bool
    """What is louder than expected is taken for the user, and teaches nothing."""


class EchoControl:
    def __init__(self, mode: str) -> None:
        self.mode = mode
        self._filter = EchoFilter()
        self._played: deque[float] = deque(maxlen=REACH)
        self._levels: deque[float] = deque(maxlen=NOISE_WINDOW)
        self._removed = 0.0
        self._unsettled = 0
        self._leaks: deque[Leak] = deque(maxlen=REMEMBERED_LEAKS)
        self._on_probation: deque[Leak] = deque()
        self._since_false_alarm = REMEMBERED_LEAKS

    def distrust(self) -> None:
        """The path has changed, so for a while count on no cancellation at all."""
        if self._leaks:
            raw = max(leak.raw for leak in self._leaks)
            self._filter.doubt(gain=raw)
            self._leaks.append(self._leaks.pop()._replace(cancelled=raw))

    def pause_ended(self, *, false_alarm: bool) -> None:
        """One false alarm is a cough. A second soon after is Jacky's own echo, over a path that has changed."""
        if false_alarm and self._on_probation:
            if self._since_false_alarm < REMEMBERED_LEAKS:
                self._leaks.extend(self._on_probation)
                self.distrust()
            self._since_false_alarm = 0
        self._on_probation.clear()

    def clean(self, heard: Samples, played: Samples, *, paused: bool) -> Cleaned:
        self._played.append(level(played))
        loudest = max(self._played)
        if self.mode == "headphones":
            return Cleaned(heard, 0.0)
        if self.mode == "half_duplex":
            return Cleaned(silence(FRAME) if loudest > AUDIBLE / 10 else heard, 0.0)

        blocks = zip(heard.reshape(-1, BLOCK), played.reshape(-1, BLOCK), strict=True)
        left = np.concatenate([self._filter.cancel(*pair) for pair in blocks])
        self._unsettled = SETTLING if self._filter.realigning else max(self._unsettled - 1, 0)
        self._removed = max(level(heard - left), RING * self._removed)
        left = min(left, heard, key=level)  # a filter that has gone wrong must not add an echo of its own
        self._levels.append(level(left))
        echo = MARGIN * loudest * self._worst_leak()
        if loudest > AUDIBLE and not paused and not self._unsettled:
            noise = min(self._levels)
            cancelled, raw = (max(level(sound) - noise, 0) / loudest for sound in (left, heard))
            self._note(Leak(cancelled, raw, expected=cancelled * loudest <= echo))
        # Once paused, nothing that the dying echo could explain is taken as the user, however good the filter seemed.
        return Cleaned(left, max(echo, MARGIN * self._removed) if paused else echo)

    def _worst_leak(self) -> float:
        if len(self._leaks) < REACH:
            return WORST_LEAK
        return max(leak.raw if self._unsettled else leak.cancelled for leak in self._leaks)

    def _note(self, leak: Leak) -> None:
        self._since_false_alarm += 1
        self._on_probation.append(leak)
        if len(self._on_probation) > PROBATION and (oldest := self._on_probation.popleft()).expected:
            self._leaks.append(oldest)
