"""DETR (Carion et al., 2020) on onnxruntime: the 80 kinds of thing in COCO."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from jacky_common.inference.onnx_sessions import session
from jacky_perception.camera.frames import Array

LONG_SIDE = 800
STRIDE = 32
LEAST_SCORE = 0.85

_MEAN, _DEVIATION = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32) * 255


@dataclass(frozen=True)
class Thing:
    kind: str
    box: tuple[float, float, float, float]
    """Centre x, centre y, width and height, as shares of the picture."""
    score: float = 1.0


class Detr:
    def __init__(self, folder: Path) -> None:
        self._session = session(folder / "detr.onnx", threads=2, is_rare=True)
        self._labels = json.loads((folder / "labels.json").read_bytes())

    def __call__(self, colour: Array) -> list[Thing]:
        scale = LONG_SIDE / max(colour.shape)
        rows, columns = (max(1, round(side * scale / STRIDE)) for side in colour.shape[:2])
        rgb = cv2.resize(colour, (columns * STRIDE, rows * STRIDE), interpolation=cv2.INTER_AREA)[..., ::-1]
        picture = ((rgb - _MEAN) / _DEVIATION).transpose(2, 0, 1)[None]
        scores, boxes = self._session.run(None, {"picture": picture, "positions": _positions(rows, columns)})
        found = np.argwhere(scores[:, :-1] > LEAST_SCORE)  # the last class is "nothing"
        return [Thing(self._labels[str(k)], tuple(boxes[at].tolist()), float(scores[at, k])) for at, k in found]


def _positions(rows: int, columns: int) -> Array:
    """Each cell's row and then its column, as 64 pairs of sine and cosine."""
    turns = (np.indices((rows, columns)).reshape(2, -1).T + 1) / (rows, columns) * 2 * math.pi
    angles = turns[..., None] / 10_000 ** (np.arange(64) / 64)
    return np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(rows * columns, -1).astype(np.float32)
