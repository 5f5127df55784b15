"""A camera frame, and the geometry that turns its pixels into metres."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SD_WIDTH = 480
"""About the depth sensor's own resolution."""
QHD_WIDTH = 960
HD_WIDTH = 1920
CLOUD_POINT = np.dtype([("x", "<f4"), ("y", "<f4"), ("z", "<f4"), ("bgr0", "u1", 4)])

# OpenCV's own threads would take the cores that speech needs.
cv2.setNumThreads(1)


@dataclass(frozen=True)
class Lens:
    """Pinhole intrinsics in pixels, for a picture of this size."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float

    @classmethod
    def typical(cls, width: int, height: int) -> "Lens":
        """The field of view of a Kinect v2's colour camera, for pictures that come with no calibration."""
        focal = 1060 * width / HD_WIDTH
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    def resized(self, width: int, height: int) -> "Lens":
        x, y = width / self.width, height / self.height
        return Lens(width, height, self.fx * x, self.fy * y, (self.cx + 0.5) * x - 0.5, (self.cy + 0.5) * y - 0.5)

    def mirrored(self) -> "Lens":
        return Lens(self.width, self.height, self.fx, self.fy, self.width - 1 - self.cx, self.cy)

    def points(self, pixels: Array, depths: Array) -> Array:
        """Pixels (u, v) at depths in metres, as x forward, y left, z up."""
        left, up = (self.cx - pixels[..., 0]) / self.fx, (self.cy - pixels[..., 1]) / self.fy
        return np.stack([depths, left * depths, up * depths], axis=-1)

    def pixels(self, points: Array) -> Array:
        forward, left, up = np.moveaxis(points, -1, 0)
        return np.stack([self.cx - self.fx * left / forward, self.cy - self.fy * up / forward], axis=-1)


@dataclass(frozen=True)
class Frame:
    colour: Array
    """BGR, as a camera sees the room and not as a mirror does."""
    depth: Array | None
    """Millimetres as uint16, 0 where unknown. It covers the same view as `colour`, at any size."""
    lens: Lens
    """Of `colour`."""

    def at_width(self, width: int) -> "Frame":
        """Colour and depth at one size."""
        size = (width, max(1, round(self.lens.height * width / self.lens.width)))
        # Depth is never blended: between a person and the wall there is nothing.
        depth = None if self.depth is None else _resized(self.depth, size, cv2.INTER_NEAREST_EXACT)
        return Frame(_resized(self.colour, size, cv2.INTER_LINEAR), depth, self.lens.resized(*size))

    def mirrored(self) -> "Frame":
        depth = None if self.depth is None else cv2.flip(self.depth, 1)
        return Frame(cv2.flip(self.colour, 1), depth, self.lens.mirrored())

    def points(self) -> Array:
        """Each pixel of a frame from `at_width` as x forward, y left, z up; NaN where the depth is unknown."""
        assert self.depth is not None
        metres = np.where(self.depth > 0, self.depth * np.float32(0.001), np.float32("nan"))
        grid = np.indices(self.depth.shape, dtype=np.float32)
        return self.lens.points(grid[::-1].transpose(1, 2, 0), metres)

    def cloud(self) -> Array:
        """An organised cloud of `CLOUD_POINT`."""
        small = self.at_width(SD_WIDTH)
        colours = cv2.cvtColor(small.colour, cv2.COLOR_BGR2BGRA)
        colours[..., 3] = 0  # read as a float, an opaque bright colour would be NaN, and readers would drop its point
        return np.concatenate([small.points(), colours.view(np.float32)], axis=-1).view(CLOUD_POINT)[..., 0]


def millimetres(depth: Array, per_unit: float = 1) -> Array:
    """Floating-point depth in the form of REP-118's 16UC1: NaN, infinity and all else out of range become 0."""
    scaled = depth * np.float32(per_unit)
    return np.where((scaled > 0) & (scaled < 65535), scaled + np.float32(0.5), np.float32(0)).astype(np.uint16)


def _resized(picture: Array, size: tuple[int, int], interpolation: int) -> Array:
    return picture if picture.shape[1::-1] == size else cv2.resize(picture, size, interpolation=interpolation)
