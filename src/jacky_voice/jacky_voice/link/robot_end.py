"""The robot plays only while it hears the relay, and only what belongs to the present session."""

import math

from jacky_voice.audio.playback import Playback
from jacky_voice.link.session import LOST_SECONDS, PAUSE_SECONDS, untagged


class RobotEnd:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._session = self._lost = ""
        self._pinged_at = -math.inf

    def pinged(self, session: str, now: float) -> bool:
        """Whether to answer. A session that was lost gets no answer, so the relay starts another."""
        self.tend(now)
        if session == self._lost:
            return False
        if session != self._session:
            self._end()
        self._session, self._pinged_at, self._playback.stranded = session, now, False
        return True

    def admits(self, tag: str, now: float) -> bool:
        self.tend(now)
        return bool(untagged(self._session, tag))

    def tend(self, now: float) -> None:
        self._playback.stranded = now - self._pinged_at > PAUSE_SECONDS
        if self._session and now - self._pinged_at > LOST_SECONDS:
            self._end()

    def _end(self) -> None:
        self._lost, self._session = self._session or self._lost, ""
        self._playback.cut_all()
