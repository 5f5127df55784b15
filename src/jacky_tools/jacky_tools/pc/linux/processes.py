"""Which of the user's processes belong to which desktop entry."""

import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

import psutil

from jacky_common.isolation import outside
from jacky_tools.pc.linux import launches
from jacky_tools.pc.linux.entries import Entry, short_command
from jacky_tools.pc.linux.launches import Launch

_INTERPRETER = re.compile(r"(ba|da)?sh|python[\d.]*|perl|gjs(-console)?")
_SESSION = ("DISPLAY", "WAYLAND_DISPLAY")


@dataclass(frozen=True)
class Process:
    pid: int
    parent: int
    began: float  # with the pid, it tells this process from a later one
    commands: tuple[tuple[str, ...], ...]  # as `Entry.command` would have it
    launched_from: str  # the desktop file, if GLib launched this very process or Jacky its app
    flatpak: str

    def is_of(self, entry: Entry) -> bool:
        if self.launched_from == str(entry.file) or self.flatpak == entry.app.id:
            return True
        # Arguments count in full: a helper process, or another script of the same interpreter, is not the app.
        return entry.command in self.commands

    def terminate(self) -> None:
        with suppress(psutil.NoSuchProcess):
            if (handle := psutil.Process(self.pid)).create_time() == self.began:
                handle.terminate()


def session_processes() -> list[Process]:
    """This user's on this screen, without Jacky itself and whatever it runs in."""
    me = psutil.Process()
    session = {name: os.environ[name] for name in _SESSION if name in os.environ}
    return outside.call(_processes, session, {me.pid, *(parent.pid for parent in me.parents())}, launches.noted())


def _processes(session: Mapping[str, str], spared: Collection[int], opened: Mapping[int, Launch]) -> list[Process]:
    found = []
    for handle in psutil.process_iter(["uids"]):
        try:
            if handle.pid in spared or not handle.info["uids"] or handle.info["uids"].real != os.getuid():
                continue
            command, environment, began = tuple(handle.cmdline()), handle.environ(), handle.create_time()
            parent, launch = handle.ppid(), opened.get(os.getsid(handle.pid))
        except (psutil.Error, OSError):
            continue
        if command and launch and launch.includes(began):
            found.append(Process(handle.pid, parent, began, (), launch.file, ""))
        elif command and any(environment.get(name) == screen for name, screen in session.items()):
            # Children inherit both variables; the pid tells the launched process from them.
            is_launched = environment.get("GIO_LAUNCHED_DESKTOP_FILE_PID") == str(handle.pid)
            launched_from = environment.get("GIO_LAUNCHED_DESKTOP_FILE", "") if is_launched else ""
            flatpak = environment.get("FLATPAK_ID", "")
            found.append(Process(handle.pid, parent, began, _spellings(command), launched_from, flatpak))
    return found


def _spellings(command: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """An entry names neither the interpreter of its script nor the address that a browser was started with."""
    command = (command[0], *(word for word in command[1:] if not word.startswith(("http://", "https://"))))
    is_script = len(command) > 1 and _INTERPRETER.fullmatch(short_command(command)[0])
    return (short_command(command), short_command(command[1:])) if is_script else (short_command(command),)
