"""Tells DDS at once of a process that was killed, so that its lease can be long enough to outlast a pause.

A lease that runs out does lasting harm. If only one of two processes drops the other, Fast DDS may never send it the
other's endpoints again: the request for them is left out when a heartbeat comes first. So death is not read from
silence. Each process holds a socket's name, which the kernel frees with it, and whoever sees a name go says the RTPS
goodbye that the process could not.
"""

import re
import socket
import struct
import threading
import time
import uuid
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

MAX_PARTICIPANTS = 48
"""Of one domain on one machine, as the profiles have it."""
LOOK_SECONDS = 0.5
_SOCKETS = Path("/proc/thread-self/net/unix")
_held: dict[int, list[socket.socket]] = {}


def enrol(node: Any) -> None:
    """Have this node's participant watched, and watch the others. Call it in the graph's network."""
    from std_msgs.msg import Empty  # noqa: PLC0415  (not before `dds.check`)

    domain, topic = node.context.get_domain_id(), f"/_jacky_{uuid.uuid4().hex}"
    probe = node.create_publisher(Empty, topic, 1)  # rclpy shows a participant's id only in those of its endpoints
    participant = bytes(node.get_publishers_info_by_topic(topic)[0].endpoint_gid)[:12]
    node.destroy_publisher(probe)
    if participant in _living(domain):
        return
    name = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    name.bind(f"\0jacky/dds/{domain}/{participant.hex()}")
    if domain not in _held:
        threading.Thread(target=_watch, args=(domain, _living(domain)), name="farewell", daemon=True).start()
    _held.setdefault(domain, []).append(name)


def goodbye(participant: bytes) -> bytes:
    """The message by which a participant disposes of itself (DDSI-RTPS 2.5, 8.5.3 and 9.6.4)."""
    reader, writer, itself = bytes.fromhex("000100c7"), bytes.fromhex("000100c2"), bytes.fromhex("000001c1")
    data = struct.pack("<HH4s4siI", 0, 16, reader, writer, 1, 0)  # numbered above all that it has ever sent
    data += struct.pack("<HH16s", 0x70, 16, participant + itself)  # whom it is about
    data += struct.pack("<HH4sHH", 0x71, 4, b"\0\0\0\3", 1, 0)  # disposed and unregistered; no more parameters
    return b"RTPS\2\3" + participant[:2] + participant + struct.pack("<BBH", 0x15, 0b11, len(data)) + data


def _living(domain: int) -> set[bytes]:
    found = re.findall(rb"@jacky/dds/%d/([0-9a-f]{24})$" % domain, _SOCKETS.read_bytes(), re.MULTILINE)
    return {bytes.fromhex(each.decode()) for each in found}


def _watch(domain: int, known: set[bytes]) -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        with suppress(OSError):
            listed = _living(domain)
            gone = {participant for participant in known - listed if not _answers(domain, participant)}
            _tell(domain, gone)
            known = (known | listed) - gone


def _answers(domain: int, participant: bytes) -> bool:
    """The kernel's list can skip a socket while others close."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as asking:
        return not asking.connect_ex(f"\0jacky/dds/{domain}/{participant.hex()}")


def _tell(domain: int, gone: Collection[bytes]) -> None:
    first = 7400 + 250 * domain + 10  # RTPS's ports for discovery
    for participant in gone:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as telling:
            for port in range(first, min(first + 2 * MAX_PARTICIPANTS, 65_536), 2):
                telling.sendto(goodbye(participant), ("127.0.0.1", port))
