"""A head with a chosen trust, for tests of what it steers. tests/memory/learning has how trust is earned."""

import re
import zlib
from dataclasses import replace

import numpy as np

from jacky_memory.heads import inputs
from jacky_memory.heads.retraining import Ruling
from jacky_memory.heads.standing import Decision, Score, Version
from jacky_memory.heads.weights import Baselines, Weights
from jacky_memory.language.embedder import Thresholds


class Words:
    """An embedder that knows only which words a text has. It counts its calls."""

    at_once = 50
    thresholds = Thresholds()

    def __init__(self, name="words", size=64):
        self.name, self.size, self.calls = name, size, 0

    def __call__(self, text):
        self.calls += 1
        vector = np.full(self.size, 1e-3, np.float32)
        for word in re.findall(r"\w+", text.lower()):
            vector[zlib.crc32(word.encode()) % self.size] += 1
        return vector / np.linalg.norm(vector)

    query = __call__


def trust(space, head, lessons, level=0.5):
    """Fit a head to these lessons by least squares, and make it the current version."""
    rows = np.array([[*inputs.of(head, lesson.texts, space.embedder, lesson.features), 1] for lesson in lessons])
    odds = np.array([8 * lesson.label - 4 for lesson in lessons])
    *slopes, bias = (rows.T @ np.linalg.solve(rows @ rows.T + 0.01 * np.eye(len(rows)), odds)).tolist()
    install(space, head, Weights(tuple(slopes), bias), level)


def install(space, head, weights, level):
    plan = space.heads.plan()
    rulings = {name: Ruling(standing, Decision.WAITING, "") for name, standing in plan.before.items()}
    old = plan.before[head]
    score = Score(held_out=30, baseline="a constant", baseline_error=0.25, error=0.25 * (1 - level), trust=level)
    new = Version(
        number=old.last_number + 1, weights=weights, days=(), baselines=Baselines(Weights((), 0.0), {}), score=score
    )
    standing = replace(old, versions=(*old.versions, new), chosen=new.number, last_number=new.number)
    space.heads.adopt(plan, {**rulings, head: Ruling(standing, Decision.PROMOTED, "")}, space.clock())
