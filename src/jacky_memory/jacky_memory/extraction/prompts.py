"""The words of extraction's questions, from a language's `phrases/extraction.toml`."""

from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter

from jacky_common.languages.phrases import table


@dataclass(frozen=True)
class Task:
    instruction: str
    examples: list[tuple[str, str]]
    case: str = "{}"


@dataclass(frozen=True, kw_only=True)
class Reading(Task):
    user: str  # a pattern


@dataclass(frozen=True, kw_only=True)
class Filing(Task):
    name: str  # a pattern, searched in the answer


@dataclass(frozen=True)
class Comparing:
    instruction: str
    examples: list[tuple[str, str, str]]
    case: str
    outdates: str  # one of the two answers


@dataclass(frozen=True)
class Prompts:
    reading: Reading
    filing: Filing
    comparing: list[Comparing]
    joining: Task


@cache
def prompts(language: str) -> Prompts:
    return TypeAdapter(Prompts).validate_python(table("extraction", language))
