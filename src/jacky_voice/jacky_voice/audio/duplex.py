"""Joins the two directions: it feeds the loudspeaker, and pairs each microphone frame with what was being played."""

import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from jacky_voice.audio.device import CARD_RATE, PERIOD
from jacky_voice.audio.echo_control import EchoControl
from jacky_voice.audio.playback import Playback
from jacky_voice.audio.resampler import Resampler
from jacky_voice.floor import Floor
from jacky_voice.pcm import FRAME, MIC_RATE, VOICE_RATE, Frame, Samples, silence

PERIODS_PER_FRAME = FRAME * CARD_RATE // MIC_RATE // PERIOD
LEAD_WINDOW = 60
"""Periods over which the two devices' counts are compared."""
SPARE_PERIODS = 1
MAX_WAIT = 4
"""Periods for which the microphone waits for a loudspeaker that is late, or absent."""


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
        self._heard: deque[Samples] = deque()
        self._played: deque[Samples] = deque(maxlen=LEAD_WINDOW)
        self._leads: deque[int] = deque(maxlen=LEAD_WINDOW)
        self._slipped = False

    def start_afresh(self, mode: str) -> None:
        """With another mode or device, nothing is known of the echo."""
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
        self._played.append(self._played_down(period))
        return period

    def capture(self, period: Samples) -> Iterator[Captured]:
        """Takes the microphone's next period, and gives the frames that are now full."""
        self._heard.append(self._heard_down(period))
        self._keep_in_step()
        while len(self._heard) >= PERIODS_PER_FRAME <= len(self._played):
            heard, played = ([side.popleft() for _ in range(PERIODS_PER_FRAME)] for side in (self._heard, self._played))
            slipped, self._slipped = self._slipped, False
            yield Captured(np.concatenate(heard), np.concatenate(played), slipped)

    def _keep_in_step(self) -> None:
        """The two devices' threads jitter, which is waited out. What lasts is drift or lost samples, and is mended."""
        self._leads.append(lead := len(self._played) - len(self._heard))
        lasting = len(self._leads) == LEAD_WINDOW
        if len(self._played) == LEAD_WINDOW:  # the microphone was closed
            self._played.clear()
        elif lasting and min(self._leads) > SPARE_PERIODS:  # or an echo would come before its cause
            for _ in range(min(self._leads)):
                self._played.popleft()
        elif lead < -MAX_WAIT or (lasting and max(self._leads) < 0):
            self._played.extend([silence(FRAME // PERIODS_PER_FRAME)] * -lead)
        else:
            return
        self._leads.clear()
        self._slipped = True

    def clean(self, captured: Captured, time: float) -> Frame:
        with self._echo_lock:
            if captured.slipped:
                self._echo.distrust()
            cleaned = self._echo.clean(captured.heard, captured.played, paused=self.playback.paused)
        return Frame(cleaned.samples, time, cleaned.echo, self.playback.replying)
