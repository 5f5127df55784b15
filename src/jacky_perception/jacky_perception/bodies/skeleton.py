"""The Kinect v2's skeleton. See `jacky_msgs/msg/Skeleton`."""

import math
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_PEOPLE = 6


class Joint(IntEnum):
    SPINE_BASE = 0
    SPINE_MID = 1
    NECK = 2
    HEAD = 3
    SHOULDER_LEFT = 4
    ELBOW_LEFT = 5
    WRIST_LEFT = 6
    HAND_LEFT = 7
    SHOULDER_RIGHT = 8
    ELBOW_RIGHT = 9
    WRIST_RIGHT = 10
    HAND_RIGHT = 11
    HIP_LEFT = 12
    KNEE_LEFT = 13
    ANKLE_LEFT = 14
    FOOT_LEFT = 15
    HIP_RIGHT = 16
    KNEE_RIGHT = 17
    ANKLE_RIGHT = 18
    FOOT_RIGHT = 19
    SPINE_SHOULDER = 20
    HAND_TIP_LEFT = 21
    THUMB_LEFT = 22
    HAND_TIP_RIGHT = 23
    THUMB_RIGHT = 24


class State(IntEnum):
    MISSING = 0
    INFERRED = 1
    TRACKED = 2


_CHAINS = (
    (1, 20, 2, 3),
    (20, 4, 5, 6, 7, 21),
    (6, 22),
    (20, 8, 9, 10, 11, 23),
    (10, 24),
    (1, 0, 12, 13, 14, 15),
    (0, 16, 17, 18, 19),
)
BONES = tuple((Joint(inner), Joint(outer)) for chain in _CHAINS for inner, outer in pairwise(chain))
"""From SPINE_MID outwards: a bone's first joint is the second of an earlier bone."""

ARMS = {
    "left": (Joint.SHOULDER_LEFT, Joint.ELBOW_LEFT, Joint.HAND_LEFT),
    "right": (Joint.SHOULDER_RIGHT, Joint.ELBOW_RIGHT, Joint.HAND_RIGHT),
}


@dataclass(frozen=True)
class Body:
    joints: NDArray[Any]
    """25 x (forward, left, up) in metres from the camera."""
    states: NDArray[Any]
    depth_measured: bool = True
    id: int = 0
    posture: str = ""
    gestures: tuple[str, ...] = ()

    @property
    def centre(self) -> NDArray[Any]:
        return np.asarray(self.joints[Joint.SPINE_MID])

    def tracks(self, *joints: Joint) -> bool:
        return all(self.states[joint] == State.TRACKED for joint in joints)


@dataclass(frozen=True)
class Mount:
    height: float = 0.0  # metres above the floor; 0 if unknown
    tilt: float = 0.0  # radians; positive looks down

    def levelled(self, points: NDArray[Any]) -> NDArray[Any]:
        """Points of the camera's frame, from the floor below the camera and with z truly up."""
        cos, sin = math.cos(self.tilt), math.sin(self.tilt)
        return np.asarray(points @ np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]]) + (0, 0, self.height))
