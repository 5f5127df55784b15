"""The forms that sound takes inside Jacky."""

from array import array
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
"""Mono, with full scale at 1."""

MIC_RATE = 16_000
VOICE_RATE = 24_000
FRAME = 512
"""Samples in one microphone frame: what Silero VAD takes at a time."""
FRAME_SECONDS = FRAME / MIC_RATE
LONGEST_TURN = 60
"""Seconds."""


@dataclass(frozen=True)
class Frame:
    """See `jacky_msgs/msg/Mic`."""

    samples: Samples
    time: float
    echo: float = 0.0
    replying: bool = False


def silence(length: int) -> Samples:
    return np.zeros(length, np.float32)


def level(samples: Samples) -> float:
    """Root mean square."""
    return float(np.sqrt(samples @ samples / max(len(samples), 1)))


def to_wire(samples: Samples) -> "array[int]":
    """For an `int16[]` field, which rclpy takes without a check of each sample only in this type."""
    return array("h", np.rint(np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes())


def from_wire(samples: "array[int]") -> Samples:
    return np.frombuffer(samples, np.int16).astype(np.float32) / np.float32(32767)
