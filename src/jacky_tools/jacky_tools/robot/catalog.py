"""A robot's tools as the planner sees them: one for each interface, and two for what is under way."""

from collections.abc import Mapping
from typing import Any

from jacky_common.errors import JackyError
from jacky_common.languages.examples import read_examples
from jacky_common.tools import TAKES_TIME, Example, Tool
from jacky_language.words import plain
from jacky_tools.connections.wording import say, tables
from jacky_tools.robot.description import Interface

_EXAMPLES = read_examples("robot")
_MOST_ARGUMENTS = 12

STOP = Tool(name="stop_moving", description="Stop the robot, or call off its drive.", examples=_EXAMPLES["stop_moving"])
PROGRESS = Tool(
    name="get_progress",
    description="Tell how far the robot has got with its drive or task.",
    changes_world=False,
    examples=_EXAMPLES["get_progress"],
)


def given_fields(name: str, interface: Interface, leaves: Mapping[str, str]) -> dict[str, str]:
    """By argument, the fields that the user may give: those listed, or all where the owner has set none."""
    if interface.arguments is None:
        is_settled = interface.values or interface.fixed or (interface.topic and interface.only_reads(name))
        wanted = [] if is_settled else list(leaves)[:_MOST_ARGUMENTS]
    elif unknown := [field for field in interface.arguments if field not in leaves]:
        raise JackyError(
            f"{name}: {interface.type} has no plain field {unknown[0]!r}, but {', '.join(leaves) or 'none'}."
        )
    else:
        wanted = interface.arguments
    return {field.replace(".", "_"): field for field in wanted}


def tool(name: str, interface: Interface, leaves: Mapping[str, str]) -> Tool:
    given = given_fields(name, interface, leaves)
    properties: dict[str, Any] = {
        key: {"type": "string", "enum": list(named)} for key, named in interface.values.items()
    }
    required = [*properties, *(given if interface.arguments else [key for key in list(given)[:1] if key in leaves])]
    properties |= {key: {"type": leaves[field]} for key, field in given.items()}
    parameters = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
    reads, named = interface.only_reads(name), [name.replace("_", " "), *(f"{{{key}}}" for key in required)]
    deed = " ".join(named) if required or not interface.description else interface.deed
    moving = {TAKES_TIME: True, "x-question": {code: say(code, "unsure", deed=deed) for code in tables()}}
    return Tool(
        name=name,
        description=interface.description,
        parameters=parameters | ({} if reads else moving),
        changes_world=not reads,
        examples=tuple(Example(request, _named_in(request, interface)) for request in interface.examples),
    )


def _named_in(request: str, interface: Interface) -> dict[str, str]:
    said = f" {plain(request)} "
    named = ((key, value) for key, values in interface.values.items() for value in values)
    return {key: value for key, value in named if f" {plain(value.replace('_', ' '))} " in said}
