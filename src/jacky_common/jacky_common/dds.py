"""Keeps a process's ROS traffic on this machine."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

from jacky_common.errors import JackyError

PRIVATE_PROFILE = Path(__file__).with_name("private_dds.xml")
IMAGE_PROFILE = Path(__file__).with_name("image_dds.xml")
SEGMENT_BYTES = 64 * 2**20
"""What each process with the image profile takes of /dev/shm."""
SHARED_MEMORY = Path("/dev/shm")
MIDDLEWARE = "rmw_fastrtps_cpp"
# Jazzy reads only the first, and Kilted prefers the second.
PROFILE_VARIABLES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")


def keep_private(*, images: bool = False) -> None:
    """Bind this process and its children to loopback, or refuse. Call it before `rclpy.init`.

    `images` adds shared memory where there is room for it. It carries only what two such processes send each other.
    """
    if (os.environ.get("RMW_IMPLEMENTATION") or MIDDLEWARE) != MIDDLEWARE:
        raise JackyError(
            f"Jacky can keep only Fast DDS off the network, and RMW_IMPLEMENTATION is "
            f"{os.environ['RMW_IMPLEMENTATION']}. Start it with RMW_IMPLEMENTATION={MIDDLEWARE}."
        )
    for variable in PROFILE_VARIABLES:
        if Path(os.environ.get(variable) or PRIVATE_PROFILE).name not in (PRIVATE_PROFILE.name, IMAGE_PROFILE.name):
            raise JackyError(f"{variable} names a DDS profile that may face the network. Unset it for Jacky.")
    sweep_segments()
    profile = IMAGE_PROFILE if images and _has_room() else PRIVATE_PROFILE
    os.environ.update(dict.fromkeys(PROFILE_VARIABLES, str(profile)))
    os.environ["RMW_IMPLEMENTATION"] = MIDDLEWARE
    # Any other range, and each of the variables below, makes rmw add transports or peers of its own.
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT"
    for variable in ("ROS_STATIC_PEERS", "ROS_LOCALHOST_ONLY", "ROS_DISCOVERY_SERVER", "ROS2_EASY_MODE"):
        os.environ.pop(variable, None)


def sweep_segments(folder: Path = SHARED_MEMORY) -> None:
    """Delete the image segments that killed processes left. Fast DDS holds a lock file for each that is in use."""
    for lock in (*folder.glob("fastdds_*_el"), *folder.glob("fastrtps_*_el")):
        segment = lock.with_name(lock.name.removesuffix("_el"))
        with suppress(OSError):
            if segment.stat().st_size >= SEGMENT_BYTES and segment.stat().st_uid == os.getuid():
                with lock.open("rb") as held:
                    fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    segment.unlink()
                    lock.unlink()


def _has_room() -> bool:
    """For both image nodes, which start together. A container has 64 MB in all unless it is given more."""
    return os.access(SHARED_MEMORY, os.W_OK) and shutil.disk_usage(SHARED_MEMORY).free > 2.5 * SEGMENT_BYTES
