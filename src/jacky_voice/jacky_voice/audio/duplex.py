"""Joins the two directions: it feeds the loudspeaker, and pairs each microphone frame with what was being played."""

import threading
from collections import deque
from dataclasses import dataclass

import numpy as np

from jacky_voice.audio.device import CARD_RATE, PERIOD
from jacky_voice.audio.echo_control import EchoControl
from jacky_voice.audio.playback import Playback
from jacky_voice.audio.resampler import Resampler
from jacky_voice.floor import Floor
from jacky_voice.pcm import FRAME, MIC_RATE, VOICE_RATE, Frame, Samples, silence

BACKLOG_WINDOW = 60
"""Periods over which the two devices' counts are compared."""
SPARE_PERIODS = 1


@dataclass(frozen=True)
class Captured:
    heard: Samples
    played: Samples
    slipped: bool
    """The two have shifted against each other."""


class Duplex:
    """`fetch` and `capture` are quick, for the devices' threads; `clean` has the work."""

    def __init__(self, playback: Playback, mode: str) -> None:
        self.playback = playback
        self._echo = EchoControl(mode)
        self._echo_lock = threading.Lock()
        self._floor = Floor.FREE
        self._to_card = Resampler(VOICE_RATE, CARD_RATE)
        self._heard_down, self._played_down = Resampler(CARD_RATE, MIC_RATE), Resampler(CARD_RATE, MIC_RATE)
        self._unpaired: deque[Samples] = deque(maxlen=BACKLOG_WINDOW)
        self._backlogs: deque[int] = deque(maxlen=BACKLOG_WINDOW)
        self._halves: list[Captured] = []

    def set_mode(self, mode: str) -> None:
        with self._echo_lock:
            self._echo = EchoControl(mode)

    def set_floor(self, floor: Floor) -> None:
        before, self._floor = self._floor, floor
        self.playback.paused = floor is not Floor.FREE
        if floor is before:
            return
        if floor is Floor.TAKEN:
            self.playback.cut_all()
        if floor is not Floor.HELD:
            with self._echo_lock:
                self._echo.pause_ended(false_alarm=floor is Floor.FREE and self.playback.replying)

    def fetch(self) -> Samples:
        """The loudspeaker's next period."""
        period = self._to_card(self.playback.take(PERIOD * VOICE_RATE // CARD_RATE))
        self._unpaired.append(period)
        return period

    def capture(self, period: Samples) -> Captured | None:
        """Takes the microphone's next period, and gives a frame whenever one is full."""
        # The pairing must not run behind the loudspeaker, or an echo would come before its cause.
        self._backlogs.append(len(self._unpaired) - 1)
        behind = len(self._backlogs) == BACKLOG_WINDOW and min(self._backlogs) > SPARE_PERIODS
        if behind:
            for _ in range(min(self._backlogs)):
                self._unpaired.popleft()
            self._backlogs.clear()
        starved = not self._unpaired
        played = silence(PERIOD) if starved else self._unpaired.popleft()
        self._halves.append(Captured(self._heard_down(period), self._played_down(played), behind or starved))
        if sum(len(half.heard) for half in self._halves) < FRAME:
            return None
        halves, self._halves = self._halves, []
        return Captured(
            np.concatenate([half.heard for half in halves]),
            np.concatenate([half.played for half in halves]),
            any(half.slipped for half in halves),
        )

    def clean(self, captured: Captured, time: float) -> Frame:
        with self._echo_lock:
            if captured.slipped:
                self._echo.path_changed()
            cleaned = self._echo.clean(captured.heard, captured.played, paused=self.playback.paused)
        return Frame(cleaned.samples, time, cleaned.echo, self.playback.replying)
