"""The system's sound devices, through miniaudio, which converts to whatever rate and channels each one has."""

import ctypes
import os
import re
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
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
_ALSA_DEVICE = re.compile(r":|^default$")
"""ALSA also lists its plugins, such as "null" and "jack". Only a card's name has arguments."""
_MONITOR = ".monitor"


@dataclass(frozen=True)
class Listed:
    key: str  # the system's name for it
    name: str
    id: Any = field(compare=False)
    is_default: bool = field(compare=False)
    is_served: bool  # by PulseAudio or PipeWire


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
        self._choose = partial(chosen, role, name)
        self._chosen = self._choose()
        self._follows_default = name == "default" and self._chosen is not None
        kind = miniaudio.CaptureDevice if role == "microphone" else miniaudio.PlaybackDevice
        try:
            self._device = kind(
                miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=CARD_RATE,
                buffersize_msec=1000 * PERIOD // CARD_RATE,
                callback_periods=BUFFERED_PERIODS,
                device_id=self._chosen and self._chosen.id,
                backends=BACKENDS,
                app_name="Jacky",
            )
            callbacks = self._callbacks(exchange)
            next(callbacks)
            self._device.start(callbacks)
        except miniaudio.MiniaudioError:
            raise JackyError(f"The {role} cannot be opened; another program may have it to itself.") from None

    def is_superseded(self) -> bool:
        try:
            return self._follows_default and self._choose() != self._chosen
        except JackyError:
            return True

    def close(self) -> None:
        self._device.close()

    def _callbacks(self, exchange: Callable[[Any], bytes | None]) -> Generator[bytes | None, Any, None]:
        answer = None
        while True:
            answer = exchange((yield answer))
            self.periods += 1


class _Listing(miniaudio.Devices):  # type: ignore[misc]
    def _get_info(self, _: object, listed: Any) -> dict[str, Any]:
        """No formats. To learn them ALSA opens each device, and one that is busy fails the whole list."""
        return {"is_default": bool(listed.isDefault)}


def names(role: Role) -> list[str]:
    return [device.name for device in _present(role)]


def chosen(role: Role, wanted: str) -> Listed | None:
    """None leaves the choice to the system.

    With no microphone, a sound server's default source is what the PC plays, and it moves open streams there too. So
    its default is opened by name, and such a stream is never moved.
    """
    present = _present(role)
    if wanted != "default":
        return present[pick(role, wanted, [device.name for device in present])]
    if role == "loudspeaker" or not present[0].is_served or os.environ.get("PULSE_SOURCE"):
        return None
    played = {f"{sink.key}{_MONITOR}" for sink in _present("loudspeaker", at_least=0) if sink.is_default}
    usable = [device for device in present if device.key not in played]
    for device in sorted(usable, key=lambda device: not device.is_default):
        if device.is_default or not device.key.endswith(_MONITOR):
            return device
    raise JackyError("There is no microphone.")


def pick(role: Role, wanted: str, present: Sequence[str]) -> int:
    """The device with the shortest name that contains `wanted`, so "USB" is the microphone and not its monitor."""
    if matches := [name for name in present if wanted.casefold() in name.casefold()]:
        return present.index(min(matches, key=len))
    raise JackyError(f"No {role} has {wanted[:60]!r} in its name. There are: {'; '.join(present)}.")


def _present(role: Role, at_least: int = 1) -> list[Listed]:
    _silence_alsa()
    found = []
    with suppress(miniaudio.MiniaudioError):
        devices = _Listing(BACKENDS)
        for entry in devices.get_captures() if role == "microphone" else devices.get_playbacks():
            key = ffi.string(ffi.cast("char *", entry["id"])).decode(errors="replace")
            if (is_served := devices.backend != "ALSA") or _ALSA_DEVICE.search(key):
                found.append(Listed(key, entry["name"], entry["id"], entry["is_default"], is_served))
    if len(found) < at_least:
        raise JackyError(f"There is no {role}.")
    return found


@cache
def _silence_alsa() -> object:
    """ALSA prints a page for every card that it lacks. The library and the handler must be kept alive."""
    with suppress(OSError):
        alsa, handler = ctypes.CDLL("libasound.so.2"), ctypes.CFUNCTYPE(None)(lambda: None)
        alsa.snd_lib_error_set_handler(handler)
        return alsa, handler
    return None
