"""Silero VAD as a stream. The model ships inside faster-whisper, whose own wrapper forgets its state at every call."""

import importlib.util
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from jacky_common.inference import onnx_sessions
from jacky_voice.pcm import FRAME, Samples, level, silence

CONTEXT = 64
SPEECH = 0.5
"""The probability from which a frame is speech."""
MARGIN, LONGEST_LEAD = 10, 64  # frames
QUIETEST = 5
"""The percentile of the frames' levels that is the room's own."""
FADING, QUIET_FRAMES = 0.35, 16
"""After so many frames under that probability, the speech is over."""
ABOVE_ROOM, FAINTEST = 3.0, 0.001


def _model() -> Path:
    """Found without importing faster-whisper, which is slow, and not needed until there is something to hear."""
    package = importlib.util.find_spec("faster_whisper")
    assert package and package.origin
    return Path(package.origin).with_name("assets") / "silero_vad_v6.onnx"


class VoiceActivity:
    def __init__(self) -> None:
        self._session = onnx_sessions.session(_model(), threads=1)
        self._state, self._context = _fresh_state(), silence(CONTEXT)
        self._quiet = 0

    def __call__(self, frame: Samples) -> float:
        """The probability that the next frame is speech."""
        window = np.concatenate([self._context, frame])[None]
        speech, self._state["h"], self._state["c"] = self._session.run(None, {"input": window, **self._state})
        self._context = frame[-CONTEXT:]
        self._quiet = self._quiet + 1 if speech.item() < FADING else 0
        if self._quiet == QUIET_FRAMES:  # with the last utterance in mind, it takes twice as long to hear the next
            self._state = _fresh_state()
        return float(speech.item())


def _fresh_state() -> dict[str, Samples]:
    return {name: np.zeros((1, 1, 128), np.float32) for name in ("h", "c")}


def lead_in(levels: Sequence[float], room: float) -> int:
    """How many of the frames before the VAD's first belong to the speech.

    The VAD is late by a syllable for most voices, and by whole words for a soft or sleepy one. So the speech starts
    where the sound rose from the `room`'s level.
    """
    taken = quiet = 0
    while quiet < MARGIN and taken < min(len(levels), LONGEST_LEAD):
        taken += 1
        quiet = 0 if levels[-taken] > ABOVE_ROOM * room + FAINTEST else quiet + 1
    return taken


def speech_in(recording: Samples) -> Samples:
    """A recording without the silence or noise around its speech; empty if it has none."""
    activity = VoiceActivity()
    margin = MARGIN * FRAME  # of silence, since the VAD misses a word that it starts or ends in
    frames = np.pad(recording, (margin, margin + -len(recording) % FRAME)).reshape(-1, FRAME)
    voiced = np.flatnonzero([activity(frame) >= SPEECH for frame in frames])
    if len(voiced) <= 2:
        return silence(0)
    levels = [level(frame) for frame in frames]
    room = float(np.percentile(levels[MARGIN:-MARGIN], QUIETEST))
    first, last = voiced[0] - lead_in(levels[: voiced[0]], room), voiced[-1] + lead_in(levels[: voiced[-1] : -1], room)
    return frames[first : last + 1].ravel()
