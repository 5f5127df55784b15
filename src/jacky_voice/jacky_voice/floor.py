"""Who may speak."""

from enum import IntEnum

LEASE_SECONDS = 2.0
"""A pause ends by itself after this long, so that a listener that dies does not leave Jacky dumb."""


class Floor(IntEnum):
    """See `jacky_msgs/msg/Floor`."""

    FREE = 0
    HELD = 1
    TAKEN = 2
