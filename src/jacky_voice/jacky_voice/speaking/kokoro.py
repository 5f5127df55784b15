"""Kokoro's ONNX export, with its phoneme lengths brought out for word timings."""

import json
from collections.abc import Generator, Sequence
from pathlib import Path

import numpy as np
import onnx

from jacky_voice import engines
from jacky_voice.speaking.phonemes import phonemize
from jacky_voice.speaking.voice import Stop, Take

LENGTHS = "/encoder/Clip_output_0"
SAMPLES_PER_LENGTH = 600
LEAD = 3
"""The sound comes this many lengths before its place."""
STYLE_SIZE = 256
QUIET = 0.003


class Kokoro:
    def __init__(self, network: Path, tokenizer: Path, style: Path, *, speed: float, threads: int, gpu: bool) -> None:
        self._vocabulary = json.loads(tokenizer.read_bytes())["model"]["vocab"]
        # One style for each length of clause.
        self._styles = np.fromfile(style, np.float32).reshape(-1, 1, STYLE_SIZE)
        self._accent = "en" if style.name.startswith("b") else "en-us"
        self._speed = np.array([speed], np.float32)
        model = onnx.load(network)
        model.graph.output.append(onnx.ValueInfoProto(name=LENGTHS))
        self._session = engines.session(model.SerializeToString(), threads=threads, gpu=gpu)

    def speak(self, words: Sequence[str], stop: Stop) -> Generator[Take, None, None]:
        phonemes = phonemize(words, self._accent, self._vocabulary)
        ids = [self._vocabulary[symbol] for symbol in phonemes.symbols][: len(self._styles)]
        if not ids:
            return
        inputs = {
            "input_ids": np.array([[0, *ids, 0]], np.int64),
            "style": self._styles[len(ids) - 1],
            "speed": self._speed,
        }
        sound, lengths = (output.ravel() for output in self._session.run(None, inputs, stop.run_options))
        edges = (np.cumsum(lengths) - LEAD) * SAMPLES_PER_LENGTH
        audible = len(sound) - int(np.argmax(np.abs(sound[::-1]) > QUIET))
        yield Take(sound[:audible], [min(int(edges[min(end, len(ids))]), audible) for end in phonemes.ends])
