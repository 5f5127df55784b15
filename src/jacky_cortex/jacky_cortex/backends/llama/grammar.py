"""The llguidance grammar that keeps a reply to the calls and the schema that its prompt allows."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from jacky_common.tools import Tool
from jacky_cortex.backends.chat import Prompt
from jacky_cortex.backends.llama.template import CallStyle

# One fixed layout lets the matcher force the punctuation, which is then read in a batch instead of generated.
_LAYOUT = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": ", "lenient": True}
_TALK = r"TALK: /[^<{\[`\s][^<{]*/"


def reply_grammar(prompt: Prompt, *, style: CallStyle, special_tokens: Collection[str]) -> str:
    if prompt.schema is not None:
        return f"start: {_json(prompt.schema)}"
    opening, closing = (tag if tag in special_tokens else json.dumps(tag) for tag in ("<tool_call>", "</tool_call>"))
    gap = "" if style == "taught" else r'"\n"'  # as the template lays out the calls in the history
    body = _xml_call if style == "xml" else _json_call

    def call(tools: Sequence[Tool]) -> str:
        return f"{opening} {gap} ({' | '.join(map(body, tools))}) {gap} {closing}"

    if prompt.required:
        return "start: " + f" {gap} ".join(map(call, prompt.required))
    if prompt.optional:
        return f"start: TALK | TALK? call ({gap} call){{0,3}}\ncall: {call(prompt.optional)}\n{_TALK}"
    return f"start: TALK\n{_TALK}"


def _json(schema: Mapping[str, Any]) -> str:
    return f"%json {json.dumps({**schema, 'x-guidance': _LAYOUT})}"


def _json_call(tool: Tool) -> str:
    start = f'{{"name": {json.dumps(tool.name)}, "arguments": '
    return f'{json.dumps(start)} {_json(tool.parameters)} "}}"'


def _xml_call(tool: Tool) -> str:
    parts = [json.dumps(f"<function={tool.name}>\n")]
    for name, schema in tool.parameters.get("properties", {}).items():
        if schema.get("type") != "string":
            value = rf'{_json(schema)} "\n"'
        elif "enum" in schema:
            value = "(" + " | ".join(json.dumps(f"{choice}\n") for choice in schema["enum"]) + ")"
        else:
            value = rf"/[^<]{{{schema.get('minLength', 0)},{schema.get('maxLength', '')}}}\n/"
        opening = json.dumps(f"<parameter={name}>\n")
        needed = name in tool.parameters.get("required", ())
        parts.append(rf'({opening} {value} "</parameter>\n"){"" if needed else "?"}')
    return " ".join([*parts, '"</function>"'])
