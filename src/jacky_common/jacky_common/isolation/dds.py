"""Keeps a process's ROS traffic on loopback, and by default in the owner's enclosure."""

import os
import secrets
from pathlib import Path
from typing import Any

from jacky_common.errors import JackyError
from jacky_common.isolation import enclosure, farewell, shared_memory

_FOLDER = Path(__file__).resolve().parent  # by way of a link, Kilted would load a profile twice
PRIVATE_PROFILE = _FOLDER / "private_dds.xml"
IMAGE_PROFILE = _FOLDER / "image_dds.xml"
_OWN_PROFILES = (PRIVATE_PROFILE, IMAGE_PROFILE)
MIDDLEWARE = "rmw_fastrtps_cpp"
# Jazzy reads only the first, and Kilted reads both.
PROFILE_VARIABLES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")
QUIET = ["--ros-args", "--disable-external-lib-logs", "--log-level", "rmw_fastrtps_shared_cpp:=error"]
"""For a short-lived process: no file in ~/.ros/log, and no warning of the profile variable that only Jazzy needs."""
PORT_OFFSET = "JACKY_PORT_OFFSET"
"""The image profile reads this variable, and is invalid without it."""


def keep_private(*, images: bool = False) -> None:
    """Bind this process and its children to loopback, or refuse. Call it before `rclpy.init`.

    `images` adds shared memory where there is room for it. It carries only what two such processes send each other.
    """
    check()
    enclosure.enter()
    shared_memory.sweep_segments()
    profile = IMAGE_PROFILE if images and shared_memory.has_room() else PRIVATE_PROFILE
    os.environ.update(dict.fromkeys(PROFILE_VARIABLES, str(profile)))
    if profile == IMAGE_PROFILE:
        os.environ[PORT_OFFSET] = str(_own_port_offset())
    # Any other range, and any static peer, makes rmw add transports or peers of its own.
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT"
    os.environ.pop("ROS_STATIC_PEERS", None)


def create_node(name: str, **options: Any) -> Any:
    """`rclpy.create_node`, in the graph's network."""
    import rclpy  # noqa: PLC0415  (not before `check`)

    node = enclosure.within(lambda: rclpy.create_node(name, **options))
    enclosure.within(lambda: farewell.enrol(node))
    return node


def check() -> None:
    """Refuse another middleware or profile. Call it before rclpy is imported, which can end the process over one."""
    if (os.environ.get("RMW_IMPLEMENTATION") or MIDDLEWARE) != MIDDLEWARE:
        raise JackyError(
            f"Jacky can keep only Fast DDS off the network, and RMW_IMPLEMENTATION is "
            f"{os.environ['RMW_IMPLEMENTATION']}. Start it with RMW_IMPLEMENTATION={MIDDLEWARE}."
        )
    for variable in PROFILE_VARIABLES:
        if Path(os.environ.get(variable) or PRIVATE_PROFILE).name not in (profile.name for profile in _OWN_PROFILES):
            raise JackyError(f"{variable} names a DDS profile that may face the network. Unset it for Jacky.")
    os.environ["RMW_IMPLEMENTATION"] = MIDDLEWARE
    for variable in ("ROS_LOCALHOST_ONLY", "ROS_DISCOVERY_SERVER", "ROS2_EASY_MODE"):
        os.environ.pop(variable, None)


def _own_port_offset() -> int:
    """A random offset for this process's data port, so that it does not get that of a killed one.

    A writer notices that a port in shared memory is dead only if its reader died waiting. Otherwise it keeps to the old
    port for good, and a new one of that number gets no image. RTPS's own offset is 11, and a port is at most 65,535.
    """
    domain = os.environ.get("ROS_DOMAIN_ID", "")
    first = 7400 + 250 * (int(domain) if domain.isdecimal() else 0) + 11
    choices = (65_535 - first) // 2 - farewell.MAX_PARTICIPANTS
    return 11 + 2 * secrets.randbelow(max(1, min(choices, 2000)))
