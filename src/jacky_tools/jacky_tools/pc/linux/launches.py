"""Which process sessions are apps that Jacky has opened.

`gio launch` leaves no mark on an app, and Chromium overwrites its command line and its environment. A session's id
holds through wrappers and forks, and a terminal's shell or a daemon leaves it. The notes go with the user's login.
"""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from jacky_common.files import paths

STARTING_SECONDS = 10.0
"""What an app starts later is in its session too, but is another app."""


@dataclass(frozen=True)
class Launch:
    file: str  # the desktop entry
    at: float  # seconds from boot

    def includes(self, began: float) -> bool:
        return abs(began - psutil.boot_time() - self.at) < STARTING_SECONDS


def note(session: int, entry: Path) -> None:
    with suppress(KeyError, OSError):
        paths.write_private(_folder() / str(session), f"{time.clock_gettime(time.CLOCK_BOOTTIME)} {entry}")


def noted() -> dict[int, Launch]:
    """By session."""
    found = {}
    with suppress(KeyError, OSError, ValueError):
        for file in _folder().glob("[0-9]*"):
            at, _, entry = file.read_text("utf-8").partition(" ")
            found[int(file.name)] = Launch(entry, float(at))
    return found


def _folder() -> Path:
    return Path(os.environ["XDG_RUNTIME_DIR"], "jacky-opened")
