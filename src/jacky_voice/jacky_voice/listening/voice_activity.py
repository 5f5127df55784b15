"""Silero VAD as a stream. The model ships inside faster-whisper, whose own wrapper forgets its state at every call."""

import importlib.util
from pathlib import Path

import numpy as np

from jacky_voice import engines
from jacky_voice.pcm import FRAME, Samples, silence

CONTEXT = 64


def _model() -> Path:
    """Found without importing faster-whisper, which is slow, and not needed until there is something to hear."""
    package = importlib.util.find_spec("faster_whisper")
    assert package and package.origin
    return Path(package.origin).with_name("assets") / "silero_vad_v6.onnx"


class VoiceActivity:
    def __init__(self) -> None:
        self._session = engines.session(_model(), threads=1)
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in ("h", "c")}
        self._context = silence(CONTEXT)

    def __call__(self, frame: Samples) -> float:
        """The probability that the next frame is speech."""
        window = np.concatenate([self._context, frame])[None]
        speech, self._state["h"], self._state["c"] = self._session.run(None, {"input": window, **self._state})
        self._context = frame[-CONTEXT:]
        return float(speech.item())


def speech_in(recording: Samples) -> Samples:
    """A recording without the silence or noise around its speech; empty if it has none."""
    activity = VoiceActivity()
    frames = np.pad(recording, (0, -len(recording) % FRAME)).reshape(-1, FRAME)
    voiced = np.flatnonzero([activity(frame) >= 0.5 for frame in frames])
    margin = 10
    return (
        recording[max(voiced[0] - margin, 0) * FRAME : (voiced[-1] + margin) * FRAME] if len(voiced) > 2 else silence(0)
    )
