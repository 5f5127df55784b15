"""What every language model backend offers."""

import json
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from jacky_cortex.backends.chat import Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.wire import chat_messages, tool_specs

BYTES_PER_TOKEN = 2
"""A cautious rate for counting tokens without a tokeniser. English has about four UTF-8 bytes a token."""
SMALL_PARAMETERS = 7e9
PLANNING_TOKENS = 5120
_OPTION_TOKENS = 32


class LanguageModel(Protocol):
    """One thread at a time may use it. A fault is a `JackyError`."""

    context_tokens: int
    small: bool
    """Under `SMALL_PARAMETERS`, as far as is known."""

    def stream(self, prompt: Prompt, control: Control) -> Generator[str, None, None]:
        """The raw reply, about a piece a token, with its calls in a form that `ReplyParser` reads."""
        ...

    def choose(self, prompt: Prompt, options: Sequence[str], control: Control) -> Mapping[str, float]:
        """The chance of each option being the whole reply. A backend that sees no logits gives all to one."""
        asked = replace(prompt, schema={"type": "string", "enum": list(options)}, max_tokens=_OPTION_TOKENS)
        reply = "".join(self.stream(asked, control)).strip().strip('"')
        return {reply: 1.0} if reply in options else {}

    def script(self, prompt: Prompt) -> str | None:
        """Of a scripted model: all that it would write in this turn. Then only the calls that it writes are made."""
        return None

    def count(self, prompt: Prompt) -> int:
        """The tokens that a prompt takes; never too few."""
        return len(json.dumps([chat_messages(prompt), tool_specs(prompt.tools)], ensure_ascii=False).encode()) // 3

    def read_ahead(self, prompt: Prompt, control: Control) -> None:
        """Prepare for a prompt that starts like this one."""
        return

    def prime(self, prompt: Prompt, control: Control) -> None:
        """Prepare for this very prompt. Until its turn comes, the start of its reply may be written too."""
        self.read_ahead(prompt, control)

    def forget(self) -> None:
        """Drop all that is cached of any conversation."""
        return

    def for_planning(self, *, live: bool, tokens: int = PLANNING_TOKENS) -> "LanguageModel":
        """The same model with a cache of its own, for short prompts after a fixed head. `live` keeps that on disk."""
        return self

    def for_background(self) -> "LanguageModel":
        """The same model for a second thread, with a cache of its own."""
        return self
