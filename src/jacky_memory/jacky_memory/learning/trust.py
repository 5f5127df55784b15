"""The trust rule: which lessons are held out, and what a head's advantage on them is worth."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from jacky_memory.learning.weights import Numbers

MIN_HELD_OUT = 30
MIN_TRAINED_ON = 20
HELD_OUT_SHARE = 0.3
CONFIDENCE = 0.99

_Z = NormalDist().inv_cdf(CONFIDENCE)


@dataclass(frozen=True)
class Lessons:
    """One head's, a row each."""

    inputs: Numbers
    labels: Numbers
    days: NDArray[np.int64]  # ordinals

    def __len__(self) -> int:
        return len(self.labels)

    def on(self, days: Collection[int]) -> "Lessons":
        rows = np.isin(self.days, list(days))
        return Lessons(self.inputs[rows], self.labels[rows], self.days[rows])

    def by_day(self) -> dict[int, int]:
        """How many each day has, oldest first."""
        days, counts = np.unique(self.days, return_counts=True)
        return dict(zip(days.tolist(), counts.tolist(), strict=True))


def held_out_days(lessons: Lessons, trained_on: Collection[int] = ()) -> set[int]:
    """The newest days that no version has trained on: a head must foresee the present from the past."""
    wanted = max(MIN_HELD_OUT, HELD_OUT_SHARE * len(lessons))
    days, count = set(), 0
    for day, size in reversed(lessons.by_day().items()):
        if count >= MIN_HELD_OUT and (count + size / 2 > wanted or len(lessons) - count - size < MIN_TRAINED_ON):
            break
        if day not in trained_on:
            days.add(day)
            count += size
    return days


def errors(chances: Numbers, labels: Numbers) -> Numbers:
    return (chances - labels) ** 2


def lower_bound(gains: Numbers) -> float:
    """One-sided, of the mean, by Student's t."""
    t = _Z + (_Z**3 + _Z) / (4 * (len(gains) - 1))
    return float(gains.mean() - t * gains.std(ddof=1) / math.sqrt(len(gains)))


def trust(own: Numbers, baseline: Numbers) -> float:
    """From each held-out lesson's squared errors: the share of the baseline's error that the head surely removes."""
    if len(own) < MIN_HELD_OUT or not baseline.any():
        return 0.0
    return max(0.0, lower_bound(baseline - own) / float(baseline.mean()))
