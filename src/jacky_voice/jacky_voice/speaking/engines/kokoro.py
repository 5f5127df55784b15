"""Kokoro's ONNX export, with its phoneme lengths brought out for word timings."""

import json
import re
from collections.abc import Generator, Sequence
from pathlib import Path

import numpy as np
import onnx

from jacky_common.inference import onnx_sessions
from jacky_common.settings import Settings
from jacky_voice.settings import SPEED
from jacky_voice.speaking.phonemes import phonemize
from jacky_voice.speaking.voice import Stop, Take
from jacky_voice.speaking.voices import ModelFile, VoiceChoice, hub_file

DEFAULTS = {"en": "af_heart"}
LENGTHS = "/encoder/Clip_output_0"
SAMPLES_PER_LENGTH = 600
LEAD = 3
"""The sound comes this many lengths before its place."""
STYLE_SIZE = 256
QUIET = 0.003


def named(name: str) -> VoiceChoice | None:
    if not re.fullmatch(r"[ab][fm]_[a-z]+", name):
        return None
    style = hub_file(f"kokoro-{name}", "onnx-community/Kokoro-82M-v1.0-ONNX/voices", f"{name}.bin")
    network = (ModelFile("kokoro", "model.onnx"), ModelFile("kokoro", "tokenizer.json"))
    return VoiceChoice("kokoro", name, "en", (*network, style))


def load(choice: VoiceChoice, settings: Settings, *, threads: int, gpu: bool) -> "Kokoro":
    return Kokoro(*(file.locate() for file in choice.files), speed=settings[SPEED], threads=threads, gpu=gpu)


class Kokoro:
    def __init__(self, network: Path, tokenizer: Path, style: Path, *, speed: float, threads: int, gpu: bool) -> None:
        self._vocabulary = json.loads(tokenizer.read_bytes())["model"]["vocab"]
        # One style for each length of clause.
        self._styles = np.fromfile(style, np.float32).reshape(-1, 1, STYLE_SIZE)
        self._accent = "en" if style.name.startswith("b") else "en-us"
        self._speed = np.array([speed], np.float32)
        model = onnx.load(network)
        model.graph.output.append(onnx.ValueInfoProto(name=LENGTHS))
        self._session = onnx_sessions.session(model.SerializeToString(), threads=threads, gpu=gpu)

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
