"""One machine's end of the link, on a thread of its own."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from jacky_common.errors import JackyError
from jacky_common.link import connecting
from jacky_common.link.lane import Kind, Lane
from jacky_common.link.pairing import Pairing, Side, tls
from jacky_common.link.ports import Ports


class End:
    """Safe for several threads. `deliver` gets each route and content that arrives, and must not wait."""

    def __init__(self, side: Side, pairing: Pairing, ports: Ports, deliver: Callable[[str, bytes], None]) -> None:
        self.pairing = pairing
        self._fault = "The link's thread has died."
        context = tls(pairing, side)
        self._lanes = {kind: Lane(kind, deliver) for kind in Kind}
        connect = connecting.answer if side is Side.ROBOT else connecting.dial
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._work = self._loop.create_task(connect(self._lanes, pairing, context, ports))
        self._thread = threading.Thread(target=self._run, name="link", daemon=True)
        self._thread.start()

    @property
    def connected(self) -> bool:
        return all(lane.session for lane in self._lanes.values())

    def check(self) -> None:
        """Raises `JackyError` if it has stopped working."""
        if not self._thread.is_alive():
            raise JackyError(self._fault)

    def send(self, kind: Kind, route: str, content: bytes, depth: int) -> None:
        """It is dropped while the other machine is away, or once `depth` newer ones of its route wait."""
        self._soon(lambda: self._lanes[kind].put(route, content, depth))

    def close(self) -> None:
        self._soon(self._work.cancel)
        self._thread.join(2)

    def _soon(self, work: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop is closed
            self._loop.call_soon_threadsafe(work)

    def _run(self) -> None:
        with self._runner, suppress(asyncio.CancelledError):
            try:
                self._loop.run_until_complete(self._work)
            except* JackyError as faults:
                self._fault = str(faults.exceptions[0])
