"""When in the day something usually is, learned from `examples/occasions.toml`: a dentist "at ten" is at 10 a.m."""

from collections.abc import Mapping

import numpy as np

from jacky_common.languages.examples import read_examples
from jacky_cortex.understanding.reading import Groups, Reader


def _hours(first: float, last: float) -> range:
    return range(round(first * 60), round(last * 60))


HOURS: Mapping[str, range] = {
    "morning": _hours(4, 12),
    "day": _hours(7.5, 19),
    "evening": _hours(15, 23),
    "waking": _hours(6, 23),
    "any": _hours(3, 24),
    "nameless": _hours(0, 24),
}
"""By group of examples, in minutes from midnight. Where both halves of the day fit, or neither, Jacky asks."""
_SURE = 0.5


class Occasions:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        found = read_examples("occasions")
        groups = [[example.request for example in found[name]] for name in HOURS]
        self._scores = Groups("occasions", groups, reader)

    def __call__(self, matter: str) -> range:
        """In doubt, the hours of the two likeliest groups together."""
        scores = self._scores(self._reader(matter))
        likeliest = [[*HOURS.values()][at] for at in np.argsort(-scores)[: 1 if scores.max() >= _SURE else 2]]
        return range(min(hours.start for hours in likeliest), max(hours.stop for hours in likeliest))
