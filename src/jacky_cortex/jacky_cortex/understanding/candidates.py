"""The values that a request allows for each argument of a tool, each with its chance."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from jacky_cortex.understanding import spans
from jacky_cortex.understanding.amounts import amounts, lengths, typed, unit_of
from jacky_cortex.understanding.context import Context
from jacky_cortex.understanding.plan import Source, Value
from jacky_cortex.understanding.reading import Reading
from jacky_cortex.understanding.times import is_read_by_code
from jacky_cortex.understanding.usage import SAID, THAT, Usage, Way, required
from jacky_language.moments.reading import told
from jacky_language.quantities import durations, foreign_numbers, numbers
from jacky_language.words import listed, plain

POINTS_TO = "x-that"
"""What "that" means for a text: Jacky's last "reply" or the user's last "request". Otherwise it is an earlier value."""

SURE = 0.6
"""The chance from which a value needs no language model."""
_PLAUSIBLE = 0.04
_IMPLIED, _CLEAR_LEAD = 0.3, 0.12  # cosines of a choice that is not named
_TRANSLATES = 0.55  # the cosine of one word to it
_MAX_COMPARED = 30
_NUMERIC = ("integer", "number")
_NOT_GIVEN = Value(None)

Choices = Sequence[tuple[Value, float]]
"""The likeliest first. Empty where nothing narrows the value, and a model must write it."""


def candidates(usage: Usage, reading: Reading, context: Context) -> dict[str, Choices]:
    ways, tags = usage.ways(reading), usage.tags(reading)
    found: dict[str, Choices] = {}
    if tags and any(map(is_read_by_code, usage.schemas.values())):  # a time is no part of a title
        times = told(reading.text)[1]
        is_time = np.array([any(each.start <= word.start < each.end for each in times) for word in reading.words])
        tags = {name: np.where(is_time, -1, each) for name, each in tags.items()}
    for name, schema in usage.schemas.items():
        if is_read_by_code(schema):
            found[name] = [(Value(reading.text), 1)]
        elif name in tags:
            found[name] = _texts(usage, name, reading, ways[name], tags[name], context)
        elif schema.get("type") in _NUMERIC and "enum" not in schema:
            found[name] = _numbers(usage, name, reading.text, ways.get(name, []))
        elif name in ways and ("enum" in schema or schema.get("type") == "boolean"):
            found[name] = _likeliest([(Value(way, Source.IMPLIED), chance) for way, chance in ways[name]])
        elif schema.get("type") == "boolean":
            found[name] = _switched(reading)
        else:
            found[name] = _chosen(usage, name, schema["enum"], reading) if "enum" in schema else []
    return found


def referent(usage: Usage, name: str, context: Context) -> Value | None:
    """What "it" or "that" stands for, if anything."""
    last, points_to = context.last, usage.schemas[name].get(POINTS_TO)
    if points_to == "request":
        return Value(last.request) if last.request else None
    if points_to == "reply":
        known = (each.get(name) for call in reversed(last.receipts) if call.ok for each in (call.arguments, call.state))
        text = next(filter(None, known), last.said)
        return Value(text, Source.REPLY) if text and isinstance(text, str) else None
    names = usage.names_of.get(name) or usage.names
    if len(things := spans.named(names, last.request)) == 1:
        return Value(things[0], Source.EARLIER)
    for call in context.calls():
        if name in call.arguments and (call.arguments[name] or name not in required(usage.tool)):
            return Value(call.state.get(name, call.arguments[name]) or None, Source.EARLIER)
    if len(things := spans.named(names, context.own_reply)) == 1:
        return Value(things[0], Source.REPLY)
    is_spoken_of = any(spans.literal(thing, context.own_reply) for thing in usage.tool.objects)
    return Value(None, Source.REPLY) if is_spoken_of and name not in required(usage.tool) else None


def _texts(
    usage: Usage, name: str, reading: Reading, ways: Sequence[tuple[Way, float]], tags: Any, context: Context
) -> Choices:
    if usage.schemas[name].get("format") == "uri":
        if found := spans.addresses(reading.text):
            return [(Value(found[0]), 1)]
        return [] if ways[0][0] == SAID else [(_NOT_GIVEN, 1)]
    if things := spans.named(usage.names_of[name], reading.text):
        run, chance = spans.spans(reading, tags)[0]  # "LibreOffice Writer" is more than the name in it
        is_longer = len(things) == 1 and chance > SURE and things[0] in run
        return [(Value(run if is_longer and not usage.has_verb(plain(run).split()[0]) else things[0]), 1)]
    # The words' own tags outweigh the sentence's likeness to examples that give the value, or that do not.
    given = float(np.exp(np.clip(16 * (tags.max() - spans.BELONGS), -6, 6)))
    weighed: list[tuple[Value, float]] = []
    for way, chance in ways:
        if way == SAID:
            weighed += [(Value(text), given * chance * share) for text, share in spans.spans(reading, tags)]
        else:
            meant = referent(usage, name, context) if way == THAT else None
            weighed.append((meant or _NOT_GIVEN, chance))
    return _likeliest(weighed)


def _numbers(usage: Usage, name: str, text: str, ways: Sequence[tuple[Way, float]]) -> Choices:
    """A number out of range stays, for the tool to refuse; without it a model would pick another."""
    found: list[tuple[Any, float]]
    if unit := unit_of(name):
        found = [(length, 1.0) for length in lengths(text, unit)]
    elif ways:
        found = amounts(text, ways)
    else:  # it may be another argument's number, or a length of time in a unit that only the description names
        found = [(number, 1.0) for number in dict.fromkeys([*numbers(text), *durations(text)])]
        is_alone = sum(other.get("type") in _NUMERIC for other in usage.schemas.values()) == 1
        found += [] if is_alone and name in required(usage.tool) else [(None, 1.0)]
    source = Source.SAID if numbers(text) or foreign_numbers(text) else Source.IMPLIED
    weighed = [(Value(typed(value, usage.schemas[name]), source), chance) for value, chance in found]
    return _likeliest(weighed or [(_NOT_GIVEN, 1)])


def _switched(reading: Reading) -> Choices:
    """An "on" or an "off" is only a hint: the switch may be one that is called `muted`."""
    said = {word.text for word in reading.words}
    if said.isdisjoint(listed("on") | listed("off")):
        return []
    is_on = said.isdisjoint(listed("off"))
    return [(Value(is_on), 0.5), (Value(not is_on, Source.IMPLIED), 0.5)]


def _chosen(usage: Usage, name: str, enum: Sequence[Any], reading: Reading) -> Choices:
    """Of a tool with few examples: the choices that are named, or else those that are clearly nearer in meaning."""
    spelt = [str(value).replace("_", " ") for value in enum]
    if found := [value for value, text in zip(enum, spelt, strict=True) if spans.literal(text, reading.text)]:
        return _likeliest([(Value(value), 1) for value in found])
    taught = [(e.arguments[name], e.request) for e in usage.examples if e.arguments.get(name) in enum]
    pairs = [*zip(enum, spelt, strict=True), *taught][:_MAX_COMPARED]
    said = usage.reader.telling_words(reading)
    near: defaultdict[int, float] = defaultdict(float)
    for (value, _), other in zip(pairs, usage.reader.examples([text for _, text in pairs]), strict=True):
        by_word = [cosine for word in said if (cosine := float(word @ other.vectors[0])) >= _TRANSLATES]
        at = enum.index(value)
        near[at] = max(near[at], float(reading.vectors[0] @ other.vectors[0]), *by_word)
    ranked = sorted(near, key=lambda at: -near[at])
    typical = float(np.median([near[at] for at in ranked[1:]] or [0]))
    implied = [at for at in ranked if near[at] >= max(_IMPLIED, typical + _CLEAR_LEAD)]
    # None is sure, so one of them counts only if the language model picks it too.
    return [(_NOT_GIVEN, 0.5 if implied else 1), *((Value(enum[at], Source.IMPLIED), 0.1) for at in implied)]


def _likeliest(weighed: Sequence[tuple[Value, float]]) -> Choices:
    total = sum(chance for _, chance in weighed)
    merged: dict[str, tuple[Value, float]] = {}
    for value, chance in weighed:
        merged[repr(value.value)] = value, merged.get(repr(value.value), (value, 0))[1] + chance / total
    ranked = sorted(merged.values(), key=lambda choice: -choice[1])
    return ranked[:1] + [choice for choice in ranked[1:] if choice[1] >= _PLAUSIBLE]
