"""The PC tools as the planner and the guard see them. Every word of a description costs time in each prompt."""

from collections.abc import Mapping
from typing import Any

from jacky_common.languages.examples import read_examples
from jacky_common.tools import ONLY_UNDOES, Tool, arguments_schema
from jacky_tools.pc.desktop import Ability
from jacky_tools.pc.language import languages, words

MAX_TIMER_SECONDS = 7 * 24 * 3600
SNOOZE_SECONDS = 9 * 60
MEDIA_ACTIONS = ("play", "pause", "next", "previous")
STATUS_PARTS = ("time", "date", "volume", "playing", "apps", "timers", "notes")

_EXAMPLES = read_examples("pc")
_NAME = {"type": "string", "minLength": 1, "maxLength": 80}
_LABEL = {"type": "string", "maxLength": 80, "default": ""}
_TEXT = {"type": "string", "minLength": 1, "maxLength": 10_000, "x-that": "reply"}
_SECONDS = {"type": "integer", "minimum": 1, "maximum": MAX_TIMER_SECONDS}
_KEY = {"type": "string"}
_AT = {"type": "string", "format": "date-time", "maxLength": 40}
_TITLE = {"type": "string", "minLength": 1, "maxLength": 500}
_KIND = {"type": "string", "enum": ["any", "alarm", "reminder", "event"], "default": "any"}
_REPEAT, _DAYS, _DAY, _CLOCK = (
    {"type": "string", "format": form, "maxLength": 200, "default": ""} for form in ("rrule", "period", "date", "time")
)
_NEW = {"x-new": True}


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
        which={"type": "string", "enum": ["this", "one", "first", "all", "others"], "default": "this"},
    ),
    _tool(
        "change_timer",
        "Lengthen, shorten, pause or resume a timer.",
        action={"type": "string", "enum": ["longer", "shorter", "pause", "resume"]},
        seconds={**_SECONDS, "minimum": 0, "default": 0},
        label=_LABEL,
        which={"type": "string", "enum": ["this", "one", "first"], "default": "this"},
    ),
    _tool("set_alarm", "Set an alarm for a time of day.", at=_AT, repeat=_REPEAT, label=_LABEL),
    _tool("set_reminder", "Remind the user of something at a time or on a day.", text=_TITLE, at=_AT, repeat=_REPEAT),
    _tool(
        "add_event",
        "Put an event in the calendar.",
        title=_TITLE,
        at=_AT,
        repeat=_REPEAT,
        lasting={"type": "integer", "format": "minutes", "minimum": 0, "maximum": 100_000, "default": 0},
    ),
    _tool(
        "read_agenda",
        "Tell the user's calendar, alarms or reminders.",
        reads=True,
        about=_LABEL,
        days=_DAYS,
        kind=_KIND,
    ),
    _tool(
        "cancel_entry",
        "Cancel an alarm, a reminder or a calendar event.",
        about=_LABEL,
        days=_DAYS,
        clock=_CLOCK,
        kind=_KIND,
        which={"type": "string", "enum": ["this", "all"], "default": "this"},
    ),
    _tool(
        "move_entry",
        "Move an alarm, a reminder or a calendar event.",
        about=_LABEL,
        days=_DAYS,
        clock=_CLOCK,
        kind=_KIND,
        to_day=_DAY | _NEW,
        to_clock=_CLOCK | _NEW,
    ),
    _tool("snooze_alarm", "Snooze what has just rung.", seconds={**_SECONDS, "default": SNOOZE_SECONDS}),
    _tool("remove_items", "Cross items off a list.", items=_TITLE, title=_LABEL),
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
        day=_DAY,
    ),
    _tool(
        "get_time",
        "Tell the time in another place, or a date's weekday, or count days.",
        reads=True,
        place=_LABEL,
        about={"type": "string", "enum": ["time", "date"], "default": "time"},
        dates={**_DAY, "format": "dates"},
    ),
    _tool("calculate", "Do a sum, or convert a unit.", reads=True, expression={**_TITLE, "format": "sum"}),
)

ALL_TOOLS: tuple[Tool, ...] = (
    *TOOLS,
    _undoing(
        "restore_timers",
        "Let cancelled timers run on.",
        timers={
            "type": "array",
            "items": arguments_schema(
                seconds=_SECONDS, label=_KEY, due={"type": "number"}, paused={"type": "integer", "default": 0}
            ),
            "minItems": 1,
        },
    ),
    _undoing("add_items", "Add items to a list, a line each.", title=_LABEL, items=_TITLE),
    _undoing("revert_agenda", "Take back what a call changed in the agenda.", call_id=_KEY),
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
