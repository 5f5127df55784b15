"""The robot's link node: the paired machine, and no other, reaches the audio and kinect nodes through it."""

import math
import time
from contextlib import suppress
from functools import partial
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.serialization import deserialize_message, serialize_message

from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.link import routes
from jacky_common.link.lane import LAPSE_SECONDS
from jacky_common.link.pairing import Side
from jacky_common.link.relay import ANSWER_SECONDS
from jacky_common.link.shell import LinkShell
from jacky_common.node import run
from jacky_common.ros import calls, qos


class RobotLinkNode(LinkShell):
    def __init__(self) -> None:
        super().__init__(Side.ROBOT)
        self._wanted_at = -math.inf
        self._frames: list[Any] = []
        self._caller = WorkerThread("calls")
        self._reporting = {self.resolve_topic_name(node): node for node in routes.NODES}
        self.takers[routes.CAMERA] = self._on_wanted
        for topic in routes.TO_ROBOT:
            self.offer(topic, topic.name)
        for topic in routes.AUDIO:
            self.export(topic, topic.name)
        for name, kind in routes.SERVICES.items():
            self.takers[name] = partial(self._on_call, name, self.create_client(kind, name))
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, qos.SENSOR)

    def tend(self) -> None:
        super().tend()
        if self.count_publishers(routes.COLOUR.name):
            self.send(routes.CAMERA)
        # The kinect node compresses frames only while they have a subscriber.
        if time.monotonic() - self._wanted_at > LAPSE_SECONDS:
            while self._frames:
                self.destroy_subscription(self._frames.pop())
        elif not self._frames:
            self._frames = [self.export(topic, topic.name) for topic in routes.FRAMES]

    def close(self) -> None:
        super().close()
        self._caller.shutdown(wait=False, cancel_futures=True)

    def _on_wanted(self, _: bytes) -> None:
        self._wanted_at = time.monotonic()

    def _on_health(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if node := self._reporting.get(status.name):
                status.name = f"/{node}"
                self.send_on(routes.HEALTH, serialize_message(DiagnosticArray(status=[status])))

    def _on_call(self, service: str, client: Any, content: bytes) -> None:
        call, request = content[: routes.CALL_ID_BYTES], content[routes.CALL_ID_BYTES :]
        self._caller.submit(self._call, service, client, call, deserialize_message(request, client.srv_type.Request))

    def _call(self, service: str, client: Any, call: bytes, request: Any) -> None:
        with suppress(ConnectionError, TimeoutError):
            self.send(service, call + serialize_message(calls.call(client, request, ANSWER_SECONDS)), routes.CALL_DEPTH)


def main() -> None:
    run(RobotLinkNode)


if __name__ == "__main__":
    main()
