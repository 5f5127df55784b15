"""What `jacky doctor` needs to know of the recorder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from jacky_common.files import paths
from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_sim.settings import ALLOW_AUDIO, ALLOW_RECORDING, RECORDER

SETTINGS: Mapping[str, Sequence[AnySetting]] = {"recorder": RECORDER}
CONVERSIONS: Mapping[str, Callable[[Path, Path], None]] = {}


def models_needed(chosen: Mapping[str, Settings]) -> list[str]:
    return []


def findings(chosen: Mapping[str, Settings]) -> Iterable[Finding]:
    if settings := chosen.get("recorder"):
        when = "At each failure" if settings[ALLOW_RECORDING] else "Only on `jacky flag`"
        sound = "with" if settings[ALLOW_AUDIO] else "without"
        yield Finding("failure bags", "ok", f"{when}, {sound} audio, in {paths.bags_dir(paths.OWNER)}")
