"""Takes Jacky's voice out of each microphone frame, and says how loud what is left of it may be."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from jacky_voice.audio.echo_filter import BLOCK, PARTITIONS, EchoFilter
from jacky_voice.pcm import FRAME, Samples, level, silence

REACH = PARTITIONS * BLOCK // FRAME
"""Frames for which a sound may still come back. The next three are in frames too."""
REMEMBERED_LEAKS = 80
PROBATION = 8
"""A leak is believed only after this long without a pause. Before that it may be the start of the user's voice."""
NOISE_WINDOW = 100
MARGIN = 2.0
WORST_LEAK = 10.0
"""Assumed until the path has been heard once, which leaves Jacky deaf for its first second of speech."""
AUDIBLE = 0.01


@dataclass(frozen=True)
class Cleaned:
    samples: Samples
    echo: float
    """See `jacky_msgs/msg/Mic`."""


class EchoControl:
    """A leak is the level left in a frame, as a share of the loudest frame that may be echoing in it."""

    def __init__(self, mode: str) -> None:
        self.mode = mode
        self._filter = EchoFilter()
        self._played: deque[float] = deque(maxlen=REACH)
        self._levels: deque[float] = deque(maxlen=NOISE_WINDOW)
        self._removed = 0.0
        self._leaks: deque[float] = deque(maxlen=REMEMBERED_LEAKS)
        self._on_probation: deque[float] = deque()

    def path_changed(self) -> None:
        """A device was opened, or lost samples."""
        self._filter.doubt()
        self._leaks.clear()

    def pause_ended(self, *, false_alarm: bool) -> None:
        """What paused Jacky without being the user may have been its own echo, over a path that has changed."""
        if false_alarm and self._on_probation:
            self._filter.doubt()
            self._leaks.extend(self._on_probation)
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
        self._levels.append(level(left))
        self._removed = max(level(heard - left), 0.6 * self._removed)
        echo = MARGIN * loudest * (max(self._leaks) if len(self._leaks) >= REACH else WORST_LEAK)
        if loudest > AUDIBLE:
            self._note(max(self._levels[-1] - min(self._levels), 0) / loudest, paused)
        # Once paused, nothing that the dying echo could explain is taken as the user, however good the filter seemed.
        return Cleaned(left, max(echo, self._removed) if paused else echo)

    def _note(self, leak: float, paused: bool) -> None:
        if not paused:
            self._on_probation.append(leak)
            if len(self._on_probation) > PROBATION:
                self._leaks.append(self._on_probation.popleft())
