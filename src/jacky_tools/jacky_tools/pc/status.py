"""The PC's present state, as far as Jacky may see it."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from jacky_tools.pc.catalog import ALL_TOOLS, STATUS_PARTS
from jacky_tools.pc.computer import Pc
from jacky_tools.pc.desktop import App, DesktopError
from jacky_tools.pc.phrases import Phrases
from jacky_tools.timers.store import Timer

_SNAPSHOT_DAYS, _SNAPSHOT_ENTRIES, _SEARCHED = 14, 30, 5_000


def read(pc: Pc) -> dict[str, Any]:
    """A part that is not allowed, or that does not answer, is left out."""
    now = pc.clock.now()

    def media() -> dict[str, Any]:
        player = pc.desktop.player()
        return {"playing": True, "title": player.title} if player and player.playing else {"playing": False}

    parts: Mapping[str, Callable[[], dict[str, Any]]] = {
        "set_volume": lambda: {"volume": pc.desktop.volume(), "muted": pc.desktop.muted()},
        "media": media,
        "open_app": lambda: {"apps": sorted(app.name for app in pc.desktop.running())},
        "set_timer": lambda: {"timers": time_left(pc.timers.pending, now.timestamp())},
        "read_note": lambda: {"notes": pc.notes.titles()},
    }
    state: dict[str, Any] = {"time": now.isoformat(timespec="seconds"), "date": now.date().isoformat()}
    for tool, part in parts.items():
        if pc.offers(tool):
            with contextlib.suppress(DesktopError, OSError):
                state |= part()
    return state


def time_left(timers: Sequence[Timer], now: float) -> list[dict[str, Any]]:
    return [
        {"seconds": t.seconds, "label": t.label, "left": t.left(now)} | ({"paused": True} if t.paused else {})
        for t in timers
    ]


def in_words(state: Mapping[str, Any], about: str, apps: Sequence[App], phrases: Phrases) -> str:
    """One part of the state, or all; or whether some apps are open."""
    if apps and "apps" in state:
        sentences = [phrases.say("app_open" if a.name in state["apps"] else "app_not_open", app=a.name) for a in apps]
    else:
        asked = (part for part in STATUS_PARTS if about in (part, "all"))
        sentences = [_part_in_words(part, state, phrases) for part in asked if part in state]
    return " ".join(sentences) or phrases.say("unseen")


def snapshot(pc: Pc) -> dict[str, Any]:
    """What a simulated PC needs to stand in for this one. The clipboard and the notes' texts stay private."""
    state = read(pc)
    state.pop("title", None)
    del state["date"]
    state["notes"] = dict.fromkeys(state.get("notes", ()), "")
    if pc.offers("read_agenda"):
        with contextlib.suppress(DesktopError, OSError):
            state |= {"agenda": entries} if (entries := upcoming(pc, _SNAPSHOT_DAYS)[:_SNAPSHOT_ENTRIES]) else {}
    if pc.offers("open_app"):
        state["installed"] = {app.name: list(app.aliases) for app in pc.desktop.installed()}
    return state | {"without": [tool.name for tool in ALL_TOOLS if not pc.offers(tool.name)]}


def upcoming(pc: Pc, days: int) -> list[dict[str, str]]:
    """Each entry's next time, as a task writes it."""
    now, found = pc.clock.now(), dict[str, dict[str, str]]()
    for each in pc.agenda.between(now.date(), now.date() + timedelta(days), most=_SEARCHED):
        if (start := pc.agenda.local(each.start)) > now or each.is_all_day:
            at = start.date().isoformat() if each.is_all_day else f"{start:%Y-%m-%dT%H:%M}"
            repeat = each.repeat.removeprefix("RDATE")
            found.setdefault(each.uid, {"kind": each.kind.value, "at": at, "title": each.title, "repeat": repeat})
    return list(found.values())


def _part_in_words(part: str, state: Mapping[str, Any], phrases: Phrases) -> str:
    if part in ("time", "date"):
        return phrases.moment(part, datetime.fromisoformat(state["time"]))
    if part == "volume":
        return phrases.say("sound_off" if state["muted"] else "sound_on", **state)
    if part == "playing":
        playing = "playing_title" if state.get("title") else "play"
        return phrases.say(playing if state["playing"] else "not_playing", **state)
    items = [timer_in_words(timer, phrases) for timer in state[part]] if part == "timers" else state[part]
    return phrases.say(part, items=phrases.listing(items)) if items else phrases.say(f"no_{part}")


def timer_in_words(timer: Mapping[str, Any], phrases: Phrases) -> str:
    words = phrases.say(
        "named_time_left" if timer["label"] else "time_left",
        label=timer["label"],
        left=phrases.duration(timer["left"]),
        length=phrases.duration(timer["seconds"]),
    )
    return phrases.say("paused", timer=words) if timer.get("paused") else words
