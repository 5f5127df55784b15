"""The entities that the owner has exposed to Assist, with their names, rooms and states."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from jacky_tools.house.api import Api

DOMAINS = frozenset({
    "light", "switch", "input_boolean", "fan", "climate", "cover", "lock", "alarm_control_panel", "media_player",
    "scene", "sensor", "binary_sensor",
})  # fmt: skip
_DOORS = ("door", "garage", "gate", "garage_door")
_LEVELS = {  # the attribute, and what it is at 100 percent
    "light": ("brightness", 255),
    "cover": ("current_position", 100),
    "fan": ("percentage", 100),
    "media_player": ("volume_level", 1),
    "climate": ("temperature", 100),
}


@dataclass(frozen=True)
class Device:
    id: str
    names: tuple[str, ...]
    rooms: tuple[str, ...] = ()
    """The names of its area and its floor."""
    state: str = "unavailable"
    attributes: Mapping[str, Any] = field(default_factory=dict)

    @property
    def domain(self) -> str:
        return self.id.partition(".")[0]

    @property
    def kinds(self) -> frozenset[str]:
        """As in `[kinds]` of the wordings."""
        sort, own = self.attributes.get("device_class", ""), {self.domain}
        if self.domain in ("sensor", "binary_sensor"):
            return frozenset({"sensor", "door" if sort in _DOORS else "cover" if sort == "window" else sort})
        own |= {"temperature"} if "current_temperature" in self.attributes else set()
        return frozenset({"door"} if sort in _DOORS else {"switch"} if own == {"input_boolean"} else own)

    @property
    def lets_in(self) -> bool:
        return self.domain in ("lock", "alarm_control_panel") or "door" in self.kinds

    @property
    def level(self) -> float | None:
        """In percent, or for a thermostat in degrees."""
        name, full = _LEVELS.get(self.domain, ("", 1))
        value = self.attributes.get(name)
        return (
            round(value * 100 / full, 1 if self.domain == "climate" else None)
            if isinstance(value, int | float)
            else None
        )

    @property
    def has_level(self) -> bool:
        if self.domain == "light":
            return self.attributes.get("supported_color_modes") != ["onoff"]
        return _LEVELS.get(self.domain, ("",))[0] in self.attributes

    def now(self, states: Mapping[str, Mapping[str, Any]]) -> Self:
        found = states.get(self.id, {})
        return replace(self, state=found.get("state", "unavailable"), attributes=found.get("attributes", {}))


def states(api: Api) -> dict[str, Mapping[str, Any]]:
    return {state["entity_id"]: state for state in api.ask("get_states")}


def exposed(api: Api) -> list[Device]:
    shown = api.ask("homeassistant/expose_entity/list")["exposed_entities"]
    present = states(api)
    ids = [key for key in present if shown.get(key, {}).get("conversation") and key.partition(".")[0] in DOMAINS]
    entries = api.ask("config/entity_registry/get_entries", entity_ids=ids)
    areas = {area["area_id"]: area for area in api.ask("config/area_registry/list")}
    floors = {floor["floor_id"]: floor for floor in api.ask("config/floor_registry/list")}
    placed = {device["id"]: device.get("area_id") for device in api.ask("config/device_registry/list")}

    def device(key: str) -> Device:
        entry = entries.get(key) or {}
        area = areas.get(entry.get("area_id") or placed.get(entry.get("device_id")), {})
        places = (area, floors.get(area.get("floor_id"), {}))
        names = (present[key]["attributes"].get("friendly_name"), entry.get("name"), *entry.get("aliases", ()))
        rooms = (name for place in places for name in (place.get("name"), *place.get("aliases", ())))
        own = tuple(dict.fromkeys(filter(None, names))) or (key.partition(".")[2].replace("_", " "),)
        return Device(key, own, tuple(filter(None, rooms))).now(present)

    return list(map(device, ids))
