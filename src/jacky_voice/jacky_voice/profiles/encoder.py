"""Resemblyzer's voice encoder: three LSTM layers over mel bands, which give a unit vector for a voice."""

from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.lib.stride_tricks import sliding_window_view

from jacky_voice.pcm import FRAME, FRAME_SECONDS, MIC_RATE, Samples, level
from jacky_voice.profiles.matching import Voiceprint

_FFT, _HOP, _BANDS = 400, 160, 40
_WINDOW = 160  # hops, as in its training
_MOST_WINDOWS = 24
_LEVEL = 0.03  # RMS, as in its training
_QUIET, _BRIDGED = 0.1, 5
"""A frame under this share of the speech's level is left out, unless it is among so many with a loud one."""
_LAYERS = 3


class VoiceEncoder:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / "weights.npz") as weights:
            self._weights = {name: np.ascontiguousarray(values.T) for name, values in weights.items()}
        self._bands = FeatureExtractor.get_mel_filters(MIC_RATE, _FFT, _BANDS).T.astype(np.float32)

    def __call__(self, sound: Samples) -> Voiceprint:
        speech = without_pauses(sound)
        frames = sliding_window_view(np.pad(speech * _LEVEL / (level(speech) or 1), _FFT // 2), _FFT)[::_HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1])) ** 2
        mel = power.astype(np.float32) @ self._bands
        last = max(len(mel) - _WINDOW, 0)
        starts = np.linspace(0, last, min(1 + round(2 * last / _WINDOW), _MOST_WINDOWS)).astype(int)
        steps = np.stack([mel[start : start + _WINDOW] for start in starts], axis=1)
        for layer in range(_LAYERS):
            steps = self._layer(layer, steps)
        vectors = np.maximum(steps[-1] @ self._weights["linear.weight"] + self._weights["linear.bias"], 0)
        return Voiceprint(_unit(_unit(vectors).mean(axis=0)), len(speech) / MIC_RATE)

    def _layer(self, layer: int, steps: Samples) -> Samples:
        inward, looped, *biases = (
            self._weights[f"lstm.{name}_l{layer}"] for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        hidden = cell = np.zeros((steps.shape[1], len(looped)), np.float32)
        fed = (steps.reshape(-1, len(inward)) @ inward + sum(biases)).reshape(*steps.shape[:2], -1)
        outputs = []
        for step in fed:
            gates = (step + hidden @ looped).reshape(len(hidden), 4, -1)
            opened = 0.5 + 0.5 * np.tanh(gates / 2)  # the logistic function
            cell = opened[:, 1] * cell + opened[:, 0] * np.tanh(gates[:, 2])
            outputs.append(hidden := opened[:, 3] * np.tanh(cell))
        return np.array(outputs)


def without_pauses(sound: Samples) -> Samples:
    frames = np.pad(sound, (0, -len(sound) % FRAME or FRAME)).reshape(-1, FRAME)
    levels = np.sqrt((frames**2).mean(axis=1))
    loud = levels >= _QUIET * np.sort(levels)[-min(len(levels), round(0.25 / FRAME_SECONDS))]  # no bang is that long
    return frames[np.convolve(loud, np.ones(_BRIDGED))[_BRIDGED // 2 :][: len(loud)] > 0].ravel()


def _unit(vectors: Samples) -> Samples:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9), np.float32)
