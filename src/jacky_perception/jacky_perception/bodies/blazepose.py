"""BlazePose (Bazarevsky et al., 2020) on LiteRT: a detector that proposes crops, and landmarks within a crop."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter

from jacky_common.errors import JackyError
from jacky_perception.camera.frames import Array

DETECTOR_SIDE = 224
LANDMARK_SIDE = 256
POINTS = 33

_ANCHORS = np.concatenate(
    [
        np.repeat((np.indices((grid, grid))[::-1].reshape(2, -1).T + 0.5) * DETECTOR_SIDE / grid, each, axis=0)
        for grid, each in ((28, 2), (14, 2), (7, 6))
    ]
)


@dataclass(frozen=True)
class Crop:
    """A square of the picture, turned so that the person in it is upright."""

    x: float
    y: float
    side: float
    angle: float = 0.0  # radians, clockwise in the picture

    @classmethod
    def around(cls, hips: Array, top: Array) -> "Crop":
        """From the two points by which both models describe a body: its middle, and the circle that holds it."""
        dx, dy = top - hips
        return cls(float(hips[0]), float(hips[1]), 2.5 * math.hypot(dx, dy), math.atan2(dx, -dy))

    def to_picture(self, side: int) -> Array:
        """The affine map from a square of `side` pixels to the picture."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        turn = np.array([[cos, -sin], [sin, cos]]) * self.side / side
        return np.column_stack([turn, (self.x, self.y) - turn @ (side / 2, side / 2)])

    def cut(self, picture: Array, side: int, interpolation: int = cv2.INTER_LINEAR) -> Array:
        return cv2.warpAffine(picture, self.to_picture(side), (side, side), flags=interpolation | cv2.WARP_INVERSE_MAP)

    def place(self, points: Array, side: int) -> Array:
        affine = self.to_picture(side)
        return np.asarray(points @ affine[:, :2].T + affine[:, 2])


@dataclass(frozen=True)
class Landmarks:
    score: float
    """That there is a person in the crop, from 0 to 1."""
    pixels: Array
    visibility: Array
    shape: Array
    """The model's guess at the body in metres from its hips: right, down and away in the crop."""
    silhouette: Array
    """1 on the person, in the crop."""
    next_crop: Crop


class BlazePose:
    def __init__(self, folder: Path) -> None:
        self._detector = _Network(folder / "pose_detection.tflite")
        self._landmarks = _Network(folder / "pose_landmark_full.tflite")

    def detect(self, colour: Array, region: Crop) -> list[Crop]:
        """A crop for each face in a region, best first."""
        boxes, logits = self._detector.run(region.cut(colour, DETECTOR_SIDE), low=-1)
        found = np.flatnonzero(logits[:, 0] > 0)
        corners = _ANCHORS[found] + boxes[found, :2] - boxes[found, 2:4] / 2
        faces = np.column_stack([corners, boxes[found, 2:4]])
        kept = found[list(cv2.dnn.NMSBoxes(faces.tolist(), logits[found, 0].tolist(), 0, 0.3))]
        return [Crop.around(*region.place(boxes[i, 4:8].reshape(2, 2) + _ANCHORS[i], DETECTOR_SIDE)) for i in kept]

    def landmarks(self, square: Array, crop: Crop) -> Landmarks:
        """`square` is the crop's own cut, at `LANDMARK_SIDE`."""
        raw, score, mask, heat, shape = self._landmarks.run(square, low=0)
        raw = raw.reshape(-1, 5)
        pixels = crop.place(_refined(raw[:, :2], heat), LANDMARK_SIDE)
        return Landmarks(
            score=float(score[0]),
            pixels=pixels[:POINTS],
            visibility=_sigmoid(raw[:POINTS, 3]),
            shape=shape.reshape(-1, 3)[:POINTS],
            silhouette=(mask[..., 0] > 0).view(np.uint8),
            next_crop=Crop.around(*pixels[POINTS : POINTS + 2]),
        )


class _Network:
    def __init__(self, file: Path) -> None:
        try:
            self._interpreter = Interpreter(str(file), num_threads=1)
        except ValueError:
            raise JackyError(f"{file} is corrupt. Run `jacky models fetch {file.parent.name}`.") from None
        self._interpreter.allocate_tensors()
        self._input = self._interpreter.get_input_details()[0]["index"]
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()]

    def run(self, bgr: Array, low: int) -> list[Array]:
        """The network's outputs for a picture scaled to the range from `low` to 1."""
        rgb = cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB) * np.float32((1 - low) / 255) + np.float32(low)
        self._interpreter.set_tensor(self._input, rgb[None])
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index)[0] for index in self._outputs]


def _refined(points: Array, heat: Array) -> Array:
    """Each point moved to the centre of its heat map's mass nearby, where that map is confident."""
    cell = LANDMARK_SIDE / len(heat)
    steps = np.indices((7, 7))[::-1].reshape(2, -1).T - 3
    cells = (points // cell).astype(int)[:, None] + steps
    inside = ((cells >= 0) & (cells < len(heat))).all(axis=-1)
    columns, rows = np.moveaxis(cells.clip(0, len(heat) - 1), -1, 0)
    weights = _sigmoid(heat[rows, columns, np.arange(len(points))[:, None]]) * inside
    centres = cell * (cells * weights[..., None]).sum(axis=1) / (weights.sum(axis=1, keepdims=True) + 1e-9)
    return np.where(weights.max(axis=1, keepdims=True) >= 0.5, centres, points)


def _sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
