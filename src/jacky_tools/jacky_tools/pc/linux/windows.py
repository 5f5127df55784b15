"""The windows of an X11 window manager (EWMH), through wmctrl."""

from dataclasses import dataclass

from jacky_tools.pc.desktop import DesktopError
from jacky_tools.pc.linux import programs


@dataclass(frozen=True)
class Window:
    id: str
    pid: int  # 0 if the window does not say
    wm_class: str  # lower case "instance.class"
    title: str

    def is_of(self, name: str) -> bool:
        # Either half may itself hold dots.
        return self.wm_class.startswith(f"{name}.") or self.wm_class.endswith(f".{name}")


def open_windows(*, pinned: bool = False) -> list[Window]:
    """With `pinned`, also those on every workspace, among which are the panels and the wallpaper."""
    try:
        listing = programs.output("wmctrl", "-l", "-p", "-x")
    except DesktopError:
        # Some window managers have no list until their first window; this fails if there is no manager at all.
        programs.output("wmctrl", "-m")
        return []
    rows = (line.split(None, 5) for line in listing.splitlines())
    return [
        Window(row[0], int(row[2]), row[3].lower(), row[5] if len(row) > 5 else row[3])
        for row in rows
        if len(row) >= 5 and (pinned or row[1].isdigit()) and row[2].isdigit()
    ]


def activate(window: Window) -> None:
    programs.output("wmctrl", "-i", "-a", window.id)


def close(window: Window) -> None:
    """As its close button would, so the app can ask about unsaved work."""
    programs.output("wmctrl", "-i", "-c", window.id)
