"""How a node fares, as it says on `/diagnostics`."""

from collections.abc import Mapping
from dataclasses import dataclass

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

DOWN = "down"
"""The state of a node that should report and does not."""
SILENT_SECONDS = 5.0
"""A node reports twice a second. After this long without a report it counts as down."""


@dataclass(frozen=True)
class Health:
    ready: bool
    failed: bool
    troubles: Mapping[str, str]
    """One line for each subject."""
    restarts: int = 0
    """How often its launcher has had to start it again."""

    @property
    def state(self) -> str:
        if self.failed:
            return "failed"
        return "starting" if not self.ready else "warning" if self.troubles else "ready"


def reports(message: DiagnosticArray, namespace: str) -> dict[str, Health]:
    """By name, the health of those of Jacky's nodes that are in exactly this namespace."""
    found = {}
    for status in message.status:
        space, _, name = status.name.rpartition("/")
        values = {pair.key: pair.value for pair in status.values}
        if (space or "/") == namespace and "ready" in values:
            ready, restarts = values.pop("ready") == "true", values.pop("restarts", "")
            failed = status.level == DiagnosticStatus.ERROR
            found[name] = Health(ready, failed, values, int(restarts) if restarts.isdecimal() else 0)
    return found
