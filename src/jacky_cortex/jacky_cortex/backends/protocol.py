"""What every language model backend offers."""

import json
from collections.abc import Generator
from typing import Protocol

from jacky_cortex.backends.wire import chat_messages, tool_specs
from jacky_cortex.chat import Prompt
from jacky_cortex.control import Control

BYTES_PER_TOKEN = 2
"""A cautious rate for counting tokens without a tokeniser. English has about four UTF-8 bytes a token."""


class LanguageModel(Protocol):
    """One thread at a time may use it. A fault is a `JackyError`."""

    context_tokens: int
    small: bool
    """Too small to be trusted with choosing its own tools."""

    def stream(self, prompt: Prompt, control: Control) -> Generator[str, None, None]:
        """The raw reply, piece by piece, with its calls in a form that `ReplyParser` reads."""
        ...

    def count(self, prompt: Prompt) -> int:
        """The tokens that a prompt takes; never too few."""
        return len(json.dumps([chat_messages(prompt), tool_specs(prompt.tools)], ensure_ascii=False).encode()) // 3

    def read_ahead(self, prompt: Prompt, control: Control) -> None:
        """Prepare for a prompt that starts like this one."""
        return

    def forget(self) -> None:
        """Drop all that is cached of any conversation."""
        return

    def for_background(self) -> "LanguageModel":
        """The same model for a second thread, with a cache of its own."""
        return self
