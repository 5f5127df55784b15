"""Smart Turn, which judges from the sound of the last eight seconds whether a speaker has finished."""

from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor

from jacky_common.inference import onnx_sessions
from jacky_voice.pcm import MIC_RATE, Samples

WINDOW = 8 * MIC_RATE


class SmartTurn:
    def __init__(self, folder: Path, *, threads: int) -> None:
        self._session = onnx_sessions.session(folder / "smart-turn-v3.2-cpu.onnx", threads=threads)
        self._features = FeatureExtractor()

    def sounds_finished(self, speech: Samples) -> bool:
        window = np.pad(speech[-WINDOW:], (max(WINDOW - len(speech), 0), 0))
        features = self._features((window - window.mean()) / np.sqrt(window.var() + 1e-7), padding=0)
        return bool(self._session.run(None, {"input_features": features[None].astype(np.float32)})[0].item() > 0.5)
