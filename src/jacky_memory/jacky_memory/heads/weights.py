"""What goes into training, and what comes out: a head as numpy serves it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float32]


@dataclass(frozen=True)
class Weights:
    slopes: tuple[float, ...]  # for the first inputs; any further ones are not read
    bias: float

    def logits(self, inputs: Numbers) -> Numbers:
        logits: Numbers = inputs[..., : len(self.slopes)] @ np.array(self.slopes, np.float32) + self.bias
        return logits

    def chances(self, inputs: Numbers) -> Numbers:
        chances: Numbers = (1 + np.tanh(self.logits(inputs) / 2)) / 2  # the logistic function, without an overflow
        return chances


@dataclass(frozen=True)
class Task:
    """One head to train."""

    inputs: Numbers  # a row a lesson, by day
    labels: Numbers
    plain: int  # how many columns come before the backbone's vector
    rules: tuple[int, ...]  # the columns that each make a baseline by themselves


@dataclass(frozen=True)
class Baselines:
    constant: Weights
    rules: dict[int, Weights]  # by the one column that each reads


@dataclass(frozen=True)
class Trained:
    head: Weights
    baselines: Baselines
