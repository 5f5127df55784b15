"""The robot's open port. Callers who have not yet proved who they are cannot keep anyone else out."""

import asyncio
import socket
import ssl
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import NamedTuple, NoReturn

MAX_UNKNOWN = 32
"""With more, the oldest connection of the address that holds the most is dropped."""
PROOF_SECONDS = 10.0
BROKEN = (OSError, EOFError, ValueError)
"""What a connection raises that fails, times out, ends early, or brings what cannot be read."""


class Line(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def drop(self) -> None:
        self.writer.transport.abort()


def opened(port: int) -> socket.socket:
    """On every IPv4 address, also one that comes later. If the port is taken, on any other: the beacon names it."""
    try:
        door = socket.create_server(("", port))
    except OSError:
        door = socket.create_server(("", 0))
    door.setblocking(False)
    return door


async def answer(
    door: socket.socket, greet: Callable[[Line], Awaitable[None]], tls: ssl.SSLContext | None = None
) -> NoReturn:
    """Greet each caller. The line is dropped if `greet` fails, and else is `greet`'s to keep."""
    loop = asyncio.get_running_loop()
    unknown: dict[asyncio.Task[None], str] = {}
    async with asyncio.TaskGroup() as tasks:
        while True:
            try:
                caller, (address, _) = await loop.sock_accept(door)
            except OSError:  # the caller has gone again, or there is no file descriptor to spare
                await asyncio.sleep(0.1)
                continue
            unknown = {task: address for task, address in unknown.items() if not task.done()}
            unknown[tasks.create_task(_receive(caller, greet, tls))] = address
            await asyncio.sleep(0)  # the task now owns the socket, and closes it if it is cancelled
            if len(unknown) > MAX_UNKNOWN:
                held = Counter(unknown.values())
                oldest = max(unknown, key=lambda task: held[unknown[task]])
                oldest.cancel()
                del unknown[oldest]


async def _receive(caller: socket.socket, greet: Callable[[Line], Awaitable[None]], tls: ssl.SSLContext | None) -> None:
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    line = None
    try:
        async with asyncio.timeout(PROOF_SECONDS):
            protocol = asyncio.StreamReaderProtocol(reader)
            transport, _ = await loop.connect_accepted_socket(lambda: protocol, caller, ssl=tls)
            line = Line(reader, asyncio.StreamWriter(transport, protocol, reader, loop))
            await greet(line)
            line = None
    except BROKEN:
        pass
    finally:
        if line:
            line.drop()
