"""Changes of a setting that several nodes share, left for those that may have missed them.

Each waits in a file until its node has checked it and written it down.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from jacky_common.errors import JackyError
from jacky_common.files import paths


@dataclass(frozen=True)
class Change:
    value: object
    at: float  # seconds from boot; negative if it was before


def leave(node: str, name: str, value: object) -> None:
    try:
        paths.write_private(_file(node, name), json.dumps(value))
    except OSError as error:
        raise JackyError(f"{name} could not be kept for the node {node}: {error.strerror}.") from error


def waiting(node: str) -> dict[str, Change]:
    """By the setting's name."""
    found = {}
    with suppress(OSError, ValueError):
        for file in (pattern := _file(node, "*")).parent.glob(pattern.name):
            at = file.stat().st_mtime - psutil.boot_time()
            found[file.suffixes[-2][1:]] = Change(json.loads(file.read_bytes()), at)
    return found


def discard(node: str, name: str) -> None:
    with suppress(OSError):
        _file(node, name).unlink()


def _file(node: str, name: str) -> Path:
    return paths.home() / "settings" / f"{node}.{name}.waiting"
