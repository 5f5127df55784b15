"""The PC's present state, as far as Jacky may see it."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any

from jacky_tools.catalog import TOOLS
from jacky_tools.desktop import DesktopError
from jacky_tools.pc import Pc
from jacky_tools.phrases import Phrases


def read(pc: Pc) -> dict[str, Any]:
    """A part that is not allowed, or that does not answer, is left out."""
    now = pc.clock.now()

    def media() -> dict[str, Any]:
        player = pc.desktop.player()
        return {"playing": True, "title": player.title} if player and player.playing else {"playing": False}

    def timers() -> dict[str, Any]:
        left = ((timer, max(round(timer.due - now.timestamp()), 1)) for timer in pc.timers.pending)
        return {"timers": [{"seconds": t.seconds, "label": t.label, "left": seconds} for t, seconds in left]}

    parts: Mapping[str, Callable[[], dict[str, Any]]] = {
        "set_volume": lambda: {"volume": pc.desktop.volume(), "muted": pc.desktop.muted()},
        "media": media,
        "open_app": lambda: {"apps": sorted(app.name for app in pc.desktop.running())},
        "set_timer": timers,
        "read_note": lambda: {"notes": pc.notes.titles()},
    }
    state: dict[str, Any] = {"time": now.isoformat(timespec="seconds")}
    for tool, part in parts.items():
        if pc.offers(tool):
            with contextlib.suppress(DesktopError, OSError):
                state |= part()
    return state


def in_words(state: Mapping[str, Any], phrases: Phrases) -> list[str]:
    """All but the time."""
    sentences = []
    if "volume" in state:
        sentences.append(phrases.say("sound_off" if state["muted"] else "sound_on", **state))
    if "playing" in state:
        playing = "playing_title" if state.get("title") else "play"
        sentences.append(phrases.say(playing if state["playing"] else "not_playing", **state))
    for part in ("apps", "timers", "notes"):
        if items := state.get(part):
            named = [_time_left(timer, phrases) for timer in items] if part == "timers" else items
            sentences.append(phrases.say(part, items=phrases.listing(named)))
        elif part in state:
            sentences.append(phrases.say(f"no_{part}"))
    return sentences


def snapshot(pc: Pc) -> dict[str, Any]:
    """What a simulated PC needs to stand in for this one. The clipboard and the notes' texts stay private."""
    state = read(pc)
    state.pop("title", None)
    state["notes"] = dict.fromkeys(state.get("notes", ()), "")
    if pc.offers("open_app"):
        state["installed"] = {app.name: list(app.aliases) for app in pc.desktop.installed()}
    return state | {"without": [tool.name for tool in TOOLS if not pc.offers(tool.name)]}


def _time_left(timer: Mapping[str, Any], phrases: Phrases) -> str:
    return phrases.say(
        "named_time_left" if timer["label"] else "time_left",
        label=timer["label"],
        left=phrases.duration(timer["left"]),
        length=phrases.duration(timer["seconds"]),
    )
