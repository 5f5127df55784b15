"""Carries other robots' calls to memory.

A DDS profile holds for a whole process, and a client shows the name of its service to every peer. So this node stays
on loopback like the rest, and a child process that has nothing but the four services faces the network.
"""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

from rclpy.serialization import deserialize_message, serialize_message

from jacky_common.isolation import dds
from jacky_common.node import JackyNode, run
from jacky_common.ros import calls
from jacky_memory.fleet.services import FOR_ROBOTS, SERVICES
from jacky_memory.refusals import Code

ANSWER_SECONDS = 30.0
AT_ONCE = 4
_PUBLIC = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET", "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"}  # no shared memory


class GatewayNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("gateway")
        self.ready = False
        self._memory: list[Any] = [
            self.create_client(service.kind, f"{FOR_ROBOTS}/{service.name}") for service in SERVICES
        ]
        self._callers = ThreadPoolExecutor(AT_ONCE, thread_name_prefix="fleet")
        self._sending = threading.Lock()
        self._pipe, theirs = Pipe()
        environment = {name: value for name, value in os.environ.items() if name not in dds.PROFILE_VARIABLES}
        self._door = subprocess.Popen(
            [sys.executable, "-m", "jacky_memory.fleet.front", str(theirs.fileno()), self.get_namespace()],
            env={**environment, **_PUBLIC},
            pass_fds=[theirs.fileno()],
        )
        theirs.close()
        threading.Thread(target=self._listen, daemon=True).start()
        self.create_timer(0.5, self._check_door)

    def close(self) -> None:
        self._door.terminate()
        self._door.wait()
        self._callers.shutdown(wait=False, cancel_futures=True)

    def _check_door(self) -> None:
        if self._door.poll() not in (None, 0):
            sys.exit("The process that offers the fleet services has ended.")  # the launcher starts both again

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            self._pipe.recv_bytes()
            self.ready = True
            while True:
                self._callers.submit(self._forward, self._pipe.recv_bytes(), self._pipe.recv_bytes())

    def _forward(self, ticket: bytes, payload: bytes) -> None:
        """A ticket's first byte is the number of its service."""
        kind = SERVICES[ticket[0]].kind
        try:
            request = deserialize_message(payload, kind.Request)
            response = calls.call(self._memory[ticket[0]], request, ANSWER_SECONDS, self)
        except (ConnectionError, TimeoutError):
            response = kind.Response(error_code=int(Code.UNAVAILABLE), error_msg="Memory did not answer.")
        if response.error_code == Code.STORAGE:  # the cause names the owner's folders
            response.error_msg = "Memory's store cannot be used. Its disk may be full."
        with self._sending:
            self._pipe.send_bytes(ticket)
            self._pipe.send_bytes(serialize_message(response))


def main() -> None:
    run(GatewayNode)


if __name__ == "__main__":
    main()
