"""A request's actions, as the tools that could serve each."""

from collections.abc import Sequence

from jacky_common.tools import Tool
from jacky_cortex.intent import Intent

MAX_CALLS = 8

Step = tuple[Tool, ...]
"""One requested action: the tools that could serve it."""


def named(tools: Sequence[Tool], names: Sequence[str]) -> Step:
    return tuple(tool for name in names for tool in tools if tool.name == name)


def requested(tools: Sequence[Tool], intent: Intent) -> list[Step]:
    return [] if intent.forbids else [named(tools, names) for names in intent.actions[:MAX_CALLS]]


def without(steps: list[Step], called: Sequence[str]) -> list[Step]:
    """The steps that are left once each call has served the first one that it can."""
    rest = list(steps)
    for name in called:
        if served := next((step for step in rest if any(tool.name == name for tool in step)), None):
            rest.remove(served)
    return rest
