"""The companion's link node: the paired robot's topics and parameter services appear below `link/`."""

import secrets
import time
from concurrent.futures import Future
from functools import partial
from typing import Any

from rclpy.serialization import deserialize_message, serialize_message

from jacky_common.link import routes
from jacky_common.link.lan import LINK
from jacky_common.link.pairing import Side
from jacky_common.link.shell import LinkShell
from jacky_common.node import run

CALL_SECONDS = 5.0
"""After which a call gets an empty answer. The relay has given it up by then."""


class LinkNode(LinkShell):
    def __init__(self) -> None:
        super().__init__(Side.COMPANION)
        self._has_camera = False
        self._frames: list[Any] = []
        self._calls: dict[bytes, tuple[float, Future[Any]]] = {}
        self.takers[routes.CAMERA] = self._on_camera
        for topic in routes.TO_ROBOT:
            self.export(topic, f"{LINK}/{topic.name}")
        for topic in (*routes.AUDIO, routes.HEALTH):
            self.offer(topic, f"{LINK}/{topic.name}")
        for name, kind in routes.SERVICES.items():
            self.create_service(kind, f"{LINK}/{name}", partial(self._on_call, name), callback_group=self.concurrent)
            self.takers[name] = partial(self._on_answer, kind)

    def tend(self) -> None:
        super().tend()
        if self._has_camera and not self._frames:
            self._frames = [self.offer(topic, f"{LINK}/{topic.name}") for topic in routes.FRAMES]
        if any(publisher.get_subscription_count() for publisher in self._frames):
            self.send(routes.CAMERA)
        for call, (deadline, _) in self._calls.copy().items():
            if time.monotonic() > deadline:
                self._finish(call, None)

    def _on_camera(self, _: bytes) -> None:
        self._has_camera = True

    async def _on_call(self, service: str, request: Any, response: Any) -> Any:
        call = secrets.token_bytes(routes.CALL_ID_BYTES)
        answer: Future[Any] = Future()
        self._calls[call] = (time.monotonic() + CALL_SECONDS, answer)
        self.send(service, call + serialize_message(request), routes.CALL_DEPTH)
        return await self.result_of(answer) or response

    def _on_answer(self, kind: Any, content: bytes) -> None:
        call, answer = content[: routes.CALL_ID_BYTES], content[routes.CALL_ID_BYTES :]
        self._finish(call, deserialize_message(answer, kind.Response))

    def _finish(self, call: bytes, answer: Any) -> None:
        if waiting := self._calls.pop(call, None):
            waiting[1].set_result(answer)


def main() -> None:
    run(LinkNode)


if __name__ == "__main__":
    main()
