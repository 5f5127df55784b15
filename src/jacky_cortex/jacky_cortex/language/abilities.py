"""What a tool can do, judged from its name and the shape of its arguments."""

from collections.abc import Sequence
from dataclasses import dataclass

from jacky_common.tools import Tool
from jacky_cortex.language.clauses import ADDRESS
from jacky_cortex.language.meaning import (
    REMOVALS,
    Meaning,
    Mention,
    choice_senses,
    name_senses,
)
from jacky_cortex.language.quantities import durations

PROGRAM, PAGE = "app", "page"


@dataclass(frozen=True)
class Ability:
    name: str
    actions: frozenset[str]
    things: frozenset[str]
    takes_time: bool
    takes_number: bool
    takes_text: bool
    """It requires words of the user's choosing, so an unknown noun may be its argument."""

    @staticmethod
    def of(tool: Tool) -> "Ability":
        actions, things = name_senses(tool.name)
        schemas = {key: s for key, s in tool.parameters.get("properties", {}).items() if isinstance(s, dict)}
        for key, schema in schemas.items():
            for value in (True, False) if schema.get("type") == "boolean" else schema.get("enum", ()):
                actions |= choice_senses(key, value)
        numeric = [key for key, schema in schemas.items() if schema.get("type") in ("integer", "number")]
        timed = any(durations(f"2 {key}") for key in numeric)
        if numeric and not timed:
            actions |= {"up", "down"}
        if actions & {"mute", "unmute"}:
            things |= {"sound"}
        free = any(s.get("type") == "string" and not {"enum", "default"} & set(s) for s in schemas.values())
        return Ability(tool.name, actions, things, timed, bool(numeric) and not timed, free)

    @property
    def removes(self) -> bool:
        return bool(self.actions & REMOVALS)

    def does(self, action: Mention) -> bool:
        return self.name in action.tools or bool(self.actions & action.senses)

    def concerns(self, meaning: Meaning) -> int:
        """2 for a thing in the tool's own words, 1 for a thing of its kind."""
        things = meaning.things
        addressed = any(word.text == ADDRESS for word in meaning.clause.words)
        named = {at for name in meaning.names for at in name.at}
        in_a_browser = named and any(PAGE in thing.senses and named.isdisjoint(thing.at) for thing in things)
        if PAGE in self.things and (addressed or in_a_browser):
            return 4
        if any(self.name in thing.tools for thing in things) or (PROGRAM in self.things and meaning.names):
            return 2
        return int(any(self.things & thing.senses for thing in things))


def topical(candidates: Sequence[Ability], tools: Sequence[Tool], recent: Sequence[str]) -> list[Ability]:
    """Those that concern the thing last dealt with: what "it" is."""
    known = {tool.name: Ability.of(tool) for tool in tools}
    for name in reversed(recent):
        things = known[name].things if name in known else name_senses(name)[1]
        if fitting := [ability for ability in candidates if ability.name == name or ability.things & things]:
            return fitting
    return []
