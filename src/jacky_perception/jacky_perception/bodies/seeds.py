"""Finds, in depth alone, things that stand about like people. It needs no face, so it finds those who look away."""

from dataclasses import dataclass

import cv2
import numpy as np

from jacky_perception.bodies.blazepose import Crop
from jacky_perception.bodies.skeleton import Mount
from jacky_perception.camera.frames import Array, Frame

WIDTH = 160
CELL = 0.1  # metres of the floor plan
REACH = 6.0  # metres ahead, and to either side
LEAST_AREA = 0.08  # square metres of upright surface: a dark coat returns little depth
LEAST_SHARE = 0.3  # of the surface within a metre; a stretch of wall has less
RADIUS = 0.35  # metres from a person's axis
HEIGHTS = (0.6, 2.3)  # metres from the lowest to the highest point


@dataclass(frozen=True)
class Seed:
    crop: Crop
    centre: Array


def seeds(frame: Frame, mount: Mount) -> list[Seed]:
    """Seen from above, upright surface piles up, and a person is a pile with little around it. Best first."""
    if frame.depth is None:
        return []
    small = frame.at_width(WIDTH)
    points = small.points().reshape(-1, 3)
    points = points[points[:, 0] < REACH]
    level = mount.levelled(points)
    cells = round(REACH / CELL)
    areas = points[:, 0] ** 2 / (small.lens.fx * small.lens.fy)
    plan = np.histogramdd(level[:, :2], (cells, 2 * cells), [(0, REACH), (-REACH, REACH)], weights=areas)[0]
    near, around = (cv2.boxFilter(plan, -1, (side, side), normalize=False) for side in (5, 21))
    standing_out = np.where((near > LEAST_AREA) & (near > LEAST_SHARE * around), near, 0)
    found = []
    while standing_out.max() > 0:
        row, column = divmod(int(standing_out.argmax()), 2 * cells)
        standing_out[max(row - 4, 0) : row + 5, max(column - 4, 0) : column + 5] = 0
        axis = ((row + 0.5) * CELL, (column + 0.5) * CELL - REACH)
        pile = points[np.hypot(*(level[:, :2] - axis).T) < RADIUS]
        low, high = np.percentile(pile[:, 2], (1, 99))
        if HEIGHTS[0] < high - low < HEIGHTS[1]:
            centre = np.array([*np.median(pile[:, :2], axis=0), (low + high) / 2])
            x, y = frame.lens.pixels(centre)
            found.append(Seed(Crop(x, y, 1.4 * (high - low) * frame.lens.fy / centre[0]), centre))
    return found
