"""What a request that no tool serves is about, learned from `topic_examples/`. It sets the guard's burden."""

from pathlib import Path

import numpy as np

from jacky_common.examples import read_examples
from jacky_cortex.understanding.plan import Topic
from jacky_cortex.understanding.ranking import CANNOT, own_examples
from jacky_cortex.understanding.reading import Reader, Reading, kept
from jacky_language.classifier import Arrays, Classifier, fit

_LEAST = {Topic.TEXT: 0.45, Topic.STATE: 0.4, Topic.WISH: 0.5}
"""The topics that free a reply or bind it most need such a score."""


class Topics:
    def __init__(self, reader: Reader) -> None:
        found = read_examples(Path(__file__).with_name("topic_examples"))
        found = {**found, Topic.WISH: found[Topic.WISH] + own_examples()[CANNOT]}
        groups = [[example.request for example in found[topic]] for topic in Topic]

        def learn() -> Arrays:
            readings = reader.examples([text for group in groups for text in group])
            targets = np.repeat(np.eye(len(groups), dtype=np.float32), [*map(len, groups)], axis=0)
            return fit(np.array([each.vectors[0] for each in readings]), [each.features for each in readings], targets)

        self._classifier = Classifier(kept(("topics", groups), learn))

    def __call__(self, reading: Reading) -> Topic:
        scores = self._classifier.scores(self._classifier.likeness(reading.vectors[:1], [reading.features]))[0]
        sure = {
            topic: score for topic, score in zip(Topic, scores.tolist(), strict=True) if score >= _LEAST.get(topic, 0)
        }
        return max(sure, key=sure.__getitem__, default=Topic.CHAT)
