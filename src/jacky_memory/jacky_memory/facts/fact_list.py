"""The facts about the user, as the head of every prompt has them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from jacky_language.dates import absolute
from jacky_memory.language.lexicon import named, words_of
from jacky_memory.store.records import Fact

BYTES_A_TOKEN = 3
"""English takes about four, and German three and a half."""

Line = tuple[str, list[Fact]]


def joined(facts: Iterable[Fact]) -> list[Line]:
    """Facts that differ only in their value, in one sentence: "Alice likes jazz and the garden." """
    groups: dict[tuple[str, ...], list[Fact]] = {}
    for fact in facts:
        before, value, after = fact.text.rpartition(fact.value or fact.text)
        joins = before and value and not fact.role and not fact.denied
        groups.setdefault((before, after, fact.field) if joins else (fact.id, "", ""), []).append(fact)
    return [
        (before + named(group[0].language).listed([fact.value for fact in group]) + after, group)
        if len(group) > 1
        else (group[0].text, group)
        for (before, after, _), group in groups.items()
    ]


@dataclass(frozen=True)
class FactList:
    text: str
    left_out: list[Fact]
    """Beyond the budget. They are kept, and recalled when a request is about them."""


def consolidated(facts: Sequence[Fact], max_lines: int, max_bytes: int) -> FactList:
    """Merging rewords nothing and changes no stored fact. Where it is not enough, the least facts are left out."""
    facts = list(map(for_prompt, facts))
    by_worth = sorted(facts, key=_worth)[::-1]
    fitting, beyond = 0, len(facts) + 1
    text = ""
    while beyond - fitting > 1:
        count = (fitting + beyond) // 2
        chosen = {fact.id for fact in by_worth[:count]}
        lines = [(fact.text, [fact]) for fact in facts if fact.id in chosen]
        if len(lines) > max_lines or len(_rendered(lines).encode()) > max_bytes:
            lines = _packed(joined(group[0] for _, group in lines), max_lines)
        if len(_rendered(lines).encode()) <= max_bytes:
            fitting, text = count, _rendered(lines)
        else:
            beyond = count
    return FactList(text, by_worth[fitting:])


def for_prompt(fact: Fact) -> Fact:
    """A line that is kept as typed is quoted, so that the model knows whose "I" and which "tomorrow" it means."""
    language, day = named(fact.language), fact.time.date()
    if fact.text == fact.quote and absolute(fact.text, day, language.code) != fact.text:
        said = language.phrases["said"].format(day=day, speaker=language.phrases["user"], text=fact.text)
        return replace(fact, text=said)
    if fact.text == fact.quote and "speaker" in map(language.pronouns.get, words_of(fact.text)):
        return replace(fact, text=language.phrases["says"].format(text=fact.text))
    return fact


def _worth(fact: Fact) -> tuple[bool, bool, bool, bool, datetime]:
    is_health = bool(named(fact.language).grammar.health.search(f"{fact.category} {fact.text}"))
    return is_health, fact.field == "name", fact.asked or not fact.turns, fact.category == "personal", fact.time


def _packed(lines: list[Line], max_lines: int) -> list[Line]:
    """Several sentences a line, those of one category together."""
    if len(lines) <= max_lines:
        return lines
    ordered = sorted(lines, key=lambda line: line[1][0].category)
    runs = (list(run) for _, run in groupby(range(len(lines)), key=lambda at: at * max_lines // len(lines)))
    return [(" ".join(ordered[at][0] for at in run), [f for at in run for f in ordered[at][1]]) for run in runs]


def _rendered(lines: Iterable[Line]) -> str:
    return "\n".join(f"- {text}" for text, _ in lines)
