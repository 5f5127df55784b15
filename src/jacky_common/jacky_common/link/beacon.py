"""How a robot is found: it calls out its port by multicast, on whichever networks are up at the moment.

The call is signed together with the address that it comes from, so a stranger cannot lead a listener elsewhere.
"""

import asyncio
import hmac
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

import psutil

from jacky_common.errors import JackyError

GROUP = "239.255.74.67"
CALL_SECONDS = 0.5


class Place(NamedTuple):
    address: str
    port: int


async def call_out(secret: str, port: int, *, to_port: int) -> NoReturn:
    while True:
        for address in _addresses():
            with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as sender:
                sender.bind((address, 0))
                sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(address))
                sender.sendto(_call(secret, Place(address, port)), (GROUP, to_port))
        await asyncio.sleep(CALL_SECONDS)


async def listen(secret: str, port: int, heard: Callable[[Place], object]) -> NoReturn:
    loop = asyncio.get_running_loop()
    with socket.socket(type=socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as ear:
        ear.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            ear.bind((GROUP, port))
        except OSError as error:
            raise JackyError(f"UDP port {port} cannot be used: {error.strerror}.") from None
        while True:
            for address in _addresses():
                with suppress(OSError):  # mostly: it has joined there already
                    membership = socket.inet_aton(GROUP) + socket.inet_aton(address)
                    ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
            with suppress(TimeoutError):
                async with asyncio.timeout(2 * CALL_SECONDS):
                    while True:
                        call, (address, _) = await loop.sock_recvfrom(ear, 64)
                        place = Place(address, int.from_bytes(call[:2]))
                        if hmac.compare_digest(call, _call(secret, place)):
                            heard(place)
                        await asyncio.sleep(0)  # a socket that is never empty would starve the other tasks


def _call(secret: str, place: Place) -> bytes:
    return place.port.to_bytes(2) + hmac.digest(secret.encode(), f"{place.address}:{place.port}".encode(), "sha256")


def _addresses() -> list[str]:
    found = (address for addresses in psutil.net_if_addrs().values() for address in addresses)
    return [address.address for address in found if address.family == socket.AF_INET]
