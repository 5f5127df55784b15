"""What memory asks of the language model."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

SHORT = 48  # tokens


@dataclass(frozen=True)
class Question:
    messages: list[dict[str, Any]]
    schema: dict[str, Any] | None = None
    max_tokens: int = SHORT
    options: Sequence[str] = ()
    """If given, the answer is a JSON object with the chance of each."""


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
    written = ((given, json.dumps(answer, ensure_ascii=False)) for given, answer in examples)
    return Question(_messages(instruction, written, case), schema)


def in_words(instruction: str, examples: Iterable[tuple[str, str]], case: str, max_tokens: int = SHORT) -> Question:
    """A small model writes better sentences with no JSON around them."""
    return Question(_messages(instruction, examples, case), max_tokens=max_tokens)


def choice(instruction: str, examples: Sequence[tuple[str, str]], case: str) -> Question:
    """Among the answers that the examples have."""
    return Question(_messages(instruction, examples, case), options=sorted({answer for _, answer in examples}))


def _messages(instruction: str, examples: Iterable[tuple[str, str]], case: str) -> list[dict[str, Any]]:
    """All but the case is the same every time and holds nothing personal, so the model reads it once and for all."""
    messages: list[dict[str, Any]] = [{"role": "system", "content": instruction}]
    for given, answer in examples:
        messages += [{"role": "user", "content": given}, {"role": "assistant", "content": answer}]
    messages[-1]["cache"] = True
    return [*messages, {"role": "user", "content": case}]
