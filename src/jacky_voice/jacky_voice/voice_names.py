"""The voice that a name stands for, and its files."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from jacky_common import models
from jacky_common.errors import JackyError

ENGINES = ("piper", "kokoro", "orpheus")
KOKORO_REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
ORPHEUS_VOICES = ("tara", "leah", "jess", "leo", "dan", "mia", "zac", "zoe")

_PIPER_NAME = re.compile(r"([a-z]{2,3})(_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_KOKORO_NAME = re.compile(r"[ab][fm]_[a-z]+")


@dataclass(frozen=True)
class ModelFile:
    model: str
    name: str

    def locate(self) -> Path:
        return models.locate(self.model) / self.name


@dataclass(frozen=True)
class VoiceChoice:
    engine: Literal["piper", "kokoro", "orpheus"]
    name: str
    files: tuple[ModelFile, ...]


def named(name: str) -> tuple[VoiceChoice, str]:
    """A voice and its language. One that the table lacks is fetched by its name on the hub."""
    if parts := _PIPER_NAME.fullmatch(name):
        code, region, person, quality = parts.groups()
        folder = f"rhasspy/piper-voices/{code}/{code}{region}/{person}/{quality}"
        files = (_file(f"piper-{name}", folder, f"{name}{suffix}") for suffix in (".onnx", ".onnx.json"))
        return VoiceChoice("piper", name, tuple(files)), code
    if _KOKORO_NAME.fullmatch(name):
        style = _file(f"kokoro-{name}", f"{KOKORO_REPOSITORY}/voices", f"{name}.bin")
        network = (ModelFile("kokoro", "model.onnx"), ModelFile("kokoro", "tokenizer.json"))
        return VoiceChoice("kokoro", name, (*network, style)), "en"
    if name in ORPHEUS_VOICES:
        return VoiceChoice("orpheus", name, (ModelFile("snac", "decoder_model.onnx"),)), "en"
    raise JackyError(
        f"There is no voice {name[:60]!r}. Give auto, off, piper, kokoro, orpheus, "
        "or a name such as en_US-john-medium, af_heart or tara."
    )


def _file(row: str, hub_folder: str, name: str) -> ModelFile:
    return ModelFile(row if row in models.table() else f"{hub_folder}/{name}", name)
