"""Devices, their states and their changes, in the user's language."""

from collections.abc import Sequence
from contextlib import suppress

from jacky_language.words import plain
from jacky_tools.connections.wording import number, say, spoken, table
from jacky_tools.house.aims import Aim
from jacky_tools.house.devices import Device

_NAMED = 4


class Telling:
    def __init__(self, language: str, wanted: str = "") -> None:
        self._language, self._table = language, table(language)
        self._wanted = plain(wanted)

    def say(self, phrase: str, devices: Sequence[Device] = (), /, **values: object) -> str:
        return say(self._language, phrase, **{"names": self.names(devices)} | values)

    def names(self, devices: Sequence[Device], joiner: str = "and") -> str:
        """Each by the name that the user has used for it, if any."""
        if len(devices) > _NAMED and not any(device.lets_in for device in devices):
            return say(self._language, "devices", count=len(devices))
        own = [next((n for n in device.names if plain(n) in self._wanted), device.names[0]) for device in devices]
        *others, last = map(spoken, own or [""])
        return f"{', '.join(others)} {say(self._language, joiner)} {last}" if others else last

    def attempt(self, aims: Sequence[Aim]) -> str:
        return f" {self.say('and')} ".join(self._worded(aims, 0))

    def done(self, aims: Sequence[Aim]) -> str:
        is_unchecked = any(aim.device.attributes.get("assumed_state") for aim in aims)
        return " ".join([*self._worded(aims, 1), *[self.say("unchecked")] * is_unchecked])

    def states(self, devices: Sequence[Device]) -> str:
        alike: dict[str, list[Device]] = {}
        for device in devices:
            alike.setdefault(self._state(device), []).append(device)
        return " ".join(self.say("are" if some[1:] else "is", some, state=state) for state, some in alike.items())

    def level(self, device: Device, value: float) -> str:
        return self.say("degrees" if device.domain == "climate" else "percent", value=number(value, self._language))

    def _worded(self, aims: Sequence[Aim], tense: int) -> list[str]:
        alike: dict[tuple[str, str], list[Device]] = {}
        for aim in aims:
            value = (
                self.level(aim.device, aim.value) if aim.state == "level" else self._table["colours"].get(aim.value, "")
            )
            alike.setdefault((aim.state, value), []).append(aim.device)
        return [
            self._table["aims"][state][tense].format(names=self.names(some), level=value, colour=value)
            for (state, value), some in alike.items()
        ]

    def _state(self, device: Device) -> str:
        attributes = device.attributes
        state = str(self._table["states"].get(device.state, spoken(device.state.replace("_", " "))))
        if device.domain == "binary_sensor" and device.state in ("on", "off"):
            sensed = (
                words
                for sorts, words in self._table["sensed"].items()
                if attributes.get("device_class") in sorts.split()
            )
            return str(next(sensed, [state] * 2)[device.state == "off"])
        if device.domain == "sensor":
            with suppress(ValueError):
                value, unit = number(float(device.state), self._language), attributes.get("unit_of_measurement") or ""
                phrase = "percent" if unit == "%" else "degrees" if unit.startswith("°") else ""
                return self.say(phrase, value=value) if phrase else spoken(f"{value} {unit}")
        if device.level is not None and device.state not in ("off", "closed") and device.domain != "media_player":
            state = self.say(
                "climate" if device.domain == "climate" else "at", state=state, level=self.level(device, device.level)
            )
        if isinstance(now := attributes.get("current_temperature"), int | float):
            state = self.say("measures", state=state, now=self.level(device, now))
        return state
