"""The trust rule: which lessons are held out, and what a head's advantage on them is worth."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from jacky_memory.heads.weights import Numbers

MIN_HELD_OUT, MIN_HELD_OUT_DAYS = 30, 3
MIN_TRAINED_ON = 20
HELD_OUT_SHARE = 0.3
MIN_TRUST = 0.01
"""Less is none: a head that all but copies its baseline can be ahead of it steadily, by a hair and by chance."""

_Z = NormalDist().inv_cdf(0.99)
_STUDENT = {2: 6.965, 3: 4.541, 4: 3.747, 5: 3.365, 6: 3.143, 7: 2.998, 8: 2.896, 9: 2.821}
"""The same quantile of Student's t, by the degrees of freedom. With more of them, two terms of its series will do."""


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
    days: set[int] = set()
    count = 0
    for day, size in reversed(lessons.by_day().items()):
        enough = count >= MIN_HELD_OUT and len(days) >= MIN_HELD_OUT_DAYS
        if enough and (count + size / 2 > wanted or len(lessons) - count - size < MIN_TRAINED_ON):
            break
        if day not in trained_on:
            days.add(day)
            count += size
    return days


def errors(chances: Numbers, labels: Numbers) -> Numbers:
    return (chances - labels) ** 2


def lower_bound(gains: Numbers) -> float:
    """The one-sided 99% bound of the mean of three or more."""
    free = len(gains) - 1
    t = _STUDENT.get(free) or _Z + (_Z**3 + _Z) / (4 * free) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * free**2)
    return float(gains.mean() - t * gains.std(ddof=1) / math.sqrt(len(gains)))


def trust(own: Numbers, baseline: Numbers, days: NDArray[np.int64]) -> float:
    """From each held-out lesson's squared errors: the share of the baseline's error that the head surely removes.

    One conversation's lessons share a topic and a mood, so one lucky guess can look like many. The gain must therefore
    also hold from day to day.
    """
    gains: Numbers = baseline - own
    day = np.searchsorted(np.unique(days), days)
    daily = np.bincount(day, gains).astype(np.float32)
    if len(gains) < MIN_HELD_OUT or len(daily) < MIN_HELD_OUT_DAYS:
        return 0.0
    # Each day's excess over its share of the mean, so that a day counts by its size and unequal sizes are no scatter.
    by_day = gains.mean() + (daily - gains.mean() * np.bincount(day)) * len(daily) / len(gains)
    bound, error = lower_bound(gains), float(baseline.mean())
    return bound / error if bound > MIN_TRUST * error and lower_bound(by_day) > 0 else 0.0
