"""Checks the two things that say which graph is meant: the ROS domain and the namespace."""

import os
import re

from jacky_common.errors import JackyError

HIGHEST_DOMAIN = 232  # above it, DDS's port numbers overflow


def domain() -> int:
    given = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not re.fullmatch(r"0|[1-9][0-9]{0,2}", given) or int(given) > HIGHEST_DOMAIN:
        raise JackyError(f"ROS_DOMAIN_ID must be a whole number from 0 to {HIGHEST_DOMAIN}, not {given[:60]!r}.")
    return int(given)


def namespace(given: str) -> str:
    """The absolute form of a namespace."""
    absolute = "/" + given.strip("/")
    if len(absolute) > 120 or not re.fullmatch(r"/|(/[A-Za-z_]\w*)+", absolute, re.ASCII):
        raise JackyError(f"{given[:60]!r} is no ROS namespace: use letters, digits and '_', as in /jacky.")
    return absolute
