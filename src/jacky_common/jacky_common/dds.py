"""Keeps a process's ROS traffic on this machine."""

import os
from pathlib import Path

from jacky_common.errors import JackyError

PRIVATE_PROFILE = Path(__file__).with_name("private_dds.xml")
MIDDLEWARE = "rmw_fastrtps_cpp"
# Jazzy reads only the first, and Kilted prefers the second.
PROFILE_VARIABLES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")


def keep_private() -> None:
    """Bind this process and its children to loopback, or refuse. Call it before `rclpy.init`."""
    if (os.environ.get("RMW_IMPLEMENTATION") or MIDDLEWARE) != MIDDLEWARE:
        raise JackyError(
            f"Jacky can keep only Fast DDS off the network, and RMW_IMPLEMENTATION is "
            f"{os.environ['RMW_IMPLEMENTATION']}. Start it with RMW_IMPLEMENTATION={MIDDLEWARE}."
        )
    for variable in PROFILE_VARIABLES:
        if Path(os.environ.get(variable) or PRIVATE_PROFILE).name != PRIVATE_PROFILE.name:
            raise JackyError(f"{variable} names a DDS profile that may face the network. Unset it for Jacky.")
    os.environ.update(dict.fromkeys(PROFILE_VARIABLES, str(PRIVATE_PROFILE)))
    os.environ["RMW_IMPLEMENTATION"] = MIDDLEWARE
    # Any other range, and each of the variables below, makes rmw add transports or peers of its own.
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT"
    for variable in ("ROS_STATIC_PEERS", "ROS_LOCALHOST_ONLY", "ROS_DISCOVERY_SERVER", "ROS2_EASY_MODE"):
        os.environ.pop(variable, None)
