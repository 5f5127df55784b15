"""Narrows a tool's arguments to what the user said, so that a small model can neither invent nor translate them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from jacky_common.tools import Tool
from jacky_cortex.language.quantities import durations, numbers
from jacky_cortex.phrases import Phrases
from jacky_cortex.turn import Turn

CURRENT = "x-current"
"""A schema may say where its argument's present value is read: `{"tool": "get_status", "key": "volume"}`."""

VERBATIM = "x-verbatim"
"""True for text that the user dictates. It is then a run of their words, or Jacky's last reply ("note that down")."""

ASK = "x-ask"
"""True for text that the user must give: it is asked for if the request has only the tool's own words."""

LONGEST_DICTATION = 40  # words; beyond this the runs are too many to list, and the model writes freely
STEP = 0.1
"""Of a level's range, for "louder" with no number."""

Reader = Callable[[str, str], Any]
"""Calls a tool that takes no arguments, and returns one key of its state."""


class MissingValueError(Exception):
    """The request lacks a value that the tool needs. The message asks for it."""


def grounded(tool: Tool, clause: str, turn: Turn, phrases: Phrases, read: Reader) -> Tool:
    properties = dict(tool.parameters.get("properties", {}))
    for name in tool.parameters.get("required", ()):
        schema = properties.get(name, {})
        if schema.get(ASK) and _words(turn.request) <= _words(" ".join([phrases.fillers, *tool.verbs, *tool.objects])):
            raise MissingValueError(phrases.what)
        if schema.get(VERBATIM) and (runs := _runs(turn.request)):
            choices = [*runs, turn.before] if turn.before else runs
            properties[name] = {"type": "string", "enum": list(dict.fromkeys(choices))}
        if schema.get("type") not in ("integer", "number"):
            continue
        if name == "seconds":
            values: list[float] = list(durations(clause))
        elif CURRENT in schema:
            values = _levels(schema, clause, phrases, read)
        else:
            values = numbers(clause)
        if not values:
            raise MissingValueError(phrases.how_long if name == "seconds" else phrases.how_much)
        # A value out of range stays, for the tool to refuse; without it the model would pick another.
        exact = dict.fromkeys(round(value) if schema["type"] == "integer" else value for value in values)
        properties[name] = {"type": schema["type"], "enum": list(exact)}
    return replace(tool, parameters={**tool.parameters, "properties": properties})


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w']+", text.lower()))


def _runs(text: str) -> list[str]:
    words = text.split()
    if len(words) > LONGEST_DICTATION:
        return []
    runs = (" ".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    return [bare for run in runs if (bare := run.strip("\"'„“”‘’.,:;"))]


def _levels(schema: Mapping[str, Any], clause: str, phrases: Phrases, read: Reader) -> list[float]:
    def says(kind: str) -> bool:
        return re.search(rf"\b(?:{phrases.levels[kind]})\b", clause.strip(" .!?"), re.IGNORECASE) is not None

    low, high = schema.get("minimum", 0), schema.get("maximum", 100)
    said = [number for number in numbers(clause) if number >= 1 or number == 0]
    direction = -1 if says("down") else 1 if says("up") else 0
    if said and not (direction and (says("by") or not says("to"))):
        return said[-1:]
    factor = 0.5 if says("halve") else 2 if says("double") else None
    if not said and factor is None:
        for kind, level in (("most", high), ("least", low), ("half", (low + high) / 2)):
            if says(kind):
                return [level]
    current = read(schema[CURRENT]["tool"], schema[CURRENT]["key"]) if direction or factor else None
    if not isinstance(current, int | float):
        return []
    step = said[0] if said else (high - low) * STEP * (2 if says("much") else 1)
    return [min(high, max(low, current * factor if factor else current + direction * step))]
