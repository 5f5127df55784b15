"""The PC tools as the planner and the guard see them. Every word of a description costs time in each prompt."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jacky_common.examples import read_examples
from jacky_common.tools import ONLY_UNDOES, Tool, arguments_schema
from jacky_tools.desktop import Ability
from jacky_tools.language import languages, words

MAX_TIMER_SECONDS = 7 * 24 * 3600
MEDIA_ACTIONS = ("play", "pause", "next", "previous")
STATUS_PARTS = ("time", "date", "volume", "playing", "apps", "timers", "notes")

_EXAMPLES = read_examples(Path(__file__).with_name("examples"))
_NAME = {"type": "string", "minLength": 1, "maxLength": 80}
_LABEL = {"type": "string", "maxLength": 80, "default": ""}
_TEXT = {"type": "string", "minLength": 1, "maxLength": 10_000, "x-that": "reply"}
_SECONDS = {"type": "integer", "minimum": 1, "maximum": MAX_TIMER_SECONDS}
_KEY = {"type": "string"}


def _tool(name: str, description: str, /, *, reads: bool = False, **schemas: Mapping[str, Any]) -> Tool:
    def asking(key: str) -> dict[str, Any]:
        asks = {code: table["tools"][name].get("asks", {}).get(key) for code, table in languages().items()}
        return {"x-question": asks} if all(asks.values()) else {}

    parameters = arguments_schema(**{key: {**schema, **asking(key)} for key, schema in schemas.items()})
    return Tool(
        name=name,
        description=description,
        parameters=parameters | asking("whether"),
        changes_world=not reads,
        verbs=words("tools", name, "verbs"),
        objects=words("tools", name, "objects"),
        states=words("tools", name, "states"),
        examples=_EXAMPLES[name],
    )


def _undoing(name: str, description: str, /, **schemas: Mapping[str, Any]) -> Tool:
    asks = {code: table["tools"][name]["asks"]["whether"] for code, table in languages().items()}
    parameters = arguments_schema(**schemas) | {ONLY_UNDOES: True, "x-question": asks}
    return Tool(name=name, description=description, parameters=parameters)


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
    _tool("set_timer", "Start a countdown timer.", seconds=_SECONDS, label=_LABEL),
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

ALL_TOOLS: tuple[Tool, ...] = (
    *TOOLS,
    _undoing(
        "restore_timers",
        "Let cancelled timers run on.",
        timers={
            "type": "array",
            "items": arguments_schema(seconds=_SECONDS, label=_KEY, due={"type": "number"}),
            "minItems": 1,
        },
    ),
    _undoing("restore_note", "Take a note out of the trash.", title=_KEY),
    _undoing("revert_note", "Take back what a call wrote in a note.", title=_KEY, call_id=_KEY),
    _undoing("restore_clipboard", "Put back the text that a call replaced.", call_id=_KEY),
)
"""With those for a change that no ordinary tool takes back."""

NEEDS: Mapping[Ability, tuple[str, ...]] = {
    Ability.APPS: ("open_app", "close_app"),
    Ability.WINDOWS: ("list_windows",),
    Ability.VOLUME: ("set_volume", "set_muted"),
    Ability.MEDIA: ("media",),
    Ability.URLS: ("open_url",),
    Ability.CLIPBOARD: ("set_clipboard",),
}
"""The tools that go with each ability of a desktop. The rest need none."""
