"""Which nodes are down for the cortex, by the sign that `jacky status` and the page go by."""

from diagnostic_msgs.msg import DiagnosticArray

from jacky_common.lifecycle.health import SILENT_SECONDS, reports
from jacky_common.node import BEAT_SECONDS, JackyNode
from jacky_common.ros import qos


class Silence:
    """Time is counted in the cortex's own reports, so that a pause of the whole graph makes no node look silent."""

    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._beats = 0
        self._heard_at: dict[object, int] = {}
        node.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, qos.SENSOR)

    def __contains__(self, name: object) -> bool:
        """Whether this node has reported, and has since stopped."""
        return (self._beats - self._heard_at.get(name, self._beats)) * BEAT_SECONDS > SILENT_SECONDS

    def _on_health(self, message: DiagnosticArray) -> None:
        for name in reports(message, self._node.get_namespace()):
            self._beats += name == self._node.get_name()
            self._heard_at[name] = self._beats
