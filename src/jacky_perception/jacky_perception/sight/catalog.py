"""The sight tools as the planner sees them."""

from collections.abc import Mapping
from typing import Any

from jacky_common.languages.examples import read_examples
from jacky_common.tools import Tool, arguments_schema

_EXAMPLES = read_examples("sight")
_THING = {"type": "string", "maxLength": 80, "default": ""}


def _tool(name: str, description: str, **schemas: Mapping[str, Any]) -> Tool:
    parameters = arguments_schema(**schemas)
    return Tool(
        name=name, description=description, parameters=parameters, changes_world=False, examples=_EXAMPLES[name]
    )


TOOLS: tuple[Tool, ...] = (
    _tool(
        "see_people",
        "See who is in the room, where, and in what posture.",
        tell={"type": "string", "enum": ["count", "each"], "default": "each"},
    ),
    _tool("measure_distance", "Measure how far away a thing in the room is.", thing=_THING),
    _tool("look", "See what is in view of the camera.", thing=_THING),
)
