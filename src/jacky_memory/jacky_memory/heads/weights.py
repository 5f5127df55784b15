"""What goes into training, and what comes out: a head as numpy serves it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float32]


@dataclass(frozen=True)
class Adapter:
    """A hidden layer on top of the backbone. It changes no vector, so those that memory has stored stay valid."""

    rows: tuple[tuple[float, ...], ...]  # a unit each: a slope for each input, its bias, and its say in the head

    @cached_property
    def _table(self) -> Numbers:
        return np.array(self.rows, np.float32)

    def __call__(self, inputs: Numbers) -> Numbers:
        added: Numbers = np.tanh(inputs @ self._table[:, :-2].T + self._table[:, -2]) @ self._table[:, -1]
        return added


@dataclass(frozen=True)
class Weights:
    slopes: tuple[float, ...]  # for the first inputs; any further ones are not read
    bias: float
    adapter: Adapter | None = None

    def logits(self, inputs: Numbers) -> Numbers:
        logits: Numbers = inputs[..., : len(self.slopes)] @ np.array(self.slopes, np.float32) + self.bias
        return logits + self.adapter(inputs) if self.adapter else logits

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
    shared: int = 0  # how many rows are of days that no head holds out, and so may train the adapter


@dataclass(frozen=True)
class Baselines:
    constant: Weights
    rules: dict[int, Weights]  # by the one column that each reads


@dataclass(frozen=True)
class Trained:
    head: Weights
    baselines: Baselines
    adapted: Weights | None = None  # the same head on a backbone that has learned too
