"""How lanes get their connections: the companion dials, and the robot answers."""

import asyncio
import secrets
import ssl
import struct
from collections import deque
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NoReturn

from jacky_common.link import beacon, open_port
from jacky_common.link.beacon import Place
from jacky_common.link.lane import BEAT_SECONDS, Kind, Lane
from jacky_common.link.open_port import BROKEN, Line
from jacky_common.link.pairing import Pairing
from jacky_common.link.ports import Ports

REDIAL_SECONDS = 0.2
"""Between attempts while a lane can still go on. They overlap, since TCP repeats a lost opening only after 1 s."""
DIAL_SECONDS = 1.0
"""The same, once it has lapsed."""
ATTEMPT_SECONDS = 3.0
MAX_PLACES = 4

_HELLO = struct.Struct("!B16s?")
"""The lane's kind, its session, and whether that has begun already."""
_WELCOME = b"\x01"


async def answer(lanes: Mapping[Kind, Lane], pairing: Pairing, tls: ssl.SSLContext, ports: Ports) -> None:
    async def greet(line: Line) -> None:
        kind, session, has_begun = _HELLO.unpack(await line.reader.readexactly(_HELLO.size))
        lane = lanes[Kind(kind)]
        # An end that has restarted waits until the other has lapsed too, so that no loss goes unnoticed.
        if lane.session != (session if has_begun else b""):
            raise ConnectionRefusedError
        line.writer.write(_WELCOME)
        lane.attach(line, session)

    with open_port.opened(ports.link) as opened:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(beacon.call_out(pairing.secret, opened.getsockname()[1], to_port=ports.beacon))
            await open_port.answer(opened, greet, tls)


async def dial(lanes: Mapping[Kind, Lane], pairing: Pairing, tls: ssl.SSLContext, ports: Ports) -> None:
    given = [Place(pairing.address, ports.link)] if pairing.address else []
    places = deque(given, maxlen=MAX_PLACES)

    def heard(place: Place) -> None:
        places.extend(one for one in (place, *given) if one not in places)

    async with asyncio.TaskGroup() as tasks:
        for lane in lanes.values():
            tasks.create_task(_keep_up(lane, places, tls))
        await beacon.listen(pairing.secret, ports.beacon, heard)


async def _keep_up(lane: Lane, places: Collection[Place], tls: ssl.SSLContext) -> NoReturn:
    while True:
        if lane.stalled and places:
            line = await _first_line(lane, places, tls)
            try:
                await _greet(lane, line)
            except BROKEN:
                line.drop()
                await asyncio.sleep(REDIAL_SECONDS)
        await asyncio.sleep(BEAT_SECONDS)


async def _greet(lane: Lane, line: Line) -> None:
    begun = lane.session
    session = begun or secrets.token_bytes(16)
    line.writer.write(_HELLO.pack(lane.kind, session, bool(begun)))
    async with asyncio.timeout(ATTEMPT_SECONDS):
        await line.reader.readexactly(len(_WELCOME))
    if lane.session != begun:
        raise TimeoutError
    lane.attach(line, session)


async def _first_line(lane: Lane, places: Collection[Place], tls: ssl.SSLContext) -> Line:
    """The first connection on which the robot has proved itself.

    It is wanted even if the old one is heard again meanwhile: that may have come back in one direction only.
    """
    first: asyncio.Future[Line] = asyncio.get_running_loop().create_future()
    attempts: set[asyncio.Task[None]] = set()

    async def attempt(place: Place) -> None:
        with suppress(*BROKEN):
            async with asyncio.timeout(ATTEMPT_SECONDS):
                line = Line(*await asyncio.open_connection(*place, ssl=tls, server_hostname=""))
            line.drop() if first.done() else first.set_result(line)

    try:
        while not first.done():
            attempts = {task for task in attempts if not task.done()}
            attempts.update(asyncio.create_task(attempt(place)) for place in places)
            await asyncio.wait([first], timeout=REDIAL_SECONDS if lane.session else DIAL_SECONDS)
    finally:
        for task in attempts:
            task.cancel()
    return first.result()
