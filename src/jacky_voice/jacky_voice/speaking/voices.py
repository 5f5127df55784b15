"""The voice that a name stands for, among the engines in `engines/`."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.settings import Settings
from jacky_voice.speaking import engines

if TYPE_CHECKING:
    from jacky_voice.speaking.voice import Voice

ENGINES = tuple(module.name for module in pkgutil.iter_modules(engines.__path__))
_FIRST = "piper"
"""It is asked first whose a name is, so that the default voice loads no other engine."""


@dataclass(frozen=True)
class ModelFile:
    model: str
    """A name in the table of models, or owner/repository/file on the hub. It is fetched before the node starts."""
    name: str

    def locate(self) -> Path:
        return models.locate(self.model) / self.name


@dataclass(frozen=True)
class VoiceChoice:
    engine: str
    name: str
    language: str
    files: tuple[ModelFile, ...] = ()


class Engine(Protocol):
    DEFAULTS: Mapping[str, str]
    """By language code, the voice that the engine's own name stands for."""

    def named(self, name: str) -> VoiceChoice | None:
        """None if it has no such voice."""

    def load(self, choice: VoiceChoice, settings: Settings, *, threads: int, gpu: bool) -> "Voice":
        """Raises `JackyError` with the cure if it cannot."""


@cache
def engine(name: str) -> Engine:
    found: Engine = pkgutil.resolve_name(f"{engines.__name__}.{name}")  # by name, so that a new file needs no entry
    return found


def named(name: str) -> VoiceChoice:
    for each in sorted(ENGINES, key=_FIRST.__ne__):
        if choice := engine(each).named(name):
            return choice
    examples = (voice for each in ENGINES for voice in list(engine(each).DEFAULTS.values())[:1])
    raise JackyError(
        f"There is no voice {name[:60]!r}. Give auto, off, {', '.join(ENGINES)}, "
        f"or a name such as {', '.join(examples)}."
    )


def hub_file(row: str, hub_folder: str, name: str) -> ModelFile:
    """From the table's row if there is one, and else by its name on the hub."""
    return ModelFile(row if row in models.table() else f"{hub_folder}/{name}", name)
