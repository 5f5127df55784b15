"""What Jacky asks in place of a call: a missing value, or whether it has understood."""

import re
from collections.abc import Mapping
from typing import Any

from jacky_common.tools import Tool
from jacky_cortex.phrases import phrases
from jacky_language.detection import language_of
from jacky_language.words import listed

QUESTION = "x-question"
"""The question by language code: in an argument's schema for its value, and beside `properties` for the wish itself."""

_NAMED_CHOICES = 6
_QUOTED_CHARACTERS = 120


def for_value(tool: Tool, name: str, language: str) -> str:
    schema, words = tool.parameters["properties"][name], phrases(language)
    if own := _wording(schema, language):
        return own
    if schema.get("type") == "boolean":
        return words.on_or_off
    if schema.get("type") in ("integer", "number") and "enum" not in schema:
        return words.how_much.format(name.replace("_", " "))
    choices = [str(value).replace("_", " ") for value in schema.get("enum", ())]
    if 1 < len(choices) <= _NAMED_CHOICES:
        return words.which_of.format(", ".join(choices[:-1]), choices[-1])
    return words.which.format(name.replace("_", " "))


def for_yes(tool: Tool, arguments: Mapping[str, Any], language: str) -> str:
    """In the tool's own wording, or else by an example of this very call, or by its description."""
    off_on = phrases(language).off_on
    said = {name: off_on[value] if isinstance(value, bool) else str(value) for name, value in arguments.items()}
    if own := _wording(tool.parameters, language):
        return re.sub(r"\{(\w+)\}", lambda name: said.get(name[1], "")[:_QUOTED_CHARACTERS], own)
    alike = (
        example.request
        for example in tool.examples
        if example.arguments == arguments and example.request.count(" ") > 1
    )
    values = (value if name in listed("on") else f"{name} {value}" for name, value in said.items())
    described = ", ".join([(tool.description or tool.name).rstrip("."), *values])
    meant = next((text for text in alike if language_of(text) == language), described)
    return phrases(language).did_you_mean.format(meant.rstrip(".!?")[:_QUOTED_CHARACTERS])


def _wording(schema: Mapping[str, Any], language: str) -> str:
    wordings = schema.get(QUESTION)
    return str(wordings.get(language, "")) if isinstance(wordings, Mapping) else ""
