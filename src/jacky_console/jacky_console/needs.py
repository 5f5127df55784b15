"""What the packages declare in their `readiness` modules: settings, models, conversions and checks."""

import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol, cast

from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_console.launch_file import NodeSpec
from jacky_console.page.settings import PAGE

PACKAGES = ("jacky_cortex", "jacky_tools", "jacky_voice", "jacky_memory", "jacky_perception", "jacky_sim")

Conversion = Callable[[Path, Path], None]
Chosen = Mapping[str, Settings]
"""The nodes that will run, each with the values that it will have."""


class Readiness(Protocol):
    SETTINGS: Mapping[str, Sequence[AnySetting]]
    CONVERSIONS: Mapping[str, Conversion]

    def models_needed(self, chosen: Chosen) -> list[str]: ...

    def findings(self, chosen: Chosen) -> Iterable[Finding]: ...


@cache
def declared() -> list[Readiness]:
    return [cast(Readiness, importlib.import_module(f"{package}.readiness")) for package in PACKAGES]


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
