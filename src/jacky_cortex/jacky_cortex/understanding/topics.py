"""What a request that no tool serves is about, learned from `examples/topics.toml`. It sets the guard's burden."""

from jacky_common.languages.examples import read_examples
from jacky_cortex.understanding.plan import Topic
from jacky_cortex.understanding.ranking import CANNOT, own_examples
from jacky_cortex.understanding.reading import Groups, Reader, Reading

_LEAST = {Topic.TEXT: 0.45, Topic.STATE: 0.4, Topic.WISH: 0.5}
"""The topics that free a reply or bind it most need such a score."""


class Topics:
    def __init__(self, reader: Reader) -> None:
        found = read_examples("topics")
        found = {**found, Topic.WISH: found[Topic.WISH] + own_examples()[CANNOT]}
        groups = [[example.request for example in found[topic]] for topic in Topic]
        self._scores = Groups("topics", groups, reader)

    def __call__(self, reading: Reading) -> Topic:
        scores = self._scores(reading)
        sure = {
            topic: score for topic, score in zip(Topic, scores.tolist(), strict=True) if score >= _LEAST.get(topic, 0)
        }
        return max(sure, key=sure.__getitem__, default=Topic.CHAT)
