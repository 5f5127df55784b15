"""The default microphone under a real PipeWire."""

import contextlib
import itertools
import os
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from jacky_common.settings import Settings
from jacky_voice import findings, settings
from jacky_voice.audio import sound_card
from jacky_voice.audio.device import Device

from harness.live_graph import until


def pactl(*words):
    return subprocess.run(["pactl", *words], capture_output=True, text=True, check=False).stdout.strip()


@pytest.fixture
def pipewire(needs, monkeypatch):
    needs("pipewire", "pipewire-pulse", "wireplumber", "pactl", "dbus-daemon")
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        for name in [name for name in os.environ if name.startswith(("XDG_", "PULSE", "PIPEWIRE"))]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HOME", folder)
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/pulse/native")
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus := f"unix:path={folder}/bus")
        for command, socket in (
            (["dbus-daemon", "--session", f"--address={bus}"], "bus"),
            (["pipewire"], "pipewire-0"),
            (["wireplumber"], ""),
            (["pipewire-pulse"], "pulse/native"),
        ):
            stack.callback(stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)).terminate)
            until(Path(folder, socket).exists)
        until(lambda: pactl("load-module", "module-null-sink", "sink_name=speakers"))
        until(lambda: pactl("get-default-source") == "speakers.monitor")
        yield


def test_with_no_microphone_jacky_does_not_hear_what_the_pc_plays(pipewire):
    heard, seconds = [], itertools.count(step=0.2)
    microphone = Device(lambda name: sound_card.SoundCard().record(name, heard.append))

    def tended():
        microphone.tend("default", next(seconds))
        return microphone

    assert not tended().is_open and microphone.fault == "There is no microphone."
    assert next(findings.findings({"audio": Settings("audio", settings.AUDIO)})).level == "warning"

    plugged = pactl("load-module", "module-null-sink", "sink_name=headset", "media.class=Audio/Source/Virtual")
    until(lambda: tended().is_open and heard)
    pactl("unload-module", plugged)
    until(lambda: pactl("get-default-source") == "speakers.monitor")
    monitor = pactl("list", "short", "sources").split()[0]
    time.sleep(1)  # in which PipeWire would move the stream there
    assert monitor not in [line.split()[1] for line in pactl("list", "short", "source-outputs").splitlines()]
    until(lambda: not tended().is_open)
