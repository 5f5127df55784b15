"""Which of the user's processes belong to which desktop entry."""

import os
from dataclasses import dataclass
from pathlib import Path

import psutil

from jacky_tools.linux.entries import Entry

_SESSION = ("DISPLAY", "WAYLAND_DISPLAY")


@dataclass(frozen=True)
class Process:
    handle: psutil.Process
    command: tuple[str, ...]
    launched_from: str  # the desktop file, if GLib launched this very process
    flatpak: str

    def is_of(self, entry: Entry) -> bool:
        if self.launched_from == str(entry.file) or self.flatpak == entry.app.id:
            return True
        # Arguments count in full: a helper process or a script under the same program is not the app.
        # A script's command line starts with its interpreter.
        return any(
            command and Path(command[0]).name == Path(entry.command[0]).name and command[1:] == entry.command[1:]
            for command in (self.command, self.command[1:] if self.command[1:2] == entry.command[:1] else ())
            if entry.command
        )


def session_processes() -> list[Process]:
    """This user's on this screen, without Jacky itself and whatever it runs in."""
    me = psutil.Process()
    spared = {me.pid, *(parent.pid for parent in me.parents())}
    found = []
    for handle in psutil.process_iter(["uids"]):
        try:
            if handle.pid in spared or not handle.info["uids"] or handle.info["uids"].real != os.getuid():
                continue
            command, environment = tuple(handle.cmdline()), handle.environ()
        except (psutil.Error, OSError):
            continue
        if any(name in environment and environment[name] == os.environ.get(name) for name in _SESSION):
            # Children inherit both variables; the pid tells the launched process from them.
            is_launched = environment.get("GIO_LAUNCHED_DESKTOP_FILE_PID") == str(handle.pid)
            launched_from = environment.get("GIO_LAUNCHED_DESKTOP_FILE", "") if is_launched else ""
            found.append(Process(handle, command, launched_from, environment.get("FLATPAK_ID", "")))
    return found
