"""Everyday apps and the clipboard under GNOME's compositor, headless."""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from jacky_common.provider import checked
from jacky_common.tools import Call
from jacky_tools.agenda.store import Agenda
from jacky_tools.notes.store import Notes
from jacky_tools.pc import actions
from jacky_tools.pc.clock import WallClock
from jacky_tools.pc.computer import Pc
from jacky_tools.pc.linux.desktop import LinuxDesktop
from jacky_tools.timers.store import Timers

from harness.live_graph import until

APPS = {
    "Calculator": "gnome-calculator",
    "Terminal": "gnome-terminal-server",
    "gedit": "gedit",  # D-Bus starts it
    "LibreOffice Writer": "soffice.bin",
    "Chromium": "chromium",
}


def processes_of(folder):
    """By their working folder too, since Chromium overwrites its environment."""
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.status() != psutil.STATUS_ZOMBIE and str(folder) in (
                process.environ().get("HOME"),
                process.cwd(),
            ):
                yield process


@pytest.fixture(scope="module")
def session(needs):
    needs("mutter", "Xwayland", "dbus-daemon", "gio", "xclip", "wl-copy")
    needs("gnome-calculator", "gnome-terminal", "gedit", "libreoffice", "chromium")
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        stack.callback(lambda: [each.kill() for each in processes_of(folder) if each.pid != os.getpid()])
        for name in [name for name in os.environ if name.startswith(("XDG_", "PULSE", "DISPLAY", "LD_LIBRARY"))]:
            patch.delenv(name)
        variables = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(folder))
        variables |= {"WAYLAND_DISPLAY": f"{folder}/screen", "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus"}
        variables |= {"XDG_CURRENT_DESKTOP": "GNOME", "LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1", "GSK_RENDERER": "cairo"}
        for name, value in variables.items():
            patch.setenv(name, value)
        (browser := folder / ".local/share/applications/chromium.desktop").parent.mkdir(parents=True)
        flags = "--ozone-platform=wayland --disable-gpu --no-first-run --proxy-server=127.0.0.1:1"
        entry = Path("/usr/share/applications", browser.name).read_text()
        browser.write_text(entry.replace(" %U", f" {flags}{' --no-sandbox' * (os.geteuid() == 0)} about:blank %U"))

        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.Popen(["dbus-daemon", "--session", f"--address=unix:path={folder}/bus"], **quiet)
        until((folder / "bus").exists)
        screen = ["--headless", "--wayland", "--wayland-display=screen", "--virtual-monitor=640x480"]
        tell = ["sh", "-c", 'echo "$DISPLAY $XAUTHORITY" >"$HOME/x"; exec sleep 900']
        subprocess.Popen(["mutter", *screen, "--", *tell], **quiet)
        x11 = until(lambda: (folder / "x").exists() and (folder / "x").read_text().split())
        for name, value in zip(("DISPLAY", "XAUTHORITY"), x11, strict=True):
            patch.setenv(name, value)
        yield folder


@pytest.fixture
def call(session, tmp_path):
    agenda = Agenda(tmp_path / "agenda.sqlite", clock := WallClock())
    pc = Pc(LinuxDesktop(), Notes(tmp_path / "notes"), Timers(tmp_path / "timers.json"), agenda, clock)
    pc.survey()
    return lambda tool, **arguments: checked(
        Call(tool=tool, arguments=arguments, confirmed=True), pc.tools(), lambda c: actions.perform(pc, c)
    )


@pytest.mark.parametrize("app", APPS)
def test_an_app_opens_and_closes_with_true_receipts(session, call, app, monkeypatch):
    def runs():
        return any(APPS[app].startswith(process.name()) for process in processes_of(session))

    monkeypatch.setattr(actions, "APP_SECONDS", 60)  # beside other tests
    assert (opened := call("open_app", name=app)).ok, opened.summary
    until(runs)
    time.sleep(3)  # by now its wrappers have ended
    assert call("get_status").state["apps"] == [opened.state["app"]] and runs()
    assert (closed := call("close_app", name=app)).ok, closed.summary
    until(lambda: not runs(), 10)


def test_the_clipboard_needs_no_focus(call):
    assert call("set_clipboard", text="grüße").ok
