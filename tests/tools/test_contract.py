"""The same calls on the real desktop and on the simulated one.

The real one is a private session: Xvfb, Openbox, a D-Bus bus, PulseAudio with a null sink, and mpv as the player.
"""

import contextlib
import http.server
import os
import subprocess
import sys
import tempfile
import threading
import wave
from pathlib import Path

import pytest

from jacky_common.provider import checked
from jacky_common.tools import Call, Outcome
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.task import Task
from jacky_tools.agenda.store import Agenda
from jacky_tools.notes.store import Notes
from jacky_tools.pc import actions
from jacky_tools.pc.catalog import ALL_TOOLS
from jacky_tools.pc.clock import WallClock
from jacky_tools.pc.computer import Pc
from jacky_tools.pc.desktop import Ability
from jacky_tools.pc.linux.desktop import LinuxDesktop
from jacky_tools.timers.store import Timers

from harness.live_graph import until

MPRIS_PLUGIN = Path("/etc/mpv/scripts/mpris.so")
BROWSER = """\
import os, sys, urllib.request
urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[1]).read()
os.execvp("xlogo", ["xlogo", "-name", "firefox"])
"""
SERVICE = """\
import time
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
with open_dbus_connection() as bus:
    print(bus.send_and_get_reply(message_bus.RequestName("org.example.maps")), flush=True)
    time.sleep(60)
"""


@pytest.fixture(scope="module")
def session(needs):
    needs("Xvfb", "openbox", "dbus-daemon", "pulseaudio", "pactl", "mpv", "wmctrl", "xclip", "gio", "xdg-open", "xcalc")
    if not MPRIS_PLUGIN.exists():
        pytest.skip("needs mpv-mpris")
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # short enough for a socket's path
        patch = stack.enter_context(pytest.MonkeyPatch.context())

        def start(*command):
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        for name in [
            name
            for name in os.environ
            if name.startswith(("XDG_", "WAYLAND", "PULSE", "BROWSER", "KDE", "GNOME", "DESKTOP"))
        ]:
            patch.delenv(name)
        for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"):
            patch.setenv(name, str(folder))
        patch.setenv("PULSE_SERVER", f"unix:{folder}/sound")
        patch.setenv(
            "DISPLAY", ":" + start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset").stdout.readline().strip()
        )
        bus = start("dbus-daemon", "--session", "--print-address", f"--address=unix:path={folder}/bus")
        patch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().strip())
        start("openbox")
        start(
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "-L",
            "module-null-sink",
            "-L",
            f"module-native-protocol-unix socket={folder}/sound",
        )
        start(
            "mpv", "--no-config", f"--script={MPRIS_PLUGIN}", "--ao=null", "--no-terminal", "--pause", *tracks(folder)
        )
        patch.setenv("XDG_DATA_DIRS", str(folder))  # only now: Openbox finds its theme through it
        install_apps(folder)
        desktop = LinuxDesktop()
        until(lambda: not desktop.survey() and (player := desktop.player()) and player.title)
        yield desktop


def tracks(folder):
    for name in ("one", "two"):
        with wave.open(str(folder / f"{name}.wav"), "wb") as track:
            track.setparams((1, 1, 8000, 0, "NONE", ""))
            track.writeframes(bytes(8000 * 300))
        yield str(folder / f"{name}.wav")


def install_apps(folder):
    (folder / "browser.py").write_text(BROWSER)
    (folder / "mimeapps.list").write_text("[Default Applications]\nx-scheme-handler/http=firefox.desktop\n")
    (folder / "applications").mkdir()
    for name, keys in {
        "Calculator": "Exec=xcalc\nCategories=Utility;Calculator;",
        "Firefox": f"Exec={sys.executable} {folder}/browser.py %u\nCategories=WebBrowser;",
        "Crasher": "Exec=false",
        "org.example.maps": "Exec=maps %U",
        "Windowless": "Exec=sleep 59",
    }.items():
        entry = f"[Desktop Entry]\nType=Application\nName={name}\n{keys}\n"
        (folder / "applications" / f"{name.lower()}.desktop").write_text(entry)


@pytest.fixture
def real(session, tmp_path):
    agenda = Agenda(tmp_path / "agenda.sqlite", clock := WallClock())
    return Pc(session, Notes(tmp_path / "notes"), Timers(tmp_path / "timers.json"), agenda, clock)


@pytest.fixture(params=["real", "simulated"])
def pc(request, tmp_path):
    return request.getfixturevalue("real") if request.param == "real" else SimulatedPc(Task(turns=["hi"]), tmp_path)


def call(pc, tool, confirmed=False, **arguments):
    return checked(
        Call(tool=tool, arguments=arguments, confirmed=confirmed), pc.tools(), lambda c: actions.perform(pc, c)
    )


def test_every_tool_is_offered_and_knows_the_apps(pc):
    pc.survey()
    assert [tool.name for tool in pc.tools()] == [tool.name for tool in ALL_TOOLS]
    assert {"calculator", "taschenrechner", "browser"} <= set(pc.tools()[0].objects)


def test_an_app_opens_once_and_closes_only_when_confirmed(pc):
    assert call(pc, "open_app", name="den Rechner").summary == "I opened Calculator."
    until(lambda: call(pc, "list_windows").state["windows"])
    assert call(pc, "open_app", name="calculator").summary == "Calculator is already open."
    assert call(pc, "list_windows").state["windows"] == ["Calculator"]
    question = call(pc, "close_app", name="the calc app")
    assert (question.outcome, question.summary) == (Outcome.UNCONFIRMED, "Shall I close Calculator?")
    assert call(pc, "get_status").state["apps"] == ["Calculator"]
    assert call(pc, "close_app", confirmed=True, **question.arguments).state == {"app": "Calculator", "running": False}
    assert call(pc, "list_windows").summary == "No window is open."
    assert call(pc, "close_app", name="calculator").summary == "I couldn't close calculator: it isn't open."


def test_a_name_is_never_run_as_a_command(pc, tmp_path):
    assert call(pc, "open_app", name=f"touch {tmp_path}/x"[:80]).outcome is Outcome.FAILED
    assert not (tmp_path / "x").exists()


def test_volume_and_mute_are_read_back(pc):
    for percent in (0, 100, 37):
        assert call(pc, "set_volume", percent=percent).state["volume"] == percent
    assert call(pc, "set_volume", percent=20.0).state == {"volume": 20, "previous": 37}
    assert call(pc, "set_volume", percent=101).outcome is Outcome.FAILED
    for muted in (True, False):
        assert call(pc, "set_muted", muted=muted).ok
        assert call(pc, "get_status").state.items() >= {"volume": 20, "muted": muted}.items()


def test_the_player_plays_skips_and_pauses(pc):
    first = call(pc, "media", action="play")
    assert first.ok and call(pc, "get_status").state["playing"]
    assert call(pc, "media", action="next").ok
    until(lambda: pc.desktop.player().title not in ("", first.state["title"]))
    assert call(pc, "media", action="previous").ok
    until(lambda: pc.desktop.player().title == first.state["title"])
    assert call(pc, "media", action="pause").ok and not call(pc, "get_status").state["playing"]


def test_the_clipboard_takes_any_text_as_text(pc):
    text = "--help $(true) 'grüße'\nsecond line\n"
    assert call(pc, "set_clipboard", text=text).ok
    assert pc.desktop.clipboard() == text


def undo(pc, receipt):
    return call(pc, receipt.undo.tool, **receipt.undo.arguments)


@pytest.mark.parametrize("before", ["grüße\nhunter2\n", ""])
def test_the_clipboards_earlier_text_comes_back_and_is_in_no_receipt(pc, before):
    pc.desktop.set_clipboard(before)
    until(lambda: pc.desktop.clipboard() == before)
    copied = call(pc, "set_clipboard", text="new")
    undone = undo(pc, copied)
    assert undone.ok and pc.desktop.clipboard() == before and "hunter2" not in repr((copied, undone))


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("set_volume", {"percent": 13}), ("set_muted", {"muted": True}), ("media", {"action": "play"})],
)
def test_a_receipts_undo_brings_the_state_back(pc, tool, arguments):
    def state():
        return pc.desktop.volume(), pc.desktop.muted(), pc.desktop.player().playing

    before, receipt = state(), call(pc, tool, **arguments)
    assert state() != before and undo(pc, receipt).ok and state() == before


@pytest.mark.parametrize(
    "url", ["file:///nowhere", "javascript:1", "--help", "http://", "http://[", "http://127.0.0.1/\nx"]
)
def test_only_web_addresses_are_opened(pc, url):
    assert call(pc, "open_url", url=url).state["cause"] == "no_url"


def test_an_address_reaches_the_browser(pc):
    visited = []

    class Page(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            visited.append(self.path)
            self.send_response(204)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/page?a=1&b=2"
        assert call(pc, "open_url", url=url).summary == "I opened 127.0.0.1."
        if isinstance(pc, SimulatedPc):
            assert pc.state().urls == (url,)
        else:
            assert visited == ["/page?a=1&b=2"]
            assert call(pc, "close_app", name="the browser", confirmed=True).ok


def test_an_app_that_crashes_at_once_is_no_success(real, monkeypatch):
    monkeypatch.setattr(actions, "APP_SECONDS", 1.0)
    assert call(real, "open_app", name="crasher").summary == "I couldn't open crasher: it had no effect."


def test_closing_an_app_with_no_window_spares_other_uses_of_its_program(real):
    with subprocess.Popen(["sleep", "58"]) as other:
        assert call(real, "open_app", name="windowless").ok
        assert "unsaved work" in call(real, "close_app", name="windowless").summary
        assert call(real, "close_app", name="windowless", confirmed=True).ok
        assert other.poll() is None
        other.terminate()


def test_with_no_window_list_apps_are_told_by_their_processes(real, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "nowhere")
    real.desktop = LinuxDesktop()
    real.survey()
    assert Ability.WINDOWS in real.lacks and not call(real, "list_windows").ok
    assert call(real, "open_app", name="calculator").ok
    question = call(real, "close_app", name="calculator").summary
    assert question == "Any unsaved work in Calculator will be lost. Shall I close Calculator?"
    assert call(real, "close_app", name="calculator", confirmed=True).ok


def test_with_no_window_list_an_app_is_also_told_by_its_name_on_the_bus(real, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "nowhere")
    real.desktop = LinuxDesktop()
    real.survey()
    with subprocess.Popen([sys.executable, "-c", SERVICE], stdout=subprocess.PIPE) as service:
        service.stdout.readline()
        assert "org.example.maps" in call(real, "get_status").state["apps"]
        assert call(real, "close_app", name="org.example.maps", confirmed=True).ok


def test_a_sound_server_that_hangs_makes_the_outcome_unknown(real, monkeypatch, tmp_path):
    (tmp_path / "pactl").write_text("#!/bin/sh\nexec sleep 30\n")
    (tmp_path / "pactl").chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr("jacky_tools.pc.linux.programs.DEADLINE", 0.2)
    assert call(real, "set_muted", muted=True).outcome is Outcome.UNKNOWN
