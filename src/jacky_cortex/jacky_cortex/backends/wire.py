"""Prompts in the OpenAI chat format, which chat templates, servers and the `generate` action all use."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from jacky_common.tools import Tool, arguments_schema
from jacky_cortex.backends.chat import Message, Prompt, ToolCall

TOOL_LIST = TypeAdapter(tuple[Tool, ...])
TOOLS_HEADING = (
    'To use a tool, write <tool_call>{"name": "the_tool", "arguments": {...}}</tool_call>. '
    "The tools, with an example of their arguments:"
)


def call_text(call: ToolCall) -> str:
    body = json.dumps({"name": call.name, "arguments": call.arguments}, ensure_ascii=False)
    return f"<tool_call>{body}</tool_call>"


def tool_specs(tools: Iterable[Tool]) -> list[dict[str, Any]]:
    return [{"name": t.name, "description": t.description, "parameters": _bare(t.parameters)} for t in tools]


def _bare(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Without the `x-` hints, which are for the cortex and would only cost tokens."""
    properties = {
        name: {key: value for key, value in schema.items() if not key.startswith("x-")}
        for name, schema in parameters.get("properties", {}).items()
    }
    return {**parameters, "properties": properties}


def call_schema(required: Sequence[Sequence[Tool]]) -> dict[str, Any]:
    """A JSON array with one call from each group."""

    def call(tool: Tool) -> dict[str, Any]:
        return arguments_schema(name={"const": tool.name}, arguments=tool.parameters)

    items = [{"anyOf": [call(tool) for tool in tools]} for tools in required]
    return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}


def chat_messages(prompt: Prompt, *, arguments_as_text: bool = False) -> list[dict[str, Any]]:
    """Templates want a call's arguments as an object, and servers want them as text."""
    records: list[dict[str, Any]] = [{"role": "system", "content": prompt.instructions}] if prompt.instructions else []
    unanswered: list[str] = []
    for position, message in enumerate(prompt.messages):
        record: dict[str, Any] = {"role": message.role, "content": message.content}
        if message.calls:
            # Some templates accept only ids of nine letters and digits.
            unanswered = [f"c{position:05}{number:03}" for number in range(len(message.calls))]
            record["tool_calls"] = [
                {"id": name, "type": "function", "function": _function(call, arguments_as_text)}
                for name, call in zip(unanswered, message.calls, strict=True)
            ]
        elif message.role == "tool" and unanswered:
            record["tool_call_id"] = unanswered.pop(0)
        records.append(record)
    return records


def message_from(record: Mapping[str, Any]) -> Message:
    if record["role"] not in ("user", "assistant", "tool") or not isinstance(record["content"], str):
        raise ValueError("a message needs a role of system (first only), user, assistant or tool, and text as content")
    functions = (call["function"] for call in record.get("tool_calls", ()))
    calls = (ToolCall(function["name"], _object(function["arguments"])) for function in functions)
    return Message(record["role"], record["content"], tuple(calls))


def _object(arguments: Any) -> dict[str, Any]:
    return dict(json.loads(arguments) if isinstance(arguments, str) else arguments)


def _function(call: ToolCall, as_text: bool) -> dict[str, Any]:
    return {"name": call.name, "arguments": json.dumps(call.arguments) if as_text else dict(call.arguments)}


def tools_as_text(prompt: Prompt) -> Prompt:
    """For a template that ignores tools: list them in the system text, and write calls and results as messages."""
    messages: list[Message] = []
    for message in prompt.messages:
        if message.role == "tool":
            message = Message("user", f"<tool_response>{message.content}</tool_response>")
        elif message.calls:
            message = Message("assistant", message.content + "".join(map(call_text, message.calls)))
        if messages and messages[-1].role == message.role:
            message = Message(message.role, f"{messages.pop().content}\n{message.content}")
        messages.append(message)
    listing = "\n".join([TOOLS_HEADING, *map(tool_line, prompt.tools)]) if prompt.tools else ""
    return replace(prompt, system=f"{prompt.system}\n\n{listing}".strip(), tools=(), messages=tuple(messages))


def tool_line(tool: Tool) -> str:
    names = ", ".join(tool.parameters.get("properties", ()))
    examples = (f' "{e.request}" {json.dumps(e.arguments, ensure_ascii=False)}' for e in tool.examples if e.arguments)
    return f"{tool.name}({names}): {tool.description}{''.join(examples)}"
