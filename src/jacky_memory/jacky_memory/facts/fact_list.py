"""The facts about the user, as the head of every prompt has them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from jacky_memory.facts.wiki import Wiki
from jacky_memory.language.sorting import HEALTH
from jacky_memory.store.records import USER, Fact

BYTES_A_TOKEN = 3
"""English takes about four, and German three and a half."""

Line = tuple[str, list[Fact]]


@dataclass(frozen=True)
class FactList:
    text: str
    left_out: list[Fact]
    """Beyond the budget. They are kept, and recalled when a request is about them."""


def consolidated(wiki: Wiki, facts: Sequence[Fact], max_lines: int, max_bytes: int) -> FactList:
    """No stored fact is changed. Where digests and shared lines are not enough, the least facts are left out."""
    by_worth = sorted(facts, key=_worth)[::-1][:max_bytes]
    worded = {fact.id: wiki.worded(fact) for fact in by_worth}
    digests = [digest for digest in wiki.knowledge.digests(USER) if digest.text]
    fitting, beyond = 0, len(by_worth) + 1
    text = ""
    while beyond - fitting > 1:
        count = (fitting + beyond) // 2
        chosen = {fact.id for fact in by_worth[:count]}
        joined = {key: digest.text for digest in digests if chosen.issuperset(digest.facts) for key in digest.facts}
        sentences: dict[str, list[Fact]] = {}
        for fact in (fact for fact in facts if fact.id in chosen):
            sentences.setdefault(joined.get(fact.id, worded[fact.id]), []).append(fact)
        rendered = _rendered(_packed([*sentences.items()], max_lines))
        if len(rendered.encode()) <= max_bytes:
            fitting, text = count, rendered
        else:
            beyond = count
    listed = {fact.id for fact in by_worth[:fitting]}
    return FactList(text, [fact for fact in facts if fact.id not in listed])


def is_vital(fact: Fact) -> bool:
    """Health and safety, and what the owner wrote down or had Jacky remember."""
    return fact.category == HEALTH or fact.asked


def _worth(fact: Fact) -> tuple[bool, bool, bool, datetime]:
    return fact.category == HEALTH, fact.asked or not fact.turns, fact.category == "personal", fact.time


def _packed(lines: list[Line], max_lines: int) -> list[Line]:
    """Several sentences a line, those of one category together."""
    if len(lines) <= max_lines:
        return lines
    ordered = sorted(lines, key=lambda line: line[1][0].category)
    runs = (list(run) for _, run in groupby(range(len(lines)), key=lambda at: at * max_lines // len(lines)))
    return [(" ".join(ordered[at][0] for at in run), [f for at in run for f in ordered[at][1]]) for run in runs]


def _rendered(lines: Iterable[Line]) -> str:
    return "\n".join(f"- {text}" for text, _ in lines)
