"""Renders a prompt with the chat template that its GGUF file carries."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

import jinja2
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from jacky_common.errors import JackyError
from jacky_cortex.backends.chat import Message, Prompt
from jacky_cortex.backends.wire import chat_messages, tool_specs, tools_as_text

CallStyle = Literal["xml", "json", "taught"]
"""How a template writes a call. One that has no `<tool_call>` is taught it in the system text."""

_TAGS = ("<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>", "<think>", "</think>")


class Template:
    def __init__(self, source: str, *, bos: str, eos: str, special_tokens: Iterable[str]) -> None:
        self._format = Jinja2ChatFormatter(source, eos_token=eos, bos_token=bos)
        self.style: CallStyle = "xml" if "<function=" in source else "json" if "<tool_call>" in source else "taught"
        self._markup = re.compile("|".join(map(re.escape, {*special_tokens, *_TAGS})))

    def render(self, prompt: Prompt) -> str:
        prompt = self._defused(prompt)
        if self.style == "taught":
            prompt = tools_as_text(prompt)
        messages: Any = chat_messages(prompt)
        tools: Any = [{"type": "function", "function": spec} for spec in tool_specs(prompt.tools)]
        try:
            text = self._format(messages=messages, tools=tools or None, enable_thinking=False).prompt
        except (jinja2.TemplateError, ValueError) as error:
            raise JackyError(f"The model's chat template refuses this prompt: {error}") from error
        # Some templates open a reasoning block whatever they are told.
        return text + "\n</think>\n\n" if text.rstrip().endswith("<think>") else text

    def _defused(self, prompt: Prompt) -> Prompt:
        """Text that spells a control token must not become one."""

        def plain(value: Any) -> Any:
            if isinstance(value, str):
                return self._markup.sub(lambda found: f"{found[0][0]} {found[0][1:]}", value)
            if isinstance(value, dict):
                return {key: plain(item) for key, item in value.items()}
            return [plain(item) for item in value] if isinstance(value, list) else value

        messages = tuple(
            Message(m.role, plain(m.content), tuple(replace(c, arguments=plain(dict(c.arguments))) for c in m.calls))
            for m in prompt.messages
        )
        return replace(prompt, system=plain(prompt.system), facts=plain(prompt.facts), messages=messages)
