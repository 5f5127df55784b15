"""The only process that faces the network. The gateway starts it, and it ends with the gateway.

It has the four `fleet/` services and a pipe: no parameters, no log topic, no client and no subscription.
"""

import os
import signal
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import rclpy
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.serialization import deserialize_message, serialize_message
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future

from jacky_common.ros import qos
from jacky_memory.fleet.services import SERVICES
from jacky_memory.refusals import Code

MAX_WAITING = 32
MAX_REQUEST_BYTES = 100_000
_TOO_LARGE = f"The request is too large: the limit is {MAX_REQUEST_BYTES:,} bytes."


class Front:
    def __init__(self, pipe: Connection, namespace: str) -> None:
        self._pipe = pipe
        self._waiting: dict[bytes, Any] = {}
        self.executor = SingleThreadedExecutor()
        node = rclpy.create_node(
            "fleet",
            namespace=namespace,
            enable_rosout=False,
            start_parameter_services=False,
            parameter_overrides=[Parameter("start_type_description_service", value=False)],
        )
        for publisher in list(node.publishers):  # rclpy always makes one for parameter events
            node.destroy_publisher(publisher)
        group = ReentrantCallbackGroup()
        for number, service in enumerate(SERVICES):
            name, relay = f"fleet/{service.name}", self._relay(number)
            node.create_service(service.kind, name, relay, qos_profile=qos.STREAM, callback_group=group)
        self.executor.add_node(node)
        pipe.send_bytes(b"open")

    def _relay(self, number: int) -> Callable[[Any, Any], Awaitable[Any]]:
        response = SERVICES[number].kind.Response

        async def relay(request: Any, _: Any) -> Any:
            payload = serialize_message(request)
            if len(payload) > MAX_REQUEST_BYTES:
                return response(error_code=int(Code.BAD_REQUEST), error_msg=_TOO_LARGE)
            if len(self._waiting) >= MAX_WAITING:
                return response(error_code=int(Code.BUSY), error_msg="Too many requests are waiting.")
            ticket = bytes([number]) + os.urandom(8)
            answered: Any = Future(executor=self.executor)
            self._waiting[ticket] = answered
            self._pipe.send_bytes(ticket)
            self._pipe.send_bytes(payload)
            return deserialize_message(await answered, response)

        return relay

    def listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._waiting.pop(self._pipe.recv_bytes()).set_result(self._pipe.recv_bytes())
                self.executor.wake()


def main() -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    door = Front(Connection(int(sys.argv[1])), sys.argv[2])
    listener = threading.Thread(target=door.listen, daemon=True)
    listener.start()
    while listener.is_alive() and not stopping.is_set():
        door.executor.spin_once(timeout_sec=0.2)
    rclpy.try_shutdown()


if __name__ == "__main__":
    main()
