"""A model behind a local OpenAI-compatible server, such as llama-server or Ollama."""

import contextlib
import http.client
import ipaddress
import json
import socket
import threading
from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

from jacky_common.errors import JackyError
from jacky_cortex.backends.chat import Prompt
from jacky_cortex.backends.control import CancelledError, Control
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.wire import call_schema, chat_messages, tool_specs, tools_as_text

SILENCE_SECONDS = 300
LONGEST_EVENT = 1 << 20  # bytes
EVENTS_PER_TOKEN = 16
"""A server that ignores `max_tokens` is cut off after this many times as many events."""


class ServerModel(LanguageModel):
    """`url` is the API's base, with the model's name after `#` if the server has several."""

    def __init__(self, url: str, *, context_tokens: int, small: bool) -> None:
        try:
            parts = urlsplit(url)
            local = parts.hostname == "localhost" or ipaddress.ip_address(parts.hostname or "").is_loopback
            self._address = (parts.hostname or "", parts.port or 80)
        except ValueError:
            local = False
        if not local or parts.scheme != "http":
            raise JackyError(f"{url} is not http on this machine, and Jacky sends no conversation anywhere else.")
        self._url = url
        self._path = (parts.path.rstrip("/") or "/v1") + "/chat/completions"
        self._name = parts.fragment
        self.context_tokens = context_tokens
        self.small = small

    def stream(self, prompt: Prompt, control: Control) -> Generator[str, None, None]:
        control.proceed()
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
            "model": self._name,
            "stream": True,
            "max_tokens": prompt.max_tokens,
            "temperature": prompt.temperature,
            "chat_template_kwargs": {"enable_thinking": False},
            **({"seed": prompt.seed} if prompt.seed else {}),
        }
        # Servers differ in how they force a call, but all enforce a schema, and the parser reads bare JSON calls.
        if schema := call_schema(prompt.required) if prompt.required else prompt.schema:
            body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        if prompt.optional:
            body["tools"] = [{"type": "function", "function": spec} for spec in tool_specs(prompt.optional)]
            prompt = replace(prompt, tools=())
        else:
            prompt = tools_as_text(prompt)
        messages = chat_messages(prompt, arguments_as_text=True)
        if prompt.picture.startswith("data:image/"):  # the server would fetch any other URL
            shown = {"type": "image_url", "image_url": {"url": prompt.picture}}
            if messages[-1]["role"] == "user":
                messages[-1]["content"] = [{"type": "text", "text": messages[-1]["content"]}, shown]
            else:
                messages.append({"role": "user", "content": [shown]})
        return {**body, "messages": messages}

    def _deltas(self, body: dict[str, Any], control: Control) -> Iterator[dict[str, Any]]:
        connection = http.client.HTTPConnection(*self._address, timeout=SILENCE_SECONDS)
        over = threading.Event()
        try:
            connection.request("POST", self._path, json.dumps(body), {"Content-Type": "application/json"})
            threading.Thread(target=_hang_up_on_cancel, args=(connection.sock, control, over), daemon=True).start()
            response = connection.getresponse()
            if response.status != http.HTTPStatus.OK:
                detail = " ".join(response.read(300).decode(errors="replace").split())
                raise JackyError(f"The model server at {self._url} answered {response.status}: {detail}")
            while line := response.readline(LONGEST_EVENT):
                control.proceed()
                if line.startswith(b"data:") and line[5:].strip() != b"[DONE]":
                    event = json.loads(line[5:])
                    if "error" in event:
                        raise JackyError(f"The model server at {self._url} failed: {str(event['error'])[:300]}")
                    yield from (choice["delta"] for choice in event["choices"])
            control.proceed()
        except (OSError, http.client.HTTPException, ValueError, KeyError) as error:
            if control.cancelled:
                raise CancelledError from error
            raise JackyError(f"The model server at {self._url} is not answering: {error}.") from error
        finally:
            over.set()
            connection.close()


def _hang_up_on_cancel(line: socket.socket, control: Control, over: threading.Event) -> None:
    """A server says nothing while it reads a prompt, and stops only when its client is gone."""
    while not over.wait(0.02):
        if control.cancelled:
            with contextlib.suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
            return
