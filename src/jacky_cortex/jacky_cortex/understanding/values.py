"""A call's values. The examples propose them, the language model settles what they leave open, and code checks all.

Whatever a model writes, a name, a text or a number is the user's own, or is what the user pointed back to.
"""

import re
from collections.abc import Mapping
from typing import Any

import jsonschema

from jacky_common.languages.phrases import DEFAULT
from jacky_cortex.understanding import spans
from jacky_cortex.understanding.advisers import Adviser
from jacky_cortex.understanding.candidates import SURE, Choices, candidates
from jacky_cortex.understanding.context import Context
from jacky_cortex.understanding.plan import Source, Value
from jacky_cortex.understanding.reading import Reading
from jacky_cortex.understanding.usage import Usage, is_text, required
from jacky_language.detection import language_of
from jacky_language.quantities import durations, numbers
from jacky_language.words import listed, plain

_SAME_WORD = 0.85  # a cosine
_SITE = re.compile(r"(?:https?://)?((?:www\.)?([\w-]{3,})\.[a-z]{2,3}(?:\.[a-z]{2})?)(?:/|$)")


def calls(usage: Usage, reading: Reading, context: Context, adviser: Adviser | None) -> list[dict[str, Value]]:
    """The arguments of each call: "Firefox and Spotify" are two."""
    given = values(usage, reading, context, adviser)
    for name, each in given.items():
        if (things := spans.named(usage.names_of.get(name, ()), reading.text))[1:] and each.value == things[0]:
            return [given | {name: Value(thing)} for thing in things]
    return [given]


def values(usage: Usage, reading: Reading, context: Context, adviser: Adviser | None) -> dict[str, Value]:
    """The arguments that are given. With no adviser, each has its likeliest value."""
    choices = candidates(usage, reading, context)
    found = {name: each[0][0] for name, each in choices.items() if each}
    unsettled = {name: _narrowed(usage, name, each) for name, each in choices.items() if not each or each[0][1] < SURE}
    proposed = adviser.fill(reading.text, usage.tool, unsettled) if adviser and unsettled else {}
    for name in unsettled.keys() & proposed.keys():
        if allowed := _allowed(proposed[name], usage.schemas[name], choices[name], reading.text):
            found[name] = allowed
        elif not choices[name] and is_text(usage.schemas[name]) and _rewords(proposed[name], usage, reading):
            found[name] = Value(proposed[name], Source.IMPLIED)
    return {name: found[name] for name in usage.schemas if name in found and found[name].value is not None}


def _narrowed(usage: Usage, name: str, choices: Choices) -> Mapping[str, Any]:
    if choices:
        return {"enum": [choice.value for choice, _ in choices]}
    # A server's grammar breaks on a large length, and the check that follows knows the whole schema.
    schema = {key: value for key, value in usage.schemas[name].items() if key in ("type", "items", "properties")}
    return schema if name in required(usage.tool) else {"anyOf": [{"type": "null"}, schema]}


def _allowed(value: Any, schema: Mapping[str, Any], choices: Choices, text: str) -> Value | None:
    """A model's value, if code can vouch for it."""
    if choices:
        return next((choice for choice, _ in choices if str(choice.value).casefold() == str(value).casefold()), None)
    if not jsonschema.Draft202012Validator(schema).is_valid(value):
        return None
    if schema.get("format") == "uri":
        if typed := spans.addresses(text):
            return Value(typed[0])
        site = _SITE.match(str(value).lower())
        return Value(f"https://{site[1]}", Source.IMPLIED) if site and site[2] in plain(text).replace(" ", "") else None
    if isinstance(value, str) and is_text(schema) and (said := spans.literal(value, text)):
        return Value(said)
    return Value(value, Source.IMPLIED) if _is_implied(value, text) else None


def _rewords(value: Any, usage: Usage, reading: Reading) -> bool:
    return _translates(value, usage, reading) or (not usage.tool.changes_world and _spells_out(value, reading.text))


def _translates(value: Any, usage: Usage, reading: Reading) -> bool:
    """Whether a word is one of the user's in the tool's language: "kitchen" for "Küche"."""
    if not (isinstance(value, str) and value.isalpha()) or language_of(reading.text) == DEFAULT:
        return False
    meant = usage.reader(value).vectors[0]
    return any(word @ meant >= _SAME_WORD for word in usage.reader.telling_words(reading))


def _spells_out(value: Any, text: str) -> bool:
    """For a read, which harms nothing: "Asia/Tokyo" for "Tokyo". It is no address, and has no number of its own."""
    if not isinstance(value, str) or spans.addresses(value) or not set(numbers(value)) <= set(numbers(text)):
        return False
    parts = [word for word in re.findall(r"[^\W_]+", plain(value)) if word not in listed("common")]
    return 2 * sum(word in plain(text).split() for word in parts) >= len(parts) > 0


def _is_implied(value: Any, text: str) -> bool:
    """A switch; or a list, an object or a text such as "17:00", if each word and number in it is the user's."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return bool(parts) and all(_is_implied(part, text) for part in parts)
    counted = {0, *numbers(text), *durations(text)}
    if isinstance(value, str):
        is_sum = bool(numbers(value)) and not re.search(r"[^\W\d]", value)
        return bool(spans.literal(value, text)) or (is_sum and counted.issuperset(numbers(value)))
    return isinstance(value, bool) or value in counted
