"""A model behind a local OpenAI-compatible server, such as llama-server or Ollama."""

import contextlib
import http.client
import json
import socket
import threading
import time
from collections import defaultdict
from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from jacky_common.errors import JackyError
from jacky_cortex.backends.chat import Prompt
from jacky_cortex.backends.control import CancelledError, Control
from jacky_cortex.backends.protocol import SMALL_PARAMETERS, LanguageModel
from jacky_cortex.backends.server_facts import Server
from jacky_cortex.backends.wire import call_schema, chat_messages, tool_specs, tools_as_text

SILENCE_SECONDS = 300
RELEARN_SECONDS = 120
LONGEST_REPEAT = 2_000
_LENGTHS = ("minLength", "maxLength", "minItems", "maxItems")
LONGEST_EVENT = 1 << 20  # bytes
EVENTS_PER_TOKEN = 16
"""A server that ignores `max_tokens` is cut off after this many times as many events."""


class ServerModel(LanguageModel):
    def __init__(self, url: str, *, context_tokens: int, small: bool) -> None:
        """`context_tokens` and `small` hold where the server does not tell them."""
        self._server = Server(url)
        self._url = url
        self.context_tokens, self.small = context_tokens, small
        self._learn()

    def read_ahead(self, prompt: Prompt, control: Control) -> None:
        """Ollama unloads a model after five idle minutes, and a server may be started again with another context."""
        if time.monotonic() - self._learned_at > RELEARN_SECONDS:
            self._learn()

    def _learn(self) -> None:
        self._learned_at, facts = time.monotonic(), self._server.facts()
        self.context_tokens = facts.context_tokens or self.context_tokens
        self.small = facts.parameters < SMALL_PARAMETERS if facts.parameters else self.small
        self._takes_tools = facts.takes_tools

    def stream(self, prompt: Prompt, control: Control) -> Generator[str, None, None]:
        control.proceed()
        self._server.is_local_ollama()  # each time, since a name can be given to a cloud model at any moment
        calls: defaultdict[int, dict[str, str]] = defaultdict(lambda: {"name": "", "arguments": ""})
        for delta in islice(self._deltas(self._body(prompt), control), EVENTS_PER_TOKEN * prompt.max_tokens):
            if content := delta.get("content"):  # `reasoning_content` is left out on purpose
                yield content
            for call in delta.get("tool_calls") or ():
                for key in ("name", "arguments"):
                    calls[call.get("index", 0)][key] += call["function"].get(key) or ""
        for call in calls.values():
            yield f"<tool_call>{json.dumps({**call, 'arguments': call['arguments'] or '{}'})}</tool_call>"

    def _body(self, prompt: Prompt) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": self._server.model,
            "stream": True,
            "max_tokens": prompt.max_tokens,
            "temperature": prompt.temperature,
            "chat_template_kwargs": {"enable_thinking": False},
            "reasoning_effort": "none",  # Ollama ignores the line above, and would spend the reply on reasoning
            **({"seed": prompt.seed} if prompt.seed else {}),
        }
        # Servers differ in how they force a call, but all enforce a schema, and the parser reads bare JSON calls.
        if schema := call_schema(prompt.required) if prompt.required else prompt.schema:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": _short(schema)},
            }
        if prompt.optional and self._takes_tools:
            body["tools"] = [{"type": "function", "function": _short(spec)} for spec in tool_specs(prompt.optional)]
            prompt = replace(prompt, tools=())
        else:
            prompt = tools_as_text(replace(prompt, tools=prompt.tools or prompt.optional))
        messages = chat_messages(prompt, arguments_as_text=True)
        if prompt.picture.startswith("data:image/"):  # the server would fetch any other URL
            shown = {"type": "image_url", "image_url": {"url": prompt.picture}}
            if messages[-1]["role"] == "user":
                messages[-1]["content"] = [{"type": "text", "text": messages[-1]["content"]}, shown]
            else:
                messages.append({"role": "user", "content": [shown]})
        return {**body, "messages": messages}

    def _deltas(self, body: dict[str, Any], control: Control) -> Iterator[dict[str, Any]]:
        connection = http.client.HTTPConnection(*self._server.address, timeout=SILENCE_SECONDS)
        over = threading.Event()
        try:
            connection.request(
                "POST", f"{self._server.path}/chat/completions", json.dumps(body), {"Content-Type": "application/json"}
            )
            threading.Thread(target=_hang_up_on_cancel, args=(connection.sock, control, over), daemon=True).start()
            response = connection.getresponse()
            if response.status != http.HTTPStatus.OK:
                detail = " ".join(response.read(300).decode(errors="replace").split())
                raise JackyError(f"The model server at {self._url} answered {response.status}: {detail}")
            finished = False
            while line := response.readline(LONGEST_EVENT):
                control.proceed()
                if not line.startswith(b"data:"):
                    continue
                if line[5:].strip() == b"[DONE]":
                    return
                event = json.loads(line[5:])
                if "error" in event:
                    raise JackyError(f"The model server at {self._url} failed: {str(event['error'])[:300]}")
                finished |= any(choice.get("finish_reason") for choice in event["choices"])
                yield from (choice["delta"] for choice in event["choices"])
            control.proceed()
            if not finished:
                raise JackyError(f"The model server at {self._url} broke off in the middle of its reply.")
        except (OSError, http.client.HTTPException, ValueError, KeyError) as error:
            if control.cancelled:
                raise CancelledError from error
            raise JackyError(f"The model server at {self._url} is not answering: {error}.") from error
        finally:
            over.set()
            connection.close()


def _short(schema: Any) -> Any:
    """Without the large lengths on which both servers' grammars break. The provider checks them all the same."""
    if isinstance(schema, Mapping):
        too_long = {key for key in _LENGTHS if isinstance(schema.get(key), int) and schema[key] >= LONGEST_REPEAT}
        return {key: _short(value) for key, value in schema.items() if key not in too_long}
    return [_short(each) for each in schema] if isinstance(schema, list) else schema


def _hang_up_on_cancel(line: socket.socket, control: Control, over: threading.Event) -> None:
    """A server says nothing while it reads a prompt, and stops only when its client is gone."""
    while not over.wait(0.02):
        if control.cancelled:
            with contextlib.suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
            return
