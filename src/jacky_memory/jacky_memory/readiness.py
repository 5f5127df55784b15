"""What long-term memory needs before it starts, for the launcher and `jacky doctor`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from jacky_common import models
from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_memory import settings

SETTINGS: Mapping[str, Sequence[AnySetting]] = {"memory": settings.MEMORY}
CONVERSIONS: Mapping[str, Callable[[Path, Path], None]] = {}


def models_needed(chosen: Mapping[str, Settings]) -> list[str]:
    if "memory" in chosen and (name := settings.embedder_name(chosen["memory"])) in models.table():
        return [name]
    return []


def findings(chosen: Mapping[str, Settings]) -> Iterable[Finding]:
    if "memory" not in chosen:
        return
    if chosen["memory"][settings.ENABLED] and chosen["memory"][settings.ALLOWED]:
        yield Finding("long-term memory", "ok", "on")
    else:
        yield Finding("long-term memory", "warning", "off: nothing is remembered", "Run `jacky memory enable`.")
