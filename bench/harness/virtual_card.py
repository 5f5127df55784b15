"""A virtual sound card: a private PulseAudio server whose microphone and loudspeaker are both taped."""

import os
import subprocess
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import numpy as np

from jacky_voice.pcm import MIC_RATE, Samples

STEP = MIC_RATE // 200
"""Samples over which loudness is taken: 5 ms."""
RAW = ("--raw", "--format=float32le", "--channels=1", f"--rate={MIC_RATE}")


def start(stack: ExitStack, command: list[Any], **options: Any) -> "subprocess.Popen[bytes]":
    """A process that ends with the stack."""
    process = stack.enter_context(subprocess.Popen(command, **options))
    stack.callback(process.terminate)
    return process


class Tape:
    """All that passes one side of the card, on the wall clock."""

    def __init__(self, recorder: "subprocess.Popen[bytes]") -> None:
        self._data = bytearray()
        self._origin = np.inf
        threading.Thread(target=self._run, args=(recorder.stdout,), daemon=True).start()

    @property
    def running(self) -> bool:
        return bool(self._data)

    def between(self, since: float, until: float) -> Samples:
        first, last = (4 * max(int((when - self._origin) * MIC_RATE), 0) for when in (since, until))
        data = self._data[first:last]
        return np.frombuffer(data, np.float32, len(data) // 4)

    def loud(self, since: float, until: float, threshold: float) -> list[float]:
        """The times of the steps whose RMS level is above the threshold."""
        return [
            since + step * STEP / MIC_RATE for step in np.flatnonzero(levels(self.between(since, until)) > threshold)
        ]

    def _run(self, pipe: Any) -> None:
        try:
            while chunk := pipe.read1():
                self._data += chunk
                # The card's clock is the system's, so the least delayed chunk gives the tape's start.
                self._origin = min(self._origin, time.time() - len(self._data) / 4 / MIC_RATE)
        except ValueError:  # the pipe was closed
            pass


def levels(sound: Samples) -> Samples:
    return np.sqrt((sound[: len(sound) // STEP * STEP].reshape(-1, STEP) ** 2).mean(axis=1))


class VirtualCard:
    def __init__(self, folder: Path, rate: int = 48_000) -> None:
        self._folder, self._rate = folder, rate
        self.variables = {
            "PULSE_SERVER": f"unix:{folder}/pulse.sock",
            "PULSE_SINK": "spk",
            "PULSE_SOURCE": "mic.monitor",
        }
        """For the environment of a program that is to use the card."""
        self._environment = os.environ | self.variables | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}

    def __enter__(self) -> Self:
        modules = [f"module-native-protocol-unix socket={self._folder}/pulse.sock auth-anonymous=1"]
        modules += [
            f"module-null-sink sink_name={name} rate={self._rate} channels=1 norewinds=1 "
            f"sink_properties=device.description={name}"
            for name in ("spk", "mic")
        ]
        server = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--realtime=no", "--disable-shm"]
        with ExitStack() as self._stack:
            process = self._start([*server, "--high-priority=no", *(f"--load={module}" for module in modules)])
            while subprocess.run(["pactl", "info"], env=self._environment, capture_output=True).returncode:
                if process.poll() is not None:
                    raise RuntimeError("pulseaudio did not start")
                time.sleep(0.1)
            self.microphone, self.loudspeaker = (
                Tape(
                    self._start(
                        ["parec", *RAW, "--latency-msec=10", f"--device={name}.monitor"], stdout=subprocess.PIPE
                    )
                )
                for name in ("mic", "spk")
            )
            while not (self.microphone.running and self.loudspeaker.running):
                time.sleep(0.05)
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def say(self, sound: Samples) -> None:
        """Play into the microphone, and return when that is done."""
        command = ["pacat", *RAW, "--latency-msec=100", "--device=mic"]
        subprocess.run(command, input=sound.astype(np.float32).tobytes(), env=self._environment, check=True)

    def recorders(self) -> int:
        """How many programs have the microphone open, apart from the tapes."""
        listing = subprocess.check_output(["pactl", "list", "short", "source-outputs"], env=self._environment)
        return len(listing.splitlines()) - 2

    def _start(self, command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
        return start(self._stack, command, env=self._environment, stderr=subprocess.DEVNULL, **options)
