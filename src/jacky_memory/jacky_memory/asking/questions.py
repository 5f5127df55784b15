"""What memory asks of the language model."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True)
class Question:
    messages: list[dict[str, Any]]
    schema: dict[str, Any]


class Judge(Protocol):
    """The language model."""

    def is_there(self) -> bool: ...

    def ask(self, question: Question, wanted: Callable[[], bool]) -> str:
        """Gives up once `wanted` is false. Raises `Refusal` where a later try may help."""


@dataclass(frozen=True)
class Errand:
    """A question that nobody waits for."""

    question: Question
    wanted: Callable[[], bool]
    settle: Callable[[str], None]
    """Takes the answer, on memory's worker."""


def by_example(instruction: str, examples: Iterable[tuple[str, Any]], case: str, schema: dict[str, Any]) -> Question:
    """All but the case is the same every time and holds nothing personal, so the model reads it once and for all."""
    messages: list[dict[str, Any]] = [{"role": "system", "content": instruction}]
    for given, answer in examples:
        written = json.dumps(answer, ensure_ascii=False)
        messages += [{"role": "user", "content": given}, {"role": "assistant", "content": written}]
    messages[-1]["cache"] = True
    return Question([*messages, {"role": "user", "content": case}], schema)
