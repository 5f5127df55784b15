"""A PC as the tools use it: which tools it can serve, and how a change is made and read back."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from jacky_common.tools import Call, Tool, Withheld
from jacky_tools.agenda.entries import Occurrence
from jacky_tools.agenda.store import Agenda
from jacky_tools.notes.store import Notes
from jacky_tools.pc.catalog import ALL_TOOLS, NEEDS
from jacky_tools.pc.clock import Clock
from jacky_tools.pc.desktop import Ability, Desktop, DesktopError, Lack
from jacky_tools.pc.language import languages
from jacky_tools.pc.phrases import Phrases
from jacky_tools.pc.replaced import Replaced
from jacky_tools.settings import PERMISSIONS
from jacky_tools.timers.store import Timers

_LOOK_EVERY = 0.1  # seconds


class NotDone(Exception):
    """A call that ends without success, for a reason that is a phrase of the language files."""

    def __init__(self, phrase: str, **values: object) -> None:
        self.phrase, self.values = phrase, values


@dataclass
class Pc:
    desktop: Desktop
    notes: Notes
    timers: Timers
    agenda: Agenda
    clock: Clock
    forbidden: frozenset[str] = frozenset()
    lacks: Mapping[Ability, Lack] = field(default_factory=dict)
    replaced: Replaced = field(default_factory=Replaced)
    rang: list[tuple[Occurrence, datetime]] = field(default_factory=list)
    """The last entry that rang, and when."""

    def survey(self) -> None:
        self.lacks = self.desktop.survey()

    def obey_epoch(self) -> None:
        """Drop what was deleted or replaced before the last forgetting."""
        self.replaced.obey_epoch()
        self.notes.trash.obey_epoch()

    def hush(self) -> None:
        """For a "Stop" that is no turn, and so gets no receipt and no answer."""
        with contextlib.suppress(DesktopError, OSError):
            if self.offers("media") and (player := self.desktop.player()) and player.playing:
                self.operate(Call(tool="media", arguments={"action": "pause"}), lambda: self.desktop.control("pause"))

    def offers(self, tool: str) -> bool:
        return tool not in self.forbidden and not any(tool in NEEDS[ability] for ability in self.lacks)

    def tools(self) -> list[Tool]:
        """Those that are allowed and that this desktop can serve. It asks nothing of the desktop."""
        apps = [name.lower() for app in self.desktop.installed() for name in (app.name, *app.aliases)]
        return [
            _knowing(tool, apps) if tool.name in NEEDS[Ability.APPS] else tool
            for tool in ALL_TOOLS
            if self.offers(tool.name)
        ]

    def withheld(self) -> list[Withheld]:
        """The other tools, each with the reason."""
        permissions = {tool: permission.name for permission, tools in PERMISSIONS.items() for tool in tools}

        def reason(tool: str, phrases: Phrases) -> str:
            return phrases.switched_off(permissions[tool]) if tool in self.forbidden else phrases.say("lacking")

        return [
            Withheld(tool, {code: reason(tool.name, Phrases(code)) for code in languages()})
            for tool in ALL_TOOLS
            if not self.offers(tool.name)
        ]

    def operate(self, call: Call, step: Callable[[], object]) -> None:
        """Every call touches the PC through here, so this is where a simulation puts its faults."""
        step()

    def change(
        self,
        call: Call,
        step: Callable[[], object],
        is_there: Callable[[], bool | None],
        *,
        within: float = 2.0,
        lasting: float = 0.0,
    ) -> None:
        """Make a change, and return only once it has been read back, and again `lasting` seconds later."""
        self.operate(call, step)
        started = self.clock.now()
        while True:
            if (seen := is_there()) and lasting:
                self.clock.sleep(lasting)
                seen = is_there()
            if seen:
                return
            if not 0 <= (self.clock.now() - started).total_seconds() < within:
                raise NotDone("no_sign" if seen is None else "no_change")
            self.clock.sleep(_LOOK_EVERY)


def _knowing(tool: Tool, apps: Sequence[str]) -> Tool:
    """With the installed apps as words that claim it, and as values of its `name`."""
    name = {**tool.parameters["properties"]["name"], "examples": list(dict.fromkeys(apps))}
    parameters = {**tool.parameters, "properties": {"name": name}}
    return replace(tool, objects=tuple(dict.fromkeys((*tool.objects, *apps))), parameters=parameters)
