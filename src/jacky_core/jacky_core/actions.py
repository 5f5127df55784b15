"""All that the core can do. It chooses an action, and code reads any number from the request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from jacky_language.quantities import durations, numbers
from jacky_sim.pc.desktop import APPS

SAID, LOUDER, QUIETER = "$said", "+10", "-10"
MAX_STEPS = 3
"""Actions in a turn, the last `STOP` among them."""


@dataclass(frozen=True)
class Action:
    tool: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def filled(self, request: str, volume: int) -> dict[str, Any] | None:
        """None if the request lacks the number."""

        def value(name: str, given: Any) -> Any:
            if given in (LOUDER, QUIETER):
                return min(100, max(0, volume + int(given)))
            if given != SAID:
                return given
            said = (durations(request) if name == "seconds" else []) or numbers(request)
            return round(said[-1]) if said else None

        found = {name: value(name, given) for name, given in self.arguments.items()}
        return None if None in found.values() else found


STOP = 0
ACTIONS = (
    Action(),
    *(Action(tool, {"name": app.id}) for tool in ("open_app", "close_app") for app in APPS),
    *(Action("set_volume", {"percent": percent}) for percent in (SAID, LOUDER, QUIETER)),
    *(Action("set_muted", {"muted": muted}) for muted in (True, False)),
    *(Action("media", {"action": action}) for action in ("play", "pause", "next", "previous")),
    Action("set_timer", {"seconds": SAID}),
    Action("cancel_timer"),
)
