"""The `Desktop` of a Linux session."""

import os
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from jacky_tools.pc.desktop import Ability, App, DesktopError, Lack, Player
from jacky_tools.pc.linux import bus, launches, programs, windows
from jacky_tools.pc.linux.entries import Entry, installed_entries
from jacky_tools.pc.linux.mpris import Players
from jacky_tools.pc.linux.processes import Process, session_processes
from jacky_tools.pc.linux.windows import Window

_SINK = "@DEFAULT_SINK@"
_IN_SESSION = "Start Jacky from inside your desktop session."


class LinuxDesktop:
    def __init__(self) -> None:
        self._wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
        # On GNOME wl-clipboard must take the focus, and can hang for it. Xwayland's clipboard needs none there.
        has_xclip = "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "") and os.environ.get("DISPLAY")
        self._wl_clipboard = self._wayland and not (has_xclip and shutil.which("xclip"))
        self._entries: Mapping[App, Entry] = {}
        self._players = Players()
        self._has_windows = False
        self._windows_before_url: Sequence[Window] = ()

    def survey(self) -> Mapping[Ability, Lack]:
        self._entries = {entry.app: entry for entry in installed_entries()}
        screen = None
        if not self._wayland and not os.environ.get("DISPLAY"):
            screen = Lack("there is no graphical session", _IN_SESSION)
        wayland = Lack("Wayland shows no program the windows of others", "") if self._wayland else None
        clipboard = ("wl-copy", "wl-clipboard") if self._wl_clipboard else ("xclip", "xclip")
        lacks = {
            Ability.APPS: screen or _uninstalled("gio", "libglib2.0-bin"),
            Ability.WINDOWS: screen
            or wayland
            or _uninstalled("wmctrl", "wmctrl")
            or _unreachable(windows.open_windows, "no window manager answers", _IN_SESSION),
            Ability.VOLUME: _uninstalled("pactl", "pulseaudio-utils")
            or _unreachable(self.volume, "no sound server answers", "Start PipeWire (pipewire-pulse) or PulseAudio."),
            Ability.MEDIA: _unreachable(self._players.reach, "there is no D-Bus session", _IN_SESSION),
            Ability.URLS: screen or _uninstalled("xdg-open", "xdg-utils"),
            Ability.CLIPBOARD: screen or _uninstalled(*clipboard),
        }
        self._has_windows = not lacks[Ability.WINDOWS]
        return {ability: lack for ability, lack in lacks.items() if lack}

    def installed(self) -> Sequence[App]:
        return list(self._entries)

    def running(self) -> Sequence[App]:
        shown, processes = self._windows(), self._processes()
        return [app for app, entry in self._entries.items() if any(_parts(entry, shown, processes))]

    def launch(self, app: App) -> None:
        entry = self._entries[app]
        if shown := _parts(entry, self._windows(), self._processes())[0]:
            windows.activate(shown[-1])
        else:
            launches.note(programs.start_app("gio", "launch", str(entry.file)), entry.file)

    def close(self, app: App) -> None:
        shown, processes = self._to_close(app)
        for window in shown:
            windows.close(window)
        pids = {process.pid for process in processes}
        for process in () if shown else processes:
            if process.parent not in pids:  # it ends its helpers itself
                process.terminate()

    def closes_by_force(self, app: App) -> bool:
        return not self._to_close(app)[0]

    def windows(self) -> Sequence[str]:
        return [window.title for window in self._windows()]

    def volume(self) -> int:
        if not (channels := re.findall(r"(\d+)%", programs.output("pactl", "get-sink-volume", _SINK))):
            raise DesktopError("the sound device has no volume")
        return max(map(int, channels))

    def set_volume(self, percent: int) -> None:
        programs.output("pactl", "set-sink-volume", _SINK, f"{percent}%")

    def muted(self) -> bool:
        return "yes" in programs.output("pactl", "get-sink-mute", _SINK)

    def set_muted(self, muted: bool) -> None:
        programs.output("pactl", "set-sink-mute", _SINK, str(int(muted)))

    def player(self) -> Player | None:
        return self._players.current()

    def control(self, action: str) -> None:
        self._players.control(action)

    def open_url(self, url: str) -> None:
        self._windows_before_url = self._windows()
        programs.start_app("xdg-open", url, wait=1.0)  # it may stay for as long as the browser does

    def shows(self, url: str) -> bool | None:
        """No interface lists a browser's tabs. The evidence is a running browser, or a new window or title."""
        if any(self._entries[app].is_browser for app in self.running()):
            return True
        return any(window not in self._windows_before_url for window in self._windows()) or None

    def clipboard(self) -> str:
        xclip = ("xclip", "-selection", "clipboard", "-out")
        try:
            text = programs.output(*(("wl-paste", "--no-newline", "--type", "text") if self._wl_clipboard else xclip))
        except DesktopError:  # both fail when no text has been copied
            return ""
        return "" if "\0" in text else text  # a picture that xclip itself holds is handed over as if it were text

    def notify(self, text: str) -> None:
        bus.notify(text)

    def set_clipboard(self, text: str) -> None:
        xclip = ("xclip", "-selection", "clipboard", "-in")
        programs.hand_over(*(("wl-copy", "--type", "text/plain") if self._wl_clipboard else xclip), given=text)

    def _to_close(self, app: App) -> tuple[list[Window], list[Process]]:
        shown, processes = _parts(self._entries[app], self._windows(), self._processes())
        if not shown and self._has_windows:  # a window pinned to every workspace may hold unsaved work too
            shown = _parts(self._entries[app], windows.open_windows(pinned=True), processes)[0]
        return shown, processes

    def _processes(self) -> list[Process]:
        """With no window list, an app that D-Bus started under another command line is known by its name on the bus."""
        named = {} if self._has_windows else bus.owners({app.id for app in self._entries})
        commands = {named[app.id]: entry.command for app, entry in self._entries.items() if app.id in named}
        return [
            replace(process, commands=(commands[process.pid],)) if process.pid in commands else process
            for process in session_processes()
        ]

    def _windows(self) -> Sequence[Window]:
        return windows.open_windows() if self._has_windows else ()


def _parts(entry: Entry, shown: Sequence[Window], processes: Sequence[Process]) -> tuple[list[Window], list[Process]]:
    own = [process for process in processes if process.is_of(entry)]
    pids = {process.pid for process in own}
    return [window for window in shown if window.pid in pids or any(map(window.is_of, entry.classes))], own


def _uninstalled(program: str, package: str) -> Lack | None:
    return None if shutil.which(program) else Lack(f"{program} is not installed", f"Install the package {package}.")


def _unreachable(probe: Callable[[], object], cause: str, cure: str) -> Lack | None:
    try:
        probe()
    except (DesktopError, OSError):
        return Lack(cause, cure)
    return None
