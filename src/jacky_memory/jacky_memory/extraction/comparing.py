"""Which facts a new one outdates: search finds its rivals, and the model compares it with each."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from jacky_memory.asking.questions import Question, choice
from jacky_memory.extraction.filing import is_plain
from jacky_memory.extraction.prompts import Comparing, prompts
from jacky_memory.language.lexicon import in_first_person
from jacky_memory.store.records import Fact
from jacky_memory.workspace import Workspace

RIVALS = 3
_SURE, _HOPELESS = 4.0, 0.11
"""Odds that the older fact is outdated: of all opinions together, and those at which no further one is asked for."""
_MOST_ODDS = 100
_CERTAIN = 100.0
_CHANCES = TypeAdapter(dict[str, float])

Pair = tuple[Fact, Fact]
"""The older first."""


def rivals(space: Workspace, fact: Fact) -> list[Fact]:
    """The nearest that were told at another time. Never one about another person, such as a namesake."""
    found = (
        fit.fact for fit in space.index.like(fact) if fit.fact.time != fact.time and _may_be_about_one(fact, fit.fact)
    )
    return list(found)[:RIVALS]


def in_order(one: Fact, other: Fact) -> Pair:
    """What was said last holds, whichever is read last."""
    return (one, other) if one.time < other.time else (other, one)


@dataclass(frozen=True)
class Comparison:
    """A small model errs differently for each wording of the question, so it is asked in several."""

    old: str
    new: str
    language: str
    odds: tuple[float, ...] = ()

    @property
    def is_over(self) -> bool:
        return len(self.odds) == len(prompts(self.language).comparing) or math.prod(self.odds) < _HOPELESS

    def question(self) -> Question:
        wording = self._wording
        examples = [(wording.case.format(old=a, new=b), answer) for a, b, answer in wording.examples]
        return choice(wording.instruction, examples, wording.case.format(old=self.old, new=self.new))

    def answered(self, answer: str) -> "Comparison":
        chance = _CHANCES.validate_json(answer or "{}").get(self._wording.outdates, 0)
        return replace(self, odds=(*self.odds, chance / max(1 - chance, 1 / _MOST_ODDS)))

    @property
    def _wording(self) -> Comparing:
        return prompts(self.language).comparing[len(self.odds)]


def outdated(compared: Mapping[Pair, Comparison]) -> list[Pair]:
    """News is about one matter, but a small model lets it spill over on others. So but for one, it must be certain."""
    odds = {pair: math.prod(comparison.odds) for pair, comparison in compared.items()}
    bar = min(max([_SURE, *odds.values()]), _CERTAIN)
    return [pair for pair in odds if odds[pair] >= bar]


def _may_be_about_one(one: Fact, other: Fact) -> bool:
    """An entry is not all that a fact is about: "My sister moved", "Dr Lee has taken me off coffee"."""
    if one.subject == other.subject:
        return True
    return any(
        own.subject == own.speaker and (not is_plain(own) or (rest.speaker == own.speaker and _says_i(rest)))
        for own, rest in ((one, other), (other, one))
    )


def _says_i(fact: Fact) -> bool:
    """Past its opening, where a "my" only says who is meant."""
    return in_first_person(fact.text.partition(" ")[2])
