"""What a device is to become: the service call that aims at it, and whether a state that is read back shows it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from jacky_tools.house.devices import Device

HUES = {"red": 0, "orange": 30, "yellow": 60, "green": 120, "blue": 240, "purple": 280, "pink": 330, "white": None}
MOVING = ("opening", "closing", "locking", "unlocking", "arming", "disarming")

_SWITCHED = {"on": "on", "off": "off", "play": "on", "stop": "off"}
_AIMS = {
    **dict.fromkeys(("light", "switch", "input_boolean", "fan", "climate"), _SWITCHED),
    "cover": {"on": "open", "open": "open", "off": "closed", "close": "closed", "lock": "closed", "stop": "still"},
    "lock": {"lock": "locked", "close": "locked", "unlock": "unlocked", "open": "unlocked"},
    "alarm_control_panel": {
        "on": "armed_away",
        "lock": "armed_away",
        "arm_home": "armed_home",
        "arm_night": "armed_night",
        "off": "disarmed",
        "unlock": "disarmed",
    },
    "media_player": {
        "on": "on",
        "off": "off",
        "play": "playing",
        "stop": "paused",
        "mute": "muted",
        "unmute": "unmuted",
        "next": "skipped",
    },
    "scene": {"on": "activated", "play": "activated"},
}
_SERVICES = {
    "on": "turn_on", "off": "turn_off", "open": "open_cover", "closed": "close_cover", "still": "stop_cover",
    "locked": "lock", "unlocked": "unlock", "armed_away": "alarm_arm_away", "armed_home": "alarm_arm_home",
    "disarmed": "alarm_disarm", "playing": "media_play", "paused": "media_pause", "skipped": "media_next_track",
    "armed_night": "alarm_arm_night", "muted": "volume_mute", "unmuted": "volume_mute", "activated": "turn_on",
}  # fmt: skip
_LEVEL_SERVICES = {
    "light": ("turn_on", "brightness_pct"),
    "cover": ("set_cover_position", "position"),
    "fan": ("set_percentage", "percentage"),
    "media_player": ("volume_set", "volume_level"),
    "climate": ("set_temperature", "temperature"),
}
_STEPS = {"light": 20, "media_player": 10, "climate": 1}
_HUE_TOLERANCE, _PALE = 25, 30  # degrees, and percent of saturation
_NOT_ON = ("off", "standby", "unavailable", "unknown")


@dataclass(frozen=True)
class Aim:
    device: Device
    """As it was before."""
    state: str
    """Or "level" or "colour"."""
    value: Any = None

    @property
    def service(self) -> tuple[str, Mapping[str, Any]]:
        if self.state == "level":
            service, key = _LEVEL_SERVICES[self.device.domain]
            return service, {key: self.value / 100 if key == "volume_level" else self.value}
        if self.state == "colour":
            return "turn_on", {"hs_color": [0, 0] if HUES[self.value] is None else [HUES[self.value], 100]}
        return _SERVICES[self.state], {"is_volume_muted": self.state == "muted"} if "muted" in self.state else {}

    def is_reached(self, now: Device) -> bool:
        if now.state in ("unavailable", *MOVING):
            return False
        match self.state:
            case "level":
                level = 0 if now.state == "off" and now.domain in ("light", "fan") else now.level
                # A fan takes the next of its speeds, and a thermostat rounds to its own step.
                slack = {"fan": now.attributes.get("percentage_step", 1), "climate": 0.25}.get(now.domain, 1)
                return level is not None and abs(level - self.value) <= slack and (level > 0) == (self.value > 0)
            case "colour":
                hue, saturation = now.attributes.get("hs_color") or (math.nan, math.nan)
                if (wanted := HUES[self.value]) is None:
                    return bool(saturation < _PALE)
                return bool(saturation >= _PALE and abs((hue - wanted + 180) % 360 - 180) <= _HUE_TOLERANCE)
            case "on":
                return now.state not in _NOT_ON
            case "off":
                return now.state in ("off", "standby")
            case "open":
                return now.state == "open" and (now.level is None or now.level >= 99)
            case "muted" | "unmuted":
                return now.attributes.get("is_volume_muted") is (self.state == "muted")
            case "activated":  # a scene's state is the time of its last start
                return now.state != self.device.state
            case "skipped":
                return now.attributes.get("media_title") != self.device.attributes.get("media_title")
        return self.state in (now.state, "still")

    @property
    def undoing(self) -> "Aim | None":
        was = self.device
        if "muted" in self.state:
            return Aim(was, "muted" if was.attributes.get("is_volume_muted") else "unmuted")
        if self.state in ("activated", "skipped", "still") or (self.state == "colour" and was.state != "off"):
            return None
        if was.level is not None and (self.state == "level" or was.domain == "cover") and was.state != "off":
            return Aim(was, "level", was.level)
        return Aim(was, was.state) if can_be(was, was.state) else Aim(was, "on") if self.state == "off" else None


def can_be(device: Device, state: str) -> bool:
    return device.has_level if state == "level" else state in _AIMS.get(device.domain, {}).values()


def switched(device: Device, action: str) -> Aim | None:
    state = _AIMS.get(device.domain, {}).get(action)
    return Aim(device, state) if state else None


def coloured(device: Device, colour: str) -> Aim | None:
    has_colours = any(mode[:2] in ("hs", "xy", "rg") for mode in device.attributes.get("supported_color_modes", ()))
    return Aim(device, "colour", colour) if has_colours and colour in HUES else None


def adjusted(device: Device, how: str, amount: float | None) -> Aim | None:
    """A level that is said stays as it is, for its range to be checked. A step ends at the end of the range."""
    if device.domain == "cover" and (how in ("most", "least") or (how in ("up", "down") and amount is None)):
        return Aim(device, "open" if how in ("up", "most") else "closed")
    if not device.has_level:
        return (
            switched(device, "on" if how in ("up", "most") else "off")
            if how != "to" and device.domain == "light"
            else None
        )
    low, high = limits(device)
    if how == "to":
        return None if amount is None else Aim(device, "level", amount)
    if how in ("most", "least"):
        return Aim(device, "level", high if how == "most" else max(low, 1))
    step = amount or _STEPS.get(device.domain) or math.floor(device.attributes.get("percentage_step", 25))
    present = (device.level or 0) if device.state != "off" or device.domain == "climate" else 0
    floor = 1 if device.domain == "light" and present else low  # dimming never switches off
    return Aim(device, "level", min(high, max(floor, present + (step if how == "up" else -step))))


def limits(device: Device) -> tuple[float, float]:
    if device.domain == "climate":
        return device.attributes.get("min_temp", 7), device.attributes.get("max_temp", 35)
    return 0, 100
