"""Which nodes belong to the graph, and which of them report."""

import math
from collections.abc import Collection

from diagnostic_msgs.msg import DiagnosticArray

from jacky_common.lifecycle.health import SILENT_SECONDS, Health, reports

ALWAYS_EXPECTED = ("cortex", "guard")
_UNHEARD = Health(ready=True, failed=False, troubles={})


class RollCall:
    def __init__(self, namespace: str) -> None:
        self._namespace = namespace
        self.expected = set(ALWAYS_EXPECTED)
        self._reports: dict[str, tuple[float, Health]] = {}
        self._since = 0.0

    def listen_from(self, now: float) -> None:
        """Reports are read only while a page is open, so a node's silence counts from here."""
        self._since = now
        self._reports.clear()

    def hear(self, message: DiagnosticArray, now: float) -> None:
        for name, health in reports(message, self._namespace).items():
            self._reports[name] = (now, health)
            self.expected.add(name)

    def health(self, discovered: Collection[str], now: float) -> dict[str, Health]:
        present = self.expected.intersection(discovered)
        for name in self._reports.keys() - present:  # its successor must not pass for ready by this one's last report
            self._reports[name] = (-math.inf, _UNHEARD)
        last = {name: self._reports.get(name, (self._since, _UNHEARD)) for name in present}
        return {name: health for name, (heard, health) in last.items() if now - heard < SILENT_SECONDS}
