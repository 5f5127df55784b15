"""One ordered stream each way, which outlives its TCP connection.

After a short cut TCP would wait up to as long again before it sent anything. So a lane that falls silent gets a new
connection, and goes on where it was. After a long silence it lapses, and nothing of its past is ever sent.
"""

import asyncio
import socket
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial

from jacky_common.link.open_port import BROKEN, Line
from jacky_common.link.outbox import Outbox, Parcel

BEAT_SECONDS = 0.1
STALLED_SECONDS = 0.35
LAPSE_SECONDS = 3.0
"""No less than ends the voice's session, which must not go on over a lane that has lost something."""
MAX_BYTES = 8 * 2**20

_HEAD = struct.Struct("!QQBI")
"""The parcel's number, that of the last one received, and the lengths of the route and of the content."""
_BEAT = Parcel(0, "", b"")


class Kind(IntEnum):
    """Each has a connection of its own, so that none waits for another."""

    CONTROL = 0
    SOUND = 1
    PICTURES = 2


_PRIORITY = {Kind.CONTROL: 0xB8, Kind.SOUND: 0xB8, Kind.PICTURES: 0}
"""IP's type of service. Wi-Fi sends "expedited" packets first."""


class Lane:
    """For one asyncio loop."""

    def __init__(self, kind: Kind, deliver: Callable[[str, bytes], None]) -> None:
        self.kind = kind
        self._deliver = deliver
        self._session = b""
        self._heard_at = 0.0
        self._outbox, self._received = Outbox(), 0
        self._tasks: list[asyncio.Task[None]] = []
        self._due = asyncio.Event()

    @property
    def session(self) -> bytes:
        """Empty once it has lapsed."""
        return self._session if time.monotonic() - self._heard_at <= LAPSE_SECONDS else b""

    @property
    def stalled(self) -> bool:
        return time.monotonic() - self._heard_at > STALLED_SECONDS

    def put(self, route: str, content: bytes, depth: int) -> None:
        if self.session and len(content) <= MAX_BYTES:
            self._outbox.put(route, content, depth)
            self._due.set()

    def attach(self, line: Line, session: bytes) -> None:
        """Go on over this connection, in place of any other."""
        for task in self._tasks:
            task.cancel()  # each itself: one more step of the old writer would send what is due down a dead line
        if session != self._session:
            self._outbox, self._received = Outbox(), 0
        self._outbox.rewind()
        self._session, self._heard_at = session, time.monotonic()
        self._tasks = [asyncio.create_task(work) for work in (self._write(line.writer), self._read(line.reader))]
        for task in self._tasks:
            task.add_done_callback(partial(_hang_up, line))

    async def _write(self, writer: asyncio.StreamWriter) -> None:
        if connection := writer.get_extra_info("socket"):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.setsockopt(socket.IPPROTO_IP, socket.IP_TOS, _PRIORITY[self.kind])
        while self.session:
            self._due.clear()
            writer.write(b"".join(map(self._packed, self._outbox.take() or [_BEAT])))
            async with asyncio.timeout(LAPSE_SECONDS):
                await writer.drain()
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await self._due.wait()

    def _packed(self, parcel: Parcel) -> bytes:
        route = parcel.route.encode()
        return _HEAD.pack(parcel.number, self._received, len(route), len(parcel.content)) + route + parcel.content

    async def _read(self, reader: asyncio.StreamReader) -> None:
        while True:
            number, confirmed, route_size, size = _HEAD.unpack(await self._bytes(reader, _HEAD.size))
            if size > MAX_BYTES:
                raise ValueError("too long a parcel")
            if self._outbox.confirm(confirmed):
                self._due.set()
            route, content = (await self._bytes(reader, route_size)).decode(), await self._bytes(reader, size)
            if number > self._received:
                self._received = number
                self._due.set()
                self._deliver(route, content)

    async def _bytes(self, reader: asyncio.StreamReader, count: int) -> bytes:
        """Each piece is a sign of life: on a slow network a whole picture takes longer than a stall."""
        pieces = []
        while count:
            pieces.append(await reader.read(count))
            if not pieces[-1] or not self.session:
                raise EOFError
            self._heard_at = time.monotonic()
            count -= len(pieces[-1])
        return b"".join(pieces)


def _hang_up(line: Line, task: asyncio.Task[None]) -> None:
    """That ends the line's other task too."""
    line.drop()
    with suppress(asyncio.CancelledError, *BROKEN):
        task.result()
