"""A trained head, as numpy serves it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float32]


@dataclass(frozen=True)
class Weights:
    slopes: tuple[float, ...]  # for each input
    bias: float

    def logits(self, inputs: Numbers) -> Numbers:
        return inputs @ np.array(self.slopes, np.float32) + np.float32(self.bias)

    def chances(self, inputs: Numbers) -> Numbers:
        return (1 + np.tanh(self.logits(inputs) / 2)) / 2  # the logistic function, without an overflow
