"""What `jacky doctor` needs to know of the PC tools."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_tools.pc.catalog import NEEDS
from jacky_tools.pc.linux.desktop import LinuxDesktop
from jacky_tools.settings import PERMISSIONS

SETTINGS: Mapping[str, Sequence[AnySetting]] = {"desktop": tuple(PERMISSIONS)}
CONVERSIONS: Mapping[str, Callable[[Path, Path], None]] = {}


def models_needed(chosen: Mapping[str, Settings]) -> list[str]:
    return []


def findings(chosen: Mapping[str, Settings]) -> Iterable[Finding]:
    if "desktop" not in chosen:
        return
    lacks = LinuxDesktop().survey()
    for ability, tools in NEEDS.items():
        subject, names = f"desktop {ability}", ", ".join(tools)
        if lack := lacks.get(ability):
            yield Finding(subject, "warning", f"No {names}: {lack.cause}.", lack.cure)
        else:
            yield Finding(subject, "ok", names)
    for permission, tools in PERMISSIONS.items():
        if not chosen["desktop"][permission]:
            yield Finding(permission.name, "ok", f"Off, so no {', '.join(tools)}.")
