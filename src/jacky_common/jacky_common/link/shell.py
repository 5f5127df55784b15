"""What the link nodes of both machines do: follow the saved pairing, and carry topics between DDS and the link."""

import shlex
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.serialization import deserialize_message

from jacky_common.errors import JackyError
from jacky_common.link import pairing
from jacky_common.link.end import End
from jacky_common.link.lane import Kind
from jacky_common.link.pairing import Side
from jacky_common.link.ports import Ports
from jacky_common.link.routes import Topic
from jacky_common.node import NAMESPACE, JackyNode

TEND_SECONDS = 0.5
PATIENCE_SECONDS = 5.0
"""After its start, before it says that the other machine is away."""

_AWAY = {
    Side.ROBOT: "The paired machine is not connected. Start `jacky network:=lan` there.",
    Side.COMPANION: "The paired robot is not connected. Start `jacky run senses network:=lan` there.",
}


class LinkShell(JackyNode):
    """While it is not paired it has no socket on the network."""

    def __init__(self, side: Side) -> None:
        super().__init__("link")
        self.takers: dict[str, Callable[[bytes], object]] = {}
        """By route, what is done with a parcel, on the link's thread. One of any other route is dropped."""
        self._side = side
        own = self.get_namespace()
        self._namespace = (own.rpartition("/")[0] or "/") if side is Side.ROBOT else own
        self._end: End | None = None
        self._opened_at = 0.0
        self._states: dict[Topic, bytes] = {}
        self.create_timer(TEND_SECONDS, self.tend)

    def export(self, topic: Topic, name: str) -> Any:
        """Send what is published here under `name`. The result is the subscription."""
        return self.create_subscription(topic.type, name, partial(self.send_on, topic), topic.qos, raw=True)

    def offer(self, topic: Topic, name: str) -> Any:
        """Publish under `name` what arrives. The result is the publisher."""
        publisher = self.create_publisher(topic.type, name, topic.qos)
        self.takers[topic.name] = lambda content: publisher.publish(deserialize_message(content, topic.type))
        return publisher

    def send_on(self, topic: Topic, content: bytes) -> None:
        if topic.is_state:
            self._states[topic] = content
        self.send(topic.name, content, topic.depth, topic.lane)

    def send(self, route: str, content: bytes = b"", depth: int = 1, lane: Kind = Kind.CONTROL) -> None:
        if end := self._end:
            end.send(lane, route, content, depth)

    def tend(self) -> None:
        option = "" if self._namespace == NAMESPACE else f" --namespace {shlex.quote(self._namespace)}"
        how = f"run `jacky pair{option}` on the robot, and `jacky pair --enter{option}` on the other machine."
        try:
            self._follow_pairing()
        except JackyError as error:
            self._hang_up()
            self.fail("link", f"{error} To pair anew, {how}")
            return
        if not self._end:
            self.warn("link", f"This machine is not paired, so nothing crosses the network. To pair it, {how}")
        elif self._end.connected:
            self.recover("link")
        elif time.monotonic() - self._opened_at > PATIENCE_SECONDS:
            self.warn("link", f"{_AWAY[self._side]} If it has been unpaired, {how}")
        for topic, content in self._states.items():  # for a machine that has only just come
            self.send_on(topic, content)

    def close(self) -> None:
        self._hang_up()

    def _hang_up(self) -> None:
        end, self._end = self._end, None
        if end:
            end.close()

    def _follow_pairing(self) -> None:
        saved = pairing.saved(self._side, self._namespace)
        if self._end and self._end.pairing != saved:
            self._hang_up()
        if self._end:
            self._end.check()
        elif saved:
            self._end = End(self._side, saved, Ports(self.context.get_domain_id()), self._deliver)
            self._opened_at = time.monotonic()

    def _deliver(self, route: str, content: bytes) -> None:
        try:
            if taker := self.takers.get(route):
                taker(content)
        except (RuntimeError, ValueError, MemoryError):  # what rclpy raises at bytes that are no such message
            self.warn("messages", "The other machine has sent what cannot be read. Run the same Jacky on both.")
