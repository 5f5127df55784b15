"""The link's ports: two of those that DDS leaves free in the range of a ROS domain."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ports:
    domain: int

    @property
    def link(self) -> int:
        """TCP, on the robot."""
        return 7405 + 250 * self.domain

    @property
    def pairing(self) -> int:
        """TCP, on the robot while it shows a code."""
        return self.link + 1

    @property
    def beacon(self) -> int:
        """UDP, on the companion's machine."""
        return self.link
