"""The numbers that a request allows for an argument, and how a level moves from where it is."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from jacky_common.tools import Tool
from jacky_cortex.understanding import questions
from jacky_cortex.understanding.plan import Wish
from jacky_cortex.understanding.usage import SAID, Way
from jacky_language.dates import names_time_of_day
from jacky_language.quantities import durations, foreign_numbers, numbers
from jacky_language.words import listed, plain

CURRENT = "x-current"
"""Where a level's present value is read: `{"tool": "get_status", "key": "volume"}`."""

_MOVE = re.compile(r"[-+*]\d+(?:\.\d+)?")
_UNITS = (60, 3600, 1)  # seconds, the likeliest first


def unit_of(name: str) -> int:
    """The seconds in one, for an argument whose name ends in a unit of time; otherwise 0."""
    return next(iter(durations(f"1 {name.rpartition('_')[2]}")), 0)


def lengths(text: str, unit: int) -> list[float]:
    """A number with no unit is minutes. If an unknown word follows it, each unit is a choice."""
    if said := durations(text):
        return [length / unit for length in said]
    counted = numbers(text) or foreign_numbers(text)
    if not counted or names_time_of_day(text):
        return []
    *_, last = (word for word in ["", *plain(text).split()] if word not in listed("common") | listed("courtesy"))
    return [counted[-1] * seconds / unit for seconds in (_UNITS[:1] if numbers(last) else _UNITS)]


def amounts(text: str, ways: Sequence[tuple[Way, float]]) -> list[tuple[Any, float]]:
    """The values or moves that the ways stand for in a text, each with its chance."""
    said = [number for number in numbers(text) if number >= 1 or not number]
    if not said and SAID in str(ways[0][0]):
        said = foreign_numbers(text)
    found: list[tuple[Any, float]] = []
    for way, chance in ways:
        if SAID in str(way):
            for back, number in enumerate(reversed(said)):  # "from 40 to 70"
                found.append((number if way == SAID else way.replace(SAID, f"{number:g}"), chance / (1 + 9 * back)))
        else:
            found.append((way, chance * (0.02 if said else 1)))
    return found


def with_levels(wish: Wish, tool: Tool, read: Callable[[str, str], Any], language: str) -> Wish:
    """Each move as the level that it leads to. If the present level cannot be read, the new one is asked for."""
    arguments = dict(wish.arguments)
    for name, value in wish.arguments.items() if wish.is_call else ():
        schema = tool.parameters["properties"].get(name, {})
        if not (CURRENT in schema and is_move(value)):
            continue
        current = read(schema[CURRENT]["tool"], schema[CURRENT]["key"])
        if not isinstance(current, int | float):
            return replace(wish, says=questions.for_value(tool, name, language), lacks=name)
        level = float(current * float(value[1:]) if value[0] == "*" else current + float(value))
        arguments[name] = typed(min(schema.get("maximum", level), max(schema.get("minimum", level), level)), schema)
    return replace(wish, arguments=arguments)


def is_move(value: Any) -> bool:
    return isinstance(value, str) and _MOVE.fullmatch(value) is not None


def typed(value: Any, schema: Mapping[str, Any]) -> Any:
    is_whole = isinstance(value, float) and (schema.get("type") == "integer" or value.is_integer())
    return round(value) if is_whole else value
