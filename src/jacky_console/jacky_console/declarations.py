"""What the packages declare in their `readiness` modules: settings, models, conversions and checks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_console.launcher.launch_file import NodeSpec
from jacky_console.page.settings import PAGE
from jacky_cortex import readiness as cortex
from jacky_memory import readiness as memory
from jacky_perception import readiness as perception
from jacky_sim import readiness as sim
from jacky_tools import readiness as tools
from jacky_voice import readiness as voice

Conversion = Callable[[Path, Path], None]
Chosen = Mapping[str, Settings]
"""The nodes that will run, each with the values that it will have."""


class Readiness(Protocol):
    @property
    def SETTINGS(self) -> Mapping[str, Sequence[AnySetting]]: ...

    @property
    def CONVERSIONS(self) -> Mapping[str, Conversion]: ...

    def models_needed(self, chosen: Chosen) -> list[str]: ...

    def findings(self, chosen: Chosen) -> Iterable[Finding]: ...


def declared() -> list[Readiness]:
    return [cortex, tools, voice, memory, perception, sim]


def known_settings() -> dict[str, Sequence[AnySetting]]:
    return {"page": PAGE} | {node: known for package in declared() for node, known in package.SETTINGS.items()}


def conversions() -> dict[str, Conversion]:
    return {name: step for package in declared() for name, step in package.CONVERSIONS.items()}


def choose(nodes: Iterable[NodeSpec]) -> Chosen:
    """The settings that these nodes would have if they were started now."""
    known = known_settings()
    return {n.name: Settings(n.name, known[n.name], dict(n.parameters)) for n in nodes if n.name in known}


def models(chosen: Chosen) -> list[str]:
    return list(dict.fromkeys(name for package in declared() for name in package.models_needed(chosen)))
