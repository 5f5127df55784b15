"""Which nodes are well, starting or down, from their reports on `/diagnostics`."""

from collections.abc import Collection
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus

SILENT_SECONDS = 6.0
"""A node reports twice a second; after this long without a report it counts as down."""
ALWAYS_EXPECTED = ("cortex", "guard")


class Health:
    def __init__(self, namespace: str) -> None:
        self._prefix = f"{namespace.rstrip('/')}/"
        self._expected = set(ALWAYS_EXPECTED)
        self._reports: dict[str, tuple[float, dict[str, Any]]] = {}
        self._since = 0.0

    def listen_from(self, now: float) -> None:
        """Reports are read only while a page is open, so a node's silence counts from here."""
        self._since = now
        self._reports.clear()

    def report(self, status: Any, now: float) -> None:
        name, troubles = status.name.removeprefix(self._prefix), {pair.key: pair.value for pair in status.values}
        if name != status.name and "/" not in name and "ready" in troubles:
            ready = troubles.pop("ready") == "true"
            state = "failed" if status.level == DiagnosticStatus.ERROR else "ready" if ready else "starting"
            self._reports[name] = (now, {"state": state, "troubles": troubles})
            self._expected.add(name)

    def expect(self, names: Collection[str]) -> None:
        self._expected.update(names)

    def nodes(self, discovered: Collection[str], now: float) -> dict[str, dict[str, Any]]:
        nodes = {}
        for name in sorted(self._expected):
            heard, last = self._reports.get(name, (self._since, {"state": "ready", "troubles": {}}))
            is_up = name in discovered and now - heard < SILENT_SECONDS
            nodes[name] = last if is_up else {"state": "down", "troubles": {}}
        return nodes
