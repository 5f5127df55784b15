"""A wording of the owner's with the calls that it means, as the cortex, memory and a replay pass it around."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter

LEARN_TOOL, UNLEARN_TOOL = "learn_wording", "unlearn_wording"
MAX_WORDS = 200
"""Characters. What is longer is no turn of phrase."""


class Origin(StrEnum):
    TAUGHT = "taught"  # outright, or for a bag
    CORRECTED = "corrected"
    REPHRASED = "rephrased"
    UNDONE = "undone"
    ANSWERED = "answered"  # Jacky had asked whether that was meant
    USED = "used"  # a learned wording decided it, and the owner let that stand


@dataclass(frozen=True)
class Meant:
    """A call as it is planned, so a level may be a move and a time its words."""

    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Wording:
    id: str
    """That of the turn in which it was said. A later lesson about that turn takes its place."""
    words: str
    calls: tuple[Meant, ...] = ()
    """With none, nothing is to be done."""
    means: str = ""
    """The calls in plain words, for the owner to read."""
    origin: Origin = Origin.TAUGHT
    is_guess: bool = False
    """It may have been a slip or a change of mind, so it counts only once it has happened twice."""
    is_general: bool = False
    """A night has shown that it also holds for words like these."""


_WORDINGS, _CALLS = TypeAdapter(tuple[Wording, ...]), TypeAdapter(tuple[Meant, ...])


def dumps(wordings: Iterable[Wording]) -> str:
    return _WORDINGS.dump_json(tuple(wordings), exclude_defaults=True).decode()


def loads(text: str) -> tuple[Wording, ...]:
    """Raises `ValueError`."""
    return _WORDINGS.validate_json(text or "[]")


def calls_as_json(calls: Iterable[Meant]) -> list[dict[str, Any]]:
    return list(_CALLS.dump_python(tuple(calls), mode="json"))
