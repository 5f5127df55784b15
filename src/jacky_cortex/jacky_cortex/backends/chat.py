"""What the cortex asks of a language model, whatever runs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from jacky_common.tools import Tool

NOTES_END = "\n---\n"
"""In a user's message, between what Jacky adds and the user's own words."""


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant", "tool"]
    content: str = ""
    calls: tuple[ToolCall, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """In the order in which it is read: what changes least comes first."""

    system: str = ""
    """With `tools`, the fixed head. It must hold nothing personal, since a backend may keep it on disk."""
    tools: tuple[Tool, ...] = ()
    facts: str = ""
    messages: tuple[Message, ...] = ()
    head_messages: int = 0
    """How many of the messages are examples, which belong to the fixed head."""
    picture: str = ""
    """A data: URL that follows the messages, for a backend that reads pictures."""

    optional: tuple[Tool, ...] = ()
    """Tools that the reply may call."""
    required: tuple[tuple[Tool, ...], ...] = ()
    """If given, the reply is exactly one call from each of these."""
    schema: Mapping[str, Any] | None = None
    """If given, the reply is JSON that satisfies it."""
    openings: Mapping[str, float] = field(default_factory=dict)
    """Added to the logit of each of these words as the reply's first, by a backend that sees logits."""
    max_tokens: int = 256
    temperature: float = 0.0
    seed: int = 0
    planning: bool = False
    """It is the planner's, whose head is cached apart from the conversation's."""
    round: int = 0
    """How many replies the model has already given in this turn."""

    @property
    def instructions(self) -> str:
        return "\n\n".join(filter(None, (self.system, self.facts)))
