"""The values that code reads from a wish's words: times, dates and sums.

In a plan such a value is the words themselves, since only the provider's clock says which day "tomorrow" is.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import reduce
from typing import Any

from jacky_common.tools import Tool
from jacky_cortex.phrases import phrases
from jacky_cortex.understanding import questions
from jacky_cortex.understanding.plan import Kind, Source, Wish
from jacky_language.moments.reading import days_in, from_and_to, told, when_in
from jacky_language.moments.when import When
from jacky_language.sums import sum_in

MOMENT, SUM = "date-time", "sum"
NEW = "x-new"
"""True for the time that something is moved to. The tool's other times then say which thing that is."""
THEN = "\n"
"""Between a wish's words and those of an answer."""
CLOCK_TOOL = "get_time"

_READERS: Mapping[str, Callable[[When], Any]] = {
    "rrule": lambda when: when.repeat,
    "minutes": lambda when: when.clock and when.clock.lasts,
    "date": lambda when: when.day and str(when.day),
    "period": lambda when: when.day and "/".join(map(str, filter(None, (when.day, when.last_day)))),
    "time": lambda when: _clocks(when),
}


def is_read_by_code(schema: Mapping[str, Any]) -> bool:
    return schema.get("format") in (MOMENT, SUM, "dates", *_READERS)


def tells_time(words: str) -> bool:
    return bool(told(words)[1])


def matter_of(wish: Wish, schemas: Mapping[str, Mapping[str, Any]]) -> str:
    """What a wish's moment is for: its title or its text. Empty if it has no moment."""
    if not any(schemas.get(name, {}).get("format") == MOMENT for name in wish.arguments):
        return ""
    texts = (value for name, value in wish.arguments.items() if not is_read_by_code(schemas.get(name, {})))
    return " ".join(text for text in texts if isinstance(text, str))


def with_times(wish: Wish, tool: Tool, read: Callable[[str, str], Any], language: str) -> Wish:
    """A moment that is missing or open is asked for. A question with no date or sum in it is talk after all."""
    schemas = {
        name: schema for name, schema in tool.parameters.get("properties", {}).items() if is_read_by_code(schema)
    }
    if not (schemas and wish.is_call) or Source.UNDO in wish.sources.values():
        return wish
    is_timed = any(tells_time(str(wish.arguments.get(name, ""))) for name in schemas if schemas[name]["format"] != SUM)
    now = _now(read) if is_timed else datetime.now()
    moment = next((wish.arguments.get(name) for name, schema in schemas.items() if schema["format"] == MOMENT), None)
    arguments, moves = dict(wish.arguments), any(NEW in schema for schema in schemas.values())
    for name, schema in schemas.items():
        said = str(moment or arguments.get(name, ""))
        said = from_and_to(said)[NEW in schema] if moves else said
        when = reduce(When.then, (when_in(words, now.date()) for words in said.split(THEN)))
        if value := _value(schema["format"], said, replace(when, usual=wish.usual), now):
            arguments[name] = value
        elif name not in tool.parameters.get("required", ()):
            earlier = wish.sources.get(name) is Source.EARLIER
            arguments = {key: each for key, each in arguments.items() if key != name or earlier}
        elif wish.kind is Kind.READ:
            return Wish(words=wish.words, kind=Kind.TALK, about=wish.about, decided_by=wish.decided_by)
        else:
            is_open = when.settled and when.settled.is_open and not when.is_torn
            asks = phrases(language).which_half if is_open else questions.for_value(tool, name, language)
            return replace(wish, says=asks, lacks=name)
    return replace(wish, arguments=arguments, sources={name: wish.sources[name] for name in arguments})


def _now(read: Callable[[str, str], Any]) -> datetime:
    try:
        return datetime.fromisoformat(read(CLOCK_TOOL, "time"))
    except (TypeError, ValueError):
        return datetime.now()


def _value(form: str, said: str, when: When, now: datetime) -> Any:
    if form == SUM:
        return sum_in(said)
    if form == "dates":
        return "/".join(map(str, days_in(said, now.date())[:2]))
    if form != MOMENT:
        return _READERS[form](when)
    if when.is_all_day and when.day and not when.is_torn:
        return str(when.day)
    return (at := when.moment(now)) and at.isoformat(timespec="seconds" if at.second else "minutes")


def _clocks(when: When) -> str:
    """Both halves of the day where it is open: "07:00|19:00"."""
    starts = (0, 720)[: 1 + clock.is_open] if (clock := when.settled) else ()
    return "|".join("{:02}:{:02}".format(*divmod(start + clock.minutes, 60)) for start in starts if clock)
