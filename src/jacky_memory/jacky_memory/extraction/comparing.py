"""Which facts a new one outdates: search finds its rivals, and the model compares it with each."""

from pydantic import TypeAdapter

from jacky_memory.asking.questions import Question, choice
from jacky_memory.extraction.filing import is_plain
from jacky_memory.extraction.prompts import prompts
from jacky_memory.store.records import Fact
from jacky_memory.workspace import Workspace

RIVALS = 3
SURE = 0.45
"""The model's chance from which the older fact is superseded. Facts that go together seldom get a quarter."""
_REPLACES = "replaces"
_CHANCES = TypeAdapter(dict[str, float])


def rivals(space: Workspace, fact: Fact) -> list[Fact]:
    """The nearest that were told at another time. Never one about another person, such as a namesake."""
    found = (
        fit.fact for fit in space.index.like(fact) if fit.fact.time != fact.time and _may_be_about_one(fact, fit.fact)
    )
    return list(found)[:RIVALS]


def in_order(one: Fact, other: Fact) -> tuple[Fact, Fact]:
    """What was said last holds, whichever is read last."""
    return (one, other) if one.time < other.time else (other, one)


def question(old: str, new: str, language: str) -> Question:
    comparing = prompts(language).comparing
    examples = [(comparing.case.format(old=a, new=b), answer) for a, b, answer in comparing.examples]
    return choice(comparing.instruction, examples, comparing.case.format(old=old, new=new))


def replaces(answer: str) -> bool:
    return _CHANCES.validate_json(answer or "{}").get(_REPLACES, 0) >= SURE


def _may_be_about_one(one: Fact, other: Fact) -> bool:
    """A fact that is filed under its speaker may still be about someone else: "My sister moved"."""
    if one.subject == other.subject:
        return True
    return any(fact.subject == fact.speaker and not is_plain(fact) for fact in (one, other))
