"""A change of a setting that several nodes have reaches each of them, also one that is down."""

from collections.abc import Collection

from jacky_common.lifecycle import missed_changes
from jacky_common.node import RESTARTS
from jacky_console import declarations
from jacky_console.graph.parameters import LiveSetting


def pass_on(changed: LiveSetting, reached: Collection[str]) -> None:
    same = (changed.name, changed.description.removesuffix(RESTARTS))
    for node, known in declarations.known_settings().items():
        if node not in reached and any((setting.name, setting.description) == same for setting in known):
            missed_changes.leave(node, changed.name, changed.value)
