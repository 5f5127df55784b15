"""The launch arguments that the owner has overruled by changing their settings while the graph ran.

A node that is restarted gets the same arguments again. Without this note, a crash would switch back on what the owner
had just switched off.
"""

import json
from collections.abc import Iterable
from pathlib import Path

import psutil

from jacky_common import paths


def names(node: str) -> set[str]:
    """The settings that were changed under the launcher of this process."""
    try:
        note = json.loads(_file(node).read_bytes())
        return set(note["names"]) if note["launcher"] == _launcher() else set()
    except (OSError, ValueError):
        return set()


def add(node: str, changed: Iterable[str]) -> None:
    paths.write_private(_file(node), json.dumps({"launcher": _launcher(), "names": sorted({*names(node), *changed})}))


def _file(node: str) -> Path:
    return paths.home() / "settings" / f".{node}.overruled"


def _launcher() -> list[float]:
    parent = psutil.Process(psutil.Process().ppid() or None)
    return [parent.pid, round(parent.create_time() - psutil.boot_time(), 2)]  # from boot, since the clock may be set
