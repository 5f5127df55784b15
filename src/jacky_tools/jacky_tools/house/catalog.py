"""The house's tools. They are few and the same for every house; only the names that they know differ."""

from collections.abc import Iterable, Sequence
from typing import Any

from jacky_common.languages.examples import read_examples
from jacky_common.tools import ONLY_UNDOES, SINGLES_OUT, Tool, arguments_schema
from jacky_tools.connections.wording import in_each_language, tables
from jacky_tools.house.devices import Device

ACTIONS = (
    "on", "off", "open", "close", "lock", "unlock", "arm_home", "arm_night", "play", "stop", "next", "mute", "unmute",
)  # fmt: skip
NO_AMOUNT = -1
_EXAMPLES = read_examples("house")
_MOST_NAMES = 1_000


def tools(devices: Sequence[Device]) -> list[Tool]:
    def named(names: Iterable[str]) -> dict[str, Any]:
        return {"type": "string", "maxLength": 200, "default": "", "examples": sorted(set(names))[:_MOST_NAMES]}

    def tool(name: str, description: str, /, **more: dict[str, Any]) -> Tool:
        device = named(name for each in devices for name in each.names) | {SINGLES_OUT: True}
        parameters = arguments_schema(
            device=device, room=named(name for each in devices for name in each.rooms), **more
        )
        parameters |= {"x-question": in_each_language("house_unsure")}
        changes = not name.startswith("get")
        return Tool(
            name=name, description=description, parameters=parameters, changes_world=changes, examples=_EXAMPLES[name]
        )

    def choice(*values: str, **more: str) -> dict[str, Any]:
        return {"type": "string", "enum": list(values), **more}

    colours = (name for table in tables().values() for name in table["colours"].values())
    aim = arguments_schema(id={"type": "string"}, state={"type": "string"}, value={"type": ["number", "null"]})
    return [
        tool(
            "switch_device",
            "Switch, open, close or lock a light, appliance, blind, door, TV, alarm system or scene of the house.",
            action=choice(*ACTIONS),
        ),
        tool(
            "adjust_device",
            "Set the brightness, heating, blinds' position, fan speed or TV volume in the house.",
            what=choice("light", "climate", "other", default="other"),
            how=choice("to", "up", "down", "most", "least"),
            amount={"type": "number", "default": NO_AMOUNT},
        ),
        tool(
            "colour_light", "Change the colour of a light.", colour={"type": "string", "examples": sorted(set(colours))}
        ),
        tool(
            "get_device",
            "Tell the state of a device or sensor of the house, or a room's temperature.",
            what=choice("temperature", "humidity", "light", "other", default="other"),
        ),
        Tool(
            name="restore_devices",
            description="Put devices back as they were.",
            parameters=arguments_schema(aims={"type": "array", "items": aim, "minItems": 1}) | {ONLY_UNDOES: True},
        ),
    ]
