"""A drawn room with one figure, who holds up the right hand and now and then waves. It is seen like any picture."""

import math
from collections.abc import Iterator
from functools import cache, partial

import cv2
import numpy as np

from jacky_perception.camera.frames import QHD_WIDTH, Array, Frame, Lens
from jacky_perception.sources.protocol import FRAME_SECONDS, Moment

CAMERA_HEIGHT = 1.0  # metres
FIGURE_DISTANCE = 2.4
WALL_DISTANCE = 4.0
PERIOD = 10.0  # seconds
WAVE_SECONDS = (3.0, 7.0)  # within the period

_LENS = Lens.typical(QHD_WIDTH, 540)
_SKIN, _SHIRT, _TROUSERS, _DARK, _WHITE = (140, 170, 220), (60, 70, 190), (110, 70, 45), (35, 35, 45), (240, 240, 240)
_SHIFT = 4  # OpenCV takes sixteenths of a pixel

Place = tuple[float, float]
"""Metres to the right in the picture, and above the floor."""
Colour = tuple[int, int, int]


def moments() -> Iterator[Moment]:
    return (Moment(at, partial(scene, at)) for at in np.arange(0, PERIOD, FRAME_SECONDS).tolist())


def right_arm(seconds: float) -> tuple[Place, Place, Place]:
    """Elbow, wrist and hand. The figure faces the camera, so its right is on the left of the picture."""
    start, end = WAVE_SECONDS
    lean = 0.55 * math.sin(2 * math.pi * (seconds - start)) if start < seconds % PERIOD < end else 0.0
    x, y = elbow = (-0.44, 1.5)
    wrist, hand = ((x - length * math.sin(lean), y + length * math.cos(lean)) for length in (0.25, 0.32))
    return elbow, wrist, hand


def scene(seconds: float) -> Frame:
    canvas = _Canvas(_room())
    for side in (-1, 1):
        canvas.limb((0.09 * side, 0.9), (0.12 * side, 0.5), 0.16, _TROUSERS)
        canvas.limb((0.12 * side, 0.5), (0.14 * side, 0.13), 0.12, _TROUSERS)
        canvas.limb((0.14 * side, 0.05), (0.2 * side, 0.04), 0.09, _DARK)
    canvas.limb((0, 1.44), (0, 1.56), 0.1, _SKIN)
    canvas.shape(
        [(-0.2, 1.45), (-0.06, 1.49), (0, 1.45), (0.06, 1.49), (0.2, 1.45), (0.17, 0.93), (-0.17, 0.93)], _SHIRT
    )
    for shoulder, (elbow, wrist, hand) in (
        ((-0.18, 1.41), right_arm(seconds)),
        ((0.18, 1.41), ((0.27, 1.14), (0.31, 0.89), (0.32, 0.82))),
    ):
        canvas.limb(elbow, wrist, 0.07, _SKIN)
        canvas.limb(shoulder, elbow, 0.1, _SHIRT)
        canvas.oval(hand, 0.045, 0.06, _SKIN)
    _draw_head(canvas)
    return Frame(canvas.colour, canvas.depth, _LENS)


def _draw_head(canvas: "_Canvas") -> None:
    canvas.oval((0, 1.67), 0.092, 0.1, _DARK)
    canvas.oval((0, 1.625), 0.08, 0.1, _SKIN)
    for side in (-1, 1):
        canvas.oval((0.033 * side, 1.648), 0.017, 0.009, _WHITE)
        canvas.oval((0.033 * side, 1.648), 0.008, 0.008, _DARK)
        canvas.oval((0.034 * side, 1.673), 0.02, 0.003, _DARK)
    canvas.oval((0, 1.607), 0.013, 0.007, (105, 130, 185))
    canvas.oval((0, 1.572), 0.026, 0.008, (80, 80, 160))


@cache
def _room() -> Frame:
    downwards = (np.arange(_LENS.height) - _LENS.cy) / _LENS.fy
    metres = CAMERA_HEIGHT / np.maximum(downwards, CAMERA_HEIGHT / WALL_DISTANCE)
    rows = np.where((metres < WALL_DISTANCE)[:, None], (120, 145, 165), (205, 215, 215))
    colour = np.repeat(rows[:, None].astype(np.uint8), _LENS.width, axis=1)
    return Frame(colour, np.repeat((1000 * metres[:, None]).astype(np.uint16), _LENS.width, axis=1), _LENS)


class _Canvas:
    """Draws each part into the colour and the depth picture alike."""

    def __init__(self, room: Frame) -> None:
        assert room.depth is not None
        self.colour, self.depth = room.colour.copy(), room.depth.copy()

    def shape(self, outline: list[Place] | Array, colour: Colour) -> None:
        right, up = np.transpose(outline)
        points = np.stack([np.full_like(up, FIGURE_DISTANCE), -right, up - CAMERA_HEIGHT], axis=-1)
        corners = [np.rint(_LENS.pixels(points) * 2**_SHIFT).astype(np.int32)]
        cv2.fillPoly(self.colour, corners, colour, cv2.LINE_AA, _SHIFT)
        cv2.fillPoly(self.depth, corners, (1000 * FIGURE_DISTANCE,), cv2.LINE_8, _SHIFT)

    def oval(self, centre: Place, half_width: float, half_height: float, colour: Colour) -> None:
        self.shape(_CIRCLE * (half_width, half_height) + centre, colour)

    def limb(self, start: Place, end: Place, thickness: float, colour: Colour) -> None:
        ends = np.concatenate([_CIRCLE * thickness / 2 + place for place in (start, end)])
        self.shape(cv2.convexHull(ends.astype(np.float32))[:, 0], colour)


_CIRCLE = np.array([(math.cos(turn), math.sin(turn)) for turn in np.linspace(0, 2 * math.pi, 24, endpoint=False)])
