"""The PC tools as the planner and the guard see them. Every word of a description costs time in each prompt."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jacky_common.examples import read_examples
from jacky_common.tools import Tool, arguments_schema
from jacky_tools.desktop import Ability
from jacky_tools.language import languages, words

MAX_TIMER_SECONDS = 7 * 24 * 3600
MEDIA_ACTIONS = ("play", "pause", "next", "previous")
STATUS_PARTS = ("time", "date", "volume", "playing", "apps", "timers", "notes")

_EXAMPLES = read_examples(Path(__file__).with_name("examples"))
_NAME = {"type": "string", "minLength": 1, "maxLength": 80}
_LABEL = {"type": "string", "maxLength": 80, "default": ""}
_TEXT = {"type": "string", "minLength": 1, "maxLength": 10_000, "x-that": "reply"}
_UNDO = {
    "open_app": {"tool": "close_app"},
    "set_timer": {"tool": "cancel_timer", "arguments": {"which": "one"}},
}


def _tool(name: str, description: str, /, *, reads: bool = False, **schemas: Mapping[str, Any]) -> Tool:
    def asking(key: str) -> dict[str, Any]:
        asks = {code: table["tools"][name].get("asks", {}).get(key) for code, table in languages().items()}
        return {"x-question": asks} if all(asks.values()) else {}

    parameters = arguments_schema(**{key: {**schema, **asking(key)} for key, schema in schemas.items()})
    return Tool(
        name=name,
        description=description,
        parameters=parameters | asking("whether") | ({"x-undo": _UNDO[name]} if name in _UNDO else {}),
        changes_world=not reads,
        verbs=words("tools", name, "verbs"),
        objects=words("tools", name, "objects"),
        states=words("tools", name, "states"),
        examples=_EXAMPLES[name],
    )


TOOLS: tuple[Tool, ...] = (
    _tool("open_app", "Open or show a program, such as the browser, calculator or terminal.", name=_NAME),
    _tool("close_app", "Close a program, such as the browser, calculator or terminal.", name=_NAME),
    _tool("list_windows", "List the open windows of the PC.", reads=True),
    _tool(
        "set_volume",
        "Make the sound louder or quieter.",
        percent={"type": "integer", "minimum": 0, "maximum": 100, "x-current": {"tool": "get_status", "key": "volume"}},
    ),
    _tool("set_muted", "Mute or unmute the sound.", muted={"type": "boolean"}),
    _tool("media", "Play, pause or skip the music.", action={"type": "string", "enum": list(MEDIA_ACTIONS)}),
    _tool(
        "open_url", "Open a web address.", url={"type": "string", "minLength": 1, "format": "uri", "maxLength": 2000}
    ),
    _tool(
        "set_timer",
        "Start a countdown timer.",
        seconds={"type": "integer", "minimum": 1, "maximum": MAX_TIMER_SECONDS},
        label=_LABEL,
    ),
    _tool(
        "cancel_timer",
        "Cancel a timer.",
        label=_LABEL,
        which={"type": "string", "enum": ["this", "one", "all", "others"], "default": "this"},
    ),
    _tool("write_note", "Write a note or list, or add to one.", title=_LABEL, text=_TEXT),
    _tool("read_note", "Read a note or list.", reads=True, title=_NAME),
    _tool("delete_note", "Delete a whole note or list.", title=_NAME),
    _tool("set_clipboard", "Copy text to the clipboard.", text=_TEXT),
    _tool(
        "get_status",
        "Tell the time, date, volume, current song, open apps, timers, or which notes there are.",
        reads=True,
        about={"type": "string", "enum": [*STATUS_PARTS, "all"], "default": "all"},
        app=_LABEL,
    ),
    _tool("get_time", "Tell the time in another city or country.", reads=True, place=_LABEL),
)

NEEDS: Mapping[Ability, tuple[str, ...]] = {
    Ability.APPS: ("open_app", "close_app"),
    Ability.WINDOWS: ("list_windows",),
    Ability.VOLUME: ("set_volume", "set_muted"),
    Ability.MEDIA: ("media",),
    Ability.URLS: ("open_url",),
    Ability.CLIPBOARD: ("set_clipboard",),
}
"""The tools that go with each ability of a desktop. The rest need none."""
