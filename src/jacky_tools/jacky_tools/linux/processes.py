"""Which of the user's processes belong to which desktop entry."""

import os
import re
from dataclasses import dataclass

import psutil

from jacky_tools.linux.entries import Entry, short_command

_INTERPRETER = re.compile(r"(ba|da)?sh|python[\d.]*|perl|gjs(-console)?")
_SESSION = ("DISPLAY", "WAYLAND_DISPLAY")


@dataclass(frozen=True)
class Process:
    handle: psutil.Process
    commands: tuple[tuple[str, ...], ...]  # as `Entry.command` would have it
    launched_from: str  # the desktop file, if GLib launched this very process
    flatpak: str

    def is_of(self, entry: Entry) -> bool:
        if self.launched_from == str(entry.file) or self.flatpak == entry.app.id:
            return True
        # Arguments count in full: a helper process, or another script of the same interpreter, is not the app.
        return entry.command in self.commands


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
        if command and any(name in environment and environment[name] == os.environ.get(name) for name in _SESSION):
            # Children inherit both variables; the pid tells the launched process from them.
            is_launched = environment.get("GIO_LAUNCHED_DESKTOP_FILE_PID") == str(handle.pid)
            launched_from = environment.get("GIO_LAUNCHED_DESKTOP_FILE", "") if is_launched else ""
            found.append(Process(handle, _spellings(command), launched_from, environment.get("FLATPAK_ID", "")))
    return found


def _spellings(command: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """An entry names neither the interpreter of its script nor the address that a browser was started with."""
    command = (command[0], *(word for word in command[1:] if not word.startswith(("http://", "https://"))))
    is_script = len(command) > 1 and _INTERPRETER.fullmatch(short_command(command)[0])
    return (short_command(command), short_command(command[1:])) if is_script else (short_command(command),)
