"""Parts a model's raw stream into words for the user and tool calls. No markup ever comes out as words."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import from_json

from jacky_common.tools import Tool
from jacky_cortex.backends.chat import ToolCall

_BLOCKS = {
    "<tool_call>": "</tool_call>",
    "<function=": "</function>",
    "<think>": "</think>",
    "<tool_response>": "</tool_response>",
    "<|": "|>",
    "```": "```",
}
_STRAY = ("</tool_call>", "</function>", "</tool_response>", "</think>")
_JSON = r"(?:\[\s*)?\{\s*\""
_JSON_BODY = re.compile(rf"\w*+\s*+{_JSON}")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_MARKUP = re.compile("|".join([*map(re.escape, (*_BLOCKS, *_STRAY)), _JSON]))
_STARTS = {tag[:length] for tag in (*_BLOCKS, *_STRAY) for length in range(1, len(tag))}
_UNDECIDED = re.compile("(?:" + "|".join([*map(re.escape, _STARTS), r"\[\s*(?:\{\s*)?", r"\{\s*"]) + r")\Z")


class ReplyParser:
    """Reads JSON calls (tagged, fenced or bare), Qwen's XML calls and reasoning blocks, however they are cut up."""

    def __init__(self, tools: Sequence[Tool] = ()) -> None:
        self.calls: list[ToolCall] = []
        self._schemas = {tool.name: tool.parameters.get("properties", {}) for tool in tools}
        self._unread = ""

    def feed(self, piece: str) -> str:
        """The words that are now known to be words."""
        self._unread += piece
        words = ""
        while found := _MARKUP.search(self._unread):
            # Where the prompt opened the reasoning block, only its end is in the stream.
            words = "" if found[0] == "</think>" else words + self._unread[: found.start()]
            self._unread = self._unread[found.start() :]
            end = self._end_of(found[0])
            if end is None:
                return words
            words += self._read(self._unread[:end]) + " "
            self._unread = self._unread[end:]
        undecided = _UNDECIDED.search(self._unread)
        cut = undecided.start() if undecided else len(self._unread)
        words, self._unread = words + self._unread[:cut], self._unread[cut:]
        return words

    def finish(self) -> str:
        """The stream is over. A call that lacks only its closing tag still counts."""
        rest, self._unread = self._unread, ""
        return self._read(rest) if _MARKUP.match(rest) else ""

    def _end_of(self, opening: str) -> int | None:
        if opening in _STRAY:
            return len(opening)
        if opening in ("<tool_call>", "```") and _JSON_BODY.match(self._unread, len(opening)):
            closing = _BLOCKS[opening]  # inside a string it is an argument's text
            marks = re.compile(f"{_STRING}|{closing}").finditer(self._unread, len(opening))
            return next((mark.end() for mark in marks if mark[0] == closing), None)
        if opening in _BLOCKS:
            at = self._unread.find(_BLOCKS[opening], len(opening))
            return None if at < 0 else at + len(_BLOCKS[opening])
        try:
            return json.JSONDecoder().raw_decode(self._unread)[1]
        except (ValueError, RecursionError):
            return None

    def _read(self, block: str) -> str:
        if block.startswith(("<think>", "<tool_response>", "<|", *_STRAY)):
            return ""
        if block.startswith("```") and not _MARKUP.search(block.strip("`")):
            return "\n" + block.strip("`").partition("\n")[2]
        is_xml = re.match(r"[^{]*<function=", block)
        self.calls += self._xml_calls(block) if is_xml else _json_calls(block)
        return ""

    def _xml_calls(self, block: str) -> Iterator[ToolCall]:
        for name, body in re.findall(r"<function=([^>]+)>(.*?)</function>", block, re.DOTALL):
            pairs = re.findall(r"<parameter=([^>]+)>\n?(.*?)\n?</parameter>", body, re.DOTALL)
            schemas = self._schemas.get(name, {})
            yield ToolCall(name, {key: _typed(text, schemas.get(key, {})) for key, text in pairs})


def _typed(text: str, schema: Mapping[str, Any]) -> Any:
    if schema.get("type", "string") == "string":
        return text
    try:
        return from_json(text.lower() if schema["type"] == "boolean" else text)
    except ValueError:
        return text


def _json_calls(block: str) -> Iterator[ToolCall]:
    start = re.search(_JSON, block)
    try:
        value = json.JSONDecoder().raw_decode(block, start.start())[0] if start else []
        for record in value if isinstance(value, list) else [value]:
            arguments = record.get("arguments", record.get("parameters", {}))
            arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
            json.dumps(arguments, ensure_ascii=False).encode()  # half of an escaped emoji is no text
            if isinstance(record.get("name"), str) and isinstance(arguments, dict):
                yield ToolCall(record["name"], arguments)
    except (ValueError, AttributeError, RecursionError):
        return
