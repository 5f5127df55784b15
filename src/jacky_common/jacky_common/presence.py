"""Keeps a node's name in the ROS graph across a pause.

When a DDS lease runs out, each side drops the other's node names. Topics and services match again by themselves, but
the names are sent only when a node gains or loses an endpoint. So whoever has paused, or sees endpoints without a name,
asks every node to do that.
"""

import time

from rclpy.node import Node
from std_msgs.msg import Empty

from jacky_common import qos

TOPIC = "/_jacky_presence"
PAUSE_SECONDS = 3.0
"""Between two looks. The lease is 5 s, and is renewed every second."""
CALLS = 6
"""At successive looks, since the first may come before the others have been found again."""
_NAMELESS = "_NODE_NAME_UNKNOWN_"


class Presence:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._caller = node.create_publisher(Empty, TOPIC, qos.STREAM)
        node.create_subscription(Empty, TOPIC, self._on_call, qos.STREAM)
        self._looked: float | None = None
        self._nameless: set[bytes] = set()
        self._calls = 0
        self._is_called = False

    def look(self) -> None:
        """Call it twice a second."""
        now = time.clock_gettime(time.CLOCK_BOOTTIME)
        endpoints = self._node.get_publishers_info_by_topic(TOPIC)
        nameless = {bytes(each.endpoint_gid) for each in endpoints if each.node_name == _NAMELESS}
        if self._looked and now - self._looked > PAUSE_SECONDS:
            self._calls = CALLS
        if self._calls or nameless & self._nameless:  # a node that starts is nameless for a moment
            self._caller.publish(Empty())
        self._looked, self._nameless, self._calls = now, nameless, max(self._calls - 1, 0)
        if self._is_called:
            self._is_called = False
            self._node.destroy_publisher(self._node.create_publisher(Empty, f"{TOPIC}/answer", 1))

    def _on_call(self, _: Empty) -> None:
        self._is_called = True
