"""The system's sound devices, through miniaudio, which converts to whatever rate and channels each one has."""

import ctypes
import re
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import miniaudio
import numpy as np
from miniaudio import ffi

from jacky_common.errors import JackyError
from jacky_voice.audio.device import CARD_RATE, PERIOD, Role
from jacky_voice.pcm import Samples, silence

BACKENDS = [miniaudio.Backend.PULSEAUDIO, miniaudio.Backend.ALSA]
"""PipeWire serves the first. miniaudio's own list ends in a null device, which would pass for a real one."""
BUFFERED_PERIODS = 3
_ALSA_DEVICE = re.compile(rb":|^default$")
"""ALSA also lists its plugins, such as "null" and "jack". Only a card's name has arguments."""


class SoundCard:
    """Both raise `JackyError` if there is no such device. The callbacks run on the card's threads, a period each."""

    def record(self, name: str, deliver: Callable[[Samples], None]) -> "_Stream":
        unread = silence(0)

        def exchange(data: Any) -> None:
            nonlocal unread
            unread = np.concatenate([unread, np.frombuffer(data, np.float32)])
            while len(unread) >= PERIOD:
                deliver(unread[:PERIOD])
                unread = unread[PERIOD:]

        return _Stream("microphone", name, exchange)

    def play(self, name: str, fetch: Callable[[], Samples]) -> "_Stream":
        unsent = silence(0)

        def exchange(wanted: int) -> bytes:
            nonlocal unsent
            while len(unsent) < wanted:
                unsent = np.concatenate([unsent, fetch()])
            data, unsent = unsent[:wanted], unsent[wanted:]
            return data.tobytes()

        return _Stream("loudspeaker", name, exchange)


class _Stream:
    def __init__(self, role: Role, name: str, exchange: Callable[[Any], bytes | None]) -> None:
        self.periods = 0
        present = _present(role)
        chosen = None if name == "default" else present[pick(role, name, [entry["name"] for entry in present])]["id"]
        kind = miniaudio.CaptureDevice if role == "microphone" else miniaudio.PlaybackDevice
        try:
            self._device = kind(
                miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=CARD_RATE,
                buffersize_msec=1000 * PERIOD // CARD_RATE,
                callback_periods=BUFFERED_PERIODS,
                device_id=chosen,
                backends=BACKENDS,
                app_name="Jacky",
            )
            callbacks = self._callbacks(exchange)
            next(callbacks)
            self._device.start(callbacks)
        except miniaudio.MiniaudioError:
            raise JackyError(f"The {role} cannot be opened; another program may have it to itself.") from None

    def close(self) -> None:
        self._device.close()

    def _callbacks(self, exchange: Callable[[Any], bytes | None]) -> Generator[bytes | None, Any, None]:
        answer = None
        while True:
            answer = exchange((yield answer))
            self.periods += 1


class _Listing(miniaudio.Devices):  # type: ignore[misc]
    def _get_info(self, *_: object) -> dict[str, Any]:
        """Names are enough. To learn the formats ALSA opens each device, and one that is busy fails the whole list."""
        return {}


def names(role: Role) -> list[str]:
    return [entry["name"] for entry in _present(role)]


def pick(role: Role, wanted: str, present: Sequence[str]) -> int:
    """The device with the shortest name that contains `wanted`, so "USB" is the microphone and not its monitor."""
    if matches := [name for name in present if wanted.casefold() in name.casefold()]:
        return present.index(min(matches, key=len))
    raise JackyError(f"No {role} has {wanted[:60]!r} in its name. There are: {'; '.join(present)}.")


def _present(role: Role) -> list[dict[str, Any]]:
    _silence_alsa()
    with suppress(miniaudio.MiniaudioError):
        devices = _Listing(BACKENDS)
        found: list[dict[str, Any]] = devices.get_captures() if role == "microphone" else devices.get_playbacks()
        if devices.backend == "ALSA":
            found = [entry for entry in found if _ALSA_DEVICE.search(ffi.string(ffi.cast("char *", entry["id"])))]
        if found:
            return found
    raise JackyError(f"There is no {role}.")


@cache
def _silence_alsa() -> object:
    """ALSA prints a page for every card that it lacks. The library and the handler must be kept alive."""
    with suppress(OSError):
        alsa, handler = ctypes.CDLL("libasound.so.2"), ctypes.CFUNCTYPE(None)(lambda: None)
        alsa.snd_lib_error_set_handler(handler)
        return alsa, handler
    return None
