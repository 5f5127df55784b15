"""Reads the image messages of any driver, live or from a bag, and pairs colour with depth."""

import math
from collections import deque
from typing import Any

import cv2
import numpy as np

from jacky_common.errors import JackyError
from jacky_perception import MAX_PIXELS
from jacky_perception.camera.frames import Array, Frame, Lens, millimetres

TOGETHER_SECONDS = 0.02
LOOSELY_SECONDS = 0.25
MAX_ELONGATION = 4

_COLOURS = {
    "bgr8": (3, None),
    "rgb8": (3, cv2.COLOR_RGB2BGR),
    "bgra8": (4, cv2.COLOR_BGRA2BGR),
    "rgba8": (4, cv2.COLOR_RGBA2BGR),
    "mono8": (1, cv2.COLOR_GRAY2BGR),
}
_DEPTHS = {"16UC1": "u2", "mono16": "u2", "32FC1": "f4"}


def frame_from(colour: Any, depth: Any, info: Any) -> Frame:
    """From Image or CompressedImage messages and a CameraInfo. All but `colour` may be None."""
    # ROS 1 names the matrix in capitals.
    fx, _, cx, _, fy, cy, *_ = (0,) * 9 if info is None else info.k if hasattr(info, "k") else info.K
    calibrated = fx > 0 and fy > 0 and math.isfinite(fx + fy + cx + cy) and info.width and info.height
    lens = Lens(info.width, info.height, float(fx), float(fy), float(cx), float(cy)) if calibrated else None
    return frame_of(_colour(colour), None if depth is None else _depth(depth), lens)


def frame_of(colour: Array, depth: Array | None, lens: Lens | None = None) -> Frame:
    height, width = colour.shape[:2]
    if width * height > MAX_PIXELS:
        raise JackyError(f"A picture of {width}x{height} has more than {MAX_PIXELS // 10**6} megapixels.")
    if max(width / height, height / width) > MAX_ELONGATION:
        raise JackyError(f"A picture of {width}x{height} is more than {MAX_ELONGATION} times as long as it is wide.")
    if depth is not None:
        if depth.ndim != 2 or depth.dtype not in (np.uint16, np.float32):
            raise JackyError("Depth must have one channel, of 16-bit millimetres or 32-bit floating-point metres.")
        if not math.isclose(depth.shape[1] / depth.shape[0], width / height, rel_tol=0.02):
            sizes = f"Depth of {depth.shape[1]}x{depth.shape[0]} cannot cover colour of {width}x{height}"
            raise JackyError(f"{sizes}: give depth that is registered to the colour picture.")
        depth = millimetres(depth, 1000) if depth.dtype == np.float32 else depth
    return Frame(colour, depth, lens.resized(width, height) if lens else Lens.typical(width, height))


def decoded(data: Any, flags: int, name: str) -> Array:
    try:
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except cv2.error:
        picture = None
    if picture is None:
        raise JackyError(f"{name} is damaged, is no picture, or has more than {MAX_PIXELS // 10**6} megapixels.")
    return picture


def stamp_of(message: Any) -> float:
    return float(message.header.stamp.sec + message.header.stamp.nanosec / 1e9)


class Pairing:
    """Gives each colour message its depth, by their stamps. Once no pair has come for `patience` seconds, colour goes
    on with the nearest depth or with none."""

    def __init__(self, patience: float = 1.0) -> None:
        self._patience = patience
        self._colours: deque[Any] = deque(maxlen=3)
        self._depths: deque[Any] = deque(maxlen=3)
        self._unpaired_since = math.inf
        self._last_stamp = 0.0

    def colour(self, message: Any, now: float) -> tuple[Any, Any] | None:
        if stamp_of(message) == self._last_stamp != 0:
            return None  # a driver that hangs may repeat its last frame
        self._last_stamp = stamp_of(message)
        self._unpaired_since = min(self._unpaired_since, now)
        self._colours.append(message)
        if depth := _nearest(self._depths, message, TOGETHER_SECONDS):
            return self._pair(message, depth)
        if now - self._unpaired_since >= self._patience:
            return message, _nearest(self._depths, message, LOOSELY_SECONDS)
        return None

    def depth(self, message: Any) -> tuple[Any, Any] | None:
        self._depths.append(message)
        colour = _nearest(self._colours, message, TOGETHER_SECONDS)
        return colour and self._pair(colour, message)

    def _pair(self, colour: Any, depth: Any) -> tuple[Any, Any]:
        for waiting, used in ((self._colours, colour), (self._depths, depth)):
            while waiting.popleft() is not used:
                pass
        self._unpaired_since = math.inf
        return colour, depth


def _nearest(messages: deque[Any], other: Any, seconds: float) -> Any:
    def apart(message: Any) -> float:
        return abs(stamp_of(message) - stamp_of(other))

    return min((message for message in messages if apart(message) <= seconds), key=apart, default=None)


def _colour(image: Any) -> Array:
    if hasattr(image, "format"):
        return decoded(image.data, cv2.IMREAD_COLOR, "A compressed colour image")
    if image.encoding not in _COLOURS:
        raise JackyError(f"Colour must be one of {', '.join(_COLOURS)}, not {image.encoding[:20]!r}.")
    channels, conversion = _COLOURS[image.encoding]
    pixels = _rows(image, channels).reshape(image.height, image.width, channels)
    return pixels if conversion is None else cv2.cvtColor(pixels, conversion)


def _depth(image: Any) -> Array:
    if hasattr(image, "format"):
        return decoded(image.data, cv2.IMREAD_UNCHANGED, "A compressed depth image")
    if image.encoding not in _DEPTHS:
        raise JackyError(f"Depth must be one of {', '.join(_DEPTHS)}, not {image.encoding[:20]!r}.")
    kind = np.dtype(_DEPTHS[image.encoding])
    return _rows(image, kind.itemsize).view(kind.newbyteorder(">" if image.is_bigendian else "<")).astype(kind)


def _rows(image: Any, pixel_bytes: int) -> Array:
    data = np.frombuffer(image.data, np.uint8)
    if not 0 < image.width * pixel_bytes <= image.step or not 0 < len(data) == image.height * image.step:
        raise JackyError(f"An image of {image.width}x{image.height} {image.encoding} came with {len(data)} bytes.")
    return np.ascontiguousarray(data.reshape(image.height, image.step)[:, : image.width * pixel_bytes])
